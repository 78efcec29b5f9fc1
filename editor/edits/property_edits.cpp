#include "editor/edits/property_edits.h"

#include <set>

#include "editor/edits/add_remove.h"
#include "editor/edits/brushes/texture_lock.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/transform/face_attachment.h"
#include "editor/edits/transform/resize.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/convex_hull.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/free_shapes.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

/// For a change of `shape` to or from a free shape. The new one fills the old one's bounds.
void convertShape(const Object& before, Object& object) {
  const Aabb box = localBoundsOf(before);
  if (object.hasCorners() && before.hasCorners()) return;
  object.edit().size = {};
  object.edit().vertices.clear();
  object.edit().corners.clear();
  if (object.shape() == Shape::brush) {
    std::vector<glm::dvec3> points;
    for (const Solid& solid : solidsOf(before)) std::ranges::copy(verticesOf(solid), std::back_inserter(points));
    for (const glm::dvec3& vertex : verticesOf(convexSolidOf(points)))
      object.edit().vertices.push_back(roundNoise(vertex));
  } else if (object.hasCorners()) {
    object.edit().corners = {
        {box.min.x, box.min.z}, {box.min.x, box.max.z}, {box.max.x, box.max.z}, {box.max.x, box.min.z}};
    object.edit().height = roundNoise(box.size().y);
    object.position = roundNoise(transformPoint(poseOf(before), {0, box.min.y, 0}));
  } else {
    object.edit().size = roundNoise(box.size());
    object.position = roundNoise(transformPoint(poseOf(before), box.centre()));
  }
}

void applyConstraints(const Level& level, const Object& before, Object& object) {
  if (object.shape() != before.shape() && (object.isFreeShape() || before.isFreeShape())) convertShape(before, object);
  if (object.shape() == before.shape() && poseOf(object) != poseOf(before)) {
    Object locked = before;
    lockTexturesIfAligned(level, locked);
    object.edit().surfaces = locked.surfaces();
  }
  if (object.path() && !before.path() && object.path()->points.empty()) object.edit().path->points = {{0, 0, -4}};
  if (object.isFreeShape()) return;
  const auto hasSize = [](const Object& one) { return one.size() != glm::dvec3(0); };
  if (object.shape() != Shape::mesh && !hasSize(object) && before.shape() == Shape::mesh)
    object.edit().size = roundNoise(meshBoundsOf(before).size());
  // A mesh's position is its centre if it has a size, and otherwise its model's origin. Keep the mesh in place.
  if (modelOf(before) && hasSize(object) != hasSize(before)) {
    const glm::dvec3 shift = meshBoundsOf(before).centre() - meshBoundsOf(object).centre();
    object.position = roundNoise(transformPoint(poseOf(object), shift));
  }
  if (object.shape() == Shape::sphere && object.size() != before.size()) {
    const glm::dvec3 change = glm::abs(object.size() - before.size());
    object.edit().size = glm::dvec3(object.size()[change.x > 0 ? 0 : (change.y > 0 ? 1 : 2)]);
  } else if (object.shape() == Shape::sphere) {
    object.edit().size = glm::dvec3(std::min({object.size().x, object.size().y, object.size().z}));
  }
  if (object.shape() == Shape::stairs && before.shape() != Shape::stairs)
    object.edit().steps = stepsFor(level, object.size().y);
  keepClimbable(level, before, object);
  const auto isBall = [](const Object& one) { return one.body() && one.shape() == Shape::sphere; };
  if (isBall(object) && !isBall(before) && object.body()->rollingResistance == 0)
    object.edit().body->rollingResistance = kBallRollingResistance;
  // Keep a pivot that lies on a face of its box there.
  for (int axis = 0; axis < 3 && hasSize(before) && hasSize(object); ++axis) {
    if (object.size()[axis] != before.size()[axis] && std::abs(before.pivot()[axis]) == before.size()[axis] / 2)
      object.edit().pivot[axis] = std::copysign(object.size()[axis] / 2, before.pivot()[axis]);
  }
}

