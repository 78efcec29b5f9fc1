#include "editor/engine/physics/contact_solver.h"

#include <BulletCollision/CollisionShapes/btEmptyShape.h>
#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "editor/engine/level/walks.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/physics/bullet_math.h"

namespace limen::physics {

/// A body as it appears beyond a portal, with the mass that it would have there. It has no motion of its own: before
/// each impulse it takes its body's, and afterwards it hands that back.
struct Twin {
  btRigidBody* standIn = nullptr;
  btRigidBody* original = nullptr;
  btMatrix3x3 turn;
  double scale = 1;
  btSolverBody* motion = nullptr;  // the original's
};

namespace {

constexpr int kMaxIterations = 50;
/// The solver stops once no contact changes a speed by more than this, in metres a second at scale 1.
constexpr double kSolved = 1e-6;

class RowSolvers : public btSequentialImpulseConstraintSolver {
 public:
  /// Bullet's own, for friction, for contacts and for overlaps.
  static btSingleConstraintRowSolver plain(std::size_t kind) {
    static const RowSolvers solver;
    return std::array{solver.m_resolveSingleConstraintRowGeneric, solver.m_resolveSingleConstraintRowLowerLimit,
                      solver.m_resolveSplitPenetrationImpulse}[kind];
  }
};

template <std::size_t kind, btVector3 btSolverBody::* linear, btVector3 btSolverBody::* angular>
btScalar solveRow(btSolverBody& first, btSolverBody& second, const btSolverConstraint& row) {
  static const btSingleConstraintRowSolver plain = RowSolvers::plain(kind);
  const auto* twin =
      static_cast<const Twin*>(second.m_originalBody ? second.m_originalBody->getUserPointer() : nullptr);
  if (!twin) return plain(first, second, row);
  second.*linear = twin->turn * (twin->motion->*linear) * twin->scale;
  second.*angular = twin->turn * (twin->motion->*angular);
  const btScalar residual = plain(first, second, row);
  twin->motion->*linear = (second.*linear) * twin->turn / twin->scale;
  twin->motion->*angular = (second.*angular) * twin->turn;
  return residual;
}

/// Against the sliding; at rest, along an axis of the body, which is the same on both sides of a portal.
btVector3 frictionDirection(const btManifoldPoint& point, const btRigidBody& first, const btRigidBody& second,
                            double scale) {
  const btVector3& normal = point.m_normalWorldOnB;
  btVector3 along = first.getVelocityInLocalPoint(point.m_positionWorldOnA - first.getCenterOfMassPosition()) -
                    second.getVelocityInLocalPoint(point.m_positionWorldOnB - second.getCenterOfMassPosition());
  if (along.cross(normal).length() < 1e-3 * scale) {
    const btMatrix3x3& axes = first.getWorldTransform().getBasis();
    along = axes.getColumn(std::abs(axes.getColumn(0).dot(normal)) < 0.8 ? 0 : 1);
  }
  return (along - normal * along.dot(normal)).normalized();
}

}  // namespace

class ContactSolver::Engine : public btSequentialImpulseConstraintSolver {
 public:
  void solve(std::span<RigidBody* const> bodies, std::span<Contact> contacts) {
    std::unordered_map<const RigidBody*, btRigidBody*> standIns;
    double smallest = bodies.front()->where.scale;
    for (const RigidBody* body : bodies) {
      standIns[body] = &addStandIn(*body, glm::dmat4(1));
      smallest = std::min(smallest, body->where.scale);
    }
    manifolds_.resize(contacts.size());
    std::vector<btPersistentManifold*> manifolds;
    for (const Contact& contact : contacts) {
      btRigidBody* other = contact.other ? standIns[contact.other] : &scenery_;
      if (contact.warp) other = &addTwin(*contact.other, *other, *contact.warp);
      manifolds.push_back(&manifolds_[manifolds.size()]);
      fill(*manifolds.back(), contact, *standIns[contact.body], *other);
    }

    btContactSolverInfo settings;
    settings.m_timeStep = kTick;
    settings.m_numIterations = kMaxIterations;
    settings.m_leastSquaresResidualThreshold = kSolved * kSolved * smallest * smallest;
    settings.m_splitImpulsePenetrationThreshold = 0;
    settings.m_splitImpulseTurnErp = 1;
    settings.m_restitutionVelocityThreshold = 0;
    settings.m_warmstartingFactor = 1;
    settings.m_solverMode =
        SOLVER_USE_WARMSTARTING | SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
    std::vector<btCollisionObject*> objects;
    objects.reserve(standIns_.size());
    for (btRigidBody& standIn : standIns_) objects.push_back(&standIn);
    solveGroupCacheFriendlySetup(objects.data(), objects.size(), manifolds.data(), manifolds.size(), nullptr, 0,
                                 settings, nullptr);
    joinTwins();
    solveGroupCacheFriendlyIterations(objects.data(), objects.size(), manifolds.data(), manifolds.size(), nullptr, 0,
                                      settings, nullptr);
    for (RigidBody* body : bodies) {
      const btSolverBody& motion = motionOf(*standIns[body]);
      body->shove = fromBullet(motion.m_pushVelocity) * kTick;
      body->twist = fromBullet(motion.m_turnVelocity) * kTick;
    }
    solveGroupCacheFriendlyFinish(objects.data(), objects.size(), settings);

    for (RigidBody* body : bodies) {
      body->velocity = fromBullet(standIns[body]->getLinearVelocity());
      body->spin = fromBullet(standIns[body]->getAngularVelocity());
    }
    for (std::size_t index = 0; index < contacts.size(); ++index) {
      int number = 0;
      for (Contact::Point& point : contacts[index].points) {
        point.impulse = manifolds[index]->getContactPoint(number++).m_appliedImpulse;
      }
    }
    standIns_.clear();
    twins_.clear();
  }

