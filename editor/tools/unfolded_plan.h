// A top-down floor plan that shows what lies beyond each portal where a player walking through perceives it to be.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/geometry/raycast.h"

namespace limen::tools {

/// X and Z are those of the viewer's basis, in the viewer's space. All polygons lie at Y = 0 and face up.
struct UnfoldedPlan {
  /// The connected geometry around the viewer, or around one exit portal.
  struct Region {
    PortalPath path;
    glm::dmat4 toPlan{1};  ///< from the space at the end of the path
    glm::dvec3 entrance{0};
  };
  /// In painting order.
  enum class Role { ground, room, solid, cut, overhead, portal, marker };
  struct Footprint {
    Ref ref;
    std::size_t region = 0;
    Role role = Role::solid;
    Polygon outline;
    Polygon interior;  ///< rooms only
    Color color;
  };
  /// An area where two regions both have standing room at the same height.
  struct Overlap {
    std::array<std::size_t, 2> regions{};
    Polygon outline;
  };

  std::vector<Region> regions;  ///< the viewer's first, then in breadth-first order
  std::vector<Footprint> pieces;
  std::vector<Overlap> overlaps;
  bool isTruncated = false;  ///< more regions lie within the depth than the limit allows

  /// The footprint drawn on top at this point. `margin` widens portals and markers.
  const Footprint* pieceAt(const glm::dvec2& point, double margin) const;
};

struct UnfoldOptions {
  Id space;
  glm::dvec3 eye{0};
  glm::dmat3 viewerAxes{1};  ///< its Y is up
  double scale = 1;          ///< the viewer's
  int depth = 2;             ///< in portals
  std::function<bool(const Ref&, const SpaceEntry&)> shouldSkip;
};

UnfoldedPlan unfold(const Geometry& geometry, const UnfoldOptions& options);

}  // namespace limen::tools
