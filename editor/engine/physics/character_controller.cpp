#include "editor/engine/physics/character_controller.h"

#include "editor/engine/level/walks.h"

namespace limen::physics {
namespace {

constexpr int kMaxSlides = 6;
/// Shares of the step height. The lower ones get over a sill under a low lintel.
constexpr std::array kLifts{1.0, 0.4, 0.12};

/// How finely, and how often at most, the top of a low obstacle is looked for.
constexpr double kProbesPerRadius = 6;
constexpr double kMaxProbes = 40;

/// The nearest vector that runs into none of the surfaces.
glm::dvec3 along(const glm::dvec3& vector, const std::vector<glm::dvec3>& normals) {
  const double tolerance = -1e-9 * glm::length(vector);
  const auto isFree = [&](const glm::dvec3& option) {
    return std::ranges::all_of(normals,
                               [&](const glm::dvec3& normal) { return glm::dot(option, normal) >= tolerance; });
  };
  if (isFree(vector)) return vector;
  for (const glm::dvec3& normal : normals) {
    const glm::dvec3 option = vector - normal * std::min(0.0, glm::dot(vector, normal));
    if (isFree(option)) return option;
  }
  for (std::size_t second = 1; second < normals.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const glm::dvec3 crease = glm::cross(normals[first], normals[second]);
      if (glm::length(crease) < 1e-6) continue;
      const glm::dvec3 option = crease * (glm::dot(vector, crease) / glm::dot(crease, crease));
      if (isFree(option)) return option;
    }
  }
  return {};
}

}  // namespace

double CharacterController::slide(MoveState& stride) const {
  const glm::dvec3 wanted = stride.velocity;
  std::vector<glm::dvec3> walls;
  glm::dvec3 made(0);
  glm::dvec3 step = wanted * kTick;
  double secondsLeft = kTick;
  for (int count = 0; count < kMaxSlides && glm::length(step) > 1e-12; ++count) {
    const auto bump = capsule_.glide(stride.where, step, up_);
    made += step * (bump ? bump->fraction : 1);
    if (!bump) break;
    secondsLeft *= 1 - bump->fraction;
    if (isWalkable(bump->normal, up_)) {
      step = stride.velocity * secondsLeft;
      step -= up_ * (glm::dot(step, bump->normal) / glm::dot(up_, bump->normal));
      continue;
    }
    const glm::dvec3 wall = level(bump->normal);
    walls.push_back(glm::length(wall) > 1e-3 ? glm::normalize(wall) : -glm::normalize(wanted));
    stride.obstacles.push_back(*bump);
    stride.obstacles.back().normal = walls.back();
    stride.velocity = level(along(wanted, walls));
    step = stride.velocity * secondsLeft;
  }
  stride.rise += glm::dot(made, up_);
  return glm::dot(made, glm::normalize(wanted));
}

bool CharacterController::climb(MoveState& stride, double lift, double distanceToBeat) const {
  const double groundBefore = stride.rise + *stride.footing;
  const auto ceiling = capsule_.glide(stride.where, up_ * lift, up_);
  if (ceiling) lift *= ceiling->fraction;
  stride.rise += lift;
  if (slide(stride) <= distanceToBeat) return false;

  const double depth = lift + capsule_.skin();
  const double highestFooting = groundBefore - stride.rise + settings_.stepHeight + capsule_.skin();
  const TravellerTransform lifted = stride.where;
  const auto ground = capsule_.glide(stride.where, -up_ * depth, up_);
  if (!ground || glm::dot(ground->point, up_) - depth * ground->fraction > highestFooting) return false;
  stride.rise -= depth * ground->fraction;
  stride.footing = glm::dot(ground->point, up_);
  return canStandOn(*ground) || leadsToFoothold(lifted, *ground, depth, highestFooting);
}

