// A mesh of any shape as an occluder, tested by shaft culling.
#pragma once

#include "renderer/core/bvh.h"
#include "renderer/core/scene.h"

namespace limen::renderer {

/// The points `origin + direction * t` for t from 0 to `length`.
struct BoundedRay {
  glm::dvec3 origin{0};
  glm::dvec3 direction{0};
  double length = std::numeric_limits<double>::infinity();
};

/// The part of a view between the eye and something that may be hidden.
struct Shaft {
  std::array<HalfSpace, 4> sides;
  std::array<HalfSpace, 3> caps;  ///< an occluder must be inside these, wherever it is inside the sides
  BoundedRay ray;                 ///< any ray from the eye that is inside the sides
};

/// A mesh's triangles in meshlets, which are small connected groups, with their adjacency. Rays and shafts are in the
/// mesh's frame, and the instance only supplies the materials.
class OccluderMesh {
 public:
  explicit OccluderMesh(const Mesh& mesh);

  /// The ray's parameter at the first opaque surface that faces it, or infinity.
  double firstHit(const BoundedRay& ray, const Instance& instance) const;

  /// Whether one connected, opaque part of the mesh covers the shaft's whole cross-section. It is conservative.
  ///
  /// A ray's winding number is how often it meets that part's front, less how often it meets its back. With no boundary
  /// edge inside the shaft, that number is the same for every ray, however the part is folded. So one ray decides.
  bool blocks(const Shaft& shaft, const Instance& instance) const;

 private:
  struct Triangle {
    std::array<std::uint32_t, 3> points;
    std::array<bool, 3> isBoundary;  // for the edge from each point to the next
  };
  struct Meshlet {
    Aabb bounds;
    std::uint32_t first = 0;  // in triangles_
    std::uint32_t count = 0;
    std::uint32_t slot = 0;
    bool hasBoundary = false;
    std::vector<std::uint32_t> neighbours;
  };
  struct Hit {
    double distance = 0;
    std::uint32_t meshlet = 0;
    bool isFront = false;
  };

  std::span<const Triangle> trianglesOf(const Meshlet& meshlet) const;
  std::array<glm::dvec3, 3> verticesOf(const Triangle& triangle) const;
  /// Nearest first.
  std::vector<Hit> hitsOf(const BoundedRay& ray) const;
  bool isOpaque(const Meshlet& meshlet, bool fromFront, const Instance& instance) const;
  bool mayOverlap(const Meshlet& meshlet, const Shaft& shaft) const;
  /// Whether, inside the shaft's sides, it has a boundary edge or passes a cap.
  bool leavesGapIn(const Meshlet& meshlet, const Shaft& shaft) const;
  /// Marks the meshlets that are connected to the hit inside the shaft. Nothing if one is not opaque, or leaves a gap.
  std::optional<std::vector<bool>> componentOf(const Hit& hit, const Shaft& shaft, const Instance& instance) const;

  std::vector<glm::vec3> points_;
  std::vector<Triangle> triangles_;
  std::vector<Meshlet> meshlets_;
  Bvh bvh_;
  std::vector<std::uint32_t> meshletOfItem_;
};

}  // namespace limen::renderer
