// The rows of the table of properties for rules and walks.
#include "editor/engine/level/properties/property_builder.h"

namespace limen::inline level::rows {
namespace {

bool watchesVolume(const Rule& rule) { return rule.when.isOfVolume() || rule.when.isOfSight(); }
bool watchesCrossing(const Rule& rule) { return rule.when.event == Event::cross; }
bool watchesPortal(const Rule& rule) { return watchesCrossing(rule) || rule.when.isOfSight(); }
bool watchesObject(const Rule& rule) {
  return rule.when.event == Event::press || rule.when.isOfPlate() || rule.when.isOfSight();
}
bool watchesName(const Rule& rule) { return rule.when.event == Event::timer || rule.when.event == Event::count; }
bool watchesTravellers(const Rule& rule) {
  return rule.when.isOfVolume() || rule.when.isOfPlate() || watchesCrossing(rule);
}
bool canRecur(const Rule& rule) { return rule.when.event != Event::start; }

/// A row for a field that some types of action have. In the other types it reads as its default, and cannot be set.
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
  row.choices = {"relink", "open", "close", "show",       "hide",    "move",
                 "set",    "add",  "timer", "checkpoint", "message", "finish"};
  row.get = [words = row.choices](const Entry& entry) { return words[static_cast<const Action&>(entry).data.index()]; };
  row.set = [words = row.choices](Entry& entry, const Value& value) {
    const auto word = std::ranges::find(words, std::get<std::string>(value));
    if (word != words.end()) setActionType(static_cast<Action&>(entry), static_cast<ActionType>(word - words.begin()));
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

template <Destination destination>
bool heads(const Walk& walk) {
  return walk.goal.reach == destination;
}

}  // namespace

// clang-format off

Rows ruleRows() {
  return {
    PropertyBuilder("when.event", "When", "What sets the rule off.")
        .choice<Rule>({"start", "enter", "leave", "cross", "press", "step-on", "step-off", "in-sight", "out-of-sight",
                       "timer", "count"}, &Rule::when, &Trigger::event),
    PropertyBuilder("when.volume", "Volume", "The volume that is entered, left or looked at.")
        .field(&Rule::when, &Trigger::volume).naming(Kind::volume).when(watchesVolume),
    PropertyBuilder("when.portal", "Portal", "The portal that is crossed or looked at.")
        .field(&Rule::when, &Trigger::portal).naming(Kind::portal).when(watchesPortal),
    PropertyBuilder("when.object", "Object", "The button, the plate, or the object that is looked at.")
        .field(&Rule::when, &Trigger::object).naming(Kind::object).when(watchesObject),
    PropertyBuilder("when.name", "Name", "The timer that ends, or the counter that changes.")
        .field(&Rule::when, &Trigger::name).when(watchesName),
    PropertyBuilder("when.direction", "Direction", "In at the portal's front, out of its front, or either.")
        .choice<Rule>({"in", "out", "either"}, &Rule::when, &Trigger::direction).when(watchesCrossing),
    PropertyBuilder("when.who", "Who", "Whether the player counts, rigid bodies, or both.")
        .choice<Rule>({"player", "body", "anyone"}, &Rule::when, &Trigger::who).when(watchesTravellers),
    PropertyBuilder("when.body", "Body", "The only body that counts. Then the player does not, unless Who is anyone.")
        .field(&Rule::when, &Trigger::body).naming(Kind::object).when(watchesTravellers),
    PropertyBuilder("when.nth", "Nth time", "Only that time that it happens; 0 for every time.")
        .field(&Rule::when, &Trigger::nth).range(0, kMaxCount).when(canRecur),
    conditionRow({"if", "If", "What the counters must say, such as: laps >= 2 and not lit"}),
    PropertyBuilder("once", "Only once", "It acts once in a play-test.").field(&Rule::once).when(canRecur),
    PropertyBuilder("unseen", "Wait until unseen", "It acts only when the player sees nothing that it changes, through portals too.")
        .field(&Rule::unseen),
  };
}

Rows actionRows() {
  return {
    actionTypeRow({"do", "Do", "What happens."}).needed(),
    actionField({"portal", "Portal", "The portal that is relinked, opened or closed."}, &PortalAction::portal)
        .naming(Kind::portal),
    actionField({"to", "To", "The portal that it leads out of from then on."}, &RelinkAction::to).naming(Kind::portal),
    actionField({"both_ways", "Both ways", "The other end leads back to it, or opens and closes with it."},
                &PortalAction::bothWays),
    actionField({"object", "Object", "The object that is shown, hidden or moved."}, &ObjectAction::object)
        .naming(Kind::object),
    actionField({"offset", "Offset", "Where it goes, from its place in the level; 0, 0, 0 brings it back."},
                &MoveAction::offset).position(),
    actionField({"name", "Name", "The counter that is set or added to, or the timer that starts."},
                &CounterAction::name, &TimerAction::name),
    actionField({"value", "Value", "What the counter becomes, or gains. A flag is a counter of 0 or 1."},
                &CounterAction::value).range(-kMaxCount, kMaxCount),
    actionField({"seconds", "Duration", "How long the timer runs, or the object takes to move."},
                &MoveAction::seconds, &TimerAction::seconds).range(0, 86400, "s"),
    actionField({"volume", "Volume", "On whose floor the player respawns, facing its −Z. Without one, where the player is then."},
                &CheckpointAction::volume).naming(Kind::volume),
    actionField({"text", "Text", "What the player reads."}, &TextAction::text),
  };
}

Rows walkRows() {
  return {
    PropertyBuilder("goal.reach", "Must reach", "It must end at a place, pass through a volume, or finish the level.")
        .choice<Walk>({"place", "volume", "finish"}, &Walk::goal, &Goal::reach),
    PropertyBuilder("goal.space", "Space", "The space in which it must end.")
        .field(&Walk::goal, &Goal::space).naming(Kind::space).when(heads<Destination::place>),
    PropertyBuilder("goal.position", "Position", "Where the player's feet must end.")
        .field(&Walk::goal, &Goal::position).position().when(heads<Destination::place>),
    PropertyBuilder("goal.within", "Within", "How near, for a player of full size.")
        .field(&Walk::goal, &Goal::within).length().when(heads<Destination::place>),
    PropertyBuilder("goal.volume", "Volume", "The volume that the player must touch.")
        .field(&Walk::goal, &Goal::volume).naming(Kind::volume).when(heads<Destination::volume>),
    PropertyBuilder("start", "Own start", "Where it starts. Without one, at the spawn.").section(&Walk::start),
    PropertyBuilder("start.space", "Space", "The space in which it starts.").field(&Walk::start, &WalkStart::space).naming(Kind::space),
    PropertyBuilder("start.position", "Position", "Where the player's feet start.").field(&Walk::start, &WalkStart::position).position(),
    PropertyBuilder("start.rotation", "Rotation", "Which way the player first looks.").field(&Walk::start, &WalkStart::rotation).angles(),
    PropertyBuilder("start.up", "Up", "Which way the player first stands.").field(&Walk::start, &WalkStart::up).range(-kFarthest, kFarthest),
    PropertyBuilder("start.scale", "Scale", "The player's first scale.").field(&Walk::start, &WalkStart::scale).range(1.0 / 64, 64),
    PropertyBuilder("input", "Input", "The recorded keys and turns.").field(&Walk::input).recorded(),
  };
}

Rows waypointRows() {
  return {
    PropertyBuilder("seconds", "Time", "How long after the start.").field(&Waypoint::seconds).range(0, 86400, "s"),
    PropertyBuilder("space", "Space", "The space that the player was in.").field(&Waypoint::space).naming(Kind::space),
    PropertyBuilder("position", "Position", "Where its feet were.").field(&Waypoint::position).position(),
  };
}

// clang-format on

}  // namespace limen::inline level::rows
