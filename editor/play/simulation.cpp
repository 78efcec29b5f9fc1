#include "editor/play/simulation.h"

#include "editor/level/warp.h"
#include "editor/play/bodies.h"
#include "editor/play/player.h"

namespace limen {
namespace {

/// Whether the body really passes through the gate that leads to this window, and does not only lie beside it.
bool passesInto(const play::RigidBody& body, const play::Whereabouts& where, const play::Window& window,
                const play::Window& parent) {
  const play::Gate& gate = *window.gate;
  const glm::dmat4 pose = parent.warp * where.pose();
  const glm::dvec3 inward = -gate.plane.normal * turnOf(pose);
  glm::dvec3 deepest(0);
  for (const play::Hull& hull : *body.shape) {
    for (const glm::dvec3& corner : hull.corners) {
      const glm::dvec3 point = corner + inward * hull.radius;
      if (glm::dot(point, inward) > glm::dot(deepest, inward)) deepest = point;
    }
  }
  const glm::dvec3 centre = pose[3];
  const glm::dvec3 tip = carryPoint(pose, deepest);
  const double height = gate.plane.distanceTo(centre);
  const double depth = -gate.plane.distanceTo(tip);
  return depth > kFlush * scaleOf(pose) && covers(gate.opening, glm::mix(centre, tip, height / (height + depth)));
}

void addPlacements(const play::RigidBody& body, double alpha, std::vector<BodyPlacement>& placements) {
  const play::Whereabouts where = play::between(body.before, body.where, alpha);
  const std::vector<play::Window> windows = play::windowsOf(where, body.reach(where));
  std::vector<std::optional<std::size_t>> placed(windows.size());
  for (std::size_t index = 0; index < windows.size(); ++index) {
    const play::Window& window = windows[index];
    BodyPlacement placement{body.object->id, window.site->space->id, window.warp * where.pose(), {}};
    if (window.gate) {
      if (!placed[window.parent] || !passesInto(body, where, window, windows[window.parent])) continue;
      placements[*placed[window.parent]].slices.push_back(window.gate->plane);
      placement.slices.push_back(window.gate->exit);
    }
    placed[index] = placements.size();
    placements.push_back(std::move(placement));
  }
}

}  // namespace

struct Simulation::Parts {
  Parts(Geometry geometry, const Spawn& spawn, const Stance& stance)
      : stage(std::move(geometry)), crowd(stage), bodies(stage, crowd), player(stage, crowd, spawn, stance) {}

  play::Stage stage;
  play::Crowd crowd;
  play::Bodies bodies;
  play::Player player;
  std::int64_t ticks = 0;
};

Simulation::Simulation(Geometry geometry, const Spawn& spawn, const Stance& stance)
    : parts_(std::make_unique<Parts>(std::move(geometry), spawn, stance)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::walk(const glm::dvec2& direction) { parts_->player.walk(direction); }
void Simulation::jump() { parts_->player.jump(); }
void Simulation::turn(double degrees) { parts_->player.turn(degrees); }
void Simulation::look(double degrees) { parts_->player.look(degrees); }

void Simulation::tick() {
  parts_->player.tick();
  parts_->bodies.tick();
  ++parts_->ticks;
}

const Geometry& Simulation::geometry() const { return parts_->stage.geometry(); }

double Simulation::seconds() const { return static_cast<double>(parts_->ticks) / kTicksPerSecond; }

PlayerState Simulation::player() const { return parts_->player.state(); }

std::vector<BodyState> Simulation::bodies() const {
  std::vector<BodyState> states;
  states.reserve(parts_->bodies.all().size());
  for (const play::RigidBody& body : parts_->bodies.all()) {
    const play::Whereabouts& where = body.where;
    states.push_back({{where.site->space->id, where.centre, body.velocity, where.scale, where.crossings},
                      body.object->id,
                      glm::mat3_cast(where.turn),
                      body.spin});
  }
  return states;
}

PlayerEye Simulation::eye(double alpha) const { return parts_->player.eye(std::clamp(alpha, 0.0, 1.0)); }

std::vector<BodyPlacement> Simulation::placements(double alpha) const {
  std::vector<BodyPlacement> placements;
  for (const play::RigidBody& body : parts_->bodies.all()) {
    addPlacements(body, std::clamp(alpha, 0.0, 1.0), placements);
  }
  return placements;
}

}  // namespace limen
