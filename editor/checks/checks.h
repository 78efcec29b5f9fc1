// The individual checks. Each appends the problems that it finds. Declare a new one here and list it in problems.cpp.
#pragma once

#include "editor/checks/analysis/reachability.h"
#include "editor/checks/problems.h"
#include "editor/engine/level/value_text.h"

namespace limen::checks {

using Problems = std::vector<Problem>;

void checkLinks(const Level& level, Problems& problems);
void checkPortalShapes(const Level& level, Problems& problems);
void checkMaskIds(const Level& level, Problems& problems);
void checkReferences(const Level& level, Problems& problems);
void checkSpawn(const Level& level, Problems& problems);
void checkAssets(const Level& level, Problems& problems);
void checkRules(const Level& level, Problems& problems);
void checkEffects(const Level& level, Problems& problems);
void checkMotion(const Level& level, Problems& problems);
void checkWrap(const Level& level, Problems& problems);

void checkLinkedFiles(const Level& level, Problems& problems);
void checkOverrides(const Level& level, Problems& problems);
void checkEntities(const Level& level, Problems& problems);

// These need the level's geometry.
void checkMounting(const Reachability& reachability, Problems& problems);
void checkDoorways(const Reachability& reachability, Problems& problems);
void checkCutTargets(const Reachability& reachability, Problems& problems);
void checkOverlaps(const Reachability& reachability, Problems& problems);
void checkExits(const Reachability& reachability, Problems& problems);
void checkFloorHeights(const Reachability& reachability, Problems& problems);
void checkSpawnFloor(const Reachability& reachability, Problems& problems);
void checkReachability(const Reachability& reachability, Problems& problems);
void checkSeams(const Reachability& reachability, Problems& problems);
void checkLoops(const Reachability& reachability, Problems& problems);

/// The message is the entry's kind and id followed by `detail`: "portal 'door' has no link".
template <class T>
void addProblem(Problems& problems, const T& entry, Severity severity, const std::string& code,
                const std::string& detail, Fix fix = {}) {
  const Ref ref = refOf(entry);
  const std::string message = kindNameOf(ref.kind, entry) + (" " + inQuotes(entry.id)) + " " + detail;
  problems.push_back({severity, code, ref, entry.id, message, std::move(fix)});
}

template <class T>
void addWarning(Problems& problems, const T& entry, const std::string& code, const std::string& detail, Fix fix = {}) {
  addProblem(problems, entry, Severity::warning, code, detail, std::move(fix));
}

/// A fix that stores `portal` in the level.
inline Fix portalFix(const std::string& name, const Portal& portal) {
  return {name, [portal](Level& level) { level.portals.put(portal); }};
}

/// The object that leaves the player no room anywhere in front of the portal; null if there is room.
const Object* blockerOf(const Geometry& geometry, const Portal& exit, const Arrival& arrival);

/// A portal behind glass is only meant to be seen through, and is not reported as blocked.
inline bool isGlass(const Level& level, const Object& object) {
  const Material* material = level.materials.find(object.material());
  return material && material->blend != Blend::opaque;
}

/// Whether problems of this portal's link are reported from this end. Only one end of a pair is primary.
bool isPrimaryEnd(const Level& level, const Portal& entrance);

}  // namespace limen::checks
