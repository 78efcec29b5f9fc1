#include "editor/edits/brushes/brush_edits.h"

#include "editor/edits/add_remove.h"
#include "editor/edits/brushes/object_splitter.h"
#include "editor/edits/transform/face_attachment.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/free_shapes.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

constexpr const char* kNothingToReshape = "Select a shape. Models and locked objects cannot be reshaped.";

std::vector<Brush> listOf(Brush brush) { return {std::move(brush)}; }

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
    draft.selection = ObjectSplitter(draft).replace(*objects[0], {brush});
    return remove(draft.level, others);
  });
}

/// As reshapeSelection(), but `reshapeOf` gives the function for each object.
Result<> reshapeEach(Draft& draft, const std::function<Reshape(const Object&)>& reshapeOf,
                     const std::function<bool(const Object&)>& affects) {
  const Level original = draft.level;
  std::vector<const Object*> objects = reshapableIn(original, draft.selection);
  std::erase_if(objects, [&](const Object* object) { return !affects(*object); });
  if (objects.empty()) return fail(kNothingToReshape);
  const std::set<Ref> selected(draft.selection.begin(), draft.selection.end());
  // Convert first, so that each portal and doorway is on a brush before that brush changes.
  ObjectSplitter splitter(draft);
  std::vector<Selection> piecesByObject;
  piecesByObject.reserve(objects.size());
  for (const Object* object : objects) {
    piecesByObject.push_back(object->shape() == Shape::brush ? Selection{refOf(*object)}
                                                             : splitter.replace(*object, brushesOf(*object)));
  }
  splitter.updateReferences();
  const Level converted = draft.level;
  Level beforeMoves = converted;  // without the splits, which move no face
  Selection emptied;
  bool leavesSolid = false;
  for (const Selection& pieces : piecesByObject) {
    const Reshape reshape = reshapeOf(*original.objects.find(pieces[0].key));
    std::vector<std::vector<Brush>> results;
    for (const Ref& piece : pieces) {
      Result<std::vector<Brush>> result = reshape(brushesOf(*converted.objects.find(piece.key)).at(0));
      if (!result) return fail(inQuotes(pieces[0].key) + ": " + result.error().cause);
      results.push_back(std::move(*result));
    }
    // The first piece has the object's id and motion, so another's result goes to it if it has none.
    const auto firstKept = std::ranges::find(results, false, &std::vector<Brush>::empty);
    if (firstKept != results.end()) std::iter_swap(results.begin(), firstKept);
    leavesSolid = leavesSolid || firstKept != results.end();
    for (std::size_t index = 0; index < pieces.size(); ++index) {
      if (results[index].empty()) {
        emptied.push_back(pieces[index]);
        continue;
      }
      for (const Ref& piece : splitter.replace(*converted.objects.find(pieces[index].key), results[index])) {
        if (selected.contains(pieces[0]) && !selected.contains(piece)) draft.selection.push_back(piece);
      }
      if (results[index].size() > 1 || firstKept != results.begin())
        beforeMoves.objects.put(*draft.level.objects.find(pieces[index].key));
    }
  }
  if (!leavesSolid) return fail("That would leave no solid.");
  splitter.updateReferences();
  moveAttachments(beforeMoves, draft.level);
  if (emptied.empty()) return {};
  const std::set<Ref> gone(emptied.begin(), emptied.end());
  std::erase_if(draft.selection, [&](const Ref& ref) { return gone.contains(ref); });
  return remove(draft.level, emptied);
}

bool clipChanges(const Object& object, const Plane& plane, ClipSide keeps) {
  const Plane local = transformed(plane, glm::inverse(poseOf(object)));
  bool reachesInFront = false;
  bool reachesBehind = false;
  for (const Solid& solid : solidsOf(object)) {
    for (const glm::dvec3& vertex : verticesOf(solid)) {
      const double distance = local.distanceTo(vertex);
      reachesInFront = reachesInFront || distance > kEpsilon;
      reachesBehind = reachesBehind || distance < -kEpsilon;
    }
  }
  if (keeps == ClipSide::both) return reachesInFront && reachesBehind;
  return keeps == ClipSide::behind ? reachesInFront : reachesBehind;
}

