#include "editor/edits/prefabs/instance_sync.h"

#include "editor/edits/naming.h"
#include "editor/edits/prefabs/piece_overrides.h"
#include "editor/edits/transform/door_attachment.h"
#include "editor/edits/transform/face_attachment.h"
#include "editor/engine/level/prefabs/expansion.h"
#include "editor/engine/level/prefabs/overrides.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline edits {
namespace {

/// Clears the references to the entries that a holder has lost, and drops their overrides.
void forgetLostEntries(const Level& old, Level& holder) {
  std::set<Ref> gone;
  for (const Ref& ref : changesBetween(old, holder)) {
    if (!exists(holder, ref)) gone.insert(ref);
  }
  if (gone.empty()) return;
  changeAllReferences(holder, [&](Kind kind, Id& key) { key = gone.contains({kind, key}) ? Id() : key; });
  editAll(holder.groups, [&](Group& instance) {
    std::erase_if(instance.overrides, [&](const Override& one) {
      return one.values && gone.contains(refIn(instance.space, one.kind, instance.id + '/' + one.member));
    });
  });
}

class InstanceSync {
 public:
  InstanceSync(const Level& before, Draft& draft, EditScope scope)
      : before_(before), draft_(draft), level_(draft.level), scope_(scope) {}

  /// `changes` are those from the earlier level to the draft's.
  Result<> run(const Changes& changes) {
    for (const Ref& ref : changes) {
      if (const Result<> sorted = isMemberKind(ref.kind) ? classify(ref) : Result<>(); !sorted) return sorted;
    }
    for (const Ref& ref : disowned_) editEntry(level_, ref, [](Entry& entry) { entry.owner.clear(); });
    for (const auto& [instance, entries] : joining_) addToPrefab(instance, entries);
    const Level edited = level_;
    for (const Ref& ref : changed_) storeChanges(edited, ref);
    for (const auto& [piece, source] : joinedPieces_) inheritOverrides(level_, edited, source, piece);
    for (const Ref& ref : retargeted_) storeMemberKey(level_, edited, ref, "only", EditScope::instance);
    for (const Ref& ref : removed_) removeFromPrefab(ref);
    const Table<Group> groups = level_.groups;
    groups.forEachChangeSince(before_.groups, [&](const Group* /*old*/, const Group* now) {
      if (now && !now->overrides.empty())
        level_.groups.edit(now->id, [&](Group& instance) { dropIdleOverrides(edited, instance); });
    });
    return expand().map_error([](Failure failure) {
      failure.cause[0] = static_cast<char>(std::toupper(failure.cause[0]));
      return Failure{failure.cause + '.'};
    });
  }

  bool hasChangedMembers() const { return !changed_.empty(); }

 private:
  /// Whether the edit has placed one of the instances around a copy anew, so that the copy says nothing of its own.
  bool isReplaced(const Level& version, const Entry& copy) const {
    const std::vector<const Group*> chain = instancesAround(version, copy);
    return chain.empty() || std::ranges::any_of(chain, [&](const Group* instance) {
             const Group* old = before_.groups.find(instance->id);
             const Group* now = level_.groups.find(instance->id);
             return !old || !now || !haveSamePlacement(*old, *now);
           });
  }

  /// The same if it has changed their overrides or prefabs.
  bool isRedefined(const Entry& copy) const {
    return std::ranges::any_of(instancesAround(level_, copy), [&](const Group* instance) {
      const Group* old = before_.groups.find(instance->id);
      return !old || old->overrides != instance->overrides ||
             &contentsOf(before_, instance->prefab) != &contentsOf(level_, instance->prefab);
    });
  }

  /// The copy that the edit has split a new object off, if that is still there.
  std::optional<Ref> sourceOf(const Ref& piece) const {
    const auto found = piece.kind == Kind::object ? draft_.pieceSources.find(piece.key) : draft_.pieceSources.end();
    if (found == draft_.pieceSources.end() || !level_.objects.contains(found->second)) return {};
    const Object* source = before_.objects.find(found->second);
    return source && !source->owner.empty() ? std::optional(refOf(*source)) : std::nullopt;
  }

