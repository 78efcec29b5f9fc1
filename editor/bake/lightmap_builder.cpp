#include "editor/bake/lightmap_builder.h"

#include "renderer/planning/screen_polygon.h"

namespace limen::bake {
namespace {

using renderer::kDetailTileSize;
using renderer::luminanceOf;
using OptionalLight = std::optional<glm::vec3>;

/// In sRGB steps. A cell gets a detail tile only if bilinear filtering would be wrong by more than this.
constexpr float kVisibleError = 2.5F;
/// Exports take a black texel of a detail tile for the inside of a wall, so a dark room's has at least this.
constexpr float kMinLight = 0x1p-24F;
constexpr int kPathsPerHiddenTexel = 64;
constexpr int kPathsPerSillTexel = 1024;
constexpr int kMinSillChartSize = 5;
/// In texels: how far from a portal's corner the light along its sill is traced again.
constexpr double kSillRadius = 2.5;

float srgbErrorBetween(const glm::vec3& one, const glm::vec3& other) {
  const glm::vec3 difference = glm::abs(one - other);
  return srgbErrorOf(std::max({difference.r, difference.g, difference.b}), luminanceOf(one + other) / 2);
}

glm::vec3 darkerOf(const glm::vec3& one, const glm::vec3& other) {
  return luminanceOf(one) < luminanceOf(other) ? one : other;
}

/// Calls `visit(neighbour)` for the texel and those around it.
template <class Visit>
void forEachAround(const glm::ivec2& texel, const glm::ivec2& size, const Visit& visit) {
  for (int y = std::max(texel.y - 1, 0); y <= std::min(texel.y + 1, size.y - 1); ++y) {
    for (int x = std::max(texel.x - 1, 0); x <= std::min(texel.x + 1, size.x - 1); ++x) visit(glm::ivec2(x, y));
  }
}

class LightmapBuilder {
 public:
  LightmapBuilder(const Receiver& receiver, const PathTracer& tracer)
      : receiver_(receiver),
        tracer_(tracer),
        size_(receiver.charted->layout->size),
        points_(static_cast<std::size_t>(size_.x) * size_.y),
        light_(points_.size()) {
    for (const SamplePoint& point : receiver.points) points_[point.index] = &point;
  }

  scene::BakedObject build() && {
    scene::BakedObject object{receiver_.charted->layout};
    for (const MeshChart& chart : receiver_.charted->charts) {
      for (int index = 0; index < chart.size.x * chart.size.y; ++index)
        fill(chart, {index % chart.size.x, index / chart.size.x});
      for (int y = 0; y + 1 < chart.size.y; ++y) {
        for (int x = 0; x + 1 < chart.size.x; ++x) {
          const renderer::Portal* portal = portalWithCornerNear(chart, {x, y});
          if (auto tile = portal || isDivided(chart, {x, y}) ? detailTileOf(chart, {x, y}, portal) : std::nullopt)
            object.detailTiles.push_back(*tile);
        }
      }
    }
    object.texels.resize(light_.size());
    std::ranges::transform(light_, object.texels.begin(), renderer::packLight);
    return object;
  }

 private:
  std::size_t indexOf(const MeshChart& chart, const glm::ivec2& texel) const {
    return static_cast<std::size_t>(chart.origin.y + texel.y) * size_.x + chart.origin.x + texel.x;
  }
  static glm::ivec2 offsetOf(int corner) { return {corner & 1, corner >> 1}; }
  /// Null for a texel that is buried, or too far from the triangles.
  const SamplePoint* litPointAt(const MeshChart& chart, const glm::ivec2& texel) const {
    const SamplePoint* point = points_[indexOf(chart, texel)];
    return point && !point->isBuried ? point : nullptr;
  }

  /// A buried texel gets the mean of its lit neighbours.
  void fill(const MeshChart& chart, const glm::ivec2& texel) {
    glm::vec4 sum(0);
    const auto add = [&](const glm::ivec2& other) {
      if (const SamplePoint* point = litPointAt(chart, other)) sum += glm::vec4(point->light, 1);
    };
    litPointAt(chart, texel) ? add(texel) : forEachAround(texel, chart.size, add);
    light_[indexOf(chart, texel)] = glm::vec3(sum) / std::max(sum.w, 1.0F);
  }

