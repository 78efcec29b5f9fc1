#include "editor/edits/brushes/brush_edits.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/naming.h"
#include "editor/edits/transform/face_attachment.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/free_shapes.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

constexpr const char* kNothingToReshape = "Select a shape. Models and locked objects cannot be reshaped.";

std::vector<Brush> listOf(Brush brush) { return {std::move(brush)}; }

/// Whether its position matters in play, so that the pieces it is split into have to follow it.
bool isNamedByMotion(const Level& level, const Object& object) {
  bool isNamed = object.body || object.hasSpinOrPath();
  level.rules.forEach([&](const Rule& rule) {
    for (const Action& action : rule.then)
      isNamed = isNamed || (action.as<MotionAction>() && action.as<MotionAction>()->object == object.id);
  });
  return isNamed;
}

/// A static object like `source`, centred on the brush.
Object pieceOf(const Object& source, const Brush& brush) {
  Object piece;
  static_cast<PlacedEntry&>(piece) = source;
  piece.annotations = {};
  piece.cut = source.cut;
  piece.cutTargets = source.cutTargets;
  piece.isSolid = source.isSolid;
  piece.isVisible = source.isVisible;
  piece.position = roundNoise(boundsOf(brush.solid).centre());
  setBrush(piece, brush);
  return piece;
}

Ref addPiece(Level& level, const Object& source, Object piece) {
  piece.id = uniqueId(level, Kind::object, source.id);
  level.objects.put(piece);
  return refOf(piece);
}

/// Names the pieces in each cut that names their source.
void nameInCuts(Level& level, const Id& source, const Selection& pieces) {
  const Table<Object> objects = level.objects;
  objects.forEach([&](const Object& cut) {
    if (!cut.cutTargets || std::ranges::count(*cut.cutTargets, source) == 0) return;
    level.objects.edit(cut.id, [&](Object& changed) {
      for (const Ref& piece : pieces) changed.cutTargets->push_back(piece.key);
    });
  });
}

/// Keeps the first of the selected objects as this brush, and removes the others.
Result<> replaceSelection(Draft& draft, const std::function<Result<Brush>(const std::vector<Brush>&)>& combine) {
  const Level before = draft.level;
  const std::vector<const Object*> objects = reshapableIn(before, draft.selection);
  std::vector<Brush> brushes;
  Selection others;
  for (const Object* object : objects) {
    if (object->space != objects[0]->space) return fail("The objects must be in one space.");
    std::ranges::move(brushesOf(*object), std::back_inserter(brushes));
    if (object != objects[0]) others.push_back(refOf(*object));
  }
  if (brushes.size() < 2) return fail("Select two shapes or more.");
  return combine(brushes).and_then([&](const Brush& brush) {
    draft.selection = replaceWithBrushes(draft.level, *objects[0], {brush});
    return remove(draft.level, others);
  });
}

}  // namespace

std::vector<const Object*> reshapableIn(const Level& level, const Selection& selection) {
  std::vector<const Object*> objects;
  const bool hasContents = !ofKind(selection, Kind::group).empty();
  for (const Ref& ref : ofKind(hasContents ? withContents(level, selection) : selection, Kind::object)) {
    const Object* object = level.objects.find(ref.key);
    if (object && object->shape != Shape::mesh && !object->isEffectVolume() && !isLocked(level, *object))
      objects.push_back(object);
  }
  return objects;
}