  bool isOverridden(const Ref& copy, const std::string& key) const {
    return std::ranges::count(overriddenKeysOf(before_, {copy}), key, &OverriddenKey::key) > 0;
  }

  Result<> classify(const Ref& ref) {
    const Entry* old = findEntry(before_, ref);
    const Entry* now = findEntry(level_, ref);
    if (old && !old->owner.empty()) return classifyCopy(ref, *old, now);
    if (!now) return {};
    if (!now->owner.empty()) {
      if (isReplaced(level_, *now) || isRedefined(*now)) return {};
      // An edit has made it from a copy, as a piece of a clipped brush is made.
      disowned_.push_back(ref);
      // The piece of a shape that other instances may not have stays out of the prefab.
      const std::optional<Ref> source = sourceOf(ref);
      if (source && (isOverridden(*source, "size") || isOverridden(*source, "vertices"))) {
        splitInOneInstance_.insert(*source);
        return {};
      }
    }
    if (ref.kind == Kind::rule) {
      if (!old) newRules_.insert(ref.key);
      return {};
    }
    const auto& placed = static_cast<const SpaceEntry&>(*now);
    const bool hasMoved = !old || static_cast<const SpaceEntry*>(old)->group != placed.group;
    if (const Id instance = hasMoved ? enclosingInstanceOf(level_, placed) : Id();
        !instance.empty() && scope_ == EditScope::prefab)
      joining_[instance].push_back(ref);
    return {};
  }

  Result<> classifyCopy(const Ref& ref, const Entry& old, const Entry* now) {
    const std::string prefab = inQuotes(before_.groups.find(old.owner)->prefab);
    if (isReplaced(before_, old)) {
      // A doorway that moves with its instance cuts the wall that it arrives at.
      if (now && ref.kind == Kind::object && !now->owner.empty() && !isRedefined(*now) &&
          level_.groups.contains(now->owner) &&
          static_cast<const Object&>(old).cutTargets() != static_cast<const Object*>(now)->cutTargets())
        retargeted_.push_back(ref);
    } else if (!now) {
      const Group& instance = *before_.groups.find(old.owner);
      if (!findEntry(contentsOf(level_, instance.prefab), memberRefOf(before_, instance, ref))) return {};
      if (scope_ == EditScope::instance)
        return fail("One instance cannot lack a member of " + prefab +
                    ". Make it absent in play, or turn off Change This Instance Only.");
      removed_.push_back(ref);
    } else if (now->owner == old.owner && !isRedefined(*now)) {
      const auto* placed = isSpaceEntry(ref.kind) ? static_cast<const SpaceEntry*>(now) : nullptr;
      if (placed &&
          (enclosingInstanceOf(level_, *placed) != old.owner || placed->space != level_.groups.find(old.owner)->space))
        return fail(inQuotes(old.id) + " belongs to the prefab " + prefab + ". Cut and paste it to take it out.");
      changed_.push_back(ref);
    }
    return {};
  }

  Id freeMemberName(const Id& prefab, const Id& stem, std::set<Id>& taken) const {
    const std::size_t end = stem.find_last_not_of("0123456789");
    const Id word = end != Id::npos && end > 0 && stem[end] == '-' ? stem.substr(0, end) : stem;
    Id name = stem;
    for (int number = 2; taken.contains(name) || !findMembers(level_, prefab, name).empty(); ++number)
      name = word + '-' + std::to_string(number);
    taken.insert(name);
    return name;
  }

  /// The rules that are about the joining entries, or are new, and name nothing outside the instance.
  Selection rulesJoining(const Group& instance, const std::set<Ref>& joining) const {
    Level joined = level_;
    for (const Ref& ref : joining) editEntry(joined, ref, [&](Entry& entry) { entry.owner = instance.id; });
    Selection rules;
    for (const Rule* rule : level_.rules.inOrder()) {
      const auto isConcerned = [&](const Ref& ref) {
        const Entry* entry = isMemberKind(ref.kind) ? findEntry(joined, ref) : nullptr;
        if (!entry || !isMemberOf(joined, *entry, instance.id)) return false;
        return newRules_.contains(rule->id) || joining.contains(ref) ||
               !isMemberOf(level_, *findEntry(level_, ref), instance.id);
      };
      if (rule->owner.empty() && std::ranges::any_of(referencesOf(level_, Kind::rule, *rule), isConcerned) &&
          !refersOutside(joined, Kind::rule, *rule, instance))
        rules.push_back(refOf(*rule));
    }
    return rules;
  }

