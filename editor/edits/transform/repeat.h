// Doing the last duplicate, move or turn again.
#pragma once

#include <optional>

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// What one step did to the selection.
struct RepeatStep {
  bool copies = false;
  glm::dmat4 matrix{1};
  std::optional<Id> space;  ///< of the things that it moved, if it moved any
};

/// Applies it to the draft's selection.
Result<> applyMotion(Draft& draft, const RepeatStep& motion);

/// A duplicate and the moves and turns of its copy count as one step, so that repeating it makes a row or a spiral.
class Repeater {
 public:
  void record(const RepeatStep& motion, const Draft& before, const Draft& after);
  bool canRepeat() const { return motion_.has_value(); }
  /// For whatever is selected. Another selection turns about its own middle.
  RepeatStep motionFor(const Draft& draft) const;
  /// After it was applied, so that the next repeat carries on from there.
  void repeated(const Draft& after) { last_ = after; }

 private:
  bool continues(const Draft& draft) const;

  std::optional<RepeatStep> motion_;
  Draft last_;
  glm::dvec3 firstCentre_{0};
};

}  // namespace limen::inline edits
