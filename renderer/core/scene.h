// What the renderer draws, as plain values that belong to no GL context. Lengths are in each space's own metres.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "renderer/core/bvh.h"

namespace limen::renderer {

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

inline constexpr std::size_t kMaxSlices = 3;

/// Where a vertex's place on its material's pictures comes from.
enum class UvSource : std::uint8_t {
  flat,  ///< its position, in metres along its face
  own,   ///< its `uv`
};

struct Vertex {
  glm::vec3 position{0};
  glm::vec3 normal{0, 1, 0};
  glm::vec2 uv{0};          ///< right and down the picture
  glm::u8vec4 color{0xff};  ///< sRGB, and opacity; it tints the material
  UvSource unwrap = UvSource::flat;
  glm::vec2 secondUv{0};
};

/// A run of a mesh's indices with one material.
struct Submesh {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint32_t slot = 0;  ///< in Instance::materials
};

/// A convex face of a mesh that is large enough to hide things.
struct OccluderFace {
  std::vector<glm::dvec3> corners;  ///< anticlockwise from outside
  glm::dvec3 normal{0};
  std::uint32_t slot = 0;
  bool isLining = false;
};

/// Never changed once shared: renderers keep a copy on the GPU for as long as it lives.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  ///< three a triangle, anticlockwise from outside
  std::vector<Submesh> submeshes;      ///< one after another, with no gap
  glm::dvec3 low{0};
  glm::dvec3 high{0};
  /// For a room: the space inside it, and how many of the first parts line that space.
  std::vector<HalfSpace> hollow;
  std::size_t lining = 0;
  std::vector<OccluderFace> occluders;  ///< the largest first
};

/// Never changed once shared, like a mesh.
struct Image {
  glm::ivec2 size{0};
  std::vector<glm::u8vec4> pixels;  ///< row by row from the top
};

enum class Wrap { repeat, clamp, mirror };

struct Texture {
  std::shared_ptr<const Image> image;
  std::array<Wrap, 2> wrap{};
  bool sharp = false;         ///< its pixels show as squares from close by
  bool usesSecondUv = false;  ///< never for a material's base colour texture
};

enum class Blend { opaque, cutout, blended, additive };

/// Moves a material's vertices about.
struct VertexAnimation {
  /// What says how much each one moves: its height in the mesh, how high up the picture it is, or its red.
  enum class Weight { none, height, uv, color };

  bool isWaves = false;  ///< or else noise
  glm::vec3 amount{0};   ///< the most, in metres along the instance's axes
  float size = 1;        ///< of a wave or an eddy
  float speed = 1;       ///< how many of those pass in a second
  Weight weight = Weight::none;
};

/// Makes each square of a mesh a figure that faces the eye, is born in the mesh's bounds, rises, fades and is born
/// again. A vertex's `uv` is its corner, and its `normal` is its figure's three numbers of chance.
struct Particles {
  glm::vec2 size{1};
  float life = 1;
  float rise = 0;  ///< in that life
  float wobble = 0;
};

/// Makes a mesh's triangles layers of ground fog. A vertex's `uv` is its place in metres from the fog's middle, its red
/// tells the layers apart, and its opacity is that of its layer there.
struct FogLayers {
  glm::vec2 half{1};
  float border = 1;
  float size = 1;  ///< of its billows
  glm::vec2 drift{0};
};

struct Material {
  Rgb color{0xb0};
  float opacity = 1;
  Blend blend = Blend::opaque;
  float cutoff = 0.5;
  float roughness = 1;
  float metalness = 0;
  glm::vec3 emission{0};  ///< in linear light
  bool unlit = false;
  bool twoSided = false;
  bool plain = false;  ///< nobody chose it: it stands for a blockout