  /// Gives the entries the ids of copies, and returns them under those.
  Selection renameAsCopies(const Group& instance, const Selection& entries) {
    std::map<Ref, Id> ids;
    std::set<Id> taken;
    for (const Ref& ref : entries) {
      const SpaceEntry* placed = findSpaceEntry(level_, ref);
      Id stem = placed ? stemOf(*placed) : lastPartOf(ref.key);
      if (const std::size_t space = placed ? Id::npos : stem.find('-' + instance.space + '-'); space != Id::npos)
        stem.erase(space, instance.space.size() + 1);
      Id id;
      do {
        id = instance.id + '/' + freeMemberName(instance.prefab, stem, taken);
      } while (id != idOf(ref) && exists(level_, refIn(instance.space, ref.kind, id)));
      ids[ref] = id;
    }
    const std::map<Ref, Ref> renamed = renameEntries(level_, ids);
    const auto follow = [&](Ref& ref) { ref = renamed.contains(ref) ? renamed.at(ref) : ref; };
    std::ranges::for_each(draft_.selection, follow);
    Selection copies = entries;
    std::ranges::for_each(copies, follow);
    for (const Ref& ref : copies) editEntry(level_, ref, [&](Entry& entry) { entry.owner = instance.id; });
    return copies;
  }

  void addToPrefab(const Id& id, const Selection& joined) {
    if (!level_.groups.contains(id)) return;
    const Group instance = *level_.groups.find(id);
    Selection entries = withContents(level_, joined);
    std::erase_if(entries, [&](const Ref& ref) {
      const SpaceEntry& entry = *findSpaceEntry(level_, ref);
      return !entry.owner.empty() || enclosingInstanceOf(level_, entry) != id;
    });
    std::ranges::move(rulesJoining(instance, {entries.begin(), entries.end()}), std::back_inserter(entries));
    const Selection copies = renameAsCopies(instance, entries);
    for (std::size_t index = 0; index < entries.size(); ++index) {
      if (const std::optional<Ref> source = sourceOf(entries[index])) joinedPieces_[copies[index]] = *source;
    }
    const Level edited = level_;
    editContents(level_, instance.prefab, [&](Level& contents) {
      for (const Ref& ref : copies) {
        const std::shared_ptr<Entry> member = asMember(edited, ref.kind, *findEntry(edited, ref), instance);
        member->id.erase(0, instance.id.size() + 1);
        for (const char* key : kPerInstanceKeys) copyKey(ref.kind, key, *makeEntry(ref.kind), *member);
        if (ref.kind == Kind::group) dropIdleOverrides(edited, static_cast<Group&>(*member));
        putEntry(contents, ref.kind, *member);
      }
    });
    // What the prefab cannot hold stays with this instance.
    for (const Ref& ref : withContents(edited, copies)) {
      const Entry& copy = *findEntry(edited, ref);
      for (const std::string& key :
           copy.owner.empty() ? std::vector<std::string>() : differingKeys(ref.kind, copy, *makeEntry(ref.kind))) {
        if (isPerInstanceKey(key) || refersOutside(edited, ref.kind, *withOnlyKey(ref.kind, key, copy), instance))
          storeMemberKey(level_, edited, ref, key, EditScope::prefab);
      }
    }
  }

  /// Whether a portal has only lost its partner to a link out of the instance. Other instances keep that pair.
  bool hasLostPartner(const Level& edited, const Ref& ref) const {
    const Portal* partner = edited.portals.find(before_.portals.find(ref.key)->link);
    const Portal& portal = *edited.portals.find(ref.key);
    const Portal* exit = partner ? exitOf(edited, *partner) : nullptr;
    return portal.link.empty() && exit && !isMemberOf(edited, *exit, portal.owner);
  }

