#include "renderer/passes/portal_surface_pass.h"

#include <glm/gtc/color_space.hpp>

#include "renderer/core/clipping.h"
#include "renderer/passes/surface_shader.h"
#include "renderer/planning/projection.h"

namespace limen::renderer {
namespace {

/// The depth of the portal's plane, brought forward far enough to beat a wall that it is sunk into.
double portalDepthAt(const glm::dvec2& pixel, const View& view, const ViewCamera& lens, const Projection& projection) {
  constexpr double kRounding = 2e-6;
  const double gap = -signedDistance(view.entry, lens.originAt(pixel));
  const double slope = std::max(glm::dot(glm::dvec3(view.entry), lens.directionAt(pixel)), 1e-12);
  const double nearer = gap * (1 - kRounding) - kFlushDepth;
  return projection.depthAt((lens.orthographic() ? nearer : std::max(nearer, gap * 1e-3)) / slope);
}

void setSight(const ShaderProgram& program, const ViewCamera& lens) {
  // Parallel sight lines would all meet one spot of the sky, so they are fanned out a little.
  const glm::dvec2 spread = lens.orthographic() ? lens.spread() / lens.spread().y * 0.3 : lens.spread();
  glm::dmat3 toSight = glm::transpose(glm::dmat3(lens.toEye()));
  toSight[0] *= spread.x;
  toSight[1] *= spread.y;
  program.set("toSight", glm::mat3(toSight));
}

}  // namespace

void setVeil(const ShaderProgram& program, const ViewTree& plan, int view, const Space& outer) {
  const HalfSpace& entry = plan.views[view].entry;
  const View& parent = plan.views[plan.views[view].parent];
  setSight(program, parent.camera);
  setFog(program, outer, parent, parent.camera.eye());
  program.set("entry", glm::vec4(glm::dvec3(entry), signedDistance(entry, parent.camera.eye())));
}

void PortalSurfacePass::prepare(const ViewTree& plan, bool fullRange) {
  std::vector<glm::vec3> corners;
  starts_.assign(1, 0);
  for (const View& view : plan.views) {
    const bool root = view.parent == kNone;
    const View& outer = root ? view : plan.views[view.parent];
    const Projection projection(outer, fullRange);
    for (const glm::dvec2& pixel : view.outline) {
      corners.emplace_back(projection.toDevice(pixel), root ? 0 : portalDepthAt(pixel, view, outer.camera, projection));
    }
    starts_.push_back(corners.size());
  }
  vertices_.fill(std::as_bytes(std::span(corners)), GL_STREAM_DRAW);
}

void PortalSurfacePass::paint(int view, Depth depth, const glm::vec4& color, FrameStats& stats) const {
  plain_.use();
  plain_.set("far", depth == Depth::infinite ? 1 : 0);
  plain_.set("paint", color);
  draw(view, stats);
}

void PortalSurfacePass::paintVeil(const ViewTree& plan, int view, const Space& outer, const glm::vec4& color,
                                  FrameStats& stats) const {
  veil_.use();
  setVeil(veil_, plan, view, outer);
  veil_.set("paint", color);
  draw(view, stats);
}

void PortalSurfacePass::paintSky(const ViewTree& plan, int view, const Space& space, FrameStats& stats) const {
  const View& seen = plan.views[view];
  const glm::vec3 sky = toUnit(space.sky);
  const float brightness = std::max({sky.r, sky.g, sky.b});
  const glm::vec3 haze = glm::vec3(1.04, 1.03, 1) * std::min(brightness * 1.05F + 0.02F, 0.96F);
  const ShaderProgram& program = hasFog(space, seen) ? foggySky_ : sky_;
  program.use();
  program.set("far", 1);
  setSight(program, seen.camera);
  if (hasFog(space, seen)) setFog(program, space, seen, seen.camera.eye());
  program.set("zenith", sky * glm::mix(glm::vec3(1), sky / std::max(brightness, 0.01F), 0.55F) * 0.97F);
  program.set("horizon", glm::mix(sky, haze, 0.7F));
  program.set("nadir", glm::mix(sky, haze, 0.55F) * 0.66F);
  program.set("up", glm::vec3(space.up));
  program.set("sun", glm::vec3(space.sun.direction));
  program.set("sunColor", glm::convertLinearToSRGB(space.sun.light) * std::sqrt(brightness));
  draw(view, stats);
}

void PortalSurfacePass::draw(int view, FrameStats& stats) const {
  vertices_.draw(GL_TRIANGLE_FAN, starts_[view], starts_[view + 1] - starts_[view], stats);
}

}  // namespace limen::renderer
