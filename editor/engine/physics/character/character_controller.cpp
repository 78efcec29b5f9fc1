#include "editor/engine/physics/character/character_controller.h"

#include "editor/engine/level/rules/walks.h"

namespace limen::physics {
namespace {

constexpr int kMaxSlides = 6;
/// Fractions of the step height to try. The smaller ones get over a sill under a low lintel.
constexpr std::array kStepUpFractions{1.0, 0.4, 0.12};

constexpr double kSamplesPerRadius = 6;  // of the search for the top of a low obstacle
constexpr double kMaxSamples = 40;

/// Projects the vector onto a surface, or onto the crease of two, so that it points into none of them.
glm::dvec3 clipVelocity(const glm::dvec3& vector, const std::vector<glm::dvec3>& normals) {
  const double tolerance = -1e-9 * glm::length(vector);
  const auto isFree = [&](const glm::dvec3& candidate) {
    return std::ranges::all_of(normals, [&](const auto& normal) { return glm::dot(candidate, normal) >= tolerance; });
  };
  if (isFree(vector)) return vector;
  for (const glm::dvec3& normal : normals) {
    const glm::dvec3 candidate = vector - normal * std::min(0.0, glm::dot(vector, normal));
    if (isFree(candidate)) return candidate;
  }
  for (std::size_t second = 1; second < normals.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const glm::dvec3 crease = glm::cross(normals[first], normals[second]);
      if (glm::length(crease) < 1e-6) continue;
      const glm::dvec3 candidate = crease * (glm::dot(vector, crease) / glm::dot(crease, crease));
      if (isFree(candidate)) return candidate;
    }
  }
  return {};
}

}  // namespace

double CharacterController::collideAndSlide(MoveState& state) const {
  const glm::dvec3 wanted = state.velocity;
  std::vector<glm::dvec3> walls;
  glm::dvec3 moved(0);
  glm::dvec3 step = wanted * kTick;
  double secondsLeft = kTick;
  for (int count = 0; count < kMaxSlides && glm::length(step) > 1e-12; ++count) {
    const auto hit = capsule_.sweep(state.transform, step, up_);
    moved += step * (hit ? hit->fraction : 1);
    if (!hit) break;
    secondsLeft *= 1 - hit->fraction;
    if (isWalkable(hit->normal, up_)) {
      step = state.velocity * secondsLeft;
      step -= up_ * (glm::dot(step, hit->normal) / glm::dot(up_, hit->normal));
      continue;
    }
    const glm::dvec3 wall = horizontal(hit->normal);
    walls.push_back(glm::length(wall) > 1e-3 ? glm::normalize(wall) : -glm::normalize(wanted));
    state.obstacles.push_back(*hit);
    state.obstacles.back().normal = walls.back();
    state.velocity = horizontal(clipVelocity(wanted, walls));
    step = state.velocity * secondsLeft;
  }
  state.rise += glm::dot(moved, up_);
  return glm::dot(moved, glm::normalize(wanted));
}

bool CharacterController::stepUp(MoveState& state, double lift, double minProgress) const {
  const double groundBefore = state.rise + *state.groundOffset;
  const auto ceiling = capsule_.sweep(state.transform, up_ * lift, up_);
  if (ceiling) lift *= ceiling->fraction;
  state.rise += lift;
  if (collideAndSlide(state) <= minProgress) return false;

  const double depth = lift + capsule_.skin();
  const double maxGroundOffset = groundBefore - state.rise + settings_.stepHeight + capsule_.skin();
  const TravellerTransform lifted = state.transform;
  const auto ground = capsule_.sweep(state.transform, -up_ * depth, up_);
  if (!ground || glm::dot(ground->point, up_) - depth * ground->fraction > maxGroundOffset) return false;
  state.rise -= depth * ground->fraction;
  state.groundOffset = glm::dot(ground->point, up_);
  return canStandOn(*ground) || leadsToWalkableTop(lifted, *ground, depth, maxGroundOffset);
}

