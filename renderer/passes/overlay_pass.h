// Draws an editor's grids and sketches into one view.
#pragma once

#include "renderer/gl/gl_objects.h"
#include "renderer/planning/projection.h"

namespace limen::renderer {

class OverlayPass {
 public:
  OverlayPass();

  std::string error() const { return sketch_.error() + grid_.error(); }

  /// Expects blending to be on, and depth to be tested but not written.
  void paint(const Overlay& overlay, const View& view, const Projection& projection, FrameStats& stats);

 private:
  struct Corner {
    glm::vec3 position;
    glm::vec4 color;
    glm::vec2 across;
  };

  void paintGrid(const OverlayGrid& grid, const View& view, const Projection& projection, FrameStats& stats) const;
  void addLine(const OverlayLine& line, const View& view, const Projection& projection);
  void addTriangle(const OverlayTriangle& triangle, const View& view, const Projection& projection);

  ShaderProgram sketch_{{"sketch.vert"}, {"sketch.frag"}};
  ShaderProgram grid_{{"grid.vert"}, {"grid.frag"}};
  VertexBuffer square_{sizeof(glm::vec3), {{3, GL_FLOAT, 0}}};
  VertexBuffer vertices_{sizeof(Corner),
                         {{3, GL_FLOAT, offsetof(Corner, position)},
                          {4, GL_FLOAT, offsetof(Corner, color)},
                          {2, GL_FLOAT, offsetof(Corner, across)}}};
  std::vector<HalfSpace> bounds_;
  std::vector<Corner> corners_;
};

}  // namespace limen::renderer
