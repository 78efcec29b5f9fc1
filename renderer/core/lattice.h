// The periodic structure of a space that wraps: a home cell around the origin, and its copies at whole periods.
#pragma once

#include <functional>
#include <vector>

#include "renderer/core/aabb.h"

namespace limen::renderer {

/// The default does not repeat. Its only cell has the offset zero, so callers need no separate path for it.
struct Lattice {
  glm::dvec3 size{0};   ///< of a cell; 0 along an axis that does not repeat
  int repeats = 0;      ///< how many cells are seen each way
  glm::dvec3 shear{0};  ///< added with each period along `shearAxis`, and perpendicular to that axis
  int shearAxis = 0;

  bool isPeriodic() const { return size != glm::dvec3(0); }
  /// How many cells each way can touch something. It bounds the cost of things far larger than a cell.
  int reach() const { return repeats > 2 ? repeats : 2; }

  /// The home cell. Along an axis that does not repeat, it spans the contents and what the shear adds to them.
  Aabb cellBounds(const Aabb& contents) const;
  /// Of the contents and of the home cell, since a body may be anywhere in that.
  Aabb withCell(Aabb contents) const {
    contents.include({-size / 2.0, size / 2.0});
    return contents;
  }
  glm::dvec3 offsetOf(const glm::ivec3& cell) const;
  glm::ivec3 cellOf(const glm::dvec3& point) const;
  /// The offset of the cell that holds the point.
  glm::dvec3 offsetAt(const glm::dvec3& point) const { return isPeriodic() ? offsetOf(cellOf(point)) : glm::dvec3(0); }
  /// The point's copy in the home cell.
  glm::dvec3 wrapped(const glm::dvec3& point) const { return point - offsetAt(point); }
  /// The point's copy that is nearest to `other`.
  glm::dvec3 nearestCopy(const glm::dvec3& point, const glm::dvec3& other) const {
    return point + offsetAt(other - point);
  }
  /// The vector without its parts along the axes that repeat.
  glm::dvec3 withoutPeriodicAxes(const glm::dvec3& vector) const { return vector * (1.0 - glm::sign(size)); }
  /// From a vector to its length in periods along each axis. The rows of axes that do not repeat are zero.
  glm::dmat3 toPeriods() const;

  /// The offsets of the cells up to `count` from the point's each way. The point's own is first, then the nearest.
  std::vector<glm::dvec3> offsetsAround(const glm::dvec3& point, int count) const;
  /// For an orthographic view: the cells around the home cell, but none in front of it or behind it.
  std::vector<glm::dvec3> offsetsAcross(const glm::dvec3& direction) const;

  /// Calls `visit(offset)` for each copy of `contents` that overlaps the box. Without repetition it always calls it
  /// once.
  template <class Visit>
  void forEachOverlap(const Aabb& contents, const Aabb& box, Visit&& visit) const {
    if (!isPeriodic()) return visit(glm::dvec3(0));
    for (const glm::dvec3& offset : overlappingOffsets(contents, box)) visit(offset);
  }

  /// Calls `visit(offset, from, to)` for each cell that a ray passes, with the distances at which it enters and leaves.
  /// It stops when that returns true, at `maxDistance`, or after `repeats` cells along an axis.
  void forEachCellAlong(const glm::dvec3& origin, const glm::dvec3& direction, double maxDistance,
                        const std::function<bool(const glm::dvec3&, double, double)>& visit) const;

  bool operator==(const Lattice&) const = default;

 private:
  std::vector<glm::dvec3> offsetsWithin(const glm::dvec3& point, const glm::ivec3& counts) const;
  std::vector<glm::dvec3> overlappingOffsets(const Aabb& contents, const Aabb& box) const;
};

}  // namespace limen::renderer
