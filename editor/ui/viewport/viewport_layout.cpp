#include "editor/ui/viewport/viewport_layout.h"

#include <QApplication>
#include <QMouseEvent>
#include <QSettings>
#include <QVBoxLayout>

#include "editor/engine/level/warp.h"
#include "editor/tools/picking.h"
#include "editor/ui/viewport/portal_preview.h"
#include "editor/ui/viewport/viewport.h"

namespace limen::ui {
namespace {

constexpr std::array kProjectionNames{"perspective", "top", "front", "side"};

void splitEvenly(QSplitter& splitter) { splitter.setSizes(QList<int>(splitter.count(), 10000)); }

}  // namespace

ViewportLayout::ViewportLayout(Workspace& workspace) : workspace_(workspace) {
  // Connect before the viewports do: the perspective viewport must be visible before it grabs the mouse.
  connect(&workspace.playController, &PlayController::playChanged, this, &ViewportLayout::updateVisibility);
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
    splitEvenly(*splitter);
    connect(splitter, &QSplitter::splitterMoved, this, &ViewportLayout::saveSettings);
  }
  preview_ = new PortalPreview(workspace.document, workspace.viewState, this);
  for (Viewport* viewport : viewports_) viewport->installEventFilter(this);
  connect(&workspace.document, &Document::selectionChanged, this, &ViewportLayout::placePreview);
  connect(&workspace.document, &Document::changed, this, &ViewportLayout::placePreview);
  loadSettings();
  updateVisibility();
}

void ViewportLayout::setVisibleViewports(const VisibleViewports& projections) {
  visibleViewports_ = projections;
  updateVisibility();
  firstViewport().setFocus();
  saveSettings();
}

void ViewportLayout::setPreviewsPortals(bool previews) {
  previews_ = previews;
  placePreview();
  saveSettings();
}

void ViewportLayout::reset() {
  previews_ = true;
  for (QSplitter* splitter : {columns_, rows_}) splitEvenly(*splitter);
  setVisibleViewports({tools::Projection::perspective});
}

void ViewportLayout::resyncCameras() {
  for (Viewport* viewport : viewports_) viewport->resyncCamera();
}

const Viewport* ViewportLayout::hoveredViewport() const {
  return hovered_ && hovered_->isVisible() ? hovered_ : nullptr;
}

std::optional<SurfaceTarget> ViewportLayout::targetUnderPointer() const {
  if (!hoveredViewport()) return {};
  return tools::surfaceTargetAt(hovered_->toolContext(), {pointer_.x(), pointer_.y()});
}

std::optional<RayHit> ViewportLayout::surfaceUnderPointer() const {
  const bool isHovered = hoveredViewport() != nullptr;
  const QPointF pixel = isHovered ? pointer_ : QRectF(firstViewport().rect()).center();
  return (isHovered ? *hovered_ : firstViewport()).toolContext().raycastAt({pixel.x(), pixel.y()}).hit;
}

bool ViewportLayout::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::MouseMove) {
    hovered_ = static_cast<Viewport*>(watched);
    pointer_ = static_cast<QMouseEvent*>(event)->position();
  } else if (event->type() == QEvent::Leave && !QApplication::activePopupWidget()) {
    // While a context menu is open, keep the position where it was opened.
    hovered_ = nullptr;
  } else if (event->type() == QEvent::Resize) {
    placePreview();
  }
  return false;
}

void ViewportLayout::updateVisibility() {
  const VisibleViewports shown =
      workspace_.playController.playSession() ? VisibleViewports{tools::Projection::perspective} : visibleViewports_;
  Viewport& firstShown = viewport(*shown.begin());
  const bool hadFocus = isAncestorOf(QApplication::focusWidget());
  for (Viewport* viewport : viewports_) viewport->setVisible(shown.contains(viewport->camera().projection()));
  rows_->setVisible(*shown.rbegin() != tools::Projection::perspective);
  setFocusProxy(&firstShown);
  if (hadFocus) firstShown.setFocus();
  placePreview();
}

void ViewportLayout::placePreview() {
  constexpr int kMargin = 8;
  preview_->setVisible(previews_ && !workspace_.playController.playSession() && preview_->exitPortal());
  // Do not resize a hidden GL widget: Qt would then composite it from a stale texture.
  if (preview_->isHidden()) return;
  const QRect area(firstViewport().mapTo(this, QPoint()), firstViewport().size());
  const int width = std::clamp(std::min(area.width() / 3, area.height() / 2), 140, 300);
  QRect previewRect(0, 0, width, width * 3 / 4);
  previewRect.moveBottomRight(area.bottomRight() - QPoint(kMargin, kMargin));
  preview_->setGeometry(previewRect);
}

void ViewportLayout::saveSettings() const {
  QStringList names;
  for (const tools::Projection projection : visibleViewports_)
    names << kProjectionNames[static_cast<std::size_t>(projection)];
  QSettings settings;
  settings.setValue("views/shown", names);
  settings.setValue("views/columns", columns_->saveState());
  settings.setValue("views/rows", rows_->saveState());
  settings.setValue("views/portalPreview", previews_);
}

void ViewportLayout::loadSettings() {
  const QSettings settings;
  const QStringList names = settings.value("views/shown").toStringList();
  VisibleViewports projections;
  for (std::size_t index = 0; index < kProjectionNames.size(); ++index) {
    if (names.contains(kProjectionNames[index])) projections.insert(static_cast<tools::Projection>(index));
  }
  if (!projections.empty()) visibleViewports_ = projections;
  columns_->restoreState(settings.value("views/columns").toByteArray());
  rows_->restoreState(settings.value("views/rows").toByteArray());
  previews_ = settings.value("views/portalPreview", true).toBool();
}

}  // namespace limen::ui
