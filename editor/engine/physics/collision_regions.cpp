#include "editor/engine/physics/collision_regions.h"

#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

constexpr std::size_t kMaxRegions = 32;
/// Minimum distance of a cone's apex from the portal plane, where the cone degenerates. In portal heights.
constexpr double kMinApexFraction = 1e-5;

bool liesBehind(const Plane& plane, const std::vector<glm::dvec3>& points, double margin) {
  return std::ranges::all_of(points, [&](const glm::dvec3& point) { return plane.distanceTo(point) <= margin; });
}

bool extendsPast(const SweptBounds& bounds, const Plane& plane) { return bounds.support(plane.normal) > plane.offset; }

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

bool mayOcclude(const PortalSide& nearer, const PortalSide& farther) {
  return !liesBehind(farther.plane, nearer.opening.vertices, kEpsilon) &&
         !liesBehind(nearer.plane.flipped(), farther.opening.vertices, kEpsilon);
}

CollisionRegion regionThrough(const CollisionRegion& parent, std::size_t parentIndex,
                              const CollisionRegion::Opening& opening) {
  const PortalSide& side = *opening.side;
  CollisionRegion region{side.exitSpace, &side, parentIndex, side.warp * parent.warp,
                         parent.inverseWarp * side.inverseWarp};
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

/// Whether a portal with this centre and normal lies on a face of the shape, or is sunk slightly into it.
bool hostsPortal(const ConvexShape& shape, const glm::dvec3& centre, const glm::dvec3& front) {
  return !shape.isRound() && std::ranges::any_of(shape.solid.faces, [&](const Polygon& face) {
    return glm::dot(face.plane.normal, front) > 0.9999 &&
           std::abs(face.plane.distanceTo(centre)) <= kFlushTolerance + kEpsilon;
  });
}

/// Clips a shape, copying it only when a plane first affects it.
class ShapeClipper {
 public:
  explicit ShapeClipper(const ConvexShape& shape) : shape_(shape) {}

  bool isIntact() const { return intact_; }
  std::vector<Solid>& pieces() { return pieces_; }

  void keepBehind(const Plane& plane) {
    if (intact_ && shape_.support(plane.normal) <= plane.offset + kEpsilon) return;
    if (intact_ && liesOutside(plane)) intact_ = false;
    copyOnFirstClip();
    for (Solid& piece : pieces_) piece = clipped(piece, plane);
    std::erase_if(pieces_, [](const Solid& piece) { return piece.faces.empty(); });
  }

  void subtract(const Cone& cone) {
    if (intact_ && std::ranges::any_of(cone, [&](const Plane& plane) { return liesOutside(plane); })) return;
    copyOnFirstClip();
    std::vector<Solid> remaining;
    for (Solid& inside : pieces_) {
      for (const Plane& plane : cone) {
        Solid outside = clipped(inside, plane.flipped());
        if (outside.faces.empty()) continue;
        remaining.push_back(std::move(outside));
        inside = clipped(inside, plane);
      }
    }
    pieces_ = std::move(remaining);
  }

 private:
  bool liesOutside(const Plane& plane) const { return -shape_.support(-plane.normal) >= plane.offset - kEpsilon; }
  void copyOnFirstClip() {
    if (std::exchange(intact_, false)) pieces_.push_back(shape_.solid);
  }

  const ConvexShape& shape_;
  bool intact_ = true;
  std::vector<Solid> pieces_;
};

}  // namespace

std::vector<CollisionRegion> regionsOf(const TravellerTransform& transform, const SweptBounds& bounds) {
  std::vector<CollisionRegion> regions{{.space = transform.space, .bounds = bounds}};
  const std::vector<const PortalSide*> active = transform.activeSides();
  for (std::size_t index = 0; index < regions.size(); ++index) {
    CollisionRegion& region = regions[index];
    const double factor = scaleOf(region.warp);
    for (const PortalSide* side : index == 0 ? active : region.space->sides) {
      if (!isVisibleIn(region, *side)) continue;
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

StaticColliders::StaticColliders(const CollisionWorld& collisionWorld, const std::vector<CollisionRegion>& regions) {
  for (const CollisionRegion& region : regions) {
    for (const ConvexShape* shape : collisionWorld.staticShapesIn(*region.space, region.bounds.aabb()))
      add(*shape, region, nullptr);
    for (const auto& [side, cone] : region.openings) {
      if (cone.empty()) {
        add(side->closedShape(), region, side);
        continue;
      }
      for (std::size_t edge = 0; edge < side->opening.vertices.size(); ++edge) {
        if (extendsPast(region.bounds, side->edgePlane(edge))) add(side->rimShape(edge), region, side);
      }
    }
  }
}

void StaticColliders::add(const ConvexShape& shape, const CollisionRegion& region, const PortalSide* owner) {
  if (!shape.bounds.overlaps(region.bounds.aabb())) return;
  if (const PortalSide* side = region.side) {
    if (hostsPortal(shape, transformPoint(side->warp, side->portal->position), side->exitPlane.normal)) return;
  }
  // A shape that a portal is sunk into is clipped to its plane. That would erase a triangle, so move it back instead.
  for (const auto& [side, cone] : region.openings) {
    if (!shape.isTriangle || cone.empty() || !hostsPortal(shape, side->portal->position, side->plane.normal)) continue;
    const double protrusion = shape.support(side->plane.normal) - side->plane.offset;
    if (protrusion <= kEpsilon) continue;
    ConvexShape& moved = ownedShapes_.emplace_back(shape);
    transformShape(moved, poseOf(side->plane.normal * -protrusion, {}));
    moved.isTriangle = false;
    add(moved, region, owner);
    return;
  }
  ShapeClipper clipper(shape);
  for (const Plane& plane : region.visibleCone) clipper.keepBehind(plane);
  for (const Cone& cone : region.occludedCones) clipper.subtract(cone);
  for (const auto& [side, cone] : region.openings) {
    if (cone.empty() || side == owner) continue;
    if (hostsPortal(shape, side->portal->position, side->plane.normal)) clipper.keepBehind(side->plane);
    clipper.subtract(cone);
  }

  if (clipper.isIntact() && !region.side) {
    shapes_.push_back(&shape);
    return;
  }
  const auto keep = [&](ConvexShape piece) {
    if (!piece.bounds.overlaps(region.bounds.aabb())) return;
    if (region.side) transformShape(piece, region.inverseWarp);
    shapes_.push_back(&ownedShapes_.emplace_back(std::move(piece)));
  };
  if (clipper.isIntact()) keep(shape);
  for (Solid& piece : clipper.pieces()) keep(polyhedronOf(std::move(piece)));
}

}  // namespace limen::physics
