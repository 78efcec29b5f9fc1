#include "editor/engine/geometry/csg_subtract.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

namespace limen::inline geometry {
namespace {

/// A hole's planes split a solid from end to end, and later holes split those pieces again. If the holes have more
/// faces than this in all, the solids are first split into cells that have few holes each.
constexpr std::size_t kMaxUnsplitFaces = 192;
constexpr double kMinSplitGap = 1e-3;

struct Hole {
  const Solid* solid;
  Aabb bounds;
};

/// The axis-aligned plane through a gap between the holes that divides them most evenly.
std::optional<Plane> planeBetween(std::vector<Hole> holes) {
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

std::vector<Hole> holesBehind(const std::vector<Hole>& holes, const Plane& plane) {
  std::vector<Hole> behind;
  std::ranges::copy_if(holes, std::back_inserter(behind), [&](const Hole& hole) {
    return plane.distanceTo(hole.bounds.centre()) < glm::dot(glm::abs(plane.normal), hole.bounds.size() / 2.0);
  });
  return behind;
}

/// For holes that overlap: an axis-aligned plane that leaves far fewer on each side, though it crosses some.
std::optional<Plane> planeThrough(std::vector<Hole> holes) {
  std::optional<Plane> best;
  std::size_t bestCount = holes.size() * 3 / 4 + 1;
  for (int axis = 0; axis < 3 && holes.size() > 2; ++axis) {
    std::ranges::sort(holes, {}, [axis](const Hole& hole) { return hole.bounds.centre()[axis]; });
    const Aabb& middle = holes[holes.size() / 2].bounds;
    // Not quite the centre, where a round hole has an edge that the plane could graze.
    const Plane plane{glm::dmat3(1)[axis], middle.centre()[axis] + 0.0137 * middle.size()[axis]};
    const std::size_t count = std::max(holesBehind(holes, plane).size(), holesBehind(holes, plane.flipped()).size());
    if (count >= bestCount) continue;
    bestCount = count;
    best = plane;
  }
  return best;
}

std::optional<Plane> splitPlaneOf(const std::vector<Hole>& holes) {
  const std::optional<Plane> plane = planeBetween(holes);
  return plane ? plane : planeThrough(holes);
}

void subtractRecursively(std::vector<Solid> solids, const std::vector<Hole>& holes, bool shouldSplit,
                         const std::stop_token& stop, std::vector<Solid>& pieces) {
  if (const std::optional<Plane> plane = shouldSplit ? splitPlaneOf(holes) : std::nullopt) {
    for (const Plane& side : {*plane, plane->flipped()}) {
      std::vector<Solid> halves;
      for (const Solid& solid : solids) {
        if (Solid half = clipped(solid, side); !half.faces.empty()) halves.push_back(std::move(half));
      }
      subtractRecursively(std::move(halves), holesBehind(holes, side), true, stop, pieces);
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
  std::size_t faces = 0;
  for (const Solid& hole : holes) {
    withBounds.push_back({&hole, boundsOf(hole)});
    faces += hole.faces.size();
  }
  std::vector<Solid> pieces;
  subtractRecursively(std::move(solids), withBounds, faces > kMaxUnsplitFaces, stop, pieces);
  std::erase_if(pieces, [](const Solid& piece) { return piece.faces.empty(); });
  return pieces;
}

}  // namespace limen::inline geometry
