#include "editor/engine/geometry/convex_hull.h"

#include <libqhull_r/libqhull_r.h>

#include <algorithm>
#include <cstdio>
#include <memory>

namespace limen::inline geometry {

std::vector<Plane> convexHullPlanes(std::vector<glm::dvec3> points, int maxVertices) {
  if (points.size() < 4) return {};
  // Qhull prints a long report on coplanar input, by default to standard error.
  FILE* messages = std::tmpfile();
  const auto qh = std::make_unique<qhT>();
  qh_zero(qh.get(), messages);
  // Q9 adds the furthest point first, and TAn stops once n have been added to the first four.
  std::string options = "qhull Q9 TA" + std::to_string(maxVertices - 4);
  std::vector<Plane> planes;
  if (qh_new_qhull(qh.get(), 3, static_cast<int>(points.size()), &points[0].x, 0, options.data(), nullptr, messages) ==
      0) {
    for (const facetT* facet = qh->facet_list; facet && facet->next; facet = facet->next)
      planes.push_back({{facet->normal[0], facet->normal[1], facet->normal[2]}, -facet->offset});
  }
  qh_freeqhull(qh.get(), 0);
  int leaked = 0;
  qh_memfreeshort(qh.get(), &leaked, &leaked);
  if (messages) std::fclose(messages);

  Aabb bounds;
  for (const glm::dvec3& point : points) bounds.include(point);
  const auto isCoplanar = [&, tolerance = 1e-5 * glm::length(bounds.size())](const Plane& plane) {
    return std::ranges::all_of(points, [&](const glm::dvec3& point) { return -plane.distanceTo(point) < tolerance; });
  };
  return std::ranges::any_of(planes, isCoplanar) ? std::vector<Plane>() : planes;
}

}  // namespace limen::inline geometry
