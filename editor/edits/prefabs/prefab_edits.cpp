#include "editor/edits/prefabs/prefab_edits.h"

#include "editor/edits/asset_edits.h"
#include "editor/edits/grouping.h"
#include "editor/edits/mover_triggers.h"
#include "editor/edits/naming.h"
#include "editor/edits/prefabs/instance_sync.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/door_attachment.h"
#include "editor/edits/transform/resize.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/raycast.h"
#include "editor/engine/level/assets/asset_paths.h"
#include "editor/engine/level/prefabs/definitions.h"
#include "editor/engine/level/prefabs/expansion.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/yaml/linked_files.h"

namespace limen::inline edits {
namespace {

/// A direction is level if the cosine between it and the vertical is below this.
constexpr double kMaxLevelCosine = 0.7;

/// A cut that has none of its targets in the prefab is a doorway for whatever wall an instance is put on.
bool cutsOnlyOutside(const Object& object) {
  return object.cut() && object.cutTargets() && object.cutTargets()->empty();
}

/// The first upright doorway or portal of a prefab, which must face out of a wall.
const PlacedEntry* openingIn(const Level& contents) {
  const auto isUpright = [](const PlacedEntry* entry) {
    return std::abs(rotationMatrix(entry->rotation)[2].y) < kMaxLevelCosine;
  };
  for (const Object* object : contents.objects.inOrder()) {
    if (cutsOnlyOutside(*object) && isUpright(object)) return object;
  }
  const std::vector<const Portal*> portals = contents.portals.inOrder();
  const auto found = std::ranges::find_if(portals, isUpright);
  return found == portals.end() ? nullptr : *found;
}

/// A level with only this instance, its space and the definitions.
Level levelOfInstance(const Level& level, const Space& space, const Group& instance) {
  const Level definitions{.materials = level.materials, .prefabs = level.prefabs, .entityTypes = level.entityTypes};
  Level alone = definitions;
  alone.spaces.put(space);
  alone.groups.put(instance);
  std::ignore = expandInstances(alone, definitions);
  return alone;
}

/// The entries' bounds, in coordinates along `axes`.
Aabb boundsAlong(const Level& level, const Selection& entries, const Id& space, const glm::dmat3& axes) {
  const SelectionBox bounds = selectionBoxOf(level, entries, space, axes);
  return bounds.box.empty() ? bounds.box : transformed(bounds.box, glm::dmat4(glm::transpose(axes)) * bounds.pose);
}

/// For an instance that rests against a wall: its doorway goes into the wall, and an opening that is near the floor
/// stands on it.
glm::dvec3 openingOffsetOf(const Level& placed, const Group& instance, const Ref& opening, const SurfaceTarget& wall) {
  const glm::dvec3 up = upOf(placed, wall.space);
  glm::dvec3 offset(0);
  if (opening.kind == Kind::object)
    offset = wall.normal * (glm::dot(wall.point, wall.normal) -
                            boundsAlong(placed, {opening}, wall.space, lookRotation(wall.normal, up)).max.z);
  const Aabb upright = boundsAlong(placed, {refOf(instance)}, wall.space, lookRotation(up, wall.normal));
  const double drop = upright.min.z - (glm::dot(wall.point, up) - wall.floorBelow);
  return drop < upright.size().z / 2 ? offset - up * drop : offset;
}

void unpackInstance(Level& holder, const Id& id) {
  const Level before = holder;
  for (const Kind kind : kMemberKinds) {
    forEachEntry(before, kind, [&](const Entry& copy) {
      const bool isInstance = kind == Kind::group && copy.id == id;
      if (!isInstance && !isMemberOf(before, copy, id)) return;
      editEntry(holder, refOf(kind, copy), [&](Entry& entry) {
        entry.owner.clear();
        if (kind != Kind::group) return;
        auto& group = static_cast<Group&>(entry);
        group = Group{SpaceEntry(group), group.pivot, group.rotation};
      });
    });
  }
}

/// Gives the entries that have left their instances copies of the materials that belong to a prefab's file.
void copyFileMaterials(const Level& before, Level& level) {
  Level withoutFiles;
  for (const Material* material : level.materials.inOrder()) {
    if (material->owner.empty()) withoutFiles.materials.put(*material);
  }
  for (const Ref& ref : changesBetween(before, level)) {
    if (!isMemberKind(ref.kind)) continue;
    const std::shared_ptr<Entry> entry = cloneEntry(ref.kind, *findEntry(level, ref));
    changeReferences(before, ref.kind, *entry, [&](Kind kind, Id& key) {
      const Material* material = kind == Kind::material ? before.materials.find(key) : nullptr;
      if (!material || material->owner.empty()) return;
      Material own = *material;
      static_cast<Entry&>(own) = {.id = lastPartOf(key)};
      key = findOrAddMaterial(withoutFiles, own);
      level.materials.put(*withoutFiles.materials.find(key));
    });
    putEntry(level, ref.kind, *entry);
  }
}

/// The word that the ids start with, as in "lamp-post" and "lamp-globe", or else the first id.
Id commonStemOf(const Level& level, const Selection& entries) {
  const Id first = stemOf(*findSpaceEntry(level, entries[0]));
  const Id word = first.substr(0, first.find('-'));
  const auto startsWithWord = [&](const Ref& ref) { return stemOf(*findSpaceEntry(level, ref)).starts_with(word); };
  return entries.size() > 1 && !word.empty() && std::ranges::all_of(entries, startsWithWord) ? word : first;
}

/// Removes what a prefab's file has defined, but for what something else uses, which becomes the level's own.
void releaseDefinitions(Level& level, const Id& prefab) {
  Level others = level;
  const auto isFromFile = [&](const Entry& entry) {
    return entry.owner == prefab || entry.owner.starts_with(prefab + '/');
  };
  Selection owned;
  for (const Kind kind : kDefinitionKinds) {
    forEachEntry(level, kind, [&](const Entry& entry) {
      if (isFromFile(entry)) owned.push_back({kind, entry.id});
    });
  }
  for (const Ref& ref : owned) eraseEntry(others, ref);
  Level unowned = level;
  for (const Ref& ref : owned) editEntry(unowned, ref, [](Entry& entry) { entry.owner.clear(); });
  copyUsedDefinitions(unowned, others);
  for (const Ref& ref : owned) {
    if (!exists(others, ref)) {
      eraseEntry(level, ref);
    } else if (findEntry(level, ref)->owner == prefab) {
      editEntry(level, ref, [](Entry& entry) { entry.owner.clear(); });
    }
  }
}

}  // namespace

std::optional<glm::dvec3> wallFrontOf(const Geometry& geometry, const Selection& selection) {
  constexpr double kMaxGap = 0.05;
  const Level& level = geometry.level();
  const Selection contents = withContents(level, selection);
  const auto placed = std::ranges::find_if(contents, [&](const Ref& ref) { return findPlaced(level, ref); });
  if (placed == contents.end()) return {};
  const Id space = spaceOf(level, *placed);
  const glm::dvec3 up = upOf(level, space);
  const std::set<Ref> own(contents.begin(), contents.end());
  const RaycastOptions options{
      [&](const Ref& ref, const SpaceEntry& /*entry*/) { return ref.kind == Kind::portal || own.contains(ref); }};
  const glm::dmat3 axes = lookRotation(up, (*findPose(level, *placed))[2]);
  const SelectionBox bounds = selectionBoxOf(level, selection, space, axes);
  std::vector<glm::dvec3> fronts;
  for (const glm::dvec3& direction : {axes[0], -axes[0], axes[1], -axes[1]}) {
    const double reach = glm::dot(glm::abs(direction * glm::dmat3(bounds.pose)), bounds.box.size()) / 2;
    const Ray ray{glm::dvec3(bounds.pose[3]) - direction * kFlushTolerance, direction};
    if (raycast(geometry, space, ray, options).segments[0].to < reach + kMaxGap) fronts.push_back(-direction);
  }
  return fronts.size() == 1 ? std::optional(fronts[0]) : std::nullopt;
}

Id suggestPrefabName(const Level& level, const Selection& selection) {
  const Selection chosen = outermostOf(level, selection);
  return uniqueId(level, Kind::prefab, chosen.empty() ? "prefab" : commonStemOf(level, chosen));
}

Result<> makePrefab(Draft& draft, const std::optional<glm::dvec3>& front, const Id& name) {
  Level& level = draft.level;
  const Level before = level;
  const Selection chosen = outermostOf(level, draft.selection);
  if (chosen.empty()) return fail("Select the objects, portals and lights to make a prefab of.");
  const Id space = spaceOf(level, chosen[0]);
  Selection entries = withDependants(level, chosen);
  std::ranges::move(doorwaysOf(level, withContents(level, entries)), std::back_inserter(entries));
  entries = outermostOf(level, entries);
  for (const Ref& ref : chosen) {
    if (spaceOf(level, ref) != space) return fail("A prefab lies in one space, but the selection is in several.");
    if (const Id& owner = findEntry(level, ref)->owner; !owner.empty())
      return fail(inQuotes(idOf(ref)) + " belongs to the instance " + inQuotes(owner) +
                  ". Select all of that, or unpack it.");
  }
  std::erase_if(entries,
                [&](const Ref& ref) { return spaceOf(level, ref) != space || !findEntry(level, ref)->owner.empty(); });

  const Id prefab = name.empty() ? suggestPrefabName(level, chosen) : uniqueId(level, Kind::prefab, name);
  if (Result<> valid = checkId(prefab); !valid) return valid;
  level.prefabs.put({{prefab}});
  const Result<Selection> groups = group(level, entries);
  if (!groups) return tl::unexpected(groups.error());
  const glm::dvec3 up = upOf(level, space);
  const glm::dmat3 axes = front ? lookRotation(*front, up) : rotationBetween({0, 1, 0}, up);
  const Aabb box = boundsAlong(before, entries, space, axes);
  level.groups.edit(groups->front().key, [&](Group& instance) {
    instance.prefab = prefab;
    storeRotation(instance.rotation, axes);
    if (!box.empty()) instance.position = roundNoise(axes * glm::dvec3(box.centre().x, box.min.y, box.centre().z));
  });
  draft.selection = *groups;
  if (Result<> updated = updateInstances(before, draft); !updated) return updated;
  const Ref instance = draft.selection[0];
  draft.selection = {rename(level, instance, uniqueId(level, Kind::group, prefab)).value_or(instance)};
  return {};
}

Level previewOf(const Level& level, const Id& prefab) {
  Group instance;
  instance.id = instance.space = "preview";
  instance.prefab = prefab;
  return levelOfInstance(level, {{instance.space}}, instance);
}

Result<> placeInstance(Draft& draft, const Id& prefab, const SurfaceTarget& surface, const AssetBinder& bindAssets) {
  Level& level = draft.level;
  const Level before = level;
  const Space* space = before.spaces.find(surface.space);
  if (!space || !before.prefabs.contains(prefab)) return fail("There is no such prefab, or no space to put it in.");
  const Level& contents = contentsOf(before, prefab);
  const glm::dvec3 up = upOf(level, space->id);
  const bool isWall = std::abs(glm::dot(surface.normal, up)) < kMaxLevelCosine;
  const PlacedEntry* opening = isWall ? openingIn(contents) : nullptr;
  glm::dmat3 rotation = groundPoseAt(level, surface);
  if (opening)
    rotation *= glm::transpose(
        lookRotation(glm::normalize(rotationMatrix(opening->rotation)[2] * glm::dvec3(1, 0, 1)), {0, 1, 0}));
  if (!isWall) rotation = rotationBetween(up, surface.normal * glm::sign(glm::dot(surface.normal, up))) * rotation;

  Group instance;
  instance.id = uniqueId(level, Kind::group, lastPartOf(prefab));
  instance.space = space->id;
  instance.prefab = prefab;
  storeRotation(instance.rotation, rotation);
  const auto alone = [&] {
    const Level placed = levelOfInstance(before, *space, instance);
    return bindAssets ? bindAssets(placed) : placed;
  };
  transformEntry(
      Kind::group, instance,
      entryCountOf(contents) > 0 ? placementMatrix(level, surface, alone(), space->id) : translation(surface.point));
  if (opening) {
    const Level placed = alone();
    const Ref copy = copyRefOf(placed, instance, contents,
                               {contents.portals.contains(opening->id) ? Kind::portal : Kind::object, opening->id});
    instance.position = roundNoise(instance.position + openingOffsetOf(placed, instance, copy, surface));
  }
  level.groups.put(instance);
  draft.selection = {refOf(instance)};
  if (Result<> updated = updateInstances(before, draft); !updated) return updated;

  const Level placed = level;
  for (const Object* member : contents.objects.inOrder()) {
    if (!cutsOnlyOutside(*member)) continue;
    Object cut = *placed.objects.find(copyRefOf(placed, instance, contents, refOf(*member)).key);
    assignCutTargets(placed, cut);
    std::erase_if(*cut.edit().cutTargets,
                  [&](const Id& id) { return isMemberOf(placed, *placed.objects.find(id), instance.id); });
    level.objects.put(std::move(cut));
  }
  return updateInstances(placed, draft, EditScope::instance);
}

Selection instancesOf(const Level& level, const Selection& selection) {
  Selection instances;
  std::set<Id> known;
  for (const Ref& ref : selection) {
    const Entry* entry = isMemberKind(ref.kind) ? findEntry(level, ref) : nullptr;
    if (!entry) continue;
    const Id& id = ref.kind == Kind::group && static_cast<const Group*>(entry)->isInstance() ? entry->id : entry->owner;
    if (!id.empty() && known.insert(id).second) instances.push_back({Kind::group, id});
  }
  return instances;
}

Result<> unpackInstances(Level& level, const Selection& selection) {
  const Level before = level;
  const Selection instances = outermostOf(before, instancesOf(before, selection));
  if (instances.empty()) return fail("Select an instance to unpack.");
  for (const Ref& ref : instances) {
    if (const Group* outer = before.groups.find(before.groups.find(ref.key)->owner)) {
      editContents(level, outer->prefab,
                   [&](Level& contents) { unpackInstance(contents, memberRefOf(before, *outer, ref).key); });
    } else {
      unpackInstance(level, ref.key);
    }
  }
  copyFileMaterials(before, level);
  return {};
}

Result<Id> linkPrefabFile(Level& level, const std::filesystem::path& file, const std::filesystem::path& levelFile) {
  const std::string path = relativeAssetPath(assetFolderOf(levelFile), assetFolderOf(file) / file.filename());
  for (const Prefab* prefab : level.prefabs.inOrder()) {
    if (prefab->file == path && prefab->owner.empty()) return prefab->id;
  }
  Id id = uniqueId(level, Kind::prefab, toSingleLine(file.stem().string(), kMaxKeyBytes / 4));
  level.prefabs.put({{id}});
  return setPrefabFile(level, id, file, levelFile).map([&] { return id; });
}

Result<> setPrefabFile(Level& level, const Id& prefab, const std::filesystem::path& file,
                       const std::filesystem::path& levelFile) {
  const Level before = level;
  level.prefabs.edit(prefab, [&](Prefab& changed) {
    changed = {Entry(changed), {}, relativeAssetPath(assetFolderOf(levelFile), assetFolderOf(file) / file.filename())};
  });
  // Definitions that the level has from an earlier link would hide the file's.
  Selection replaced;
  for (const Kind kind : {Kind::material, Kind::prefab}) {
    forEachEntry(before, kind, [&](const Entry& entry) {
      if (entry.id.starts_with(prefab + '/')) replaced.push_back({kind, entry.id});
    });
  }
  for (const Ref& ref : replaced) eraseEntry(level, ref);
  io::LinkedFileReads reads;
  if (Result<> read = io::readPrefabFiles(level, {prefab}, levelFile, reads); !read) return read;
  if (const std::string& error = level.prefabs.find(prefab)->fileError; !error.empty()) return fail(error);
  for (const Ref& ref : replaced) {
    if (exists(level, ref)) continue;
    putEntry(level, ref.kind, *findEntry(before, ref));
    editEntry(level, ref, [](Entry& entry) { entry.owner.clear(); });
  }
  // The file's prefabs are not expanded yet, so none of the old copies can be reused.
  Level unexpanded = before;
  unexpanded.prefabs.erase(prefab);
  for (const Ref& ref : replaced) eraseEntry(unexpanded, ref);
  return expandInstances(level, unexpanded);
}

Result<> embedPrefab(Level& level, const Id& prefab) {
  const Prefab* found = level.prefabs.find(prefab);
  if (!found || found->file.empty() || !found->owner.empty())
    return fail("Choose a prefab that has a file of its own.");
  if (!found->fileError.empty()) return fail("Its file cannot be read: " + found->fileError);
  releaseDefinitions(level, prefab);
  level.prefabs.edit(prefab, [](Prefab& changed) { changed = {Entry(changed), changed.contents}; });
  return {};
}

std::size_t instanceCountOf(const Level& level, const Id& prefab) {
  std::size_t count = 0;
  level.groups.forEach([&](const Group& group) { count += group.prefab == prefab ? 1 : 0; });
  return count;
}

Result<> removePrefab(Level& level, const Id& prefab) {
  const Prefab* found = level.prefabs.find(prefab);
  if (!found || !found->owner.empty())
    return fail(inQuotes(prefab) + " comes from the file of another prefab, so it stays.");
  if (instanceCountOf(level, prefab) > 0)
    return fail(inQuotes(prefab) + " has instances. Delete or unpack them first.");
  for (const Prefab* other : level.prefabs.inOrder()) {
    if (instanceCountOf(contentsOf(level, other->id), prefab) > 0)
      return fail("The prefab " + inQuotes(other->id) + " has an instance of " + inQuotes(prefab) + ".");
  }
  const Id id = found->id;
  level.prefabs.erase(id);
  releaseDefinitions(level, id);
  return {};
}

}  // namespace limen::inline edits
