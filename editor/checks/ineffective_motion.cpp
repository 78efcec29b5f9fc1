// Checks for parents, spins, paths, hinges and actions on them that have no effect.
#include "editor/checks/checks.h"
#include "editor/engine/level/motion_hierarchy.h"

namespace limen::checks {

void checkMotion(const Level& level, Problems& problems) {
  const char* const code = "ineffective-motion";
  forEachPlayedTable([&](auto table) {
    (level.*table).forEach([&](const auto& entry) {
      const Object* parent = entry.parent.empty() ? nullptr : level.objects.find(entry.parent);
      if (parent && parent->space != entry.space)
        addWarning(problems, entry, code, "does not follow " + inQuotes(parent->id) + ", which is in another space");
    });
  });
  const MotionHierarchy hierarchy(level);
  level.objects.forEach([&](const Object& object) {
    const std::optional<std::size_t> node = hierarchy.nodeOf(refOf(object));
    const Object* parent = object.parent.empty() ? nullptr : level.objects.find(object.parent);
    if (object.hasSpinOrPath() && (object.body() || (node && hierarchy.nodes()[*node].isBody))) {
      addWarning(problems, object, code, "is a rigid body or part of one, so it does not spin or follow a path");
    } else if (object.hinge() && !object.body()) {
      addWarning(problems, object, code, "has a hinge, but is not a rigid body");
    } else if (object.body() && parent && (!object.hinge() || parent->body())) {
      addWarning(problems, object, code, "is a rigid body, so it follows its parent only if it is hinged to a mover");
    }
  });
  level.rules.forEach([&](const Rule& rule) {
    for (const Action& action : rule.then) {
      const auto* onObject = action.as<ObjectAction>();
      const Object* object = onObject ? level.objects.find(onObject->object) : nullptr;
      if (!object) continue;
      if (action.as<MotionAction>() && !object->body() && !hierarchy.findMover(refOf(*object)))
        addWarning(problems, rule, code, "cannot move " + inQuotes(object->id) + ", which is part of a rigid body");
      if ((action.as<PauseAction>() || action.as<ResumeAction>()) && !object->hasSpinOrPath())
        addWarning(problems, rule, code, "pauses or resumes " + inQuotes(object->id) + ", which has no spin or path");
    }
  });
}

}  // namespace limen::checks
