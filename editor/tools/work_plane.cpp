#include "editor/tools/work_plane.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {
namespace {

/// Points near the horizon are rejected beyond this distance.
constexpr double kMaxPlaneDistance = 2000;

}  // namespace

glm::dvec3 nearestAxis(const glm::dmat3& axes, const glm::dvec3& direction) {
  return axes * axisOf(faceToward(glm::transpose(axes) * direction));
}

bool isAxisAligned(const glm::dmat3& axes, const glm::dvec3& direction) {
  return glm::dot(nearestAxis(axes, direction), direction) > 1 - 1e-9;
}

WorkPlane::WorkPlane(const ToolContext& context, const PortalPath& path, const glm::dvec3& point,
                     const glm::dvec3& normal, const Object* host)
    : path_(path), basis_(context.basisIn(path)) {
  const glm::dmat3 hostAxes = host ? rotationMatrix(host->rotation) : basis_;
  glm::dmat3 axes = lookRotation(normal, basis_[1]);
  if (std::abs(glm::dot(normal, basis_[1])) > 1 - 1e-9) {
    const renderer::ViewCamera camera = context.cameraIn(path);
    const glm::dvec3 right = glm::transpose(glm::dmat3(camera.viewMatrix()))[0] * (camera.isMirrored() ? -1.0 : 1.0);
    const glm::dvec3 away = glm::cross(normal, right);
    axes = lookRotation(normal, nearestAxis(isAxisAligned(hostAxes, normal) ? hostAxes : basis_, away));
  }
  // On a face that is not aligned with the grid, the grid starts at a corner of the host.
  const bool isOnGrid = !host || (isAxisAligned(basis_, axes[0]) && isAxisAligned(basis_, axes[1]));
  const glm::dvec3 origin =
      isOnGrid ? glm::dvec3(0)
               : transformPoint(poseOf(*host), host->isFreeShape() ? localBoundsOf(*host).min : -host->size() / 2.0);
  pose_ = poseFrom(origin + normal * glm::dot(point - origin, normal), axes);
  if (!host) return;
  host_ = *host;
  isInsideRoom_ = facesInward(*host, point, normal);
  if (const auto polygon = faceAt(*host, point, normal)) {
    for (const glm::dvec3& vertex : polygon->vertices) faceBounds_.include(glm::dvec3(toPlane(vertex), 0));
  }
}

WorkPlane WorkPlane::fromHit(const ToolContext& context, const RayHit& hit) {
  const Object* host = hit.entry.kind == Kind::object ? context.level().objects.find(hit.entry.key) : nullptr;
  return {context, hit.path, hit.point, hit.normal, host};
}

std::optional<WorkPlane> WorkPlane::atPixel(const ToolContext& context, const glm::dvec2& pixel) {
  RaycastResult result = context.raycastAt(pixel);
  // Skip a closed portal, and use the wall behind it.
  if (result.hit && result.hit->entry.kind == Kind::portal) return atPixel(context.ignoring(result.hit->entry), pixel);
  if (result.hit) return fromHit(context, *result.hit);
  const RaySegment& last = result.segments.back();
  if (!context.level().spaces.contains(last.path.space)) return {};
  const glm::dvec3 up = context.basisIn(last.path)[1];
  const glm::dvec3 normal = context.camera.orthographic() ? -last.ray.direction : up;
  const auto distance = distanceTo(last.ray, {normal, 0});
  if (!distance || *distance < last.from) return {};
  const glm::dvec3 offset = context.geometry.latticeOf(last.path.space).offsetAt(last.ray.at(*distance));
  return WorkPlane(context, last.path.toCopy(offset), last.ray.at(*distance) - offset, normal, nullptr);
}

std::optional<GridPoint> gridPointUnder(const ToolContext& context, const Pointer& pointer) {
  const auto plane = WorkPlane::atPixel(context, pointer.pixel);
  const auto point = plane ? plane->pointAt(context, pointer.pixel) : std::nullopt;
  if (!point) return {};
  return GridPoint{*plane, plane->snapped(context, *point)};
}

glm::dvec3 WorkPlane::toSpace(const glm::dvec2& point) const { return transformPoint(pose_, {point, 0}); }

glm::dvec2 WorkPlane::toPlane(const glm::dvec3& point) const {
  return glm::transpose(glm::dmat3(pose_)) * (point - glm::dvec3(pose_[3]));
}

std::optional<glm::dvec2> WorkPlane::pointAt(const ToolContext& context, const glm::dvec2& pixel) const {
  const Ray ray = context.rayAt(pixel, path_);
  const auto distance = distanceTo(ray, Plane::through(pose_[3], normal()));
  if (!distance || (!context.camera.orthographic() && *distance > kMaxPlaneDistance * context.cameraIn(path_).scale()))
    return {};
  return toPlane(ray.at(*distance));
}

glm::dvec2 WorkPlane::snapped(const ToolContext& context, const glm::dvec2& point) const {
  glm::dvec2 best(context.snapping.length(point.x), context.snapping.length(point.y));
  if (!context.snapping.enabled || faceBounds_.empty()) return best;
  for (int axis = 0; axis < 2; ++axis) {
    for (const double edge : {faceBounds_.min[axis], faceBounds_.max[axis]}) {
      if (std::abs(edge - point[axis]) < std::abs(best[axis] - point[axis])) best[axis] = edge;
    }
  }
  return best;
}

std::optional<double> WorkPlane::floorBelow(const ToolContext& context, const glm::dvec2& point) const {
  if (!isWall()) return {};
  const Ray down{toSpace(point) + normal() * (2 * kFlushTolerance), -glm::dvec3(pose_[1])};
  const auto distance = distanceToSurface(context.geometry, path_.space, down);
  if (!distance) return {};
  // On a slope, the ray's offset from the wall gives a small height error, which is snapped away.
  const double floor = point.y - *distance;
  for (const double exact : {faceBounds_.min.y, context.snapping.length(floor)}) {
    if (std::abs(exact - floor) < 4 * kFlushTolerance && std::abs(exact - floor) > 0) return exact;
  }
  return floor;
}

void WorkPlane::drawGrid(const ToolContext& context, const glm::dvec2& point, OverlayBuilder& overlay) const {
  const double step = context.snapping.grid;
  const double pixelSize = context.cameraIn(path_).pixelSizeAt(toSpace(point));
  OverlayPen pen = overlay.penThrough(path_, renderer::Occlusion::hidden);
  if (context.snapping.enabled && step > 4 * pixelSize) {
    const glm::dvec2 middle = glm::round(point / step) * step;
    for (int line = -3; line <= 3; ++line) {
      const double halfLength = std::sqrt(13.0 - line * line) * step;
      pen.drawLines({{toSpace(middle + glm::dvec2(line * step, -halfLength)),
                      toSpace(middle + glm::dvec2(line * step, halfLength))},
                     {toSpace(middle + glm::dvec2(-halfLength, line * step)),
                      toSpace(middle + glm::dvec2(halfLength, line * step))}},
                    colors::withAlpha(colors::kAxes[2], 0.8F - 0.18F * std::abs(line)), 1);
    }
  }
  const double arm = 9 * pixelSize;
  pen.drawLines({{toSpace(point - glm::dvec2(arm, 0)), toSpace(point + glm::dvec2(arm, 0))},
                 {toSpace(point - glm::dvec2(0, arm)), toSpace(point + glm::dvec2(0, arm))}},
                colors::kSelected, 2.5);
}

}  // namespace limen::tools
