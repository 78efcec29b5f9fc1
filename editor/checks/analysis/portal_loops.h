// Finds the portal loops that lead the player back to the starting space, and the net effect of one lap.
#pragma once

#include "editor/checks/analysis/reachability.h"

namespace limen::checks {

/// Measured at the first portal's bottom edge, for a player who is upright there.
struct Loop {
  std::vector<Id> portals;  ///< the entrance portals in order; the last leads back to the space of the first
  double yaw = 0;           ///< net rotation by the portals, in degrees to the left, from −180 to 180
  double tilt = 0;          ///< degrees by which the portals tilt the player's up axis
  bool carriesGravity = false;
  double rise = 0;     ///< metres climbed in one lap
  double advance = 0;  ///< horizontal metres gained in one lap; 0 if the lap rotates or scales
  double scale = 1;

  bool scales() const { return std::abs(scale - 1) > 1e-3; }
};

/// A cycle basis over the portals that the player can pass: every other loop is a combination of these. A two-way loop
/// is listed in the direction in which it shrinks, rises or turns left.
std::vector<Loop> loopsIn(const Reachability& reachability);

/// "turns 90° left, rises 3 m, halves your size".
std::string describeLap(const Loop& loop);

}  // namespace limen::checks
