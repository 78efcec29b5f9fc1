#include "editor/engine/geometry/csg_subtract.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

namespace limen::inline geometry {
namespace {

/// A hole's sides split a solid from end to end, and later holes split those pieces again. Beyond so many, the solids
/// are first parted between the holes.
constexpr std::size_t kMaxHolesUnparted = 32;
constexpr double kNarrowestGap = 1e-3;

struct Hole {
  const Solid* solid;
  Aabb bounds;
};

/// Across an axis, through the gap between the holes that parts them most evenly.
std::optional<Plane> partingOf(std::vector<Hole> holes) {
  std::optional<Plane> parting;
  std::size_t mostOnSmallerSide = 0;
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::sort(holes, {}, [axis](const Hole& hole) { return hole.bounds.low[axis]; });
    Aabb before;
    for (std::size_t index = 0; index < holes.size(); before.include(holes[index++].bounds)) {
      const std::size_t onSmallerSide = std::min(index, holes.size() - index);
      const double next = holes[index].bounds.low[axis];
      if (onSmallerSide <= mostOnSmallerSide || next - before.high[axis] < kNarrowestGap) continue;
      mostOnSmallerSide = onSmallerSide;
      parting = Plane{glm::dmat3(1)[axis], (before.high[axis] + next) / 2};
    }
  }
  return parting;
}

void carve(std::vector<Solid> solids, const std::vector<Hole>& holes, bool parts, const std::stop_token& stop,
           std::vector<Solid>& pieces) {
  if (const std::optional<Plane> parting = parts ? partingOf(holes) : std::nullopt) {
    for (const Plane& side : {*parting, parting->flipped()}) {
      std::vector<Solid> halves;
      for (const Solid& solid : solids) {
        if (Solid half = clipped(solid, side); !half.faces.empty()) halves.push_back(std::move(half));
      }
      std::vector<Hole> inThem;
      std::ranges::copy_if(holes, std::back_inserter(inThem),
                           [&](const Hole& hole) { return side.distanceTo(hole.bounds.centre()) < 0; });
      carve(std::move(halves), inThem, true, stop, pieces);
    }
    return;
  }
  for (const Hole& hole : holes) {
    if (stop.stop_requested()) return;
    for (Solid& solid : std::exchange(solids, {})) {
      if (boundsOf(solid).overlaps(hole.bounds)) {
        std::ranges::move(subtract(solid, *hole.solid), std::back_inserter(solids));
      } else {
        solids.push_back(std::move(solid));
      }
    }
  }
  std::ranges::move(solids, std::back_inserter(pieces));
}

}  // namespace

std::vector<Solid> carved(std::vector<Solid> solids, const std::vector<Solid>& holes, const std::stop_token& stop) {
  std::vector<Hole> measured;
  measured.reserve(holes.size());
  for (const Solid& hole : holes) measured.push_back({&hole, boundsOf(hole)});
  std::vector<Solid> pieces;
  carve(std::move(solids), measured, holes.size() > kMaxHolesUnparted, stop, pieces);
  std::erase_if(pieces, [](const Solid& piece) { return piece.faces.empty(); });
  return pieces;
}

}  // namespace limen::inline geometry
