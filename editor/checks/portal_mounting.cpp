// Checks for badly mounted portals: facing into the wall, sunk, hovering, or overhanging its edge.
#include "editor/checks/checks.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/solid_intervals.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

constexpr double kMountTolerance = 1.05 * kFlushTolerance;
/// In portal heights. A portal further than this from a wall is free-standing on purpose.
constexpr double kMaxHover = 0.05;
/// A fraction of the portal's size. A smaller overhang is not visible.
constexpr double kOverhangTolerance = 0.01;
constexpr std::size_t kMaxRimPoints = 16;

/// The solids on a ray along the portal's normal, through one point of the opening.
struct WallSample {
  glm::dvec3 point{0};
  std::optional<SolidInterval> covering;  ///< the solid that covers the portal's front
  std::optional<SolidInterval> behind;
  std::optional<SolidInterval> ahead;

  bool isCovered() const { return covering.has_value(); }
  bool isFlush() const { return !covering && behind && behind->to >= -kMountTolerance; }
};

WallSample sampleWallAt(const Geometry& geometry, const Portal& portal, const glm::dvec3& point) {
  const double range = portal.size.y;
  const double hover = std::max(kMaxHover * range, 2 * kFlushTolerance);
  WallSample sample{point};
  for (const auto& interval : solidIntervalsAlong(geometry, portal.space, {point, frontOf(portal)}, -range, range)) {
    if (interval.to <= kMountTolerance) {
      if (interval.to > -hover) sample.behind = interval;
    } else if (interval.from <= kMountTolerance) {
      sample.covering = interval;
    } else if (interval.from < hover && !sample.ahead) {
      sample.ahead = interval;
    }
  }
  return sample;
}

/// Samples the centre, then rings from the inside out. The last ring, from `rimStart`, is just inside the outline.
std::vector<WallSample> sampleWall(const Geometry& geometry, const Portal& portal, std::size_t& rimStart) {
  const std::vector<glm::dvec3> vertices = openingOf(portal).vertices;
  std::vector<glm::dvec3> rim;
  glm::dvec3 centre(0);
  const std::size_t stride = (vertices.size() + kMaxRimPoints - 1) / kMaxRimPoints;
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    const glm::dvec3& next = vertices[(index + 1) % vertices.size()];
    const bool isLong = glm::distance(vertices[index], next) > 0.3 * std::min(portal.size.x, portal.size.y);
    if (index % stride == 0 || isLong) rim.push_back(vertices[index]);
    if (isLong) rim.insert(rim.end(), {(vertices[index] + next) / 2.0, next});
  }
  for (const glm::dvec3& point : rim) centre += point / static_cast<double>(rim.size());
  std::vector<WallSample> samples{sampleWallAt(geometry, portal, centre)};
  for (const double fraction : {0.3, 0.65, 1 - 2 * kOverhangTolerance}) {
    rimStart = samples.size();
    for (const glm::dvec3& point : rim)
      samples.push_back(sampleWallAt(geometry, portal, glm::mix(centre, point, fraction)));
  }
  return samples;
}

/// The portal moved onto the plane, facing along its normal.
Portal laidFlush(Portal portal, const Plane& plane) {
  glm::dmat3 rotation = rotationMatrix(portal.rotation);
  if (glm::dot(rotation[2], plane.normal) < 0) rotation *= rotationMatrix({0, 180, 0});
  const glm::dvec3 position = portal.position - plane.normal * plane.distanceTo(portal.position);
  setPose(portal, poseFrom(position, rotationBetween(rotation[2], plane.normal) * rotation));
  return portal;
}

/// The portal slid along the face until it is wholly on it. Empty if it does not fit.
std::optional<Portal> slidOnto(Portal portal, const Polygon& face) {
  const std::vector<glm::dvec3> vertices = openingOf(portal).vertices;
  glm::dvec3 shift(0);
  for (int round = 0; round < 16; ++round) {
    const glm::dvec3 before = shift;
    for (std::size_t index = 0; index < face.vertices.size(); ++index) {
      const glm::dvec3 side = face.vertices[(index + 1) % face.vertices.size()] - face.vertices[index];
      const Plane edge = Plane::through(face.vertices[index], glm::normalize(glm::cross(side, face.plane.normal)));
      for (const glm::dvec3& vertex : vertices) shift -= edge.normal * std::max(0.0, edge.distanceTo(vertex + shift));
    }
    if (std::ranges::all_of(vertices, [&](const glm::dvec3& one) { return projectsInside(face, one + shift); })) {
      portal.position = roundNoise(portal.position + shift);
      return portal;
    }
    if (shift == before) break;
  }
  return {};
}

