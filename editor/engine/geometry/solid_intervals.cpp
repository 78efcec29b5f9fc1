#include "editor/engine/geometry/solid_intervals.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

/// A line that runs in a face counts as inside, or it would slip between two solids that touch.
void addSpanOf(const Solid& solid, const Ray& line, std::vector<SolidInterval>& spans) {
  SolidInterval span{-kEndless, kEndless};
  for (const Polygon& side : solid.faces) {
    const double slope = glm::dot(side.plane.normal, line.direction);
    const double height = side.plane.distanceTo(line.origin);
    if (std::abs(slope) < 1e-12) {
      if (height > 1e-9) return;
    } else if (slope < 0 && -height / slope > span.from) {
      span.from = -height / slope;
      span.fromNormal = side.plane.normal;
    } else if (slope > 0 && -height / slope < span.to) {
      span.to = -height / slope;
      span.toNormal = side.plane.normal;
    }
    if (span.from >= span.to) return;
  }
  if (!solid.faces.empty()) spans.push_back(span);
}

void addSpansOfTriangles(const Object& mesh, const Ray& line, double from, std::vector<SolidInterval>& spans) {
  for (const Polygon& triangle : trianglesAlong(mesh, {line.at(from - 2 * kFlushTolerance), line.direction})) {
    const glm::dvec3& normal = triangle.plane.normal;
    const double slope = glm::dot(normal, line.direction);
    const double at = -triangle.plane.distanceTo(line.origin) / slope;
    if (std::abs(slope) < 1e-9 || !covers(triangle, line.at(at))) continue;
    spans.push_back(slope < 0 ? SolidInterval{at, at + 2 * kFlushTolerance, normal, -normal}
                              : SolidInterval{at - 2 * kFlushTolerance, at, -normal, normal});
  }
}

std::vector<SolidInterval> spansOf(const Geometry& geometry, const Object& object, const Ray& line, double from) {
  std::vector<SolidInterval> spans;
  if (object.cut || object.body || (object.shape == Shape::mesh && object.collision == Collision::none)) return spans;
  const glm::dmat4 pose = poseOf(object);
  const Ray local{(line.origin - object.position) * glm::dmat3(pose), line.direction * glm::dmat3(pose)};
  if (!modelOf(object) || object.collision == Collision::box) {
    for (const Solid& solid : geometry.csgOf(object)->solids) addSpanOf(solid, local, spans);
  } else {
    addSpansOfTriangles(object, local, from, spans);
  }
  for (SolidInterval& span : spans) {
    span = {span.from, span.to, transformVector(pose, span.fromNormal), transformVector(pose, span.toNormal),
            &object,   &object};
  }
  return spans;
}

}  // namespace

std::vector<SolidInterval> spansAlong(const Geometry& geometry, const Id& space, const Ray& line, double from,
                                      double to) {
  constexpr double kFarthest = 1e6;
  from = std::max(from, -kFarthest);
  std::vector<SolidInterval> spans;
  for (const Object* object : geometry.objectsAlong(space, line.at(from), line.direction, to - from)) {
    std::ranges::copy_if(spansOf(geometry, *object, line, from), std::back_inserter(spans),
                         [&](const SolidInterval& span) { return span.to > from && span.from < to; });
  }
  std::ranges::sort(spans, {}, [](const SolidInterval& span) { return std::tie(span.from, span.first->id); });
  std::vector<SolidInterval> joined;
  for (const SolidInterval& span : spans) {
    if (joined.empty() || span.from > joined.back().to + kEpsilon) {
      joined.push_back(span);
    } else if (SolidInterval& last = joined.back(); span.to > last.to) {
      last = {last.from, span.to, last.fromNormal, span.toNormal, last.first, span.last};
    }
  }
  return joined;
}

}  // namespace limen::inline geometry
