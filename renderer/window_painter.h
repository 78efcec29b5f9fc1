// Draws the windows of a plan's views: as masks, as panels of a colour, and as sky.
#pragma once

#include "renderer/gl.h"
#include "renderer/plan.h"

namespace limen::render {

class WindowPainter {
 public:
  enum class Depth { ofPortal, infinite };

  std::string error() const { return plain_.error() + sky_.error(); }

  /// Sends every window to the GPU. They were clipped in doubles, so they are whole however close the eye is.
  void prepare(const Plan& plan, bool fullRange);

  void paint(int view, Depth depth, const glm::vec4& color, Stats& stats) const;
  void paintSky(int view, const Lens& lens, const Rgb& color, Stats& stats) const;

 private:
  void draw(int view, Stats& stats) const;

  Program plain_{"window.vert", "paint.frag"};
  GLint far_ = plain_.uniform("far");
  GLint paint_ = plain_.uniform("paint");
  Program sky_{"window.vert", "sky.frag", "#define SKY\n"};
  GLint skyFar_ = sky_.uniform("far");
  GLint toSight_ = sky_.uniform("toSight");
  GLint zenith_ = sky_.uniform("zenith");
  GLint horizon_ = sky_.uniform("horizon");
  GLint nadir_ = sky_.uniform("nadir");
  GLint sun_ = sky_.uniform("sun");
  GLint sunColor_ = sky_.uniform("sunColor");
  Vertices vertices_{sizeof(glm::vec3), {{3, GL_FLOAT, 0}}};
  std::vector<std::size_t> starts_;  // of each view's corners, and the end of the last
};

}  // namespace limen::render
