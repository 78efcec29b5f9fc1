#include "renderer/core/clipping.h"

#include <algorithm>

namespace limen::renderer {

void clipPolygon(std::vector<glm::dvec3>& vertices, std::span<const HalfSpace> planes) {
  std::vector<glm::dvec3> clipped;
  for (const HalfSpace& plane : planes) {
    if (std::ranges::all_of(vertices, [&](const glm::dvec3& vertex) { return signedDistance(plane, vertex) >= 0; }))
      continue;
    clipped.clear();
    glm::dvec3 from = vertices.back();
    double fromDistance = signedDistance(plane, from);
    for (const glm::dvec3& to : vertices) {
      const double toDistance = signedDistance(plane, to);
      if ((fromDistance >= 0) != (toDistance >= 0))
        clipped.push_back(from + (to - from) * (fromDistance / (fromDistance - toDistance)));
      if (toDistance >= 0) clipped.push_back(to);
      from = to;
      fromDistance = toDistance;
    }
    vertices.swap(clipped);
    if (vertices.empty()) return;
  }
}

bool clipLine(glm::dvec3& from, glm::dvec3& to, std::span<const HalfSpace> planes) {
  for (const HalfSpace& plane : planes) {
    const double start = signedDistance(plane, from);
    const double end = signedDistance(plane, to);
    if (start < 0 && end < 0) return false;
    if (start < 0 || end < 0) (start < 0 ? from : to) = from + (to - from) * (start / (start - end));
  }
  return true;
}

}  // namespace limen::renderer
