#include "editor/ui/docks/map_panel.h"

#include <QPainter>
#include <QPainterPath>

#include "editor/edits/portal_links.h"
#include "editor/tools/overlays/level_overlay.h"
#include "editor/ui/widgets/icons.h"

namespace limen::ui {
namespace {

/// The height of the text, in rows.
constexpr double kTextShare = 0.62;
constexpr double kLeastLegibleRow = 9;

double rowHeightIn(const QWidget& widget) { return QFontInfo(widget.font()).pixelSize() / kTextShare; }

void drawArrowHead(QPainter& painter, const QPointF& tip, double side, double row) {
  const double length = std::max(0.5 * row, 3.0) * side;
  painter.drawPolygon(QPolygonF({tip, tip + QPointF(length, length / 2), tip + QPointF(length, -length / 2)}));
}

}  // namespace

MapPanel::MapPanel(Document& document, ViewState& viewState, PlayController& playController, StatusMessages& status)
    : PanZoomView(document, viewState, playController, status,
                  tr("Drag from one portal to another: link them · Double-click: go there · Wheel: zoom · Drag: pan"),
                  QFontInfo(QFont()).pixelSize() / kTextShare) {}

QString MapPanel::shortened(const Id& name) const {
  return fontMetrics().elidedText(QString::fromStdString(name), Qt::ElideMiddle, 28 * fontMetrics().averageCharWidth());
}

void MapPanel::refresh() {
  const Level& level = document_.level();
  bool isChanged = spawnOf(level).space != spawnOf(mapped_).space;
  const auto note = [&](const auto* /*before*/, const auto* /*after*/) { isChanged = true; };
  level.spaces.forEachChangeSince(mapped_.spaces, note);
  level.portals.forEachChangeSince(mapped_.portals, note);
  level.rules.forEachChangeSince(mapped_.rules, note);
  mapped_ = level;
  if (isChanged) {
    map_ = tools::mapOf(level, [this](const Id& name) {
      return fontMetrics().horizontalAdvance(shortened(name)) / rowHeightIn(*this);
    });
  }
  const Id here = viewState_.viewpoint().space;
  const auto card = std::ranges::find(map_.cards, here, &tools::SpaceGraphLayout::Card::space);
  if (std::exchange(whereabouts_, here) != here && card != map_.cards.end() && !boxOf(*card).intersects(rect())) {
    centreOn(card->corner + card->size / 2.0);
  }
}

QRectF MapPanel::extent() const {
  QRectF all(0, 0, 1, 1);
  for (const tools::SpaceGraphLayout::Card& card : map_.cards)
    all |= QRectF(card.corner.x, card.corner.y, card.size.x, card.size.y);
  // For the edges that turn back into their own column, and their marks.
  for (const tools::SpaceGraphLayout::Edge& edge : map_.edges) {
    const tools::SpaceGraphLayout::Port& port = map_.ports.at(edge.entry);
    if (port.side != map_.ports.at(edge.exit).side) continue;
    all |= QRectF(port.place.x, port.place.y, port.side * (edge.marks.empty() ? 3 : 9), 0.1).normalized();
  }
  return all;
}

QRectF MapPanel::boxOf(const tools::SpaceGraphLayout::Card& card) const {
  return {pixelOf(card.corner), pixelOf(card.corner + card.size)};
}

void MapPanel::draw(QPainter& painter) {
  QFont scaled = font();
  scaled.setPixelSize(std::max(1, static_cast<int>(pixelsPerUnit() * kTextShare + 0.01)));
  painter.setFont(scaled);
  std::vector<std::pair<QPointF, QString>> tags;
  for (const tools::SpaceGraphLayout::Edge& edge : map_.edges) drawEdge(painter, edge, tags);
  for (const auto& [place, text] : tags) paintTag(painter, place, text, palette().text().color());
  for (const tools::SpaceGraphLayout::Card& card : map_.cards) {
    if (boxOf(card).intersects(rect())) drawCard(painter, card);
  }
  if (!map_.ports.contains(linking_)) return;
  painter.setPen(QPen(palette().text(), 1.5, Qt::DashLine));
  painter.drawLine(pixelOf(map_.ports.at(linking_).place), pixelOf(pointer_));
}

void MapPanel::drawEdge(QPainter& painter, const tools::SpaceGraphLayout::Edge& edge,
                        std::vector<std::pair<QPointF, QString>>& tags) const {
  const double row = pixelsPerUnit();
  const tools::SpaceGraphLayout::Port& entry = map_.ports.at(edge.entry);
  const tools::SpaceGraphLayout::Port& exit = map_.ports.at(edge.exit);
  const bool turnsBack = entry.side == exit.side;
  const double bulge = turnsBack ? std::min(1.4 + 0.2 * std::abs(exit.place.y - entry.place.y), 4.0) : 3;
  const double spread = edge.entry == edge.exit ? 0.8 : 0;
  const auto tipOf = [&](const tools::SpaceGraphLayout::Port& port, double out, double down = 0) {
    return pixelOf(port.place + glm::dvec2(port.side * out, down));
  };
  QPainterPath path(tipOf(entry, edge.isTwoWay ? 0.6 : 0));
  path.cubicTo(tipOf(entry, 0.6 + bulge, -spread), tipOf(exit, 0.6 + bulge, spread), tipOf(exit, 0.6));
  if (!path.controlPointRect().adjusted(-9 * row, -row, 9 * row, row).intersects(rect())) return;

  const Selection& selection = document_.selection();
  const auto isAnEnd = [&](const Ref& ref) {
    return ref.kind == Kind::portal && (ref.key == edge.entry || ref.key == edge.exit);
  };
  const QColor color = inkOf(std::ranges::any_of(selection, isAnEnd) ? tools::ink::kSelected
                             : edge.isRuled                          ? tools::ink::kRule
                             : edge.isTwoWay                         ? tools::ink::kPaired
                                                                     : tools::ink::kOneWay);
  painter.strokePath(path, QPen(color, std::clamp(row / 12, 1.0, 3.0), edge.isRuled ? Qt::DashLine : Qt::SolidLine));
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  drawArrowHead(painter, tipOf(exit, 0.15), exit.side, row);
  if (edge.isTwoWay) drawArrowHead(painter, tipOf(entry, 0.15), entry.side, row);
  if (edge.marks.empty() || row < kLeastLegibleRow) return;
  // The arrow says which way the marks count.
  const char* way = turnsBack ? (exit.place.y < entry.place.y ? "↑ " : "↓ ") : entry.side > 0 ? "→ " : "← ";
  const QString text = QString::fromStdString(way + edge.marks).replace(", ", "\n");
  const double aside = turnsBack ? entry.side * (painter.fontMetrics().size(0, text).width() / 2.0 + 8) : 0;
  tags.emplace_back(path.pointAtPercent(0.5) + QPointF(aside, 0), text);
}

void MapPanel::drawCard(QPainter& painter, const tools::SpaceGraphLayout::Card& card) const {
  const double row = pixelsPerUnit();
  const Selection& selection = document_.selection();
  const std::optional<Ref> target = linking_.empty() ? std::nullopt : thingAt(pointer_);
  const bool isHere = card.space == whereabouts_;
  const QColor here = inkOf(tools::ink::kSpawn);
  const bool isPlayed = isHere && playController_.playSession();
  painter.setPen(isHere ? QPen(here, isPlayed ? 3 : 1.5) : QPen(palette().placeholderText(), 1));
  painter.setBrush(palette().window());
  painter.drawRoundedRect(boxOf(card), row / 5, row / 5);

  QRectF line(boxOf(card).topLeft(), QSizeF(boxOf(card).width(), row));
  const auto drawRow = [&](const Ref& ref, const QColor& ground, const QColor& text, Qt::Alignment side) {
    const bool isChosen = std::ranges::count(selection, ref) > 0 || (ref == target && ref.kind == Kind::portal);
    painter.fillRect(line.adjusted(1.5, 1.5, -1.5, 0), isChosen ? palette().highlight().color() : ground);
    painter.setPen(isChosen ? palette().highlightedText().color() : text);
    if (row >= kLeastLegibleRow) {
      painter.drawText(line.adjusted(row / 2.5, 0, -row / 2.5, 0), static_cast<int>(side | Qt::AlignVCenter),
                       shortened(ref.key));
    }
    line.translate(0, row);
  };
  QColor sky = toQt(mapped_.spaces.find(card.space)->sky);
  sky.setAlpha(80);
  const QRectF badge(line.right() - 0.9 * row, line.top() + 0.18 * row, 0.7 * row, 0.7 * row);
  drawRow({Kind::space, card.space}, isPlayed ? here.darker(170) : sky, isPlayed ? Qt::white : palette().text().color(),
          Qt::AlignLeft);
  if (isHere) icon(isPlayed ? "person-fill" : "camera-video-fill").paint(&painter, badge.toRect());
  for (const Id& id : card.portals) {
    const tools::SpaceGraphLayout::Port& port = map_.ports.at(id);
    const auto isItsRuled = [&](const tools::SpaceGraphLayout::Edge& edge) {
      return edge.isRuled && (edge.entry == id || edge.exit == id);
    };
    const bool isLoose = !exitOf(mapped_, *mapped_.portals.find(id)) && std::ranges::none_of(map_.edges, isItsRuled);
    drawRow({Kind::portal, id}, Qt::transparent, (isLoose ? palette().brightText() : palette().text()).color(),
            port.side < 0 ? Qt::AlignLeft : Qt::AlignRight);
    painter.setPen(QPen((isLoose ? palette().brightText() : palette().text()), 1));
    painter.setBrush(isLoose ? palette().base() : palette().text());
    painter.drawEllipse(pixelOf(port.place), row / 6, row / 6);
  }
}

std::optional<Ref> MapPanel::thingAt(const glm::dvec2& point) const {
  for (const tools::SpaceGraphLayout::Card& card : map_.cards) {
    const glm::dvec2 inside = point - card.corner;
    if (inside.x < -0.6 || inside.x > card.size.x + 0.6 || inside.y < 0 || inside.y >= card.size.y) continue;
    const auto row = static_cast<std::size_t>(inside.y);
    Ref ref = row == 0 ? Ref{Kind::space, card.space} : Ref{Kind::portal, card.portals[row - 1]};
    if (exists(document_.level(), ref)) return ref;
  }
  return {};
}

QString MapPanel::tipAt(const glm::dvec2& point) const {
  const std::optional<Ref> thing = thingAt(point);
  if (!thing) return {};
  const Level& level = document_.level();
  return QString::fromStdString(thing->kind == Kind::space
                                    ? thing->key
                                    : tools::describeLink(document_.geometry(), *level.portals.find(thing->key)));
}

void MapPanel::click(const glm::dvec2& point, Qt::KeyboardModifiers held, bool isDouble) {
  const std::optional<Ref> thing = thingAt(point);
  if (thing && isDouble) {
    viewState_.reveal(*thing);
  } else {
    select(thing, held);
  }
}

bool MapPanel::grip(const glm::dvec2& point) {
  const std::optional<Ref> thing = thingAt(point);
  linking_ = thing && thing->kind == Kind::portal ? thing->key : Id();
  return !linking_.empty();
}

void MapPanel::drag(const glm::dvec2& point, Qt::KeyboardModifiers /*held*/) {
  pointer_ = point;
  update();
}

void MapPanel::drop(bool isCancelled) {
  const Id entry = std::exchange(linking_, {});
  const std::optional<Ref> exit = thingAt(pointer_);
  if (isCancelled || !exit || exit->kind != Kind::portal || exit->key == entry) return;
  document_.history().apply(tr("Link Portals"), [&](Draft& draft) {
    draft.selection = {{Kind::portal, entry}, *exit};
    return link(draft.level, entry, exit->key);
  });
}

}  // namespace limen::ui
