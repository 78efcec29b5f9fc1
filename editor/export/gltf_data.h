// The part of a glTF that its nodes refer to: meshes, materials and pictures, in one buffer.
#pragma once

#include <tiny_gltf.h>

#include <QJsonValue>

#include "editor/export/facts.h"

namespace limen::exports {

/// Numbers in a list are all reals, since Blender makes a text of a list of mixed types. What is empty is left out.
tinygltf::Value valueOf(const QJsonValue& json, bool isInList = false);

class GltfData {
 public:
  /// Adds each finish as the material of the same number.
  GltfData(tinygltf::Model& model, const Bundle& bundle, const Facts& facts);

  /// Each returns the mesh's number, and adds it only once.
  int meshFor(const Skins& skins, const std::string& name);
  int meshFor(const std::vector<Polygon>& faces);

  /// Adds an extension to a node, a material or the file, and lists it as used.
  void extend(tinygltf::ExtensionMap& extensions, const std::string& name, const tinygltf::Value& value);

 private:
  int viewOf(std::span<const std::byte> bytes, int target);
  template <class Vector>
  int accessorOf(const std::vector<Vector>& vectors);
  tinygltf::Primitive primitiveOf(const std::vector<glm::vec3>& positions, const std::vector<std::uint32_t>& indices);
  int textureFor(const render::Texture& texture);
  tinygltf::Material materialOf(const Finish& finish, const Facts& facts);

  tinygltf::Model& model_;
  const Bundle& bundle_;
  std::map<Skins, int> meshes_;
  std::map<std::string, int> hulls_;  // by their corners' bytes
  std::map<const render::Image*, int> images_;
};

}  // namespace limen::exports
