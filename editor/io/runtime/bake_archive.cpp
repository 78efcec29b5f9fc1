#include "editor/io/runtime/bake_archive.h"

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "editor/io/runtime/glm_serialization.h"

namespace limen::inline level {

template <class Archive>
void serialize(Archive& archive, Ref& ref) {
  archive(ref.kind, ref.key);
}

}  // namespace limen::inline level

namespace limen::renderer {

template <class Archive>
void serialize(Archive& archive, LightProbe::Surface& surface) {
  auto& [normal, distance] = surface;
  archive(normal, distance);
}

template <class Archive>
void serialize(Archive& archive, LightProbe& probe) {
  auto& [isBuried, light, surfaces] = probe;
  archive(isBuried, light, surfaces);
}

}  // namespace limen::renderer

namespace limen::scene {

template <class Archive>
void serialize(Archive& archive, LightmapChart& chart) {
  auto& [origin, size, corner, axes, normal] = chart;
  archive(origin, size, corner, axes[0], axes[1], normal);
}

template <class Archive>
void serialize(Archive& archive, LightmapLayout& layout) {
  auto& [size, charts] = layout;
  archive(size, charts);
}

template <class Archive>
void serialize(Archive& archive, DetailTile& tile) {
  auto& [cell, texels] = tile;
  archive(cell, texels);
}

template <class Archive>
void serialize(Archive& archive, BakedObject& object) {
  auto& [layout, texels, detailTiles, cube, fingerprint] = object;
  archive(layout, texels, detailTiles, cube, fingerprint);
}

template <class Archive>
void serialize(Archive& archive, BakedSpace& space) {
  auto& [probes, fingerprints] = space;
  archive(probes.spacing, probes.blocks, fingerprints);
}

template <class Archive>
void serialize(Archive& archive, BakeInput& input) {
  auto& [hash, space, bounds, reach] = input;
  archive(hash, space, bounds.min, bounds.max, reach);
}

template <class Archive>
void serialize(Archive& archive, Bake& bake) {
  auto& [objects, spaces, portals, changeableObjects, inputs, packed] = bake;
  archive(objects, spaces, portals, changeableObjects, inputs);
}

}  // namespace limen::scene

namespace limen::io {
namespace {

bool isConsistent(const scene::BakedObject& object) {
  const glm::ivec2 size = object.layout ? object.layout->size : glm::ivec2(0);
  const auto isInside = [&](const scene::DetailTile& tile) {
    return glm::clamp(tile.cell, glm::ivec2(0), size - 1) == tile.cell;
  };
  if (!object.layout) return object.detailTiles.empty();
  return glm::clamp(size, 1, scene::kMaxLightmapSize) == size &&
         std::ssize(object.texels) == std::ptrdiff_t{size.x} * size.y && !object.layout->charts.empty() &&
         std::ranges::all_of(object.detailTiles, isInside);
}

bool isConsistent(const scene::BakedSpace& space) {
  constexpr int kMaxLod = 40;
  return space.probes.spacing > 1e-6 && std::ranges::all_of(space.probes.blocks, [&](const auto& block) {
           return block.second && block.first[0] >= 0 && block.first[0] <= kMaxLod;
         });
}

}  // namespace

std::string writeBakeArchive(const scene::Bake& bake) {
  std::ostringstream stream;
  cereal::PortableBinaryOutputArchive archive(stream);
  archive(bake);
  return std::move(stream).str();
}

scene::SharedBake readBakeArchive(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  cereal::PortableBinaryInputArchive archive(stream);
  const auto bake = std::make_shared<scene::Bake>();
  archive(*bake);
  if (!std::ranges::all_of(bake->objects, [](const auto& pair) { return pair.second && isConsistent(*pair.second); }) ||
      !std::ranges::all_of(bake->spaces, [](const auto& pair) { return isConsistent(pair.second); }))
    return nullptr;
  scene::packLightmaps(*bake);
  return bake;
}

}  // namespace limen::io
