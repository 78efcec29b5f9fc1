// An object that falls, slides and tumbles.
#pragma once

#include "editor/engine/physics/broad_phase.h"

namespace limen::physics {

/// A contact of the last tick, in the body's own frame and scale, to start the solver from.
struct CachedContact {
  const Traveller* other = nullptr;
  glm::dvec3 point{0};
  glm::dvec3 normal{0};
  double impulse = 0;
};

struct RigidBody : Traveller {
  const Object* object = nullptr;
  std::shared_ptr<const std::vector<ConvexShape>> shape;  ///< in its own frame
  glm::dvec3 halfSize{0};                                 ///< at scale 1
  glm::dvec3 inertia{0};                                  ///< about its own axes, at scale 1
  glm::dvec3 spin{0};
  glm::dvec3 origin{0};  ///< its object's, from its centre; a model's may lie anywhere

  /// The solver's way of ending overlaps, without adding speed: a move and a turn for this tick alone.
  glm::dvec3 shove{0};
  glm::dvec3 twist{0};

  std::vector<CachedContact> memories;
  int ticksAtRest = 0;
  bool asleep = false;
  bool absent = false;  ///< hidden by a rule: it sleeps, and has no hulls or windows

  bool isBall() const { return object->shape == Shape::sphere; }
  /// How near something must be, apart from the body's own step, to be touched in the coming tick.
  double margin() const;
  /// The step that it would take in the coming tick if nothing were in the way.
  glm::dvec3 freeStep() const;
  SweptBounds reach(const TravellerTransform& at, const glm::dvec3& step = {}, double extra = 0) const;
};

/// In the object's own frame.
glm::dvec3 centreOfMass(const Object& object);

/// `shape` lies about the centre of mass.
RigidBody makeBody(const Object& object, const CollisionWorld& stage,
                   std::shared_ptr<const std::vector<ConvexShape>> shape);

/// Puts its hulls and windows where it now is.
void refresh(RigidBody& body);

/// Moves it by a tick of the velocity that the solver left it with.
void move(RigidBody& body, const CollisionWorld& stage);
/// Moves it by a step, or until the scenery is in its way.
void slide(RigidBody& body, const CollisionWorld& stage, const glm::dvec3& step);
/// Whether it reaches deep into the scenery.
bool isWedged(const RigidBody& body, const CollisionWorld& stage);

}  // namespace limen::physics
