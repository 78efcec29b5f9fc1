#include "editor/io/models/gltf_import.h"

#include <QFile>
#include <QJsonDocument>
#include <glm/gtc/type_ptr.hpp>

#include "editor/engine/level/value_text.h"
#include "editor/io/models/gltf_animation.h"
#include "editor/io/models/gltf_materials.h"
#include "editor/io/models/gltf_primitive.h"

namespace limen::io {
namespace {

constexpr std::array kGltfExtensions{"EXT_mesh_gpu_instancing",
                                     "EXT_meshopt_compression",
                                     "EXT_texture_webp",
                                     "KHR_draco_mesh_compression",
                                     "KHR_materials_emissive_strength",
                                     "KHR_materials_pbrSpecularGlossiness",
                                     "KHR_materials_transmission",
                                     "KHR_materials_unlit",
                                     "KHR_mesh_quantization",
                                     "KHR_meshopt_compression",
                                     "KHR_texture_transform"};

glm::dmat4 composedPose(const glm::dvec3& translation, const glm::dvec4& rotation, const glm::dvec3& scale) {
  return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(quaternionOf(rotation)), scale);
}

glm::dmat4 poseOfNode(const QJsonValue& node) {
  if (!node["matrix"].isArray()) {
    return composedPose(vectorIn(node["translation"], glm::dvec3(0)),
                        vectorIn(node["rotation"], glm::dvec4(0, 0, 0, 1)), vectorIn(node["scale"], glm::dvec3(1)));
  }
  glm::dmat4 matrix;
  for (int index = 0; index < 16; ++index) matrix[index / 4][index % 4] = node["matrix"][index].toDouble();
  return matrix;
}

class GltfSceneReader {
 public:
  GltfSceneReader(GltfFile& file, TextureFinder& textures, Asset& asset)
      : file_(file), textures_(textures), asset_(asset) {}

  Result<ModelSource> read() && {
    readNodes();
    for (const auto& [node, joint] : joints_) {
      if (auto added = instantiateMesh(file_.item("nodes", node), joint); !added) return tl::unexpected(added.error());
    }
    for (const QJsonValue skin : list("skins")) {
      if (const Result<> added = readSkin(skin); !added) return tl::unexpected(added.error());
    }
    for (const QJsonValue animation : list("animations")) {
      Result<renderer::Skeleton::Clip> clip = readGltfAnimation(file_, animation, joints_, asset_);
      if (!clip) return tl::unexpected(clip.error());
      if (!clip->tracks.empty()) source_.clips.push_back(std::move(*clip));
    }
    recordOmissions();
    return std::move(source_);
  }

 private:
  QJsonArray list(const QString& key) const { return file_.root()[key].toArray(); }

  /// The default scene's roots. A file without scenes is a library, so all its root nodes are used.
  QJsonArray rootNodes() const {
    if (!list("scenes").empty()) return file_.item("scenes", file_.root()["scene"].toInt())["nodes"].toArray();
    std::set<int> roots;
    for (int index = 0; index < list("nodes").size(); ++index) roots.insert(index);
    for (const QJsonValue node : list("nodes")) {
      for (const QJsonValue child : node["children"].toArray()) roots.erase(child.toInt(-1));
    }
    QJsonArray indices;
    for (const int root : roots) indices << root;
    return indices;
  }

  void readNodes() {
    std::vector<std::pair<int, int>> pending;  // a node, and its parent's joint
    for (const QJsonValue root : rootNodes()) pending.emplace_back(root.toInt(-1), 0);
    for (std::size_t next = 0; next < pending.size(); ++next) {
      const auto [index, parent] = pending[next];
      const QJsonValue node = file_.item("nodes", index);
      const auto joint = static_cast<int>(source_.nodes.size());
      // An invalid file may refer to a node twice.
      if (!node.isObject() || !joints_.try_emplace(index, joint).second) continue;
      const QString name = node["name"].toString(QString("nodes[%1]").arg(index));
      source_.nodes.push_back({name.toStdString(), parent, poseOfNode(node)});
      for (const QJsonValue child : node["children"].toArray()) pending.emplace_back(child.toInt(-1), joint);
      if (!node["camera"].isUndefined()) asset_.ignoredFeatures.insert("cameras");
    }
  }

  std::size_t materialFor(const QJsonValue& index) {
    const auto [cached, isNew] = materials_.try_emplace(index.toInt(-1), source_.materials.size());
    if (isNew) source_.materials.push_back(readGltfMaterial(file_, file_.item("materials", index), textures_, asset_));
    return cached->second;
  }

  /// Nodes with the same mesh and morph weights share their primitives.
  Result<std::vector<std::size_t>> primitivesOf(const QJsonValue& node) {
    const QJsonValue mesh = file_.item("meshes", node["mesh"]);
    const QJsonArray weights = node["weights"].toArray(mesh["weights"].toArray());
    const auto [cached, isNew] = meshes_.try_emplace({node["mesh"].toInt(-1), QJsonDocument(weights).toJson()});
    for (const QJsonValue entry : isNew ? mesh["primitives"].toArray() : QJsonArray()) {
      const std::size_t material = materialFor(entry["material"]);
      Result<SourcePrimitive> primitive = readGltfPrimitive(file_, entry, weights, source_.materials[material]);
      if (!primitive) return fail("mesh " + std::to_string(cached->first.first) + ": " + primitive.error().cause);
      if (primitive->vertices.empty()) asset_.ignoredFeatures.insert("points and lines");
      if (primitive->indices.empty()) continue;
      readTriangles_ += primitive->indices.size() / 3;
      if (readTriangles_ > kMaxModelTriangles) return overLimit();
      primitive->material = material;
      cached->second.push_back(source_.primitives.size());
      source_.primitives.push_back(std::move(*primitive));
    }
    return cached->second;
  }

