#include "editor/edits/transform/resize.h"

#include <glm/gtc/matrix_transform.hpp>

#include "editor/edits/brushes/texture_lock.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/property_edits.h"
#include "editor/edits/transform/face_attachment.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

/// In local coordinates: a room's interior, a portal's opening, or a point for an entry without a size.
Aabb localBoxOf(const Level& level, const Ref& ref) {
  glm::dvec3 size(0);
  if (ref.kind == Kind::portal) size = {level.portals.find(ref.key)->size, 0};
  if (ref.kind == Kind::volume) size = level.volumes.find(ref.key)->size;
  if (ref.kind == Kind::entity) size = level.entities.find(ref.key)->size.value_or(size);
  if (ref.kind == Kind::object) {
    const Object& object = *level.objects.find(ref.key);
    if (object.shape() == Shape::plan) return interiorBoundsOf(object);
    if (object.shape() == Shape::mesh || object.isFreeShape()) return localBoundsOf(object);
    size = object.size();
  }
  return {-size / 2.0, size / 2.0};
}

Selection posedEntriesIn(const Level& level, const Selection& selection, const Id& space) {
  Selection entries = withContents(level, selection);
  std::erase_if(entries, [&](const Ref& ref) { return spaceOf(level, ref) != space || !findPose(level, ref); });
  return entries;
}

void scaleEntrySize(const Level& before, Level& level, const Ref& ref, const glm::dvec3& factors) {
  if (ref.kind == Kind::portal) {
    level.portals.edit(ref.key,
                       [&](Portal& portal) { portal.size = roundNoise(glm::dvec3(portal.size, 0) * factors); });
  } else if (ref.kind == Kind::volume) {
    level.volumes.edit(ref.key, [&](Volume& volume) { volume.size = roundNoise(volume.size * factors); });
  } else if (ref.kind == Kind::entity) {
    level.entities.edit(ref.key, [&](Entity& entity) {
      if (entity.size) entity.size = roundNoise(*entity.size * factors);
    });
  } else if (ref.kind == Kind::object) {
    level.objects.edit(ref.key, [&](Object& object) {
      object.edit().pivot = roundNoise(object.pivot() * factors);
      // updateSurfaces() keeps the textures in place.
      const std::vector<SurfaceStyle>& surfaces = before.objects.find(ref.key)->surfaces();
      if (object.isFreeShape()) {
        transformLocally(object, glm::dmat3(glm::scale(glm::dmat4(1), factors)));
        object.position = roundNoise(transformPoint(poseOf(object), -localBoxOf(before, ref).centre() * factors));
      } else {
        object.edit().size = roundNoise(localBoxOf(before, ref).size() * factors);
      }
      object.edit().surfaces = surfaces;
      if (object.shape() == Shape::sphere)
        object.edit().size = glm::dvec3(std::min({object.size().x, object.size().y, object.size().z}));
      keepClimbable(before, *before.objects.find(ref.key), object);
    });
  }
}

}  // namespace

SelectionBox selectionBoxOf(const Level& level, const Selection& selection, const Id& space, const glm::dmat3& axes) {
  const Selection entries = posedEntriesIn(level, selection, space);
  if (entries.size() == 1) {
    const Aabb box = localBoxOf(level, entries[0]);
    const bool isFreeShape = entries[0].kind == Kind::object && level.objects.find(entries[0].key)->isFreeShape();
    const glm::dvec3 centre = isFreeShape ? box.centre() : glm::dvec3(0);
    return {*findPose(level, entries[0]) * translation(centre), {box.min - centre, box.max - centre}};
  }
  const glm::dmat4 toAxes(glm::transpose(axes));
  Aabb box;
  for (const Ref& ref : entries) box.include(transformed(localBoxOf(level, ref), toAxes * *findPose(level, ref)));
  if (box.empty()) return {};
  return {poseFrom(axes * box.centre(), axes), {-box.size() / 2.0, box.size() / 2.0}};
}

