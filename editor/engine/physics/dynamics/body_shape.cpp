#include "editor/engine/physics/dynamics/body_shape.h"

#include <numbers>

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/physics/bullet_math.h"

namespace limen::physics {
namespace {

/// The integrals of 1, x and x·xᵀ over a volume.
struct VolumeMoments {
  double volume = 0;
  glm::dvec3 first{0};
  glm::dmat3 second{0};

  /// Adds the signed tetrahedron between the origin and a triangle of the surface.
  void addTriangle(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    const double part = glm::dot(a, glm::cross(b, c)) / 6;
    volume += part;
    first += (a + b + c) * (part / 4);
    for (const glm::dvec3& vector : {a, b, c, a + b + c}) second += glm::outerProduct(vector, vector) * (part / 20);
  }

  void addShape(const ConvexShape& shape) {
    if (shape.isRound()) {
      const glm::dvec3& centre = shape.vertices[0];
      const double part = 4 * std::numbers::pi / 3 * shape.radius * shape.radius * shape.radius;
      volume += part;
      first += centre * part;
      second += (glm::outerProduct(centre, centre) + glm::dmat3(shape.radius * shape.radius / 5)) * part;
      return;
    }
    for (const Polygon& face : shape.solid.faces) {
      for (std::size_t index = 2; index < face.vertices.size(); ++index)
        addTriangle(face.vertices[0], face.vertices[index - 1], face.vertices[index]);
    }
  }

  void add(const VolumeMoments& other) {
    volume += other.volume;
    first += other.first;
    second += other.second;
  }
};

/// Nothing unless the model's triangles enclose a volume that is no larger than its collision shape's.
std::optional<VolumeMoments> modelMomentsOf(const Object& mesh, const glm::dmat4& pose, double maxVolume) {
  const Model* model = modelOf(mesh);
  if (!model) return {};
  const glm::dmat4 toBody = pose * modelToObject(mesh);
  VolumeMoments moments;
  glm::dvec3 netArea(0);
  double area = 0;
  for (std::uint32_t number = 0; number < model->mesh()->indices.size() / 3; ++number) {
    Triangle corners = model->triangle(number);
    for (glm::dvec3& corner : corners) corner = transformPoint(toBody, corner);
    moments.addTriangle(corners[0], corners[1], corners[2]);
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    netArea += normal;
    area += glm::length(normal);
  }
  const bool isClosed = glm::length(netArea) < 1e-5 * area;
  const bool fits = moments.volume > 0.01 * maxVolume && moments.volume < 1.05 * maxVolume;
  return isClosed && fits ? std::optional(moments) : std::nullopt;
}

}  // namespace

BodyShape bodyShapeOf(const CollisionWorld& collisionWorld, const Object& object,
                      const std::vector<const Object*>& parts) {
  BodyShape body;
  VolumeMoments moments;
  const auto add = [&](const Object& part, const glm::dmat4& pose) {
    VolumeMoments own;
    for (ConvexShape shape : *collisionWorld.localShapesOf(part)) {
      transformShape(shape, pose);
      own.addShape(body.shapes.emplace_back(std::move(shape)));
    }
    moments.add(modelMomentsOf(part, pose, own.volume).value_or(own));
  };
  add(object, glm::dmat4(1));
  for (const Object* part : parts) {
    if (!part->cut() && part->isSolid() && !part->isEffectVolume())
      add(*part, glm::inverse(poseOf(object)) * poseOf(*part));
  }
  Aabb bounds = localBoundsOf(object);
  if (moments.volume <= 0) moments.addShape(polyhedronOf(boxSolid(bounds)));

  glm::dvec3 centre = moments.first / moments.volume;
  if (glm::length(centre) < 1e-12) centre = {};
  body.origin = -centre;
  for (ConvexShape& shape : body.shapes) {
    bounds.include(shape.bounds);
    transformShape(shape, translation(-centre));
  }
  body.halfSize = glm::max(glm::max(centre - bounds.min, bounds.max - centre), 1e-4);
  body.isSphere = body.shapes.size() == 1 && body.shapes[0].isRound() &&
                  glm::length(body.shapes[0].vertices[0]) < 1e-3 * body.shapes[0].radius;

  const glm::dmat3 covariance = moments.second / moments.volume - glm::outerProduct(centre, centre);
  btMatrix3x3 tensor = toBullet(glm::dmat3(covariance[0].x + covariance[1].y + covariance[2].z) - covariance);
  btMatrix3x3 axes;
  constexpr int kMaxJacobiSteps = 32;
  tensor.diagonalize(axes, 1e-9, kMaxJacobiSteps);
  body.principalAxes = fromBullet(axes);
  body.inertia = glm::max(glm::dvec3(tensor[0][0], tensor[1][1], tensor[2][2]), 1e-12);
  return body;
}

}  // namespace limen::physics
