// The player's shape, and the moves that it can make without passing through anything.
#pragma once

#include "editor/engine/physics/broad_phase.h"
#include "editor/engine/physics/narrow_phase.h"

namespace limen::physics {

/// What stopped a move.
struct SweepHit {
  double fraction = 0;   ///< of the step that was made
  glm::dvec3 normal{0};  ///< toward the capsule
  glm::dvec3 point{0};   ///< from the capsule's centre
  /// The upper edge of something, which can be stood on however steep the normal is.
  bool isLedge = false;

  Traveller* body = nullptr;
  glm::dmat4 toBody{1};  ///< from the capsule's frame, before the step, to that body's space
};

/// Every vector here is in the capsule's own frame and scale, in which passing a portal changes nothing.
class CharacterCapsule {
 public:
  CharacterCapsule(const CollisionWorld& stage, const BroadPhase& crowd, const Traveller& self,
                   const PlayerSettings& settings);

  double radius() const { return radius_; }
  double height() const { return 2 * (halfCore_ + radius_); }
  /// Shrinks, or grows as far as there is room, with its feet staying where they are.
  void resize(TravellerTransform& where, double wanted);

  SweptBounds reach(const TravellerTransform& where, const glm::dvec3& step = {}, double extra = 0) const;
  /// In the space.
  ConvexShape hull(const TravellerTransform& where, double inset = 0) const;

  /// Moves until something is in the way. With `kick`, the step is a whole tick of flight: see Journey.
  std::optional<SweepHit> glide(TravellerTransform& where, const glm::dvec3& step, const glm::dvec3& up,
                                glm::dvec3* kick = nullptr) const;

  /// Moves out of whatever it overlaps. Returns whether there was room.
  bool squeezeOut(TravellerTransform& where) const;

  /// Where it rests against something, in the space.
  std::vector<Separation> touches(const TravellerTransform& where) const;

  /// The gap that it keeps to everything. It is taken off the radius, so that the feet stand on the ground itself.
  double skin() const { return radius_ / 150; }

 private:
  /// In the space: the push that ends the deepest overlap.
  std::optional<glm::dvec3> overlap(const TravellerTransform& where, bool withBodies) const;

  const CollisionWorld& stage_;
  const BroadPhase& crowd_;
  const Traveller& self_;
  double radius_;
  double halfCore_;
};

inline constexpr glm::dvec3 kOwnUp{0, 1, 0};

/// Whether a slope with this normal is gentle enough to stand on.
bool isWalkable(const glm::dvec3& normal, const glm::dvec3& up);

/// Into the traveller's own frame and scale, and out of it.
inline glm::dvec3 inward(const TravellerTransform& where, const glm::dvec3& vector) {
  return glm::conjugate(where.turn) * vector / where.scale;
}
inline glm::dvec3 outward(const TravellerTransform& where, const glm::dvec3& vector) {
  return where.turn * vector * where.scale;
}

}  // namespace limen::physics
