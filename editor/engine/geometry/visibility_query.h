// Tests whether any part of an entry is visible, also through portals, by beam tracing on the CPU.
#pragma once

#include <deque>

#include "editor/engine/geometry/raycast.h"

namespace limen::inline geometry {

/// Conservative: in doubt, it reports visible. Only opaque surfaces and portals are occluders.
class VisibilityQuery {
 public:
  /// The eye looks along its −Z. The geometry must outlive the query, unchanged.
  VisibilityQuery(const Geometry& geometry, const Id& space, const glm::dmat4& eye, const glm::dvec2& tanHalfFov);

  /// Rigid bodies occlude nothing unless they are added here, before the first query.
  void addOccluder(const Id& space, const Id& body, const glm::dmat4& pose);

  /// Faces count from either side.
  bool isVisible(const Id& space, const std::vector<Polygon>& faces);
  /// Also true from inside the box.
  bool isVisible(const Id& space, const Aabb& box, const glm::dmat4& pose);
  /// A one-sided portal is visible only from the front.
  bool isVisible(const Portal& portal);
  /// The object need not be in the geometry, or may be at another position there.
  bool isVisible(const Object& object);

 private:
  /// The volume of one space that is visible through one chain of portals.
  struct Beam {
    Id space;
    glm::dvec3 eye{0};
    int depth = 0;
    Plane nearPlane;  ///< of the exit portal or the eye; like the frustum planes, it faces out
    std::vector<std::vector<Plane>> frustums;
    glm::dvec3 start{0};  ///< the eye, or the middle of the exit portal

    /// The same beam, as it passes the copy of its space at this offset.
    Beam inCopy(const glm::dvec3& offset) const;
  };

  struct PosedBodies {
    IdBvh bvh;
    std::map<Id, glm::dmat4> poses;
  };

  struct Occluders {
    std::vector<Polygon> faces;  ///< those that look largest come first
    bool areAll = true;          ///< false if the search stopped at its limit of objects
  };

  /// In a space that wraps, it adds one for each copy that the beam passes.
  void addBeam(const Beam& beam);
  bool inAnyBeam(const Id& space, const std::function<bool(const Beam&)>& test);
  /// Whether any chain of open portals and mirrors leads there from the viewer.
  bool isConnected(const Id& space) const;
  void traceThroughPortals(const Beam& beam);
  std::vector<Polygon> visibleParts(const Beam& beam, const Polygon& face) const;
  /// Considers at most `maxObjects`, roughly the nearest. Gives nothing if more could change the result.
  std::optional<std::vector<Polygon>> visibleParts(const Beam& beam, const Polygon& face, std::size_t maxObjects) const;
  Occluders occludersOf(const Beam& beam, const std::vector<Polygon>& parts, std::size_t maxObjects) const;

  const Geometry& geometry_;
  std::map<Id, PosedBodies> bodies_;  // by space
  std::deque<Beam> beams_;
  std::size_t maxBeams_ = 0;
  std::size_t expanded_ = 0;  // how many beams have been traced on through their portals
};

}  // namespace limen::inline geometry
