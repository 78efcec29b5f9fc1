#include "editor/engine/gameplay/trajectory.h"

#include "editor/engine/gameplay/player.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/physics/rigid_body_system.h"

namespace limen::gameplay {
namespace {

glm::dvec3 launchOf(const Probe& probe) { return -rotationMatrix(probe.rotation)[2] * probe.speed; }

Object ballOf(const Probe& probe) {
  Object ball;
  ball.space = probe.space;
  ball.shape = Shape::sphere;
  ball.position = probe.position;
  ball.size = glm::dvec3(probe.diameter);
  ball.body = Body{.velocity = launchOf(probe), .bounce = probe.bounce};
  return ball;
}

void extend(Trajectory& path, const physics::Traveller& traveller) {
  const physics::TravellerTransform& where = traveller.where;
  if (where.crossings != traveller.before.crossings) {
    const glm::dvec3 from = transformPoint(where.warps, traveller.before.centre);
    const double behind = std::max(0.0, -where.lastGate->exit.distanceTo(from));
    const double ahead = std::max(kEpsilon, where.lastGate->exit.distanceTo(where.centre));
    const glm::dvec3 crossing = glm::mix(from, where.centre, behind / (behind + ahead));
    path.legs.back().points.push_back(transformPoint(glm::inverse(where.warps), crossing));
    path.legs.push_back({where.site->space->id, {crossing}});
  }
  path.legs.back().points.push_back(where.centre);
}

/// `tick` plays one, and says whether the path has ended.
template <class Tick>
Trajectory follow(const physics::Traveller& traveller, double seconds, const Tick& tick) {
  Trajectory path{{{traveller.where.site->space->id, {traveller.where.centre}}}};
  path.speed = glm::length(traveller.velocity);
  for (auto count = std::llrint(seconds * kTicksPerSecond); count > 0 && path.end == Trajectory::End::timeUp; --count) {
    path.end = tick();
    path.seconds += kTick;
    if (path.end != Trajectory::End::landed) path.speed = glm::length(traveller.velocity);
    extend(path, traveller);
  }
  path.endPose = traveller.where.pose();
  return path;
}

}  // namespace

Trajectory trace(const Geometry& geometry, const Probe& probe) {
  using End = Trajectory::End;
  const physics::CollisionWorld stage(geometry, true);
  physics::BroadPhase crowd(stage);
  if (probe.traveller == ProbeTraveller::ball) {
    const Object object = ballOf(probe);
    physics::RigidBodySystem bodies(stage, crowd, {&object});
    return follow(bodies.all()[0], probe.seconds, [&] {
      bodies.tick();
      return bodies.all()[0].asleep ? End::atRest : End::timeUp;
    });
  }

  SpawnState stance{.velocity = launchOf(probe)};
  const glm::dvec3 gravity = stage.site(probe.space).space->gravity;
  if (glm::length(gravity) > 1e-9) stance.up = -gravity;
  Player player(stage, crowd, {probe.space, probe.position}, stance);
  // One that starts on the ground runs on until it has left it.
  const PlayerSettings& settings = geometry.level().settings.player;
  const glm::dvec3 pace = physics::inward(player.self().where, stance.velocity) /
                          std::max({settings.runSpeed, settings.walkSpeed, kEpsilon});
  player.run(true);
  bool hasFlown = false;
  return follow(player.self(), probe.seconds, [&] {
    hasFlown |= !player.state().onGround;
    player.walk(hasFlown ? glm::dvec2(0) : glm::dvec2(pace.x, -pace.z));
    player.tick();
    return hasFlown && player.state().onGround ? End::landed : End::timeUp;
  });
}

}  // namespace limen::gameplay
