#include "editor/engine/geometry/solid.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

void addOnce(std::vector<glm::dvec3>& points, const glm::dvec3& point) {
  const auto same = [&](const glm::dvec3& other) { return glm::distance(point, other) < kEpsilon / 4; };
  if (std::ranges::none_of(points, same)) points.push_back(point);
}

/// The least and the greatest distance of the polygons' corners from the plane.
glm::dvec2 spread(std::span<const Polygon> polygons, const Plane& plane) {
  glm::dvec2 range(std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity());
  for (const Polygon& polygon : polygons) {
    for (const glm::dvec3& corner : polygon.corners) {
      const double distance = plane.distanceTo(corner);
      range = {std::min(range[0], distance), std::max(range[1], distance)};
    }
  }
  return range;
}

void sortAnticlockwise(Polygon& polygon) {
  glm::dvec3 centre(0);
  for (const glm::dvec3& corner : polygon.corners) centre += corner / static_cast<double>(polygon.corners.size());
  const glm::dvec3 across = polygon.corners[0] - centre;
  const glm::dvec3 up = glm::cross(polygon.plane.normal, across);
  std::ranges::sort(polygon.corners, {}, [&](const glm::dvec3& corner) {
    return std::atan2(glm::dot(corner - centre, up), glm::dot(corner - centre, across));
  });
}

}  // namespace

