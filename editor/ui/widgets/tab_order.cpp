#include "editor/ui/widgets/tab_order.h"

#include <QScrollArea>
#include <algorithm>
#include <tuple>

namespace limen::ui {
namespace {

struct TabStop {
  QWidget* widget;
  std::pair<int, int> panel;  // the position of the root's child (usually a dock) that contains the widget
  QPoint position;
};

std::vector<TabStop> tabStopsIn(const QWidget& root) {
  std::vector<TabStop> stops;
  for (QWidget* widget : root.findChildren<QWidget*>()) {
    const bool acceptsFocus = (widget->focusPolicy() & Qt::TabFocus) && widget->isVisible() && widget->isEnabled() &&
                              !widget->focusProxy() && !qobject_cast<QScrollArea*>(widget);
    if (widget->window() != root.window() || (!acceptsFocus && widget != root.window()->focusWidget())) continue;
    const QWidget* panel = widget;
    while (panel->parentWidget() != &root) panel = panel->parentWidget();
    // A dock behind another tab counts as visible, but lies outside the window.
    if (root.rect().intersects(panel->geometry()))
      stops.push_back({widget, {panel->x(), panel->y()}, widget->mapTo(&root, QPoint())});
  }
  std::ranges::sort(stops, {}, [](const TabStop& stop) { return std::pair(stop.panel, stop.position.y()); });
  // Widgets in one row may differ slightly in y.
  for (std::size_t index = 1; index < stops.size(); ++index) {
    const int row = stops[index - 1].position.y();
    if (std::abs(stops[index].position.y() - row) <= root.fontMetrics().height() / 2) stops[index].position.setY(row);
  }
  std::ranges::stable_sort(
      stops, {}, [](const TabStop& stop) { return std::tuple(stop.panel, stop.position.y(), stop.position.x()); });
  return stops;
}

}  // namespace

void moveFocus(QWidget& root, bool forward) {
  std::vector<TabStop> stops = tabStopsIn(root);
  if (stops.empty()) return;
  if (!forward) std::ranges::reverse(stops);
  const auto current = std::ranges::find(stops, root.window()->focusWidget(), &TabStop::widget);
  const TabStop& next = stops.end() - current > 1 ? current[1] : stops.front();
  next.widget->setFocus(forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
  root.window()->setAttribute(Qt::WA_KeyboardFocusChange);  // makes the style paint focus frames
  for (QWidget* ancestor = root.window()->focusWidget(); ancestor; ancestor = ancestor->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(ancestor)) area->ensureWidgetVisible(root.window()->focusWidget());
  }
}

}  // namespace limen::ui
