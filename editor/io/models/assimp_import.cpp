#include "editor/io/models/assimp_import.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/version.h>

#include <QCoreApplication>
#include <QFileInfo>
#include <QProcess>
#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "editor/engine/level/value_text.h"
#include "editor/io/models/assimp_materials.h"

namespace limen::io {
namespace {

constexpr const char* kTrialImportFlag = "--probe-model";
constexpr double kCreaseAngle = 35;
constexpr double kDefaultTicksPerSecond = 25;

glm::dmat4 fromAssimp(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(&matrix.a1)); }
glm::dvec3 fromAssimp(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
glm::dquat fromAssimp(const aiQuaternion& rotation) { return {rotation.w, rotation.x, rotation.y, rotation.z}; }

/// Records the files that a model refers to, and opens only regular files, so that Assimp cannot block on a pipe.
class RecordingIoSystem : public Assimp::IOSystem {
 public:
  explicit RecordingIoSystem(std::vector<std::filesystem::path>& files) : files_(files) {}

  bool Exists(const char* name) const override {
    if (std::ranges::count(files_, name) == 0) files_.emplace_back(name);
    std::error_code error;
    return std::filesystem::is_regular_file(name, error);
  }
  Assimp::IOStream* Open(const char* name, const char* mode) override {
    return Exists(name) ? disk_.Open(name, mode) : nullptr;
  }
  void Close(Assimp::IOStream* file) override { disk_.Close(file); }
  char getOsSeparator() const override { return disk_.getOsSeparator(); }

 private:
  Assimp::DefaultIOSystem disk_;
  std::vector<std::filesystem::path>& files_;
};

/// An FBX file gives its axes in its metadata. From version 5.4 on, Assimp applies them to the root node itself.
glm::dmat4 axisCorrectionOf(const aiScene& scene) {
  if (std::pair(aiGetVersionMajor(), aiGetVersionMinor()) >= std::pair(5U, 4U)) return glm::dmat4(1);
  glm::dmat3 rows(0);
  int row = 0;
  for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    int axis = -1;
    int sign = 1;
    if (!scene.mMetaData || !scene.mMetaData->Get(name, axis) || axis < 0 || axis > 2) return glm::dmat4(1);
    scene.mMetaData->Get(name + "Sign", sign);
    rows[axis][row++] = sign < 0 ? -1 : 1;
  }
  return glm::determinant(rows) == 0 ? glm::dmat4(1) : glm::dmat4(rows);
}

template <class Key, class Rest>
auto keysOf(const Key* first, unsigned count, double ticksPerSecond, const Rest& rest) {
  renderer::Skeleton::Keys<decltype(fromAssimp(rest))> keys;
  for (const Key& key : std::span(first, count)) keys.emplace_back(key.mTime / ticksPerSecond, fromAssimp(key.mValue));
  if (keys.empty()) keys.emplace_back(0, fromAssimp(rest));
  return keys;
}

class AssimpSceneReader {
 public:
  AssimpSceneReader(const aiScene& scene, AssimpMaterials& materials, Asset& asset)
      : scene_(scene), materials_(materials), asset_(asset) {}

  ModelSource read() && {
    source_.creaseAngle = kCreaseAngle;
    source_.materials.resize(scene_.mNumMaterials);
    readNodes();
    for (const aiMesh* mesh : meshes()) readMesh(*mesh);
    for (PrimitiveInstance& instance : source_.instances) {
      if (meshes()[instance.primitive]->HasBones()) instance.skin = static_cast<int>(instance.primitive);
    }
    for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) readClip(*animation);
    if (scene_.HasCameras()) asset_.ignoredFeatures.insert("cameras");
    if (scene_.HasLights()) asset_.ignoredFeatures.insert("lights");
    return std::move(source_);
  }

 private:
  std::span<aiMesh*> meshes() const { return {scene_.mMeshes, scene_.mNumMeshes}; }

