// Notices what rules wait for: travellers in volumes, on plates and through portals, and what is in sight.
#pragma once

#include "editor/engine/gameplay/world.h"
#include "editor/engine/geometry/visibility_query.h"

namespace limen::gameplay {

/// Sight is judged at every so many ticks.
inline constexpr int kTicksPerLook = 3;

/// What the player may see in the widest of windows, at `alpha` between the last two ticks.
VisibilityQuery wideVisionOf(const World& world, double alpha = 1);

/// A body's box where it is now, on each side of any portal that it is in.
bool seesBody(VisibilityQuery& vision, const physics::RigidBody& body);

class TriggerDetector {
 public:
  explicit TriggerDetector(const World& world) : world_(world) {}

  /// After each tick, before any rule is asked about.
  void beginTick(bool looks);
  /// How often its event has happened in that tick. Presses, timers and counters are not its to tell.
  int timesHappened(const Rule& rule);

 private:
  std::vector<const physics::Traveller*> travellersOf(const Trigger& when) const;
  int volumeEvents(const Rule& rule);
  int crossings(const Trigger& when) const;
  /// A body that bounces on the plate stays on it between the bounces.
  bool isLoaded(const Rule& rule);
  bool isInSight(const Rule& rule, bool wasInSight);

  const World& world_;
  bool looks_ = false;
  std::optional<VisibilityQuery> wide_;
  std::optional<VisibilityQuery> narrow_;
  std::map<const Rule*, std::set<const physics::Traveller*>> inside_;
  std::map<const Rule*, std::map<const physics::Traveller*, glm::dvec3>> onPlate_;  // with their centres
  std::set<const Rule*> held_;  // whose plate is loaded, or whose thing is in sight
};

bool standsOn(const physics::Traveller& traveller, const physics::ConvexShape& plate);

/// Whether the player or a body reaches into a volume, or has passed right through it in the last tick.
bool touches(const physics::Traveller& traveller, const Volume& volume);

}  // namespace limen::gameplay
