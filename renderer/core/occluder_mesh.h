// A mesh of any shape as an occluder, tested by shaft culling.
#pragma once

#include "renderer/core/bvh.h"
#include "renderer/core/scene.h"

namespace limen::renderer {

/// The points `origin + direction * t` for t from 0 to `length`.
struct RaySpan {
  glm::dvec3 origin{0};
  glm::dvec3 direction{0};
  double length = std::numeric_limits<double>::infinity();
};

/// The part of a view between the eye and something that may be hidden.
struct Shaft {
  std::array<HalfSpace, 4> sides;
  std::array<HalfSpace, 3> caps;  ///< an occluder must be inside these, wherever it is inside the sides
  RaySpan ray;                    ///< any ray from the eye that is inside the sides
};

/// A mesh's triangles in small connected clusters, with their adjacency. Rays and shafts are in the mesh's frame, and
/// the instance only supplies the materials.
class OccluderMesh {
 public:
  explicit OccluderMesh(const Mesh& mesh);

  /// The ray's parameter at the first opaque surface that faces it, or infinity.
  double firstHit(const RaySpan& ray, const Instance& instance) const;

  /// Whether one connected opaque patch covers the shaft's whole cross-section. It is conservative.
  ///
  /// If a patch has no border inside the shaft, then every ray of the shaft passes through its front more often than
  /// through its back by the same number. So one ray decides for all, however the patch is folded.
  bool blocks(const Shaft& shaft, const Instance& instance) const;

 private:
  struct Triangle {
    std::array<std::uint32_t, 3> points;
    std::array<bool, 3> isBorder;  // for the edge from each point to the next
  };
  struct Cluster {
    Aabb bounds;
    std::uint32_t first = 0;  // in triangles_
    std::uint32_t count = 0;
    std::uint32_t slot = 0;
    bool hasBorder = false;
    std::vector<std::uint32_t> neighbours;
  };
  struct Hit {
    double distance = 0;
    std::uint32_t cluster = 0;
    bool isFront = false;
  };

  std::span<const Triangle> trianglesOf(const Cluster& cluster) const;
  std::array<glm::dvec3, 3> verticesOf(const Triangle& triangle) const;
  /// Nearest first.
  std::vector<Hit> hitsOf(const RaySpan& ray) const;
  bool isOpaque(const Cluster& cluster, bool fromFront, const Instance& instance) const;
  bool mayOverlap(const Cluster& cluster, const Shaft& shaft) const;
  /// Whether its part inside the shaft's sides has no border, and lies inside the caps.
  bool isIntactIn(const Cluster& cluster, const Shaft& shaft) const;
  /// Marks the clusters that are connected to the hit inside the shaft. Nothing if one is not opaque or not intact.
  std::optional<std::vector<bool>> patchAround(const Hit& hit, const Shaft& shaft, const Instance& instance) const;

  std::vector<glm::vec3> points_;
  std::vector<Triangle> triangles_;
  std::vector<Cluster> clusters_;
  Bvh bvh_;
  std::vector<std::uint32_t> clusterOfItem_;
};

}  // namespace limen::renderer
