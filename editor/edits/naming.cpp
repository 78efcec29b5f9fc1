#include "editor/edits/naming.h"

#include "editor/edits/rule_edits.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/engine/level/properties/properties.h"

namespace limen::inline edits {
namespace {

bool isTaken(const Level& level, Kind kind, const Id& id, const Id& space) {
  if (kind == Kind::light) {
    Light light;
    light.id = id;
    light.space = space;
    return level.lights.contains(keyOf(light));
  }
  if (kind == Kind::object || kind == Kind::portal || kind == Kind::group) {
    return level.objects.contains(id) || level.portals.contains(id) || level.groups.contains(id);
  }
  return findEntry(level, {kind, id}) != nullptr;
}

/// Replaces `from` with `to` in the fields that `fields` visits, for every entry of the table.
template <class T, class Fields>
void replaceId(Table<T>& table, const Id& from, const Id& to, Fields fields) {
  const Table<T> before = table;
  before.forEach([&](const T& entry) {
    bool refersToIt = false;
    fields(entry, [&](const Id& id) { refersToIt |= id == from; });
    if (!refersToIt) return;
    table.edit(keyOf(entry), [&](T& changed) { fields(changed, [&](Id& id) { id = id == from ? to : id; }); });
  });
}

template <class Fields>
void replaceIdInSpaces(Level& level, const Id& from, const Id& to, Fields fields) {
  forEachSpaceEntryTable([&](auto table) { replaceId(level.*table, from, to, fields); });
}

void replaceReferences(Level& level, Kind kind, const Id& from, const Id& to) {
  changeRuleAndWalkReferences(level, [&](Kind named, Id& id) {
    if (named == kind && id == from) id = to;
  });
  if (kind == Kind::portal) {
    replaceId(level.portals, from, to, [](auto& portal, auto visit) { visit(portal.link); });
  } else if (kind == Kind::object) {
    changeCutTargets(level, [&](Id& id) { id = id == from ? to : id; });
    replaceId(level.portals, from, to, [](auto& portal, auto visit) {
      if (portal.mountedOn) std::ranges::for_each(*portal.mountedOn, visit);
    });
  } else if (kind == Kind::group) {
    replaceIdInSpaces(level, from, to, [](auto& entry, auto visit) { visit(entry.group); });
  } else if (kind == Kind::material) {
    replaceId(level.portals, from, to, [](auto& portal, auto visit) { visit(portal.frameMaterial); });
    replaceId(level.objects, from, to, [](auto& object, auto visit) {
      visit(object.material);
      std::ranges::for_each(object.faces, visit);
    });
  } else if (kind == Kind::space) {
    const auto space = [](auto& entry, auto visit) { visit(entry.space); };
    replaceIdInSpaces(level, from, to, space);
    replaceId(level.bookmarks, from, to, space);
    if (level.settings.spawn && level.settings.spawn->space == from) level.settings.spawn->space = to;
  }
}

}  // namespace

Id uniqueId(const Level& level, Kind kind, const Id& wanted, const Id& space) {
  Id stem = space.empty() || kind == Kind::light || wanted.starts_with(space + "-") ? wanted : space + "-" + wanted;
  if (!isTaken(level, kind, stem, space)) return stem;
  long number = 2;
  const std::size_t dash = stem.find_last_not_of("0123456789");
  if (dash != Id::npos && stem[dash] == '-' && dash + 1 < stem.size() && stem.size() - dash < 9) {
    number = std::stol(stem.substr(dash + 1)) + 1;
    stem.resize(dash);
  }
  const auto taken = [&](long suffix) { return isTaken(level, kind, stem + "-" + std::to_string(suffix), space); };
  // Exponential search skips a long run of used numbers.
  while (taken(number)) {
    long stride = 1;
    while (taken(number + 2 * stride)) stride *= 2;
    number += stride;
  }
  return stem + "-" + std::to_string(number);
}

Result<Ref> rename(Level& level, const Ref& ref, const Id& id) {
  const Entry* entry = findEntry(level, ref);
  if (!entry || ref.kind == Kind::settings) return fail("This has no id to change.");
  const Id old = entry->id;
  if (id == old) return ref;
  if (const Result<> valid = checkId(id); !valid) return tl::unexpected(valid.error());
  if (isTaken(level, ref.kind, id, spaceOf(level, ref))) return fail("The id '" + id + "' is already in use.");
  Ref renamed = editEntry(level, ref, [&](Entry& changed) { changed.id = id; });
  replaceReferences(level, ref.kind, old, id);
  return renamed;
}

}  // namespace limen::inline edits
