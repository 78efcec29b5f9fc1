// Checks for mask IDs that are reserved, or shared by two portals of one space.
#include <map>

#include "editor/checks/checks.h"
#include "editor/engine/level/mask_ids.h"

namespace limen::checks {

void checkMaskIds(const Level& level, Problems& problems) {
  std::map<std::pair<Id, int>, Id> owners;
  for (const Portal* portal : level.portals.inOrder()) {
    if (!portal->maskId) continue;
    Portal assigned = *portal;
    assigned.maskId.reset();
    const Fix fix = portalFix("Assign a Free ID", assigned);
    const std::string mask = "mask ID " + std::to_string(*portal->maskId);
    if (isReserved(level, *portal->maskId)) {
      addWarning(problems, *portal, "reserved-mask-id", "has " + mask + ", which is reserved", fix);
    }
    const auto [owner, isFirst] = owners.emplace(std::pair(portal->space, *portal->maskId), portal->id);
    if (isFirst) continue;
    addWarning(problems, *portal, "shared-mask-id",
               "shares " + mask + " with " + inQuotes(owner->second) + " in space " + inQuotes(portal->space), fix);
  }
}

}  // namespace limen::checks
