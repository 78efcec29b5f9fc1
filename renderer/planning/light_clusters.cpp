#include "renderer/planning/light_clusters.h"

#include <glm/gtx/component_wise.hpp>
#include <numeric>

#include "renderer/core/clipping.h"
#include "renderer/core/oriented_box.h"

namespace limen::renderer {
namespace {

constexpr std::uint32_t kUnitWeight = 16 << 16;
/// The table starts with this cluster, and then its list of the black light.
constexpr std::uint32_t kEmptyCluster = 1 << 8 | 1;
/// Of the whole frame. Finer tiles cost more on the CPU than they save while there are few lights.
constexpr double kRowsForFewLights = 9;
constexpr double kRowsForManyLights = 36;
constexpr std::size_t kFewLights = 12;

/// The clusters from `min` up to, but without, `max`.
struct ClusterRange {
  glm::ivec3 min;
  glm::ivec3 max;
};

/// A light's volume in eye coordinates, with Z negated to be the depth.
struct EyeVolume {
  glm::dvec3 centre;
  double radius;
  double maxDepth;
  std::vector<HalfSpace> planes;
};

class ClusterBuilder {
 public:
  ClusterBuilder(const ViewCamera& camera, const ClusterGrid& grid)
      : camera_(camera),
        grid_(grid),
        counts_(grid.tiles, kDepthSlices),
        toEye_(glm::scale(glm::dmat4(1), {1, 1, -1}) * camera.viewMatrix()),
        fromEye_(glm::inverse(toEye_)) {
    for (int slice = 0; slice < kDepthSlices; ++slice)
      depths_[slice] =
          (std::exp2(glm::mix(grid.octaves[0], grid.octaves[1], 1.0 * slice / kDepthSlices)) - 1) * camera.scale();
    depths_.back() = std::numeric_limits<double>::infinity();
  }

  void add(const VirtualLight& light, std::uint32_t number) {
    const OrientedBox box(light.bounds);
    const HalfSpace depth = glm::transpose(toEye_)[2];
    EyeVolume volume{toEye_ * glm::dvec4(light.position, 1), light.isSun ? 2 * light.range : light.range,
                     signedDistance(depth, box.centre) + box.radiusAlong(depth), light.sides};
    if (!light.path.empty()) volume.planes.push_back(light.path[0].front);
    // Shadow filtering spreads light a little past these planes.
    for (HalfSpace& plane : volume.planes) plane = offsetPlane(plane, -0.05 * camera_.scale()) * fromEye_;
    cover(volume, {{0, 0, 0}, counts_}, number);
  }

