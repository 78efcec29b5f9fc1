// The simulated world: geometry, physics and the player. Every change to the level in play goes through it.
#pragma once

#include <set>

#include "editor/engine/gameplay/grab_controller.h"
#include "editor/engine/geometry/raycast.h"
#include "editor/engine/physics/rigid_body_system.h"

namespace limen::gameplay {

struct World {
  World(Geometry source, const Spawn& spawn, const SpawnState& spawnState);

  const Level& level() const { return geometry.level(); }

  /// Switches to a level that differs in static objects or portals.
  void applyLevelChanges(const Level& changed);
  /// Whether a traveller is part way through a portal that this change would close, move or relink.
  bool wouldSplitTraveller(const Level& changed) const;

  /// A raycast through the middle of the player's view. It ignores bodies.
  RaycastResult raycastAhead(const std::set<Id>& ignoredPortals = {}) const;

  const Level authored;  ///< as the designer made it, absent objects included
  Geometry geometry;
  physics::CollisionWorld collisionWorld;
  physics::BroadPhase broadPhase;
  physics::RigidBodySystem bodies;
  Player player;
  GrabController grabber;

  Spawn checkpoint;
  SpawnState checkpointState;
  std::set<std::string> notices;
  std::optional<glm::dvec2> viewExtent;  ///< see Simulation::setViewExtent()
};

/// The old and new states of the portals that were added, removed, moved or relinked.
std::vector<const Portal*> changedPortalsOf(const Level& before, const Level& after);

}  // namespace limen::gameplay
