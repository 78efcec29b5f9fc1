// Doorways whose floors do not meet.
#include "editor/checks/checks.h"
#include "editor/edits/add_remove.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

/// In the player's heights: 4.5 cm. A carpet is thinner.
constexpr double kUnnoticedStep = 0.025;

Fix floorUnder(const Portal& exit, const glm::dvec3& up) {
  Object landing;
  landing.id = exit.id + "-landing";
  landing.space = exit.space;
  landing.size = tidy(glm::dvec3(1.5 * exit.size.x, 0.1 * exit.size.y, exit.size.y));
  const glm::dvec3 ahead = glm::normalize(frontOf(exit) - up * glm::dot(frontOf(exit), up));
  setPose(landing,
          poseFrom(sillOf(exit, up) + (ahead * landing.size.z - up * landing.size.y) / 2.0, facing(ahead, up)));
  return {"Add a Landing", [landing](Level& level) { addObject(level, landing); }};
}

}  // namespace

void checkSeams(const Reachability& traffic, Problems& problems) {
  const Level& level = traffic.level();
  const Geometry& geometry = traffic.geometry();
  std::set<Id> told;
  for (const Portal* entry : level.portals.inOrder()) {
    const Portal* exit = exitOf(level, *entry);
    const std::vector<Arrival> entrants = exit ? traffic.entrantsOf(*entry) : std::vector<Arrival>();
    const auto in =
        std::ranges::find_if(entrants, [&](const Arrival& one) { return isDoorway(geometry, *entry, one); });
    if (in == entrants.end() || (told.contains(entry->id) && exit->link == entry->id)) continue;
    // A player who is tipped over expects no floor, and one who floats needs none.
    const Arrival out = afterPassing(level, *entry, *in);
    const bool floats = !entry->carryGravity && level.spaces.find(exit->space)->gravity == glm::dvec3(0);
    if (floats || glm::dot(rotationOf(warpOf(*entry, *exit)) * in->up, out.up) < 0.99) continue;

    const std::optional<double> beyond = floorUnderSill(geometry, *exit, out.up);
    const std::string from = " for a player who comes in at " + inQuotes(entry->id);
    if (!beyond) {
      problems.push_back(warningOf(*exit, "drop-at-seam", "has no floor before it" + from, floorUnder(*exit, out.up)));
      told.insert(exit->id);
      continue;
    }
    const double drop = *beyond - floorUnderSill(geometry, *entry, in->up).value_or(0) * warpScale(*entry, *exit);
    const bool isCovered = -*beyond >= glm::dot(exit->position - sillOf(*exit, out.up), out.up);
    if (isCovered || std::abs(drop) <= kUnnoticedStep * level.settings.player.height * out.scale) continue;
    // Of two sills, the one that is further from its floor is the one to move.
    const bool movesExit = 2 * std::abs(*beyond) >= std::abs(drop);
    Portal moved = movesExit ? *exit : *entry;
    moved.position = tidy(moved.position + (movesExit ? -out.up * drop : in->up * drop / warpScale(*entry, *exit)));
    const bool isDrop = drop > level.settings.player.stepHeight * out.scale;
    const std::string what = isDrop ? "a drop" : drop > 0 ? "a step down" : "a step up";
    problems.push_back(warningOf(*exit, isDrop ? "drop-at-seam" : "step-at-seam",
                                 ("has " + what).append(" of ").append(lengthText(std::abs(drop))).append(from),
                                 becomingPortal("Level the Floors", moved)));
    told.insert(exit->id);
  }
}

}  // namespace limen::checks
