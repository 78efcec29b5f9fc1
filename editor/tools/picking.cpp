#include "editor/tools/picking.h"

#include <set>

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/wireframe_shapes.h"

namespace limen::tools {
namespace {

constexpr std::size_t kMaxPolygonsOutlined = 5000;

constexpr double kWireframePickRadius = 5;  // pixels
constexpr double kMarkerMargin = 4;         // metres

std::vector<Ref> wireframeEntries(const ToolContext& context, const RaySegment& segment) {
  const Level& level = context.level();
  const Id& space = segment.path.space;
  std::vector<Ref> entries;
  const auto add = [&](const auto& entry) {
    if (entry.space == space && context.isShown(refOf(entry), entry)) entries.push_back(refOf(entry));
  };
  const renderer::ViewCamera camera = context.cameraIn(segment.path);
  const auto isNear = [&](const Aabb& box) {
    const double radius = glm::length(box.size()) / 2;
    const double pixelSize = std::abs(camera.pixelSizeAt(box.centre())) +
                             std::abs(camera.pixelSizeAt(camera.eye() + glm::dvec3(camera.eyePlane()) * radius));
    return glm::length(glm::cross(box.centre() - segment.ray.origin, segment.ray.direction)) <
           radius + 2 * kWireframePickRadius * pixelSize;
  };
  for (const Portal* portal : context.geometry.portalsOf(space, isNear)) add(*portal);
  level.lights.forEach([&](const Light& light) {
    if (light.type == LightType::spot || isNear(Aabb{light.position, light.position}.grown(1))) add(light);
  });
  level.probes.forEach(add);
  level.volumes.forEach(add);
  level.entities.forEach([&](const Entity& entity) {
    if (isNear(boundsOf(level, refOf(entity)))) add(entity);
  });
  for (const Object* object : context.geometry.wireframeObjectsOf(space)) add(*object);
  if (isSpawnShown(context, segment.path)) entries.push_back(spawnRef());
  return entries;
}

/// A point entity is picked anywhere on its marker.
std::optional<RayHit> pickPointEntity(const Level& level, const Entity& entity, const RaySegment& segment) {
  const Ray local = transformed(Ray{segment.ray.at(segment.from), segment.ray.direction}, glm::inverse(poseOf(entity)));
  const Aabb box = localBoundsOf(level, entity);
  if (entity.size || box.contains(local.origin) ||
      !rayIntersects(box, local.origin, local.direction, segment.to - segment.from))
    return {};
  return RayHit{refOf(entity), segment.path, transformPoint(poseOf(entity), box.centre()), -segment.ray.direction};
}

std::optional<RayHit> pickWireframe(const ToolContext& context, const RaySegment& segment, const glm::dvec2& pixel) {
  const renderer::ViewCamera camera = context.cameraIn(segment.path);
  std::optional<RayHit> best;
  double bestPixels = kWireframePickRadius;
  for (const Ref& ref : wireframeEntries(context, segment)) {
    if (ref.kind == Kind::entity) {
      const auto marker = pickPointEntity(context.level(), *context.level().entities.find(ref.key), segment);
      const auto depthOf = [&](const RayHit& hit) { return glm::dot(hit.point, segment.ray.direction); };
      if (marker && (!best || depthOf(*marker) < depthOf(*best))) best = marker;
    }
    const bool isIcon = ref.kind == Kind::light || ref.kind == Kind::probe || ref == spawnRef();
    for (const auto& [from, to] : wireframeOf(context.geometry, ref)) {
      const ScreenDistance closest = screenDistanceTo(camera, pixel, from, to);
      const double pixels = isIcon ? closest.pixels / 1.5 : closest.pixels;
      if (pixels >= bestPixels || !context.isVisible(segment.path, closest.point)) continue;
      // The exit portal that the ray came out of has the same outline as its entrance portal, which wins.
      if (ref.kind == Kind::portal && glm::distance(segment.ray.origin, closest.point) < segment.from * 1.001) continue;
      bestPixels = pixels;
      best = RayHit{ref, segment.path, closest.point, -segment.ray.direction};
      if (ref.kind == Kind::portal) best->normal = frontOf(*context.level().portals.find(ref.key));
    }
  }
  return best;
}

/// A hit on a surface that a cut exposed becomes a hit on that cut.
std::optional<RayHit> attributeToCut(const ToolContext& context, std::optional<RayHit> hit) {
  if (!hit || hit->entry.kind != Kind::object || hit->face != Face::exposed) return hit;
  const Aabb near = Aabb{hit->point, hit->point}.grown(kFlushTolerance);
  for (const Object* cut : context.geometry.objectsIn(hit->path.space, near)) {
    if (!cut->cut() || !context.isShown(refOf(*cut), *cut)) continue;
    const glm::dvec3 local = transformPoint(glm::inverse(poseOf(*cut)), hit->point);
    const auto containsPoint = [&](const Solid& solid) { return contains(solid, local, kFlushTolerance); };
    if (std::ranges::none_of(context.geometry.csgOf(*cut)->solids, containsPoint)) continue;
    hit->entry = refOf(*cut);
    break;
  }
  return hit;
}

}  // namespace

std::optional<RayHit> pick(const ToolContext& context, const glm::dvec2& pixel) {
  const RaycastResult result = context.raycastAt(pixel);
  for (const RaySegment& segment : result.segments) {
    // Markers may lie anywhere in the cell of a space that wraps.
    const Id& space = segment.path.space;
    const Aabb cell = context.geometry.latticeOf(space).withCell(context.geometry.contentBoundsOf(space));
    for (const glm::dvec3& offset :
         copiesAlong(context.geometry, segment, cell.grown(kMarkerMargin), context.raycastOptions)) {
      if (auto hit = pickWireframe(context, segment.inCopy(offset), pixel)) return hit;
    }
  }
  return attributeToCut(context, result.hit);
}

std::optional<RayHit> pickSurface(const ToolContext& context, const glm::dvec2& pixel) {
  auto hit = attributeToCut(context, context.raycastAt(pixel).hit);
  return hit && hit->entry.kind == Kind::object ? hit : std::nullopt;
}

Selection withClickedObject(const ToolContext& context, const Pointer& pointer) {
  Selection selection = pointer.control ? context.selection : Selection();
  const std::optional<RayHit> hit = pickSurface(context, pointer.pixel);
  if (hit && !isLocked(context.level(), hit->entry) && std::erase(selection, hit->entry) == 0)
    selection.push_back(hit->entry);
  return selection;
}

std::optional<RayHit> pickPortal(const ToolContext& context, const glm::dvec2& pixel) {
  if (auto hit = pick(context, pixel); hit && hit->entry.kind == Kind::portal) return hit;
  RaycastOptions options = context.raycastOptions;
  options.throughPortals = false;
  auto hit = raycast(context.geometry, context.space, context.rayAt(pixel), options).hit;
  return hit && hit->entry.kind == Kind::portal ? hit : std::nullopt;
}

SurfaceTarget surfaceTargetAt(const ToolContext& context, const glm::dvec2& pixel) {
  constexpr double kDistanceInSky = 5;
  const Ray ray = context.rayAt(pixel);
  SurfaceTarget target{.space = context.space,
                       .point = ray.at(context.camera.orthographic() ? -glm::dot(ray.origin, ray.direction)
                                                                     : kDistanceInSky * context.camera.scale()),
                       .normal = context.basis[1],
                       .grid = context.snapping.enabled ? context.snapping.grid : 0,
                       .towardViewer = -ray.direction};
  if (const std::optional<RayHit> hit = context.raycastAt(pixel).hit) {
    target.space = hit->path.space;
    target.point = hit->point;
    target.normal = hit->normal;
    target.towardViewer = rotationOf(hit->path.warp) * target.towardViewer;
    const Ray down{hit->point + hit->normal * (10 * kFlushTolerance), -upOf(context.level(), target.space)};
    target.floorBelow =
        raycast(context.geometry, target.space, down, {context.raycastOptions.ignores, false}).segments[0].to;
  }
  return target;
}

Ref selectionTarget(const Level& level, const Selection& selection, const Ref& picked, bool entersGroups) {
  const SpaceEntry* entry = findSpaceEntry(level, picked);
  if (!entry) return picked;
  std::set<Id> entered;
  for (const Ref& ref : selection) {
    if (entersGroups && ref.kind == Kind::group) entered.insert(ref.key);
    const SpaceEntry* selected = findSpaceEntry(level, ref);
    if (!selected) continue;
    for (const Group* group : ancestorGroups(level, *selected)) entered.insert(group->id);
  }
  Ref result = picked;
  for (const Group* group : ancestorGroups(level, *entry)) {
    if (!entered.contains(group->id)) result = refOf(*group);
  }
  return result;
}

std::vector<std::array<glm::dvec3, 2>> wireframeOf(const Geometry& geometry, const Ref& ref) {
  const Level& level = geometry.level();
  const auto pose = findPose(level, ref);
  if (!pose) return {};
  if (ref.kind == Kind::portal) return lineLoop(openingOf(*level.portals.find(ref.key)).vertices);
  if (ref.kind == Kind::light) {
    const Light& light = *level.lights.find(ref.key);
    return transformedLines(light.type == LightType::spot ? spotLightWireframe(light.angle) : pointLightWireframe(),
                            *pose);
  }
  if (ref.kind == Kind::probe) return probeWireframe(level, *level.probes.find(ref.key));
  if (ref.kind == Kind::volume) {
    const glm::dvec3 half = level.volumes.find(ref.key)->size / 2.0;
    Lines lines = boxEdges({-half, half});
    if (const auto& gravity = level.volumes.find(ref.key)->gravity; gravity && *gravity != glm::dvec3(0)) {
      const glm::dmat3 axes = lookRotation(glm::normalize(*gravity), {0, 1, 0});
      const glm::dvec3 tip = axes[2] * (std::min({half.x, half.y, half.z}) * 0.8);
      for (const int axis : {0, 1}) std::ranges::move(arrow(-tip, tip, axes[axis]), std::back_inserter(lines));
    }
    return transformedLines(lines, *pose);
  }
  if (ref.kind == Kind::entity) {
    const Entity& entity = *level.entities.find(ref.key);
    const Aabb box = localBoundsOf(level, entity);
    Lines lines = boxEdges(box);
    const glm::dvec3 face(box.centre().x, box.centre().y, box.min.z);
    if (!entity.size)
      std::ranges::move(arrow(face, face - glm::dvec3(0, 0, box.size().z / 2), {1, 0, 0}), std::back_inserter(lines));
    return transformedLines(lines, *pose);
  }
  if (ref == spawnRef()) {
    const glm::dvec3 up = upOf(level, spawnOf(level).space);
    const glm::dmat3 upright = lookRotation(up, (*pose)[2]) * rotationMatrix({90, 0, 0}) * rotationMatrix({0, 180, 0});
    return transformedLines(playerWireframe(level.settings.player, true), poseFrom((*pose)[3], upright));
  }
  const Object& object = *level.objects.find(ref.key);
  const std::shared_ptr<const CsgResult> csg = geometry.csgOf(object);
  // Outline a heavily cut object without its cuts, which have their own outlines.
  const bool isTooComplex = csg->surface.size() > kMaxPolygonsOutlined;
  return transformedLines(isTooComplex ? edgesOf(object, evaluateCsg(solidsOf(object))) : edgesOf(object, *csg), *pose);
}

}  // namespace limen::tools
