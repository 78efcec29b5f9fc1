// The checks, one to a file. Each adds what it finds. A new one is declared here and listed in problems.cpp.
#pragma once

#include "editor/checks/analysis/reachability.h"
#include "editor/checks/problems.h"
#include "editor/engine/level/value_text.h"

namespace limen::checks {

using Problems = std::vector<Problem>;

void checkLinks(const Level& level, Problems& problems);
void checkEnds(const Level& level, Problems& problems);
void checkMaskIds(const Level& level, Problems& problems);
void checkNames(const Level& level, Problems& problems);
void checkSpawn(const Level& level, Problems& problems);
void checkAssets(const Level& level, Problems& problems);
void checkRules(const Level& level, Problems& problems);
void checkEffects(const Level& level, Problems& problems);

// These look at its shapes.
void checkSeating(const Reachability& traffic, Problems& problems);
void checkDoorways(const Reachability& traffic, Problems& problems);
void checkCutTargets(const Reachability& traffic, Problems& problems);
void checkOverlaps(const Reachability& traffic, Problems& problems);
void checkExits(const Reachability& traffic, Problems& problems);
void checkSeams(const Reachability& traffic, Problems& problems);
void checkFooting(const Reachability& traffic, Problems& problems);
void checkReach(const Reachability& traffic, Problems& problems);
void checkLoops(const Reachability& traffic, Problems& problems);

/// Its message names the thing and goes on with `predicate`: "portal 'door' has no link".
template <class Thing>
Problem problemWith(const Thing& thing, Severity severity, const std::string& code, const std::string& predicate,
                    Fix fix = {}) {
  const Ref ref = refOf(thing);
  const std::string message = nameOf(ref.kind) + (" " + inQuotes(thing.id)) + " " + predicate;
  return {severity, code, ref, thing.id, message, std::move(fix)};
}

template <class Thing>
Problem warningOf(const Thing& thing, const std::string& code, const std::string& predicate, Fix fix = {}) {
  return problemWith(thing, Severity::warning, code, predicate, std::move(fix));
}

inline Problem spawnProblem(Severity severity, const char* code, const std::string& message, Fix fix) {
  return {severity, code, spawnRef(), "spawn", message, std::move(fix)};
}

/// A fix that leaves a portal as it is given.
inline Fix becomingPortal(const std::string& name, const Portal& portal) {
  return {name, [portal](Level& level) { level.portals.put(portal); }};
}

/// What leaves no room to pass anywhere in front of a portal; null if there is room.
const Object* blockerOf(const Geometry& geometry, const Portal& exit, const Arrival& arrival);

/// A portal behind glass is a window, and no mistake.
inline bool isGlass(const Level& level, const Object& object) {
  const Material* material = level.materials.find(object.material);
  return material && material->blend != Blend::opaque;
}

/// Whether a link is spoken of at this end of it: a pair has two, but is told of once.
bool speaksForLink(const Level& level, const Portal& entry);

}  // namespace limen::checks
