#include "editor/engine/physics/dynamics/island_solver.h"

#include <BulletCollision/CollisionShapes/btEmptyShape.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btHingeConstraint.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "editor/engine/level/rules/walks.h"
#include "editor/engine/physics/bullet_math.h"
#include "editor/engine/physics/dynamics/row_constraint.h"

namespace limen::physics {
namespace {

constexpr int kMaxIterations = 50;
/// The solver stops once no contact changes a speed by more than this, in metres a second at scale 1.
constexpr double kSolverTolerance = 1e-6;
constexpr double kMinSlidingSpeed = 1e-3;  // m/s at scale 1
/// The fractions of an error in position that one tick corrects (ERP).
constexpr double kHingeCorrection = 0.8;
constexpr double kRowCorrection = 0.2;

/// A member as Bullet sees it, in the island's space.
struct SolverBody {
  const Island::Member* member = nullptr;
  btRigidBody* bullet = nullptr;
  MovingTransform warp;
  double scale = 1;       ///< of the body there
  btVector3 gravityStep;  ///< the velocity that gravity adds in a tick
  btTransform startPose;
};

btVector3 velocityAt(const btRigidBody& body, const btVector3& point) {
  return body.getVelocityInLocalPoint(point - body.getCenterOfMassPosition());
}

/// Bullet bounds friction along two axes, each by itself. That is the same in every direction only if the first axis
/// lies along the load: the sliding, or else the last tick's friction, or else gravity.
btVector3 frictionAxisOf(const btVector3& normal, const btVector3& sliding, const btVector3& gravityStep,
                         const btVector3& lastFriction, const SolverBody& body) {
  const auto tangential = [&](const btVector3& vector) { return vector - normal * vector.dot(normal); };
  const double minSpeed = kMinSlidingSpeed * body.scale;
  for (const btVector3& load : {tangential(sliding).length() > minSpeed ? sliding + gravityStep : btVector3(0, 0, 0),
                                lastFriction * body.scale, gravityStep, body.gravityStep}) {
    if (tangential(load).length() > minSpeed) return tangential(load).normalized();
  }
  // An axis of the body is the same on both sides of a portal.
  const btMatrix3x3& axes = body.startPose.getBasis();
  return tangential(axes.getColumn(std::abs(axes.getColumn(0).dot(normal)) < 0.8 ? 0 : 1)).normalized();
}

}  // namespace

class IslandSolver::Impl {
 public:
  void solve(Island& island) {
    for (const Island::Member& member : island.members) addBody(member);
    for (const SolverBody& body : bodies_) {
      if (body.member->body->hinge) addHinge(body);
    }
    manifolds_.resize(std::max(manifolds_.size(), island.contacts.size()));
    for (Contact& contact : island.contacts) addContact(contact);

    btContactSolverInfo settings;
    const double minScale = std::ranges::min(bodies_, {}, &SolverBody::scale).scale;
    settings.m_timeStep = kTick;
    settings.m_numIterations = kMaxIterations;
    settings.m_leastSquaresResidualThreshold = kSolverTolerance * kSolverTolerance * minScale * minScale;
    settings.m_splitImpulsePenetrationThreshold = 0;
    settings.m_splitImpulseTurnErp = 1;
    settings.m_restitutionVelocityThreshold = 0;
    settings.m_warmstartingFactor = 1;
    settings.m_solverMode =
        SOLVER_USE_WARMSTARTING | SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
    solver_.solveGroup(objects_.data(), static_cast<int>(objects_.size()), usedManifolds_.data(),
                       static_cast<int>(usedManifolds_.size()), constraints_.data(),
                       static_cast<int>(constraints_.size()), settings, nullptr, nullptr);

    for (const SolverBody& body : bodies_) readMotion(body);
    for (std::size_t index = 0; index < usedManifolds_.size(); ++index)
      readImpulses(*usedManifolds_[index], *manifoldContacts_[index]);
    for (const auto& [row, point, unit] : loopPoints_) point->impulse = row->getAppliedImpulse() / unit;
    clear();
  }

 private:
  struct LoopPoint {
    const RowConstraint* row;
    Contact::Point* point;
    double impulseUnit;
  };

  void clear() {
    bodies_.clear();
    objects_.clear();
    usedManifolds_.clear();
    manifoldContacts_.clear();
    constraints_.clear();
    loopPoints_.clear();
    rows_.clear();
    hinges_.clear();
    bulletBodies_.clear();
  }

  const SolverBody& solverBodyOf(const RigidBody& body) const { return bodies_[slots_[body.index]]; }

  /// What an impulse in the body's own space is multiplied by in the island's.
  static double impulseUnitOf(const SolverBody& body) {
    const double factor = body.scale / body.member->body->transform.scale;
    return factor * factor * factor * factor;
  }

