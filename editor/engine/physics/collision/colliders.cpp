#include "editor/engine/physics/collision/colliders.h"

#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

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

std::optional<std::vector<ConvexShape>> clipToRegion(const ConvexShape& shape, const CollisionRegion& region,
                                                     const PortalSide* owner) {
  std::vector<ConvexShape> pieces;
  if (const PortalSide* side = region.side) {
    if (hostsPortal(shape, transformPoint(side->warp, side->pose[3]), side->exitPlane.normal)) return pieces;
  }
  // A shape that a portal is sunk into is clipped to its plane. That would erase a triangle, so move it back instead.
  for (const auto& [side, cone] : region.openings) {
    if (!shape.isTriangle || cone.empty() || !hostsPortal(shape, side->pose[3], side->plane.normal)) continue;
    const double protrusion = shape.support(side->plane.normal) - side->plane.offset;
    if (protrusion <= kEpsilon) continue;
    ConvexShape moved = shape;
    transformShape(moved, translation(side->plane.normal * -protrusion));
    moved.isTriangle = false;
    return clipToRegion(moved, region, owner).value_or(std::vector{moved});
  }
  ShapeClipper clipper(shape);
  for (const Plane& plane : region.visibleCone) clipper.keepBehind(plane);
  for (const Cone& cone : region.occludedCones) clipper.subtract(cone);
  for (const auto& [side, cone] : region.openings) {
    if (cone.empty() || side == owner) continue;
    if (hostsPortal(shape, side->pose[3], side->plane.normal)) clipper.keepBehind(side->plane);
    clipper.subtract(cone);
  }
  if (clipper.isIntact()) return {};
  for (Solid& piece : clipper.pieces()) pieces.push_back(polyhedronOf(std::move(piece)));
  return pieces;
}

glm::dvec3 Collider::stepAt(const glm::dvec3& point) const {
  return motion ? transformPoint(motion->transform.nextOrNow(), point) - point : glm::dvec3(0);
}

Colliders::Colliders(const CollisionWorld& collisionWorld, const std::vector<CollisionRegion>& regions) {
  for (const CollisionRegion& region : regions) {
    for (WorldShape found : collisionWorld.shapesIn(*region.space, region.bounds.aabb())) {
      if (found.cellOffset != glm::dvec3(0)) {
        transformShape(ownedShapes_.emplace_front(*found.shape), translation(found.cellOffset));
        found.shape = &ownedShapes_.front();
      }
      add(found, region, nullptr);
    }
    for (const auto& [side, cone] : region.openings) {
      if (cone.empty()) {
        add({&side->closedShape(), side->body, side->cellOffset()}, region, side);
        continue;
      }
      for (std::size_t edge = 0; edge < side->opening.vertices.size(); ++edge) {
        if (extendsPast(region.bounds, side->edgePlane(edge)))
          add({&side->rimShape(edge), side->body, side->cellOffset()}, region, side);
      }
    }
  }
}

void Colliders::add(const WorldShape& source, const CollisionRegion& region, const PortalSide* owner) {
  const double step = source.body ? source.body->maxStepIn(source.shape->bounds.moved(-source.cellOffset)) : 0;
  const Aabb box = region.bounds.aabb().grown(step);
  if (!source.shape->bounds.overlaps(box)) return;
  const SurfaceMotion* motion = motionOf(source, region);
  std::optional<std::vector<ConvexShape>> pieces = clipToRegion(*source.shape, region, owner);
  if (!pieces && !region.side) return colliders_.push_back({source.shape, motion});
  if (!pieces) pieces.emplace().push_back(*source.shape);
  for (ConvexShape& piece : *pieces) {
    if (!piece.bounds.overlaps(box)) continue;
    if (region.side) transformShape(piece, region.inverseWarp);
    colliders_.push_back({&ownedShapes_.emplace_front(std::move(piece)), motion});
  }
}

const SurfaceMotion* Colliders::motionOf(const WorldShape& source, const CollisionRegion& region) {
  const auto& [shape, body, offset] = source;
  const bool moves = body && body->motion;
  if (!moves && !region.nextWarp) return nullptr;
  const auto [found, isNew] = motions_.try_emplace({body, &region, {offset.x, offset.y, offset.z}});
  if (isNew) {
    const glm::dmat4 back = region.nextWarp ? glm::inverse(*region.nextWarp) : region.inverseWarp;
    found->second = {
        {glm::dmat4(1), back * (moves ? motionOfCopy(*body->motion, offset) : glm::dmat4(1)) * region.warp}, body};
  }
  return &found->second;
}

}  // namespace limen::physics
