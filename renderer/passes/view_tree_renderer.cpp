#include "renderer/passes/view_tree_renderer.h"

#include <ranges>

namespace limen::renderer {
namespace {

class ViewTreeRenderer {
 public:
  ViewTreeRenderer(RenderPasses& painters, const Scene& scene, const Frame& frame, OverdrawStrategy sparing,
                   const RenderTargetRegion& sheet, FrameResult& drawn)
      : painters_(painters),
        scene_(scene),
        frame_(frame),
        sparing_(sparing),
        plan_(drawn.plan),
        stats_(drawn.stats),
        triangles_(drawn.triangles),
        sheet_(sheet) {
    triangles_.resize(views_.size());
    for (int index = 0; index < std::ssize(views_); ++index) {
      if (isEchoed(views_[index])) echoesIn_[views_[index].feedbackAncestor].push_back(index);
    }
  }

  void run() {
    if (frame_.mode == Mode::lit) {
      lighting_ = planLighting(scene_, plan_);
      features_ = SurfaceShader::featuresOf(scene_, frame_);
      shadows_ = painters_.shadows.paint(scene_, frame_, lighting_, stats_);
    }
    for (const GLenum feature : {GL_DEPTH_CLAMP, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_STENCIL_TEST}) turn(feature, true);
    turn(GL_CULL_FACE, false);
    begin(frame_.mode == Mode::overdraw ? glm::vec4(1) : glm::vec4(0, 0, 0, 1));
    if (views_.empty()) return;
    glBlendColor(kOverdrawShade.r, kOverdrawShade.g, kOverdrawShade.b, 1);
    restoreBlending();
    if (painters_.fullRange) glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    painters_.windows.prepare(plan_, painters_.fullRange);
    drawView(0);
    if (painters_.fullRange) glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
  }

 private:
  void begin(const glm::vec4& color) const {
    sheet_.bind();
    scissor({{}, sheet_.target->size()});
    writeColor(true);
    writeDepth(true);
    writeStencil();
    glClearBufferfv(GL_COLOR, 0, &color.r);
    glClearBufferfi(GL_DEPTH_STENCIL, 0, 0, 0);
  }

  /// Expects the view's stencil value, and infinite depth, wherever it is seen.
  void drawView(int index) {
    const View& view = views_[index];
    const Projection projection(view, painters_.fullRange);
    // Portals go first, so that the wall behind them is never shaded.
    std::vector<int> soft;
    std::vector<int> later;
    for (const int child : view.children) {
      if (isSoft(views_[child])) {
        soft.push_back(child);
      } else if (isInTheClear(child)) {
        drawPortal(child, true);
      } else {
        later.push_back(child);
      }
    }
    enter(view);
    writeDepth(true);
    testDepth(GL_GREATER);
    for (const int child : later) {
      const View& seen = views_[child];
      writeColor(!seen.open());
      paintPortal(child, frame_.mode == Mode::masks ? glm::vec4(0, 0, 0, 1) : colorOf(seen, isEchoed(seen) ? 0 : 1),
                  !seen.open() && isVeiled(child));
    }
    writeColor(true);
    SurfacePass::Job job{scene_, frame_, view, projection, stats_, lightIn(index)};
    const std::int64_t before = stats_.triangles;
    painters_.surfaces.drawOpaque(job, sparing_ == OverdrawStrategy::byDepthPass, blindIn(view));
    triangles_[index] = stats_.triangles - before;
    if (view.showsSky) drawSky(index);
    if (frame_.inspect) frame_.inspect(view);

    // Backward, so that the earlier of two portals in one place is the one that stays.
    for (const int child : std::views::reverse(later)) {
      if (views_[child].open()) drawPortal(child, false);
    }
    std::ranges::sort(soft, std::greater(), [&](int child) {
      return glm::distance(glm::dvec3(scene_.portals[views_[child].portal].pose[3]), view.camera.eye());
    });
    // What is transparent is cut at the planes of the nearest two, and each part drawn on its own side.
    for (std::size_t place = 0; place < soft.size(); ++place) {
      if (place + 2 >= soft.size()) {
        job.within.push_back(views_[soft[place]].entry);
        drawWhatShowsThrough(index, job, false);
        job.within.back() *= -1;
      }
      views_[soft[place]].open() ? drawPortal(soft[place], false) : paintPane(soft[place], {});
    }
    drawWhatShowsThrough(index, job, !frame_.overlay.grids.empty() || !frame_.overlay.sketches.empty());
    if (const auto echoes = echoesIn_.find(index); echoes != echoesIn_.end()) drawEchoes(view, echoes->second);
  }

