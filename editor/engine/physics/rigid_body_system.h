// Steps a level's rigid bodies: islands, solving and sleeping.
#pragma once

#include "editor/engine/physics/contact_solver.h"

namespace limen::physics {

class RigidBodySystem {
 public:
  /// The bodies must be the first travellers in the broad phase, so that their indices there are their indices here.
  RigidBodySystem(const CollisionWorld& collisionWorld, BroadPhase& broadPhase,
                  const std::vector<const Object*>& objects);

  /// In the order of their objects.
  const std::vector<RigidBody>& all() const { return bodies_; }

  void tick();

  const RigidBody* find(const Id& object) const;  ///< null if the object is not a body
  void setAbsent(const Id& object, bool absent);
  /// Puts a body at rest and at scale 1, at `offset` from its starting position.
  void resetToStart(const Id& object, const glm::dvec3& offset);
  /// Moves a body along with a kinematic object, as far as there is room.
  void displace(const RigidBody& body, const glm::dvec3& step);
  /// Undoes displace().
  void restore(const RigidBody& body, const Traveller& saved);
  /// Wakes the bodies whose regions overlap the box.
  void wake(const CollisionSpace& space, const Aabb& box);

 private:
  /// Bodies that touch each other, and so are solved and put to sleep together.
  struct Island {
    std::vector<RigidBody*> bodies;
    std::vector<Contact> contacts;
  };
  Island buildIsland(RigidBody& first, std::vector<bool>& inIsland, std::vector<bool>& searched);
  void solveIsland(Island& island);
  void updateShapes(RigidBody& body);

  const CollisionWorld& collisionWorld_;
  BroadPhase& broadPhase_;
  ContactSolver solver_;
  std::vector<RigidBody> bodies_;
  std::unordered_map<Id, std::size_t> indices_;
};

/// The objects that are rigid bodies, in the level's order.
std::vector<const Object*> bodiesOf(const Level& level);

}  // namespace limen::physics
