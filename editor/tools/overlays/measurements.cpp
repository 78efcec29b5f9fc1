#include "editor/tools/overlays/measurements.h"

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/work_plane.h"

namespace limen::tools {

double distanceAlongAxis(const ToolContext& context, const PortalPath& path, const Ray& axis, const glm::dvec2& pixel) {
  const renderer::ViewCamera camera = context.cameraIn(path);
  const double pixelSize = std::abs(camera.pixelSizeAt(axis.origin));
  const auto start = camera.pixelOf(axis.origin);
  const auto next = camera.pixelOf(axis.at(pixelSize));
  if (!start || !next) return 0;
  if (glm::distance(*start, *next) < 0.2) {
    const double rise = glm::dot(axis.direction, context.basisIn(path)[1]);
    const double away = glm::dot(axis.direction, camera.directionTo(axis.origin));
    return (start->y - pixel.y) * pixelSize * glm::sign(std::abs(rise) > 0.7 ? rise : away);
  }
  const glm::dvec2 along = glm::normalize(*next - *start);
  const Ray ray = context.rayAt(*start + along * glm::dot(pixel - *start, along), path);
  // Intersect the ray with the axis. Past the axis's vanishing point they never meet, so the result is limited.
  const glm::dvec3 across = glm::normalize(glm::cross(camera.directionTo(axis.origin), axis.direction));
  const glm::dvec3 normal = glm::cross(across, ray.direction);
  const double approach = std::max(glm::dot(normal, axis.direction), 0.01);
  return glm::dot(normal, ray.origin - axis.origin) / approach;
}

std::optional<glm::dvec3> movementIn(const ToolContext& context, const PortalPath& path, const glm::dvec3& grabbed,
                                     const glm::dmat3& axes, const Pointer& pointer) {
  const Ray ray = context.rayAt(pointer.pixel, path);
  const glm::dvec3 normal = nearestAxis(axes, context.cameraIn(path).directionTo(grabbed));
  const std::optional<double> distance = distanceTo(ray, Plane::through(grabbed, normal));
  if (!distance) return {};
  const glm::dvec3 movement = (ray.at(*distance) - grabbed) * axes;
  return pointer.shift ? movement * glm::abs(axisOf(faceToward(movement))) : movement;
}

double angleAroundAxis(const ToolContext& context, const PortalPath& path, const Ray& axis, const glm::dvec3& grabbed,
                       const glm::dvec2& pixel, double last) {
  const glm::dvec3 arm = grabbed - axis.origin;
  const glm::dvec3 viewDirection = glm::normalize(context.cameraIn(path).directionTo(axis.origin));
  if (std::abs(glm::dot(viewDirection, axis.direction)) < 0.2) {
    // For a circle seen edge-on, movement along its tangent gives the angle. Its far half moves the other way.
    const double side = glm::dot(glm::normalize(arm), viewDirection) > 0.1 ? 1 : -1;
    const glm::dvec3 tangent = glm::normalize(glm::cross(axis.direction, viewDirection * side));
    return glm::degrees(distanceAlongAxis(context, path, {grabbed, tangent}, pixel) / glm::length(arm));
  }
  const Ray ray = context.rayAt(pixel, path);
  const auto distance = distanceTo(ray, Plane::through(axis.origin, axis.direction));
  if (!distance) return last;
  const glm::dvec3 radial = ray.at(*distance) - axis.origin;
  const double radians = std::atan2(glm::dot(glm::cross(arm, radial), axis.direction), glm::dot(arm, radial));
  return last + std::remainder(glm::degrees(radians) - last, 360);
}

void labelDimensions(const ToolContext& context, const PortalPath& path, const glm::dmat4& pose, const glm::dvec3& size,
                     OverlayBuilder& overlay) {
  const renderer::ViewCamera camera = context.cameraIn(path);
  const glm::dvec3 viewDirection = glm::transpose(glm::dmat3(pose)) * camera.directionTo(pose[3]);
  const glm::dvec3 corner = glm::mix(size, -size, glm::greaterThan(viewDirection, glm::dvec3(0))) / 2.0;
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] == 0) continue;
    glm::dvec3 middle = corner;
    if (size.z > 0) middle.y = -size.y / 2;
    middle[axis] = 0;
    // Use the far edge if the near one is off screen, as it is from inside a room.
    const auto pixel = camera.pixelOf(transformPoint(pose, middle));
    if (!pixel || glm::clamp(*pixel, {}, camera.size()) != *pixel) middle *= glm::dvec3(-1, 1, -1);
    overlay.addLabel(path, transformPoint(pose, middle), formatMetres(size[axis]), colors::kSelected);
  }
}

std::string formatMetres(double length) { return shortNumber(length) + " m"; }

std::string hoverKeyOf(const PortalPath& path, const glm::dvec3& point) {
  return path.space + std::to_string(path.portals.size()) + ' ' + shortNumber(glm::length(path.warp[3])) + ' ' +
         shortNumber(point.x) + ' ' + shortNumber(point.y) + ' ' + shortNumber(point.z);
}

}  // namespace limen::tools
