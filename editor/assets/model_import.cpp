#include "editor/assets/model_import.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "editor/assets/model_materials.h"
#include "editor/assets/model_rig.h"
#include "editor/assets/trial.h"
#include "editor/level/value_text.h"

namespace limen {
namespace {

constexpr std::size_t kMostModelTriangles = 10'000'000;
/// Poses are worked out on the processor, for every view.
constexpr std::size_t kMostRiggedTriangles = 500'000;
constexpr const char* kNoTriangles = "has no triangles, only points, lines or nothing";
constexpr double kLargestModelLength = 1e9;
/// Where a file has no normals, edges that bend by more degrees than this stay sharp.
constexpr float kCreaseAngle = 35;

/// Notes the files that a model refers to, and keeps Assimp from waiting on what is no file.
class NotingFiles : public Assimp::DefaultIOSystem {
 public:
  explicit NotingFiles(std::vector<std::filesystem::path>& files) : files_(files) {}

  bool Exists(const char* name) const override {
    if (std::ranges::count(files_, name) == 0) files_.emplace_back(name);
    std::error_code error;
    return std::filesystem::is_regular_file(name, error);
  }
  Assimp::IOStream* Open(const char* name, const char* mode) override {
    return Exists(name) ? DefaultIOSystem::Open(name, mode) : nullptr;
  }

 private:
  std::vector<std::filesystem::path>& files_;
};

/// An FBX file names its axes only in its metadata.
glm::dmat4 uprightingOf(const aiScene& scene) {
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

/// Gathers every mesh where its nodes put it.
class Flattening {
 public:
  Flattening(const aiScene& scene, ModelMaterials& materials) : scene_(scene), materials_(materials) {
    std::vector<std::pair<const aiNode*, glm::dmat4>> waiting{{scene.mRootNode, uprightingOf(scene)}};
    const aiNode* holder = nullptr;
    for (std::size_t next = 0; next < waiting.size(); ++next) {
      const aiNode& node = *waiting[next].first;
      const glm::dmat4 pose = waiting[next].second * fromAssimp(node.mTransformation);
      poses_.emplace(node.mName.C_Str(), pose);
      for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) waiting.emplace_back(child, pose);
      for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        const aiMesh& mesh = *scene.mMeshes[index];
        if (!(mesh.mPrimitiveTypes & aiPrimitiveType_TRIANGLE)) continue;
        placed_[mesh.mMaterialIndex].push_back({&mesh, &node, pose});
        isRigged_ = isRigged_ || mesh.HasBones() || (holder && holder != &node);
        holder = &node;
        triangles_ += mesh.mNumFaces;
      }
    }
  }

  Result<std::shared_ptr<const Model>> model() {
    if (triangles_ > kMostModelTriangles) {
      return fail("has more than the limit of " + std::to_string(kMostModelTriangles) + " triangles");
    }
    std::optional<RigBuilder> rig;
    if (isRigged_ && triangles_ <= kMostRiggedTriangles) rig.emplace(scene_, uprightingOf(scene_));
    std::vector<std::shared_ptr<const render::Material>> looks;
    for (const auto& [index, meshes] : placed_) {
      const auto first = static_cast<std::uint32_t>(mesh_.indices.size());
      const bool isPainted = std::ranges::any_of(meshes, [](const auto& one) { return one.mesh->HasVertexColors(0); });
      const ModelMaterial material = materials_.read(*scene_.mMaterials[index], isPainted);
      for (const auto& [mesh, node, pose] : meshes) {
        add(*mesh, pose, material);
        if (rig) rig->add(*mesh, *node);
      }
      const auto count = static_cast<std::uint32_t>(mesh_.indices.size()) - first;
      if (count == 0) continue;
      mesh_.parts.push_back({first, count, static_cast<std::uint32_t>(looks.size())});
      looks.push_back(std::make_shared<const render::Material>(material.look));
    }
    if (mesh_.parts.empty()) {
      return fail(triangles_ > 0 ? "has no triangle with an area and finite corners" : kNoTriangles);
    }
    return std::make_shared<const Model>(std::move(mesh_), std::move(looks), rig ? rig->finish() : nullptr);
  }

 private:
  struct Placement {
    const aiMesh* mesh;
    const aiNode* node;
    glm::dmat4 pose;
  };

