// A rigid body's collision shapes and mass properties, for a uniform density.
#pragma once

#include "editor/engine/physics/collision/collision_world.h"

namespace limen::physics {

/// At scale 1, along the axes of its object.
struct BodyShape {
  std::vector<ConvexShape> shapes;  ///< around the centre of mass
  glm::dvec3 origin{0};             ///< the object's, relative to the centre of mass
  glm::dvec3 halfSize{0};           ///< of a box around the centre of mass that holds the shapes
  glm::dmat3 principalAxes{1};
  glm::dvec3 inertia{0};  ///< about those axes, for each kilogram; zero for a body that cannot rotate
  bool isSphere = false;
};

/// `parts` are other objects that are fixed to it.
BodyShape bodyShapeOf(const CollisionWorld& collisionWorld, const Object& object,
                      const std::vector<const Object*>& parts);

}  // namespace limen::physics
