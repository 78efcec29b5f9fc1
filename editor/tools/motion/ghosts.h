// The end poses of the selected mover or rule, which the editor shows as ghosts and can preview.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/level/motion_hierarchy.h"

namespace limen::tools {

/// Where one rule sends a mover, or one waypoint of its path.
struct Ghost {
  enum class Type { move, turn, waypoint };

  Type type = Type::move;  ///< what dragging it changes; a rule that both moves and turns gives a `move`
  MotionNode mover;
  MoverPose pose;            ///< for a waypoint, as an offset
  Id rule;                   ///< the first that sends it there; empty for a waypoint
  std::size_t waypoint = 0;  ///< its index

  glm::dmat4 transform() const { return mover.transformAt(pose); }
};

/// Empty unless one rule, object or group is selected.
std::vector<Ghost> ghostsOf(const Level& level, const Selection& selection);
/// The selected object or group, if it turns, spins or is hinged.
std::optional<MotionNode> turningMoverOf(const Level& level, const Selection& selection);

/// Changes every action that sends the mover to the ghost's offset or angles, so that they keep agreeing.
void setGhostOffset(Level& level, const Ghost& ghost, const glm::dvec3& offset);
void setGhostAngles(Level& level, const Ghost& ghost, const glm::dvec3& angles);

bool hasMotionToPreview(const Level& level, const Selection& selection);
/// The selection's movers after a fraction of their motion: a rule's, one round of a path, or one turn of a spin.
Displacements previewDisplacements(const Level& level, const Selection& selection, double fraction);

}  // namespace limen::tools
