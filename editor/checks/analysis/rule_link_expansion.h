// Lets the checks see every link that rules can make, all at once.
#pragma once

#include <map>

#include "editor/checks/problems.h"

namespace limen::checks {

/// A copy of the level with a duplicate of a portal, in the same place, for each link that a rule can give it.
class RuleLinkExpansion {
 public:
  explicit RuleLinkExpansion(const Level& level);

  const Level& level() const { return level_; }
  bool hasDuplicates() const { return !originals_.empty(); }

  /// Attributes a duplicate's problem to the original portal. Problems that involve a duplicate lose their fix.
  void remapProblem(Problem& problem) const;

 private:
  Level level_;
  std::map<Id, Id> originals_;
};

}  // namespace limen::checks
