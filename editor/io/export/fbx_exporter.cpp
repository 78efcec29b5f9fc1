// FBX, with geometry and colours alone, through Assimp.
#include <assimp/scene.h>

#include <assimp/Exporter.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "editor/io/export/exporters.h"
#include "editor/io/export/fbx_repair.h"
#include "editor/io/export/safe_names.h"
#include "editor/io/file_io.h"

namespace limen::io {
namespace {

/// Allocates with new[], because Assimp deletes the array.
template <class Item>
void copyToAssimp(const std::vector<Item>& items, Item*& list, unsigned& count) {
  count = items.size();
  list = new Item[count];
  std::ranges::copy(items, list);
}

aiMaterial* assimpMaterialOf(const ExportMaterial& source) {
  auto* material = new aiMaterial;
  const aiString name(source.name);
  const glm::vec3 rgb = glm::vec3(source.shading->color) / 255.0F;
  const aiColor3D color(rgb.r, rgb.g, rgb.b);
  material->AddProperty(&name, AI_MATKEY_NAME);
  material->AddProperty(&color, 1, AI_MATKEY_COLOR_DIFFUSE);
  material->AddProperty(&source.shading->opacity, 1, AI_MATKEY_OPACITY);
  return material;
}

aiMesh* assimpMeshOf(const Primitive& primitive, const std::string& name) {
  auto* mesh = new aiMesh;
  mesh->mName = name;
  mesh->mMaterialIndex = primitive.material;
  mesh->mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
  std::vector<aiVector3D> positions;
  std::vector<aiVector3D> normals;
  std::vector<aiVector3D> uvs;
  for (const renderer::Vertex& vertex : primitive.vertices) {
    positions.emplace_back(vertex.position.x, vertex.position.y, vertex.position.z);
    normals.emplace_back(vertex.normal.x, vertex.normal.y, vertex.normal.z);
    uvs.emplace_back(vertex.uv.x, 1 - vertex.uv.y, 0);
  }
  copyToAssimp(positions, mesh->mVertices, mesh->mNumVertices);
  copyToAssimp(normals, mesh->mNormals, mesh->mNumVertices);
  copyToAssimp(uvs, mesh->mTextureCoords[0], mesh->mNumVertices);
  mesh->mNumUVComponents[0] = 2;
  mesh->mNumFaces = primitive.indices.size() / 3;
  mesh->mFaces = new aiFace[mesh->mNumFaces];
  auto next = primitive.indices.begin();
  for (aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
    copyToAssimp(std::vector<unsigned>(next, next + 3), face.mIndices, face.mNumIndices);
    next += 3;
  }
  return mesh;
}

void fillScene(const ExportScene& scene, aiScene& fbx) {
  std::vector<aiMaterial*> materials;
  std::ranges::transform(scene.materials, std::back_inserter(materials), assimpMaterialOf);
  std::vector<aiMesh*> meshes;
  std::vector<aiNode*> nodes;
  for (const Ref& ref : scene.order) {
    const ExportNode& source = scene.nodes.at(ref);
    if (!source.primitives) continue;
    aiNode* node = nodes.emplace_back(new aiNode(source.name));
    std::copy_n(glm::value_ptr(glm::mat4(glm::transpose(scene.worldPoseOf(ref)))), 16, node->mTransformation[0]);
    std::vector<unsigned> meshIndices;
    for (const Primitive& primitive : *source.primitives) {
      meshIndices.push_back(meshes.size());
      const bool isOnly = source.primitives->size() == 1;
      meshes.push_back(assimpMeshOf(
          primitive, isOnly ? source.name : safeName(source.name + '-' + scene.materials[primitive.material].name)));
    }
    copyToAssimp(meshIndices, node->mMeshes, node->mNumMeshes);
  }
  copyToAssimp(materials, fbx.mMaterials, fbx.mNumMaterials);
  copyToAssimp(meshes, fbx.mMeshes, fbx.mNumMeshes);
  fbx.mRootNode = new aiNode("level");
  fbx.mRootNode->addChildren(nodes.size(), nodes.data());
  fbx.mFlags = AI_SCENE_FLAGS_NON_VERBOSE_FORMAT;
  // FBX's default unit is the centimetre.
  fbx.mMetaData = new aiMetadata;
  fbx.mMetaData->Add("UnitScaleFactor", 100.0);
}

}  // namespace

Result<ExportFiles> exportFbx(const ExportScene& scene, const ExportRequest& request) {
  const std::filesystem::path& file = request.destination;
  if (scene.materials.empty()) return failIn(file, kNoGeometry);
  aiScene fbx;
  fillScene(scene, fbx);
  Assimp::Exporter exporter;
  const aiExportDataBlob* blob = exporter.ExportToBlob(&fbx, "fbx");
  if (blob) return ExportFiles{{{file, repairFbx({static_cast<const char*>(blob->data), blob->size})}}};
  const std::string why = exporter.GetErrorString();
  return failIn(file, "cannot be written: " + (why.empty() ? "Assimp's FBX writer refused the level's meshes" : why));
}

}  // namespace limen::io
