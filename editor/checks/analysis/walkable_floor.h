// Places where the player can stand.
#pragma once

#include "editor/checks/analysis/reachability.h"

namespace limen::checks {

struct StandingPoint {
  glm::dvec3 feet{0};
  double headroom = 0;
};

/// The highest floor below `point`, or at most `rise` above it, with room to crouch. Empty if that is too steep.
std::optional<StandingPoint> floorAt(const Geometry& geometry, const Id& space, const glm::dvec3& point, double rise,
                                     const Arrival& arrival);

/// The object that a player standing at `feet` would penetrate, or null.
const Object* penetratedSolid(const Geometry& geometry, const Id& space, const glm::dvec3& feet, const glm::dvec3& up);

/// A floor position near `near` with room to stand upright; failing that, one anywhere in the space.
std::optional<glm::dvec3> findStandingPosition(const Geometry& geometry, const Id& space, const glm::dvec3& near);

/// Flood-fills the grid points that the player can walk, jump or drop to from `starts`, nearest first. `shouldContinue`
/// is polled, and ends the search early by returning false.
std::vector<StandingPoint> walkableFrom(const Geometry& geometry, const Id& space,
                                        const std::vector<glm::dvec3>& starts, const Arrival& arrival,
                                        const std::function<bool()>& shouldContinue);

}  // namespace limen::checks
