// Places where the player can stand.
#pragma once

#include "editor/checks/analysis/reachability.h"

namespace limen::checks {

struct StandingPoint {
  glm::dvec3 feet{0};
  double headroom = 0;
};

/// The highest floor under a point, or at most `rise` over it, that is gentle and has room to crouch on.
std::optional<StandingPoint> floorAt(const Geometry& geometry, const Id& space, const glm::dvec3& point, double rise,
                                     const Arrival& arrival);

/// What a player who stood there would be inside of, if anything.
const Object* solidAround(const Geometry& geometry, const Id& space, const glm::dvec3& feet, const glm::dvec3& up);

/// A floor near a point with room to stand upright; failing that, one anywhere in the space.
std::optional<glm::dvec3> roomToStand(const Geometry& geometry, const Id& space, const glm::dvec3& near);

/// Points of a grid that the player can walk, jump or drop to from any of `starts`; the nearest to those first.
/// `goesOn` is asked now and then, and ends the walk early.
std::vector<StandingPoint> walkableFrom(const Geometry& geometry, const Id& space,
                                        const std::vector<glm::dvec3>& starts, const Arrival& arrival,
                                        const std::function<bool()>& goesOn);

}  // namespace limen::checks
