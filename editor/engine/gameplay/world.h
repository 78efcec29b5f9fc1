// The simulated world: geometry, physics and the player. Every change to the level in play goes through it.
#pragma once

#include <set>

#include "editor/engine/gameplay/grab_controller.h"
#include "editor/engine/gameplay/movers.h"
#include "editor/engine/geometry/raycast.h"

namespace limen::gameplay {

struct World {
  World(Geometry source, const Spawn& spawn, const SpawnState& spawnState);

  const Level& level() const { return geometry.level(); }

  /// Moves everything by one tick.
  void step();

  /// Switches to a level that has other objects, portals, lights or volumes, or other links.
  void applyLevelChanges(const Level& changed);
  /// See Movers::setStates(). It also wakes the bodies that this disturbs.
  void setMoverStates(const Movers::StateChanges& changes);
  void setGravity(const Id& space, const glm::dvec3& gravity);
  /// Whether a traveller is part way through one of these portals.
  bool isTravellerIn(const std::set<Id>& portals) const;

  /// Nothing while the entry is where the level has it.
  std::optional<Displacement> displacementOf(const Ref& entry) const;
  /// An entry of the level, where it is now.
  template <class T>
  T current(const T& entry) const {
    const std::optional<Displacement> displacement = displacementOf(refOf(entry));
    return displacement ? displaced(entry, *displacement) : entry;
  }

  /// A raycast through the middle of the player's view. It ignores bodies.
  RaycastResult raycastAhead(const std::set<Id>& ignoredPortals = {}) const;
  /// The direction toward the wall or ceiling that Use would make the player's floor, in the player's own frame.
  std::optional<glm::dvec3> wallAhead() const;

  const MotionHierarchy hierarchy;
  /// As the designer made it, absent entries included. An object that is fixed to a body has a `body` too.
  const Level authored;
  const GroupMembers groupMembers;
  Geometry geometry;
  physics::CollisionWorld collisionWorld;
  Movers movers;
  physics::BroadPhase broadPhase;
  physics::RigidBodySystem bodies;
  Player player;
  GrabController grabber;

  Spawn checkpoint;
  SpawnState checkpointState;
  Id checkpointVolume;                      ///< the checkpoint is on its floor, wherever it has moved; may be empty
  std::map<Ref, Tween<double>> brightness;  ///< of the lights that rules have dimmed
  std::set<std::string> notices;
  std::optional<glm::dvec2> viewExtent;  ///< see Simulation::setViewExtent()

 private:
  /// Follows the volumes that move, appear and disappear, and wakes the bodies in them.
  void updateGravityVolumes();

  std::map<Id, std::vector<const Volume*>> gravityVolumes_;  // the authored ones, by space
};

/// The old and new states of the portals that were added, removed, moved or relinked.
std::vector<const Portal*> changedPortalsOf(const Level& before, const Level& after);
std::set<Id> idsOf(const std::vector<const Portal*>& portals);

}  // namespace limen::gameplay
