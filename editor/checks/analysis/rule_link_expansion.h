// Lets the checks see every link that rules can make, all at once.
#pragma once

#include <map>

#include "editor/checks/problems.h"

namespace limen::checks {

/// The level with a twin of a portal, in the same place, for each further link that a rule can give it.
class RuleLinkExpansion {
 public:
  explicit RuleLinkExpansion(const Level& level);

  const Level& level() const { return level_; }
  bool hasTwins() const { return !originals_.empty(); }

  /// Lays a twin's problem at its original's door. Such a one has no fix.
  void restore(Problem& problem) const;

 private:
  Level level_;
  std::map<Id, Id> originals_;
};

}  // namespace limen::checks
