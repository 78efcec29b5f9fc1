#include "editor/edits/rule_edits.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/naming.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/file_layout.h"
#include "editor/engine/level/rules/rule_analysis.h"

namespace limen::inline edits {
namespace {

Trigger triggerFor(const Level& level, const Ref& ref) {
  if (ref.kind == Kind::volume) return {.event = Event::enter, .volume = ref.key};
  if (ref.kind == Kind::portal) return {.event = Event::cross, .portal = ref.key};
  const glm::dvec3 size = level.objects.find(ref.key)->size();
  if (size.y >= std::min(size.x, size.z) / 3) return {.event = Event::press, .object = ref.key};
  return {.event = Event::stepOn, .object = ref.key, .who = Activator::anyone};
}

/// The moves and turns away from its start that the first rule to move it makes.
std::vector<Action> knownMotionsOf(const Level& level, const Ref& mover) {
  for (const Rule* rule : level.rules.inOrder()) {
    std::vector<Action> motions = rule->then;
    std::erase_if(motions, [&](const Action& action) {
      const auto* move = action.as<MoveAction>();
      const auto* turn = action.as<TurnAction>();
      return targetsOf(action) != Selection{mover} ||
             !((move && move->offset != glm::dvec3(0)) || (turn && turn->angles != glm::dvec3(0)));
    });
    if (!motions.empty()) return motions;
  }
  return {};
}

/// What a rule is most likely meant to do to an entry.
std::vector<Action> actionsOn(const Level& level, const Ref& ref) {
  const auto only = [](Action::Data data) { return std::vector<Action>{{.data = std::move(data)}}; };
  const SpaceEntry& entry = *findSpaceEntry(level, ref);
  if (ref.kind == Kind::entity) return only(SignalAction{ref.key, "activate"});
  if (ref.kind == Kind::volume) return only(CheckpointAction{ref.key});
  if (ref.kind == Kind::portal)
    return level.portals.find(ref.key)->closed ? only(OpenAction{{ref.key}}) : only(CloseAction{{ref.key}});
  if (ref.kind == Kind::light) {
    const LightAction light{{}, entry.space, entry.id};
    return entry.absent ? only(SwitchOnAction{light}) : only(SwitchOffAction{light});
  }
  const ObjectAction target = objectActionOn(ref);
  if (entry.absent) return only(ShowAction{target});
  if (std::vector<Action> motions = knownMotionsOf(level, ref); !motions.empty()) return motions;
  if (const Object* object = level.objects.find(target.object); object && object->hasSpinOrPath())
    return object->paused() ? only(ResumeAction{target}) : only(PauseAction{target});
  return only(HideAction{target});
}

std::vector<Action> placeholderActions() { return {{.data = MessageAction{{"It works"}}}}; }

std::vector<Action> actionsFor(const Level& level, const Selection& entries) {
  std::vector<Action> actions;
  const Selection portals = ofKind(entries, Kind::portal);
  if (portals.size() == 2) actions.push_back({.data = RelinkAction{{portals[0].key}, portals[1].key}});
  for (const Ref& ref : entries) {
    if (ref.kind != Kind::portal || portals.size() != 2)
      std::ranges::move(actionsOn(level, ref), std::back_inserter(actions));
  }
  return actions.empty() ? placeholderActions() : actions;
}

/// The object takes its id from its material.
Ref addTriggerObject(Level& level, const Id& space, const glm::dmat4& ground, Shape shape, const glm::dvec3& size,
                     const Material& material) {
  Object object = defaultObject(level, shape, space, ground);
  object.id = object.edit().material = material.id;
  object.edit().size = size;
  setPose(object, ground * translation({0, size.y / 2, 0}));
  if (!level.materials.contains(material.id)) level.materials.put(material);
  Ref added = addObject(level, std::move(object));
  addRule(level, {added});
  return added;
}

}  // namespace

Ref addRule(Level& level, const Selection& entries) {
  const auto canTrigger = [](const Ref& ref) {
    return ref.kind == Kind::volume || ref.kind == Kind::portal || ref.kind == Kind::object;
  };
  Selection usable = entries;
  std::erase_if(usable, [&](const Ref& ref) {
    return !canTrigger(ref) && ref.kind != Kind::light && ref.kind != Kind::group && ref.kind != Kind::entity;
  });
  const bool hasTrigger = !usable.empty() && canTrigger(usable[0]);
  Rule rule;
  rule.id = uniqueId(level, Kind::rule, hasTrigger ? "on-" + usable[0].key : "rule");
  if (hasTrigger) {
    rule.when = triggerFor(level, usable[0]);
    for (const Rule* other : level.rules.inOrder()) {
      if (usable.size() > 1 && isPlaceholder(other->then) && watchedBy(*other) == Selection{usable[0]}) rule = *other;
    }
    usable.erase(usable.begin());
  }
  rule.then = actionsFor(level, usable);
  for (Action& action : rule.then) {
    if (auto* motion = action.as<MotionAction>()) motion->toggles = rule.when.event == Event::press;
  }
  level.rules.put(rule);
  return refOf(rule);
}

bool isPlaceholder(const std::vector<Action>& actions) { return actions == placeholderActions(); }

ObjectAction objectActionOn(const Ref& target) {
  if (target.kind == Kind::group) return {{target.key}};
  return {{}, target.key};
}

Material buttonMaterial() { return {{"button"}, {0xe0, 0x48, 0x3c}}; }

Ref addButton(Level& level, const Id& space, const glm::dmat4& ground) {
  return addTriggerObject(level, space, ground, Shape::cylinder, {0.3, 1.1, 0.3}, buttonMaterial());
}

Ref addPlate(Level& level, const Id& space, const glm::dmat4& ground) {
  return addTriggerObject(level, space, ground, Shape::box, {1.5, 0.04, 1.5}, {{"plate"}, {0xf0, 0xb4, 0x30}});
}

}  // namespace limen::inline edits
