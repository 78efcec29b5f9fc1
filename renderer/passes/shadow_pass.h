// Draws what stands in the way of sunlight into depth maps, and keeps each until what it shows has changed.
#pragma once

#include <list>

#include "renderer/gl/gpu_resource_cache.h"
#include "renderer/gl/mesh_program.h"
#include "renderer/planning/light_assignment.h"

namespace limen::renderer {

/// Beams have their maps in one texture, so many each way.
inline constexpr int kBeamTiles = 4;

/// The maps of one site, for the frame in which they were asked for.
struct ShadowMaps {
  const DepthMap* sun = nullptr;  ///< its cascades, side by side; a map without shadows where it has none
  const DepthMap* beamMaps = nullptr;
  /// Only those that some light reaches, with their tiles.
  std::vector<std::pair<const PortalSun*, glm::ivec2>> beams;
};

class ShadowPass {
 public:
  explicit ShadowPass(GpuResourceCache& copies);

  std::string error() const { return solid_.error() + holed_.error(); }

  /// One for each site. It binds framebuffers of its own, and expects depth from −1 to 1.
  std::vector<ShadowMaps> paint(const Scene& scene, const Frame& frame, const Lighting& lighting, FrameStats& stats);

 private:
  /// What one picture of casters showed of one space.
  struct Contents {
    std::shared_ptr<const void> version;
    std::size_t touches = 0;
    glm::dmat4 toMap{0};
    std::vector<PortalIndex> narrowed;
    std::vector<Instance> movers;
    double seconds = 0;
    std::vector<Aabb> actors;
  };
  struct Kept {
    std::pair<SpaceIndex, PortalIndex> owner;  // the portal is kNone for cascades
    int side = 0;
    std::unique_ptr<DepthMap> map;   // of cascades
    std::optional<glm::ivec2> tile;  // of a beam, unless it is dark
    std::array<Contents, 2> contents;
    int framesIdle = 0;
  };
  /// The part of one space that casts into a map.
  struct Casting {
    SpaceIndex space = kNone;
    glm::dmat4 toMap{1};
    HalfSpace kept{0, 0, 0, 1};
    /// Portals whose shadows a beam fills. Theirs are cast a little smaller, or the two blurred edges would leave a
    /// seam.
    std::span<const PortalIndex> narrowed;
    glm::dmat4 toPart = toMap;  ///< the same for the part of the map that is being drawn
    double seconds = 0;
  };

  Kept& keptFor(SpaceIndex space, PortalIndex portal, int side);
  const DepthMap* paintCascades(const LightingRegion& site, int side, const std::vector<PortalIndex>& narrowed);
  std::optional<glm::ivec2> paintBeam(const LightingRegion& site, const PortalSun& beam, int side);
  std::optional<glm::ivec2> freeTile();
  std::vector<const DynamicInstance*> moversIn(const Casting& casting) const;
  /// Brings `contents` up to date. Returns the part of the map, from −1 to 1, whose standing casters have changed, and
  /// that whose moving ones have.
  std::array<Aabb, 2> renew(Contents& contents, const Casting& casting,
                            std::span<const DynamicInstance* const> movers) const;
  /// Returns the boxes of those that act.
  std::vector<Aabb> castStill(const Casting& casting, double texel);
  void cast(const Casting& casting, std::span<const Instance* const> instances, std::span<const HalfSpace> slices = {});
  void cast(const Casting& casting, std::span<const DynamicInstance* const> movers);
  void castPortal(const Casting& casting, const Portal& portal);

  GpuResourceCache& copies_;
  MeshProgram solid_{{"mesh.glsl", "shadow.vert"}, {"shadow.frag"}};
  MeshProgram holed_{{"mesh.glsl", "shadow.vert"}, {"shadow.frag"}, "#define CUTOUT\n"};
  VertexBuffer outline_{sizeof(glm::vec3), {{3, GL_FLOAT, 0}}};
  std::list<Kept> kept_;
  DepthMap unshaded_{{6, 3}};
  std::optional<DepthMap> beamMaps_;
  // Of the frame that is being painted.
  const Scene* scene_ = nullptr;
  const Frame* frame_ = nullptr;
  FrameStats* stats_ = nullptr;
};

}  // namespace limen::renderer
