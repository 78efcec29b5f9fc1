// Each entry's data for importers: the entries of the JSON export, and the `extras` of the glTF.
#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <glm/gtc/type_ptr.hpp>

#include "editor/io/export/export_scene.h"

namespace limen::io {

/// Incremented only when a field that importers read changes its meaning.
inline constexpr int kDataVersion = 1;

class ExportMetadata {
 public:
  explicit ExportMetadata(const ExportScene& scene);

  /// An entry's properties under the level file's keys, with defaults but without its pose. Ref() means the level.
  QJsonObject of(const Ref& ref) const;
  /// In world coordinates, on both sides.
  glm::dmat4 warpOf(const Portal& portal, const Portal& exit) const;

 private:
  /// Adds the groups, volumes, entities and rules.
  void addLists(QJsonObject& json) const;
  void addPortal(const Portal& portal, QJsonObject& json) const;

  const ExportScene& scene_;
  std::unordered_map<Id, int> maskIds_;
};

/// The keys `plugs` and `back_plugs`.
QJsonObject plugsOf(const ColliderGroup& group);

/// For a vector, a quaternion (x, y, z, w) or a column-major matrix. Rounds to 12 decimals.
QJsonArray jsonOf(std::span<const double> numbers);
template <class Vector>
QJsonArray numbersOf(const Vector& vector) {
  return jsonOf({glm::value_ptr(vector), sizeof(Vector) / sizeof(double)});
}

}  // namespace limen::io
