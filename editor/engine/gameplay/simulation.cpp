// Running a simulation. What is drawn of it is in simulation_drawing.cpp.
#include "editor/engine/gameplay/simulation_impl.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::gameplay {
namespace {

// In the player's scale.
constexpr double kFallBeforeRespawn = 30;
constexpr double kDriftBeforeRespawn = 100;
constexpr double kWarningDistance = 0.3;

/// Whether it is beyond everything in its space, and nothing can bring it back. In an empty space it stays.
bool hasLeftLevel(const physics::Traveller& player, const Spawn& spawn) {
  const physics::TravellerTransform& where = player.where;
  Aabb bounds = where.site->bounds;
  if (bounds.empty()) return false;
  if (spawn.space == where.site->space->id) bounds.include(spawn.position);
  if (glm::length(where.gravity()) < 1e-9)
    return !bounds.grown(kDriftBeforeRespawn * where.scale).contains(where.centre);
  const glm::dvec3 down = glm::normalize(where.gravity());
  const double lowest = glm::dot(bounds.centre(), down) + glm::dot(bounds.size(), glm::abs(down)) / 2;
  return glm::dot(where.centre, down) > lowest + kFallBeforeRespawn * where.scale &&
         glm::dot(player.velocity, down) > 0;
}

void addRefusals(const std::string& who, double scale, const std::vector<physics::CollisionRegion>& windows,
                 std::set<std::string>& notices) {
  for (const physics::CollisionRegion& window : windows) {
    for (const physics::CollisionRegion::Opening& opening : window.openings) {
      const physics::PortalSide& gate = *opening.gate;
      if (!gate.beyond || gate.opensFor(scale * scaleOf(window.warp))) continue;
      notices.insert(inQuotes(gate.portal->id) + " is closed to " + who + ": beyond it the scale would be " +
                     (gate.scale > 1 ? "above the limit of 64" : "below the limit of 1/64"));
    }
  }
}

}  // namespace

Simulation::Simulation(Geometry geometry, const Spawn& spawn, const SpawnState& stance)
    : parts_(std::make_unique<Impl>(std::move(geometry), spawn, stance)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::walk(const glm::dvec2& direction) { parts_->world.player.walk(direction); }
void Simulation::run(bool runs) { parts_->world.player.run(runs); }
void Simulation::crouch(bool crouches) { parts_->world.player.crouch(crouches); }
void Simulation::jump() { parts_->world.player.jump(); }
void Simulation::turn(double degrees) { parts_->world.player.turn(degrees); }
void Simulation::look(double degrees) { parts_->world.player.look(degrees); }
void Simulation::throwHeld() { parts_->world.hands.throwHeld(); }

void Simulation::fire(GunEnd end) {
  const Result<> placed = parts_->gun.fire(end);
  parts_->refusedShot = placed ? "" : placed.error().cause;
  if (!placed) parts_->world.notices.insert(parts_->refusedShot);
}

void Simulation::grab() {
  if (parts_->director.press()) return;
  if (parts_->world.hands.held()) {
    parts_->world.hands.drop();
  } else if (const Result<> picked = parts_->world.hands.pickUp(); !picked) {
    parts_->world.notices.insert(picked.error().cause);
  }
}

void Simulation::movePlayer(const Spawn& spawn, const SpawnState& stance) {
  parts_->world.hands.drop();
  parts_->world.player.place(spawn, stance);
}

void Simulation::tick() {
  World& world = parts_->world;
  world.player.tick();
  world.hands.pull();
  world.bodies.tick();
  world.hands.follow();
  parts_->director.tick();
  ++parts_->ticks;
  if (!hasLeftLevel(world.player.self(), world.checkpoint)) return;
  world.notices.insert("You left the level, out of " + inQuotes(player().space) + ", and are back at the " +
                       (world.checkpoint == parts_->start ? "start" : "checkpoint"));
  ++parts_->respawns;
  movePlayer(world.checkpoint, world.checkpointStance);
}

const RuleState& Simulation::story() const { return parts_->director.story(); }
const std::string& Simulation::refusedShot() const { return parts_->refusedShot; }
Id Simulation::buttonAhead() const { return parts_->director.buttonAhead(); }
bool Simulation::playerTouches(const Volume& volume) const { return touches(parts_->world.player.self(), volume); }

const Geometry& Simulation::geometry() const { return parts_->world.geometry; }

double Simulation::seconds() const { return static_cast<double>(parts_->ticks) / kTicksPerSecond; }

PlayerState Simulation::player() const {
  PlayerState state = parts_->world.player.state();
  if (const physics::RigidBody* held = parts_->world.hands.held()) state.holding = held->object->id;
  state.respawns = parts_->respawns;
  return state;
}

std::vector<BodyState> Simulation::bodies() const {
  std::vector<BodyState> states;
  states.reserve(parts_->world.bodies.all().size());
  for (const physics::RigidBody& body : parts_->world.bodies.all()) {
    if (body.absent) continue;
    const physics::TravellerTransform& where = body.where;
    states.push_back({{where.site->space->id, transformPoint(where.pose(), body.origin), body.velocity, where.scale,
                       where.crossings},
                      body.object->id,
                      glm::mat3_cast(where.turn),
                      body.spin});
  }
  return states;
}

std::vector<std::string> Simulation::takeNotices() {
  std::set<std::string> notices = std::exchange(parts_->world.notices, {});
  const physics::TravellerTransform& where = parts_->world.player.self().where;
  addRefusals("you", where.scale,
              physics::regionsOf(where, parts_->world.player.capsule().reach(where, {}, kWarningDistance)), notices);
  for (const physics::RigidBody& body : parts_->world.bodies.all()) {
    if (!body.asleep) addRefusals(inQuotes(body.object->id), body.where.scale, body.windows, notices);
  }
  if (where.lid) notices.insert(inQuotes(where.lid->id) + " bears you until you walk off it. Crouch to drop back in");
  return {notices.begin(), notices.end()};
}

}  // namespace limen::gameplay
