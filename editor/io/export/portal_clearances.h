// The volumes behind portals that travellers must be able to enter.
#pragma once

#include <map>

#include "editor/engine/geometry/geometry.h"

namespace limen::io {

/// The side from which a traveller enters a portal.
struct PortalEntrance {
  Id portal;
  bool isBack = false;

  auto operator<=>(const PortalEntrance&) const = default;
};

struct PortalClearance {
  PortalEntrance entrance;
  Solid plug;  ///< the volume that a traveller in the opening may extend into
  Solid hole;  ///< the volume that is really cut away; no faces if there is none
};

class PortalClearances {
 public:
  PortalClearances(const Geometry& geometry, bool cutsHoles);

  /// The clearances that may overlap a static object, in its local coordinates.
  std::vector<PortalClearance> overlapping(const Object& object) const;

 private:
  std::map<Id, std::vector<std::pair<Aabb, PortalClearance>>> bySpace_;
};

/// Appends the parts of a polygon that lie outside a solid. Returns the rest, which may have no vertices.
Polygon splitOff(const Polygon& polygon, const Solid& solid, std::vector<Polygon>& outside);

/// The object's CSG result with the holes subtracted; the geometry's own result if there are none.
std::shared_ptr<const CsgResult> csgWithHoles(const Geometry& geometry, const Object& object,
                                              const std::vector<PortalClearance>& clearances);

std::vector<Polygon> outsideHoles(const Polygon& polygon, const std::vector<PortalClearance>& clearances);

inline bool hasHoles(const std::vector<PortalClearance>& clearances) {
  return std::ranges::any_of(clearances, [](const PortalClearance& one) { return !one.hole.faces.empty(); });
}

}  // namespace limen::io
