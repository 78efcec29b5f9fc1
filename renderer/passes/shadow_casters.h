// Draws what casts a shadow into a shadow map, and tracks which parts of a cached map are out of date.
#pragma once

#include "renderer/core/oriented_box.h"
#include "renderer/gl/gpu_resource_cache.h"
#include "renderer/gl/mesh_program.h"

namespace limen::renderer {

/// The part of one space whose contents a shadow map holds. All but `warp` is in that space's coordinates.
struct CasterVolume {
  SpaceIndex space = kNone;
  glm::dmat4 warp{1};                 ///< from the lit space
  glm::dvec4 light{0};                ///< its position, or with a W of 0 the direction toward it
  glm::dvec3 origin{0};               ///< near the casters, for float precision
  std::vector<HalfSpace> clipPlanes;  ///< at the portals through which the light enters and leaves
  std::vector<HalfSpace> bounds;      ///< for culling; it includes the clip planes
  bool hasInstances = true;           ///< otherwise only portals cast a shadow
  bool hasDynamics = true;            ///< and whether animation advances
  bool isEnteredByPortal = false;
  /// Portals whose shadow a sun beyond them fills. They are shrunk slightly, or two filtered edges would leave a seam.
  std::vector<PortalIndex> shrunkPortals;

  bool operator==(const CasterVolume&) const = default;
};

/// What the shadow passes share during one frame.
struct ShadowFrame {
  ShadowFrame(const Scene& drawnScene, const Frame& drawnFrame, FrameStats& frameStats);

  const Scene& scene;
  const Frame& frame;
  FrameStats& stats;
  std::vector<std::pair<const DynamicInstance*, OrientedBox>> dynamics;

  /// The offsets of the cells whose contents may lie in the volume.
  std::vector<glm::dvec3> cellsOf(const CasterVolume& volume) const;
};

/// Where casters have changed since the last frame, in the lit space.
struct CasterChanges {
  bool isEverything = false;
  bool hasStatic = false;
  std::vector<OrientedBox> boxes;

  /// The texels of a square map that must be drawn again. Nothing if it is up to date.
  std::optional<Rect> areaOn(const glm::dmat4& projection, int size) const;
};

class CasterTracker {
 public:
  /// Adds what has changed in the volume since the last call, which must have had the same volume.
  void update(const ShadowFrame& shadowFrame, const CasterVolume& volume, CasterChanges& changes);

 private:
  void findAnimated(const Space& space, const Bvh::Predicate& accepts);

  std::shared_ptr<const void> version_;
  std::size_t dirtyCount_ = 0;
  double seconds_ = 0;
  std::vector<Instance> dynamics_;
  std::vector<Aabb> animated_;
};

/// A square of a depth map, of which `area` is being drawn.
struct ShadowTarget {
  glm::dmat4 projection{1};  ///< from the lit space
  int size = 0;
  Rect area;
  double casterOffset = 0;  ///< in the lit space
  double texelSize = 0;     ///< in metres, if it is the same everywhere; smaller casters are left out
};

/// Expects the depth test, depth clamping and clip distance 0 to be on, and a clip depth of −1 to 1.
class ShadowCasterRenderer {
 public:
  explicit ShadowCasterRenderer(GpuResourceCache& resources) : resources_(resources) {}
  void drawStatic(const ShadowFrame& shadowFrame, const CasterVolume& volume, const ShadowTarget& target);
  void drawDynamic(const ShadowFrame& shadowFrame, const CasterVolume& volume, const ShadowTarget& target);
  /// Clears the target's area to shadow, except where light comes through a convex polygon of the lit space.
  void clearOutside(const std::vector<glm::dvec3>& aperture, const ShadowTarget& target, FrameStats& stats);

 private:
  /// Draws them in each of `cells_`.
  void drawInstances(const ShadowFrame& shadowFrame, const CasterVolume& volume, const ShadowTarget& target,
                     std::span<const Instance* const> instances, std::span<const HalfSpace> ownPlanes = {});
  void drawPolygon(const std::vector<glm::dvec3>& polygon, const glm::dmat4& toClip,
                   std::span<const HalfSpace> clipPlanes, FrameStats& stats);

  GpuResourceCache& resources_;
  MeshProgram opaque_{{"clip_planes.vert", "mesh.glsl", "shadow.vert"}, {"clip_planes.frag", "shadow.frag"}};
  MeshProgram cutout_{
      {"clip_planes.vert", "mesh.glsl", "shadow.vert"}, {"clip_planes.frag", "shadow.frag"}, "#define CUTOUT\n"};
  CellOffsetBuffer cells_;
  VertexBuffer polygon_{sizeof(glm::vec3), {{3, GL_FLOAT, 0}}};
};

}  // namespace limen::renderer
