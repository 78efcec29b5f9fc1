// Where each space stands in the one world of an export.
#pragma once

#include <map>

#include "editor/engine/geometry/geometry.h"

namespace limen::io {

using SpaceOrigins = std::map<Id, glm::dvec3>;

struct SpaceExtent {
  Id space;
  Aabb bounds;  ///< in its own coordinates
};

/// A space keeps its earlier origin, unless it would then overlap one that comes before it. The others are laid out in
/// a grid, whose rows run toward +X and follow each other toward +Z.
SpaceOrigins layOutSpaces(const std::vector<SpaceExtent>& spaces, const SpaceOrigins& earlier);

}  // namespace limen::io
