#include "renderer/core/baked_light.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/packing.hpp>
#include <span>

namespace limen::renderer {
namespace {

/// Of a probe in its cell. It is off centre, so that probes do not lie in walls that are on a round grid.
constexpr double kProbeOffset = 0.47;

/// The weight that remains for a probe if a plane lies between it and the point. Another probe's plane may be that of a
/// small thing, and so counts less.
constexpr double kBehindOwnSurface = 1e-7;
constexpr double kBehindOtherSurface = 1e-4;

/// A probe around a point, in probe spacings from that point.
struct NearProbe {
  const LightProbe* probe;
  glm::dvec3 offset;
};

/// From 1 down to nearly 0 if a wall lies between the probe and the point. A probe diagonally outside a room's corner
/// sees no wall along its own axes, so the walls that the others see count too.
double visibilityOf(const NearProbe& near, std::span<const NearProbe> all) {
  double visibility = 1;
  for (const NearProbe& other : all) {
    for (int side = 0; side < 6; ++side) {
      const LightProbe::Surface& surface = other.probe->surfaces[side];
      const bool isInward = (other.offset[side / 2] > 0) == (side % 2 == 1);
      if (!isInward || surface.normal == glm::i8vec3(0)) continue;
      const glm::dvec3 normal = glm::dvec3(surface.normal) / 127.0;
      const double ofPoint = surface.distance * (LightProbe::kSurfaceRange / 255) - glm::dot(normal, other.offset);
      const double onProbesSide = ofPoint + glm::dot(normal, near.offset) >= 0 ? ofPoint : -ofPoint;
      if (onProbesSide >= 0.05) continue;
      const double hidden = &other == &near ? kBehindOwnSurface : kBehindOtherSurface;
      visibility = std::min(visibility, std::pow(hidden, 1 - glm::smoothstep(-0.05, 0.05, onProbesSide)));
    }
  }
  return visibility;
}

ProbeGrid::Key keyOfCell(int lod, const glm::dvec3& cell) {
  const glm::ivec3 block(glm::floor(cell / double{ProbeGrid::kBlockSize}));
  return {lod, block.x, block.y, block.z};
}

std::optional<AmbientCube> sampleLod(const ProbeGrid& grid, int lod, const glm::dvec3& point) {
  constexpr int kSize = ProbeGrid::kBlockSize;
  const glm::dvec3 local = point / grid.spacingAt(lod) - kProbeOffset;
  std::array<NearProbe, 8> found{};
  std::size_t count = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::dvec3 cell = glm::floor(local) + glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2);
    const auto block = grid.blocks.find(keyOfCell(lod, cell));
    if (block == grid.blocks.end()) continue;
    const glm::ivec3 inBlock(glm::mod(cell, double{kSize}));
    const LightProbe& probe = (*block->second)[(inBlock.z * kSize + inBlock.y) * kSize + inBlock.x];
    if (!probe.isBuried) found[count++] = {&probe, cell - local};
  }
  if (count == 0) return {};

  const std::span probes = std::span(found).first(count);
  AmbientCube sum{};
  float total = 0;
  for (const NearProbe& near : probes) {
    const glm::dvec3 trilinear = 1.001 - glm::abs(near.offset);
    const auto weight = static_cast<float>(trilinear.x * trilinear.y * trilinear.z * visibilityOf(near, probes));
    for (std::size_t side = 0; side < sum.size(); ++side) sum[side] += unpackLight(near.probe->light[side]) * weight;
    total += weight;
  }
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
  for (int lod = 0; lod <= blocks.rbegin()->first[0]; ++lod) {
    if (!blocks.contains(keyOfCell(lod, point / spacingAt(lod)))) continue;
    if (std::optional<AmbientCube> cube = sampleLod(*this, lod, point)) return cube;
  }
  return {};
}

}  // namespace limen::renderer
