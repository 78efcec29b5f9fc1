#include "editor/tools/picking.h"

#include <set>

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/wireframe_shapes.h"

namespace limen::tools {
namespace {

constexpr std::size_t kMaxPolygonsOutlined = 5000;

constexpr double kReach = 5;  // pixels

std::vector<Ref> markedThings(const ToolContext& scope, const RaySegment& stretch) {
  const Level& level = scope.level();
  const Id& space = stretch.passage.space;
  std::vector<Ref> things;
  const auto add = [&](const auto& thing) {
    if (thing.space == space && scope.shows(refOf(thing), thing)) things.push_back(refOf(thing));
  };
  const renderer::ViewCamera lens = scope.lensIn(stretch.passage);
  const auto isNear = [&](const Aabb& box) {
    const double radius = glm::length(box.size()) / 2;
    const double pixel = std::abs(lens.pixelSizeAt(box.centre())) +
                         std::abs(lens.pixelSizeAt(lens.eye() + glm::dvec3(lens.ahead()) * radius));
    return glm::length(glm::cross(box.centre() - stretch.ray.origin, stretch.ray.direction)) <
           radius + 2 * kReach * pixel;
  };
  for (const Portal* portal : scope.geometry.portalsOf(space, isNear)) add(*portal);
  level.lights.forEach([&](const Light& light) {
    if (light.type == LightType::spot || isNear(Aabb{light.position, light.position}.grown(1))) add(light);
  });
  level.probes.forEach(add);
  level.volumes.forEach(add);
  for (const Object* object : scope.geometry.facelessOf(space)) add(*object);
  if (showsSpawn(scope, stretch.passage)) things.push_back(spawnRef());
  return things;
}

std::optional<RayHit> pickMark(const ToolContext& scope, const RaySegment& stretch, const glm::dvec2& pixel) {
  const renderer::ViewCamera lens = scope.lensIn(stretch.passage);
  std::optional<RayHit> best;
  double bestPixels = kReach;
  for (const Ref& thing : markedThings(scope, stretch)) {
    const bool isFigure = thing.kind == Kind::light || thing.kind == Kind::probe || thing == spawnRef();
    for (const auto& [from, to] : linesOf(scope.geometry, thing)) {
      const Nearness near = nearness(lens, pixel, from, to);
      const double pixels = isFigure ? near.pixels / 1.5 : near.pixels;
      if (pixels >= bestPixels || !scope.sees(stretch.passage, near.point)) continue;
      // The rim of the exit that one looks out of is the entry's to claim.
      if (thing.kind == Kind::portal && glm::distance(stretch.ray.origin, near.point) < stretch.from * 1.001) continue;
      bestPixels = pixels;
      best = RayHit{thing, stretch.passage, near.point, -stretch.ray.direction};
      if (thing.kind == Kind::portal) best->normal = frontOf(*scope.level().portals.find(thing.key));
    }
  }
  return best;
}

const Object* cutThatBared(const ToolContext& scope, const RayHit& hit) {
  for (const Object* cut :
       scope.geometry.objectsIn(hit.passage.space, Aabb{hit.point, hit.point}.grown(kFlushTolerance))) {
    if (!cut->cut || !scope.shows(refOf(*cut), *cut)) continue;
    const glm::dvec3 local = transformPoint(glm::inverse(poseOf(*cut)), hit.point);
    const auto holds = [&](const Solid& solid) { return contains(solid, local, kFlushTolerance); };
    if (std::ranges::any_of(scope.geometry.csgOf(*cut)->solids, holds)) return cut;
  }
  return nullptr;
}

std::optional<RayHit> withCutNamed(const ToolContext& scope, std::optional<RayHit> hit) {
  if (hit && hit->thing.kind == Kind::object && hit->face == Face::bare) {
    if (const Object* cut = cutThatBared(scope, *hit)) hit->thing = refOf(*cut);
  }
  return hit;
}

}  // namespace

std::optional<RayHit> pick(const ToolContext& scope, const glm::dvec2& pixel) {
  const RaycastResult sight = scope.lookAt(pixel);
  for (const RaySegment& stretch : sight.segments) {
    if (auto mark = pickMark(scope, stretch, pixel)) return mark;
  }
  return withCutNamed(scope, sight.hit);
}

std::optional<RayHit> pickSurface(const ToolContext& scope, const glm::dvec2& pixel) {
  auto hit = withCutNamed(scope, scope.lookAt(pixel).hit);
  return hit && hit->thing.kind == Kind::object ? hit : std::nullopt;
}

std::optional<RayHit> pickPortal(const ToolContext& scope, const glm::dvec2& pixel) {
  if (auto hit = pick(scope, pixel); hit && hit->thing.kind == Kind::portal) return hit;
  RaycastOptions closed = scope.sight;
  closed.throughPortals = false;
  auto hit = raycast(scope.geometry, scope.space, scope.rayAt(pixel), closed).hit;
  return hit && hit->thing.kind == Kind::portal ? hit : std::nullopt;
}

Ref selectable(const Level& level, const Selection& selection, const Ref& thing, bool deeper) {
  const SpaceEntry* member = findMember(level, thing);
  if (!member) return thing;
  std::set<Id> entered;
  for (const Ref& ref : selection) {
    if (deeper && ref.kind == Kind::group) entered.insert(ref.key);
    const SpaceEntry* selected = findMember(level, ref);
    if (!selected) continue;
    for (const Group* group : groupsAround(level, *selected)) entered.insert(group->id);
  }
  Ref chosen = thing;
  for (const Group* group : groupsAround(level, *member)) {
    if (!entered.contains(group->id)) chosen = refOf(*group);
  }
  return chosen;
}

std::vector<std::array<glm::dvec3, 2>> linesOf(const Geometry& geometry, const Ref& thing) {
  const Level& level = geometry.level();
  const auto pose = findPose(level, thing);
  if (!pose) return {};
  if (thing.kind == Kind::portal) return loopThrough(openingOf(*level.portals.find(thing.key)).corners);
  if (thing.kind == Kind::light) {
    const Light& light = *level.lights.find(thing.key);
    return placed(light.type == LightType::spot ? spotFigure(light.angle) : lampFigure(), *pose);
  }
  if (thing.kind == Kind::probe) return probeFigure(level, *level.probes.find(thing.key));
  if (thing.kind == Kind::volume) {
    const glm::dvec3 half = level.volumes.find(thing.key)->size / 2.0;
    return placed(boxEdges({-half, half}), *pose);
  }
  if (thing == spawnRef()) {
    const glm::dvec3 up = upOf(level, spawnOf(level).space);
    const glm::dmat3 upright = facing(up, (*pose)[2]) * rotationMatrix({90, 0, 0}) * rotationMatrix({0, 180, 0});
    return placed(playerFigure(level.settings.player, true), poseFrom((*pose)[3], upright));
  }
  const Object& object = *level.objects.find(thing.key);
  const std::shared_ptr<const CsgResult> form = geometry.csgOf(object);
  // Its cuts have outlines of their own.
  const bool isRiddled = form->surface.size() > kMaxPolygonsOutlined;
  return placed(isRiddled ? edgesOf(object, evaluateCsg(solidsOf(object))) : edgesOf(object, *form), *pose);
}

}  // namespace limen::tools
