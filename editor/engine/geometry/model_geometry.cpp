#include "editor/engine/geometry/model_geometry.h"

#include "editor/engine/geometry/convex_hull.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/raycast.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

constexpr int kMaxHullCorners = 24;
/// A flat model's box and hull are this thick.
constexpr double kFlatModelThickness = 1e-3;

/// The triangles in the boxes, in the object's frame, that `reaches` accepts.
template <class Reaches>
std::vector<std::uint32_t> trianglesWhere(const Object& mesh, const Reaches& reaches) {
  const glm::dmat4 fit = fitOf(mesh);
  std::vector<std::uint32_t> numbers;
  modelOf(mesh)->query(
      [&](const Aabb& box) { return reaches(Aabb{transformPoint(fit, box.low), transformPoint(fit, box.high)}); },
      [&](std::uint32_t number) { numbers.push_back(number); });
  return numbers;
}

}  // namespace

Aabb meshBoundsOf(const Object& mesh) {
  const Model* model = modelOf(mesh);
  if (mesh.size != glm::dvec3(0)) return {-mesh.size / 2.0, mesh.size / 2.0};
  if (!model) return {glm::dvec3(-0.5), glm::dvec3(0.5)};
  const Aabb own{model->mesh()->low, model->mesh()->high};
  const glm::dvec3 lack = glm::max(kFlatModelThickness - own.size(), 0.0) / 2.0;
  return {own.low - lack, own.high + lack};
}

glm::dmat4 fitOf(const Object& mesh) {
  const Model* model = modelOf(mesh);
  glm::dmat4 fit(1);
  if (!model || mesh.size == glm::dvec3(0)) return fit;
  const Aabb own{model->mesh()->low, model->mesh()->high};
  for (int axis = 0; axis < 3; ++axis) {
    // What is flat but for the rounding of floats stays flat.
    if (own.size()[axis] > 1e-6 * glm::length(own.size())) fit[axis][axis] = mesh.size[axis] / own.size()[axis];
    fit[3][axis] = -own.centre()[axis] * fit[axis][axis];
  }
  return fit;
}

renderer::AnimationState actingOf(const Object& mesh) {
  renderer::AnimationState acting{modelOf(mesh)->rig()};
  if (!acting.rig) return acting;
  const auto placeIn = [](const auto& all, const auto& isIt) {
    const auto found = std::ranges::find_if(all, [&](const auto& one) { return isIt(one.name); });
    return found == all.end() ? renderer::kNone : static_cast<int>(found - all.begin());
  };
  if (const auto& animation = mesh.animation) {
    acting.clip = placeIn(acting.rig->clips,
                          [&](const std::string& name) { return animation->clip.empty() || name == animation->clip; });
    acting.speed = animation->speed;
  }
  if (const auto& lookAt = mesh.lookAt) {
    const auto sameLetter = [](unsigned char letter, char small) { return std::tolower(letter) == small; };
    acting.watcher = placeIn(acting.rig->joints, [&](const std::string& name) {
      return lookAt->joint.empty() ? !std::ranges::search(name, std::string_view("head"), sameLetter).empty()
                                   : name == lookAt->joint;
    });
    acting.limit = glm::radians(lookAt->limit);
  }
  return acting;
}

Solid modelHullOf(const Object& mesh) {
  const Aabb box = meshBoundsOf(mesh);
  const double slack = std::max(1e-5 * glm::length(box.size()), 4 * kEpsilon);
  std::vector<glm::dvec3> corners = modelOf(mesh)->extremes();
  for (glm::dvec3& corner : corners) corner = transformPoint(fitOf(mesh), corner);
  Solid hull = boxSolid(box);
  std::vector<Plane> planes = convexHullPlanes(corners, kMaxHullCorners);
  // A flat model has no hull until it is given some thickness across its plane.
  for (int axis = 0; axis < 3 && planes.empty(); ++axis) {
    std::vector<glm::dvec3> thickened;
    for (const glm::dvec3& corner : corners) {
      for (const double side : {-0.5, 0.5}) thickened.push_back(corner + glm::dmat3(kFlatModelThickness * side)[axis]);
    }
    planes = convexHullPlanes(thickened, kMaxHullCorners);
  }
  for (const Plane& plane : planes) {
    const auto isCut = [&](const glm::dvec3& corner) { return plane.distanceTo(corner) > slack; };
    if (std::ranges::any_of(cornersOf(hull), isCut)) hull = clipped(hull, plane);
  }
  return hull.faces.empty() ? boxSolid(box) : hull;
}

