// A level being played: the player and the rigid bodies, moving through portals in fixed ticks.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "editor/engine/gameplay/hud.h"
#include "editor/engine/geometry/geometry.h"

namespace limen::gameplay {

inline std::int64_t ticksIn(double seconds) { return std::llrint(seconds * kTicksPerSecond); }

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
  glm::dvec3 forward{0, 0, -1};  ///< the view direction
  bool onGround = false;
  double height = 0;                         ///< in space units; less while crouching
  std::optional<glm::dvec3> carriedGravity;  ///< at full scale, after a `carry_gravity` portal or on a wall
  Id heldBody;                               ///< empty if none
  int respawns = 0;
};

struct BodyState : TravellerState {
  Id id;
  glm::dmat3 rotation{1};
  glm::dvec3 angularVelocity{0};  ///< radians a second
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
  glm::dmat4 pose{1};             ///< replaces the object's own pose; may be scaled
  std::vector<Plane> clipPlanes;  ///< in space coordinates; only what is in front of them all is drawn
};

/// The player's visible body: a capsule centred on its origin, facing −Z. Lengths are before the placements' scale.
struct PlayerBody {
  double radius = 0;
  double height = 0;
  glm::dvec3 eye{0};
  std::vector<BodyPlacement> placements;
};

/// A batch of physics debug lines in one space.
struct DebugLines {
  enum class Kind { staticGeometry, rim, sleeping, awake, player, contact };

  Kind kind = Kind::staticGeometry;
  Id space;
  std::vector<std::array<glm::dvec3, 2>> lines;
};

/// The player's initial state. The default is upright, at scale 1 and at rest.
struct SpawnState {
  glm::dvec3 up{0, 1, 0};  ///< the spawn's rotation is relative to the shortest rotation from +Y to this
  double scale = 1;
  glm::dvec3 velocity{0};
  std::optional<glm::dvec3> gravity;  ///< carried, in place of the space's
};

struct ButtonPress {
  Id button;
  glm::dvec3 push{0};  ///< into its surface as the level has it; its length is the player's scale
  double seconds = 0;  ///< when it was pressed
};

/// What a rule has sent to an entity.
struct Signal {
  double seconds = 0;
  Id entity;
  std::string name;
};
inline constexpr std::size_t kMaxKeptSignals = 1000;

struct RuleState {
  std::map<std::string, int> counters;
  std::string message;               ///< the most recent
  std::optional<double> finishedAt;  ///< in seconds
  std::string finishText;
  std::vector<Id> pendingRules;  ///< waiting to be unseen, or for a traveller to get out of the way
  std::deque<Signal> signalLog;  ///< the most recent, oldest first
};

/// Deterministic: the same level and the same calls give bit-identical states.
class Simulation {
 public:
  /// The spawn's space must exist. Its rotation aims the view; the player stands along `spawnState.up`.
  Simulation(Geometry geometry, const Spawn& spawn, const SpawnState& spawnState = {});
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// [right, forward], each −1 to 1. It holds until it is set again.
  void walk(const glm::dvec2& direction);
  /// These also hold until set again. A crouching player stands up only where there is room.
  void run(bool runs);
  void crouch(bool crouches);
  /// Jumps in the next tick, if the player is on the ground then.
  void jump();
  /// Positive is left, and up. They take effect at once, between ticks too.
  void turn(double degrees);
  void look(double degrees);
  /// Drops the held body, or presses the button, picks up the body or steps onto the wall that the player aims at.
  void grab();
  void throwHeld();
  void fire(GunPortal end);
  /// Teleports the player and drops the held body. The respawn point does not change.
  void movePlayer(const Spawn& spawn, const SpawnState& spawnState);

  /// Tells the rules how much the player sees: the tangents of the horizontal and vertical half angles. Without it they
  /// assume 70° in any usual window, which keeps recordings repeatable.
  void setViewExtent(const glm::dvec2& extent);

  /// Plays kTick seconds.
  void tick();

  /// With the changes made by rules and the gun. Its level has every entry at its starting pose, and its queries have
  /// movers where they are now.
  const Geometry& geometry() const;
  const Level& level() const { return geometry().level(); }
  double seconds() const;
  PlayerState player() const;
  /// In the level's order, without those that are absent.
  std::vector<BodyState> bodies() const;
  const RuleState& ruleState() const;
  /// Why the gun refused its last shot; empty if it did not.
  const std::string& shotError() const;
  /// What grab() would do now.
  Prompt prompt() const;
  const std::optional<ButtonPress>& lastPress() const;
  bool playerTouches(const Volume& volume) const;
  /// Messages for the player: events since the last call, and portals that are closed to a traveller now.
  std::vector<std::string> takeNotices();

  /// For rendering: `alpha` interpolates from the previous tick (0) to the latest (1). The eye crosses a portal when it
  /// reaches it, whichever side the player's centre is on.
  PlayerEye eye(double alpha) const;
  std::vector<BodyPlacement> placements(double alpha) const;
  PlayerBody playerBody(double alpha) const;
  /// Of movers, and of the entries that follow a mover or a body.
  Displacements displacements(double alpha) const;
  /// What multiplies the intensity of each light that a rule has dimmed.
  std::map<Ref, double> brightness() const;
  /// Every traveller and contact, and the static geometry near the viewer.
  std::vector<DebugLines> debugLines(const PlayerEye& viewer, double alpha) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace limen::gameplay
