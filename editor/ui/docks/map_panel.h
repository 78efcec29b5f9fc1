// The Map dock: a graph of spaces (cards) and links (edges). Dragging from one portal to another links them.
#pragma once

#include "editor/tools/space_graph_layout.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/pan_zoom_view.h"

namespace limen::ui {

class MapPanel : public PanZoomView {
  Q_OBJECT

 public:
  MapPanel(Document& document, ViewState& viewState, PlayController& playController, StatusMessages& status);

  const tools::SpaceGraphLayout& graph() const { return graph_; }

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
  using Card = tools::SpaceGraphLayout::Node;
  using Edge = tools::SpaceGraphLayout::Edge;
  using Port = tools::SpaceGraphLayout::Port;

  /// The portal whose row or port is at `point`, or the space whose title is.
  std::optional<Ref> entryAt(const glm::dvec2& point) const;
  QRectF rectOf(const Card& card) const;
  QString elided(const Id& name) const;
  /// Appends the edge's label to `labels`, which are painted on top of all edges.
  void paintEdge(QPainter& painter, const Edge& edge, std::vector<std::pair<QPointF, QString>>& labels) const;
  void paintCard(QPainter& painter, const Card& card) const;

  Level cachedLevel_;
  tools::SpaceGraphLayout graph_;
  Id viewerSpace_;  // the space of the player, or of the camera
  Id dragSource_;   // the portal at which the current drag began
  glm::dvec2 dragPoint_{0};
};

}  // namespace limen::ui
