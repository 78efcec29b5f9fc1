// The JSON and the binary data of a glTF 2 file. Neither library at hand reads all that gltfpack and Blender write:
// Assimp takes integer attributes for floats, and tinygltf refuses compressed files and trusts every index in a file.
#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include "editor/engine/level/assets/asset.h"

namespace limen::io {

/// The numbers of an accessor, with normalised integers scaled to their range.
struct GltfValues {
  int components = 1;
  std::vector<double> numbers;

  std::size_t count() const { return numbers.size() / components; }
  /// The components that it lacks are taken from `otherwise`.
  glm::dvec4 at(std::size_t index, glm::dvec4 otherwise = glm::dvec4(0)) const;
};

/// A failure's cause names the part of the file, such as "accessor 3".
class GltfFile {
 public:
  /// The asset is told of the buffer files that are read.
  static Result<GltfFile> open(const std::filesystem::path& file, Asset& asset);

  const QJsonObject& root() const { return root_; }
  /// An item of a top-level list such as "meshes". It is undefined where the index is no number, or out of range.
  QJsonValue item(const QString& list, const QJsonValue& index) const { return root_[list][index.toInt(-1)]; }

  /// Decompressed, where it is in EXT_meshopt_compression.
  Result<QByteArray> bufferView(const QJsonValue& index);
  Result<GltfValues> accessor(const QJsonValue& index);

 private:
  Result<QByteArray> bytesOf(const QJsonValue& range) const;
  /// Reads the elements of a buffer view that `place` points into.
  Result<> readElements(const QJsonValue& place, int componentType, bool isNormalised, GltfValues& values);

  QJsonObject root_;
  std::vector<QByteArray> buffers_;
  std::map<int, QByteArray> views_;
};

/// What the stored integers of a `componentType` are divided by where an accessor is normalised.
double normalisingDivisorOf(int componentType);

/// The bytes of a `data:` URI; nothing for another kind.
std::optional<QByteArray> bytesOfDataUri(const QString& uri);

/// A list of numbers, with the missing ones taken from `otherwise`.
template <class Vector>
Vector vectorIn(const QJsonValue& list, Vector otherwise) {
  for (int index = 0; index < Vector::length(); ++index) otherwise[index] = list[index].toDouble(otherwise[index]);
  return otherwise;
}

}  // namespace limen::io
