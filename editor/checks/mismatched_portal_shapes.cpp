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

bool outlinesMatch(const Portal& entry, const Portal& exit) {
  if (entry.outline != exit.outline || entry.outline != Outline::polygon) return entry.outline == exit.outline;
  const auto isNear = [](const glm::dvec2& one, const glm::dvec2& other) { return glm::distance(one, other) < 0.005; };
  return std::ranges::is_permutation(counterpartOf(entry).points, exit.points, isNear);
}

}  // namespace

void checkPortalShapes(const Level& level, Problems& problems) {
  level.portals.forEach([&](const Portal& entry) {
    if (!isPrimaryEnd(level, entry)) return;
    const Portal& exit = *exitOf(level, entry);
    const double width = entry.size.x * warpScale(entry, exit);
    if (std::abs(exit.size.x / width - 1) > 0.01) {
      Portal fitted = exit;
      fitted.size.x = roundNoise(width);
      addWarning(problems, exit, "unequal-proportions",
                 "is " + lengthText(exit.size.x) + " wide, but needs " + lengthText(width) +
                     " to have the proportions of " + inQuotes(entry.id),
                 portalFix("Match the Proportions", fitted));
    }
    if (outlinesMatch(entry, exit)) return;
    Portal shaped = exit;
    shaped.outline = entry.outline;
    shaped.points = counterpartOf(entry).points;
    addWarning(problems, exit, "unequal-outlines",
               entry.outline == exit.outline ? "has vertices that do not match those of " + inQuotes(entry.id)
                                             : "has the outline " + inQuotes(outlineNameOf(exit)) + ", but " +
                                                   inQuotes(entry.id) + " has " + inQuotes(outlineNameOf(entry)),
               &exit == &entry ? Fix() : portalFix("Match the Outline", shaped));
  });
}

}  // namespace limen::checks
