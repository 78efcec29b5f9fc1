// The JSON and the binary data of a glTF 2 file. Neither library at hand reads all that gltfpack and Blender write:
// Assimp takes integer attributes for floats, and tinygltf refuses compressed files and trusts every index in a file.
#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include "editor/engine/level/assets/asset.h"

namespace limen::io {

/// The values of an accessor, with normalised integers converted to fractions.
struct GltfValues {
  int components = 1;
  std::vector<double> numbers;

  std::size_t count() const { return numbers.size() / components; }
  /// Missing components are taken from `fallback`.
  glm::dvec4 at(std::size_t index, glm::dvec4 fallback = glm::dvec4(0)) const;
};

/// An error message names the part of the file, such as "accessor 3".
class GltfFile {
 public:
  /// Records the buffer files that it reads in the asset.
  static Result<GltfFile> open(const std::filesystem::path& file, Asset& asset);

  const QJsonObject& root() const { return root_; }
  /// An item of a top-level list such as "meshes". Undefined if the index is not a number, or is out of range.
  QJsonValue item(const QString& list, const QJsonValue& index) const { return root_[list][index.toInt(-1)]; }

  /// Decompresses EXT_meshopt_compression.
  Result<QByteArray> bufferView(const QJsonValue& index);
  Result<GltfValues> accessor(const QJsonValue& index);

 private:
  Result<QByteArray> bytesOf(const QJsonValue& range) const;
  /// Reads elements from the buffer view and offset that `source` names.
  Result<> readElements(const QJsonValue& source, int componentType, bool isNormalised, GltfValues& values);

  QJsonObject root_;
  std::vector<QByteArray> buffers_;
  std::map<int, QByteArray> views_;
};

/// The divisor for the stored integers of a normalised accessor.
double normalisingDivisorOf(int componentType);

/// The bytes of a `data:` URI; nothing for any other URI.
std::optional<QByteArray> bytesOfDataUri(const QString& uri);

/// Missing components are taken from `fallback`.
template <class Vector>
Vector vectorIn(const QJsonValue& list, Vector fallback) {
  for (int index = 0; index < Vector::length(); ++index) fallback[index] = list[index].toDouble(fallback[index]);
  return fallback;
}

}  // namespace limen::io