/// The centroid of the object's outline as seen from above, in its own frame.
glm::dvec3 footprintCentroidOf(const Object& object) {
  glm::dvec4 sum(0);
  for (const Solid& solid : solidsOf(object)) {
    for (const Polygon& face : solid.faces) {
      const std::vector<glm::dvec3>& points = face.vertices;
      for (std::size_t index = 2; index < points.size(); ++index) {
        const double area = glm::cross(points[index - 1] - points[0], points[index] - points[0]).y / 2;
        sum += std::max(area, 0.0) * glm::dvec4((points[0] + points[index - 1] + points[index]) / 3.0, 1);
      }
    }
  }
  return glm::dvec3(sum) / std::max(sum.w, kEpsilon * kEpsilon);
}

}  // namespace

std::vector<const Object*> reshapableIn(const Level& level, const Selection& selection) {
  std::vector<const Object*> objects;
  const bool hasContents = !ofKind(selection, Kind::group).empty();
  for (const Ref& ref : ofKind(hasContents ? withContents(level, selection) : selection, Kind::object)) {
    const Object* object = level.objects.find(ref.key);
    if (object && object->shape() != Shape::mesh && !object->isEffectVolume() && !isLocked(level, *object))
      objects.push_back(object);
  }
  return objects;
}

Result<> reshapeSelection(Draft& draft, const Reshape& reshape, const std::function<bool(const Object&)>& affects) {
  return reshapeEach(draft, [&](const Object& /*object*/) { return std::cref(reshape); }, affects);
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
  const auto wouldChange = [&](const Object& object) {
    return object.space == space && clipChanges(object, plane, keeps);
  };
  const std::vector<const Object*> objects = reshapableIn(draft.level, draft.selection);
  if (!objects.empty() && std::ranges::none_of(objects, [&](const Object* object) { return wouldChange(*object); }))
    return fail("The plane does not cross the selected shapes.");
  return reshapeSelection(draft, clip, wouldChange);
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
    draft.selection = {ObjectSplitter(draft).addPiece(source, brush)};
    if (source.shape() == Shape::mesh)
      draft.level.objects.edit(draft.selection[0].key,
                               [&](Object& piece) { piece.edit().material = source.material(); });
  });
}

Result<> deformSelection(Draft& draft, const Id& space, const glm::dmat4& matrix) {
  return reshapeSelection(
      draft, [&](const Brush& brush) { return transformed(brush, matrix).map(listOf); },
      [&](const Object& object) { return object.space == space; });
}

Result<> scaleTops(Draft& draft, double factor) {
  const auto scalingOf = [factor](const Object& object) {
    return [factor, pose = poseOf(object), box = localBoundsOf(object),
            axis = footprintCentroidOf(object)](const Brush& brush) {
      std::vector<glm::dvec3> points = verticesOf(brush.solid);
      for (glm::dvec3& point : points) {
        const glm::dvec3 local = transformPoint(glm::inverse(pose), point);
        const double scale = glm::mix(1.0, factor, (local.y - box.min.y) / box.size().y);
        point = transformPoint(pose, glm::mix(glm::dvec3(axis.x, local.y, axis.z), local, scale));
      }
      return hullOf(points, {brush}).map(listOf);
    };
  };
  return reshapeEach(draft, scalingOf, [](const Object& /*object*/) { return true; });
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
  std::erase_if(cuts, [&](const Ref& ref) { return !draft.level.objects.find(ref.key)->cut(); });
  if (cuts.empty()) return fail("Select a cut.");
  Level withThoseCuts = draft.level;
  draft.level.objects.forEach([&](const Object& object) {
    if (object.cut() && std::ranges::count(cuts, refOf(object)) == 0) withThoseCuts.objects.erase(object.id);
  });
  const Geometry geometry(withThoseCuts);
  Selection removed = cuts;
  ObjectSplitter splitter(draft);
  draft.selection.clear();
  for (const Object* object : withThoseCuts.objects.inOrder()) {
    if (geometry.cutsOf(*object).empty()) continue;
    if (isLocked(withThoseCuts, *object)) return fail(inQuotes(object->id) + " is locked.");
    std::vector<Brush> pieces = brushesOf(geometry, *object);
    std::erase_if(pieces, [](const Brush& piece) { return !enclosesVolume(verticesOf(piece.solid)); });
    if (pieces.empty()) removed.push_back(refOf(*object));
    if (!pieces.empty()) std::ranges::move(splitter.replace(*object, pieces), std::back_inserter(draft.selection));
  }
  splitter.updateReferences();
  return remove(draft.level, removed);
}

}  // namespace limen::inline edits
