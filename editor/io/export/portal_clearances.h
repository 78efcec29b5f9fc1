// The room that travellers need behind portals, and what stands in it.
#pragma once

#include <map>

#include "editor/engine/geometry/geometry.h"

namespace limen::io {

/// The side of a portal from which a traveller comes.
struct PortalEntrance {
  Id portal;
  bool isBack = false;

  auto operator<=>(const PortalEntrance&) const = default;
};

struct PortalClearance {
  PortalEntrance entrance;
  Solid plug;  ///< what a traveller in the opening may reach into
  Solid hole;  ///< what is really cut away; without faces where nothing is
};

class PortalClearances {
 public:
  PortalClearances(const Geometry& geometry, bool cutsHoles);

  /// Those that may reach into a static object, in its own frame.
  std::vector<PortalClearance> through(const Object& object) const;

 private:
  std::map<Id, std::vector<std::pair<Aabb, PortalClearance>>> bySpace_;
};

/// Appends the parts of a polygon that lie outside a solid. Returns the rest, which may have no corners.
Polygon splitOff(const Polygon& polygon, const Solid& solid, std::vector<Polygon>& outside);

/// A shape with the holes cut. It is the geometry's own form where there are none.
std::shared_ptr<const CsgResult> holedForm(const Geometry& geometry, const Object& object,
                                           const std::vector<PortalClearance>& ways);

/// What the holes leave of a polygon.
std::vector<Polygon> outsideHoles(const Polygon& polygon, const std::vector<PortalClearance>& ways);

inline bool hasHoles(const std::vector<PortalClearance>& ways) {
  return std::ranges::any_of(ways, [](const PortalClearance& way) { return !way.hole.faces.empty(); });
}

}  // namespace limen::io