  void drawWhatShowsThrough(int index, SurfacePass::Job& job, bool hasOverlay) {
    if (job.waiting.empty() && !hasOverlay) return;
    enter(job.view);
    writeColor(true);
    writeDepth(false);
    turn(GL_BLEND, true);
    testDepth(GL_GREATER);
    triangles_[index] -= stats_.triangles;
    if (!job.waiting.empty()) painters_.surfaces.drawTransparent(job);
    triangles_[index] += stats_.triangles;
    if (hasOverlay) {
      blendBy(GL_SRC_ALPHA);
      painters_.overlay.paint(frame_.overlay, job.view, job.projection, stats_);
    }
    restoreBlending();
  }

  /// To count overdraw, whatever is painted only darkens what is there.
  void restoreBlending() const {
    const bool counts = frame_.mode == Mode::overdraw;
    turn(GL_BLEND, counts);
    blendBy(counts ? GL_ZERO : GL_ONE, counts ? GL_CONSTANT_COLOR : GL_ONE_MINUS_SRC_ALPHA);
  }

  ViewLight lightIn(int index) const {
    if (frame_.mode != Mode::lit) return {};
    const View& view = views_[index];
    const int site = lighting_.siteOfView[index];
    const glm::dvec3 up = frame_.camera.up.value_or(scene_.spaces[frame_.camera.space].up);
    return {&scene_.spaces[view.space],
            &view,
            &lighting_.sites[site],
            &shadows_[site],
            &settingsOf(frame_.quality),
            glm::dmat3(view.warp) / glm::length(view.warp[0]) * up,
            features_};
  }

  bool isVeiled(int index) const {
    const View& parent = views_[views_[index].parent];
    return frame_.mode == Mode::lit && hasFog(scene_.spaces[parent.space], parent);
  }

  bool showsColors() const { return frame_.mode == Mode::lit || frame_.mode == Mode::flat; }
  bool isEchoed(const View& view) const { return view.feedbackSource != kNone && showsColors(); }

  bool isSoft(const View& view) const {
    const std::optional<PortalTextureSettings>& pane = scene_.portals[view.portal].texture;
    if (frame_.mode != Mode::lit || !pane) return false;
    return view.open() ? pane->isSoft() : !isEchoed(view) && (pane->isSoft() || pane->rimWidth > 0);
  }

  void drawSky(int index) {
    const View& view = views_[index];
    const Space& space = scene_.spaces[view.space];
    writeDepth(false);
    testDepth(GL_GEQUAL);
    if (frame_.mode == Mode::lit) {
      painters_.windows.paintSky(plan_, index, space, stats_);
    } else if (frame_.mode != Mode::masks) {
      const Rgb color = frame_.mode == Mode::depth ? tintOfDepth(view.depth) : space.sky;
      painters_.windows.paint(index, PortalSurfacePass::Depth::infinite, glm::vec4(toUnit(color), 1), stats_);
    }
  }

  /// Such a view is drawn before all else in its parent. That spares two passes over its window, and wastes what is
  /// covered later.
  bool isInTheClear(int index) const {
    constexpr double kLeastShown = 0.7;
    constexpr std::size_t kMaxSiblings = 32;
    const View& view = views_[index];
    const std::vector<int>& siblings = views_[view.parent].children;
    const auto overlaps = [&](int other) { return other != index && mayOverlap(view.outline, views_[other].outline); };
    return sparing_ != OverdrawStrategy::byDepthPass && view.open() && view.shown > kLeastShown &&
           siblings.size() <= kMaxSiblings && std::ranges::none_of(siblings, overlaps);
  }

