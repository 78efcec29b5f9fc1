// Links whose two ends are not the same shape. One may be larger: that is how the player is scaled.
#include "editor/checks/checks.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/properties/properties.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

std::string outlineNameOf(const Portal& portal) {
  return std::get<std::string>(findProperty(Kind::portal, "outline")->get(portal));
}

/// The warp turns an outline over.
std::vector<glm::dvec2> mirroredPointsOf(const Portal& portal) {
  std::vector<glm::dvec2> points(portal.points.rbegin(), portal.points.rend());
  for (glm::dvec2& point : points) point.x = 0 - point.x;
  return points;
}

bool haveOneOutline(const Portal& entry, const Portal& exit) {
  if (entry.outline != exit.outline || entry.outline != Outline::polygon) return entry.outline == exit.outline;
  const auto isNear = [](const glm::dvec2& one, const glm::dvec2& other) { return glm::distance(one, other) < 0.005; };
  return std::ranges::is_permutation(mirroredPointsOf(entry), exit.points, isNear);
}

}  // namespace

void checkEnds(const Level& level, Problems& problems) {
  level.portals.forEach([&](const Portal& entry) {
    if (!speaksForLink(level, entry)) return;
    const Portal& exit = *exitOf(level, entry);
    const double width = entry.size.x * warpScale(entry, exit);
    if (std::abs(exit.size.x / width - 1) > 0.01) {
      Portal fitted = exit;
      fitted.size.x = tidy(width);
      problems.push_back(warningOf(exit, "unequal-proportions",
                                   "is " + lengthText(exit.size.x) + " wide, but needs " + lengthText(width) +
                                       " to have the proportions of " + inQuotes(entry.id),
                                   becomingPortal("Match the Proportions", fitted)));
    }
    if (haveOneOutline(entry, exit)) return;
    Portal shaped = exit;
    shaped.outline = entry.outline;
    shaped.points = mirroredPointsOf(entry);
    problems.push_back(warningOf(exit, "unequal-outlines",
                                 entry.outline == exit.outline
                                     ? "has corners that do not meet those of " + inQuotes(entry.id)
                                     : "has the outline " + inQuotes(outlineNameOf(exit)) + ", but " +
                                           inQuotes(entry.id) + " has " + inQuotes(outlineNameOf(entry)),
                                 &exit == &entry ? Fix() : becomingPortal("Match the Outline", shaped)));
  });
}

}  // namespace limen::checks
