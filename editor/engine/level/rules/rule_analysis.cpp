#include "editor/engine/level/rules/rule_analysis.h"

#include "editor/engine/level/motion_hierarchy.h"
#include "editor/engine/level/properties/properties.h"

namespace limen::inline level {
namespace {

std::vector<Ref> entriesReferencedBy(Kind kind, const Entry& entry) {
  std::vector<Ref> refs;
  for (const Property& property : propertiesOf(kind)) {
    if (property.type != PropertyType::id || !property.applies(entry)) continue;
    if (property.key == "when.body" || property.refKind == Kind::space) continue;
    if (Ref ref = referenceOf(property, entry); !ref.key.empty()) refs.push_back(std::move(ref));
  }
  return refs;
}

}  // namespace

std::vector<Ref> watchedBy(const Rule& rule) { return entriesReferencedBy(Kind::rule, rule); }
std::vector<Ref> targetsOf(const Action& action) { return entriesReferencedBy(Kind::action, action); }

Id pairedPortalOf(const Level& level, const Action& action) {
  const auto* change = action.as<PortalAction>();
  const Portal* portal = change && change->bothWays ? level.portals.find(change->portal) : nullptr;
  if (!portal) return {};
  if (const auto* relink = action.as<RelinkAction>()) return relink->to;
  const Portal* exit = exitOf(level, *portal);
  return exit && exit->link == portal->id ? exit->id : Id();
}

void applyPortalAction(Level& level, const Action& action) {
  const auto* change = action.as<PortalAction>();
  if (!change || !level.portals.contains(change->portal)) return;
  if (const auto* relink = action.as<RelinkAction>()) {
    if (!level.portals.contains(relink->to)) return;
    const auto lead = [&](const Id& from, const Id& to) {
      level.portals.edit(from, [&](Portal& portal) {
        portal.link = to;
        portal.isMirror = false;
      });
    };
    lead(relink->portal, relink->to);
    if (relink->bothWays) lead(relink->to, relink->portal);
    return;
  }
  for (const Id& id : {change->portal, pairedPortalOf(level, action)}) {
    level.portals.edit(id, [&](Portal& portal) { portal.closed = action.type() == ActionType::close; });
  }
}

std::vector<RuleLink> ruleLinksOf(const Level& level) {
  std::vector<RuleLink> links;
  std::set<std::pair<Id, Id>> known;
  for (const Rule* rule : level.rules.inOrder()) {
    const auto addExit = [&](const Id& entrance, const Id& exit) {
      const Portal* portal = level.portals.find(entrance);
      if (!portal || portal->link == exit || !level.portals.contains(exit)) return;
      if (known.emplace(entrance, exit).second) links.push_back({entrance, exit, rule->id});
    };
    for (const Action& action : rule->then) {
      const auto* relink = action.as<RelinkAction>();
      if (relink) addExit(relink->portal, relink->to);
      if (relink && relink->bothWays) addExit(relink->to, relink->portal);
    }
  }
  return links;
}

std::set<Id> ruleLinkedPortalsOf(const Level& level) {
  std::set<Id> portals;
  for (const RuleLink& link : ruleLinksOf(level)) portals.insert({link.entrance, link.exit});
  return portals;
}

std::map<Id, std::vector<Id>> linkStatesOf(const Level& level) {
  std::map<Id, std::vector<Id>> states;
  const auto addExit = [&](const Portal& portal, const Id& exit) {
    std::vector<Id>& exits = states.try_emplace(portal.id, 1, activeLinkOf(portal)).first->second;
    if (std::ranges::count(exits, exit) == 0) exits.push_back(exit);
  };
  level.portals.forEach([&](const Portal& portal) {
    if (portal.closed) addExit(portal, portal.link);
  });
  for (const RuleLink& link : ruleLinksOf(level)) addExit(*level.portals.find(link.entrance), link.exit);
  for (const Rule* rule : level.rules.inOrder()) {
    for (const Action& action : rule->then) {
      const auto* close = action.as<CloseAction>();
      const Portal* portal = close ? level.portals.find(close->portal) : nullptr;
      if (!portal) continue;
      addExit(*portal, {});
      if (!close->bothWays) continue;
      for (const Id& exit : std::vector(states[portal->id])) {
        if (const Portal* other = level.portals.find(exit)) addExit(*other, {});
      }
    }
  }
  return states;
}

std::set<Id> removableObjectsOf(const Level& level) {
  std::set<Ref> targets;
  level.rules.forEach([&](const Rule& rule) {
    for (const Action& action : rule.then) {
      if (action.as<ShowAction>() || action.as<HideAction>())
        std::ranges::copy(targetsOf(action), std::inserter(targets, targets.end()));
    }
  });
  const auto isRemovable = [&](const auto* entry) { return entry->absent || targets.contains(refOf(*entry)); };
  std::set<Id> objects;
  level.objects.forEach([&](const Object& object) {
    if (isRemovable(&object) || std::ranges::any_of(ancestorGroups(level, object), isRemovable))
      objects.insert(object.id);
  });
  return objects;
}

std::set<Id> changeableObjectsOf(const Level& level) {
  std::set<Id> objects = removableObjectsOf(level);
  objects.merge(movingObjectsOf(level));
  return objects;
}

bool isAbsent(const Level& level, const SpaceEntry& entry) {
  return entry.absent || std::ranges::any_of(ancestorGroups(level, entry), &Group::absent);
}

Level withoutAbsentEntries(const Level& level) {
  Level start = level;
  forEachPlayedTable([&](auto table) {
    (level.*table).forEach([&](const auto& entry) {
      if (isAbsent(level, entry)) (start.*table).erase(keyOf(entry));
    });
  });
  return start;
}

void resolveLightSpaces(Level& level) {
  std::map<Id, const Light*> firstLights;
  for (const Light* light : level.lights.inOrder()) firstLights.emplace(light->id, light);
  const Table<Rule> rules = level.rules;
  rules.forEach([&](const Rule& rule) {
    for (std::size_t index = 0; index < rule.then.size(); ++index) {
      const auto* action = rule.then[index].as<LightAction>();
      const auto light = action && action->space.empty() ? firstLights.find(action->light) : firstLights.end();
      if (light == firstLights.end()) continue;
      level.rules.edit(rule.id,
                       [&](Rule& changed) { changed.then[index].as<LightAction>()->space = light->second->space; });
    }
  });
}

}  // namespace limen::inline level
