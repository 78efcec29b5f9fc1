// The Unfolded Plan dock. It draws an Unfolding around the viewpoint, and selects and moves things in it.
#pragma once

#include "editor/tools/unfolded_plan.h"
#include "editor/ui/state/tool_state.h"
#include "editor/ui/widgets/pan_zoom_view.h"

class QSpinBox;

namespace limen::ui {

class UnfoldedPlanPanel : public PanZoomView {
  Q_OBJECT

 public:
  UnfoldedPlanPanel(Document& document, ViewState& viewState, ToolState& toolState, PlayController& playController,
                    StatusMessages& status);

  const tools::UnfoldedPlan& plan() const { return plan_; }

 protected:
  void refresh() override;
  QRectF extent() const override;
  void draw(QPainter& painter) override;
  QString tipAt(const glm::dvec2& point) const override;
  void click(const glm::dvec2& point, Qt::KeyboardModifiers held, bool isDouble) override;
  bool grip(const glm::dvec2& point) override;
  void drag(const glm::dvec2& point, Qt::KeyboardModifiers held) override;
  void drop(bool isCancelled) override;

 private:
  struct Move {
    Draft start;
    tools::UnfoldedPlan::Region sheet;
    glm::dvec2 from{0};
  };

  const tools::UnfoldedPlan::Piece* pieceAt(const glm::dvec2& point) const;
  QPolygonF pixelsOf(const Polygon& polygon) const;
  QColor colorOfSheet(std::size_t sheet) const;
  void drawPiece(QPainter& painter, const tools::UnfoldedPlan::Piece& piece) const;
  void drawOverlaps(QPainter& painter) const;
  void drawNames(QPainter& painter) const;
  void drawViewer(QPainter& painter) const;

  ToolState& toolState_;
  QSpinBox* depth_;
  tools::UnfoldedPlan plan_;
  Viewpoint unfoldedFrom_;
  Viewpoint viewer_;
  bool isOutdated_ = true;
  std::optional<Move> move_;
};

}  // namespace limen::ui
