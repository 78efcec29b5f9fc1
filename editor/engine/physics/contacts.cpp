#include "editor/engine/physics/contacts.h"

#include <ranges>

#include "editor/engine/level/walks.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/physics/narrow_phase.h"

namespace limen::physics {
namespace {

constexpr double kSceneryFriction = 0.6;
// Lengths, at scale 1.
constexpr double kTouching = 1e-4;
constexpr double kLevelSeam = 1.5e-3;  // surfaces whose heights differ by less are one surface
constexpr double kRestingOverlap = 1e-4;
constexpr double kDeepestOverlap = 0.05;  // deeper ones are undone no faster than this one
constexpr double kSamePoint = 0.02;
/// Slower than this, in metres a second, nothing bounces.
constexpr double kSlowestBounce = 0.3;

/// A body's hull and an obstacle, now or at the moment when they would meet.
struct Meeting {
  const ConvexShape* own = nullptr;
  const ConvexShape* obstacle = nullptr;
  glm::dvec3 shift{0};
  Separation gap;
  bool isSeam = false;

  double gapNow() const { return gap.width - glm::dot(gap.normal, shift); }
};

std::optional<Meeting> meet(const ConvexShape& own, const glm::dvec3& step, const ConvexShape& obstacle, double margin,
                            double scale) {
  Aabb swept = own.bounds;
  swept.include({own.bounds.low + step, own.bounds.high + step});
  if (!swept.grown(margin).overlaps(obstacle.bounds)) return {};
  const Separation gap = gapBetween(own, {}, obstacle);
  const double closing = std::max(0.0, -glm::dot(gap.normal, step));
  if (gap.width - closing > margin) return {};
  if (gap.width >= closing || gap.width <= 2 * kTouching * scale) return Meeting{&own, &obstacle, {}, gap};
  // The plane between them is in the way, but the obstacle itself may not be.
  const auto impact = sweep(own, step, obstacle, kTouching * scale, kTouching * scale / 2);
  if (!impact) return {};
  const glm::dvec3 shift = step * impact->fraction;
  return Meeting{&own, &obstacle, shift, gapBetween(own, shift, obstacle)};
}

/// An obstacle that does not rise above the surface that the body is already on continues that surface: its edge
/// must not trip the body.
void smoothSeams(std::vector<Meeting>& meetings, double scale) {
  std::ranges::stable_sort(meetings, std::greater{}, &Meeting::gapNow);
  for (Meeting& meeting : meetings) {
    for (const Meeting& surface : std::views::reverse(meetings)) {
      const glm::dvec3 normal = surface.gap.normal;
      if (surface.isSeam || surface.own != meeting.own || glm::dot(normal, meeting.gap.normal) > 1 - 1e-9) continue;
      if (meeting.obstacle->extent(normal) > surface.obstacle->extent(normal) + kLevelSeam * scale) continue;
      meeting.gap.normal = normal;
      meeting.isSeam = true;
      break;
    }
  }
  std::erase_if(meetings, [](const Meeting& meeting) {
    return meeting.isSeam && (meeting.own->isRound() || meeting.obstacle->isRound());
  });
}

/// Points that do not touch yet get a contact of their own, so that they never displace one that bears weight.
std::optional<Contact> takeLaterPoints(Contact& contact) {
  const double nearest = std::ranges::min(contact.points, {}, &Contact::Point::gap).gap;
  const double limit = std::max(0.0, nearest) + kLevelSeam * contact.body->where.scale;
  const auto isLater = [&](const Contact::Point& point) { return point.gap > limit; };
  if (std::ranges::none_of(contact.points, isLater)) return {};
  Contact later = contact;
  std::erase_if(later.points, std::not_fn(isLater));
  std::erase_if(contact.points, isLater);
  return later;
}

/// Keeps the deepest point and three that span the most area. Ties are broken in the body's own frame, so that the
/// choice is the same on both sides of a portal.
void keepFour(Contact& contact) {
  std::vector<Contact::Point>& points = contact.points;
  const TravellerTransform& where = contact.body->where;
  const glm::dvec3 skew = where.turn * glm::dvec3(0.71, 0.57, 0.41);
  std::vector<Contact::Point> kept;
  const auto keepBest = [&](const auto& score) {
    const Contact::Point& best =
        *std::ranges::max_element(points, {}, [&](const Contact::Point& point) { return score(point) - point.gap; });
    const auto same = [&](const Contact::Point& point) {
      return glm::distance(point.own, best.own) < kTouching * where.scale;
    };
    if (std::ranges::none_of(kept, same)) kept.push_back(best);
  };
  keepBest([&](const Contact::Point& point) { return 0.01 * glm::dot(skew, point.own - where.centre); });
  const glm::dvec3 first = kept.front().own;
  keepBest([&](const Contact::Point& point) { return glm::distance(point.own, first); });
  if (kept.size() > 1) {
    const glm::dvec3 line = kept.back().own - first;
    const glm::dvec3 across = glm::cross(contact.normal, line) / glm::length(line);
    keepBest([&](const Contact::Point& point) { return glm::dot(across, point.own - first); });
    keepBest([&](const Contact::Point& point) { return -glm::dot(across, point.own - first); });
  }
  points = std::move(kept);
}

glm::dvec3 inOwnFrame(const TravellerTransform& where, const glm::dvec3& point) {
  return glm::conjugate(where.turn) * (point - where.centre) / where.scale;
}

double impulseUnit(const TravellerTransform& where) { return where.scale * where.scale * where.scale * where.scale; }

void recall(Contact& contact) {
  RigidBody& body = *contact.body;
  const glm::dvec3 normal = glm::conjugate(body.where.turn) * contact.normal;
  for (Contact::Point& point : contact.points) {
    const glm::dvec3 own = inOwnFrame(body.where, point.own);
    for (CachedContact& memory : body.memories) {
      if (memory.other != contact.other || memory.impulse == 0 || glm::dot(memory.normal, normal) < 0.95) continue;
      if (glm::distance(memory.point, own) > kSamePoint) continue;
      point.impulse = std::exchange(memory.impulse, 0) * impulseUnit(body.where);
      break;
    }
  }
}

/// Bullet bounces at once, whatever the gap. So a contact bounces only in the tick in which it closes, and then as
/// if it had no gap.
void timeBounce(Contact& contact, const glm::dvec3& step) {
  const double closing = -glm::dot(contact.normal, step);
  const double nearest = std::ranges::min(contact.points, {}, &Contact::Point::gap).gap;
  if (closing <= nearest || closing < kSlowestBounce * kTick * contact.body->where.scale) contact.bounce = 0;
  if (contact.bounce == 0 || nearest <= 0) return;
  for (Contact::Point& point : contact.points) point.gap -= nearest;
}

/// Meetings with the same normal make one contact, so a floor in pieces acts as a whole one does.
template <class Accepts>
void addContacts(const Contact& pattern, const std::vector<Meeting>& meetings, const glm::dvec3& step, double margin,
                 std::vector<Contact>& contacts, const Accepts& accepts) {
  const double scale = pattern.body->where.scale;
  const std::size_t first = contacts.size();
  for (const Meeting& meeting : meetings) {
    const glm::dvec3 normal = meeting.gap.normal;
    std::vector<ManifoldPoint> touches = touchPoints(*meeting.own, meeting.shift, *meeting.obstacle, meeting.gap);
    const double closing = std::max(0.0, -glm::dot(normal, step));
    std::erase_if(touches, [&](const ManifoldPoint& touch) { return touch.gap > margin + closing; });
    if (std::ranges::none_of(touches, accepts, &ManifoldPoint::point)) continue;

    auto contact = std::find_if(contacts.begin() + first, contacts.end(),
                                [&](const Contact& other) { return glm::dot(other.normal, normal) > 1 - 1e-6; });
    if (contact == contacts.end()) {
      contact = contacts.insert(contact, pattern);
      contact->normal = normal;
    }
    for (const ManifoldPoint& touch : touches) {
      double gap = touch.gap - glm::dot(normal, meeting.shift);
      if (gap < 0) gap = std::clamp(gap + kRestingOverlap * scale, -kDeepestOverlap * scale, 0.0);
      contact->points.push_back({touch.point + normal * touch.gap - meeting.shift, touch.point, gap});
    }
  }
  for (std::size_t index = first, end = contacts.size(); index < end; ++index) {
    timeBounce(contacts[index], step);
    if (auto later = takeLaterPoints(contacts[index])) contacts.push_back(std::move(*later));
  }
  for (Contact& contact : std::span(contacts).subspan(first)) {
    keepFour(contact);
    recall(contact);
  }
}

}  // namespace

void touchScenery(RigidBody& body, const CollisionWorld& stage, std::vector<Contact>& contacts) {
  const StaticColliders scenery(stage, body.windows);
  const glm::dvec3 step = body.freeStep();
  const double margin = body.margin();
  std::vector<Meeting> meetings;
  for (const ConvexShape& own : body.hulls) {
    for (const ConvexShape* obstacle : scenery.hulls()) {
      if (const auto meeting = meet(own, step, *obstacle, margin, body.where.scale)) meetings.push_back(*meeting);
    }
  }
  smoothSeams(meetings, body.where.scale);
  const Body& settings = *body.object->body;
  const Contact pattern{.body = &body, .friction = settings.friction * kSceneryFriction, .bounce = settings.bounce};
  addContacts(pattern, meetings, step, margin, contacts, [](const glm::dvec3& /*point*/) { return true; });
}

void touchNeighbour(RigidBody& body, const Neighbour& neighbour, std::vector<Contact>& contacts) {
  const Body& settings = *body.object->body;
  Contact pattern{.body = &body, .friction = settings.friction * kSceneryFriction, .bounce = settings.bounce};
  glm::dvec3 step = body.freeStep();
  double margin = body.margin();
  pattern.isWithPlayer = neighbour.traveller->mass == 0;
  if (!pattern.isWithPlayer) {
    auto& other = static_cast<RigidBody&>(*neighbour.traveller);
    pattern.other = &other;
    if (neighbour.isWarped) pattern.warp = neighbour.warp;
    pattern.friction = settings.friction * other.object->body->friction;
    pattern.bounce = std::max(settings.bounce, other.object->body->bounce);
    step -= transformVector(neighbour.warp, other.freeStep());
    margin = std::max(margin, other.margin() * scaleOf(neighbour.warp));
  }

  std::vector<Meeting> meetings;
  for (const ConvexShape& own : body.hulls) {
    for (const ConvexShape& obstacle : neighbour.hulls()) {
      if (const auto meeting = meet(own, step, obstacle, margin, body.where.scale)) meetings.push_back(*meeting);
    }
  }
  smoothSeams(meetings, body.where.scale);
  const bool clearOfPortals = body.windows.size() == 1 && neighbour.traveller->windows.size() == 1;
  const std::size_t first = contacts.size();
  addContacts(pattern, meetings, step, margin, contacts,
              [&](const glm::dvec3& point) { return clearOfPortals || neighbour.shares(body.where, point); });
  if (!pattern.isWithPlayer) return;

  // The player does not give way, but neither does it hold up what follows it.
  const glm::dvec3 playerStep = transformVector(neighbour.warp, neighbour.traveller->velocity) * kTick;
  for (Contact& contact : std::span(contacts).subspan(first)) {
    for (Contact::Point& point : contact.points) point.gap += std::max(0.0, -glm::dot(contact.normal, playerStep));
  }
}

void remember(const Contact& contact) {
  const TravellerTransform& where = contact.body->where;
  const glm::dvec3 normal = glm::conjugate(where.turn) * contact.normal;
  for (const Contact::Point& point : contact.points) {
    contact.body->memories.push_back(
        {contact.other, inOwnFrame(where, point.own), normal, point.impulse / impulseUnit(where)});
  }
}

}  // namespace limen::physics
