// Says which prefab the selection belongs to and where its changes go, and lists what it overrides.
#pragma once

#include <QWidget>

#include "editor/document/document.h"

class QCheckBox;
class QLabel;

namespace limen::ui {

/// Row N's buttons have the object names "override.revert.N" and "override.apply.N".
class InstanceForm : public QWidget {
  Q_OBJECT

 public:
  explicit InstanceForm(Document& document);

 private:
  struct Row {
    QWidget* widget;
    QLabel* label;
  };

  void refresh();
  void addRow();

  Document& document_;
  QLabel* summary_;
  QCheckBox* onlyThis_;
  std::vector<OverriddenKey> shown_;
  std::vector<Row> rows_;  // spare rows are hidden, not deleted, since one may be running its callback
};

}  // namespace limen::ui
