// Finds entries by their name, kind, material, likeness or place.
#pragma once

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// What is left empty matches everything.
struct EntryFilter {
  std::string words;  ///< each must be in the id or the kind, in either letter case
  std::string kind;   ///< one of kindsOf()
  Id material;

  bool isEmpty() const { return words.empty() && kind.empty() && material.empty(); }
  bool matches(const Level& level, const Ref& ref) const;
};

/// From general to particular: "object" and "box", "instance" and its prefab, or "entity" and its type.
std::vector<std::string> kindsOf(const Level& level, const Ref& ref);

/// The entries, in every space, of the same kind as a selected one. Objects must have its material or model too.
/// Hidden and locked ones are left out.
Selection similarTo(const Level& level, const Selection& selection);

/// What lies wholly inside the selected objects and volumes; for a room, within its walls. A group stands for its
/// contents if all of them do. Members of instances are found only in that way.
Selection entriesInside(const Level& level, const Selection& shapes);

}  // namespace limen::inline edits
