// The ways that lead the player back to the space where it began, and what a lap of each does to it.
#pragma once

#include "editor/checks/analysis/reachability.h"

namespace limen::checks {

/// Measured at the first portal's sill, by a player who is upright there.
struct Loop {
  std::vector<Id> portals;  ///< those entered, in order; the last leads back to the space of the first
  double turn = 0;          ///< degrees to the left that the portals turn it, from −180 to 180
  double tilt = 0;          ///< degrees by which they tip it over
  bool carriesGravity = false;
  double rise = 0;  ///< what it climbs, to end at the height at which it began
  double run = 0;   ///< how far it gets, to end where it began; 0 unless that is the same everywhere
  double scale = 1;

  bool scales() const { return std::abs(scale - 1) > 1e-3; }
};

/// Independent ones: every other loop is made of them. Each goes through portals that the player can pass. One that can
/// be walked both ways is given the way in which it shrinks, rises or turns left.
std::vector<Loop> loopsIn(const Reachability& traffic);

/// "turns 90° left, rises 3 m, halves your size".
std::string describeLap(const Loop& loop);

}  // namespace limen::checks
