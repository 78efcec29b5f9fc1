#include "editor/engine/geometry/portal_outline.h"

#include <algorithm>

#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

/// Enough that a round opening that fills a 4K screen is within about a pixel of its curve.
constexpr int kRoundSides = 64;

glm::dvec2 onCircle(double degrees) { return rotationMatrix({0, 0, degrees})[0]; }

std::vector<glm::dvec2> polygonOutline(const Portal& portal) {
  std::vector<glm::dvec2> outline;
  double twiceArea = 0;
  for (std::size_t index = 0; index < portal.points.size(); ++index) {
    const glm::dvec2& point = portal.points[index];
    const glm::dvec2& next = portal.points[(index + 1) % portal.points.size()];
    twiceArea += point.x * next.y - point.y * next.x;
    if (point != next) outline.push_back(point * portal.size);
  }
  if (twiceArea < 0) std::ranges::reverse(outline);
  return outline;
}

}  // namespace

std::vector<glm::dvec2> ellipseOutline(const glm::dvec2& size, int sides) {
  std::vector<glm::dvec2> outline(sides);
  for (int index = 0; index < sides; ++index) outline[index] = onCircle(360.0 * index / sides) * size / 2.0;
  return outline;
}

std::vector<glm::dvec2> archOutline(const glm::dvec2& size, int sides) {
  const glm::dvec2 half = size / 2.0;
  const glm::dvec2 radii(half.x, std::min(half.x, size.y));
  const bool hasLegs = size.y - radii.y > kEpsilon;
  const int segments = 2 * std::max(1, (sides + 2) / 4);
  std::vector<glm::dvec2> outline;
  if (hasLegs) outline.emplace_back(half.x, -half.y);
  for (int index = 0; index <= segments; ++index) {
    outline.push_back(glm::dvec2(0, half.y - radii.y) + onCircle(180.0 * index / segments) * radii);
  }
  if (hasLegs) outline.push_back(-half);
  return outline;
}

std::vector<glm::dvec2> outlineOf(const Portal& portal) {
  if (portal.outline == Outline::ellipse) return ellipseOutline(portal.size, kRoundSides);
  if (portal.outline == Outline::arch) return archOutline(portal.size, kRoundSides);
  if (portal.outline == Outline::polygon && portal.points.size() >= 3) return polygonOutline(portal);
  const glm::dvec2 half = portal.size / 2.0;
  return {-half, {half.x, -half.y}, half, {-half.x, half.y}};
}

Polygon openingOf(const Portal& portal) {
  const glm::dmat4 pose = poseOf(portal);
  Polygon opening{Plane::through(portal.position, pose[2])};
  for (const glm::dvec2& point : outlineOf(portal)) opening.vertices.push_back(transformPoint(pose, {point, 0}));
  return opening;
}

std::vector<Solid> frameSolidsOf(const Portal& portal) {
  if (portal.frame <= 0) return {};
  const std::vector<glm::dvec2> outline = outlineOf(portal);
  const std::size_t count = outline.size();
  const auto outward = [&](std::size_t side) {
    const glm::dvec2 along = glm::normalize(outline[(side + 1) % count] - outline[side]);
    return glm::dvec2(along.y, -along.x);
  };
  // The bottom edge of an upright portal lies on the floor, so it gets no bar. A mirror is framed all round.
  const auto width = [&](std::size_t side) {
    const bool upright = std::abs(frontOf(portal).y) < 0.5;
    return upright && !portal.isMirror && outward(side).y < -0.9999 ? 0 : portal.frame;
  };
  const auto mitre = [&](std::size_t vertex) {
    const std::size_t before = (vertex + count - 1) % count;
    const glm::dmat2 normals = glm::transpose(glm::dmat2(outward(before), outward(vertex)));
    if (std::abs(glm::determinant(normals)) < 1e-9) return outline[vertex] + outward(vertex) * width(vertex);
    return outline[vertex] + glm::inverse(normals) * glm::dvec2(width(before), width(vertex));
  };
  std::vector<Solid> bars;
  for (std::size_t side = 0; side < count; ++side) {
    if (width(side) == 0) continue;
    const std::size_t next = (side + 1) % count;
    bars.push_back(prism({outline[next], outline[side], mitre(side), mitre(next)},
                         portal.twoSided ? -portal.frame / 2 : 0, portal.frame / 2));
  }
  return bars;
}

}  // namespace limen::inline geometry
