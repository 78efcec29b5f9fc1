// Contact generation, including speculative contacts, between a body and static geometry or other travellers.
#pragma once

#include "editor/engine/physics/rigid_body.h"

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
  RigidBody* other = nullptr;  ///< null for static geometry and the player
  bool isWithPlayer = false;
  /// From the other body's space, if the two touch through a portal.
  std::optional<glm::dmat4> warp;
  glm::dvec3 normal{0};  ///< toward `body`
  double friction = 0;
  double restitution = 0;
  std::vector<Point> points;  ///< at most four
};

void collideWithStatic(RigidBody& body, const CollisionWorld& collisionWorld, std::vector<Contact>& contacts);
void collideWithNeighbour(RigidBody& body, const Neighbour& neighbour, std::vector<Contact>& contacts);

/// Stores a solved contact's impulses in its body, to warm-start the next tick.
void cacheImpulses(const Contact& contact);

}  // namespace limen::physics
