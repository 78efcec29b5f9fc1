// What actions on portals, objects and lights would change, worked out without changing the world.
#pragma once

#include "editor/engine/gameplay/world.h"

namespace limen::gameplay {

using Actions = std::vector<const Action*>;

struct ActionOutcome {
  Level level;
  Movers::StateChanges moverStates;
  Movers::Poses moverPoses;  ///< of the movers that go elsewhere at once
  std::map<Id, physics::BodyChange> bodies;
  std::map<Ref, Tween<double>> brightness;
  /// What the world does not hold, and later actions start from.
  std::map<Id, Portal> hiddenPortals;
  std::map<Id, MoverPose> bodyPoses;
};

/// `last` is the outcome that was applied last. Unless `animates` is set, every motion and dimming is instant.
ActionOutcome outcomeOf(const World& world, const ActionOutcome& last, const Actions& actions, bool animates);

}  // namespace limen::gameplay
