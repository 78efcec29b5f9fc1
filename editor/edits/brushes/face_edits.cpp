#include "editor/edits/brushes/face_edits.h"

#include <glm/gtx/matrix_transform_2d.hpp>

#include "editor/edits/brushes/texture_lock.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

FaceRef faceRefOf(const Object& object, const Polygon& polygon) {
  return {object.id, polygon.plane, polygon.face, polygon.curved};
}

/// The side from which the face is seen.
Plane visiblePlaneOf(const Object& object, const FaceRef& face) {
  return object.cut() ? face.plane.flipped() : face.plane;
}

/// In the object's local frame.
UvAxes mappingOf(const Level& level, const Object& object, const FaceRef& face) {
  const FaceStyle style = styleOf(object, {face.plane, {}, face.label, face.isCurved});
  if (style.uv || face.isCurved) return style.uv.value_or(UvAxes());
  // The default mapping is in the space, or in the frame of an object that moves.
  const Object* host = object.cut() ? level.objects.find(face.host) : &object;
  const bool moves = host && movesInPlay(level, *host);
  const glm::dmat4 toFrame = (moves ? glm::inverse(poseOf(*host)) : glm::dmat4(1)) * poseOf(object);
  return transformed(planarUvAxes(transformVector(toFrame, visiblePlaneOf(object, face).normal)),
                     glm::inverse(toFrame));
}

glm::dmat3 toRepeatsOf(const Level& level, const FaceRef& face) {
  const Material* material = level.materials.find(materialOf(level, face));
  return matrixOf(material ? material->mapping : UvMapping());
}

glm::dmat3 shiftBy(const glm::dvec2& offset) { return glm::translate(glm::dmat3(1), offset); }

}  // namespace

bool FaceRef::operator==(const FaceRef& other) const {
  return object == other.object && isCurved == other.isCurved &&
         (isCurved || (glm::dot(plane.normal, other.plane.normal) > 1 - 1e-9 &&
                       std::abs(plane.offset - other.plane.offset) < kFlushTolerance));
}

std::vector<Polygon> polygonsOf(const Level& level, const FaceRef& face) {
  const Object* object = level.objects.find(face.object);
  if (!object || object->shape() == Shape::mesh) return {};
  std::vector<Polygon> polygons = evaluateCsg(solidsOf(*object)).surface;
  std::erase_if(polygons, [&](const Polygon& polygon) { return faceRefOf(*object, polygon) != face; });
  return polygons;
}

std::vector<FaceRef> facesOf(const Object& object) {
  std::vector<FaceRef> faces;
  if (object.shape() == Shape::mesh) return faces;
  for (const Polygon& polygon : evaluateCsg(solidsOf(object)).surface) {
    if (std::ranges::count(faces, faceRefOf(object, polygon)) == 0) faces.push_back(faceRefOf(object, polygon));
  }
  return faces;
}

Id materialOf(const Level& level, const FaceRef& face) {
  const Object* object = level.objects.find(face.object);
  const Object* host = level.objects.find(face.host);
  const Id own = object ? styleOf(*object, {face.plane, {}, face.label, face.isCurved}).material : Id();
  return own.empty() && host ? host->material() : own;
}

UvAxes mappingInSpaceOf(const Level& level, const FaceRef& face) {
  const Object& object = *level.objects.find(face.object);
  return transformed(mappingOf(level, object, face), poseOf(object));
}

void editFaces(Level& level, const std::vector<FaceRef>& faces, const std::function<void(FaceStyle&)>& change) {
  for (const FaceRef& face : faces) {
    const std::vector<Polygon> polygons = polygonsOf(level, face);
    if (polygons.empty() || isLocked(level, Ref{Kind::object, face.object})) continue;
    level.objects.edit(face.object, [&](Object& object) {
      FaceStyle style = styleOf(object, polygons[0]);
      change(style);
      setStyle(object, polygons[0], style);
    });
  }
}

