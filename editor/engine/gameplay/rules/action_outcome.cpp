#include "editor/engine/gameplay/rules/action_outcome.h"

#include "editor/engine/level/rules/rule_analysis.h"

namespace limen::gameplay {
namespace {

/// Where a `move` or a `turn` sends something that was last sent to `last`.
glm::dvec3 goalOf(const MotionAction& action, const glm::dvec3& goal, const glm::dvec3& last) {
  return action.toggles && goal == last ? glm::dvec3(0) : goal;
}

class OutcomeBuilder {
 public:
  OutcomeBuilder(const World& world, const ActionOutcome& last, bool animates)
      : world_(world),
        animates_(animates),
        outcome_{world.level(), {}, {}, {}, world.brightness, last.hiddenPortals, last.bodyPoses} {}

  void add(const Action& action) {
    if (action.as<PortalAction>()) return addPortalAction(action);
    if (!action.as<TargetedAction>()) return;
    if (action.as<MotionAction>()) {
      for (const Ref& target : targetsOf(action)) addMotion(action, target);
      return;
    }
    for (const Ref& ref : entriesOf(action)) {
      if (action.as<LightAction>() && ref.kind != Kind::light) continue;
      if (const auto* dim = action.as<DimAction>()) {
        addDimming(*dim, ref);
      } else if (action.as<PauseAction>() || action.as<ResumeAction>()) {
        setRunning(ref, action.as<ResumeAction>() != nullptr);
      } else {
        setPresent(ref, action.as<ShowAction>() || action.as<SwitchOnAction>());
      }
    }
  }

  ActionOutcome finish() && {
    outcome_.moverPoses = world_.movers.posesAfter(outcome_.moverStates);
    for (const auto& [node, pose] : outcome_.moverPoses) {
      for (const Id& id : world_.hierarchy.nodes()[node].hingedBodies)
        changeOf(*world_.bodies.find(id)).anchorMotion = pose * glm::inverse(world_.movers.kinematicBodyOf(node).pose);
    }
    for (auto& [id, change] : outcome_.bodies) {
      if (!change.presentParts) continue;
      std::erase_if(*change.presentParts,
                    [&](const Object* part) { return !outcome_.level.objects.contains(part->id); });
    }
    return std::move(outcome_);
  }

 private:
  /// The entries that an action names, with a group replaced by its members.
  std::vector<Ref> entriesOf(const Action& action) const {
    std::vector<Ref> entries;
    for (const Ref& target : targetsOf(action)) {
      if (!findEntry(world_.authored, target)) continue;
      std::ranges::copy(target.kind == Kind::group ? world_.groupMembers.at(target.key) : std::vector{target},
                        std::back_inserter(entries));
    }
    return entries;
  }

  MoverState& stateOf(std::size_t node) {
    return outcome_.moverStates.try_emplace(node, world_.movers.stateOf(node)).first->second;
  }

  std::int64_t ticksOf(double seconds) const { return animates_ ? ticksIn(seconds) : 0; }

  physics::BodyChange& changeOf(const physics::RigidBody& body) {
    return outcome_.bodies.try_emplace(body.object->id, physics::BodyChange{body.absent}).first->second;
  }

  /// Hidden portals are relinked, opened and closed too.
  void addPortalAction(const Action& action) {
    Table<Portal>& portals = outcome_.level.portals;
    for (const auto& [id, portal] : outcome_.hiddenPortals) portals.put(portal);
    applyPortalAction(outcome_.level, action);
    for (auto& [id, portal] : outcome_.hiddenPortals) {
      portal = *portals.find(id);
      portals.erase(id);
    }
  }

  void addMotion(const Action& action, const Ref& target) {
    const MotionAction& motion = *action.as<MotionAction>();
    const auto* move = action.as<MoveAction>();
    const glm::dvec3& goal = move ? move->offset : action.as<TurnAction>()->angles;
    if (const physics::RigidBody* body = target.kind == Kind::object ? world_.bodies.find(target.key) : nullptr) {
      MoverPose& pose = outcome_.bodyPoses[target.key];
      glm::dvec3& value = move ? pose.offset : pose.angles;
      value = goalOf(motion, goal, value);
      changeOf(*body).displacement = motionNodeOf(world_.authored, target).transformAt(pose);
    } else if (const std::optional<std::size_t> node = world_.hierarchy.findMover(target)) {
      Tween<glm::dvec3>& tween = move ? stateOf(*node).offset : stateOf(*node).angles;
      tween.goTo(goalOf(motion, goal, tween.target()), ticksOf(motion.seconds), motion.ease);
    }
  }

  void setRunning(const Ref& ref, bool runs) {
    const std::optional<std::size_t> node = world_.hierarchy.findMover(ref);
    if (node) stateOf(*node).isRunning = runs && world_.authored.objects.find(ref.key)->hasSpinOrPath();
  }

  /// A light that is off comes on from darkness.
  void addDimming(const DimAction& dim, const Ref& light) {
    Tween<double>& dimmer = outcome_.brightness.try_emplace(light, 1.0).first->second;
    if (!outcome_.level.lights.contains(light.key)) dimmer = Tween(0.0);
    dimmer.goTo(dim.brightness, ticksOf(dim.seconds));
    setPresent(light, true);
  }

  void setPresent(const Ref& ref, bool isPresent) {
    if (const physics::RigidBody* body = ref.kind == Kind::object ? world_.bodies.find(ref.key) : nullptr)
      changeOf(*body).isAbsent = !isPresent;
    const std::optional<std::size_t> node = ref.kind == Kind::object ? world_.hierarchy.nodeOf(ref) : std::nullopt;
    if (node && world_.hierarchy.nodes()[*node].isBody) {
      const physics::RigidBody& owner = *world_.bodies.find(world_.hierarchy.nodes()[*node].ref.key);
      changeOf(owner).presentParts = owner.parts;  // finish() takes out the hidden ones
    }
    const Entry* source = findEntry(world_.authored, ref);
    if (ref.kind == Kind::portal) {
      if (const Portal* shown = outcome_.level.portals.find(ref.key)) outcome_.hiddenPortals[ref.key] = *shown;
      source = &outcome_.hiddenPortals.at(ref.key);
    }
    visitTable(outcome_.level, ref.kind, [&]<class T>(Table<T>& table) {
      if (!isPresent) table.erase(ref.key);
      if (isPresent && !table.contains(ref.key)) table.put(static_cast<const T&>(*source));
    });
    if (ref.kind == Kind::portal && isPresent) outcome_.hiddenPortals.erase(ref.key);
  }

  const World& world_;
  bool animates_;
  ActionOutcome outcome_;
};

}  // namespace

ActionOutcome outcomeOf(const World& world, const ActionOutcome& last, const Actions& actions, bool animates) {
  OutcomeBuilder builder(world, last, animates);
  for (const Action* action : actions) builder.add(*action);
  return std::move(builder).finish();
}

}  // namespace limen::gameplay
