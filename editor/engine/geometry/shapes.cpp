#include "editor/engine/geometry/shapes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "editor/engine/geometry/convex_hull.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/plan_shapes.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

bool isTapered(const Object& object) {
  return (object.shape() == Shape::box || object.shape() == Shape::room) && object.taper() != glm::dvec2(1);
}

/// The side planes of a box or of a room's interior, indexed by Face.
std::array<Plane, 6> sidePlanesOf(const Object& object) {
  const glm::dvec3 half = object.size() / 2.0;
  const glm::dvec2 inset(half.x * (1 - object.taper().x), object.size().y * (1 - object.taper().y));
  const auto side = [&](const glm::dvec3& point, const glm::dvec3& normal) {
    return Plane::through(point * half, glm::normalize(normal));
  };
  return {side({0, 1, 1}, {0, object.size().z, -inset.y}),
          side({0, -1, 0}, {0, -1, 0}),
          side({1, 0, 1}, {object.size().z, 0, -inset.x}),
          side({-1, 0, 1}, {-object.size().z, 0, -inset.x}),
          side({0, 0, 1}, {0, 0, 1}),
          side({0, 0, -1}, {0, 0, -1})};
}

/// The solid between the side planes, each moved out by `margin`.
Solid taperedBoxOf(const Object& object, double margin) {
  const glm::dvec3 half = object.size() / 2.0 + margin;
  if (!isTapered(object)) return boxSolid({-half, half});
  const double widest = glm::length(object.size()) * std::max({1.0, object.taper().x, object.taper().y});
  const double padding = widest * (1 + 4 * margin / object.size().z);
  Solid box = boxSolid(Aabb{-half, half}.grown(padding));
  const auto sides = sidePlanesOf(object);
  for (const Face face : kFaces) {
    const Plane& side = sides[static_cast<std::size_t>(face)];
    box = clipped(box, {side.normal, side.offset + margin}, face);
  }
  return box;
}

/// Walls are split off in the order of kFaces, so they do not overlap at the corners.
std::vector<Solid> wallsOf(const Object& room) {
  std::vector<Solid> walls;
  Solid remainder = taperedBoxOf(room, room.thickness());
  const auto sides = sidePlanesOf(room);
  for (const Face face : kFaces) {
    const Plane& side = sides[static_cast<std::size_t>(face)];
    Solid wall = clipped(remainder, side.flipped());
    for (Polygon& polygon : wall.faces) polygon.face = face;
    if (!wall.faces.empty()) walls.push_back(std::move(wall));
    remainder = clipped(remainder, side);
  }
  return walls;
}

std::vector<Solid> stepsOf(const Object& stairs) {
  const glm::dvec3 half = stairs.size() / 2.0;
  const glm::dvec3 step = stairs.size() / static_cast<double>(stairs.steps());
  std::vector<Solid> steps;
  steps.reserve(stairs.steps());
  for (int index = 0; index < stairs.steps(); ++index) {
    steps.push_back(boxSolid({{-half.x, -half.y, half.z - step.z * (index + 1)},
                              {half.x, -half.y + step.y * (index + 1), half.z - step.z * index}}));
  }
  return steps;
}

Solid uvSphereOf(double radius, int rings) {
  const auto point = [&](int ring, int sector) {
    return rotationMatrix({180.0 * ring / rings, 180.0 * (sector % (2 * rings)) / rings, 0})[1] * radius;
  };
  Solid sphere;
  for (int ring = 0; ring < rings; ++ring) {
    for (int sector = 0; sector < 2 * rings; ++sector) {
      std::vector vertices{point(ring, sector), point(ring + 1, sector)};
      if (ring + 1 < rings) vertices.push_back(point(ring + 1, sector + 1));
      if (ring > 0) vertices.push_back(point(ring, sector + 1));
      const glm::dvec3 normal = glm::normalize(glm::cross(vertices[1] - vertices[0], vertices[2] - vertices[0]));
      sphere.faces.push_back({Plane::through(vertices[0], normal), vertices, faceToward(normal), true});
    }
  }
  return sphere;
}

Solid cylinderOf(const Object& object) {
  const glm::dvec3 half = object.size() / 2.0;
  Solid cylinder =
      transformed(prism(ellipseOutline({object.size().x, object.size().z}, object.sides()), -half.y, half.y),
                  poseOf({0, 0, 0}, {-90, 0, 0}));
  for (Polygon& polygon : cylinder.faces) {
    polygon.face = faceToward(polygon.plane.normal);
    // A cylinder with few sides is meant as a prism, and is shaded flat.
    polygon.curved = std::abs(polygon.plane.normal.y) < 0.5 && object.sides() > 8;
  }
  return cylinder;
}

double riseOf(const Object& arch) { return std::min(arch.size().x / 2, arch.size().y); }

