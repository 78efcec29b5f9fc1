#include "renderer/passes/portal_texture_pass.h"

#include "renderer/planning/projection.h"

namespace limen::renderer {
namespace {

/// The homography from the portal's plane, −1 to 1 over its bounds, to normalised device coordinates.
glm::dmat3 portalToNdc(const Scene& scene, const ViewTree& viewTree, const View& view) {
  const Portal& portal = scene.portals[view.portal];
  const auto [min, max] = boundsOf(portal.outline);
  const glm::dmat4 toClip = Projection(viewTree.views[view.parent], false).toClip() * portalPoseOf(scene, view);
  const auto column = [&](const glm::dvec4& point) {
    const glm::dvec4 clip = toClip * point;
    return glm::dvec3(clip.x, clip.y, clip.w);
  };
  const glm::dvec2 halfSize = (max - min) / 2.0;
  return {column({halfSize.x, 0, 0, 0}), column({0, halfSize.y, 0, 0}), column({min + halfSize, 0, 1})};
}

bool hasEffects(const PortalTextureSettings& settings) {
  return settings.isSoft() || settings.resolution < 1 || settings.rimWidth > 0 || settings.tint != Rgb(0xff) ||
         settings.greyscale > 0 || settings.blur > 0 || settings.ripple > 0;
}

}  // namespace

void PortalTexturePass::drawTexture(const Scene& scene, const Frame& frame, const ViewTree& viewTree, int view,
                                    const RenderTargetRegion& source, FrameStats& stats) {
  const View& current = viewTree.views[view];
  const Portal& portal = scene.portals[current.portal];
  const PortalTextureSettings settings = portal.texture.value_or(PortalTextureSettings());
  const View& parent = viewTree.views[current.parent];
  const bool useEffects =
      frame.mode == Mode::lit && (hasEffects(settings) || current.fade > 0 || isBehindFog(scene, viewTree, view));
  const ShaderProgram& program = useEffects ? effects_ : plain_;
  program.use();
  if (current.isOpen()) source.bindAsSource(program, kSourceUnit);
  if (useEffects) {
    setPortalFog(effects_, scene, viewTree, view);
    effects_.set("portalColor", glm::vec4(toFloatRgb(portal.color), current.isOpen() ? current.fade : 1));
    effects_.set("toPortal", glm::mat3(glm::inverse(portalToNdc(scene, viewTree, current))));
    effects_.set("outlineParams", glm::vec2(PortalOutlineTextures::halfSizeInUv(), outlines_.layerOf(portal.outline)));
    outlines_.bind();
    effects_.set("outlines", int{kOutlinesUnit});
    resources_.bind(kMetallicRoughnessUnit, settings.mask, settingsOf(frame.quality));
    effects_.set("mask", int{kMetallicRoughnessUnit});
    effects_.set("edgeParams", glm::vec2(settings.softness, settings.rimWidth));
    effects_.set("rimColor", settings.rimWidth > 0 ? toFloatRgb(settings.rimColor) : glm::vec3(0));
    effects_.set("tint", glm::vec4(toFloatRgb(settings.tint), settings.greyscale));
    const glm::vec2 ndcSize(std::sqrt(current.pixels) * 2.0 / parent.camera.size());
    effects_.set("effectRadii", glm::vec4(ndcSize * settings.blur, ndcSize * settings.ripple));
    effects_.set("phase", static_cast<float>(glm::fract(frame.seconds / 2)));
    stats.isAnimated |= current.isOpen() && settings.ripple > 0;
  }
  surfaces_.draw(view, stats);
}

void PortalTexturePass::drawFeedback(const Scene& scene, const ViewTree& viewTree, int view,
                                     const RenderTargetRegion& source, FrameStats& stats) const {
  const View& closed = viewTree.views[view];
  feedback_.use();
  source.bindAsSource(feedback_, kSourceUnit);
  feedback_.set("toSource", glm::mat3(portalToNdc(scene, viewTree, viewTree.views[closed.feedbackSource]) *
                                      glm::inverse(portalToNdc(scene, viewTree, closed))));
  feedback_.set("portalColor", toFloatRgb(scene.portals[closed.portal].color));
  surfaces_.draw(view, stats);
}

}  // namespace limen::renderer
