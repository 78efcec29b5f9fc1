#include "editor/engine/level/assets/model_occluders.h"

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <ranges>
#include <span>

namespace limen::inline level {
namespace {

constexpr std::size_t kMaxModelOccluders = 192;
// As fractions of the model's diagonal.
constexpr double kMinOccluderSide = 0.01;
constexpr double kMinLargestSide = 0.08;  // a model with no face this large is curved, and not worth testing
constexpr double kFlatnessTolerance = 1e-5;

struct FlatTriangle {
  std::array<std::int32_t, 5> plane;  // the material slot, and the rounded normal and offset
  std::uint32_t firstIndex = 0;
  double area = 0;
};

class OccluderFinder {
 public:
  explicit OccluderFinder(const renderer::Mesh& mesh) : mesh_(mesh), diagonal_(glm::distance(mesh.min, mesh.max)) {}

  std::vector<renderer::OccluderFace> find() {
    std::vector<FlatTriangle> triangles = trianglesByPlane();
    for (auto first = triangles.begin(); first != triangles.end();) {
      const auto last =
          std::find_if(first, triangles.end(), [&](const auto& one) { return one.plane != first->plane; });
      addConvexParts({first, last});
      first = last;
    }
    std::ranges::stable_sort(found_, std::greater(), [](const auto& pair) { return pair.first; });
    if (found_.empty() || std::sqrt(found_[0].first) < kMinLargestSide * diagonal_) return {};
    std::vector<renderer::OccluderFace> occluders;
    for (auto& [area, face] : found_ | std::views::take(kMaxModelOccluders)) occluders.push_back(std::move(face));
    return occluders;
  }

 private:
  glm::dvec3 vertex(std::uint32_t index) const { return mesh_.vertices[mesh_.indices[index]].position; }
  /// Its length is twice the triangle's area.
  glm::dvec3 normalAt(std::uint32_t first) const {
    return glm::cross(vertex(first + 1) - vertex(first), vertex(first + 2) - vertex(first));
  }

  std::vector<FlatTriangle> trianglesByPlane() const {
    std::vector<FlatTriangle> triangles;
    for (const renderer::Submesh& submesh : mesh_.submeshes) {
      for (std::uint32_t first = submesh.first; first < submesh.first + submesh.count; first += 3) {
        const glm::dvec3 normal = normalAt(first);
        const double length = glm::length(normal);
        if (!(length > 0) || !std::isfinite(length)) continue;
        const glm::dvec4 plane(normal, glm::dot(normal, vertex(first) - mesh_.min) / diagonal_);
        const glm::ivec4 key(glm::round(plane * (1000 / length)));
        triangles.push_back({{static_cast<std::int32_t>(submesh.slot), key.x, key.y, key.z, key.w}, first, length / 2});
      }
    }
    std::ranges::stable_sort(triangles, {}, &FlatTriangle::plane);
    return triangles;
  }

  /// Andrew's monotone chain, anticlockwise around the normal.
  std::vector<glm::dvec3> hullOf(std::vector<glm::dvec3> points, const glm::dvec3& normal) const {
    const glm::dvec3 across = glm::cross(normal, glm::dvec3(0.31, 0.83, 0.47));
    std::ranges::sort(points, {}, [&](const glm::dvec3& point) { return glm::dot(point, across); });
    std::vector<glm::dvec3> hull;
    for (int side = 0; side < 2; ++side, std::ranges::reverse(points)) {
      const std::size_t start = hull.size();
      for (const glm::dvec3& point : points) {
        while (hull.size() >= start + 2 && !turnsLeft(hull[hull.size() - 2], hull.back(), point, normal))
          hull.pop_back();
        hull.push_back(point);
      }
      hull.pop_back();
    }
    return hull;
  }

  bool turnsLeft(const glm::dvec3& from, const glm::dvec3& via, const glm::dvec3& to, const glm::dvec3& normal) const {
    return glm::dot(glm::cross(via - from, to - via), normal) > 1e-7 * diagonal_ * glm::distance(from, to);
  }

