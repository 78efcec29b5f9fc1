#include "editor/tools/motion/ghosts.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/level/rules/rule_analysis.h"

namespace limen::tools {
namespace {

/// The pose to which a rule sends each of its movers, after a fraction of each action's time.
std::map<Ref, MoverPose> posesOf(const Level& level, const Rule& rule, double fraction = 1) {
  std::map<Ref, MoverPose> poses;
  for (const Action& action : rule.then) {
    const auto* motion = action.as<MotionAction>();
    for (const Ref& target : motion ? targetsOf(action) : Selection()) {
      if (!findEntry(level, target)) continue;
      const double progress = eased(motion->ease, fraction);
      if (const auto* move = action.as<MoveAction>()) poses[target].offset = move->offset * progress;
      if (const auto* turn = action.as<TurnAction>()) poses[target].angles = turn->angles * progress;
    }
  }
  return poses;
}

template <class T>
bool hasAction(const Rule& rule, const Ref& target) {
  return std::ranges::any_of(rule.then, [&](const Action& action) {
    return action.as<T>() && std::ranges::count(targetsOf(action), target) > 0;
  });
}

const Object* loneObjectOf(const Level& level, const Selection& selection) {
  return selection.size() == 1 && selection[0].kind == Kind::object ? level.objects.find(selection[0].key) : nullptr;
}

template <class T>
void replaceGoals(Level& level, const Ref& mover, glm::dvec3 T::* field, const glm::dvec3& from, const glm::dvec3& to,
                  const Id& onlyIn) {
  editAll(level.rules, [&](Rule& rule) {
    // The actions that go back to the start all have the same goal, and do not belong together.
    if (from == glm::dvec3(0) && rule.id != onlyIn) return;
    for (Action& action : rule.then) {
      T* motion = action.as<T>();
      if (motion && motion->*field == from && std::ranges::count(targetsOf(action), mover) > 0)
        motion->*field = roundNoise(to);
    }
  });
}

}  // namespace

std::vector<Ghost> ghostsOf(const Level& level, const Selection& selection) {
  std::vector<Ghost> ghosts;
  if (selection.size() != 1) return ghosts;
  const bool isRule = selection[0].kind == Kind::rule;
  for (const Rule* rule : level.rules.inOrder()) {
    if (isRule && rule->id != selection[0].key) continue;
    for (const auto& pair : posesOf(level, *rule)) {
      const auto isSame = [&](const Ghost& ghost) { return ghost.pose == pair.second; };
      if (!isRule && (pair.first != selection[0] || pair.second == MoverPose() || std::ranges::any_of(ghosts, isSame)))
        continue;
      ghosts.push_back({hasAction<MoveAction>(*rule, pair.first) ? Ghost::Type::move : Ghost::Type::turn,
                        motionNodeOf(level, pair.first), pair.second, rule->id});
    }
  }
  const Object* object = loneObjectOf(level, selection);
  for (std::size_t index = 0; object && object->path() && !object->body() && index < object->path()->points.size();
       ++index) {
    const MoverPose pose{rotationMatrix(object->rotation) * object->path()->points[index]};
    ghosts.push_back({Ghost::Type::waypoint, motionNodeOf(level, selection[0]), pose, {}, index});
  }
  return ghosts;
}

std::optional<MotionNode> turningMoverOf(const Level& level, const Selection& selection) {
  if (selection.size() != 1 || (selection[0].kind != Kind::object && selection[0].kind != Kind::group)) return {};
  const Object* object = loneObjectOf(level, selection);
  bool turns = object && (object->body() ? object->hinge().has_value() : object->spin() != glm::dvec3(0));
  level.rules.forEach([&](const Rule& rule) { turns = turns || hasAction<TurnAction>(rule, selection[0]); });
  return turns ? std::optional(motionNodeOf(level, selection[0])) : std::nullopt;
}

void setGhostOffset(Level& level, const Ghost& ghost, const glm::dvec3& offset) {
  if (ghost.type != Ghost::Type::waypoint)
    return replaceGoals(level, ghost.mover.ref, &MoveAction::offset, ghost.pose.offset, offset, ghost.rule);
  level.objects.edit(ghost.mover.ref.key, [&](Object& object) {
    object.edit().path->points[ghost.waypoint] = roundNoise(offset * rotationMatrix(object.rotation));
  });
}

void setGhostAngles(Level& level, const Ghost& ghost, const glm::dvec3& angles) {
  replaceGoals(level, ghost.mover.ref, &TurnAction::angles, ghost.pose.angles, angles, ghost.rule);
}

bool hasMotionToPreview(const Level& level, const Selection& selection) {
  const Object* object = loneObjectOf(level, selection);
  const auto isMover = [](const Ghost& ghost) { return !ghost.mover.isBody; };
  return (object && !object->body() && object->hasSpinOrPath()) ||
         std::ranges::any_of(ghostsOf(level, selection), isMover);
}

Displacements previewDisplacements(const Level& level, const Selection& selection, double fraction) {
  if (fraction <= 0 || !hasMotionToPreview(level, selection)) return {};
  const std::vector<Ghost> ghosts = ghostsOf(level, selection);
  const Rule* rule = ghosts.empty() ? nullptr : level.rules.find(ghosts[0].rule);
  std::map<Ref, MoverPose> moved = rule ? posesOf(level, *rule, fraction) : std::map<Ref, MoverPose>();
  if (const Object* object = loneObjectOf(level, selection); object && object->hasSpinOrPath())
    moved[selection[0]].seconds =
        fraction * (object->path() ? durationOf(*object->path()) : 360 / glm::length(object->spin()));
  const MotionHierarchy hierarchy(level);
  std::vector<MoverPose> poses(hierarchy.nodes().size());
  for (const auto& [ref, pose] : moved) {
    if (const std::optional<std::size_t> node = hierarchy.findMover(ref)) poses[*node] = pose;
  }
  return hierarchy.displacementsAt(poses);
}

}  // namespace limen::tools
