// Executes the rule actions that change portals and objects.
#pragma once

#include "editor/engine/gameplay/rules/trigger_detector.h"

namespace limen::gameplay {

using Actions = std::vector<const Action*>;

class ActionExecutor {
 public:
  explicit ActionExecutor(World& world) : world_(world) {}

  /// Whether they would close or relink a portal that a traveller is part way through.
  bool wouldSplitTraveller(const Actions& actions) const {
    return world_.wouldSplitTraveller(withPortalsChanged(actions));
  }
  /// Whether they would put an object where the player is.
  bool wouldTrapPlayer(const Actions& actions, bool animates);
  /// Whether anything that they would change is visible, before or after the change.
  bool wouldBeVisible(const Actions& actions, VisibilityQuery& query) const;

  /// Ignores actions on neither a portal nor an object. Unless `animates` is set, moves are instant.
  void execute(const Actions& actions, bool animates);
  /// Advances each kinematic move, unless it would crush a traveller.
  void tick();

 private:
  using Offsets = std::map<Id, glm::dvec3>;  ///< from the authored positions
  struct KinematicMove {
    glm::dvec3 to{0};
    std::int64_t ticksLeft = 0;
  };

  Level withPortalsChanged(const Actions& actions) const;
  const Object* objectOf(const Action& action) const;  ///< authored; null if it targets none
  /// Shows, hides or instantly moves the object in `level`. Returns it at its new position, even if it is hidden.
  static Object applyToObject(Level& level, const Object& authored, const Action& action, Offsets& offsets);
  void applyToBody(const Action& action);

  World& world_;
  Offsets offsets_;
  std::map<Id, KinematicMove> moves_;
};

}  // namespace limen::gameplay
