#include "editor/engine/physics/collision/collision_regions.h"

#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

constexpr std::size_t kMaxRegions = 32;
/// Minimum distance of a cone's apex from the portal plane, where the cone degenerates. In portal heights.
constexpr double kMinApexFraction = 1e-5;

bool liesBehind(const Plane& plane, const std::vector<glm::dvec3>& points, double margin) {
  return std::ranges::all_of(points, [&](const glm::dvec3& point) { return plane.distanceTo(point) <= margin; });
}

/// The cone gets only the side planes that the bounds touch, so in the middle of an opening it is a single plane.
Cone coneOf(const PortalSide& side, const SweptBounds& bounds) {
  const double apexOffset =
      std::max(0.0, kMinApexFraction * side.portal->size.y - side.plane.distanceTo(bounds.centre));
  const glm::dvec3 apex = bounds.centre + side.plane.normal * apexOffset;
  const std::vector<glm::dvec3>& vertices = side.opening.vertices;
  Cone cone{side.plane};
  for (std::size_t edge = 0; edge < vertices.size(); ++edge) {
    if (!extendsPast(bounds, side.edgePlane(edge))) continue;
    const glm::dvec3 edgeVector = vertices[(edge + 1) % vertices.size()] - vertices[edge];
    cone.push_back(Plane::through(vertices[edge], glm::normalize(glm::cross(edgeVector, apex - vertices[edge]))));
  }
  return cone;
}

Cone transformedCone(Cone cone, const glm::dmat4& warp) {
  for (Plane& plane : cone) plane = transformed(plane, warp);
  return cone;
}

bool isVisibleIn(const CollisionRegion& region, const PortalSide& side) {
  if (!side.faces(region.bounds.centre) || !side.mayOverlap(region.bounds)) return false;
  return std::ranges::none_of(region.visibleCone, [&](const Plane& plane) {
    return liesBehind(plane.flipped(), side.opening.vertices, kEpsilon);
  });
}

/// A portal that moves brings what is beyond it nearer, as the traveller's own step would.
double maxStepNear(const SweptBounds& bounds, const std::vector<const PortalSide*>& sides) {
  double longest = 0;
  for (const PortalSide* side : sides) {
    if (side->maxStep() > longest && side->bounds.grown(side->maxStep()).overlaps(bounds.aabb()))
      longest = side->maxStep();
  }
  return longest;
}

bool mayOcclude(const PortalSide& nearer, const PortalSide& farther) {
  return !liesBehind(farther.plane, nearer.opening.vertices, kEpsilon) &&
         !liesBehind(nearer.plane.flipped(), farther.opening.vertices, kEpsilon);
}

CollisionRegion regionThrough(const CollisionRegion& parent, std::size_t parentIndex,
                              const CollisionRegion::Opening& opening) {
  const PortalSide& side = *opening.side;
  CollisionRegion region{side.exitSpace, &side, parentIndex, side.warp * parent.warp,
                         parent.inverseWarp * side.inverseWarp};
  if (side.nextWarp || parent.nextWarp)
    region.nextWarp = side.nextWarp.value_or(side.warp) * parent.nextWarp.value_or(parent.warp);
  region.bounds = transformedBounds(parent.bounds, side.warp);
  Cone visibleCone = opening.cone;
  visibleCone.insert(visibleCone.end(), parent.visibleCone.begin(), parent.visibleCone.end());
  region.visibleCone = transformedCone(std::move(visibleCone), side.warp);
  for (const Cone& cone : parent.occludedCones) region.occludedCones.push_back(transformedCone(cone, side.warp));
  for (const CollisionRegion::Opening& other : parent.openings) {
    if (other.cone.empty() || !mayOcclude(*other.side, side)) continue;
    region.occludedCones.push_back(transformedCone(other.cone, side.warp));
  }
  return region;
}

}  // namespace

std::vector<CollisionRegion> regionsOf(const TravellerTransform& transform, const SweptBounds& bounds) {
  std::vector<CollisionRegion> regions{{.space = transform.space, .bounds = bounds}};
  for (std::size_t index = 0; index < regions.size(); ++index) {
    CollisionRegion& region = regions[index];
    const double factor = scaleOf(region.warp);
    const std::vector<const PortalSide*> sides =
        index == 0 ? transform.activeSides() : region.space->sidesNear(region.bounds.centre);
    region.bounds.radius += maxStepNear(region.bounds, sides);
    const Aabb box = region.bounds.aabb();
    for (const PortalSide* side : sides) {
      if (!side->isNear(box) || !isVisibleIn(region, *side)) continue;
      region.openings.push_back({side, transform.canPass(*side, factor) ? coneOf(*side, region.bounds) : Cone()});
    }
    std::vector<CollisionRegion> children;
    for (const CollisionRegion::Opening& opening : region.openings) {
      if (opening.cone.empty() || regions.size() + children.size() >= kMaxRegions) continue;
      children.push_back(regionThrough(region, index, opening));
    }
    std::ranges::move(children, std::back_inserter(regions));
  }
  return regions;
}

void addPortalCarriers(const std::vector<CollisionRegion>& regions, Crush& bodies) {
  for (const CollisionRegion& region : regions) {
    if (!region.side) continue;
    for (const KinematicBody* body : {region.side->body, region.side->exitBody}) {
      if (body) bodies.push_back(body);
    }
  }
}

}  // namespace limen::physics
