#include "editor/engine/physics/convex_shape.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

constexpr double kSheetThickness = 1e-4;

void enclose(ConvexShape& hull) {
  hull.bounds = {};
  for (const glm::dvec3& corner : hull.corners) hull.bounds.include(corner);
  hull.bounds = hull.bounds.grown(hull.radius);
}

}  // namespace

double ConvexShape::extent(const glm::dvec3& direction) const {
  double most = -std::numeric_limits<double>::infinity();
  for (const glm::dvec3& corner : corners) most = std::max(most, glm::dot(corner, direction));
  return most + radius;
}

ConvexShape hullOf(Solid solid) {
  ConvexShape hull;
  hull.corners = cornersOf(solid);
  for (const Polygon& face : solid.faces) {
    for (std::size_t index = 0; index < face.corners.size(); ++index) {
      const glm::dvec3 edge = face.corners[(index + 1) % face.corners.size()] - face.corners[index];
      if (glm::length(edge) < kEpsilon) continue;
      const glm::dvec3 direction = glm::normalize(edge);
      const auto parallel = [&](const glm::dvec3& other) { return std::abs(glm::dot(direction, other)) > 1 - 1e-12; };
      if (std::ranges::none_of(hull.edgeDirections, parallel)) hull.edgeDirections.push_back(direction);
    }
  }
  hull.solid = std::move(solid);
  enclose(hull);
  return hull;
}

ConvexShape roundHull(std::vector<glm::dvec3> core, double radius) {
  ConvexShape hull;
  hull.corners = std::move(core);
  hull.radius = radius;
  enclose(hull);
  return hull;
}

ConvexShape sheetOf(const Polygon& triangle) {
  const glm::dvec3& normal = triangle.plane.normal;
  const glm::dvec3 along = glm::normalize(triangle.corners[1] - triangle.corners[0]);
  glm::dmat4 pose(glm::dmat3(along, glm::cross(normal, along), normal));
  pose[3] = glm::dvec4(triangle.corners[0], 1);
  std::vector<glm::dvec2> outline;
  outline.reserve(triangle.corners.size());
  for (const glm::dvec3& corner : triangle.corners)
    outline.emplace_back((corner - triangle.corners[0]) * glm::dmat3(pose));
  ConvexShape sheet = hullOf(transformed(prism(outline, -kSheetThickness, 0), pose));
  sheet.isSheet = true;
  return sheet;
}

std::vector<ConvexShape> hullsOf(const Object& object, const std::vector<Solid>& solids) {
  if (object.shape == Shape::mesh && object.collision == Collision::none) return {};
  if (modelOf(object) && object.collision != Collision::box) return {hullOf(modelHullOf(object))};
  std::vector<ConvexShape> hulls;
  for (const Solid& solid : solids) {
    if (solid.faces.empty()) continue;
    if (object.shape != Shape::sphere) {
      hulls.push_back(hullOf(solid));
      continue;
    }
    hulls.push_back(roundHull({glm::dvec3(0)}, object.size.x / 2));
    if (!object.body) hulls.back().solid = solid;
  }
  return hulls;
}

void carry(ConvexShape& hull, const glm::dmat4& matrix) {
  const glm::dmat3 turn = rotationOf(matrix);
  for (Polygon& face : hull.solid.faces) {
    for (glm::dvec3& corner : face.corners) corner = transformPoint(matrix, corner);
    face.plane = Plane::through(face.corners.front(), turn * face.plane.normal);
  }
  for (glm::dvec3& corner : hull.corners) corner = transformPoint(matrix, corner);
  for (glm::dvec3& direction : hull.edgeDirections) direction = turn * direction;
  hull.radius *= scaleOf(matrix);
  enclose(hull);
}

double SweptBounds::extent(const glm::dvec3& direction) const {
  const glm::dvec3 along = glm::abs(direction * halfAxes);
  return glm::dot(centre, direction) + along.x + along.y + along.z + radius + std::max(0.0, glm::dot(step, direction));
}

Aabb SweptBounds::bounds() const {
  const glm::dvec3 half = glm::abs(halfAxes[0]) + glm::abs(halfAxes[1]) + glm::abs(halfAxes[2]) + radius;
  return {centre - half + glm::min(step, 0.0), centre + half + glm::max(step, 0.0)};
}

SweptBounds carried(const SweptBounds& reach, const glm::dmat4& matrix) {
  return {transformPoint(matrix, reach.centre), glm::dmat3(matrix) * reach.halfAxes, reach.radius * scaleOf(matrix),
          transformVector(matrix, reach.step)};
}

}  // namespace limen::physics