Selection replaceWithBrushes(Level& level, const Object& object, const std::vector<Brush>& brushes) {
  const bool leadsPieces = brushes.size() > 1 && isNamedByMotion(level, object);
  Object first = object;
  if (brushes.size() > 1 && !leadsPieces) first.position = roundNoise(boundsOf(brushes[0].solid).centre());
  setBrush(first, brushes[0]);
  level.objects.put(first);
  Selection pieces;
  for (const Brush& brush : std::span(brushes).subspan(1)) {
    Object piece = pieceOf(object, brush);
    if (leadsPieces) piece.parent = object.id;
    pieces.push_back(addPiece(level, object, std::move(piece)));
  }
  if (!pieces.empty()) {
    nameInCuts(level, object.id, pieces);
    editAll(level.portals, [&](Portal& portal) {
      if (portal.mountedOn && std::ranges::count(*portal.mountedOn, object.id) > 0) portal.mountedOn.reset();
    });
  }
  pieces.insert(pieces.begin(), refOf(first));
  return pieces;
}

Result<> reshapeSelection(Draft& draft, const Reshape& reshape, const std::function<bool(const Object&)>& affects) {
  const Level original = draft.level;
  std::vector<const Object*> objects = reshapableIn(original, draft.selection);
  std::erase_if(objects, [&](const Object* object) { return !affects(*object); });
  if (objects.empty()) return fail(kNothingToReshape);
  const std::set<Ref> selected(draft.selection.begin(), draft.selection.end());
  // Convert first, so that each portal and doorway is on a brush before that brush changes.
  std::vector<std::pair<Ref, bool>> brushes;  // and whether it is selected by itself
  for (const Object* object : objects) {
    const Selection pieces = object->shape == Shape::brush
                                 ? Selection{refOf(*object)}
                                 : replaceWithBrushes(draft.level, *object, brushesOf(*object));
    for (const Ref& piece : pieces) brushes.emplace_back(piece, selected.contains(refOf(*object)));
  }
  const Level converted = draft.level;
  Selection emptied;
  for (const auto& [ref, isSelected] : brushes) {
    const Object& object = *converted.objects.find(ref.key);
    const Result<std::vector<Brush>> results = reshape(brushesOf(object).at(0));
    if (!results) return fail(inQuotes(object.id) + ": " + results.error().cause);
    if (results->empty()) {
      emptied.push_back(ref);
      continue;
    }
    for (const Ref& piece : replaceWithBrushes(draft.level, object, *results)) {
      if (isSelected && !selected.contains(piece)) draft.selection.push_back(piece);
    }
  }
  if (emptied.size() == brushes.size()) return fail("That would leave no solid.");
  moveAttachments(converted, draft.level);
  for (const Ref& ref : emptied) std::erase(draft.selection, ref);
  return emptied.empty() ? Result<>() : remove(draft.level, emptied);
}

Result<> convertToBrushes(Draft& draft) { return reshapeSelection(draft, listOf); }

Result<> clipSelection(Draft& draft, const Id& space, const Plane& plane, ClipSide keeps) {
  const auto clip = [&](const Brush& brush) {
    std::vector<Brush> parts;
    for (const Plane& side : {plane, plane.flipped()}) {
      if (keeps == (side.normal == plane.normal ? ClipSide::inFront : ClipSide::behind)) continue;
      if (Result<Brush> part = clipped(brush, side)) parts.push_back(std::move(*part));
    }
    return parts;
  };
  return reshapeSelection(draft, clip, [&](const Object& object) { return object.space == space; });
}

Result<> pushFaces(Draft& draft, const Plane& plane, double distance) {
  return reshapeSelection(draft, [&](const Brush& brush) {
    const auto face = std::ranges::find_if(brush.solid.faces, [&](const Polygon& polygon) {
      return glm::dot(polygon.plane.normal, plane.normal) > 1 - 1e-9 &&
             std::abs(plane.distanceTo(polygon.vertices[0])) < kFlushTolerance;
    });
    if (face == brush.solid.faces.end()) return Result<Brush>(brush).map(listOf);
    return withFaceMoved(brush, face - brush.solid.faces.begin(), distance).map(listOf);
  });
}

