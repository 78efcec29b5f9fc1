#include "editor/edits/selection.h"

#include <set>

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {

bool exists(const Level& level, const Ref& ref) {
  return ref == spawnRef() ? level.settings.spawn.has_value() : findEntry(level, ref) != nullptr;
}

Selection withContents(const Level& level, const Selection& selection) {
  std::set<Ref> containers;
  std::ranges::copy_if(selection, std::inserter(containers, containers.end()),
                       [](const Ref& ref) { return ref.kind == Kind::space || ref.kind == Kind::group; });
  Selection all = selection;
  const auto collect = [&](const auto& member) {
    const auto isChosen = [&](const Group* group) { return containers.contains(refOf(*group)); };
    if (containers.contains({Kind::space, member.space}) || std::ranges::any_of(groupsAround(level, member), isChosen))
      all.push_back(refOf(member));
  };
  if (!containers.empty()) forEachMemberTable([&](auto table) { (level.*table).forEach(collect); });
  std::vector<std::tuple<Kind, std::int64_t, std::string_view>> ranked;
  for (const Ref& ref : all) {
    std::optional<std::int64_t> rank;  // none for a kind that has no table
    visitTable(level, ref.kind, [&](const auto& table) { rank = table.rank(ref.key); });
    if (rank ? *rank >= 0 : exists(level, ref)) ranked.emplace_back(ref.kind, rank.value_or(0), ref.key);
  }
  std::ranges::sort(ranked);
  ranked.erase(std::unique(ranked.begin(), ranked.end()), ranked.end());
  Selection ordered;
  ordered.reserve(ranked.size());
  for (const auto& [kind, rank, key] : ranked) ordered.push_back({kind, Id(key)});
  return ordered;
}

Selection ofKind(const Selection& selection, Kind kind) {
  Selection some;
  std::ranges::copy_if(selection, std::back_inserter(some), [kind](const Ref& ref) { return ref.kind == kind; });
  return some;
}

bool isLocked(const Level& level, const Ref& ref) {
  const SpaceEntry* member = findMember(level, ref);
  return member && isLocked(level, *member);
}

Id spaceOf(const Level& level, const Ref& ref) {
  if (ref == spawnRef()) return spawnOf(level).space;
  if (ref.kind == Kind::space) return ref.key;
  const SpaceEntry* member = findMember(level, ref);
  return member ? member->space : Id();
}

Aabb boundsOf(const Level& level, const Ref& ref) {
  Aabb bounds;
  if (ref.kind == Kind::object) {
    bounds = boundsOf(*level.objects.find(ref.key));
  } else if (ref.kind == Kind::portal) {
    for (const glm::dvec3& corner : openingOf(*level.portals.find(ref.key)).corners) bounds.include(corner);
  } else if (ref.kind == Kind::volume) {
    const Volume& volume = *level.volumes.find(ref.key);
    bounds = transformed(Aabb{-volume.size / 2.0, volume.size / 2.0}, poseOf(volume));
  } else if (const PlacedEntry* point = findPlaced(level, ref)) {
    bounds.include(point->position);
  } else if (ref == spawnRef()) {
    const Spawn spawn = spawnOf(level);
    bounds.include(spawn.position);
    bounds.include(spawn.position + upOf(level, spawn.space) * level.settings.player.height);
  }
  return bounds;
}

Aabb boundsOf(const Level& level, const Selection& selection, const Id& space) {
  Aabb bounds;
  for (const Ref& ref : withContents(level, selection)) {
    if (spaceOf(level, ref) == space) bounds.include(boundsOf(level, ref));
  }
  return bounds;
}

glm::dvec3 upOf(const Level& level, const Id& space) {
  const Space* found = level.spaces.find(space);
  return found && glm::length(found->gravity) > 1e-9 ? -glm::normalize(found->gravity) : glm::dvec3(0, 1, 0);
}

}  // namespace limen::inline edits
