#include "editor/engine/geometry/model_geometry.h"

#include "editor/engine/geometry/convex_hull.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/raycast.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

/// With this many, the hull of a ball is within 0.5% of its radius.
constexpr int kMaxHullVertices = 512;
constexpr double kFlatModelThickness = 1e-3;

/// The triangles whose bounds, in the object's coordinates, pass `accepts`.
template <class Predicate>
std::vector<std::uint32_t> trianglesWhere(const Object& mesh, const Predicate& accepts) {
  const glm::dmat4 toObject = modelToObject(mesh);
  const auto acceptsInObject = [&](const Aabb& box) {
    return accepts(Aabb{transformPoint(toObject, box.min), transformPoint(toObject, box.max)});
  };
  std::vector<std::uint32_t> indices;
  modelOf(mesh)->query(acceptsInObject, [&](std::uint32_t index) { indices.push_back(index); });
  return indices;
}

std::vector<glm::dvec3> findHullVertices(const renderer::Mesh& mesh) {
  std::vector<bool> isUsed(mesh.vertices.size());
  for (const std::uint32_t index : mesh.indices) isUsed[index] = true;
  std::vector<glm::dvec3> points;
  for (std::size_t index = 0; index < isUsed.size(); ++index) {
    if (isUsed[index]) points.emplace_back(mesh.vertices[index].position);
  }
  return convexHullOf(points, kMaxHullVertices, glm::distance(mesh.min, mesh.max)).vertices;
}

}  // namespace

Aabb meshBoundsOf(const Object& mesh) {
  const Model* model = modelOf(mesh);
  if (mesh.size() != glm::dvec3(0)) return {-mesh.size() / 2.0, mesh.size() / 2.0};
  if (!model) return {glm::dvec3(-0.5), glm::dvec3(0.5)};
  const Aabb original{model->mesh()->min, model->mesh()->max};
  const glm::dvec3 padding = glm::max(kFlatModelThickness - original.size(), 0.0) / 2.0;
  return {(original.min - padding) * mesh.modelScale(), (original.max + padding) * mesh.modelScale()};
}

glm::dmat4 modelToObject(const Object& mesh) {
  const Model* model = modelOf(mesh);
  glm::dmat4 toObject(1);
  if (!model) return toObject;
  if (mesh.size() == glm::dvec3(0)) return glm::scale(toObject, glm::dvec3(mesh.modelScale()));
  const Aabb original{model->mesh()->min, model->mesh()->max};
  for (int axis = 0; axis < 3; ++axis) {
    // Do not scale an axis along which the model is flat except for rounding error.
    if (original.size()[axis] > 1e-6 * glm::length(original.size()))
      toObject[axis][axis] = mesh.size()[axis] / original.size()[axis];
    toObject[3][axis] = -original.centre()[axis] * toObject[axis][axis];
  }
  return toObject;
}

renderer::AnimationState animationStateOf(const Object& mesh) {
  renderer::AnimationState state{modelOf(mesh)->skeleton()};
  if (!state.skeleton) return state;
  const auto indexIn = [](const auto& all, const auto& matches) {
    const auto found = std::ranges::find_if(all, [&](const auto& one) { return matches(one.name); });
    return found == all.end() ? renderer::kNone : static_cast<int>(found - all.begin());
  };
  if (const auto& animation = mesh.animation()) {
    state.clip = indexIn(state.skeleton->clips,
                         [&](const std::string& name) { return animation->clip.empty() || name == animation->clip; });
    state.speed = animation->speed;
  }
  if (const auto& lookAt = mesh.lookAt()) {
    const auto equalsLower = [](unsigned char character, char lower) { return std::tolower(character) == lower; };
    state.lookAtJoint = indexIn(state.skeleton->joints, [&](const std::string& name) {
      return lookAt->joint.empty() ? !std::ranges::search(name, std::string_view("head"), equalsLower).empty()
                                   : name == lookAt->joint;
    });
    state.maxAngle = glm::radians(lookAt->limit);
  }
  return state;
}

Solid modelHullOf(const Object& mesh) {
  const Aabb box = meshBoundsOf(mesh);
  const double tolerance = std::max(1e-5 * glm::length(box.size()), 4 * kEpsilon);
  const Model& model = *modelOf(mesh);
  std::vector<glm::dvec3> vertices = model.hullVertices([&] { return findHullVertices(*model.mesh()); });
  for (glm::dvec3& vertex : vertices) vertex = transformPoint(modelToObject(mesh), vertex);
  Solid hull = boxSolid(box);
  for (const Plane& plane : convexHullOf(vertices, kMaxHullVertices, kFlatModelThickness).planes) {
    const auto isCut = [&](const Polygon& face) {
      return std::ranges::any_of(face.vertices,
                                 [&](const glm::dvec3& vertex) { return plane.distanceTo(vertex) > tolerance; });
    };
    if (std::ranges::any_of(hull.faces, isCut)) hull = clipped(hull, plane);
  }
  return hull.faces.empty() ? boxSolid(box) : hull;
}