Result<> extrudeFace(Draft& draft, const Id& object, const Polygon& face, double distance) {
  if (distance <= 0) return fail("Drag away from the face to extrude it.");
  const Object source = *draft.level.objects.find(object);
  std::vector<glm::dvec3> points = face.vertices;
  for (const glm::dvec3& vertex : face.vertices) points.push_back(vertex + face.plane.normal * distance);
  return hullOf(points, brushesOf(source)).map([&](const Brush& brush) {
    Object piece = pieceOf(source, brush);
    if (source.shape == Shape::mesh) piece.material = source.material;
    if (isNamedByMotion(draft.level, source)) piece.parent = source.id;
    draft.selection = {addPiece(draft.level, source, std::move(piece))};
  });
}

Result<> deformSelection(Draft& draft, const Id& space, const glm::dmat4& matrix) {
  return reshapeSelection(
      draft, [&](const Brush& brush) { return transformed(brush, matrix).map(listOf); },
      [&](const Object& object) { return object.space == space; });
}

Result<> mergeSelection(Draft& draft) {
  return replaceSelection(draft, [](const std::vector<Brush>& brushes) {
    std::vector<glm::dvec3> points;
    for (const Brush& brush : brushes) std::ranges::copy(verticesOf(brush.solid), std::back_inserter(points));
    return hullOf(points, brushes);
  });
}

Result<> intersectSelection(Draft& draft) {
  const std::size_t count = reshapableIn(draft.level, draft.selection).size();
  return replaceSelection(draft, [&](const std::vector<Brush>& brushes) -> Result<Brush> {
    if (brushes.size() != count)
      return fail("Only convex shapes can be intersected. Convert the others to brushes first.");
    Solid shared = brushes[0].solid;
    for (const Brush& brush : brushes) {
      for (const Polygon& face : brush.solid.faces) shared = clipped(shared, face.plane);
    }
    return shared.faces.empty() ? fail("These shapes share no volume.") : hullOf(verticesOf(shared), brushes);
  });
}

Result<> hollowSelection(Draft& draft, double thickness) {
  return reshapeSelection(draft, [&](const Brush& brush) -> Result<std::vector<Brush>> {
    Solid cavity = brush.solid;
    for (const Polygon& face : brush.solid.faces)
      cavity = clipped(cavity, {face.plane.normal, face.plane.offset - thickness});
    if (cavity.faces.empty())
      return fail("It is too thin for walls of " + lengthText(thickness) + ". Choose a finer grid.");
    std::vector<Brush> walls;
    for (const Solid& piece : subtract(brush.solid, cavity)) {
      if (Result<Brush> wall = hullOf(verticesOf(piece), {brush})) walls.push_back(std::move(*wall));
    }
    return walls;
  });
}

Result<> applyCuts(Draft& draft) {
  Selection cuts = ofKind(withContents(draft.level, draft.selection), Kind::object);
  std::erase_if(cuts, [&](const Ref& ref) { return !draft.level.objects.find(ref.key)->cut; });
  if (cuts.empty()) return fail("Select a cut.");
  Level withThoseCuts = draft.level;
  draft.level.objects.forEach([&](const Object& object) {
    if (object.cut && std::ranges::count(cuts, refOf(object)) == 0) withThoseCuts.objects.erase(object.id);
  });
  const Geometry geometry(withThoseCuts);
  Selection removed = cuts;
  draft.selection.clear();
  for (const Object* object : withThoseCuts.objects.inOrder()) {
    if (geometry.cutsOf(*object).empty()) continue;
    if (isLocked(withThoseCuts, *object)) return fail(inQuotes(object->id) + " is locked.");
    std::vector<Brush> pieces = brushesOf(geometry, *object);
    std::erase_if(pieces, [](const Brush& piece) { return !enclosesVolume(verticesOf(piece.solid)); });
    if (pieces.empty()) removed.push_back(refOf(*object));
    if (!pieces.empty())
      std::ranges::move(replaceWithBrushes(draft.level, *object, pieces), std::back_inserter(draft.selection));
  }
  return remove(draft.level, removed);
}

}  // namespace limen::inline edits