  /// For each vertex of a skinned mesh, where its bones hold it at rest. Zero for one that has none.
  std::vector<glm::dmat4> skinOf(const aiMesh& mesh) const {
    std::vector<glm::dmat4> skin(mesh.HasBones() ? mesh.mNumVertices : 0, glm::dmat4(0));
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      const auto pose = poses_.find(bone->mName.C_Str());
      if (pose == poses_.end()) continue;
      const glm::dmat4 matrix = pose->second * fromAssimp(bone->mOffsetMatrix);
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        if (weight.mVertexId < skin.size()) skin[weight.mVertexId] += matrix * double{weight.mWeight};
      }
    }
    return skin;
  }

  static render::Vertex vertexOf(const aiMesh& mesh, unsigned index, const glm::dmat4& pose,
                                 const ModelMaterial& material) {
    render::Vertex vertex{pose * glm::dvec4(fromAssimp(mesh.mVertices[index]), 1), {0, 0, 0}};
    if (mesh.HasNormals()) {
      vertex.normal = glm::normalize(fromAssimp(mesh.mNormals[index]) * glm::inverse(glm::dmat3(pose)));
    }
    if (const unsigned set = mesh.HasTextureCoords(material.uvSet) ? material.uvSet : 0; mesh.HasTextureCoords(set)) {
      const aiVector3D& uv = mesh.mTextureCoords[set][index];
      vertex.uv = material.uvMatrix * glm::vec3(uv.x, uv.y, 1);
      vertex.unwrap = render::Unwrap::own;
    }
    if (mesh.HasVertexColors(0)) {
      glm::vec4 color = glm::clamp(glm::make_vec4(&mesh.mColors[0][index].r), 0.0F, 1.0F);
      if (material.hasLinearColors) color = glm::convertLinearToSRGB(color);
      if (!glm::any(glm::isnan(color))) vertex.color = color * 255.0F + 0.5F;
    }
    return vertex;
  }

  void add(const aiMesh& mesh, const glm::dmat4& pose, const ModelMaterial& material) {
    const auto base = static_cast<std::uint32_t>(mesh_.vertices.size());
    const std::vector<glm::dmat4> skin = skinOf(mesh);
    for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
      const bool isSkinned = !skin.empty() && skin[index][3].w > 1e-6;
      mesh_.vertices.push_back(vertexOf(mesh, index, isSkinned ? skin[index] / skin[index][3].w : pose, material));
    }
    const bool mirrors = glm::determinant(pose) < 0;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      addTriangle(
          {base + face.mIndices[0], base + face.mIndices[mirrors ? 2 : 1], base + face.mIndices[mirrors ? 1 : 2]});
    }
  }

  void addTriangle(const std::array<std::uint32_t, 3>& indices) {
    const auto corner = [&](int index) { return glm::dvec3(mesh_.vertices[indices[index]].position); };
    const glm::dvec3 across = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    const double reach = glm::length(corner(0)) + glm::length(corner(1)) + glm::length(corner(2));
    if (!(reach < kLargestModelLength) || across == glm::dvec3(0)) return;
    for (const std::uint32_t index : indices) {
      glm::vec3& normal = mesh_.vertices[index].normal;
      if (!(glm::length(normal) > 0.5F)) normal = glm::normalize(across);
      mesh_.indices.push_back(index);
    }
  }

  const aiScene& scene_;
  ModelMaterials& materials_;
  std::map<std::string, glm::dmat4> poses_;            // of the nodes
  std::map<unsigned, std::vector<Placement>> placed_;  // by material
  bool isRigged_ = scene_.HasAnimations();
  std::size_t triangles_ = 0;
  render::Mesh mesh_;
};

/// Validation would refuse a whole file for one mesh without faces, such as a cloud of points or an empty solid.
void dropEmptyMeshes(aiScene& scene) {
  std::map<unsigned, unsigned> places;
  for (unsigned index = 0; index < scene.mNumMeshes; ++index) {
    aiMesh* mesh = scene.mMeshes[index];
    if (mesh->mNumFaces == 0) {
      delete mesh;
    } else {
      scene.mMeshes[places.emplace(index, places.size()).first->second] = mesh;
    }
  }
  scene.mNumMeshes = places.size();
  for (std::vector<aiNode*> waiting{scene.mRootNode}; !waiting.empty();) {
    aiNode& node = *waiting.back();
    waiting.pop_back();
    waiting.insert(waiting.end(), node.mChildren, node.mChildren + node.mNumChildren);
    for (const unsigned index : std::span(node.mMeshes, std::exchange(node.mNumMeshes, 0))) {
      if (places.contains(index)) node.mMeshes[node.mNumMeshes++] = places[index];
    }
  }
}

/// Assimp only logs it, after it has also tried the model's own name.
void noteMissingMaterialFile(Asset& asset) {
  const auto isLibrary = [](const std::filesystem::path& file) {
    return sameButForCase(file.extension().string(), ".mtl");
  };
  const auto isThere = [&](const std::filesystem::path& file) {
    std::error_code error;
    return isLibrary(file) && std::filesystem::is_regular_file(file, error);
  };
  const auto named = std::ranges::find_if(asset.files, isLibrary);
  if (named == asset.files.end() || std::ranges::any_of(asset.files, isThere)) return;
  asset.faults.push_back("uses the materials in " + inQuotes(named->filename().string()) + ", which does not exist");
}

Result<const aiScene*> readScene(Assimp::Importer& importer, const std::filesystem::path& file) {
  const aiScene* scene = importer.ReadFile(file.string(), 0);
  if (scene && scene->mRootNode) {
    dropEmptyMeshes(const_cast<aiScene&>(*scene));
    if (scene->mNumMeshes == 0) return fail(kNoTriangles);
    scene =
        importer.ApplyPostProcessing(aiProcess_ValidateDataStructure | aiProcess_GlobalScale | aiProcess_Triangulate |
                                     aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices);
  }
  if (scene && scene->mRootNode) return scene;
  return fail("cannot be read as a model: " + onOneLine(importer.GetErrorString(), 300));
}

}  // namespace

void importModel(const std::filesystem::path& file, Asset& asset) {
  Assimp::Importer importer;
  importer.SetIOHandler(new NotingFiles(asset.files));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, kCreaseAngle);
  // Assimp's reader of PLY crashes, or never returns, on many a file that is damaged or half written.
  std::error_code unknown;
  if (sameButForCase(file.extension().string(), ".ply") &&
      !survivesTrial([&] { (void)readScene(importer, file); }, 1 + (std::filesystem::file_size(file, unknown) >> 18))) {
    asset.faults = {"cannot be read as a model: it is damaged or cut short"};
    return;
  }
  const Result<const aiScene*> read = readScene(importer, file);
  if (!read) {
    asset.faults = {read.error().cause};
    return;
  }
  const aiScene* scene = *read;
  noteMissingMaterialFile(asset);
  ModelMaterials materials(*scene, file, asset);
  if (auto model = Flattening(*scene, materials).model()) {
    asset.model = std::move(*model);
  } else {
    asset.faults = {model.error().cause};
  }
}

}  // namespace limen