  void addBody(const Island::Member& member) {
    const RigidBody& body = *member.body;
    const MovingTransform warp = member.warp.value_or(MovingTransform());
    const double scale = body.transform.scale * scaleOf(warp.now);
    const double mass = body.mass * scale * scale * scale;
    btRigidBody& bullet =
        bulletBodies_.emplace_back(mass, nullptr, &emptyShape_, toBullet(body.shape->inertia * (mass * scale * scale)));
    if (body.shape->inertia == glm::dvec3(0) || body.shape->isSphere) bullet.setFlags(0);  // no gyroscopic force
    const btTransform pose(
        toBullet(rotationOf(warp.now) * glm::mat3_cast(body.transform.rotation) * body.shape->principalAxes),
        toBullet(transformPoint(warp.now, body.transform.centre)));
    bullet.setCenterOfMassTransform(pose);
    bullet.setLinearVelocity(toBullet(warp.velocityOf(body.transform.centre, body.velocity)));
    bullet.setAngularVelocity(toBullet(warp.angularVelocityOf(body.angularVelocity)));
    const btVector3 gravityStep = toBullet(transformVector(warp.nextOrNow(), body.predictedVelocity() - body.velocity));
    bullet.applyCentralForce(gravityStep * (mass / kTick));
    slots_.resize(std::max(slots_.size(), body.index + 1));
    slots_[body.index] = bodies_.size();
    bodies_.push_back({&member, &bullet, warp, scale, gravityStep, pose});
    objects_.push_back(&bullet);
  }

  btRigidBody& addKinematicBody(const btTransform& pose, const btVector3& velocity, const btVector3& angularVelocity) {
    btRigidBody& bullet = bulletBodies_.emplace_back(0, nullptr, &emptyShape_);
    bullet.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    bullet.setWorldArrayIndex(static_cast<int>(bulletBodies_.size()));  // a thread-safe Bullet tells them apart by it
    bullet.setCenterOfMassTransform(pose);
    bullet.setLinearVelocity(velocity);
    bullet.setAngularVelocity(angularVelocity);
    return bullet;
  }

  /// It is centred on the body that touches it, so that a body that rides on it stays at the same spot exactly.
  btRigidBody& addSurface(const SolverBody& body, const SurfaceMotion& surface) {
    if (!surface.transform.next && !body.warp.next) return staticBody_;
    const MovingTransform motion = body.warp * surface.transform;
    return addKinematicBody(body.startPose, toBullet(motion.velocityOf(body.member->body->transform.centre)),
                            toBullet(motion.angularVelocityOf()));
  }

  const RowConstraint& addRow(btRigidBody& first, btRigidBody& second, const JacobianRow& row) {
    constraints_.push_back(&rows_.emplace_back(first, second, row));
    return rows_.back();
  }

  void addHinge(const SolverBody& solverBody) {
    const RigidBody& body = *solverBody.member->body;
    const HingeJoint& joint = *body.hinge;
    const MovingTransform frame = solverBody.warp * joint.anchorFrame();
    btRigidBody& anchor =
        addKinematicBody(toBullet(frame.now), toBullet(frame.velocityOf({})), toBullet(frame.angularVelocityOf()));
    const btTransform onBody =
        solverBody.startPose.inverseTimes(toBullet(solverBody.warp.now * body.transform.pose() * joint.localFrame));
    btHingeConstraint& hinge = hinges_.emplace_back(*solverBody.bullet, anchor, onBody, btTransform::getIdentity());
    hinge.setParam(BT_CONSTRAINT_ERP, kHingeCorrection);
    hinge.enableAngularMotor(joint.settings.friction > 0, 0,
                             joint.settings.friction * std::pow(solverBody.scale, 5) * kTick);
    constraints_.push_back(&hinge);
    if (!joint.settings.isLimited()) return;
    // Bullet's own limits act only once they are passed. These stop the body as it reaches them.
    const glm::dvec2 limits = glm::radians(joint.settings.limits);
    const double middle = (limits[0] + limits[1]) / 2;
    const double angle = middle + std::remainder(joint.angle(body.transform) - middle, glm::two_pi<double>());
    for (const auto& [sign, room] : {std::pair(1.0, angle - limits[0]), std::pair(-1.0, limits[1] - angle)}) {
      const btVector3 axis = toBullet(rotationOf(frame.now)[2] * sign);
      addRow(*solverBody.bullet, anchor,
             {.angularA = axis, .angularB = -axis, .target = -room * (room < 0 ? kRowCorrection : 1) / kTick});
    }
  }