Solid boxSolid(const Aabb& box) {
  Solid solid;
  solid.faces.reserve(kFaces.size());
  for (const Face face : kFaces) {
    const glm::dvec3 normal = axisOf(face);
    const glm::dvec3 across(normal.z, normal.x, normal.y);
    const glm::dvec3 up = glm::cross(normal, across);
    const auto corner = [&](double u, double v) {
      return glm::mix(box.low, box.high, glm::greaterThan(normal + across * u + up * v, glm::dvec3(0)));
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
    solid.faces[0].corners.emplace_back(from, front);
    solid.faces[1].corners.emplace_back(from, back);
    const glm::dvec3 normal = glm::normalize(glm::dvec3(to.y - from.y, from.x - to.x, 0));
    solid.faces.push_back({Plane::through({from, 0}, normal),
                           {{from, back}, {to, back}, {to, front}, {from, front}},
                           faceToward(normal)});
  }
  std::ranges::reverse(solid.faces[1].corners);
  return solid;
}

Polygon clipped(const Polygon& polygon, const Plane& plane) {
  const glm::dvec2 range = spread({&polygon, 1}, plane);
  if (range[1] <= kEpsilon) return polygon;
  Polygon part{polygon.plane, {}, polygon.face, polygon.curved};
  if (range[0] >= -kEpsilon) return part;
  part.corners.reserve(polygon.corners.size() + 1);
  for (std::size_t index = 0; index < polygon.corners.size(); ++index) {
    const glm::dvec3& from = polygon.corners[index];
    const glm::dvec3& to = polygon.corners[(index + 1) % polygon.corners.size()];
    const double here = plane.distanceTo(from);
    const double there = plane.distanceTo(to);
    if (here <= kEpsilon) part.corners.push_back(from);
    if (std::min(here, there) < -kEpsilon && std::max(here, there) > kEpsilon) {
      part.corners.push_back(from + (to - from) * (here / (here - there)));
    }
  }
  return part;
}

Solid clipped(const Solid& solid, const Plane& plane, Face cap) {
  const glm::dvec2 range = spread(solid.faces, plane);
  if (range[0] >= -kEpsilon) return {};
  if (range[1] <= kEpsilon) return solid;
  Solid part;
  Polygon lid{plane, {}, cap};
  for (const Polygon& face : solid.faces) {
    if (spread({&face, 1}, plane)[0] >= -kEpsilon) continue;
    part.faces.push_back(clipped(face, plane));
    for (const glm::dvec3& corner : part.faces.back().corners) {
      if (plane.distanceTo(corner) >= -kEpsilon) addOnce(lid.corners, corner);
    }
  }
  if (lid.corners.size() >= 3) {
    sortAnticlockwise(lid);
    part.faces.push_back(std::move(lid));
  }
  return part;
}

std::vector<Solid> subtract(const Solid& solid, const Solid& hole) {
  if (!boundsOf(solid).overlaps(boundsOf(hole).grown(-kEpsilon / 2))) return {solid};
  std::vector<Solid> pieces;
  Solid inside = solid;
  for (const Polygon& side : hole.faces) {
    if (spread(inside.faces, side.plane)[1] <= kEpsilon) continue;
    pieces.push_back(clipped(inside, side.plane.flipped()));
    inside = clipped(inside, side.plane);
    if (inside.faces.empty()) return {solid};
  }
  return pieces;
}

Plane transformed(const Plane& plane, const glm::dmat4& matrix) {
  return Plane::through(transformPoint(matrix, plane.normal * plane.offset),
                        glm::normalize(transformVector(matrix, plane.normal)));
}

Polygon transformed(const Polygon& polygon, const glm::dmat4& matrix) {
  Polygon moved = polygon;
  moved.plane = transformed(polygon.plane, matrix);
  for (glm::dvec3& corner : moved.corners) corner = transformPoint(matrix, corner);
  return moved;
}

Solid transformed(const Solid& solid, const glm::dmat4& matrix) {
  Solid moved;
  moved.faces.reserve(solid.faces.size());
  for (const Polygon& face : solid.faces) moved.faces.push_back(transformed(face, matrix));
  return moved;
}

Aabb transformed(const Aabb& bounds, const glm::dmat4& matrix) {
  if (bounds.empty()) return bounds;
  const glm::dvec3 centre = transformPoint(matrix, bounds.centre());
  glm::dvec3 reach(0);
  for (int axis = 0; axis < 3; ++axis) reach += glm::abs(glm::dvec3(matrix[axis])) * (bounds.size()[axis] / 2);
  return {centre - reach, centre + reach};
}

Aabb boundsOf(const Solid& solid) {
  Aabb bounds;
  for (const Polygon& face : solid.faces) {
    for (const glm::dvec3& corner : face.corners) bounds.include(corner);
  }
  return bounds;
}

std::vector<glm::dvec3> cornersOf(const Solid& solid) {
  std::vector<glm::dvec3> corners;
  for (const Polygon& face : solid.faces) {
    for (const glm::dvec3& corner : face.corners) addOnce(corners, corner);
  }
  return corners;
}

double areaOf(const Polygon& polygon) {
  double area = 0;
  const auto& corners = polygon.corners;
  for (std::size_t index = 2; index < corners.size(); ++index) {
    area += glm::dot(polygon.plane.normal, glm::cross(corners[index - 1] - corners[0], corners[index] - corners[0]));
  }
  return area / 2;
}

double volumeOf(const Solid& solid) {
  double volume = 0;
  for (const Polygon& face : solid.faces) volume -= areaOf(face) * face.plane.distanceTo(solid.faces[0].corners[0]) / 3;
  return volume;
}

bool contains(const Solid& solid, const glm::dvec3& point, double margin) {
  const auto behind = [&](const Polygon& face) { return face.plane.distanceTo(point) <= margin; };
  return !solid.faces.empty() && std::ranges::all_of(solid.faces, behind);
}

bool meets(const Aabb& box, const glm::dvec3& origin, const glm::dvec3& direction, double reach) {
  double enter = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double slope = direction[axis] == 0 ? 1e-300 : direction[axis];
    const double low = (box.low[axis] - kEpsilon - origin[axis]) / slope;
    const double high = (box.high[axis] + kEpsilon - origin[axis]) / slope;
    enter = std::max(enter, std::min(low, high));
    reach = std::min(reach, std::max(low, high));
  }
  return enter <= reach;
}

bool covers(const Polygon& polygon, const glm::dvec3& point, double margin) {
  for (std::size_t index = 0; index < polygon.corners.size(); ++index) {
    const glm::dvec3& from = polygon.corners[index];
    const glm::dvec3 side = polygon.corners[(index + 1) % polygon.corners.size()] - from;
    if (glm::dot(glm::cross(side, polygon.plane.normal), point - from) > margin * glm::length(side)) return false;
  }
  return !polygon.corners.empty();
}

}  // namespace limen::inline geometry
