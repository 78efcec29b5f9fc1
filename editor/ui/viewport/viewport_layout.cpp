#include "editor/ui/viewport/viewport_layout.h"

#include <QApplication>
#include <QMouseEvent>
#include <QSettings>
#include <QSplitter>
#include <QVBoxLayout>

#include "editor/engine/level/warp.h"
#include "editor/ui/viewport/portal_preview.h"
#include "editor/ui/viewport/viewport.h"

namespace limen::ui {
namespace {

constexpr std::array kProjectionNames{"perspective", "top", "front", "side"};

void shareEvenly(QSplitter& splitter) { splitter.setSizes(QList<int>(splitter.count(), 10000)); }

}  // namespace

ViewportLayout::ViewportLayout(Workspace& workspace, QWidget* parent)
    : QWidget(parent), workspace_(workspace), columns_(new QSplitter), rows_(new QSplitter(Qt::Vertical)) {
  // Before the viewports connect: the perspective one must be in sight by the time that it takes the mouse.
  connect(&workspace.playController, &PlayController::playChanged, this, &ViewportLayout::arrange);
  for (std::size_t index = 0; index < viewports_.size(); ++index) {
    viewports_[index] = new Viewport(workspace, static_cast<tools::Projection>(index));
    (index == 0 ? columns_ : rows_)->addWidget(viewports_[index]);
  }
  columns_->addWidget(rows_);
  auto* box = new QVBoxLayout(this);
  box->setContentsMargins({});
  box->addWidget(columns_);
  for (QSplitter* splitter : {columns_, rows_}) {
    splitter->setChildrenCollapsible(false);
    shareEvenly(*splitter);
    connect(splitter, &QSplitter::splitterMoved, this, &ViewportLayout::remember);
  }
  preview_ = new PortalPreview(workspace.document, workspace.viewState, this);
  for (Viewport* viewport : viewports_) viewport->installEventFilter(this);
  connect(&workspace.document, &Document::selectionChanged, this, &ViewportLayout::placePreview);
  connect(&workspace.document, &Document::changed, this, &ViewportLayout::placePreview);
  recall();
  arrange();
}

void ViewportLayout::setViewLayout(const VisibleViews& layout) {
  layout_ = layout;
  arrange();
  first().setFocus();
  remember();
}

void ViewportLayout::setPreviewsPortals(bool previews) {
  previews_ = previews;
  placePreview();
  remember();
}

void ViewportLayout::reset() {
  previews_ = true;
  for (QSplitter* splitter : {columns_, rows_}) shareEvenly(*splitter);
  setViewLayout({tools::Projection::perspective});
}

void ViewportLayout::gather() {
  for (Viewport* viewport : viewports_) viewport->rejoinCamera();
}

const Viewport* ViewportLayout::pointedView() const { return pointed_ && pointed_->isVisible() ? pointed_ : nullptr; }

std::optional<SurfaceTarget> ViewportLayout::landingUnderPointer() const {
  constexpr double kDistanceInSky = 5;
  if (!pointedView()) return {};
  const tools::ToolContext scope = pointed_->scope();
  const glm::dvec2 pixel(pointer_.x(), pointer_.y());
  const Ray ray = scope.rayAt(pixel);
  SurfaceTarget landing{.space = scope.space,
                        .point = ray.at(scope.lens.orthographic() ? -glm::dot(ray.origin, ray.direction)
                                                                  : kDistanceInSky * scope.lens.scale()),
                        .normal = scope.frame[1],
                        .grid = scope.snapping.enabled ? scope.snapping.grid : 0,
                        .towardViewer = -ray.direction};
  if (const std::optional<RayHit> hit = scope.lookAt(pixel).hit) {
    landing.space = hit->passage.space;
    landing.point = hit->point;
    landing.normal = hit->normal;
    landing.towardViewer = rotationOf(hit->passage.warp) * landing.towardViewer;
    const Ray down{hit->point + hit->normal * (10 * kFlushTolerance), -upOf(scope.level(), landing.space)};
    landing.floorBelow = raycast(scope.geometry, landing.space, down, {scope.sight.ignores, false}).segments[0].to;
  }
  return landing;
}

std::optional<RayHit> ViewportLayout::surfaceAimedAt() const {
  const bool isPointed = pointedView() != nullptr;
  const QPointF pixel = isPointed ? pointer_ : QRectF(first().rect()).center();
  return (isPointed ? *pointed_ : first()).scope().lookAt({pixel.x(), pixel.y()}).hit;
}

bool ViewportLayout::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::MouseMove) {
    pointed_ = static_cast<Viewport*>(watched);
    pointer_ = static_cast<QMouseEvent*>(event)->position();
  } else if (event->type() == QEvent::Leave && !QApplication::activePopupWidget()) {
    // A context menu is about the place where it was opened.
    pointed_ = nullptr;
  } else if (event->type() == QEvent::Resize) {
    placePreview();
  }
  return false;
}

void ViewportLayout::arrange() {
  const VisibleViews shown =
      workspace_.playController.playSession() ? VisibleViews{tools::Projection::perspective} : layout_;
  Viewport& leading = viewport(*shown.begin());
  const bool hadFocus = isAncestorOf(QApplication::focusWidget());
  for (Viewport* viewport : viewports_) viewport->setVisible(shown.contains(viewport->camera().projection()));
  rows_->setVisible(*shown.rbegin() != tools::Projection::perspective);
  setFocusProxy(&leading);
  if (hadFocus) leading.setFocus();
  placePreview();
}

void ViewportLayout::placePreview() {
  constexpr int kMargin = 8;
  const Portal* portal = preview_->portal();
  preview_->setVisible(previews_ && !workspace_.playController.playSession() && portal &&
                       workspace_.document.geometry().visibleExitOf(*portal));
  // Qt composes a GL widget that was resized while hidden from a texture that is no longer its own.
  if (preview_->isHidden()) return;
  const QRect area(first().mapTo(this, QPoint()), first().size());
  const int width = std::clamp(std::min(area.width() / 3, area.height() / 2), 140, 300);
  QRect place(0, 0, width, width * 3 / 4);
  place.moveBottomRight(area.bottomRight() - QPoint(kMargin, kMargin));
  preview_->setGeometry(place);
}

void ViewportLayout::remember() const {
  QStringList names;
  for (const tools::Projection projection : layout_) names << kProjectionNames[static_cast<std::size_t>(projection)];
  QSettings settings;
  settings.setValue("views/shown", names);
  settings.setValue("views/columns", columns_->saveState());
  settings.setValue("views/rows", rows_->saveState());
  settings.setValue("views/portalPreview", previews_);
}

void ViewportLayout::recall() {
  const QSettings settings;
  const QStringList names = settings.value("views/shown").toStringList();
  VisibleViews layout;
  for (std::size_t index = 0; index < kProjectionNames.size(); ++index) {
    if (names.contains(kProjectionNames[index])) layout.insert(static_cast<tools::Projection>(index));
  }
  if (!layout.empty()) layout_ = layout;
  columns_->restoreState(settings.value("views/columns").toByteArray());
  rows_->restoreState(settings.value("views/rows").toByteArray());
  previews_ = settings.value("views/portalPreview", true).toBool();
}

}  // namespace limen::ui
