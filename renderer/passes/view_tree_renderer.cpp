#include "renderer/passes/view_tree_renderer.h"

#include <ranges>

namespace limen::renderer {
namespace {

using Depth = PortalSurfacePass::Depth;

constexpr glm::vec4 kBlack{0, 0, 0, 1};
/// Smaller views get no ambient occlusion, which would not show.
constexpr double kMinPixelsForSsao = 400;

enum class WriteMask { nothing, color, depth, colorAndDepth };

void setDrawState(WriteMask writes, GLenum depthFunc) {
  setColorMask(writes == WriteMask::color || writes == WriteMask::colorAndDepth);
  setDepthMask(writes == WriteMask::depth || writes == WriteMask::colorAndDepth);
  setDepthFunc(depthFunc);
}

class ViewTreeRenderer {
 public:
  ViewTreeRenderer(RenderPasses& passes, const Scene& scene, const Frame& frame, OverdrawStrategy strategy,
                   const RenderTargetRegion& output, FrameResult& result)
      : passes_(passes),
        scene_(scene),
        frame_(frame),
        strategy_(strategy),
        viewTree_(result.viewTree),
        stats_(result.stats),
        triangles_(result.triangles),
        output_(output) {
    triangles_.resize(views_.size());
    for (int index = 0; index < std::ssize(views_); ++index) {
      if (hasFeedback(views_[index])) feedbackViews_[views_[index].feedbackAncestor].push_back(index);
    }
  }

  /// `occlusion` is the frame's ambient occlusion, if it has a target.
  void run(const RenderTargetRegion& occlusion = {}) {
    if (frame_.mode == Mode::lit) {
      enter(RenderPass::shadows);
      lighting_ = passes_.lighting.render(scene_, frame_, viewTree_, stats_);
      features_ = SurfaceShader::featuresOf(scene_, frame_);
      occlusion_ = occlusion;
      occlusion.target ? occlusion.target->texture().bind(kAmbientOcclusionUnit)
                       : bindTexture(kAmbientOcclusionUnit, GL_TEXTURE_2D, 0, false);
    }
    enter(RenderPass::opaque);
    for (const GLenum capability : {GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_STENCIL_TEST}) setEnabled(capability, true);
    setDepthClamp(true);
    setEnabled(GL_CULL_FACE, false);
    clearOutput(frame_.mode == Mode::overdraw ? glm::vec4(1) : kBlack);
    if (views_.empty()) return;
    glBlendColor(kOverdrawShade.r, kOverdrawShade.g, kOverdrawShade.b, 1);
    restoreBlending();
    setZeroToOneDepth(true);
    passes_.portalSurfaces.uploadOutlines(viewTree_);
    drawView(0);
    setZeroToOneDepth(false);
  }

 private:
  /// All the drawing of distances counts as ambient occlusion.
  void enter(RenderPass pass) {
    if (frame_.mode != Mode::distance) passes_.timer.enter(pass);
  }

  void clearOutput(const glm::vec4& color) const {
    output_.bind();
    setScissor({{}, output_.target->size()});
    setColorMask(true);
    setDepthMask(true);
    enableStencilWrites();
    glClearBufferfv(GL_COLOR, 0, &color.r);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 0);
  }

