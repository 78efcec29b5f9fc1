// Simulation's input, tick and state. Rendering queries are in simulation_interpolation.cpp and debug_lines.cpp.
#include "editor/engine/gameplay/simulation_impl.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

// In the player's scale.
constexpr double kFallBeforeRespawn = 30;
constexpr double kDriftBeforeRespawn = 100;
constexpr double kWarningDistance = 0.3;

/// In player heights. A button further away gets no prompt, so that the crosshair gives no hidden one away.
constexpr double kPromptRange = 4 * kUseRange;

/// Whether the player is past everything in its space and cannot come back. Never true in an empty space.
bool hasLeftLevel(const physics::Traveller& player, const Spawn& spawn) {
  const physics::TravellerTransform& transform = player.transform;
  Aabb bounds = transform.space->bounds;
  if (bounds.empty()) return false;
  if (spawn.space == transform.space->id) bounds.include(spawn.position);
  for (const physics::GravityVolume& volume : transform.space->gravityVolumes) bounds.include(volume.bounds);
  // Nothing leaves along an axis that wraps.
  const Lattice& lattice = transform.space->lattice;
  const glm::dvec3 gravity = lattice.withoutPeriodicAxes(transform.gravity());
  if (glm::length(gravity) < 1e-6)
    return !bounds.grown(kDriftBeforeRespawn * transform.scale)
                .contains(bounds.centre() + lattice.withoutPeriodicAxes(transform.centre - bounds.centre()));
  const glm::dvec3 down = glm::normalize(gravity);
  const double lowest = glm::dot(bounds.centre(), down) + glm::dot(bounds.size(), glm::abs(down)) / 2;
  return glm::dot(transform.centre, down) > lowest + kFallBeforeRespawn * transform.scale &&
         glm::dot(player.velocity, down) > 0;
}

void addScaleLimitNotices(const std::string& who, double scale, const std::vector<physics::CollisionRegion>& regions,
                          std::set<std::string>& notices) {
  for (const physics::CollisionRegion& region : regions) {
    for (const physics::CollisionRegion::Opening& opening : region.openings) {
      const physics::PortalSide& side = *opening.side;
      if (!side.exitSpace || side.isOpenFor(scale * scaleOf(region.warp))) continue;
      notices.insert(who + " cannot get any " + (side.scale > 1 ? "larger" : "smaller") + ", so this portal is closed");
    }
  }
}

}  // namespace