/// An action has one target, so choosing a group clears the entry, and the other way round.
void applyConstraints(const Level& level, const std::string& changedKey, Action& action) {
  auto* target = action.as<TargetedAction>();
  auto* object = action.as<ObjectAction>();
  auto* light = action.as<LightAction>();
  if (changedKey == "group" && target && !target->group.empty()) {
    if (object) object->object.clear();
    if (light) light->light = light->space = {};
  }
  if ((changedKey == "object" && object && !object->object.empty()) ||
      (changedKey == "light" && light && !light->light.empty()))
    target->group.clear();
  if (changedKey == "light" && light && !level.lights.contains(lightKeyOf(light->space, light->light)))
    light->space.clear();
}

/// Moves the entries that follow an object whose pose was typed. Appends them to `edited`.
void moveFollowers(const Level& before, Level& level, Selection& edited) {
  const Selection entries = edited;
  const Followers followers = followersIn(before);
  std::set<Ref> done(entries.begin(), entries.end());
  for (const Ref& ref : ofKind(entries, Kind::object)) {
    const glm::dmat4 matrix = *findPose(level, ref) * glm::inverse(*findPose(before, ref));
    Selection moved = withFollowers(followers, {ref});
    std::erase_if(moved, [&](const Ref& follower) { return !done.insert(follower).second; });
    for (const Ref& follower : moved) transform(level, follower, matrix);
    edited.insert(edited.end(), moved.begin(), moved.end());
    moved.push_back(ref);
    if (findPlaced(level, ref)->rotation != findPlaced(before, ref)->rotation) transformMotions(level, moved, matrix);
  }
}

/// Takes a group's contents to the pose that was typed for it. One that is no instance turns about its middle.
void moveGroupContents(const Level& before, Level& level, const Id& id) {
  const Group typed = *level.groups.find(id);
  const Group& old = *before.groups.find(id);
  const glm::dvec3 middle =
      old.pivot.value_or(selectionBoxOf(before, {refOf(old)}, old.space, rotationMatrix(old.rotation)).pose[3]);
  const auto poseOfGroup = [&](const Group& group) {
    return poseOf(group.isInstance() ? group.position : middle, group.rotation);
  };
  level.groups.put(old);
  transformSelection(level, {refOf(old)}, old.space, poseOfGroup(typed) * glm::inverse(poseOfGroup(old)));
  level.groups.edit(
      id, [&](Group& group) { std::tie(group.position, group.rotation) = std::tie(typed.position, typed.rotation); });
}

void fitToType(const Level& level, Entity& entity) {
  if (const EntityType* type = level.entityTypes.find(entity.type))
    entity.size = type->isVolume ? std::optional(entity.size.value_or(type->size)) : std::nullopt;
}

void applyConstraints(Portal& portal) {
  if (portal.outline == Outline::polygon && portal.points.empty()) {
    portal.points = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.25}, {0, 0.5}, {-0.5, 0.25}};
  }
}

/// Choosing the player clears the named body. Naming a body changes `who` from the player to bodies.
void applyConstraints(const Trigger& before, Trigger& when) {
  if (when.who != before.who && when.who == Activator::player) when.body.clear();
  when.who = when.effectiveActivator();
}

/// A mesh without a size starts from its model's size, so that typing one component keeps the other two.
Value valueToChange(Kind kind, const Entry& entry, const Property& property) {
  const auto* object = kind == Kind::object ? static_cast<const Object*>(&entry) : nullptr;
  const bool usesModelSize = object && property.key == "size" && modelOf(*object) && object->size() == glm::dvec3(0);
  return usesModelSize ? Value(roundNoise(meshBoundsOf(*object).size())) : property.get(entry);
}

}  // namespace