  void readNodes() {
    source_.nodes[0].rest = axisCorrectionOf(scene_);
    std::vector<std::pair<const aiNode*, int>> pending{{scene_.mRootNode, 0}};
    for (std::size_t next = 0; next < pending.size(); ++next) {
      const aiNode& node = *pending[next].first;
      const auto joint = static_cast<int>(source_.nodes.size());
      source_.nodes.push_back({node.mName.C_Str(), pending[next].second, fromAssimp(node.mTransformation)});
      nodesByName_.try_emplace(node.mName.C_Str(), joint, &node);
      for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) pending.emplace_back(child, joint);
      for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) source_.instances.push_back({mesh, joint});
    }
  }

  const SourceMaterial& materialOf(const aiMesh& mesh) {
    const unsigned index = mesh.mMaterialIndex;
    if (readMaterials_.insert(index).second) {
      const bool hasVertexColors = std::ranges::any_of(
          meshes(), [&](const aiMesh* other) { return other->mMaterialIndex == index && other->HasVertexColors(0); });
      source_.materials[index] = materials_.read(*scene_.mMaterials[index], hasVertexColors);
    }
    return source_.materials[index];
  }

  /// Mesh n becomes primitive n and skin n.
  void readMesh(const aiMesh& mesh) {
    SourcePrimitive& primitive = source_.primitives.emplace_back();
    primitive.material = mesh.mMaterialIndex;
    primitive.hasNormals = mesh.HasNormals();
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices == 3) {
        primitive.indices.insert(primitive.indices.end(), face.mIndices, face.mIndices + 3);
      } else {
        asset_.ignoredFeatures.insert("points and lines");
      }
    }
    if (mesh.mNumAnimMeshes > 0) asset_.ignoredFeatures.insert("blend shapes");
    const SourceMaterial& material = materialOf(mesh);
    for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
      renderer::Vertex& vertex = primitive.vertices.emplace_back(renderer::Vertex{fromAssimp(mesh.mVertices[index])});
      if (mesh.HasNormals()) vertex.normal = fromAssimp(mesh.mNormals[index]);
      // Assimp's V runs up the image.
      material.setUvs(vertex, [&](int set) -> std::optional<glm::vec2> {
        if (!mesh.HasTextureCoords(set)) return {};
        return glm::vec2(mesh.mTextureCoords[set][index].x, 1 - mesh.mTextureCoords[set][index].y);
      });
      if (!mesh.HasVertexColors(0)) continue;
      const glm::vec4 color = glm::clamp(glm::make_vec4(&mesh.mColors[0][index].r), 0.0F, 1.0F);
      if (!glm::any(glm::isnan(color))) vertex.color = color * 255.0F + 0.5F;
    }
    readSkin(mesh, primitive);
  }

  void readSkin(const aiMesh& mesh, SourcePrimitive& primitive) {
    std::vector<renderer::Skeleton::Bone>& skin = source_.skins.emplace_back();
    if (mesh.HasBones()) primitive.weights.resize(mesh.mNumVertices);
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      const auto node = nodesByName_.find(bone->mName.C_Str());
      if (node == nodesByName_.end()) continue;
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        if (weight.mVertexId < mesh.mNumVertices) primitive.weights[weight.mVertexId].add(skin.size(), weight.mWeight);
      }
      skin.push_back({node->second.first, fromAssimp(bone->mOffsetMatrix)});
    }
  }

  void readClip(const aiAnimation& animation) {
    const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : kDefaultTicksPerSecond;
    renderer::Skeleton::Clip clip{animation.mName.C_Str(), animation.mDuration / rate};
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
      const auto node = nodesByName_.find(channel->mNodeName.C_Str());
      if (node == nodesByName_.end()) continue;
      aiVector3D scale;
      aiQuaternion rotation;
      aiVector3D position;
      node->second.second->mTransformation.Decompose(scale, rotation, position);
      clip.tracks.push_back({node->second.first,
                             keysOf(channel->mPositionKeys, channel->mNumPositionKeys, rate, position),
                             keysOf(channel->mRotationKeys, channel->mNumRotationKeys, rate, rotation),
                             keysOf(channel->mScalingKeys, channel->mNumScalingKeys, rate, scale)});
    }
    if (!clip.tracks.empty()) source_.clips.push_back(std::move(clip));
  }

  const aiScene& scene_;
  AssimpMaterials& materials_;
  Asset& asset_;
  ModelSource source_;
  std::map<std::string, std::pair<int, const aiNode*>> nodesByName_;
  std::set<unsigned> readMaterials_;
};

