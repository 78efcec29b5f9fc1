// Checks for prefab and entity files that cannot be read, and for overrides of members that do not exist.
#include "editor/checks/checks.h"
#include "editor/engine/level/prefabs/members.h"

namespace limen::checks {

void checkLinkedFiles(const Level& level, Problems& problems) {
  for (const Prefab* prefab : level.prefabs.inOrder()) {
    if (!prefab->fileError.empty())
      addProblem(problems, *prefab, Severity::error, "unreadable-file", "cannot be read: " + prefab->fileError);
  }
  if (const std::string& error = level.settings.entityFileError; !error.empty())
    problems.push_back(
        {Severity::error, "unreadable-file", {}, "entity_file", "the entity types cannot be read: " + error});
}

void checkOverrides(const Level& level, Problems& problems) {
  level.groups.forEach([&](const Group& instance) {
    const Prefab* prefab = level.prefabs.find(instance.prefab);
    if (!prefab || !prefab->fileError.empty()) return;
    for (const Override& one : instance.overrides) {
      if (!findMembers(level, instance.prefab, one.member).empty()) continue;
      const auto removeIt = [id = instance.id, one](Level& fixed) {
        fixed.groups.edit(id, [&](Group& group) { std::erase(group.overrides, one); });
      };
      addWarning(problems, instance, "missing-member",
                 "overrides " + inQuotes(one.member) + ", which the prefab " + inQuotes(prefab->id) + " does not have",
                 instance.owner.empty() ? Fix{"Remove the Override", removeIt} : Fix());
    }
  });
}

}  // namespace limen::checks
