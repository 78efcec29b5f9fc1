// Carries out what rules do to portals and objects.
#pragma once

#include "editor/engine/gameplay/rules/trigger_detector.h"

namespace limen::gameplay {

using Actions = std::vector<const Action*>;

class ActionExecutor {
 public:
  explicit ActionExecutor(World& world) : world_(world) {}

  /// Whether they would close or relink a portal on a traveller.
  bool wouldCut(const Actions& actions) const { return world_.wouldCut(withPortalsChanged(actions)); }
  /// Whether they would put an object where the player is.
  bool wouldBury(const Actions& actions, bool mayGlide);
  /// Whether anything that they would change is in sight, as it is or as it would be.
  bool wouldShow(const Actions& actions, VisibilityQuery& vision) const;

  /// It leaves out those that are for neither a portal nor an object.
  void carryOut(const Actions& actions, bool mayGlide);
  /// Moves on what is gliding, unless it would crush a traveller.
  void tick();

 private:
  using Offsets = std::map<Id, glm::dvec3>;  ///< from where the level has them
  struct Glide {
    glm::dvec3 to{0};
    std::int64_t ticksLeft = 0;
  };

  Level withPortalsChanged(const Actions& actions) const;
  /// Where it is, or would be if it were shown.
  Object placed(const Object& authored) const;
  /// The authored object that an action is for; null if it is for none.
  const Object* objectOf(const Action& action) const;
  /// Shows, hides or moves it in a level, at once. Returns it where it then is, or would be if it were shown.
  static Object actOnObject(Level& level, const Object& authored, const Action& action, Offsets& offsets);
  void actOnBody(const Action& action);

  World& world_;
  Offsets offsets_;
  std::map<Id, Glide> glides_;
};

}  // namespace limen::gameplay
