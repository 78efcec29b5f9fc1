// The hinge that holds a rigid body to its space or to a kinematic body.
#pragma once

#include "editor/engine/physics/traveller_transform.h"

namespace limen::physics {

/// Its two frames lie at the pivot, with Z along the axis. They coincide at an angle of 0.
struct HingeJoint {
  Hinge settings;
  glm::dmat4 localFrame{1};  ///< in the body's local frame
  glm::dmat4 restFrame{1};   ///< in the anchor's space, before the anchor has moved
  const KinematicBody* anchor = nullptr;
  /// The portals that the body's centre has swung through, and not yet come back from.
  std::vector<const PortalSide*> sides;

  /// In the body's space.
  MovingTransform anchorFrame() const;
  /// In radians.
  double angle(const TravellerTransform& body) const;
  /// Whether something has forced the body off its pivot or past a limit.
  bool isStrained(const TravellerTransform& body) const;
  void onCrossing(const PortalSide& side);
};

/// The frame of an object's hinge, in the object's local frame.
glm::dmat4 hingeFrameOf(const Object& object);

}  // namespace limen::physics
