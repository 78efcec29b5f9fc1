// Assigns lights to a frame's views, on the CPU.
#pragma once

#include <list>

#include "renderer/planning/frame.h"
#include "renderer/planning/virtual_lights.h"

namespace limen::renderer {

inline constexpr std::size_t kMaxCascades = 3;

/// Ambient light that comes in from the space beyond one visible side of a portal.
struct PortalAmbient {
  /// From the space to metres right of and above the outline's centre, and in front of this side.
  glm::dmat4 toLocal{1};
  glm::dvec2 halfSize{0};
  glm::dvec3 centre{0};
  double range = 0;
  glm::vec3 difference{0};  ///< for surfaces without baked light: that space's ambient light minus this one's
  glm::vec3 incoming{0};    ///< for the others: the light beyond, unless the bake includes it

  HalfSpace front() const { return glm::transpose(toLocal)[2]; }
};

/// An orthographic projection along the sunlight, into the cube from −1 to 1.
struct ShadowProjection {
  glm::dmat4 lightMatrix{1};
  double width = 0;  ///< in metres, of its longer side
};

/// The sun's shadows and the ambient light in a part of one space. Views of the same part share it.
struct LightingRegion {
  SpaceIndex space = kNone;
  glm::dvec3 focus{0};
  double scale = 1;
  /// The nearest first. They differ only in X and Y. None without shadows.
  std::vector<ShadowProjection> cascades;
  std::vector<PortalAmbient> portalAmbients;  ///< the largest openings first
};

/// A light that may reach something in view.
struct VisibleLight {
  const VirtualLight* light = nullptr;
  const VirtualLight* original = nullptr;  ///< differs for a copy in another cell, which shares its shadow map
  int region = kNone;
  double rangeInPixels = 0;  ///< roughly, in the view where it appears largest
};

struct Lighting {
  std::vector<LightingRegion> regions;  ///< the largest view's first
  std::vector<int> regionOfView;        ///< kNone for a closed view
  std::vector<VisibleLight> lights;
  std::vector<std::vector<int>> lightsOfView;  ///< indices into `lights`
  std::list<VirtualLight> copies;              ///< those that `lights` points to
};

/// The result points into `cache`.
Lighting assignLights(const Scene& scene, const Frame& frame, const ViewTree& viewTree, VirtualLightCache& cache);

}  // namespace limen::renderer
