#include "editor/io/models/model_builder.h"

#include <meshoptimizer.h>

#include <numeric>

namespace limen::io {
namespace {

/// Skinning is done on the CPU, for every view.
constexpr std::size_t kMaxSkinnedTriangles = 500'000;
constexpr double kMaxMagnitude = 1e9;
/// Smoothing a vertex is quadratic in its number of triangles. One with more than this stays sharp.
constexpr std::size_t kMaxSmoothedTriangles = 1024;

template <class Item>
std::vector<Item> gathered(const std::vector<Item>& items, const std::vector<std::uint32_t>& indices) {
  std::vector<Item> result;
  if (!items.empty())
    std::ranges::transform(indices, std::back_inserter(result), [&](auto index) { return items[index]; });
  return result;
}

/// Unwelds the vertices, and gives each the mean normal of the adjacent triangles within the crease angle.
void generateNormals(SourcePrimitive& primitive, double creaseAngle) {
  std::vector<renderer::Vertex>& vertices = primitive.vertices = gathered(primitive.vertices, primitive.indices);
  primitive.weights = gathered(primitive.weights, primitive.indices);
  std::iota(primitive.indices.begin(), primitive.indices.end(), 0);
  std::vector<glm::vec3> faceNormals;
  for (std::size_t first = 0; first < vertices.size(); first += 3) {
    const auto corner = [&](std::size_t offset) { return glm::dvec3(vertices[first + offset].position); };
    faceNormals.emplace_back(glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0))));
    for (std::size_t offset = 0; offset < 3; ++offset) vertices[first + offset].normal = faceNormals.back();
  }
  if (creaseAngle == 0) return;

  std::vector<unsigned> points(vertices.size());
  const meshopt_Stream positions{&vertices[0].position, sizeof(glm::vec3), sizeof(renderer::Vertex)};
  meshopt_generateVertexRemapMulti(points.data(), nullptr, points.size(), points.size(), &positions, 1);
  std::vector<std::uint32_t> corners = primitive.indices;
  const auto pointOf = [&](std::uint32_t corner) { return points[corner]; };
  std::ranges::stable_sort(corners, {}, pointOf);
  const double minCosine = std::cos(glm::radians(creaseAngle));
  for (auto next = corners.begin(); next != corners.end();) {
    const auto around = std::ranges::equal_range(next, corners.end(), pointOf(*next), {}, pointOf);
    next = around.end();
    if (around.size() > kMaxSmoothedTriangles) continue;
    for (const std::uint32_t corner : around) {
      glm::vec3 sum(0);
      for (const std::uint32_t other : around) {
        if (glm::dot(faceNormals[other / 3], faceNormals[corner / 3]) >= minCosine) sum += faceNormals[other / 3];
      }
      vertices[corner].normal = glm::normalize(sum);
    }
  }
}

/// Merges the vertices that are equal in every attribute.
void weld(SourcePrimitive& primitive) {
  std::vector<renderer::Vertex>& vertices = primitive.vertices;
  // Two streams, to skip the padding before `secondUv`.
  std::vector<meshopt_Stream> streams{{vertices.data(), offsetof(renderer::Vertex, uvSource), sizeof(renderer::Vertex)},
                                      {&vertices[0].secondUv, sizeof(glm::vec2), sizeof(renderer::Vertex)}};
  if (!primitive.weights.empty())
    streams.push_back({primitive.weights.data(), sizeof(BoneWeights), sizeof(BoneWeights)});
  std::vector<unsigned> remap(vertices.size());
  std::vector<std::uint32_t> kept(meshopt_generateVertexRemapMulti(remap.data(), primitive.indices.data(),
                                                                   primitive.indices.size(), vertices.size(),
                                                                   streams.data(), streams.size()));
  for (std::uint32_t& index : primitive.indices) {
    kept[remap[index]] = index;
    index = remap[index];
  }
  vertices = gathered(vertices, kept);
  primitive.weights = gathered(primitive.weights, kept);
}

/// Merges primitives into one mesh, each transformed by its node or by its skin's rest pose.
class MeshFlattener {
 public:
  explicit MeshFlattener(const ModelSource& source) : source_(source) {
    for (const renderer::Skeleton::Joint& node : source.nodes) {
      poses_.push_back(node.parent == renderer::kNone ? node.rest : poses_[node.parent] * node.rest);
    }
  }

  void add(const PrimitiveInstance& instance) {
    const SourcePrimitive& primitive = source_.primitives[instance.primitive];
    const auto base = static_cast<std::uint32_t>(mesh.vertices.size());
    std::vector<glm::dmat4> bones;
    if (instance.skin != renderer::kNone && !primitive.weights.empty()) {
      for (const auto& bone : source_.skins[instance.skin]) bones.push_back(poses_[bone.joint] * bone.inverseBind);
    }
    for (std::size_t index = 0; index < primitive.vertices.size(); ++index) {
      glm::dmat4 skinned(0);
      for (int slot = 0; slot < 4 && !bones.empty(); ++slot) {
        const BoneWeights& weights = primitive.weights[index];
        if (weights.bones[slot] < bones.size()) skinned += bones[weights.bones[slot]] * double{weights.weights[slot]};
      }
      const glm::dmat4 pose = skinned[3].w > 1e-6 ? skinned / skinned[3].w : poses_[instance.node];
      renderer::Vertex& vertex = mesh.vertices.emplace_back(primitive.vertices[index]);
      vertex.position = pose * glm::dvec4(vertex.position, 1);
      vertex.normal = glm::normalize(glm::dvec3(vertex.normal) * glm::inverse(glm::dmat3(pose)));
    }
    const bool mirrors = glm::determinant(poses_[instance.node]) < 0;
    for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
      const std::uint32_t* corners = &primitive.indices[first];
      addTriangle({base + corners[0], base + corners[mirrors ? 2 : 1], base + corners[mirrors ? 1 : 2]});
    }
  }

  renderer::Mesh mesh;

 private:
  void addTriangle(const std::array<std::uint32_t, 3>& indices) {
    const auto corner = [&](int index) { return glm::dvec3(mesh.vertices[indices[index]].position); };
    const glm::dvec3 faceNormal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    const double magnitude = glm::length(corner(0)) + glm::length(corner(1)) + glm::length(corner(2));
    if (!(magnitude < kMaxMagnitude) || faceNormal == glm::dvec3(0)) return;
    for (const std::uint32_t index : indices) {
      glm::vec3& normal = mesh.vertices[index].normal;
      if (!(glm::length(normal) > 0.5F)) normal = glm::normalize(faceNormal);
      mesh.indices.push_back(index);
    }
  }

  const ModelSource& source_;
  std::vector<glm::dmat4> poses_;  // of the nodes, at rest
};

