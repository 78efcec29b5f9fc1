// Where a body touches, or within the coming tick would touch, the scenery and other travellers.
#pragma once

#include "editor/engine/physics/rigid_body.h"

namespace limen::physics {

/// All of it is in the space of `body`.
struct Contact {
  struct Point {
    glm::dvec3 own{0};
    glm::dvec3 other{0};
    double gap = 0;
    double impulse = 0;  ///< a guess for the solver, and then its answer
  };

  RigidBody* body = nullptr;
  RigidBody* other = nullptr;  ///< null for what does not give way
  bool isWithPlayer = false;
  /// From the other's space, where the two touch through a portal.
  std::optional<glm::dmat4> warp;
  glm::dvec3 normal{0};  ///< toward `body`
  double friction = 0;
  double bounce = 0;
  std::vector<Point> points;  ///< at most four
};

void touchScenery(RigidBody& body, const CollisionWorld& stage, std::vector<Contact>& contacts);
void touchNeighbour(RigidBody& body, const Neighbour& neighbour, std::vector<Contact>& contacts);

/// Keeps a solved contact's impulses in its body, to start the next tick from.
void remember(const Contact& contact);

}  // namespace limen::physics
