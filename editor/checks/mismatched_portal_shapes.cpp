// Checks that both ends of a link have the same shape. Their sizes may differ, which scales the player.
#include "editor/checks/checks.h"
#include "editor/edits/portal_edits.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/properties/properties.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

std::string outlineNameOf(const Portal& portal) {
  return std::get<std::string>(findProperty(Kind::portal, "outline")->get(portal));
}

bool outlinesMatch(const Portal& entrance, const Portal& exit) {
  if (entrance.outline != exit.outline || entrance.outline != Outline::polygon) return entrance.outline == exit.outline;
  const auto isNear = [](const glm::dvec2& one, const glm::dvec2& other) { return glm::distance(one, other) < 0.005; };
  return std::ranges::is_permutation(counterpartOf(entrance).points, exit.points, isNear);
}

}  // namespace

void checkPortalShapes(const Level& level, Problems& problems) {
  level.portals.forEach([&](const Portal& entrance) {
    if (!isPrimaryEnd(level, entrance)) return;
    const Portal& exit = *exitOf(level, entrance);
    const double width = entrance.size.x * warpScale(entrance, exit);
    if (std::abs(exit.size.x / width - 1) > 0.01) {
      Portal fitted = exit;
      fitted.size.x = roundNoise(width);
      addWarning(problems, exit, "unequal-proportions",
                 "is " + lengthText(exit.size.x) + " wide, but needs " + lengthText(width) +
                     " to have the proportions of " + inQuotes(entrance.id),
                 portalFix("Match the Proportions", fitted));
    }
    if (outlinesMatch(entrance, exit)) return;
    Portal shaped = exit;
    shaped.outline = entrance.outline;
    shaped.points = counterpartOf(entrance).points;
    addWarning(problems, exit, "unequal-outlines",
               entrance.outline == exit.outline
                   ? "has vertices that do not match those of " + inQuotes(entrance.id)
                   : "has the outline " + inQuotes(outlineNameOf(exit)) + ", but " + inQuotes(entrance.id) + " has " +
                         inQuotes(outlineNameOf(entrance)),
               &exit == &entrance ? Fix() : portalFix("Match the Outline", shaped));
  });
}

}  // namespace limen::checks
