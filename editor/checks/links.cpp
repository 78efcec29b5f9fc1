// Portals that lead nowhere.
#include "editor/checks/checks.h"

namespace limen {

void checkLinks(const Level& level, Problems& problems) {
  level.portals.forEach([&](const Portal& portal) {
    if (exitOf(level, portal)) return;
    if (!portal.link.empty()) {
      const char* what = level.objects.contains(portal.link) ? "is an object, not a portal" : "does not exist";
      problems.push_back(
          problemWith(portal, Severity::error, "broken-link", "links to " + inQuotes(portal.link) + ", which " + what));
    } else {
      problems.push_back(
          problemWith(portal, Severity::warning, "unlinked-portal", "has no link, so it is a solid panel"));
    }
  });
}

}  // namespace limen
