#include "renderer/renderer.h"

#include <ranges>

#include "renderer/overlay_painter.h"
#include "renderer/surface_painter.h"
#include "renderer/window_painter.h"

namespace limen::render {
namespace {

int glNumber(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

void writeColor(bool on) { glColorMask(on, on, on, on); }

void blendBy(GLenum share) { glBlendFuncSeparate(share, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE); }

struct Painters {
  Copies copies;
  ShadowPainter shadows{copies};
  SurfacePainter surfaces{copies};
  WindowPainter windows;
  OverlayPainter overlay;
  bool fullRange = epoxy_gl_version() >= 45 || epoxy_has_gl_extension("GL_ARB_clip_control");
};

/// One frame's walk down the tree of views.
class Walk {
 public:
  Walk(Painters& painters, const Scene& scene, const Frame& frame, Drawn& drawn)
      : painters_(painters),
        scene_(scene),
        frame_(frame),
        plan_(drawn.plan),
        stats_(drawn.stats),
        triangles_(drawn.triangles) {
    triangles_.resize(views_.size());
  }

  /// It comes before the picture's own framebuffer is bound.
  void prepareLight() {
    lighting_ = planLighting(scene_, plan_);
    features_ = SurfaceShader::featuresOf(scene_, frame_);
    shadows_ = painters_.shadows.paint(scene_, frame_, lighting_, stats_);
  }

  /// Expects the view's stencil value, and infinite depth, wherever it is seen.
  void drawView(int index) {
    const View& view = views_[index];
    const Projection projection(view, painters_.fullRange);
    enter(view);
    writeColor(true);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_GREATER);
    // Portals go first, so that the wall behind them is never shaded.
    for (const int child : view.children) {
      writeColor(!views_[child].open());
      paintPortal(child, frame_.mode == Mode::masks ? glm::vec4(0, 0, 0, 1) : colorOf(views_[child], 1),
                  !views_[child].open() && isVeiled(child));
    }
    writeColor(true);
    SurfacePainter::Job job{scene_, frame_, view, projection, stats_, lightIn(index)};
    const std::int64_t before = stats_.triangles;
    painters_.surfaces.paintSolid(job);
    triangles_[index] = stats_.triangles - before;
    drawSky(index);
    if (frame_.inspect) frame_.inspect(view);

    // Backward, so that the earlier of two portals in one place is the one that stays.
    for (const int child : std::views::reverse(view.children)) {
      if (views_[child].open()) drawThroughPortal(child);
    }

    const bool hasOverlay = !frame_.overlay.grids.empty() || !frame_.overlay.sketches.empty();
    if (job.waiting.empty() && !hasOverlay) return;
    enter(view);
    writeColor(true);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glDepthFunc(GL_GREATER);
    triangles_[index] -= stats_.triangles;
    if (!job.waiting.empty()) painters_.surfaces.paintWaiting(job);
    triangles_[index] += stats_.triangles;
    if (hasOverlay) {
      blendBy(GL_SRC_ALPHA);
      painters_.overlay.paint(frame_.overlay, view, projection, stats_);
    }
    restoreBlending();
  }

  /// To count overdraw, whatever is painted only darkens what is there.
  void restoreBlending() const {
    turn(GL_BLEND, frame_.mode == Mode::overdraw);
    blendBy(GL_ONE);
    if (frame_.mode != Mode::overdraw) return;
    glBlendColor(kOverdrawShade.r, kOverdrawShade.g, kOverdrawShade.b, 1);
    glBlendFunc(GL_ZERO, GL_CONSTANT_COLOR);
  }

 private:
  ViewLight lightIn(int index) const {
    if (frame_.mode != Mode::lit) return {};
    const View& view = views_[index];
    const int site = lighting_.siteOfView[index];
    const glm::dvec3 up = frame_.camera.up.value_or(scene_.spaces[frame_.camera.space].up);
    return {&scene_.spaces[view.space],
            &view,
            &lighting_.sites[site],
            &shadows_[site],
            &effortOf(frame_.quality),
            glm::dmat3(view.warp) / glm::length(view.warp[0]) * up,
            features_};
  }

  bool isVeiled(int index) const {
    const View& parent = views_[views_[index].parent];
    return frame_.mode == Mode::lit && hasFog(scene_.spaces[parent.space], parent);
  }

  void drawSky(int index) {
    const View& view = views_[index];
    const Space& space = scene_.spaces[view.space];
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_GEQUAL);
    if (frame_.mode == Mode::lit) {
      painters_.windows.paintSky(plan_, index, space, stats_);
    } else if (frame_.mode != Mode::masks) {
      const Rgb color = frame_.mode == Mode::depth ? tintOfDepth(view.depth) : space.sky;
      painters_.windows.paint(index, WindowPainter::Depth::infinite, glm::vec4(toUnit(color), 1), stats_);
    }
  }

