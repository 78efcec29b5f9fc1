#include "editor/edits/clipboard.h"

#include <map>

#include "editor/edits/duplicate.h"
#include "editor/edits/naming.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/property_edits.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/annotations.h"
#include "editor/engine/level/warp.h"
#include "editor/io/yaml/level_file.h"

namespace limen::inline edits {
namespace {

// Readers keep a key that starts with "x-" and do not warn of it.
constexpr const char* kCopiedKey = "x-copied";
constexpr const char* kCopiedWhole = "whole";
constexpr const char* kCopiedInPart = "part";

/// Empty for a space that was not clipped.
std::string howCopied(const Space& space) {
  const std::vector<UnknownKey>& keys = annotationsOf(space).unknown;
  const auto found = std::ranges::find(keys, kCopiedKey, &UnknownKey::key);
  return found == keys.end() ? "" : found->value;
}

/// An empty `how` removes the note.
void noteCopied(Space& space, const std::string& how) {
  changeAnnotations(space, [&](Annotations& remarks) {
    std::erase_if(remarks.unknown, [](const UnknownKey& unknown) { return unknown.key == kCopiedKey; });
    if (!how.empty()) remarks.unknown.push_back({"", kCopiedKey, how});
  });
}

/// The space whose things go where the designer points. Empty if the part is whole spaces only.
Id leadSpaceOf(const Level& part, const Id& here) {
  Id lead;
  for (const Space* space : part.spaces.inOrder()) {
    if (howCopied(*space) == kCopiedInPart && (lead.empty() || space->id == here)) lead = space->id;
  }
  const Space* first = part.spaces.find(spawnOf(part).space);
  return lead.empty() && first && howCopied(*first) != kCopiedWhole ? first->id : lead;
}

void transformAll(Level& part, const Id& space, const glm::dmat4& matrix) {
  for (const Ref& ref : withContents(part, {{Kind::space, space}})) transform(part, ref, matrix);
}

/// Slides what a space of the part holds along its first portal's wall, until that covers none of the level's.
void stepAside(const Level& level, Level& part, const Id& space) {
  const Selection all{{Kind::space, space}};
  const Selection portals = ofKind(withContents(part, all), Kind::portal);
  if (portals.empty()) return;
  const Portal first = *part.portals.find(portals[0].key);
  const glm::dvec3 right = rotationMatrix(first.rotation)[0];
  const glm::dvec3 step = right * std::ceil(glm::dot(glm::abs(right), boundsOf(part, all, space).size()) * 1.25);
  const auto isFree = [&](int steps) {
    bool free = true;
    level.portals.forEach([&](const Portal& other) {
      const double apart = glm::distance(other.position, first.position + step * static_cast<double>(steps));
      free &= other.space != space || apart >= first.size.x;
    });
    return free;
  };
  // To the right and the left by turns, to stay near.
  int steps = 0;
  while (!isFree(steps)) steps = steps > 0 ? -steps : 1 - steps;
  transformAll(part, space, translation(step * static_cast<double>(steps)));
}

}  // namespace

Result<Level> clip(const Level& level, const Selection& selection) {
  const Level extracted = extract(level, selection);
  if (thingsIn(extracted) == 0) return fail("Select something to copy. The spawn and the level's settings stay here.");
  Level part = extracted;
  for (const Space* space : extracted.spaces.inOrder()) {
    const bool whole = std::ranges::count(selection, refOf(*space)) > 0;
    Space noted = whole ? *space : Space{{space->id}, space->sky, space->gravity};
    noteCopied(noted, whole ? kCopiedWhole : kCopiedInPart);
    part.spaces.put(std::move(noted));
  }
  for (const Ref& ref : withContents(level, selection)) {
    const SpaceEntry* member = findMember(extracted, ref);
    if (!member || extracted.groups.contains(member->group)) continue;
    editEntry(part, ref, [](Entry& entry) { static_cast<SpaceEntry&>(entry).group.clear(); });
  }
  extracted.portals.forEach([&](const Portal& portal) {
    if (!exitOf(extracted, portal)) unlink(part, portal.id);
  });
  changeCutTargets(part, [&](Id& id) { id = extracted.objects.contains(id) ? id : Id(); });
  return part;
}

Result<Selection> paste(Level& level, Level part, const Id& here, const std::optional<SurfaceTarget>& landing) {
  const Id target = landing ? landing->space : here;
  const Id lead = level.spaces.contains(target) ? leadSpaceOf(part, target) : Id();
  const Level before = level;
  const Table<Space> spaces = part.spaces;
  std::map<Id, Id> homes;
  Selection newSpaces;
  for (const Space* space : spaces.inOrder()) {
    const Id& id = space->id;
    const bool returns = howCopied(*space) == kCopiedInPart && before.spaces.contains(id);
    if (id == lead && (landing || !returns)) {
      homes[id] = target;
      if (landing) transformAll(part, id, landingMatrix(level, *landing, part, id));
    } else if (returns) {
      homes[id] = id;
      if (landing) stepAside(level, part, id);
    } else {
      Space added = *space;
      homes[id] = added.id = freshId(level, Kind::space, id);
      noteCopied(added, {});
      newSpaces.push_back(refOf(added));
      level.spaces.put(std::move(added));
    }
  }
  Selection pasted = insertCopies(level, part, [&](const Id& space) { return homes.at(space); });
  if (thingsIn(level) > io::kMaxThings) {
    return fail("The level would hold more than the limit of " + std::to_string(io::kMaxThings) + " things.");
  }
  std::erase_if(pasted, [&](const Ref& ref) { return !before.spaces.contains(spaceOf(level, ref)); });
  if (pasted.empty()) pasted = newSpaces;
  if (pasted.empty()) pasted = changesBetween(before, level);
  if (pasted.empty()) return fail("There is nothing to add: it holds no things, and no material that is not here yet.");
  return pasted;
}

}  // namespace limen::inline edits
