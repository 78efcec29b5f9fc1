#include "editor/edits/brushes/object_splitter.h"

#include "editor/edits/brushes/texture_lock.h"
#include "editor/edits/naming.h"
#include "editor/edits/transform/transform.h"

namespace limen::inline edits {

/// The position of an object that moves is what it turns about. The pieces of a prefab's member share its
/// position, so that an instance's override of that fits them all.
bool ObjectSplitter::keepsPosition(const Object& object) const {
  return movesInPlay(level_, object) || !object.owner.empty();
}

Selection ObjectSplitter::replace(const Object& object, const std::vector<Brush>& brushes) {
  Object first = object;
  if (brushes.size() > 1 && !keepsPosition(object)) first.position = roundNoise(boundsOf(brushes[0].solid).centre());
  setBrush(first, brushes[0]);
  level_.objects.put(first);
  Selection pieces{refOf(first)};
  for (const Brush& brush : std::span(brushes).subspan(1))
    addedPieces_[object.id].push_back(pieces.emplace_back(addPiece(object, brush)).key);
  return pieces;
}

Ref ObjectSplitter::addPiece(const Object& source, const Brush& brush) {
  Object piece;
  static_cast<PlacedEntry&>(piece) = source;
  piece.id = uniqueId(level_, Kind::object, source.id);
  piece.annotations = {};
  piece.edit().cut = source.cut();
  piece.edit().cutTargets = source.cutTargets();
  piece.edit().isSolid = source.isSolid();
  piece.edit().isVisible = source.isVisible();
  if (movesInPlay(level_, source)) piece.parent = source.id;
  if (!keepsPosition(source)) piece.position = roundNoise(boundsOf(brush.solid).centre());
  setBrush(piece, brush);
  level_.objects.put(piece);
  sources_[piece.id] = sources_.contains(source.id) ? sources_.at(source.id) : source.id;
  return refOf(piece);
}

void ObjectSplitter::updateReferences() {
  const std::map<Id, std::vector<Id>> added = std::exchange(addedPieces_, {});
  if (added.empty()) return;
  const auto piecesOf = [&](const Id& id) { return added.contains(id) ? added.at(id) : std::vector<Id>(); };
  const Table<Object> objects = level_.objects;
  objects.forEach([&](const Object& cut) {
    std::vector<Id> targets = cut.cutTargets().value_or(std::vector<Id>());
    const std::size_t count = targets.size();
    for (std::size_t index = 0; index < count; ++index)
      std::ranges::move(piecesOf(targets[index]), std::back_inserter(targets));
    if (targets.size() > count)
      level_.objects.edit(cut.id, [&](Object& changed) { changed.edit().cutTargets = targets; });
  });
  editAll(level_.portals, [&](Portal& portal) {
    if (portal.mountedOn && std::ranges::any_of(*portal.mountedOn, [&](const Id& id) { return added.contains(id); }))
      portal.mountedOn.reset();
  });
  editAll(level_.rules, [&](Rule& rule) {
    for (const Action& action : std::exchange(rule.then, {})) {
      rule.then.push_back(action);
      if (!action.as<ShowAction>() && !action.as<HideAction>()) continue;
      for (const Id& piece : piecesOf(action.as<ObjectAction>()->object))
        rule.then.emplace_back(action).as<ObjectAction>()->object = piece;
    }
  });
}

}  // namespace limen::inline edits
