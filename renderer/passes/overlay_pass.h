// Draws the editor's overlay into one view.
#pragma once

#include "renderer/gl/gl_objects.h"
#include "renderer/planning/projection.h"

namespace limen::renderer {

class OverlayPass {
 public:
  /// Expects blending to be on, and depth to be tested but not written.
  void draw(const Overlay& overlay, const View& view, const Projection& projection, FrameStats& stats);

 private:
  struct ScreenVertex {
    glm::vec3 position;
    glm::vec4 color;
    glm::vec2 edgeDistance;
  };

  void drawGrid(const OverlayGrid& grid, const View& view, const Projection& projection, FrameStats& stats) const;
  void addLine(const OverlayLine& line, const View& view, const Projection& projection);
  void addTriangle(const OverlayTriangle& triangle, const View& view, const Projection& projection);

  ShaderProgram batchProgram_{{"overlay.vert"}, {"overlay.frag"}};
  ShaderProgram gridProgram_{{"clip_planes.vert", "grid.vert"}, {"clip_planes.frag", "grid.frag"}};
  UnitQuad quad_;
  VertexBuffer buffer_{sizeof(ScreenVertex),
                       {{3, GL_FLOAT, offsetof(ScreenVertex, position)},
                        {4, GL_FLOAT, offsetof(ScreenVertex, color)},
                        {2, GL_FLOAT, offsetof(ScreenVertex, edgeDistance)}}};
  std::vector<HalfSpace> clipPlanes_;
  std::vector<ScreenVertex> vertices_;
};

}  // namespace limen::renderer
