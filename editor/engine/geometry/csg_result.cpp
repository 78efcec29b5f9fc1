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

/// Appends what is left of `polygon` outside `lid`, which lies in its plane.
void uncovered(const Polygon& polygon, const Polygon& lid, std::vector<Polygon>& parts) {
  const std::size_t before = parts.size();
  Polygon covered = polygon;
  for (std::size_t index = 0; index < lid.corners.size(); ++index) {
    const glm::dvec3& from = lid.corners[index];
    const glm::dvec3 along = lid.corners[(index + 1) % lid.corners.size()] - from;
    if (glm::length(along) < kEpsilon) continue;
    const Plane side = Plane::through(from, glm::normalize(glm::cross(along, lid.plane.normal)));
    Polygon outside = clipped(covered, side.flipped());
    covered = clipped(covered, side);
    if (covered.corners.empty()) {
      parts.resize(before);
      parts.push_back(polygon);
      return;
    }
    if (areaOf(outside) > kEpsilon * kEpsilon) parts.push_back(std::move(outside));
  }
}

bool pressedTogether(const Polygon& one, const Polygon& other) {
  return glm::dot(one.plane.normal, other.plane.normal) < -1 + 1e-12 &&
         std::abs(one.plane.distanceTo(other.corners[0])) <= 2 * kEpsilon;
}

/// In ascending order.
std::vector<int> keysIn(const renderer::DynamicBvh& tree, const Aabb& reach) {
  std::vector<int> keys;
  tree.query([&](const Aabb& box) { return box.overlaps(reach); }, [&](int key) { keys.push_back(key); });
  std::ranges::sort(keys);
  return keys;
}

std::vector<Polygon> surfaceOf(const std::vector<Solid>& solids, const std::stop_token& stop) {
  const auto reachOf = [&](int index) { return boundsOf(solids[index]).grown(kEpsilon); };
  renderer::DynamicBvh tree;
  for (int index = 0; index < std::ssize(solids); ++index) tree.put(index, reachOf(index));
  tree.settle();
  std::vector<Polygon> surface;
  for (int index = 0; index < std::ssize(solids) && !stop.stop_requested(); ++index) {
    std::vector<const Polygon*> neighbours;
    for (const int other : keysIn(tree, reachOf(index))) {
      if (other == index) continue;
      for (const Polygon& face : solids[other].faces) neighbours.push_back(&face);
    }
    for (const Polygon& face : solids[index].faces) {
      std::vector<Polygon> parts{face};
      for (const Polygon* lid : neighbours) {
        if (!pressedTogether(face, *lid)) continue;
        for (const Polygon& part : std::exchange(parts, {})) uncovered(part, *lid, parts);
      }
      std::ranges::move(parts, std::back_inserter(surface));
    }
  }
  return surface;
}

/// Every corner of a surface once, kept so that those near a point or a line are quick to find.
class Corners {
 public:
  explicit Corners(const std::vector<Polygon>& surface) {
    std::vector<glm::dvec3> all;
    for (const Polygon& polygon : surface) all.insert(all.end(), polygon.corners.begin(), polygon.corners.end());
    std::ranges::sort(all, {}, rank);
    for (const glm::dvec3& corner : all) {
      if (!find(corner)) points_.push_back(corner);
    }
    for (int index = 0; index < std::ssize(points_); ++index) tree_.put(index, {points_[index], points_[index]});
    tree_.settle();
  }

  const glm::dvec3* find(const glm::dvec3& corner) const {
    for (const glm::dvec3& point : near(corner)) {
      if (glm::distance(point, corner) <= kWeld) return &point;
    }
    return nullptr;
  }

  /// Appends `from` and the corners that lie between it and `to`.
  void appendAlong(const glm::dvec3& from, const glm::dvec3& to, std::vector<glm::dvec3>& corners) const {
    if (from == to) return;
    corners.push_back(from);
    const auto first = static_cast<std::ptrdiff_t>(corners.size());
    const double length = glm::distance(from, to);
    const auto progress = [&](const glm::dvec3& point) { return glm::dot(point - from, to - from) / length; };
    for (const int index : keysIn(tree_, Aabb{glm::min(from, to), glm::max(from, to)}.grown(kWeld))) {
      const glm::dvec3& point = points_[index];
      const double along = progress(point);
      if (along <= kWeld || along >= length - kWeld) continue;
      if (glm::distance(point, from + (to - from) * (along / length)) <= kWeld) corners.push_back(point);
    }
    std::ranges::sort(corners.begin() + first, corners.end(), {}, progress);
  }