  /// The poses of EXT_mesh_gpu_instancing, relative to the node.
  Result<std::vector<glm::dmat4>> instancePosesOf(const QJsonValue& attributes, std::size_t trianglesEach) {
    std::array<GltfValues, 3> parts;
    std::size_t count = 0;
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const QJsonValue index = attributes[std::array{"TRANSLATION", "ROTATION", "SCALE"}[part]];
      Result<GltfValues> values = index.isUndefined() ? GltfValues() : file_.accessor(index);
      if (!values) return tl::unexpected(values.error());
      count = std::max(count, (parts[part] = std::move(*values)).count());
    }
    if (count * trianglesEach > kMaxModelTriangles) return overLimit();
    std::vector<glm::dmat4> poses;
    for (std::size_t index = 0; index < count; ++index) {
      const auto valueOf = [&](std::size_t part, const glm::dvec4& fallback) {
        return index < parts[part].count() ? parts[part].at(index) : fallback;
      };
      poses.push_back(composedPose(valueOf(0, glm::dvec4(0)), valueOf(1, {0, 0, 0, 1}), valueOf(2, glm::dvec4(1))));
    }
    return poses;
  }

  Result<> instantiateMesh(const QJsonValue& node, int joint) {
    const Result<std::vector<std::size_t>> primitives = primitivesOf(node);
    if (!primitives) return tl::unexpected(primitives.error());
    std::size_t triangles = 0;
    for (const std::size_t primitive : *primitives) triangles += source_.primitives[primitive].indices.size() / 3;
    if (triangles == 0) return {};
    const auto poses = instancePosesOf(node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"], triangles);
    if (!poses) return tl::unexpected(poses.error());
    instancedTriangles_ += triangles * std::max<std::size_t>(poses->size(), 1);
    if (instancedTriangles_ > kMaxModelTriangles) return overLimit();

    const int skin = file_.item("skins", node["skin"]).isObject() ? node["skin"].toInt() : renderer::kNone;
    const auto addInstances = [&](int parent) {
      for (const std::size_t primitive : *primitives) source_.instances.push_back({primitive, parent, skin});
    };
    if (poses->empty()) addInstances(joint);
    for (const glm::dmat4& pose : *poses) {
      addInstances(static_cast<int>(source_.nodes.size()));
      source_.nodes.push_back({{}, joint, pose});
    }
    return {};
  }

  Result<> readSkin(const QJsonValue& skin) {
    const QJsonValue index = skin["inverseBindMatrices"];
    const Result<GltfValues> offsets = index.isUndefined() ? GltfValues() : file_.accessor(index);
    if (!offsets) return tl::unexpected(offsets.error());
    std::vector<renderer::Skeleton::Bone>& bones = source_.skins.emplace_back();
    for (const QJsonValue node : skin["joints"].toArray()) {
      const std::size_t first = bones.size() * 16;
      const auto joint = joints_.find(node.toInt(-1));
      bones.push_back({joint == joints_.end() ? 0 : joint->second, glm::dmat4(1)});
      if (first + 16 <= offsets->numbers.size()) bones.back().inverseBind = glm::make_mat4(&offsets->numbers[first]);
    }
    return {};
  }

  void recordOmissions() {
    for (const QJsonValue extension : list("extensionsUsed")) {
      const std::string name = extension.toString().toStdString();
      if (std::ranges::count(kGltfExtensions, name) == 0) asset_.ignoredFeatures.insert(toSingleLine(name, 80));
    }
    if (list("scenes").size() > 1) asset_.ignoredFeatures.insert("scenes besides the default one");
    // Track unused images too, so that no export overwrites them.
    for (const QJsonValue image : list("images")) {
      const QString uri = image["uri"].toString();
      if (!uri.isEmpty() && !uri.startsWith("data:")) textures_.trackFile(uri.toStdString());
    }
  }

  static tl::unexpected<Failure> overLimit() { return fail("it " + tooManyTriangles().value().cause); }

  GltfFile& file_;
  TextureFinder& textures_;
  Asset& asset_;
  ModelSource source_;
  std::map<int, int> joints_;  // by node
  std::map<int, std::size_t> materials_;
  std::map<std::pair<int, QByteArray>, std::vector<std::size_t>> meshes_;
  std::size_t readTriangles_ = 0;
  std::size_t instancedTriangles_ = 0;
};

}  // namespace

bool isGltf2(const std::filesystem::path& file) {
  const std::string extension = file.extension().string();
  if (!equalsIgnoreCase(extension, ".gltf") && !equalsIgnoreCase(extension, ".glb")) return false;
  QFile stream(file);
  if (!stream.open(QIODevice::ReadOnly)) return true;
  if (stream.peek(4) == "glTF") return stream.peek(5) != "glTF\1";
  // Version 1 keeps its meshes in a map, and version 2 in a list.
  return !QJsonDocument::fromJson(stream.readAll())["meshes"].isObject();
}

Result<ModelSource> importGltf(const std::filesystem::path& file, TextureFinder& textures, Asset& asset) {
  Result<GltfFile> gltf = GltfFile::open(file, asset);
  Result<ModelSource> source = gltf ? GltfSceneReader(*gltf, textures, asset).read() : tl::unexpected(gltf.error());
  if (!source) source.error().cause.insert(0, "cannot be read as a model: ");
  return source;
}

}  // namespace limen::io
