// Adds doors and lifts, with the buttons, volumes and rules that work them.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

enum class DoorType { sliding, hinged };
/// What makes a door open or a lift go.
enum class Activation { use, approach, button };

/// The doorway or the portal that a door is to fill.
struct DoorOpening {
  Id space;
  glm::dmat4 pose{1};  ///< of its centre; +Z points to the side that the door is added from
  glm::dvec2 size{0};
  double depth = 0;                      ///< of a doorway
  Id portal;                             ///< empty for a doorway
  Id parent;                             ///< the mover that the opening is on, if any
  std::optional<glm::dvec3> wallBeside;  ///< a point of the wall where a button fits
};

/// Each returns the mover.
Ref addDoor(Level& level, const DoorOpening& opening, DoorType type, Activation activation);

struct LiftShaft {
  Id space;
  glm::dmat4 ground{1};                    ///< under the middle of the lift; +Z points away from the landing
  double height = 0;                       ///< of the landing
  std::optional<glm::dvec3> landingFloor;  ///< a point of the landing where a button can stand
};

/// The width and the depth of a new lift.
double liftWidthOf(const Level& level);
Ref addLift(Level& level, const LiftShaft& shaft, Activation activation);

}  // namespace limen::inline edits
