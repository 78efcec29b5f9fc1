// Whether any part of something can be seen, through portals too. It is worked out on polygons, without a picture.
#pragma once

#include <deque>

#include "editor/engine/geometry/raycast.h"

namespace limen::inline geometry {

/// Where in doubt, it says that a thing is seen. Only opaque surfaces and portals hide what is behind them.
class VisibilityQuery {
 public:
  /// The eye looks along its pose's −Z. `spread` is the tangent of half the view's width and height.
  /// The geometry must outlive it, unchanged.
  VisibilityQuery(const Geometry& geometry, const Id& space, const glm::dmat4& eye, const glm::dvec2& spread);

  /// Bodies hide nothing unless they are added so, before any question.
  void addScreen(const Id& space, const Id& body, const glm::dmat4& pose) { bodies_.push_back({space, body, pose}); }

  /// From either side.
  bool sees(const Id& space, const std::vector<Polygon>& faces);
  /// From inside too.
  bool sees(const Id& space, const Aabb& box, const glm::dmat4& pose);
  /// From a side that is there.
  bool sees(const Portal& portal);
  /// It need not be one of the geometry's, nor be where the geometry has it.
  bool sees(const Object& object);

 private:
  /// What is seen of one space through one chain of portals.
  struct Beam {
    Id space;
    glm::dvec3 eye{0};
    int depth = 0;
    Plane start;  ///< the exit's plane, or the eye's; it keeps what is behind it, as do the sides
    std::vector<std::vector<Plane>> cones;
  };

  struct PosedBody {
    Id space;
    Id object;
    glm::dmat4 pose{1};
  };

  bool inAnyBeam(const Id& space, const std::function<bool(const Beam&)>& test);
  void spreadFrom(const Beam& beam);
  std::vector<Polygon> partsInSight(const Beam& beam, const Polygon& face) const;
  std::vector<Polygon> screensBefore(const Beam& beam, const Aabb& reach) const;

  const Geometry& geometry_;
  std::vector<PosedBody> bodies_;
  std::deque<Beam> beams_;
  std::size_t spread_ = 0;  // how many of them have had their portals followed
};

}  // namespace limen::inline geometry
