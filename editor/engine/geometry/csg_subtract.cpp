#include "editor/engine/geometry/csg_subtract.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

namespace limen::inline geometry {
namespace {

/// A hole's planes split a solid from end to end, and later holes split those pieces again. With more holes than this,
/// the solids are first split by planes that run between the holes.
constexpr std::size_t kMaxUnsplitHoles = 32;
constexpr double kMinSplitGap = 1e-3;

struct Hole {
  const Solid* solid;
  Aabb bounds;
};

/// The axis-aligned plane through a gap between the holes that divides them most evenly.
std::optional<Plane> splitPlaneOf(std::vector<Hole> holes) {
  std::optional<Plane> plane;
  std::size_t bestBalance = 0;
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::sort(holes, {}, [axis](const Hole& hole) { return hole.bounds.min[axis]; });
    Aabb before;
    for (std::size_t index = 0; index < holes.size(); before.include(holes[index++].bounds)) {
      const std::size_t balance = std::min(index, holes.size() - index);
      const double next = holes[index].bounds.min[axis];
      if (balance <= bestBalance || next - before.max[axis] < kMinSplitGap) continue;
      bestBalance = balance;
      plane = Plane{glm::dmat3(1)[axis], (before.max[axis] + next) / 2};
    }
  }
  return plane;
}

void subtractRecursively(std::vector<Solid> solids, const std::vector<Hole>& holes, bool shouldSplit,
                         const std::stop_token& stop, std::vector<Solid>& pieces) {
  if (const std::optional<Plane> plane = shouldSplit ? splitPlaneOf(holes) : std::nullopt) {
    for (const Plane& side : {*plane, plane->flipped()}) {
      std::vector<Solid> halves;
      for (const Solid& solid : solids) {
        if (Solid half = clipped(solid, side); !half.faces.empty()) halves.push_back(std::move(half));
      }
      std::vector<Hole> holesOnSide;
      std::ranges::copy_if(holes, std::back_inserter(holesOnSide),
                           [&](const Hole& hole) { return side.distanceTo(hole.bounds.centre()) < 0; });
      subtractRecursively(std::move(halves), holesOnSide, true, stop, pieces);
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

std::vector<Solid> subtractHoles(std::vector<Solid> solids, const std::vector<Solid>& holes,
                                 const std::stop_token& stop) {
  std::vector<Hole> withBounds;
  withBounds.reserve(holes.size());
  for (const Solid& hole : holes) withBounds.push_back({&hole, boundsOf(hole)});
  std::vector<Solid> pieces;
  subtractRecursively(std::move(solids), withBounds, holes.size() > kMaxUnsplitHoles, stop, pieces);
  std::erase_if(pieces, [](const Solid& piece) { return piece.faces.empty(); });
  return pieces;
}

}  // namespace limen::inline geometry
