#include "editor/ui/viewport/portal_preview.h"

#include <QPainter>

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/ui/viewport/viewport_text.h"

namespace limen::ui {

PortalPreview::PortalPreview(Document& document, ViewState& viewState, QWidget* parent)
    : RenderWidget(parent), document_(document), viewState_(viewState) {
  setToolTip(tr("What the selected portal shows. Double-click to go there."));
  setContextMenuPolicy(Qt::PreventContextMenu);
  // Not connected to redrawRequested(), since the preview does not depend on the editor's camera.
  const auto redraw = [this] { update(); };
  connect(&document, &Document::changed, this, redraw);
  connect(&document, &Document::selectionChanged, this, redraw);
  connect(&viewState, &ViewState::optionsChanged, this, redraw);
}

const Portal* PortalPreview::portal() const {
  const Selection& selection = document_.selection();
  const auto isPortal = [](const Ref& ref) { return ref.kind == Kind::portal; };
  if (selection.empty() || !std::ranges::all_of(selection, isPortal)) return nullptr;
  return document_.level().portals.find(selection.back().key);
}

QString PortalPreview::caption() const {
  const Portal* exit = exitPortal();
  return exit ? tr("Shows %1").arg(QString::fromStdString(exit->space)) : QString();
}

void PortalPreview::paintGL() {
  const Portal* entrance = portal();
  const Portal* exit = exitPortal();
  if (!canDraw() || !exit) return;
  const scene::LevelScene& scene = document_.scene();
  renderer::Frame frame = frameFor(scene, viewState_.viewOptions());
  // Start slightly past the exit portal, clear of the wall that it lies on.
  const double step = 2 * kFlushTolerance / warpScale(*entrance, *exit);
  frame.camera = {scene.spaceIndex(exit->space),
                  warpOf(*entrance, *exit) * poseOf(*entrance) * translation({0, 0, -step})};
  draw(scene, std::move(frame));
  emit frameDrawn();
  QPainter painter(this);
  paintCaption(painter, rect(), Qt::AlignLeft | Qt::AlignTop,
               fontMetrics().elidedText(caption(), Qt::ElideRight, width() - 30));
  painter.setPen(QPen(palette().window(), 4));
  painter.drawRect(rect());
}

void PortalPreview::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  const Portal* exit = exitPortal();
  if (!exit) return;
  viewState_.camera().place(exit->space, exit->position + frontOf(*exit) * (exit->size.y / 20), frontOf(*exit),
                            upOf(document_.level(), exit->space));
  emit viewState_.redrawRequested();
}

}  // namespace limen::ui