  /// Expects the view's stencil value and infinite depth wherever it is visible.
  void drawView(int index) {
    const View& view = views_[index];
    if (frame_.mode == Mode::distance && index > 0 && view.pixels < kMinPixelsForSsao) return;
    const Projection projection(view, glFeatures().clipControl);
    // Portals go first, so that the wall behind them is never shaded.
    std::vector<int> soft;
    std::vector<int> deferred;
    for (const int child : view.children) {
      if (needsBlending(views_[child])) {
        soft.push_back(child);
      } else if (drawsBeforeParent(child)) {
        drawPortal(child, true);
      } else {
        deferred.push_back(child);
      }
    }
    restrictTo(view);
    setDepthMask(true);
    setDepthFunc(GL_GREATER);
    for (const int child : deferred) {
      enter(RenderPass::portals);
      const View& childView = views_[child];
      setColorMask(!childView.isOpen());
      const glm::vec4 color = frame_.mode == Mode::masks || frame_.mode == Mode::distance
                                  ? kBlack
                                  : colorOf(childView, hasFeedback(childView) ? 0 : 1);
      drawPortalSurface(child, color, !childView.isOpen() && isBehindFog(child));
    }
    enter(RenderPass::opaque);
    setColorMask(true);
    SurfacePass::ViewJob job{scene_, frame_, view, projection, stats_, lightingOf(index)};
    const std::int64_t before = stats_.triangles;
    passes_.surfaces.drawOpaque(job, strategy_ == OverdrawStrategy::byDepthPass, holesOf(view));
    triangles_[index] = stats_.triangles - before;
    if (view.isSkyVisible) drawSky(index);
    if (frame_.onViewDrawn) frame_.onViewDrawn(view);

    // In reverse, so that the earlier of two coincident portals wins.
    for (const int child : std::views::reverse(deferred)) {
      if (views_[child].isOpen()) drawPortal(child, false);
    }
    std::ranges::sort(soft, std::greater(), [&](int child) {
      return glm::distance(glm::dvec3(portalPoseOf(scene_, views_[child])[3]), view.camera.eye());
    });
    // Transparent surfaces are split at the planes of the nearest two soft portals, and drawn on each side in turn.
    for (std::size_t position = 0; position < soft.size(); ++position) {
      if (position + 2 >= soft.size()) {
        job.extraPlanes.push_back(views_[soft[position]].entrancePlane);
        drawBlended(index, job, false);
        job.extraPlanes.back() *= -1;
      }
      views_[soft[position]].isOpen() ? drawPortal(soft[position], false) : compositeTexture(soft[position], {});
    }
    drawBlended(index, job, !frame_.overlay.grids.empty() || !frame_.overlay.batches.empty());
    if (const auto found = feedbackViews_.find(index); found != feedbackViews_.end())
      fillClosedPortals(view, found->second);
  }

  void drawBlended(int index, SurfacePass::ViewJob& job, bool hasOverlay) {
    if (job.transparent.empty() && !hasOverlay) return;
    if (!job.transparent.empty()) enter(RenderPass::transparent);
    restrictTo(job.view);
    setDrawState(WriteMask::color, GL_GREATER);
    setEnabled(GL_BLEND, true);
    triangles_[index] -= stats_.triangles;
    passes_.surfaces.drawTransparent(job);
    triangles_[index] += stats_.triangles;
    if (hasOverlay) {
      enter(RenderPass::overlay);
      setBlendFunc(GL_SRC_ALPHA);
      passes_.overlay.draw(frame_.overlay, job.view, job.projection, stats_);
    }
    restoreBlending();
  }

  /// In Mode::overdraw, every draw only darkens the framebuffer.
  void restoreBlending() const {
    const bool countsOverdraw = frame_.mode == Mode::overdraw;
    setEnabled(GL_BLEND, countsOverdraw);
    setBlendFunc(countsOverdraw ? GL_ZERO : GL_ONE, countsOverdraw ? GL_CONSTANT_COLOR : GL_ONE_MINUS_SRC_ALPHA);
  }

  ViewLighting lightingOf(int index) const {
    if (frame_.mode != Mode::lit) return {};
    const View& view = views_[index];
    const Lighting& assigned = lighting_.assigned;
    const int region = assigned.regionOfView[index];
    const glm::dvec3 rootUp = frame_.camera.up.value_or(scene_.spaces[frame_.camera.space].up);
    const glm::dvec3 up = glm::dmat3(view.warp) / glm::length(view.warp[0]) * rootUp;
    const std::optional<ClusterGrid>& grid = lighting_.gridOfView[index];
    Aabb lightBounds;
    for (const int light : assigned.lightsOfView[index]) lightBounds.include(assigned.lights[light].light->bounds);
    return {&scene_.spaces[view.space],
            &view,
            &assigned.regions[region],
            lighting_.sunMaps[region],
            grid ? &*grid : nullptr,
            lightBounds,
            occlusion_,
            &settingsOf(frame_.quality),
            up,
            features_};
  }

  bool isBehindFog(int index) const {
    return frame_.mode == Mode::lit && renderer::isBehindFog(scene_, viewTree_, index);
  }

  bool isLitOrFlat() const { return frame_.mode == Mode::lit || frame_.mode == Mode::flat; }
  bool hasFeedback(const View& view) const { return view.feedbackSource != kNone && isLitOrFlat(); }

