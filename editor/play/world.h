// All that a simulation moves, and the one way in which its scenery changes.
#pragma once

#include <set>

#include "editor/geometry/rays.h"
#include "editor/play/bodies.h"
#include "editor/play/hands.h"

namespace limen::play {

struct World {
  World(Geometry played, const Spawn& spawn, const Stance& stance);

  const Level& level() const { return geometry.level(); }

  /// Takes the level with other static objects or portals.
  void become(const Level& changed);
  /// Whether a traveller is part way through a portal that this change would close, move or relink.
  bool wouldCut(const Level& changed) const;

  /// What is in the middle of the player's view. Bodies are looked through.
  Sight sightAhead(const std::set<Id>& portalsLookedPast = {}) const;

  const Level authored;  ///< as the designer made it, absent objects included
  Geometry geometry;
  Stage stage;
  Crowd crowd;
  Bodies bodies;
  Player player;
  Hands hands;

  Spawn checkpoint;
  Stance checkpointStance;
  std::set<std::string> notices;
};

/// The portals that lie or lead elsewhere than they did, as they were and as they are.
std::vector<const Portal*> portalsThatDiffer(const Level& before, const Level& after);

}  // namespace limen::play
