#include "editor/geometry/cuts.h"

#include "editor/geometry/carving.h"
#include "editor/geometry/shapes.h"
#include "editor/level/warp.h"

namespace limen {

bool liesInside(const Object& object, const Object& cut) {
  const Bounds outer = boundsOf(cut).grown(kFlush);
  if (!outer.contains(object.position)) return false;
  const glm::dmat4 intoCut = glm::inverse(poseOf(cut)) * poseOf(object);
  const Bounds cutBox = localBoundsOf(cut).grown(kFlush);
  std::vector<Solid> solids = solidsOf(object);
  for (Solid& solid : solids) {
    solid = transformed(solid, intoCut);
    const Bounds box = boundsOf(solid);
    if (!cutBox.contains(box.low) || !cutBox.contains(box.high)) return false;
  }
  return carved(std::move(solids), solidsOf(cut)).empty();
}

bool cutApplies(const Object& cut, const Object& object, bool objectMovesInPlay) {
  if (!canBeCut(object) || object.space != cut.space) return false;
  if (cut.only) return std::ranges::count(*cut.only, object.id) > 0;
  return !object.body && !objectMovesInPlay && !liesInside(object, cut);
}

}  // namespace limen
