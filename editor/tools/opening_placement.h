// Fitting portals and doorways onto the face that they are laid on.
#pragma once

#include "editor/tools/work_plane.h"

namespace limen::tools {

/// A rectangle in a work plane's coordinates.
struct Opening {
  glm::dvec2 low{0};
  glm::dvec2 high{0};

  glm::dvec2 size() const { return high - low; }
  glm::dvec2 centre() const { return (low + high) / 2.0; }
};

/// Between two corners, cut short at a room's corners, with its sill on the floor if it comes near that.
Opening openingBetween(const ToolContext& scope, const WorkPlane& plane, const glm::dvec2& from, const glm::dvec2& to);

/// Of a given size, as near to `centre` as the face lets it be. A sill within `pull` of the floor goes onto it.
Opening openingAround(const ToolContext& scope, const WorkPlane& plane, const glm::dvec2& centre,
                      const glm::dvec2& size, double pull);

/// A cut that goes through the wall, and through any that touches it.
Object doorwayAt(const ToolContext& scope, const WorkPlane& plane, const Opening& opening);

/// A portal or a cut that lies flush on a face.
struct Mounting {
  WorkPlane plane;
  glm::dmat4 front{1};  ///< the middle of its front
  glm::dvec2 size{0};   ///< along the plane's axes
};
std::optional<Mounting> mountingOf(const ToolContext& scope, const PortalPath& passage, const Ref& thing);

}  // namespace limen::tools
