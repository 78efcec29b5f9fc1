// The surfaces and portals that a bake sees, in Embree's BVHs. Its queries may be called on any thread.
#pragma once

#include "editor/bake/bake_inputs.h"
#include "editor/engine/scene/level_scene.h"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace limen::bake {

using renderer::PortalIndex;
using renderer::SpaceIndex;

/// The triangles of one submesh of one instance.
struct BakeSurface {
  SurfaceColors colors;
  bool isSolid = false;           ///< its back faces are inside a solid
  int emitter = renderer::kNone;  ///< in its space's emitters
};

/// A glowing surface, as an area light.
struct EmissiveSurface {
  glm::vec3 emission{0};
  std::vector<std::array<glm::vec3, 3>> triangles;
  std::vector<float> cumulativeAreas;
  float power = 0;  ///< its luminance times its area
  glm::vec3 centre{0};
  float radius = 0;
  float range = 0;  ///< beyond this, it is so faint that only the paths that happen to hit it count it
  bool blocksLight = true;
};

struct SurfaceHit {
  float distance = 0;
  glm::vec3 normal{0};  ///< toward the ray's origin
  bool isBackFace = false;
  const BakeSurface* surface = nullptr;  ///< null for a portal
  PortalIndex portal = renderer::kNone;
  glm::vec3 cellOffset{0};  ///< of the copy that was hit, in a space that wraps
};

struct BakeRay {
  SpaceIndex space = renderer::kNone;
  glm::vec3 origin{0};
  glm::vec3 direction{0};  ///< normalised
};

/// How far a ray starts from a surface at this point, so that it does not hit that surface.
inline float surfaceOffsetAt(const glm::vec3& point) { return 5e-4F + 1e-6F * glm::length(point); }

class RayScene {
 public:
  /// Fails if Embree does.
  static Result<std::unique_ptr<RayScene>> create(const BakeInputs& inputs);

  /// The lights and portals that the bake includes. It has the bounds of the instances, but not the instances.
  const renderer::Scene& scene() const { return scene_; }
  SpaceIndex spaceIndex(const Id& space) const { return levelScene_.spaceIndex(space); }
  const std::vector<EmissiveSurface>& emittersOf(SpaceIndex space) const { return spaces_[space].emitters; }

  /// The nearest surface, or visible side of a portal.
  std::optional<SurfaceHit> intersect(const BakeRay& ray, float maxDistance = INFINITY) const;
  bool isOccluded(const BakeRay& ray, float maxDistance = INFINITY) const;
  bool isOccluded(SpaceIndex space, const glm::vec3& from, const glm::vec3& to) const;
  /// Continues a ray from the exit of the linked portal that it has hit.
  BakeRay throughPortal(const BakeRay& ray, const SurfaceHit& hit) const;
  /// Whether the point lies in a shape, or within about `emitterGap` of a glowing surface.
  bool isInsideSolid(SpaceIndex space, const glm::vec3& point, float emitterGap = 0) const;

 private:
  /// One Embree geometry.
  struct TriangleSet {
    std::vector<std::uint32_t> firstTriangles;  // of each surface or portal
    std::vector<BakeSurface> surfaces;
    std::vector<PortalIndex> portals;
    glm::mat3 normalMatrix{1};
  };
  struct SpaceData {
    std::shared_ptr<RTCSceneTy> bvh;
    std::vector<TriangleSet> sets;  // by geometry ID
    std::vector<EmissiveSurface> emitters;
    std::vector<glm::dvec3> overlappingCells;  // the offsets of the copies that reach into the home cell
  };

  explicit RayScene(const BakeInputs& inputs);
  void addInstance(const BakeInputs& inputs, const Ref& ref, const renderer::Instance& instance);
  void addPortals(SpaceIndex space);
  /// It ignores the copies.
  std::optional<SurfaceHit> intersectOriginals(const BakeRay& ray, float from, float to) const;

  scene::LevelScene levelScene_;
  renderer::Scene scene_;
  std::shared_ptr<RTCDeviceTy> device_;
  std::vector<SpaceData> spaces_;
  std::map<std::pair<const renderer::Mesh*, std::vector<bool>>, std::shared_ptr<RTCSceneTy>> modelBvhs_;
};

/// Calls `visit(corners)` with each triangle of a submesh, transformed.
template <class Visit>
void forEachTriangle(const renderer::Mesh& mesh, const renderer::Submesh& submesh, const glm::dmat4& pose,
                     const Visit& visit) {
  for (std::uint32_t first = submesh.first; first < submesh.first + submesh.count; first += 3) {
    std::array<glm::vec3, 3> corners;
    for (std::uint32_t corner = 0; corner < 3; ++corner)
      corners[corner] = transformPoint(pose, mesh.vertices[mesh.indices[first + corner]].position);
    visit(corners);
  }
}

/// Uniformly distributed, for a sample of the unit square.
inline glm::vec3 pointOn(const std::array<glm::vec3, 3>& triangle, const glm::vec2& sample) {
  return glm::mix(triangle[0], glm::mix(triangle[1], triangle[2], sample.y), std::sqrt(sample.x));
}

/// Twice its area long.
inline glm::vec3 normalOf(const std::array<glm::vec3, 3>& triangle) {
  return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

}  // namespace limen::bake
