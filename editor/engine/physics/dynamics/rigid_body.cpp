#include "editor/engine/physics/dynamics/rigid_body.h"

#include "editor/engine/level/rules/walks.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/physics/collision/colliders.h"
#include "editor/engine/physics/collision/narrow_phase.h"

namespace limen::physics {
namespace {

constexpr double kContactMargin = 0.02;
/// In radians. Contact generation ignores rotation, which is valid only for small angles.
constexpr double kMaxRotationPerTick = 0.8;

double minHalfSize(const RigidBody& body) {
  const glm::dvec3& half = body.shape->halfSize;
  return std::min({half.x, half.y, half.z}) * body.transform.scale;
}

/// Continuous collision: shortens a step, relative to what it would hit, to keep the body's inner half out of that.
glm::dvec3 limitStep(const RigidBody& body, const CollisionWorld& collisionWorld, const glm::dvec3& step) {
  const Colliders colliders(collisionWorld, regionsOf(body.transform, body.sweptBounds(body.transform, step)));
  double fraction = 1;
  glm::dvec3 obstacleStep(0);
  for (const ConvexShape& shape : shrunkShapesOf(body, 0.5)) {
    for (const Collider& obstacle : colliders) {
      const glm::dvec3 itsStep = obstacle.stepAt(body.transform.centre);
      const auto impact = castShape(shape, step - itsStep, *obstacle.shape, 0, minHalfSize(body) / 100);
      // A kinematic body that comes at it is the solver's to handle. Taking its step could force it through a wall.
      if (!impact || impact->fraction >= fraction || glm::dot(step, impact->gap.normal) >= 0) continue;
      fraction = impact->fraction;
      obstacleStep = glm::dot(itsStep, impact->gap.normal) < 0 ? itsStep : glm::dvec3(0);
    }
  }
  return obstacleStep + (step - obstacleStep) * fraction;
}

}  // namespace

double RigidBody::contactMargin() const {
  const double angle = shape->isSphere ? 0 : std::min(glm::length(angularVelocity) * kTick, kMaxRotationPerTick);
  return (kContactMargin + angle * glm::length(shape->halfSize)) * transform.scale + kinematicMargin;
}

SweptBounds RigidBody::sweptBounds(const TravellerTransform& at, const glm::dvec3& sweep, double margin) const {
  if (shape->isSphere) return {at.centre, glm::dmat3(0), shape->halfSize.x * at.scale + margin, sweep};
  glm::dmat3 axes = glm::mat3_cast(at.rotation);
  for (int axis = 0; axis < 3; ++axis) axes[axis] *= shape->halfSize[axis] * at.scale;
  return {at.centre, axes, margin, sweep};
}

glm::dmat4 RigidBody::motionAt(const glm::dvec3& linear, const glm::dvec3& angular) const {
  return translation(transform.centre + linear * kTick) * glm::dmat4(rotationFromVector(angular * kTick)) *
         translation(-transform.centre);
}

void placeBody(RigidBody& body, const CollisionWorld& collisionWorld, const glm::dmat4& displacement) {
  const Object& object = *body.object;
  glm::dmat4 pose = displacement * poseOf(object);
  if (object.hinge()) {
    const KinematicBody* anchor = collisionWorld.kinematicBodyOf(refOf(object));
    const glm::dmat4 frame = hingeFrameOf(object);
    body.hinge = HingeJoint{*object.hinge(), translation(body.shape->origin) * frame, pose * frame, anchor};
    if (anchor) pose = anchor->pose * pose;
  }
  body.transform = {.space = &collisionWorld.space(object.space),
                    .centre = transformPoint(pose, -body.shape->origin),
                    .rotation = glm::quat_cast(glm::dmat3(pose)),
                    .crossings = body.transform.crossings,
                    .ownPortals = body.transform.ownPortals,
                    .wraps = !object.hinge()};
  if (body.transform.wraps) body.transform.centre = body.transform.space->lattice.wrapped(body.transform.centre);
  body.previous = body.transform;
  body.velocity = body.angularVelocity = {};
  body.cachedContacts.clear();
  body.ticksAtRest = 0;
}

void planStep(RigidBody& body, const CollisionWorld& collisionWorld) {
  body.velocity = body.solved.velocity;
  body.angularVelocity = body.solved.angularVelocity;
  const double tickAngle = glm::length(body.angularVelocity) * kTick;
  if (tickAngle > kMaxRotationPerTick && !body.shape->isSphere) body.angularVelocity *= kMaxRotationPerTick / tickAngle;
  body.step = body.velocity * kTick + body.solved.pushOffset;
  // Speculative contacts cover only the predicted step, and the solver may have deflected a fast body.
  if (glm::length(body.step) >= minHalfSize(body) / 2 && !body.hinge)
    body.step = limitStep(body, collisionWorld, body.step);
}

void integrate(RigidBody& body) {
  TravellerTransform& transform = body.transform;
  const glm::dvec3 rotation = body.angularVelocity * kTick + body.solved.pushRotation;
  if (const double angle = glm::length(rotation); angle > 1e-12)
    transform.rotation = glm::normalize(glm::angleAxis(angle, rotation / angle) * transform.rotation);

  const MoveResult result = moveCentre(transform, body.step, {.inFlight = true, .withPortalMotion = true});
  body.velocity = transformVector(result.warp, body.velocity) + result.deltaVelocity + transform.portalVelocity;
  body.angularVelocity = rotationOf(result.warp) * body.angularVelocity + transform.portalAngularVelocity;
  if (result.blockedNormal) {
    const glm::dvec3 normal = *result.blockedNormal;
    body.velocity -= normal * std::min(0.0, glm::dot(body.velocity, normal));
    moveCentre(transform, body.velocity * (kTick * (1 - result.fraction)) + normal * 1e-10);
  }
  transform.pruneSides(body.sweptBounds(transform));
  for (const PortalSide* side : transform.crossedSides) {
    if (body.hinge) body.hinge->onCrossing(*side);
  }
}

double push(RigidBody& body, const glm::dvec3& point, const glm::dvec3& direction, double speed, double maxImpulse) {
  const TravellerTransform& transform = body.transform;
  const double mass = body.mass * transform.scale * transform.scale * transform.scale;
  body.needsWake = true;
  if (!body.hinge) {
    const double before = glm::dot(body.velocity, direction);
    body.velocity += direction * std::clamp(speed - before, 0.0, maxImpulse / mass);
    return before;
  }
  const glm::dmat4 frame = transform.pose() * body.hinge->localFrame;
  const glm::dvec3 axis = rotationOf(frame)[2];
  const glm::dvec3 centreVelocity = glm::cross(axis, transform.centre - glm::dvec3(frame[3]));  // at 1 rad/s
  const glm::dvec3 localAxis = glm::dvec3(body.hinge->localFrame[2]) * body.shape->principalAxes;
  const double inertia =
      mass * (glm::dot(localAxis * localAxis, body.shape->inertia) * transform.scale * transform.scale +
              glm::dot(centreVelocity, centreVelocity));
  const double arm = glm::dot(glm::cross(axis, point - glm::dvec3(frame[3])), direction);
  const double before = glm::dot(body.velocity + glm::cross(body.angularVelocity, point - transform.centre), direction);
  const double impulse = std::clamp((speed - before) * inertia / std::max(arm * arm, 1e-12), 0.0, maxImpulse);
  body.angularVelocity += axis * (impulse * arm / inertia);
  body.velocity += centreVelocity * (impulse * arm / inertia);
  return before;
}

std::vector<ConvexShape> shrunkShapesOf(const RigidBody& body, double factor) {
  std::vector<ConvexShape> shapes = body.shapes;
  for (ConvexShape& shape : shapes) {
    glm::dvec3 centroid(0);
    for (const glm::dvec3& vertex : shape.vertices) centroid += vertex / static_cast<double>(shape.vertices.size());
    glm::dmat4 shrinking{glm::dmat3(factor)};
    shrinking[3] = glm::dvec4(centroid * (1 - factor), 1);
    transformShape(shape, shrinking);
  }
  return shapes;
}

}  // namespace limen::physics
