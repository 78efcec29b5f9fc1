// Portals that do not lie well on their wall: facing into it, sunk, hovering, or hanging over its edge.
#include "editor/checks/checks.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/solid_intervals.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

constexpr double kFlushEnough = 1.05 * kFlushTolerance;
/// In the portal's heights. Further from a wall, it stands free on purpose.
constexpr double kHoverShare = 0.05;
/// Of its size. Less of an overhang does not show.
constexpr double kRimShare = 0.01;
constexpr std::size_t kMaxRimPoints = 16;

/// What lies on the line through one point of the opening, which runs toward the portal's front.
struct Sounding {
  glm::dvec3 point{0};
  std::optional<SolidInterval> around;  ///< that covers its front
  std::optional<SolidInterval> behind;
  std::optional<SolidInterval> ahead;

  bool isFlush() const { return !around && behind && behind->to >= -kFlushEnough; }
};

Sounding soundingAt(const Geometry& geometry, const Portal& portal, const glm::dvec3& point) {
  const double reach = portal.size.y;
  const double hover = std::max(kHoverShare * reach, 2 * kFlushTolerance);
  Sounding sounding{point};
  for (const SolidInterval& span : spansAlong(geometry, portal.space, {point, frontOf(portal)}, -reach, reach)) {
    if (span.to <= kFlushEnough) {
      if (span.to > -hover) sounding.behind = span;
    } else if (span.from <= kFlushEnough) {
      sounding.around = span;
    } else if (span.from < hover && !sounding.ahead) {
      sounding.ahead = span;
    }
  }
  return sounding;
}

/// The middle first, and then rings from the inside out. The last is just within the rim.
std::vector<Sounding> soundingsOf(const Geometry& geometry, const Portal& portal, std::size_t& rimStart) {
  const std::vector<glm::dvec3> corners = openingOf(portal).corners;
  std::vector<glm::dvec3> rim;
  glm::dvec3 middle(0);
  const std::size_t stride = (corners.size() + kMaxRimPoints - 1) / kMaxRimPoints;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const glm::dvec3& next = corners[(index + 1) % corners.size()];
    const bool isLong = glm::distance(corners[index], next) > 0.3 * std::min(portal.size.x, portal.size.y);
    if (index % stride == 0 || isLong) rim.push_back(corners[index]);
    if (isLong) rim.insert(rim.end(), {(corners[index] + next) / 2.0, next});
  }
  for (const glm::dvec3& point : rim) middle += point / static_cast<double>(rim.size());
  std::vector<Sounding> soundings{soundingAt(geometry, portal, middle)};
  for (const double share : {0.3, 0.65, 1 - 2 * kRimShare}) {
    rimStart = soundings.size();
    for (const glm::dvec3& point : rim)
      soundings.push_back(soundingAt(geometry, portal, glm::mix(middle, point, share)));
  }
  return soundings;
}

/// Laid on a plane, facing out of it.
Portal seated(Portal portal, const Plane& plane) {
  glm::dmat3 turn = rotationMatrix(portal.rotation);
  if (glm::dot(turn[2], plane.normal) < 0) turn *= rotationMatrix({0, 180, 0});
  const glm::dvec3 place = portal.position - plane.normal * plane.distanceTo(portal.position);
  setPose(portal, poseFrom(place, turnBetween(turn[2], plane.normal) * turn));
  return portal;
}

/// Slid along a face until it is on it, if it fits there.
std::optional<Portal> slidOnto(Portal portal, const Polygon& face) {
  const std::vector<glm::dvec3> corners = openingOf(portal).corners;
  glm::dvec3 shift(0);
  for (int round = 0; round < 16; ++round) {
    const glm::dvec3 before = shift;
    for (std::size_t index = 0; index < face.corners.size(); ++index) {
      const glm::dvec3 side = face.corners[(index + 1) % face.corners.size()] - face.corners[index];
      const Plane edge = Plane::through(face.corners[index], glm::normalize(glm::cross(side, face.plane.normal)));
      for (const glm::dvec3& corner : corners) shift -= edge.normal * std::max(0.0, edge.distanceTo(corner + shift));
    }
    const bool fits = std::ranges::all_of(corners, [&](const glm::dvec3& one) { return covers(face, one + shift); });
    if (fits) {
      portal.position = tidy(portal.position + shift);
      return portal;
    }
    if (shift == before) break;
  }
  return {};
}

class Seating {
 public:
  Seating(const Geometry& geometry, const Portal& portal)
      : geometry_(geometry), portal_(portal), soundings_(soundingsOf(geometry, portal, rimStart_)) {}

