// The part of the Properties dock that shows and edits the texture alignment of the selected faces.
#pragma once

#include <QGroupBox>

#include "editor/ui/state/tool_state.h"

class QDoubleSpinBox;

namespace limen::ui {

/// It is hidden while no face is selected.
class FaceForm : public QGroupBox {
 public:
  FaceForm(Document& document, ToolState& toolState);

 private:
  void showFaces();
  void applyField(std::size_t field, double value);

  Document& document_;
  ToolState& toolState_;
  std::vector<QDoubleSpinBox*> fields_;
};

}  // namespace limen::ui