std::vector<Solid> archOf(const Object& arch) {
  const glm::dvec3 half = arch.size() / 2.0;
  const std::vector<glm::dvec2> outer = archOutline(arch.size(), arch.sides());
  const double rise = riseOf(arch);
  if (arch.cut() || arch.thickness() >= rise - kEpsilon) return {prism(outer, -half.z, half.z)};
  const double springLine = half.y - rise;
  const auto inner = [&](const glm::dvec2& point) {
    const double above = std::max(point.y - springLine, 0.0);
    return glm::dvec2(point.x * (1 - arch.thickness() / half.x), point.y - above * arch.thickness() / rise);
  };
  std::vector<Solid> segments;
  for (std::size_t index = 1; index < outer.size(); ++index) {
    const glm::dvec2& from = outer[index - 1];
    const glm::dvec2& to = outer[index];
    segments.push_back(prism({from, to, inner(to), inner(from)}, -half.z, half.z));
    const bool onCurve = std::max(from.y, to.y) > springLine + kEpsilon && arch.sides() > 8;
    segments.back().faces[2].curved = segments.back().faces[4].curved = onCurve;
  }
  return segments;
}

}  // namespace

std::vector<Solid> solidsOf(const Object& object) {
  const glm::dvec3 half = object.size() / 2.0;
  switch (object.shape()) {
    case Shape::box: return {taperedBoxOf(object, 0)};
    case Shape::room: return wallsOf(object);
    case Shape::ramp:
      return {clipped(boxSolid({-half, half}), {glm::normalize(glm::dvec3(0, half.z, half.y))}, Face::top)};
    case Shape::stairs: return stepsOf(object);
    // A cut gets fewer facets, because each one splits the object again.
    case Shape::sphere: return {uvSphereOf(half.x, object.cut() ? 10 : 16)};
    case Shape::cylinder: return {cylinderOf(object)};
    case Shape::arch: return archOf(object);
    case Shape::brush: return {convexSolidOf(object.vertices())};
    case Shape::plan:
    case Shape::prism:
    case Shape::trim: return planSolidsOf(object);
    case Shape::mesh: break;
  }
  return {boxSolid(meshBoundsOf(object))};
}

Aabb interiorBoundsOf(const Object& room) {
  if (room.shape() != Shape::plan) return {-room.size() / 2.0, room.size() / 2.0};
  Aabb bounds;
  for (const glm::dvec2& corner : room.corners())
    bounds.include({{corner.x, 0, corner.y}, {corner.x, room.height(), corner.y}});
  return bounds;
}

bool isInteriorFace(const Polygon& face) {
  return face.face != Face::exposed && glm::dot(face.plane.normal, axisOf(face.face)) <= -0.1;
}

Aabb localBoundsOf(const Object& object) {
  if (object.shape() == Shape::mesh) return meshBoundsOf(object);
  if (object.hasCorners()) return planBoundsOf(object);
  if (object.shape() == Shape::brush) {
    Aabb bounds;
    for (const glm::dvec3& vertex : object.vertices()) bounds.include(vertex);
    return bounds;
  }
  const double walls = object.shape() == Shape::room ? object.thickness() : 0;
  if (isTapered(object)) return boundsOf(taperedBoxOf(object, walls));
  const glm::dvec3 half = object.size() / 2.0 + walls;
  return {-half, half};
}

Aabb boundsOf(const Object& object) { return transformed(localBoundsOf(object), poseOf(object)); }

glm::dvec3 axisOf(Face face) {
  static const std::array<glm::dvec3, 7> axes{
      {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 0, 0}}};
  return axes[static_cast<std::size_t>(face)];
}

int axisIndexOf(Face face) {
  const glm::dvec3 axis = axisOf(face);
  return axis.x != 0 ? 0 : (axis.y != 0 ? 1 : 2);
}

Face faceToward(const glm::dvec3& direction) {
  return *std::ranges::max_element(kFaces, {}, [&](Face face) { return glm::dot(axisOf(face), direction); });
}

glm::dvec3 shadingNormal(const Object& object, const Polygon& polygon, const glm::dvec3& vertex) {
  if (!polygon.curved) return polygon.plane.normal;
  glm::dvec3 normal = vertex / (object.size() * object.size());
  if (object.shape() == Shape::cylinder) normal.y = 0;
  if (object.shape() == Shape::arch) {
    const glm::dvec2 radii(object.size().x / 2, riseOf(object));
    normal = glm::dvec3((glm::dvec2(vertex) - glm::dvec2(0, object.size().y / 2 - radii.y)) / (radii * radii), 0);
  }
  return glm::normalize(glm::dot(normal, polygon.plane.normal) < 0 ? -normal : normal);
}

glm::dvec2 unwrappedUv(const Object& object, const Polygon& polygon, const glm::dvec3& vertex) {
  // Angles are measured relative to the facet's normal, so that no facet straddles the seam.
  const auto angleOf = [](const glm::dvec2& point, const glm::dvec2& facet) {
    return std::atan2(facet.x, facet.y) +
           std::atan2(point.x * facet.y - point.y * facet.x, glm::dot(point, facet) + 1e-12);
  };
  const glm::dvec3 normal = shadingNormal(object, polygon, vertex);
  const glm::dvec3& facet = polygon.plane.normal;
  if (object.shape() == Shape::arch) {
    const double side = glm::dot(glm::dvec2(facet), glm::dvec2(vertex.x, vertex.y + object.size().y / 2)) < 0 ? -1 : 1;
    return {vertex.z, angleOf(glm::dvec2(normal) * side, glm::dvec2(facet) * side) * object.size().x / 2};
  }
  const double radius = (object.size().x + object.size().z) / 4;
  const double down = object.shape() == Shape::sphere ? std::acos(normal.y) * radius : object.size().y / 2 - vertex.y;
  return {angleOf({normal.x, normal.z}, {facet.x, facet.z}) * radius, down};
}

}  // namespace limen::inline geometry
