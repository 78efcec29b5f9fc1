#include "editor/edits/prefabs/prefab_origin.h"

#include "editor/edits/prefabs/instance_sync.h"
#include "editor/engine/level/entry_transforms.h"
#include "editor/engine/level/prefabs/members.h"
#include "editor/engine/level/prefabs/overrides.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

/// `origin` is the new one, in the prefab's old coordinates.
class OriginMover {
 public:
  OriginMover(Level before, Id prefab, const glm::dvec3& origin)
      : before_(std::move(before)), prefab_(std::move(prefab)), origin_(origin) {}

  void moveMembers(Level& contents) const {
    const Level old = contents;
    for (const Kind kind : kSpaceEntryKinds) {
      forEachEntry(old, kind, [&](const Entry& member) {
        if (member.owner.empty())
          editEntry(contents, refOf(kind, member), [&](Entry& entry) { toNewCoordinates(kind, entry); });
      });
    }
  }

  void moveInstances(Level& holder) const {
    editAll(holder.groups, [&](Group& instance) {
      if (!instance.isInstance() || !instance.owner.empty()) return;
      for (const Override& one : std::vector(instance.overrides)) {
        if (one.values && one.kind == Kind::group) moveNestedInstance(instance, one);
        if (one.values && instance.prefab == prefab_) moveOverride(instance, one.kind, one.member);
      }
      if (instance.prefab == prefab_) placeAtNewOrigin(instance);
    });
  }

 private:
  void toNewCoordinates(Kind kind, Entry& member) const { transformEntry(kind, member, translation(-origin_)); }

  void placeAtNewOrigin(Group& instance) const {
    storePosition(instance.position, transformPoint(matrixOf(instance), origin_));
  }

  /// A member's position that an override gives is in the prefab's coordinates too.
  void moveOverride(Group& instance, Kind kind, const Id& name) const {
    const Override one = *findOverride(instance, kind, name);
    const Entry* member = findEntry(contentsOf(before_, prefab_), refIn({}, kind, name));
    if (!member) return;
    const std::shared_ptr<Entry> moved = cloneEntry(kind, *member);
    applyOverride(one, *moved);
    toNewCoordinates(kind, *moved);
    for (const std::string& key : one.keys) setOverride(instance, kind, name, key, *moved);
  }

  /// An override that places a nested instance differently gives its origin another position.
  void moveNestedInstance(Group& outer, const Override& one) const {
    const Group* member = contentsOf(before_, outer.prefab).groups.find(one.member);
    if (!member || member->prefab != prefab_) return;
    Group nested = *member;
    applyOverride(one, nested);
    if (!one.keys.contains("position") && matrixOf(nested) == matrixOf(*member)) return;
    placeAtNewOrigin(nested);
    setOverride(outer, Kind::group, one.member, "position", nested);
  }

  Level before_;
  Id prefab_;
  glm::dvec3 origin_;
};

}  // namespace

Result<> checkOriginIsMovable(const Level& level, const Id& instance) {
  const Group* group = level.groups.find(instance);
  const Prefab* prefab = group ? level.prefabs.find(group->prefab) : nullptr;
  if (!prefab) return fail("Select an instance of a prefab.");
  if (!prefab->file.empty() || !prefab->owner.empty())
    return fail(inQuotes(prefab->id) + " is stored in a file, so its instances in other levels would move.");
  return {};
}

Result<> movePrefabOrigin(Draft& draft, const Id& instance, const glm::dvec3& point) {
  const Level before = draft.level;
  if (Result<> movable = checkOriginIsMovable(before, instance); !movable) return movable;
  const Group* group = before.groups.find(instance);
  const OriginMover mover(before, group->prefab, transformPoint(glm::inverse(matrixOf(*group)), point));
  mover.moveInstances(draft.level);
  before.prefabs.forEach([&](const Prefab& holder) {
    editContents(draft.level, holder.id, [&](Level& contents) {
      holder.id == group->prefab ? mover.moveMembers(contents) : mover.moveInstances(contents);
    });
  });
  return updateInstances(before, draft);
}

}  // namespace limen::inline edits