  void addContact(Contact& contact) {
    const SolverBody& body = solverBodyOf(*contact.body);
    const SolverBody* other = contact.other ? &solverBodyOf(*contact.other) : nullptr;
    btRigidBody& first =
        contact.isOneWay ? addKinematicBody(body.startPose, body.bullet->getLinearVelocity(), {0, 0, 0}) : *body.bullet;
    if (other && (contact.warp || body.member->warp || other->member->warp)) {
      const MovingTransform toIsland = body.warp * contact.warp.value_or(MovingTransform());
      if (!isSame(toIsland, other->warp)) return addLoopContact(contact, first, toIsland * inverseOf(other->warp));
    }
    btRigidBody& second = other ? *other->bullet : addSurface(body, contact.surface);
    const glm::dmat4& warp = body.warp.now;
    const btVector3 normal = toBullet(rotationOf(warp) * contact.normal);
    const btVector3 gravityStep = other ? body.gravityStep - other->gravityStep : body.gravityStep;
    btPersistentManifold& manifold = *usedManifolds_.emplace_back(&manifolds_[usedManifolds_.size()]);
    manifoldContacts_.push_back(&contact);
    manifold.setBodies(&first, &second);
    manifold.setContactProcessingThreshold(BT_LARGE_FLOAT);
    manifold.setNumContacts(static_cast<int>(contact.points.size()));
    int index = 0;
    for (const Contact::Point& source : contact.points) {
      btManifoldPoint& point = manifold.getContactPoint(index++);
      point = btManifoldPoint({0, 0, 0}, {0, 0, 0}, normal, source.gap * scaleOf(warp));
      point.m_positionWorldOnA = toBullet(transformPoint(warp, source.onBody));
      point.m_positionWorldOnB = toBullet(transformPoint(warp, source.onOther));
      point.m_appliedImpulse = source.impulse * impulseUnitOf(body);
      point.m_combinedFriction = contact.friction;
      point.m_combinedRestitution = contact.restitution;
      const btVector3 sliding =
          velocityAt(first, point.m_positionWorldOnA) - velocityAt(second, point.m_positionWorldOnB);
      point.m_lateralFrictionDir1 =
          frictionAxisOf(normal, sliding, gravityStep, toBullet(rotationOf(warp) * contact.frictionDirection), body);
      point.m_lateralFrictionDir2 = point.m_lateralFrictionDir1.cross(normal);
      point.m_contactPointFlags = BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
    }
    addRollingResistance(contact, manifold, first, second);
  }

  /// Bullet's own rolling friction depends on the mass and on the direction, so this uses rows, bounded by the last
  /// tick's load.
  void addRollingResistance(const Contact& contact, const btPersistentManifold& manifold, btRigidBody& first,
                            btRigidBody& second) {
    const double own = contact.body->material.rollingResistance;
    const double others = contact.other ? contact.other->material.rollingResistance : 0;
    if (own == 0 && others == 0) return;
    const btVector3& normal = manifold.getContactPoint(0).m_normalWorldOnB;
    double limit = 0;
    for (int index = 0; index < manifold.getNumContacts(); ++index) {
      const btManifoldPoint& point = manifold.getContactPoint(index);
      const auto radiusOf = [&](const btRigidBody& body) {
        return std::abs(normal.dot(point.m_positionWorldOnA - body.getCenterOfMassPosition()));
      };
      limit += point.m_appliedImpulse * std::max(own * radiusOf(first), others * radiusOf(second));
    }
    if (limit <= 0) return;
    std::array<btVector3, 3> axes{first.getAngularVelocity() - second.getAngularVelocity()};
    if (axes[0].length() < 1e-3) axes[0] = manifold.getContactPoint(0).m_lateralFrictionDir2;
    btPlaneSpace1(axes[0].normalize(), axes[1], axes[2]);
    for (const btVector3& axis : axes)
      addRow(first, second, {.angularA = axis, .angularB = -axis, .minImpulse = -limit, .maxImpulse = limit});
  }

