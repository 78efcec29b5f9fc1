#include "editor/play/stagehand.h"

#include "editor/level/rule_effects.h"

namespace limen::play {

Level Stagehand::withPortalsChanged(const Actions& actions) const {
  Level level = world_.level();
  for (const Action* action : actions) actOnPortals(level, *action);
  return level;
}

Object Stagehand::placed(const Object& authored) const {
  Object object = authored;
  if (const auto offset = offsets_.find(object.id); offset != offsets_.end()) object.position += offset->second;
  return object;
}

bool Stagehand::wouldShow(const Actions& actions, Vision& vision) const {
  const Level changed = withPortalsChanged(actions);
  for (const Portal* portal : portalsThatDiffer(world_.level(), changed)) {
    if (vision.sees(*portal)) return true;
  }
  for (const Action* action : actions) {
    const Object* authored = action->isOnObject() ? world_.authored.objects.find(action->object) : nullptr;
    if (!authored) continue;
    if (const RigidBody* body = world_.bodies.find(action->object)) {
      const Whereabouts& where = body->where;
      if (seesBody(vision, *body) ||
          vision.sees(where.site->space->id, {-body->halfSize, body->halfSize}, where.pose()))
        return true;
    } else if (vision.sees(placed(*authored))) {
      return true;
    }
    Object moved = *authored;
    moved.position += action->offset;
    if (action->deed == Deed::move && vision.sees(moved)) return true;
  }
  return false;
}

void Stagehand::setOffset(Level& level, const Id& object, const glm::dvec3& offset) {
  offsets_[object] = offset;
  if (level.objects.contains(object)) level.objects.put(placed(*world_.authored.objects.find(object)));
}

void Stagehand::actOnBody(const Action& action) {
  if (action.deed != Deed::show && world_.hands.held() == world_.bodies.find(action.object)) world_.hands.drop();
  if (action.deed == Deed::move) {
    world_.bodies.putBack(action.object, action.offset);
  } else {
    world_.bodies.setAbsent(action.object, action.deed == Deed::hide);
  }
}

void Stagehand::carryOut(const Actions& actions, bool mayGlide) {
  Level level = withPortalsChanged(actions);
  for (const Action* action : actions) {
    const Object* authored = action->isOnObject() ? world_.authored.objects.find(action->object) : nullptr;
    if (!authored) continue;
    const Id& id = authored->id;
    if (action->deed == Deed::show) level.objects.put(placed(*authored));
    if (action->deed == Deed::hide) level.objects.erase(id);
    if (world_.bodies.find(id)) {
      actOnBody(*action);
    } else if (action->deed == Deed::move) {
      glides_.erase(id);
      if (const std::int64_t ticks = std::llrint(action->seconds * kTicksPerSecond); mayGlide && ticks > 0) {
        glides_[id] = {action->offset, ticks};
      } else {
        setOffset(level, id, action->offset);
      }
    }
  }
  world_.become(level);
}

void Stagehand::tick() {
  if (glides_.empty()) return;
  Level level = world_.level();
  for (auto& [id, glide] : glides_) {
    const glm::dvec3 left = glide.to - offsets_[id];
    const auto ticks = static_cast<double>(glide.ticksLeft--);
    setOffset(level, id, glide.to - left * ((ticks - 1) / ticks));
  }
  std::erase_if(glides_, [](const auto& entry) { return entry.second.ticksLeft == 0; });
  world_.become(level);
}

}  // namespace limen::play
