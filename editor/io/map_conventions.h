// What reading and writing Quake maps have in common.
#pragma once

#include <QString>
#include <QStringList>

#include "editor/engine/level/basic_types.h"

namespace limen::io {

inline constexpr double kDefaultUnitsPerMetre = 32;
/// How far a player's origin is above its feet, in map units.
inline constexpr double kPlayerOriginHeight = 24;
/// The side of the volume that stands for a point entity.
inline constexpr double kPointEntitySize = 0.5;
/// TrenchBroom's name for no texture.
inline constexpr std::string_view kNoTexture = "__TB_empty";
/// An entity's key that starts with this holds a key of the level format.
inline constexpr std::string_view kLimenKeyPrefix = "_limen_";

/// A map's (x, y, z) is the level's (x, z, −y).
inline glm::dmat4 mapToLevel(double unitsPerMetre) {
  return glm::dmat4(glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0) / unitsPerMetre);
}

/// What a texture's name says about the faces that have it.
enum class TextureRole {
  drawn,
  liquid,     ///< its brush is not solid
  undrawn,    ///< clip, skip and sky
  intangible  ///< trigger, hint and origin: not drawn, and its brush is not solid
};

inline TextureRole textureRoleOf(const std::string& texture) {
  const QString name = QString::fromStdString(texture).section('/', -1).toLower();
  if (QStringList{"trigger", "hint", "hintskip", "origin", "aaatrigger", "areaportal", "monsterclip"}.contains(name))
    return TextureRole::intangible;
  if (name.startsWith("sky") || QStringList{"clip", "playerclip", "skip", "null", "nodraw", "caulk"}.contains(name))
    return TextureRole::undrawn;
  return name.startsWith('*') || name.startsWith('!') ? TextureRole::liquid : TextureRole::drawn;
}

}  // namespace limen::io