  /// A contact that closes a loop of bodies through portals. `loop` takes the other body from where the island has it
  /// to where this contact does. A manifold cannot express that, so each point gets rows.
  void addLoopContact(Contact& contact, btRigidBody& first, const MovingTransform& loop) {
    const SolverBody& body = solverBodyOf(*contact.body);
    btRigidBody& second = *solverBodyOf(*contact.other).bullet;
    const glm::dmat4& warp = body.warp.now;
    const btVector3 normal = toBullet(rotationOf(warp) * contact.normal);
    const btMatrix3x3 linear = toBullet(glm::dmat3(loop.now));
    for (Contact::Point& point : contact.points) {
      const btVector3 onBody = toBullet(transformPoint(warp, point.onBody));
      const btVector3 onOther = toBullet(transformPoint(glm::inverse(loop.now) * warp, point.onOther));
      const btVector3 drift = toBullet(loop.velocityOf(fromBullet(onOther)));
      const auto rowAlong = [&](const btVector3& axis) {
        const btVector3 opposite = -axis * linear;
        return JacobianRow{axis, (onBody - first.getCenterOfMassPosition()).cross(axis), opposite,
                           (onOther - second.getCenterOfMassPosition()).cross(opposite), axis.dot(drift)};
      };
      const btVector3 relative = velocityAt(first, onBody) - linear * velocityAt(second, onOther) - drift;
      const double gap = point.gap * scaleOf(warp);
      JacobianRow row = rowAlong(normal);
      row.target +=
          contact.restitution * std::max(0.0, -relative.dot(normal)) - gap * (gap < 0 ? kRowCorrection : 1) / kTick;
      loopPoints_.push_back({&addRow(first, second, row), &point, impulseUnitOf(body)});
      const btVector3 axis = frictionAxisOf(normal, relative, {0, 0, 0}, {0, 0, 0}, body);
      for (const btVector3& tangent : {axis, axis.cross(normal)}) {
        row = rowAlong(tangent);
        row.maxImpulse = contact.friction * point.impulse * impulseUnitOf(body);
        row.minImpulse = -row.maxImpulse;
        if (row.maxImpulse > 0) addRow(first, second, row);
      }
    }
  }

  static void readMotion(const SolverBody& solverBody) {
    RigidBody& body = *solverBody.member->body;
    const btRigidBody& bullet = *solverBody.bullet;
    // Bullet has applied the split impulse to the pose.
    const btTransform& pose = bullet.getWorldTransform();
    const btTransform& start = solverBody.startPose;
    SolvedMotion& solved =
        body.solved = {fromBullet(bullet.getLinearVelocity()), fromBullet(bullet.getAngularVelocity())};
    if (!(pose == start)) {
      solved.pushOffset = fromBullet(pose.getOrigin() - start.getOrigin());
      solved.pushRotation = rotationVectorOf(fromBullet(pose.getBasis().timesTranspose(start.getBasis())));
    }
    if (!solverBody.member->warp) return;
    const MovingTransform back = inverseOf(solverBody.warp);
    solved = {back.velocityOf(fromBullet(start.getOrigin()), solved.velocity),
              rotationOf(back.now) * (solved.angularVelocity - solverBody.warp.angularVelocityOf()),
              transformVector(back.now, solved.pushOffset), rotationOf(back.now) * solved.pushRotation};
  }

  void readImpulses(const btPersistentManifold& manifold, Contact& contact) const {
    const SolverBody& body = solverBodyOf(*contact.body);
    btVector3 friction(0, 0, 0);
    double load = 0;
    int index = 0;
    for (Contact::Point& point : contact.points) {
      const btManifoldPoint& solved = manifold.getContactPoint(index++);
      point.impulse = solved.m_appliedImpulse / impulseUnitOf(body);
      load += solved.m_appliedImpulse;
      friction += solved.m_lateralFrictionDir1 * solved.m_appliedImpulseLateral1 +
                  solved.m_lateralFrictionDir2 * solved.m_appliedImpulseLateral2;
    }
    const bool isLoaded = friction.length() > 1e-2 * load && load > 0;
    contact.frictionDirection =
        isLoaded ? fromBullet(friction.normalized()) * rotationOf(body.warp.now) : glm::dvec3(0);
  }

  btSequentialImpulseConstraintSolver solver_;
  btEmptyShape emptyShape_;
  btRigidBody staticBody_{0, nullptr, &emptyShape_};
  std::deque<btRigidBody> bulletBodies_;
  std::vector<SolverBody> bodies_;
  std::vector<std::size_t> slots_;  // in bodies_, by a traveller's index
  std::vector<btCollisionObject*> objects_;
  std::vector<btPersistentManifold> manifolds_;
  std::vector<btPersistentManifold*> usedManifolds_;
  std::vector<Contact*> manifoldContacts_;
  std::deque<btHingeConstraint> hinges_;
  std::deque<RowConstraint> rows_;
  std::vector<btTypedConstraint*> constraints_;
  std::vector<LoopPoint> loopPoints_;
};

IslandSolver::IslandSolver() : impl_(std::make_unique<Impl>()) {}

IslandSolver::~IslandSolver() = default;

void IslandSolver::solve(Island& island) {
  RigidBody& first = *island.members[0].body;
  if (island.contacts.empty() && !first.hinge && first.angularVelocity == glm::dvec3(0)) {
    first.solved = {first.predictedVelocity()};
  } else {
    impl_->solve(island);
  }
}

}  // namespace limen::physics
