// Finds the lights that shine into a space, directly or through portals.
//
// A point is lit by whatever it can see. So a light beyond a chain of portals acts as a virtual light in this space,
// placed where it appears to be, and bounded by the openings.
#pragma once

#include <map>

#include "renderer/core/scene.h"

namespace limen::renderer {

/// A portal on the way from a lit point to its light.
struct LightPathStep {
  PortalIndex portal = kNone;
  SpaceIndex exitSpace = kNone;
  glm::dmat4 warp{1};  ///< from the lit space to `exitSpace`
  HalfSpace front{0};  ///< the portal's plane in the lit space; it keeps the side away from the light

  bool operator==(const LightPathStep&) const = default;
};

/// A point or spot light, or a sun beyond a portal, in the coordinates and units of the space that it lights.
struct VirtualLight {
  std::uint64_t id = 0;  ///< a hash of its source and its path
  bool isSun = false;
  glm::dvec3 position{0};  ///< for a sun, the middle of its aperture
  glm::dmat3 rotation{1};  ///< a spot light or a sun shines along −Z
  glm::vec3 radiance{0};   ///< linear; for a point or spot light, at 1 m
  double range = 0;
  double innerCosine = -1;
  double outerCosine = -2;
  bool shadows = true;

  std::vector<LightPathStep> path;   ///< the portal in the lit space first; empty for a light of that space
  std::vector<glm::dvec3> aperture;  ///< the convex part of that portal through which the light is seen
  std::vector<HalfSpace> sides;      ///< a few planes along its rays that enclose them; none for a point light
  Aabb bounds;

  /// Its copy in another cell of a space that wraps.
  VirtualLight moved(const glm::dvec3& offset) const;
  /// A pyramid around a spot light's cone. None for another light, or a very wide cone.
  std::vector<HalfSpace> conePlanes() const;
  /// The light on a surface at this point that faces it, as a fraction of `radiance`. Nothing casts a shadow here.
  double attenuationAt(const glm::dvec3& point) const;
  bool operator==(const VirtualLight&) const = default;
};

struct SpaceLights {
  std::vector<VirtualLight> lights;
  DynamicBvh bvh;  ///< keyed by index into `lights`
};

/// Keeps its results until a light or a portal changes.
class VirtualLightCache {
 public:
  /// Call it before lightsIn() whenever the scene may have changed. It invalidates earlier results.
  void update(const Scene& scene);
  /// The lights that shine through at most `depth` portals. The space's own sun is not among them.
  const SpaceLights& lightsIn(const Scene& scene, SpaceIndex space, int depth);

 private:
  struct Entry {
    SpaceLights found;
    Aabb extent;  // where sunlight ends
  };

  std::shared_ptr<const void> version_;
  std::map<std::pair<SpaceIndex, int>, Entry> entries_;
};

/// The lights whose bounds overlap a box, with their copies.
std::vector<VirtualLight> lightsNear(const SpaceLights& all, const Lattice& lattice, const Aabb& box);

/// Its +Z points toward the sun.
glm::dmat3 sunRotationOf(const Space& space);

glm::vec3 toLinear(const Rgb& color);

}  // namespace limen::renderer
