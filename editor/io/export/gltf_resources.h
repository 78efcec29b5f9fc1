// The part of a glTF that its nodes refer to: meshes, materials and pictures, in one buffer.
#pragma once

#include <tiny_gltf.h>

#include <QJsonValue>

#include "editor/io/export/export_metadata.h"

namespace limen::io {

/// Numbers in a list are all reals, since Blender makes a text of a list of mixed types. What is empty is left out.
tinygltf::Value valueOf(const QJsonValue& json, bool isInList = false);

class GltfResources {
 public:
  /// Adds each finish as the material of the same number.
  GltfResources(tinygltf::Model& model, const ExportScene& bundle, const ExportMetadata& facts);

  /// Each returns the mesh's number, and adds it only once.
  int meshFor(const SharedPrimitives& skins, const std::string& name);
  int meshFor(const std::vector<Polygon>& faces);

  /// Adds an extension to a node, a material or the file, and lists it as used.
  void extend(tinygltf::ExtensionMap& extensions, const std::string& name, const tinygltf::Value& value);

 private:
  int viewOf(std::span<const std::byte> bytes, int target);
  template <class Vector>
  int accessorOf(const std::vector<Vector>& vectors);
  tinygltf::Primitive primitiveOf(const std::vector<glm::vec3>& positions, const std::vector<std::uint32_t>& indices);
  int textureFor(const renderer::Texture& texture);
  tinygltf::Material materialOf(const ExportMaterial& finish, const ExportMetadata& facts);

  tinygltf::Model& model_;
  const ExportScene& bundle_;
  std::map<SharedPrimitives, int> meshes_;
  std::map<std::string, int> hulls_;  // by their corners' bytes
  std::map<const renderer::Image*, int> images_;
};

}  // namespace limen::io
