#include "editor/ui/docks/unfolded_plan_panel.h"

#include <QPainter>
#include <QPainterPath>
#include <QSpinBox>
#include <QToolBar>

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/overlay_builder.h"
#include "editor/tools/picking.h"
#include "editor/ui/widgets/icons.h"

namespace limen::ui {
namespace {

using PlanRole = tools::UnfoldedPlan::Role;

glm::dvec2 fromAbove(const glm::dvec3& point) { return {point.x, point.z}; }

QColor withOpacity(QColor color, double opacity) {
  color.setAlphaF(static_cast<float>(opacity));
  return color;
}

}  // namespace

UnfoldedPlanPanel::UnfoldedPlanPanel(Document& document, ViewState& viewState, ToolState& toolState,
                                     PlayController& playController, StatusMessages& status)
    : PanZoomView(
          document, viewState, playController, status,
          tr("Click: select · Drag: move, with Shift along one axis · Double-click: go there · Wheel: zoom · Right "
             "drag: pan"),
          60),
      toolState_(toolState),
      depth_(new QSpinBox) {
  depth_->setObjectName("planDepth");
  depth_->setRange(0, 12);
  depth_->setValue(tools::UnfoldOptions().depth);
  depth_->setPrefix(tr("Depth "));
  depth_->setToolTip(tr("How many portals the plan unfolds in a row"));
  tools().addWidget(depth_);
  const auto outdate = [this] {
    isOutdated_ = true;
    refreshSoon();
  };
  connect(depth_, &QSpinBox::valueChanged, this, outdate);
  connect(depth_, &QSpinBox::valueChanged, this, [this] { fit(); });
  connect(&document, &Document::changed, this, outdate);
  connect(&viewState, &ViewState::optionsChanged, this, outdate);
}

void UnfoldedPlanPanel::refresh() {
  viewer_ = viewState_.viewpoint();
  const bool isElsewhere = viewer_.space != unfoldedFrom_.space || viewer_.frame != unfoldedFrom_.frame;
  if (!isOutdated_ && !isElsewhere && glm::distance(viewer_.eye, unfoldedFrom_.eye) < viewer_.scale) return;
  isOutdated_ = false;
  unfoldedFrom_ = viewer_;
  plan_ =
      tools::unfold(document_.geometry(),
                    {viewer_.space, viewer_.eye, viewer_.frame, viewer_.scale, depth_->value(),
                     [this](const Ref& ref, const SpaceEntry& member) { return viewState_.isUnseen(ref, member); }});
  if (isElsewhere) fit();
}

QRectF UnfoldedPlanPanel::extent() const {
  // A lawn or a sea may be far larger than what stands on it.
  Aabb all = Aabb{viewer_.eye * viewer_.frame, viewer_.eye * viewer_.frame}.grown(3 * viewer_.scale);
  for (const tools::UnfoldedPlan::Piece& piece : plan_.pieces) {
    if (piece.role != PlanRole::room && piece.role != PlanRole::portal) continue;
    for (const glm::dvec3& corner : piece.outline.corners) all.include(corner);
  }
  return {QPointF(all.low.x, all.low.z), QPointF(all.high.x, all.high.z)};
}

QPolygonF UnfoldedPlanPanel::pixelsOf(const Polygon& polygon) const {
  QPolygonF pixels;
  for (const glm::dvec3& corner : polygon.corners) pixels << pixelOf(fromAbove(corner));
  return pixels;
}

/// Red is kept for overlaps, and yellow for the selection.
QColor UnfoldedPlanPanel::colorOfSheet(std::size_t sheet) const {
  if (sheet == 0) return palette().text().color();
  constexpr std::array<glm::vec4, 5> kInks{
      {{0.35, 0.7, 1, 1}, {0.4, 0.88, 0.6, 1}, {0.78, 0.6, 1, 1}, {0.3, 0.88, 0.9, 1}, {0.75, 0.85, 0.45, 1}}};
  return inkOf(kInks[(sheet - 1) % kInks.size()]);
}

void UnfoldedPlanPanel::draw(QPainter& painter) {
  const auto upper = std::ranges::find_if(
      plan_.pieces, [](const tools::UnfoldedPlan::Piece& piece) { return piece.role > PlanRole::room; });
  std::for_each(plan_.pieces.begin(), upper,
                [&](const tools::UnfoldedPlan::Piece& piece) { drawPiece(painter, piece); });
  drawOverlaps(painter);
  std::for_each(upper, plan_.pieces.end(), [&](const tools::UnfoldedPlan::Piece& piece) { drawPiece(painter, piece); });

  const Level& level = document_.level();
  const Selection& chosen = document_.selection();
  const std::set<Ref> selection(chosen.begin(), chosen.end());
  painter.setPen(QPen(inkOf(tools::ink::kSelected), 2));
  painter.setBrush(Qt::NoBrush);
  for (const tools::UnfoldedPlan::Piece& piece : plan_.pieces) {
    const SpaceEntry* member = selection.empty() ? nullptr : findMember(level, piece.thing);
    const auto isSelected = [&](const Group* group) { return selection.contains(refOf(*group)); };
    if (!selection.contains(piece.thing) && !(member && std::ranges::any_of(groupsAround(level, *member), isSelected)))
      continue;
    if (piece.role == PlanRole::mark) painter.drawEllipse(pixelsOf(piece.outline).front(), 6, 6);
    painter.drawPolygon(pixelsOf(piece.outline));
  }
  drawNames(painter);
  drawViewer(painter);
}

void UnfoldedPlanPanel::drawPiece(QPainter& painter, const tools::UnfoldedPlan::Piece& piece) const {
  const QPolygonF outline = pixelsOf(piece.outline);
  if (!outline.boundingRect().adjusted(-4, -4, 4, 4).intersects(rect())) return;
  const QColor sheet = colorOfSheet(piece.sheet);
  const QColor own = toQt(piece.color);
  const auto style = [&](const QPen& pen, const QBrush& brush) {
    painter.setPen(pen);
    painter.setBrush(brush);
  };
  switch (piece.role) {
    case PlanRole::ground: style(QPen(withOpacity(sheet, 0.5), 1), withOpacity(own, 0.16)); break;
    case PlanRole::solid:
      // What is large must not hide the rooms that it overlaps.
      style(QPen(withOpacity(sheet, 0.7), 1),
            withOpacity(own, std::clamp(4 * viewer_.scale * viewer_.scale / areaOf(piece.outline), 0.12, 0.6)));
      break;
    case PlanRole::cut:
      style(QPen(inkOf(tools::ink::kCut), 1, Qt::DotLine), withOpacity(palette().base().color(), 0.8));
      break;
    case PlanRole::overhead: style(QPen(withOpacity(sheet, 0.3), 1), Qt::NoBrush); break;
    case PlanRole::portal:
      style(QPen(own, 4, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin), withOpacity(own, 0.25));
      break;
    case PlanRole::mark:
      style(QPen(palette().base(), 1), own);
      painter.drawEllipse(outline.front(), 3.5, 3.5);
      return;
    case PlanRole::room: {
      QPainterPath walls;
      walls.addPolygon(outline);
      walls.addPolygon(pixelsOf(piece.hollow));
      painter.fillPath(walls, withOpacity(sheet, 0.75));
      style(QPen(sheet, 1), withOpacity(sheet, 0.12));
    }
  }
  painter.drawPolygon(outline);
}

void UnfoldedPlanPanel::drawOverlaps(QPainter& painter) const {
  QPainterPath all;
  all.setFillRule(Qt::WindingFill);
  for (const tools::UnfoldedPlan::Overlap& overlap : plan_.overlaps) {
    all.addPolygon(pixelsOf(overlap.outline));
    all.closeSubpath();
  }
  const QColor red = palette().brightText().color();
  painter.fillPath(all, withOpacity(red, 0.14));
  painter.fillPath(all, QBrush(withOpacity(red, 0.7), Qt::BDiagPattern));
}

void UnfoldedPlanPanel::drawNames(QPainter& painter) const {
  std::vector<QRectF> taken;
  for (std::size_t index = 0; index < plan_.sheets.size(); ++index) {
    const tools::UnfoldedPlan::Region& sheet = plan_.sheets[index];
    const QString name = fontMetrics().elidedText(QString::fromStdString(sheet.passage.space), Qt::ElideMiddle, 160);
    const glm::dvec2 entrance = fromAbove(transformPoint(sheet.toPlan, sheet.entrance));
    const auto room = std::ranges::find_if(plan_.pieces, [&](const tools::UnfoldedPlan::Piece& piece) {
      return piece.sheet == index && piece.role == PlanRole::room && covers(piece.outline, {entrance.x, 0, entrance.y});
    });
    QRectF place({}, fontMetrics().size(0, name) + QSize(12, 4));
    place.moveCenter(room == plan_.pieces.end() ? pixelOf(entrance) + QPointF(0, 22)
                                                : pixelsOf(room->outline).boundingRect().center() - QPointF(0, 18));
    const auto isFree = [&] {
      return std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(place); });
    };
    if (!isFree()) place.translate(0, 2 * place.height());
    if (!isFree()) continue;
    taken.push_back(place);
    paintTag(painter, place.center(), name, colorOfSheet(index));
  }

  QString legend = plan_.overlaps.empty() ? tr("Nothing overlaps at this depth") : tr("▨ Two places in one");
  if (plan_.isCutShort) legend += tr(" · the nearest %1 rooms").arg(plan_.sheets.size());
  const QSize size = fontMetrics().size(0, legend);
  paintTag(painter, {size.width() / 2.0 + 10, height() - size.height() / 2.0 - 6}, legend,
           (plan_.overlaps.empty() ? palette().placeholderText() : palette().brightText()).color());
}