  std::optional<Problem> problem() const {
    if (isMostly([](const Sounding& one) { return one.around.has_value(); })) return covered();
    if (isMostly([](const Sounding& one) { return one.isFlush() || one.around; })) return overhang();
    const auto facesWall = [&](const Sounding& one) {
      return !one.behind && (one.around || (one.ahead && !isGlass(geometry_.level(), *one.ahead->first)));
    };
    if (!portal_.twoSided && isMostly(facesWall)) return facingWall(*std::ranges::find_if(soundings_, facesWall));
    if (const std::optional<Problem> problem = hovering()) return problem;
    return overhang();
  }

 private:
  /// A floor may hide a little of it, and a little may hang over the wall's edge.
  bool isMostly(const std::function<bool(const Sounding&)>& test) const {
    return std::ranges::count_if(soundings_, test) * 3 >= std::ssize(soundings_) * 2;
  }

  Plane planeAt(const Sounding& sounding, double distance, const glm::dvec3& normal) const {
    return Plane::through(sounding.point + frontOf(portal_) * distance, normal);
  }

  Problem facingWall(const Sounding& sounding) const {
    const SolidInterval wall = sounding.around.value_or(sounding.ahead.value_or(SolidInterval()));
    return warningOf(portal_, "portal-faces-wall", "faces into " + inQuotes(wall.first->id),
                     becomingPortal("Turn Round", seated(portal_, planeAt(sounding, wall.from, wall.fromNormal))));
  }

  /// The back of a two-sided portal may be its way in.
  std::optional<Problem> covered() const {
    const Sounding& sounding =
        *std::ranges::find_if(soundings_, [](const Sounding& one) { return one.around.has_value(); });
    const SolidInterval wall = sounding.around.value_or(SolidInterval());
    if (portal_.twoSided && wall.from >= -kFlushEnough) return {};
    if (-wall.from < wall.to - kFlushTolerance) return facingWall(sounding);
    return warningOf(
        portal_, "portal-sunk", "is sunk " + lengthText(wall.to) + " into " + inQuotes(wall.last->id),
        becomingPortal("Bring to the Surface", seated(portal_, planeAt(sounding, wall.to, wall.toNormal))));
  }

  /// Off one flat face, that is: the curve of a pillar falls away from any portal.
  std::optional<Problem> hovering() const {
    const auto first = std::ranges::find_if(
        soundings_, [](const Sounding& one) { return !one.around && one.behind && !one.isFlush(); });
    if (first == soundings_.end()) return {};
    const SolidInterval wall = first->behind.value_or(SolidInterval());
    const Plane plane = planeAt(*first, wall.to, wall.toNormal);
    const auto isOffIt = [&](const Sounding& one) {
      const std::optional<SolidInterval>& span = one.around ? one.around : one.behind;
      return span && std::abs(plane.distanceTo(one.point + frontOf(portal_) * span->to)) < kFlushTolerance;
    };
    if (!isMostly(isOffIt)) return {};
    return warningOf(portal_, "portal-hovers", "hovers " + lengthText(-wall.to) + " off " + inQuotes(wall.last->id),
                     becomingPortal("Lay Flush", seated(portal_, plane)));
  }

  /// One that fills a doorway, or that only touches a wall, lies on none.
  std::optional<Problem> overhang() const {
    const auto inner = std::span(soundings_).first(rimStart_);
    const auto isBare = [](const Sounding& one) { return !one.around && !one.behind; };
    if (std::ranges::count_if(inner, &Sounding::isFlush) * 4 < std::ssize(inner)) return {};
    if (std::ranges::none_of(std::span(soundings_).subspan(rimStart_), isBare)) return {};
    const Sounding& held = *std::ranges::find_if(inner, &Sounding::isFlush);
    const Object& wall = *held.behind.value_or(SolidInterval()).last;
    const std::optional<Polygon> face = faceAt(wall, held.point, frontOf(portal_));
    const std::optional<Portal> slid = face ? slidOnto(portal_, *face) : std::nullopt;
    return warningOf(portal_, "portal-overhangs", "hangs over the edge of " + inQuotes(wall.id),
                     slid && slid->position != portal_.position ? becomingPortal("Slide onto the Wall", *slid) : Fix());
  }

  const Geometry& geometry_;
  const Portal& portal_;
  std::size_t rimStart_ = 0;
  std::vector<Sounding> soundings_;
};

}  // namespace

void checkSeating(const Reachability& traffic, Problems& problems) {
  traffic.level().portals.forEach([&](const Portal& portal) {
    if (auto problem = Seating(traffic.geometry(), portal).problem()) problems.push_back(std::move(*problem));
  });
}

}  // namespace limen::checks