  /// Whether a wall or a portal crosses the cell.
  bool isDivided(const MeshChart& chart, const glm::ivec2& cell) const {
    std::array<const SamplePoint*, 4> corners{};
    for (int corner = 0; corner < 4; ++corner) corners[corner] = points_[indexOf(chart, cell + offsetOf(corner))];
    if (std::ranges::count(corners, nullptr) > 0) return false;
    if (const auto buried = std::ranges::count(corners, true, &SamplePoint::isBuried); buried > 0) return buried < 4;
    const double near = 4 * receiver_.charted->texelSize;
    if (std::ranges::all_of(corners, [&](const SamplePoint* point) { return point->nearest > near; })) return false;
    constexpr std::array<std::array<int, 2>, 4> kEdges{{{0, 1}, {1, 3}, {3, 2}, {2, 0}}};
    return std::ranges::any_of(kEdges, [&](const auto& edge) {
      return !areConnected(corners[edge[0]]->position, corners[edge[1]]->position);
    });
  }

  /// A one-sided portal hides only one from the other.
  bool areConnected(const glm::vec3& one, const glm::vec3& other) const {
    const RayScene& rays = tracer_.rays();
    return !rays.isOccluded(receiver_.space, one, other) &&
           (rays.scene().spaces[receiver_.space].portals.empty() || !rays.isOccluded(receiver_.space, other, one));
  }

  /// From 1 at a corner of the portal's bounding rectangle, to 0 at kSillRadius.
  double cornerWeightOf(const renderer::Portal& portal, const glm::dvec3& point) const {
    const auto [min, max] = renderer::boundsOf(portal.outline);
    const glm::dvec2 local = (point - glm::dvec3(portal.pose[3])) * glm::dmat3(portal.pose);
    const double distance = glm::length(glm::min(glm::abs(local - min), glm::abs(local - max)));
    return std::clamp(2 - 2 * distance / (kSillRadius * receiver_.charted->texelSize), 0.0, 1.0);
  }

  /// A linked portal that stands on the cell, with a corner nearby. Null if there is none.
  const renderer::Portal* portalWithCornerNear(const MeshChart& chart, const glm::ivec2& cell) const {
    const renderer::Scene& scene = tracer_.rays().scene();
    // A small face, such as a frame's, does not run on past the jamb.
    const bool isSmall = std::min(chart.size.x, chart.size.y) < kMinSillChartSize;
    if (isSmall || scene.spaces[receiver_.space].portals.empty() || !litPointAt(chart, cell)) return nullptr;
    const glm::dmat4& pose = receiver_.instance->pose;
    const glm::dvec3 centre = transformPoint(pose, chart.pointAt(glm::dvec2(cell) + 0.5));
    const Aabb around = Aabb{centre, centre}.grown(kSillRadius * receiver_.charted->texelSize);
    const renderer::Portal* found = nullptr;
    scene.spaces[receiver_.space].portalBvh.query(
        [&](const Aabb& box) { return box.overlaps(around); },
        [&](PortalIndex index) {
          const renderer::Portal& portal = scene.portals[index];
          const glm::dvec3 front = portal.pose[2];
          if (portal.exitSpace != renderer::kNone &&
              std::abs(glm::dot(front, transformVector(pose, chart.normal))) < 0.5 &&
              std::abs(glm::dot(front, centre - glm::dvec3(portal.pose[3]))) < 0.7 * receiver_.charted->texelSize &&
              cornerWeightOf(portal, centre) > 0)
            found = &portal;
        });
    return found;
  }

  /// The same paths are used at every point, so that neighbours differ by little noise.
  glm::vec3 tracedLightAt(const glm::vec3& position, const glm::vec3& normal, int paths) const {
    glm::vec3 sum(0);
    for (int path = 0; path < paths; ++path) {
      Random random(receiver_.seed, path);
      const glm::vec2 direction((path + 0.5) / paths, glm::fract(path * 0.618034));
      sum += tracer_.trace({receiver_.space, position, normal}, direction, random).light;
    }
    return sum / static_cast<float>(paths);
  }

  struct FineTexel {
    glm::vec3 position{0};
    OptionalLight light;   // nothing inside a solid
    unsigned corners = 0;  // a bit for each corner of the cell that it sees
    glm::vec3 bilinear{0};
  };