bool CharacterController::leadsToFoothold(TravellerTransform lifted, const SweepHit& flank, double depth,
                                          double highestFooting) const {
  // A light body is pushed along, not climbed.
  if (flank.body && flank.body->mass <= settings_.carryMass) return false;
  if (glm::length(level(flank.normal)) < 1e-3) return false;
  const double probeStep = settings_.radius / kProbesPerRadius;
  const glm::dvec3 ahead = -glm::normalize(level(flank.normal)) * probeStep;
  const auto probes = static_cast<int>(std::min((settings_.radius + settings_.stepHeight) / probeStep, kMaxProbes));
  for (int probe = 0; probe <= probes; ++probe) {
    const bool isStopped = capsule_.glide(lifted, ahead, up_).has_value();
    TravellerTransform lowered = lifted;
    const auto ground = capsule_.glide(lowered, -up_ * depth, up_);
    if (!ground || glm::dot(ground->point, up_) - depth * ground->fraction > highestFooting) return false;
    if (canStandOn(*ground)) return true;
    if (isStopped) return false;
  }
  return false;
}

bool CharacterController::hasGroundAhead(const MoveState& stride) const {
  if (glm::length(stride.velocity) < 1e-9) return false;
  TravellerTransform probe = stride.where;
  capsule_.glide(probe, glm::normalize(stride.velocity) * settings_.radius, up_);
  const auto ground = capsule_.glide(probe, -up_ * (settings_.stepHeight + capsule_.skin()), up_);
  return ground && canStandOn(*ground);
}

bool CharacterController::land(MoveState& stride, double depth) const {
  TravellerTransform below = stride.where;
  const auto ground = capsule_.glide(below, -up_ * depth, up_);
  stride.footing.reset();
  if (!ground) return false;
  const double drop = depth * ground->fraction;
  // Rolling off a ledge is following the stairs down where there is a next step, and falling where there is none.
  if (!isWalkable(ground->normal, up_) && !(ground->isLedge && (drop < capsule_.skin() || hasGroundAhead(stride)))) {
    return false;
  }
  stride.where = std::move(below);
  stride.rise -= drop;
  stride.footing = glm::dot(ground->point, up_);
  return true;
}

void CharacterController::walk(MoveState& stride) const {
  stride.velocity = level(stride.velocity);
  const double wanted = glm::length(stride.velocity) * kTick;
  if (wanted > 1e-12) {
    const MoveState start = stride;
    const double distance = slide(stride);
    for (const double share : kLifts) {
      if (stride.obstacles.empty()) break;
      MoveState stepping = start;
      if (!climb(stepping, share * (settings_.stepHeight + capsule_.skin()), distance + wanted * 1e-3)) continue;
      stride = std::move(stepping);
      return;
    }
  }
  land(stride, std::max(settings_.stepHeight, 2 * wanted) + capsule_.skin());
}

void CharacterController::fly(MoveState& stride) const {
  const glm::dvec3 wanted = stride.velocity;
  std::vector<glm::dvec3> surfaces;
  double secondsLeft = kTick;
  bool landed = false;
  for (int count = 0; count < kMaxSlides && glm::length(stride.velocity) * secondsLeft > 1e-12; ++count) {
    glm::dvec3 kick(0);
    const auto bump = capsule_.glide(stride.where, stride.velocity * secondsLeft, up_, count == 0 ? &kick : nullptr);
    stride.velocity += kick;
    if (!bump) break;
    secondsLeft *= 1 - bump->fraction;
    if (isWalkable(bump->normal, up_)) {
      landed = true;
    } else {
      stride.obstacles.push_back(*bump);
    }
    surfaces.push_back(bump->normal);
    // Landing on a slope does not turn the fall into a slide.
    stride.velocity = along(landed ? level(wanted) : wanted, surfaces);
  }
  stride.isWedged = surfaces.size() > 1 && glm::dot(wanted, up_) < 0 && glm::dot(stride.velocity, up_) > -1e-3;
  if (!landed) return;
  stride.velocity = level(stride.velocity);
  land(stride, std::max(settings_.stepHeight, capsule_.skin()));
  stride.rise = 0;
}

}  // namespace limen::physics