  bool needsBlending(const View& view) const {
    const std::optional<PortalTextureSettings>& settings = scene_.portals[view.portal].texture;
    if (frame_.mode != Mode::lit || !settings) return false;
    return view.isOpen() ? settings->isSoft() : !hasFeedback(view) && (settings->isSoft() || settings->rimWidth > 0);
  }

  void drawSky(int index) {
    enter(RenderPass::sky);
    const View& view = views_[index];
    const Space& space = scene_.spaces[view.space];
    setDepthMask(false);
    setDepthFunc(GL_GEQUAL);
    if (frame_.mode == Mode::lit) {
      passes_.portalSurfaces.drawSky(viewTree_, index, space, stats_);
    } else if (frame_.mode != Mode::masks && frame_.mode != Mode::distance) {
      const Rgb color = frame_.mode == Mode::depth ? tintOfDepth(view.depth) : space.sky;
      passes_.portalSurfaces.drawColor(index, Depth::infinite, glm::vec4(toFloatRgb(color), 1), stats_);
    }
  }

  /// Whether to draw the view before everything else in its parent. That saves two passes over its outline, but wastes
  /// the pixels that are covered later.
  bool drawsBeforeParent(int index) const {
    constexpr double kMinVisibleFraction = 0.7;
    constexpr std::size_t kMaxSiblings = 32;
    const View& view = views_[index];
    const std::vector<int>& siblings = views_[view.parent].children;
    const auto overlaps = [&](int other) { return other != index && mayOverlap(view.outline, views_[other].outline); };
    return strategy_ != OverdrawStrategy::byDepthPass && view.isOpen() && view.visibleFraction > kMinVisibleFraction &&
           siblings.size() <= kMaxSiblings && std::ranges::none_of(siblings, overlaps);
  }

  ScissorHoles holesOf(const View& view) const {
    if (strategy_ != OverdrawStrategy::byScissor) return {};
    std::vector<const View*> opaque;
    for (const int child : view.children) {
      if (!needsBlending(views_[child])) opaque.push_back(&views_[child]);
    }
    return {scissorOf(view), scissorHolesOf(view, std::move(opaque), frame_.size, output_)};
  }

  /// `isEarly` says that the depth inside its outline is still infinite.
  void drawPortal(int index, bool isEarly) {
    enter(RenderPass::portals);
    const std::optional<PortalTextureSettings>& settings = scene_.portals[views_[index].portal].texture;
    if (!settings || !isLitOrFlat() || !drawAsTexture(index, *settings)) drawThroughStencil(index, isEarly);
  }

  /// Returns false if its render targets could not be allocated.
  bool drawAsTexture(int index, const PortalTextureSettings& settings) {
    const View& view = views_[index];
    const RenderTargetRegion outer = output_;
    // A blurred view needs few pixels.
    const double resolution =
        frame_.mode == Mode::lit ? std::min(settings.resolution, 1 / (1 + 3.0 * settings.blur)) : 1;
    const glm::ivec2 scaledSize = glm::max(glm::ivec2(glm::round(glm::dvec2(outer.scaledSize) * resolution)), 1);
    const Rect rect = RenderTargetRegion::boundingRect(view.outline, frame_.size, scaledSize);
    const Rect area{rect.origin - 1, rect.size + 2};
    std::shared_ptr<const RenderTarget> image;
    if (const auto target = passes_.pool.acquire(area.size, outer.target->samples(), true)) {
      output_ = {target.get(), scaledSize, area};
      clearOutput({});
      setDrawState(WriteMask::nothing, GL_ALWAYS);
      setStencilTest(0, view.stencil);
      passes_.portalSurfaces.drawColor(index, Depth::infinite, {}, stats_);
      drawView(index);
      enter(RenderPass::portals);
      image = copyToTexture(area);
    }
    (output_ = outer).bind();
    if (image) compositeTexture(index, {image.get(), scaledSize, area});
    return image != nullptr;
  }