  void drawThroughPortal(int index) {
    const View& view = views_[index];
    const int outer = views_[view.parent].stencil;
    scissorTo(view);
    writeColor(false);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_GEQUAL);
    changeStencil(outer, view.stencil);
    paintPortal(index, {}, false);

    glDepthMask(GL_TRUE);
    glDepthFunc(GL_ALWAYS);
    glm::vec4 cover = colorOf(view, frame_.mode == Mode::lit ? view.fade : 0);
    if (frame_.mode == Mode::masks) {
      cover = glm::vec4(toUnit(frame_.tintedMasks ? tintOfMask(view.stencil) : Rgb(view.stencil)), 1);
      if (frame_.inspect) frame_.inspect(view);
    } else {
      enter(view);
      painters_.windows.paint(index, WindowPainter::Depth::infinite, {}, stats_);
      drawView(index);
    }

    // One pass gives the parent back its stencil value and the portal's depth, and lays on the fade and its fog.
    scissorTo(view);
    const bool paints = cover.a > 0 || isVeiled(index) || frame_.mode == Mode::overdraw;
    writeColor(paints);
    turn(GL_BLEND, paints);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_ALWAYS);
    changeStencil(view.stencil, outer);
    paintPortal(index, cover, isVeiled(index));
    restoreBlending();
  }

  void paintPortal(int index, const glm::vec4& color, bool withFog) {
    // Covers the error of snapping corners to the rasteriser's grid, which grows with the slope.
    glPolygonOffset(0.125F, 8);
    glEnable(GL_POLYGON_OFFSET_FILL);
    if (withFog) {
      painters_.windows.paintVeil(plan_, index, scene_.spaces[views_[views_[index].parent].space], color, stats_);
    } else {
      painters_.windows.paint(index, WindowPainter::Depth::ofPortal, color, stats_);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
  }

  /// Premultiplied.
  glm::vec4 colorOf(const View& view, double opacity) const {
    return glm::vec4(toUnit(scene_.portals[view.portal].color), 1) * static_cast<float>(opacity);
  }

  void scissorTo(const View& view) const {
    glm::dvec2 low = view.window.front();
    glm::dvec2 high = low;
    for (const glm::dvec2& corner : view.window) {
      low = glm::min(low, corner);
      high = glm::max(high, corner);
    }
    const glm::ivec2 from(glm::floor(low));
    const glm::ivec2 to(glm::ceil(high));
    glScissor(from.x, frame_.size.y - to.y, to.x - from.x, to.y - from.y);
  }

  void enter(const View& view) const {
    scissorTo(view);
    glStencilFunc(GL_EQUAL, view.stencil, 0xff);
    glStencilMask(0);  // Mesa compiles a shader again for each mask that it meets
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  }

  /// GL tests against the same value that it would write, so the bits that differ are inverted instead.
  static void changeStencil(int from, int to) {
    glStencilFunc(GL_EQUAL, from, 0xff);
    glStencilMask(from ^ to);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INVERT);
  }

  Painters& painters_;
  const Scene& scene_;
  const Frame& frame_;
  const Plan& plan_;
  const std::vector<View>& views_ = plan_.views;
  Stats& stats_;
  std::vector<std::int64_t>& triangles_;
  Lighting lighting_;
  std::vector<Shadows> shadows_;
  SurfaceShader::Features features_ = 0;
};

/// Puts back what drawing changes, and what whoever else uses the context, such as a QPainter, may have changed.
void resetState() {
  for (const GLenum feature :
       {GL_BLEND, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_STENCIL_TEST}) {
    glDisable(feature);
  }
  glEnable(GL_MULTISAMPLE);
  writeColor(true);
  glDepthMask(GL_TRUE);
  glDepthFunc(GL_LESS);
  glStencilMask(0xff);
  glStencilFunc(GL_ALWAYS, 0, 0xff);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  glBindVertexArray(0);
  glActiveTexture(GL_TEXTURE0);
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  glUseProgram(0);
}

}  // namespace

