#include "editor/edits/transform/transform.h"

#include <set>

#include "editor/edits/brushes/texture_lock.h"
#include "editor/edits/transform/face_attachment.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

bool sameRotation(const glm::dmat3& one, const glm::dmat3& other) {
  return glm::distance(one[0], other[0]) + glm::distance(one[1], other[1]) < 1e-7;
}

/// Components that the pose leaves unchanged are not rounded.
template <class Posed>
void storePose(Posed& placed, const glm::dmat4& pose) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(placed.position[axis] - pose[3][axis]) >= 1e-12) placed.position[axis] = roundNoise(pose[3][axis]);
  }
  if (!sameRotation(rotationMatrix(placed.rotation), glm::dmat3(pose)))
    placed.rotation = roundNoise(eulerAnglesOf(glm::dmat3(pose)));
}

template <class Posed>
void restorePose(Posed& placed, const Posed& earlier) {
  if (glm::distance(earlier.position, placed.position) < kEpsilon) placed.position = earlier.position;
  if (earlier.rotation != placed.rotation &&
      sameRotation(rotationMatrix(earlier.rotation), rotationMatrix(placed.rotation)))
    placed.rotation = earlier.rotation;
}

}  // namespace

double roundNoise(double value) { return std::round(value * 1e7) / 1e7 + 0.0; }
glm::dvec3 roundNoise(const glm::dvec3& vector) {
  return {roundNoise(vector.x), roundNoise(vector.y), roundNoise(vector.z)};
}

void setPose(PlacedEntry& placed, const glm::dmat4& pose) { storePose(placed, pose); }

void restoreEarlierPoses(Level& level, std::span<const Level> earlier) {
  for (const Ref& ref : changesBetween(earlier.back(), level)) {
    if (ref.kind != Kind::settings && !findPlaced(level, ref)) continue;
    editEntry(level, ref, [&](Entry& entry) {
      for (const Level& old : earlier) {
        if (const PlacedEntry* placed = findPlaced(old, ref)) restorePose(static_cast<PlacedEntry&>(entry), *placed);
        if (ref.kind == Kind::settings && level.settings.spawn && old.settings.spawn)
          restorePose(*level.settings.spawn, *old.settings.spawn);
      }
    });
  }
}

std::optional<glm::dmat4> findPose(const Level& level, const Ref& ref) {
  if (const auto& spawn = level.settings.spawn; spawn && ref == spawnRef())
    return poseOf(spawn->position, spawn->rotation);
  const PlacedEntry* placed = findPlaced(level, ref);
  return placed ? std::optional(poseOf(*placed)) : std::nullopt;
}

void transform(Level& level, const Ref& ref, const glm::dmat4& matrix) {
  if (const Group* group = ref.kind == Kind::group ? level.groups.find(ref.key) : nullptr; group && group->pivot) {
    const glm::dvec3 pivot = roundNoise(transformPoint(matrix, *group->pivot));
    level.groups.edit(ref.key, [&](Group& moved) { moved.pivot = pivot; });
  }
  const auto pose = findPose(level, ref);
  if (!pose) return;
  const glm::dmat4 moved = poseFrom(matrix * (*pose)[3], rotationOf(matrix) * glm::dmat3(*pose));
  if (ref == spawnRef()) return storePose(*level.settings.spawn, moved);
  editEntry(level, ref, [&](Entry& entry) {
    if (ref.kind == Kind::object && moved != *pose) lockTexturesIfAligned(level, static_cast<Object&>(entry));
    setPose(static_cast<PlacedEntry&>(entry), moved);
  });
  const double scale = scaleOf(matrix);
  if (std::abs(scale - 1) < 1e-9) return;
  if (ref.kind == Kind::object) {
    level.objects.edit(ref.key, [&](Object& object) {
      // With a size, a mesh's position is its centre.
      if (modelOf(object) && object.size == glm::dvec3(0)) {
        const Aabb box = meshBoundsOf(object);
        object.position = roundNoise(transformPoint(poseOf(object), box.centre() * scale));
        object.size = box.size();
      }
      object.size = roundNoise(object.size * scale);
      transformLocally(object, glm::dmat3(scale));
      object.pivot = roundNoise(object.pivot * scale);
      for (glm::dvec3& point : object.path ? std::span(object.path->points) : std::span<glm::dvec3>())
        point = roundNoise(point * scale);
      if (object.shape == Shape::room || object.shape == Shape::arch || object.hasCorners())
        object.thickness = roundNoise(object.thickness * scale);
    });
  } else if (ref.kind == Kind::portal) {
    level.portals.edit(ref.key, [&](Portal& portal) {
      portal.size = roundNoise(glm::dvec3(portal.size * scale, 0));
      portal.frame = roundNoise(portal.frame * scale);
    });
  } else if (ref.kind == Kind::volume) {
    level.volumes.edit(ref.key, [&](Volume& volume) { volume.size = roundNoise(volume.size * scale); });
  }
}

void transformMotions(Level& level, const Selection& entries, const glm::dmat4& matrix) {
  if (glm::dmat3(matrix) == glm::dmat3(1) || level.rules.empty()) return;
  const std::set<Ref> moved(entries.begin(), entries.end());
  std::set<Id> turnedGroups;
  editAll(level.rules, [&](Rule& rule) {
    for (Action& action : rule.then) {
      const auto* turn = action.as<TurnAction>();
      if (turn && moved.contains({Kind::group, turn->group})) turnedGroups.insert(turn->group);
      auto* move = action.as<MoveAction>();
      if (move && (moved.contains({Kind::object, move->object}) || moved.contains({Kind::group, move->group})))
        move->offset = roundNoise(transformVector(matrix, move->offset));
    }
  });
  for (const Id& id : turnedGroups) {
    level.groups.edit(id, [&](Group& group) {
      group.axes = roundNoise(eulerAnglesOf(rotationOf(matrix) * rotationMatrix(group.axes)));
    });
  }
}

Followers followersIn(const Level& level) {
  Followers followers;
  forEachPlayedTable([&](auto table) {
    (level.*table).forEach([&]<class T>(const T& entry) {
      const Object* parent = entry.parent.empty() ? nullptr : level.objects.find(entry.parent);
      bool follows = parent && parent->space == entry.space;
      if constexpr (std::is_same_v<T, Object>) follows = follows && (!entry.body || (entry.hinge && !parent->body));
      if (follows) followers.emplace(entry.parent, refOf(entry));
    });
  });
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