  void compositeTexture(int index, const RenderTargetRegion& image) {
    enter(RenderPass::portals);
    const View& view = views_[index];
    setScissor(scissorOf(view));
    setStencilTest(views_[view.parent].stencil, 0);
    setDrawState(WriteMask::colorAndDepth, GL_GEQUAL);
    setEnabled(GL_BLEND, needsBlending(view));
    withPortalBias([&] { passes_.portalTextures.drawTexture(scene_, frame_, viewTree_, index, image, stats_); });
    restoreBlending();
  }

  /// Null if no render target is available. The caller must bind `output_` again.
  std::shared_ptr<const RenderTarget> copyToTexture(const Rect& area) {
    auto image = passes_.pool.acquire(area.size, 0, false);
    if (image) output_.copyTo({image.get(), output_.scaledSize, area});
    return image;
  }

  /// Fills closed portals with a copy of another view. Their pixels were left transparent, so the copy is blended
  /// underneath.
  void fillClosedPortals(const View& view, const std::vector<int>& closed) {
    enter(RenderPass::portals);
    ScreenPolygon sources;
    for (const int index : closed)
      std::ranges::copy(views_[views_[index].feedbackSource].outline, std::back_inserter(sources));
    const Rect bounds = RenderTargetRegion::boundingRect(sources, frame_.size, output_.scaledSize);
    const Rect area{output_.rect.origin, bounds.origin + bounds.size - output_.rect.origin};
    const auto image = copyToTexture(area);
    output_.bind();
    restrictTo(view);
    setDrawState(WriteMask::color, GL_ALWAYS);
    setEnabled(GL_BLEND, true);
    setBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    for (const int index : closed) {
      if (image) {
        passes_.portalTextures.drawFeedback(scene_, viewTree_, index, {image.get(), output_.scaledSize, area}, stats_);
      } else {
        drawPortalSurface(index, colorOf(views_[index], 1), false);
      }
    }
    restoreBlending();
  }

  void drawThroughStencil(int index, bool isEarly) {
    const View& view = views_[index];
    const int outer = views_[view.parent].stencil;
    setScissor(scissorOf(view));
    setDrawState(WriteMask::nothing, GL_GEQUAL);
    changeStencil(outer, view.stencil);
    drawPortalSurface(index, {}, false);

    setDrawState(WriteMask::depth, GL_ALWAYS);
    glm::vec4 cover = colorOf(view, frame_.mode == Mode::lit ? view.fade : 0);
    if (frame_.mode == Mode::masks) {
      cover = glm::vec4(toFloatRgb(frame_.tintedMasks ? tintOfMask(view.stencil) : Rgb(view.stencil)), 1);
      if (frame_.onViewDrawn) frame_.onViewDrawn(view);
    } else {
      restrictTo(view);
      if (!isEarly) passes_.portalSurfaces.drawColor(index, Depth::infinite, {}, stats_);
      drawView(index);
      enter(RenderPass::portals);
      if (frame_.mode == Mode::lit) applyTint(index);
    }

    // One pass restores the parent's stencil value, writes the portal's depth, and blends the fade and the fog.
    setScissor(scissorOf(view));
    const bool writesColor = cover.a > 0 || isBehindFog(index) || frame_.mode == Mode::overdraw;
    setDrawState(writesColor ? WriteMask::colorAndDepth : WriteMask::depth, GL_ALWAYS);
    setEnabled(GL_BLEND, writesColor);
    changeStencil(view.stencil, outer);
    drawPortalSurface(index, cover, isBehindFog(index));
    restoreBlending();
  }

  void applyTint(int index) {
    const Rgb& tint = scene_.portals[views_[index].portal].tint;
    if (tint == Rgb(0xff)) return;
    restrictTo(views_[index]);
    setDrawState(WriteMask::color, GL_ALWAYS);
    setEnabled(GL_BLEND, true);
    setBlendFunc(GL_ZERO, GL_SRC_COLOR);
    passes_.portalSurfaces.drawColor(index, Depth::infinite, glm::vec4(toFloatRgb(tint), 0), stats_);
    restoreBlending();
  }

  template <class Draw>
  static void withPortalBias(const Draw& draw) {
    // Covers the error of snapping vertices to the rasteriser's subpixel grid, which grows with the slope.
    setPolygonOffset(0.125F, 8);
    setEnabled(GL_POLYGON_OFFSET_FILL, true);
    draw();
    setEnabled(GL_POLYGON_OFFSET_FILL, false);
  }

