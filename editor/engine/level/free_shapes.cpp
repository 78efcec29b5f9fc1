#include "editor/engine/level/free_shapes.h"

#include <algorithm>

namespace limen::inline level {
namespace {

constexpr double kMinExtent = 1e-5;

double distanceToSegment(const glm::dvec2& point, const glm::dvec2& from, const glm::dvec2& to) {
  const double fraction = std::clamp(glm::dot(point - from, to - from) / glm::dot(to - from, to - from), 0.0, 1.0);
  return glm::distance(point, glm::mix(from, to, fraction));
}

bool straddles(const glm::dvec2& from, const glm::dvec2& to, const glm::dvec2& one, const glm::dvec2& other) {
  const glm::dvec2 normal(from.y - to.y, to.x - from.x);
  return glm::dot(normal, one - from) * glm::dot(normal, other - from) < 0;
}

/// Whether no edge crosses another, or touches a corner that is not its own.
bool isSimple(const std::vector<glm::dvec2>& corners, bool isClosed) {
  const std::size_t count = corners.size();
  const std::size_t edges = isClosed ? count : count - 1;
  for (std::size_t edge = 0; edge < edges; ++edge) {
    const std::size_t next = (edge + 1) % count;
    const glm::dvec2& from = corners[edge];
    const glm::dvec2& to = corners[next];
    if (glm::distance(from, to) < kMinExtent) return false;
    for (std::size_t other = 0; other < count; ++other) {
      if (other == edge || other == next) continue;
      if (distanceToSegment(corners[other], from, to) < kMinExtent) return false;
      const glm::dvec2& end = corners[(other + 1) % count];
      if (other < edges && (other + 1) % count != edge && straddles(from, to, corners[other], end) &&
          straddles(corners[other], end, from, to))
        return false;
    }
  }
  return true;
}

}  // namespace

bool enclosesVolume(const std::vector<glm::dvec3>& points) {
  if (points.empty()) return false;
  // Gram–Schmidt: three times, take the point that is furthest from the span of those taken so far.
  std::vector<glm::dvec3> rest = points;
  for (glm::dvec3& point : rest) point -= points[0];
  for (int dimension = 0; dimension < 3; ++dimension) {
    const glm::dvec3 furthest = std::ranges::max(rest, {}, [](const glm::dvec3& point) { return glm::length(point); });
    if (!(glm::length(furthest) > kMinExtent)) return false;
    const glm::dvec3 axis = glm::normalize(furthest);
    for (glm::dvec3& point : rest) point -= axis * glm::dot(point, axis);
  }
  return true;
}

Result<> checkFreeShape(const Object& object) {
  if (object.size() != glm::dvec3(0)) return fail("this shape has no 'size'; its points give that");
  if (object.shape() == Shape::brush)
    return enclosesVolume(object.vertices()) ? Result<>()
                                             : fail("a brush needs 4 'vertices' that are not in one plane");
  std::vector<glm::dvec2> corners = object.corners();
  const bool isLoop = object.shape() == Shape::trim && corners.size() > 3 && corners.front() == corners.back();
  if (isLoop) corners.pop_back();
  const bool isClosed = isLoop || object.shape() != Shape::trim;
  if (corners.size() < (isClosed ? 3U : 2U))
    return fail(std::string("this shape needs at least ") + (isClosed ? "3" : "2") + " 'corners'");
  return isSimple(corners, isClosed) ? Result<>() : fail("its outline must not touch or cross itself");
}

}  // namespace limen::inline level
