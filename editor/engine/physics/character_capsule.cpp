#include "editor/engine/physics/character_capsule.h"

namespace limen::physics {
namespace {

constexpr double kSteepestSlopeCosine = 0.64;  // 50°
constexpr double kSlackShare = 0.005;          // of the skin
constexpr int kMaxSqueezes = 8;

bool isUpperEdge(const ConvexShape& obstacle, const Separation& gap, const glm::dvec3& up, double margin) {
  const glm::dvec3& point = gap.point;
  if (obstacle.isRound()) return false;
  // The seams in a steep face of a mesh are no footholds.
  if (obstacle.isSheet && std::abs(glm::dot(obstacle.solid.faces[0].plane.normal, gap.normal)) > 0.99) return false;
  return obstacle.extent(up) <= glm::dot(point, up) + margin ||
         std::ranges::any_of(obstacle.solid.faces, [&](const Polygon& face) {
           return isWalkable(face.plane.normal, up) && face.plane.distanceTo(point) > -margin;
         });
}

/// Whether a steep triangle of a mesh rises from the point. An edge there is a crease in a slope, and no foothold.
bool slopeRisesFrom(const glm::dvec3& point, const StaticColliders& scenery, const glm::dvec3& up, double margin) {
  return std::ranges::any_of(scenery.hulls(), [&](const ConvexShape* hull) {
    if (!hull->isSheet || hull->extent(up) <= glm::dot(point, up) + 4 * margin) return false;
    const glm::dvec3& normal = hull->solid.faces[0].plane.normal;
    return !isWalkable(normal, up) && !isWalkable(-normal, up) && contains(hull->solid, point, margin);
  });
}

}  // namespace

bool isWalkable(const glm::dvec3& normal, const glm::dvec3& up) { return glm::dot(normal, up) >= kSteepestSlopeCosine; }

CharacterCapsule::CharacterCapsule(const CollisionWorld& stage, const BroadPhase& crowd, const Traveller& self,
                                   const PlayerSettings& settings)
    : stage_(stage),
      crowd_(crowd),
      self_(self),
      radius_(std::min(settings.radius, settings.height / 2)),
      halfCore_(settings.height / 2 - radius_) {}

void CharacterCapsule::resize(TravellerTransform& where, double wanted) {
  double growth = std::max(wanted, 2 * radius_) - height();
  if (std::abs(growth) < 1e-12) return;
  if (growth > 0) {
    TravellerTransform raised = where;
    if (const auto ceiling = glide(raised, kOwnUp * growth, kOwnUp)) growth *= ceiling->fraction;
  }
  halfCore_ = std::max(0.0, halfCore_ + growth / 2);
  travel(where, outward(where, kOwnUp * (growth / 2)));
}

SweptBounds CharacterCapsule::reach(const TravellerTransform& where, const glm::dvec3& step, double extra) const {
  return {where.centre, glm::dmat3(outward(where, {0, halfCore_, 0}), glm::dvec3(0), glm::dvec3(0)),
          (radius_ + extra) * where.scale, outward(where, step)};
}

ConvexShape CharacterCapsule::hull(const TravellerTransform& where, double inset) const {
  const glm::dvec3 half = outward(where, {0, halfCore_, 0});
  return roundHull({where.centre - half, where.centre + half}, (radius_ - inset) * where.scale);
}

std::optional<SweepHit> CharacterCapsule::glide(TravellerTransform& where, const glm::dvec3& step, const glm::dvec3& up,
                                                glm::dvec3* kick) const {
  const std::vector<CollisionRegion> windows = regionsOf(where, reach(where, step, skin()));
  const ConvexShape own = hull(where, skin());
  const glm::dvec3 path = outward(where, step);
  const double clearance = skin() * where.scale;
  const double slack = clearance * kSlackShare;

  const StaticColliders scenery(stage_, windows);
  std::optional<SweepHit> first;
  double firstRank = 0;
  const auto test = [&](const ConvexShape& obstacle, const Neighbour* neighbour) {
    const auto impact = sweep(own, path, obstacle, clearance, slack);
    if (!impact || (neighbour && !neighbour->shares(where, impact->gap.point))) return;
    // Of two that are met at once, the one that stands more squarely in the way counts.
    const double rank =
        impact->fraction * glm::length(path) + 4 * slack * glm::dot(impact->gap.normal, glm::normalize(path));
    if (first && rank >= firstRank) return;
    firstRank = rank;
    first = SweepHit{impact->fraction, glm::conjugate(where.turn) * impact->gap.normal,
                     inward(where, impact->gap.point - where.centre - path * impact->fraction),
                     isUpperEdge(obstacle, impact->gap, where.turn * up, clearance) &&
                         !(obstacle.isSheet && slopeRisesFrom(impact->gap.point, scenery, where.turn * up, clearance))};
    if (!neighbour) return;
    first->body = neighbour->traveller;
    first->toBody = glm::inverse(neighbour->warp) * where.pose();
  };
  for (const ConvexShape* obstacle : scenery.hulls()) test(*obstacle, nullptr);
  for (const Neighbour& neighbour : crowd_.near(self_, windows)) {
    for (const ConvexShape& obstacle : neighbour.hulls()) test(obstacle, &neighbour);
  }

  const double fraction = first ? first->fraction : 1;
  const MoveResult journey = travel(where, path * fraction, kick && !first);
  if (kick) *kick = inward(where, journey.kick);
  if (!journey.barrier) return first;
  const glm::dvec3 normal = glm::conjugate(where.turn) * *journey.barrier;
  return SweepHit{fraction * journey.fraction, normal, -normal * radius_};
}

std::optional<glm::dvec3> CharacterCapsule::overlap(const TravellerTransform& where, bool withBodies) const {
  const std::vector<CollisionRegion> windows = regionsOf(where, reach(where, {}, skin()));
  const ConvexShape own = hull(where);
  const double tolerance = 3 * kSlackShare * skin() * where.scale;
  std::optional<Separation> deepest;
  const StaticColliders scenery(stage_, windows);
  for (const ConvexShape* obstacle : scenery.hulls()) {
    const Separation gap = gapBetween(own, {}, *obstacle);
    if (gap.width < (deepest ? deepest->width : -tolerance)) deepest = gap;
  }
  if (deepest) return deepest->normal * -deepest->width;
  if (!withBodies) return {};

  for (const Neighbour& neighbour : crowd_.near(self_, windows)) {
    for (const ConvexShape& obstacle : neighbour.hulls()) {
      const Separation gap = gapBetween(own, {}, obstacle);
      if (gap.width >= -skin() * where.scale / 2 || !neighbour.shares(where, gap.point)) continue;
      // Little by little, so that a body cannot press the player through a wall.
      return gap.normal * std::min(-gap.width, radius_ * where.scale / 4);
    }
  }
  return {};
}

std::vector<Separation> CharacterCapsule::touches(const TravellerTransform& where) const {
  const std::vector<CollisionRegion> windows = regionsOf(where, reach(where, {}, 2 * skin()));
  const ConvexShape own = hull(where);
  std::vector<Separation> gaps;
  const auto test = [&](const ConvexShape& obstacle) {
    if (const Separation gap = gapBetween(own, {}, obstacle); gap.width < skin() * where.scale) gaps.push_back(gap);
  };
  const StaticColliders scenery(stage_, windows);
  for (const ConvexShape* obstacle : scenery.hulls()) test(*obstacle);
  for (const Neighbour& neighbour : crowd_.near(self_, windows)) std::ranges::for_each(neighbour.hulls(), test);
  return gaps;
}

bool CharacterCapsule::squeezeOut(TravellerTransform& where) const {
  for (int count = 0; count < 2 * kMaxSqueezes; ++count) {
    const auto push = overlap(where, count < kMaxSqueezes / 2);
    if (!push) return true;
    travel(where, *push);
  }
  return false;
}

}  // namespace limen::physics
