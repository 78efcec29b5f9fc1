// Repeats the last duplicate, move or rotation.
#pragma once

#include <optional>

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// What one step did to the selection.
struct RepeatStep {
  bool duplicates = false;
  glm::dmat4 matrix{1};
  std::optional<Id> space;  ///< that the transform applies in; nothing if the step has no transform
};

Result<> applyRepeatStep(Draft& draft, const RepeatStep& step);

/// A duplicate and the following transforms of the copy count as one step, so repeating it makes a row or a spiral.
class Repeater {
 public:
  void record(const RepeatStep& step, const Draft& before, const Draft& after);
  bool canRepeat() const { return step_.has_value(); }
  /// Adapts the step to the draft's selection: a different selection rotates about its own centre.
  RepeatStep stepFor(const Draft& draft) const;
  /// Call after applying the step, so that the next repeat continues from there.
  void continueFrom(const Draft& after) { last_ = after; }

 private:
  bool isUnchangedSince(const Draft& draft) const;

  std::optional<RepeatStep> step_;
  Draft last_;
  glm::dvec3 centreBeforeStep_{0};
};

}  // namespace limen::inline edits
