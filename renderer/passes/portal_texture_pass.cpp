#include "renderer/passes/portal_texture_pass.h"

#include "renderer/passes/surface_shader.h"
#include "renderer/planning/projection.h"

namespace limen::renderer {
namespace {

/// From a place on the portal, −1 to 1 over its bounds, to one on the picture in GL's device coordinates. It is
/// projective.
glm::dmat3 ontoPicture(const Scene& scene, const ViewTree& plan, const View& view) {
  const Portal& portal = scene.portals[view.portal];
  const auto [low, high] = boundsOf(portal.outline);
  const glm::dmat4 toClip = Projection(plan.views[view.parent], false).toClip() * portal.pose;
  const auto column = [&](const glm::dvec4& point) {
    const glm::dvec4 clip = toClip * point;
    return glm::dvec3(clip.x, clip.y, clip.w);
  };
  const glm::dvec2 half = (high - low) / 2.0;
  return {column({half.x, 0, 0, 0}), column({0, half.y, 0, 0}), column({low + half, 0, 1})};
}

bool hasEffects(const PortalTextureSettings& pane) {
  return pane.isSoft() || pane.resolution < 1 || pane.rimWidth > 0 || pane.tint != Rgb(0xff) || pane.greyscale > 0 ||
         pane.blur > 0 || pane.ripple > 0;
}

}  // namespace

void PortalTexturePass::paintPane(const Scene& scene, const Frame& frame, const ViewTree& plan, int view,
                                  const RenderTargetRegion& picture, FrameStats& stats) {
  const View& seen = plan.views[view];
  const Portal& portal = scene.portals[seen.portal];
  const PortalTextureSettings pane = portal.texture.value_or(PortalTextureSettings());
  const View& parent = plan.views[seen.parent];
  const Space& outer = scene.spaces[parent.space];
  const bool isRich = frame.mode == Mode::lit && (hasEffects(pane) || seen.fade > 0 || hasFog(outer, parent));
  const ShaderProgram& program = isRich ? rich_ : plain_;
  program.use();
  if (seen.open()) picture.offer(program, kPictureUnit);
  if (isRich) {
    setVeil(rich_, plan, view, outer);
    rich_.set("paint", glm::vec4(toUnit(portal.color), seen.open() ? seen.fade : 1));
    rich_.set("toPortal", glm::mat3(glm::inverse(ontoPicture(scene, plan, seen))));
    rich_.set("outline", glm::vec2(PortalOutlineTextures::half(), masks_.layerOf(portal.outline)));
    masks_.bind();
    rich_.set("outlines", int{kOutlinesUnit});
    copies_.bind(kFinishUnit, pane.mask, settingsOf(frame.quality));
    rich_.set("mask", int{kFinishUnit});
    rich_.set("edge", glm::vec2(pane.softness, pane.rimWidth));
    rich_.set("rim", pane.rimWidth > 0 ? toUnit(pane.rimColor) : glm::vec3(0));
    rich_.set("tint", glm::vec4(toUnit(pane.tint), pane.greyscale));
    const glm::vec2 side(std::sqrt(seen.pixels) * 2.0 / parent.camera.size());
    rich_.set("spreads", glm::vec4(side * pane.blur, side * pane.ripple));
    rich_.set("phase", static_cast<float>(glm::fract(frame.seconds / 2)));
    stats.isAlive = stats.isAlive || (seen.open() && pane.ripple > 0);
  }
  windows_.draw(view, stats);
}

void PortalTexturePass::paintEcho(const Scene& scene, const ViewTree& plan, int view, const RenderTargetRegion& picture,
                                  FrameStats& stats) const {
  const View& closed = plan.views[view];
  echo_.use();
  picture.offer(echo_, kPictureUnit);
  echo_.set("outward", glm::mat3(ontoPicture(scene, plan, plan.views[closed.feedbackSource]) *
                                 glm::inverse(ontoPicture(scene, plan, closed))));
  echo_.set("paint", toUnit(scene.portals[closed.portal].color));
  windows_.draw(view, stats);
}

}  // namespace limen::renderer
