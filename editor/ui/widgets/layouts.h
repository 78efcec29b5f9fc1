// Builds a box layout from a list of its items.
#pragma once

#include <QBoxLayout>
#include <QWidget>
#include <optional>

namespace limen::ui {

struct LayoutItem {
  LayoutItem(QObject* widgetOrLayout, int stretchFactor = 0) : content(widgetOrLayout), stretch(stretchFactor) {}

  QObject* content;
  int stretch;
};

/// The defaults come from the widget style.
struct LayoutGaps {
  std::optional<QMargins> margins;
  int spacing = -1;
};

/// `Box` is QHBoxLayout or QVBoxLayout. `parent` is null for a layout that goes into another.
template <class Box>
Box* makeLayout(QWidget* parent, std::initializer_list<LayoutItem> items, const LayoutGaps& gaps = {}) {
  auto* box = new Box(parent);
  if (gaps.margins) box->setContentsMargins(*gaps.margins);
  box->setSpacing(gaps.spacing);
  for (const auto& [content, stretch] : items) {
    if (auto* widget = qobject_cast<QWidget*>(content)) box->addWidget(widget, stretch);
    if (auto* layout = qobject_cast<QLayout*>(content)) box->addLayout(layout, stretch);
  }
  return box;
}

}  // namespace limen::ui
