#include "editor/engine/physics/character/platform_motion.h"

#include "editor/engine/level/rules/walks.h"
#include "editor/engine/physics/collision/colliders.h"
#include "editor/engine/physics/dynamics/contacts.h"

namespace limen::physics {
namespace {

/// The solver cannot hold up a load that is much heavier than the body under it.
constexpr double kMaxMassRatio = 40;
// In metres a second, at scale 1.
constexpr double kMinLaunchSpeed = 1;
constexpr double kMinMoverLaunchSpeed = 4.5;  // so that a lift can stop or turn back without throwing the player
constexpr double kMinSlipSpeed = 1e-3;

constexpr int kMaxCastPasses = 6;
constexpr int kMaxProjections = 24;

glm::dvec3 withoutPart(const glm::dvec3& vector, const glm::dvec3& direction) {
  return vector - direction * glm::dot(vector, direction);
}

glm::dvec3 stepOf(const SurfaceContact& contact) {
  return transformPoint(contact.motion, contact.point) - contact.point;
}

/// The step nearest to `wanted` within the limits, by projected Gauss–Seidel. It breaks them if they conflict.
template <class Limit>
glm::dvec3 solveStep(glm::dvec3 wanted, std::vector<Limit>& limits) {
  for (Limit& limit : limits) limit.push = 0;
  for (int pass = 0; pass < kMaxProjections; ++pass) {
    for (Limit& limit : limits) {
      const double change = std::max(-limit.push, limit.minStep - glm::dot(wanted, limit.contact.normal));
      limit.push += change;
      wanted += limit.contact.normal * change;
    }
  }
  return wanted;
}

}  // namespace

MovingTransform PlatformMotion::Ground::motionAt(const glm::dvec3& velocity, const glm::dvec3& angularVelocity) const {
  if (!body) return motion;
  return {glm::dmat4(1), (motion * MovingTransform{glm::dmat4(1), body->motionAt(velocity, angularVelocity)}).motion()};
}

PlatformMotion::PlatformMotion(const CollisionWorld& collisionWorld, const BroadPhase& broadPhase,
                               const CharacterCapsule& capsule, Traveller& player, double mass)
    : collisionWorld_(collisionWorld), broadPhase_(broadPhase), capsule_(capsule), player_(player), mass_(mass) {
  const glm::dvec3 halfSize(capsule.radius(), capsule.height() / 2, capsule.radius());
  proxy_.shape = std::make_shared<const BodyShape>(BodyShape{.halfSize = halfSize});
}

void PlatformMotion::reset() {
  groundVelocity_ = slip_ = lead_ = {};
  turnRate_ = landingSpeed_ = 0;
  proxy_.cachedContacts.clear();
}

std::optional<PlatformMotion::Ground> PlatformMotion::findGround(const glm::dvec3& up) const {
  const TravellerTransform& transform = player_.transform;
  const std::vector<CollisionRegion> regions =
      regionsOf(transform, capsule_.sweptBounds(transform, {}, capsule_.skin()));
  const ConvexShape capsule = capsule_.shape(transform);
  std::optional<Ground> ground;
  double bestScore = 0;
  const auto consider = [&](const ConvexShape& shape, Ground candidate, const Neighbour* neighbour) {
    const Separation gap = separationOf(capsule, {}, shape);
    // Of two surfaces at the same height, the one that moves carries the player.
    const double score = glm::dot(gap.normal, up) + (candidate.motion.next ? 1e-6 : 0);
    if (gap.distance > capsule_.skin() * transform.scale / 2 || score <= bestScore) return;
    if (neighbour && !neighbour->sharesPoint(transform, gap.point)) return;
    bestScore = score;
    candidate.point = gap.point;
    ground = candidate;
  };
  for (const Collider& collider : Colliders(collisionWorld_, regions))
    consider(*collider.shape, {.motion = collider.motion ? collider.motion->transform : MovingTransform()}, nullptr);
  for (const Neighbour& neighbour : broadPhase_.findNeighbours(player_, regions)) {
    if (neighbour.traveller == proxy_.heldBody) continue;
    for (const ConvexShape& shape : neighbour.shapes())
      consider(shape, {{}, neighbour.warp, static_cast<const RigidBody*>(neighbour.traveller)}, &neighbour);
  }
  return ground;
}

void PlatformMotion::followPortals(const glm::dmat4& warp, const glm::dvec3& velocity,
                                   const glm::dvec3& angularVelocity) {
  groundVelocity_ = transformVector(warp, groundVelocity_) + velocity;
  slip_ = transformVector(warp, slip_);
  lead_ = transformVector(warp, lead_);
  const glm::dvec3 gravity = player_.transform.gravity();
  if (gravity != glm::dvec3(0)) turnRate_ -= glm::dot(angularVelocity, glm::normalize(gravity));
}

glm::dvec3 PlatformMotion::afterOwnMove(const std::optional<glm::dvec3>& groundUp, const glm::dvec3& fallVelocity) {
  const TravellerTransform& transform = player_.transform;
  followPortals(transform.tickWarp, transform.portalVelocity, transform.portalAngularVelocity);
  const glm::dvec3 before = groundVelocity_;
  const glm::dvec3 change = adoptGround(groundUp);
  const bool hasLanded = groundUp && fallVelocity != glm::dvec3(0);
  landingSpeed_ = hasLanded ? std::max(0.0, glm::dot(groundVelocity_ - before - fallVelocity, *groundUp)) : 0;
  return change;
}

glm::dvec3 PlatformMotion::adoptGround(const std::optional<glm::dvec3>& groundUp) {
  if (!groundUp) {
    groundVelocity_ += std::exchange(slip_, {});
    return {};
  }
  glm::dvec3 velocity(0);
  if (const std::optional<Ground> ground = findGround(*groundUp)) {
    const RigidBody* body = ground->body;
    velocity =
        (body ? ground->motionAt(body->velocity, body->angularVelocity) : ground->motion).velocityOf(ground->point);
  }
  return withoutPart(std::exchange(groundVelocity_, velocity) - velocity, *groundUp);
}

CharacterProxy& PlatformMotion::prepareProxy(const std::optional<glm::dvec3>& groundUp, const Traveller* heldBody) {
  proxy_.heldBody = heldBody;
  ground_ = groundUp ? findGround(*groundUp) : std::nullopt;
  proxy_.index = player_.index;
  proxy_.transform = player_.transform;
  proxy_.shapes = player_.shapes;
  proxy_.ownVelocity = player_.velocity - velocity();
  proxy_.groundUp = groundUp;
  proxy_.hasGravity = ground_.has_value();
  proxy_.groundBody = ground_ ? ground_->body : nullptr;
  proxy_.mass = mass_;
  proxy_.velocity = velocity();
  if (const RigidBody* body = ground_ ? ground_->body : nullptr) {
    const double size = body->transform.scale * scaleOf(ground_->motion.now) / player_.transform.scale;
    proxy_.mass = std::min(mass_, kMaxMassRatio * body->mass * size * size * size);
    proxy_.velocity -= *groundUp * landingSpeed_;
  } else if (ground_) {
    proxy_.velocity = ground_->motion.velocityOf(ground_->point) + slip_;
  }
  proxy_.kinematicMargin = std::min(proxy_.transform.space->maxStep, capsule_.radius() * proxy_.transform.scale);
  SweptBounds bounds = capsule_.sweptBounds(proxy_.transform);
  bounds.radius += proxy_.contactMargin();
  bounds.step = proxy_.predictedVelocity() * kTick;
  proxy_.regions = regionsOf(proxy_.transform, bounds);
  return proxy_;
}

void PlatformMotion::planVelocity() {
  const double scale = player_.transform.scale;
  if (!proxy_.groundUp) {
    plan_ = {proxy_.isSolved ? proxy_.solved.velocity : groundVelocity_, {}, turnRate_};
    return;
  }
  const glm::dvec3& up = *proxy_.groundUp;
  plan_ = {};
  if (ground_) {
    const RigidBody* body = ground_->body;
    const MovingTransform motion =
        body ? ground_->motionAt(body->solved.velocity, body->solved.angularVelocity) : ground_->motion;
    plan_.groundVelocity = motion.velocityOf(ground_->point);
    plan_.turnRate = glm::dot(motion.angularVelocityOf(), up);
  }
  if (ground_ && !ground_->body) {
    const glm::dvec3 lead = lead_ + groundVelocity_ - plan_.groundVelocity + player_.transform.gravity() * kTick;
    if (glm::dot(lead, up) > kMinMoverLaunchSpeed * scale) {
      plan_ = {plan_.groundVelocity + lead, {}, turnRate_, true};
      return;
    }
    if (glm::dot(lead, up) > 0) plan_.lead = lead;
  }
  if (!proxy_.isSolved) {
    const double speed = glm::length(slip_);
    if (speed > 0) plan_.slip = slip_ * std::max(0.0, 1 - kMaxPushForce / mass_ * kTick * scale / speed);
    return;
  }
  const glm::dvec3 relative = proxy_.solved.velocity - plan_.groundVelocity;
  plan_.isLaunched = proxy_.groundBody && glm::dot(relative, up) > kMinLaunchSpeed * scale;
  if (plan_.isLaunched) {
    plan_.groundVelocity = proxy_.solved.velocity;
  } else if (glm::length(withoutPart(relative, up)) > kMinSlipSpeed * scale) {
    plan_.slip = withoutPart(relative, up);
  }
}

std::vector<CollisionRegion> PlatformMotion::planStep(double margin) {
  const TravellerTransform& transform = player_.transform;
  const glm::dvec3 wanted = (plan_.groundVelocity + plan_.slip) * kTick;
  SweptBounds bounds = capsule_.sweptBounds(transform, toLocal(transform, wanted), capsule_.skin());
  bounds.radius += margin;
  std::vector<CollisionRegion> regions = regionsOf(transform, bounds);
  const Colliders colliders(collisionWorld_, regions);
  const ConvexShape capsule = capsule_.shape(transform, capsule_.skin());
  const double clearance = capsule_.skin() * transform.scale;

  plan_.step = wanted;
  plan_.limits.clear();
  if (wanted == glm::dvec3(0) && std::ranges::none_of(colliders, &Collider::motion)) return regions;
  // An obstacle becomes a limit only if the step hits it, or a corner that the player passes would stop it.
  std::vector<Collider> untouched = colliders.all();
  const auto addIfHit = [&](const Collider& collider) {
    Separation gap = separationOf(capsule, {}, *collider.shape);
    const glm::dvec3 relative = plan_.step - collider.stepAt(gap.point);
    if (gap.distance > 1.5 * clearance) {
      const auto impact = castShape(capsule, relative, *collider.shape, clearance, capsule_.tolerance(transform));
      if (!impact) return false;
      gap = impact->gap;
      gap.distance = clearance - glm::dot(gap.normal, relative) * impact->fraction;
    }
    const SurfaceMotion surface = collider.motion ? *collider.motion : SurfaceMotion();
    const SurfaceContact contact{gap.point, gap.normal, surface.transform.nextOrNow(), surface.body};
    plan_.limits.push_back(
        {contact, glm::dot(gap.normal, stepOf(contact)) + clearance - gap.distance - capsule_.tolerance(transform)});
    return true;
  };
  for (int pass = 0; pass < kMaxCastPasses && std::erase_if(untouched, addIfHit) > 0; ++pass)
    plan_.step = solveStep(wanted, plan_.limits);
  return regions;
}

std::optional<Crush> PlatformMotion::plan() {
  planVelocity();
  const glm::dvec3 wanted = (plan_.groundVelocity + plan_.slip) * kTick;
  if (wanted == glm::dvec3(0) && !collisionWorld_.hasKinematicBodies()) return {};
  std::vector<CollisionRegion> regions = planStep(0);
  // A step that has been deflected may reach further obstacles.
  const double clearance = capsule_.skin() * player_.transform.scale;
  if (const double deflection = glm::distance(plan_.step, wanted); deflection > clearance)
    regions = planStep(2 * deflection);

  std::vector<SurfaceContact> contacts;
  double excess = 0;
  for (const StepLimit& limit : plan_.limits) {
    if (limit.push > 0) contacts.push_back(limit.contact);
    excess = std::max(excess, limit.minStep - glm::dot(plan_.step, limit.contact.normal));
  }
  std::optional<Crush> crush = excess > clearance / 2 ? findClosingPair(contacts) : std::nullopt;
  if (crush) addPortalCarriers(regions, *crush);
  return crush;
}

PlatformMotion::Result PlatformMotion::apply(const glm::dvec3& up) {
  TravellerTransform& transform = player_.transform;
  glm::dvec3 own = proxy_.ownVelocity;
  groundVelocity_ = plan_.groundVelocity;
  slip_ = plan_.slip;
  lead_ = plan_.lead;
  turnRate_ = plan_.turnRate;
  if (!proxy_.isSolved) proxy_.cachedContacts.clear();
  Result result{plan_.isLaunched};
  for (const StepLimit& limit : plan_.limits) {
    if (limit.push <= 0) continue;
    const glm::dvec3& normal = limit.contact.normal;
    const glm::dvec3 surfaceVelocity = stepOf(limit.contact) / kTick;
    if (proxy_.groundUp) {
      slip_ -= withoutPart(normal, up) * std::min(0.0, glm::dot(normal, slip_));
      continue;
    }
    groundVelocity_ -= normal * std::min(0.0, glm::dot(normal, own + groundVelocity_ - surfaceVelocity));
    result.mayHaveLanded = result.mayHaveLanded || isWalkable(normal, up);
  }
  if (turnRate_ != 0) {
    const glm::dquat turn = glm::angleAxis(turnRate_ * kTick, up);
    transform.rotation = glm::normalize(turn * transform.rotation);
    if (proxy_.groundUp) own = turn * own;
  }

  // The portals that it has already crossed in this tick have moved since.
  transform.recomputeTickWarp();
  transform.portalVelocity = transform.portalAngularVelocity = {};
  const MoveResult moved = moveCentre(transform, plan_.step, {.withPortalMotion = true});
  followPortals(moved.warp, transform.portalVelocity, transform.portalAngularVelocity);
  player_.velocity = transformVector(moved.warp, own) + velocity();
  return result;
}

}  // namespace limen::physics
