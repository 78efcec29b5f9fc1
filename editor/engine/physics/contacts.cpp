#include "editor/engine/physics/contacts.h"

#include <ranges>

#include "editor/engine/level/walks.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/physics/narrow_phase.h"

namespace limen::physics {
namespace {

constexpr double kWorldFriction = 0.6;
// Lengths, at scale 1.
constexpr double kContactTolerance = 1e-4;
constexpr double kCoplanarTolerance = 1.5e-3;  // surfaces whose heights differ by less are one surface
constexpr double kPenetrationSlop = 1e-4;
constexpr double kMaxPenetration = 0.05;  // deeper overlaps are resolved no faster than this one
constexpr double kCacheMatchDistance = 0.02;
constexpr double kMinBounceSpeed = 0.3;  // m/s

/// One of a body's shapes and an obstacle, now or at their time of impact.
struct ShapePair {
  const ConvexShape* shape = nullptr;
  const ConvexShape* obstacle = nullptr;
  glm::dvec3 offset{0};
  Separation gap;
  bool isInternalEdge = false;

  double currentGap() const { return gap.distance - glm::dot(gap.normal, offset); }
};

std::optional<ShapePair> collidePair(const ConvexShape& shape, const glm::dvec3& step, const ConvexShape& obstacle,
                                     double margin, double scale) {
  Aabb swept = shape.bounds;
  swept.include({shape.bounds.min + step, shape.bounds.max + step});
  if (!swept.grown(margin).overlaps(obstacle.bounds)) return {};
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
/// the choice is the same on both sides of a portal.
void reduceManifold(Contact& contact) {
  std::vector<Contact::Point>& points = contact.points;
  const TravellerTransform& transform = contact.body->transform;
  const glm::dvec3 tieBreaker = transform.rotation * glm::dvec3(0.71, 0.57, 0.41);
  std::vector<Contact::Point> kept;
  const auto keepBest = [&](const auto& score) {
    const Contact::Point& best =
        *std::ranges::max_element(points, {}, [&](const Contact::Point& point) { return score(point) - point.gap; });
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

void warmStart(Contact& contact) {
  RigidBody& body = *contact.body;
  const glm::dvec3 normal = glm::conjugate(body.transform.rotation) * contact.normal;
  for (Contact::Point& point : contact.points) {
    const glm::dvec3 localPoint = toLocal(body.transform, point.onBody - body.transform.centre);
    for (CachedContact& cached : body.cachedContacts) {
      if (cached.other != contact.other || cached.impulse == 0 || glm::dot(cached.normal, normal) < 0.95) continue;
      if (glm::distance(cached.point, localPoint) > kCacheMatchDistance) continue;
      point.impulse = std::exchange(cached.impulse, 0) * impulseUnit(body.transform);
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

/// Pairs with the same normal merge into one contact, so a floor made of pieces behaves like a single one.
template <class Obstacles, class Accepts>
void addContacts(const Contact& prototype, const Obstacles& obstacles, const glm::dvec3& step, double margin,
                 std::vector<Contact>& contacts, const Accepts& accepts) {
  const double scale = prototype.body->transform.scale;
  std::vector<ShapePair> pairs;
  for (const ConvexShape& shape : prototype.body->shapes) {
    for (const ConvexShape& obstacle : obstacles) {
      if (const auto pair = collidePair(shape, step, obstacle, margin, scale)) pairs.push_back(*pair);
    }
  }
  fixInternalEdges(pairs, scale);
  const std::size_t first = contacts.size();
  for (const ShapePair& pair : pairs) {
    const glm::dvec3 normal = pair.gap.normal;
    std::vector<ManifoldPoint> manifold = manifoldOf(*pair.shape, pair.offset, *pair.obstacle, pair.gap);
    const double closing = std::max(0.0, -glm::dot(normal, step));
    std::erase_if(manifold, [&](const ManifoldPoint& candidate) { return candidate.gap > margin + closing; });
    if (std::ranges::none_of(manifold, accepts, &ManifoldPoint::point)) continue;

    auto contact = std::find_if(contacts.begin() + first, contacts.end(),
                                [&](const Contact& other) { return glm::dot(other.normal, normal) > 1 - 1e-6; });
    if (contact == contacts.end()) {
      contact = contacts.insert(contact, prototype);
      contact->normal = normal;
    }
    for (const ManifoldPoint& candidate : manifold) {
      double gap = candidate.gap - glm::dot(normal, pair.offset);
      if (gap < 0) gap = std::clamp(gap + kPenetrationSlop * scale, -kMaxPenetration * scale, 0.0);
      contact->points.push_back({candidate.point + normal * candidate.gap - pair.offset, candidate.point, gap});
    }
  }
  for (std::size_t index = first, end = contacts.size(); index < end; ++index) {
    adjustRestitution(contacts[index], step);
    if (auto speculative = splitOffSpeculative(contacts[index])) contacts.push_back(std::move(*speculative));
  }
  for (Contact& contact : std::span(contacts).subspan(first)) {
    reduceManifold(contact);
    warmStart(contact);
  }
}

}  // namespace

void collideWithStatic(RigidBody& body, const CollisionWorld& collisionWorld, std::vector<Contact>& contacts) {
  const StaticColliders colliders(collisionWorld, body.regions);
  const auto obstacles = colliders.shapes() | std::views::transform([](const auto* shape) -> auto& { return *shape; });
  const Body& settings = *body.object->body;
  const Contact prototype{
      .body = &body, .friction = settings.friction * kWorldFriction, .restitution = settings.bounce};
  const auto acceptsAll = [](const glm::dvec3& /*point*/) { return true; };
  addContacts(prototype, obstacles, body.predictedStep(), body.contactMargin(), contacts, acceptsAll);
}

void collideWithNeighbour(RigidBody& body, const Neighbour& neighbour, std::vector<Contact>& contacts) {
  const Body& settings = *body.object->body;
  Contact prototype{.body = &body, .friction = settings.friction * kWorldFriction, .restitution = settings.bounce};
  glm::dvec3 step = body.predictedStep();
  double margin = body.contactMargin();
  prototype.isWithPlayer = neighbour.traveller->mass == 0;
  if (!prototype.isWithPlayer) {
    auto& other = static_cast<RigidBody&>(*neighbour.traveller);
    prototype.other = &other;
    if (neighbour.isWarped) prototype.warp = neighbour.warp;
    prototype.friction = settings.friction * other.object->body->friction;
    prototype.restitution = std::max(settings.bounce, other.object->body->bounce);
    step -= transformVector(neighbour.warp, other.predictedStep());
    margin = std::max(margin, other.contactMargin() * scaleOf(neighbour.warp));
  }

  const bool clearOfPortals = body.regions.size() == 1 && neighbour.traveller->regions.size() == 1;
  const std::size_t first = contacts.size();
  addContacts(prototype, neighbour.shapes(), step, margin, contacts,
              [&](const glm::dvec3& point) { return clearOfPortals || neighbour.sharesPoint(body.transform, point); });
  if (!prototype.isWithPlayer) return;

  // The player is immovable in the solver, so widen the gap by its step away; otherwise it would slow a body behind it.
  const glm::dvec3 playerStep = transformVector(neighbour.warp, neighbour.traveller->velocity) * kTick;
  for (Contact& contact : std::span(contacts).subspan(first)) {
    for (Contact::Point& point : contact.points) point.gap += std::max(0.0, -glm::dot(contact.normal, playerStep));
  }
}

void cacheImpulses(const Contact& contact) {
  const TravellerTransform& transform = contact.body->transform;
  const glm::dvec3 normal = glm::conjugate(transform.rotation) * contact.normal;
  for (const Contact::Point& point : contact.points) {
    contact.body->cachedContacts.push_back({contact.other, toLocal(transform, point.onBody - transform.centre), normal,
                                            point.impulse / impulseUnit(transform)});
  }
}

}  // namespace limen::physics
