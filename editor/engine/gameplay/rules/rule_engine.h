// Runs a level's rules. Events raised by actions wait for the next tick, so a cycle of rules runs one round per tick.
#pragma once

#include "editor/engine/gameplay/rules/action_executor.h"
#include "editor/engine/gameplay/rules/trigger_detector.h"

namespace limen::gameplay {

struct AimedButton {
  const Object* object = nullptr;
  double distance = 0;  ///< from the eye, in player heights
  glm::dvec3 push{0};   ///< see ButtonPress

  bool isInReach() const { return distance <= kUseRange; }
};

class RuleEngine {
 public:
  explicit RuleEngine(World& world);

  /// At any distance.
  std::optional<AimedButton> aimedButton() const;
  void press(const Id& button) { queuedEvents_.emplace(Event::press, button); }

  /// Call after the travellers have moved.
  void tick();
  /// Moves the checkpoint to where its volume is now, if it has one.
  void followCheckpointVolume();

  const RuleState& state() const { return state_; }

 private:
  struct RuleProgress {
    const Rule* rule = nullptr;
    std::int64_t events = 0;
    bool hasFired = false;
  };
  struct PendingRule {
    const Rule* rule = nullptr;
    Actions actions;
    int unseenChecks = 0;  ///< consecutive checks that found the change unseen
    int times = 1;         ///< how often the rule fired while pending
  };
  using EventSet = std::set<std::pair<Event, std::string>>;

  void fire(RuleProgress& progress);
  bool isReady(PendingRule& pending);
  void runActions(const Rule& rule, const Actions& actions);
  void setCounter(const std::string& name, std::int64_t value);
  void setCheckpoint(const Id& volume);
  int counter(const std::string& name) const;

  World& world_;
  TriggerDetector triggers_;
  ActionExecutor executor_;
  std::vector<RuleProgress> progress_;
  std::set<Id> buttons_;
  std::vector<PendingRule> pending_;
  std::map<std::string, std::int64_t> timers_;  // the tick at which each ends
  EventSet queuedEvents_{{Event::start, {}}};
  std::int64_t ticks_ = 0;
  RuleState state_;
};

}  // namespace limen::gameplay
