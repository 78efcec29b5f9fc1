// Runs a level's rules. What a rule sets off waits for the next tick, so rules that feed each other cost no more than
// one round in each.
#pragma once

#include "editor/engine/gameplay/rules/action_executor.h"

namespace limen::gameplay {

class RuleEngine {
 public:
  explicit RuleEngine(World& world);

  /// Presses the button that the player looks at. Returns whether one is within reach.
  bool press();
  /// Empty if there is none.
  Id buttonAhead() const;

  /// After the travellers have moved.
  void tick();

  const RuleState& story() const { return story_; }

 private:
  struct Tally {
    const Rule* rule = nullptr;
    std::int64_t events = 0;
    bool hasActed = false;
  };
  struct Waiting {
    const Rule* rule = nullptr;
    Actions actions;
    int looksAway = 0;  ///< in a row
    int times = 1;      ///< that it has been set off
  };
  using Cues = std::set<std::pair<Event, std::string>>;

  void start(Tally& tally);
  void drop(const Action& newer);
  bool isReady(Waiting& waiting);
  void carryOut(const Rule& rule, const Actions& actions);
  void setCounter(const std::string& name, std::int64_t value);
  void setCheckpoint(const Id& volume);
  int counter(const std::string& name) const;

  World& world_;
  TriggerDetector senses_;
  ActionExecutor stagehand_;
  std::vector<Tally> tallies_;
  std::vector<Waiting> waiting_;
  std::map<std::string, std::int64_t> timers_;  // the tick at which each ends
  Cues cues_{{Event::start, {}}};
  std::int64_t ticks_ = 0;
  RuleState story_;
};

}  // namespace limen::gameplay