 private:
  btRigidBody& addStandIn(const RigidBody& body, const glm::dmat4& warp) {
    const double scale = body.where.scale * scaleOf(warp);
    const double volume = scale * scale * scale;
    const glm::dmat3 turn = rotationOf(warp);
    btRigidBody& standIn =
        standIns_.emplace_back(body.mass * volume, nullptr, &noShape_, toBullet(body.inertia * volume * scale * scale));
    standIn.setFlags(0);
    standIn.setCenterOfMassTransform(btTransform(toBullet(turn * glm::mat3_cast(body.where.turn)),
                                                 toBullet(transformPoint(warp, body.where.centre))));
    standIn.setLinearVelocity(toBullet(transformVector(warp, body.velocity)));
    standIn.setAngularVelocity(toBullet(turn * body.spin));
    const glm::dvec3 fall = afterFalling(body.velocity, body.where) - body.velocity;
    standIn.applyCentralForce(toBullet(transformVector(warp, fall) * (body.mass * volume / kTick)));
    return standIn;
  }

  btRigidBody& addTwin(const RigidBody& body, btRigidBody& original, const glm::dmat4& warp) {
    btRigidBody& standIn = addStandIn(body, warp);
    standIn.setUserPointer(&twins_.emplace_back(Twin{&standIn, &original, toBullet(rotationOf(warp)), scaleOf(warp)}));
    return standIn;
  }

  static void fill(btPersistentManifold& manifold, const Contact& contact, const btRigidBody& first,
                   const btRigidBody& second) {
    manifold.setBodies(&first, &second);
    manifold.setContactProcessingThreshold(BT_LARGE_FLOAT);
    manifold.setNumContacts(contact.points.size());
    int number = 0;
    for (const Contact::Point& source : contact.points) {
      btManifoldPoint& point = manifold.getContactPoint(number++);
      point = btManifoldPoint({0, 0, 0}, {0, 0, 0}, toBullet(contact.normal), source.gap);
      point.m_positionWorldOnA = toBullet(source.own);
      point.m_positionWorldOnB = toBullet(source.other);
      point.m_appliedImpulse = source.impulse;
      point.m_combinedFriction = contact.friction;
      point.m_combinedRestitution = contact.bounce;
      point.m_lateralFrictionDir1 = frictionDirection(point, first, second, contact.body->where.scale);
      point.m_lateralFrictionDir2 = point.m_lateralFrictionDir1.cross(point.m_normalWorldOnB);
      point.m_contactPointFlags = BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
    }
  }

  btSolverBody& motionOf(const btRigidBody& standIn) { return m_tmpSolverBodyPool[standIn.getCompanionId()]; }

  void joinTwins() {
    for (Twin& twin : twins_) {
      // Setting up has already applied the last tick's impulses.
      const btSolverBody& own = motionOf(*twin.standIn);
      twin.motion = &motionOf(*twin.original);
      twin.motion->m_deltaLinearVelocity += own.m_deltaLinearVelocity * twin.turn / twin.scale;
      twin.motion->m_deltaAngularVelocity += own.m_deltaAngularVelocity * twin.turn;
    }
    using Motion = btSolverBody;
    m_resolveSingleConstraintRowGeneric = solveRow<0, &Motion::m_deltaLinearVelocity, &Motion::m_deltaAngularVelocity>;
    m_resolveSingleConstraintRowLowerLimit =
        solveRow<1, &Motion::m_deltaLinearVelocity, &Motion::m_deltaAngularVelocity>;
    m_resolveSplitPenetrationImpulse = solveRow<2, &Motion::m_pushVelocity, &Motion::m_turnVelocity>;
  }

  btEmptyShape noShape_;
  btRigidBody scenery_{0, nullptr, &noShape_};
  std::deque<btRigidBody> standIns_;
  std::deque<Twin> twins_;
  std::vector<btPersistentManifold> manifolds_;
};

ContactSolver::ContactSolver() : engine_(std::make_unique<Engine>()) {}

ContactSolver::~ContactSolver() = default;

void ContactSolver::solve(std::span<RigidBody* const> bodies, std::span<Contact> contacts) {
  if (!contacts.empty()) {
    engine_->solve(bodies, contacts);
    return;
  }
  for (RigidBody* body : bodies) body->velocity = afterFalling(body->velocity, body->where);
}

}  // namespace limen::physics
