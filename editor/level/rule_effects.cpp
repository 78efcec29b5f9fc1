#include "editor/level/rule_effects.h"

#include "editor/level/properties.h"

namespace limen {
namespace {

std::vector<Ref> thingsNamedBy(Kind kind, const Entry& entry) {
  std::vector<Ref> things;
  for (const Property& property : propertiesOf(kind)) {
    if (property.type != Type::id || !property.applies(entry) || property.key == "when.body") continue;
    if (Id id = std::get<std::string>(property.get(entry)); !id.empty())
      things.push_back({property.names, std::move(id)});
  }
  return things;
}

}  // namespace

std::vector<Ref> watchedBy(const Rule& rule) { return thingsNamedBy(Kind::rule, rule); }
std::vector<Ref> targetsOf(const Action& action) { return thingsNamedBy(Kind::action, action); }

Id partnerOf(const Level& level, const Action& action) {
  const Portal* portal = level.portals.find(action.portal);
  if (!portal || !action.bothWays) return {};
  if (action.deed == Deed::relink) return action.to;
  const Portal* exit = exitOf(level, *portal);
  return exit && exit->link == portal->id ? exit->id : Id();
}

void actOnPortals(Level& level, const Action& action) {
  if (!action.isOnPortal() || !level.portals.contains(action.portal)) return;
  if (action.deed == Deed::relink) {
    if (!level.portals.contains(action.to)) return;
    level.portals.edit(action.portal, [&](Portal& entry) { entry.link = action.to; });
    if (action.bothWays) level.portals.edit(action.to, [&](Portal& exit) { exit.link = action.portal; });
    return;
  }
  for (const Id& id : {action.portal, partnerOf(level, action)}) {
    level.portals.edit(id, [&](Portal& end) { end.closed = action.deed == Deed::close; });
  }
}

std::vector<RuledLink> ruledLinksOf(const Level& level) {
  std::vector<RuledLink> links;
  std::set<std::pair<Id, Id>> known;
  for (const Rule* rule : level.rules.inOrder()) {
    const auto note = [&](const Id& entry, const Id& exit) {
      const Portal* portal = level.portals.find(entry);
      if (!portal || portal->link == exit || !level.portals.contains(exit)) return;
      if (known.emplace(entry, exit).second) links.push_back({entry, exit, rule->id});
    };
    for (const Action& action : rule->then) {
      if (action.deed != Deed::relink) continue;
      note(action.portal, action.to);
      if (action.bothWays) note(action.to, action.portal);
    }
  }
  return links;
}

std::set<Id> ruledEndsOf(const Level& level) {
  std::set<Id> ends;
  for (const RuledLink& link : ruledLinksOf(level)) ends.insert({link.entry, link.exit});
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
  for (const RuledLink& link : ruledLinksOf(level)) note(*level.portals.find(link.entry), link.exit);
  for (const Rule* rule : level.rules.inOrder()) {
    for (const Action& action : rule->then) {
      const Portal* portal = action.deed == Deed::close ? level.portals.find(action.portal) : nullptr;
      if (!portal) continue;
      note(*portal, {});
      if (!action.bothWays) continue;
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
      if (action.isOnObject()) objects.insert(action.object);
    }
  });
  return objects;
}

std::set<Id> movingObjectsOf(const Level& level) {
  std::set<Id> objects;
  level.rules.forEach([&](const Rule& rule) {
    for (const Action& action : rule.then) {
      if (action.deed == Deed::move) objects.insert(action.object);
    }
  });
  return objects;
}

Level withoutPreview(const Level& level) {
  Level plain = level;
  level.portals.forEach([&](const Portal& portal) {
    if (portal.previewedLink) plain.portals.edit(portal.id, [](Portal& changed) { changed.previewedLink.reset(); });
  });
  return plain;
}

Level atStart(const Level& level) {
  Level start = withoutPreview(level);
  level.objects.forEach([&](const Object& object) {
    if (object.absent) start.objects.erase(object.id);
  });
  return start;
}

}  // namespace limen
