#include "editor/engine/level/entry_transforms.h"

#include "editor/engine/level/warp.h"

namespace limen::inline level {
namespace {

void scaleBy(double scale, std::initializer_list<double*> lengths) {
  for (double* length : lengths) *length = roundNoise(*length * scale);
}

void scaleObject(Object& object, double scale) {
  transformLocally(object, glm::dmat3(scale));
  ObjectData& data = object.edit();
  if (data.shape == Shape::mesh && data.size == glm::dvec3(0)) scaleBy(scale, {&data.modelScale});
  data.size = roundNoise(data.size * scale);
  data.pivot = roundNoise(data.pivot * scale);
  if (data.shape == Shape::room || data.shape == Shape::arch || object.hasCorners()) scaleBy(scale, {&data.thickness});
  if (auto& path = data.path) {
    for (glm::dvec3& point : path->points) point = roundNoise(point * scale);
    scaleBy(scale, {&path->speed});
  }
  if (auto& emitter = data.emitter)
    scaleBy(scale, {&emitter->size.x, &emitter->size.y, &emitter->rise, &emitter->wobble});
  if (auto& fog = data.groundFog) scaleBy(scale, {&fog->border, &fog->size, &fog->spill});
}

void mirrorObject(Object& object) {
  transformLocally(object, kFlipX);
  ObjectData& data = object.edit();
  std::swap(data.faces[static_cast<std::size_t>(Face::left)], data.faces[static_cast<std::size_t>(Face::right)]);
  data.pivot = kFlipX * data.pivot + 0.0;
  data.spin = mirroredAngles(data.spin);
  if (data.hinge && data.hinge->axis != Axis::x)
    data.hinge->limits = glm::dvec2(-data.hinge->limits[1], -data.hinge->limits[0]) + 0.0;
  for (glm::dvec3& point : data.path ? std::span(data.path->points) : std::span<glm::dvec3>())
    point = kFlipX * point + 0.0;
}

void scaleEntry(Kind kind, Entry& entry, double scale) {
  if (kind == Kind::object) {
    scaleObject(static_cast<Object&>(entry), scale);
  } else if (kind == Kind::portal) {
    auto& portal = static_cast<Portal&>(entry);
    scaleBy(scale, {&portal.size.x, &portal.size.y, &portal.frame});
  } else if (kind == Kind::light) {
    // Light falls off with the square of the distance, so this lights the scaled surroundings as before.
    scaleBy(scale, {&static_cast<Light&>(entry).range});
    scaleBy(scale * scale, {&static_cast<Light&>(entry).intensity});
  } else if (kind == Kind::volume) {
    glm::dvec3& size = static_cast<Volume&>(entry).size;
    size = roundNoise(size * scale);
  } else if (kind == Kind::entity) {
    if (auto& size = static_cast<Entity&>(entry).size) size = roundNoise(*size * scale);
  } else if (kind == Kind::group && static_cast<Group&>(entry).isInstance()) {
    scaleBy(scale, {&static_cast<Group&>(entry).scale});
  }
}

void mirrorEntry(Kind kind, Entry& entry) {
  if (kind == Kind::object) {
    mirrorObject(static_cast<Object&>(entry));
  } else if (kind == Kind::portal) {
    for (glm::dvec2& point : static_cast<Portal&>(entry).points) point.x = -point.x + 0.0;
  } else if (kind == Kind::volume) {
    if (auto& gravity = static_cast<Volume&>(entry).gravity) gravity = kFlipX * *gravity + 0.0;
  } else if (kind == Kind::group) {
    auto& group = static_cast<Group&>(entry);
    group.isMirrored = group.isInstance() && !group.isMirrored;
  }
}

}  // namespace

double roundNoise(double value) { return std::round(value * 1e7) / 1e7 + 0.0; }

glm::dvec3 roundNoise(const glm::dvec3& vector) {
  return {roundNoise(vector.x), roundNoise(vector.y), roundNoise(vector.z)};
}

void storePosition(glm::dvec3& position, const glm::dvec3& value) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(position[axis] - value[axis]) >= 1e-12) position[axis] = roundNoise(value[axis]);
  }
}

void storeRotation(glm::dvec3& degrees, const glm::dmat3& value) {
  const glm::dmat3 old = rotationMatrix(degrees);
  if (glm::distance(old[0], value[0]) + glm::distance(old[1], value[1]) >= 1e-7)
    degrees = roundNoise(eulerAnglesOf(value));
}

void transformLocally(Object& object, const glm::dmat3& matrix) {
  for (glm::dvec3& vertex : object.edit().vertices) vertex = roundNoise(matrix * vertex);
  for (glm::dvec2& corner : object.edit().corners)
    corner = roundNoise(glm::dvec3(corner.x * matrix[0].x, corner.y * matrix[2].z, 0));
  if (object.hasCorners()) object.edit().height = roundNoise(object.height() * matrix[1].y);
  // A trim lies to the left of its line.
  if (glm::determinant(matrix) < 0) std::ranges::reverse(object.edit().corners);
  const glm::dmat3 inverse = glm::inverse(matrix);
  for (SurfaceStyle& surface : object.edit().surfaces) {
    if (surface.point) surface.point = roundNoise(matrix * *surface.point);
    if (surface.normal == glm::dvec3(0)) continue;
    surface.normal = roundNoise(glm::normalize(surface.normal * inverse));
    surface.u = roundNoise(surface.u * inverse);
    surface.v = roundNoise(surface.v * inverse);
  }
}

void transformAction(Action& action, const glm::dmat4& matrix) {
  if (auto* move = action.as<MoveAction>()) move->offset = roundNoise(transformVector(matrix, move->offset));
  if (auto* change = action.as<GravityAction>()) change->gravity = roundNoise(rotationOf(matrix) * change->gravity);
  if (auto* turn = action.as<TurnAction>(); turn && isReflection(matrix)) turn->angles = mirroredAngles(turn->angles);
}

void transformEntry(Kind kind, Entry& entry, const glm::dmat4& matrix) {
  if (kind == Kind::rule) {
    for (Action& action : static_cast<Rule&>(entry).then) transformAction(action, matrix);
    return;
  }
  const bool mirrors = isReflection(matrix);
  const auto turn = [&](glm::dvec3& degrees) {
    storeRotation(degrees, rotationOf(matrix) * rotationMatrix(degrees) * (mirrors ? kFlipX : glm::dmat3(1)));
  };
  const auto move = [&](glm::dvec3& point) { storePosition(point, transformPoint(matrix, point)); };
  if (kind == Kind::group) {
    auto& group = static_cast<Group&>(entry);
    turn(group.rotation);
    if (group.pivot) move(*group.pivot);
    if (group.isInstance()) move(group.position);
  } else {
    turn(static_cast<PlacedEntry&>(entry).rotation);
    move(static_cast<PlacedEntry&>(entry).position);
  }
  if (kind == Kind::object && static_cast<Object&>(entry).body()) {
    glm::dvec3& velocity = static_cast<Object&>(entry).edit().body->velocity;
    storePosition(velocity, transformVector(matrix, velocity));
  }
  if (std::abs(scaleOf(matrix) - 1) >= 1e-9) scaleEntry(kind, entry, scaleOf(matrix));
  if (mirrors) mirrorEntry(kind, entry);
}

}  // namespace limen::inline level
