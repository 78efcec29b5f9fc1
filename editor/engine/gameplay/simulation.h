// A level being played: the player and the rigid bodies, moving through portals in fixed ticks.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "editor/engine/geometry/geometry.h"

namespace limen::gameplay {

/// The player or a body, in the space that holds its centre.
struct TravellerState {
  Id space;
  glm::dvec3 position{0};  ///< a body's centre or its model's origin; the player's feet
  glm::dvec3 velocity{0};
  double scale = 1;
  int crossings = 0;
};

struct PlayerState : TravellerState {
  glm::dvec3 up{0, 1, 0};
  glm::dvec3 forward{0, 0, -1};  ///< where it looks
  bool onGround = false;
  double height = 0;                         ///< in the space; less while it crouches
  std::optional<glm::dvec3> carriedGravity;  ///< at full scale, after a `carry_gravity` portal
  Id holding;                                ///< the body in its hands, if any
  int respawns = 0;
};

struct BodyState : TravellerState {
  Id id;
  glm::dmat3 rotation{1};
  glm::dvec3 spin{0};  ///< radians a second
};

/// The player's camera. It looks along the pose's −Z, and the pose is scaled as the player is.
struct PlayerEye {
  Id space;
  glm::dmat4 pose{1};
  glm::dvec3 up{0, 1, 0};  ///< the player's
};

/// One place where a body is drawn. A body in a portal has one on each side.
struct BodyPlacement {
  Id id;  ///< of the level's object; empty for the player
  Id space;
  glm::dmat4 pose{1};         ///< stands in for the object's own; it may be scaled
  std::vector<Plane> slices;  ///< in the space; only what lies in front of them all is drawn
};

/// The player's own body: a capsule about its origin, which faces −Z. Lengths are before the placements' scale.
struct PlayerBody {
  double radius = 0;
  double height = 0;
  glm::dvec3 eye{0};
  std::vector<BodyPlacement> placements;
};

/// Lines in one space that show what the simulation works with.
struct DebugLines {
  enum class Kind { scenery, rim, sleeping, awake, player, contact };

  Kind kind = Kind::scenery;
  Id space;
  std::vector<std::array<glm::dvec3, 2>> lines;
};

/// How the player begins, where that is not upright, full size and at rest.
struct SpawnState {
  glm::dvec3 up{0, 1, 0};  ///< the spawn's rotation counts in a frame whose Y is turned the shortest way onto this
  double scale = 1;
  glm::dvec3 velocity{0};
  std::optional<glm::dvec3> gravity;  ///< carried, in place of the space's
};

/// What the level's rules have made of the play so far.
struct RuleState {
  std::map<std::string, int> counters;
  std::string message;               ///< the last
  std::optional<double> finishedAt;  ///< in seconds
  std::vector<Id> waiting;           ///< rules, until they are unseen or nobody is in their way
};

/// The same level and the same calls give the same states, to the last bit.
class Simulation {
 public:
  /// The spawn's space must be one of the level's. Its rotation aims the view; the player stands along `stance.up`.
  Simulation(Geometry geometry, const Spawn& spawn, const SpawnState& stance = {});
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// [right, forward], each −1 to 1. It holds until it is set again.
  void walk(const glm::dvec2& direction);
  /// These hold too. A crouching player stands up only where there is room.
  void run(bool runs);
  void crouch(bool crouches);
  /// Jumps in the next tick, if the player is on the ground then.
  void jump();
  /// Degrees to the left, and up. They show at once, between ticks too.
  void turn(double degrees);
  void look(double degrees);
  /// Presses the button or picks up the body that the player looks at, or drops the one that it holds.
  void grab();
  void throwHeld();
  void fire(GunEnd end);
  /// Puts the player somewhere else, with empty hands. It still respawns where it began, or at its checkpoint.
  void movePlayer(const Spawn& spawn, const SpawnState& stance);

  /// Plays kTick seconds.
  void tick();

  /// As the rules and the gun have left it. Its bodies stand where they started.
  const Geometry& geometry() const;
  const Level& level() const { return geometry().level(); }
  double seconds() const;
  PlayerState player() const;
  /// In the level's order, without those that are absent.
  std::vector<BodyState> bodies() const;
  const RuleState& story() const;
  /// Why the gun refused its last shot; empty if it did not.
  const std::string& refusedShot() const;
  /// What grab() would press; empty if nothing.
  Id buttonAhead() const;
  bool playerTouches(const Volume& volume) const;
  /// What the player should be told: what has happened since the last call, and what bars someone's way now.
  std::vector<std::string> takeNotices();

  /// For drawing: `alpha` runs from 0, the tick before the last, to 1, the last.
  /// The eye passes a portal when it reaches it itself, whatever side the player's centre is on.
  PlayerEye eye(double alpha) const;
  std::vector<BodyPlacement> placements(double alpha) const;
  PlayerBody playerBody(double alpha) const;
  /// Every traveller and contact, and the scenery near an eye.
  std::vector<DebugLines> wires(const PlayerEye& around, double alpha) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> parts_;
};

}  // namespace limen::gameplay
