// The viewport's setup and drawing. Its input handling is in viewport_input.cpp.
#include "editor/ui/viewport/viewport.h"

#include <QApplication>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QPainter>

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/level_overlay.h"
#include "editor/tools/overlays/rule_overlay.h"
#include "editor/tools/overlays/trail_overlay.h"
#include "editor/tools/overlays/view_guides.h"
#include "editor/ui/state/play_session.h"
#include "editor/ui/viewport/drop_handler.h"
#include "editor/ui/viewport/game_hud.h"
#include "editor/ui/viewport/play_status.h"

namespace limen::ui {

Viewport::Viewport(Workspace& workspace, tools::Projection projection)
    : workspace_(workspace),
      camera_(projection == tools::Projection::perspective ? workspace.viewState.camera() : ownCamera_),
      cameraController_(camera_),
      toolController_(workspace.document, workspace.toolState) {
  camera_.setProjection(projection);
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setMinimumSize(160, 120);
  new DropHandler(workspace, *this);
  wheelTimer_.setSingleShot(true);
  wheelTimer_.setInterval(300);
  connect(&wheelTimer_, &QTimer::timeout, this, [this] {
    if (resolution_.wasDownscaled()) update();
  });

  connect(&workspace.viewState, &ViewState::redrawRequested, this, [this] {
    syncCameraSpace();
    update();
  });
  connect(&workspace.document, &Document::replaced, this, &Viewport::resyncCamera);
  connect(&workspace.playController, &PlayController::playChanged, this, &Viewport::onPlayChanged);
  connect(&workspace.playController, &PlayController::playbackChanged, this, [this] {
    syncPointerWithEnding();
    startAnimation();
    showHint();
  });
  connect(&workspace.toolState, &ToolState::toolChanged, this, [this] {
    toolController_.cancel();
    showHint();
  });
  connect(&workspace.viewState, &ViewState::framingRequested, this, [this](const Selection& entries) {
    if (camera_.isOrthographic() && !isVisible()) return resyncCamera();
    camera_.frameEntries(workspace_.document.geometry(), entries, aspect());
    emit workspace_.viewState.redrawRequested();
  });
  // Queued, since a drag changes the selection in the middle of its step.
  connect(&workspace.document, &Document::selectionChanged, this, &Viewport::showHint, Qt::QueuedConnection);
  connect(&workspace.document.preview(), &DragPreview::interrupted, this, [this] { toolController_.cancel(); });
  connect(this, &QOpenGLWidget::frameSwapped, this, &Viewport::advance);
}

void Viewport::prepareApplication() {
  QSurfaceFormat format;
  format.setRenderableType(QSurfaceFormat::OpenGL);
  format.setVersion(3, 3);
  format.setProfile(QSurfaceFormat::CoreProfile);
  QSurfaceFormat::setDefaultFormat(format);
  QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

tools::ToolContext Viewport::toolContext() const {
  const bool throughPortals = workspace_.viewState.viewOptions().portalViews && !camera_.isOrthographic();
  const RaycastOptions options{.ignores = workspace_.viewState.hiddenFilter(),
                               .throughPortals = throughPortals,
                               .cutAway = cutsAway(),
                               .isOrthographic = camera_.isOrthographic()};
  const renderer::ViewCamera camera(camera_.camera(renderer::kNone), {width(), height()});
  const auto paths = [this, throughPortals, cutAway = options.cutAway] {
    const scene::LevelScene& scene = workspace_.document.scene();
    const renderer::RecursionLimits limits{throughPortals ? std::min(scene.recursionLimits().maxDepth, 8) : 0, 32};
    renderer::Camera eye = camera_.camera(scene.spaceIndex(camera_.space()));
    eye.cutAway = cutAway;
    return tools::portalPathsOf(renderer::buildViewTree(scene.scene(), eye, {width(), height()}, limits), scene);
  };
  const Document& document = workspace_.document;
  const tools::Snapping& snapping = workspace_.toolState.snapping();
  return {document.geometry(),
          document.selection(),
          camera_.space(),
          camera,
          camera_.basis(),
          options,
          snapping,
          paths,
          workspace_.toolState.material()};
}

bool Viewport::cutsAway() const {
  if (!workspace_.viewState.viewOptions().cutAway) return false;
  if (camera_.isOrthographic()) return true;
  // No cutaway from inside a room: the next room must keep the jambs of the doorway between them.
  const glm::dvec3 eye = camera_.position();
  return std::ranges::none_of(
      workspace_.document.geometry().objectsIn(camera_.space(), {eye, eye}), [&](const Object* object) {
        return object->isRoom() && localBoundsOf(*object).contains(transformPoint(glm::inverse(poseOf(*object)), eye));
      });
}

PlaySession* Viewport::playSession() const {
  return camera_.isOrthographic() ? nullptr : workspace_.playController.playSession();
}

void Viewport::onPlayChanged() {
  toolController_.cancel();
  cameraController_.end();
  keys_.releaseAll();
  mouseLook_.begin({});
  showsEnding_ = false;
  if (playSession()) {
    setFocus();
    startAnimation();
  }
  capturePointer(playSession() != nullptr);
  showHint();
}

void Viewport::syncPointerWithEnding() {
  if (!playSession() || std::exchange(showsEnding_, playSession()->showsEnding()) == playSession()->showsEnding())
    return;
  mouseLook_.begin({});
  capturePointer(!showsEnding_);
  endingAge_.start();
  if (showsEnding_ && hasFocus()) QCursor::setPos(mapToGlobal(rect().center()));
  showHint();
}

void Viewport::resyncCamera() {
  ownCamera_.setSpace({});
  syncCameraSpace();
  update();
}

void Viewport::syncCameraSpace() {
  const tools::EditorCamera& mainCamera = workspace_.viewState.camera();
  if (!isVisible() || (mainCamera.space() == camera_.space() && glm::distance(mainCamera.up(), camera_.up()) < 1e-9))
    return;
  camera_.alignWith(workspace_.document.geometry(), mainCamera, aspect());
  syncedPosition_ = camera_.position();
}

void Viewport::resizeGL(int /*width*/, int /*height*/) {
  // Until the designer moves the camera, refit the view whenever the layout resizes it.
  if (syncedPosition_ == camera_.position()) resyncCamera();
}

void Viewport::startAnimation() {
  if (!frameClock_.isValid()) frameClock_.start();
  update();
}

void Viewport::advance() {
  if (playSession() ? !playSession()->isAnimating() : !keys_.any() && !camera_.isRolling()) {
    if (showsAnimation_ || (frameClock_.isValid() && resolution_.wasDownscaled())) update();
    frameClock_.invalidate();
    return;
  }
  // Limit the time step, so that a stall slows time down instead of causing a jump.
  const double seconds =
      frameClock_.isValid() ? std::min(static_cast<double>(frameClock_.nsecsElapsed()) / 1e9, 0.25) : 0;
  frameClock_.start();
  if (PlaySession* session = playSession()) {
    const bool wasPaused = session->isPaused();
    session->advance(seconds);
    if (session->isPaused() != wasPaused) emit workspace_.playController.playbackChanged();
    syncPointerWithEnding();
    update();
    return;
  }
  cameraController_.fly(toolContext(), keys_.direction() * (isFlyingFast_ ? 3.0 : 1.0), seconds);
  camera_.updateRoll(seconds);
  emit workspace_.viewState.redrawRequested();
}

void Viewport::showHint() {
  if (playSession()) {
    emit workspace_.status.hintChanged(playHint(*playSession(), isPointerCaptured_));
  } else if (cameraController_.mode() == CameraController::Mode::look) {
    emit workspace_.status.hintChanged(tr("W A S D: fly · E, Q: up, down · Shift: faster · Wheel: speed, now %1 m/s")
                                           .arg(cameraController_.speed(), 0, 'g', 2));
  } else if (!workspace_.playController.playSession()) {
    // A viewport without the pointer must not clear the hint of the viewport that has it.
    const auto mayClear = [this] {
      const Viewport* hovered = qobject_cast<Viewport*>(QApplication::widgetAt(QCursor::pos()));
      return hovered ? hovered == this : !camera_.isOrthographic();
    };
    if (const QString hint = toolController_.hint(toolContext()); !hint.isEmpty() || mayClear())
      emit workspace_.status.hintChanged(hint);
  }
}

void Viewport::paintGL() {
  if (!canDraw()) return;
  QElapsedTimer timer;
  timer.start();
  syncCameraSpace();
  ViewState& viewState = workspace_.viewState;
  const ViewOptions options = viewState.viewOptions();
  scene::LevelScene& scene = workspace_.document.scene();
  const tools::ToolContext context = toolContext();
  const bool isNavigating = cameraController_.mode() != CameraController::Mode::none && !pressPosition_;
  const bool isMoving = frameClock_.isValid() || isNavigating || toolController_.isDragging() ||
                        wheelTimer_.isActive() || (showsAnimation_ && options.animate);
  renderer::Frame frame = frameFor(scene, options);
  const double downscale = resolution_.beginFrame(isMoving && options.quality <= renderer::Quality::low);
  frame.outputSize = std::exchange(frame.size, glm::ceil(glm::dvec2(frame.size) / downscale));
  frame.timesPasses = options.statistics && !camera_.isOrthographic();
  frame.limits.minPixels /= downscale * downscale;
  const double pixelRatio = devicePixelRatioF() / downscale;

  std::optional<tools::OverlayBuilder> overlay;
  if (PlaySession* session = playSession()) {
    frame.surfaceGrid = renderer::SurfaceGrid::defaultMaterial;
    session->fillFrame(frame, pixelRatio);
  } else {
    frame.camera = camera_.camera(scene.spaceIndex(camera_.space()));
    frame.seconds = viewState.effectSeconds();
    frame.portalViews = context.raycastOptions.throughPortals;
    frame.camera.cutAway = context.raycastOptions.cutAway;
    renderer::RecursionLimits limits = frame.limits;
    if (!frame.portalViews) limits.maxDepth = 0;
    const renderer::ViewTree viewTree =
        renderer::buildViewTree(scene.scene(), frame.camera, {width(), height()}, limits);
    overlay.emplace(context, scene, pixelRatio);
    if (options.overlays) {
      if (options.grid) {
        frame.surfaceGrid = renderer::SurfaceGrid::all;
        tools::drawViewGrid(context, *overlay);
      }
      if (camera_.isOrthographic()) {
        tools::drawObjectEdges(context, *overlay, options.wireframe);
        tools::drawCameraIcon(context, viewState.camera(), *overlay);
      }
      tools::drawSelection(context, *overlay);
      toolController_.drawOverlay(context, *overlay);
      tools::drawLevelMarkers(context, viewTree, *overlay);
      tools::drawTrajectories(context, viewState.trajectories(), *overlay);
      tools::drawRules(context, *overlay);
      tools::drawEntityReferences(context, *overlay);
      if (const tools::Trail* trail = viewState.trail()) trail->drawOverlay(context, viewState.trailTick(), *overlay);
      std::ranges::stable_sort(overlay->drawList.batches, {}, &renderer::OverlayBatch::occlusion);
    }
    frame.overlay = std::move(overlay->drawList);
  }
  const renderer::FrameResult result = draw(scene, std::move(frame));
  QOpenGLWidget::context()->functions()->glFinish();
  const double milliseconds = static_cast<double>(timer.nsecsElapsed()) / 1e6;
  if (result.stats.shadersPending == 0) resolution_.endFrame(milliseconds);
  const bool wasAnimated = showsAnimation_;
  showsAnimation_ = result.stats.isAnimated && options.animate && !workspace_.playController.playSession() &&
                    !camera_.isOrthographic();
  if (wasAnimated && !showsAnimation_ && resolution_.wasDownscaled())
    QTimer::singleShot(0, this, qOverload<>(&QWidget::update));
  if (!camera_.isOrthographic()) emit viewState.frameDrawn(result, milliseconds);
  paintCaptions(overlay);
  if (result.passTimes) {
    QPainter painter(this);
    paintPassTimes(painter, rect(), *result.passTimes);
  }
}

void Viewport::paintCaptions(const std::optional<tools::OverlayBuilder>& overlay) {
  labels_.clear();
  if (overlay && !workspace_.viewState.viewOptions().overlays) return;
  QPainter painter(this);
  paintLegend(painter, rect(), workspace_.viewState.viewOptions().mode);
  if (const PlaySession* session = playSession()) {
    // In full screen the designer sees what a player would.
    const bool isPlainPlay = !session->isPaused() && !session->isSlow() && !session->isFlying();
    if (!window()->isFullScreen() || !isPlainPlay) paintPlayStatus(painter, rect(), *session);
    return paintGameHud(painter, rect(), *session);
  }
  if (!overlay) return;
  labels_ = paintLabels(painter, rect().adjusted(0, fontMetrics().height() + 14, 0, 0), overlay->labels);
  if (overlay->marquee) paintMarquee(painter, *overlay->marquee);
  paintCaption(painter, rect(), Qt::AlignLeft | Qt::AlignTop,
               fontMetrics().elidedText(caption(), Qt::ElideRight, width() - 30));
}

QString Viewport::caption() const {
  const std::array projections{QString(), tr("Top · "), tr("Front · "), tr("Side · ")};
  QString text = projections[static_cast<std::size_t>(camera_.projection())] + QString::fromStdString(camera_.space());
  if (camera_.isOrthographic() && workspace_.viewState.viewOptions().grid)
    text += tr(" · grid %1 m").arg(tools::gridStepOf(toolContext()));
  if (camera_.isOrthographic() && camera_.slice())
    text += tr(" · sliced at %1 m").arg(QString::fromStdString(tools::shortNumber(*camera_.slice())));
  if (std::abs(camera_.scale() - 1) > 1e-6)
    text += tr(" · scale ×%1").arg(QString::fromStdString(tools::shortNumber(camera_.scale())));
  if (glm::distance(camera_.up(), upOf(workspace_.document.level(), camera_.space())) > 1e-6)
    text += tr(" · up %1").arg(QString::fromStdString(tools::describeDirection(camera_.up())));
  if (workspace_.viewState.isIsolating()) text += tr(" · isolated");
  if (!workspace_.document.geometry().linkOverrides().empty()) text += tr(" · links previewed");
  return text;
}

}  // namespace limen::ui
