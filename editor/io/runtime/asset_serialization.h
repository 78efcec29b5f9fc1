// How cereal stores a loaded asset. Structs are taken apart with structured bindings, so that this file fails to
// compile if one of them gains a field.
#pragma once

#define CEREAL_FUTURE_EXPERIMENTAL  // for UserDataAdapter
#include <stb_image.h>

#include <cereal/archives/adapters.hpp>
#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include "editor/engine/level/assets/asset.h"
#include "editor/io/runtime/glm_serialization.h"
#include "editor/io/runtime/level_archive.h"

namespace limen::renderer {

inline void save(cereal::PortableBinaryOutputArchive& archive, const Image& image) {
  archive(cereal::get_user_data<const io::ImageEncoder>(archive)(image));
}

inline void load(cereal::PortableBinaryInputArchive& archive, Image& image) {
  std::string file;
  archive(file);
  const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), static_cast<int>(file.size()), &image.size.x,
                            &image.size.y, nullptr, 4),
      stbi_image_free);
  if (!bytes) throw std::bad_alloc();
  const auto* pixels = reinterpret_cast<const glm::u8vec4*>(bytes.get());
  image.pixels.assign(pixels, pixels + std::ptrdiff_t{image.size.x} * image.size.y);
}

template <class Archive>
void serialize(Archive& archive, Texture& texture) {
  auto& [image, wrap, pixelated, usesSecondUv] = texture;
  archive(image, wrap, pixelated, usesSecondUv);
}

/// A model's materials have no effects, which are the last three fields.
template <class Archive>
void serialize(Archive& archive, Material& material) {
  auto& [color, opacity, blend, cutoff, roughness, metalness, emission, unlit, twoSided, isDefault, texture, normalMap,
         metallicRoughnessMap, emissionMap, occlusionMap, normalStrength, occlusionStrength, uvTransform,
         vertexAnimation, particles, fogLayers] = material;
  archive(color, opacity, blend, cutoff, roughness, metalness, emission, unlit, twoSided, isDefault, texture, normalMap,
          metallicRoughnessMap, emissionMap, occlusionMap, normalStrength, occlusionStrength, uvTransform);
}

template <class Archive>
void serialize(Archive& archive, Vertex& vertex) {
  auto& [position, normal, uv, color, uvSource, secondUv, chart] = vertex;  // a model has no lightmap
  archive(position, normal, uv, color, uvSource, secondUv);
}

template <class Archive>
void serialize(Archive& archive, Submesh& submesh) {
  auto& [first, count, slot] = submesh;
  archive(first, count, slot);
}

/// A model computes its own bounds and occluders, and has no interior.
template <class Archive>
void serialize(Archive& archive, Mesh& mesh) {
  auto& [vertices, indices, submeshes, min, max, interiorPlanes, interiorSubmeshes, occluders, occluderMesh] = mesh;
  archive(vertices, indices, submeshes);
}

template <class Archive>
void serialize(Archive& archive, Skeleton::Joint& joint) {
  auto& [name, parent, rest] = joint;
  archive(name, parent, rest);
}

template <class Archive>
void serialize(Archive& archive, Skeleton::Track& track) {
  auto& [joint, positions, rotations, scales] = track;
  archive(joint, positions, rotations, scales);
}

template <class Archive>
void serialize(Archive& archive, Skeleton::Clip& clip) {
  auto& [name, seconds, tracks] = clip;
  archive(name, seconds, tracks);
}

template <class Archive>
void serialize(Archive& archive, Skeleton::Bone& bone) {
  auto& [joint, inverseBind, bounds] = bone;
  archive(joint, inverseBind, bounds.min, bounds.max);
}

template <class Archive>
void serialize(Archive& archive, Skeleton::SkinnedVertex& vertex) {
  auto& [position, normal, bones, weights] = vertex;
  archive(position, normal, bones, weights);
}

template <class Archive>
void serialize(Archive& archive, Skeleton& skeleton) {
  auto& [joints, clips, bones, bindPose] = skeleton;
  archive(joints, clips, bones, bindPose);
}

}  // namespace limen::renderer

namespace limen::inline level {

/// An asset's other fields are messages and paths, for the editor.
inline void save(cereal::PortableBinaryOutputArchive& archive, const Asset& asset) {
  archive(asset.image, asset.model != nullptr);
  if (asset.model) archive(*asset.model->mesh(), asset.model->materials(), asset.model->skeleton());
}

inline void load(cereal::PortableBinaryInputArchive& archive, Asset& asset) {
  bool hasModel = false;
  archive(asset.image, hasModel);
  if (!hasModel) return;
  renderer::Mesh mesh;
  std::vector<std::shared_ptr<const renderer::Material>> materials;
  std::shared_ptr<const renderer::Skeleton> skeleton;
  archive(mesh, materials, skeleton);
  asset.model = std::make_shared<const Model>(std::move(mesh), std::move(materials), std::move(skeleton));
}

}  // namespace limen::inline level
