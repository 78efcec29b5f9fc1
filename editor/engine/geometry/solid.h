// Planes, convex polygons and convex solids, for rendering, picking, collision and export.
#pragma once

#include <glm/glm.hpp>
#include <limits>
#include <vector>

#include "editor/engine/level/entries.h"
#include "renderer/core/aabb.h"

namespace limen::inline geometry {

/// Anything thinner than this, in metres, is dropped.
inline constexpr double kEpsilon = 1e-6;

struct Plane {
  glm::dvec3 normal{0, 1, 0};  ///< unit length
  double offset = 0;

  static Plane through(const glm::dvec3& point, const glm::dvec3& normal) { return {normal, glm::dot(normal, point)}; }
  double distanceTo(const glm::dvec3& point) const { return glm::dot(normal, point) - offset; }
  Plane flipped() const { return {-normal, -offset}; }
};

using Aabb = renderer::Aabb;

/// A convex face. Its vertices run anticlockwise, seen from the side that its plane's normal points to.
struct Polygon {
  Plane plane;
  std::vector<glm::dvec3> vertices;
  Face face = Face::exposed;  ///< selects the object's material
  bool curved = false;        ///< one facet of a round surface
};

struct Solid {
  std::vector<Polygon> faces;
};

glm::dvec3 meanOf(const std::vector<glm::dvec3>& points);
/// Orders the vertices of a convex polygon.
void sortAnticlockwise(Polygon& polygon);

Solid boxSolid(const Aabb& box);

/// Extrudes a convex, anticlockwise outline in the XY plane along Z.
Solid prism(const std::vector<glm::dvec2>& outline, double back, double front);

/// The part behind the plane (Sutherland–Hodgman). If there is none, the result has no vertices or no faces.
Polygon clipped(const Polygon& polygon, const Plane& plane);
Solid clipped(const Solid& solid, const Plane& plane, Face cap = Face::exposed);

/// It has no faces where they do not overlap.
Solid intersection(const Solid& solid, const Solid& other);
/// What is left of `solid` outside `hole`, as convex pieces; `solid` itself where they do not overlap.
std::vector<Solid> subtract(const Solid& solid, const Solid& hole);

/// The matrix may translate, rotate and scale uniformly.
Plane transformed(const Plane& plane, const glm::dmat4& matrix);
Polygon transformed(const Polygon& polygon, const glm::dmat4& matrix);
Solid transformed(const Solid& solid, const glm::dmat4& matrix);
Aabb transformed(const Aabb& bounds, const glm::dmat4& matrix);

Aabb boundsOf(const Solid& solid);
/// Without duplicates.
std::vector<glm::dvec3> verticesOf(const Solid& solid);
double areaOf(const Polygon& polygon);
double volumeOf(const Solid& solid);
bool contains(const Solid& solid, const glm::dvec3& point, double margin = 0);
/// Whether the point, projected onto the polygon's plane, lies inside it or within `margin` of its edges.
bool projectsInside(const Polygon& polygon, const glm::dvec3& point, double margin = kEpsilon);

}  // namespace limen::inline geometry