  Texture texture;
  Texture normalMap;             ///< green is up the picture
  Texture metallicRoughnessMap;  ///< green scales the roughness, blue the metalness
  Texture emissionMap;
  Texture occlusionMap;  ///< red scales the ambient light
  float normalStrength = 1;
  float occlusionStrength = 1;
  glm::mat3 mapping{1};  ///< applied to a vertex's place on the pictures

  std::optional<VertexAnimation> motion;
  std::optional<Particles> particles;
  std::optional<FogLayers> fogLayers;

  bool isEffectVolume() const { return particles || fogLayers; }

  bool showsThrough() const { return blend == Blend::blended || blend == Blend::additive; }
};

struct AnimationState;

struct Instance {
  std::shared_ptr<const Mesh> mesh;
  /// By slot. The last also serves every slot beyond it.
  std::vector<std::shared_ptr<const Material>> materials;
  glm::dmat4 pose{1};            ///< may stretch, but not mirror
  bool carriesPictures = false;  ///< flat faces are unwrapped in the mesh's frame, not in the space's
  std::shared_ptr<const AnimationState> animation;
  double slack = 0;  ///< how many metres its motion, figures or acting may stray outside the mesh's bounds

  const Material& materialOf(const Submesh& part) const {
    return *materials[std::min<std::size_t>(part.slot, materials.size() - 1)];
  }
};

/// An instance that is given afresh for each frame, such as a rigid body.
struct DynamicInstance {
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
  /// A spot is whole within the inner angle from its aim, and gone at the outer. These are their cosines.
  glm::dvec3 aim{0, 0, -1};
  double innerCosine = -1;
  double outerCosine = -2;
};

struct Sun {
  glm::dvec3 direction{0, 1, 0};  ///< toward it, of length 1
  glm::vec3 light{0};             ///< linear
  bool shadows = true;
};

struct Fog {
  Rgb color{0xff};
  double density = 0;   ///< a metre of it lets e^−density through
  double thinning = 0;  ///< a metre's rise over `base` multiplies the density by e^−thinning
  double base = 0;
};

/// For a portal whose view is drawn to a texture. Edges and effects show only in lit pictures.
struct PortalTextureSettings {
  double resolution = 1;
  float softness = 0;  ///< these two are shares of the way from its edge to its middle
  float rimWidth = 0;
  Rgb rimColor{0};
  Texture mask;  ///< over its bounding rectangle; the view shows where that is bright and opaque
  Rgb tint{0xff};
  float greyscale = 0;
  float blur = 0;
  float ripple = 0;

  bool isSoft() const { return softness > 0 || mask.image; }
};

struct Portal {
  glm::dmat4 pose{1};               ///< rigid; the front is +Z
  std::vector<glm::dvec2> outline;  ///< convex, anticlockwise from the front
  bool twoSided = false;
  Rgb color{0xff, 0x8c, 0x1a};
  int maskId = 1;
  std::int64_t rank = 0;  ///< of two that coincide, the lower is seen
  int maxDepth = 254;
  std::optional<PortalTextureSettings> texture;

  SpaceIndex exitSpace = kNone;  ///< kNone where it leads nowhere
  glm::dmat4 warp{1};            ///< from its space to the exit's
};

struct Space {
  Rgb sky{0x87, 0xb5, 0xe5};
  std::vector<Instance> instances;
  std::vector<PortalIndex> portals;
  std::vector<Light> lights;
  glm::dvec3 up{0, 1, 0};
  Sun sun;
  glm::vec3 ambient{1};  ///< linear
  Fog fog;
  DynamicBvh instanceBoxes;  ///< by their places in `instances`
  DynamicBvh portalBoxes;    ///< by PortalIndex
  /// Where its instances and portals have changed since `version` was replaced, so that only those parts of its shadows
  /// need be drawn again.
  std::shared_ptr<const void> version;
  std::vector<Aabb> touched;
};

/// A portal that no space lists is not drawn, so indices can stay put while things come and go.
struct Scene {
  std::vector<Space> spaces;
  std::vector<Portal> portals;
};

}  // namespace limen::renderer
