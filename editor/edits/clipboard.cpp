#include "editor/edits/clipboard.h"

#include <map>

#include "editor/edits/duplicate.h"
#include "editor/edits/mover_triggers.h"
#include "editor/edits/naming.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/annotations.h"
#include "editor/engine/level/prefabs/overrides.h"
#include "editor/engine/level/references.h"
#include "editor/engine/level/warp.h"
#include "editor/io/yaml/linked_files.h"

namespace limen::inline edits {
namespace {

// The level reader preserves keys that start with "x-", without a warning.
constexpr const char* kCopiedKey = "x-copied";
constexpr const char* kCopiedWhole = "whole";
constexpr const char* kCopiedInPart = "part";

/// Empty for a space that did not come from copySelection().
std::string copyModeOf(const Space& space) {
  const std::vector<UnknownKey>& keys = annotationsOf(space).unknownKeys;
  const auto found = std::ranges::find(keys, kCopiedKey, &UnknownKey::key);
  return found == keys.end() ? "" : found->value;
}

/// An empty `mode` removes the marker.
void setCopyMode(Space& space, const std::string& mode) {
  changeAnnotations(space, [&](Annotations& annotations) {
    std::erase_if(annotations.unknownKeys, [](const UnknownKey& unknown) { return unknown.key == kCopiedKey; });
    if (!mode.empty()) annotations.unknownKeys.push_back({"", kCopiedKey, mode});
  });
}

/// The space whose entries are pasted at the pointer. Empty if the fragment has only whole spaces.
Id primarySpaceOf(const Level& fragment, const Id& currentSpace) {
  Id primary;
  for (const Space* space : fragment.spaces.inOrder()) {
    if (copyModeOf(*space) == kCopiedInPart && (primary.empty() || space->id == currentSpace)) primary = space->id;
  }
  const Space* first = fragment.spaces.find(spawnOf(fragment).space);
  return primary.empty() && first && copyModeOf(*first) != kCopiedWhole ? first->id : primary;
}

void transformAll(Level& fragment, const Id& space, const glm::dmat4& matrix) {
  const Selection all = withContents(fragment, {{Kind::space, space}});
  for (const Ref& ref : all) transform(fragment, ref, matrix);
  transformMotions(fragment, all, matrix);
}

/// Slides the contents of a fragment's space sideways until its first portal overlaps none of the level's portals.
void moveToFreeSlot(const Level& level, Level& fragment, const Id& space) {
  const Selection all{{Kind::space, space}};
  const Selection portals = ofKind(withContents(fragment, all), Kind::portal);
  if (portals.empty()) return;
  const Portal first = *fragment.portals.find(portals[0].key);
  const glm::dvec3 right = rotationMatrix(first.rotation)[0];
  const glm::dvec3 step = right * std::ceil(glm::dot(glm::abs(right), boundsOf(fragment, all, space).size()) * 1.25);
  const auto isFree = [&](int steps) {
    bool free = true;
    level.portals.forEach([&](const Portal& other) {
      const double distance = glm::distance(other.position, first.position + step * static_cast<double>(steps));
      free &= other.space != space || distance >= first.size.x;
    });
    return free;
  };
  // Try right and left alternately, to stay close.
  int steps = 0;
  while (!isFree(steps)) steps = steps > 0 ? -steps : 1 - steps;
  transformAll(fragment, space, translation(step * static_cast<double>(steps)));
}

/// Whether none of what the cut removed is back yet. A member that was cut has left its prefab for good.
bool isStillCut(const Level& level, const ClipboardSource& cut) {
  return std::ranges::none_of(changesBetween(cut.before, cut.after), [&](const Ref& ref) {
    return exists(cut.after, ref) ? ref.kind == Kind::prefab : exists(level, ref);
  });
}

/// Renames the prefabs of another level's fragment whose ids this level has for different ones.
Level withDistinctPrefabs(const Level& level, const Level& fragment) {
  std::map<Ref, Id> ids;
  Level taken = level;
  for (const Prefab* prefab : fragment.prefabs.inOrder()) {
    if (!taken.prefabs.contains(prefab->id)) taken.prefabs.put(*prefab);
  }
  for (const Prefab* prefab : fragment.prefabs.inOrder()) {
    const auto isSameAs = [&](const Prefab* own) {
      if (!own->id.starts_with(prefab->id) || own->file != prefab->file) return false;
      return !own->file.empty() ||
             io::writeLevel(io::prefabFileOf(level, own->id)) == io::writeLevel(io::prefabFileOf(fragment, prefab->id));
    };
    if (!prefab->owner.empty() || !level.prefabs.contains(prefab->id)) continue;
    // An earlier paste may have added it under a number.
    const std::vector<const Prefab*> candidates = level.prefabs.inOrder();
    const auto same = std::ranges::find_if(candidates, isSameAs);
    const Id id = same == candidates.end() ? uniqueId(taken, Kind::prefab, prefab->id) : (*same)->id;
    if (id == prefab->id || fragment.prefabs.contains(id)) continue;
    taken.prefabs.put({{id}});
    ids[refOf(*prefab)] = id;
  }
  Level renamed = fragment;
  renameEntries(renamed, ids);
  return renamed;
}

/// Gives a pasted entry its link again, and its group and parent if it is in the same space.
void restoreOwnReferences(const Level& level, Kind kind, const SpaceEntry& original, SpaceEntry& pasted) {
  for (const std::string key : {"link", "group", "parent"}) {
    const std::vector<Ref> targets = referencesOf(level, kind, *withOnlyKey(kind, key, original));
    const auto isUsable = [&](const Ref& ref) {
      return !isSpaceEntry(ref.kind) || (exists(level, ref) && (key == "link" || spaceOf(level, ref) == pasted.space));
    };
    if (std::ranges::all_of(targets, isUsable)) copyKey(kind, key, original, pasted);
  }
  if (kind == Kind::group) static_cast<Group&>(pasted).overrides = static_cast<const Group&>(original).overrides;
}

void restoreCutReferences(Level& level, const ClipboardSource& cut) {
  const Level pasted = level;
  const Changes editedSince = changesBetween(cut.after, pasted);
  for (const Ref& ref : changesBetween(cut.before, cut.after)) {
    const Entry* original = findEntry(cut.before, ref);
    if (!original || !exists(pasted, ref) || ref.kind == Kind::settings) continue;
    if (exists(cut.after, ref)) {
      if (!std::ranges::binary_search(editedSince, ref)) putEntry(level, ref.kind, *original);
    } else if (isSpaceEntry(ref.kind)) {
      editEntry(level, ref, [&](Entry& entry) {
        restoreOwnReferences(pasted, ref.kind, static_cast<const SpaceEntry&>(*original),
                             static_cast<SpaceEntry&>(entry));
      });
    }
  }
  // A light's key has its space in it.
  std::map<Id, Id> lights;
  for (const Ref& ref : ofKind(editedSince, Kind::light)) lights[idOf(ref)] = ref.key;
  changeAllReferences(level, [&](Kind kind, Id& key) {
    const Ref ref{kind, key};
    if (kind == Kind::light && exists(cut.before, ref) && !exists(pasted, ref) && lights.contains(idOf(ref)))
      key = lights[idOf(ref)];
  });
}

}  // namespace

Result<Level> copySelection(const Level& level, const Selection& selection) {
  const Level extracted = extractFragment(level, selection);
  if (entryCountOf(extracted) == 0)
    return fail("Select something to copy. The spawn and the level's settings stay here.");
  Level fragment = extracted;
  for (const Space* space : extracted.spaces.inOrder()) {
    const bool whole = std::ranges::count(selection, refOf(*space)) > 0;
    Space marked = whole ? *space : Space{{space->id}, space->sky, space->gravity};
    setCopyMode(marked, whole ? kCopiedWhole : kCopiedInPart);
    fragment.spaces.put(std::move(marked));
  }
  for (const Ref& ref : withContents(level, withDependants(level, selection))) {
    const SpaceEntry* spaceEntry = findSpaceEntry(extracted, ref);
    if (!spaceEntry || extracted.groups.contains(spaceEntry->group)) continue;
    editEntry(fragment, ref, [](Entry& entry) { static_cast<SpaceEntry&>(entry).group.clear(); });
  }
  extracted.portals.forEach([&](const Portal& portal) {
    if (!exitOf(extracted, portal)) unlink(fragment, portal.id);
  });
  editAll(fragment.objects, [&](Object& object) {
    if (object.cutTargets())
      std::erase_if(*object.edit().cutTargets, [&](const Id& id) { return !extracted.objects.contains(id); });
  });
  return fragment;
}

Result<Selection> paste(Level& level, Level fragment, const Id& currentSpace,
                        const std::optional<SurfaceTarget>& surface, const ClipboardSource* cut) {
  if (!cut) fragment = withDistinctPrefabs(level, fragment);
  const bool isMove = cut && isStillCut(level, *cut);
  // The rules that the cut left in the level get their triggers back, and need no copies.
  if (isMove) cut->after.rules.forEach([&](const Rule& rule) { fragment.rules.erase(rule.id); });
  const Id target = surface ? surface->space : currentSpace;
  const Id primary = level.spaces.contains(target) ? primarySpaceOf(fragment, target) : Id();
  const Level before = level;
  const Table<Space> spaces = fragment.spaces;
  std::map<Id, Id> targetSpaces;
  Selection newSpaces;
  for (const Space* space : spaces.inOrder()) {
    const Id& id = space->id;
    const bool keepsSpace = copyModeOf(*space) == kCopiedInPart && before.spaces.contains(id);
    if (id == primary && (surface || !keepsSpace)) {
      targetSpaces[id] = target;
      if (surface) transformAll(fragment, id, placementMatrix(level, *surface, fragment, id));
    } else if (keepsSpace) {
      targetSpaces[id] = id;
      if (surface) moveToFreeSlot(level, fragment, id);
    } else {
      Space added = *space;
      targetSpaces[id] = added.id = uniqueId(level, Kind::space, id);
      setCopyMode(added, {});
      newSpaces.push_back(refOf(added));
      level.spaces.put(std::move(added));
    }
  }
  Selection pasted = insertCopies(level, fragment, [&](const Id& space) { return targetSpaces.at(space); });
  if (isMove) restoreCutReferences(level, *cut);
  if (entryCountOf(level) > kMaxEntries) {
    return fail("The level would hold more than the limit of " + std::to_string(kMaxEntries) + " entries.");
  }
  std::erase_if(pasted, [&](const Ref& ref) { return !before.spaces.contains(spaceOf(level, ref)); });
  if (pasted.empty()) pasted = newSpaces;
  if (pasted.empty()) pasted = changesBetween(before, level);
  if (pasted.empty()) return fail("There is nothing to add: it holds no entries and no new materials.");
  return pasted;
}

}  // namespace limen::inline edits