std::vector<std::uint32_t> trianglesIn(const Object& mesh, const Aabb& box) {
  return trianglesWhere(mesh, [&](const Aabb& bounds) { return bounds.overlaps(box); });
}

Polygon triangleOf(const Object& mesh, std::uint32_t index) {
  const glm::dmat4 toObject = modelToObject(mesh);
  Triangle vertices = modelOf(mesh)->triangle(index);
  for (glm::dvec3& vertex : vertices) vertex = transformPoint(toObject, vertex);
  const glm::dvec3 normal = glm::cross(vertices[1] - vertices[0], vertices[2] - vertices[0]);
  const double edgeLengths = glm::distance(vertices[0], vertices[1]) + glm::distance(vertices[0], vertices[2]);
  if (glm::length(normal) <= 4 * kEpsilon * edgeLengths) return {};
  return {Plane::through(vertices[0], glm::normalize(normal)), {vertices.begin(), vertices.end()}, Face::front};
}

std::vector<Polygon> trianglesAlong(const Object& mesh, const Ray& ray) {
  std::vector<Polygon> found;
  for (const std::uint32_t index :
       trianglesWhere(mesh, [&](const Aabb& bounds) { return rayIntersects(bounds, ray.origin, ray.direction); })) {
    Polygon triangle = triangleOf(mesh, index);
    const bool isTwoSided = !mesh.material().empty() || modelOf(mesh)->isTwoSided(index);
    if (isTwoSided && glm::dot(triangle.plane.normal, ray.direction) > 0) {
      triangle = flippedFace(std::move(triangle));
      triangle.face = Face::back;
    }
    if (!triangle.vertices.empty()) found.push_back(std::move(triangle));
  }
  return found;
}

std::optional<Polygon> flatFaceAt(const Object& mesh, const glm::dvec3& point, const glm::dvec3& normal) {
  const Plane plane = Plane::through(point, normal);
  const auto isFlush = [&](const glm::dvec3& vertex) { return std::abs(plane.distanceTo(vertex)) <= kFlushTolerance; };
  const auto inPlane = [&](const Polygon& triangle) {
    return !triangle.vertices.empty() && std::ranges::all_of(triangle.vertices, isFlush);
  };
  const auto containsPoint = [&](std::uint32_t index) {
    const Polygon triangle = triangleOf(mesh, index);
    return inPlane(triangle) && projectsInside(triangle, point);
  };
  if (std::ranges::none_of(trianglesIn(mesh, Aabb{point, point}.grown(kFlushTolerance)), containsPoint)) return {};

  const glm::dvec3 up = std::abs(normal.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1);
  const glm::dvec3 right = glm::normalize(glm::cross(up, normal));
  const glm::dmat3 axes(right, glm::cross(normal, right), normal);
  Aabb face;
  const auto crossesPlane = [&](const Aabb& bounds) {
    return std::abs(plane.distanceTo(bounds.centre())) <=
           glm::dot(glm::abs(normal), bounds.size()) / 2 + kFlushTolerance;
  };
  for (const std::uint32_t index : trianglesWhere(mesh, crossesPlane)) {
    const Polygon triangle = triangleOf(mesh, index);
    if (!inPlane(triangle)) continue;
    for (const glm::dvec3& vertex : triangle.vertices) face.include(vertex * axes);
  }
  const auto at = [&](double x, double y) { return axes * glm::dvec3(x, y, plane.offset); };
  const auto [min, max] = face;
  return Polygon{plane, {at(min.x, min.y), at(max.x, min.y), at(max.x, max.y), at(min.x, max.y)}, Face::front};
}

std::optional<double> animatedPaddingOf(const Object& object) {
  if (!modelOf(object)) return {};
  const renderer::AnimationState state = animationStateOf(object);
  if (state.clip == renderer::kNone && state.lookAtJoint == renderer::kNone) return {};
  const glm::dmat4 toObject = modelToObject(object);
  const double margin = renderer::boundsMarginOf(state, *modelOf(object)->mesh()) *
                        std::max({toObject[0].x, toObject[1].y, toObject[2].z});
  return std::isfinite(margin) ? std::optional(margin) : std::nullopt;
}

}  // namespace limen::inline geometry
