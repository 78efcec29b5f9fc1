#include "editor/engine/gameplay/rules/action_executor.h"

#include "editor/engine/gameplay/rules/trigger_detector.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/physics/collision/colliders.h"

namespace limen::gameplay {
namespace {

/// A body counts as overlapped only inside this fraction of its size. The solver resolves what is shallower.
constexpr double kOverlapFraction = 0.9;

bool changesWorld(const Action* action) { return action->as<PortalAction>() || action->as<TargetedAction>(); }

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

std::vector<ActionExecutor::InstantChange> ActionExecutor::instantChangesOf(const ActionOutcome& outcome) const {
  std::set<Ref> entries;
  for (const Ref& ref : changesBetween(world_.level(), outcome.level)) {
    if (ref.kind == Kind::object && !world_.authored.objects.find(ref.key)->body()) entries.insert(ref);
  }
  const std::vector<MotionNode>& nodes = world_.hierarchy.nodes();
  for (const auto& [node, pose] : outcome.moverPoses)
    entries.insert(nodes[node].entries.begin(), nodes[node].entries.end());
  // The gun's portals are not in the hierarchy.
  world_.level().portals.forEachChangeSince(world_.authored.portals, [&](const Portal* old, const Portal* now) {
    const physics::KinematicBody* body = old ? nullptr : world_.collisionWorld.kinematicBodyOf(refOf(*now));
    if (body && outcome.moverPoses.contains(body->index)) entries.insert(refOf(*now));
  });
  std::vector<InstantChange> changes;
  for (const Ref& ref : entries) {
    if (ref.kind != Kind::object && ref.kind != Kind::portal) continue;
    InstantChange& change = changes.emplace_back(InstantChange{ref, {}, {}, findEntry(outcome.level, ref) != nullptr});
    const physics::KinematicBody* body = world_.collisionWorld.kinematicBodyOf(ref);
    if (!body) continue;
    change.before = change.after = Displacement{body->space->id, body->pose};
    if (outcome.moverPoses.contains(body->index)) change.after->transform = outcome.moverPoses.at(body->index);
  }
  return changes;
}

bool ActionExecutor::wouldBeVisible(const Actions& actions, VisibilityQuery& query) const {
  const ActionOutcome outcome = outcomeOf(world_, last_, actions, false);
  for (const Portal* portal : changedPortalsOf(world_.level(), outcome.level)) {
    const Portal* now = world_.geometry.findPortal(portal->id);
    if (query.isVisible(now ? *now : world_.current(*portal))) return true;
  }
  for (const InstantChange& change : instantChangesOf(outcome)) {
    const auto isVisible = [&](const auto& entry) {
      return query.isVisible(at(entry, change.before)) ||
             (change.after != change.before && query.isVisible(at(entry, change.after)));
    };
    const Portal* portal = world_.level().portals.find(change.entry.key);
    if (!portal) portal = world_.authored.portals.find(change.entry.key);
    if (change.entry.kind == Kind::object ? isVisible(*world_.authored.objects.find(change.entry.key))
                                          : isVisible(*portal))
      return true;
  }
  return std::ranges::any_of(outcome.bodies, [&](const auto& pair) {
    return isBodyVisible(query, world_.bodies.preview(pair.first)) ||
           isBodyVisible(query, world_.bodies.preview(pair.first, pair.second));
  });
}

bool ActionExecutor::areBlocked(const Actions& actions, bool animates) {
  if (std::ranges::none_of(actions, changesWorld)) return false;
  const ActionOutcome outcome = outcomeOf(world_, last_, actions, animates);
  const std::vector<InstantChange> changes = instantChangesOf(outcome);
  std::set<Id> portals = idsOf(changedPortalsOf(world_.level(), outcome.level));
  for (const InstantChange& change : changes) {
    if (change.entry.kind == Kind::portal) portals.insert(change.entry.key);
  }
  return world_.isTravellerIn(portals) || wouldPutBodyInTraveller(outcome) ||
         wouldPutShapeInTraveller(outcome, changes);
}

bool ActionExecutor::wouldPutBodyInTraveller(const ActionOutcome& outcome) const {
  std::vector<bool> leaves(world_.bodies.all().size() + 1);
  for (const auto& [id, change] : outcome.bodies)
    leaves[world_.bodies.find(id)->index] = change.isAbsent || change.moves();
  for (const auto& [id, change] : outcome.bodies) {
    if (change.isAbsent || (!change.moves() && !change.presentParts && !world_.bodies.find(id)->absent)) continue;
    const physics::RigidBody body = world_.bodies.preview(id, change);
    for (const physics::Neighbour& neighbour : world_.broadPhase.findNeighbours(body, body.regions, leaves)) {
      if (std::ranges::any_of(neighbour.shapes(), std::bind_front(overlapsDeeply, std::cref(body)))) return true;
    }
  }
  return false;
}

bool ActionExecutor::wouldPutShapeInTraveller(const ActionOutcome& outcome, const std::vector<InstantChange>& changes) {
  std::set<const physics::Traveller*> nearby;
  for (const InstantChange& change : changes) {
    const Object* object = change.entry.kind == Kind::object ? world_.authored.objects.find(change.entry.key) : nullptr;
    if (!object || (!object->cut() && !change.isPresentAfter)) continue;
    // When a cut moves or is hidden, its old hole becomes solid.
    const Aabb box = boundsOf(at(*object, object->cut() ? change.before : change.after));
    world_.broadPhase.forEachIn(
        world_.collisionWorld.space(object->space), box,
        [&](const physics::Traveller& traveller, const auto&... /*where*/) { nearby.insert(&traveller); });
  }
  for (const auto& [id, change] : outcome.bodies) {
    if (change.isAbsent || change.moves()) nearby.erase(world_.bodies.find(id));
  }
  const auto isFree = [&](const physics::Traveller* traveller) { return hasRoom(world_, *traveller); };
  std::erase_if(nearby, std::not_fn(isFree));
  if (nearby.empty()) return false;

  // Holes are known only once the change is made, so try it.
  const Level level = world_.level();
  Level trial = level;
  trial.objects = outcome.level.objects;
  Movers::StateChanges states;
  for (const auto& [node, state] : outcome.moverStates) states[node] = world_.movers.stateOf(node);
  world_.applyLevelChanges(trial);
  world_.setMoverStates(outcome.moverStates);
  const bool allAreFree = std::ranges::all_of(nearby, isFree);
  world_.setMoverStates(states);
  world_.applyLevelChanges(level);
  return !allAreFree;
}

void ActionExecutor::execute(const Actions& actions, bool animates) {
  if (std::ranges::none_of(actions, changesWorld)) return;
  last_ = outcomeOf(world_, last_, actions, animates);
  world_.applyLevelChanges(last_.level);
  world_.brightness = last_.brightness;
  for (const auto& [id, change] : last_.bodies) {
    if ((change.isAbsent || change.moves()) && world_.grabber.held() == world_.bodies.find(id)) world_.grabber.drop();
    world_.bodies.apply(id, change);
    const std::optional<std::size_t> node = world_.hierarchy.nodeOf({Kind::object, id});
    if (node && change.moves()) world_.movers.followBody(*node, world_.bodies);
  }
  world_.setMoverStates(last_.moverStates);
}

}  // namespace limen::gameplay
