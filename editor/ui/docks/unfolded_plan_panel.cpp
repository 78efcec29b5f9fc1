#include "editor/ui/docks/unfolded_plan_panel.h"

#include <QPainter>
#include <QPainterPath>

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/overlay_builder.h"
#include "editor/tools/picking.h"
#include "editor/ui/widgets/icons.h"

namespace limen::ui {
namespace {

using PlanRole = tools::UnfoldedPlan::Role;

glm::dvec2 projectToPlan(const glm::dvec3& point) { return {point.x, point.z}; }

QColor withOpacity(QColor color, double opacity) {
  color.setAlphaF(static_cast<float>(opacity));
  return color;
}

}  // namespace

UnfoldedPlanPanel::UnfoldedPlanPanel(Document& document, ViewState& viewState, ToolState& toolState,
                                     PlayController& playController, StatusMessages& status)
    : PanZoomView(document, viewState, playController, status,
                  tr("Click: select · Drag: move, with Shift along one axis · Double-click: go there · "
                     "Wheel: zoom · Right drag: pan"),
                  60),
      toolState_(toolState) {
  depth_->setObjectName("planDepth");
  depth_->setRange(0, 12);
  depth_->setValue(tools::UnfoldOptions().depth);
  depth_->setPrefix(tr("Depth "));
  depth_->setToolTip(tr("How many portals the plan unfolds in a row"));
  toolBar().addWidget(depth_);
  const auto invalidate = [this] {
    isOutdated_ = true;
    scheduleRefresh();
  };
  connect(depth_, &QSpinBox::valueChanged, this, invalidate);
  connect(depth_, &QSpinBox::valueChanged, this, [this] { zoomToFit(); });
  connect(&document, &Document::changed, this, invalidate);
  connect(&viewState, &ViewState::optionsChanged, this, invalidate);
}

void UnfoldedPlanPanel::refresh() {
  viewer_ = viewState_.viewpoint();
  const bool hasChangedFrame = viewer_.space != unfoldedFrom_.space || viewer_.basis != unfoldedFrom_.basis;
  if (!isOutdated_ && !hasChangedFrame && glm::distance(viewer_.eye, unfoldedFrom_.eye) < viewer_.scale) return;
  isOutdated_ = false;
  unfoldedFrom_ = viewer_;
  plan_ = tools::unfold(document_.geometry(), {viewer_.space, viewer_.eye, viewer_.basis, viewer_.scale,
                                               depth_->value(), viewState_.hiddenFilter()});
  if (hasChangedFrame) zoomToFit();
}

QRectF UnfoldedPlanPanel::contentBounds() const {
  // Only rooms and portals count, since a ground plane may be far larger than what stands on it.
  Aabb bounds = Aabb{viewer_.eye * viewer_.basis, viewer_.eye * viewer_.basis}.grown(3 * viewer_.scale);
  for (const Piece& piece : plan_.pieces) {
    if (piece.role != PlanRole::room && piece.role != PlanRole::portal) continue;
    for (const glm::dvec3& vertex : piece.outline.vertices) bounds.include(vertex);
  }
  return {QPointF(bounds.min.x, bounds.min.z), QPointF(bounds.max.x, bounds.max.z)};
}

QPolygonF UnfoldedPlanPanel::pixelsOf(const Polygon& polygon) const {
  QPolygonF pixels;
  for (const glm::dvec3& vertex : polygon.vertices) pixels << pixelOf(projectToPlan(vertex));
  return pixels;
}

/// Red is reserved for overlaps, and yellow for the selection.
QColor UnfoldedPlanPanel::regionColor(std::size_t region) const {
  if (region == 0) return palette().text().color();
  constexpr std::array<glm::vec4, 5> kColors{
      {{0.35, 0.7, 1, 1}, {0.4, 0.88, 0.6, 1}, {0.78, 0.6, 1, 1}, {0.3, 0.88, 0.9, 1}, {0.75, 0.85, 0.45, 1}}};
  return themedColor(kColors[(region - 1) % kColors.size()]);
}

void UnfoldedPlanPanel::paintContent(QPainter& painter) {
  const auto aboveRooms =
      std::ranges::find_if(plan_.pieces, [](const Piece& piece) { return piece.role > PlanRole::room; });
  std::for_each(plan_.pieces.begin(), aboveRooms, [&](const Piece& piece) { paintPiece(painter, piece); });
  paintOverlaps(painter);
  std::for_each(aboveRooms, plan_.pieces.end(), [&](const Piece& piece) { paintPiece(painter, piece); });

  const Level& level = document_.level();
  const Selection& selected = document_.selection();
  const std::set<Ref> selection(selected.begin(), selected.end());
  painter.setPen(QPen(themedColor(tools::colors::kSelected), 2));
  painter.setBrush(Qt::NoBrush);
  for (const Piece& piece : plan_.pieces) {
    const SpaceEntry* entry = selection.empty() ? nullptr : findSpaceEntry(level, piece.ref);
    const auto isSelected = [&](const Group* group) { return selection.contains(refOf(*group)); };
    if (!selection.contains(piece.ref) && !(entry && std::ranges::any_of(ancestorGroups(level, *entry), isSelected)))
      continue;
    if (piece.role == PlanRole::marker) painter.drawEllipse(pixelsOf(piece.outline).front(), 6, 6);
    painter.drawPolygon(pixelsOf(piece.outline));
  }
  paintNames(painter);
  paintViewer(painter);
}

void UnfoldedPlanPanel::paintPiece(QPainter& painter, const Piece& piece) const {
  const QPolygonF outline = pixelsOf(piece.outline);
  if (!outline.boundingRect().adjusted(-4, -4, 4, 4).intersects(rect())) return;
  const QColor tint = regionColor(piece.region);
  const QColor color = toQt(piece.color);
  const auto style = [&](const QPen& pen, const QBrush& brush) {
    painter.setPen(pen);
    painter.setBrush(brush);
  };
  switch (piece.role) {
    case PlanRole::ground: style(QPen(withOpacity(tint, 0.5), 1), withOpacity(color, 0.16)); break;
    case PlanRole::solid:
      // Larger solids are more transparent, so that they do not hide the rooms that they overlap.
      style(QPen(withOpacity(tint, 0.7), 1),
            withOpacity(color, std::clamp(4 * viewer_.scale * viewer_.scale / areaOf(piece.outline), 0.12, 0.6)));
      break;
    case PlanRole::cut:
      style(QPen(themedColor(tools::colors::kCut), 1, Qt::DotLine), withOpacity(palette().base().color(), 0.8));
      break;
    case PlanRole::overhead: style(QPen(withOpacity(tint, 0.3), 1), Qt::NoBrush); break;
    case PlanRole::portal:
      style(QPen(color, 4, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin), withOpacity(color, 0.25));
      break;
    case PlanRole::marker:
      style(QPen(palette().base(), 1), color);
      painter.drawEllipse(outline.front(), 3.5, 3.5);
      return;
    case PlanRole::room: {
      QPainterPath walls;
      walls.addPolygon(outline);
      walls.addPolygon(pixelsOf(piece.interior));
      painter.fillPath(walls, withOpacity(tint, 0.75));
      style(QPen(tint, 1), withOpacity(tint, 0.12));
    }
  }
  painter.drawPolygon(outline);
}

void UnfoldedPlanPanel::paintOverlaps(QPainter& painter) const {
  QPainterPath path;
  path.setFillRule(Qt::WindingFill);
  for (const tools::UnfoldedPlan::Overlap& overlap : plan_.overlaps) {
    path.addPolygon(pixelsOf(overlap.outline));
    path.closeSubpath();
  }
  const QColor red = palette().brightText().color();
  painter.fillPath(path, withOpacity(red, 0.14));
  painter.fillPath(path, QBrush(withOpacity(red, 0.7), Qt::BDiagPattern));
}

void UnfoldedPlanPanel::paintNames(QPainter& painter) const {
  std::vector<QRectF> occupied;
  for (std::size_t index = 0; index < plan_.regions.size(); ++index) {
    const tools::UnfoldedPlan::Region& region = plan_.regions[index];
    const QString name = fontMetrics().elidedText(QString::fromStdString(region.path.space), Qt::ElideMiddle, 160);
    const glm::dvec2 entrance = projectToPlan(transformPoint(region.toPlan, region.entrance));
    const auto room = std::ranges::find_if(plan_.pieces, [&](const Piece& piece) {
      return piece.region == index && piece.role == PlanRole::room &&
             projectsInside(piece.outline, {entrance.x, 0, entrance.y});
    });
    QRectF labelRect({}, fontMetrics().size(0, name) + QSize(12, 4));
    labelRect.moveCenter(room == plan_.pieces.end() ? pixelOf(entrance) + QPointF(0, 22)
                                                    : pixelsOf(room->outline).boundingRect().center() - QPointF(0, 18));
    const auto isFree = [&] {
      return std::ranges::none_of(occupied, [&](const QRectF& other) { return other.intersects(labelRect); });
    };
    if (!isFree()) labelRect.translate(0, 2 * labelRect.height());
    if (!isFree()) continue;
    occupied.push_back(labelRect);
    paintLabel(painter, labelRect.center(), name, regionColor(index));
  }

  QString legend = plan_.overlaps.empty() ? tr("Nothing overlaps at this depth") : tr("▨ Overlapping rooms");
  if (plan_.isTruncated) legend += tr(" · the nearest %1 rooms").arg(plan_.regions.size());
  const QSize size = fontMetrics().size(0, legend);
  paintLabel(painter, {size.width() / 2.0 + 10, height() - size.height() / 2.0 - 6}, legend,
             (plan_.overlaps.empty() ? palette().placeholderText() : palette().brightText()).color());
}

void UnfoldedPlanPanel::paintViewer(QPainter& painter) const {
  const glm::dvec2 forward = projectToPlan(viewer_.forward * viewer_.basis);
  painter.translate(pixelOf(projectToPlan(viewer_.eye * viewer_.basis)));
  painter.rotate(glm::degrees(std::atan2(forward.y, forward.x)));
  painter.setPen(QPen(palette().base(), 1.5));
  painter.setBrush(viewer_.isPlayer ? themedColor(tools::colors::kSpawn) : palette().text().color());
  painter.drawPolygon(QPolygonF({{11, 0}, {-7, 7}, {-3, 0}, {-7, -7}}));
}

const tools::UnfoldedPlan::Footprint* UnfoldedPlanPanel::pieceAt(const glm::dvec2& point) const {
  const Piece* piece = plan_.pieceAt(point, 5 / pixelsPerUnit());
  return piece && exists(document_.level(), piece->ref) ? piece : nullptr;
}

QString UnfoldedPlanPanel::toolTipAt(const glm::dvec2& point) const {
  const auto describeRegion = [&](std::size_t region) {
    QStringList portals;
    for (const Id& portal : plan_.regions[region].path.portals) portals << QString::fromStdString(portal);
    const QString space = QString::fromStdString(plan_.regions[region].path.space);
    return portals.empty() ? space : tr("%1, through %2").arg(space, portals.join(" → "));
  };
  QStringList lines;
  if (const Piece* piece = pieceAt(point)) {
    const Id name = piece->ref == spawnRef() ? "spawn" : findEntry(document_.level(), piece->ref)->id;
    lines << tr("%1 in %2").arg(QString::fromStdString(name), describeRegion(piece->region));
  }
  std::set<std::size_t> overlapping;
  for (const tools::UnfoldedPlan::Overlap& overlap : plan_.overlaps) {
    if (projectsInside(overlap.outline, {point.x, 0, point.y}))
      overlapping.insert(overlap.regions.begin(), overlap.regions.end());
  }
  if (!overlapping.empty()) lines << tr("This point is in:");
  for (const std::size_t region : overlapping) lines << "• " + describeRegion(region);
  return lines.join('\n');
}

void UnfoldedPlanPanel::handleClick(const glm::dvec2& point, Qt::KeyboardModifiers modifiers, bool isDouble) {
  const Piece* piece = pieceAt(point);
  if (!piece) return select({}, modifiers);
  if (isDouble) return viewState_.reveal(Ref(piece->ref));
  select(tools::selectionTarget(document_.level(), document_.selection(), piece->ref), modifiers);
}

bool UnfoldedPlanPanel::beginDrag(const glm::dvec2& point) {
  const Piece* piece = pieceAt(point);
  Draft start = document_.draft();
  if (!piece || isLocked(start.level, piece->ref)) return false;
  if (std::ranges::count(withContents(start.level, start.selection), piece->ref) == 0) {
    // A drag over a floor is more likely meant to pan than to move the building.
    if (piece->role <= PlanRole::room) return false;
    start.selection = {tools::selectionTarget(start.level, start.selection, piece->ref)};
  }
  stopAutoFit();
  drag_ = {std::move(start), plan_.regions[piece->region], point};
  return true;
}

void UnfoldedPlanPanel::updateDrag(const glm::dvec2& point, Qt::KeyboardModifiers modifiers) {
  if (!drag_) return;
  glm::dvec2 delta = point - drag_->from;
  if (modifiers & Qt::ShiftModifier) delta[std::abs(delta.x) < std::abs(delta.y) ? 0 : 1] = 0;
  // The offset snaps to the grid of the entry's own space, and stays horizontal in that space.
  const glm::dmat4 fromPlan = glm::inverse(drag_->region.toPlan);
  const glm::dmat3 grid = rotationBetween({0, 1, 0}, rotationOf(fromPlan)[1]);
  const glm::dvec3 offset = transformVector(fromPlan, {delta.x, 0, delta.y}) * grid;
  const tools::Snapping& snapping = toolState_.snapping();
  Draft draft = drag_->start;
  transformSelection(draft.level, draft.selection, drag_->region.path.space,
                     translation(grid * glm::dvec3(snapping.length(offset.x), 0, snapping.length(offset.z))));
  std::ignore = document_.preview().show(std::move(draft));
}

void UnfoldedPlanPanel::endDrag(bool isCancelled) {
  drag_.reset();
  if (isCancelled) {
    document_.preview().cancel();
  } else {
    document_.preview().commit(tr("Move"));
  }
}

}  // namespace limen::ui
