#include "editor/edits/transform/repeat.h"

#include "editor/edits/duplicate.h"
#include "editor/edits/transform/transform.h"

namespace limen::inline edits {
namespace {

Id activeSpaceOf(const Draft& draft) {
  return draft.selection.empty() ? Id() : spaceOf(draft.level, draft.selection.back());
}

glm::dvec3 centreOf(const Draft& draft) {
  const Aabb bounds = boundsOf(draft.level, draft.selection, activeSpaceOf(draft));
  return bounds.empty() ? glm::dvec3(0) : bounds.centre();
}

}  // namespace

Result<> applyRepeatStep(Draft& draft, const RepeatStep& step) {
  if (step.duplicates) {
    const Result<Selection> copies = duplicate(draft.level, draft.selection);
    if (!copies) return tl::unexpected(copies.error());
    draft.selection = *copies;
  }
  if (step.space) transformSelection(draft.level, draft.selection, *step.space, step.matrix);
  return {};
}

bool Repeater::isUnchangedSince(const Draft& draft) const {
  return step_ && draft.selection == last_.selection && changesBetween(last_.level, draft.level).empty();
}

void Repeater::record(const RepeatStep& step, const Draft& before, const Draft& after) {
  if (isUnchangedSince(before) && step_->duplicates && !step.duplicates) {
    step_ = RepeatStep{true, step.matrix * step_->matrix, step.space};
  } else {
    step_ = step;
    centreBeforeStep_ = centreOf(before);
  }
  last_ = after;
}

RepeatStep Repeater::stepFor(const Draft& draft) const {
  RepeatStep step = *step_;
  if (isUnchangedSince(draft) || !step.space) return step;
  const glm::dvec3 shift = centreOf(draft) - centreBeforeStep_;
  return {step.duplicates, translation(shift) * step.matrix * translation(-shift), activeSpaceOf(draft)};
}

}  // namespace limen::inline edits
