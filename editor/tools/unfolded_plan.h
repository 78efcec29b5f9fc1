// A plan from above, with what lies beyond each portal laid where a player who walks through believes it to be.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/geometry/raycast.h"

namespace limen::tools {

/// A plan's X and Z are those of the viewer's frame, in the viewer's space. Its polygons lie at height 0 and face up.
struct UnfoldedPlan {
  /// What surrounds the viewer, or one exit.
  struct Region {
    PortalPath passage;
    glm::dmat4 toPlan{1};  ///< from the passage's space
    glm::dvec3 entrance{0};
  };
  /// In the order in which they are painted.
  enum class Role { ground, room, solid, cut, overhead, portal, mark };
  struct Piece {
    Ref thing;
    std::size_t sheet = 0;
    Role role = Role::solid;
    Polygon outline;
    Polygon hollow;  ///< of a room
    Color color;
  };
  /// Where two sheets both have room to stand, at one height.
  struct Overlap {
    std::array<std::size_t, 2> sheets{};
    Polygon outline;
  };

  std::vector<Region> sheets;  ///< the viewer's first, then the nearest
  std::vector<Piece> pieces;
  std::vector<Overlap> overlaps;
  bool isCutShort = false;  ///< there are more sheets within the depth than a plan has room for

  /// The one on top: the smallest, and among equals that of the nearest sheet. `margin` widens portals and marks.
  const Piece* pieceAt(const glm::dvec2& point, double margin) const;
};

struct UnfoldOptions {
  Id space;
  glm::dvec3 eye{0};
  glm::dmat3 frame{1};  ///< its Y is up
  double scale = 1;     ///< the viewer's
  int depth = 2;        ///< in portals
  std::function<bool(const Ref&, const SpaceEntry&)> ignores;
};

UnfoldedPlan unfold(const Geometry& geometry, const UnfoldOptions& options);

}  // namespace limen::tools
