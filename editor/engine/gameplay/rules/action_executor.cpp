#include "editor/engine/gameplay/rules/action_executor.h"

#include "editor/engine/gameplay/kinematic_move.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/rule_analysis.h"

namespace limen::gameplay {
namespace {

std::int64_t ticksOf(const MoveAction& glide) { return std::llrint(glide.seconds * kTicksPerSecond); }

}  // namespace

Level ActionExecutor::withPortalsChanged(const Actions& actions) const {
  Level level = world_.level();
  for (const Action* action : actions) actOnPortals(level, *action);
  return level;
}

Object ActionExecutor::placed(const Object& authored) const {
  Object object = authored;
  if (const auto offset = offsets_.find(object.id); offset != offsets_.end()) object.position += offset->second;
  return object;
}

const Object* ActionExecutor::objectOf(const Action& action) const {
  const auto* change = action.as<ObjectAction>();
  return change ? world_.authored.objects.find(change->object) : nullptr;
}

bool ActionExecutor::wouldShow(const Actions& actions, VisibilityQuery& vision) const {
  const Level changed = withPortalsChanged(actions);
  for (const Portal* portal : portalsThatDiffer(world_.level(), changed)) {
    if (vision.sees(*portal)) return true;
  }
  for (const Action* action : actions) {
    const Object* authored = objectOf(*action);
    if (!authored) continue;
    if (const physics::RigidBody* body = world_.bodies.find(authored->id)) {
      const physics::TravellerTransform& where = body->where;
      if (seesBody(vision, *body) ||
          vision.sees(where.site->space->id, {-body->halfSize, body->halfSize}, where.pose()))
        return true;
    } else if (vision.sees(placed(*authored))) {
      return true;
    }
    const auto* move = action->as<MoveAction>();
    if (!move) continue;
    Object moved = *authored;
    moved.position += move->offset;
    if (vision.sees(moved)) return true;
  }
  return false;
}

Object ActionExecutor::actOnObject(Level& level, const Object& authored, const Action& action, Offsets& offsets) {
  const Object* present = level.objects.find(authored.id);
  Object object = present ? *present : authored;
  if (const auto* move = action.as<MoveAction>()) offsets[object.id] = move->offset;
  if (offsets.contains(object.id)) object.position = authored.position + offsets[object.id];
  if (action.as<HideAction>()) {
    level.objects.erase(object.id);
  } else if (present || action.as<ShowAction>()) {
    level.objects.put(object);
  }
  return object;
}

void ActionExecutor::actOnBody(const Action& action) {
  const Id& id = action.as<ObjectAction>()->object;
  if (!action.as<ShowAction>() && world_.hands.held() == world_.bodies.find(id)) world_.hands.drop();
  if (const auto* move = action.as<MoveAction>()) {
    world_.bodies.putBack(id, move->offset);
  } else {
    world_.bodies.setAbsent(id, action.type() == ActionType::hide);
  }
}

void ActionExecutor::carryOut(const Actions& actions, bool mayGlide) {
  Level level = withPortalsChanged(actions);
  for (const Action* action : actions) {
    const Object* authored = objectOf(*action);
    if (!authored) continue;
    const Id& id = authored->id;
    const auto* move = action->as<MoveAction>();
    if (!move) actOnObject(level, *authored, *action, offsets_);
    if (world_.bodies.find(id)) {
      actOnBody(*action);
    } else if (move) {
      glides_.erase(id);
      if (const std::int64_t ticks = ticksOf(*move); mayGlide && ticks > 0) {
        glides_[id] = {move->offset, ticks};
      } else {
        actOnObject(level, *authored, *action, offsets_);
      }
    }
  }
  world_.applyLevelChanges(level);
}

bool ActionExecutor::wouldBury(const Actions& actions, bool mayGlide) {
  const Level before = world_.level();
  Level level = before;
  Offsets offsets = offsets_;
  bool isNear = false;
  const physics::Traveller& player = world_.player.self();
  for (const Action* action : actions) {
    const Object* authored = objectOf(*action);
    if (!authored || authored->body) continue;
    if (const auto* move = action->as<MoveAction>(); move && mayGlide && ticksOf(*move) > 0) continue;
    const Object object = actOnObject(level, *authored, *action, offsets);
    // A cut that goes leaves a wall behind.
    isNear = isNear || object.cut || std::ranges::any_of(player.windows, [&](const physics::CollisionRegion& window) {
               return window.site->space->id == object.space && window.reach.bounds().overlaps(boundsOf(object));
             });
  }
  if (!isNear || !world_.player.hasRoom()) return false;
  world_.applyLevelChanges(level);
  const bool hasRoom = world_.player.hasRoom();
  world_.applyLevelChanges(before);
  return !hasRoom;
}

void ActionExecutor::tick() {
  for (auto& [id, course] : glides_) {
    const auto ticks = static_cast<double>(course.ticksLeft);
    const glm::dvec3 offset = course.to - (course.to - offsets_[id]) * ((ticks - 1) / ticks);
    Object moved = *world_.authored.objects.find(id);
    moved.position += offset;
    if (world_.level().objects.contains(id) && !moveKinematic(world_, moved)) continue;
    offsets_[id] = offset;
    --course.ticksLeft;
  }
  std::erase_if(glides_, [](const auto& entry) { return entry.second.ticksLeft == 0; });
}

}  // namespace limen::gameplay
