// The property tables of rules, actions, walks and waypoints.
#include "editor/engine/level/properties/property_builder.h"

namespace limen::inline level {
namespace {

bool watchesVolume(const Rule& rule) { return rule.when.isVolumeEvent() || rule.when.isVisibilityEvent(); }
bool watchesCrossing(const Rule& rule) { return rule.when.event == Event::cross; }
bool watchesPortal(const Rule& rule) { return watchesCrossing(rule) || rule.when.isVisibilityEvent(); }
bool watchesObject(const Rule& rule) {
  return rule.when.event == Event::press || rule.when.isPlateEvent() || rule.when.isVisibilityEvent();
}
bool watchesName(const Rule& rule) { return rule.when.event == Event::timer || rule.when.event == Event::count; }
bool watchesTravellers(const Rule& rule) {
  return rule.when.isVolumeEvent() || rule.when.isPlateEvent() || watchesCrossing(rule);
}
bool canRecur(const Rule& rule) { return rule.when.event != Event::start; }

/// A row for a field that only some action types have. For the others it reads as its default and ignores writes.
template <class T, class... Owners>
PropertyBuilder actionField(PropertyBuilder row, T Owners::*... members) {
  const auto find = [=](const Entry& entry) {
    const auto& action = static_cast<const Action&>(entry);
    const T* field = nullptr;
    ((field = action.as<Owners>() ? &(action.as<Owners>()->*members) : field), ...);
    return field;
  };
  row.type = typeFor<T>();
  row.applies = [=](const Entry& entry) { return find(entry) != nullptr; };
  row.get = [=, initial = std::array{Owners().*members...}[0]](const Entry& entry) {
    return toValue(find(entry) ? *find(entry) : initial);
  };
  row.set = [=](Entry& entry, const Value& value) {
    if (const T* field = find(entry)) const_cast<T&>(*field) = fromValue<T>(value);
  };
  return row;
}

PropertyBuilder actionTypeRow(PropertyBuilder row) {
  row.type = PropertyType::choice;
  row.choices = {"relink", "open",       "close",     "show",       "hide",   "move",   "turn",
                 "pause",  "resume",     "switch-on", "switch-off", "dim",    "set",    "add",
                 "timer",  "checkpoint", "message",   "finish",     "signal", "gravity"};
  row.get = [words = row.choices](const Entry& entry) { return words[static_cast<const Action&>(entry).data.index()]; };
  row.set = [words = row.choices](Entry& entry, const Value& value) {
    const auto word = std::ranges::find(words, std::get<std::string>(value));
    if (word != words.end()) setActionType(static_cast<Action&>(entry), static_cast<ActionType>(word - words.begin()));
  };
  return row;
}

PropertyBuilder actionEaseRow(PropertyBuilder row) {
  row.type = PropertyType::choice;
  row.choices = easeWords();
  row.applies = [](const Entry& entry) { return static_cast<const Action&>(entry).as<MotionAction>() != nullptr; };
  row.get = [words = row.choices](const Entry& entry) {
    const auto* action = static_cast<const Action&>(entry).as<MotionAction>();
    return words[action ? static_cast<std::size_t>(action->ease) : 0];
  };
  row.set = [words = row.choices](Entry& entry, const Value& value) {
    auto* action = static_cast<Action&>(entry).as<MotionAction>();
    const auto word = std::ranges::find(words, std::get<std::string>(value));
    if (action && word != words.end()) action->ease = static_cast<Ease>(word - words.begin());
  };
  return row;
}

PropertyBuilder conditionRow(PropertyBuilder row) {
  row.type = PropertyType::text;
  row.get = [](const Entry& entry) { return static_cast<const Rule&>(entry).condition.text(); };
  row.set = [](Entry& entry, const Value& value) {
    static_cast<Rule&>(entry).condition = Condition(std::get<std::string>(value));
  };
  return row;
}

template <GoalType type>
bool hasGoalType(const Walk& walk) {
  return walk.goal.reach == type;
}

}  // namespace

// clang-format off

PropertyRows ruleRows() {
  return {
    PropertyBuilder("when.event", "When", "The event that triggers the rule.")
        .choice({"start", "enter", "leave", "cross", "press", "step-on", "step-off", "in-sight", "out-of-sight",
                       "timer", "count"}, &Rule::when, &Trigger::event),
    PropertyBuilder("when.volume", "Volume", "The volume that is entered, left or looked at.")
        .field(&Rule::when, &Trigger::volume).refersTo(Kind::volume).when(watchesVolume),
    PropertyBuilder("when.portal", "Portal", "The portal that is crossed or looked at.")
        .field(&Rule::when, &Trigger::portal).refersTo(Kind::portal).when(watchesPortal),
    PropertyBuilder("when.object", "Object", "The button, the pressure plate, or the object that is looked at.")
        .field(&Rule::when, &Trigger::object).refersTo(Kind::object).when(watchesObject),
    PropertyBuilder("when.name", "Name", "The timer that ends, or the counter that changes.")
        .field(&Rule::when, &Trigger::timerOrCounter).when(watchesName),
    PropertyBuilder("when.direction", "Direction", "Which crossings count: into the portal's front, out of its front, or either.")
        .choice({"in", "out", "either"}, &Rule::when, &Trigger::direction).when(watchesCrossing),
    PropertyBuilder("when.who", "Who", "Who triggers the rule: the player, rigid bodies, or both.")
        .choice({"player", "body", "anyone"}, &Rule::when, &Trigger::who).when(watchesTravellers),
    PropertyBuilder("when.body", "Body", "The only body that triggers the rule. The player then does not, unless Who is anyone.")
        .field(&Rule::when, &Trigger::body).refersTo(Kind::object).when(watchesTravellers),
    PropertyBuilder("when.nth", "Nth time", "Triggers only on this occurrence of the event; 0 for every time.")
        .field(&Rule::when, &Trigger::occurrence).range(0, kMaxCounterValue).when(canRecur),
    conditionRow({"if", "If", "A condition on counters, such as: laps >= 2 and not lit"}),
    PropertyBuilder("once", "Only once", "The rule runs at most once per play-test.").field(&Rule::once).when(canRecur),
    PropertyBuilder("unseen", "Wait until unseen", "Delays the rule until the player can see nothing that it changes, even through portals.")
        .field(&Rule::waitsUntilUnseen),
  };
}

PropertyRows actionRows() {
  return {
    actionTypeRow({"do", "Do", "The type of action."}).require(),
    actionField({"portal", "Portal", "The portal that is relinked, opened or closed."}, &PortalAction::portal)
        .refersTo(Kind::portal),
    actionField({"to", "To", "The portal's new exit."}, &RelinkAction::to).refersTo(Kind::portal),
    actionField({"both_ways", "Both ways", "Also links the exit back to the portal, or opens or closes the exit with it."},
                &PortalAction::bothWays),
    actionField({"object", "Object", "The object that it acts on."}, &ObjectAction::object).refersTo(Kind::object),
    actionField({"light", "Light", "The light that it switches or dims."}, &LightAction::light).refersTo(Kind::light),
    actionField({"space", "Space", "The light's space, by default the first that has a light with that id. Or the space whose gravity changes, by default the player's."},
                &LightAction::space, &GravityAction::space).refersTo(Kind::space),
    actionField({"gravity", "Gravity", "The space's new acceleration of gravity. Its sun and sky do not turn."}, &GravityAction::gravity)
        .range(-kMaxGravity, kMaxGravity, "m/s²"),
    actionField({"group", "Or group", "A group that it acts on, in place of one object or light."}, &TargetedAction::group).refersTo(Kind::group),
    actionField({"offset", "Offset", "The target offset from its position in the level; 0, 0, 0 moves it back."},
                &MoveAction::offset).position(),
    actionField({"angles", "Angles", "The target angles from its pose in the level, about its own axes and its pivot; 0, 0, 0 turns it back."},
                &TurnAction::angles).angles(),
    actionField({"brightness", "Brightness", "The target intensity, as a multiple of the light's own."}, &DimAction::brightness).range(0, 1000),
    actionField({"entity", "Entity", "The entity that is sent a signal."}, &SignalAction::entity).refersTo(Kind::entity),
    actionField({"name", "Name", "The counter that is set or added to, the timer that starts, or the signal that is sent."},
                &CounterAction::name, &TimerAction::name, &SignalAction::name),
    actionField({"value", "Value", "The value to set or add. For a flag, use a counter of 0 or 1."},
                &CounterAction::value).range(-kMaxCounterValue, kMaxCounterValue),
    actionField({"seconds", "Duration", "How long the timer runs, or the motion or the dimming takes."},
                &MotionAction::seconds, &DimAction::seconds, &TimerAction::seconds).range(0, 86400, "s"),
    actionEaseRow({"ease", "Ease", "Whether the motion starts slowly, ends slowly, or both."}),
    actionField({"toggle", "Toggle", "Goes back instead, if it was last sent to the same offset or angles."}, &MotionAction::toggles),
    actionField({"volume", "Volume", "The player respawns on this volume's floor, facing its −Z. The default is where the player is when the rule runs."},
                &CheckpointAction::volume).refersTo(Kind::volume),
    actionField({"text", "Text", "The message shown to the player."}, &TextAction::text),
  };
}

PropertyRows walkRows() {
  return {
    PropertyBuilder("goal.reach", "Must reach", "The walk's goal: end at a position, pass through a volume, or finish the level.")
        .choice({"place", "volume", "finish"}, &Walk::goal, &Goal::reach),
    PropertyBuilder("goal.space", "Space", "The space in which the walk must end.")
        .field(&Walk::goal, &Goal::space).refersTo(Kind::space).when(hasGoalType<GoalType::place>),
    PropertyBuilder("goal.position", "Position", "Where the player's feet must end.")
        .field(&Walk::goal, &Goal::position).position().when(hasGoalType<GoalType::place>),
    PropertyBuilder("goal.within", "Within", "The distance tolerance, for a player at scale 1.")
        .field(&Walk::goal, &Goal::within).length().when(hasGoalType<GoalType::place>),
    PropertyBuilder("goal.volume", "Volume", "The volume that the player must touch.")
        .field(&Walk::goal, &Goal::volume).refersTo(Kind::volume).when(hasGoalType<GoalType::volume>),
    PropertyBuilder("start", "Own start", "Where the walk starts. The default is the spawn.").section(&Walk::start),
    PropertyBuilder("start.space", "Space", "The space in which the walk starts.").field(&Walk::start, &WalkStart::space).refersTo(Kind::space),
    PropertyBuilder("start.position", "Position", "Where the player's feet start.").field(&Walk::start, &WalkStart::position).position(),
    PropertyBuilder("start.rotation", "Rotation", "The player's initial view direction.").field(&Walk::start, &WalkStart::rotation).angles(),
    PropertyBuilder("start.up", "Up", "The player's initial up direction.").field(&Walk::start, &WalkStart::up).range(-kMaxCoordinate, kMaxCoordinate),
    PropertyBuilder("start.scale", "Scale", "The player's initial scale.").field(&Walk::start, &WalkStart::scale).range(1.0 / 64, 64),
    PropertyBuilder("input", "Input", "The recorded keys and turns.").field(&Walk::input).hideInForm(),
  };
}

PropertyRows waypointRows() {
  return {
    PropertyBuilder("seconds", "Time", "The time since the walk started.").field(&Waypoint::seconds).range(0, 86400, "s"),
    PropertyBuilder("space", "Space", "The space that the player was in.").field(&Waypoint::space).refersTo(Kind::space),
    PropertyBuilder("position", "Position", "Where the player's feet were.").field(&Waypoint::position).position(),
  };
}

// clang-format on

}  // namespace limen::inline level
