// The player's capsule, with its sweeps and depenetration.
#pragma once

#include "editor/engine/physics/collision/broad_phase.h"
#include "editor/engine/physics/collision/narrow_phase.h"

namespace limen::physics {

struct SweepHit {
  double fraction = 0;   ///< of the step, completed before the hit
  glm::dvec3 normal{0};  ///< toward the capsule
  glm::dvec3 point{0};   ///< from the capsule's centre
  /// The hit is on a top edge, which can be stood on however steep the normal is.
  bool isLedge = false;

  Traveller* body = nullptr;
  MovingTransform toBody;         ///< from the capsule's frame, before the step, to that body's space
  glm::dvec3 surfaceVelocity{0};  ///< if it is not a body
};

/// Unless noted, vectors are in the capsule's local frame and scale, which crossing a portal does not change.
class CharacterCapsule {
 public:
  CharacterCapsule(const CollisionWorld& collisionWorld, const BroadPhase& broadPhase, const Traveller& self,
                   const PlayerSettings& settings);

  double radius() const { return radius_; }
  double height() const { return 2 * (halfSegment_ + radius_); }
  /// Shrinks, or grows as far as there is room, with its feet staying where they are.
  void resize(TravellerTransform& transform, double wanted);

  SweptBounds sweptBounds(const TravellerTransform& transform, const glm::dvec3& step = {}, double margin = 0) const;
  /// In space coordinates.
  ConvexShape shape(const TravellerTransform& transform, double inset = 0) const;

  /// Moves until it hits something. With `deltaVelocity`, the step is a whole tick in the air: see MoveResult.
  std::optional<SweepHit> sweep(TravellerTransform& transform, const glm::dvec3& step, const glm::dvec3& up,
                                glm::dvec3* deltaVelocity = nullptr) const;

  /// Moves out of whatever it overlaps. Returns whether there was room.
  bool depenetrate(TravellerTransform& transform) const;

  /// In space coordinates.
  std::vector<Separation> contacts(const TravellerTransform& transform) const;

  /// The depth of an overlap that is too slight to count, in space units.
  double tolerance(const TravellerTransform& transform) const;
  /// Skin width: the gap kept from every surface. It is taken off the radius, so the feet are exactly on the ground.
  double skin() const { return radius_ / 150; }

 private:
  /// The translation, in space coordinates, that resolves the deepest overlap.
  std::optional<glm::dvec3> findPushOut(const TravellerTransform& transform, bool withBodies) const;

  const CollisionWorld& collisionWorld_;
  const BroadPhase& broadPhase_;
  const Traveller& self_;
  double radius_;
  double halfSegment_;
};

inline constexpr glm::dvec3 kLocalUp{0, 1, 0};

bool isWalkable(const glm::dvec3& normal, const glm::dvec3& up);

}  // namespace limen::physics
