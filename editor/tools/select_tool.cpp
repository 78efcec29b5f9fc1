#include "editor/tools/select_tool.h"

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/drags/marquee_drag.h"
#include "editor/tools/drags/move_drag.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

std::optional<RayHit> unlockedUnder(const ToolContext& scope, const PointerInput& aim) {
  auto hit = aim.label ? aim.label : pick(scope, aim.pixel);
  return hit && isLocked(scope.level(), hit->thing) ? std::nullopt : hit;
}

bool isSelected(const ToolContext& scope, const Ref& thing) { return std::ranges::count(scope.selection, thing) > 0; }

/// A room, the ground and the like, on which a drag is more likely meant as a selection box.
bool isBackdrop(const ToolContext& scope, const RayHit& hit) {
  const Object* object = hit.thing.kind == Kind::object ? scope.level().objects.find(hit.thing.key) : nullptr;
  if (!object) return false;
  const double pixels = glm::length(object->size) / scope.lensIn(hit.passage).pixelSizeAt(hit.point);
  return object->shape == Shape::room || pixels > 2 * glm::length(scope.lens.size());
}

/// The room that one stands in is under the pointer everywhere, and is too easily dragged off by a slip.
bool isAroundEye(const ToolContext& scope, const RayHit& hit) {
  const Object* object = hit.thing.kind == Kind::object ? scope.level().objects.find(hit.thing.key) : nullptr;
  if (!object || object->shape != Shape::room || scope.lens.orthographic() || !hit.passage.portals.empty())
    return false;
  return localBoundsOf(*object).contains(transformPoint(glm::inverse(poseOf(*object)), scope.rayAt({0, 0}).origin));
}

/// What a drag here would move; nothing where it draws a selection box.
std::optional<DragTarget> gripUnder(const ToolContext& scope, const PointerInput& aim) {
  auto hit = unlockedUnder(scope, aim);
  // The middle of an open portal shows what lies beyond, but a selected one can be taken hold of anywhere.
  if (const auto portal = pickPortal(scope, aim.pixel); portal && isSelected(scope, portal->thing)) hit = portal;
  if (!hit) return {};
  const Ref thing = selectable(scope.level(), scope.selection, hit->thing);
  if (isAroundEye(scope, *hit)) return {};
  if (isSelected(scope, thing)) return DragTarget{scope.selection, hit->passage, hit->point, aim.control};
  if (aim.control || isBackdrop(scope, *hit)) return {};
  return DragTarget{{thing}, hit->passage, hit->point};
}

Id nameFor(const ToolContext& scope, const Ref& thing) {
  return thing == spawnRef() ? "the spawn" : findEntry(scope.level(), thing)->id;
}

}  // namespace

std::string SelectTool::id() const {
  constexpr std::array names{"move", "rotate", "resize"};
  return names[static_cast<std::size_t>(mode_)];
}

std::string SelectTool::hint(const ToolContext& scope, const PointerInput& aim) const {
  if (const auto handles = gizmo(scope)) {
    if (const Gizmo::Handle* handle = handles->handleAt(scope, aim.pixel)) return handles->hint(*handle);
  }
  if (aim.shift) return faces_.hint(scope, aim);
  const auto hit = unlockedUnder(scope, aim);
  if (!hit) return "Drag: box-select · Right button: look, with W A S D Q E · Middle: pan · Alt+right: orbit";
  const Ref thing = selectable(scope.level(), scope.selection, hit->thing);
  std::string hint = "Click: select " + nameFor(scope, thing);
  if (thing != hit->thing) hint += " · Double-click: go into the group";
  if (const auto grip = gripUnder(scope, aim)) {
    hint += " · Drag: move " + (grip->things.size() == 1 ? nameFor(scope, grip->things[0]) : "the selection");
    if (grip->things == scope.selection) hint += " · Ctrl+drag: a copy";
  } else {
    hint += " · Drag: box-select";
  }
  return hint + " · Shift+drag: push or pull · Ctrl+click: add";
}

std::string SelectTool::hovered(const ToolContext& scope, const PointerInput& aim) const {
  if (const auto handles = gizmo(scope)) {
    if (const Gizmo::Handle* handle = handles->handleAt(scope, aim.pixel)) {
      return std::to_string(handle - handles->handles().data());
    }
  }
  return aim.shift ? faces_.hovered(scope, aim) : "";
}

void SelectTool::sketch(const ToolContext& scope, const std::optional<PointerInput>& aim, OverlayBuilder& book) const {
  const auto handles = gizmo(scope);
  const Gizmo::Handle* handle = handles && aim ? handles->handleAt(scope, aim->pixel) : nullptr;
  if (aim && aim->shift && !handle) faces_.sketch(scope, aim, book);
  if (handles) handles->sketch(handle, book);
}

std::optional<NamedEdit> SelectTool::click(const ToolContext& scope, const PointerInput& aim, bool isDouble) {
  Selection selection = aim.control ? scope.selection : Selection();
  if (const auto hit = unlockedUnder(scope, aim)) {
    const Ref thing = selectable(scope.level(), scope.selection, hit->thing, isDouble);
    if (std::erase(selection, thing) == 0) selection.push_back(thing);
    clickedThrough_ = hit->passage.portals;
  }
  return selecting(selection);
}

std::unique_ptr<Drag> SelectTool::drag(const ToolContext& scope, const PointerInput& aim) {
  if (const auto handles = gizmo(scope)) {
    if (const Gizmo::Handle* handle = handles->handleAt(scope, aim.pixel)) return handles->drag(scope, *handle, aim);
  }
  if (aim.shift) return faces_.drag(scope, aim);
  auto grip = gripUnder(scope, aim);
  if (!grip) return dragMarquee(scope, aim.pixel, aim.control);
  clickedThrough_ = grip->passage.portals;
  // A label is not where its portal is, and a rim is picked from a few pixels away.
  const Ray ray = scope.rayAt(aim.pixel, grip->passage);
  const auto mounting = grip->things.size() == 1 ? mountingOf(scope, grip->passage, grip->things[0]) : std::nullopt;
  const Plane plane = Plane::through(mounting ? mounting->front[3] : glm::dvec4(grip->point, 1),
                                     mounting ? mounting->plane.normal() : ray.direction);
  if (const auto distance = distanceTo(ray, plane)) grip->point = ray.at(*distance);
  return mounting ? dragOverFaces(scope, *grip, *mounting) : dragFreely(scope, *grip);
}

}  // namespace limen::tools
