// Convex solids, which serve drawing, picking, collision and export alike.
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
  glm::dvec3 normal{0, 1, 0};  ///< of length 1
  double offset = 0;

  static Plane through(const glm::dvec3& point, const glm::dvec3& normal) { return {normal, glm::dot(normal, point)}; }
  double distanceTo(const glm::dvec3& point) const { return glm::dot(normal, point) - offset; }
  Plane flipped() const { return {-normal, -offset}; }
};

/// An axis-aligned box. It starts empty.
using Aabb = renderer::Aabb;

/// A convex face. Its corners run anticlockwise, seen from the side that its plane's normal points to.
struct Polygon {
  Plane plane;
  std::vector<glm::dvec3> corners;
  Face face = Face::bare;  ///< which of the object's materials it has
  bool curved = false;     ///< one facet of a round surface
};

struct Solid {
  std::vector<Polygon> faces;
};

Solid boxSolid(const Aabb& box);

/// A convex outline in the XY plane, anticlockwise, drawn out along Z.
Solid prism(const std::vector<glm::dvec2>& outline, double back, double front);

/// The part behind the plane. A polygon comes back without corners, and a solid without faces, if that is nothing.
Polygon clipped(const Polygon& polygon, const Plane& plane);
Solid clipped(const Solid& solid, const Plane& plane, Face cap = Face::bare);

/// What is left of `solid` outside `hole`, as convex pieces; `solid` itself where they do not overlap.
std::vector<Solid> subtract(const Solid& solid, const Solid& hole);

/// The matrix may move, turn and scale uniformly.
Plane transformed(const Plane& plane, const glm::dmat4& matrix);
Polygon transformed(const Polygon& polygon, const glm::dmat4& matrix);
Solid transformed(const Solid& solid, const glm::dmat4& matrix);
Aabb transformed(const Aabb& bounds, const glm::dmat4& matrix);

Aabb boundsOf(const Solid& solid);
/// Each corner once.
std::vector<glm::dvec3> cornersOf(const Solid& solid);
double areaOf(const Polygon& polygon);
double volumeOf(const Solid& solid);
bool contains(const Solid& solid, const glm::dvec3& point, double margin = 0);
/// Whether a ray meets the box within `reach` times its direction.
bool meets(const Aabb& box, const glm::dvec3& origin, const glm::dvec3& direction,
           double reach = std::numeric_limits<double>::infinity());
/// Whether the point, moved along the polygon's normal onto it, lies inside or within `margin` of its edges.
bool covers(const Polygon& polygon, const glm::dvec3& point, double margin = kEpsilon);

}  // namespace limen::inline geometry
