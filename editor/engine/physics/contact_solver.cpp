#include "editor/engine/physics/contact_solver.h"

#include <BulletCollision/CollisionShapes/btEmptyShape.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "editor/engine/level/walks.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/physics/bullet_math.h"

namespace limen::physics {

/// A body as it appears through a portal, with the mass it would have there. It has no velocity of its own: the
/// original's is warped in before each impulse and warped back afterwards.
struct WarpedBody {
  btRigidBody* bulletBody = nullptr;
  btRigidBody* original = nullptr;
  btMatrix3x3 rotation;
  double scale = 1;
  btSolverBody* solverBody = nullptr;  // the original's
};

namespace {

constexpr int kMaxIterations = 50;
/// The solver stops once no contact changes a speed by more than this, in metres a second at scale 1.
constexpr double kSolverTolerance = 1e-6;

class RowSolvers : public btSequentialImpulseConstraintSolver {
 public:
  /// Bullet's row solvers, by kind: friction, contact, split impulse.
  static btSingleConstraintRowSolver builtIn(std::size_t kind) {
    static const RowSolvers solver;
    return std::array{solver.m_resolveSingleConstraintRowGeneric, solver.m_resolveSingleConstraintRowLowerLimit,
                      solver.m_resolveSplitPenetrationImpulse}[kind];
  }
};

template <std::size_t kind, btVector3 btSolverBody::* linear, btVector3 btSolverBody::* angular>
btScalar solveRow(btSolverBody& first, btSolverBody& second, const btSolverConstraint& row) {
  static const btSingleConstraintRowSolver solve = RowSolvers::builtIn(kind);
  const auto* warped =
      static_cast<const WarpedBody*>(second.m_originalBody ? second.m_originalBody->getUserPointer() : nullptr);
  if (!warped) return solve(first, second, row);
  second.*linear = warped->rotation * (warped->solverBody->*linear) * warped->scale;
  second.*angular = warped->rotation * (warped->solverBody->*angular);
  const btScalar residual = solve(first, second, row);
  warped->solverBody->*linear = (second.*linear) * warped->rotation / warped->scale;
  warped->solverBody->*angular = (second.*angular) * warped->rotation;
  return residual;
}

/// The sliding direction; at rest, an axis of the body, so that it is the same on both sides of a portal.
btVector3 frictionDirection(const btManifoldPoint& point, const btRigidBody& first, const btRigidBody& second,
                            double scale) {
  const btVector3& normal = point.m_normalWorldOnB;
  btVector3 tangent = first.getVelocityInLocalPoint(point.m_positionWorldOnA - first.getCenterOfMassPosition()) -
                      second.getVelocityInLocalPoint(point.m_positionWorldOnB - second.getCenterOfMassPosition());
  if (tangent.cross(normal).length() < 1e-3 * scale) {
    const btMatrix3x3& axes = first.getWorldTransform().getBasis();
    tangent = axes.getColumn(std::abs(axes.getColumn(0).dot(normal)) < 0.8 ? 0 : 1);
  }
  return (tangent - normal * tangent.dot(normal)).normalized();
}

}  // namespace

class ContactSolver::Impl : public btSequentialImpulseConstraintSolver {
 public:
  void solve(std::span<RigidBody* const> bodies, std::span<Contact> contacts) {
    std::unordered_map<const RigidBody*, btRigidBody*> bulletBodies;
    double minScale = bodies.front()->transform.scale;
    for (const RigidBody* body : bodies) {
      bulletBodies[body] = &addBulletBody(*body, glm::dmat4(1));
      minScale = std::min(minScale, body->transform.scale);
    }
    manifolds_.resize(contacts.size());
    std::vector<btPersistentManifold*> manifolds;
    for (const Contact& contact : contacts) {
      btRigidBody* other = contact.other ? bulletBodies[contact.other] : &staticBody_;
      if (contact.warp) other = &addWarpedBody(*contact.other, *other, *contact.warp);
      manifolds.push_back(&manifolds_[manifolds.size()]);
      fillManifold(*manifolds.back(), contact, *bulletBodies[contact.body], *other);
    }

    btContactSolverInfo settings;
    settings.m_timeStep = kTick;
    settings.m_numIterations = kMaxIterations;
    settings.m_leastSquaresResidualThreshold = kSolverTolerance * kSolverTolerance * minScale * minScale;
    settings.m_splitImpulsePenetrationThreshold = 0;
    settings.m_splitImpulseTurnErp = 1;
    settings.m_restitutionVelocityThreshold = 0;
    settings.m_warmstartingFactor = 1;
    settings.m_solverMode =
        SOLVER_USE_WARMSTARTING | SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
    std::vector<btCollisionObject*> objects;
    objects.reserve(bulletBodies_.size());
    for (btRigidBody& bulletBody : bulletBodies_) objects.push_back(&bulletBody);
    solveGroupCacheFriendlySetup(objects.data(), objects.size(), manifolds.data(), manifolds.size(), nullptr, 0,
                                 settings, nullptr);
    linkWarpedBodies();
    solveGroupCacheFriendlyIterations(objects.data(), objects.size(), manifolds.data(), manifolds.size(), nullptr, 0,
                                      settings, nullptr);
    for (RigidBody* body : bodies) {
      const btSolverBody& solverBody = solverBodyOf(*bulletBodies[body]);
      body->pushOffset = fromBullet(solverBody.m_pushVelocity) * kTick;
      body->pushRotation = fromBullet(solverBody.m_turnVelocity) * kTick;
    }
    solveGroupCacheFriendlyFinish(objects.data(), objects.size(), settings);

    for (RigidBody* body : bodies) {
      body->velocity = fromBullet(bulletBodies[body]->getLinearVelocity());
      body->angularVelocity = fromBullet(bulletBodies[body]->getAngularVelocity());
    }
    for (std::size_t index = 0; index < contacts.size(); ++index) {
      int pointIndex = 0;
      for (Contact::Point& point : contacts[index].points) {
        point.impulse = manifolds[index]->getContactPoint(pointIndex++).m_appliedImpulse;
      }
    }
    bulletBodies_.clear();
    warpedBodies_.clear();
  }

