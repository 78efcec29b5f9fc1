#include "editor/edits/transform/repeat.h"

#include "editor/edits/duplicate.h"
#include "editor/edits/transform/transform.h"

namespace limen::inline edits {
namespace {

Id leadSpaceOf(const Draft& draft) {
  return draft.selection.empty() ? Id() : spaceOf(draft.level, draft.selection.back());
}

glm::dvec3 centreOf(const Draft& draft) {
  const Aabb bounds = boundsOf(draft.level, draft.selection, leadSpaceOf(draft));
  return bounds.empty() ? glm::dvec3(0) : bounds.centre();
}

}  // namespace

Result<> applyMotion(Draft& draft, const RepeatStep& motion) {
  if (motion.copies) {
    const Result<Selection> copies = duplicate(draft.level, draft.selection);
    if (!copies) return tl::unexpected(copies.error());
    draft.selection = *copies;
  }
  if (motion.space) transformSelection(draft.level, draft.selection, *motion.space, motion.matrix);
  return {};
}

bool Repeater::continues(const Draft& draft) const {
  return motion_ && draft.selection == last_.selection && changesBetween(last_.level, draft.level).empty();
}

void Repeater::record(const RepeatStep& motion, const Draft& before, const Draft& after) {
  if (continues(before) && motion_->copies && !motion.copies) {
    motion_ = RepeatStep{true, motion.matrix * motion_->matrix, motion.space};
  } else {
    motion_ = motion;
    firstCentre_ = centreOf(before);
  }
  last_ = after;
}

RepeatStep Repeater::motionFor(const Draft& draft) const {
  RepeatStep motion = *motion_;
  if (continues(draft) || !motion.space) return motion;
  const glm::dvec3 shift = centreOf(draft) - firstCentre_;
  return {motion.copies, translation(shift) * motion.matrix * translation(-shift), leadSpaceOf(draft)};
}

}  // namespace limen::inline edits
