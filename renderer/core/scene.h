// The renderer's input: plain values, independent of any GL context. Lengths are in each space's own metres.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "renderer/core/baked_light.h"
#include "renderer/core/bvh.h"
#include "renderer/core/lattice.h"

namespace limen::renderer {

/// sRGB.
using Rgb = glm::u8vec3;

/// Indices into Scene::spaces and Scene::portals.
using SpaceIndex = int;
using PortalIndex = int;
inline constexpr int kNone = -1;

/// Keeps the points p with dot(xyz, p) + w >= 0. The normal has length 1.
using HalfSpace = glm::dvec4;

/// A portal that is sunk at most this deep into a surface is drawn in front of it.
inline constexpr double kFlushDepth = 1e-3;
/// A surface occludes only what is this far behind it, so that it does not hide a portal that is sunk into it.
inline constexpr double kOccluderBias = 3 * kFlushDepth;

inline constexpr std::size_t kMaxClipPlanes = 3;

enum class UvSource : std::uint8_t {
  planar,  ///< projected from its position, in metres along its face
  vertex,  ///< Vertex::uv
};

struct Vertex {
  glm::vec3 position{0};
  glm::vec3 normal{0, 1, 0};
  glm::vec2 uv{0};          ///< +V runs down the texture
  glm::u8vec4 color{0xff};  ///< sRGB and alpha; multiplies the material's colour
  UvSource uvSource = UvSource::planar;
  glm::vec2 secondUv{0};
  glm::u16vec4 chart{0};  ///< with a lightmap: the first and the last texel that its face may read
};

/// A range of a mesh's indices with one material.
struct Submesh {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint32_t slot = 0;  ///< in Instance::materials
};

/// A convex face of a mesh that is large enough for occlusion culling.
struct OccluderFace {
  std::vector<glm::dvec3> vertices;  ///< anticlockwise from outside
  glm::dvec3 normal{0};
  std::uint32_t slot = 0;
  bool isInterior = false;
};

class OccluderMesh;

/// Immutable once shared: renderers cache it on the GPU for as long as it lives.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  ///< three per triangle, anticlockwise from outside
  std::vector<Submesh> submeshes;      ///< contiguous
  glm::dvec3 min{0};
  glm::dvec3 max{0};
  /// For a room: the planes that bound its interior, and how many leading submeshes are interior faces.
  std::vector<HalfSpace> interiorPlanes;
  std::size_t interiorSubmeshes = 0;
  std::vector<OccluderFace> occluders;               ///< the largest first
  std::shared_ptr<const OccluderMesh> occluderMesh;  ///< for a mesh that may have curved or uneven surfaces
};

/// Immutable once shared.
struct Image {
  glm::ivec2 size{0};
  std::vector<glm::u8vec4> pixels;  ///< row by row from the top
  bool isFromJpeg = false;          ///< so that an export may compress it as one again
};

enum class Wrap { repeat, clamp, mirror };

struct Texture {
  std::shared_ptr<const Image> image;
  std::array<Wrap, 2> wrap{};
  bool pixelated = false;     ///< magnified with nearest filtering
  bool usesSecondUv = false;  ///< never for a material's base colour texture
};

enum class Blend { opaque, cutout, blended, additive };

/// Displaces vertices in the vertex shader.
struct VertexAnimation {
  /// What scales a vertex's displacement: its height in the mesh, its height on the texture, or its red channel.
  enum class Weight { none, height, uv, color };

  bool isWaves = false;  ///< otherwise noise
  glm::vec3 amount{0};   ///< the maximum, in metres along the instance's axes
  float size = 1;        ///< wavelength, or noise cell size
  float speed = 1;       ///< waves or cells per second
  Weight weight = Weight::none;
};

/// Draws each quad of a mesh as a billboard that spawns in the mesh's bounds, rises, fades and respawns. A vertex's
/// `uv` is its corner of the quad, and its `normal` holds its particle's three random seeds.
struct Particles {
  glm::vec2 size{1};
  float lifetime = 1;
  float rise = 0;  ///< metres per lifetime
  float wobble = 0;
};

/// Draws a mesh as layers of ground fog. A vertex's `uv` is its offset in metres from the fog's centre, its red channel
/// is its layer's index, and its alpha is the layer's opacity there.
struct FogLayers {
  glm::vec2 halfSize{1};
  float border = 1;
  float size = 1;  ///< of its noise cells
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
  bool isDefault = false;  ///< the blockout material, used where none is assigned

  Texture texture;
  Texture normalMap;             ///< OpenGL convention, +Y up
  Texture metallicRoughnessMap;  ///< green scales the roughness, blue the metalness
  Texture emissionMap;
  Texture occlusionMap;  ///< red scales the ambient light
  float normalStrength = 1;
  float occlusionStrength = 1;
  glm::mat3 uvTransform{1};

