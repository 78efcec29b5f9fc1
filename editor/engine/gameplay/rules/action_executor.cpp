#include "editor/engine/gameplay/rules/action_executor.h"

#include "editor/engine/gameplay/kinematic_move.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/rule_analysis.h"

namespace limen::gameplay {

Level ActionExecutor::withPortalsChanged(const Actions& actions) const {
  Level level = world_.level();
  for (const Action* action : actions) applyPortalAction(level, *action);
  return level;
}

const Object* ActionExecutor::objectOf(const Action& action) const {
  const auto* change = action.as<ObjectAction>();
  return change ? world_.authored.objects.find(change->object) : nullptr;
}

bool ActionExecutor::wouldBeVisible(const Actions& actions, VisibilityQuery& query) const {
  const Level changed = withPortalsChanged(actions);
  for (const Portal* portal : changedPortalsOf(world_.level(), changed)) {
    if (query.isVisible(*portal)) return true;
  }
  for (const Action* action : actions) {
    const Object* authored = objectOf(*action);
    if (!authored) continue;
    if (const physics::RigidBody* body = world_.bodies.find(authored->id)) {
      const physics::TravellerTransform& transform = body->transform;
      if (isBodyVisible(query, *body) ||
          query.isVisible(transform.space->id, {-body->halfSize, body->halfSize}, transform.pose()))
        return true;
    } else {
      Object current = *authored;
      if (offsets_.contains(current.id)) current.position += offsets_.at(current.id);
      if (query.isVisible(current)) return true;
    }
    const auto* move = action->as<MoveAction>();
    if (!move) continue;
    Object moved = *authored;
    moved.position += move->offset;
    if (query.isVisible(moved)) return true;
  }
  return false;
}

Object ActionExecutor::applyToObject(Level& level, const Object& authored, const Action& action, Offsets& offsets) {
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

void ActionExecutor::applyToBody(const Action& action) {
  const Id& id = action.as<ObjectAction>()->object;
  if (!action.as<ShowAction>() && world_.grabber.held() == world_.bodies.find(id)) world_.grabber.drop();
  if (const auto* move = action.as<MoveAction>()) {
    world_.bodies.resetToStart(id, move->offset);
  } else {
    world_.bodies.setAbsent(id, action.type() == ActionType::hide);
  }
}

void ActionExecutor::execute(const Actions& actions, bool animates) {
  Level level = withPortalsChanged(actions);
  for (const Action* action : actions) {
    const Object* authored = objectOf(*action);
    if (!authored) continue;
    const Id& id = authored->id;
    const auto* move = action->as<MoveAction>();
    if (!move) applyToObject(level, *authored, *action, offsets_);
    if (world_.bodies.find(id)) {
      applyToBody(*action);
    } else if (move) {
      moves_.erase(id);
      if (const std::int64_t ticks = ticksIn(move->seconds); animates && ticks > 0) {
        moves_[id] = {move->offset, ticks};
      } else {
        applyToObject(level, *authored, *action, offsets_);
      }
    }
  }
  world_.applyLevelChanges(level);
}

bool ActionExecutor::wouldTrapPlayer(const Actions& actions, bool animates) {
  const Level before = world_.level();
  Level level = before;
  Offsets offsets = offsets_;
  bool isNear = false;
  const physics::Traveller& player = world_.player.traveller();
  for (const Action* action : actions) {
    const Object* authored = objectOf(*action);
    if (!authored || authored->body) continue;
    if (const auto* move = action->as<MoveAction>(); move && animates && ticksIn(move->seconds) > 0) continue;
    const Object object = applyToObject(level, *authored, *action, offsets);
    // Removing a cut restores a wall.
    isNear = isNear || object.cut || std::ranges::any_of(player.regions, [&](const physics::CollisionRegion& region) {
               return region.space->id == object.space && region.bounds.aabb().overlaps(boundsOf(object));
             });
  }
  if (!isNear || !world_.player.hasRoom()) return false;
  world_.applyLevelChanges(level);
  const bool hasRoom = world_.player.hasRoom();
  world_.applyLevelChanges(before);
  return !hasRoom;
}

void ActionExecutor::tick() {
  for (auto& [id, motion] : moves_) {
    const auto ticks = static_cast<double>(motion.ticksLeft);
    const glm::dvec3 offset = motion.to - (motion.to - offsets_[id]) * ((ticks - 1) / ticks);
    Object moved = *world_.authored.objects.find(id);
    moved.position += offset;
    if (world_.level().objects.contains(id) && !moveKinematic(world_, moved)) continue;
    offsets_[id] = offset;
    --motion.ticksLeft;
  }
  std::erase_if(moves_, [](const auto& pair) { return pair.second.ticksLeft == 0; });
}

}  // namespace limen::gameplay
