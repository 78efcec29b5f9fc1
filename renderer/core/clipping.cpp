#include "renderer/core/clipping.h"

#include <algorithm>

namespace limen::renderer {

void clipPolygon(std::vector<glm::dvec3>& corners, std::span<const HalfSpace> halves) {
  std::vector<glm::dvec3> kept;
  for (const HalfSpace& half : halves) {
    if (std::ranges::all_of(corners, [&](const glm::dvec3& corner) { return signedDistance(half, corner) >= 0; }))
      continue;
    kept.clear();
    glm::dvec3 from = corners.back();
    double before = signedDistance(half, from);
    for (const glm::dvec3& to : corners) {
      const double after = signedDistance(half, to);
      if ((before >= 0) != (after >= 0)) kept.push_back(from + (to - from) * (before / (before - after)));
      if (after >= 0) kept.push_back(to);
      from = to;
      before = after;
    }
    corners.swap(kept);
    if (corners.empty()) return;
  }
}

bool clipLine(glm::dvec3& from, glm::dvec3& to, std::span<const HalfSpace> halves) {
  for (const HalfSpace& half : halves) {
    const double start = signedDistance(half, from);
    const double end = signedDistance(half, to);
    if (start < 0 && end < 0) return false;
    if (start < 0 || end < 0) (start < 0 ? from : to) = from + (to - from) * (start / (start - end));
  }
  return true;
}

}  // namespace limen::renderer