bool CharacterController::leadsToWalkableTop(TravellerTransform lifted, const SweepHit& slope, double depth,
                                             double maxGroundOffset) const {
  // A light body is pushed along, not climbed.
  if (slope.body && slope.body->mass <= settings_.carryMass) return false;
  if (glm::length(horizontal(slope.normal)) < 1e-3) return false;
  const double sampleStep = settings_.radius / kSamplesPerRadius;
  const glm::dvec3 ahead = -glm::normalize(horizontal(slope.normal)) * sampleStep;
  const auto samples = static_cast<int>(std::min((settings_.radius + settings_.stepHeight) / sampleStep, kMaxSamples));
  for (int sample = 0; sample <= samples; ++sample) {
    const bool isStopped = capsule_.sweep(lifted, ahead, up_).has_value();
    TravellerTransform lowered = lifted;
    const auto ground = capsule_.sweep(lowered, -up_ * depth, up_);
    if (!ground || glm::dot(ground->point, up_) - depth * ground->fraction > maxGroundOffset) return false;
    if (canStandOn(*ground)) return true;
    if (isStopped) return false;
  }
  return false;
}

bool CharacterController::hasGroundAhead(const MoveState& state) const {
  if (glm::length(state.velocity) < 1e-9) return false;
  TravellerTransform ahead = state.transform;
  capsule_.sweep(ahead, glm::normalize(state.velocity) * settings_.radius, up_);
  const auto ground = capsule_.sweep(ahead, -up_ * (settings_.stepHeight + capsule_.skin()), up_);
  return ground && canStandOn(*ground);
}

bool CharacterController::snapToGround(MoveState& state, double depth) const {
  TravellerTransform below = state.transform;
  const auto ground = capsule_.sweep(below, -up_ * depth, up_);
  state.groundOffset.reset();
  if (!ground) return false;
  const double drop = depth * ground->fraction;
  // At a ledge, stay on the ground if there is a next step below (stairs); otherwise fall.
  if (!isWalkable(ground->normal, up_) && !(ground->isLedge && (drop < capsule_.skin() || hasGroundAhead(state)))) {
    return false;
  }
  state.transform = std::move(below);
  state.rise -= drop;
  state.groundOffset = glm::dot(ground->point, up_);
  return true;
}

void CharacterController::moveOnGround(MoveState& state) const {
  state.velocity = horizontal(state.velocity);
  const double wanted = glm::length(state.velocity) * kTick;
  if (wanted > 1e-12) {
    const MoveState start = state;
    const double distance = collideAndSlide(state);
    for (const double fraction : kStepUpFractions) {
      if (state.obstacles.empty()) break;
      MoveState attempt = start;
      if (!stepUp(attempt, fraction * (settings_.stepHeight + capsule_.skin()), distance + wanted * 1e-3)) continue;
      state = std::move(attempt);
      return;
    }
  }
  snapToGround(state, std::max(settings_.stepHeight, 2 * wanted) + capsule_.skin());
}

void CharacterController::moveInAir(MoveState& state) const {
  const glm::dvec3 wanted = state.velocity;
  std::vector<glm::dvec3> surfaces;
  double secondsLeft = kTick;
  bool landed = false;
  for (int count = 0; count < kMaxSlides && glm::length(state.velocity) * secondsLeft > 1e-12; ++count) {
    glm::dvec3 deltaVelocity(0);
    const auto hit =
        capsule_.sweep(state.transform, state.velocity * secondsLeft, up_, count == 0 ? &deltaVelocity : nullptr);
    state.velocity += deltaVelocity;
    if (!hit) break;
    secondsLeft *= 1 - hit->fraction;
    const bool isGround = isWalkable(hit->normal, up_);
    landed |= isGround;
    if (!isGround) state.obstacles.push_back(*hit);
    surfaces.push_back(hit->normal);
    // Landing on a slope does not turn the fall into a slide.
    state.velocity = clipVelocity(landed ? horizontal(wanted) : wanted, surfaces);
  }
  state.isWedged = surfaces.size() > 1 && glm::dot(wanted, up_) < 0 && glm::dot(state.velocity, up_) > -1e-3;
  if (!landed) return;
  state.velocity = horizontal(state.velocity);
  snapToGround(state, std::max(settings_.stepHeight, capsule_.skin()));
  state.rise = 0;
}

}  // namespace limen::physics
