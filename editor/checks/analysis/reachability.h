// Which spaces the player can reach through portals, and with what scale and up direction.
#pragma once

#include <map>
#include <set>

#include "editor/engine/geometry/geometry.h"

namespace limen::checks {

struct Arrival {
  double scale = 1;
  glm::dvec3 up{0, 1, 0};
};

/// Assumes that the player can walk to every portal of a space.
class Reachability {
 public:
  /// `geometry` must outlive this object.
  explicit Reachability(const Geometry& geometry);

  const Geometry& geometry() const { return geometry_; }
  const Level& level() const { return geometry_.level(); }

  /// In breadth-first order from the spawn's space.
  const std::vector<Id>& spacesReached() const { return reached_; }
  /// An unreachable space has one arrival: that of a player who starts there.
  const std::vector<Arrival>& arrivalsIn(const Id& space) const { return arrivals_.at(space); }
  /// The arrivals in the portal's space that fit through it.
  std::vector<Arrival> arrivalsAt(const Portal& portal) const;

 private:
  void floodFill(const Id& space);

  const Geometry& geometry_;
  std::map<Id, std::vector<Arrival>> arrivals_;
  std::vector<Id> reached_;
};

/// Has a key for every space. The portals are in the level's order.
using PortalsBySpace = std::map<Id, std::vector<const Portal*>>;
PortalsBySpace portalsBySpace(const Level& level);

/// Follows links whether or not the player fits. In breadth-first order, with `start` first.
std::vector<Id> spacesReachedFrom(const Level& level, const PortalsBySpace& portals, const Id& start);

/// The factor by which the portal must grow for a crouching player to fit. At most 1 if the player fits already.
double requiredScaleOf(const PlayerSettings& player, const Portal& portal, const Arrival& arrival);

/// The portal must have an exit.
Arrival afterPassing(const Level& level, const Portal& portal, const Arrival& arrival);

/// Whether the portal stands like a door rather than lying like a hatch.
bool isUpright(const Portal& portal, const glm::dvec3& up);

/// The lowest point of the opening, or the middle of its bottom edge if that is horizontal.
glm::dvec3 sillOf(const Portal& portal, const glm::dvec3& up);

Portal resizedOnSill(Portal portal, double factor, const glm::dvec3& up);

/// The distance from an upright portal's sill down to the floor in front. Negative if the floor is higher.
std::optional<double> floorUnderSill(const Geometry& geometry, const Portal& portal, const glm::dvec3& up);

/// Whether the player can walk in without a jump.
bool isDoorway(const Geometry& geometry, const Portal& portal, const Arrival& arrival);

}  // namespace limen::checks
