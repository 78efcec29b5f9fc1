// Where the half of a scene goes that is cut off and joined on again by a portal: into the space "far", at this pose.
#pragma once

#include "editor/engine/gameplay/simulation.h"
#include "editor/engine/level/warp.h"
#include "tests/support/namespaces.h"

namespace limen::test {

struct FarHalf {
  glm::dvec3 position;
  glm::dvec3 rotation;
  double scale = 1;

  glm::dmat4 pose() const { return poseOf(position, rotation) * glm::dmat4(glm::dmat3(scale)); }

  template <class Thing>
  Thing take(Thing thing) const {
    thing.id = "far-" + thing.id;
    thing.space = "far";
    thing.position = transformPoint(pose(), thing.position);
    thing.rotation = anglesOf(rotationMatrix(rotation) * rotationMatrix(thing.rotation));
    thing.size *= scale;
    if constexpr (std::is_same_v<Thing, Object>) thing.thickness *= scale;
    return thing;
  }
  glm::dvec3 inWholeYard(const TravellerState& state) const {
    return state.space == "far" ? transformPoint(glm::inverse(pose()), state.position) : state.position;
  }
};

inline const FarHalf kTilted{{40, 3, 7}, {20, 115, 35}};
inline const FarHalf kLarger{{-5, 20, 3}, {0, -70, 180}, 2};
inline const FarHalf kSmaller{{8, 1, -2}, {90, 60, 0}, 0.25};

}  // namespace limen::test
