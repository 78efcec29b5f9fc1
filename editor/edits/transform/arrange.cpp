#include "editor/edits/transform/arrange.h"

#include "editor/edits/brushes/texture_lock.h"
#include "editor/edits/transform/face_attachment.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

struct Extent {
  Ref ref;
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();
};

/// Of each selected entry that has a position, along a direction.
std::vector<Extent> extentsOf(const Level& level, const Selection& selection, const Id& space,
                              const glm::dvec3& direction) {
  std::vector<Extent> extents;
  for (const Ref& ref : selection) {
    const Aabb box = boundsOf(level, {ref}, space);
    if (box.empty()) continue;
    const double half = glm::dot(box.size(), glm::abs(direction)) / 2;
    extents.push_back({ref, glm::dot(box.centre(), direction) - half, glm::dot(box.centre(), direction) + half});
  }
  return extents;
}

}  // namespace

void mirrorSelection(Level& level, const Selection& selection, const Id& space, const Plane& plane) {
  const Level before = level;
  const glm::dmat3 reflection = glm::dmat3(1) - 2.0 * glm::outerProduct(plane.normal, plane.normal);
  const glm::dmat4 matrix = translation(plane.normal * (2 * plane.offset)) * glm::dmat4(reflection);
  Selection entries = withContents(before, selection);
  std::erase_if(entries, [&](const Ref& ref) { return spaceOf(before, ref) != space || isLocked(before, ref); });
  entries = withFollowers(followersIn(before), std::move(entries));
  std::ranges::move(attachmentsOn(before, entries), std::back_inserter(entries));
  for (const Ref& ref : std::set(entries.begin(), entries.end())) transform(level, ref, matrix);
  transformMotions(level, entries, matrix);
}

Result<> alignSelection(Level& level, const Selection& selection, const Id& space, const glm::dvec3& direction,
                        double where) {
  const std::vector<Extent> extents = extentsOf(level, selection, space, direction);
  if (extents.size() < 2) return fail("Select the entries to move, and then the one to line them up with.");
  const double goal = glm::mix(extents.back().min, extents.back().max, where);
  for (const Extent& extent : std::span(extents).first(extents.size() - 1))
    transformSelection(level, {extent.ref}, space,
                       translation(direction * (goal - glm::mix(extent.min, extent.max, where))));
  return {};
}

Result<> distributeSelection(Level& level, const Selection& selection, const Id& space, const glm::dmat3& axes) {
  const auto middleOf = [](const Extent& extent) { return extent.min + extent.max; };
  const auto spreadAlong = [&](const glm::dvec3& axis) {
    const std::vector<Extent> extents = extentsOf(level, selection, space, axis);
    return extents.empty()
               ? 0
               : middleOf(std::ranges::max(extents, {}, middleOf)) - middleOf(std::ranges::min(extents, {}, middleOf));
  };
  const glm::dvec3 direction = std::ranges::max({axes[0], axes[1], axes[2]}, {}, spreadAlong);
  std::vector<Extent> extents = extentsOf(level, selection, space, direction);
  if (extents.size() < 3) return fail("Select three entries or more.");
  std::ranges::stable_sort(extents, {}, middleOf);
  double gaps = extents.back().max - extents.front().min;
  for (const Extent& extent : extents) gaps -= extent.max - extent.min;
  double next = extents.front().min;
  for (const Extent& extent : extents) {
    transformSelection(level, {extent.ref}, space, translation(direction * (next - extent.min)));
    next += extent.max - extent.min + gaps / static_cast<double>(extents.size() - 1);
  }
  return {};
}

}  // namespace limen::inline edits
