// What an importer needs to know of each thing: the entries of the JSON export, and the extras of the glTF.
#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <glm/gtc/type_ptr.hpp>

#include "editor/io/export/export_scene.h"

namespace limen::io {

/// Rises only if something that an importer reads changes its meaning.
inline constexpr int kDataVersion = 1;

class ExportMetadata {
 public:
  explicit ExportMetadata(const ExportScene& bundle);

  /// Its properties under the level's own keys, defaults included, but not where it is. Ref() is the level itself.
  QJsonObject of(const Ref& ref) const;
  /// From the world to the world.
  glm::dmat4 warpOf(const Portal& portal, const Portal& exit) const;

 private:
  /// What has no node of its own: groups, volumes and rules.
  void addLists(QJsonObject& facts) const;
  void addPortal(const Portal& portal, QJsonObject& facts) const;

  const ExportScene& bundle_;
  std::unordered_map<Id, int> maskIds_;
};

/// `plugs` and `back_plugs`.
QJsonObject plugsOf(const ColliderGroup& piece);

/// Of a vector, a quaternion (x, y, z, w) or a matrix (column by column), without the noise of rounding.
QJsonArray jsonOf(std::span<const double> numbers);
template <class Vector>
QJsonArray numbersOf(const Vector& vector) {
  return jsonOf({glm::value_ptr(vector), sizeof(Vector) / sizeof(double)});
}

}  // namespace limen::io
