// Where the player can get to through a level's portals, at what sizes, and which way up.
#pragma once

#include <map>
#include <set>

#include "editor/engine/geometry/geometry.h"

namespace limen::checks {

struct Arrival {
  double scale = 1;
  glm::dvec3 up{0, 1, 0};
};

/// It takes any portal of a space to be within the player's reach.
class Reachability {
 public:
  /// The geometry must outlive it.
  explicit Reachability(const Geometry& geometry);

  const Geometry& geometry() const { return geometry_; }
  const Level& level() const { return geometry_.level(); }

  /// The spawn's first, and then the nearest.
  const std::vector<Id>& spacesReached() const { return reached_; }
  /// For a space that it never gets to, that of a player who starts there.
  const std::vector<Arrival>& arrivalsIn(const Id& space) const { return arrivals_.at(space); }
  /// Those of its space that fit through a portal.
  std::vector<Arrival> entrantsOf(const Portal& portal) const;

 private:
  void spreadFrom(const Id& space);

  const Geometry& geometry_;
  std::map<Id, std::vector<Arrival>> arrivals_;
  std::vector<Id> reached_;
};

/// Every space is in it, and its portals are in the level's order.
using PortalsBySpace = std::map<Id, std::vector<const Portal*>>;
PortalsBySpace portalsBySpace(const Level& level);

/// By links alone, whether or not the player fits. The start comes first, and then the nearest.
std::vector<Id> spacesReachedFrom(const Level& level, const PortalsBySpace& portals, const Id& start);

/// How many times larger a portal would have to be for the player to get through, crouching: at most 1 if it does.
double shortfallOf(const PlayerSettings& player, const Portal& portal, const Arrival& arrival);

/// The portal must have an exit.
Arrival afterPassing(const Level& level, const Portal& portal, const Arrival& arrival);

/// Whether it stands as a door does, and not as a hatch.
bool isUpright(const Portal& portal, const glm::dvec3& up);

/// The lowest point of the opening; the middle of its edge where that is level.
glm::dvec3 sillOf(const Portal& portal, const glm::dvec3& up);

Portal resizedOnSill(Portal portal, double factor, const glm::dvec3& up);

/// How far the floor just before an upright portal lies under its sill; negative if it is higher.
/// Nothing where there is no floor.
std::optional<double> floorUnderSill(const Geometry& geometry, const Portal& portal, const glm::dvec3& up);

/// Whether the player can walk in without a jump.
bool isDoorway(const Geometry& geometry, const Portal& portal, const Arrival& arrival);

}  // namespace limen::checks
