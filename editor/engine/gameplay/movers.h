// Drives the kinematic bodies: those of movers by their actions, spins and paths, and those of portals on rigid bodies.
#pragma once

#include "editor/engine/gameplay/tween.h"
#include "editor/engine/physics/dynamics/rigid_body_system.h"

namespace limen::gameplay {

struct MoverState {
  Tween<glm::dvec3> offset;
  Tween<glm::dvec3> angles;
  std::int64_t ticksRun = 0;  ///< of its spin and its path
  bool isRunning = false;

  MoverPose pose() const { return {offset.value(), angles.value(), static_cast<double>(ticksRun) * kTick}; }
  bool isActive() const { return isRunning || !offset.isDone() || !angles.isDone(); }
  MoverState afterTick() const;
};

/// A tick is plan(), any number of stall(), and then advance().
class Movers {
 public:
  /// By the index of their nodes.
  using StateChanges = std::map<std::size_t, MoverState>;
  using Poses = std::map<std::size_t, glm::dmat4>;

  Movers(const MotionHierarchy& hierarchy, const Level& level, Geometry& geometry,
         physics::CollisionWorld& collisionWorld);

  const MoverState& stateOf(std::size_t node) const { return states_[node]; }
  /// The new poses of the movers that setStates() would put elsewhere.
  Poses posesAfter(const StateChanges& changes) const;
  /// A mover that this puts at another pose goes there at once, and carries nothing along.
  void setStates(const StateChanges& changes);
  /// Call after a rule has moved the rigid body of this node.
  void followBody(std::size_t node, const physics::RigidBodySystem& bodies);

  /// Gives each kinematic body its motion for this tick, and wakes the rigid bodies near it.
  void plan(physics::RigidBodySystem& bodies);
  /// Stops one mover of each crush for this tick, and plans again. Returns false if there was none left to stop.
  bool stall(const std::vector<physics::Crush>& crushes, physics::RigidBodySystem& bodies);
  /// Call after the rigid bodies have planned their steps.
  void advance(physics::RigidBodySystem& bodies);

  /// Of the entries of a node, at `alpha` between the last two ticks. Nothing while they are where the level has them.
  std::optional<Displacement> displacementOf(std::size_t node, const physics::RigidBodySystem& bodies,
                                             double alpha = 1) const;
  const physics::KinematicBody& kinematicBodyOf(std::size_t node) const { return *nodes_[node].body; }
  bool carriesPortals(std::size_t node) const { return nodes_[node].carriesPortals; }

 private:
  struct Node {
    physics::KinematicBody* body = nullptr;
    int depth = 0;
    bool carriesPortals = false;
    glm::dmat4 own{1};  // its transform apart from its parent's: now, and after this tick
    glm::dmat4 nextOwn{1};
    glm::dmat4 nextPose{1};
    bool isStalled = false;
  };

  void planMotions(physics::RigidBodySystem& bodies, bool areBodiesSolved);
  void setPoses(const Poses& poses);

  const MotionHierarchy& hierarchy_;
  Geometry& geometry_;
  physics::CollisionWorld& collisionWorld_;
  std::vector<Node> nodes_;
  std::vector<MoverState> states_;
};

}  // namespace limen::gameplay
