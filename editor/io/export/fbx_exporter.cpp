// FBX, with geometry and colours alone, through Assimp.
#include <assimp/scene.h>

#include <assimp/Exporter.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "editor/io/export/exporters.h"
#include "editor/io/export/fbx_repair.h"
#include "editor/io/export/safe_names.h"

namespace limen::io {
namespace {

/// Assimp owns its lists, and deletes them.
template <class Item>
void handOver(const std::vector<Item>& items, Item*& list, unsigned& count) {
  count = items.size();
  list = new Item[count];
  std::ranges::copy(items, list);
}

aiMaterial* assimpMaterialOf(const ExportMaterial& finish) {
  auto* material = new aiMaterial;
  const aiString name(finish.name);
  const glm::vec3 shade = glm::vec3(finish.look->color) / 255.0F;
  const aiColor3D color(shade.r, shade.g, shade.b);
  material->AddProperty(&name, AI_MATKEY_NAME);
  material->AddProperty(&color, 1, AI_MATKEY_COLOR_DIFFUSE);
  material->AddProperty(&finish.look->opacity, 1, AI_MATKEY_OPACITY);
  return material;
}

aiMesh* assimpMeshOf(const Primitive& skin, const std::string& name) {
  auto* mesh = new aiMesh;
  mesh->mName = name;
  mesh->mMaterialIndex = skin.finish;
  mesh->mPrimitiveTypes = aiPrimitiveType_TRIANGLE;
  std::vector<aiVector3D> positions;
  std::vector<aiVector3D> normals;
  std::vector<aiVector3D> uvs;
  for (const renderer::Vertex& vertex : skin.vertices) {
    positions.emplace_back(vertex.position.x, vertex.position.y, vertex.position.z);
    normals.emplace_back(vertex.normal.x, vertex.normal.y, vertex.normal.z);
    uvs.emplace_back(vertex.uv.x, 1 - vertex.uv.y, 0);
  }
  handOver(positions, mesh->mVertices, mesh->mNumVertices);
  handOver(normals, mesh->mNormals, mesh->mNumVertices);
  handOver(uvs, mesh->mTextureCoords[0], mesh->mNumVertices);
  mesh->mNumUVComponents[0] = 2;
  mesh->mNumFaces = skin.indices.size() / 3;
  mesh->mFaces = new aiFace[mesh->mNumFaces];
  auto corner = skin.indices.begin();
  for (aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
    handOver(std::vector<unsigned>(corner, corner + 3), face.mIndices, face.mNumIndices);
    corner += 3;
  }
  return mesh;
}

void fillScene(const ExportScene& bundle, aiScene& scene) {
  std::vector<aiMaterial*> materials;
  std::ranges::transform(bundle.finishes, std::back_inserter(materials), assimpMaterialOf);
  std::vector<aiMesh*> meshes;
  std::vector<aiNode*> nodes;
  for (const Ref& ref : bundle.order) {
    const ExportNode& thing = bundle.things.at(ref);
    if (!thing.skins) continue;
    aiNode* node = nodes.emplace_back(new aiNode(thing.node));
    std::copy_n(glm::value_ptr(glm::mat4(glm::transpose(bundle.worldPoseOf(ref)))), 16, node->mTransformation[0]);
    std::vector<unsigned> numbers;
    for (const Primitive& skin : *thing.skins) {
      numbers.push_back(meshes.size());
      const bool isOnly = thing.skins->size() == 1;
      meshes.push_back(
          assimpMeshOf(skin, isOnly ? thing.node : safeName(thing.node + '-' + bundle.finishes[skin.finish].name)));
    }
    handOver(numbers, node->mMeshes, node->mNumMeshes);
  }
  handOver(materials, scene.mMaterials, scene.mNumMaterials);
  handOver(meshes, scene.mMeshes, scene.mNumMeshes);
  scene.mRootNode = new aiNode("level");
  scene.mRootNode->addChildren(nodes.size(), nodes.data());
  scene.mFlags = AI_SCENE_FLAGS_NON_VERBOSE_FORMAT;
  // FBX counts in centimetres, unless it is told otherwise.
  scene.mMetaData = new aiMetadata;
  scene.mMetaData->Add("UnitScaleFactor", 100.0);
}

}  // namespace

Result<ExportFiles> asFbx(const ExportScene& bundle, const ExportRequest& request) {
  const auto refused = [&](const std::string& cause) {
    return tl::unexpected(Failure{cause, request.destination.string()});
  };
  if (bundle.finishes.empty()) return refused(kNoGeometry);
  aiScene scene;
  fillScene(bundle, scene);
  Assimp::Exporter exporter;
  const aiExportDataBlob* blob = exporter.ExportToBlob(&scene, "fbx");
  if (!blob) {
    const std::string cause = exporter.GetErrorString();
    return refused("cannot be written: " + (cause.empty() ? "Assimp's FBX writer refused the level's meshes" : cause));
  }
  return ExportFiles{{{request.destination, mendedFbx(std::string(static_cast<const char*>(blob->data), blob->size))}}};
}

}  // namespace limen::io
