#include "editor/tools/work_plane.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {
namespace {

/// Near the horizon, a pixel is further than anyone means to build.
constexpr double kFarthestPoint = 2000;

}  // namespace

glm::dvec3 nearestAxis(const glm::dmat3& axes, const glm::dvec3& direction) {
  return axes * axisOf(faceToward(glm::transpose(axes) * direction));
}

bool runsAlong(const glm::dmat3& axes, const glm::dvec3& direction) {
  return glm::dot(nearestAxis(axes, direction), direction) > 1 - 1e-9;
}

WorkPlane::WorkPlane(const ToolContext& scope, const PortalPath& passage, const glm::dvec3& point,
                     const glm::dvec3& normal, const Object* host)
    : passage_(passage), frame_(scope.frameIn(passage)) {
  const glm::dmat3 hostAxes = host ? rotationMatrix(host->rotation) : frame_;
  glm::dmat3 axes = facing(normal, frame_[1]);
  if (std::abs(glm::dot(normal, frame_[1])) > 1 - 1e-9) {
    const glm::dvec3 right = glm::transpose(glm::dmat3(scope.lensIn(passage).toEye()))[0];
    const glm::dvec3 away = glm::cross(normal, right);
    axes = facing(normal, nearestAxis(runsAlong(hostAxes, normal) ? hostAxes : frame_, away));
  }
  // On a face that is turned off the grid, the squares start from its object's corner.
  const bool isOnGrid = !host || (runsAlong(frame_, axes[0]) && runsAlong(frame_, axes[1]));
  const glm::dvec3 origin = isOnGrid ? glm::dvec3(0) : transformPoint(poseOf(*host), -host->size / 2.0);
  pose_ = poseFrom(origin + normal * glm::dot(point - origin, normal), axes);
  if (!host) return;
  host_ = *host;
  isInsideRoom_ = facesInward(*host, point, normal);
  if (const auto polygon = faceAt(*host, point, normal)) {
    for (const glm::dvec3& corner : polygon->corners) face_.include(glm::dvec3(onPlane(corner), 0));
  }
}

WorkPlane WorkPlane::on(const ToolContext& scope, const RayHit& hit) {
  const Object* host = hit.thing.kind == Kind::object ? scope.level().objects.find(hit.thing.key) : nullptr;
  return {scope, hit.passage, hit.point, hit.normal, host};
}

std::optional<WorkPlane> WorkPlane::under(const ToolContext& scope, const glm::dvec2& pixel) {
  RaycastResult sight = scope.lookAt(pixel);
  // A closed portal is nothing to build on, but the wall under it is.
  if (sight.hit && sight.hit->thing.kind == Kind::portal) return under(scope.without(sight.hit->thing), pixel);
  if (sight.hit) return on(scope, *sight.hit);
  const RaySegment& last = sight.segments.back();
  if (!scope.level().spaces.contains(last.passage.space)) return {};
  const glm::dvec3 up = scope.frameIn(last.passage)[1];
  const glm::dvec3 normal = scope.lens.orthographic() ? -last.ray.direction : up;
  const auto distance = distanceTo(last.ray, {normal, 0});
  if (!distance || *distance < last.from) return {};
  return WorkPlane(scope, last.passage, last.ray.at(*distance), normal, nullptr);
}

glm::dvec3 WorkPlane::inSpace(const glm::dvec2& point) const { return transformPoint(pose_, {point, 0}); }

glm::dvec2 WorkPlane::onPlane(const glm::dvec3& point) const {
  return glm::transpose(glm::dmat3(pose_)) * (point - glm::dvec3(pose_[3]));
}

std::optional<glm::dvec2> WorkPlane::pointAt(const ToolContext& scope, const glm::dvec2& pixel) const {
  const Ray ray = scope.rayAt(pixel, passage_);
  const auto distance = distanceTo(ray, Plane::through(pose_[3], normal()));
  if (!distance || (!scope.lens.orthographic() && *distance > kFarthestPoint * scope.lensIn(passage_).scale()))
    return {};
  return onPlane(ray.at(*distance));
}

glm::dvec2 WorkPlane::snapped(const ToolContext& scope, const glm::dvec2& point) const {
  glm::dvec2 best(scope.snapping.length(point.x), scope.snapping.length(point.y));
  if (!scope.snapping.enabled || face_.empty()) return best;
  for (int axis = 0; axis < 2; ++axis) {
    for (const double edge : {face_.low[axis], face_.high[axis]}) {
      if (std::abs(edge - point[axis]) < std::abs(best[axis] - point[axis])) best[axis] = edge;
    }
  }
  return best;
}

std::optional<double> WorkPlane::floorBelow(const ToolContext& scope, const glm::dvec2& point) const {
  if (!isWall()) return {};
  const Ray down{inSpace(point) + normal() * (2 * kFlushTolerance), -glm::dvec3(pose_[1])};
  const auto distance = distanceToSurface(scope.geometry, passage_.space, down);
  if (!distance) return {};
  // On a slope, the floor is a hair higher or lower here than at the wall itself.
  const double floor = point.y - *distance;
  for (const double exact : {face_.low.y, scope.snapping.length(floor)}) {
    if (std::abs(exact - floor) < 4 * kFlushTolerance && std::abs(exact - floor) > 0) return exact;
  }
  return floor;
}

void WorkPlane::sketchGrid(const ToolContext& scope, const glm::dvec2& point, OverlayBuilder& book) const {
  const double step = scope.snapping.grid;
  const double pixel = scope.lensIn(passage_).pixelSizeAt(inSpace(point));
  OverlayPen pen = book.through(passage_, renderer::Occlusion::hidden);
  if (scope.snapping.enabled && step > 4 * pixel) {
    const glm::dvec2 middle = glm::round(point / step) * step;
    for (int line = -3; line <= 3; ++line) {
      const double reach = std::sqrt(13.0 - line * line) * step;
      pen.lines({{inSpace(middle + glm::dvec2(line * step, -reach)), inSpace(middle + glm::dvec2(line * step, reach))},
                 {inSpace(middle + glm::dvec2(-reach, line * step)), inSpace(middle + glm::dvec2(reach, line * step))}},
                ink::faint(ink::kAxes[2], 0.8F - 0.18F * std::abs(line)), 1);
    }
  }
  const double arm = 9 * pixel;
  pen.lines({{inSpace(point - glm::dvec2(arm, 0)), inSpace(point + glm::dvec2(arm, 0))},
             {inSpace(point - glm::dvec2(0, arm)), inSpace(point + glm::dvec2(0, arm))}},
            ink::kSelected, 2.5);
}

}  // namespace limen::tools
