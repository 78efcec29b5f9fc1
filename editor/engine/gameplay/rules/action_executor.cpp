#include "editor/engine/gameplay/rules/action_executor.h"

#include "editor/engine/gameplay/rules/trigger_detector.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/physics/collision/colliders.h"

namespace limen::gameplay {
namespace {

/// A body counts as overlapped only inside this fraction of its size. The solver resolves what is shallower.
constexpr double kOverlapFraction = 0.9;

bool changesWorld(const Action* action) { return action->as<PortalAction>() || action->as<GroupAction>(); }

template <class T>
T at(const T& entry, const std::optional<Displacement>& displacement) {
  return displacement ? displaced(entry, *displacement) : entry;
}

bool overlapsDeeply(const physics::RigidBody& body, const physics::ConvexShape& obstacle) {
  return std::ranges::any_of(physics::shrunkShapesOf(body, kOverlapFraction), [&](const physics::ConvexShape& shape) {
    return shape.bounds.overlaps(obstacle.bounds) && physics::separationOf(shape, {}, obstacle).distance < 0;
  });
}

bool hasRoom(const World& world, const physics::Traveller& traveller) {
  if (&traveller == &world.player.traveller()) return world.player.hasRoom();
  const auto& body = static_cast<const physics::RigidBody&>(traveller);
  const physics::Colliders colliders(world.collisionWorld,
                                     physics::regionsOf(body.transform, body.sweptBounds(body.transform)));
  return std::ranges::none_of(colliders,
                              [&](const physics::Collider& collider) { return overlapsDeeply(body, *collider.shape); });
}

}  // namespace

ActionExecutor::ActionExecutor(World& world) : world_(world) {
  world.authored.portals.forEach([&](const Portal& portal) {
    if (!world.level().portals.contains(portal.id)) last_.hiddenPortals[portal.id] = portal;
  });
}

std::vector<ActionExecutor::Jump> ActionExecutor::jumpsOf(const ActionOutcome& outcome) const {
  std::set<Ref> entries;
  for (const Ref& ref : changesBetween(world_.level(), outcome.level)) {
    if (ref.kind == Kind::object && !world_.authored.objects.find(ref.key)->body) entries.insert(ref);
  }
  const std::vector<MotionNode>& nodes = world_.hierarchy.nodes();
  std::vector<MoverPose> poses;
  std::vector<bool> jumps;
  for (const MotionNode& node : nodes) {
    const std::size_t index = poses.size();
    poses.push_back(outcome.moverStates[index].pose());
    jumps.push_back(poses[index] != world_.movers.states()[index].pose() || (node.parent && jumps[*node.parent]));
    if (jumps.back()) entries.insert(node.entries.begin(), node.entries.end());
  }
  const Displacements after = entries.empty() ? Displacements() : world_.hierarchy.displacementsAt(poses);
  std::vector<Jump> result;
  for (const Ref& ref : entries) {
    if (ref.kind != Kind::object && ref.kind != Kind::portal) continue;
    const auto found = after.find(ref);
    result.push_back({ref, world_.displacementOf(ref),
                      found == after.end() ? std::nullopt : std::optional(found->second),
                      findEntry(outcome.level, ref) != nullptr});
  }
  return result;
}

bool ActionExecutor::wouldBeVisible(const Actions& actions, VisibilityQuery& query) const {
  const ActionOutcome outcome = outcomeOf(world_, last_, actions, false);
  for (const Portal* portal : changedPortalsOf(world_.level(), outcome.level)) {
    const Portal* now = world_.geometry.findPortal(portal->id);
    if (query.isVisible(now ? *now : world_.current(*portal))) return true;
  }
  for (const Jump& jump : jumpsOf(outcome)) {
    const auto isVisible = [&](const auto& entry) {
      return query.isVisible(at(entry, jump.before)) ||
             (jump.after != jump.before && query.isVisible(at(entry, jump.after)));
    };
    if (jump.entry.kind == Kind::object ? isVisible(*world_.authored.objects.find(jump.entry.key))
                                        : isVisible(*world_.authored.portals.find(jump.entry.key)))
      return true;
  }
  return std::ranges::any_of(outcome.bodies, [&](const auto& pair) {
    return isBodyVisible(query, world_.bodies.preview(pair.first, {})) ||
           isBodyVisible(query, world_.bodies.preview(pair.first, pair.second.displacement));
  });
}

bool ActionExecutor::areBlocked(const Actions& actions, bool animates) {
  if (std::ranges::none_of(actions, changesWorld)) return false;
  const ActionOutcome outcome = outcomeOf(world_, last_, actions, animates);
  const std::vector<Jump> jumps = jumpsOf(outcome);
  std::set<Id> portals = idsOf(changedPortalsOf(world_.level(), outcome.level));
  for (const Jump& jump : jumps) {
    if (jump.entry.kind == Kind::portal) portals.insert(jump.entry.key);
  }
  return world_.isTravellerIn(portals) || wouldPutBodyInTraveller(outcome) || wouldPutShapeInTraveller(outcome, jumps);
}

bool ActionExecutor::wouldPutBodyInTraveller(const ActionOutcome& outcome) const {
  std::vector<bool> leaves(world_.bodies.all().size() + 1);
  for (const auto& [id, change] : outcome.bodies)
    leaves[world_.bodies.find(id)->index] = change.isAbsent || change.displacement;
  for (const auto& [id, change] : outcome.bodies) {
    if (change.isAbsent || (!change.displacement && !world_.bodies.find(id)->absent)) continue;
    const physics::RigidBody body = world_.bodies.preview(id, change.displacement);
    for (const physics::Neighbour& neighbour : world_.broadPhase.findNeighbours(body, body.regions, leaves)) {
      if (std::ranges::any_of(neighbour.shapes(), std::bind_front(overlapsDeeply, std::cref(body)))) return true;
    }
  }
  return false;
}

bool ActionExecutor::wouldPutShapeInTraveller(const ActionOutcome& outcome, const std::vector<Jump>& jumps) {
  std::set<const physics::Traveller*> nearby;
  for (const Jump& jump : jumps) {
    const Object* object = jump.entry.kind == Kind::object ? world_.authored.objects.find(jump.entry.key) : nullptr;
    if (!object || (!object->cut && !jump.isPresentAfter)) continue;
    // A cut leaves solid behind it, where it was.
    const Aabb box = boundsOf(at(*object, object->cut ? jump.before : jump.after));
    world_.broadPhase.forEachIn(
        world_.collisionWorld.space(object->space), box,
        [&](const physics::Traveller& traveller, const auto& /*region*/) { nearby.insert(&traveller); });
  }
  for (const auto& [id, change] : outcome.bodies) {
    if (change.isAbsent || change.displacement) nearby.erase(world_.bodies.find(id));
  }
  const auto isFree = [&](const physics::Traveller* traveller) { return hasRoom(world_, *traveller); };
  std::erase_if(nearby, std::not_fn(isFree));
  if (nearby.empty()) return false;

  // Holes are known only once the change is made, so try it.
  const Level level = world_.level();
  Level trial = level;
  trial.objects = outcome.level.objects;
  Movers::States states = world_.movers.states();
  world_.applyLevelChanges(trial);
  world_.setMoverStates(outcome.moverStates);
  const bool allAreFree = std::ranges::all_of(nearby, isFree);
  world_.setMoverStates(std::move(states));
  world_.applyLevelChanges(level);
  return !allAreFree;
}

void ActionExecutor::execute(const Actions& actions, bool animates) {
  if (std::ranges::none_of(actions, changesWorld)) return;
  last_ = outcomeOf(world_, last_, actions, animates);
  world_.applyLevelChanges(last_.level);
  world_.brightness = last_.brightness;
  for (const auto& [id, change] : last_.bodies) {
    if ((change.isAbsent || change.displacement) && world_.grabber.held() == world_.bodies.find(id))
      world_.grabber.drop();
    if (change.displacement) world_.bodies.reset(id, *change.displacement);
    world_.bodies.setAbsent(id, change.isAbsent);
  }
  for (const std::size_t node : world_.setMoverStates(last_.moverStates)) {
    for (const Id& id : world_.hierarchy.nodes()[node].hingedBodies) world_.bodies.reset(id, glm::dmat4(1));
  }
}

}  // namespace limen::gameplay
