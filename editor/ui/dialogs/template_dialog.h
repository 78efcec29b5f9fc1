// File > New: the templates, each with a picture of the very level that it makes.
#pragma once

#include <QDialog>
#include <memory>

#include "editor/edits/templates/templates.h"

class QLabel;
class QListWidget;
class QSpinBox;

namespace limen::ui {

class OffscreenRenderer;

class TemplateDialog : public QDialog {
  Q_OBJECT

 public:
  explicit TemplateDialog(QWidget* parent = nullptr);
  ~TemplateDialog() override;

  Level chosenLevel() const;

 private:
  const Template& chosen() const;
  void showChosen();
  void drawPicture(int row);

  QListWidget* list_;
  QLabel* description_;
  QLabel* roomsLabel_;
  QSpinBox* rooms_;
  std::unique_ptr<OffscreenRenderer> pictures_;
};

}  // namespace limen::ui
