// The resources that a glTF's nodes refer to: meshes, materials and textures, in one buffer.
#pragma once

#include <tiny_gltf.h>

#include <QJsonValue>

#include "editor/io/export/export_metadata.h"

namespace limen::io {

/// Numbers in a list all become reals, since Blender turns a list of mixed types into a string. Drops empty values.
tinygltf::Value toTinyGltf(const QJsonValue& json, bool isInList = false);

QByteArray pngOf(const renderer::Image& image);

class GltfResources {
 public:
  /// Adds the scene's materials, keeping their indices.
  GltfResources(tinygltf::Model& model, const ExportScene& scene, const ExportMetadata& metadata);

  /// Both return the mesh's index, and add an equal mesh only once.
  int meshFor(const SharedPrimitives& primitives, const std::string& name);
  int meshFor(const Collider& collider);

  /// Returns its index, or -1 if it has no image.
  int textureFor(const renderer::Texture& texture);

  /// Adds an extension to a node, a material or the file, and lists it as used.
  void addExtension(tinygltf::ExtensionMap& extensions, const std::string& name, const QJsonObject& json);

  /// Returns its index. The types and the target are glTF's constants; a target of 0 is none.
  int addAccessor(std::span<const std::byte> bytes, int type, int componentType, int target);

 private:
  int addBufferView(std::span<const std::byte> bytes, int target);
  template <class Vector>
  int addAccessor(const std::vector<Vector>& vectors);
  tinygltf::Primitive makePrimitive(const std::vector<glm::vec3>& positions, const std::vector<std::uint32_t>& indices);
  tinygltf::Material materialOf(const ExportMaterial& exported, const ExportMetadata& metadata);

  tinygltf::Model& model_;
  const ExportScene& scene_;
  std::map<SharedPrimitives, int> meshes_;
  std::map<std::string, int> colliderMeshes_;  // keyed by their vertex and index bytes
  std::map<const Collider*, int> meshOfCollider_;
  std::map<const renderer::Image*, int> images_;
};

}  // namespace limen::io
