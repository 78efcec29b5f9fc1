#include "editor/edits/transform/door_attachment.h"

#include "editor/edits/mover_triggers.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/bounding_box.h"
#include "editor/engine/level/warp.h"
#include "renderer/core/bvh.h"

namespace limen::inline edits {
namespace {

/// A portal or a doorway. Its Z axis leads through it.
struct OpeningBox {
  Id space;
  glm::dmat4 pose{1};
  glm::dvec3 size{0};

  bool operator==(const OpeningBox&) const = default;
};

OpeningBox openingBoxOf(const Portal& portal) { return {portal.space, poseOf(portal), {portal.size, 0}}; }

OpeningBox openingBoxOf(const Object& cut, bool isTurned) {
  if (!isTurned) return {cut.space, poseOf(cut), cut.size()};
  return {cut.space, poseOf(cut) * poseOf({}, {0, 90, 0}), {cut.size().z, cut.size().y, cut.size().x}};
}

/// A doorway leads through the shorter of its level sides.
bool leadsAlongX(const Object& cut) { return cut.size().x < cut.size().z; }

struct OpeningChange {
  OpeningBox from;
  OpeningBox to;
  const Portal* exit = nullptr;

  /// What takes an entry along, keeping its distance from the sill, the nearer side and the nearer face.
  glm::dmat4 motionOf(const PlacedEntry& entry, bool staysCentred) const {
    const glm::dvec3 local = roundNoise(transformPoint(glm::inverse(from.pose), entry.position));
    const glm::dvec3 sides(glm::sign(local.x), -1, glm::sign(local.z));
    return to.pose * translation(staysCentred ? glm::dvec3(0) : sides * (to.size - from.size) / 2.0) *
           glm::inverse(from.pose);
  }
};

std::vector<OpeningChange> openingChangesOf(const LevelDiff& diff) {
  std::vector<OpeningChange> changes;
  for (const auto& [old, now] : diff.portals()) {
    if (old && now) changes.push_back({openingBoxOf(*old), openingBoxOf(*now), exitOf(diff.before(), *old)});
  }
  for (const auto& [old, now] : diff.objects()) {
    if (!old || !now || !old->cut() || !now->cut()) continue;
    const Object oldBox = asBoundingBox(*old);
    const bool isTurned = leadsAlongX(oldBox);
    changes.push_back({openingBoxOf(oldBox, isTurned), openingBoxOf(asBoundingBox(*now), isTurned)});
  }
  std::erase_if(changes, [](const OpeningChange& one) { return one.from == one.to || one.from.space != one.to.space; });
  return changes;
}

bool fills(const Object& door, const OpeningBox& opening) {
  const glm::dmat4 local = glm::inverse(opening.pose) * poseOf(door);
  return door.space == opening.space && !door.cut() && std::abs(local[2].z) > 0.9999 &&
         glm::distance(glm::dvec2(door.size()), glm::dvec2(opening.size)) < kFlushTolerance &&
         glm::length(glm::dvec2(local[3])) < kFlushTolerance &&
         std::abs(local[3].z) <= opening.size.z / 2 + door.size().z;
}

class DoorFitter {
 public:
  DoorFitter(const Level& before, Level& after)
      : before_(before), after_(after), followers_(followersIn(before)), triggers_(dedicatedTriggersIn(before)) {
    std::set<const Object*> known;
    before.rules.forEach([&](const Rule& rule) {
      for (const Action& action : rule.then) {
        const auto* motion = action.as<MotionAction>();
        const Object* mover = motion ? before.objects.find(motion->object) : nullptr;
        if (!mover || !known.insert(mover).second) continue;
        tree_.put(static_cast<int>(movers_.size()), boundsOf(*mover).grown(glm::length(localBoundsOf(*mover).size())));
        movers_.push_back(mover);
      }
    });
    tree_.rebuildIfNeeded();
  }

  void follow(const OpeningChange& change) {
    for (const Object* door : doorsIn(change.from)) {
      moveDoor(*door, change);
      moveTriggers(*door, change);
    }
    // A door in the exit may have a volume in front of this portal.
    if (!change.exit) return;
    for (const Object* door : doorsIn(openingBoxOf(*change.exit))) moveTriggers(*door, change);
  }

 private:
  std::vector<const Object*> doorsIn(const OpeningBox& opening) const {
    std::vector<const Object*> doors;
    tree_.query([&](const Aabb& box) { return box.contains(opening.pose[3]); },
                [&](int index) { doors.push_back(movers_[index]); });
    std::erase_if(doors, [&](const Object* door) { return !fills(asBoundingBox(*door), opening); });
    return doors;
  }

  bool isUnmoved(const Ref& ref) const {
    const PlacedEntry* now = findPlaced(after_, ref);
    return now && poseOf(*now) == poseOf(*findPlaced(before_, ref));
  }

