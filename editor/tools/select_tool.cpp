#include "editor/tools/select_tool.h"

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/drags/marquee_drag.h"
#include "editor/tools/drags/move_drag.h"
#include "editor/tools/light_handles.h"
#include "editor/tools/motion/motion_handles.h"
#include "editor/tools/picking.h"

namespace limen::tools {
namespace {

std::optional<RayHit> pickUnlocked(const ToolContext& context, const PointerInput& input) {
  auto hit = input.labelTarget ? input.labelTarget : pick(context, input.pixel);
  return hit && isLocked(context.level(), hit->entry) ? std::nullopt : hit;
}

/// Whether the hit is on a room or a very large object, where a drag is more likely meant as a marquee.
bool isBackdrop(const ToolContext& context, const RayHit& hit) {
  const Object* object = hit.entry.kind == Kind::object ? context.level().objects.find(hit.entry.key) : nullptr;
  if (!object) return false;
  const double pixels = glm::length(localBoundsOf(*object).size()) / context.cameraIn(hit.path).pixelSizeAt(hit.point);
  return object->isRoom() || pixels > 2 * glm::length(context.camera.size());
}

/// The room around the camera is under the pointer everywhere, so it would often be dragged by accident.
bool enclosesCamera(const ToolContext& context, const RayHit& hit) {
  const Object* object = hit.entry.kind == Kind::object ? context.level().objects.find(hit.entry.key) : nullptr;
  if (!object || !object->isRoom() || context.camera.orthographic() || !hit.path.portals.empty()) return false;
  return localBoundsOf(*object).contains(
      transformPoint(glm::inverse(poseOf(*object)), context.rayAt({0, 0}, hit.path).origin));
}

/// Nothing where a drag would start a marquee.
std::optional<DragTarget> dragTargetUnder(const ToolContext& context, const PointerInput& input) {
  auto hit = pickUnlocked(context, input);
  // An open portal is normally picked by its outline, but a selected one can be grabbed anywhere.
  if (const auto portal = pickPortal(context, input.pixel); portal && context.isSelected(portal->entry)) hit = portal;
  if (!hit) return {};
  const Ref ref = selectionTarget(context.level(), context.selection, hit->entry);
  if (enclosesCamera(context, *hit)) return {};
  if (context.isSelected(ref)) return DragTarget{context.selection, hit->path, hit->point, input.control};
  if (input.control || isBackdrop(context, *hit)) return {};
  return DragTarget{{ref}, hit->path, hit->point};
}

Id nameFor(const ToolContext& context, const Ref& ref) {
  return ref == spawnRef() ? "the spawn" : findEntry(context.level(), ref)->id;
}

/// A knob comes before all else. The rest of a ghost comes after the gizmo and the selection itself.
std::optional<MotionHandles::Hit> motionHandleUnder(const ToolContext& context, const MotionHandles& handles,
                                                    const std::optional<Gizmo>& gizmo, const PointerInput& input) {
  std::optional<MotionHandles::Hit> hit = handles.hitAt(input.pixel);
  if (!hit || hit->isKnob) return hit;
  if (input.shift || (gizmo && gizmo->handleAt(context, input.pixel))) return {};
  const std::optional<DragTarget> target = dragTargetUnder(context, input);
  return target && target->entries == context.selection ? std::nullopt : hit;
}

}  // namespace

std::string SelectTool::id() const {
  constexpr std::array names{"move", "rotate", "resize"};
  return names[static_cast<std::size_t>(mode_)];
}

std::string SelectTool::hint(const ToolContext& context, const PointerInput& input) const {
  const LightHandles light(context);
  if (const LightHandles::Knob* knob = light.knobAt(input.pixel)) return LightHandles::hint(*knob);
  const MotionHandles handles(context);
  if (const auto hit = motionHandleUnder(context, handles, gizmo(context), input)) return handles.hint(*hit);
  if (const auto activeGizmo = gizmo(context)) {
    if (const Gizmo::Handle* handle = activeGizmo->handleAt(context, input.pixel)) return activeGizmo->hint(*handle);
  }
  if (input.shift) return pushPullTool_.hint(context, input);
  const auto hit = pickUnlocked(context, input);
  if (!hit) return "Drag: box-select · Right button: look, with W A S D Q E · Middle: pan · Alt+right: orbit";
  const Ref ref = selectionTarget(context.level(), context.selection, hit->entry);
  std::string hint = "Click: select " + nameFor(context, ref);
  if (ref != hit->entry)
    hint += context.level().groups.find(ref.key)->isInstance() ? " · Double-click: edit the prefab here"
                                                               : " · Double-click: go into the group";
  if (const auto target = dragTargetUnder(context, input)) {
    hint += " · Drag: move " + (target->entries.size() == 1 ? nameFor(context, target->entries[0]) : "the selection");
    if (target->entries == context.selection) hint += " · Ctrl+drag: a copy";
  } else {
    hint += " · Drag: box-select";
  }
  return hint + " · Shift+drag: push or pull · Ctrl+click: add";
}

std::string SelectTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const LightHandles light(context);
  if (const LightHandles::Knob* knob = light.knobAt(input.pixel)) return LightHandles::hint(*knob);
  const auto activeGizmo = gizmo(context);
  if (const auto hit = motionHandleUnder(context, MotionHandles(context), activeGizmo, input))
    return hit->ghost ? "ghost " + std::to_string(*hit->ghost) : "pivot";
  const Gizmo::Handle* handle = activeGizmo ? activeGizmo->handleAt(context, input.pixel) : nullptr;
  if (handle) return std::to_string(handle - activeGizmo->handles().data());
  return input.shift ? pushPullTool_.overlayCacheKey(context, input) : "";
}

void SelectTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  const auto activeGizmo = gizmo(context);
  const MotionHandles handles(context);
  const auto hovered = input ? motionHandleUnder(context, handles, activeGizmo, *input) : std::nullopt;
  const Gizmo::Handle* handle =
      activeGizmo && input && !hovered ? activeGizmo->handleAt(context, input->pixel) : nullptr;
  if (input && input->shift && !handle) pushPullTool_.drawOverlay(context, input, overlay);
  if (activeGizmo) activeGizmo->drawOverlay(handle, overlay);
  handles.drawOverlay(hovered, overlay);
  const LightHandles light(context);
  light.drawOverlay(input ? light.knobAt(input->pixel) : nullptr, overlay);
}

std::optional<NamedEdit> SelectTool::click(const ToolContext& context, const PointerInput& input, bool isDouble) {
  Selection selection = input.control ? context.selection : Selection();
  if (const auto hit = pickUnlocked(context, input)) {
    const Ref ref = selectionTarget(context.level(), context.selection, hit->entry, isDouble);
    if (std::erase(selection, ref) == 0) selection.push_back(ref);
    clickedPath_ = hit->path;
  }
  return makeSelectEdit(selection);
}

std::unique_ptr<Drag> SelectTool::drag(const ToolContext& context, const PointerInput& input) {
  const LightHandles light(context);
  if (const LightHandles::Knob* knob = light.knobAt(input.pixel)) return light.drag(*knob);
  const MotionHandles handles(context);
  if (const auto hit = motionHandleUnder(context, handles, gizmo(context), input)) return handles.drag(*hit, input);
  if (const auto activeGizmo = gizmo(context)) {
    if (const Gizmo::Handle* handle = activeGizmo->handleAt(context, input.pixel))
      return activeGizmo->drag(context, *handle, input);
  }
  if (input.shift) return pushPullTool_.drag(context, input);
  auto target = dragTargetUnder(context, input);
  if (!target) return dragMarquee(context, input.pixel, input.control);
  clickedPath_ = target->path;
  // Put the grabbed point on the ray: a label is away from its portal, and outlines are picked within a radius.
  const Ray ray = context.rayAt(input.pixel, target->path);
  const auto mounting =
      target->entries.size() == 1 ? faceAttachmentOf(context, target->path, target->entries[0]) : std::nullopt;
  const Plane plane = Plane::through(mounting ? mounting->frontPose[3] : glm::dvec4(target->point, 1),
                                     mounting ? mounting->plane.normal() : ray.direction);
  if (const auto distance = distanceTo(ray, plane)) target->point = ray.at(*distance);
  return mounting ? dragOverFaces(context, *target, *mounting) : dragFreely(context, *target);
}

}  // namespace limen::tools
