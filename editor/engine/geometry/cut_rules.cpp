#include "editor/engine/geometry/cut_rules.h"

#include "editor/engine/geometry/csg_subtract.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {

bool liesInside(const Object& object, const Object& cut) {
  const Aabb outer = boundsOf(cut).grown(kFlushTolerance);
  if (!outer.contains(object.isFreeShape() ? boundsOf(object).centre() : object.position)) return false;
  const glm::dmat4 toCut = glm::inverse(poseOf(cut)) * poseOf(object);
  const Aabb cutBox = localBoundsOf(cut).grown(kFlushTolerance);
  std::vector<Solid> solids = solidsOf(object);
  for (Solid& solid : solids) {
    solid = transformed(solid, toCut);
    const Aabb box = boundsOf(solid);
    if (!cutBox.contains(box.min) || !cutBox.contains(box.max)) return false;
  }
  return subtractHoles(std::move(solids), solidsOf(cut)).empty();
}

bool cutApplies(const Object& cut, const Object& object, bool objectMovesInPlay) {
  if (!canBeCut(object) || object.space != cut.space) return false;
  if (cut.cutTargets()) return std::ranges::count(*cut.cutTargets(), object.id) > 0;
  return !object.body() && !objectMovesInPlay && !liesInside(object, cut);
}

}  // namespace limen::inline geometry
