#include "editor/engine/gameplay/player.h"

#include <glm/gtx/quaternion.hpp>

#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

/// To turn a full walk into its opposite.
constexpr double kSecondsToReverse = 0.09;
/// In the air, walking only nudges a player who is nearly at a stand: up to this share of its speed, in this time.
constexpr double kAirSpeedShare = 0.35;
constexpr double kSecondsToAirSpeed = 0.15;
constexpr double kSecondsToCrouch = 0.15;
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

/// Pushes the bodies that were in its way.
void push(physics::MoveState& stride, const glm::dvec3& wanted) {
  std::vector<const physics::Traveller*> pushed;
  for (const physics::SweepHit& bump : stride.obstacles) {
    if (!bump.body || std::ranges::count(pushed, bump.body) > 0) continue;
    physics::Traveller& body = *bump.body;
    pushed.push_back(&body);
    // All in the player's own scale.
    const double size = body.where.scale / scaleOf(bump.toBody);
    const double mass = body.mass * size * size * size;
    const double speed = -glm::dot(transformVector(glm::inverse(bump.toBody), body.velocity), bump.normal);
    const double ownSpeed = -glm::dot(wanted, bump.normal);
    const double gain = std::clamp(ownSpeed - speed, 0.0, kPushNewtons * kTick / mass);
    body.velocity -= transformVector(bump.toBody, bump.normal * gain);
    body.pushed = true;
    // It keeps pace with what gives way.
    const double pace = std::min(speed, ownSpeed) + glm::dot(stride.velocity, bump.normal);
    stride.velocity -= bump.normal * std::max(0.0, pace);
  }
}

/// The shortest way out of a wide pillar may be down through the floor. So where that way ends above nothing, it takes
/// the nearest free place to a side or above.
void findRoom(const physics::CharacterCapsule& capsule, physics::TravellerTransform& where) {
  const physics::TravellerTransform start = where;
  const double height = capsule.height();
  const bool isFree = capsule.squeezeOut(where);
  const bool sank =
      where.crossings == start.crossings && physics::inward(start, where.centre - start.centre).y < -height / 4;
  if (physics::TravellerTransform below = where;
      isFree && (!sank || capsule.glide(below, physics::kOwnUp * (-20 * height), physics::kOwnUp)))
    return;
  for (int step = 1; step <= 40; ++step) {
    for (const glm::dvec3& way : {glm::dvec3(0, 0, 1), {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, physics::kOwnUp}) {
      physics::TravellerTransform tried = start;
      tried.centre += physics::outward(start, way * (step * height / 4));
      const glm::dvec3 centre = tried.centre;
      if (!capsule.squeezeOut(tried) || glm::distance(tried.centre, centre) > start.scale * height / 4) continue;
      where = std::move(tried);
      return;
    }
  }
}

}  // namespace

glm::dvec3 LookState::direction() const { return -rotationMatrix({pitch, yaw, 0})[2]; }

Player::Player(const physics::CollisionWorld& stage, physics::BroadPhase& crowd, const Spawn& spawn,
               const SpawnState& stance)
    : stage_(stage),
      crowd_(crowd),
      settings_(stage.geometry().level().settings.player),
      capsule_(stage, crowd, self_, settings_),
      climbOut_(settings_) {
  crowd_.add(self_);
  place(spawn, stance);
}

void Player::place(const Spawn& spawn, const SpawnState& stance) {
  physics::TravellerTransform& where = self_.where;
  where = {.site = &stage_.site(spawn.space), .scale = stance.scale, .crossings = where.crossings};
  where.ownGravity = stance.gravity;
  aim(spawn, stance);
  where.centre = spawn.position + physics::outward(where, physics::kOwnUp * (capsule_.height() / 2));
  findRoom(capsule_, where);

  physics::MoveState stride{where};
  self_.velocity = transformVector(where.warps, stance.velocity);
  if (glm::dot(physics::inward(where, self_.velocity), upright()) < 1e-9) {
    physics::CharacterController(capsule_, settings_, upright()).land(stride, capsule_.skin());
  }
  where = stride.where;
  footing_ = stride.footing;
  isWedged_ = false;
  rightingSpeed_ = 0;
  heightBefore_ = capsule_.height();
  eyeLag_ = {};
  climbOut_.stop();
  self_.beginTick();
  publish();
}