class MountingCheck {
 public:
  MountingCheck(const Geometry& geometry, const Portal& portal, Problems& problems)
      : geometry_(geometry), portal_(portal), problems_(problems), samples_(sampleWall(geometry, portal, rimStart_)) {}

  void run() {
    if (isMostly(&WallSample::isCovered)) return checkCovered(*std::ranges::find_if(samples_, &WallSample::isCovered));
    if (isMostly([](const WallSample& one) { return one.isFlush() || one.covering; })) return checkOverhang();
    const auto facesWall = [&](const WallSample& one) {
      return !one.behind && (one.covering || (one.ahead && !isGlass(geometry_.level(), *one.ahead->first)));
    };
    if (!portal_.twoSided && isMostly(facesWall)) return reportFacingWall(*std::ranges::find_if(samples_, facesWall));
    checkHovering();
  }

 private:
  /// Two thirds suffice, since a floor may hide part of the portal and part may overhang the wall.
  bool isMostly(const std::function<bool(const WallSample&)>& test) const {
    return std::ranges::count_if(samples_, test) * 3 >= std::ssize(samples_) * 2;
  }

  Plane planeAt(const WallSample& sample, double distance, const glm::dvec3& normal) const {
    return Plane::through(sample.point + frontOf(portal_) * distance, normal);
  }

  void reportFacingWall(const WallSample& sample) {
    const SolidInterval& wall = sample.covering ? *sample.covering : *sample.ahead;
    addWarning(problems_, portal_, "portal-faces-wall", "faces into " + inQuotes(wall.first->id),
               portalFix("Turn Round", laidFlush(portal_, planeAt(sample, wall.from, wall.fromNormal))));
  }

  /// A two-sided portal may be meant to be entered from its back.
  void checkCovered(const WallSample& sample) {
    const SolidInterval& wall = *sample.covering;
    if (portal_.twoSided && wall.from >= -kMountTolerance) return;
    if (-wall.from < wall.to - kFlushTolerance) return reportFacingWall(sample);
    addWarning(problems_, portal_, "portal-sunk", "is sunk " + lengthText(wall.to) + " into " + inQuotes(wall.last->id),
               portalFix("Bring to the Surface", laidFlush(portal_, planeAt(sample, wall.to, wall.toNormal))));
  }

  /// Only a flat face counts, since a curved pillar falls away from any portal. One that does not hover may overhang.
  void checkHovering() {
    const auto hovers = [](const WallSample& one) { return !one.covering && one.behind && !one.isFlush(); };
    const auto first = std::ranges::find_if(samples_, hovers);
    if (first == samples_.end()) return checkOverhang();
    const SolidInterval& wall = *first->behind;
    const Plane plane = planeAt(*first, wall.to, wall.toNormal);
    const auto isOnPlane = [&](const WallSample& one) {
      const std::optional<SolidInterval>& interval = one.covering ? one.covering : one.behind;
      return interval && std::abs(plane.distanceTo(one.point + frontOf(portal_) * interval->to)) < kFlushTolerance;
    };
    if (!isMostly(isOnPlane)) return checkOverhang();
    addWarning(problems_, portal_, "portal-hovers",
               "hovers " + lengthText(-wall.to) + " off " + inQuotes(wall.last->id),
               portalFix("Lay Flush", laidFlush(portal_, plane)));
  }

  /// A portal that fills a doorway, or only touches a wall, is not mounted and so cannot overhang.
  void checkOverhang() {
    const auto inner = std::span(samples_).first(rimStart_);
    const auto hasNoWall = [](const WallSample& one) { return !one.covering && !one.behind; };
    if (std::ranges::count_if(inner, &WallSample::isFlush) * 4 < std::ssize(inner)) return;
    if (std::ranges::none_of(std::span(samples_).subspan(rimStart_), hasNoWall)) return;
    const WallSample& flush = *std::ranges::find_if(inner, &WallSample::isFlush);
    const Object& wall = *flush.behind->last;
    const std::optional<Polygon> face = faceAt(wall, flush.point, frontOf(portal_));
    const std::optional<Portal> slid = face ? slidOnto(portal_, *face) : std::nullopt;
    addWarning(problems_, portal_, "portal-overhangs", "hangs over the edge of " + inQuotes(wall.id),
               slid && slid->position != portal_.position ? portalFix("Slide onto the Wall", *slid) : Fix());
  }

  const Geometry& geometry_;
  const Portal& portal_;
  Problems& problems_;
  std::size_t rimStart_ = 0;
  std::vector<WallSample> samples_;
};

}  // namespace

void checkMounting(const Reachability& reachability, Problems& problems) {
  const Geometry& geometry = reachability.geometry();
  geometry.level().portals.forEach([&](const Portal& portal) { MountingCheck(geometry, portal, problems).run(); });
}

}  // namespace limen::checks
