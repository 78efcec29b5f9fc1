#include "editor/engine/gameplay/grab_controller.h"

#include <glm/gtc/matrix_transform.hpp>

#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

// Shares of the player's height.
constexpr double kHeldAhead = 0.8;
constexpr double kHeldBelowSight = 0.3;
constexpr double kLostBeyond = 1;  // from where it should be
constexpr double kSightLineWidth = 0.01;

constexpr double kSteepestHold = 60;      // degrees
constexpr double kFastestSwing = 540;     // degrees a second
constexpr double kFastestCircling = 9;    // m/s, so that a long body is swung more slowly
constexpr double kFastestDrop = 1.5;      // m/s, over the player's own velocity
constexpr double kErrorClosed = 14;       // a second, as a rate of decay
constexpr double kMaxAcceleration = 160;  // m/s², in the player's scale
constexpr double kFastestTwist = 14;      // radians a second
constexpr double kSecondsToLoseHold = 0.5;

PlayerSettings sightLineOf(const PlayerSettings& player) {
  return {.height = player.height * kSightLineWidth, .radius = player.height * kSightLineWidth / 2};
}

glm::dquat yawTurn(double degrees) { return glm::angleAxis(glm::radians(degrees), physics::kOwnUp); }

glm::dvec3 atMost(const glm::dvec3& vector, double length) {
  return glm::length(vector) > length ? glm::normalize(vector) * length : vector;
}

}  // namespace

GrabController::GrabController(const physics::CollisionWorld& stage, const physics::BroadPhase& crowd,
                               const Player& player)
    : player_(player),
      settings_(stage.geometry().level().settings.player),
      sightLine_(stage, crowd, player.self(), sightLineOf(settings_)) {}

std::optional<physics::SweepHit> GrabController::probe(const glm::dvec3& line) const {
  const glm::dvec3 eye = player_.gaze().eye;
  physics::TravellerTransform where = player_.self().where;
  physics::travel(where, physics::outward(where, eye));
  std::optional<physics::SweepHit> bump = sightLine_.glide(where, line, physics::kOwnUp);
  if (!bump) return {};
  bump->point += eye + line * bump->fraction;
  bump->toBody = glm::translate(bump->toBody, -eye);
  return bump;
}

Result<> GrabController::pickUp() {
  const auto bump = probe(player_.gaze().direction() * (kArmsReach * settings_.height));
  if (!bump || !bump->body) return fail("Nothing to pick up within reach");
  auto& body = static_cast<physics::RigidBody&>(*bump->body);
  const double mass = body.mass * std::pow(body.where.scale / scaleOf(bump->toBody), 3);
  if (mass > settings_.carryMass * (1 + 1e-9)) {
    return fail(inQuotes(body.object->id) + " is too heavy: it feels like " + numberText(std::round(mass * 10) / 10) +
                " kg, and you carry " + numberText(settings_.carryMass));
  }
  held_ = &body;
  toBody_ = bump->toBody * glm::inverse(player_.self().where.pose());
  spot_ = transformPoint(glm::inverse(body.where.pose()) * bump->toBody, bump->point);
  yaw_ = player_.gaze().yaw;
  grip_ = glm::conjugate(glm::quat_cast(rotationOf(ownToBody())) * yawTurn(yaw_)) * body.where.turn;
  target_ = transformPoint(ownToBody(), holdingPoint());
  secondsLost_ = 0;
  isHindered_ = false;
  return {};
}

void GrabController::drop() {
  if (!held_) return;
  const glm::dvec3 own = transformVector(toBody_, player_.self().velocity);
  held_->velocity = own + atMost(held_->velocity - own, kFastestDrop * scaleOf(ownToBody()));
  held_ = nullptr;
}

void GrabController::throwHeld() {
  if (!held_) return;
  held_->velocity = transformVector(toBody_, player_.self().velocity) +
                    transformVector(ownToBody(), player_.gaze().direction() * settings_.throwSpeed);
  held_->pushed = true;
  held_ = nullptr;
}

glm::dvec3 GrabController::holdingPoint() const {
  const LookState gaze = player_.gaze();
  const double radius = held_->isBall() ? held_->halfSize.x : glm::length(held_->halfSize);
  const double nearest = radius * held_->where.scale / scaleOf(ownToBody()) + 1.5 * settings_.radius;
  const double distance = std::max(kHeldAhead * settings_.height, nearest);
  const double pitch = glm::radians(std::clamp(gaze.pitch, -kSteepestHold, kSteepestHold));
  return gaze.eye + yawTurn(yaw_) * glm::dvec3(0, distance * std::sin(pitch) - kHeldBelowSight * settings_.height,
                                               -std::max(distance * std::cos(pitch), nearest));
}

glm::dquat GrabController::holdingTurn() const {
  return glm::quat_cast(rotationOf(ownToBody())) * yawTurn(yaw_) * grip_;
}

bool GrabController::seesHeld() const {
  const glm::dvec3 spot = transformPoint(glm::inverse(ownToBody()) * held_->where.pose(), spot_);
  const auto bump = probe((spot - player_.gaze().eye) * 1.05);
  return bump && bump->body == held_;
}

void GrabController::pull() {
  if (!held_) return;
  toBody_ = toBody_ * glm::inverse(player_.self().where.warps);
  const glm::dvec3 arm = holdingPoint() * glm::dvec3(1, 0, 1);
  const double swing = std::min(kFastestSwing, glm::degrees(kFastestCircling / glm::length(arm))) * kTick;
  yaw_ += std::clamp(std::remainder(player_.gaze().yaw - yaw_, 360), -swing, swing);

  const double scale = scaleOf(ownToBody());
  const glm::dvec3 lag = target_ - held_->where.centre;
  const bool isLost = glm::length(lag) > kLostBeyond * settings_.height * scale || !seesHeld();
  secondsLost_ = isLost ? secondsLost_ + kTick : 0;
  if (secondsLost_ > kSecondsToLoseHold) {
    drop();
    return;
  }

  const glm::dvec3 target = transformPoint(ownToBody(), holdingPoint());
  const glm::dvec3 wanted = (target - std::exchange(target_, target)) / kTick + lag * kErrorClosed;
  const glm::dvec3 falling = physics::afterFalling(held_->velocity, held_->where);
  // In the open it follows at once. Against something, the player pushes no harder than with bare hands.
  const double mass = held_->mass * std::pow(held_->where.scale / scale, 3);
  const double most = isHindered_ ? std::min(kPushNewtons / mass, kMaxAcceleration) : kMaxAcceleration;
  const glm::dvec3 lift = held_->velocity - falling;
  held_->velocity += lift + atMost(wanted - held_->velocity, most * kTick * scale);
  unhindered_ = physics::afterFalling(held_->velocity, held_->where);

  glm::dquat twist = holdingTurn() * glm::conjugate(held_->where.turn);
  if (twist.w < 0) twist = -twist;
  held_->spin = atMost(glm::dvec3(twist.x, twist.y, twist.z) * (2 * kErrorClosed), kFastestTwist);
  held_->pushed = true;
}

void GrabController::follow() {
  if (!held_) return;
  toBody_ = held_->where.warps * toBody_;
  target_ = transformPoint(held_->where.warps, target_);
  isHindered_ =
      glm::distance(held_->velocity, transformVector(held_->where.warps, unhindered_)) > 1e-3 * held_->where.scale;
}

}  // namespace limen::gameplay