void changeMapping(Level& level, const std::vector<FaceRef>& faces, const UvChange& change) {
  for (const FaceRef& face : faces) {
    const std::vector<Polygon> polygons = polygonsOf(level, face);
    if (polygons.empty()) continue;
    const Object& object = *level.objects.find(face.object);
    const glm::dmat3 toRepeats = toRepeatsOf(level, face);
    const UvAxes repeats = followedBy(mappingOf(level, object, face), toRepeats);
    Aabb range;
    for (const Polygon& polygon : polygons) {
      for (const glm::dvec3& vertex : polygon.vertices)
        range.include(
            glm::dvec3(repeats.at(face.isCurved ? glm::dvec3(unwrappedUv(object, polygon, vertex), 0) : vertex), 0));
    }
    const UvAxes changed = followedBy(repeats, glm::inverse(toRepeats) * change(range.min, range.max));
    editFaces(level, {face}, [&](FaceStyle& style) { style.uv = changed; });
  }
}

void transformTextures(Level& level, const std::vector<FaceRef>& faces, const glm::dvec2& offset,
                       const glm::dvec2& scale, double degrees) {
  // The coordinates change by the inverse of what the texture does. Only in metres is a rotation free of shear.
  const glm::dmat3 inMetres =
      glm::rotate(glm::scale(glm::dmat3(1), 1.0 / scale), glm::radians(degrees)) * shiftBy(-offset);
  for (const FaceRef& face : faces) {
    const glm::dmat3 toRepeats{glm::dmat2(toRepeatsOf(level, face))};
    changeMapping(level, {face}, [&](const glm::dvec2& min, const glm::dvec2& max) {
      const glm::dvec2 middle = (min + max) / 2.0;
      return shiftBy(middle) * toRepeats * inMetres * glm::inverse(toRepeats) * shiftBy(-middle);
    });
  }
}

glm::dmat3 fitToFace(const glm::dvec2& min, const glm::dvec2& max) {
  return glm::scale(glm::dmat3(1), 1.0 / glm::max(max - min, 1e-9)) * shiftBy(-min);
}

UvChange justify(int axis, double where) {
  return [=](const glm::dvec2& min, const glm::dvec2& max) {
    glm::dvec2 offset(0);
    offset[axis] = where - glm::mix(min[axis], max[axis], where);
    return shiftBy(offset);
  };
}

void continueTexture(Level& level, const FaceRef& source, const FaceRef& target, const glm::dmat4& warp) {
  if (polygonsOf(level, source).empty() || polygonsOf(level, target).empty()) return;
  const Id material = materialOf(level, source);
  std::optional<UvAxes> mapping;
  if (!source.isCurved && !target.isCurved) {
    const Object& from = *level.objects.find(source.object);
    const Object& to = *level.objects.find(target.object);
    const glm::dmat4 toTarget = glm::inverse(poseOf(to)) * warp * poseOf(from);
    const Plane one = transformed(visiblePlaneOf(from, source), toTarget);
    const Plane other = visiblePlaneOf(to, target);
    mapping = transformed(mappingOf(level, from, source), toTarget);
    if (const glm::dvec3 line = glm::cross(one.normal, other.normal); glm::length(line) > 1e-6) {
      const glm::dvec3 onLine =
          (glm::cross(other.normal, line) * one.offset + glm::cross(line, one.normal) * other.offset) /
          glm::dot(line, line);
      mapping = transformed(
          *mapping, translation(onLine) * glm::dmat4(rotationBetween(one.normal, other.normal)) * translation(-onLine));
    }
  }
  editFaces(level, {target}, [&](FaceStyle& style) { style = {material, true, mapping}; });
}

Selection objectsWithMaterial(const Level& level, const Id& material) {
  Selection objects;
  for (const Object* object : level.objects.inOrder()) {
    bool usesIt = false;
    forEachMaterial(*object, [&](const Id& id) { usesIt = usesIt || id == material; });
    if (usesIt && !isLocked(level, *object)) objects.push_back(refOf(*object));
  }
  return objects;
}

void replaceMaterial(Level& level, const Selection& objects, const Id& old, const Id& replacement) {
  for (const Ref& ref : ofKind(objects, Kind::object)) {
    level.objects.edit(ref.key, [&](Object& object) {
      forEachMaterial(object.edit(), [&](Id& id) { id = id == old ? replacement : id; });
    });
  }
}

}  // namespace limen::inline edits
