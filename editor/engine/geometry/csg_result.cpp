#include "editor/engine/geometry/csg_result.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "editor/engine/geometry/csg_subtract.h"
#include "editor/engine/geometry/portal_outline.h"
#include "renderer/core/bvh.h"

namespace limen::inline geometry {
namespace {

/// Appends the parts of `polygon` that lie outside `cover`, which is coplanar with it.
void subtractCoplanar(const Polygon& polygon, const Polygon& cover, std::vector<Polygon>& parts) {
  const std::size_t before = parts.size();
  Polygon covered = polygon;
  for (std::size_t index = 0; index < cover.vertices.size(); ++index) {
    const glm::dvec3& from = cover.vertices[index];
    const glm::dvec3 edge = cover.vertices[(index + 1) % cover.vertices.size()] - from;
    if (glm::length(edge) < kEpsilon) continue;
    const Plane side = Plane::through(from, glm::normalize(glm::cross(edge, cover.plane.normal)));
    Polygon outside = clipped(covered, side.flipped());
    covered = clipped(covered, side);
    if (covered.vertices.empty()) {
      parts.resize(before);
      parts.push_back(polygon);
      return;
    }
    if (areaOf(outside) > kEpsilon * kEpsilon) parts.push_back(std::move(outside));
  }
}

bool areFaceToFace(const Polygon& one, const Polygon& other) {
  return glm::dot(one.plane.normal, other.plane.normal) < -1 + 1e-12 &&
         std::abs(one.plane.distanceTo(other.vertices[0])) <= 2 * kEpsilon;
}

/// In ascending order.
std::vector<int> overlappingKeys(const renderer::DynamicBvh& tree, const Aabb& bounds) {
  std::vector<int> keys;
  tree.query([&](const Aabb& box) { return box.overlaps(bounds); }, [&](int key) { keys.push_back(key); });
  std::ranges::sort(keys);
  return keys;
}

std::vector<Polygon> surfaceOf(const std::vector<Solid>& solids, const std::stop_token& stop) {
  const auto paddedBounds = [&](int index) { return boundsOf(solids[index]).grown(kEpsilon); };
  renderer::DynamicBvh tree;
  for (int index = 0; index < std::ssize(solids); ++index) tree.put(index, paddedBounds(index));
  tree.rebuildIfNeeded();
  std::vector<Polygon> surface;
  for (int index = 0; index < std::ssize(solids) && !stop.stop_requested(); ++index) {
    std::vector<const Polygon*> neighbours;
    for (const int other : overlappingKeys(tree, paddedBounds(index))) {
      if (other == index) continue;
      for (const Polygon& face : solids[other].faces) neighbours.push_back(&face);
    }
    for (const Polygon& face : solids[index].faces) {
      std::vector<Polygon> parts{face};
      for (const Polygon* neighbour : neighbours) {
        if (!areFaceToFace(face, *neighbour)) continue;
        for (const Polygon& part : std::exchange(parts, {})) subtractCoplanar(part, *neighbour, parts);
      }
      std::ranges::move(parts, std::back_inserter(surface));
    }
  }
  return surface;
}

/// A surface's vertices, welded, and indexed for finding those near a point or an edge.
class VertexWelder {
 public:
  explicit VertexWelder(const std::vector<Polygon>& surface) {
    std::vector<glm::dvec3> all;
    for (const Polygon& polygon : surface) all.insert(all.end(), polygon.vertices.begin(), polygon.vertices.end());
    std::ranges::sort(all, {}, sortKey);
    for (const glm::dvec3& vertex : all) {
      if (!find(vertex)) points_.push_back(vertex);
    }
    for (int index = 0; index < std::ssize(points_); ++index) tree_.put(index, {points_[index], points_[index]});
    tree_.rebuildIfNeeded();
  }

  const glm::dvec3* find(const glm::dvec3& vertex) const {
    const auto first = std::ranges::lower_bound(points_, sortKey(vertex) - kRadius, {}, sortKey);
    const auto last = std::ranges::upper_bound(points_, sortKey(vertex) + kRadius, {}, sortKey);
    for (const glm::dvec3& point : std::span(first, last)) {
      if (glm::distance(point, vertex) <= kRadius) return &point;
    }
    return nullptr;
  }

  /// Appends `from`, then the vertices that lie on the edge between it and `to`.
  void appendEdge(const glm::dvec3& from, const glm::dvec3& to, std::vector<glm::dvec3>& vertices) const {
    if (from == to) return;
    vertices.push_back(from);
    const auto first = static_cast<std::ptrdiff_t>(vertices.size());
    const double length = glm::distance(from, to);
    const auto projection = [&](const glm::dvec3& point) { return glm::dot(point - from, to - from) / length; };
    for (const int index : overlappingKeys(tree_, Aabb{glm::min(from, to), glm::max(from, to)}.grown(kRadius))) {
      const glm::dvec3& point = points_[index];
      const double along = projection(point);
      if (along <= kRadius || along >= length - kRadius) continue;
      if (glm::distance(point, from + (to - from) * (along / length)) <= kRadius) vertices.push_back(point);
    }
    std::ranges::sort(vertices.begin() + first, vertices.end(), {}, projection);
  }

