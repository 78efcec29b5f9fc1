#include "editor/engine/physics/rigid_body.h"

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/walks.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/physics/narrow_phase.h"

namespace limen::physics {
namespace {

constexpr double kContactMargin = 0.02;
/// Radians a tick. Contacts are found as if the body did not turn, which holds only for small turns.
constexpr double kFastestSpin = 0.8;

double thinnest(const RigidBody& body) {
  return std::min({body.halfSize.x, body.halfSize.y, body.halfSize.z}) * body.where.scale;
}

/// Its hulls, each shrunk about its middle.
std::vector<ConvexShape> coresOf(const RigidBody& body, double size) {
  std::vector<ConvexShape> cores = body.hulls;
  for (ConvexShape& core : cores) {
    glm::dvec3 middle(0);
    for (const glm::dvec3& corner : core.corners) middle += corner / static_cast<double>(core.corners.size());
    glm::dmat4 shrinking{glm::dmat3(size)};
    shrinking[3] = glm::dvec4(middle * (1 - size), 1);
    carry(core, shrinking);
  }
  return cores;
}

/// The share of a step for which its cores stay out of the scenery.
double freeShare(const RigidBody& body, const CollisionWorld& stage, const glm::dvec3& step, double coreSize) {
  const StaticColliders scenery(stage, regionsOf(body.where, body.reach(body.where, step)));
  double share = 1;
  for (const ConvexShape& core : coresOf(body, coreSize)) {
    for (const ConvexShape* obstacle : scenery.hulls()) {
      const auto impact = sweep(core, step, *obstacle, 0, thinnest(body) / 100);
      if (impact) share = std::min(share, impact->fraction);
    }
  }
  return share;
}

}  // namespace

double RigidBody::margin() const {
  const double swing = isBall() ? 0 : std::min(glm::length(spin) * kTick, kFastestSpin) * glm::length(halfSize);
  return (kContactMargin + swing) * where.scale;
}

glm::dvec3 RigidBody::freeStep() const { return afterFalling(velocity, where) * kTick; }

SweptBounds RigidBody::reach(const TravellerTransform& at, const glm::dvec3& step, double extra) const {
  if (isBall()) return {at.centre, glm::dmat3(0), halfSize.x * at.scale + extra, step};
  glm::dmat3 axes = glm::mat3_cast(at.turn);
  for (int axis = 0; axis < 3; ++axis) axes[axis] *= halfSize[axis] * at.scale;
  return {at.centre, axes, extra, step};
}

glm::dvec3 centreOfMass(const Object& object) {
  return object.shape == Shape::mesh ? localBoundsOf(object).centre() : glm::dvec3(0);
}

RigidBody makeBody(const Object& object, const CollisionWorld& stage,
                   std::shared_ptr<const std::vector<ConvexShape>> shape) {
  RigidBody body;
  body.object = &object;
  body.shape = std::move(shape);
  body.where.site = &stage.site(object.space);
  body.origin = -centreOfMass(object);
  body.where.centre = transformPoint(poseOf(object), -body.origin);
  body.where.turn = glm::quat_cast(rotationMatrix(object.rotation));
  body.before = body.where;
  body.velocity = object.body->velocity;
  body.mass = object.body->mass;
  body.asleep = body.absent = object.absent;

  const Aabb bounds = localBoundsOf(object);
  body.halfSize = glm::max(glm::max(-bounds.low - body.origin, bounds.high + body.origin), 1e-4);
  const glm::dvec3 squares = body.halfSize * body.halfSize;
  body.inertia = body.mass * (body.isBall() ? 0.4 * squares : (squares.x + squares.y + squares.z - squares) / 3.0);
  return body;
}

void refresh(RigidBody& body) {
  if (body.absent) {
    body.hulls.clear();
    body.windows.clear();
    return;
  }
  body.hulls = *body.shape;
  const glm::dmat4 pose = body.where.pose();
  for (ConvexShape& hull : body.hulls) carry(hull, pose);
  body.windows = regionsOf(body.where, body.reach(body.where, body.freeStep(), body.margin()));
}

void move(RigidBody& body, const CollisionWorld& stage) {
  if (const double spin = glm::length(body.spin) * kTick; spin > kFastestSpin && !body.isBall()) {
    body.spin *= kFastestSpin / spin;
  }
  glm::dvec3 step = body.velocity * kTick + std::exchange(body.shove, {});
  // Contacts foresee only the step that the body was about to take. A fast one may be sent another way, or set spinning
  // about the corner that hit, so this keeps its inner half out of the scenery.
  if (glm::length(step) >= thinnest(body) / 2) step *= freeShare(body, stage, step, 0.5);

  const glm::dvec3 turn = body.spin * kTick + std::exchange(body.twist, {});
  if (const double angle = glm::length(turn); angle > 1e-12) {
    body.where.turn = glm::normalize(glm::angleAxis(angle, turn / angle) * body.where.turn);
  }

  const MoveResult journey = travel(body.where, step, true);
  body.velocity = transformVector(journey.warp, body.velocity) + journey.kick;
  body.spin = rotationOf(journey.warp) * body.spin;
  if (journey.barrier) {
    const glm::dvec3 normal = *journey.barrier;
    body.velocity -= normal * std::min(0.0, glm::dot(body.velocity, normal));
    travel(body.where, body.velocity * (kTick * (1 - journey.fraction)) + normal * 1e-10);
  }
  body.where.clearOf(body.reach(body.where));
}

void slide(RigidBody& body, const CollisionWorld& stage, const glm::dvec3& step) {
  const MoveResult journey = travel(body.where, step * freeShare(body, stage, step, 0.98));
  body.velocity = transformVector(journey.warp, body.velocity);
  body.spin = rotationOf(journey.warp) * body.spin;
}

bool isWedged(const RigidBody& body, const CollisionWorld& stage) {
  const StaticColliders scenery(stage, body.windows);
  return std::ranges::any_of(coresOf(body, 0.9), [&](const ConvexShape& core) {
    return std::ranges::any_of(scenery.hulls(),
                               [&](const ConvexShape* obstacle) { return gapBetween(core, {}, *obstacle).width < 0; });
  });
}

}  // namespace limen::physics