 private:
  static constexpr double kWeld = 2 * kEpsilon;

  static double rank(const glm::dvec3& point) { return 0.011 * point.x + 0.013 * point.y + 0.97 * point.z; }

  std::span<const glm::dvec3> near(const glm::dvec3& corner) const {
    return {std::ranges::lower_bound(points_, rank(corner) - kWeld, {}, rank),
            std::ranges::upper_bound(points_, rank(corner) + kWeld, {}, rank)};
  }

  std::vector<glm::dvec3> points_;  // by rank
  renderer::DynamicBvh tree_;
};

/// A corner of one polygon in the middle of another's side would leave pinholes between them when drawn.
void shareCorners(std::vector<Polygon>& surface) {
  const Corners all(surface);
  for (Polygon& polygon : surface) {
    std::vector<glm::dvec3> corners;
    for (std::size_t index = 0; index < polygon.corners.size(); ++index) {
      all.appendAlong(*all.find(polygon.corners[index]),
                      *all.find(polygon.corners[(index + 1) % polygon.corners.size()]), corners);
    }
    polygon.corners = std::move(corners);
  }
  std::erase_if(surface, [](const Polygon& polygon) { return polygon.corners.size() < 3; });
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
  CsgResult form{carved(std::move(solids), holes, stop), {}};
  form.surface = surfaceOf(form.solids, stop);
  if (form.solids.size() > 1 && !stop.stop_requested()) shareCorners(form.surface);
  return form;
}

std::vector<std::array<glm::dvec3, 3>> trianglesOf(const Polygon& polygon) {
  const auto& corners = polygon.corners;
  const std::size_t count = corners.size();
  bool straight = false;
  glm::dvec3 centre(0);
  for (std::size_t index = 0; index < count; ++index) {
    const glm::dvec3 before = glm::normalize(corners[index] - corners[(index + count - 1) % count]);
    straight |= glm::dot(before, glm::normalize(corners[(index + 1) % count] - corners[index])) > 1 - 1e-9;
    centre += corners[index] / static_cast<double>(count);
  }
  std::vector<std::array<glm::dvec3, 3>> triangles;
  for (std::size_t index = straight ? 0 : 2; index < count; ++index) {
    triangles.push_back({straight ? centre : corners[0], corners[(index + count - 1) % count], corners[index]});
  }
  return triangles;
}

std::vector<std::array<glm::dvec3, 2>> edgesOf(const Object& object, const CsgResult& form) {
  if (object.shape == Shape::sphere) return greatCircles(object.size);
  struct Edge {
    std::array<glm::dvec3, 2> ends;
    glm::dvec3 normal;
    bool curved = false;
    bool bends = true;
  };
  const auto key = [](const glm::dvec3& point) {
    return std::array{std::llround(point.x * 1e5), std::llround(point.y * 1e5), std::llround(point.z * 1e5)};
  };
  std::map<std::pair<std::array<long long, 3>, std::array<long long, 3>>, Edge> found;
  for (const Polygon& polygon : form.surface) {
    for (std::size_t index = 0; index < polygon.corners.size(); ++index) {
      const std::array ends{polygon.corners[index], polygon.corners[(index + 1) % polygon.corners.size()]};
      const auto [edge, isNew] = found.try_emplace(std::minmax({key(ends[0]), key(ends[1])}),
                                                   Edge{ends, polygon.plane.normal, polygon.curved});
      if (isNew) continue;
      // Of the seams between the facets of a curve, only the outermost along each axis.
      const glm::dvec3 between = glm::abs(glm::normalize(edge->second.normal + polygon.plane.normal + 1e-12));
      const bool isSmooth =
          polygon.curved && edge->second.curved && std::max({between.x, between.y, between.z}) < 0.999;
      edge->second.bends = !isSmooth && glm::dot(edge->second.normal, polygon.plane.normal) < 1 - 1e-9;
    }
  }
  std::vector<std::array<glm::dvec3, 2>> edges;
  for (const auto& entry : found) {
    if (entry.second.bends) edges.push_back(entry.second.ends);
  }
  return edges;
}

}  // namespace limen::inline geometry
