#include "renderer/planning/shadow_layout.h"

#include <bit>

#include "renderer/core/clipping.h"

namespace limen::renderer {
namespace {

/// The margin of each tile, which filtering reads.
constexpr int kGuardTexels = 3;

/// Right, up and forward.
glm::dmat3 axesOf(const VirtualLight& light, int face) {
  const int axis = (face / 2 + 2) % 3;
  const double sign = face % 2 == 0 ? -1 : 1;
  return {light.rotation[(axis + 1) % 3] * -sign, light.rotation[(axis + 2) % 3], light.rotation[axis] * sign};
}

/// The part of a face that the light's rays pass through, as tangents or in metres.
Aabb usedPartOf(const VirtualLight& light, int face) {
  const glm::dmat3 axes = axesOf(light, face);
  std::vector<glm::dvec3> polygon = light.aperture;
  if (!light.isSun) {
    polygon.clear();
    for (const glm::dvec3& corner : {glm::dvec3(-1, -1, 1), {1, -1, 1}, {1, 1, 1}, {-1, 1, 1}})
      polygon.push_back(light.position + axes * corner);
    clipPolygon(polygon, light.sides);
    if (!polygon.empty()) clipPolygon(polygon, light.conePlanes());
  }
  Aabb used;
  for (const glm::dvec3& vertex : polygon) used.include((vertex - light.position) * axes);
  return used;
}

}  // namespace

ShadowLayout::ShadowLayout(const VirtualLight& light, int resolution) {
  double halfWidth = light.outerCosine > 0.71 ? std::tan(std::acos(light.outerCosine)) : 1;
  if (light.isSun) {
    const glm::dvec3 size = usedPartOf(light, 0).size();
    halfWidth = std::max(size.x, size.y) * (0.5 + 1.5 / resolution);
  }
  texelsPerUnit = (resolution / 2.0 - kGuardTexels) / halfWidth;
  depthFactor = light.isSun ? 0.25 / light.range : std::min(light.range / 512, 0.05);
  casterOffset = std::min(light.isSun ? 3 / texelsPerUnit : light.range / 400, kMaxCasterOffset);
  for (int face = 0; face < (light.isSun ? 1 : kFaces); ++face) {
    const Aabb used = usedPartOf(light, face);
    if (used.empty()) continue;
    const glm::dvec2 min = glm::dvec2(used.min) * texelsPerUnit;
    const glm::dvec2 max = glm::dvec2(used.max) * texelsPerUnit;
    const glm::dvec2 centre = glm::round((min + max) / 2.0);
    const glm::dvec2 half = glm::max(max - centre, centre - min);
    const auto needed = static_cast<unsigned>(2 * std::ceil(std::max(half.x, half.y) + kGuardTexels - 1e-3));
    tileSize = std::max(tileSize, static_cast<int>(std::bit_ceil(needed)));
    centres[face] = centre;
  }
}

glm::dmat4 ShadowLayout::projectionOf(const VirtualLight& light, int face) const {
  const glm::dmat3 axes = axesOf(light, face);
  const auto rowOf = [&](int axis) { return glm::dvec4(axes[axis], -glm::dot(axes[axis], light.position)); };
  const glm::dvec4 one(0, 0, 0, 1);
  const glm::dvec4 w = light.isSun ? one : rowOf(2);
  const glm::dvec4 z = light.isSun ? rowOf(2) * (2 * depthFactor) : w - one * (2 * depthFactor);
  const glm::dvec2 centre(centres[face].value_or(glm::ivec2()));
  return glm::transpose(glm::dmat4((rowOf(0) * texelsPerUnit - w * centre.x) * (2.0 / tileSize),
                                   (rowOf(1) * texelsPerUnit - w * centre.y) * (2.0 / tileSize), z, w));
}

std::int64_t ShadowLayout::texels() const {
  return std::ranges::count_if(centres, [](const auto& centre) { return centre.has_value(); }) * tileSize * tileSize;
}

std::optional<glm::ivec2> TileAllocator::allocate(int size) {
  const auto smallest = free_.lower_bound({size, 0, 0});
  if (smallest == free_.end()) return {};
  const auto [found, x, y] = free_.extract(smallest).value();
  for (int half = found / 2; half >= size; half /= 2)
    free_.insert({{half, x + half, y}, {half, x, y + half}, {half, x + half, y + half}});
  return glm::ivec2(x, y);
}

void TileAllocator::release(const glm::ivec2& origin, int size) {
  free_.insert({size, origin.x, origin.y});
  const glm::ivec2 parent = origin / (2 * size) * (2 * size);
  std::array<std::array<int, 3>, 4> quarters{};
  for (int index = 0; index < 4; ++index)
    quarters[index] = {size, parent.x + index % 2 * size, parent.y + index / 2 * size};
  if (!std::ranges::all_of(quarters, [&](const auto& quarter) { return free_.contains(quarter); })) return;
  for (const auto& quarter : quarters) free_.erase(quarter);
  release(parent, 2 * size);
}

}  // namespace limen::renderer
