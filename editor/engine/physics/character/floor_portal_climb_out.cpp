#include "editor/engine/physics/character/floor_portal_climb_out.h"

#include "editor/engine/level/rules/walks.h"
#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

/// A player who arrives faster than this multiple of the running speed is not assisted.
constexpr double kMaxSpeedFactor = 1.1;
/// The player rises at least its own height in this time.
constexpr double kSecondsToRise = 0.9;
constexpr double kMaxLiftSeconds = 2;  // under a low ceiling the player never gets clear

bool isFloor(const glm::dvec3& normal, const TravellerTransform& transform) {
  return glm::length(transform.gravity()) > 1e-9 && isWalkable(normal, -glm::normalize(transform.gravity()));
}

}  // namespace

void FloorPortalClimbOut::onCrossing(const TravellerTransform& before, const TravellerTransform& after,
                                     const glm::dvec3& velocity) {
  const PortalSide& side = *after.lastSide;
  const bool fromWall = !isFloor(side.plane.normal, before) && !isFloor(-side.plane.normal, before);
  const double speed = glm::dot(velocity, side.exitPlane.normal) / after.scale;
  const bool applies = settings_.climbOut && fromWall && isFloor(side.exitPlane.normal, after) &&
                       speed <= kMaxSpeedFactor * std::max(settings_.runSpeed, settings_.walkSpeed);
  crossedSide_ = applies ? &side : nullptr;
  liftSecondsLeft_ = kMaxLiftSeconds;
}

void FloorPortalClimbOut::apply(MoveState& state, const CharacterCapsule& capsule, bool crouches) {
  TravellerTransform& transform = state.transform;
  if (crossedSide_ != transform.lastSide) stop();
  // In a space that wraps, the exit may lie in another cell.
  const glm::dvec3 exit = crossedSide_ ? transformPoint(crossedSide_->warp, crossedSide_->pose[3]) : glm::dvec3(0);
  const glm::dvec3 centre = transform.space->lattice.nearestCopy(transform.centre, exit);
  if (crossedSide_ && !projectsInside(crossedSide_->opening, transformPoint(crossedSide_->inverseWarp, centre))) stop();
  if ((transform.solidPortal && crouches) || (!transform.solidPortal && liftSecondsLeft_ <= 0)) stop();
  if (!crossedSide_) {
    transform.solidPortal = nullptr;
    return;
  }

  Plane floor = crossedSide_->exitPlane;
  floor.offset += glm::dot(floor.normal, transform.centre - centre);
  const bool isClear =
      -capsule.sweptBounds(transform).support(-floor.normal) > floor.offset + capsule.skin() * transform.scale;
  if (floor.distanceTo(transform.centre) > (capsule.height() / 2 + capsule.skin()) * transform.scale && isClear) {
    transform.solidPortal = crossedSide_->exitPortal;
  }
  if (transform.solidPortal) return;
  liftSecondsLeft_ -= kTick;
  const glm::dvec3 localNormal = glm::conjugate(transform.rotation) * floor.normal;
  state.velocity +=
      localNormal * std::max(0.0, capsule.height() / kSecondsToRise - glm::dot(state.velocity, localNormal));
  state.groundOffset.reset();
}

}  // namespace limen::physics
