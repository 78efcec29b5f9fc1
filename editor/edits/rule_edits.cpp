#include "editor/edits/rule_edits.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/naming.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/file_layout.h"

namespace limen::inline edits {
namespace {

Trigger triggerFor(const Level& level, const Ref& thing) {
  if (thing.kind == Kind::volume) return {.event = Event::enter, .volume = thing.key};
  if (thing.kind == Kind::portal) return {.event = Event::cross, .portal = thing.key};
  const glm::dvec3 size = level.objects.find(thing.key)->size;
  if (size.y >= std::min(size.x, size.z) / 3) return {.event = Event::press, .object = thing.key};
  return {.event = Event::stepOn, .object = thing.key, .who = Who::anyone};
}

std::vector<Action> actionsFor(const Level& level, const Selection& things) {
  std::vector<Action> actions;
  const Selection portals = ofKind(things, Kind::portal);
  const auto add = [&](Action::Data data) { actions.push_back({.data = std::move(data)}); };
  if (portals.size() == 2) add(RelinkAction{{portals[0].key}, portals[1].key});
  for (const Ref& ref : things) {
    if (ref.kind == Kind::portal && portals.size() != 2) {
      level.portals.find(ref.key)->closed ? add(OpenAction{{ref.key}}) : add(CloseAction{{ref.key}});
    } else if (ref.kind == Kind::object) {
      level.objects.find(ref.key)->absent ? add(ShowAction{{ref.key}}) : add(HideAction{{ref.key}});
    } else if (ref.kind == Kind::volume) {
      add(CheckpointAction{ref.key});
    }
  }
  if (actions.empty()) add(MessageAction{{"It works"}});
  return actions;
}

Ref addSwitch(Level& level, Object object, const Material& material) {
  if (!level.materials.contains(material.id)) level.materials.put(material);
  object.material = material.id;
  Ref added = addObject(level, std::move(object));
  addRule(level, {added});
  return added;
}

}  // namespace

Ref addRule(Level& level, const Selection& things) {
  Selection usable = things;
  std::erase_if(usable, [](const Ref& ref) {
    return ref.kind != Kind::volume && ref.kind != Kind::portal && ref.kind != Kind::object;
  });
  Rule rule;
  rule.id = freshId(level, Kind::rule, usable.empty() ? "rule" : "on-" + usable[0].key);
  if (!usable.empty()) {
    rule.when = triggerFor(level, usable[0]);
    usable.erase(usable.begin());
  }
  rule.then = actionsFor(level, usable);
  level.rules.put(rule);
  return refOf(rule);
}

Ref addButton(Level& level, const Id& space, const glm::dmat4& ground) {
  Object button = standardObject(level, Shape::cylinder, space, ground);
  button.id = "button";
  button.size = {0.3, 1.1, 0.3};
  setPose(button, ground * translation({0, button.size.y / 2, 0}));
  return addSwitch(level, button, {{"button"}, {0xe0, 0x48, 0x3c}});
}

Ref addPlate(Level& level, const Id& space, const glm::dmat4& ground) {
  Object plate = standardObject(level, Shape::box, space, ground);
  plate.id = "plate";
  plate.size = {1.5, 0.04, 1.5};
  setPose(plate, ground * translation({0, plate.size.y / 2, 0}));
  return addSwitch(level, plate, {{"plate"}, {0xf0, 0xb4, 0x30}});
}

void changeNames(Kind kind, Entry& entry, const NameChange& change) {
  withItems(kind, entry, [&](Kind partKind, Entry& part) {
    for (const Property& property : propertiesOf(partKind)) {
      if (property.type != PropertyType::id) continue;
      const Id before = std::get<std::string>(property.get(part));
      Id after = before;
      if (!before.empty()) change(property.names, after);
      if (after != before) property.set(part, after);
    }
  });
}

void changeNamesInRulesAndWalks(Level& level, const NameChange& change) {
  const Level before = level;
  const auto changeAll = [&](auto table) {
    (before.*table).forEach([&](const auto& old) {
      auto changed = old;
      changeNames(refOf(old).kind, changed, change);
      if (changed != old) (level.*table).put(std::move(changed));
    });
  };
  changeAll(&Level::rules);
  changeAll(&Level::walks);
}

}  // namespace limen::inline edits
