// The tool palette, the snapping toolbar and the Tools menu. Declared in menus.h.
#include <QComboBox>
#include <QMenuBar>
#include <QToolBar>

#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "editor/tools/overlays/overlay_builder.h"

namespace limen::app {
namespace {

QStringList toolIds() {
  return QStringList{"tool.move",   "tool.rotate", "tool.resize", "tool.face",
                     "tool.vertex", "tool.clip",   "tool.paint",  ""} +
         QStringList{"tool.room", "tool.box", "tool.ramp", "tool.stairs", "tool.cylinder", "tool.arch", "tool.sphere"} +
         QStringList{"tool.cut", "tool.plan", "tool.prism", "", "tool.doorway", "tool.portal", "tool.link"};
}

QComboBox* makeStepBox(ui::ToolState& toolState, std::span<const double> steps, double tools::Snapping::* member,
                       const QString& unit, const QString& help) {
  auto* box = new QComboBox;
  box->setToolTip(help);
  box->setAccessibleName(help);
  box->setFocusPolicy(Qt::NoFocus);
  for (const double step : steps) box->addItem(QString::fromStdString(tools::shortNumber(step)) + unit, step);
  const auto refresh = [&, box, member] {
    box->setCurrentIndex(box->findData(toolState.snapping().*member));
    box->setEnabled(toolState.snapping().enabled);
  };
  refresh();
  QObject::connect(&toolState, &ui::ToolState::snappingChanged, box, refresh);
  QObject::connect(box, &QComboBox::activated, box, [&, box, member] {
    tools::Snapping snapping = toolState.snapping();
    snapping.*member = box->currentData().toDouble();
    toolState.setSnapping(snapping);
  });
  return box;
}

}  // namespace

void addToolPalette(MainWindow& window) {
  auto* palette = new QToolBar(tr("Tools"));
  palette->setObjectName("toolPalette");
  palette->setIconSize({20, 20});
  palette->setMovable(false);
  window.commands().fill(*palette, toolIds());
  window.addToolBar(Qt::LeftToolBarArea, palette);

  QToolBar* bar = window.addToolBar(tr("Snapping"));
  bar->setObjectName("snappingToolBar");
  bar->setIconSize({18, 18});
  bar->setMovable(false);
  window.commands().fill(*bar, {"", "snap.enabled"});
  ui::ToolState& toolState = window.toolState();
  bar->addWidget(makeStepBox(toolState, tools::kGridSteps, &tools::Snapping::grid, " m", tr("Grid step")));
  bar->addWidget(makeStepBox(toolState, tools::kAngleSteps, &tools::Snapping::angle, "°", tr("Rotation step")));
  window.commands().fill(*bar, {"snap.surface", "snap.localAxes"});
}

void addToolsMenu(MainWindow& window) {
  QMenu* tools = window.menuBar()->addMenu(tr("&Tools"));
  window.commands().fill(
      *tools, toolIds() << "tool.mirror" << "tool.wrap" << "" << "tool.trim" << "tool.shear" << "tool.tape" << "");
  window.commands().fill(*tools->addMenu(tr("&Snapping")),
                         {"snap.enabled", "snap.surface", "snap.localAxes", "", "snap.finer", "snap.coarser",
                          "snap.finerAngle", "snap.coarserAngle"});
  window.commands().fill(*tools->addMenu(tr("&Nudge")), {"nudge.left", "nudge.right", "nudge.away", "nudge.nearer",
                                                         "nudge.up", "nudge.down", "", "turn.left", "turn.right"});
}

}  // namespace limen::app
