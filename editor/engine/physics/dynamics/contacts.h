// Contact generation, including speculative contacts, between a body and static geometry or other travellers.
#pragma once

#include <span>

#include "editor/engine/physics/dynamics/rigid_body.h"

namespace limen::physics {

/// A contact manifold, in the space of `body`.
struct Contact {
  struct Point {
    glm::dvec3 onBody{0};
    glm::dvec3 onOther{0};
    double gap = 0;
    double impulse = 0;  ///< the warm-start value, then the solver's result
  };

  RigidBody* body = nullptr;
  RigidBody* other = nullptr;  ///< null for static and kinematic shapes
  /// From the other body's space, if the two touch through a portal.
  std::optional<MovingTransform> warp;
  SurfaceMotion surface;  ///< if there is no other body
  bool isOneWay = false;  ///< it moves only `other`
  glm::dvec3 normal{0};   ///< toward `body`
  double friction = 0;
  double restitution = 0;
  /// Of the friction on `body`: the warm-start value, then the solver's result. Zero without a sideways load.
  glm::dvec3 frictionDirection{0};
  std::vector<Point> points;  ///< at most four
};

void collideWithWorld(RigidBody& body, const CollisionWorld& collisionWorld, std::vector<Contact>& contacts);
/// The neighbour must be a rigid body.
void collideWithNeighbour(RigidBody& body, const Neighbour& neighbour, std::vector<Contact>& contacts);
/// Adapts the contacts of the player's proxy: it has friction only underfoot, and its own motion pushes nothing.
void adaptToCharacter(const CharacterProxy& character, std::span<Contact> contacts);

/// The force in newtons, at the player's scale, with which the player pushes and resists being pushed.
inline constexpr double kMaxPushForce = 600;

/// Stores a solved contact's impulses in its body, to warm-start the next tick.
void cacheImpulses(const Contact& contact);

}  // namespace limen::physics
