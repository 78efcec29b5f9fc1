#include "editor/engine/physics/rigid_body.h"

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/walks.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/physics/narrow_phase.h"

namespace limen::physics {
namespace {

constexpr double kContactMargin = 0.02;
/// In radians. Contact generation ignores rotation, which is valid only for small angles.
constexpr double kMaxRotationPerTick = 0.8;

double minHalfSize(const RigidBody& body) {
  return std::min({body.halfSize.x, body.halfSize.y, body.halfSize.z}) * body.transform.scale;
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

/// The fraction of a step for which the body's shrunk shapes stay out of static geometry.
double freeFraction(const RigidBody& body, const CollisionWorld& collisionWorld, const glm::dvec3& step,
                    double shrinkFactor) {
  const StaticColliders colliders(collisionWorld, regionsOf(body.transform, body.sweptBounds(body.transform, step)));
  double fraction = 1;
  for (const ConvexShape& shape : shrunkShapesOf(body, shrinkFactor)) {
    for (const ConvexShape* obstacle : colliders.shapes()) {
      const auto impact = castShape(shape, step, *obstacle, 0, minHalfSize(body) / 100);
      if (impact) fraction = std::min(fraction, impact->fraction);
    }
  }
  return fraction;
}

}  // namespace

double RigidBody::contactMargin() const {
  const double rotationMargin =
      isSphere() ? 0 : std::min(glm::length(angularVelocity) * kTick, kMaxRotationPerTick) * glm::length(halfSize);
  return (kContactMargin + rotationMargin) * transform.scale;
}

glm::dvec3 RigidBody::predictedStep() const { return withGravity(velocity, transform) * kTick; }

SweptBounds RigidBody::sweptBounds(const TravellerTransform& at, const glm::dvec3& step, double margin) const {
  if (isSphere()) return {at.centre, glm::dmat3(0), halfSize.x * at.scale + margin, step};
  glm::dmat3 axes = glm::mat3_cast(at.rotation);
  for (int axis = 0; axis < 3; ++axis) axes[axis] *= halfSize[axis] * at.scale;
  return {at.centre, axes, margin, step};
}

glm::dvec3 centreOfMass(const Object& object) {
  return object.shape == Shape::mesh ? localBoundsOf(object).centre() : glm::dvec3(0);
}

RigidBody makeBody(const Object& object, const CollisionWorld& collisionWorld, SharedShapes localShapes) {
  RigidBody body;
  body.object = &object;
  body.localShapes = std::move(localShapes);
  body.transform.space = &collisionWorld.space(object.space);
  body.origin = -centreOfMass(object);
  body.transform.centre = transformPoint(poseOf(object), -body.origin);
  body.transform.rotation = glm::quat_cast(rotationMatrix(object.rotation));
  body.previous = body.transform;
  body.velocity = object.body->velocity;
  body.mass = object.body->mass;
  body.asleep = body.absent = object.absent;

  const Aabb bounds = localBoundsOf(object);
  body.halfSize = glm::max(glm::max(-bounds.min - body.origin, bounds.max + body.origin), 1e-4);
  const glm::dvec3 squares = body.halfSize * body.halfSize;
  body.inertia = body.mass * (body.isSphere() ? 0.4 * squares : (squares.x + squares.y + squares.z - squares) / 3.0);
  return body;
}

void integrate(RigidBody& body, const CollisionWorld& collisionWorld) {
  const double tickAngle = glm::length(body.angularVelocity) * kTick;
  if (tickAngle > kMaxRotationPerTick && !body.isSphere()) body.angularVelocity *= kMaxRotationPerTick / tickAngle;
  glm::dvec3 step = body.velocity * kTick + std::exchange(body.pushOffset, {});
  // Continuous collision. Speculative contacts cover only the predicted step, and the solver may have deflected a fast
  // body or set it rotating, so keep its inner half out of static geometry.
  if (glm::length(step) >= minHalfSize(body) / 2) step *= freeFraction(body, collisionWorld, step, 0.5);

  const glm::dvec3 rotation = body.angularVelocity * kTick + std::exchange(body.pushRotation, {});
  if (const double angle = glm::length(rotation); angle > 1e-12) {
    body.transform.rotation = glm::normalize(glm::angleAxis(angle, rotation / angle) * body.transform.rotation);
  }

  const MoveResult result = moveCentre(body.transform, step, true);
  body.velocity = transformVector(result.warp, body.velocity) + result.deltaVelocity;
  body.angularVelocity = rotationOf(result.warp) * body.angularVelocity;
  if (result.blockedNormal) {
    const glm::dvec3 normal = *result.blockedNormal;
    body.velocity -= normal * std::min(0.0, glm::dot(body.velocity, normal));
    moveCentre(body.transform, body.velocity * (kTick * (1 - result.fraction)) + normal * 1e-10);
  }
  body.transform.pruneSides(body.sweptBounds(body.transform));
}

void sweepBody(RigidBody& body, const CollisionWorld& collisionWorld, const glm::dvec3& step) {
  const MoveResult result = moveCentre(body.transform, step * freeFraction(body, collisionWorld, step, 0.98));
  body.velocity = transformVector(result.warp, body.velocity);
  body.angularVelocity = rotationOf(result.warp) * body.angularVelocity;
}

bool penetratesDeeply(const RigidBody& body, const CollisionWorld& collisionWorld) {
  const StaticColliders colliders(collisionWorld, body.regions);
  return std::ranges::any_of(shrunkShapesOf(body, 0.9), [&](const ConvexShape& shape) {
    return std::ranges::any_of(colliders.shapes(), [&](const ConvexShape* obstacle) {
      return separationOf(shape, {}, *obstacle).distance < 0;
    });
  });
}

}  // namespace limen::physics
