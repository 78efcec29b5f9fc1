// A dynamic rigid body and its integration.
#pragma once

#include "editor/engine/physics/collision/broad_phase.h"
#include "editor/engine/physics/dynamics/body_shape.h"
#include "editor/engine/physics/dynamics/hinge_joint.h"

namespace limen::physics {

/// A contact from the last tick, in the body's local frame and scale, for warm starting.
struct CachedContact {
  const Traveller* other = nullptr;
  glm::dvec3 point{0};
  glm::dvec3 normal{0};
  double impulse = 0;
  glm::dvec3 frictionDirection{0};  ///< of its whole manifold; zero if that bore no sideways load
};

/// The solver's result. It takes effect only once no kinematic body has to stall.
struct SolvedMotion {
  glm::dvec3 velocity{0};
  glm::dvec3 angularVelocity{0};
  /// Split impulse: a translation and a rotation for this tick only, which resolve penetration without adding speed.
  glm::dvec3 pushOffset{0};
  glm::dvec3 pushRotation{0};
};

struct RigidBody : Traveller {
  const Object* object = nullptr;
  std::vector<const Object*> parts;  ///< other objects that are fixed to it
  std::shared_ptr<const BodyShape> shape;
  Body material;
  std::optional<HingeJoint> hinge;
  glm::dvec3 angularVelocity{0};
  bool hasGravity = true;

  SolvedMotion solved;
  glm::dvec3 step{0};          ///< of its centre in this tick; see planStep()
  double kinematicMargin = 0;  ///< how far a kinematic body may push it in this tick
  std::vector<CachedContact> cachedContacts;
  int ticksAtRest = 0;
  bool asleep = false;
  bool absent = false;  ///< hidden by a rule: asleep, with no shapes or regions

  /// From its object's local frame to its space.
  glm::dmat4 objectPose() const { return transform.pose() * translation(shape->origin); }
  /// The distance, beyond the body's own step, within which contacts are generated for the next tick.
  double contactMargin() const;
  /// The velocity after the next tick if it hits nothing.
  glm::dvec3 predictedVelocity() const { return hasGravity ? withGravity(velocity, transform) : velocity; }
  SweptBounds sweptBounds(const TravellerTransform& at, const glm::dvec3& sweep = {}, double margin = 0) const;
  /// Its change of pose in one tick at these velocities.
  glm::dmat4 motionAt(const glm::dvec3& linear, const glm::dvec3& angular) const;
};

/// Stands in for the player in the solver, so that the player weighs on bodies and is pushed by them. It cannot rotate,
/// and its velocity is only that which the player takes from its surroundings.
struct CharacterProxy : RigidBody {
  glm::dvec3 ownVelocity{0};              ///< the rest of the player's
  std::optional<glm::dvec3> groundUp;     ///< empty in the air
  const Traveller* groundBody = nullptr;  ///< that it stands on, if any
  const Traveller* heldBody = nullptr;    ///< which cannot push it
  bool isSolved = false;                  ///< it touched a body, so `solved` is valid
};

/// Sets its pose, at rest and at scale 1. `displacement` is from where the level has its object.
void placeBody(RigidBody& body, const CollisionWorld& collisionWorld, const glm::dmat4& displacement);

/// Takes on the solved motion, and sets `step`. Call it before the kinematic bodies move.
void planStep(RigidBody& body, const CollisionWorld& collisionWorld);
/// Moves the body by its step. Call it after the kinematic bodies have moved.
void integrate(RigidBody& body);

/// Pushes it along a unit direction until the point has `speed`, with at most `maxImpulse`. Only a hinged body is
/// pushed at the point; another is pushed at its centre, so that it slides and does not tip. Returns the point's speed
/// before.
double push(RigidBody& body, const glm::dvec3& point, const glm::dvec3& direction, double speed, double maxImpulse);

/// Its shapes in its space, each scaled about its own middle.
std::vector<ConvexShape> shrunkShapesOf(const RigidBody& body, double factor);

}  // namespace limen::physics