/// Appends an instance's bones and skinned vertices, in the same order as the mesh's vertices.
void addSkinnedVertices(const ModelSource& source, const PrimitiveInstance& instance, renderer::Skeleton& skeleton) {
  const SourcePrimitive& primitive = source.primitives[instance.primitive];
  const auto ownBone = static_cast<std::uint32_t>(skeleton.bones.size());
  skeleton.bones.push_back({instance.node});
  if (instance.skin != renderer::kNone)
    std::ranges::copy(source.skins[instance.skin], std::back_inserter(skeleton.bones));
  for (std::size_t index = 0; index < primitive.vertices.size(); ++index) {
    BoneWeights blend;
    for (int slot = 0; slot < 4 && !primitive.weights.empty(); ++slot) {
      const BoneWeights& weights = primitive.weights[index];
      if (weights.bones[slot] < skeleton.bones.size() - ownBone - 1)
        blend.add(ownBone + 1 + weights.bones[slot], weights.weights[slot]);
    }
    if (blend.weights == glm::vec4(0)) blend.add(ownBone, 1);
    const renderer::Vertex& vertex = primitive.vertices[index];
    skeleton.bindPose.push_back(
        {vertex.position, vertex.normal, blend.bones, blend.weights / glm::dot(blend.weights, glm::vec4(1))});
    for (int slot = 0; slot < 4; ++slot) {
      renderer::Skeleton::Bone& bone = skeleton.bones[blend.bones[slot]];
      if (blend.weights[slot] > 0) bone.bounds.include(glm::dvec3(bone.inverseBind * glm::dvec4(vertex.position, 1)));
    }
  }
}

bool hasMovingParts(const ModelSource& source) {
  return !source.clips.empty() || std::ranges::any_of(source.instances, [&](const PrimitiveInstance& instance) {
    return instance.skin != renderer::kNone || instance.node != source.instances.front().node;
  });
}

}  // namespace

Result<std::shared_ptr<const Model>> buildModel(ModelSource source, Asset& asset) {
  const auto primitiveOf = [&](const PrimitiveInstance& instance) -> const SourcePrimitive& {
    return source.primitives[instance.primitive];
  };
  std::erase_if(source.instances, [&](const auto& instance) { return primitiveOf(instance).indices.empty(); });
  std::size_t triangles = 0;
  for (const PrimitiveInstance& instance : source.instances) triangles += primitiveOf(instance).indices.size() / 3;
  if (triangles > kMaxModelTriangles) return tooManyTriangles();
  if (triangles == 0) return fail(kNoTriangles);
  for (SourcePrimitive& primitive : source.primitives) {
    if (primitive.indices.empty()) continue;
    if (!primitive.hasNormals) generateNormals(primitive, source.creaseAngle);
    weld(primitive);
  }

  std::shared_ptr<renderer::Skeleton> skeleton;
  if (triangles <= kMaxSkinnedTriangles && hasMovingParts(source)) {
    skeleton = std::make_shared<renderer::Skeleton>(renderer::Skeleton{source.nodes, source.clips});
  } else if (!source.clips.empty()) {
    asset.ignoredFeatures.insert("animation of more than " + std::to_string(kMaxSkinnedTriangles) + " triangles");
  }
  std::map<std::size_t, std::vector<PrimitiveInstance>> byMaterial;
  for (const auto& instance : source.instances) byMaterial[primitiveOf(instance).material].push_back(instance);
  MeshFlattener flattener(source);
  renderer::Mesh& mesh = flattener.mesh;
  std::vector<std::shared_ptr<const renderer::Material>> materials;
  for (const auto& [material, instances] : byMaterial) {
    const auto first = static_cast<std::uint32_t>(mesh.indices.size());
    for (const PrimitiveInstance& instance : instances) {
      flattener.add(instance);
      if (skeleton) addSkinnedVertices(source, instance, *skeleton);
    }
    const auto count = static_cast<std::uint32_t>(mesh.indices.size()) - first;
    if (count == 0) continue;
    mesh.submeshes.push_back({first, count, static_cast<std::uint32_t>(materials.size())});
    materials.push_back(std::make_shared<const renderer::Material>(source.materials[material].material));
  }
  if (mesh.submeshes.empty()) return fail("has no triangle with an area and finite vertices");
  return std::make_shared<const Model>(std::move(mesh), std::move(materials), std::move(skeleton));
}

}  // namespace limen::io
