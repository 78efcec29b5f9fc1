// A level being played: the player and the rigid bodies, moving through portals in fixed ticks.
#pragma once

#include <memory>
#include <vector>

#include "editor/geometry/geometry.h"

namespace limen {

inline constexpr int kTicksPerSecond = 120;
inline constexpr double kTick = 1.0 / kTicksPerSecond;

/// The player or a body, in the space that holds its centre.
struct TravellerState {
  Id space;
  glm::dvec3 position{0};  ///< a body's centre, the player's feet
  glm::dvec3 velocity{0};
  double scale = 1;
  int crossings = 0;
};

struct PlayerState : TravellerState {
  glm::dvec3 up{0, 1, 0};
  glm::dvec3 forward{0, 0, -1};  ///< where it looks
  bool onGround = false;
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
};

/// One place where a body is drawn. A body in a portal has one on each side.
struct BodyPlacement {
  Id id;  ///< of the level's object
  Id space;
  glm::dmat4 pose{1};         ///< stands in for the object's own; it may be scaled
  std::vector<Plane> slices;  ///< in the space; only what lies in front of them all is drawn
};

/// How the player begins, where that is not upright and full size.
struct Stance {
  glm::dvec3 up{0, 1, 0};  ///< the spawn's rotation counts in a frame whose Y is turned the shortest way onto this
  double scale = 1;
};

/// The same level and the same calls give the same states, to the last bit.
class Simulation {
 public:
  /// The spawn's space must be one of the level's. Its rotation aims the view; the player stands along `stance.up`.
  Simulation(Geometry geometry, const Spawn& spawn, const Stance& stance = {});
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// [right, forward], each −1 to 1. It holds until it is set again.
  void walk(const glm::dvec2& direction);
  /// Jumps in the next tick, if the player is on the ground then.
  void jump();
  /// Degrees to the left, and up. They show at once, between ticks too.
  void turn(double degrees);
  void look(double degrees);

  /// Plays kTick seconds.
  void tick();

  const Geometry& geometry() const;
  const Level& level() const { return geometry().level(); }
  double seconds() const;
  PlayerState player() const;
  /// In the level's order.
  std::vector<BodyState> bodies() const;

  /// For drawing: `alpha` runs from 0, the tick before the last, to 1, the last.
  /// The eye passes a portal when it reaches it itself, whatever side the player's centre is on.
  PlayerEye eye(double alpha) const;
  std::vector<BodyPlacement> placements(double alpha) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace limen
