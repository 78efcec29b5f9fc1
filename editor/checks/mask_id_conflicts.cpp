// Portals of one space that were given the same mask ID, and those that were given a reserved one.
#include <map>

#include "editor/checks/checks.h"
#include "editor/engine/level/mask_ids.h"

namespace limen::checks {

void checkMaskIds(const Level& level, Problems& problems) {
  std::map<std::pair<Id, int>, const Portal*> holders;
  for (const Portal* portal : level.portals.inOrder()) {
    if (!portal->maskId) continue;
    Portal assigned = *portal;
    assigned.maskId.reset();
    const Fix fix = becomingPortal("Assign a Free ID", assigned);
    if (isReserved(level, *portal->maskId)) {
      problems.push_back(problemWith(*portal, Severity::warning, "reserved-mask-id",
                                     "has mask ID " + std::to_string(*portal->maskId) + ", which is reserved", fix));
    }
    const auto [holder, isFirst] = holders.emplace(std::pair(portal->space, *portal->maskId), portal);
    if (isFirst) continue;
    problems.push_back(problemWith(*portal, Severity::warning, "shared-mask-id",
                                   "shares mask ID " + std::to_string(*portal->maskId) + " with " +
                                       inQuotes(holder->second->id) + " in space " + inQuotes(portal->space),
                                   fix));
  }
}

}  // namespace limen::checks