void UnfoldedPlanPanel::drawViewer(QPainter& painter) const {
  const glm::dvec2 ahead = fromAbove(viewer_.forward * viewer_.frame);
  painter.translate(pixelOf(fromAbove(viewer_.eye * viewer_.frame)));
  painter.rotate(glm::degrees(std::atan2(ahead.y, ahead.x)));
  painter.setPen(QPen(palette().base(), 1.5));
  painter.setBrush(viewer_.isPlayer ? inkOf(tools::ink::kSpawn) : palette().text().color());
  painter.drawPolygon(QPolygonF({{11, 0}, {-7, 7}, {-3, 0}, {-7, -7}}));
}

const tools::UnfoldedPlan::Piece* UnfoldedPlanPanel::pieceAt(const glm::dvec2& point) const {
  const tools::UnfoldedPlan::Piece* piece = plan_.pieceAt(point, 5 / pixelsPerUnit());
  return piece && exists(document_.level(), piece->thing) ? piece : nullptr;
}

QString UnfoldedPlanPanel::tipAt(const glm::dvec2& point) const {
  const auto whereOf = [&](std::size_t sheet) {
    QStringList portals;
    for (const Id& portal : plan_.sheets[sheet].passage.portals) portals << QString::fromStdString(portal);
    const QString space = QString::fromStdString(plan_.sheets[sheet].passage.space);
    return portals.empty() ? space : tr("%1, through %2").arg(space, portals.join(" → "));
  };
  QStringList lines;
  if (const tools::UnfoldedPlan::Piece* piece = pieceAt(point)) {
    const Id name = piece->thing == spawnRef() ? "spawn" : findEntry(document_.level(), piece->thing)->id;
    lines << tr("%1 in %2").arg(QString::fromStdString(name), whereOf(piece->sheet));
  }
  std::set<std::size_t> rivals;
  for (const tools::UnfoldedPlan::Overlap& overlap : plan_.overlaps) {
    if (covers(overlap.outline, {point.x, 0, point.y})) rivals.insert(overlap.sheets.begin(), overlap.sheets.end());
  }
  if (!rivals.empty()) lines << tr("This place is in:");
  for (const std::size_t sheet : rivals) lines << "• " + whereOf(sheet);
  return lines.join('\n');
}