Simulation::Simulation(Geometry geometry, const Spawn& spawn, const SpawnState& spawnState)
    : impl_(std::make_unique<Impl>(std::move(geometry), spawn, spawnState)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::walk(const glm::dvec2& direction) { impl_->world.player.walk(direction); }
void Simulation::run(bool runs) { impl_->world.player.run(runs); }
void Simulation::crouch(bool crouches) { impl_->world.player.crouch(crouches); }
void Simulation::jump() { impl_->world.player.jump(); }
void Simulation::turn(double degrees) { impl_->world.player.addYaw(degrees); }
void Simulation::look(double degrees) { impl_->world.player.addPitch(degrees); }
void Simulation::throwHeld() { impl_->world.grabber.throwHeld(); }

void Simulation::fire(GunPortal end) {
  const Result<> result = impl_->gun.fire(end);
  impl_->shotError = result ? "" : result.error().cause;
  if (!result) impl_->world.notices.insert(impl_->shotError);
}

void Simulation::grab() {
  const std::optional<AimedButton> button = impl_->rules.aimedButton();
  GrabController& grabber = impl_->world.grabber;
  if (button && button->isInReach()) {
    impl_->rules.press(button->object->id);
    impl_->lastPress = {button->object->id, button->push, seconds()};
  } else if (grabber.held()) {
    grabber.drop();
  } else if (grabber.aimedBody()) {
    grabber.pickUp();
  } else if (const std::optional<glm::dvec3> down = impl_->world.wallAhead()) {
    impl_->world.player.turnGravity(*down);
  }
}

Prompt Simulation::prompt() const {
  const std::optional<AimedButton> button = impl_->rules.aimedButton();
  const GrabController& grabber = impl_->world.grabber;
  if (button && button->isInReach())
    return {Crosshair::usable, button->object->label().empty() ? "Press" : button->object->label()};
  if (grabber.held()) return {Crosshair::holding, "Drop"};
  if (const std::optional<AimedBody> aimed = grabber.aimedBody()) {
    const std::string& label = aimed->body->object->label();
    if (aimed->isTooHeavy) return {Crosshair::unusable, "Too heavy"};
    return {Crosshair::usable, label.empty() ? "Pick up" : label};
  }
  if (button && button->distance < kPromptRange) return {Crosshair::unusable, "Out of reach"};
  return impl_->world.wallAhead() ? Prompt{Crosshair::usable, "Walk on this"} : Prompt();
}

void Simulation::setViewExtent(const glm::dvec2& extent) { impl_->world.viewExtent = extent; }

void Simulation::movePlayer(const Spawn& spawn, const SpawnState& spawnState) {
  impl_->world.grabber.drop();
  impl_->world.player.teleport(spawn, spawnState);
}

void Simulation::tick() {
  World& world = impl_->world;
  world.step();
  impl_->gun.followMovers();
  impl_->rules.tick();
  ++impl_->ticks;
  if (!hasLeftLevel(world.player.traveller(), world.checkpoint)) return;
  world.notices.insert(std::string("You left the level, and are back at the ") +
                       (world.checkpoint == impl_->start ? "start" : "checkpoint"));
  ++impl_->respawns;
  impl_->rules.followCheckpointVolume();
  movePlayer(world.checkpoint, world.checkpointState);
}

const RuleState& Simulation::ruleState() const { return impl_->rules.state(); }
const std::string& Simulation::shotError() const { return impl_->shotError; }
const std::optional<ButtonPress>& Simulation::lastPress() const { return impl_->lastPress; }
bool Simulation::playerTouches(const Volume& volume) const {
  return touchesVolume(impl_->world.player.traveller(), impl_->world.current(volume));
}

const Geometry& Simulation::geometry() const { return impl_->world.geometry; }

double Simulation::seconds() const { return static_cast<double>(impl_->ticks) / kTicksPerSecond; }

PlayerState Simulation::player() const {
  PlayerState state = impl_->world.player.state();
  if (const physics::RigidBody* held = impl_->world.grabber.held()) state.heldBody = held->object->id;
  state.respawns = impl_->respawns;
  return state;
}

std::vector<BodyState> Simulation::bodies() const {
  std::vector<BodyState> states;
  states.reserve(impl_->world.bodies.all().size());
  for (const physics::RigidBody& body : impl_->world.bodies.all()) {
    if (body.absent) continue;
    const physics::TravellerTransform& transform = body.transform;
    const glm::dvec3 origin = body.objectPose()[3];
    const TravellerState state{transform.space->id, origin, body.velocity, transform.scale, transform.crossings};
    states.push_back({state, body.object->id, glm::mat3_cast(transform.rotation), body.angularVelocity});
  }
  return states;
}

std::vector<std::string> Simulation::takeNotices() {
  std::set<std::string> notices = std::exchange(impl_->world.notices, {});
  const physics::TravellerTransform& transform = impl_->world.player.traveller().transform;
  const physics::SweptBounds nearby = impl_->world.player.capsule().sweptBounds(transform, {}, kWarningDistance);
  addScaleLimitNotices("You", transform.scale, physics::regionsOf(transform, nearby), notices);
  for (const physics::RigidBody& body : impl_->world.bodies.all()) {
    if (!body.asleep) addScaleLimitNotices("That object", body.transform.scale, body.regions, notices);
  }
  if (transform.solidPortal) notices.insert("This portal is solid until you walk off it. Crouch to drop back in");
  return {notices.begin(), notices.end()};
}

}  // namespace limen::gameplay