  void moveDoor(const Object& door, const OpeningChange& change) {
    if (!isUnmoved(refOf(door)) || !haveSameShape(*after_.objects.find(door.id), door)) return;
    const glm::dmat4 motion = change.motionOf(door, true);
    Selection moved = withFollowers(followers_, {refOf(door)});
    std::erase_if(moved, [&](const Ref& ref) { return !isUnmoved(ref); });
    for (const Ref& ref : moved) transform(after_, ref, motion);
    if (glm::dmat3(change.from.pose) != glm::dmat3(change.to.pose)) transformMotions(after_, moved, motion);
    after_.objects.edit(door.id, [&](Object& resized) {
      const Object box = asBoundingBox(resized);
      const glm::dvec3 size(glm::dvec2(change.to.size), box.size().z);
      resized.edit().pivot = roundNoise(door.pivot() * size / box.size());
      if (!door.isFreeShape()) resized.edit().size = size;
      for (glm::dvec3& vertex : resized.edit().vertices) vertex = roundNoise(vertex * size / box.size());
      resized.position = roundNoise(resized.position + box.position - asBoundingBox(resized).position);
    });
  }

  void moveTriggers(const Object& door, const OpeningChange& change) {
    for (auto [pair, last] = triggers_.equal_range(refOf(door)); pair != last; ++pair) {
      const Ref& ref = pair->second;
      const PlacedEntry& trigger = *findPlaced(before_, ref);
      const double distance = glm::distance(trigger.position, glm::dvec3(change.from.pose[3]));
      if (trigger.space != change.from.space || distance > 1.5 * glm::length(change.from.size) || !isUnmoved(ref))
        continue;
      transform(after_, ref, change.motionOf(trigger, ref.kind == Kind::volume));
      if (ref.kind != Kind::volume) continue;
      const glm::dvec3 growth(glm::dvec2(change.to.size - change.from.size), 0);
      after_.volumes.edit(ref.key, [&](Volume& volume) {
        volume.size = roundNoise(glm::max(volume.size + growth, glm::min(volume.size, change.to.size)));
      });
    }
  }

  const Level& before_;
  Level& after_;
  Followers followers_;
  std::multimap<Ref, Ref> triggers_;
  std::vector<const Object*> movers_;
  renderer::DynamicBvh tree_;  // of movers_
};

/// A `move` counts as a slide if it is along the object's width, and about as long.
void updateSlides(const LevelDiff& diff, Level& after) {
  std::map<Id, double> oldWidths;
  for (const auto& [old, now] : diff.objects()) {
    // An object that is scaled as a whole has its offsets scaled already.
    if (old && now && old->size().x != now->size().x && old->size().z == now->size().z)
      oldWidths[old->id] = old->size().x;
  }
  if (oldWidths.empty()) return;
  editAll(after.rules, [&](Rule& rule) {
    for (Action& action : rule.then) {
      auto* move = action.as<MoveAction>();
      if (!move || !oldWidths.contains(move->object)) continue;
      const Object& door = *after.objects.find(move->object);
      const double width = oldWidths.at(door.id);
      const double length = glm::length(move->offset);
      const bool isAlongWidth = std::abs(glm::dot(move->offset, rotationMatrix(door.rotation)[0])) > 0.9999 * length;
      if (isAlongWidth && std::abs(length - width) < 0.25 * width)
        move->offset = roundNoise(move->offset * (std::max(0.0, length + door.size().x - width) / length));
    }
  });
}

}  // namespace

Selection doorwaysOf(const Level& level, const Selection& entries) {
  const std::set<Ref> given(entries.begin(), entries.end());
  std::vector<Object> doors;
  for (const Ref& ref : ofKind(entries, Kind::object)) doors.push_back(asBoundingBox(*level.objects.find(ref.key)));
  Selection doorways;
  for (const Object* cut : level.objects.inOrder()) {
    if (!cut->cut() || given.contains(refOf(*cut))) continue;
    const Object box = asBoundingBox(*cut);
    const OpeningBox opening = openingBoxOf(box, leadsAlongX(box));
    if (std::ranges::any_of(doors, [&](const Object& door) { return fills(door, opening); }))
      doorways.push_back(refOf(*cut));
  }
  return doorways;
}

void updateDoors(const LevelDiff& diff, Level& after) {
  if (diff.before().rules.empty()) return;
  if (const std::vector<OpeningChange> changes = openingChangesOf(diff); !changes.empty()) {
    DoorFitter fitter(diff.before(), after);
    for (const OpeningChange& change : changes) fitter.follow(change);
    // A door that has followed its opening has a new width too.
    return updateSlides({diff.before(), after}, after);
  }
  updateSlides(diff, after);
}

}  // namespace limen::inline edits
