// Assigns lights to a frame's views, on the CPU.
//
// A point is lit by whatever it can see. So a light beyond a portal shines through its opening, and the portal blocks a
// light that is behind it in the same space.
#pragma once

#include "renderer/planning/view_tree.h"

namespace limen::renderer {

/// One visible side of a portal.
struct LightPortal {
  PortalIndex portal = kNone;
  /// From the space to metres right of and above the outline's centre, and in front of this side.
  glm::dmat4 toLocal{1};
  glm::dvec2 halfSize{0};
  glm::dvec3 centre{0};

  HalfSpace front() const { return glm::transpose(toLocal)[2]; }
};

/// A light, warped into the space that it lights. It lies behind `opening`, if there is one.
struct VirtualLight {
  Light source;
  std::optional<LightPortal> opening;
  bool isLocal = false;  ///< it is in this space, so the opening blocks it instead of admitting it
};

/// Ambient light that leaks in from the space beyond an opening.
struct PortalAmbient {
  LightPortal opening;
  glm::vec3 difference{0};  ///< that space's ambient light minus this one's
  double range = 0;
};

/// An orthographic projection along the sunlight, into the cube from −1 to 1.
struct ShadowProjection {
  glm::dmat4 lightMatrix{1};
  double width = 0;  ///< in metres, of its longer side
};

/// Sunlight that shines in from the space beyond an opening.
struct PortalSun {
  LightPortal opening;
  Sun sun;
  ShadowProjection projection;
};

/// The lights of a part of one space. Views of the same part share it.
struct LightingRegion {
  SpaceIndex space = kNone;
  glm::dvec3 focus{0};
  double scale = 1;
  Sun sun;
  std::vector<ShadowProjection> cascades;  ///< near and far; one if that covers the space; none without shadows
  std::vector<VirtualLight> lights;
  std::vector<PortalAmbient> portalAmbients;  ///< this and `portalSuns` have the largest openings first
  std::vector<PortalSun> portalSuns;
};

struct Lighting {
  std::vector<LightingRegion> regions;  ///< the largest view's first
  std::vector<int> regionOfView;        ///< kNone for a closed view
};

Lighting assignLights(const Scene& scene, const ViewTree& viewTree);

glm::vec3 toLinear(const Rgb& color);

}  // namespace limen::renderer
