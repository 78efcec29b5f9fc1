// The Unfolded Plan dock. It paints an UnfoldedPlan around the viewpoint, and selects and moves entries in it.
#pragma once

#include <QSpinBox>

#include "editor/tools/unfolded_plan.h"
#include "editor/ui/state/tool_state.h"
#include "editor/ui/widgets/pan_zoom_view.h"

namespace limen::ui {

class UnfoldedPlanPanel : public PanZoomView {
  Q_OBJECT

 public:
  UnfoldedPlanPanel(Document& document, ViewState& viewState, ToolState& toolState, PlayController& playController,
                    StatusMessages& status);

  const tools::UnfoldedPlan& plan() const { return plan_; }

 protected:
  void refresh() override;
  QRectF contentBounds() const override;
  void paintContent(QPainter& painter) override;
  QString toolTipAt(const glm::dvec2& point) const override;
  void handleClick(const glm::dvec2& point, Qt::KeyboardModifiers modifiers, bool isDouble) override;
  bool beginDrag(const glm::dvec2& point) override;
  void updateDrag(const glm::dvec2& point, Qt::KeyboardModifiers modifiers) override;
  void endDrag(bool isCancelled) override;

 private:
  using Piece = tools::UnfoldedPlan::Footprint;
  struct DragState {
    Draft start;
    tools::UnfoldedPlan::Region region;
    glm::dvec2 from{0};
  };

  const Piece* pieceAt(const glm::dvec2& point) const;
  QPolygonF pixelsOf(const Polygon& polygon) const;
  QColor regionColor(std::size_t region) const;
  void paintPiece(QPainter& painter, const Piece& piece) const;
  void paintOverlaps(QPainter& painter) const;
  void paintNames(QPainter& painter) const;
  void paintViewer(QPainter& painter) const;

  ToolState& toolState_;
  QSpinBox* depth_ = new QSpinBox;
  tools::UnfoldedPlan plan_;
  Viewpoint unfoldedFrom_;
  Viewpoint viewer_;
  bool isOutdated_ = true;
  std::optional<DragState> drag_;
};

}  // namespace limen::ui
