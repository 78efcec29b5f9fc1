// A model as its file describes it, whatever the format. The importers fill it in, and buildModel() flattens it.
#pragma once

#include "editor/engine/level/assets/asset.h"

namespace limen::io {

inline constexpr std::size_t kMaxModelTriangles = 10'000'000;
inline constexpr const char* kNoTriangles = "has no triangles, only points, lines or nothing";

inline tl::unexpected<Failure> tooManyTriangles() {
  return fail("has more than the limit of " + std::to_string(kMaxModelTriangles) + " triangles");
}

/// One of a file's sets of texture coordinates, with the matrix that gives the final ones, whose V runs down the image.
struct UvChannel {
  int set = 0;
  glm::mat3 transform{1};

  bool operator==(const UvChannel&) const = default;
};

struct SourceMaterial {
  renderer::Material material;
  /// Those that its textures use: a vertex's `uv`, then its `secondUv`.
  std::vector<UvChannel> channels;

  /// Lets a texture use a channel. The base colour texture must come first. A vertex has room for two channels, so a
  /// texture that needs a third is left out, and the asset is told.
  renderer::Texture mapped(renderer::Texture texture, const UvChannel& channel, Asset& asset);
  /// Sets a vertex's coordinates. `uvIn(set)` gives the file's, or nothing where the mesh has no such set.
  void setUvs(renderer::Vertex& vertex, const std::function<std::optional<glm::vec2>(int set)>& uvIn) const;
};

struct BoneWeights {
  std::array<std::uint32_t, 4> bones{};  ///< places in the skin
  glm::vec4 weights{0};

  /// Keeps the four strongest.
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

/// A primitive where a node puts it.
struct PrimitiveInstance {
  std::size_t primitive = 0;
  int node = 0;
  int skin = renderer::kNone;
};

struct ModelSource {
  std::vector<renderer::Skeleton::Joint> nodes{1};  ///< the first is the root, which turns the file's axes into Limen's
  std::vector<renderer::Skeleton::Clip> clips;
  std::vector<std::vector<renderer::Skeleton::Bone>> skins;
  std::vector<SourceMaterial> materials;
  std::vector<SourcePrimitive> primitives;
  std::vector<PrimitiveInstance> instances;
  /// Where a primitive has no normals, edges that bend by more degrees than this stay sharp.
  double creaseAngle = 0;
};

}  // namespace limen::io
