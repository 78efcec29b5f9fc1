#include "editor/engine/gameplay/movers.h"

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"

namespace limen::gameplay {
namespace {

/// From where the level has the body's object.
glm::dmat4 displacementOfBody(const physics::RigidBody& body, const physics::TravellerTransform& transform) {
  return transform.pose() * translation(body.shape->origin) * glm::inverse(poseOf(*body.object));
}

glm::dmat4 nextDisplacementOfBody(const physics::RigidBody& body, bool isSolved) {
  glm::dmat4 now = displacementOfBody(body, body.transform);
  if (body.asleep) return now;
  if (!isSolved) return body.motionAt(body.velocity, body.angularVelocity) * now;
  return body.motionAt(body.step / kTick, body.angularVelocity + body.solved.pushRotation / kTick) * now;
}

}  // namespace

MoverState MoverState::afterTick() const {
  MoverState next = *this;
  next.offset.tick();
  next.angles.tick();
  next.ticksRun += isRunning ? 1 : 0;
  return next;
}

Movers::Movers(const MotionHierarchy& hierarchy, const Level& level, Geometry& geometry,
               physics::CollisionWorld& collisionWorld)
    : hierarchy_(hierarchy), geometry_(geometry), collisionWorld_(collisionWorld) {
  for (const MotionNode& source : hierarchy.nodes()) {
    Node node{&collisionWorld.addKinematicBody(source.space), source.parent ? nodes_[*source.parent].depth + 1 : 0};
    for (const Ref& ref : source.entries) {
      const bool isPortal = ref.kind == Kind::portal;
      if (!isPortal && (ref.kind != Kind::object || source.isBody)) continue;
      node.carriesPortals = node.carriesPortals || isPortal;
      const Aabb bounds = isPortal ? boundsOf(Solid{{openingOf(*level.portals.find(ref.key))}})
                                   : boundsOf(*level.objects.find(ref.key));
      node.body->restBounds.include(bounds.grown(kFlushTolerance));
      collisionWorld.attach(ref, node.body);
    }
    for (const Id& id : source.hingedBodies) {
      node.body->restBounds.include(boundsOf(*level.objects.find(id)));
      collisionWorld.attach({Kind::object, id}, node.body);
    }
    nodes_.push_back(node);
    states_.push_back({.isRunning = (source.spin != glm::dvec3(0) || source.path) && !source.paused});
  }
  if (!nodes_.empty()) collisionWorld.followKinematicBodies();
}

void Movers::setPoses(const Poses& poses) {
  std::vector<Id> reshaped;
  for (const auto& [node, pose] : poses) {
    const MotionNode& source = hierarchy_.nodes()[node];
    nodes_[node].body->pose = pose;
    for (const Ref& ref : source.entries) {
      if (ref.kind != Kind::portal && (ref.kind != Kind::object || source.isBody)) continue;
      std::ranges::move(geometry_.setDisplacement(ref, pose), std::back_inserter(reshaped));
      if (ref.kind == Kind::object) collisionWorld_.onObjectChanged(ref.key);
    }
  }
  for (const Id& id : reshaped) collisionWorld_.onObjectChanged(id);
  if (!poses.empty()) collisionWorld_.followKinematicBodies();
}

Movers::Poses Movers::posesAfter(const StateChanges& changes) const {
  Poses poses;
  for (const auto& [node, state] : changes) {
    if (state.pose() != states_[node].pose()) poses[node];
  }
  // A child's index is greater than its parent's, so the loop reaches the children that it adds.
  for (auto& [node, pose] : poses) {
    const MotionNode& source = hierarchy_.nodes()[node];
    const auto change = changes.find(node);
    pose = change == changes.end() ? nodes_[node].own : source.transformAt(change->second.pose());
    if (source.parent)
      pose = (poses.contains(*source.parent) ? poses[*source.parent] : nodes_[*source.parent].body->pose) * pose;
    for (const std::size_t child : source.children) poses[child];
  }
  return poses;
}

void Movers::setStates(const StateChanges& changes) {
  const Poses poses = posesAfter(changes);
  for (const auto& [node, state] : changes) {
    states_[node] = state;
    nodes_[node].own = hierarchy_.nodes()[node].transformAt(state.pose());
  }
  setPoses(poses);
}

void Movers::followBody(std::size_t node, const physics::RigidBodySystem& bodies) {
  const physics::RigidBody& body = *bodies.find(hierarchy_.nodes()[node].ref.key);
  if (nodes_[node].carriesPortals) setPoses({{node, displacementOfBody(body, body.transform)}});
}

void Movers::plan(physics::RigidBodySystem& bodies) {
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    Node& node = nodes_[index];
    if (const MotionNode& source = hierarchy_.nodes()[index]; source.isBody && node.carriesPortals) {
      // Its portals go round a space that wraps with it.
      if (!bodies.find(source.ref.key)->transform.cellShifts.empty()) followBody(index, bodies);
    }
    node.isStalled = false;
    node.nextOwn =
        states_[index].isActive() ? hierarchy_.nodes()[index].transformAt(states_[index].afterTick().pose()) : node.own;
  }
  planMotions(bodies, false);
}

