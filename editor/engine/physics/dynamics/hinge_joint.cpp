#include "editor/engine/physics/dynamics/hinge_joint.h"

namespace limen::physics {

MovingTransform HingeJoint::anchorFrame() const {
  MovingTransform frame{restFrame};
  if (anchor) frame = MovingTransform{glm::dmat4(1), anchor->motion} * MovingTransform{anchor->pose * restFrame};
  for (const PortalSide* side : sides) frame = MovingTransform{side->warp, side->nextWarp} * frame;
  return frame;
}

double HingeJoint::angle(const TravellerTransform& body) const {
  const glm::dvec3 direction =
      glm::transpose(rotationOf(anchorFrame().now)) * (body.rotation * glm::dvec3(localFrame[0]));
  return std::atan2(direction.y, direction.x);
}

bool HingeJoint::isStrained(const TravellerTransform& body) const {
  constexpr double kMaxOffset = 5e-3;  // at scale 1
  constexpr double kMaxDegrees = 0.5;
  const glm::dmat4 own = body.pose() * localFrame;
  const glm::dmat4 anchored = anchorFrame().now;
  const double degrees = glm::degrees(angle(body));
  return glm::distance(own[3], anchored[3]) > kMaxOffset * body.scale ||
         glm::distance(rotationOf(own)[2], rotationOf(anchored)[2]) > glm::radians(kMaxDegrees) ||
         std::abs(degrees - std::clamp(degrees, settings.limits[0], settings.limits[1])) > kMaxDegrees;
}

void HingeJoint::onCrossing(const PortalSide& side) {
  const bool comesBack = !sides.empty() && sides.back()->exitPortal->id == side.portal->id &&
                         sides.back()->portal->id == side.exitPortal->id;
  comesBack ? sides.pop_back() : sides.push_back(&side);
}

glm::dmat4 hingeFrameOf(const Object& object) {
  const glm::dmat3 unit(1);
  const int axis = static_cast<int>(object.hinge()->axis);
  return translation(object.pivot()) * glm::dmat4(glm::dmat3(unit[(axis + 1) % 3], unit[(axis + 2) % 3], unit[axis]));
}

}  // namespace limen::physics
