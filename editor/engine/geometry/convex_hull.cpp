#include "editor/engine/geometry/convex_hull.h"

#include <libqhull_r/libqhull_r.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <optional>

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/free_shapes.h"

namespace limen::inline geometry {
namespace {

/// Nothing unless the points are coplanar, to within 1e-5 of their extent, and not collinear.
std::optional<glm::dvec3> commonNormalOf(const std::vector<glm::dvec3>& points) {
  const glm::dvec3& first = points[0];
  const glm::dvec3 edge =
      std::ranges::max(points, {}, [&](const glm::dvec3& point) { return glm::distance(point, first); }) - first;
  const auto crossOf = [&](const glm::dvec3& point) { return glm::cross(edge, point - first); };
  const glm::dvec3 normal = glm::normalize(
      crossOf(std::ranges::max(points, {}, [&](const glm::dvec3& point) { return glm::length(crossOf(point)); })));
  const auto isInPlane = [&](const glm::dvec3& point) {
    return std::abs(glm::dot(point - first, normal)) < 1e-5 * glm::length(edge);
  };
  return std::ranges::all_of(points, isInPlane) ? std::optional(normal) : std::nullopt;
}

/// Calls `read(qh)` if Qhull finds a hull.
template <class Read>
void runQhull(std::vector<glm::dvec3>& points, std::string options, const Read& read) {
  // Qhull prints a long report on degenerate input, by default to standard error.
  static FILE* const messages = std::tmpfile();
  const auto qh = std::make_unique<qhT>();
  qh_zero(qh.get(), messages);
  if (qh_new_qhull(qh.get(), 3, static_cast<int>(points.size()), &points[0].x, 0, options.data(), nullptr, messages) ==
      0) {
    read(qh.get());
  } else if (messages) {
    std::fseek(messages, 0, SEEK_SET);
  }
  qh_freeqhull(qh.get(), 0);
  int leaked = 0;
  qh_memfreeshort(qh.get(), &leaked, &leaked);
}

Plane planeOf(const facetT& facet) { return {{facet.normal[0], facet.normal[1], facet.normal[2]}, -facet.offset}; }

}  // namespace

ConvexHull convexHullOf(const std::vector<glm::dvec3>& points, int maxVertices, double flatThickness) {
  if (points.size() < 3) return {};
  std::vector<glm::dvec3> input = points;
  if (const std::optional<glm::dvec3> normal = commonNormalOf(points)) {
    for (glm::dvec3& point : input) point -= *normal * (flatThickness / 2);
    for (const glm::dvec3& point : points) input.push_back(point + *normal * (flatThickness / 2));
  }
  ConvexHull hull;
  // Q9 adds the furthest point first, and TAn stops once n have been added to the first four.
  runQhull(input, "qhull Q9 TA" + std::to_string(maxVertices - 4), [&](qhT* qh) {
    for (const facetT* facet = qh->facet_list; facet && facet->next; facet = facet->next)
      hull.planes.push_back(planeOf(*facet));
    for (const vertexT* vertex = qh->vertex_list; vertex && vertex->next; vertex = vertex->next)
      hull.vertices.push_back(points[qh_pointid(qh, vertex->point) % points.size()]);
  });
  return hull;
}

Solid convexSolidOf(const std::vector<glm::dvec3>& points) {
  if (!enclosesVolume(points)) return {};
  std::vector<glm::dvec3> input = points;
  Solid solid;
  // C-n merges facets that are within n of each other, Q12 accepts the wide ones that this can give, and Pp is quiet.
  runQhull(input, "qhull C-2e-7 Q12 Pp", [&](qhT* qh) {
    for (facetT* facet = qh->facet_list; facet && facet->next; facet = facet->next) {
      Polygon& face = solid.faces.emplace_back(Polygon{planeOf(*facet)});
      face.face = faceToward(face.plane.normal);
      for (int index = 0; index < qh_setsize(qh, facet->vertices); ++index)
        face.vertices.push_back(points[qh_pointid(qh, static_cast<vertexT*>(SETelem_(facet->vertices, index))->point)]);
      sortAnticlockwise(face);
    }
  });
  return solid;
}

}  // namespace limen::inline geometry
