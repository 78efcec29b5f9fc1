// The Unfolded Plan dock. It draws an Unfolding around the viewpoint, and selects and moves things in it.
#pragma once

#include "editor/panels/board.h"
#include "editor/tools/unfolding.h"
#include "editor/viewport/tool_state.h"

class QSpinBox;

namespace limen {

class PlanPanel : public Board {
  Q_OBJECT

 public:
  PlanPanel(Document& document, ViewState& viewState, ToolState& toolState, PlayController& playController,
            StatusMessages& status);

  const Unfolding& plan() const { return plan_; }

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
    Unfolding::Sheet sheet;
    glm::dvec2 from{0};
  };

  const Unfolding::Piece* pieceAt(const glm::dvec2& point) const;
  QPolygonF pixelsOf(const Polygon& polygon) const;
  QColor colorOfSheet(std::size_t sheet) const;
  void drawPiece(QPainter& painter, const Unfolding::Piece& piece) const;
  void drawOverlaps(QPainter& painter) const;
  void drawNames(QPainter& painter) const;
  void drawViewer(QPainter& painter) const;

  ToolState& toolState_;
  QSpinBox* depth_;
  Unfolding plan_;
  Viewpoint unfoldedFrom_;
  Viewpoint viewer_;
  bool isOutdated_ = true;
  std::optional<Move> move_;
};

}  // namespace limen
