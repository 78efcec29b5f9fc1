// A model's contents, independent of its file format. The importers fill it in, and buildModel() flattens it.
#pragma once

#include "editor/engine/level/assets/asset.h"

namespace limen::io {

inline constexpr std::size_t kMaxModelTriangles = 10'000'000;
inline constexpr const char* kNoTriangles = "has no triangles, only points, lines or nothing";

inline tl::unexpected<Failure> tooManyTriangles() {
  return fail("has more than the limit of " + std::to_string(kMaxModelTriangles) + " triangles");
}

/// One of a file's UV sets, with the matrix that gives the final coordinates, whose V runs down the image.
struct UvChannel {
  int set = 0;
  glm::mat3 transform{1};

  bool operator==(const UvChannel&) const = default;
};

struct SourceMaterial {
  renderer::Material material;
  /// The channels that its textures use: a vertex's `uv`, then its `secondUv`.
  std::vector<UvChannel> channels;

  /// The base colour texture must be assigned first. A vertex has two channels, so a texture that needs a third is
  /// dropped, and that is recorded in the asset.
  renderer::Texture assignChannel(renderer::Texture texture, const UvChannel& channel, Asset& asset);
  /// `uvIn(set)` returns the file's coordinates, or nothing if the mesh has no such set.
  void setUvs(renderer::Vertex& vertex, const std::function<std::optional<glm::vec2>(int set)>& uvIn) const;
};

struct BoneWeights {
  std::array<std::uint32_t, 4> bones{};  ///< indices into the skin
  glm::vec4 weights{0};

  /// Keeps the four largest weights.
  void add(std::uint32_t bone, float weight);
};

/// Triangles of one material.
struct SourcePrimitive {
  std::vector<renderer::Vertex> vertices;
  std::vector<BoneWeights> weights;  ///< one for each vertex, or none
  std::vector<std::uint32_t> indices;
  std::size_t material = 0;
  bool hasNormals = false;
};

struct PrimitiveInstance {
  std::size_t primitive = 0;
  int node = 0;
  int skin = renderer::kNone;
};

struct ModelSource {
  /// The first is the root, which converts the file's axes to Limen's.
  std::vector<renderer::Skeleton::Joint> nodes{1};
  std::vector<renderer::Skeleton::Clip> clips;
  std::vector<std::vector<renderer::Skeleton::Bone>> skins;
  std::vector<SourceMaterial> materials;
  std::vector<SourcePrimitive> primitives;
  std::vector<PrimitiveInstance> instances;
  /// In degrees. When normals are generated, edges that bend by more than this stay sharp.
  double creaseAngle = 0;
};

}  // namespace limen::io
