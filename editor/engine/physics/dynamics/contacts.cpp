#include "editor/engine/physics/dynamics/contacts.h"

#include <map>
#include <ranges>

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/rules/walks.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/physics/collision/colliders.h"
#include "editor/engine/physics/collision/narrow_phase.h"

namespace limen::physics {
namespace {

constexpr double kWorldFriction = 0.6;
// Lengths, at scale 1.
constexpr double kContactTolerance = 1e-4;
constexpr double kCoplanarTolerance = 1.5e-3;  // surfaces whose heights differ by less are one surface
constexpr double kPenetrationSlop = 1e-4;
constexpr double kMaxPenetration = 0.05;  // deeper overlaps are resolved no faster than this one
constexpr double kCacheMatchDistance = 0.02;
constexpr double kMinBounceSpeed = 0.3;             // m/s
constexpr std::ptrdiff_t kMaxCoarseTriangles = 96;  // near more, the body is on a fine mesh
/// A fine, curved mesh has many points that nearly touch. A body would rock on those, so there a gap counts this much.
constexpr double kFineMeshGapWeight = 500;

/// One of a body's shapes and an obstacle, now or at their time of impact.
struct ShapePair {
  const ConvexShape* shape = nullptr;
  const ConvexShape* obstacle = nullptr;
  glm::dvec3 offset{0};
  Separation gap;
  const SurfaceMotion* motion = nullptr;
  glm::dvec3 step{0};  ///< relative to the obstacle
  bool isInternalEdge = false;

