// A Bullet constraint of one row, for what its built-in ones cannot express. For the sources of physics only.
#pragma once

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

namespace limen::physics {

/// Drives a weighted sum of two bodies' velocities to `target`, with an impulse between the limits.
struct JacobianRow {
  btVector3 linearA{0, 0, 0};
  btVector3 angularA{0, 0, 0};
  btVector3 linearB{0, 0, 0};
  btVector3 angularB{0, 0, 0};
  double target = 0;
  double minImpulse = 0;
  double maxImpulse = SIMD_INFINITY;
};

class RowConstraint : public btTypedConstraint {
 public:
  RowConstraint(btRigidBody& first, btRigidBody& second, const JacobianRow& row)
      : btTypedConstraint(CONTACT_CONSTRAINT_TYPE, first, second), row_(row) {
    enableFeedback(true);
  }

  void getInfo1(btConstraintInfo1* info) override { *info = {1, 0}; }
  void getInfo2(btConstraintInfo2* info) override {
    for (int axis = 0; axis < 3; ++axis) {
      info->m_J1linearAxis[axis] = row_.linearA[axis];
      info->m_J1angularAxis[axis] = row_.angularA[axis];
      info->m_J2linearAxis[axis] = row_.linearB[axis];
      info->m_J2angularAxis[axis] = row_.angularB[axis];
    }
    *info->m_constraintError = row_.target;
    *info->m_lowerLimit = row_.minImpulse;
    *info->m_upperLimit = row_.maxImpulse;
  }
  void setParam(int /*parameter*/, btScalar /*value*/, int /*axis*/) override {}
  btScalar getParam(int /*parameter*/, int /*axis*/) const override { return 0; }

 private:
  JacobianRow row_;
};

}  // namespace limen::physics