 private:
  static constexpr double kRadius = 2 * kEpsilon;

  static double sortKey(const glm::dvec3& point) { return 0.011 * point.x + 0.013 * point.y + 0.97 * point.z; }

  std::vector<glm::dvec3> points_;  // sorted by sortKey()
  renderer::DynamicBvh tree_;
};

/// Adds a vertex to each edge that another polygon's vertex lies on. A T-junction would be drawn with pinholes.
void fixTJunctions(std::vector<Polygon>& surface) {
  const VertexWelder welder(surface);
  for (Polygon& polygon : surface) {
    std::vector<glm::dvec3> vertices;
    for (std::size_t index = 0; index < polygon.vertices.size(); ++index) {
      welder.appendEdge(*welder.find(polygon.vertices[index]),
                        *welder.find(polygon.vertices[(index + 1) % polygon.vertices.size()]), vertices);
    }
    polygon.vertices = std::move(vertices);
  }
  std::erase_if(surface, [](const Polygon& polygon) { return polygon.vertices.size() < 3; });
}

std::vector<std::array<glm::dvec3, 2>> greatCircles(const glm::dvec3& size) {
  const std::vector<glm::dvec2> circle = ellipseOutline(size, 48);
  std::vector<std::array<glm::dvec3, 2>> edges;
  for (std::size_t index = 0; index < circle.size(); ++index) {
    const glm::dvec2& from = circle[index];
    const glm::dvec2& to = circle[(index + 1) % circle.size()];
    edges.push_back({{{from, 0}, {to, 0}}});
    edges.push_back({{{0, from.x, from.y}, {0, to.x, to.y}}});
    edges.push_back({{{from.x, 0, from.y}, {to.x, 0, to.y}}});
  }
  return edges;
}

}  // namespace

CsgResult evaluateCsg(std::vector<Solid> solids, const std::vector<Solid>& holes, const std::stop_token& stop) {
  CsgResult csg{subtractHoles(std::move(solids), holes, stop), {}};
  csg.surface = surfaceOf(csg.solids, stop);
  if (csg.solids.size() > 1 && !stop.stop_requested()) fixTJunctions(csg.surface);
  return csg;
}

std::vector<std::array<glm::dvec3, 3>> trianglesOf(const Polygon& polygon) {
  const auto& vertices = polygon.vertices;
  const std::size_t count = vertices.size();
  bool hasCollinear = false;
  glm::dvec3 centre(0);
  for (std::size_t index = 0; index < count; ++index) {
    const glm::dvec3 incoming = glm::normalize(vertices[index] - vertices[(index + count - 1) % count]);
    hasCollinear |= glm::dot(incoming, glm::normalize(vertices[(index + 1) % count] - vertices[index])) > 1 - 1e-9;
    centre += vertices[index] / static_cast<double>(count);
  }
  std::vector<std::array<glm::dvec3, 3>> triangles;
  for (std::size_t index = hasCollinear ? 0 : 2; index < count; ++index) {
    triangles.push_back({hasCollinear ? centre : vertices[0], vertices[(index + count - 1) % count], vertices[index]});
  }
  return triangles;
}

std::vector<std::array<glm::dvec3, 2>> edgesOf(const Object& object, const CsgResult& csg) {
  if (object.shape() == Shape::sphere) return greatCircles(object.size());
  struct Edge {
    std::array<glm::dvec3, 2> ends;
    glm::dvec3 normal;
    bool curved = false;
    bool isCrease = true;
  };
  const auto key = [](const glm::dvec3& point) {
    return std::array{std::llround(point.x * 1e5), std::llround(point.y * 1e5), std::llround(point.z * 1e5)};
  };
  std::map<std::pair<std::array<long long, 3>, std::array<long long, 3>>, Edge> found;
  for (const Polygon& polygon : csg.surface) {
    for (std::size_t index = 0; index < polygon.vertices.size(); ++index) {
      const std::array ends{polygon.vertices[index], polygon.vertices[(index + 1) % polygon.vertices.size()]};
      const auto [edge, isNew] = found.try_emplace(std::minmax({key(ends[0]), key(ends[1])}),
                                                   Edge{ends, polygon.plane.normal, polygon.curved});
      if (isNew) continue;
      // Of the edges between a curved surface's facets, keep only those that face along an axis.
      const glm::dvec3 bisector = glm::abs(glm::normalize(edge->second.normal + polygon.plane.normal + 1e-12));
      const bool isSmooth =
          polygon.curved && edge->second.curved && std::max({bisector.x, bisector.y, bisector.z}) < 0.999;
      edge->second.isCrease = !isSmooth && glm::dot(edge->second.normal, polygon.plane.normal) < 1 - 1e-9;
    }
  }
  std::vector<std::array<glm::dvec3, 2>> edges;
  for (const auto& pair : found) {
    if (pair.second.isCrease) edges.push_back(pair.second.ends);
  }
  return edges;
}

}  // namespace limen::inline geometry
