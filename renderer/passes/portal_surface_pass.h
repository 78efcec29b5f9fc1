// Draws the outlines of views: as stencil masks, coloured panels, fog and sky.
#pragma once

#include "renderer/gl/gl_objects.h"
#include "renderer/planning/view_tree.h"

namespace limen::renderer {

class PortalSurfacePass {
 public:
  enum class Depth { ofPortal, infinite };

  /// Outlines are clipped on the CPU in doubles, so they are intact however close the eye is.
  void uploadOutlines(const ViewTree& viewTree);

  void drawColor(int view, Depth depth, const glm::vec4& color, FrameStats& stats) const;
  /// Draws a premultiplied colour at the portal's depth, behind the fog and the wrap fade of the portal's space.
  void drawFogged(const Scene& scene, const ViewTree& viewTree, int view, const glm::vec4& color,
                  FrameStats& stats) const;
  void drawSky(const ViewTree& viewTree, int view, const Space& space, FrameStats& stats) const;
  /// Uses the current program.
  void draw(int view, FrameStats& stats) const;

 private:
  ShaderProgram colorProgram_{{"screen_polygon.vert"}, {"solid_color.frag"}};
  ShaderProgram fogProgram_{{"screen_polygon.vert"},
                            {"fog.glsl", "sky.glsl", "wrap_fade.glsl", "view_fog.glsl", "portal_fog.frag"},
                            "#define VIEW_RAY\n#define WRAP\n"};
  ShaderProgram skyProgram_{
      {"screen_polygon.vert"}, {"fog.glsl", "sky.glsl", "view_fog.glsl", "sky.frag"}, "#define VIEW_RAY\n"};
  ShaderProgram foggySkyProgram_{{"screen_polygon.vert"},
                                 {"fog.glsl", "sky.glsl", "view_fog.glsl", "sky.frag"},
                                 "#define VIEW_RAY\n#define FOG\n"};
  VertexBuffer buffer_{sizeof(glm::vec3), {{3, GL_FLOAT, 0}}};
  std::vector<std::size_t> firstVertex_;  // of each view, plus the total
};

/// Whether fog or a wrap fade lies between a view's portal and the start of its parent's view.
bool isBehindFog(const Scene& scene, const ViewTree& viewTree, int view);
/// Sets the uniforms for those.
void setPortalFog(const ShaderProgram& program, const Scene& scene, const ViewTree& viewTree, int view);

}  // namespace limen::renderer
