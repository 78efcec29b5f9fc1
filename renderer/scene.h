// What the renderer draws, as plain values that belong to no GL context. Lengths are in each space's own metres.
#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace limen::render {

/// sRGB.
using Rgb = glm::u8vec3;

/// Places in Scene::spaces and Scene::portals.
using SpaceIndex = int;
using PortalIndex = int;
inline constexpr int kNone = -1;

/// Keeps the points p with dot(xyz, p) + w >= 0. The normal has length 1.
using HalfSpace = glm::dvec4;

/// A portal that is sunk no deeper than this into a surface is in front of it.
inline constexpr double kFlushDepth = 1e-3;

inline constexpr std::size_t kMaterialSlots = 8;
inline constexpr std::size_t kMaxSlices = 3;

struct Vertex {
  glm::vec3 position{0};
  glm::vec3 normal{0, 1, 0};
  std::uint8_t slot = 0;    ///< which of the instance's materials it has
  std::uint8_t curved = 0;  ///< 1 on a round surface, which a square grid does not fit
};

/// Never changed once shared: renderers keep a copy on the GPU for as long as it lives.
struct Mesh {
  std::vector<Vertex> vertices;  ///< three a triangle, anticlockwise from outside
  glm::dvec3 low{0};
  glm::dvec3 high{0};
  /// For a room: the space inside it, and how many of the first vertices line that space.
  std::vector<HalfSpace> hollow;
  std::size_t lining = 0;
};

struct Material {
  Rgb color{0xb0};
};

struct Instance {
  std::shared_ptr<const Mesh> mesh;
  std::array<Material, kMaterialSlots> materials;
  glm::dmat4 pose{1};  ///< may scale uniformly
};

/// An instance that is given afresh for each frame, such as a rigid body. Its grid moves with it.
struct Mover {
  SpaceIndex space = kNone;
  Instance instance;
  std::vector<HalfSpace> slices;  ///< in its space; only what the first kMaxSlices all keep is drawn
  std::optional<glm::dvec3>
      ownEye;  ///< for the viewer's own body: it is left out of views from this point of its space
};

struct Light {
  glm::dvec3 position{0};
  Rgb color{0xff};
  double intensity = 1;  ///< 1 lights a white surface fully at 1 m
  double range = 10;
};

struct Portal {
  glm::dmat4 pose{1};               ///< rigid; the front is +Z
  std::vector<glm::dvec2> outline;  ///< convex, anticlockwise from the front
  bool twoSided = false;
  Rgb color{0xff, 0x8c, 0x1a};
  int maskId = 1;
  int maxDepth = 254;

  SpaceIndex exitSpace = kNone;  ///< kNone where it leads nowhere
  glm::dmat4 warp{1};            ///< from its space to the exit's
};

struct Space {
  Rgb sky{0x87, 0xb5, 0xe5};
  std::vector<Instance> instances;
  std::vector<PortalIndex> portals;  ///< where two coincide, the earlier is seen
  std::vector<Light> lights;
};

/// A portal that no space lists is not drawn, so indices can stay put while things come and go.
struct Scene {
  std::vector<Space> spaces;
  std::vector<Portal> portals;
};

}  // namespace limen::render
