// Executes the rule actions that change portals, objects and lights, and says when they have to wait.
#pragma once

#include "editor/engine/gameplay/rules/action_outcome.h"
#include "editor/engine/geometry/visibility_query.h"

namespace limen::gameplay {

/// Unless `animates` is set, every motion is instant.
class ActionExecutor {
 public:
  explicit ActionExecutor(World& world);

  /// Whether they would close, relink or displace a portal that a traveller is part way through, or put something where
  /// a traveller is.
  bool areBlocked(const Actions& actions, bool animates);
  /// Whether anything that they would change at once is visible, before or after the change.
  bool wouldBeVisible(const Actions& actions, VisibilityQuery& query) const;

  /// Ignores the other actions.
  void execute(const Actions& actions, bool animates);

 private:
  /// An object or a portal that an outcome shows, hides or displaces at once.
  struct InstantChange {
    Ref entry;
    std::optional<Displacement> before;
    std::optional<Displacement> after;
    bool isPresentAfter = false;
  };

  std::vector<InstantChange> instantChangesOf(const ActionOutcome& outcome) const;
  bool wouldPutBodyInTraveller(const ActionOutcome& outcome) const;
  bool wouldPutShapeInTraveller(const ActionOutcome& outcome, const std::vector<InstantChange>& changes);

  World& world_;
  ActionOutcome last_;
};

}  // namespace limen::gameplay
