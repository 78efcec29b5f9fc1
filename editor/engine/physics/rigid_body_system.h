// All the rigid bodies of a level, a tick at a time.
#pragma once

#include "editor/engine/physics/contact_solver.h"

namespace limen::physics {

class RigidBodySystem {
 public:
  /// They must be the first to join the crowd, so that their numbers are their places here.
  RigidBodySystem(const CollisionWorld& stage, BroadPhase& crowd, const std::vector<const Object*>& objects);

  /// In the order of their objects.
  const std::vector<RigidBody>& all() const { return bodies_; }

  void tick();

  /// Null if the object is no body.
  const RigidBody* find(const Id& object) const;
  void setAbsent(const Id& object, bool absent);
  /// Puts it at rest and at full size, so far from where it started.
  void putBack(const Id& object, const glm::dvec3& offset);
  /// Moves one of them along with the scenery, as far as there is room.
  void shove(const RigidBody& body, const glm::dvec3& step);
  /// Takes a shove back.
  void restore(const RigidBody& body, const Traveller& was);
  /// Those near something that has changed.
  void wake(const CollisionSpace& site, const Aabb& box);

 private:
  /// Bodies that touch each other, and so are solved and put to sleep together.
  struct Island {
    std::vector<RigidBody*> bodies;
    std::vector<Contact> contacts;
  };
  Island islandOf(RigidBody& first, std::vector<bool>& gathered, std::vector<bool>& searched);
  void solve(Island& island);
  void place(RigidBody& body);

  const CollisionWorld& stage_;
  BroadPhase& crowd_;
  ContactSolver solver_;
  std::vector<RigidBody> bodies_;
  std::unordered_map<Id, std::size_t> numbers_;
};

/// The objects that are rigid bodies, in the level's order.
std::vector<const Object*> bodiesOf(const Level& level);

}  // namespace limen::physics
