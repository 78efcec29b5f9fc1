// Draws the windows of a plan's views: as masks, as panels of a colour, as fog and as sky.
#pragma once

#include "renderer/gl.h"
#include "renderer/plan.h"

namespace limen::render {

class WindowPainter {
 public:
  enum class Depth { ofPortal, infinite };

  std::string error() const { return plain_.error() + veil_.error() + sky_.error() + foggySky_.error(); }

  /// Sends every window to the GPU. They were clipped in doubles, so they are whole however close the eye is.
  void prepare(const Plan& plan, bool fullRange);

  void paint(int view, Depth depth, const glm::vec4& color, Stats& stats) const;
  /// At the portal's depth: a premultiplied colour, behind the fog of the space that the portal is in.
  void paintVeil(const Plan& plan, int view, const Space& outer, const glm::vec4& color, Stats& stats) const;
  void paintSky(const Plan& plan, int view, const Space& space, Stats& stats) const;
  /// With the program that is in use.
  void draw(int view, Stats& stats) const;

 private:
  Program plain_{{"window.vert"}, {"paint.frag"}};
  Program veil_{{"window.vert"}, {"fog.glsl", "distant.glsl", "veil.frag"}, "#define SIGHT\n"};
  Program sky_{{"window.vert"}, {"fog.glsl", "distant.glsl", "sky.frag"}, "#define SIGHT\n"};
  Program foggySky_{{"window.vert"}, {"fog.glsl", "distant.glsl", "sky.frag"}, "#define SIGHT\n#define FOG\n"};
  Vertices vertices_{sizeof(glm::vec3), {{3, GL_FLOAT, 0}}};
  std::vector<std::size_t> starts_;  // of each view's corners, and the end of the last
};

/// Sets the uniforms for the fog between a view's portal and the start of its parent's view.
void setVeil(const Program& program, const Plan& plan, int view, const Space& outer);

}  // namespace limen::render
