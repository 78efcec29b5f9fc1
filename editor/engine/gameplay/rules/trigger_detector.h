// Detects rule triggers: travellers in volumes, on pressure plates and through portals, and visibility.
#pragma once

#include "editor/engine/gameplay/world.h"
#include "editor/engine/geometry/visibility_query.h"

namespace limen::gameplay {

inline constexpr int kVisibilityInterval = 3;  ///< ticks between visibility checks

/// What the player could see at the widest aspect ratio, at `alpha` between the last two ticks.
VisibilityQuery wideVisibilityOf(const World& world, double alpha = 1);

/// Tests the body's box on each side of any portal that it is in.
bool isBodyVisible(VisibilityQuery& query, const physics::RigidBody& body);

class TriggerDetector {
 public:
  explicit TriggerDetector(const World& world) : world_(world) {}

  /// Call each tick, before countEvents().
  void beginTick(bool checksVisibility);
  /// How often the rule's event happened in this tick. RuleEngine detects presses, timers and counters itself.
  int countEvents(const Rule& rule);

 private:
  using Travellers = std::set<const physics::Traveller*>;
  /// The bodies of one space, by what each has swept in this tick.
  struct BodyBvh {
    std::vector<renderer::Bvh::Item> items;
    renderer::Bvh tree;
  };

  const BodyBvh& bodyBvhOf(const Id& space);
  /// The trigger's activators that may touch the box or a copy of it.
  Travellers travellersNear(const Trigger& trigger, const Id& space, const Aabb& box);
  int countVolumeEvents(const Rule& rule);
  int countCrossings(const Trigger& trigger) const;
  /// A body that bounces on the plate stays on it between the bounces.
  bool isPlatePressed(const Rule& rule);
  bool isTargetVisible(const Rule& rule, bool wasVisible);

  const World& world_;
  bool checksVisibility_ = false;
  std::optional<VisibilityQuery> wideQuery_;
  std::optional<VisibilityQuery> narrowQuery_;
  std::optional<std::map<Id, BodyBvh>> bodyBvhs_;  // built when a tick first needs them
  std::vector<const physics::RigidBody*> crossingBodies_;
  std::map<const Rule*, Travellers> inside_;
  std::map<const Rule*, std::map<const physics::Traveller*, glm::dvec3>> onPlate_;  // with their centres
  std::set<const Rule*> active_;  // whose plate is pressed, or whose target is visible
};

/// Whether the traveller overlaps the volume, or passed right through it in the last tick.
bool touchesVolume(const physics::Traveller& traveller, const Volume& volume);

}  // namespace limen::gameplay
