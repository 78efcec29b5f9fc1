// All that a simulation moves, and the one way in which its scenery changes.
#pragma once

#include <set>

#include "editor/engine/gameplay/grab_controller.h"
#include "editor/engine/geometry/raycast.h"
#include "editor/engine/physics/rigid_body_system.h"

namespace limen::gameplay {

struct World {
  World(Geometry played, const Spawn& spawn, const SpawnState& stance);

  const Level& level() const { return geometry.level(); }

  /// Takes the level with other static objects or portals.
  void applyLevelChanges(const Level& changed);
  /// Whether a traveller is part way through a portal that this change would close, move or relink.
  bool wouldCut(const Level& changed) const;

  /// What is in the middle of the player's view. Bodies are looked through.
  RaycastResult sightAhead(const std::set<Id>& portalsLookedPast = {}) const;

  const Level authored;  ///< as the designer made it, absent objects included
  Geometry geometry;
  physics::CollisionWorld stage;
  physics::BroadPhase crowd;
  physics::RigidBodySystem bodies;
  Player player;
  GrabController hands;

  Spawn checkpoint;
  SpawnState checkpointStance;
  std::set<std::string> notices;
};

/// The portals that lie or lead elsewhere than they did, as they were and as they are.
std::vector<const Portal*> portalsThatDiffer(const Level& before, const Level& after);

}  // namespace limen::gameplay
