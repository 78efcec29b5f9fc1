#include "editor/edits/transform/transform.h"

#include <set>

#include "editor/edits/brushes/texture_lock.h"
#include "editor/edits/transform/face_attachment.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/prefabs/members.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

bool sameRotation(const glm::dmat3& one, const glm::dmat3& other) {
  return glm::distance(one[0], other[0]) + glm::distance(one[1], other[1]) < 1e-7;
}

template <class Posed>
void restorePose(Posed& placed, const Posed& earlier) {
  if (glm::distance(earlier.position, placed.position) < kEpsilon) placed.position = earlier.position;
  if (earlier.rotation != placed.rotation &&
      sameRotation(rotationMatrix(earlier.rotation), rotationMatrix(placed.rotation)))
    placed.rotation = earlier.rotation;
}

void prepareForTransform(const Level& level, Object& object, const glm::dmat4& matrix) {
  if (matrix * poseOf(object) != poseOf(object)) lockTexturesIfAligned(level, object);
  if (!modelOf(object) || object.size() != glm::dvec3(0) || std::abs(scaleOf(matrix) - 1) < 1e-9) return;
  // With a size, a mesh's position is its centre.
  const Aabb box = meshBoundsOf(object);
  object.position = transformPoint(poseOf(object), box.centre());
  object.edit().size = box.size();
  object.edit().modelScale = 1;
}

}  // namespace

void setPose(PlacedEntry& placed, const glm::dmat4& pose) {
  storePosition(placed.position, pose[3]);
  storeRotation(placed.rotation, pose);
}

void restoreEarlierPoses(Level& level, const Changes& changes, std::span<const Level> earlier) {
  for (const Ref& ref : changes) {
    for (const Level& old : earlier) {
      if (ref.kind == Kind::settings && level.settings.spawn && old.settings.spawn)
        restorePose(*level.settings.spawn, *old.settings.spawn);
      const PlacedEntry* now = findPlaced(level, ref);
      const PlacedEntry* then = now ? findPlaced(old, ref) : nullptr;
      if (!then) continue;
      PlacedEntry restored = *now;
      restorePose(restored, *then);
      if (restored != *now) editEntry(level, ref, [&](Entry& entry) { static_cast<PlacedEntry&>(entry) = restored; });
    }
  }
}

std::optional<glm::dmat4> findPose(const Level& level, const Ref& ref) {
  if (const auto& spawn = level.settings.spawn; spawn && ref == spawnRef())
    return poseOf(spawn->position, spawn->rotation);
  const PlacedEntry* placed = findPlaced(level, ref);
  return placed ? std::optional(poseOf(*placed)) : std::nullopt;
}

void transform(Level& level, const Ref& ref, const glm::dmat4& matrix) {
  if (std::optional<Spawn>& spawn = level.settings.spawn; spawn && ref == spawnRef()) {
    Probe marker;
    std::tie(marker.position, marker.rotation) = std::tie(spawn->position, spawn->rotation);
    transformEntry(Kind::probe, marker, matrix);
    std::tie(spawn->position, spawn->rotation) = std::tie(marker.position, marker.rotation);
  }
  if (!findSpaceEntry(level, ref)) return;
  editEntry(level, ref, [&](Entry& entry) {
    if (ref.kind == Kind::object) prepareForTransform(level, static_cast<Object&>(entry), matrix);
    transformEntry(ref.kind, entry, matrix);
  });
}

void transformMotions(Level& level, const Selection& entries, const glm::dmat4& matrix) {
  if (glm::dmat3(matrix) == glm::dmat3(1) || level.rules.empty()) return;
  const std::set<Ref> moved(entries.begin(), entries.end());
  editAll(level.rules, [&](Rule& rule) {
    for (Action& action : rule.then) {
      const auto* motion = action.as<MotionAction>();
      if (motion && (moved.contains({Kind::object, motion->object}) || moved.contains({Kind::group, motion->group})))
        transformAction(action, matrix);
    }
  });
}

Ref carrierOf(const Level& level, const Ref& follower, const Entry& leader) {
  Ref carrier = follower;
  for (const Group* instance : instancesAround(level, *findEntry(level, follower))) {
    if (!isMemberOf(level, leader, instance->id)) carrier = refOf(*instance);
  }
  return carrier;
}

Followers followersIn(const Level& level) {
  Followers followers;
  const auto addFollowersIn = [&](auto table) {
    (level.*table).forEach([&]<class T>(const T& entry) {
      const Object* parent = entry.parent.empty() ? nullptr : level.objects.find(entry.parent);
      bool follows = parent && parent->space == entry.space;
      if constexpr (std::is_same_v<T, Object>)
        follows = follows && (!entry.body() || (entry.hinge() && !parent->body()));
      if (follows) followers.emplace(entry.parent, carrierOf(level, refOf(entry), *parent));
    });
  };
  forEachPlayedTable(addFollowersIn);
  addFollowersIn(&Level::entities);
  return followers;
}

Selection withFollowers(const Followers& followers, Selection entries) {
  if (followers.empty()) return entries;
  std::set<Ref> known(entries.begin(), entries.end());
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (entries[index].kind != Kind::object) continue;
    const auto [first, last] = followers.equal_range(entries[index].key);
    for (auto child = first; child != last; ++child) {
      if (known.insert(child->second).second) entries.push_back(child->second);
    }
  }
  return entries;
}

void transformSelection(Level& level, const Selection& selection, const Id& space, const glm::dmat4& matrix) {
  const Level before = level;
  Selection edited = withContents(before, selection);
  Selection moved = edited;
  std::erase_if(moved, [&](const Ref& ref) { return spaceOf(before, ref) != space || isLocked(before, ref); });
  const auto ownCount = std::ssize(moved);
  moved = withFollowers(followersIn(before), std::move(moved));
  edited.insert(edited.end(), moved.begin() + ownCount, moved.end());
  for (const Ref& ref : moved) transform(level, ref, matrix);
  transformMotions(level, moved, matrix);
  moveAttachments(before, level, edited);
}

glm::dmat4 rotationAbout(const glm::dvec3& pivot, const glm::dvec3& axis, double degrees) {
  const glm::dmat3 frame = lookRotation(axis, {0, 1, 0});
  const glm::dmat3 rotation = frame * rotationMatrix({0, 0, degrees}) * glm::transpose(frame);
  return poseFrom(pivot - rotation * pivot, rotation);
}

glm::dmat3 rotationBetween(const glm::dvec3& from, const glm::dvec3& to) {
  const glm::dvec3 across = glm::cross(from, to);
  const double degrees = glm::degrees(std::atan2(glm::length(across), glm::dot(from, to)));
  const glm::dvec3 axis = glm::length(across) > 1e-12 ? glm::normalize(across) : lookRotation(from, {0, 0, 1})[1];
  return {rotationAbout({}, axis, degrees)};
}

glm::dmat3 lookRotation(const glm::dvec3& front, const glm::dvec3& up, const glm::dvec3& fallbackUp) {
  glm::dvec3 right(0);
  for (const glm::dvec3& candidate : {up, fallbackUp, glm::dvec3(0, 1, 0), glm::dvec3(0, 0, -1)}) {
    if (glm::length(right) < 1e-6) right = glm::cross(candidate, front);
  }
  right = glm::normalize(right);
  return {right, glm::cross(front, right), front};
}

glm::dmat4 poseFrom(const glm::dvec3& position, const glm::dmat3& rotation) {
  glm::dmat4 pose(rotation);
  pose[3] = glm::dvec4(position, 1);
  return pose;
}

}  // namespace limen::inline edits