  /// The copies of the same member as `copy` whose size is overridden.
  Selection resizedCopiesLike(const Ref& copy) const {
    const auto memberOf = [&](const Ref& ref) {
      const Group& instance = *before_.groups.find(findEntry(before_, ref)->owner);
      return std::pair(instance.prefab, memberRefOf(before_, instance, ref));
    };
    Selection groups;
    before_.groups.forEach([&](const Group& group) { groups.push_back(refOf(group)); });
    Selection copies;
    for (const OverriddenKey& overridden : overriddenKeysOf(before_, groups)) {
      if (overridden.key == "size" && memberOf(overridden.copy) == memberOf(copy)) copies.push_back(overridden.copy);
    }
    return copies;
  }

  void storeChanges(const Level& edited, const Ref& ref) {
    const std::vector<std::string> keys = differingKeys(ref.kind, *findEntry(before_, ref), *findEntry(edited, ref));
    // A free shape has no size, so a copy with a size of its own keeps a shape of its own.
    const bool losesSize = ref.kind == Kind::object && !before_.objects.find(ref.key)->isFreeShape() &&
                           edited.objects.find(ref.key)->isFreeShape();
    Selection resized = losesSize && scope_ == EditScope::prefab ? resizedCopiesLike(ref) : Selection();
    const bool isResized = std::erase(resized, ref) > 0;
    for (const std::string& key : keys) {
      // A shape's `faces` become `surfaces` when it is reshaped.
      const bool isOverride = isResized || splitInOneInstance_.contains(ref) ||
                              (key == "surfaces" && isOverridden(ref, "faces")) ||
                              (key == "link" && hasLostPartner(edited, ref));
      storeMemberKey(level_, edited, ref, key, isOverride ? EditScope::instance : scope_);
      if (isResized) continue;
      for (const Ref& copy : resized) storeMemberKey(level_, edited, copy, key, EditScope::instance);
    }
  }

  void removeFromPrefab(const Ref& copy) {
    const Group& instance = *before_.groups.find(findEntry(before_, copy)->owner);
    const Ref member = memberRefOf(before_, instance, copy);
    editContents(level_, instance.prefab, [&](Level& contents) { eraseEntry(contents, member); });
  }

  Result<> expand() {
    Result<> expanded = expandInstances(level_, before_);
    if (!expanded || removed_.empty()) return expanded;
    const Level stale = level_;
    stale.prefabs.forEach([&](const Prefab& prefab) {
      editContents(level_, prefab.id,
                   [&](Level& contents) { forgetLostEntries(contentsOf(before_, prefab.id), contents); });
    });
    forgetLostEntries(before_, level_);
    return expandInstances(level_, stale);
  }

  const Level& before_;
  Draft& draft_;
  Level& level_;
  EditScope scope_;
  Selection changed_;
  Selection removed_;
  Selection retargeted_;
  Selection disowned_;
  std::map<Id, Selection> joining_;  // by instance
  std::map<Ref, Ref> joinedPieces_;  // from a piece's copy to its source's
  std::set<Ref> splitInOneInstance_;
  std::set<Id> newRules_;
};

}  // namespace

Result<> updateInstances(const LevelDiff& diff, Draft& draft, EditScope scope) {
  if (diff.before().prefabs.empty() && draft.level.prefabs.empty()) return {};
  const Level edited = draft.level;
  InstanceSync sync(diff.before(), draft, scope);
  if (Result<> synced = sync.run(diff.changes()); !synced || !sync.hasChangedMembers()) return synced;
  // The level's own portals and doors may lie on the other copies.
  const Level synced = draft.level;
  moveAttachments(edited, draft.level, changesBetween(edited, synced));
  updateDoors({edited, draft.level}, draft.level);
  return InstanceSync(synced, draft, scope).run(changesBetween(synced, draft.level));
}

}  // namespace limen::inline edits
