#include "editor/edits/transform/selection_centre.h"

#include "editor/edits/transform/transform.h"

namespace limen::inline edits {

std::optional<glm::dvec3> sharedCentreOf(const Level& level, const Selection& selection) {
  if (selection.size() < 2 && ofKind(selection, Kind::group).empty()) return {};
  // An instance has a position.
  if (selection.size() == 1 && exists(level, selection[0]) && level.groups.find(selection[0].key)->isInstance())
    return {};
  const Id space = spaceOf(level, selection.front());
  const auto isElsewhere = [&](const Ref& ref) { return ref.kind == Kind::space || spaceOf(level, ref) != space; };
  if (std::ranges::any_of(selection, isElsewhere)) return {};
  Aabb bounds;
  for (const Ref& ref : withContents(level, selection)) {
    if (!isLocked(level, ref)) bounds.include(boundsOf(level, ref));
  }
  return bounds.empty() ? std::nullopt : std::optional(roundNoise(bounds.centre()));
}

Result<> moveSharedCentre(Level& level, const Selection& selection, const glm::dvec3& to) {
  const auto centre = sharedCentreOf(level, selection);
  if (!centre) return fail("These cannot be moved together.");
  transformSelection(level, selection, spaceOf(level, selection.front()), translation(to - *centre));
  return {};
}

}  // namespace limen::inline edits
