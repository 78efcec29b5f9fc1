// A level that does not say where play starts.
#include "editor/checks/checks.h"
#include "editor/level/remarks.h"

namespace limen {

void checkSpawn(const Level& level, Problems& problems) {
  const auto add = [&](Severity severity, const char* code, const std::string& message) {
    problems.push_back({severity, code, {}, "spawn", message, placeOfKey(level.settings, "spawn")});
  };
  const std::optional<Spawn>& spawn = level.settings.spawn;
  if (spawn && !spawn->space.empty() && !level.spaces.contains(spawn->space)) {
    add(Severity::error, "missing-space",
        "the spawn is in the space " + inQuotes(spawn->space) + ", which does not exist");
  } else if (level.spaces.empty()) {
    add(Severity::warning, "no-spawn", "the level has no space for play to start in");
  } else if (!spawn) {
    add(Severity::warning, "no-spawn",
        "the level has no spawn, so play starts at the origin of " + inQuotes(spawnOf(level).space));
  }
}

}  // namespace limen
