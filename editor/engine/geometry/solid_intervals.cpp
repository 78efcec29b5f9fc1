#include "editor/engine/geometry/solid_intervals.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// A line that lies in a face counts as inside, or it could pass between two solids that touch.
void addIntervalOf(const Solid& solid, const Ray& line, std::vector<SolidInterval>& intervals) {
  SolidInterval interval{-kUnbounded, kUnbounded};
  for (const Polygon& side : solid.faces) {
    const double slope = glm::dot(side.plane.normal, line.direction);
    const double distance = side.plane.distanceTo(line.origin);
    if (std::abs(slope) < 1e-12) {
      if (distance > 1e-9) return;
    } else if (slope < 0 && -distance / slope > interval.from) {
      interval.from = -distance / slope;
      interval.fromNormal = side.plane.normal;
    } else if (slope > 0 && -distance / slope < interval.to) {
      interval.to = -distance / slope;
      interval.toNormal = side.plane.normal;
    }
    if (interval.from >= interval.to) return;
  }
  if (!solid.faces.empty()) intervals.push_back(interval);
}

void addMeshIntervals(const Object& mesh, const Ray& line, double from, std::vector<SolidInterval>& intervals) {
  for (const Polygon& triangle : trianglesAlong(mesh, {line.at(from - 2 * kFlushTolerance), line.direction})) {
    const glm::dvec3& normal = triangle.plane.normal;
    const double slope = glm::dot(normal, line.direction);
    const double at = -triangle.plane.distanceTo(line.origin) / slope;
    if (std::abs(slope) < 1e-9 || !projectsInside(triangle, line.at(at))) continue;
    intervals.push_back(slope < 0 ? SolidInterval{at, at + 2 * kFlushTolerance, normal, -normal}
                                  : SolidInterval{at - 2 * kFlushTolerance, at, -normal, normal});
  }
}

std::vector<SolidInterval> intervalsOf(const Geometry& geometry, const Object& object, const Ray& line, double from) {
  if (object.cut() || object.body() || !object.isSolid() ||
      (object.shape() == Shape::mesh && object.collision() == Collision::none))
    return {};
  std::vector<SolidInterval> intervals;
  const glm::dmat4 pose = poseOf(object);
  const Ray local{(line.origin - object.position) * glm::dmat3(pose), line.direction * glm::dmat3(pose)};
  if (!modelOf(object) || object.collision() == Collision::box) {
    for (const Solid& solid : geometry.csgOf(object)->solids) addIntervalOf(solid, local, intervals);
  } else {
    addMeshIntervals(object, local, from, intervals);
  }
  for (SolidInterval& interval : intervals) {
    interval.fromNormal = transformVector(pose, interval.fromNormal);
    interval.toNormal = transformVector(pose, interval.toNormal);
    interval.first = interval.last = &object;
  }
  return intervals;
}

}  // namespace

std::vector<SolidInterval> solidIntervalsAlong(const Geometry& geometry, const Id& space, const Ray& line, double from,
                                               double to) {
  constexpr double kMaxDistance = 1e6;
  from = std::max(from, -kMaxDistance);
  std::vector<SolidInterval> intervals;
  const RaySegment segment{{space}, line, from, to};
  for (const glm::dvec3& offset : copiesAlong(geometry, segment, geometry.boundsOf(space), {.isPhysical = true})) {
    const Ray inCopy{line.origin - offset, line.direction};
    for (const Object* object : geometry.objectsAlong(space, inCopy.at(from), line.direction, to - from)) {
      std::ranges::copy_if(intervalsOf(geometry, *object, inCopy, from), std::back_inserter(intervals),
                           [&](const SolidInterval& interval) { return interval.to > from && interval.from < to; });
    }
  }
  std::ranges::sort(intervals, {}, [](const SolidInterval& one) { return std::tie(one.from, one.first->id); });
  std::vector<SolidInterval> merged;
  for (const SolidInterval& interval : intervals) {
    if (merged.empty() || interval.from > merged.back().to + kEpsilon) {
      merged.push_back(interval);
    } else if (SolidInterval& last = merged.back(); interval.to > last.to) {
      last = {last.from, interval.to, last.fromNormal, interval.toNormal, last.first, interval.last};
    }
  }
  return merged;
}

}  // namespace limen::inline geometry
