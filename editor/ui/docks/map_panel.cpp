#include "editor/ui/docks/map_panel.h"

#include <QPainter>
#include <QPainterPath>

#include "editor/edits/portal_links.h"
#include "editor/tools/overlays/level_overlay.h"
#include "editor/ui/widgets/icons.h"

namespace limen::ui {
namespace {

constexpr double kTextHeightInRows = 0.62;
constexpr double kMinLegibleRowHeight = 9;

double rowHeightIn(const QWidget& widget) { return QFontInfo(widget.font()).pixelSize() / kTextHeightInRows; }

void paintArrowHead(QPainter& painter, const QPointF& tip, double side, double row) {
  const double length = std::max(0.5 * row, 3.0) * side;
  painter.drawPolygon(QPolygonF({tip, tip + QPointF(length, length / 2), tip + QPointF(length, -length / 2)}));
}

}  // namespace

MapPanel::MapPanel(Document& document, ViewState& viewState, PlayController& playController, StatusMessages& status)
    : PanZoomView(document, viewState, playController, status,
                  tr("Drag from one portal to another: link them · Double-click: go there · Wheel: zoom · Drag: pan"),
                  QFontInfo(QFont()).pixelSize() / kTextHeightInRows) {}

QString MapPanel::elided(const Id& name) const {
  return fontMetrics().elidedText(QString::fromStdString(name), Qt::ElideMiddle, 28 * fontMetrics().averageCharWidth());
}

void MapPanel::refresh() {
  const Level& level = document_.level();
  bool isChanged = spawnOf(level).space != spawnOf(cachedLevel_).space;
  const auto markChanged = [&](const auto* /*before*/, const auto* /*after*/) { isChanged = true; };
  level.spaces.forEachChangeSince(cachedLevel_.spaces, markChanged);
  level.portals.forEachChangeSince(cachedLevel_.portals, markChanged);
  level.rules.forEachChangeSince(cachedLevel_.rules, markChanged);
  cachedLevel_ = level;
  if (isChanged) {
    graph_ = tools::layOutSpaceGraph(
        level, [this](const Id& name) { return fontMetrics().horizontalAdvance(elided(name)) / rowHeightIn(*this); });
  }
  const Id here = viewState_.viewpoint().space;
  const auto card = std::ranges::find(graph_.nodes, here, &Card::space);
  if (std::exchange(viewerSpace_, here) != here && card != graph_.nodes.end() && !rectOf(*card).intersects(rect())) {
    centreOn(card->position + card->size / 2.0);
  }
}

QRectF MapPanel::contentBounds() const {
  QRectF bounds(0, 0, 1, 1);
  for (const Card& card : graph_.nodes) bounds |= QRectF(card.position.x, card.position.y, card.size.x, card.size.y);
  // Leave room for the edges that curve back into their own column, and for their labels.
  for (const Edge& edge : graph_.edges) {
    const Port& port = graph_.ports.at(edge.entrance);
    if (port.side != graph_.ports.at(edge.exit).side) continue;
    bounds |= QRectF(port.position.x, port.position.y, port.side * (edge.label.empty() ? 3 : 9), 0.1).normalized();
  }
  return bounds;
}

QRectF MapPanel::rectOf(const Card& card) const { return {pixelOf(card.position), pixelOf(card.position + card.size)}; }

void MapPanel::paintContent(QPainter& painter) {
  QFont scaled = font();
  scaled.setPixelSize(std::max(1, static_cast<int>(pixelsPerUnit() * kTextHeightInRows + 0.01)));
  painter.setFont(scaled);
  std::vector<std::pair<QPointF, QString>> labels;
  for (const Edge& edge : graph_.edges) paintEdge(painter, edge, labels);
  for (const auto& [position, text] : labels) paintLabel(painter, position, text, palette().text().color());
  for (const Card& card : graph_.nodes) {
    if (rectOf(card).intersects(rect())) paintCard(painter, card);
  }
  if (!graph_.ports.contains(dragSource_)) return;
  painter.setPen(QPen(palette().text(), 1.5, Qt::DashLine));
  painter.drawLine(pixelOf(graph_.ports.at(dragSource_).position), pixelOf(dragPoint_));
}

void MapPanel::paintEdge(QPainter& painter, const Edge& edge, std::vector<std::pair<QPointF, QString>>& labels) const {
  const double row = pixelsPerUnit();
  const Port& entrance = graph_.ports.at(edge.entrance);
  const Port& exit = graph_.ports.at(edge.exit);
  const bool isSameSide = entrance.side == exit.side;
  const double bulge = isSameSide ? std::min(1.4 + 0.2 * std::abs(exit.position.y - entrance.position.y), 4.0) : 3;
  const double spread = edge.entrance == edge.exit ? 0.8 : 0;
  const auto portPixel = [&](const Port& port, double out, double down = 0) {
    return pixelOf(port.position + glm::dvec2(port.side * out, down));
  };
  QPainterPath path(portPixel(entrance, edge.isTwoWay ? 0.6 : 0));
  path.cubicTo(portPixel(entrance, 0.6 + bulge, -spread), portPixel(exit, 0.6 + bulge, spread), portPixel(exit, 0.6));
  if (!path.controlPointRect().adjusted(-9 * row, -row, 9 * row, row).intersects(rect())) return;

  const Selection& selection = document_.selection();
  const auto isEndpoint = [&](const Ref& ref) {
    return ref.kind == Kind::portal && (ref.key == edge.entrance || ref.key == edge.exit);
  };
  const QColor color = themedColor(std::ranges::any_of(selection, isEndpoint) ? tools::colors::kSelected
                                   : edge.isRuleDriven                        ? tools::colors::kRule
                                   : edge.isTwoWay                            ? tools::colors::kPaired
                                                                              : tools::colors::kOneWay);
  painter.strokePath(path,
                     QPen(color, std::clamp(row / 12, 1.0, 3.0), edge.isRuleDriven ? Qt::DashLine : Qt::SolidLine));
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  paintArrowHead(painter, portPixel(exit, 0.15), exit.side, row);
  if (edge.isTwoWay) paintArrowHead(painter, portPixel(entrance, 0.15), entrance.side, row);
  if (edge.label.empty() || row < kMinLegibleRowHeight) return;
  // The arrow shows the direction of travel that the label describes.
  const char* arrow = isSameSide          ? (exit.position.y < entrance.position.y ? "↑ " : "↓ ")
                      : entrance.side > 0 ? "→ "
                                          : "← ";
  const QString text = QString::fromStdString(arrow + edge.label).replace(", ", "\n");
  const double offset = isSameSide ? entrance.side * (painter.fontMetrics().size(0, text).width() / 2.0 + 8) : 0;
  labels.emplace_back(path.pointAtPercent(0.5) + QPointF(offset, 0), text);
}

void MapPanel::paintCard(QPainter& painter, const Card& card) const {
  const double row = pixelsPerUnit();
  const Selection& selection = document_.selection();
  const std::optional<Ref> target = dragSource_.empty() ? std::nullopt : entryAt(dragPoint_);
  const bool isHere = card.space == viewerSpace_;
  const QColor marker = themedColor(tools::colors::kSpawn);
  const bool hasPlayer = isHere && playController_.playSession();
  painter.setPen(isHere ? QPen(marker, hasPlayer ? 3 : 1.5) : QPen(palette().placeholderText(), 1));
  painter.setBrush(palette().window());
  painter.drawRoundedRect(rectOf(card), row / 5, row / 5);

  QRectF rowRect(rectOf(card).topLeft(), QSizeF(rectOf(card).width(), row));
  const auto paintRow = [&](const Ref& ref, const QColor& background, const QColor& text, Qt::Alignment side) {
    const bool isHighlighted = std::ranges::count(selection, ref) > 0 || (ref == target && ref.kind == Kind::portal);
    painter.fillRect(rowRect.adjusted(1.5, 1.5, -1.5, 0), isHighlighted ? palette().highlight().color() : background);
    painter.setPen(isHighlighted ? palette().highlightedText().color() : text);
    if (row >= kMinLegibleRowHeight) {
      painter.drawText(rowRect.adjusted(row / 2.5, 0, -row / 2.5, 0), static_cast<int>(side | Qt::AlignVCenter),
                       elided(ref.key) + QString::fromStdString(ref.kind == Kind::space ? card.wrapNote : ""));
    }
    rowRect.translate(0, row);
  };
  QColor sky = toQt(cachedLevel_.spaces.find(card.space)->sky);
  sky.setAlpha(80);
  const QRectF badge(rowRect.right() - 0.9 * row, rowRect.top() + 0.18 * row, 0.7 * row, 0.7 * row);
  paintRow({Kind::space, card.space}, hasPlayer ? marker.darker(170) : sky,
           hasPlayer ? Qt::white : palette().text().color(), Qt::AlignLeft);
  if (isHere) icon(hasPlayer ? "person-fill" : "camera-video-fill").paint(&painter, badge.toRect());
  for (const Id& id : card.portals) {
    const Port& port = graph_.ports.at(id);
    const auto isItsRuleLink = [&](const Edge& edge) {
      return edge.isRuleDriven && (edge.entrance == id || edge.exit == id);
    };
    const Portal& portal = *cachedLevel_.portals.find(id);
    const bool isUnlinked =
        !portal.isMirror && !exitOf(cachedLevel_, portal) && std::ranges::none_of(graph_.edges, isItsRuleLink);
    const QBrush ink = isUnlinked ? palette().brightText() : palette().text();
    paintRow({Kind::portal, id}, Qt::transparent, ink.color(), port.side < 0 ? Qt::AlignLeft : Qt::AlignRight);
    painter.setPen(QPen(ink, 1));
    painter.setBrush(isUnlinked ? palette().base() : palette().text());
    const QRectF mark(pixelOf(port.position) - QPointF(row, row) / 6, QSizeF(row, row) / 3);
    portal.isMirror ? painter.drawRect(mark) : painter.drawEllipse(mark);
  }
}

std::optional<Ref> MapPanel::entryAt(const glm::dvec2& point) const {
  for (const Card& card : graph_.nodes) {
    const glm::dvec2 local = point - card.position;
    if (local.x < -0.6 || local.x > card.size.x + 0.6 || local.y < 0 || local.y >= card.size.y) continue;
    const auto row = static_cast<std::size_t>(local.y);
    Ref ref = row == 0 ? Ref{Kind::space, card.space} : Ref{Kind::portal, card.portals[row - 1]};
    if (exists(document_.level(), ref)) return ref;
  }
  return {};
}

QString MapPanel::toolTipAt(const glm::dvec2& point) const {
  const std::optional<Ref> ref = entryAt(point);
  if (!ref) return {};
  const Level& level = document_.level();
  return QString::fromStdString(
      ref->kind == Kind::space ? ref->key : tools::describeLink(document_.geometry(), *level.portals.find(ref->key)));
}

void MapPanel::handleClick(const glm::dvec2& point, Qt::KeyboardModifiers modifiers, bool isDouble) {
  const std::optional<Ref> ref = entryAt(point);
  if (ref && isDouble) return viewState_.reveal(*ref);
  select(ref, modifiers);
}

bool MapPanel::beginDrag(const glm::dvec2& point) {
  const std::optional<Ref> ref = entryAt(point);
  dragSource_ = ref && ref->kind == Kind::portal ? ref->key : Id();
  return !dragSource_.empty();
}

void MapPanel::updateDrag(const glm::dvec2& point, Qt::KeyboardModifiers /*held*/) {
  dragPoint_ = point;
  update();
}

void MapPanel::endDrag(bool isCancelled) {
  const Id entrance = std::exchange(dragSource_, {});
  const std::optional<Ref> exit = entryAt(dragPoint_);
  if (isCancelled || !exit || exit->kind != Kind::portal || exit->key == entrance) return;
  document_.history().apply(tr("Link Portals"), [&](Draft& draft) {
    draft.selection = {{Kind::portal, entrance}, *exit};
    return link(draft.level, entrance, exit->key);
  });
}

}  // namespace limen::ui