  void drawPortalSurface(int index, const glm::vec4& color, bool withFog) {
    withPortalBias([&] {
      if (withFog) {
        passes_.portalSurfaces.drawFogged(scene_, viewTree_, index, color, stats_);
      } else {
        passes_.portalSurfaces.drawColor(index, Depth::ofPortal, color, stats_);
      }
    });
  }

  /// Premultiplied.
  glm::vec4 colorOf(const View& view, double opacity) const {
    return glm::vec4(toFloatRgb(scene_.portals[view.portal].color), 1) * static_cast<float>(opacity);
  }

  Rect scissorOf(const View& view) const {
    const Rect rect = RenderTargetRegion::boundingRect(view.outline, frame_.size, output_.scaledSize);
    return {rect.origin - output_.rect.origin, rect.size};
  }

  void restrictTo(const View& view) const {
    setScissor(scissorOf(view));
    setStencilTest(view.stencil, 0);
  }

  /// GL has one reference value for both testing and writing, so the bits that differ are inverted instead.
  static void changeStencil(int from, int to) { setStencilTest(from, from ^ to); }

  RenderPasses& passes_;
  const Scene& scene_;
  const Frame& frame_;
  OverdrawStrategy strategy_;
  const ViewTree& viewTree_;
  const std::vector<View>& views_ = viewTree_.views;
  FrameStats& stats_;
  std::vector<std::int64_t>& triangles_;
  RenderTargetRegion output_;
  std::map<int, std::vector<int>> feedbackViews_;
  FrameLighting lighting_;
  RenderTargetRegion occlusion_;
  SurfaceShader::Features features_ = 0;
};

/// Baked light has its own occlusion, and orthographic views are for measuring.
bool needsAmbientOcclusion(const Scene& scene, const Frame& frame, const ViewTree& viewTree) {
  if (frame.mode != Mode::lit || frame.camera.orthographic || settingsOf(frame.quality).occlusionDownscale == 0)
    return false;
  return std::ranges::any_of(viewTree.views, [&](const View& view) {
    if (!view.isOpen()) return false;
    const Space& space = scene.spaces[view.space];
    const auto isUnbaked = [&](int index) {
      return !space.instances[index].staticLight && !space.instances[index].usesProbes;
    };
    return space.probes.blocks.empty() || std::ranges::any_of(view.instances, isUnbaked);
  });
}

/// Draws the view tree as distances of this size, and returns their ambient occlusion. Null if memory runs out.
std::shared_ptr<const RenderTarget> renderAmbientOcclusion(RenderPasses& passes, const Scene& scene, const Frame& frame,
                                                           const glm::ivec2& size, FrameResult& result) {
  passes.timer.enter(RenderPass::ambientOcclusion);
  const auto target = passes.pool.acquire(size, 0, true);
  if (!target) return nullptr;
  const Frame distances{.camera = frame.camera,
                        .size = frame.size,
                        .mode = Mode::distance,
                        .seconds = frame.seconds,
                        .dynamicInstances = frame.dynamicInstances};
  const RenderTargetRegion region{target.get(), size, {{}, size}};
  ViewTreeRenderer(passes, scene, distances, OverdrawStrategy::byOrder, region, result).run();
  resetState();
  auto occlusion = passes.ambientOcclusion.draw(region, result.viewTree.views[0].camera, passes.pool, result.stats);
  result.stats.triangles = 0;
  std::ranges::fill(result.triangles, 0);
  return occlusion;
}

}  // namespace

void renderViewTree(RenderPasses& passes, const Scene& scene, const Frame& frame, OverdrawStrategy strategy,
                    const RenderTargetRegion& output, FrameResult& result) {
  passes.surfaces.beginFrame(frame);
  const glm::ivec2 size = glm::max(frame.size / std::max(settingsOf(frame.quality).occlusionDownscale, 1), 1);
  const auto occlusion = needsAmbientOcclusion(scene, frame, result.viewTree)
                             ? renderAmbientOcclusion(passes, scene, frame, size, result)
                             : nullptr;
  ViewTreeRenderer(passes, scene, frame, strategy, output, result).run({occlusion.get(), size});
  result.stats.shadersPending = passes.surfaces.shadersPending();
  passes.resources.collectGarbage();
  resetState();
}

}  // namespace limen::renderer
