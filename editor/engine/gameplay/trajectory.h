// The trajectory of a probe, found by simulating it.
#pragma once

#include "editor/engine/geometry/geometry.h"

namespace limen::gameplay {

struct Trajectory {
  /// The path of the traveller's centre from one portal or face of a cell to the next, a point for each tick.
  struct Leg {
    Id space;
    std::vector<glm::dvec3> points;
  };
  enum class End { timeUp, atRest, landed };

  std::vector<Leg> legs;  ///< never empty
  End end = End::timeUp;
  double seconds = 0;
  double speed = 0;       ///< at the end; for a player who landed, just before landing
  glm::dmat4 endPose{1};  ///< of the traveller's centre, scaled as it is then
};

/// The level's bodies are static at their starting poses. The probe's space must exist.
Trajectory simulateProbe(const Geometry& geometry, const Probe& probe);

}  // namespace limen::gameplay
