#include "editor/level/level.h"

namespace limen {

const char* nameOf(Kind kind) {
  constexpr std::array names{"level", "material", "space", "object", "portal", "light", "group", "bookmark", "probe"};
  return names[static_cast<std::size_t>(kind)];
}

const Entry* findEntry(const Level& level, const Ref& ref) {
  const Entry* entry = &level.settings;
  visitTable(level, ref.kind, [&](const auto& table) { entry = table.find(ref.key); });
  return entry;
}

const Member* findMember(const Level& level, const Ref& ref) {
  return ref.kind == Kind::group ? static_cast<const Member*>(level.groups.find(ref.key)) : findPlaced(level, ref);
}

const Placed* findPlaced(const Level& level, const Ref& ref) {
  const bool placed = ref.kind != Kind::group && std::ranges::count(kMemberKinds, ref.kind) > 0;
  return placed ? static_cast<const Placed*>(findEntry(level, ref)) : nullptr;
}

Ref editEntry(Level& level, const Ref& ref, const std::function<void(Entry&)>& change) {
  if (ref.kind == Kind::settings) change(level.settings);
  Ref after = ref;
  visitTable(level, ref.kind, [&](auto& table) {
    table.edit(ref.key, [&](auto& thing) {
      change(thing);
      after = refOf(thing);
    });
  });
  return after;
}

Spawn spawnOf(const Level& level) {
  Spawn spawn = level.settings.spawn.value_or(Spawn{});
  if (!level.spaces.contains(spawn.space)) spawn.space = level.spaces.empty() ? Id() : level.spaces.inOrder()[0]->id;
  return spawn;
}

const Portal* exitOf(const Level& level, const Portal& portal) {
  return portal.link.empty() ? nullptr : level.portals.find(portal.link);
}

Changes changesBetween(const Level& before, const Level& after) {
  Changes changes;
  if (before.settings != after.settings) changes.emplace_back();
  const auto compare = [&](auto table) {
    (after.*table).forEachChangeSince(before.*table, [&](const auto* old, const auto* now) {
      changes.push_back(refOf(now ? *now : *old));
    });
  };
  compare(&Level::materials);
  compare(&Level::spaces);
  forEachMemberTable(compare);
  compare(&Level::bookmarks);
  std::ranges::sort(changes);
  return changes;
}

}  // namespace limen