  void appendTo(std::vector<std::uint32_t>& table, const Lighting& lighting, std::size_t maxLights) const {
    std::vector<std::uint32_t> starts(static_cast<std::size_t>(counts_.x) * counts_.y * counts_.z + 1);
    forEachCovered([&](int cluster, std::uint32_t /*number*/) { ++starts[cluster + 1]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::uint32_t> items(starts.back());
    std::vector<std::uint32_t> next = starts;
    forEachCovered([&](int cluster, std::uint32_t number) { items[next[cluster]++] = number | kUnitWeight; });

    table.resize(table.size() + starts.size() - 1, kEmptyCluster);
    std::span<std::uint32_t> previous;
    for (int cluster = 0; cluster + 1 < std::ssize(starts); ++cluster) {
      std::span list(items.data() + starts[cluster], items.data() + starts[cluster + 1]);
      if (list.size() > maxLights) list = strongestOf(list, lighting, cluster, maxLights);
      if (!list.empty() && !std::ranges::equal(list, previous)) {
        table.insert(table.end(), list.begin(), list.end());
        previous = list;
      }
      if (!list.empty()) table[grid_.first + cluster] = (table.size() - list.size()) << 8 | list.size();
    }
  }

 private:
  /// In eye coordinates; for a perspective camera, at a depth of 1.
  glm::dvec2 cornerOf(const glm::ivec2& tile) const {
    return glm::mix(grid_.min, grid_.max, glm::dvec2(tile) / glm::dvec2(grid_.tiles)) * camera_.halfExtent();
  }

  /// Halves the range until each part is wholly inside the volume, wholly outside it, or a single cluster.
  void cover(const EyeVolume& volume, const ClusterRange& range, std::uint32_t number) {
    const glm::dvec2 depths(depths_[range.min.z], std::min(depths_[range.max.z], volume.maxDepth));
    if (depths[0] > depths[1]) return;
    const glm::dvec2 widths = camera_.orthographic() ? glm::dvec2(1) : depths;
    const glm::dvec2 from = cornerOf(range.min);
    const glm::dvec2 to = cornerOf(range.max);
    const glm::dvec3 min = glm::dvec3(glm::min(from * widths[0], from * widths[1]), depths[0]) - volume.centre;
    const glm::dvec3 max = glm::dvec3(glm::max(to * widths[0], to * widths[1]), depths[1]) - volume.centre;
    if (glm::length(glm::clamp(glm::dvec3(0), min, max)) >= volume.radius) return;
    // A box around a slanting part of the frustum is much too large, so its side planes are tested too.
    const auto beyond = [&](const glm::dvec2& slope) {
      return (glm::dvec2(volume.centre) - slope * volume.centre.z) / glm::sqrt(1.0 + slope * slope);
    };
    if (!camera_.orthographic() && glm::compMax(glm::max(beyond(to), -beyond(from))) >= volume.radius) return;
    bool isInside = glm::length(glm::max(-min, max)) < volume.radius && depths_[range.max.z - 1] <= volume.maxDepth;
    for (const HalfSpace& plane : volume.planes) {
      const glm::dvec2 normal(plane);
      const double spread = glm::dot(glm::abs(normal), to - from) / 2;
      const glm::dvec2 middles = widths * (glm::dot(normal, from + to) / 2) + depths * plane.z + plane.w;
      const glm::dvec2 highest = middles + widths * spread;
      const glm::dvec2 lowest = middles - widths * spread;
      if (std::max(highest[0], highest[1]) < 0) return;
      isInside = isInside && std::min(lowest[0], lowest[1]) >= 0;
    }

    const glm::ivec3 size = range.max - range.min;
    if (isInside || size == glm::ivec3(1)) {
      covered_.emplace_back(range, number);
      return;
    }
    const int axis = size.z > 1 && 2 * size.z >= std::max(size.x, size.y) ? 2 : (size.x > size.y ? 0 : 1);
    ClusterRange first = range;
    ClusterRange second = range;
    first.max[axis] = second.min[axis] = range.min[axis] + size[axis] / 2;
    cover(volume, first, number);
    cover(volume, second, number);
  }

  template <class Visit>
  void forEachCovered(const Visit& visit) const {
    for (const auto& [range, number] : covered_) {
      for (int slice = range.min.z; slice < range.max.z; ++slice) {
        for (int row = range.min.y; row < range.max.y; ++row) {
          for (int column = range.min.x; column < range.max.x; ++column)
            visit((slice * counts_.y + row) * counts_.x + column, number);
        }
      }
    }
  }

  std::span<std::uint32_t> strongestOf(std::span<std::uint32_t> list, const Lighting& lighting, int cluster,
                                       std::size_t count) const {
    const glm::ivec2 tile(cluster % counts_.x, cluster / counts_.x % counts_.y);
    const double depth = depths_[cluster / counts_.x / counts_.y] * 1.2 + 0.1 * camera_.scale();
    const glm::dvec2 across = (cornerOf(tile) + cornerOf(tile + 1)) * (camera_.orthographic() ? 0.5 : depth / 2);
    const glm::dvec3 centre = fromEye_ * glm::dvec4(across, depth, 1);
    std::vector<std::pair<double, std::uint32_t>> ranked;
    for (const std::uint32_t item : list) {
      const VirtualLight& light = *lighting.lights[(item & 0xffff) - 1].light;
      const double distance = light.isSun ? 1 : glm::distance(light.position, centre) + 0.2 * depth;
      ranked.emplace_back(luminanceOf(light.radiance) / (distance * distance), item & 0xffff);
    }
    std::ranges::sort(ranked, std::greater());
    const auto add = [](double sum, const auto& pair) { return sum + pair.first; };
    const double kept = std::accumulate(ranked.data(), ranked.data() + count, 1e-30, add);
    const double weight = std::clamp(std::accumulate(ranked.begin(), ranked.end(), 0.0, add) / kept, 1.0, 4000.0);
    for (std::size_t index = 0; index < count; ++index)
      list[index] = ranked[index].second | static_cast<std::uint32_t>(std::lround(weight * 16)) << 16;
    return list.first(count);
  }

  const ViewCamera& camera_;
  const ClusterGrid& grid_;
  glm::ivec3 counts_;
  glm::dmat4 toEye_;
  glm::dmat4 fromEye_;
  std::array<double, kDepthSlices + 1> depths_{};
  std::vector<std::pair<ClusterRange, std::uint32_t>> covered_;
};

/// The range of ClusterGrid::octaves that the lights reach into.
glm::dvec2 octavesOf(const ViewCamera& camera, const Lighting& lighting, const std::vector<int>& lights) {
  constexpr double kMaxOctaves = 8;
  glm::dvec2 depths(INFINITY, 0);
  for (const int index : lights) {
    const VirtualLight& light = *lighting.lights[index].light;
    const OrientedBox box(light.bounds);
    const double middle = signedDistance(camera.eyePlane(), box.centre);
    const double radius = box.radiusAlong(camera.eyePlane());
    depths = {std::min(depths[0], middle - radius), std::max(depths[1], middle + radius)};
  }
  const glm::dvec2 octaves = glm::log2(1.0 + glm::max(depths, 0.0) / camera.scale());
  return {octaves[0], std::clamp(octaves[1], octaves[0] + 1e-3, octaves[0] + kMaxOctaves)};
}

ClusterGrid gridOf(const View& view, std::size_t lightCount) {
  const auto [min, max] = boundsOf(view.outline);
  const glm::dvec2& size = view.camera.size();
  const double tileSize =
      std::sqrt(size.x * size.y * 9 / 16) / (lightCount > kFewLights ? kRowsForManyLights : kRowsForFewLights);
  return {glm::clamp(glm::ivec2(glm::ceil((max - min) / tileSize)), 1, 256),
          glm::dvec2(min.x, size.y - max.y) * 2.0 / size - 1.0, glm::dvec2(max.x, size.y - min.y) * 2.0 / size - 1.0};
}

}  // namespace

LightClusters buildLightClusters(const ViewTree& viewTree, const Lighting& lighting, std::size_t maxLights) {
  LightClusters clusters{std::vector<std::optional<ClusterGrid>>(viewTree.views.size()), {kEmptyCluster, 0}};
  for (std::size_t view = 0; view < viewTree.views.size(); ++view) {
    const std::vector<int>& lights = lighting.lightsOfView[view];
    if (lights.empty()) continue;
    ClusterGrid& grid = clusters.gridOfView[view].emplace(gridOf(viewTree.views[view], lights.size()));
    grid.octaves = octavesOf(viewTree.views[view].camera, lighting, lights);
    grid.first = static_cast<int>(clusters.table.size());
    ClusterBuilder builder(viewTree.views[view].camera, grid);
    for (const std::size_t index : lights) {
      if (index < kMaxVisibleLights) builder.add(*lighting.lights[index].light, index + 1);
    }
    builder.appendTo(clusters.table, lighting, maxLights);
  }
  return clusters;
}

}  // namespace limen::renderer
