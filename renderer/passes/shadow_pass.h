// Renders the sun's shadow maps, and caches each until its casters change.
#pragma once

#include <list>

#include "renderer/gl/gpu_resource_cache.h"
#include "renderer/gl/mesh_program.h"
#include "renderer/passes/shadow_coverage_pass.h"
#include "renderer/planning/light_assignment.h"

namespace limen::renderer {

/// The shadow maps of portal suns share an atlas with this many tiles per side.
inline constexpr int kAtlasTiles = 4;

/// The shadow maps of one lighting region, valid for one frame.
struct ShadowMaps {
  const DepthMap* sun = nullptr;  ///< the cascades side by side, or an empty map
  const DepthMap* atlas = nullptr;
  /// Only those that some sunlight reaches, with their tiles in the atlas.
  std::vector<std::pair<const PortalSun*, glm::ivec2>> portalSuns;
};

class ShadowPass {
 public:
  explicit ShadowPass(GpuResourceCache& resources);

  std::string error() const { return opaque_.error() + cutout_.error() + coverage_.error(); }

  /// Returns one result per region. It binds its own framebuffers, and expects a clip depth of −1 to 1.
  std::vector<ShadowMaps> render(const Scene& scene, const Frame& frame, const Lighting& lighting, FrameStats& stats);

 private:
  using Dynamics = std::vector<const DynamicInstance*>;
  /// What a shadow map held of one space when it was last rendered.
  struct Contents {
    std::shared_ptr<const void> version;
    std::size_t dirtyCount = 0;
    glm::dmat4 lightMatrix{0};
    std::vector<PortalIndex> shrunkPortals;
    std::vector<Instance> dynamics;
    double seconds = 0;
    std::vector<Aabb> animatedBounds;
  };
  struct CacheEntry {
    std::pair<SpaceIndex, PortalIndex> key;  // the portal is kNone for cascades
    int size = 0;
    std::unique_ptr<DepthMap> map;   // for cascades
    std::optional<glm::ivec2> tile;  // for a portal sun, unless it is fully occluded
    std::array<Contents, 2> contents;
    int idleFrames = 0;
  };
  /// The part of one space that is rendered into a shadow map.
  struct ShadowView {
    SpaceIndex space = kNone;
    glm::dmat4 lightMatrix{1};
    HalfSpace clipPlane{0, 0, 0, 1};
    /// Portals whose shadow a portal sun fills. They are shrunk slightly, or the two filtered edges would leave a seam.
    std::vector<PortalIndex> shrunkPortals;
    glm::dmat4 cullMatrix = lightMatrix;  ///< `lightMatrix`, cropped to the area that is being redrawn
    double seconds = 0;
  };

  CacheEntry& cacheEntryFor(SpaceIndex space, PortalIndex portal, int size);
  const DepthMap* renderCascades(const LightingRegion& region, int size, const std::vector<PortalIndex>& shrunkPortals);
  std::optional<glm::ivec2> renderPortalSun(const LightingRegion& region, const PortalSun& portalSun, int size);
  std::optional<glm::ivec2> allocateTile();
  Dynamics dynamicsIn(const ShadowView& view) const;
  /// Returns the dirty areas of the map, from −1 to 1: that of static casters, then that of moving ones.
  std::array<Aabb, 2> updateContents(Contents& contents, const ShadowView& view, const Dynamics& dynamics) const;
  /// Returns the bounds of the animated casters.
  std::vector<Aabb> drawStaticCasters(const ShadowView& view, double texelSize);
  void drawCasters(const ShadowView& view, std::span<const Instance* const> instances,
                   std::span<const HalfSpace> clipPlanes = {});
  void drawCasters(const ShadowView& view, const Dynamics& dynamics);
  void drawPortal(const ShadowView& view, const Portal& portal);

  GpuResourceCache& resources_;
  MeshProgram opaque_{{"clip_planes.vert", "mesh.glsl", "shadow.vert"}, {"clip_planes.frag", "shadow.frag"}};
  MeshProgram cutout_{
      {"clip_planes.vert", "mesh.glsl", "shadow.vert"}, {"clip_planes.frag", "shadow.frag"}, "#define CUTOUT\n"};
  ShadowCoveragePass coverage_;
  VertexBuffer outline_{sizeof(glm::vec3), {{3, GL_FLOAT, 0}}};
  std::list<CacheEntry> cache_;
  DepthMap emptyMap_{{6, 3}};
  std::optional<DepthMap> atlas_;
  // Valid during render().
  const Scene* scene_ = nullptr;
  const Frame* frame_ = nullptr;
  FrameStats* stats_ = nullptr;
};

}  // namespace limen::renderer