void Player::aim(const Spawn& spawn, const SpawnState& stance) {
  const glm::dmat3 frame = glm::mat3_cast(glm::rotation(physics::kOwnUp, glm::normalize(stance.up)));
  const glm::dmat3 view = frame * rotationMatrix(spawn.rotation);
  const glm::dvec3 angles = anglesOf(rotationMatrix(spawn.rotation));
  const glm::dmat3 looking = view * glm::transpose(rotationMatrix({angles.x, angles.y, 0}));
  // A pitch is a look up or down, unless it is what stands the player up in a space with another "down".
  const glm::dvec3 gravity = self_.where.gravity();
  const bool standsByPitch = glm::dot(view[1] - looking[1], gravity) < -1e-9;
  self_.where.turn = glm::quat_cast(standsByPitch ? view : looking);
  pitch_ = standsByPitch ? 0 : angles.x;
  yaw_ = standsByPitch ? 0 : angles.y;
}

void Player::walk(const glm::dvec2& direction) { walking_ = direction / std::max(1.0, glm::length(direction)); }

glm::dvec3 Player::upright() const {
  const glm::dvec3 gravity = physics::inward(self_.where, self_.where.gravity());
  return glm::length(gravity) > 1e-9 ? -glm::normalize(gravity) : physics::kOwnUp;
}

void Player::rightItself() {
  const glm::dvec3 up = upright();
  glm::dvec3 axis = glm::cross(physics::kOwnUp, up);
  const double angle = std::atan2(glm::length(axis), up.y);
  if (angle < 1e-9) {
    rightingSpeed_ = 0;
    return;
  }
  // Upside down, a roll keeps the view on what lies ahead.
  axis = up.y < -0.9999 ? glm::cross(glm::cross(up, rotationMatrix({0, yaw_, 0})[2]), up) : axis;
  rightingSpeed_ = std::min(rightingSpeed_ + kRightingAcceleration * kTick,
                            std::clamp(angle * kRightingPerRadianLeft, kSlowestRighting, kFastestRighting));
  physics::TravellerTransform turned = self_.where;
  turned.turn =
      glm::normalize(turned.turn * glm::angleAxis(std::min(angle, rightingSpeed_ * kTick), glm::normalize(axis)));
  if (!capsule_.squeezeOut(turned)) return;
  self_.where = std::move(turned);
}

void Player::bend() {
  const double lowest = std::min(settings_.crouchHeight, settings_.height);
  const double change = (settings_.height - lowest) * kTick / kSecondsToCrouch;
  heightBefore_ = capsule_.height();
  capsule_.resize(self_.where, std::clamp(heightBefore_ + (crouches_ ? -change : change), lowest, settings_.height));
  if (footing_) *footing_ -= (capsule_.height() - heightBefore_) / 2;
}

double Player::pace() const {
  if (crouches_ || capsule_.height() < settings_.height - 1e-6) return settings_.crouchSpeed;
  return runs_ ? std::max(settings_.runSpeed, settings_.walkSpeed) : settings_.walkSpeed;
}

void Player::steer(physics::MoveState& stride, const physics::CharacterController& gait, const glm::dvec3& up) {
  const glm::dvec3 heading = rotationMatrix({0, yaw_, 0}) * glm::dvec3(walking_.x, 0, -walking_.y);
  glm::dvec3 wish = gait.level(heading);
  if (glm::length(wish) > 1e-9) wish *= glm::length(heading) / glm::length(wish);
  const glm::dvec3 level = gait.level(stride.velocity);

  if (stride.footing) {
    stride.velocity =
        toward(level, wish * pace(), 2 * std::max(pace(), settings_.walkSpeed) / kSecondsToReverse * kTick);
  } else if (const double limit = kAirSpeedShare * settings_.walkSpeed;
             walking_ != glm::dvec2(0) && glm::length(level) <= limit * (1 + 1e-9)) {
    stride.velocity += toward(level, wish * limit, limit / kSecondsToAirSpeed * kTick) - level;
  }

  if (std::exchange(wantsJump_, false) && (stride.footing || isWedged_)) {
    const double gravity = glm::length(stride.where.gravity()) / stride.where.scale;
    // Falling takes off a whole tick's speed before the first step, which is half a tick's too much.
    const double speed = std::sqrt(2 * gravity * settings_.jumpHeight) + gravity * kTick / 2;
    stride.velocity = gait.level(stride.velocity) + up * speed;
    stride.footing.reset();
  }
}

