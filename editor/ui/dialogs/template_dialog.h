// The File > New dialog: the level templates, each with a preview rendered from the level that it creates.
#pragma once

#include <QDialog>
#include <QLabel>
#include <QSpinBox>
#include <memory>

#include "editor/edits/templates/templates.h"
#include "editor/ui/widgets/offscreen_renderer.h"

class QListWidget;

namespace limen::ui {

class TemplateDialog : public QDialog {
  Q_OBJECT

 public:
  explicit TemplateDialog(QWidget* parent = nullptr);

  Level createLevel() const;

 private:
  const Template& selectedTemplate() const;
  void showDescription();
  void renderPreview(int row);

  QListWidget* list_;
  QLabel* description_ = new QLabel;
  QLabel* roomsLabel_ = new QLabel(tr("&Rooms"));
  QSpinBox* rooms_ = new QSpinBox;
  std::unique_ptr<OffscreenRenderer> renderer_;
};

}  // namespace limen::ui
