// The room that travellers need behind portals, and what stands in it.
#pragma once

#include <map>

#include "editor/geometry/geometry.h"

namespace limen::exports {

/// The side of a portal from which a traveller comes.
struct Entrance {
  Id portal;
  bool isBack = false;

  auto operator<=>(const Entrance&) const = default;
};

struct Way {
  Entrance entrance;
  Solid plug;  ///< what a traveller in the opening may reach into
  Solid hole;  ///< what is really cut away; without faces where nothing is
};

class Ways {
 public:
  Ways(const Geometry& geometry, bool cutsHoles);

  /// Those that may reach into a static object, in its own frame.
  std::vector<Way> through(const Object& object) const;

 private:
  std::map<Id, std::vector<std::pair<Bounds, Way>>> bySpace_;
};

/// Appends the parts of a polygon that lie outside a solid. Returns the rest, which may have no corners.
Polygon splitOff(const Polygon& polygon, const Solid& solid, std::vector<Polygon>& outside);

/// A shape with the holes cut. It is the geometry's own form where there are none.
std::shared_ptr<const Form> holedForm(const Geometry& geometry, const Object& object, const std::vector<Way>& ways);

/// What the holes leave of a polygon.
std::vector<Polygon> outsideHoles(const Polygon& polygon, const std::vector<Way>& ways);

inline bool hasHoles(const std::vector<Way>& ways) {
  return std::ranges::any_of(ways, [](const Way& way) { return !way.hole.faces.empty(); });
}

}  // namespace limen::exports
