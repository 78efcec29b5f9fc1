#include "editor/edits/rule_edits.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/naming.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/file_layout.h"

namespace limen::inline edits {
namespace {

Trigger triggerFor(const Level& level, const Ref& ref) {
  if (ref.kind == Kind::volume) return {.event = Event::enter, .volume = ref.key};
  if (ref.kind == Kind::portal) return {.event = Event::cross, .portal = ref.key};
  const glm::dvec3 size = level.objects.find(ref.key)->size;
  if (size.y >= std::min(size.x, size.z) / 3) return {.event = Event::press, .object = ref.key};
  return {.event = Event::stepOn, .object = ref.key, .who = Activator::anyone};
}

std::vector<Action> actionsFor(const Level& level, const Selection& entries) {
  std::vector<Action> actions;
  const Selection portals = ofKind(entries, Kind::portal);
  const auto add = [&](Action::Data data) { actions.push_back({.data = std::move(data)}); };
  if (portals.size() == 2) add(RelinkAction{{portals[0].key}, portals[1].key});
  for (const Ref& ref : entries) {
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

/// The object takes its id from its material.
Ref addTriggerObject(Level& level, const Id& space, const glm::dmat4& ground, Shape shape, const glm::dvec3& size,
                     const Material& material) {
  Object object = defaultObject(level, shape, space, ground);
  object.id = object.material = material.id;
  object.size = size;
  setPose(object, ground * translation({0, size.y / 2, 0}));
  if (!level.materials.contains(material.id)) level.materials.put(material);
  Ref added = addObject(level, std::move(object));
  addRule(level, {added});
  return added;
}

}  // namespace

Ref addRule(Level& level, const Selection& entries) {
  Selection usable = entries;
  std::erase_if(usable, [](const Ref& ref) {
    return ref.kind != Kind::volume && ref.kind != Kind::portal && ref.kind != Kind::object;
  });
  Rule rule;
  rule.id = uniqueId(level, Kind::rule, usable.empty() ? "rule" : "on-" + usable[0].key);
  if (!usable.empty()) {
    rule.when = triggerFor(level, usable[0]);
    usable.erase(usable.begin());
  }
  rule.then = actionsFor(level, usable);
  level.rules.put(rule);
  return refOf(rule);
}

Ref addButton(Level& level, const Id& space, const glm::dmat4& ground) {
  return addTriggerObject(level, space, ground, Shape::cylinder, {0.3, 1.1, 0.3}, {{"button"}, {0xe0, 0x48, 0x3c}});
}

Ref addPlate(Level& level, const Id& space, const glm::dmat4& ground) {
  return addTriggerObject(level, space, ground, Shape::box, {1.5, 0.04, 1.5}, {{"plate"}, {0xf0, 0xb4, 0x30}});
}

void changeReferences(Kind kind, Entry& entry, const ReferenceChange& change) {
  visitEntryAndItems(kind, entry, [&](Kind itemKind, Entry& item) {
    for (const Property& property : propertiesOf(itemKind)) {
      if (property.type != PropertyType::id) continue;
      const Id before = std::get<std::string>(property.get(item));
      Id after = before;
      if (!before.empty()) change(property.refKind, after);
      if (after != before) property.set(item, after);
    }
  });
}

void changeRuleAndWalkReferences(Level& level, const ReferenceChange& change) {
  editAll(level.rules, [&](Rule& rule) { changeReferences(Kind::rule, rule, change); });
  editAll(level.walks, [&](Walk& walk) { changeReferences(Kind::walk, walk, change); });
}

}  // namespace limen::inline edits