std::vector<std::uint32_t> trianglesIn(const Object& mesh, const Aabb& box) {
  return trianglesWhere(mesh, [&](const Aabb& bounds) { return bounds.overlaps(box); });
}

Polygon triangleOf(const Object& mesh, std::uint32_t number) {
  const glm::dmat4 fit = fitOf(mesh);
  Triangle corners = modelOf(mesh)->triangle(number);
  for (glm::dvec3& corner : corners) corner = transformPoint(fit, corner);
  const glm::dvec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const double around = glm::distance(corners[0], corners[1]) + glm::distance(corners[0], corners[2]);
  if (glm::length(across) <= 4 * kEpsilon * around) return {};
  return {Plane::through(corners[0], glm::normalize(across)), {corners.begin(), corners.end()}, Face::front};
}

std::vector<Polygon> trianglesAlong(const Object& mesh, const Ray& ray) {
  std::vector<Polygon> found;
  for (const std::uint32_t number :
       trianglesWhere(mesh, [&](const Aabb& bounds) { return meets(bounds, ray.origin, ray.direction); })) {
    Polygon triangle = triangleOf(mesh, number);
    const bool isTwoSided = mesh.material.empty() ? modelOf(mesh)->isTwoSided(number) : true;
    if (isTwoSided && glm::dot(triangle.plane.normal, ray.direction) > 0) {
      triangle = turnedOver(std::move(triangle));
      triangle.face = Face::back;
    }
    if (!triangle.corners.empty()) found.push_back(std::move(triangle));
  }
  return found;
}

std::optional<Polygon> flatFaceAt(const Object& mesh, const glm::dvec3& point, const glm::dvec3& normal) {
  const Plane plane = Plane::through(point, normal);
  const auto inPlane = [&](const Polygon& triangle) {
    const auto isFlush = [&](const glm::dvec3& corner) {
      return std::abs(plane.distanceTo(corner)) <= kFlushTolerance;
    };
    return !triangle.corners.empty() && std::ranges::all_of(triangle.corners, isFlush);
  };
  const auto holdsPoint = [&](std::uint32_t number) {
    const Polygon triangle = triangleOf(mesh, number);
    return inPlane(triangle) && covers(triangle, point);
  };
  if (std::ranges::none_of(trianglesIn(mesh, Aabb{point, point}.grown(kFlushTolerance)), holdsPoint)) return {};

  const glm::dvec3 up = std::abs(normal.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1);
  const glm::dvec3 right = glm::normalize(glm::cross(up, normal));
  const glm::dmat3 axes(right, glm::cross(normal, right), normal);
  Aabb face;
  const auto crossesPlane = [&](const Aabb& bounds) {
    return std::abs(plane.distanceTo(bounds.centre())) <=
           glm::dot(glm::abs(normal), bounds.size()) / 2 + kFlushTolerance;
  };
  for (const std::uint32_t number : trianglesWhere(mesh, crossesPlane)) {
    const Polygon triangle = triangleOf(mesh, number);
    if (!inPlane(triangle)) continue;
    for (const glm::dvec3& corner : triangle.corners) face.include(corner * axes);
  }
  const auto at = [&](double x, double y) { return axes * glm::dvec3(x, y, plane.offset); };
  return Polygon{plane,
                 {at(face.low.x, face.low.y), at(face.high.x, face.low.y), at(face.high.x, face.high.y),
                  at(face.low.x, face.high.y)},
                 Face::front};
}

std::optional<double> strayOfModel(const Object& object) {
  if (!modelOf(object)) return {};
  const renderer::AnimationState acting = actingOf(object);
  if (acting.clip == renderer::kNone && acting.watcher == renderer::kNone) return {};
  const glm::dmat4 fit = fitOf(object);
  const double stray = renderer::strayOf(acting, *modelOf(object)->mesh()) * std::max({fit[0].x, fit[1].y, fit[2].z});
  return std::isfinite(stray) ? std::optional(stray) : std::nullopt;
}

}  // namespace limen::inline geometry
