// Draws the windows of a plan's views: as masks, as panels of a colour, as fog and as sky.
#pragma once

#include "renderer/gl/gl_objects.h"
#include "renderer/planning/view_tree.h"

namespace limen::renderer {

class PortalSurfacePass {
 public:
  enum class Depth { ofPortal, infinite };

  std::string error() const { return plain_.error() + veil_.error() + sky_.error() + foggySky_.error(); }

  /// Sends every window to the GPU. They were clipped in doubles, so they are whole however close the eye is.
  void prepare(const ViewTree& plan, bool fullRange);

  void paint(int view, Depth depth, const glm::vec4& color, FrameStats& stats) const;
  /// At the portal's depth: a premultiplied colour, behind the fog of the space that the portal is in.
  void paintVeil(const ViewTree& plan, int view, const Space& outer, const glm::vec4& color, FrameStats& stats) const;
  void paintSky(const ViewTree& plan, int view, const Space& space, FrameStats& stats) const;
  /// With the program that is in use.
  void draw(int view, FrameStats& stats) const;

 private:
  ShaderProgram plain_{{"window.vert"}, {"paint.frag"}};
  ShaderProgram veil_{{"window.vert"}, {"fog.glsl", "distant.glsl", "veil.frag"}, "#define SIGHT\n"};
  ShaderProgram sky_{{"window.vert"}, {"fog.glsl", "distant.glsl", "sky.frag"}, "#define SIGHT\n"};
  ShaderProgram foggySky_{{"window.vert"}, {"fog.glsl", "distant.glsl", "sky.frag"}, "#define SIGHT\n#define FOG\n"};
  VertexBuffer vertices_{sizeof(glm::vec3), {{3, GL_FLOAT, 0}}};
  std::vector<std::size_t> starts_;  // of each view's corners, and the end of the last
};

/// Sets the uniforms for the fog between a view's portal and the start of its parent's view.
void setVeil(const ShaderProgram& program, const ViewTree& plan, int view, const Space& outer);

}  // namespace limen::renderer
