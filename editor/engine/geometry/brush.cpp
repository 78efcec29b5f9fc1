#include "editor/engine/geometry/brush.h"

#include "editor/engine/geometry/convex_hull.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

constexpr const char* kNoSolid = "That would leave no solid.";

template <class StyleOf>
std::vector<Brush> brushesFrom(const Object& object, const std::vector<Solid>& solids, const StyleOf& localStyleOf) {
  std::vector<Brush> brushes;
  if (object.shape() == Shape::mesh || object.isEffectVolume()) return brushes;
  const glm::dmat4 pose = poseOf(object);
  for (const Solid& solid : solids) {
    Brush& brush = brushes.emplace_back(Brush{transformed(solid, pose)});
    for (const Polygon& face : solid.faces) {
      FaceStyle& style = brush.styles.emplace_back(localStyleOf(face));
      style.uv = style.uv && !face.curved ? std::optional(transformed(*style.uv, pose)) : std::nullopt;
    }
  }
  return brushes;
}

FaceStyle nearestStyle(const Polygon& face, const std::vector<Brush>& sources) {
  const glm::dvec3 middle = meanOf(face.vertices);
  FaceStyle style;
  double bestScore = -std::numeric_limits<double>::infinity();
  for (const Brush& source : sources) {
    for (std::size_t index = 0; index < source.styles.size(); ++index) {
      const Plane& plane = source.solid.faces[index].plane;
      const double score =
          -glm::distance(plane.normal, face.plane.normal) - 0.01 * std::min(1.0, std::abs(plane.distanceTo(middle)));
      if (score <= bestScore) continue;
      bestScore = score;
      style = source.styles[index];
    }
  }
  // A texture that is projected along the face would be smeared.
  const glm::dvec3 projection = style.uv ? glm::cross(style.uv->u, style.uv->v) : glm::dvec3(0);
  if (bestScore < -0.02 && std::abs(glm::dot(projection, face.plane.normal)) < 0.2 * glm::length(projection))
    style.uv.reset();
  return style;
}

}  // namespace

std::vector<Brush> brushesOf(const Object& object) {
  return brushesFrom(object, solidsOf(object), [&](const Polygon& face) { return styleOf(object, face); });
}

std::vector<Brush> brushesOf(const Geometry& geometry, const Object& object) {
  const FaceStyler styler(geometry, object);
  return brushesFrom(object, geometry.csgOf(object)->solids, [&](const Polygon& face) {
    return face.face == Face::exposed ? styler.styleOf(face) : styleOf(object, face);
  });
}

void setBrush(Object& object, const Brush& brush) {
  const glm::dmat4 toLocal = glm::inverse(poseOf(object));
  const Object blank;
  object.edit().shape = Shape::brush;
  object.edit().size = {};
  object.edit().thickness = blank.thickness();
  object.edit().steps = blank.steps();
  object.edit().sides = blank.sides();
  object.edit().taper = blank.taper();
  object.edit().height = blank.height();
  object.edit().corners.clear();
  object.edit().faces = {};
  object.edit().surfaces.clear();
  const Solid local = transformed(brush.solid, toLocal);
  object.edit().vertices = verticesOf(local);
  for (glm::dvec3& vertex : object.edit().vertices) vertex = glm::round(vertex * 1e8) / 1e8 + 0.0;
  std::ranges::sort(object.edit().vertices, {},
                    [](const glm::dvec3& vertex) { return std::tuple(vertex.y, vertex.z, vertex.x); });

  const auto countOf = [&](const FaceStyle& style) {
    // A face without a material cannot override the object's.
    return style.material.empty() ? std::ssize(brush.styles) + 1
                                  : std::ranges::count(brush.styles, style.material, &FaceStyle::material);
  };
  if (!object.cut()) object.edit().material = std::ranges::max(brush.styles, {}, countOf).material;
  for (std::size_t index = 0; index < local.faces.size(); ++index) {
    FaceStyle style = brush.styles[index];
    if (style.uv) style.uv = transformed(*style.uv, toLocal);
    setStyle(object, {local.faces[index].plane, {}, Face::top}, style);
  }
}

Result<Brush> hullOf(const std::vector<glm::dvec3>& points, const std::vector<Brush>& sources) {
  Brush brush{convexSolidOf(points)};
  if (brush.solid.faces.empty() || volumeOf(brush.solid) < 1e-12) return fail(kNoSolid);
  for (const Polygon& face : brush.solid.faces) brush.styles.push_back(nearestStyle(face, sources));
  return brush;
}

Result<Brush> clipped(const Brush& brush, const Plane& plane) {
  return hullOf(verticesOf(clipped(brush.solid, plane)), {brush});
}

Solid intersectionOf(const std::vector<Plane>& planes, const Aabb& bounds) {
  Solid solid = boxSolid(bounds);
  for (const Plane& plane : planes) solid = clipped(solid, plane);
  return solid;
}

Result<Brush> withFaceMoved(const Brush& brush, std::size_t face, double distance) {
  std::vector<Plane> planes;
  planes.reserve(brush.solid.faces.size());
  for (const Polygon& polygon : brush.solid.faces) planes.push_back(polygon.plane);
  planes[face].offset += distance;
  return hullOf(verticesOf(intersectionOf(planes, boundsOf(brush.solid).grown(1 + 100 * std::abs(distance)))), {brush});
}

Result<Brush> transformed(const Brush& brush, const glm::dmat4& matrix) {
  Brush moved = brush;
  const glm::dmat3 normalMatrix = glm::transpose(glm::inverse(glm::dmat3(matrix)));
  for (Polygon& face : moved.solid.faces) {
    for (glm::dvec3& vertex : face.vertices) vertex = transformPoint(matrix, vertex);
    face.plane = Plane::through(face.vertices[0], glm::normalize(normalMatrix * face.plane.normal));
  }
  for (FaceStyle& style : moved.styles) {
    if (style.uv) style.uv = transformed(*style.uv, matrix);
  }
  return hullOf(verticesOf(moved.solid), {moved});
}

}  // namespace limen::inline geometry
