// Replaces objects with brushes, and keeps the cuts, portals and rules that name them right.
#pragma once

#include <map>

#include "editor/edits/selection.h"
#include "editor/engine/geometry/brush.h"

namespace limen::inline edits {

class ObjectSplitter {
 public:
  explicit ObjectSplitter(Draft& draft) : level_(draft.level), sources_(draft.pieceSources) {}

  /// Returns the pieces. The first keeps the object's id, body and motion, and the others follow it if it moves.
  Selection replace(const Object& object, const std::vector<Brush>& brushes);
  /// Adds a brush with the object's group and flags, which follows it if it moves.
  Ref addPiece(const Object& source, const Brush& brush);
  /// Call after the last replace(). The cuts, and the rules that show or hide an object, then name all its pieces.
  void updateReferences();

 private:
  bool keepsPosition(const Object& object) const;

  Level& level_;
  std::map<Id, Id>& sources_;
  std::map<Id, std::vector<Id>> addedPieces_;  // by the id of the object that was replaced
};

}  // namespace limen::inline edits
