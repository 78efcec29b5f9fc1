#include "renderer/core/baked_light.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/packing.hpp>

namespace limen::renderer {
namespace {

/// Of a probe in its cell. It is off centre, so that probes do not lie in walls that are on a round grid.
constexpr double kProbeOffset = 0.47;

/// From 0 if a surface lies between the probe and a point, to 1. `offset` leads to the point, in probe spacings.
double visibilityOf(const LightProbe& probe, const glm::dvec3& offset) {
  double sum = 0;
  double largest = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const std::uint8_t clearance = probe.clearance[2 * axis + (offset[axis] < 0 ? 1 : 0)];
    if (clearance == LightProbe::kClear) continue;
    const double fraction =
        std::abs(offset[axis]) * LightProbe::kClear / (clearance * LightProbe::kClearanceRange + 1e-9);
    sum += fraction;
    largest = std::max(largest, fraction);
  }
  // The sum passes 1 at any single plane, but also in the open corner between two. So it only lowers the weight.
  return (1 - glm::smoothstep(0.85, 1.0, largest)) * glm::mix(1.0, 0.002, glm::smoothstep(0.85, 1.1, sum));
}

ProbeGrid::Key keyOfCell(int level, const glm::dvec3& cell) {
  const glm::ivec3 block(glm::floor(cell / double{ProbeGrid::kBlockSize}));
  return {level, block.x, block.y, block.z};
}

std::optional<AmbientCube> sampleLevel(const ProbeGrid& grid, int level, const glm::dvec3& point) {
  constexpr int kSize = ProbeGrid::kBlockSize;
  const glm::dvec3 local = point / grid.spacingAt(level) - kProbeOffset;
  AmbientCube sum{};
  float total = 0;
  std::optional<AmbientCube> darkest;
  const auto brightnessOf = [](const AmbientCube& cube) { return luminanceOf(cube[2] + cube[3]); };
  for (int corner = 0; corner < 8; ++corner) {
    const glm::dvec3 cell = glm::floor(local) + glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2);
    const auto block = grid.blocks.find(keyOfCell(level, cell));
    if (block == grid.blocks.end()) continue;
    const glm::ivec3 inBlock(glm::mod(cell, double{kSize}));
    const LightProbe& probe = (*block->second)[(inBlock.z * kSize + inBlock.y) * kSize + inBlock.x];
    if (probe.clearance == LightProbe().clearance) continue;
    AmbientCube cube;
    std::ranges::transform(probe.light, cube.begin(), unpackLight);
    if (!darkest || brightnessOf(cube) < brightnessOf(*darkest)) darkest = cube;
    const glm::dvec3 trilinear = 1.0 - glm::abs(local - cell);
    const auto weight = static_cast<float>(trilinear.x * trilinear.y * trilinear.z * visibilityOf(probe, local - cell));
    for (std::size_t side = 0; side < cube.size(); ++side) sum[side] += cube[side] * weight;
    total += weight;
  }
  if (total < 1e-9F) return darkest;
  for (glm::vec3& side : sum) side /= total;
  return sum;
}

}  // namespace

PackedLight packLight(const glm::vec3& light) { return glm::packF3x9_E1x5(light); }
glm::vec3 unpackLight(PackedLight light) { return glm::unpackF3x9_E1x5(light); }

glm::vec3 lightFacing(const AmbientCube& cube, const glm::vec3& normal) {
  glm::vec3 light(0);
  for (int axis = 0; axis < 3; ++axis)
    light += cube[2 * axis + (normal[axis] < 0 ? 1 : 0)] * normal[axis] * normal[axis];
  return light;
}

Aabb ProbeGrid::boundsOf(const Key& key) const {
  const double size = kBlockSize * spacingAt(key[0]);
  const glm::dvec3 min = glm::dvec3(key[1], key[2], key[3]) * size;
  return {min, min + size};
}

glm::dvec3 ProbeGrid::positionOf(const Key& key, int probe) const {
  const glm::ivec3 cell = glm::ivec3(probe, probe / kBlockSize, probe / kBlockSize / kBlockSize) % kBlockSize;
  return boundsOf(key).min + (glm::dvec3(cell) + kProbeOffset) * spacingAt(key[0]);
}

std::optional<AmbientCube> ProbeGrid::sample(const glm::dvec3& point) const {
  // A body may fall for ever.
  if (blocks.empty() || !(glm::length(point) < 1e8 * spacing)) return {};
  for (int level = 0; level <= blocks.rbegin()->first[0]; ++level) {
    if (!blocks.contains(keyOfCell(level, point / spacingAt(level)))) continue;
    if (std::optional<AmbientCube> cube = sampleLevel(*this, level, point)) return cube;
  }
  return {};
}

}  // namespace limen::renderer
