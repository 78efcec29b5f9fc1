#include "editor/tools/mover_tools.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/bounding_box.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/tools/overlays/measurements.h"
#include "editor/tools/work_plane.h"

namespace limen::tools {
namespace {

struct PickedOpening {
  DoorOpening opening;
  PortalPath path;
  Id id;
};

struct PickedShaft {
  LiftShaft shaft;
  PortalPath path;
};

/// The point at which a ray first meets an object of its own space, within a distance.
std::optional<glm::dvec3> surfaceAlong(const ToolContext& context, const Id& space, const Ray& ray,
                                       double maxDistance) {
  const std::optional<RayHit> hit = raycast(context.geometry, space, ray, {.throughPortals = false}).hit;
  const bool isFound = hit && hit->entry.kind == Kind::object && glm::distance(hit->point, ray.origin) <= maxDistance;
  return isFound ? std::optional(hit->point) : std::nullopt;
}

glm::dmat4 facingViewer(const glm::dmat4& pose, const Ray& ray) {
  return glm::dot(glm::dvec3(pose[2]), ray.direction) > 0 ? pose * poseOf({}, {0, 180, 0}) : pose;
}

/// A doorway is thinner through its wall than along it. One that is on a moving wall follows that wall.
DoorOpening openingOfCut(const Geometry& geometry, const Object& cut, const Ray& ray) {
  const bool isTurned = cut.size().x < cut.size().z;
  const glm::dvec3 size = isTurned ? glm::dvec3(cut.size().z, cut.size().y, cut.size().x) : cut.size();
  DoorOpening opening{
      cut.space, facingViewer(poseOf(cut) * poseOf({}, {0, isTurned ? 90 : 0, 0}), ray), size, size.z, {}, cut.parent};
  for (const Id& wall : cut.cutTargets().value_or(std::vector<Id>())) {
    if (geometry.movesInPlay(wall)) opening.parent = wall;
  }
  return opening;
}

/// The nearest doorway or portal that the pointer's ray passes through.
std::optional<PickedOpening> openingUnder(const ToolContext& context, const glm::dvec2& pixel) {
  RaycastOptions options = context.raycastOptions;
  options.throughPortals = false;
  const RaycastResult cast = raycast(context.geometry, context.space, context.rayAt(pixel), options);
  const RaySegment& segment = cast.segments[0];
  std::optional<PickedOpening> picked;
  if (const Portal* portal = cast.hit && cast.hit->entry.kind == Kind::portal
                                 ? context.level().portals.find(cast.hit->entry.key)
                                 : nullptr)
    picked = {{portal->space, facingViewer(poseOf(*portal), segment.ray), portal->size, 0, portal->id, portal->parent},
              segment.path,
              portal->id};
  double nearest = std::numeric_limits<double>::infinity();
  for (const Object* cut :
       context.geometry.objectsAlong(context.space, segment.ray.origin, segment.ray.direction, segment.to)) {
    const Ray local = transformed(segment.ray, glm::inverse(poseOf(*cut)));
    const Aabb box = localBoundsOf(*cut);
    const double distance = glm::distance(segment.ray.origin, cut->position);
    if (!cut->cut() || !context.isShown(refOf(*cut), *cut) || distance >= nearest || box.contains(local.origin) ||
        !rayIntersects(box, local.origin, local.direction, segment.to + kFlushTolerance))
      continue;
    nearest = distance;
    picked = {openingOfCut(context.geometry, asBoundingBox(*cut), segment.ray), segment.path, cut->id};
  }
  return picked;
}

/// To the right of the opening, at the height of a hand.
std::optional<glm::dvec3> wallBeside(const ToolContext& context, const DoorOpening& opening) {
  const PlayerSettings& player = context.level().settings.player;
  const double reach = opening.depth / 2 + player.radius;
  const glm::dvec3 start(opening.size.x / 2 + 1.2 * player.radius,
                         std::min(0.7 * player.height - opening.size.y / 2, opening.size.y / 2), reach);
  return surfaceAlong(context, opening.space, {transformPoint(opening.pose, start), -opening.pose[2]}, 2 * reach);
}

/// The shaft in front of a landing's edge. `front` points away from the landing. Nothing unless there is a floor well
/// below it.
std::optional<LiftShaft> shaftBelow(const ToolContext& context, const Id& space, const glm::dvec3& edge,
                                    const glm::dvec3& front, const glm::dvec3& up) {
  const PlayerSettings& player = context.level().settings.player;
  const double width = liftWidthOf(context.level());
  const glm::dvec3 horizontal = front - up * glm::dot(front, up);
  if (glm::length(horizontal) < 0.5) return {};
  const glm::dmat3 axes = lookRotation(glm::normalize(horizontal), up);
  const glm::dvec3 top = edge + axes[2] * (width / 2);
  const auto floor =
      surfaceAlong(context, space, {top + up * player.stepHeight, -up}, std::numeric_limits<double>::infinity());
  if (!floor || glm::dot(top - *floor, up) <= 2 * player.stepHeight) return {};
  LiftShaft shaft{space, poseFrom(*floor, axes), glm::dot(top - *floor, up)};
  const glm::dvec3 beside = edge + axes * glm::dvec3(0.65 * width, player.stepHeight, -0.4 * width);
  shaft.landingFloor = surfaceAlong(context, space, {beside, -up}, 2 * player.stepHeight);
  return shaft;
}

/// Up to the sill of an opening, to the top of a wall, or from a floor by a storey.
std::optional<PickedShaft> shaftUnder(const ToolContext& context, const glm::dvec2& pixel) {
  if (const std::optional<PickedOpening> picked = openingUnder(context, pixel)) {
    const DoorOpening& opening = picked->opening;
    const glm::dvec3 sill = transformPoint(opening.pose, {0, -opening.size.y / 2, opening.depth / 2});
    if (auto shaft = shaftBelow(context, opening.space, sill, opening.pose[2], context.basisIn(picked->path)[1])) {
      if (!opening.portal.empty()) shaft->landingFloor.reset();
      return PickedShaft{*shaft, picked->path};
    }
  }
  const std::optional<WorkPlane> plane = WorkPlane::atPixel(context, pixel);
  const std::optional<glm::dvec2> point = plane ? plane->pointAt(context, pixel) : std::nullopt;
  if (!point || plane->isCeiling()) return {};
  glm::dvec2 snapped = plane->snapped(context, *point);
  if (!plane->isWall()) {
    const glm::dmat4 ground =
        poseFrom(plane->toSpace(snapped), lookRotation(-glm::dvec3(plane->pose()[1]), plane->normal()));
    return PickedShaft{{plane->path().space, ground, 1.5 * liftWidthOf(context.level())}, plane->path()};
  }
  if (plane->host() && !plane->isInsideRoom()) snapped.y = plane->faceBounds().max.y;
  const auto shaft =
      shaftBelow(context, plane->path().space, plane->toSpace(snapped), plane->normal(), plane->basis()[1]);
  return shaft ? std::optional(PickedShaft{*shaft, plane->path()}) : std::nullopt;
}

}  // namespace

std::string DoorTool::hint(const ToolContext& context, const PointerInput& input) const {
  const std::optional<PickedOpening> picked = openingUnder(context, input.pixel);
  return (picked ? "Click: fit a door into " + picked->id : "Point at a doorway or a portal") +
         " · Esc: back to selecting";
}

std::string DoorTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const std::optional<PickedOpening> picked = openingUnder(context, input.pixel);
  return picked ? picked->id : "";
}

void DoorTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  const std::optional<PickedOpening> picked = input ? openingUnder(context, input->pixel) : std::nullopt;
  if (!picked) return;
  std::vector<glm::dvec3> corners;
  for (const glm::dvec2& corner : {glm::dvec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}})
    corners.push_back(transformPoint(picked->opening.pose, {corner * picked->opening.size / 2.0, 0}));
  OverlayPen pen = overlay.penOnTop(picked->path);
  pen.fillPolygon(corners, colors::withAlpha(colors::kRule, 0.3));
  pen.drawLines(lineLoop(corners), colors::kRule, 3);
}

std::optional<NamedEdit> DoorTool::click(const ToolContext& context, const PointerInput& input, bool /*isDouble*/) {
  std::optional<PickedOpening> picked = openingUnder(context, input.pixel);
  if (!picked) return {};
  picked->opening.wallBeside = wallBeside(context, picked->opening);
  return NamedEdit{"Add Door",
                   [opening = picked->opening, type = type_, activation = activation_](Draft& draft) -> Result<> {
                     draft.selection = {addDoor(draft.level, opening, type, activation)};
                     return {};
                   }};
}

std::string LiftTool::hint(const ToolContext& context, const PointerInput& input) const {
  const std::optional<PickedShaft> picked = shaftUnder(context, input.pixel);
  return (picked ? "Click: add a lift that rises to " + formatMetres(picked->shaft.height)
                 : "Point at a wall under a landing, at a high doorway or portal, or at a floor") +
         " · Esc: back to selecting";
}

std::string LiftTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const std::optional<PickedShaft> picked = shaftUnder(context, input.pixel);
  return picked ? hoverKeyOf(picked->path, transformPoint(picked->shaft.ground, {0, picked->shaft.height, 0})) : "";
}

void LiftTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  const std::optional<PickedShaft> picked = input ? shaftUnder(context, input->pixel) : std::nullopt;
  if (!picked) return;
  const double half = liftWidthOf(context.level()) / 2;
  overlay.penThrough(picked->path, renderer::Occlusion::dimmed)
      .drawLines(
          transformedLines(boxEdges({{-half, 0, -half}, {half, picked->shaft.height, half}}), picked->shaft.ground),
          colors::kRule, 2);
}

std::optional<NamedEdit> LiftTool::click(const ToolContext& context, const PointerInput& input, bool /*isDouble*/) {
  const std::optional<PickedShaft> picked = shaftUnder(context, input.pixel);
  if (!picked) return {};
  return NamedEdit{"Add Lift", [shaft = picked->shaft, activation = activation_](Draft& draft) -> Result<> {
                     draft.selection = {addLift(draft.level, shaft, activation)};
                     return {};
                   }};
}

}  // namespace limen::tools
