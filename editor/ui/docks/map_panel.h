// The Map dock: spaces as cards and links as edges. Dragging from one portal to another links them.
#pragma once

#include "editor/tools/space_graph_layout.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/pan_zoom_view.h"

namespace limen::ui {

class MapPanel : public PanZoomView {
  Q_OBJECT

 public:
  MapPanel(Document& document, ViewState& viewState, PlayController& playController, StatusMessages& status);

  const tools::SpaceGraphLayout& map() const { return map_; }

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
  /// A portal by its row or its port, or a space by its title.
  std::optional<Ref> thingAt(const glm::dvec2& point) const;
  QRectF boxOf(const tools::SpaceGraphLayout::Card& card) const;
  QString shortened(const Id& name) const;
  /// Its marks join `tags`, to be drawn over all the edges.
  void drawEdge(QPainter& painter, const tools::SpaceGraphLayout::Edge& edge,
                std::vector<std::pair<QPointF, QString>>& tags) const;
  void drawCard(QPainter& painter, const tools::SpaceGraphLayout::Card& card) const;

  Level mapped_;
  tools::SpaceGraphLayout map_;
  Id whereabouts_;  // the space of the player, or of the camera
  Id linking_;      // the portal that a drag began at
  glm::dvec2 pointer_{0};
};

}  // namespace limen::ui
