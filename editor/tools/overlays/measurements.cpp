#include "editor/tools/overlays/measurements.h"

#include "editor/engine/level/warp.h"

namespace limen::tools {

double alongRail(const ToolContext& scope, const PortalPath& passage, const Ray& rail, const glm::dvec2& pixel) {
  const renderer::ViewCamera lens = scope.lensIn(passage);
  const double pixelSize = std::abs(lens.pixelSizeAt(rail.origin));
  const auto start = lens.pixelOf(rail.origin);
  const auto next = lens.pixelOf(rail.at(pixelSize));
  if (!start || !next) return 0;
  if (glm::distance(*start, *next) < 0.2) {
    const double rise = glm::dot(rail.direction, scope.frameIn(passage)[1]);
    const double away = glm::dot(rail.direction, lens.sightTo(rail.origin));
    return (start->y - pixel.y) * pixelSize * glm::sign(std::abs(rise) > 0.7 ? rise : away);
  }
  const glm::dvec2 along = glm::normalize(*next - *start);
  const Ray ray = scope.rayAt(*start + along * glm::dot(pixel - *start, along), passage);
  // Where the sight line meets the rail. Past the rail's vanishing point they never meet, and it stops short.
  const glm::dvec3 across = glm::normalize(glm::cross(lens.sightTo(rail.origin), rail.direction));
  const glm::dvec3 normal = glm::cross(across, ray.direction);
  const double approach = std::max(glm::dot(normal, rail.direction), 0.01);
  return glm::dot(normal, ray.origin - rail.origin) / approach;
}

void measure(const ToolContext& scope, const PortalPath& passage, const glm::dmat4& pose, const glm::dvec3& size,
             OverlayBuilder& book) {
  const renderer::ViewCamera lens = scope.lensIn(passage);
  const glm::dvec3 sight = glm::transpose(glm::dmat3(pose)) * lens.sightTo(pose[3]);
  const glm::dvec3 corner = glm::mix(size, -size, glm::greaterThan(sight, glm::dvec3(0))) / 2.0;
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] == 0) continue;
    glm::dvec3 middle = corner;
    if (size.z > 0) middle.y = -size.y / 2;
    middle[axis] = 0;
    // The nearest edge of a room that one stands in, or looks into, is out of sight.
    const auto pixel = lens.pixelOf(transformPoint(pose, middle));
    if (!pixel || glm::clamp(*pixel, {}, lens.size()) != *pixel) middle *= glm::dvec3(-1, 1, -1);
    book.label(passage, transformPoint(pose, middle), metres(size[axis]), ink::kSelected);
  }
}

std::string metres(double length) { return shortNumber(length) + " m"; }

std::string markOf(const PortalPath& passage, const glm::dvec3& point) {
  return passage.space + std::to_string(passage.portals.size()) + ' ' + shortNumber(point.x) + ' ' +
         shortNumber(point.y) + ' ' + shortNumber(point.z);
}

}  // namespace limen::tools