  /// Of its largest portal, if that is worth the draw calls.
  std::optional<ScissorHole> blindIn(const View& view) const {
    constexpr double kLeastShare = 0.04;
    const View* largest = nullptr;
    for (const int child : view.children) {
      if (!isSoft(views_[child]) && (!largest || views_[child].pixels > largest->pixels)) largest = &views_[child];
    }
    if (sparing_ != OverdrawStrategy::byScissor || !largest || largest->pixels < kLeastShare * views_[0].pixels)
      return {};
    Rect inner = RenderTargetRegion::rectWithin(largest->outline, frame_.size, sheet_.whole);
    inner.corner -= sheet_.part.corner;
    ScissorHole blind{scissorOf(view), inner, {advanced(largest->entry, -kFlushDepth / 2)}};
    addSides(largest->outline, view.camera, blind.hidden);
    return inner.size.x > 0 && inner.size.y > 0 ? std::optional(blind) : std::nullopt;
  }

  /// `isFirst` says that its window is still infinitely deep.
  void drawPortal(int index, bool isFirst) {
    const std::optional<PortalTextureSettings>& pane = scene_.portals[views_[index].portal].texture;
    if (!pane || !showsColors() || !drawAsTexture(index, *pane)) drawThroughStencil(index, isFirst);
  }

  /// Returns whether there was room for its targets.
  bool drawAsTexture(int index, const PortalTextureSettings& pane) {
    const View& view = views_[index];
    const RenderTargetRegion outer = sheet_;
    // A blurred view needs few pixels.
    const double resolution = frame_.mode == Mode::lit ? std::min(pane.resolution, 1 / (1 + 3.0 * pane.blur)) : 1;
    const glm::ivec2 whole = glm::max(glm::ivec2(glm::round(glm::dvec2(outer.whole) * resolution)), 1);
    const Rect rect = RenderTargetRegion::rectOf(view.outline, frame_.size, whole);
    const Rect part{rect.corner - 1, rect.size + 2};
    std::shared_ptr<const RenderTarget> picture;
    if (const auto target = painters_.pool.borrow(part.size, outer.target->samples(), true)) {
      sheet_ = {target.get(), whole, part};
      begin({});
      writeColor(false);
      writeDepth(false);
      testDepth(GL_ALWAYS);
      testStencil(0, view.stencil);
      painters_.windows.paint(index, PortalSurfacePass::Depth::infinite, {}, stats_);
      drawView(index);
      picture = copyOf(part);
    }
    (sheet_ = outer).bind();
    if (picture) paintPane(index, {picture.get(), whole, part});
    return picture != nullptr;
  }

  void paintPane(int index, const RenderTargetRegion& picture) {
    const View& view = views_[index];
    scissorTo(view);
    testStencil(views_[view.parent].stencil, 0);
    writeColor(true);
    writeDepth(true);
    testDepth(GL_GEQUAL);
    turn(GL_BLEND, isSoft(view));
    atPortal([&] { painters_.pictures.paintPane(scene_, frame_, plan_, index, picture, stats_); });
    restoreBlending();
  }

  /// A part of the sheet as a texture; null where there is no room. The sheet must be bound again.
  std::shared_ptr<const RenderTarget> copyOf(const Rect& part) {
    auto picture = painters_.pool.borrow(part.size, 0, false);
    if (picture) sheet_.copyTo({picture.get(), sheet_.whole, part});
    return picture;
  }