void Player::tick() {
  self_.beginTick();
  const glm::dvec3 velocity = self_.velocity;
  capsule_.squeezeOut(self_.where);
  rightItself();
  bend();

  const glm::dvec3 up = upright();
  const physics::CharacterController gait(capsule_, settings_, up);
  physics::MoveState stride{self_.where, physics::inward(self_.where, transformVector(self_.where.warps, velocity)),
                            footing_};
  steer(stride, gait, up);
  if (!stride.footing) {
    stride.velocity = physics::inward(
        stride.where, physics::afterFalling(physics::outward(stride.where, stride.velocity), stride.where));
  }
  climbOut_.help(stride, capsule_, crouches_);
  const glm::dvec3 wanted = stride.velocity;
  if (stride.footing) {
    gait.walk(stride);
  } else {
    gait.fly(stride);
  }
  push(stride, wanted);

  self_.where = std::move(stride.where);
  self_.where.clearOf(capsule_.reach(self_.where));
  self_.velocity = physics::outward(self_.where, stride.velocity);
  // Under another gravity, what it stood on is no longer the ground.
  footing_ = glm::dot(up, upright()) > 0.99 ? stride.footing : std::nullopt;
  isWedged_ = stride.isWedged;
  if (self_.where.crossings != self_.before.crossings)
    climbOut_.noticeCrossing(self_.before, self_.where, self_.velocity);
  const double headroom = std::max(0.0, 1 - settings_.eyeHeight / settings_.height) * capsule_.height() / 2;
  eyeLag_ = {eyeLag_[1], std::clamp((eyeLag_[1] - stride.rise) * kEyeLagKept, -settings_.stepHeight, headroom)};
  publish();
}

void Player::shove(const glm::dvec3& step) {
  const glm::dvec3 velocity = physics::inward(self_.where, self_.velocity);
  capsule_.glide(self_.where, physics::inward(self_.where, step), upright());
  self_.velocity = physics::outward(self_.where, velocity);
  publish();
}

void Player::restore(const physics::Traveller& was) {
  self_ = was;
  publish();
}

bool Player::hasRoom() const {
  physics::TravellerTransform where = self_.where;
  return capsule_.squeezeOut(where) &&
         (where.crossings != self_.where.crossings ||
          glm::distance(where.centre, self_.where.centre) < capsule_.radius() * where.scale);
}

void Player::publish() {
  self_.hulls = {capsule_.hull(self_.where)};
  self_.windows = physics::regionsOf(self_.where, capsule_.reach(self_.where));
  crowd_.update(self_);
}

PlayerState Player::state() const {
  const physics::TravellerTransform& where = self_.where;
  const glm::dvec3 feet = where.centre - physics::outward(where, physics::kOwnUp * (capsule_.height() / 2));
  return {{where.site->space->id, feet, self_.velocity, where.scale, where.crossings},
          where.turn * physics::kOwnUp,
          where.turn * gaze().direction(),
          footing_.has_value(),
          capsule_.height() * where.scale,
          where.ownGravity};
}

LookState Player::gaze(double alpha) const {
  const double aboveCentre = (settings_.eyeHeight / settings_.height - 0.5) * height(alpha);
  return {physics::kOwnUp * (aboveCentre + glm::mix(eyeLag_[0], eyeLag_[1], alpha)), yaw_, pitch_};
}

PlayerEye Player::eye(double alpha) const {
  const physics::TravellerTransform where = physics::between(self_.before, self_.where, alpha);
  const glm::dmat4 pose = where.pose() * poseOf(gaze(alpha).eye, {pitch_, yaw_, 0});
  const physics::WarpedPoint seen = physics::sight(where, pose[3]);
  return {seen.site->space->id, seen.warp * pose, rotationOf(seen.warp) * (where.turn * physics::kOwnUp)};
}

}  // namespace limen::gameplay
