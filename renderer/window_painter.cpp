#include "renderer/window_painter.h"

#include "renderer/clipping.h"
#include "renderer/surface_painter.h"

namespace limen::render {
namespace {

/// The depth of the portal's plane, brought forward far enough to beat a wall that it is sunk into.
double portalDepthAt(const glm::dvec2& pixel, const View& view, const Lens& lens, const Projection& projection) {
  constexpr double kRounding = 2e-6;
  const double gap = -heightAbove(view.entry, lens.originAt(pixel));
  const double slope = std::max(glm::dot(glm::dvec3(view.entry), lens.directionAt(pixel)), 1e-12);
  const double nearer = gap * (1 - kRounding) - kFlushDepth;
  return projection.depthAt((lens.orthographic() ? nearer : std::max(nearer, gap * 1e-3)) / slope);
}

}  // namespace

void WindowPainter::prepare(const Plan& plan, bool fullRange) {
  std::vector<glm::vec3> corners;
  starts_.assign(1, 0);
  for (const View& view : plan.views) {
    const bool root = view.parent == kNone;
    const View& outer = root ? view : plan.views[view.parent];
    const Projection projection(outer, fullRange);
    for (const glm::dvec2& pixel : view.window) {
      corners.emplace_back(projection.toDevice(pixel), root ? 0 : portalDepthAt(pixel, view, outer.lens, projection));
    }
    starts_.push_back(corners.size());
  }
  vertices_.fill(std::as_bytes(std::span(corners)), GL_STREAM_DRAW);
}

void WindowPainter::paint(int view, Depth depth, const glm::vec4& color, Stats& stats) const {
  plain_.use();
  glUniform1i(far_, depth == Depth::infinite);
  setUniform(paint_, color);
  draw(view, stats);
}

void WindowPainter::paintSky(int view, const Lens& lens, const Rgb& color, Stats& stats) const {
  const glm::vec3 sky = toUnit(color);
  const float brightness = std::max({sky.r, sky.g, sky.b});
  const glm::vec3 haze = glm::vec3(1.04, 1.03, 1) * std::min(brightness * 1.05F + 0.02F, 0.96F);
  // Parallel sight lines would all meet one spot of the sky, so they are fanned out a little.
  const glm::dvec2 spread = lens.orthographic() ? lens.spread() / lens.spread().y * 0.3 : lens.spread();
  glm::dmat3 toSight = glm::transpose(glm::dmat3(lens.toEye()));
  toSight[0] *= spread.x;
  toSight[1] *= spread.y;

  sky_.use();
  glUniform1i(skyFar_, GL_TRUE);
  setUniform(toSight_, glm::mat3(toSight));
  setUniform(zenith_, sky * glm::mix(glm::vec3(1), sky / std::max(brightness, 0.01F), 0.55F) * 0.97F);
  setUniform(horizon_, glm::mix(sky, haze, 0.7F));
  setUniform(nadir_, glm::mix(sky, haze, 0.55F) * 0.66F);
  setUniform(sun_, kSun);
  setUniform(sunColor_, glm::vec3(1, 0.93, 0.72) * brightness);
  draw(view, stats);
}

void WindowPainter::draw(int view, Stats& stats) const {
  vertices_.draw(GL_TRIANGLE_FAN, starts_[view], starts_[view + 1] - starts_[view], stats);
}

}  // namespace limen::render
