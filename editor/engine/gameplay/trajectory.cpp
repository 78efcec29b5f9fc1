#include "editor/engine/gameplay/trajectory.h"

#include "editor/engine/gameplay/player.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/physics/dynamics/rigid_body_system.h"

namespace limen::gameplay {
namespace {

glm::dvec3 launchVelocityOf(const Probe& probe) { return -rotationMatrix(probe.rotation)[2] * probe.speed; }

Object ballOf(const Probe& probe) {
  Object ball;
  ball.space = probe.space;
  ball.edit().shape = Shape::sphere;
  ball.position = probe.position;
  ball.edit().size = glm::dvec3(probe.diameter);
  ball.edit().body = Body{.velocity = launchVelocityOf(probe), .bounce = probe.bounce};
  return ball;
}

void appendPoint(Trajectory& path, const physics::Traveller& traveller) {
  const physics::TravellerTransform& transform = traveller.transform;
  const glm::dvec3 from = transformPoint(transform.tickWarp, traveller.previous.centre);
  if (transform.crossings != traveller.previous.crossings) {
    const physics::PortalSide& side = *transform.lastSide;
    const glm::dvec3 exit = transform.space->lattice.nearestCopy(transformPoint(side.warp, side.pose[3]), from);
    const Plane plane = Plane::through(exit, side.exitPlane.normal);
    const double behind = std::max(0.0, -plane.distanceTo(from));
    const double ahead = std::max(kEpsilon, plane.distanceTo(transform.centre));
    const glm::dvec3 crossing = glm::mix(from, transform.centre, behind / (behind + ahead));
    path.legs.back().points.push_back(transformPoint(glm::inverse(transform.tickWarp), crossing));
    path.legs.push_back({transform.space->id, {crossing}});
  } else if (!transform.cellShifts.empty()) {
    path.legs.push_back({transform.space->id, {from}});
  }
  path.legs.back().points.push_back(transform.centre);
}

/// `tick` simulates one tick, and returns End::timeUp to continue.
template <class Tick>
Trajectory recordPath(const physics::Traveller& traveller, double seconds, const Tick& tick) {
  Trajectory path{{{traveller.transform.space->id, {traveller.transform.centre}}}};
  path.speed = glm::length(traveller.velocity);
  for (auto count = ticksIn(seconds); count > 0 && path.end == Trajectory::End::timeUp; --count) {
    path.end = tick();
    path.seconds += kTick;
    if (path.end != Trajectory::End::landed) path.speed = glm::length(traveller.velocity);
    appendPoint(path, traveller);
  }
  path.endPose = traveller.transform.pose();
  return path;
}

}  // namespace

Trajectory simulateProbe(const Geometry& geometry, const Probe& probe) {
  using End = Trajectory::End;
  const physics::CollisionWorld collisionWorld(geometry, true);
  physics::BroadPhase broadPhase(collisionWorld);
  if (probe.traveller == ProbeTraveller::ball) {
    const Object object = ballOf(probe);
    physics::RigidBodySystem bodies(collisionWorld, broadPhase, {{&object}});
    return recordPath(bodies.all()[0], probe.seconds, [&] {
      bodies.solve();
      bodies.planSteps();
      bodies.integrate();
      return bodies.all()[0].asleep ? End::atRest : End::timeUp;
    });
  }

  SpawnState spawnState{.velocity = launchVelocityOf(probe)};
  const glm::dvec3 gravity = collisionWorld.space(probe.space).gravity;
  if (glm::length(gravity) > 1e-9) spawnState.up = -gravity;
  Player player(collisionWorld, broadPhase, {probe.space, probe.position}, spawnState);
  // A player who starts on the ground keeps running until it is airborne.
  const PlayerSettings& settings = geometry.level().settings.player;
  const glm::dvec3 input = physics::toLocal(player.traveller().transform, spawnState.velocity) /
                           std::max({settings.runSpeed, settings.walkSpeed, kEpsilon});
  player.run(true);
  bool hasFlown = false;
  return recordPath(player.traveller(), probe.seconds, [&] {
    hasFlown |= !player.state().onGround;
    player.walk(hasFlown ? glm::dvec2(0) : glm::dvec2(input.x, -input.z));
    player.tick();
    return hasFlown && player.state().onGround ? End::landed : End::timeUp;
  });
}

}  // namespace limen::gameplay
