// The checks, one to a file. Each adds what it finds. A new one is declared here and listed in problems.cpp.
#pragma once

#include "editor/checks/problems.h"
#include "editor/level/value_text.h"

namespace limen {

using Problems = std::vector<Problem>;

void checkLinks(const Level& level, Problems& problems);
void checkMaskIds(const Level& level, Problems& problems);
void checkNames(const Level& level, Problems& problems);
void checkSpawn(const Level& level, Problems& problems);
void checkAssets(const Level& level, Problems& problems);

/// Its message names the thing and goes on with `predicate`: "portal 'door' has no link".
template <class Thing>
Problem problemWith(const Thing& thing, Severity severity, const std::string& code, const std::string& predicate) {
  const Ref ref = refOf(thing);
  return {severity,         code, ref, thing.id, nameOf(ref.kind) + (" " + inQuotes(thing.id)) + " " + predicate,
          thing.notes.place};
}

}  // namespace limen
