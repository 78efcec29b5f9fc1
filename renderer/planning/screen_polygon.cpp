#include "renderer/planning/screen_polygon.h"

#include <algorithm>
#include <numeric>

namespace limen::renderer {
namespace {

/// In pixels. A shorter edge would have no reliable direction.
constexpr double kMinEdgeLength = 1e-4;
/// In pixels: how far a removed vertex may lie from the simplified outline.
constexpr double kSimplifyTolerance = 0.03;

bool coincide(const glm::dvec2& a, const glm::dvec2& b) {
  return glm::dot(a - b, a - b) < kMinEdgeLength * kMinEdgeLength;
}

/// Removes duplicate and nearly collinear vertices, so that a small round portal is cheap.
void simplify(std::vector<glm::dvec2>& polygon) {
  polygon.erase(std::unique(polygon.begin(), polygon.end(), coincide), polygon.end());
  while (polygon.size() > 1 && coincide(polygon.front(), polygon.back())) polygon.pop_back();
  constexpr std::size_t kMinVertices = 12;
  for (std::size_t before = 0; polygon.size() > kMinVertices && polygon.size() != before;) {
    before = polygon.size();
    std::vector<glm::dvec2> kept;
    for (std::size_t index = 0; index < before; ++index) {
      const glm::dvec2& previous = polygon[(index + before - 1) % before];
      const glm::dvec2 chord = polygon[(index + 1) % before] - previous;
      const bool straight =
          std::abs(crossOf(chord, polygon[index] - previous)) < kSimplifyTolerance * glm::length(chord);
      if (index % 2 == 0 || !straight) kept.push_back(polygon[index]);
    }
    polygon = std::move(kept);
  }
}

}  // namespace

double areaOf(const ScreenPolygon& polygon) {
  double area = 0;
  for (std::size_t index = 2; index < polygon.size(); ++index) {
    area += crossOf(polygon[index - 1] - polygon[0], polygon[index] - polygon[0]) / 2;
  }
  return area;
}

ScreenPolygon projectPolygon(std::span<const glm::dvec3> vertices, const ViewCamera& camera) {
  ScreenPolygon polygon;
  polygon.reserve(vertices.size());
  for (const glm::dvec3& vertex : vertices) {
    if (const auto pixel = camera.pixelOf(vertex)) polygon.push_back(*pixel);
  }
  simplify(polygon);
  return polygon;
}

bool isRightOf(const ScreenPolygon& polygon, const glm::dvec2& from, const glm::dvec2& to) {
  return std::ranges::all_of(polygon, [&](const glm::dvec2& vertex) { return crossOf(to - from, vertex - from) >= 0; });
}

ScreenPolygon clipRightOf(const ScreenPolygon& polygon, const glm::dvec2& from, const glm::dvec2& to) {
  ScreenPolygon clipped;
  clipped.reserve(polygon.size() + 1);
  const auto add = [&](const glm::dvec2& vertex) {
    if (clipped.empty() || !coincide(vertex, clipped.back())) clipped.push_back(vertex);
  };
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const glm::dvec2& next = polygon[index + 1 < polygon.size() ? index + 1 : 0];
    const double side = crossOf(to - from, polygon[index] - from);
    const double nextSide = crossOf(to - from, next - from);
    if (side >= 0) add(polygon[index]);
    if ((side < 0) != (nextSide < 0)) add(glm::mix(polygon[index], next, side / (side - nextSide)));
  }
  if (clipped.size() > 1 && coincide(clipped.front(), clipped.back())) clipped.pop_back();
  return clipped;
}

bool mayOverlap(const ScreenPolygon& a, const ScreenPolygon& b) {
  const auto isSeparated = [](const ScreenPolygon& polygon, const ScreenPolygon& vertices) {
    for (std::size_t index = 0; index < polygon.size(); ++index) {
      const glm::dvec2 edge = glm::normalize(polygon[(index + 1) % polygon.size()] - polygon[index]);
      const auto isOutside = [&](const glm::dvec2& vertex) { return crossOf(edge, vertex - polygon[index]) < -1; };
      if (std::ranges::all_of(vertices, isOutside)) return true;
    }
    return false;
  };
  return !isSeparated(a, b) && !isSeparated(b, a);
}

void addSidePlanes(const ScreenPolygon& polygon, const ViewCamera& camera, std::vector<HalfSpace>& planes) {
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    planes.push_back(camera.sidePlane(polygon[index], polygon[(index + 1) % polygon.size()]));
  }
}

std::array<glm::dvec2, 2> boundsOf(const std::vector<glm::dvec2>& outline) {
  std::array bounds{outline.front(), outline.front()};
  for (const glm::dvec2& vertex : outline) bounds = {glm::min(bounds[0], vertex), glm::max(bounds[1], vertex)};
  return bounds;
}

std::array<glm::dvec2, 2> inscribedRect(const ScreenPolygon& polygon) {
  const auto [min, max] = boundsOf(polygon);
  const glm::dvec2 centre = std::reduce(polygon.begin(), polygon.end()) / static_cast<double>(polygon.size());
  std::array bounds{centre, centre};
  // Grow all four sides together as far as the polygon allows, and then each side alone.
  const auto grow = [&](const glm::dvec2& minStep, const glm::dvec2& maxStep) {
    double fraction = 1;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
      const glm::dvec2 edge = polygon[(index + 1) % polygon.size()] - polygon[index];
      const glm::dvec2 outward(edge.y, -edge.x);
      const glm::bvec2 isUpper = glm::greaterThan(outward, glm::dvec2(0));
      const double gap = glm::dot(polygon[index] - glm::mix(bounds[0], bounds[1], isUpper), outward);
      const double rate = glm::dot(glm::mix(-minStep, maxStep, isUpper), outward);
      if (rate > 1e-6) fraction = std::clamp(gap / rate, 0.0, fraction);
    }
    bounds = {bounds[0] - minStep * fraction, bounds[1] + maxStep * fraction};
  };
  grow(centre - min, max - centre);
  for (const glm::dvec2& axis : {glm::dvec2(1, 0), glm::dvec2(0, 1)}) {
    grow((bounds[0] - min) * axis, {});
    grow({}, (max - bounds[1]) * axis);
  }
  return bounds;
}

}  // namespace limen::renderer