void Movers::planMotions(physics::RigidBodySystem& bodies, bool areBodiesSolved) {
  bool hasChanged = false;
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const MotionNode& source = hierarchy_.nodes()[index];
    Node& node = nodes_[index];
    physics::KinematicBody& body = *node.body;
    if (areBodiesSolved && !source.isBody) continue;
    const Node* parent = source.parent ? &nodes_[*source.parent] : nullptr;
    node.nextPose = body.pose;
    if (source.isBody && node.carriesPortals) {
      node.nextPose = nextDisplacementOfBody(*bodies.find(source.ref.key), areBodiesSolved);
    } else if (node.nextOwn != node.own || (parent && parent->body->motion)) {
      node.nextPose = parent ? parent->nextPose * node.nextOwn : node.nextOwn;
    }
    const bool wasMoving = body.motion.has_value();
    body.motion = node.nextPose == body.pose ? std::nullopt : std::optional(node.nextPose * glm::inverse(body.pose));
    if (!body.motion && !wasMoving) continue;
    hasChanged = true;
    if (!areBodiesSolved) bodies.wakeNear(body);
  }
  if (hasChanged) collisionWorld_.followKinematicBodies();
}

bool Movers::stall(const std::vector<physics::Crush>& crushes, physics::RigidBodySystem& bodies) {
  bool hasStalled = false;
  for (const physics::Crush& crush : crushes) {
    // The innermost mover stops first, so that a door on a lift does not stop the lift.
    Node* innermost = nullptr;
    for (const physics::KinematicBody* suspect : crush) {
      std::optional<std::size_t> index = suspect->index;
      while (index && nodes_[*index].nextOwn == nodes_[*index].own) index = hierarchy_.nodes()[*index].parent;
      if (index && (!innermost || nodes_[*index].depth > innermost->depth)) innermost = &nodes_[*index];
    }
    if (!innermost) continue;
    innermost->isStalled = hasStalled = true;
  }
  for (Node& node : nodes_) {
    if (node.isStalled) node.nextOwn = node.own;
  }
  if (hasStalled) planMotions(bodies, false);
  return hasStalled;
}

void Movers::advance(physics::RigidBodySystem& bodies) {
  planMotions(bodies, true);
  Poses poses;
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    Node& node = nodes_[index];
    if (!node.isStalled && states_[index].isActive()) states_[index] = states_[index].afterTick();
    node.own = node.nextOwn;
    if (node.body->motion) poses.emplace_hint(poses.end(), index, node.nextPose);
  }
  setPoses(poses);
}

std::optional<Displacement> Movers::displacementOf(std::size_t node, const physics::RigidBodySystem& bodies,
                                                   double alpha) const {
  const MotionNode& source = hierarchy_.nodes()[node];
  if (source.isBody && !nodes_[node].carriesPortals) {
    const physics::RigidBody& body = *bodies.find(source.ref.key);
    const physics::TravellerTransform transform = physics::interpolate(body.previous, body.transform, alpha);
    return Displacement{transform.space->id, displacementOfBody(body, transform)};
  }
  const glm::dmat4 pose = nodes_[node].body->poseAt(alpha);
  return pose == glm::dmat4(1) ? std::nullopt : std::optional(Displacement{source.space, pose});
}

}  // namespace limen::gameplay
