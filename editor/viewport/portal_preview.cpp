#include "editor/viewport/portal_preview.h"

#include <QPainter>

#include "editor/edits/placing.h"
#include "editor/level/warp.h"
#include "editor/viewport/captions.h"

namespace limen {

PortalPreview::PortalPreview(Workspace& workspace, QWidget* parent) : Canvas(parent), workspace_(workspace) {
  setToolTip(tr("What the selected portal shows. Double-click to go there."));
  setContextMenuPolicy(Qt::PreventContextMenu);
  // Not on looksChanged(): the editor's camera makes no difference here.
  const auto redraw = [this] { update(); };
  connect(&workspace.document(), &Document::changed, this, redraw);
  connect(&workspace.document(), &Document::selectionChanged, this, redraw);
  connect(&workspace, &Workspace::optionsChanged, this, redraw);
}

const Portal* PortalPreview::portal() const {
  const Selection& selection = workspace_.document().selection();
  const auto isPortal = [](const Ref& ref) { return ref.kind == Kind::portal; };
  if (selection.empty() || !std::ranges::all_of(selection, isPortal)) return nullptr;
  return workspace_.level().portals.find(selection.back().key);
}

QString PortalPreview::caption() const {
  const Portal* exit = portal() ? presentExitOf(workspace_.level(), *portal()) : nullptr;
  return exit ? tr("Shows %1").arg(QString::fromStdString(exit->space)) : QString();
}

void PortalPreview::paintGL() {
  const Portal* entry = portal();
  const Portal* exit = entry ? presentExitOf(workspace_.level(), *entry) : nullptr;
  if (!canDraw() || !exit) return;
  const LevelScene& scene = workspace_.scene();
  render::Frame frame = frameFor(scene, workspace_.viewOptions());
  // A little way in, clear of the wall that the exit lies on.
  const double step = 2 * kFlush / warpScale(*entry, *exit);
  frame.camera = {scene.spaceIndex(exit->space), warpOf(*entry, *exit) * poseOf(*entry) * translation({0, 0, -step})};
  draw(scene, std::move(frame));
  emit drawn();
  QPainter painter(this);
  paintCaption(painter, rect(), Qt::AlignLeft | Qt::AlignTop,
               fontMetrics().elidedText(caption(), Qt::ElideRight, width() - 30));
  painter.setPen(QPen(palette().window(), 4));
  painter.drawRect(rect());
}

void PortalPreview::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  const Portal* exit = portal() ? presentExitOf(workspace_.level(), *portal()) : nullptr;
  if (!exit) return;
  workspace_.camera().place(exit->space, exit->position + frontOf(*exit) * (exit->size.y / 20), frontOf(*exit),
                            upOf(workspace_.level(), exit->space));
  emit workspace_.looksChanged();
}

}  // namespace limen
