#include "editor/engine/geometry/solid.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

void addUnique(std::vector<glm::dvec3>& points, const glm::dvec3& point) {
  const auto same = [&](const glm::dvec3& other) { return glm::distance(point, other) < kEpsilon / 4; };
  if (std::ranges::none_of(points, same)) points.push_back(point);
}

/// The minimum and maximum signed distance of the polygons' vertices from the plane.
glm::dvec2 distanceRange(std::span<const Polygon> polygons, const Plane& plane) {
  glm::dvec2 range(std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity());
  for (const Polygon& polygon : polygons) {
    for (const glm::dvec3& vertex : polygon.vertices) {
      const double distance = plane.distanceTo(vertex);
      range = {std::min(range[0], distance), std::max(range[1], distance)};
    }
  }
  return range;
}

}  // namespace

void sortAnticlockwise(Polygon& polygon) {
  const glm::dvec3 centre = meanOf(polygon.vertices);
  const glm::dvec3 tangent = polygon.vertices[0] - centre;
  const glm::dvec3 up = glm::cross(polygon.plane.normal, tangent);
  std::ranges::sort(polygon.vertices, {}, [&](const glm::dvec3& vertex) {
    return std::atan2(glm::dot(vertex - centre, up), glm::dot(vertex - centre, tangent));
  });
}

glm::dvec3 meanOf(const std::vector<glm::dvec3>& points) {
  glm::dvec3 mean(0);
  for (const glm::dvec3& point : points) mean += point / static_cast<double>(points.size());
  return mean;
}

Solid boxSolid(const Aabb& box) {
  Solid solid;
  solid.faces.reserve(kFaces.size());
  for (const Face face : kFaces) {
    const glm::dvec3 normal = axisOf(face);
    const glm::dvec3 tangent(normal.z, normal.x, normal.y);
    const glm::dvec3 up = glm::cross(normal, tangent);
    const auto corner = [&](double u, double v) {
      return glm::mix(box.min, box.max, glm::greaterThan(normal + tangent * u + up * v, glm::dvec3(0)));
    };
    solid.faces.push_back(
        {Plane::through(corner(1, 1), normal), {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)}, face});
  }
  return solid;
}

Solid prism(const std::vector<glm::dvec2>& outline, double back, double front) {
  Solid solid{{{{{0, 0, 1}, front}, {}, Face::front}, {{{0, 0, -1}, -back}, {}, Face::back}}};
  for (std::size_t index = 0; index < outline.size(); ++index) {
    const glm::dvec2& from = outline[index];
    const glm::dvec2& to = outline[(index + 1) % outline.size()];
    if (from == to) continue;
    solid.faces[0].vertices.emplace_back(from, front);
    solid.faces[1].vertices.emplace_back(from, back);
    const glm::dvec3 normal = glm::normalize(glm::dvec3(to.y - from.y, from.x - to.x, 0));
    solid.faces.push_back({Plane::through({from, 0}, normal),
                           {{from, back}, {to, back}, {to, front}, {from, front}},
                           faceToward(normal)});
  }
  std::ranges::reverse(solid.faces[1].vertices);
  return solid;
}

Polygon clipped(const Polygon& polygon, const Plane& plane) {
  const glm::dvec2 range = distanceRange({&polygon, 1}, plane);
  if (range[1] <= kEpsilon) return polygon;
  Polygon part{polygon.plane, {}, polygon.face, polygon.curved};
  if (range[0] >= -kEpsilon) return part;
  part.vertices.reserve(polygon.vertices.size() + 1);
  for (std::size_t index = 0; index < polygon.vertices.size(); ++index) {
    const glm::dvec3& from = polygon.vertices[index];
    const glm::dvec3& to = polygon.vertices[(index + 1) % polygon.vertices.size()];
    const double d0 = plane.distanceTo(from);
    const double d1 = plane.distanceTo(to);
    if (d0 <= kEpsilon) part.vertices.push_back(from);
    if (std::min(d0, d1) < -kEpsilon && std::max(d0, d1) > kEpsilon) {
      part.vertices.push_back(from + (to - from) * (d0 / (d0 - d1)));
    }
  }
  return part;
}

Solid clipped(const Solid& solid, const Plane& plane, Face cap) {
  const glm::dvec2 range = distanceRange(solid.faces, plane);
  if (range[0] >= -kEpsilon) return {};
  if (range[1] <= kEpsilon) return solid;
  Solid part;
  Polygon capFace{plane, {}, cap};
  for (const Polygon& face : solid.faces) {
    if (distanceRange({&face, 1}, plane)[0] >= -kEpsilon) continue;
    part.faces.push_back(clipped(face, plane));
    for (const glm::dvec3& vertex : part.faces.back().vertices) {
      if (plane.distanceTo(vertex) >= -kEpsilon) addUnique(capFace.vertices, vertex);
    }
  }
  if (capFace.vertices.size() >= 3) {
    sortAnticlockwise(capFace);
    part.faces.push_back(std::move(capFace));
  }
  return part;
}

