#include "editor/engine/gameplay/player.h"

#include <glm/gtx/quaternion.hpp>

#include "editor/engine/level/warp.h"
#include "editor/engine/physics/dynamics/contacts.h"

namespace limen::gameplay {
namespace {

constexpr double kSecondsToReverse = 0.09;
/// Air control works only below this fraction of the walking speed, which it reaches in kSecondsToAirSpeed.
constexpr double kAirSpeedFraction = 0.35;
constexpr double kSecondsToAirSpeed = 0.15;
constexpr double kSecondsToCrouch = 0.15;
constexpr double kEyeLagDecay = 0.87;  // factor per tick

// Aligning with gravity, in radians and seconds. The rotation accelerates, then slows in proportion to the angle left.
constexpr double kAlignAcceleration = 60;
constexpr double kMaxAlignSpeed = 7;
constexpr double kMinAlignSpeed = 0.3;
constexpr double kAlignGain = 10;

glm::dvec3 moveToward(const glm::dvec3& from, const glm::dvec3& to, double maxDistance) {
  const double distance = glm::distance(from, to);
  return distance <= maxDistance ? to : from + (to - from) * (maxDistance / distance);
}

/// Pushes the bodies that stopped the player, and keeps up with whatever moves away. `platformVelocity` is local.
void pushObstacles(physics::MoveState& state, const glm::dvec3& wanted, const glm::dvec3& platformVelocity) {
  std::vector<const physics::Traveller*> pushed;
  for (const physics::SweepHit& hit : state.obstacles) {
    if (hit.body && std::ranges::count(pushed, hit.body) > 0) continue;
    // Speeds are in the player's own scale, toward the obstacle, and relative to the platform.
    const double playerSpeed = -glm::dot(wanted, hit.normal);
    double speed = -glm::dot(hit.surfaceVelocity - platformVelocity, hit.normal);
    if (hit.body) {
      pushed.push_back(hit.body);
      const double scale = scaleOf(hit.toBody.now);
      const glm::dvec3 direction = rotationOf(hit.toBody.now) * -hit.normal;
      const double platformSpeed = glm::dot(hit.toBody.velocityOf(hit.point, platformVelocity), direction);
      const double before = physics::push(
          static_cast<physics::RigidBody&>(*hit.body), transformPoint(hit.toBody.now, hit.point), direction,
          platformSpeed + playerSpeed * scale, physics::kMaxPushForce * kTick * scale * scale * scale * scale);
      speed = (before - platformSpeed) / scale;
    } else if (speed <= 0) {
      continue;
    }
    const double followSpeed = std::min(speed, playerSpeed) + glm::dot(state.velocity, hit.normal);
    state.velocity -= hit.normal * std::max(0.0, followSpeed);
  }
}

/// Depenetrating from a wide pillar may push the capsule down through the floor. If that leaves nothing below it, use
/// the nearest free position to a side or above instead.
void moveToFreeSpot(const physics::CharacterCapsule& capsule, physics::TravellerTransform& transform) {
  const physics::TravellerTransform start = transform;
  const double height = capsule.height();
  const bool isFree = capsule.depenetrate(transform);
  const bool sank =
      transform.crossings == start.crossings &&
      physics::toLocal(start, start.space->lattice.wrapped(transform.centre - start.centre)).y < -height / 4;
  if (physics::TravellerTransform below = transform;
      isFree && (!sank || capsule.sweep(below, physics::kLocalUp * (-20 * height), physics::kLocalUp)))
    return;
  for (int step = 1; step <= 40; ++step) {
    for (const glm::dvec3& direction : {glm::dvec3(0, 0, 1), {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, physics::kLocalUp}) {
      physics::TravellerTransform candidate = start;
      candidate.centre += physics::fromLocal(start, direction * (step * height / 4));
      const glm::dvec3 centre = candidate.centre;
      if (!capsule.depenetrate(candidate) ||
          glm::length(start.space->lattice.wrapped(candidate.centre - centre)) > start.scale * height / 4)
        continue;
      transform = std::move(candidate);
      return;
    }
  }
}

}  // namespace

glm::dvec3 LookState::direction() const { return -rotationMatrix({pitch, yaw, 0})[2]; }

Player::Player(const physics::CollisionWorld& collisionWorld, physics::BroadPhase& broadPhase, const Spawn& spawn,
               const SpawnState& spawnState)
    : collisionWorld_(collisionWorld),
      broadPhase_(broadPhase),
      settings_(collisionWorld.geometry().level().settings.player),
      capsule_(collisionWorld, broadPhase, traveller_, settings_),
      floorAssist_(settings_),
      platform_(collisionWorld, broadPhase, capsule_, traveller_, settings_.mass) {
  broadPhase_.add(traveller_);
  teleport(spawn, spawnState);
}

void Player::teleport(const Spawn& spawn, const SpawnState& spawnState) {
  physics::TravellerTransform& transform = traveller_.transform;
  transform = {
      .space = &collisionWorld_.space(spawn.space), .scale = spawnState.scale, .crossings = transform.crossings};
  transform.carriedGravity = spawnState.gravity;
  transform.keepsGravity = settings_.walksOnWalls;
  transform.centre = spawn.position + glm::normalize(spawnState.up) * (capsule_.height() * transform.scale / 2);
  setOrientation(spawn, spawnState);
  transform.centre = spawn.position + physics::fromLocal(transform, physics::kLocalUp * (capsule_.height() / 2));
  moveToFreeSpot(capsule_, transform);
  physics::wrapCentre(transform);

  physics::MoveState state{transform};
  traveller_.velocity = transformVector(transform.tickWarp, spawnState.velocity);
  if (glm::dot(physics::toLocal(transform, traveller_.velocity), gravityUp()) < 1e-9) {
    physics::CharacterController(capsule_, settings_, gravityUp()).snapToGround(state, capsule_.skin());
  }
  transform = state.transform;
  groundOffset_ = state.groundOffset;
  isWedged_ = false;
  alignSpeed_ = 0;
  previousHeight_ = capsule_.height();
  eyeLag_ = {};
  floorAssist_.stop();
  platform_.reset();
  traveller_.beginTick();
  updateBroadPhase();
}

void Player::setOrientation(const Spawn& spawn, const SpawnState& spawnState) {
  const glm::dmat3 frame = glm::mat3_cast(glm::rotation(physics::kLocalUp, glm::normalize(spawnState.up)));
  const glm::dmat3 view = frame * rotationMatrix(spawn.rotation);
  const glm::dvec3 angles = eulerAnglesOf(rotationMatrix(spawn.rotation));
  const glm::dmat3 looking = view * glm::transpose(rotationMatrix({angles.x, angles.y, 0}));
  // The spawn's pitch normally goes to the camera. It goes to the capsule if that aligns the capsule better with
  // gravity.
  const glm::dvec3 gravity = traveller_.transform.gravity();
  const bool pitchesCapsule = glm::dot(view[1] - looking[1], gravity) < -1e-9;
  traveller_.transform.rotation = glm::quat_cast(pitchesCapsule ? view : looking);
  pitch_ = pitchesCapsule ? 0 : angles.x;
  yaw_ = pitchesCapsule ? 0 : angles.y;
}

void Player::walk(const glm::dvec2& direction) { moveInput_ = direction / std::max(1.0, glm::length(direction)); }

void Player::turnGravity(const glm::dvec3& down) {
  physics::TravellerTransform& transform = traveller_.transform;
  const glm::dvec3 gravity = transform.rotation * down * (glm::length(transform.gravity()) / transform.scale);
  const bool isUsual = glm::distance(gravity, transform.space->gravity) < 1e-6;
  transform.carriedGravity = isUsual ? std::nullopt : std::optional(gravity);
  groundOffset_.reset();
}

glm::dvec3 Player::gravityUp() const {
  const glm::dvec3 gravity = physics::toLocal(traveller_.transform, traveller_.transform.gravity());
  return glm::length(gravity) > 1e-9 ? -glm::normalize(gravity) : physics::kLocalUp;
}

std::optional<glm::dvec3> Player::groundUp() const {
  return groundOffset_ ? std::optional(traveller_.transform.rotation * gravityUp()) : std::nullopt;
}

void Player::alignWithGravity() {
  const glm::dvec3 up = gravityUp();
  glm::dvec3 axis = glm::cross(physics::kLocalUp, up);
  const double angle = std::atan2(glm::length(axis), up.y);
  if (angle < 1e-9) {
    alignSpeed_ = 0;
    return;
  }
  // Exactly upside down, any axis would do. Rotate about the view direction, so that the heading is kept.
  axis = up.y < -0.9999 ? glm::cross(glm::cross(up, rotationMatrix({0, yaw_, 0})[2]), up) : axis;
  alignSpeed_ = std::min(alignSpeed_ + kAlignAcceleration * kTick,
                         std::clamp(angle * kAlignGain, kMinAlignSpeed, kMaxAlignSpeed));
  physics::TravellerTransform rotated = traveller_.transform;
  rotated.rotation =
      glm::normalize(rotated.rotation * glm::angleAxis(std::min(angle, alignSpeed_ * kTick), glm::normalize(axis)));
  if (capsule_.depenetrate(rotated)) traveller_.transform = std::move(rotated);
}

void Player::updateCrouch() {
  const double minHeight = std::min(settings_.crouchHeight, settings_.height);
  const double change = (settings_.height - minHeight) * kTick / kSecondsToCrouch;
  previousHeight_ = capsule_.height();
  capsule_.resize(traveller_.transform,
                  std::clamp(previousHeight_ + (crouches_ ? -change : change), minHeight, settings_.height));
  if (groundOffset_) *groundOffset_ -= (capsule_.height() - previousHeight_) / 2;
}

double Player::targetSpeed() const {
  if (crouches_ || capsule_.height() < settings_.height - 1e-6) return settings_.crouchSpeed;
  return runs_ ? std::max(settings_.runSpeed, settings_.walkSpeed) : settings_.walkSpeed;
}

void Player::applyInput(physics::MoveState& state, const physics::CharacterController& controller,
                        const glm::dvec3& up) {
  const glm::dvec3 heading = rotationMatrix({0, yaw_, 0}) * glm::dvec3(moveInput_.x, 0, -moveInput_.y);
  glm::dvec3 wish = controller.horizontal(heading);
  if (glm::length(wish) > 1e-9) wish *= glm::length(heading) / glm::length(wish);
  const glm::dvec3 horizontal = controller.horizontal(state.velocity);

  if (state.groundOffset) {
    state.velocity = moveToward(horizontal, wish * targetSpeed(),
                                2 * std::max(targetSpeed(), settings_.walkSpeed) / kSecondsToReverse * kTick);
  } else if (const double limit = kAirSpeedFraction * settings_.walkSpeed;
             moveInput_ != glm::dvec2(0) && glm::length(horizontal) <= limit * (1 + 1e-9)) {
    state.velocity += moveToward(horizontal, wish * limit, limit / kSecondsToAirSpeed * kTick) - horizontal;
  }

  if (std::exchange(wantsJump_, false) && (state.groundOffset || isWedged_)) {
    const double gravity = glm::length(state.transform.gravity()) / state.transform.scale;
    // Gravity removes a whole tick's speed before the first step, which is half a tick's too much.
    const double speed = std::sqrt(2 * gravity * settings_.jumpHeight) + gravity * kTick / 2;
    state.velocity = controller.horizontal(state.velocity) + up * speed;
    state.groundOffset.reset();
  }
}

void Player::tick() {
  traveller_.beginTick();
  capsule_.depenetrate(traveller_.transform);
  alignWithGravity();
  updateCrouch();

  const glm::dvec3 up = gravityUp();
  const physics::CharacterController controller(capsule_, settings_, up);
  const auto toLocal = [&](const glm::dvec3& velocity) {
    return physics::toLocal(traveller_.transform, transformVector(traveller_.transform.tickWarp, velocity));
  };
  physics::MoveState state{traveller_.transform, toLocal(traveller_.velocity - platform_.velocity()), groundOffset_};
  applyInput(state, controller, up);
  if (!state.groundOffset) {
    state.velocity = physics::toLocal(
        state.transform, physics::withGravity(physics::fromLocal(state.transform, state.velocity), state.transform));
  }
  floorAssist_.apply(state, capsule_, crouches_);
  const glm::dvec3 wanted = state.velocity;
  const bool wasInAir = !state.groundOffset;
  wasInAir ? controller.moveInAir(state) : controller.moveOnGround(state);
  pushObstacles(state, wanted, toLocal(platform_.velocity()));

  traveller_.transform = std::move(state.transform);
  traveller_.velocity = physics::fromLocal(traveller_.transform, state.velocity);
  groundOffset_ = state.groundOffset;
  isWedged_ = state.isWedged;
  finishMove(up, traveller_.previous.crossings, traveller_.velocity);
  traveller_.velocity +=
      platform_.afterOwnMove(groundUp(), wasInAir ? physics::fromLocal(traveller_.transform, wanted) : glm::dvec3(0));
  traveller_.velocity += platform_.velocity();
  const double headroom = std::max(0.0, 1 - settings_.eyeHeight / settings_.height) * capsule_.height() / 2;
  eyeLag_ = {eyeLag_[1], std::clamp((eyeLag_[1] - state.rise) * kEyeLagDecay, -settings_.stepHeight, headroom)};
  updateBroadPhase();
}

void Player::finishMove(const glm::dvec3& up, int crossingsBefore, const glm::dvec3& ownVelocity) {
  traveller_.transform.pruneSides(capsule_.sweptBounds(traveller_.transform));
  // Under another gravity, what it stood on is no longer the ground.
  if (glm::dot(up, gravityUp()) <= 0.99) groundOffset_.reset();
  if (traveller_.transform.crossings != crossingsBefore)
    floorAssist_.onCrossing(traveller_.previous, traveller_.transform, ownVelocity);
}

physics::CharacterProxy& Player::prepareProxy(const physics::Traveller* heldBody) {
  return platform_.prepareProxy(groundUp(), heldBody);
}

void Player::applyPlatformMotion() {
  const glm::dvec3 up = gravityUp();
  const int crossings = traveller_.transform.crossings;
  const physics::PlatformMotion::Result result = platform_.apply(traveller_.transform.rotation * up);
  finishMove(up, crossings, traveller_.velocity - platform_.velocity());
  if (result.isLaunched) groundOffset_.reset();
  if (result.mayHaveLanded) {
    physics::MoveState state{traveller_.transform};
    if (physics::CharacterController(capsule_, settings_, gravityUp()).snapToGround(state, capsule_.skin()) &&
        state.transform.crossings == traveller_.transform.crossings) {
      groundOffset_ = state.groundOffset;
      glm::dvec3 own = traveller_.velocity - platform_.velocity();
      own += platform_.adoptGround(groundUp()) - *groundUp() * glm::dot(own, *groundUp());
      traveller_.velocity = own + platform_.velocity();
    }
  }
  updateBroadPhase();
}

bool Player::hasRoom() const {
  physics::TravellerTransform transform = traveller_.transform;
  return capsule_.depenetrate(transform) &&
         (transform.crossings != traveller_.transform.crossings ||
          glm::length(transform.space->lattice.wrapped(transform.centre - traveller_.transform.centre)) <
              capsule_.radius() * transform.scale);
}

void Player::updateBroadPhase() {
  traveller_.shapes = {capsule_.shape(traveller_.transform)};
  traveller_.regions = physics::regionsOf(traveller_.transform, capsule_.sweptBounds(traveller_.transform));
  broadPhase_.update(traveller_);
}

PlayerState Player::state() const {
  const physics::TravellerTransform& transform = traveller_.transform;
  const glm::dvec3 feet = transform.centre - physics::fromLocal(transform, physics::kLocalUp * (capsule_.height() / 2));
  return {{transform.space->id, feet, traveller_.velocity, transform.scale, transform.crossings},
          transform.rotation * physics::kLocalUp,
          transform.rotation * lookState().direction(),
          groundOffset_.has_value(),
          capsule_.height() * transform.scale,
          transform.carriedGravity};
}

LookState Player::lookState(double alpha) const {
  const double aboveCentre = (settings_.eyeHeight / settings_.height - 0.5) * height(alpha);
  return {physics::kLocalUp * (aboveCentre + glm::mix(eyeLag_[0], eyeLag_[1], alpha)), yaw_, pitch_};
}

PlayerEye Player::eye(double alpha) const {
  const physics::TravellerTransform transform = physics::interpolate(traveller_.previous, traveller_.transform, alpha);
  const glm::dmat4 pose = transform.pose() * poseOf(lookState(alpha).eye, {pitch_, yaw_, 0});
  const physics::WarpedPoint warped = physics::traceToPoint(transform, pose[3]);
  return {warped.space->id, warped.warp * pose, rotationOf(warped.warp) * (transform.rotation * physics::kLocalUp)};
}

}  // namespace limen::gameplay