/// Validation would refuse a whole file for one mesh without faces, such as a cloud of points or an empty solid.
void dropEmptyMeshes(aiScene& scene) {
  std::map<unsigned, unsigned> newIndices;
  for (unsigned index = 0; index < scene.mNumMeshes; ++index) {
    aiMesh* mesh = scene.mMeshes[index];
    if (mesh->mNumFaces == 0) {
      delete mesh;
    } else {
      scene.mMeshes[newIndices.emplace(index, newIndices.size()).first->second] = mesh;
    }
  }
  scene.mNumMeshes = newIndices.size();
  for (std::vector<aiNode*> pending{scene.mRootNode}; !pending.empty();) {
    aiNode& node = *pending.back();
    pending.pop_back();
    pending.insert(pending.end(), node.mChildren, node.mChildren + node.mNumChildren);
    for (const unsigned index : std::span(node.mMeshes, std::exchange(node.mNumMeshes, 0))) {
      if (newIndices.contains(index)) node.mMeshes[node.mNumMeshes++] = newIndices[index];
    }
  }
}

/// The `.mtl` files that Assimp read. It only logs a missing one, after also trying the model's own name.
std::vector<std::filesystem::path> findMaterialLibraries(Asset& asset) {
  std::vector<std::filesystem::path> named = asset.files;
  std::erase_if(named, [](const auto& file) { return !equalsIgnoreCase(file.extension().string(), ".mtl"); });
  std::vector<std::filesystem::path> found = named;
  std::error_code error;
  std::erase_if(found, [&](const auto& file) { return !std::filesystem::is_regular_file(file, error); });
  if (found.empty() && !named.empty()) {
    asset.errors.push_back("uses the materials in " + inQuotes(named[0].filename().string()) +
                           ", which does not exist");
  }
  return found;
}

Result<const aiScene*> readScene(Assimp::Importer& importer, const std::filesystem::path& file) {
  const aiScene* scene = importer.ReadFile(file.string(), 0);
  if (scene && scene->mRootNode) {
    dropEmptyMeshes(const_cast<aiScene&>(*scene));
    if (scene->mNumMeshes == 0) return fail(kNoTriangles);
    scene =
        importer.ApplyPostProcessing(aiProcess_ValidateDataStructure | aiProcess_GlobalScale | aiProcess_Triangulate);
  }
  if (scene && scene->mRootNode) return scene;
  const std::string cause = toSingleLine(importer.GetErrorString(), 300);
  return fail("cannot be read as a model: " + (cause.empty() ? "it is damaged or cut short" : cause));
}

/// Assimp's PLY reader crashes or hangs on many damaged files, so a child process reads the file first.
bool survivesImport(const std::filesystem::path& file) {
  QProcess process;
  process.start(QCoreApplication::applicationFilePath(), {kTrialImportFlag, QFileInfo(file).absoluteFilePath()});
  if (!process.waitForStarted()) return true;
  const bool hasEnded = process.waitForFinished(static_cast<int>(5000 + (QFileInfo(file).size() >> 8)));
  process.kill();
  process.waitForFinished();
  return hasEnded && process.exitStatus() == QProcess::NormalExit;
}

}  // namespace

bool runTrialImport(int argc, char** argv) {
  if (argc != 3 || std::string_view(argv[1]) != kTrialImportFlag) return false;
  Assimp::Importer importer;
  std::ignore = readScene(importer, argv[2]);
  return true;
}

Result<ModelSource> importWithAssimp(const std::filesystem::path& file, TextureFinder& textures, Asset& asset) {
  Assimp::Importer importer;
  importer.SetIOHandler(new RecordingIoSystem(asset.files));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  if (equalsIgnoreCase(file.extension().string(), ".ply") && !survivesImport(file))
    return fail("cannot be read as a model: it is damaged or cut short");
  return readScene(importer, file).map([&](const aiScene* scene) {
    AssimpMaterials materials(*scene, file, findMaterialLibraries(asset), textures, asset);
    return AssimpSceneReader(*scene, materials, asset).read();
  });
}

}  // namespace limen::io
