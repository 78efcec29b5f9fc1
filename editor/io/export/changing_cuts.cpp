#include "editor/io/export/changing_cuts.h"

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/motion_hierarchy.h"
#include "editor/engine/level/rules/rule_analysis.h"

namespace limen::io {

ChangingCuts changingCutsOf(const Level& level) {
  const MotionHierarchy motion(level);
  const std::set<Id> removable = removableObjectsOf(level);
  const std::vector<const Object*> objects = level.objects.inOrder();
  ChangingCuts cuts;
  for (const Object* cut : objects) {
    if (!cut->cut()) continue;
    const std::optional<std::size_t> mover = motion.nodeOf(refOf(*cut));
    const bool isRemovable = removable.contains(cut->id);
    if (!mover && !isRemovable) continue;
    std::vector<Id> targets;
    bool changes = isRemovable;
    for (const Object* object : objects) {
      const std::optional<std::size_t> own = motion.nodeOf(refOf(*object));
      const bool movesApart = mover && own != mover;
      if (object->space != cut->space || object->body() || !canBeCut(*object) ||
          !(movesApart || boundsOf(*object).overlaps(boundsOf(*cut))) || !cutApplies(*cut, *object, own.has_value()))
        continue;
      targets.push_back(object->id);
      changes = changes || movesApart;
    }
    if (changes) cuts[cut->id] = std::move(targets);
  }
  return cuts;
}

Level withIdleCuts(Level level, const ChangingCuts& cuts) {
  for (const auto& [id, targets] : cuts) level.objects.edit(id, [](Object& cut) { cut.edit().cutTargets.emplace(); });
  return level;
}

}  // namespace limen::io
