#include "editor/engine/physics/floor_portal_assist.h"

#include "editor/engine/level/walks.h"
#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

/// What comes in faster than this many times a run was flung, and is left to fly.
constexpr double kFlung = 1.1;
/// It rises at least its own height in this time.
constexpr double kSecondsToRise = 0.9;
/// Under a low ceiling it never gets clear.
constexpr double kMaxSeconds = 2;

/// Whether a surface with this normal could be stood on.
bool isFloor(const glm::dvec3& normal, const TravellerTransform& where) {
  return glm::length(where.gravity()) > 1e-9 && isWalkable(normal, -glm::normalize(where.gravity()));
}

}  // namespace

void FloorPortalAssist::noticeCrossing(const TravellerTransform& before, const TravellerTransform& after,
                                       const glm::dvec3& velocity) {
  const PortalSide& gate = *after.lastGate;
  const bool fromWall = !isFloor(gate.plane.normal, before) && !isFloor(-gate.plane.normal, before);
  const double speed = glm::dot(velocity, gate.exit.normal) / after.scale;
  const bool helps = settings_.climbOut && fromWall && isFloor(gate.exit.normal, after) &&
                     speed <= kFlung * std::max(settings_.runSpeed, settings_.walkSpeed);
  entry_ = helps ? &gate : nullptr;
  secondsLeft_ = kMaxSeconds;
}

void FloorPortalAssist::help(MoveState& stride, const CharacterCapsule& capsule, bool crouches) {
  TravellerTransform& where = stride.where;
  if (entry_ != where.lastGate) stop();
  if (entry_ && !covers(entry_->opening, transformPoint(entry_->unwarp, where.centre))) stop();
  if ((where.lid && crouches) || (!where.lid && secondsLeft_ <= 0)) stop();
  if (!entry_) {
    where.lid = nullptr;
    return;
  }

  const Plane& floor = entry_->exit;
  const bool isClear = -capsule.reach(where).extent(-floor.normal) > floor.offset + capsule.skin() * where.scale;
  if (floor.distanceTo(where.centre) > (capsule.height() / 2 + capsule.skin()) * where.scale && isClear) {
    where.lid = entry_->exitPortal;
  }
  if (where.lid) return;
  secondsLeft_ -= kTick;
  const glm::dvec3 out = glm::conjugate(where.turn) * floor.normal;
  stride.velocity += out * std::max(0.0, capsule.height() / kSecondsToRise - glm::dot(stride.velocity, out));
  stride.footing.reset();
}

}  // namespace limen::physics
