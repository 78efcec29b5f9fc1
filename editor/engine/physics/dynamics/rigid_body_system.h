// Steps a level's rigid bodies: islands, solving and sleeping.
#pragma once

#include "editor/engine/physics/dynamics/island_solver.h"

namespace limen::physics {

struct BodySource {
  const Object* object = nullptr;
  std::vector<const Object*> parts;  ///< other objects that are fixed to it
  const KinematicBody* ownPortals = nullptr;
  bool isAbsent = false;
  std::vector<const Object*> presentParts;
};

/// What a rule does to a body at once.
struct BodyChange {
  bool isAbsent = false;
  /// Puts it at rest and at scale 1, displaced by this from where the level has it.
  std::optional<glm::dmat4> displacement;
  /// The change in the pose of its hinge's anchor, which takes it along.
  std::optional<glm::dmat4> anchorMotion;
  std::optional<std::vector<const Object*>> presentParts;

  bool moves() const { return displacement || anchorMotion; }
};

/// A tick is solve(), planSteps(), and then integrate() once the kinematic bodies have moved.
class RigidBodySystem {
 public:
  /// The bodies must be the first travellers in the broad phase, so that their indices there are their indices here.
  RigidBodySystem(const CollisionWorld& collisionWorld, BroadPhase& broadPhase, const std::vector<BodySource>& sources);

  /// In the order of their sources.
  const std::vector<RigidBody>& all() const { return bodies_; }

  /// Returns the crushes. It moves nothing, so it can be called again after a kinematic body has stalled.
  std::vector<Crush> solve(CharacterProxy* character = nullptr);
  void planSteps();
  void integrate();

  const RigidBody* find(const Id& object) const;  ///< null if the object is not a body
  void apply(const Id& object, const BodyChange& change);
  /// The body as apply() would leave it, but shown.
  RigidBody preview(const Id& object, const BodyChange& change = {}) const;
  /// Wakes the bodies whose regions overlap the box.
  void wake(const CollisionSpace& space, const Aabb& box);
  void wakeAllIn(const CollisionSpace& space);
  /// Wakes those that it may touch in this tick.
  void wakeNear(const KinematicBody& kinematic);

 private:
  /// `searched` marks the travellers whose contacts have all been found.
  Island buildIsland(RigidBody& first, std::vector<bool>& searched);
  void collideWithCarrier(RigidBody& body, const RigidBody& carrier, std::vector<Contact>& contacts) const;
  void updateShapes(RigidBody& body);

  const CollisionWorld& collisionWorld_;
  BroadPhase& broadPhase_;
  IslandSolver solver_;
  std::vector<RigidBody> bodies_;
  std::unordered_map<Id, std::size_t> indices_;
  std::vector<Island> islands_;             // of this tick
  std::vector<std::size_t> memberIndices_;  // in its island, by a traveller's index
  const CharacterProxy* character_ = nullptr;
};

}  // namespace limen::physics