void resizeSelection(Level& level, const Selection& selection, const Id& space, const SelectionBox& from,
                     const Aabb& to) {
  glm::dvec3 factors(1);
  for (int axis = 0; axis < 3; ++axis) {
    if (from.box.size()[axis] > kEpsilon) factors[axis] = to.size()[axis] / from.box.size()[axis];
  }
  const glm::dmat4 matrix = from.pose * translation(to.centre()) * glm::scale(glm::dmat4(1), factors) *
                            translation(-from.box.centre()) * glm::inverse(from.pose);
  const Level before = level;
  const Selection entries = posedEntriesIn(before, selection, space);
  for (const Ref& ref : entries) {
    if (isLocked(before, ref)) continue;
    const glm::dmat4 pose = *findPose(before, ref);
    const glm::dmat4 scaled = matrix * pose;
    const glm::dvec3 centre = transformPoint(scaled, localBoxOf(before, ref).centre());
    transform(level, ref, translation(centre - glm::dvec3(pose[3])));
    scaleEntrySize(before, level, ref, {glm::length(scaled[0]), glm::length(scaled[1]), glm::length(scaled[2])});
  }
  // An instance can only be scaled evenly, so it takes the factor that is furthest from 1.
  const double factor =
      std::ranges::max({factors.x, factors.y, factors.z}, {}, [](double one) { return std::abs(std::log(one)); });
  for (const Ref& ref : ofKind(withContents(before, selection), Kind::group)) {
    const Group& group = *before.groups.find(ref.key);
    if (!group.isInstance() || group.space != space || isLocked(before, ref)) continue;
    level.groups.edit(ref.key, [&](Group& instance) {
      instance.position = roundNoise(transformPoint(matrix, instance.position));
      instance.scale = roundNoise(instance.scale * factor);
    });
  }
  moveAttachments(before, level, entries);
}

std::optional<glm::dvec3> brushSizeOf(const Level& level, const Selection& selection) {
  const bool isOne = selection.size() == 1 && selection[0].kind == Kind::object;
  const Object* object = isOne ? level.objects.find(selection[0].key) : nullptr;
  if (!object || object->shape() != Shape::brush) return {};
  return roundNoise(localBoundsOf(*object).size());
}

Result<> setBrushSize(Level& level, const Selection& selection, const glm::dvec3& size) {
  if (!brushSizeOf(level, selection)) return fail("Select one brush.");
  if (isLocked(level, selection[0])) return fail("A locked brush cannot be resized.");
  if (Result<> valid = checkValue(*findProperty(Kind::object, "size"), size); !valid) return valid;
  const Id space = spaceOf(level, selection[0]);
  const SelectionBox from = selectionBoxOf(level, selection, space, glm::dmat3(1));
  resizeSelection(level, selection, space, from, {from.box.centre() - size / 2.0, from.box.centre() + size / 2.0});
  return checkEntry(Kind::object, *findEntry(level, selection[0]));
}

void resizePortalPair(Level& level, const Id& portal, const Aabb& to) {
  const Level before = level;
  const auto resizeEnd = [&](const Portal& end, const Aabb& box) {
    resizeSelection(level, {refOf(end)}, end.space, {poseOf(end), localBoxOf(before, refOf(end))}, box);
  };
  const Portal& entrance = *before.portals.find(portal);
  resizeEnd(entrance, to);
  if (!isPaired(before, entrance) || entrance.link == entrance.id) return;
  const Portal& exit = *exitOf(before, entrance);
  resizeEnd(exit, transformed(to, glm::inverse(poseOf(exit)) * warpOf(entrance, exit) * poseOf(entrance)));
}

Object withBackFaceToward(Object object, const glm::dvec3& direction) {
  if (object.taper() != glm::dvec2(1) || !std::ranges::all_of(object.faces(), &Id::empty) || !object.surfaces().empty())
    return object;
  const glm::dvec3 front = -axisOf(faceToward({direction.x, 0, direction.z}));
  if (front.y != 0) return object;
  if (front.x != 0) std::swap(object.edit().size.x, object.edit().size.z);
  setPose(object, poseOf(object) * glm::dmat4(lookRotation(front, {0, 1, 0})));
  return object;
}

}  // namespace limen::inline edits
