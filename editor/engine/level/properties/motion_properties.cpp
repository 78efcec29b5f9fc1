// The properties of movers and of rigid bodies.
#include "editor/engine/level/properties/property_builder.h"

namespace limen::inline level {
namespace {

bool canBeMover(const Object& object) { return !object.body(); }
bool hasPathAsMover(const Object& object) { return canBeMover(object) && object.path(); }
bool runsByItself(const Object& object) { return canBeMover(object) && object.hasSpinOrPath(); }
bool isBody(const Object& object) { return object.body().has_value(); }
bool isHinged(const Object& object) { return object.body() && object.hinge(); }

}  // namespace

// clang-format off

PropertyRows objectMotionRows() {
  return {
    PropertyBuilder("pivot", "Pivot", "The point that it turns, spins or is hinged about, along its own axes from its position.")
        .field(&ObjectData::pivot).position(),
    PropertyBuilder("spin", "Spin", "Turns it for ever in play, about its own axes.").field(&ObjectData::spin).range(-3600, 3600, "°/s").when(canBeMover),
    PropertyBuilder("paused", "Paused", "Its spin and its path wait until a rule resumes them.").field(&ObjectData::paused).when(runsByItself),
    PropertyBuilder("path", "Path", "Moves it in play from its position through waypoints.").section(&ObjectData::path).when(canBeMover),
    PropertyBuilder("path.points", "Waypoints", "The waypoints, along its own axes from its position.")
        .field(&ObjectData::path, &Path::points).position().atMost(256).when(hasPathAsMover),
    PropertyBuilder("path.mode", "Mode", "What it does at the last waypoint: go back the same way, go straight to the start, or stop.")
        .choice({"back-and-forth", "loop", "once"}, &ObjectData::path, &Path::mode).when(hasPathAsMover),
    PropertyBuilder("path.speed", "Speed", "Its average speed between waypoints.").field(&ObjectData::path, &Path::speed).range(0.001, 1000, "m/s").when(hasPathAsMover),
    PropertyBuilder("path.wait", "Wait", "How long it stands at each waypoint, and back at the start.").field(&ObjectData::path, &Path::wait).range(0, 86400, "s").when(hasPathAsMover),
    PropertyBuilder("path.ease", "Ease", "Whether it leaves each waypoint slowly, arrives slowly, or both.")
        .choice(easeWords(), &ObjectData::path, &Path::ease).when(hasPathAsMover),
  };
}

PropertyRows bodyRows() {
  return {
    PropertyBuilder("body", "Rigid body", "Lets it fall, be pushed and travel through portals.")
        .section(&ObjectData::body).when(hasSurface),
    PropertyBuilder("body.mass", "Mass", "The body's mass.").field(&ObjectData::body, &Body::mass).range(kMinPositive, 1e9, "kg"),
    PropertyBuilder("body.velocity", "Velocity", "The body's velocity when play starts.")
        .field(&ObjectData::body, &Body::velocity).range(-1e4, 1e4, "m/s"),
    PropertyBuilder("body.friction", "Friction", "The coefficient of friction; 0 is frictionless.")
        .field(&ObjectData::body, &Body::friction).range(0, 100),
    PropertyBuilder("body.bounce", "Bounce", "Restitution: the fraction of its speed that the body keeps in a bounce.")
        .field(&ObjectData::body, &Body::bounce).range(0, 1),
    PropertyBuilder("body.rolling_resistance", "Rolling resistance", "Slows its rolling. A ball stays at rest on a slope whose gradient is less than this.")
        .field(&ObjectData::body, &Body::rollingResistance).range(0, 1),
    PropertyBuilder("hinge", "Hinge", "Lets the body only turn about its pivot, like a door or a seesaw. The hinge follows the body's parent.")
        .section(&ObjectData::hinge).when(isBody),
    PropertyBuilder("hinge.axis", "Axis", "Which of its own axes it turns about.").choice({"x", "y", "z"}, &ObjectData::hinge, &Hinge::axis).when(isHinged),
    PropertyBuilder("hinge.limits", "Limits", "The least and the greatest angle from its pose in the level, with 0 between them. The whole range lets it go round.")
        .field(&ObjectData::hinge, &Hinge::limits).range(-180, 180, "°").when(isHinged),
    PropertyBuilder("hinge.friction", "Friction", "The torque that it takes to turn the hinge.").field(&ObjectData::hinge, &Hinge::friction).range(0, 1e9, "N·m").when(isHinged),
  };
}

// clang-format on

}  // namespace limen::inline level
