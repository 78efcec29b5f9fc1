#include "editor/io/models/model_builder.h"

#include <meshoptimizer.h>

#include <numeric>

namespace limen::io {
namespace {

/// Skinning is done on the CPU, for every view.
constexpr std::size_t kMaxRiggedTriangles = 500'000;
constexpr double kLargestModelLength = 1e9;
/// Smoothing a vertex costs the square of its number of triangles. One with more than this stays sharp.
constexpr std::size_t kMaxSmoothedTriangles = 1024;

template <class Item>
std::vector<Item> gathered(const std::vector<Item>& items, const std::vector<std::uint32_t>& indices) {
  std::vector<Item> result;
  if (!items.empty())
    std::ranges::transform(indices, std::back_inserter(result), [&](auto index) { return items[index]; });
  return result;
}

/// Gives each corner a vertex of its own, whose normal is the mean of the triangles' around it within the crease angle.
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
  const double leastCosine = std::cos(glm::radians(creaseAngle));
  for (auto next = corners.begin(); next != corners.end();) {
    const auto around = std::ranges::equal_range(next, corners.end(), pointOf(*next), {}, pointOf);
    next = around.end();
    if (around.size() > kMaxSmoothedTriangles) continue;
    for (const std::uint32_t corner : around) {
      glm::vec3 sum(0);
      for (const std::uint32_t other : around) {
        if (glm::dot(faceNormals[other / 3], faceNormals[corner / 3]) >= leastCosine) sum += faceNormals[other / 3];
      }
      vertices[corner].normal = glm::normalize(sum);
    }
  }
}

/// Joins the vertices that are equal in every attribute.
void weld(SourcePrimitive& primitive) {
  std::vector<renderer::Vertex>& vertices = primitive.vertices;
  // In two runs, around the padding after `unwrap`.
  std::vector<meshopt_Stream> streams{{vertices.data(), offsetof(renderer::Vertex, unwrap), sizeof(renderer::Vertex)},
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

/// Gathers every primitive where its node, or its skin at rest, puts it.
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
      for (const renderer::Skeleton::Bone& bone : source_.skins[instance.skin])
        bones.push_back(poses_[bone.joint] * bone.offset);
    }
    for (std::size_t index = 0; index < primitive.vertices.size(); ++index) {
      glm::dmat4 skinned(0);
      for (int place = 0; place < 4 && !bones.empty(); ++place) {
        const BoneWeights& weights = primitive.weights[index];
        if (weights.bones[place] < bones.size())
          skinned += bones[weights.bones[place]] * double{weights.weights[place]};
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
    const glm::dvec3 across = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    const double reach = glm::length(corner(0)) + glm::length(corner(1)) + glm::length(corner(2));
    if (!(reach < kLargestModelLength) || across == glm::dvec3(0)) return;
    for (const std::uint32_t index : indices) {
      glm::vec3& normal = mesh.vertices[index].normal;
      if (!(glm::length(normal) > 0.5F)) normal = glm::normalize(across);
      mesh.indices.push_back(index);
    }
  }

  const ModelSource& source_;
  std::vector<glm::dmat4> poses_;  // of the nodes, at rest
};

/// Binds the vertices of an instance. They follow those of the last.
void addBindings(const ModelSource& source, const PrimitiveInstance& instance, renderer::Skeleton& rig) {
  const SourcePrimitive& primitive = source.primitives[instance.primitive];
  const auto ownBone = static_cast<std::uint32_t>(rig.bones.size());
  rig.bones.push_back({instance.node});
  if (instance.skin != renderer::kNone) std::ranges::copy(source.skins[instance.skin], std::back_inserter(rig.bones));
  for (std::size_t index = 0; index < primitive.vertices.size(); ++index) {
    BoneWeights bound;
    for (int place = 0; place < 4 && !primitive.weights.empty(); ++place) {
      const BoneWeights& weights = primitive.weights[index];
      if (weights.bones[place] < rig.bones.size() - ownBone - 1)
        bound.add(ownBone + 1 + weights.bones[place], weights.weights[place]);
    }
    if (bound.weights == glm::vec4(0)) bound.add(ownBone, 1);
    const renderer::Vertex& vertex = primitive.vertices[index];
    rig.bindings.push_back(
        {vertex.position, vertex.normal, bound.bones, bound.weights / glm::dot(bound.weights, glm::vec4(1))});
    for (int place = 0; place < 4; ++place) {
      renderer::Skeleton::Bone& bone = rig.bones[bound.bones[place]];
      if (bound.weights[place] > 0) bone.held.include(glm::dvec3(bone.offset * glm::dvec4(vertex.position, 1)));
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
  std::erase_if(source.instances,
                [&](const PrimitiveInstance& instance) { return primitiveOf(instance).indices.empty(); });
  std::size_t triangles = 0;
  for (const PrimitiveInstance& instance : source.instances) triangles += primitiveOf(instance).indices.size() / 3;
  if (triangles > kMaxModelTriangles) return tooManyTriangles();
  if (triangles == 0) return fail(kNoTriangles);
  for (SourcePrimitive& primitive : source.primitives) {
    if (primitive.indices.empty()) continue;
    if (!primitive.hasNormals) generateNormals(primitive, source.creaseAngle);
    weld(primitive);
  }

  std::shared_ptr<renderer::Skeleton> rig;
  if (triangles <= kMaxRiggedTriangles && hasMovingParts(source)) {
    rig = std::make_shared<renderer::Skeleton>(renderer::Skeleton{source.nodes, source.clips});
  } else if (!source.clips.empty()) {
    asset.omissions.insert("animation of more than " + std::to_string(kMaxRiggedTriangles) + " triangles");
  }
  std::map<std::size_t, std::vector<PrimitiveInstance>> byMaterial;
  for (const PrimitiveInstance& instance : source.instances)
    byMaterial[primitiveOf(instance).material].push_back(instance);
  MeshFlattener flattener(source);
  renderer::Mesh& mesh = flattener.mesh;
  std::vector<std::shared_ptr<const renderer::Material>> materials;
  for (const auto& [material, instances] : byMaterial) {
    const auto first = static_cast<std::uint32_t>(mesh.indices.size());
    for (const PrimitiveInstance& instance : instances) {
      flattener.add(instance);
      if (rig) addBindings(source, instance, *rig);
    }
    const auto count = static_cast<std::uint32_t>(mesh.indices.size()) - first;
    if (count == 0) continue;
    mesh.submeshes.push_back({first, count, static_cast<std::uint32_t>(materials.size())});
    materials.push_back(std::make_shared<const renderer::Material>(source.materials[material].material));
  }
  if (mesh.submeshes.empty()) return fail("has no triangle with an area and finite corners");
  return std::make_shared<const Model>(std::move(mesh), std::move(materials), std::move(rig));
}

}  // namespace limen::io
