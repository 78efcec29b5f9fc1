#include "editor/edits/brushes/texture_lock.h"

#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/face_styles.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/free_shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

std::vector<Polygon> solidFacesOf(const Object& object) {
  std::vector<Polygon> faces;
  for (Solid& solid : solidsOf(object)) std::ranges::move(solid.faces, std::back_inserter(faces));
  return faces;
}

void transformMapping(SurfaceStyle& surface, const glm::dmat4& matrix) {
  if (!hasMapping(surface) || surface.normal == glm::dvec3(0)) return;
  const UvAxes axes = transformed(UvAxes{surface.u, surface.v, surface.shift}, matrix);
  surface.u = roundNoise(axes.u);
  surface.v = roundNoise(axes.v);
  surface.shift = roundNoise(glm::dvec3(axes.shift, 0));
}

void moveStylesToNewFaces(const Object& old, Object& object) {
  const std::vector<Polygon> oldFaces = solidFacesOf(old);
  const std::vector<Polygon> faces = solidFacesOf(object);
  const bool keepsOrder =
      old.shape() == object.shape() && old.shape() != Shape::brush && faces.size() == oldFaces.size();
  const glm::dmat4 toNew = glm::inverse(poseOf(object)) * poseOf(old);
  for (SurfaceStyle& surface : object.edit().surfaces) {
    const auto oldFace = std::ranges::find_if(oldFaces, std::bind_front(isStyleOf, std::cref(surface)));
    if (oldFace == oldFaces.end() || oldFace->curved || faces.empty()) continue;
    const Polygon was = transformed(*oldFace, toNew);
    const auto distanceOf = [&](const Polygon& face) {
      return glm::distance(face.plane.normal, was.plane.normal) +
             0.01 * std::abs(face.plane.distanceTo(meanOf(was.vertices)));
    };
    const Plane plane =
        (keepsOrder ? faces[oldFace - oldFaces.begin()] : std::ranges::min(faces, {}, distanceOf)).plane;
    surface.normal = roundNoise(plane.normal);
    if (surface.point) surface.point = roundNoise(plane.normal * plane.offset);
    transformMapping(surface, toNew);
  }
}

}  // namespace

bool movesInPlay(const Level& level, const Object& object) {
  std::set<Ref> leaders;
  for (const Object* one = &object; one && leaders.insert(refOf(*one)).second;) {
    if (one->body() || one->hasSpinOrPath()) return true;
    const Object* parent = level.objects.find(one->parent);
    if (!parent || parent->space != one->space) {
      for (const Group* group : ancestorGroups(level, *one)) leaders.insert(refOf(*group));
      break;
    }
    one = parent;
  }
  bool isMoved = false;
  level.rules.forEach([&](const Rule& rule) {
    for (const Action& action : rule.then) {
      const auto* motion = action.as<MotionAction>();
      isMoved = isMoved || (motion && (leaders.contains({Kind::object, motion->object}) ||
                                       leaders.contains({Kind::group, motion->group})));
    }
  });
  return isMoved;
}

bool hasMapping(const SurfaceStyle& surface) { return surface.u != glm::dvec3(0) || surface.v != glm::dvec3(0); }

void lockTextures(const Level& level, Object& object) {
  if (object.shape() == Shape::mesh || object.cut() || movesInPlay(level, object)) return;
  const glm::dmat4 pose = poseOf(object);
  const std::vector<Polygon> faces =
      object.shape() == Shape::brush ? solidFacesOf(object) : evaluateCsg(solidsOf(object)).surface;
  for (const Polygon& face : faces) {
    FaceStyle style = styleOf(object, face);
    if (style.uv || face.curved || !isTextured(level, style.material)) continue;
    style.uv = transformed(planarUvAxes(transformVector(pose, face.plane.normal)), glm::inverse(pose));
    setStyle(object, face, style);
  }
}

void lockTexturesIfAligned(const Level& level, Object& object) {
  bool isTexturedAnywhere = false;
  forEachMaterial(object,
                  [&](const Id& material) { isTexturedAnywhere = isTexturedAnywhere || isTextured(level, material); });
  if (isTexturedAnywhere && (object.shape() == Shape::brush || std::ranges::any_of(object.surfaces(), hasMapping)))
    lockTextures(level, object);
}

void updateSurfaces(const LevelDiff& diff, Level& after) {
  for (const auto& [old, now] : diff.objects()) {
    if (!old || !now || now->surfaces().empty() || old->surfaces() != now->surfaces() || haveSameShape(*old, *now))
      continue;
    if (now->isFreeShape() && !checkFreeShape(*now)) continue;
    after.objects.edit(now->id, [from = old](Object& object) { moveStylesToNewFaces(*from, object); });
  }
}

}  // namespace limen::inline edits
