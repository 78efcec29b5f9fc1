// Decides what lights a frame's views, without drawing anything.
//
// Light follows sight lines backward: a point is lit from wherever it would see the lamp or the sun. So what shines
// beyond a portal comes through its opening, and what shines behind it in its own space does not.
#pragma once

#include "renderer/planning/view_tree.h"

namespace limen::renderer {

/// One side of a portal, from which it is seen.
struct LightPortal {
  PortalIndex portal = kNone;
  /// From the space to metres right of and above the middle of its outline, and in front of this side.
  glm::dmat4 frame{1};
  glm::dvec2 half{0};
  glm::dvec3 centre{0};

  HalfSpace front() const { return glm::transpose(frame)[2]; }
};

/// A light as it stands in the space that it lights: behind the gate, if it has one.
struct VirtualLight {
  Light light;
  std::optional<LightPortal> gate;
  bool isBlocked = false;  ///< it shines everywhere but through the gate, and not only there
};

/// The ambient light of the space beyond a gate.
struct PortalAmbient {
  LightPortal gate;
  glm::vec3 surplus{0};  ///< over this space's
  double reach = 0;
};

/// A parallel projection along sunlight, into the cube from −1 to 1.
struct ShadowProjection {
  glm::dmat4 toMap{1};
  double width = 0;  ///< in metres, of its longer side
};

/// The sun of the space beyond a gate.
struct PortalSun {
  LightPortal gate;
  Sun sun;
  ShadowProjection frame;
};

/// The light in a part of one space. Views that look at the same part share it.
struct LightingRegion {
  SpaceIndex space = kNone;
  glm::dvec3 focus{0};
  double scale = 1;
  Sun sun;
  std::vector<ShadowProjection>
      cascades;  ///< none without shadows; else a near one and, unless that holds it all, a far one
  std::vector<VirtualLight> lamps;
  std::vector<PortalAmbient> spills;  ///< these two with the most telling first
  std::vector<PortalSun> beams;
};

struct Lighting {
  std::vector<LightingRegion> sites;  ///< that of the largest view first
  std::vector<int> siteOfView;        ///< kNone for a closed one
};

Lighting planLighting(const Scene& scene, const ViewTree& plan);

/// In linear light.
glm::vec3 lightOf(const Rgb& color);

}  // namespace limen::renderer