Rgb tintOfMask(int id) {
  const double hue = id * 2.39996;  // the golden angle
  return {glm::round(160.0 + 85.0 * glm::cos(hue + glm::dvec3(0, 2.0944, 4.1888)))};
}

Rgb tintOfDepth(int depth) {
  constexpr std::array<glm::dvec3, 6> kRamp{
      {{96, 140, 214}, {84, 196, 186}, {150, 212, 96}, {246, 214, 80}, {244, 146, 62}, {226, 70, 72}}};
  // Each stop is twice as deep as the one before.
  const double place = depth < 1 ? 0 : std::min(1 + std::log2(depth), 5.0);
  const auto stop = std::min(static_cast<std::size_t>(place), kRamp.size() - 2);
  return {glm::round(glm::mix(kRamp[stop], kRamp[stop + 1], place - stop))};
}

struct Renderer::Parts {
  Painters painters;
  std::optional<Target> target;
  std::optional<Target> resolved;  // for a picture that is stretched
  int mostSamples = glNumber(GL_MAX_SAMPLES);
};

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::~Renderer() = default;

tl::expected<std::unique_ptr<Renderer>, std::string> Renderer::create() {
  if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
    const auto* version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    return tl::unexpected(std::string("Limen needs OpenGL 3.3, but the graphics driver offers ") +
                          (version ? version : "none") + ".");
  }
  auto parts = std::make_unique<Parts>();
  Painters& painters = parts->painters;
  const std::string error =
      painters.shadows.error() + painters.surfaces.error() + painters.windows.error() + painters.overlay.error();
  resetState();
  if (!error.empty()) return tl::unexpected("The graphics driver refused a shader. " + error);
  return std::unique_ptr<Renderer>(new Renderer(std::move(parts)));
}

Drawn Renderer::draw(const Scene& scene, const Frame& frame, unsigned framebuffer) {
  Budget budget = frame.budget;
  if (!frame.portalViews) budget.maxDepth = 0;
  Drawn drawn{{}, makePlan(scene, frame.camera, frame.size, budget)};
  drawn.stats.views = drawn.plan.opened;
  drawn.stats.deepest = drawn.plan.deepest;

  const glm::ivec2 size = glm::max(frame.size, 1);
  const int samples = frame.mode == Mode::lit ? std::min(effortOf(frame.quality).samples, parts_->mostSamples) : 0;
  std::optional<Target>& target = parts_->target;
  if (!target || target->size() != size || target->samples() != samples) target.emplace(size, samples, true);
  drawn.complete = target->complete();
  resetState();
  if (drawn.complete) {
    Painters& painters = parts_->painters;
    Walk walk(painters, scene, frame, drawn);
    if (frame.mode == Mode::lit) walk.prepareLight();
    resetState();
    glBindFramebuffer(GL_FRAMEBUFFER, target->name());
    glViewport(0, 0, size.x, size.y);
    const float blank = frame.mode == Mode::overdraw ? 1 : 0;
    glClearColor(blank, blank, blank, 1);
    glClearDepth(0);
    glClearStencil(0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glClearDepth(1);

    if (!drawn.plan.views.empty()) {
      for (const GLenum feature : {GL_DEPTH_CLAMP, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_STENCIL_TEST}) glEnable(feature);
      walk.restoreBlending();
      if (painters.fullRange) glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
      painters.windows.prepare(drawn.plan, painters.fullRange);
      walk.drawView(0);
      if (painters.fullRange) glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
      painters.copies.tidy();
      resetState();
    }
    const auto copyTo = [&](GLuint name, const glm::ivec2& to) {
      glBindFramebuffer(GL_DRAW_FRAMEBUFFER, name);
      glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, to.x, to.y, GL_COLOR_BUFFER_BIT,
                        to == size ? GL_NEAREST : GL_LINEAR);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, name);
    };
    const glm::ivec2 shown = frame.stretchedTo.value_or(size);
    if (std::optional<Target>& resolved = parts_->resolved; shown != size) {
      if (!resolved || resolved->size() != size) resolved.emplace(size, 0, false);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, target->name());
      copyTo(resolved->name(), size);
    }
    copyTo(framebuffer, shown);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  return drawn;
}

std::string Renderer::device() const { return reinterpret_cast<const char*>(glGetString(GL_RENDERER)); }

bool Renderer::isSoftware() const {
  return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Software"},
                             [name = device()](const char* part) { return name.find(part) != std::string::npos; });
}

}  // namespace limen::render
