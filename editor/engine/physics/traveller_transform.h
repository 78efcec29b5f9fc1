// Where a traveller is, and how its centre moves through portals.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <optional>

#include "editor/engine/physics/collision_world.h"

namespace limen::physics {

struct TravellerTransform {
  const CollisionSpace* site = nullptr;
  glm::dvec3 centre{0};
  glm::dquat turn{1, 0, 0, 0};
  double scale = 1;
  int crossings = 0;
  glm::dmat4 warps{1};                    ///< all that it has passed in this tick
  std::vector<const PortalSide*> passed;  ///< in this tick

  std::optional<glm::dvec3> ownGravity;  ///< at scale 1, since a portal let it keep its "down"
  std::vector<double> scalesHad;         ///< so that a round trip restores one exactly
  /// Gates that it came into from behind, and does not feel until it is clear of them.
  std::vector<const PortalSide*> unfelt;
  /// Stands in for the gate that it is still coming out of, where that one leads elsewhere.
  const PortalSide* wayBack = nullptr;
  const PortalSide* lastGate = nullptr;  ///< that it entered
  const Portal* lid = nullptr;           ///< closed to it for now, so that it can stand there

  glm::dvec3 gravity() const { return scale * ownGravity.value_or(site->space->gravity); }
  /// From its own frame to the space's.
  glm::dmat4 pose() const;
  /// Whether it could pass the gate, once the portals before that had scaled it by `factor`.
  bool canPass(const PortalSide& gate, double factor = 1) const {
    return gate.portal != lid && gate.opensFor(scale * factor);
  }
  /// The gates of its space as it feels them.
  std::vector<const PortalSide*> feltGates() const;
  /// Forgets the gates that it has left behind.
  void clearOf(const SweptBounds& reach);
};

/// The velocity after a tick of falling. Gravity adds no speed beyond 60 m/s in the traveller's own scale.
glm::dvec3 afterFalling(const glm::dvec3& velocity, const TravellerTransform& where);

struct MoveResult {
  glm::dmat4 warp{1};
  /// To add to the warped velocity, for the part of the tick that was spent under another gravity.
  glm::dvec3 kick{0};
  /// Where the centre met a portal that is closed to it: that portal's normal, and the share of the step made.
  std::optional<glm::dvec3> barrier;
  double fraction = 1;
};

/// Moves the centre through every portal on its way. `inFlight` says that the step is a whole tick of free motion.
MoveResult travel(TravellerTransform& where, glm::dvec3 step, bool inFlight = false);

/// Where the end of a straight line from the centre really is.
struct WarpedPoint {
  const CollisionSpace* site = nullptr;
  glm::dvec3 point{0};
  glm::dmat4 warp{1};
};
WarpedPoint sight(const TravellerTransform& where, const glm::dvec3& point);

/// The state at `alpha` of the way through a tick.
TravellerTransform between(const TravellerTransform& before, const TravellerTransform& after, double alpha);

}  // namespace limen::physics
