// Checks for mask IDs that are reserved, or shared by two portals of one space.
#include <map>

#include "editor/checks/checks.h"
#include "editor/engine/level/mask_ids.h"

namespace limen::checks {

void checkMaskIds(const Level& level, Problems& problems) {
  std::map<std::pair<Id, int>, const Portal*> owners;
  for (const Portal* portal : level.portals.inOrder()) {
    if (!portal->maskId) continue;
    Portal assigned = *portal;
    assigned.maskId.reset();
    const Fix fix = portalFix("Assign a Free ID", assigned);
    if (isReserved(level, *portal->maskId)) {
      problems.push_back(makeWarning(*portal, "reserved-mask-id",
                                     "has mask ID " + std::to_string(*portal->maskId) + ", which is reserved", fix));
    }
    const auto [owner, isFirst] = owners.emplace(std::pair(portal->space, *portal->maskId), portal);
    if (isFirst) continue;
    problems.push_back(makeWarning(*portal, "shared-mask-id",
                                   "shares mask ID " + std::to_string(*portal->maskId) + " with " +
                                       inQuotes(owner->second->id) + " in space " + inQuotes(portal->space),
                                   fix));
  }
}

}  // namespace limen::checks
