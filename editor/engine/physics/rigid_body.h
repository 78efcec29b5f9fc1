// A dynamic rigid body and its integration.
#pragma once

#include "editor/engine/physics/broad_phase.h"

namespace limen::physics {

using SharedShapes = std::shared_ptr<const std::vector<ConvexShape>>;

/// A contact from the last tick, in the body's local frame and scale, for warm starting.
struct CachedContact {
  const Traveller* other = nullptr;
  glm::dvec3 point{0};
  glm::dvec3 normal{0};
  double impulse = 0;
};

struct RigidBody : Traveller {
  const Object* object = nullptr;
  SharedShapes localShapes;  ///< around the centre of mass
  glm::dvec3 halfSize{0};    ///< at scale 1
  glm::dvec3 inertia{0};     ///< about its own axes, at scale 1
  glm::dvec3 angularVelocity{0};
  glm::dvec3 origin{0};  ///< the object's origin, relative to the centre of mass

  /// Split impulse: a translation and a rotation for this tick only, which resolve penetration without adding speed.
  glm::dvec3 pushOffset{0};
  glm::dvec3 pushRotation{0};

  std::vector<CachedContact> cachedContacts;
  int ticksAtRest = 0;
  bool asleep = false;
  bool absent = false;  ///< hidden by a rule: asleep, with no shapes or regions

  bool isSphere() const { return object->shape == Shape::sphere; }
  /// The distance, beyond the body's own step, within which contacts are generated for the next tick.
  double contactMargin() const;
  /// The next tick's step if it hits nothing.
  glm::dvec3 predictedStep() const;
  SweptBounds sweptBounds(const TravellerTransform& at, const glm::dvec3& step = {}, double margin = 0) const;
};

glm::dvec3 centreOfMass(const Object& object);  ///< in the object's local frame

RigidBody makeBody(const Object& object, const CollisionWorld& collisionWorld, SharedShapes localShapes);

/// Moves the body by one tick at its solved velocity.
void integrate(RigidBody& body, const CollisionWorld& collisionWorld);
/// Moves the body by a step, stopping at static geometry.
void sweepBody(RigidBody& body, const CollisionWorld& collisionWorld, const glm::dvec3& step);
/// Tests against static geometry only.
bool penetratesDeeply(const RigidBody& body, const CollisionWorld& collisionWorld);

}  // namespace limen::physics
