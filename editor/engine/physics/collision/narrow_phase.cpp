#include "editor/engine/physics/collision/narrow_phase.h"

#include <BulletCollision/CollisionShapes/btConvexPointCloudShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include "editor/engine/physics/bullet_math.h"

namespace limen::physics {
namespace {

constexpr int kMaxCastIterations = 48;

/// Runs GJK on the shapes' vertices, less their radii. If the vertices' convex hulls overlap, it is empty unless
/// `usesEpa` is set.
std::optional<Separation> gjkSeparation(const ConvexShape& moving, const glm::dvec3& offset,
                                        const ConvexShape& obstacle, bool usesEpa = false) {
  // Relative to the moving shape, so that precision does not depend on its position.
  const glm::dvec3 origin = moving.vertices.front() + offset;
  std::vector<btVector3> points;
  points.reserve(moving.vertices.size() + obstacle.vertices.size());
  for (const glm::dvec3& vertex : moving.vertices) points.push_back(toBullet(vertex + offset - origin));
  for (const glm::dvec3& vertex : obstacle.vertices) points.push_back(toBullet(vertex - origin));
  const btVector3 unscaled(1, 1, 1);
  const btConvexPointCloudShape first(points.data(), moving.vertices.size(), unscaled, false);
  const btConvexPointCloudShape second(&points[moving.vertices.size()], obstacle.vertices.size(), unscaled, false);

  btGjkEpaSolver2::sResults nearest{};
  const btTransform& identity = btTransform::getIdentity();
  const btVector3 guess = toBullet(origin - obstacle.bounds.centre());
  const bool areApart =
      btGjkEpaSolver2::Distance(&first, identity, &second, identity, guess, nearest) && nearest.distance >= 1e-9;
  if (!areApart &&
      !(usesEpa && btGjkEpaSolver2::Penetration(&first, identity, &second, identity, guess, nearest, false)))
    return {};
  const glm::dvec3 normal = fromBullet(nearest.normal);
  return Separation{normal, nearest.distance - moving.radius - obstacle.radius,
                    origin + fromBullet(nearest.witnesses[1]) + normal * obstacle.radius};
}

/// Whether the shape's nearest vertex is over the face, and not just over its plane. Unless they overlap deeply, no
/// other axis then separates the two further than the face's normal does.
bool isOver(const ConvexShape& moving, const glm::dvec3& offset, const Polygon& face, double margin) {
  const auto heightOf = [&](const glm::dvec3& vertex) { return glm::dot(vertex, face.plane.normal); };
  return projectsInside(face, std::ranges::min(moving.vertices, {}, heightOf) + offset, -margin);
}

/// SAT: the largest separation along a face normal or the cross product of two edges.
Separation satSeparation(const ConvexShape& moving, const glm::dvec3& offset, const ConvexShape& obstacle) {
  Separation best{.distance = -std::numeric_limits<double>::infinity()};
  // On a near tie the earlier kind of axis wins, so a shape resting on a floor gets the floor's normal.
  const double bias = 2e-4 * std::min(glm::length(moving.bounds.size()), glm::length(obstacle.bounds.size()));
  double penalty = 0;
  double bestScore = best.distance;
  const auto consider = [&](const glm::dvec3& normal, double distance) {
    const double score = distance - (distance > 0 ? std::min(penalty, distance / 2) : penalty);
    if (score <= bestScore) return;
    bestScore = score;
    best = {normal, distance};
  };
  const auto nearestOfMoving = [&](const glm::dvec3& normal) {
    return glm::dot(offset, normal) - moving.support(-normal);
  };
  const auto testAxis = [&](const glm::dvec3& normal) {
    consider(normal, nearestOfMoving(normal) - obstacle.support(normal));
  };
  if (!obstacle.isRound()) {
    for (const Polygon& face : obstacle.solid.faces) {
      const double distance = nearestOfMoving(face.plane.normal) - face.plane.offset;
      if (distance >= -bias && !moving.isRound() && !obstacle.isTriangle && isOver(moving, offset, face, bias))
        return {face.plane.normal, distance};
      consider(face.plane.normal, distance);
    }
  }
  penalty = bias;
  if (!moving.isRound()) {
    for (const Polygon& face : moving.solid.faces) {
      const glm::dvec3 normal = -face.plane.normal;
      consider(normal, glm::dot(offset, normal) - face.plane.offset - obstacle.support(normal));
    }
  }
  penalty = 2 * bias;
  // There would be too many pairs of edges, so GJK or EPA picks the one that matters.
  if ((moving.hasManyFaces() || obstacle.hasManyFaces()) && !moving.isRound() && !obstacle.isRound()) {
    const std::optional<Separation> gap = gjkSeparation(moving, offset, obstacle, true);
    if (gap && glm::length(gap->normal) > 0.5) testAxis(glm::normalize(gap->normal));
  }
  for (const glm::dvec3& first : moving.edgeDirections) {
    for (const glm::dvec3& second : obstacle.edgeDirections) {
      const glm::dvec3 axis = glm::cross(first, second);
      const double length = glm::length(axis);
      if (length < 1e-6) continue;
      testAxis(axis / length);
      testAxis(-axis / length);
    }
  }
  if (moving.isRound() && obstacle.isRound()) testAxis({0, 1, 0});
  return best;
}

/// Of the faces that touch the support point in a direction, the one whose normal is closest to that direction.
const Polygon& supportingFace(const ConvexShape& shape, const glm::dvec3& direction) {
  const double end = shape.support(direction) - kEpsilon;
  const auto atEnd = [&](const glm::dvec3& vertex) { return glm::dot(vertex, direction) >= end; };
  return *std::ranges::max_element(shape.solid.faces, {}, [&](const Polygon& face) {
    return glm::dot(face.plane.normal, direction) + (std::ranges::any_of(face.vertices, atEnd) ? 2 : 0);
  });
}

/// Sutherland–Hodgman: clips `face` to the edges of `reference`, extruded along `direction`, which it must face.
Polygon clipToFace(Polygon face, const Polygon& reference, const glm::dvec3& direction) {
  for (std::size_t index = 0; index < reference.vertices.size() && !face.vertices.empty(); ++index) {
    const glm::dvec3& from = reference.vertices[index];
    const glm::dvec3 outward =
        glm::cross(reference.vertices[(index + 1) % reference.vertices.size()] - from, direction);
    if (glm::length(outward) < kEpsilon) continue;
    Plane side = Plane::through(from, glm::normalize(outward));
    side.offset += 2 * kEpsilon;
    face = clipped(face, side);
  }
  return face;
}

}  // namespace

Separation separationOf(const ConvexShape& moving, const glm::dvec3& offset, const ConvexShape& obstacle) {
  if (!moving.isRound() && !obstacle.isRound()) return satSeparation(moving, offset, obstacle);
  if (const auto gap = gjkSeparation(moving, offset, obstacle)) return *gap;
  Separation gap = satSeparation(moving, offset, obstacle);
  gap.point = moving.isRound() ? moving.bounds.centre() + offset : obstacle.bounds.centre();
  return gap;
}

std::optional<TimeOfImpact> castShape(const ConvexShape& moving, const glm::dvec3& step, const ConvexShape& obstacle,
                                      double clearance, double tolerance) {
  TimeOfImpact impact{0, separationOf(moving, {}, obstacle)};
  const double stop = std::min(clearance, impact.gap.distance);
  for (int iteration = 0; iteration < kMaxCastIterations; ++iteration) {
    const double closing = -glm::dot(impact.gap.normal, step);
    const double remaining = impact.gap.distance - (stop - tolerance);
    if (closing <= 0 || closing * (1 - impact.fraction) <= remaining) return {};
    if (remaining < tolerance / 2) {
      impact.fraction = std::max(0.0, impact.fraction + (impact.gap.distance - clearance) / closing);
      break;
    }
    impact.fraction += remaining / closing;
    impact.gap = separationOf(moving, step * impact.fraction, obstacle);
  }
  return impact;
}

std::vector<ManifoldPoint> manifoldOf(const ConvexShape& moving, const glm::dvec3& offset, const ConvexShape& obstacle,
                                      const Separation& gap) {
  if (moving.isRound() || obstacle.isRound()) return {{gap.point, gap.distance}};
  Polygon movingFace = supportingFace(moving, -gap.normal);
  for (glm::dvec3& vertex : movingFace.vertices) vertex += offset;
  movingFace.plane.offset += glm::dot(movingFace.plane.normal, offset);
  const Polygon& obstacleFace = supportingFace(obstacle, gap.normal);
  const double movingCosine = -glm::dot(movingFace.plane.normal, gap.normal);
  const double obstacleCosine = glm::dot(obstacleFace.plane.normal, gap.normal);

  std::vector<ManifoldPoint> points;
  if (std::max(movingCosine, obstacleCosine) < 0.01) return points;
  if (obstacleCosine >= movingCosine - 1e-9) {
    for (const glm::dvec3& vertex : clipToFace(std::move(movingFace), obstacleFace, gap.normal).vertices) {
      const double distance = obstacleFace.plane.distanceTo(vertex) / obstacleCosine;
      points.push_back({vertex - gap.normal * distance, distance});
    }
  } else {
    for (const glm::dvec3& vertex : clipToFace(obstacleFace, movingFace, -gap.normal).vertices) {
      points.push_back({vertex, movingFace.plane.distanceTo(vertex) / movingCosine});
    }
  }
  return points;
}

}  // namespace limen::physics