 private:
  btRigidBody& addBulletBody(const RigidBody& body, const glm::dmat4& warp) {
    const double scale = body.transform.scale * scaleOf(warp);
    const double volume = scale * scale * scale;
    const glm::dmat3 rotation = rotationOf(warp);
    btRigidBody& bulletBody = bulletBodies_.emplace_back(body.mass * volume, nullptr, &emptyShape_,
                                                         toBullet(body.inertia * volume * scale * scale));
    bulletBody.setFlags(0);
    bulletBody.setCenterOfMassTransform(btTransform(toBullet(rotation * glm::mat3_cast(body.transform.rotation)),
                                                    toBullet(transformPoint(warp, body.transform.centre))));
    bulletBody.setLinearVelocity(toBullet(transformVector(warp, body.velocity)));
    bulletBody.setAngularVelocity(toBullet(rotation * body.angularVelocity));
    const glm::dvec3 gravityDelta = withGravity(body.velocity, body.transform) - body.velocity;
    bulletBody.applyCentralForce(toBullet(transformVector(warp, gravityDelta) * (body.mass * volume / kTick)));
    return bulletBody;
  }

  btRigidBody& addWarpedBody(const RigidBody& body, btRigidBody& original, const glm::dmat4& warp) {
    btRigidBody& bulletBody = addBulletBody(body, warp);
    bulletBody.setUserPointer(
        &warpedBodies_.emplace_back(WarpedBody{&bulletBody, &original, toBullet(rotationOf(warp)), scaleOf(warp)}));
    return bulletBody;
  }

  static void fillManifold(btPersistentManifold& manifold, const Contact& contact, const btRigidBody& first,
                           const btRigidBody& second) {
    manifold.setBodies(&first, &second);
    manifold.setContactProcessingThreshold(BT_LARGE_FLOAT);
    manifold.setNumContacts(contact.points.size());
    int pointIndex = 0;
    for (const Contact::Point& source : contact.points) {
      btManifoldPoint& point = manifold.getContactPoint(pointIndex++);
      point = btManifoldPoint({0, 0, 0}, {0, 0, 0}, toBullet(contact.normal), source.gap);
      point.m_positionWorldOnA = toBullet(source.onBody);
      point.m_positionWorldOnB = toBullet(source.onOther);
      point.m_appliedImpulse = source.impulse;
      point.m_combinedFriction = contact.friction;
      point.m_combinedRestitution = contact.restitution;
      point.m_lateralFrictionDir1 = frictionDirection(point, first, second, contact.body->transform.scale);
      point.m_lateralFrictionDir2 = point.m_lateralFrictionDir1.cross(point.m_normalWorldOnB);
      point.m_contactPointFlags = BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
    }
  }

  btSolverBody& solverBodyOf(const btRigidBody& bulletBody) { return m_tmpSolverBodyPool[bulletBody.getCompanionId()]; }

  void linkWarpedBodies() {
    for (WarpedBody& warped : warpedBodies_) {
      // The setup has already applied the warm-start impulses to the copy.
      const btSolverBody& copy = solverBodyOf(*warped.bulletBody);
      warped.solverBody = &solverBodyOf(*warped.original);
      warped.solverBody->m_deltaLinearVelocity += copy.m_deltaLinearVelocity * warped.rotation / warped.scale;
      warped.solverBody->m_deltaAngularVelocity += copy.m_deltaAngularVelocity * warped.rotation;
    }
    constexpr auto kLinear = &btSolverBody::m_deltaLinearVelocity;
    constexpr auto kAngular = &btSolverBody::m_deltaAngularVelocity;
    m_resolveSingleConstraintRowGeneric = solveRow<0, kLinear, kAngular>;
    m_resolveSingleConstraintRowLowerLimit = solveRow<1, kLinear, kAngular>;
    m_resolveSplitPenetrationImpulse = solveRow<2, &btSolverBody::m_pushVelocity, &btSolverBody::m_turnVelocity>;
  }

  btEmptyShape emptyShape_;
  btRigidBody staticBody_{0, nullptr, &emptyShape_};
  std::deque<btRigidBody> bulletBodies_;
  std::deque<WarpedBody> warpedBodies_;
  std::vector<btPersistentManifold> manifolds_;
};

ContactSolver::ContactSolver() : impl_(std::make_unique<Impl>()) {}

ContactSolver::~ContactSolver() = default;

void ContactSolver::solve(std::span<RigidBody* const> bodies, std::span<Contact> contacts) {
  if (!contacts.empty()) {
    impl_->solve(bodies, contacts);
    return;
  }
  for (RigidBody* body : bodies) body->velocity = withGravity(body->velocity, body->transform);
}

}  // namespace limen::physics