Solid intersection(const Solid& solid, const Solid& other) {
  const auto separates = [&](const Polygon& side) { return distanceRange(solid.faces, side.plane)[0] >= -kEpsilon; };
  if (std::ranges::any_of(other.faces, separates)) return {};
  Solid inside = solid;
  for (const Polygon& side : other.faces) {
    if (distanceRange(inside.faces, side.plane)[1] > kEpsilon) inside = clipped(inside, side.plane);
  }
  return inside;
}

std::vector<Solid> subtract(const Solid& solid, const Solid& hole) {
  if (!boundsOf(solid).overlaps(boundsOf(hole).grown(-kEpsilon / 2))) return {solid};
  const Solid overlap = intersection(solid, hole);
  if (overlap.faces.empty()) return {solid};
  std::vector<Solid> pieces;
  Solid inside = solid;
  for (const Polygon& side : hole.faces) {
    // Many more of a round hole's planes cross the solid than bound the overlap. Each would make one more piece.
    const auto isSide = [&](const Polygon& face) {
      return face.plane.normal == side.plane.normal && face.plane.offset == side.plane.offset;
    };
    if (std::ranges::none_of(overlap.faces, isSide) || distanceRange(inside.faces, side.plane)[1] <= kEpsilon) continue;
    pieces.push_back(clipped(inside, side.plane.flipped()));
    inside = clipped(inside, side.plane);
  }
  return pieces;
}

Plane transformed(const Plane& plane, const glm::dmat4& matrix) {
  return Plane::through(transformPoint(matrix, plane.normal * plane.offset),
                        glm::normalize(transformVector(matrix, plane.normal)));
}

Polygon transformed(const Polygon& polygon, const glm::dmat4& matrix) {
  Polygon result = polygon;
  result.plane = transformed(polygon.plane, matrix);
  for (glm::dvec3& vertex : result.vertices) vertex = transformPoint(matrix, vertex);
  return result;
}

Solid transformed(const Solid& solid, const glm::dmat4& matrix) {
  Solid result;
  result.faces.reserve(solid.faces.size());
  for (const Polygon& face : solid.faces) result.faces.push_back(transformed(face, matrix));
  return result;
}

Aabb transformed(const Aabb& bounds, const glm::dmat4& matrix) {
  if (bounds.empty()) return bounds;
  const glm::dvec3 centre = transformPoint(matrix, bounds.centre());
  glm::dvec3 halfSize(0);
  for (int axis = 0; axis < 3; ++axis) halfSize += glm::abs(glm::dvec3(matrix[axis])) * (bounds.size()[axis] / 2);
  return {centre - halfSize, centre + halfSize};
}

Aabb boundsOf(const Solid& solid) {
  Aabb bounds;
  for (const Polygon& face : solid.faces) {
    for (const glm::dvec3& vertex : face.vertices) bounds.include(vertex);
  }
  return bounds;
}

std::vector<glm::dvec3> verticesOf(const Solid& solid) {
  std::vector<glm::dvec3> vertices;
  for (const Polygon& face : solid.faces) {
    for (const glm::dvec3& vertex : face.vertices) addUnique(vertices, vertex);
  }
  return vertices;
}

double areaOf(const Polygon& polygon) {
  double area = 0;
  const auto& vertices = polygon.vertices;
  for (std::size_t index = 2; index < vertices.size(); ++index) {
    area +=
        glm::dot(polygon.plane.normal, glm::cross(vertices[index - 1] - vertices[0], vertices[index] - vertices[0]));
  }
  return area / 2;
}

double volumeOf(const Solid& solid) {
  double volume = 0;
  for (const Polygon& face : solid.faces)
    volume -= areaOf(face) * face.plane.distanceTo(solid.faces[0].vertices[0]) / 3;
  return volume;
}

bool contains(const Solid& solid, const glm::dvec3& point, double margin) {
  const auto behind = [&](const Polygon& face) { return face.plane.distanceTo(point) <= margin; };
  return !solid.faces.empty() && std::ranges::all_of(solid.faces, behind);
}

bool projectsInside(const Polygon& polygon, const glm::dvec3& point, double margin) {
  for (std::size_t index = 0; index < polygon.vertices.size(); ++index) {
    const glm::dvec3& from = polygon.vertices[index];
    const glm::dvec3 side = polygon.vertices[(index + 1) % polygon.vertices.size()] - from;
    if (glm::dot(glm::cross(side, polygon.plane.normal), point - from) > margin * glm::length(side)) return false;
  }
  return !polygon.vertices.empty();
}

}  // namespace limen::inline geometry
