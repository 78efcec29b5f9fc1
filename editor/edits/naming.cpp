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

void replaceReferences(Level& level, Kind kind, const Id& from, const Id& to) {
  const auto replace = [&](Id& id) { id = id == from ? to : id; };
  const auto replaceInSpaces = [&](Id SpaceEntry::* field) {
    forEachSpaceEntryTable([&](auto table) { editAll(level.*table, [&](SpaceEntry& one) { replace(one.*field); }); });
  };
  changeRuleAndWalkReferences(level, [&](Kind named, Id& id) {
    if (named == kind) replace(id);
  });
  if (kind == Kind::portal) {
    editAll(level.portals, [&](Portal& portal) { replace(portal.link); });
  } else if (kind == Kind::object) {
    remapCutTargets(level, replace);
    changeParents(level, replace);
    editAll(level.portals, [&](Portal& portal) {
      if (portal.mountedOn) std::ranges::for_each(*portal.mountedOn, replace);
    });
  } else if (kind == Kind::group) {
    replaceInSpaces(&SpaceEntry::group);
  } else if (kind == Kind::material) {
    editAll(level.portals, [&](Portal& portal) { replace(portal.frameMaterial); });
    editAll(level.objects, [&](Object& object) { forEachMaterial(object, replace); });
  } else if (kind == Kind::space) {
    replaceInSpaces(&SpaceEntry::space);
    editAll(level.bookmarks, [&](Bookmark& bookmark) { replace(bookmark.space); });
    if (level.settings.spawn) replace(level.settings.spawn->space);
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
  if (id == entry->id) return ref;
  if (const Result<> valid = checkId(id); !valid) return tl::unexpected(valid.error());
  if (isTaken(level, ref.kind, id, spaceOf(level, ref))) return fail("The id '" + id + "' is already in use.");
  Ref renamed = editEntry(level, ref, [&](Entry& changed) { changed.id = id; });
  replaceReferences(level, ref.kind, ref.key, renamed.key);
  return renamed;
}

}  // namespace limen::inline edits
