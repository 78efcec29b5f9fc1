#include "editor/engine/physics/narrow_phase.h"

#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include "editor/engine/physics/bullet_math.h"

namespace limen::physics {
namespace {

constexpr int kMaxAdvances = 48;

/// The nearest points of the hulls' cores, unless those overlap.
std::optional<Separation> gapOfCores(const ConvexShape& mover, const glm::dvec3& shift, const ConvexShape& obstacle) {
  // About the mover, so that precision does not depend on where in the space this is.
  const glm::dvec3 origin = mover.corners.front() + shift;
  std::vector<btVector3> points;
  points.reserve(mover.corners.size() + obstacle.corners.size());
  for (const glm::dvec3& corner : mover.corners) points.push_back(toBullet(corner + shift - origin));
  for (const glm::dvec3& corner : obstacle.corners) points.push_back(toBullet(corner - origin));
  const btVector3 unscaled(1, 1, 1);
  const btConvexPointCloudShape first(points.data(), mover.corners.size(), unscaled, false);
  const btConvexPointCloudShape second(&points[mover.corners.size()], obstacle.corners.size(), unscaled, false);

  btGjkEpaSolver2::sResults nearest{};
  const btTransform& still = btTransform::getIdentity();
  const btVector3 guess = toBullet(origin - obstacle.bounds.centre());
  if (!btGjkEpaSolver2::Distance(&first, still, &second, still, guess, nearest) || nearest.distance < 1e-9) return {};
  const glm::dvec3 normal = fromBullet(nearest.normal);
  return Separation{normal, nearest.distance - mover.radius - obstacle.radius,
                    origin + fromBullet(nearest.witnesses[1]) + normal * obstacle.radius};
}

/// The widest gap along a face's normal or across two edges.
Separation widestGap(const ConvexShape& mover, const glm::dvec3& shift, const ConvexShape& obstacle) {
  Separation best{.width = -std::numeric_limits<double>::infinity()};
  // On a near tie the earlier kind of axis wins, so that what rests on a floor is held by the floor's own normal.
  const double bias = 2e-4 * std::min(glm::length(mover.bounds.size()), glm::length(obstacle.bounds.size()));
  double handicap = 0;
  double bestScore = best.width;
  const auto consider = [&](const glm::dvec3& normal) {
    const double width = glm::dot(shift, normal) - mover.extent(-normal) - obstacle.extent(normal);
    const double score = width - (width > 0 ? std::min(handicap, width / 2) : handicap);
    if (score <= bestScore) return;
    bestScore = score;
    best = {normal, width};
  };
  if (!obstacle.isRound()) {
    for (const Polygon& face : obstacle.solid.faces) consider(face.plane.normal);
  }
  handicap = bias;
  if (!mover.isRound()) {
    for (const Polygon& face : mover.solid.faces) consider(-face.plane.normal);
  }
  handicap = 2 * bias;
  for (const glm::dvec3& first : mover.edgeDirections) {
    for (const glm::dvec3& second : obstacle.edgeDirections) {
      const glm::dvec3 across = glm::cross(first, second);
      const double length = glm::length(across);
      if (length < 1e-6) continue;
      consider(across / length);
      consider(-across / length);
    }
  }
  if (mover.isRound() && obstacle.isRound()) consider({0, 1, 0});
  return best;
}

/// Of the faces at the hull's far end along a direction, the one that looks most that way.
const Polygon& leadingFace(const ConvexShape& hull, const glm::dvec3& direction) {
  const double end = hull.extent(direction) - kEpsilon;
  const auto atEnd = [&](const glm::dvec3& corner) { return glm::dot(corner, direction) >= end; };
  return *std::ranges::max_element(hull.solid.faces, {}, [&](const Polygon& face) {
    return glm::dot(face.plane.normal, direction) + (std::ranges::any_of(face.corners, atEnd) ? 2 : 0);
  });
}

/// The part of `face` that `frame` covers, seen along a direction in which `frame` looks.
Polygon framed(Polygon face, const Polygon& frame, const glm::dvec3& direction) {
  for (std::size_t index = 0; index < frame.corners.size() && !face.corners.empty(); ++index) {
    const glm::dvec3& from = frame.corners[index];
    const glm::dvec3 outward = glm::cross(frame.corners[(index + 1) % frame.corners.size()] - from, direction);
    if (glm::length(outward) < kEpsilon) continue;
    Plane side = Plane::through(from, glm::normalize(outward));
    side.offset += 2 * kEpsilon;
    face = clipped(face, side);
  }
  return face;
}

}  // namespace

Separation gapBetween(const ConvexShape& mover, const glm::dvec3& shift, const ConvexShape& obstacle) {
  if (!mover.isRound() && !obstacle.isRound()) return widestGap(mover, shift, obstacle);
  if (const auto gap = gapOfCores(mover, shift, obstacle)) return *gap;
  Separation gap = widestGap(mover, shift, obstacle);
  gap.point = mover.isRound() ? mover.bounds.centre() + shift : obstacle.bounds.centre();
  return gap;
}

std::optional<TimeOfImpact> sweep(const ConvexShape& mover, const glm::dvec3& step, const ConvexShape& obstacle,
                                  double clearance, double slack) {
  TimeOfImpact impact{0, gapBetween(mover, {}, obstacle)};
  const double stop = std::min(clearance, impact.gap.width);
  for (int advance = 0; advance < kMaxAdvances; ++advance) {
    const double closing = -glm::dot(impact.gap.normal, step);
    const double room = impact.gap.width - (stop - slack);
    if (closing <= 0 || closing * (1 - impact.fraction) <= room) return {};
    if (room < slack / 2) {
      impact.fraction = std::max(0.0, impact.fraction + (impact.gap.width - clearance) / closing);
      break;
    }
    impact.fraction += room / closing;
    impact.gap = gapBetween(mover, step * impact.fraction, obstacle);
  }
  return impact;
}

std::vector<ManifoldPoint> touchPoints(const ConvexShape& mover, const glm::dvec3& shift, const ConvexShape& obstacle,
                                       const Separation& gap) {
  if (mover.isRound() || obstacle.isRound()) return {{gap.point, gap.width}};
  Polygon own = leadingFace(mover, -gap.normal);
  for (glm::dvec3& corner : own.corners) corner += shift;
  own.plane.offset += glm::dot(own.plane.normal, shift);
  const Polygon& other = leadingFace(obstacle, gap.normal);
  const double ownTilt = -glm::dot(own.plane.normal, gap.normal);
  const double otherTilt = glm::dot(other.plane.normal, gap.normal);

  std::vector<ManifoldPoint> points;
  if (std::max(ownTilt, otherTilt) < 0.01) return points;
  if (otherTilt >= ownTilt - 1e-9) {
    for (const glm::dvec3& corner : framed(std::move(own), other, gap.normal).corners) {
      const double width = other.plane.distanceTo(corner) / otherTilt;
      points.push_back({corner - gap.normal * width, width});
    }
  } else {
    for (const glm::dvec3& corner : framed(other, own, -gap.normal).corners) {
      points.push_back({corner, own.plane.distanceTo(corner) / ownTilt});
    }
  }
  return points;
}

}  // namespace limen::physics