  double currentGap() const { return gap.distance - glm::dot(gap.normal, offset); }
};

std::optional<ShapePair> collidePair(const ConvexShape& shape, const glm::dvec3& step, const ConvexShape& obstacle,
                                     double margin, double scale) {
  Aabb swept = shape.bounds;
  swept.include({shape.bounds.min + step, shape.bounds.max + step});
  if (!swept.grown(margin).overlaps(obstacle.bounds)) return {};
  // Most triangles in a body's bounds lie clear of one of its faces, which is far quicker to test.
  const auto isClear = [&](const Polygon& face) {
    return -obstacle.support(-face.plane.normal) - face.plane.offset >
           margin + std::max(0.0, glm::dot(face.plane.normal, step));
  };
  if (obstacle.isTriangle && !shape.isRound() && std::ranges::any_of(shape.solid.faces, isClear)) return {};
  const Separation gap = separationOf(shape, {}, obstacle);
  const double closing = std::max(0.0, -glm::dot(gap.normal, step));
  if (gap.distance - closing > margin) return {};
  if (gap.distance >= closing || gap.distance <= 2 * kContactTolerance * scale)
    return ShapePair{&shape, &obstacle, {}, gap};
  // The step crosses the separating plane, but may still miss the obstacle.
  const auto impact = castShape(shape, step, obstacle, kContactTolerance * scale, kContactTolerance * scale / 2);
  if (!impact) return {};
  const glm::dvec3 offset = step * impact->fraction;
  return ShapePair{&shape, &obstacle, offset, separationOf(shape, offset, obstacle)};
}

/// A body on a fine mesh is near thousands of triangles. This keeps the nearest one in each cell of a grid around the
/// body, for each main direction of the normal.
void thinTrianglePairs(std::vector<ShapePair>& pairs, const TravellerTransform& transform) {
  constexpr double kCellsPerDiagonal = 10;
  const glm::dquat toBody = glm::conjugate(transform.rotation);
  using Cell = std::tuple<std::ptrdiff_t, std::array<double, 3>, Face>;
  std::map<Cell, std::pair<double, ShapePair>> nearest;
  std::vector<ShapePair> kept;
  for (const ShapePair& pair : pairs) {
    const double cellSize = glm::length(pair.shape->bounds.size()) / kCellsPerDiagonal;
    if (!pair.obstacle->isTriangle || glm::length(pair.obstacle->bounds.size()) > 2 * cellSize) {
      kept.push_back(pair);
      continue;
    }
    const glm::dvec3 offset = toBody * (pair.obstacle->bounds.centre() - transform.centre);
    const glm::dvec3 index = glm::floor(offset / cellSize);
    // On a flat mesh the outermost triangle wins, since it gives the body the widest support.
    const double score = pair.currentGap() - 1e-4 * glm::length(offset);
    const Cell cell{
        pair.shape - pairs.front().shape, {index.x, index.y, index.z}, faceToward(toBody * pair.gap.normal)};
    const auto [found, isNew] = nearest.try_emplace(cell, score, pair);
    if (!isNew && score < found->second.first) found->second = {score, pair};
  }
  for (const auto& [cell, best] : nearest) kept.push_back(best.second);
  pairs = std::move(kept);
}

/// An obstacle that does not rise above the surface that the body is on continues that surface. It takes the surface's
/// normal, so that its edge does not trip the body (ghost collision).
void fixInternalEdges(std::vector<ShapePair>& pairs, double scale) {
  std::ranges::stable_sort(pairs, std::greater{}, &ShapePair::currentGap);
  for (ShapePair& pair : pairs) {
    for (const ShapePair& surface : std::views::reverse(pairs)) {
      const glm::dvec3 normal = surface.gap.normal;
      if (surface.isInternalEdge || surface.shape != pair.shape || glm::dot(normal, pair.gap.normal) > 1 - 1e-9)
        continue;
      if (pair.obstacle->support(normal) > surface.obstacle->support(normal) + kCoplanarTolerance * scale) continue;
      pair.gap.normal = normal;
      pair.isInternalEdge = true;
      break;
    }
  }
  std::erase_if(pairs, [](const ShapePair& pair) {
    return pair.isInternalEdge && (pair.shape->isRound() || pair.obstacle->isRound());
  });
}

/// Speculative points get a contact of their own, so that reduction never prefers one to a supporting point.
std::optional<Contact> splitOffSpeculative(Contact& contact) {
  const double nearest = std::ranges::min(contact.points, {}, &Contact::Point::gap).gap;
  const double limit = std::max(0.0, nearest) + kCoplanarTolerance * contact.body->transform.scale;
  const auto isSpeculative = [&](const Contact::Point& point) { return point.gap > limit; };
  if (std::ranges::none_of(contact.points, isSpeculative)) return {};
  Contact speculative = contact;
  std::erase_if(speculative.points, std::not_fn(isSpeculative));
  std::erase_if(contact.points, isSpeculative);
  return speculative;
}

/// Keeps the deepest point and the three that span the most area. Ties are broken in the body's local frame, so that
/// the choice is the same on both sides of a portal. A point's gap counts `gapWeight` times as much as its distance.
void reduceManifold(Contact& contact, double gapWeight) {
  std::vector<Contact::Point>& points = contact.points;
  const TravellerTransform& transform = contact.body->transform;
  const glm::dvec3 tieBreaker = transform.rotation * glm::dvec3(0.71, 0.57, 0.41);
  std::vector<Contact::Point> kept;
  const auto keepBest = [&](const auto& score) {
    const Contact::Point& best = *std::ranges::max_element(
        points, {}, [&](const Contact::Point& point) { return score(point) - gapWeight * point.gap; });
    const auto isDuplicate = [&](const Contact::Point& point) {
      return glm::distance(point.onBody, best.onBody) < kContactTolerance * transform.scale;
    };
    if (std::ranges::none_of(kept, isDuplicate)) kept.push_back(best);
  };
  keepBest([&](const Contact::Point& point) { return 0.01 * glm::dot(tieBreaker, point.onBody - transform.centre); });
  const glm::dvec3 first = kept.front().onBody;
  keepBest([&](const Contact::Point& point) { return glm::distance(point.onBody, first); });
  if (kept.size() > 1) {
    const glm::dvec3 line = kept.back().onBody - first;
    const glm::dvec3 across = glm::cross(contact.normal, line) / glm::length(line);
    keepBest([&](const Contact::Point& point) { return glm::dot(across, point.onBody - first); });
    keepBest([&](const Contact::Point& point) { return -glm::dot(across, point.onBody - first); });
  }
  points = std::move(kept);
}

double impulseUnit(const TravellerTransform& transform) {
  return transform.scale * transform.scale * transform.scale * transform.scale;
}

/// Each cached contact is used once: `isUsed` has a flag for each.
void warmStart(Contact& contact, std::vector<bool>& isUsed) {
  const RigidBody& body = *contact.body;
  // A contact goes round a body that rolls, so there it is matched as if the body had not turned in the last tick.
  const glm::dquat frame = body.material.rollingResistance > 0
                               ? glm::quat_cast(rotationOf(body.transform.tickWarp)) * body.previous.rotation
                               : body.transform.rotation;
  const glm::dvec3 normal = glm::conjugate(frame) * contact.normal;
  for (Contact::Point& point : contact.points) {
    const glm::dvec3 localPoint = glm::conjugate(frame) * (point.onBody - body.transform.centre) / body.transform.scale;
    for (std::size_t index = 0; index < isUsed.size(); ++index) {
      const CachedContact& cached = body.cachedContacts[index];
      if (isUsed[index] || cached.other != contact.other || cached.impulse == 0) continue;
      if (glm::dot(cached.normal, normal) < 0.95 || glm::distance(cached.point, localPoint) > kCacheMatchDistance)
        continue;
      isUsed[index] = true;
      point.impulse = cached.impulse * impulseUnit(body.transform);
      contact.frictionDirection = frame * cached.frictionDirection;
      break;
    }
  }
}

/// Bullet applies restitution whatever the gap. So keep it only in the tick in which the gap closes, and zero the gap.
void adjustRestitution(Contact& contact, const glm::dvec3& step) {
  const double closing = -glm::dot(contact.normal, step);
  const double nearest = std::ranges::min(contact.points, {}, &Contact::Point::gap).gap;
  if (closing <= nearest || closing < kMinBounceSpeed * kTick * contact.body->transform.scale) contact.restitution = 0;
  if (contact.restitution == 0 || nearest <= 0) return;
  for (Contact::Point& point : contact.points) point.gap -= nearest;
}

/// Pairs with the same normal and motion merge into one contact, so a floor made of pieces behaves like a single one.
template <class Accepts>
void addContacts(const Contact& prototype, std::span<const Collider> obstacles, const glm::dvec3& step, double margin,
                 std::vector<Contact>& contacts, const Accepts& accepts) {
  const TravellerTransform& transform = prototype.body->transform;
  const double scale = transform.scale;
  std::vector<ShapePair> pairs;
  for (const ConvexShape& shape : prototype.body->shapes) {
    for (const Collider& obstacle : obstacles) {
      const glm::dvec3 relative = step - obstacle.stepAt(transform.centre);
      std::optional<ShapePair> pair = collidePair(shape, relative, *obstacle.shape, margin, scale);
      if (!pair) continue;
      pair->motion = obstacle.motion;
      pair->step = relative;
      pairs.push_back(*pair);
    }
  }
  const bool isOnFineMesh = std::ranges::count_if(pairs, [](const ShapePair& pair) {
                              return pair.obstacle->isTriangle;
                            }) > kMaxCoarseTriangles;
  if (isOnFineMesh) thinTrianglePairs(pairs, transform);
  fixInternalEdges(pairs, scale);
  const std::size_t first = contacts.size();
  std::vector<const ShapePair*> firstPairs;  // of each new contact
  for (const ShapePair& pair : pairs) {
    const glm::dvec3 normal = pair.gap.normal;
    std::vector<ManifoldPoint> manifold = manifoldOf(*pair.shape, pair.offset, *pair.obstacle, pair.gap);
    const double closing = std::max(0.0, -glm::dot(normal, pair.step));
    std::erase_if(manifold, [&](const ManifoldPoint& candidate) { return candidate.gap > margin + closing; });
    if (std::ranges::none_of(manifold, accepts, &ManifoldPoint::point)) continue;

    const auto merges = [&](const ShapePair* other) {
      return other->motion == pair.motion && glm::dot(other->gap.normal, normal) > 1 - 1e-6;
    };
    const std::size_t index = first + (std::ranges::find_if(firstPairs, merges) - firstPairs.begin());
    if (index == contacts.size()) {
      firstPairs.push_back(&pair);
      contacts.emplace_back(prototype).normal = normal;
      if (pair.motion) contacts.back().surface = *pair.motion;
    }
    for (const ManifoldPoint& candidate : manifold) {
      double gap = candidate.gap - glm::dot(normal, pair.offset);
      if (gap < 0) gap = std::clamp(gap + kPenetrationSlop * scale, -kMaxPenetration * scale, 0.0);
      contacts[index].points.push_back({candidate.point + normal * candidate.gap - pair.offset, candidate.point, gap});
    }
  }
  for (std::size_t index = first, end = contacts.size(); index < end; ++index) {
    adjustRestitution(contacts[index], firstPairs[index - first]->step);
    if (auto speculative = splitOffSpeculative(contacts[index])) contacts.push_back(std::move(*speculative));
  }
  std::vector<bool> isUsed(prototype.body->cachedContacts.size());
  for (Contact& contact : std::span(contacts).subspan(first)) {
    reduceManifold(contact, isOnFineMesh ? kFineMeshGapWeight : 1);
    warmStart(contact, isUsed);
  }
}

}  // namespace

void collideWithWorld(RigidBody& body, const CollisionWorld& collisionWorld, std::vector<Contact>& contacts) {
  const Colliders colliders(collisionWorld, body.regions);
  const Contact prototype{
      .body = &body, .friction = body.material.friction * kWorldFriction, .restitution = body.material.bounce};
  const auto acceptsAll = [](const glm::dvec3& /*point*/) { return true; };
  addContacts(prototype, colliders.all(), body.predictedVelocity() * kTick, body.contactMargin(), contacts, acceptsAll);
}

void collideWithNeighbour(RigidBody& body, const Neighbour& neighbour, std::vector<Contact>& contacts) {
  auto& other = static_cast<RigidBody&>(*neighbour.traveller);
  const Contact prototype{.body = &body,
                          .other = &other,
                          .warp = neighbour.isWarped ? std::optional(neighbour.warp) : std::nullopt,
                          .friction = body.material.friction * other.material.friction,
                          .restitution = std::max(body.material.bounce, other.material.bounce)};
  const glm::dvec3 velocity =
      body.predictedVelocity() - neighbour.warp.velocityOf(other.transform.centre, other.predictedVelocity());
  const double margin = std::max(body.contactMargin(), other.contactMargin() * scaleOf(neighbour.warp.now));
  std::vector<Collider> obstacles;
  for (const ConvexShape& shape : neighbour.shapes()) obstacles.push_back({&shape});
  const bool clearOfPortals = body.regions.size() == 1 && other.regions.size() == 1;
  addContacts(prototype, obstacles, velocity * kTick, margin, contacts,
              [&](const glm::dvec3& point) { return clearOfPortals || neighbour.sharesPoint(body.transform, point); });
}

void adaptToCharacter(const CharacterProxy& character, std::span<Contact> contacts) {
  const double scale = character.transform.scale;
  const double weight = character.mass * glm::length(character.transform.gravity()) / scale;
  for (Contact& contact : contacts) {
    contact.isOneWay = contact.other && contact.other == character.heldBody;
    const bool isUnderfoot = character.groundUp && contact.other == character.groundBody &&
                             glm::dot(contact.normal, *character.groundUp) > 0.1 &&
                             contact.points[0].gap < kCoplanarTolerance * scale;
    if (isUnderfoot) {
      // The player stands still on a slope or an edge, so its weight acts straight down.
      contact.normal = *character.groundUp;
      contact.friction = weight > 0 ? kMaxPushForce / weight : 0;
      contact.restitution = 0;
      for (Contact::Point& each : contact.points) each.gap = 0;
      continue;
    }
    // Widen the gap by the player's step away; otherwise it would slow a body that follows it.
    const double stepAway = std::max(0.0, glm::dot(contact.normal, character.ownVelocity)) * kTick;
    for (Contact::Point& each : contact.points) each.gap += stepAway;
    if (!contact.isOneWay) contact.friction = 0;
  }
}

void cacheImpulses(const Contact& contact) {
  const TravellerTransform& transform = contact.body->transform;
  const glm::dquat toBody = glm::conjugate(transform.rotation);
  for (const Contact::Point& point : contact.points) {
    contact.body->cachedContacts.push_back({contact.other, toLocal(transform, point.onBody - transform.centre),
                                            toBody * contact.normal, point.impulse / impulseUnit(transform),
                                            toBody * contact.frictionDirection});
  }
}

}  // namespace limen::physics
