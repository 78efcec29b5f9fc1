#include "editor/engine/physics/collision/convex_shape.h"

#include <ranges>

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

constexpr double kTriangleThickness = 1e-4;

void updateBounds(ConvexShape& shape) {
  shape.bounds = {};
  for (const glm::dvec3& vertex : shape.vertices) shape.bounds.include(vertex);
  shape.bounds = shape.bounds.grown(shape.radius);
}

/// The sphere that a finely tessellated ball stands for. Its hull would lose energy at each edge as it rolls.
std::optional<ConvexShape> fittedSphereOf(const ConvexShape& hull) {
  constexpr double kMinVertexRadius = 0.98;  // these two are fractions of the sphere's radius
  constexpr double kMinFaceRadius = 0.93;    // an icosphere of 80 faces passes, and an icosahedron does not
  if (!hull.hasManyFaces()) return {};
  const glm::dvec3 centre = hull.bounds.centre();
  const auto [nearest, radius] = std::ranges::minmax(
      hull.vertices | std::views::transform([&](const glm::dvec3& vertex) { return glm::distance(vertex, centre); }));
  const auto isNearSphere = [&, limit = kMinFaceRadius * radius](const Polygon& face) {
    return -face.plane.distanceTo(centre) >= limit;
  };
  if (nearest < kMinVertexRadius * radius || !std::ranges::all_of(hull.solid.faces, isNearSphere)) return {};
  return roundShapeOf({centre}, radius);
}

}  // namespace

double ConvexShape::support(const glm::dvec3& direction) const {
  double farthest = -std::numeric_limits<double>::infinity();
  for (const glm::dvec3& vertex : vertices) farthest = std::max(farthest, glm::dot(vertex, direction));
  return farthest + radius;
}

ConvexShape polyhedronOf(Solid solid) {
  ConvexShape shape{.vertices = verticesOf(solid)};
  shape.solid = std::move(solid);
  updateBounds(shape);
  if (shape.hasManyFaces()) return shape;
  for (const Polygon& face : shape.solid.faces) {
    for (std::size_t index = 0; index < face.vertices.size(); ++index) {
      const glm::dvec3 edge = face.vertices[(index + 1) % face.vertices.size()] - face.vertices[index];
      if (glm::length(edge) < kEpsilon) continue;
      const glm::dvec3 direction = glm::normalize(edge);
      const auto isParallel = [&](const glm::dvec3& other) { return std::abs(glm::dot(direction, other)) > 1 - 1e-12; };
      if (std::ranges::none_of(shape.edgeDirections, isParallel)) shape.edgeDirections.push_back(direction);
    }
  }
  return shape;
}

ConvexShape roundShapeOf(std::vector<glm::dvec3> core, double radius) {
  ConvexShape shape{.vertices = std::move(core), .radius = radius};
  updateBounds(shape);
  return shape;
}

ConvexShape slabOf(const std::vector<glm::dvec3>& vertices, const glm::dmat4& pose, double thickness) {
  std::vector<glm::dvec2> outline;
  outline.reserve(vertices.size());
  for (const glm::dvec3& vertex : vertices) outline.emplace_back((vertex - glm::dvec3(pose[3])) * glm::dmat3(pose));
  return polyhedronOf(transformed(prism(outline, -thickness, 0), pose));
}

ConvexShape triangleShapeOf(const Polygon& triangle) {
  const glm::dvec3& normal = triangle.plane.normal;
  const glm::dvec3 tangent = glm::normalize(triangle.vertices[1] - triangle.vertices[0]);
  glm::dmat4 pose(glm::dmat3(tangent, glm::cross(normal, tangent), normal));
  pose[3] = glm::dvec4(triangle.vertices[0], 1);
  ConvexShape shape = slabOf(triangle.vertices, pose, kTriangleThickness);
  shape.isTriangle = true;
  return shape;
}

std::vector<ConvexShape> convexShapesOf(const Object& object, const std::vector<Solid>& solids) {
  if (object.shape() == Shape::mesh && object.collision() == Collision::none) return {};
  if (modelOf(object) && object.collision() != Collision::box) {
    const ConvexShape hull = polyhedronOf(modelHullOf(object));
    return {object.body() ? fittedSphereOf(hull).value_or(hull) : hull};
  }
  std::vector<ConvexShape> shapes;
  for (const Solid& solid : solids) {
    if (solid.faces.empty()) continue;
    if (object.shape() != Shape::sphere) {
      shapes.push_back(polyhedronOf(solid));
      continue;
    }
    shapes.push_back(roundShapeOf({glm::dvec3(0)}, object.size().x / 2));
    if (!object.body()) shapes.back().solid = solid;
  }
  return shapes;
}

void transformShape(ConvexShape& shape, const glm::dmat4& matrix) {
  const glm::dmat3 rotation = rotationOf(matrix);
  for (Polygon& face : shape.solid.faces) {
    for (glm::dvec3& vertex : face.vertices) vertex = transformPoint(matrix, vertex);
    face.plane = Plane::through(face.vertices.front(), rotation * face.plane.normal);
  }
  for (glm::dvec3& vertex : shape.vertices) vertex = transformPoint(matrix, vertex);
  for (glm::dvec3& direction : shape.edgeDirections) direction = rotation * direction;
  shape.radius *= scaleOf(matrix);
  updateBounds(shape);
}

double SweptBounds::support(const glm::dvec3& direction) const {
  const glm::dvec3 projected = glm::abs(direction * halfAxes);
  return glm::dot(centre, direction) + projected.x + projected.y + projected.z + radius +
         std::max(0.0, glm::dot(step, direction));
}

Aabb SweptBounds::aabb() const {
  const glm::dvec3 half = glm::abs(halfAxes[0]) + glm::abs(halfAxes[1]) + glm::abs(halfAxes[2]) + radius;
  return {centre - half + glm::min(step, 0.0), centre + half + glm::max(step, 0.0)};
}

SweptBounds transformedBounds(const SweptBounds& bounds, const glm::dmat4& matrix) {
  return {transformPoint(matrix, bounds.centre), glm::dmat3(matrix) * bounds.halfAxes, bounds.radius * scaleOf(matrix),
          transformVector(matrix, bounds.step)};
}

}  // namespace limen::physics
