// Checks that the floors at the two ends of a link are at the same height.
#include "editor/checks/checks.h"
#include "editor/edits/add_remove.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

/// In player heights: 4.5 cm by default, which is more than a carpet.
constexpr double kStepTolerance = 0.025;

Fix addLandingFix(const Portal& exit, const glm::dvec3& up) {
  Object landing;
  landing.id = exit.id + "-landing";
  landing.space = exit.space;
  landing.edit().size = roundNoise(glm::dvec3(1.5 * exit.size.x, 0.1 * exit.size.y, exit.size.y));
  const glm::dvec3 ahead = glm::normalize(frontOf(exit) - up * glm::dot(frontOf(exit), up));
  setPose(landing, poseFrom(sillOf(exit, up) + (ahead * landing.size().z - up * landing.size().y) / 2.0,
                            lookRotation(ahead, up)));
  return {"Add a Landing", [landing](Level& level) { addObject(level, landing); }};
}

}  // namespace

void checkFloorHeights(const Reachability& reachability, Problems& problems) {
  const Level& level = reachability.level();
  const Geometry& geometry = reachability.geometry();
  std::set<Id> reported;
  for (const Portal* entrance : level.portals.inOrder()) {
    const Portal* exit = exitOf(level, *entrance);
    const std::vector<Arrival> arrivals = exit ? reachability.arrivalsAt(*entrance) : std::vector<Arrival>();
    const auto in =
        std::ranges::find_if(arrivals, [&](const auto& one) { return isDoorway(geometry, *entrance, one); });
    if (in == arrivals.end() || (reported.contains(entrance->id) && exit->link == entrance->id)) continue;
    // No floor is expected if the warp tilts the player, or if the exit's space has no gravity.
    const Arrival out = afterPassing(level, *entrance, *in);
    const bool floats = !entrance->carryGravity && level.spaces.find(exit->space)->gravity == glm::dvec3(0);
    if (floats || glm::dot(rotationOf(warpOf(*entrance, *exit)) * in->up, out.up) < 0.99) continue;

    const std::optional<double> exitFloor = floorUnderSill(geometry, *exit, out.up);
    const std::string from = " for a player who comes in at " + inQuotes(entrance->id);
    if (!exitFloor) {
      addWarning(problems, *exit, "drop-at-seam", "has no floor in front" + from, addLandingFix(*exit, out.up));
      reported.insert(exit->id);
      continue;
    }
    const double scale = warpScale(*entrance, *exit);
    const double drop = *exitFloor - floorUnderSill(geometry, *entrance, in->up).value_or(0) * scale;
    const bool isCovered = -*exitFloor >= glm::dot(exit->position - sillOf(*exit, out.up), out.up);
    if (isCovered || std::abs(drop) <= kStepTolerance * level.settings.player.height * out.scale) continue;
    // Move the end that is further from its floor.
    const bool movesExit = 2 * std::abs(*exitFloor) >= std::abs(drop);
    Portal moved = movesExit ? *exit : *entrance;
    moved.position = roundNoise(moved.position + (movesExit ? -out.up * drop : in->up * drop / scale));
    const bool isDrop = drop > level.settings.player.stepHeight * out.scale;
    const char* what = isDrop ? "has a drop of " : drop > 0 ? "has a step down of " : "has a step up of ";
    addWarning(problems, *exit, isDrop ? "drop-at-seam" : "step-at-seam", what + lengthText(std::abs(drop)) + from,
               portalFix("Level the Floors", moved));
    reported.insert(exit->id);
  }
}

}  // namespace limen::checks
