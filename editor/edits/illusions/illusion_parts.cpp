#include "editor/edits/illusions/illusion_parts.h"

#include <numbers>

#include "editor/edits/add_remove.h"
#include "editor/edits/naming.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/motion_hierarchy.h"
#include "editor/engine/level/value_text.h"

namespace limen::inline edits {

Result<Object> selectedShape(const Draft& draft, std::initializer_list<Shape> shapes, const std::string& wanted) {
  const bool isOneObject = draft.selection.size() == 1 && draft.selection[0].kind == Kind::object;
  const Object* object = isOneObject ? draft.level.objects.find(draft.selection[0].key) : nullptr;
  if (!object || std::ranges::count(shapes, object->shape()) == 0 || object->cut() || object->isEffectVolume())
    return fail("Select " + wanted + " first.");
  const std::string name = inQuotes(object->id);
  if (!object->owner.empty()) return fail(name + " is part of an instance. Unpack that first.");
  if (object->body() || movingObjectsOf(draft.level).contains(object->id))
    return fail(name + " must not move in play.");
  if (object->taper() != glm::dvec2(1)) return fail(name + " must not be tapered.");
  if (glm::dot(rotationMatrix(object->rotation)[1], upOf(draft.level, object->space)) < 0.9999)
    return fail(name + " must stand upright.");
  return *object;
}

Id addSpaceLike(Level& level, const Id& other, const Id& wanted) {
  Space space = *level.spaces.find(other);
  static_cast<Entry&>(space) = {uniqueId(level, Kind::space, wanted)};
  space.wrap.reset();
  level.spaces.put(space);
  return space.id;
}

Object shapeAt(const Id& id, const Id& space, Shape shape, const glm::dmat4& pose, const glm::dvec3& size,
               const Id& material) {
  Object object;
  object.id = id;
  object.space = space;
  object.edit().shape = shape;
  object.edit().size = roundNoise(size);
  object.edit().material = material;
  setPose(object, pose);
  return object;
}

Portal portalAt(const Id& id, const Id& space, const glm::dmat4& pose, const glm::dvec2& size) {
  Portal portal;
  portal.id = id;
  portal.space = space;
  portal.size = roundNoise(glm::dvec3(size, 0));
  setPose(portal, pose);
  return portal;
}

glm::dmat4 turnedAround(const glm::dmat4& pose) { return pose * poseOf({}, {0, 180, 0}); }

void addLandmark(Level& level, const Id& space, const glm::dmat4& pose, double size, int index, int count) {
  constexpr std::array kShapes{Shape::sphere, Shape::box, Shape::cylinder, Shape::ramp, Shape::stairs};
  const Material material{{uniqueId(level, Kind::material, space + "-landmark")}, pastel(1.0 * index / count)};
  level.materials.put(material);
  Object landmark = shapeAt("landmark", space, kShapes[index % kShapes.size()], pose, glm::dvec3(size), material.id);
  if (landmark.shape() == Shape::stairs) landmark.edit().steps = 4;
  addObject(level, landmark);
}

Color pastel(double hue) {
  const auto channel = [&](double peak) {
    return static_cast<std::uint8_t>(std::lround(170 + 58 * std::cos(2 * std::numbers::pi * (hue - peak))));
  };
  return {channel(-0.02), channel(0.38), channel(0.62)};
}

}  // namespace limen::inline edits
