// Checks for a wrap that does nothing, and for things that lie cells away from the home cell or span many.
#include "editor/checks/checks.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"

namespace limen::checks {
namespace {

/// Its copies are drawn around the cell that it lies in, so those on one side of the viewer would be missing.
template <class T>
void checkNearHomeCell(const Level& level, const T& entry, const Aabb& bounds, Problems& problems) {
  const Lattice lattice = latticeOf(level, entry.space);
  if (!lattice.isPeriodic() || !entry.owner.empty()) return;
  const glm::dvec3 periods = glm::abs(lattice.toPeriods() * bounds.centre());
  if (std::max({periods.x, periods.y, periods.z}) <= 1.5) return;
  const auto move = [ref = refOf(entry), space = entry.space, offset = lattice.offsetAt(bounds.centre())](
                        Level& draft) { transformSelection(draft, {ref}, space, translation(-offset)); };
  addWarning(problems, entry, "outside-cell", "lies cells away from the origin, so some of its copies are not seen",
             {"Move to the Home Cell", move});
}

}  // namespace

void checkWrap(const Level& level, Problems& problems) {
  bool anyWraps = false;
  level.spaces.forEach([&](const Space& space) {
    if (!space.wrap) return;
    const Lattice lattice = latticeOf(space);
    anyWraps = anyWraps || lattice.isPeriodic();
    if (!lattice.isPeriodic()) {
      addWarning(problems, space, "idle-wrap", "does not wrap, because every period of its 'wrap.size' is 0");
    } else if (lattice.shear != space.wrap->offset) {
      addWarning(problems, space, "idle-wrap",
                 "ignores some of its 'wrap.offset', which must lie across an axis that wraps");
    }
  });
  if (!anyWraps) return;
  level.objects.forEach([&](const Object& object) {
    const Aabb bounds = boundsOf(object);
    checkNearHomeCell(level, object, bounds, problems);
    const glm::dvec3 periods = glm::abs(latticeOf(level, object.space).toPeriods() * bounds.size());
    if (!object.cut() && std::max({periods.x, periods.y, periods.z}) > 3)
      addWarning(problems, object, "spans-cells",
                 "is over three periods long, so its copies overlap and slow play down");
  });
  const auto checkPoint = [&](const auto& entry) {
    checkNearHomeCell(level, entry, {entry.position, entry.position}, problems);
  };
  level.portals.forEach(checkPoint);
  level.lights.forEach(checkPoint);
  level.volumes.forEach(checkPoint);
}

}  // namespace limen::checks
