// What actions on portals, objects and lights would change, worked out without changing the world.
#pragma once

#include "editor/engine/gameplay/world.h"

namespace limen::gameplay {

using Actions = std::vector<const Action*>;

struct ActionOutcome {
  struct BodyChange {
    bool isAbsent = false;
    std::optional<glm::dmat4> displacement;  ///< if it is moved
  };

  Level level;
  Movers::States moverStates;
  std::map<Id, BodyChange> bodies;
  std::map<Ref, Tween<double>> brightness;
  /// What the world does not hold, and later actions start from.
  std::map<Id, Portal> hiddenPortals;
  std::map<Id, MoverPose> bodyPoses;
};

/// `last` is the outcome that was applied last. Unless `animates` is set, every motion and dimming is instant.
ActionOutcome outcomeOf(const World& world, const ActionOutcome& last, const Actions& actions, bool animates);

/// The entries that an action names, with a group replaced by its members.
std::vector<Ref> entriesOf(const Level& level, const Action& action);

}  // namespace limen::gameplay
