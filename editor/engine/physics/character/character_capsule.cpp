#include "editor/engine/physics/character/character_capsule.h"

#include "editor/engine/level/rules/walks.h"
#include "editor/engine/physics/collision/colliders.h"

namespace limen::physics {
namespace {

constexpr double kMinWalkableCosine = 0.64;  // 50°
constexpr double kSkinTolerance = 0.005;     // of the skin
constexpr int kMaxDepenetrations = 8;

bool isUpperEdge(const ConvexShape& obstacle, const Separation& gap, const glm::dvec3& up, double margin) {
  const glm::dvec3& point = gap.point;
  if (obstacle.isRound()) return false;
  // The internal edges of a steep mesh surface are not ledges.
  if (obstacle.isTriangle && std::abs(glm::dot(obstacle.solid.faces[0].plane.normal, gap.normal)) > 0.99) return false;
  return obstacle.support(up) <= glm::dot(point, up) + margin ||
         std::ranges::any_of(obstacle.solid.faces, [&](const Polygon& face) {
           return isWalkable(face.plane.normal, up) && face.plane.distanceTo(point) > -margin;
         });
}

/// Whether a steep mesh triangle rises from the point. An edge there is a crease in a slope, not a ledge.
bool slopeRisesFrom(const glm::dvec3& point, const Colliders& colliders, const glm::dvec3& up, double margin) {
  return std::ranges::any_of(colliders, [&](const Collider& collider) {
    const ConvexShape* shape = collider.shape;
    if (!shape->isTriangle || shape->support(up) <= glm::dot(point, up) + 4 * margin) return false;
    const glm::dvec3& normal = shape->solid.faces[0].plane.normal;
    return !isWalkable(normal, up) && !isWalkable(-normal, up) && contains(shape->solid, point, margin);
  });
}

}  // namespace

bool isWalkable(const glm::dvec3& normal, const glm::dvec3& up) { return glm::dot(normal, up) >= kMinWalkableCosine; }

CharacterCapsule::CharacterCapsule(const CollisionWorld& collisionWorld, const BroadPhase& broadPhase,
                                   const Traveller& self, const PlayerSettings& settings)
    : collisionWorld_(collisionWorld),
      broadPhase_(broadPhase),
      self_(self),
      radius_(std::min(settings.radius, settings.height / 2)),
      halfSegment_(settings.height / 2 - radius_) {}

double CharacterCapsule::tolerance(const TravellerTransform& transform) const {
  return skin() * transform.scale * kSkinTolerance;
}

void CharacterCapsule::resize(TravellerTransform& transform, double wanted) {
  double growth = std::max(wanted, 2 * radius_) - height();
  if (std::abs(growth) < 1e-12) return;
  if (growth > 0) {
    TravellerTransform raised = transform;
    if (const auto ceiling = sweep(raised, kLocalUp * growth, kLocalUp)) growth *= ceiling->fraction;
  }
  halfSegment_ = std::max(0.0, halfSegment_ + growth / 2);
  moveCentre(transform, fromLocal(transform, kLocalUp * (growth / 2)));
}

SweptBounds CharacterCapsule::sweptBounds(const TravellerTransform& transform, const glm::dvec3& step,
                                          double margin) const {
  return {transform.centre, glm::dmat3(fromLocal(transform, {0, halfSegment_, 0}), glm::dvec3(0), glm::dvec3(0)),
          (radius_ + margin) * transform.scale, fromLocal(transform, step)};
}

ConvexShape CharacterCapsule::shape(const TravellerTransform& transform, double inset) const {
  const glm::dvec3 half = fromLocal(transform, {0, halfSegment_, 0});
  return roundShapeOf({transform.centre - half, transform.centre + half}, (radius_ - inset) * transform.scale);
}

std::optional<SweepHit> CharacterCapsule::sweep(TravellerTransform& transform, const glm::dvec3& step,
                                                const glm::dvec3& up, glm::dvec3* deltaVelocity) const {
  const std::vector<CollisionRegion> regions = regionsOf(transform, sweptBounds(transform, step, skin()));
  const ConvexShape capsule = shape(transform, skin());
  const glm::dvec3 path = fromLocal(transform, step);
  const double clearance = skin() * transform.scale;

  const Colliders colliders(collisionWorld_, regions);
  std::optional<SweepHit> nearest;
  double nearestRank = 0;
  const auto test = [&](const Collider& collider, const Neighbour* neighbour) {
    const ConvexShape& obstacle = *collider.shape;
    const auto impact = castShape(capsule, path, obstacle, clearance, tolerance(transform));
    if (!impact || (neighbour && !neighbour->sharesPoint(transform, impact->gap.point))) return;
    // Of two simultaneous hits, prefer the one whose normal opposes the motion more.
    const double rank = impact->fraction * glm::length(path) +
                        4 * tolerance(transform) * glm::dot(impact->gap.normal, glm::normalize(path));
    if (nearest && rank >= nearestRank) return;
    nearestRank = rank;
    nearest = SweepHit{
        impact->fraction, glm::conjugate(transform.rotation) * impact->gap.normal,
        toLocal(transform, impact->gap.point - transform.centre - path * impact->fraction),
        isUpperEdge(obstacle, impact->gap, transform.rotation * up, clearance) &&
            !(obstacle.isTriangle && slopeRisesFrom(impact->gap.point, colliders, transform.rotation * up, clearance))};
    nearest->surfaceVelocity = toLocal(transform, collider.stepAt(impact->gap.point) / kTick);
    if (!neighbour) return;
    nearest->body = neighbour->traveller;
    nearest->toBody = inverseOf(neighbour->warp) * MovingTransform{transform.pose()};
  };
  for (const Collider& collider : colliders) test(collider, nullptr);
  for (const Neighbour& neighbour : broadPhase_.findNeighbours(self_, regions)) {
    for (const ConvexShape& obstacle : neighbour.shapes()) test({&obstacle}, &neighbour);
  }

  const double fraction = nearest ? nearest->fraction : 1;
  const MoveResult result = moveCentre(transform, path * fraction, {.inFlight = deltaVelocity && !nearest});
  if (deltaVelocity) *deltaVelocity = toLocal(transform, result.deltaVelocity);
  if (!result.blockedNormal) return nearest;
  const glm::dvec3 normal = glm::conjugate(transform.rotation) * *result.blockedNormal;
  return SweepHit{fraction * result.fraction, normal, -normal * radius_};
}

std::optional<glm::dvec3> CharacterCapsule::findPushOut(const TravellerTransform& transform, bool withBodies) const {
  const std::vector<CollisionRegion> regions = regionsOf(transform, sweptBounds(transform, {}, skin()));
  const ConvexShape capsule = shape(transform);
  std::optional<Separation> deepest;
  const Colliders colliders(collisionWorld_, regions);
  for (const Collider& collider : colliders) {
    const Separation gap = separationOf(capsule, {}, *collider.shape);
    if (gap.distance < (deepest ? deepest->distance : -3 * tolerance(transform))) deepest = gap;
  }
  if (deepest) return deepest->normal * -deepest->distance;
  if (!withBodies) return {};

  for (const Neighbour& neighbour : broadPhase_.findNeighbours(self_, regions)) {
    for (const ConvexShape& obstacle : neighbour.shapes()) {
      const Separation gap = separationOf(capsule, {}, obstacle);
      if (gap.distance >= -skin() * transform.scale / 2 || !neighbour.sharesPoint(transform, gap.point)) continue;
      // Limited, so that a body cannot push the player through a wall.
      return gap.normal * std::min(-gap.distance, radius_ * transform.scale / 4);
    }
  }
  return {};
}

std::vector<Separation> CharacterCapsule::contacts(const TravellerTransform& transform) const {
  const std::vector<CollisionRegion> regions = regionsOf(transform, sweptBounds(transform, {}, 2 * skin()));
  const ConvexShape capsule = shape(transform);
  std::vector<Separation> gaps;
  const auto test = [&](const ConvexShape& obstacle) {
    if (const Separation gap = separationOf(capsule, {}, obstacle); gap.distance < skin() * transform.scale)
      gaps.push_back(gap);
  };
  const Colliders colliders(collisionWorld_, regions);
  for (const Collider& collider : colliders) test(*collider.shape);
  for (const Neighbour& neighbour : broadPhase_.findNeighbours(self_, regions))
    std::ranges::for_each(neighbour.shapes(), test);
  return gaps;
}

bool CharacterCapsule::depenetrate(TravellerTransform& transform) const {
  for (int count = 0; count < 2 * kMaxDepenetrations; ++count) {
    const auto push = findPushOut(transform, count < kMaxDepenetrations / 2);
    if (!push) return true;
    moveCentre(transform, *push);
  }
  return false;
}

}  // namespace limen::physics
