#include "editor/engine/gameplay/grab_controller.h"

#include "editor/engine/level/warp.h"
#include "editor/engine/physics/dynamics/contacts.h"

namespace limen::gameplay {
namespace {

// In player heights.
constexpr double kHoldDistance = 0.8;
constexpr double kHoldBelowEye = 0.3;
constexpr double kMaxHoldError = 1;  // from the hold position
constexpr double kRayWidth = 0.01;

constexpr double kMaxHoldPitch = 60;      // degrees
constexpr double kMaxYawRate = 540;       // degrees a second
constexpr double kMaxOrbitSpeed = 9;      // m/s, so that a long body is swung more slowly
constexpr double kMaxDropSpeed = 1.5;     // m/s, relative to the player
constexpr double kErrorDecayRate = 14;    // per second
constexpr double kMaxAcceleration = 160;  // m/s², in the player's scale
constexpr double kMaxAngularSpeed = 14;   // radians a second
constexpr double kSecondsToLoseHold = 0.5;

PlayerSettings raySettingsOf(const PlayerSettings& player) {
  return {.height = player.height * kRayWidth, .radius = player.height * kRayWidth / 2};
}

glm::dquat yawRotation(double degrees) { return glm::angleAxis(glm::radians(degrees), physics::kLocalUp); }

glm::dvec3 clampLength(const glm::dvec3& vector, double length) {
  return glm::length(vector) > length ? glm::normalize(vector) * length : vector;
}

}  // namespace

GrabController::GrabController(const physics::CollisionWorld& collisionWorld, const physics::BroadPhase& broadPhase,
                               const Player& player)
    : collisionWorld_(collisionWorld),
      player_(player),
      settings_(collisionWorld.geometry().level().settings.player),
      aimProbe_(collisionWorld, broadPhase, player.traveller(), raySettingsOf(settings_)) {}

std::optional<physics::SweepHit> GrabController::castFromEye(const glm::dvec3& ray) const {
  const glm::dvec3 eye = player_.lookState().eye;
  physics::TravellerTransform transform = player_.traveller().transform;
  physics::moveCentre(transform, physics::fromLocal(transform, eye));
  std::optional<physics::SweepHit> hit = aimProbe_.sweep(transform, ray, physics::kLocalUp);
  if (!hit) return {};
  hit->point += eye + ray * hit->fraction;
  hit->toBody = hit->toBody * physics::MovingTransform{translation(-eye)};
  return hit;
}

std::optional<AimedBody> GrabController::aimedBody() const {
  const auto hit = castFromEye(player_.lookState().direction() * (kUseRange * settings_.height));
  if (!hit || !hit->body || static_cast<physics::RigidBody*>(hit->body)->hinge) return {};
  const double mass = hit->body->mass * std::pow(hit->body->transform.scale / scaleOf(hit->toBody.now), 3);
  return AimedBody{static_cast<physics::RigidBody*>(hit->body), *hit, mass > settings_.carryMass * (1 + 1e-9)};
}

void GrabController::pickUp() {
  const std::optional<AimedBody> aimed = aimedBody();
  if (!aimed || aimed->isTooHeavy) return;
  const physics::SweepHit& hit = aimed->hit;
  physics::RigidBody& body = *aimed->body;
  held_ = &body;
  toBodySpace_ = hit.toBody * physics::MovingTransform{glm::inverse(player_.traveller().transform.pose())};
  grabPoint_ = transformPoint(glm::inverse(body.transform.pose()) * hit.toBody.now, hit.point);
  yaw_ = player_.lookState().yaw;
  grabRotation_ = glm::conjugate(heading()) * body.transform.rotation;
  target_ = transformPoint(localToBodySpace(), holdPosition());
  secondsOutOfReach_ = 0;
  isBlocked_ = false;
}

glm::dvec3 GrabController::playerVelocityInBodySpace() const {
  return toBodySpace_.velocityOf(player_.traveller().transform.centre, player_.traveller().velocity);
}

void GrabController::drop() {
  if (!held_) return;
  const glm::dvec3 playerVelocity = playerVelocityInBodySpace();
  held_->velocity =
      playerVelocity + clampLength(held_->velocity - playerVelocity, kMaxDropSpeed * scaleOf(localToBodySpace()));
  held_ = nullptr;
}

void GrabController::throwHeld() {
  if (!held_) return;
  held_->velocity = playerVelocityInBodySpace() +
                    transformVector(localToBodySpace(), player_.lookState().direction() * settings_.throwSpeed);
  held_->needsWake = true;
  held_ = nullptr;
}

glm::dvec3 GrabController::holdPosition() const {
  const LookState look = player_.lookState();
  const double radius = held_->shape->isSphere ? held_->shape->halfSize.x : glm::length(held_->shape->halfSize);
  const double minDistance = radius * held_->transform.scale / scaleOf(localToBodySpace()) + 1.5 * settings_.radius;
  const double distance = std::max(kHoldDistance * settings_.height, minDistance);
  const double pitch = glm::radians(std::clamp(look.pitch, -kMaxHoldPitch, kMaxHoldPitch));
  return look.eye + yawRotation(yaw_) * glm::dvec3(0, distance * std::sin(pitch) - kHoldBelowEye * settings_.height,
                                                   -std::max(distance * std::cos(pitch), minDistance));
}

glm::dquat GrabController::heading() const {
  return glm::quat_cast(rotationOf(localToBodySpace())) * yawRotation(yaw_);
}

std::optional<physics::SweepHit> GrabController::lookAtHeld() const {
  const glm::dvec3 point = transformPoint(glm::inverse(localToBodySpace()) * held_->transform.pose(), grabPoint_);
  const auto hit = castFromEye((point - player_.lookState().eye) * 1.05);
  return hit && hit->body == held_ ? hit : std::nullopt;
}

void GrabController::steerHeld() {
  if (!held_) return;
  const physics::TravellerTransform& player = player_.traveller().transform;
  playerWarp_ = player.tickWarp;
  toBodySpace_ = toBodySpace_ * physics::MovingTransform{glm::inverse(playerWarp_)};
  const std::optional<physics::SweepHit> seen = lookAtHeld();
  // The portals between them may have moved.
  if (seen && collisionWorld_.hasKinematicBodies())
    toBodySpace_ = seen->toBody * physics::MovingTransform{glm::inverse(player.pose())};
  const glm::dvec3 arm = holdPosition() * glm::dvec3(1, 0, 1);
  const double maxYawStep = std::min(kMaxYawRate, glm::degrees(kMaxOrbitSpeed / glm::length(arm))) * kTick;
  yaw_ += std::clamp(std::remainder(player_.lookState().yaw - yaw_, 360), -maxYawStep, maxYawStep);

  const double scale = scaleOf(localToBodySpace());
  const glm::dvec3 positionError = target_ - held_->transform.centre;
  const bool isLost = glm::length(positionError) > kMaxHoldError * settings_.height * scale || !seen;
  secondsOutOfReach_ = isLost ? secondsOutOfReach_ + kTick : 0;
  if (secondsOutOfReach_ > kSecondsToLoseHold) {
    drop();
    return;
  }

  const glm::dvec3 target = transformPoint(localToBodySpace(), holdPosition());
  const glm::dvec3 wanted = (target - std::exchange(target_, target)) / kTick + positionError * kErrorDecayRate;
  const glm::dvec3 falling = physics::withGravity(held_->velocity, held_->transform);
  // A free body follows at once. A blocked one is pushed no harder than the player can push directly.
  const double mass = held_->mass * std::pow(held_->transform.scale / scale, 3);
  const double acceleration = isBlocked_ ? std::min(physics::kMaxPushForce / mass, kMaxAcceleration) : kMaxAcceleration;
  const glm::dvec3 antiGravity = held_->velocity - falling;
  held_->velocity += antiGravity + clampLength(wanted - held_->velocity, acceleration * kTick * scale);
  unblockedVelocity_ = physics::withGravity(held_->velocity, held_->transform);

  glm::dquat rotationError = heading() * grabRotation_ * glm::conjugate(held_->transform.rotation);
  if (rotationError.w < 0) rotationError = -rotationError;
  held_->angularVelocity = clampLength(
      glm::dvec3(rotationError.x, rotationError.y, rotationError.z) * (2 * kErrorDecayRate), kMaxAngularSpeed);
  held_->needsWake = true;
}

void GrabController::trackHeld() {
  if (!held_) return;
  toBodySpace_ = physics::MovingTransform{held_->transform.tickWarp} * toBodySpace_;
  if (const glm::dmat4& warp = player_.traveller().transform.tickWarp; warp != playerWarp_)
    toBodySpace_ = toBodySpace_ * physics::MovingTransform{playerWarp_ * glm::inverse(warp)};
  target_ = transformPoint(held_->transform.tickWarp, target_);
  isBlocked_ = glm::distance(held_->velocity, transformVector(held_->transform.tickWarp, unblockedVelocity_)) >
               1e-3 * held_->transform.scale;
}

}  // namespace limen::gameplay