  /// Interpolates only the corners that the point sees. One that sees none has paths of its own.
  FineTexel fineTexelAt(const MeshChart& chart, const glm::ivec2& cell, const glm::vec2& fraction) const {
    const glm::dmat4& pose = receiver_.instance->pose;
    const glm::vec3 normal = transformVector(pose, chart.normal);
    glm::vec3 position = transformPoint(pose, chart.pointAt(insetTexel(chart, glm::vec2(cell) + fraction)));
    position += normal * surfaceOffsetAt(position);
    FineTexel texel{position};
    glm::vec4 sum(0);
    for (int corner = 0; corner < 4; ++corner) {
      const glm::vec2 weights = 1.0F - glm::abs(fraction - glm::vec2(offsetOf(corner)));
      texel.bilinear += light_[indexOf(chart, cell + offsetOf(corner))] * (weights.x * weights.y);
      const SamplePoint* point = litPointAt(chart, cell + offsetOf(corner));
      if (!point || !areConnected(position, point->position)) continue;
      sum += glm::vec4(point->light, 1) * ((weights.x + 1e-3F) * (weights.y + 1e-3F));
      texel.corners |= 1U << corner;
    }
    if (texel.corners == 0 && tracer_.rays().isInsideSolid(receiver_.space, position)) return texel;
    const auto addIfSeen = [&](const glm::ivec2& other) {
      const SamplePoint* point = litPointAt(chart, other);
      if (point && areConnected(position, point->position)) sum += glm::vec4(point->light, 1);
    };
    if (sum.w == 0) forEachAround(cell + glm::ivec2(glm::round(fraction)), chart.size, addIfSeen);
    texel.light = sum.w > 0 ? glm::vec3(sum) / sum.w : tracedLightAt(position, normal, kPathsPerHiddenTexel);
    return texel;
  }

  /// At a portal's jamb the light changes abruptly, and each side would interpolate it in its own way. So the texels
  /// along the sill are traced again, which makes both sides agree, and the difference fades across the cell.
  void matchAlongSill(const renderer::Portal& portal, const glm::vec3& normal, std::span<FineTexel> fine) const {
    const auto aheadOf = [&](const FineTexel& texel) {
      return glm::dot(glm::vec3(portal.pose[2]), texel.position - glm::vec3(portal.pose[3]));
    };
    const float furthest = aheadOf(std::ranges::max(fine, {}, aheadOf));
    const auto step = static_cast<float>(receiver_.charted->texelSize / (kDetailTileSize - 1));
    std::vector<std::pair<glm::vec3, glm::vec3>> corrections;  // at these positions
    for (const FineTexel& texel : fine) {
      if (!texel.light || aheadOf(texel) <= 0 || aheadOf(texel) > step) continue;
      const glm::vec3 difference = tracedLightAt(texel.position, normal, kPathsPerSillTexel) - *texel.light;
      corrections.emplace_back(texel.position, difference * static_cast<float>(cornerWeightOf(portal, texel.position)));
    }
    for (FineTexel& texel : fine) {
      if (corrections.empty() || !texel.light || aheadOf(texel) <= 0) continue;
      const auto nearest = std::ranges::min(
          corrections, {}, [&](const auto& pair) { return glm::distance(pair.first, texel.position); });
      texel.light = glm::max(*texel.light + nearest.second * (1 - aheadOf(texel) / furthest), 0.0F);
    }
  }

  /// `portal` may be null.
  std::optional<scene::DetailTile> detailTileOf(const MeshChart& chart, const glm::ivec2& cell,
                                                const renderer::Portal* portal) const {
    constexpr glm::ivec2 kSize(kDetailTileSize);
    const auto positionOf = [](int index) { return glm::ivec2(index % kDetailTileSize, index / kDetailTileSize); };
    std::array<FineTexel, std::size_t{kDetailTileSize} * kDetailTileSize> fine;
    for (int index = 0; index < std::ssize(fine); ++index)
      fine[index] = fineTexelAt(chart, cell, glm::vec2(positionOf(index)) / (kDetailTileSize - 1.0F));
    if (portal) matchAlongSill(*portal, transformVector(receiver_.instance->pose, chart.normal), fine);
    const auto isWrong = [](const FineTexel& texel) {
      return texel.light && srgbErrorBetween(*texel.light, texel.bilinear) > kVisibleError;
    };
    if (std::ranges::none_of(fine, isWrong)) return {};

    // In a wall, and where a wall passes between two of these texels, the darker side wins.
    scene::DetailTile tile{chart.origin + cell};
    for (int index = 0; index < std::ssize(fine); ++index) {
      glm::vec3 light = fine[index].light.value_or(glm::vec3(0));
      bool isSet = fine[index].light.has_value();
      forEachAround(positionOf(index), kSize, [&](const glm::ivec2& position) {
        const FineTexel& other = fine[position.y * kDetailTileSize + position.x];
        if (!other.light || (other.corners & fine[index].corners) != 0) return;
        light = isSet ? darkerOf(light, *other.light) : *other.light;
        isSet = true;
      });
      tile.texels[index] = renderer::packLight(isSet ? glm::max(light, kMinLight) : light);
    }
    return tile;
  }

  const Receiver& receiver_;
  const PathTracer& tracer_;
  glm::ivec2 size_;
  std::vector<const SamplePoint*> points_;  // by texel
  std::vector<glm::vec3> light_;
};

}  // namespace

scene::BakedObject lightmapOf(const Receiver& receiver, const PathTracer& tracer) {
  return LightmapBuilder(receiver, tracer).build();
}

}  // namespace limen::bake