  std::optional<VertexAnimation> vertexAnimation;
  std::optional<Particles> particles;
  std::optional<FogLayers> fogLayers;

  bool isEffectVolume() const { return particles || fogLayers; }

  bool isTransparent() const { return blend == Blend::blended || blend == Blend::additive; }

  bool canOcclude() const { return blend == Blend::opaque && !vertexAnimation; }
};

struct AnimationState;

struct Instance {
  std::shared_ptr<const Mesh> mesh;
  /// Indexed by slot. The last one also serves all higher slots.
  std::vector<std::shared_ptr<const Material>> materials;
  glm::dmat4 pose{1};     ///< may scale non-uniformly, but not mirror
  bool localUvs = false;  ///< planar UVs are computed in the mesh's frame, not in the space's
  std::shared_ptr<const AnimationState> animation;
  double boundsMargin = 0;  ///< how many metres animation or particles may extend outside the mesh's bounds
  /// Without it, the instance is lit by its space's probes if `usesProbes`, and otherwise by the ambient light.
  std::shared_ptr<const StaticLight> staticLight;
  bool usesProbes = false;  ///< dynamic instances always do

  const Material& materialOf(const Submesh& submesh) const {
    return *materials[std::min<std::size_t>(submesh.slot, materials.size() - 1)];
  }
};

/// An instance that is passed anew with each frame, such as a rigid body.
struct DynamicInstance {
  SpaceIndex space = kNone;
  Instance instance;
  std::vector<HalfSpace> clipPlanes;   ///< in its space; at most kMaxClipPlanes are used
  std::optional<glm::dvec3> ownerEye;  ///< the player's body is hidden in views from this point
};

struct Light {
  glm::dvec3 position{0};
  Rgb color{0xff};
  double intensity = 1;  ///< 1 lights a white surface fully at 1 m
  double range = 10;
  /// A spot light is full inside the inner angle from its −Z, and zero outside the outer one.
  glm::dmat3 rotation{1};
  double innerCosine = -1;
  double outerCosine = -2;
  bool shadows = true;  ///< portals block it either way
};

struct Sun {
  glm::dvec3 direction{0, 1, 0};  ///< toward the sun, normalised
  glm::vec3 radiance{0};          ///< linear
  bool shadows = true;
};

struct Fog {
  Rgb color{0xff};
  double density = 0;        ///< transmittance per metre is e^−density
  double heightFalloff = 0;  ///< each metre above `baseHeight` multiplies the density by e^−heightFalloff
  double baseHeight = 0;
};

/// For a portal whose view is rendered to a texture. Edges and effects show only in Mode::lit.
struct PortalTextureSettings {
  double resolution = 1;
  float softness = 0;  ///< this and `rimWidth` are fractions of the distance from the edge to the centre
  float rimWidth = 0;
  Rgb rimColor{0};
  Texture mask;  ///< covers the portal's bounding rectangle; the view shows where it is bright and opaque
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
  std::int64_t order = 0;  ///< of two coincident portals, the lower is seen
  int maxDepth = 254;
  std::optional<PortalTextureSettings> texture;

  SpaceIndex exitSpace = kNone;  ///< kNone if unlinked
  glm::dmat4 warp{1};            ///< from its space to the exit's; a mirror's is a reflection
  Rgb tint{0xff};                ///< of a mirror: it multiplies the view and the reflected light
  bool isBaked = false;          ///< whether baked light includes what comes through it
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
  DynamicBvh instanceBvh;  ///< keyed by index into `instances`
  DynamicBvh portalBvh;    ///< keyed by PortalIndex
  ProbeGrid probes;
  Lattice lattice;

  /// For partial shadow map updates: `dirtyBounds` lists the latest of the `dirtyCount` regions that have changed since
  /// `version` was last replaced.
  std::shared_ptr<const void> version;
  std::size_t dirtyCount = 0;
  std::vector<Aabb> dirtyBounds;

  /// Of its instances and portals.
  Aabb bounds() const {
    Aabb all = instanceBvh.bounds();
    all.include(portalBvh.bounds());
    return all;
  }
};

/// A portal that no space lists is not drawn, so indices stay stable as portals are added and removed.
struct Scene {
  std::vector<Space> spaces;
  std::vector<Portal> portals;
  std::shared_ptr<const LightmapAtlas> lightmaps;
  /// Replaced when a light, a sun or a portal changes. While it is null, renderers cache nothing about those.
  std::shared_ptr<const void> lightVersion;
};

}  // namespace limen::renderer