Result<> changeProperty(Level& level, const Selection& entries, const Property& property,
                        const std::function<Value(const Value&)>& change) {
  const Level before = level;
  for (const Ref& ref : entries) {
    const Entry* old = findEntry(before, ref);
    const Property* own = findProperty(ref.kind, property.key);
    if (!old || !own) continue;
    const Value value = change(valueToChange(ref.kind, *old, *own));
    if (Result<> valid = checkValue(*own, value); !valid) return valid;
    if (own->key == "prefab" && value == Value(Id()))
      return fail("An instance needs a prefab. Prefab > Unpack makes it a group.");
    if (ref.kind == Kind::entity && own->key == "type" && value == Value(Id())) return fail("An entity needs a type.");
    if (ref.kind == Kind::portal && own->key == "mirror") setMirror(level, ref.key, std::get<bool>(value));
    editEntry(level, ref, [&](Entry& entry) {
      own->set(entry, value);
      if (ref.kind == Kind::object)
        applyConstraints(before, static_cast<const Object&>(*old), static_cast<Object&>(entry));
      if (ref.kind == Kind::rule) applyConstraints(static_cast<const Rule&>(*old).when, static_cast<Rule&>(entry).when);
      if (ref.kind == Kind::entity && own->key == "type") fitToType(before, static_cast<Entity&>(entry));
      if (ref.kind == Kind::portal) applyConstraints(static_cast<Portal&>(entry));
      if (ref.kind == Kind::action) applyConstraints(before, own->key, static_cast<Action&>(entry));
    });
    // Attachments cannot follow a shape that has no faces.
    const Object* object = ref.kind == Kind::object ? level.objects.find(ref.key) : nullptr;
    if (Result<> valid = object && object->isFreeShape() ? checkFreeShape(*object) : Result<>(); !valid) return valid;
  }
  if (property.key == "light") resolveLightSpaces(level);
  Selection edited = entries;
  std::erase_if(edited, [&](const Ref& ref) { return !exists(before, ref); });
  const bool isPose = property.key == "position" || property.key == "rotation";
  if (isPose) moveFollowers(before, level, edited);
  moveAttachments(before, level, edited);
  for (const Ref& ref : isPose ? ofKind(edited, Kind::group) : Selection()) moveGroupContents(before, level, ref.key);
  return {};
}

Result<> setProperty(Level& level, const Selection& entries, const Property& property, const Value& value) {
  return changeProperty(level, entries, property, [&](const Value& /*old*/) { return value; });
}

Result<> checkChanges(const LevelDiff& diff) {
  const Level& after = diff.after();
  if (entryCountOf(after) > kMaxEntries)
    return fail("A level may hold at most " + std::to_string(kMaxEntries) + " entries.");
  for (const Ref& ref : diff.changes()) {
    const Entry* entry = findEntry(after, ref);
    const Result<> valid = entry ? checkEntry(ref.kind, *entry) : Result<>();
    if (valid) continue;
    return fail((entry->id.empty() ? "The level" : inQuotes(entry->id)) + ": " + valid.error().cause);
  }
  if (!ofKind(diff.changes(), Kind::group).empty() && !groupsInCycles(after).empty()) {
    return fail("A group cannot lie inside itself.");
  }
  const auto hasNewParent = [](const EntryChange<Object>& change) {
    const auto& [old, now] = change;
    return now && !now->parent.empty() && (!old || old->parent != now->parent);
  };
  if (std::ranges::any_of(diff.objects(), hasNewParent) && !parentsInCycles(after).empty())
    return fail("An object cannot follow something that follows it.");
  return {};
}

void keepClimbable(const Level& level, const Object& before, Object& stairs) {
  if (stairs.shape() != Shape::stairs || stairs.size().y == before.size().y) return;
  const bool tooSteep = stairs.size().y / stairs.steps() > level.settings.player.stepHeight;
  if (tooSteep || before.steps() == stepsFor(level, before.size().y))
    stairs.edit().steps = stepsFor(level, stairs.size().y);
}

}  // namespace limen::inline edits
