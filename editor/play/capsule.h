// The player's shape, and the moves that it can make without passing through anything.
#pragma once

#include "editor/play/collision.h"
#include "editor/play/crowd.h"

namespace limen::play {

/// What stopped a move.
struct Bump {
  double fraction = 0;   ///< of the step that was made
  glm::dvec3 normal{0};  ///< toward the capsule
  glm::dvec3 point{0};   ///< from the capsule's centre
  /// The upper edge of something, which can be stood on however steep the normal is.
  bool isLedge = false;

  Traveller* body = nullptr;
  glm::dmat4 toBody{1};  ///< from the capsule's frame, before the step, to that body's space
};

/// Every vector here is in the capsule's own frame and scale, in which passing a portal changes nothing.
class Capsule {
 public:
  Capsule(const Stage& stage, const Crowd& crowd, const Traveller& self, const PlayerSettings& settings);

  double radius() const { return radius_; }
  double height() const { return 2 * (halfCore_ + radius_); }
  /// Shrinks, or grows as far as there is room, with its feet staying where they are.
  void resize(Whereabouts& where, double wanted);

  Reach reach(const Whereabouts& where, const glm::dvec3& step = {}, double extra = 0) const;
  /// In the space.
  Hull hull(const Whereabouts& where, double inset = 0) const;

  /// Moves until something is in the way. With `kick`, the step is a whole tick of flight: see Journey.
  std::optional<Bump> glide(Whereabouts& where, const glm::dvec3& step, const glm::dvec3& up,
                            glm::dvec3* kick = nullptr) const;

  /// Moves out of whatever it overlaps. Returns whether there was room.
  bool squeezeOut(Whereabouts& where) const;

  /// Where it rests against something, in the space.
  std::vector<Gap> touches(const Whereabouts& where) const;

  /// The gap that it keeps to everything. It is taken off the radius, so that the feet stand on the ground itself.
  double skin() const { return radius_ / 150; }

 private:
  /// In the space: the push that ends the deepest overlap.
  std::optional<glm::dvec3> overlap(const Whereabouts& where, bool withBodies) const;

  const Stage& stage_;
  const Crowd& crowd_;
  const Traveller& self_;
  double radius_;
  double halfCore_;
};

inline constexpr glm::dvec3 kOwnUp{0, 1, 0};

/// Whether a slope with this normal is gentle enough to stand on.
bool isWalkable(const glm::dvec3& normal, const glm::dvec3& up);

/// Into the traveller's own frame and scale, and out of it.
inline glm::dvec3 inward(const Whereabouts& where, const glm::dvec3& vector) {
  return glm::conjugate(where.turn) * vector / where.scale;
}
inline glm::dvec3 outward(const Whereabouts& where, const glm::dvec3& vector) {
  return where.turn * vector * where.scale;
}

}  // namespace limen::play
