// For tests that split a scene with a portal: the pose and scale of its far half, which moves to the space "far".
#pragma once

#include "editor/engine/gameplay/simulation.h"
#include "editor/engine/level/warp.h"
#include "tests/support/entry_factories.h"

namespace limen::test {

struct SplitTransform {
  glm::dvec3 position;
  glm::dvec3 rotation;
  double scale = 1;

  glm::dmat4 pose() const { return poseOf(position, rotation) * glm::dmat4(glm::dmat3(scale)); }

  template <class T>
  T moveEntry(T entry) const {
    entry.id = "far-" + entry.id;
    entry.space = "far";
    entry.position = transformPoint(pose(), entry.position);
    entry.rotation = eulerAnglesOf(rotationMatrix(rotation) * rotationMatrix(entry.rotation));
    sizeOf(entry) *= scale;
    if (!entry.parent.empty()) entry.parent = "far-" + entry.parent;
    if constexpr (std::is_same_v<T, Object>) {
      entry.edit().thickness *= scale;
      entry.edit().pivot *= scale;
      if (entry.path()) entry.edit().path->speed *= scale;
      for (std::size_t index = 0; entry.path() && index < entry.path()->points.size(); ++index)
        entry.edit().path->points[index] *= scale;
    }
    return entry;
  }
  glm::dvec3 unsplitPosition(const TravellerState& state) const {
    return state.space == "far" ? transformPoint(glm::inverse(pose()), state.position) : state.position;
  }
};

inline const SplitTransform kTilted{{40, 3, 7}, {20, 115, 35}};
inline const SplitTransform kLarger{{-5, 20, 3}, {0, -70, 180}, 2};
inline const SplitTransform kSmaller{{8, 1, -2}, {90, 60, 0}, 0.25};

}  // namespace limen::test