  /// Whether every edge that two of the triangles do not share lies on the hull. Comparing areas would not do, since an
  /// overlap can make up for a gap.
  bool coverWholly(std::span<const FlatTriangle> triangles, const std::vector<glm::dvec3>& hull) const {
    using Point = std::array<double, 3>;
    const auto pointAt = [&](std::uint32_t index) { return Point{vertex(index).x, vertex(index).y, vertex(index).z}; };
    std::map<std::pair<Point, Point>, int> uses;  // +1 in the order of its ends, and −1 against it
    for (const FlatTriangle& triangle : triangles) {
      for (std::uint32_t corner = 0; corner < 3; ++corner) {
        const Point from = pointAt(triangle.firstIndex + corner);
        const Point to = pointAt(triangle.firstIndex + (corner + 1) % 3);
        uses[std::minmax(from, to)] += from < to ? 1 : -1;
      }
    }
    return std::ranges::all_of(uses, [&](const auto& use) {
      const auto& [ends, count] = use;
      return count == 0 ||
             isOnOutline(glm::mix(glm::make_vec3(ends.first.data()), glm::make_vec3(ends.second.data()), 0.5), hull);
    });
  }

  bool isOnOutline(const glm::dvec3& point, const std::vector<glm::dvec3>& hull) const {
    for (std::size_t index = 0; index < hull.size(); ++index) {
      const glm::dvec3 side = glm::normalize(hull[(index + 1) % hull.size()] - hull[index]);
      if (glm::length(glm::cross(side, point - hull[index])) <= kFlatnessTolerance * diagonal_) return true;
    }
    return false;
  }

  /// Triangles that fill their convex hull are one occluder. Others are halved until they do.
  void addConvexParts(std::span<FlatTriangle> triangles) {
    double area = 0;
    for (const FlatTriangle& triangle : triangles) area += triangle.area;
    if (std::sqrt(area) < kMinOccluderSide * diagonal_) return;
    std::vector<glm::dvec3> points;
    renderer::Aabb bounds;
    for (const FlatTriangle& triangle : triangles) {
      for (std::uint32_t corner = 0; corner < 3; ++corner)
        bounds.include(points.emplace_back(vertex(triangle.firstIndex + corner)));
    }
    const glm::dvec3 normal = glm::normalize(normalAt(std::ranges::max(triangles, {}, &FlatTriangle::area).firstIndex));
    const bool isFlat = std::ranges::all_of(points, [&](const glm::dvec3& point) {
      return std::abs(glm::dot(point - points[0], normal)) <= kFlatnessTolerance * diagonal_;
    });
    std::vector<glm::dvec3> hull = hullOf(std::move(points), normal);
    if (isFlat && hull.size() >= 3 && coverWholly(triangles, hull)) {
      found_.push_back({area, {std::move(hull), normal, static_cast<std::uint32_t>(triangles[0].plane[0])}});
    } else if (triangles.size() > 1) {
      const std::size_t count = partition(triangles, bounds.size());
      addConvexParts(triangles.first(count));
      addConvexParts(triangles.subspan(count));
    }
  }

  /// Sorts them along the longest axis, and returns where to divide them: between two rows, if they form a grid.
  std::size_t partition(std::span<FlatTriangle> triangles, const glm::dvec3& size) const {
    const int axis = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    const auto startOf = [&](const FlatTriangle& one) {
      return std::min(
          {vertex(one.firstIndex)[axis], vertex(one.firstIndex + 1)[axis], vertex(one.firstIndex + 2)[axis]});
    };
    std::ranges::stable_sort(triangles, {}, startOf);
    const std::size_t half = triangles.size() / 2;
    const std::size_t row =
        std::ranges::lower_bound(triangles, startOf(triangles[half]), {}, startOf) - triangles.begin();
    return row > half / 2 ? row : half;
  }

  const renderer::Mesh& mesh_;
  double diagonal_;
  std::vector<std::pair<double, renderer::OccluderFace>> found_;  // with their areas
};

}  // namespace

std::vector<renderer::OccluderFace> occludersOf(const renderer::Mesh& mesh) { return OccluderFinder(mesh).find(); }

}  // namespace limen::inline level
