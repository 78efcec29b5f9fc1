#include "editor/edits/brushes/vertex_edits.h"

#include "editor/edits/transform/face_attachment.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/free_shapes.h"
#include "editor/engine/level/value_text.h"
#include "editor/engine/level/warp.h"

namespace limen::inline edits {
namespace {

using Points = std::vector<glm::dvec3>;

bool hasPoint(const Points& points, const glm::dvec3& point) {
  return std::ranges::any_of(points, [&](const glm::dvec3& other) { return glm::distance(other, point) < 1e-5; });
}

bool hasAll(const Points& points, const Points& wanted) {
  return std::ranges::all_of(wanted, [&](const glm::dvec3& point) { return hasPoint(points, point); });
}

Points pointsOf(const std::vector<Component>& components) {
  Points points;
  for (const Component& component : components) points.insert(points.end(), component.begin(), component.end());
  return points;
}

Points cornersInSpace(const Object& object) {
  Points points;
  for (const glm::dvec2& corner : object.corners())
    points.push_back(transformPoint(poseOf(object), {corner.x, 0, corner.y}));
  return points;
}

/// Changes the vertices of the selected objects that have one of the `touched` points. `change` gets a brush's in no
/// order, and a shape's corners in theirs.
Result<> changeVertices(Draft& draft, const Id& space, const Points& touched,
                        const std::function<void(Points&)>& change) {
  const auto touches = [&](const Points& points) {
    return std::ranges::any_of(points, [&](const glm::dvec3& point) { return hasPoint(touched, point); });
  };
  const Level before = draft.level;
  std::set<Id> toReshape;
  for (const Object* object : reshapableIn(before, draft.selection)) {
    if (object->space != space || !touches(pointsOf(componentsOf(*object)))) continue;
    if (!object->hasCorners()) {
      toReshape.insert(object->id);
      continue;
    }
    Points points = cornersInSpace(*object);
    change(points);
    Object changed = *object;
    changed.edit().corners.clear();
    for (const glm::dvec3& point : points) {
      const glm::dvec3 local = roundNoise(transformPoint(glm::inverse(poseOf(changed)), point));
      if (changed.corners().empty() || changed.corners().back() != glm::dvec2(local.x, local.z))
        changed.edit().corners.emplace_back(local.x, local.z);
    }
    if (changed.shape() != Shape::trim && changed.corners().size() > 1 &&
        changed.corners().front() == changed.corners().back())
      changed.edit().corners.pop_back();
    if (const Result<> valid = checkFreeShape(changed); !valid)
      return fail(inQuotes(changed.id) + ": " + valid.error().cause);
    draft.level.objects.put(std::move(changed));
  }
  moveAttachments(before, draft.level);
  if (toReshape.empty()) return {};
  const auto reshape = [&](const Brush& brush) -> Result<std::vector<Brush>> {
    Points points = verticesOf(brush.solid);
    change(points);
    return hullOf(points, {brush}).map([](const Brush& hull) { return std::vector{hull}; });
  };
  return reshapeSelection(draft, reshape, [&](const Object& object) { return toReshape.contains(object.id); });
}

/// Nothing unless the solid has that vertex or edge.
std::optional<Plane> bevelPlaneOf(const Solid& solid, const Component& component, double width) {
  std::vector<const Polygon*> faces;
  glm::dvec3 normal(0);
  for (const Polygon& face : solid.faces) {
    if (!hasAll(face.vertices, component)) continue;
    faces.push_back(&face);
    normal += face.plane.normal;
  }
  if (faces.size() < 2) return {};
  normal = glm::normalize(normal);
  // How fast the surface falls away below the plane: across an edge's faces, or along a vertex's edges.
  double slope = glm::length(glm::cross(normal, faces[0]->plane.normal));
  for (const Polygon* face : component.size() == 1 ? faces : std::vector<const Polygon*>()) {
    for (std::size_t index = 0; index < face->vertices.size(); ++index) {
      const glm::dvec3 edge = face->vertices[(index + 1) % face->vertices.size()] - face->vertices[index];
      if (hasPoint(component, face->vertices[index])) slope = std::min(slope, -glm::dot(normal, glm::normalize(edge)));
    }
  }
  return Plane::through(component[0] - normal * (width * slope), normal);
}

}  // namespace

bool isSameComponent(const Component& one, const Component& other) {
  return one.size() == other.size() && hasAll(one, other);
}

std::vector<Component> componentsOf(const Object& object) {
  std::vector<Component> components;
  std::set<std::array<long long, 4>> known;
  const auto add = [&](const Component& component) {
    const glm::dvec3 key = meanOf(component) * 1e5 + 0.123;
    if (known.insert({std::llround(key.x), std::llround(key.y), std::llround(key.z), std::ssize(component)}).second)
      components.push_back(component);
  };
  const auto addOutline = [&](const Points& points, bool isClosed) {
    for (std::size_t index = 0; index < points.size(); ++index) {
      add({points[index]});
      if (isClosed || index + 1 < points.size()) add({points[index], points[(index + 1) % points.size()]});
    }
  };
  if (object.hasCorners()) {
    addOutline(cornersInSpace(object), object.shape() != Shape::trim);
    return components;
  }
  for (const Solid& solid : solidsOf(object)) {
    for (const Polygon& face : transformed(solid, poseOf(object)).faces) {
      addOutline(face.vertices, true);
      add(face.vertices);
    }
  }
  return components;
}

Result<> moveComponents(Draft& draft, const Id& space, const std::vector<Component>& components,
                        const glm::dvec3& offset) {
  const Points moved = pointsOf(components);
  return changeVertices(draft, space, moved, [&](Points& points) {
    for (glm::dvec3& point : points) {
      if (hasPoint(moved, point)) point += offset;
    }
  });
}

Result<> addVertex(Draft& draft, const Id& space, const Component& component, const glm::dvec3& point) {
  return changeVertices(draft, space, component, [&](Points& points) {
    if (!hasAll(points, component)) return;
    // Among corners, it goes between the ends of the edge.
    std::size_t index = 1;
    while (index < points.size() && !hasAll(component, {points[index - 1], points[index]})) ++index;
    points.insert(points.begin() + static_cast<std::ptrdiff_t>(index), point);
  });
}

Result<> mergeComponents(Draft& draft, const Id& space, const std::vector<Component>& components) {
  const Points merged = pointsOf(components);
  return changeVertices(draft, space, merged, [&](Points& points) {
    std::ranges::replace_if(points, [&](const glm::dvec3& point) { return hasPoint(merged, point); }, merged[0]);
  });
}

Result<> removeComponents(Draft& draft, const Id& space, const std::vector<Component>& components) {
  const Points removed = pointsOf(components);
  return changeVertices(draft, space, removed, [&](Points& points) {
    std::erase_if(points, [&](const glm::dvec3& point) { return hasPoint(removed, point); });
  });
}

Result<> bevelComponents(Draft& draft, const Id& space, const std::vector<Component>& components, double width) {
  std::vector<Component> parts;
  for (const Component& component : components) {
    if (component.size() <= 2) parts.push_back(component);
    for (std::size_t index = 0; index < component.size() && component.size() > 2; ++index)
      parts.push_back({component[index], component[(index + 1) % component.size()]});
  }
  const auto bevel = [&](const Brush& brush) -> Result<std::vector<Brush>> {
    Solid solid = brush.solid;
    for (const Component& part : parts) {
      if (const std::optional<Plane> plane = bevelPlaneOf(brush.solid, part, width)) solid = clipped(solid, *plane);
    }
    return hullOf(verticesOf(solid), {brush}).map([](const Brush& hull) { return std::vector{hull}; });
  };
  return reshapeSelection(draft, bevel, [&](const Object& object) {
    const Points points = pointsOf(componentsOf(object));
    return object.space == space &&
           std::ranges::any_of(parts, [&](const Component& part) { return hasAll(points, part); });
  });
}

}  // namespace limen::inline edits