  /// They were left transparent, so each goes under what has been painted over it since.
  void drawEchoes(const View& view, const std::vector<int>& closed) {
    ScreenPolygon sources;
    for (const int index : closed)
      std::ranges::copy(views_[views_[index].feedbackSource].outline, std::back_inserter(sources));
    const Rect part = RenderTargetRegion::rectOf(sources, frame_.size, sheet_.whole);
    const auto picture = copyOf(part);
    sheet_.bind();
    enter(view);
    writeColor(true);
    writeDepth(false);
    testDepth(GL_ALWAYS);
    turn(GL_BLEND, true);
    blendBy(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    for (const int index : closed) {
      if (picture) {
        painters_.pictures.paintEcho(scene_, plan_, index, {picture.get(), sheet_.whole, part}, stats_);
      } else {
        paintPortal(index, colorOf(views_[index], 1), false);
      }
    }
    restoreBlending();
  }

  void drawThroughStencil(int index, bool isFirst) {
    const View& view = views_[index];
    const int outer = views_[view.parent].stencil;
    scissorTo(view);
    writeColor(false);
    writeDepth(false);
    testDepth(GL_GEQUAL);
    changeStencil(outer, view.stencil);
    paintPortal(index, {}, false);

    writeDepth(true);
    testDepth(GL_ALWAYS);
    glm::vec4 cover = colorOf(view, frame_.mode == Mode::lit ? view.fade : 0);
    if (frame_.mode == Mode::masks) {
      cover = glm::vec4(toUnit(frame_.tintedMasks ? tintOfMask(view.stencil) : Rgb(view.stencil)), 1);
      if (frame_.inspect) frame_.inspect(view);
    } else {
      enter(view);
      if (!isFirst) painters_.windows.paint(index, PortalSurfacePass::Depth::infinite, {}, stats_);
      drawView(index);
    }

    // One pass gives the parent back its stencil value and the portal's depth, and lays on the fade and its fog.
    scissorTo(view);
    const bool paints = cover.a > 0 || isVeiled(index) || frame_.mode == Mode::overdraw;
    writeColor(paints);
    turn(GL_BLEND, paints);
    writeDepth(true);
    testDepth(GL_ALWAYS);
    changeStencil(view.stencil, outer);
    paintPortal(index, cover, isVeiled(index));
    restoreBlending();
  }

  template <class Paint>
  static void atPortal(const Paint& paint) {
    // Covers the error of snapping corners to the rasteriser's grid, which grows with the slope.
    offsetPolygons(0.125F, 8);
    turn(GL_POLYGON_OFFSET_FILL, true);
    paint();
    turn(GL_POLYGON_OFFSET_FILL, false);
  }

  void paintPortal(int index, const glm::vec4& color, bool withFog) {
    atPortal([&] {
      if (withFog) {
        painters_.windows.paintVeil(plan_, index, scene_.spaces[views_[views_[index].parent].space], color, stats_);
      } else {
        painters_.windows.paint(index, PortalSurfacePass::Depth::ofPortal, color, stats_);
      }
    });
  }

  /// Premultiplied.
  glm::vec4 colorOf(const View& view, double opacity) const {
    return glm::vec4(toUnit(scene_.portals[view.portal].color), 1) * static_cast<float>(opacity);
  }

  Rect scissorOf(const View& view) const {
    const Rect rect = RenderTargetRegion::rectOf(view.outline, frame_.size, sheet_.whole);
    return {rect.corner - sheet_.part.corner, rect.size};
  }
  void scissorTo(const View& view) const { scissor(scissorOf(view)); }

  void enter(const View& view) const {
    scissorTo(view);
    testStencil(view.stencil, 0);
  }

  /// GL tests against the same value that it would write, so the bits that differ are inverted instead.
  static void changeStencil(int from, int to) { testStencil(from, from ^ to); }

  RenderPasses& painters_;
  const Scene& scene_;
  const Frame& frame_;
  OverdrawStrategy sparing_;
  const ViewTree& plan_;
  const std::vector<View>& views_ = plan_.views;
  FrameStats& stats_;
  std::vector<std::int64_t>& triangles_;
  RenderTargetRegion sheet_;
  std::map<int, std::vector<int>> echoesIn_;
  Lighting lighting_;
  std::vector<ShadowMaps> shadows_;
  SurfaceShader::Features features_ = 0;
};

}  // namespace

void renderViewTree(RenderPasses& painters, const Scene& scene, const Frame& frame, OverdrawStrategy sparing,
                    const RenderTargetRegion& sheet, FrameResult& drawn) {
  painters.surfaces.begin(frame);
  ViewTreeRenderer(painters, scene, frame, sparing, sheet, drawn).run();
  drawn.stats.shadersMissing = painters.surfaces.shadersMissing();
  painters.copies.tidy();
  resetState();
}

}  // namespace limen::renderer
