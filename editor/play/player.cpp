#include "editor/play/player.h"

#include <glm/gtx/quaternion.hpp>

#include "editor/level/warp.h"

namespace limen::play {
namespace {

constexpr glm::dvec3 kOwnUp{0, 1, 0};
/// To turn a full walk into its opposite.
constexpr double kSecondsToReverse = 0.09;
/// In the air, walking only nudges a player who is nearly at a stand: up to this share of its speed, in this time.
constexpr double kAirSpeedShare = 0.35;
constexpr double kSecondsToAirSpeed = 0.15;
constexpr double kPushNewtons = 600;
constexpr double kEyeLagKept = 0.87;  // each tick

// Righting, in radians and seconds. It gathers speed, and then slows as it nears upright.
constexpr double kRightingAcceleration = 60;
constexpr double kFastestRighting = 7;
constexpr double kSlowestRighting = 0.3;
constexpr double kRightingPerRadianLeft = 10;

glm::dvec3 toward(const glm::dvec3& from, const glm::dvec3& to, double most) {
  const double distance = glm::distance(from, to);
  return distance <= most ? to : from + (to - from) * (most / distance);
}

}  // namespace

Player::Player(const Stage& stage, Crowd& crowd, const Spawn& spawn, const Stance& stance)
    : crowd_(crowd), settings_(stage.geometry().level().settings.player), capsule_(stage, crowd, self_, settings_) {
  Whereabouts& where = self_.where;
  where.site = &stage.site(spawn.space);
  where.scale = stance.scale;
  aim(spawn, stance);
  where.centre = spawn.position + outward(where, kOwnUp * (settings_.height / 2));
  crowd_.add(self_);

  capsule_.squeezeOut(where);
  Stride stride{where};
  Gait(capsule_, settings_, upright()).land(stride, capsule_.skin());
  where = stride.where;
  footing_ = stride.footing;
  self_.beginTick();
  publish();
}

void Player::aim(const Spawn& spawn, const Stance& stance) {
  const glm::dmat3 frame = glm::mat3_cast(glm::rotation(kOwnUp, glm::normalize(stance.up)));
  const glm::dmat3 view = frame * rotationMatrix(spawn.rotation);
  const glm::dvec3 angles = anglesOf(rotationMatrix(spawn.rotation));
  const glm::dmat3 looking = view * glm::transpose(rotationMatrix({angles.x, angles.y, 0}));
  // A pitch is a look up or down, unless it is what stands the player up in a space with another "down".
  const glm::dvec3 gravity = self_.where.gravity();
  const bool standsByPitch = glm::dot(view[1] - looking[1], gravity) < -1e-9;
  self_.where.turn = glm::quat_cast(standsByPitch ? view : looking);
  if (standsByPitch) return;
  pitch_ = angles.x;
  yaw_ = angles.y;
}

void Player::walk(const glm::dvec2& direction) { walking_ = direction / std::max(1.0, glm::length(direction)); }

glm::dvec3 Player::upright() const {
  const glm::dvec3 gravity = inward(self_.where, self_.where.gravity());
  return glm::length(gravity) > 1e-9 ? -glm::normalize(gravity) : kOwnUp;
}

void Player::rightItself() {
  const glm::dvec3 up = upright();
  glm::dvec3 axis = glm::cross(kOwnUp, up);
  const double angle = std::atan2(glm::length(axis), up.y);
  if (angle < 1e-9) {
    rightingSpeed_ = 0;
    return;
  }
  // Upside down, a roll keeps the view on what lies ahead.
  axis = up.y < -0.9999 ? glm::cross(glm::cross(up, rotationMatrix({0, yaw_, 0})[2]), up) : axis;
  rightingSpeed_ = std::min(rightingSpeed_ + kRightingAcceleration * kTick,
                            std::clamp(angle * kRightingPerRadianLeft, kSlowestRighting, kFastestRighting));
  Whereabouts turned = self_.where;
  turned.turn =
      glm::normalize(turned.turn * glm::angleAxis(std::min(angle, rightingSpeed_ * kTick), glm::normalize(axis)));
  if (!capsule_.squeezeOut(turned)) return;
  self_.where = std::move(turned);
}

void Player::steer(Stride& stride, const Gait& gait, const glm::dvec3& up) {
  const glm::dvec3 heading = rotationMatrix({0, yaw_, 0}) * glm::dvec3(walking_.x, 0, -walking_.y);
  glm::dvec3 wish = gait.level(heading);
  if (glm::length(wish) > 1e-9) wish *= settings_.walkSpeed * glm::length(heading) / glm::length(wish);
  const glm::dvec3 level = gait.level(stride.velocity);

  if (stride.footing) {
    stride.velocity = toward(level, wish, 2 * settings_.walkSpeed / kSecondsToReverse * kTick);
  } else if (const double limit = kAirSpeedShare * settings_.walkSpeed;
             walking_ != glm::dvec2(0) && glm::length(level) <= limit * (1 + 1e-9)) {
    stride.velocity += toward(level, wish * kAirSpeedShare, limit / kSecondsToAirSpeed * kTick) - level;
  }

  if (std::exchange(wantsJump_, false) && (stride.footing || isWedged_)) {
    const double gravity = glm::length(stride.where.gravity()) / stride.where.scale;
    // Falling takes off a whole tick's speed before the first step, which is half a tick's too much.
    const double speed = std::sqrt(2 * gravity * settings_.jumpHeight) + gravity * kTick / 2;
    stride.velocity = gait.level(stride.velocity) + up * speed;
    stride.footing.reset();
  }
}

void Player::push(Stride& stride, const glm::dvec3& wanted) const {
  std::vector<const Traveller*> pushed;
  for (const Bump& bump : stride.obstacles) {
    if (!bump.body || std::ranges::count(pushed, bump.body) > 0) continue;
    Traveller& body = *bump.body;
    pushed.push_back(&body);
    // All in the player's own scale.
    const double size = body.where.scale / glm::length(bump.toBody[0]);
    const double mass = body.mass * size * size * size;
    const double speed = -glm::dot(glm::inverse(bump.toBody) * body.velocity, bump.normal);
    const double ownSpeed = -glm::dot(wanted, bump.normal);
    const double gain = std::clamp(ownSpeed - speed, 0.0, kPushNewtons * kTick / mass);
    body.velocity -= bump.toBody * bump.normal * gain;
    body.pushed = true;
    // It keeps pace with what gives way.
    const double pace = std::min(speed + gain, ownSpeed) + glm::dot(stride.velocity, bump.normal);
    stride.velocity -= bump.normal * std::max(0.0, pace);
  }
}

void Player::tick() {
  self_.beginTick();
  const glm::dvec3 velocity = self_.velocity;
  capsule_.squeezeOut(self_.where);
  rightItself();

  const glm::dvec3 up = upright();
  const Gait gait(capsule_, settings_, up);
  Stride stride{self_.where, inward(self_.where, carryVector(self_.where.warps, velocity)), footing_};
  steer(stride, gait, up);
  if (!stride.footing) {
    stride.velocity = inward(stride.where, afterFalling(outward(stride.where, stride.velocity), stride.where));
  }
  const glm::dvec3 wanted = stride.velocity;
  if (stride.footing) {
    gait.walk(stride);
  } else {
    gait.fly(stride);
  }
  push(stride, wanted);

  self_.where = std::move(stride.where);
  self_.where.clearOf(capsule_.reach(self_.where));
  self_.velocity = outward(self_.where, stride.velocity);
  // Under another gravity, what it stood on is no longer the ground.
  footing_ = glm::dot(up, upright()) > 0.99 ? stride.footing : std::nullopt;
  isWedged_ = stride.isWedged;
  const double headroom = std::max(0.0, settings_.height - settings_.eyeHeight) / 2;
  eyeLag_ = {eyeLag_[1], std::clamp((eyeLag_[1] - stride.rise) * kEyeLagKept, -settings_.stepHeight, headroom)};
  publish();
}

void Player::publish() {
  self_.hulls = {capsule_.hull(self_.where)};
  self_.windows = windowsOf(self_.where, capsule_.reach(self_.where));
  crowd_.update(self_);
}

PlayerState Player::state() const {
  const Whereabouts& where = self_.where;
  const glm::dvec3 feet = where.centre - outward(where, kOwnUp * (settings_.height / 2));
  return {{where.site->space->id, feet, self_.velocity, where.scale, where.crossings},
          where.turn * kOwnUp,
          where.turn * -rotationMatrix({pitch_, yaw_, 0})[2],
          footing_.has_value()};
}

PlayerEye Player::eye(double alpha) const {
  const Whereabouts where = between(self_.before, self_.where, alpha);
  const double height = settings_.eyeHeight - settings_.height / 2 + glm::mix(eyeLag_[0], eyeLag_[1], alpha);
  const glm::dmat4 pose = where.pose() * poseOf(kOwnUp * height, {pitch_, yaw_, 0});
  const Sighting seen = sight(where, pose[3]);
  return {seen.site->space->id, seen.warp * pose};
}

}  // namespace limen::play
