#include "editor/ui/widgets/tab_order.h"

#include <QScrollArea>
#include <algorithm>
#include <tuple>

namespace limen::ui {
namespace {

struct TabStop {
  QWidget* widget;
  std::pair<int, int> pane;  // the corner of the dock, or other child of the whole, that holds it
  QPoint place;
};

std::vector<TabStop> tabStopsIn(const QWidget& whole) {
  std::vector<TabStop> stops;
  for (QWidget* widget : whole.findChildren<QWidget*>()) {
    const bool takesIt = (widget->focusPolicy() & Qt::TabFocus) && widget->isVisible() && widget->isEnabled() &&
                         !widget->focusProxy() && !qobject_cast<QScrollArea*>(widget);
    if (widget->window() != whole.window() || (!takesIt && widget != whole.window()->focusWidget())) continue;
    const QWidget* pane = widget;
    while (pane->parentWidget() != &whole) pane = pane->parentWidget();
    // A dock behind another's tab counts as visible, but lies outside the window.
    if (whole.rect().intersects(pane->geometry()))
      stops.push_back({widget, {pane->x(), pane->y()}, widget->mapTo(&whole, QPoint())});
  }
  std::ranges::sort(stops, {}, [](const TabStop& stop) { return std::pair(stop.pane, stop.place.y()); });
  // What shares a row may differ a little in height.
  for (std::size_t index = 1; index < stops.size(); ++index) {
    const int row = stops[index - 1].place.y();
    if (std::abs(stops[index].place.y() - row) <= whole.fontMetrics().height() / 2) stops[index].place.setY(row);
  }
  std::ranges::stable_sort(stops, {},
                           [](const TabStop& stop) { return std::tuple(stop.pane, stop.place.y(), stop.place.x()); });
  return stops;
}

}  // namespace

void passFocus(QWidget& whole, bool forward) {
  std::vector<TabStop> stops = tabStopsIn(whole);
  if (stops.empty()) return;
  if (!forward) std::ranges::reverse(stops);
  const auto now = std::ranges::find(stops, whole.window()->focusWidget(), &TabStop::widget);
  const TabStop& next = stops.end() - now > 1 ? now[1] : stops.front();
  next.widget->setFocus(forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
  whole.window()->setAttribute(Qt::WA_KeyboardFocusChange);  // which shows the focus frames
  for (QWidget* holder = whole.window()->focusWidget(); holder; holder = holder->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(holder)) area->ensureWidgetVisible(whole.window()->focusWidget());
  }
}

}  // namespace limen::ui