void UnfoldedPlanPanel::click(const glm::dvec2& point, Qt::KeyboardModifiers held, bool isDouble) {
  const tools::UnfoldedPlan::Piece* piece = pieceAt(point);
  if (!piece) {
    select({}, held);
  } else if (isDouble) {
    viewState_.reveal(Ref(piece->thing));
  } else {
    select(tools::selectable(document_.level(), document_.selection(), piece->thing), held);
  }
}

bool UnfoldedPlanPanel::grip(const glm::dvec2& point) {
  const tools::UnfoldedPlan::Piece* piece = pieceAt(point);
  Draft start = document_.draft();
  if (!piece || isLocked(start.level, piece->thing)) return false;
  if (std::ranges::count(withContents(start.level, start.selection), piece->thing) == 0) {
    // A drag over a floor is more likely meant to pan than to move the building.
    if (piece->role <= PlanRole::room) return false;
    start.selection = {tools::selectable(start.level, start.selection, piece->thing)};
  }
  hold();
  move_ = {std::move(start), plan_.sheets[piece->sheet], point};
  return true;
}

void UnfoldedPlanPanel::drag(const glm::dvec2& point, Qt::KeyboardModifiers held) {
  if (!move_) return;
  glm::dvec2 run = point - move_->from;
  if (held & Qt::ShiftModifier) run[std::abs(run.x) < std::abs(run.y) ? 0 : 1] = 0;
  // It snaps to the grid of the thing's own space, and stays level there.
  const glm::dmat4 back = glm::inverse(move_->sheet.toPlan);
  const glm::dmat3 grid = turnBetween({0, 1, 0}, rotationOf(back)[1]);
  const glm::dvec3 offset = transformVector(back, {run.x, 0, run.y}) * grid;
  const tools::Snapping& snapping = toolState_.snapping();
  Draft draft = move_->start;
  transformSelection(draft.level, draft.selection, move_->sheet.passage.space,
                     translation(grid * glm::dvec3(snapping.length(offset.x), 0, snapping.length(offset.z))));
  std::ignore = document_.preview().show(std::move(draft));
}

void UnfoldedPlanPanel::drop(bool isCancelled) {
  move_.reset();
  if (isCancelled) {
    document_.preview().cancel();
  } else {
    document_.preview().commit(tr("Move"));
  }
}

}  // namespace limen::ui
