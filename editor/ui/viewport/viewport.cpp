// The viewport's life and drawing. Its mouse and keys are in viewport_input.cpp.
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
#include "editor/ui/viewport/play_hud.h"

namespace limen::ui {

Viewport::Viewport(Workspace& workspace, tools::Projection projection, QWidget* parent)
    : RenderWidget(parent),
      workspace_(workspace),
      camera_(projection == tools::Projection::perspective ? workspace.viewState.camera() : ownCamera_),
      navigator_(camera_),
      driver_(workspace.document, workspace.toolState) {
  camera_.setProjection(projection);
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setMinimumSize(160, 120);
  new DropHandler(workspace.document, workspace.toolState, workspace.playController, workspace.status, *this);
  wheeled_.setSingleShot(true);
  wheeled_.setInterval(300);
  connect(&wheeled_, &QTimer::timeout, this, [this] {
    if (pace_.wasCoarse()) update();
  });

  connect(&workspace.viewState, &ViewState::looksChanged, this, [this] {
    followCameraSpace();
    update();
  });
  connect(&workspace.document, &Document::replaced, this, &Viewport::rejoinCamera);
  connect(&workspace.playController, &PlayController::playChanged, this, &Viewport::followPlay);
  connect(&workspace.playController, &PlayController::playSteered, this, [this] {
    startMoving();
    showHint();
  });
  connect(&workspace.toolState, &ToolState::toolChanged, this, [this] {
    driver_.cancel();
    showHint();
  });
  connect(&workspace.viewState, &ViewState::framingWanted, this, [this](const Selection& things) {
    if (camera_.isOrthographic() && !isVisible()) {
      rejoinCamera();
      return;
    }
    camera_.frameThings(workspace_.document.geometry(), things, aspect());
    emit workspace_.viewState.looksChanged();
  });
  // Queued, as a drag selects in the middle of its step.
  connect(&workspace.document, &Document::selectionChanged, this, &Viewport::showHint, Qt::QueuedConnection);
  connect(&workspace.document.preview(), &DragPreview::interrupted, this, [this] { driver_.cancel(); });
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

tools::ToolContext Viewport::scope() const {
  Document& document = workspace_.document;
  const RaycastOptions sight{
      [this](const Ref& ref, const SpaceEntry& member) { return workspace_.viewState.isUnseen(ref, member); },
      workspace_.viewState.viewOptions().portalViews && !camera_.isOrthographic(), cutsAway()};
  const renderer::ViewCamera lens(camera_.camera(renderer::kNone), {width(), height()});
  const auto passages = [this, throughPortals = sight.throughPortals] {
    const scene::LevelScene& scene = workspace_.document.scene();
    const renderer::RecursionLimits largest{throughPortals ? std::min(scene.budget().maxDepth, 8) : 0, 32};
    const renderer::Camera camera = camera_.camera(scene.spaceIndex(camera_.space()));
    return tools::passagesOf(renderer::buildViewTree(scene.scene(), camera, {width(), height()}, largest), scene);
  };
  return {document.geometry(),
          document.selection(),
          camera_.space(),
          lens,
          camera_.frame(),
          sight,
          workspace_.toolState.snapping(),
          passages};
}

bool Viewport::cutsAway() const {
  if (!workspace_.viewState.viewOptions().cutAway) return false;
  if (camera_.isOrthographic()) return true;
  // From inside one room, the next must keep the jambs of the doorway between them.
  const glm::dvec3 eye = camera_.position();
  return std::ranges::none_of(
      workspace_.document.geometry().objectsIn(camera_.space(), {eye, eye}), [&](const Object* object) {
        return object->shape == Shape::room &&
               localBoundsOf(*object).contains(transformPoint(glm::inverse(poseOf(*object)), eye));
      });
}

PlaySession* Viewport::playSession() const {
  return camera_.isOrthographic() ? nullptr : workspace_.playController.playSession();
}

void Viewport::followPlay() {
  driver_.cancel();
  navigator_.end();
  keys_.releaseAll();
  mouseLook_.begin({});
  if (playSession()) {
    setFocus();
    startMoving();
  }
  holdPointer(playSession() != nullptr);
  showHint();
}

void Viewport::rejoinCamera() {
  ownCamera_.setSpace({});
  followCameraSpace();
  update();
}

void Viewport::followCameraSpace() {
  const tools::EditorCamera& lead = workspace_.viewState.camera();
  if (!isVisible() || (lead.space() == camera_.space() && glm::distance(lead.up(), camera_.up()) < 1e-9)) return;
  camera_.join(workspace_.document.geometry(), lead, aspect());
  joinedAt_ = camera_.position();
}

void Viewport::resizeGL(int /*width*/, int /*height*/) {
  // Until the designer moves it, a view fits whatever room the layout ends up giving it.
  if (joinedAt_ == camera_.position()) rejoinCamera();
}

void Viewport::startMoving() {
  if (!clock_.isValid()) clock_.start();
  update();
}

void Viewport::advance() {
  if (playSession() ? !playSession()->isMoving() : !keys_.any() && !camera_.isLeaning()) {
    if (isAlive_ || (clock_.isValid() && pace_.wasCoarse())) update();
    clock_.invalidate();
    return;
  }
  // After a stall, time runs slow rather than leaping.
  const double seconds = clock_.isValid() ? std::min(static_cast<double>(clock_.nsecsElapsed()) / 1e9, 0.25) : 0;
  clock_.start();
  if (PlaySession* session = playSession()) {
    const bool wasPaused = session->isPaused();
    session->advance(seconds);
    if (session->isPaused() != wasPaused) emit workspace_.playController.playSteered();
    update();
    return;
  }
  navigator_.fly(scope(), keys_.direction() * (hurries_ ? 3.0 : 1.0), seconds);
  camera_.settle(seconds);
  emit workspace_.viewState.looksChanged();
}

void Viewport::showHint() {
  if (playSession()) {
    emit workspace_.status.hinted(playHint(*playSession(), holdsPointer_));
  } else if (navigator_.motion() == CameraController::Motion::look) {
    emit workspace_.status.hinted(tr("W A S D: fly · E, Q: up, down · Shift: faster · Wheel: speed, now %1 m/s")
                                      .arg(navigator_.speed(), 0, 'g', 2));
  } else if (!workspace_.playController.playSession()) {
    // A view that the pointer is not in must not wipe out the hint of the one that it is in.
    const auto mayWipe = [this] {
      const Viewport* pointed = qobject_cast<Viewport*>(QApplication::widgetAt(QCursor::pos()));
      return pointed ? pointed == this : !camera_.isOrthographic();
    };
    if (const QString hint = driver_.hint(scope()); !hint.isEmpty() || mayWipe()) emit workspace_.status.hinted(hint);
  }
}

void Viewport::paintGL() {
  if (!canDraw()) return;
  QElapsedTimer timer;
  timer.start();
  followCameraSpace();
  scene::LevelScene& scene = workspace_.document.scene();
  const tools::ToolContext now = scope();
  const bool isSteered = navigator_.motion() != CameraController::Motion::none && !stillAt_;
  const bool isMoving = clock_.isValid() || isSteered || driver_.isDragging() || wheeled_.isActive() ||
                        (isAlive_ && workspace_.viewState.viewOptions().animate);
  renderer::Frame frame = frameFor(scene, workspace_.viewState.viewOptions());
  const double coarseness =
      pace_.begin(isMoving && workspace_.viewState.viewOptions().quality <= renderer::Quality::low);
  frame.stretchedTo = std::exchange(frame.size, glm::ceil(glm::dvec2(frame.size) / coarseness));
  frame.budget.minPixels /= coarseness * coarseness;
  const double pixelRatio = devicePixelRatioF() / coarseness;

  std::optional<tools::OverlayBuilder> book;
  if (PlaySession* session = playSession()) {
    frame.surfaceGrid = renderer::SurfaceGrid::plain;
    session->compose(frame, pixelRatio);
  } else {
    frame.camera = camera_.camera(scene.spaceIndex(camera_.space()));
    frame.seconds = workspace_.viewState.effectSeconds();
    frame.portalViews = now.sight.throughPortals;
    frame.camera.cutAway = now.sight.cutAway;
    renderer::RecursionLimits marked = frame.budget;
    if (!frame.portalViews) marked.maxDepth = 0;
    const renderer::ViewTree plan = renderer::buildViewTree(scene.scene(), frame.camera, {width(), height()}, marked);
    book.emplace(now, scene, pixelRatio);
    if (workspace_.viewState.viewOptions().marks) {
      if (workspace_.viewState.viewOptions().grid) {
        frame.surfaceGrid = renderer::SurfaceGrid::all;
        tools::markGrid(now, *book);
      }
      if (camera_.isOrthographic()) {
        tools::markEdges(now, *book);
        tools::markCamera(now, workspace_.viewState.camera(), *book);
      }
      tools::markSelection(now, *book);
      driver_.sketch(now, *book);
      tools::markLevel(now, plan, *book);
      tools::markArcs(now, workspace_.viewState.arcs(), *book);
      tools::markRules(now, *book);
      if (const tools::Trail* trail = workspace_.viewState.trail())
        trail->mark(now, workspace_.viewState.trailTick(), *book);
      std::ranges::stable_sort(book->overlay.sketches, {}, &renderer::OverlayBatch::occlusion);
    }
    frame.overlay = std::move(book->overlay);
  }
  const renderer::FrameResult drawn = draw(scene, std::move(frame));
  context()->functions()->glFinish();
  const double milliseconds = static_cast<double>(timer.nsecsElapsed()) / 1e6;
  if (drawn.stats.shadersMissing == 0) pace_.end(milliseconds);
  isAlive_ = drawn.stats.isAlive && workspace_.viewState.viewOptions().animate &&
             !workspace_.playController.playSession() && !camera_.isOrthographic();
  if (!camera_.isOrthographic()) emit workspace_.viewState.frameDrawn(drawn, milliseconds);
  paintCaptions(book);
}

void Viewport::paintCaptions(const std::optional<tools::OverlayBuilder>& book) {
  labels_.clear();
  if (book && !workspace_.viewState.viewOptions().marks) return;
  QPainter painter(this);
  paintLegend(painter, rect(), workspace_.viewState.viewOptions().mode);
  if (!book) {
    paintPlayDisplay(painter, rect(), *playSession());
    return;
  }
  labels_ = paintLabels(painter, rect().adjusted(0, fontMetrics().height() + 14, 0, 0), book->labels);
  if (book->marquee) paintMarquee(painter, *book->marquee);
  paintCaption(painter, rect(), Qt::AlignLeft | Qt::AlignTop,
               fontMetrics().elidedText(caption(), Qt::ElideRight, width() - 30));
}

QString Viewport::caption() const {
  const std::array projections{QString(), tr("Top · "), tr("Front · "), tr("Side · ")};
  QString text = projections[static_cast<std::size_t>(camera_.projection())] + QString::fromStdString(camera_.space());
  if (camera_.isOrthographic() && workspace_.viewState.viewOptions().grid)
    text += tr(" · grid %1 m").arg(tools::gridStepOf(scope()));
  if (std::abs(camera_.scale() - 1) > 1e-6)
    text += tr(" · scale ×%1").arg(QString::fromStdString(tools::shortNumber(camera_.scale())));
  if (glm::distance(camera_.up(), upOf(workspace_.document.level(), camera_.space())) > 1e-6)
    text += tr(" · up %1").arg(QString::fromStdString(tools::describeDirection(camera_.up())));
  if (workspace_.viewState.isIsolating()) text += tr(" · isolated");
  if (!workspace_.document.geometry().linkOverrides().empty()) text += tr(" · links previewed");
  return text;
}

}  // namespace limen::ui
