#include "editor/engine/level/rule_analysis.h"

#include "editor/engine/level/properties/properties.h"

namespace limen::inline level {
namespace {

std::vector<Ref> thingsNamedBy(Kind kind, const Entry& entry) {
  std::vector<Ref> things;
  for (const Property& property : propertiesOf(kind)) {
    if (property.type != PropertyType::id || !property.applies(entry) || property.key == "when.body") continue;
    if (Id id = std::get<std::string>(property.get(entry)); !id.empty())
      things.push_back({property.names, std::move(id)});
  }
  return things;
}

}  // namespace

std::vector<Ref> watchedBy(const Rule& rule) { return thingsNamedBy(Kind::rule, rule); }
std::vector<Ref> targetsOf(const Action& action) { return thingsNamedBy(Kind::action, action); }

Id partnerOf(const Level& level, const Action& action) {
  const auto* change = action.as<PortalAction>();
  const Portal* portal = change && change->bothWays ? level.portals.find(change->portal) : nullptr;
  if (!portal) return {};
  if (const auto* relink = action.as<RelinkAction>()) return relink->to;
  const Portal* exit = exitOf(level, *portal);
  return exit && exit->link == portal->id ? exit->id : Id();
}

void actOnPortals(Level& level, const Action& action) {
  const auto* change = action.as<PortalAction>();
  if (!change || !level.portals.contains(change->portal)) return;
  if (const auto* relink = action.as<RelinkAction>()) {
    if (!level.portals.contains(relink->to)) return;
    level.portals.edit(relink->portal, [&](Portal& entry) { entry.link = relink->to; });
    if (relink->bothWays) level.portals.edit(relink->to, [&](Portal& exit) { exit.link = relink->portal; });
    return;
  }
  for (const Id& id : {change->portal, partnerOf(level, action)}) {
    level.portals.edit(id, [&](Portal& end) { end.closed = action.type() == ActionType::close; });
  }
}

std::vector<RuleLink> ruledLinksOf(const Level& level) {
  std::vector<RuleLink> links;
  std::set<std::pair<Id, Id>> known;
  for (const Rule* rule : level.rules.inOrder()) {
    const auto note = [&](const Id& entry, const Id& exit) {
      const Portal* portal = level.portals.find(entry);
      if (!portal || portal->link == exit || !level.portals.contains(exit)) return;
      if (known.emplace(entry, exit).second) links.push_back({entry, exit, rule->id});
    };
    for (const Action& action : rule->then) {
      const auto* relink = action.as<RelinkAction>();
      if (relink) note(relink->portal, relink->to);
      if (relink && relink->bothWays) note(relink->to, relink->portal);
    }
  }
  return links;
}

std::set<Id> ruledEndsOf(const Level& level) {
  std::set<Id> ends;
  for (const RuleLink& link : ruledLinksOf(level)) ends.insert({link.entry, link.exit});
  return ends;
}

std::map<Id, std::vector<Id>> linkStatesOf(const Level& level) {
  std::map<Id, std::vector<Id>> states;
  const auto note = [&](const Portal& portal, const Id& exit) {
    std::vector<Id>& exits = states.try_emplace(portal.id, 1, portal.closed ? Id() : portal.link).first->second;
    if (std::ranges::count(exits, exit) == 0) exits.push_back(exit);
  };
  level.portals.forEach([&](const Portal& portal) {
    if (portal.closed) note(portal, portal.link);
  });
  for (const RuleLink& link : ruledLinksOf(level)) note(*level.portals.find(link.entry), link.exit);
  for (const Rule* rule : level.rules.inOrder()) {
    for (const Action& action : rule->then) {
      const auto* close = action.as<CloseAction>();
      const Portal* portal = close ? level.portals.find(close->portal) : nullptr;
      if (!portal) continue;
      note(*portal, {});
      if (!close->bothWays) continue;
      for (const Id& exit : std::vector(states[portal->id])) {
        if (const Portal* other = level.portals.find(exit)) note(*other, {});
      }
    }
  }
  return states;
}

std::set<Id> changeableObjectsOf(const Level& level) {
  std::set<Id> objects;
  level.objects.forEach([&](const Object& object) {
    if (object.absent) objects.insert(object.id);
  });
  level.rules.forEach([&](const Rule& rule) {
    for (const Action& action : rule.then) {
      if (const auto* change = action.as<ObjectAction>()) objects.insert(change->object);
    }
  });
  return objects;
}

std::set<Id> movingObjectsOf(const Level& level) {
  std::set<Id> objects;
  level.rules.forEach([&](const Rule& rule) {
    for (const Action& action : rule.then) {
      if (const auto* move = action.as<MoveAction>()) objects.insert(move->object);
    }
  });
  return objects;
}

Level atStart(const Level& level) {
  Level start = level;
  level.objects.forEach([&](const Object& object) {
    if (object.absent) start.objects.erase(object.id);
  });
  return start;
}

}  // namespace limen::inline level
