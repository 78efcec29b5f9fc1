#include "editor/edits/door_edits.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/naming.h"
#include "editor/edits/rule_edits.h"
#include "editor/edits/transform/transform.h"

namespace limen::inline edits {
namespace {

// In metres, for a player of the default height.
constexpr double kDoorThickness = 0.1;
constexpr double kLiftThickness = 0.2;
constexpr double kLiftSpeed = 1.5;
constexpr glm::dvec3 kWallButtonSize{0.25, 0.25, 0.08};
constexpr glm::dvec3 kPostButtonSize{0.2, 1.1, 0.2};

constexpr double kDoorSeconds = 0.8;
constexpr double kApproachDoorSeconds = 0.5;

double playerScaleOf(const Level& level) { return level.settings.player.height / PlayerSettings().height; }

Ref addBox(Level& level, Object object, const Material& material, const glm::dmat4& pose) {
  if (!level.materials.contains(material.id)) level.materials.put(material);
  object.edit().material = material.id;
  object.edit().size = roundNoise(object.size());
  setPose(object, pose);
  return addObject(level, std::move(object));
}

Object boxOf(const Id& id, const Id& space, const Id& parent, const glm::dvec3& size, const std::string& label) {
  Object box;
  box.id = id;
  box.space = space;
  box.parent = parent;
  box.edit().size = size;
  box.edit().label = label;
  return box;
}

void addRuleOn(Level& level, const std::string& name, const Trigger& trigger, const Action& action) {
  Rule rule;
  rule.id = uniqueId(level, Kind::rule, name);
  rule.when = trigger;
  rule.then = {action};
  level.rules.put(std::move(rule));
}

void addRuleOnPress(Level& level, const Ref& button, const Action& action) {
  addRuleOn(level, "on-" + button.key, {.event = Event::press, .object = button.key}, action);
}

void toggleOnPress(Level& level, const Ref& button, Action motion) {
  motion.as<MotionAction>()->toggles = true;
  addRuleOnPress(level, button, motion);
}

/// The same motion, back to the pose in the level.
Action returnOf(Action motion) {
  if (auto* move = motion.as<MoveAction>()) move->offset = {};
  if (auto* turn = motion.as<TurnAction>()) turn->angles = {};
  return motion;
}

Ref addPostButton(Level& level, const Id& space, const Id& parent, const glm::dmat4& ground, const std::string& label) {
  const glm::dvec3 size = kPostButtonSize * playerScaleOf(level);
  return addBox(level, boxOf("button", space, parent, size, label), buttonMaterial(),
                ground * translation({0, size.y / 2, 0}));
}

Ref addTriggerVolume(Level& level, const Id& space, const Id& parent, const glm::dmat4& pose, const glm::dvec3& size) {
  Volume volume;
  volume.id = "approach";
  volume.space = space;
  volume.parent = parent;
  volume.size = roundNoise(size);
  setPose(volume, pose);
  return addVolume(level, volume);
}

/// The rules that go back come first, so that a step from one volume straight into another leaves it open.
void moveWhileInside(Level& level, const Selection& volumes, const Action& motion) {
  for (const Ref& volume : volumes)
    addRuleOn(level, "leave-" + volume.key, {.event = Event::leave, .volume = volume.key}, returnOf(motion));
  for (const Ref& volume : volumes)
    addRuleOn(level, "enter-" + volume.key, {.event = Event::enter, .volume = volume.key}, motion);
}

/// On both sides of a doorway; in front of a portal, and in front of its exit.
Selection addApproachVolumes(Level& level, const DoorOpening& opening, DoorType type) {
  // A hinged door may swing toward the player, so it must be open before the player gets to where it swings.
  const double distance =
      level.settings.player.walkSpeed * kApproachDoorSeconds + opening.size.x * (type == DoorType::hinged ? 1 : 0.5);
  const glm::dvec2 size(opening.size.x + distance / 2, opening.size.y);
  if (opening.portal.empty())
    return {addTriggerVolume(level, opening.space, opening.parent, opening.pose, {size, opening.depth + 2 * distance})};
  Selection volumes{addTriggerVolume(level, opening.space, opening.parent,
                                     opening.pose * translation({0, 0, distance / 2}), {size, distance})};
  const Portal entrance = *level.portals.find(opening.portal);
  if (const Portal* exit = exitOf(level, entrance)) {
    const glm::dmat4 pose = warpOf(entrance, *exit) * opening.pose * translation({0, 0, -distance / 2});
    volumes.push_back(addTriggerVolume(level, exit->space, exit->parent, poseFrom(pose[3], rotationOf(pose)),
                                       glm::dvec3(size, distance) * scaleOf(pose)));
  }
  return volumes;
}

Ref addDoorButton(Level& level, const DoorOpening& opening) {
  const double scale = playerScaleOf(level);
  const std::string label = "Open or close the door";
  if (!opening.wallBeside) {
    const glm::dvec3 beside(opening.size.x / 2 + 0.5 * scale, -opening.size.y / 2, opening.depth / 2 + 0.5 * scale);
    return addPostButton(level, opening.space, opening.parent, opening.pose * translation(beside), label);
  }
  const glm::dvec3 size = kWallButtonSize * scale;
  return addBox(level, boxOf("button", opening.space, opening.parent, size, label), buttonMaterial(),
                poseFrom(*opening.wallBeside, glm::dmat3(opening.pose)) * translation({0, 0, size.z / 2}));
}

}  // namespace

Ref addDoor(Level& level, const DoorOpening& opening, DoorType type, Activation activation) {
  const bool isPortal = !opening.portal.empty();
  const double usual = kDoorThickness * playerScaleOf(level);
  const double thickness = isPortal ? usual : std::min(usual, opening.depth / 2);
  Object object = boxOf("door", opening.space, opening.parent, {opening.size, thickness},
                        activation == Activation::use ? "Open or close" : "");
  if (type == DoorType::hinged)
    object.edit().pivot = roundNoise({-opening.size.x / 2, 0, isPortal ? 0 : thickness / 2});
  // A door stands just in front of a portal, so that the portal does not count as mounted on it.
  Ref door = addBox(level, object, {{"door"}, {0x8a, 0x5a, 0x3c}},
                    opening.pose * translation({0, 0, isPortal ? 0.6 * thickness : 0}));

  const MotionAction timing{objectActionOn(door),
                            activation == Activation::approach ? kApproachDoorSeconds : kDoorSeconds, Ease::inOut};
  // A sliding door that opens on use stays partly in the opening, so that the player can close it. A hinged one swings
  // away from the viewer, unless a portal is there.
  const double slide = opening.size.x - (activation == Activation::use ? 1.5 * usual : 0);
  Action motion{.data = MoveAction{timing, roundNoise(transformVector(opening.pose, {-slide, 0, 0}))}};
  if (type == DoorType::hinged) motion.data = TurnAction{timing, {0, isPortal ? -90 : 90, 0}};
  if (activation == Activation::approach) {
    moveWhileInside(level, addApproachVolumes(level, opening, type), motion);
  } else {
    toggleOnPress(level, activation == Activation::use ? door : addDoorButton(level, opening), motion);
  }
  return door;
}

double liftWidthOf(const Level& level) { return 2 * playerScaleOf(level); }

Ref addLift(Level& level, const LiftShaft& shaft, Activation activation) {
  const double scale = playerScaleOf(level);
  const double width = liftWidthOf(level);
  const double thickness = std::min(kLiftThickness * scale, std::max(level.settings.player.stepHeight, 0.01));
  const std::string label = "Go up or down";
  Ref lift = addBox(
      level, boxOf("lift", shaft.space, {}, {width, thickness, width}, activation == Activation::use ? label : ""),
      {{"lift"}, {0x5a, 0x7d, 0x9a}}, shaft.ground * translation({0, thickness / 2, 0}));
  const double rise = shaft.height - thickness;
  const double seconds = std::max(1.0, std::round(rise / (kLiftSpeed * scale) * 10) / 10);
  const Action motion{.data = MoveAction{{objectActionOn(lift), seconds, Ease::inOut},
                                         roundNoise(transformVector(shaft.ground, {0, rise, 0}))}};
  const glm::dmat4 deck = shaft.ground * translation({0, thickness, 0});
  if (activation == Activation::use) toggleOnPress(level, lift, motion);
  if (activation == Activation::approach) {
    // The player touches it from anywhere on the deck, but not from beside it.
    const double side = std::max(0.1 * width, width - 3 * level.settings.player.radius);
    const glm::dvec3 size(side, 2 * scale, side);
    moveWhileInside(
        level, {addTriggerVolume(level, shaft.space, lift.key, deck * translation({0, size.y / 2, 0}), size)}, motion);
  }
  if (activation != Activation::button) return lift;

  toggleOnPress(level, addPostButton(level, shaft.space, lift.key, deck * translation({0.4 * width, 0, 0}), label),
                motion);
  const auto addCallButton = [&](const glm::dmat4& ground, const Action& call) {
    addRuleOnPress(level, addPostButton(level, shaft.space, {}, ground, "Call the lift"), call);
  };
  addCallButton(shaft.ground * translation({0.65 * width, 0, 0.65 * width}), returnOf(motion));
  if (shaft.landingFloor) addCallButton(poseFrom(*shaft.landingFloor, glm::dmat3(shaft.ground)), motion);
  return lift;
}

}  // namespace limen::inline edits
