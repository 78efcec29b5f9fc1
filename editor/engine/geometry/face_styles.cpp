#include "editor/engine/geometry/face_styles.h"

#include <glm/gtx/matrix_transform_2d.hpp>

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

/// The cosine of about half a degree, so that a normal may be typed with a few digits.
constexpr double kMinNormalCosine = 0.99996;

double alignmentOf(const SurfaceStyle& surface, const Polygon& face) {
  return face.curved ? 1 : glm::dot(glm::normalize(surface.normal), face.plane.normal);
}

const SurfaceStyle* findSurface(const Object& object, const Polygon& face) {
  const SurfaceStyle* best = nullptr;
  for (const SurfaceStyle& surface : object.surfaces()) {
    if (isStyleOf(surface, face) && (!best || alignmentOf(surface, face) >= alignmentOf(*best, face))) best = &surface;
  }
  return best;
}

template <class Vector>
Vector rounded(const Vector& vector, double steps) {
  return glm::round(vector * steps) / steps + 0.0;
}

}  // namespace

UvAxes planarUvAxes(const glm::dvec3& normal) {
  const glm::dvec3 along =
      std::abs(normal.y) > 0.9999 ? glm::dvec3(1, 0, 0) : glm::normalize(glm::dvec3(normal.z, 0, -normal.x));
  return {along, glm::cross(along, normal)};
}

UvAxes transformed(const UvAxes& axes, const glm::dmat4& matrix) {
  const glm::dmat4 back = glm::inverse(matrix);
  return {axes.u * glm::dmat3(back), axes.v * glm::dmat3(back), axes.at(back[3])};
}

UvAxes followedBy(const UvAxes& axes, const glm::dmat3& matrix) {
  return {axes.u * matrix[0].x + axes.v * matrix[1].x, axes.u * matrix[0].y + axes.v * matrix[1].y,
          matrix * glm::dvec3(axes.shift, 1)};
}

glm::dmat3 matrixOf(const UvMapping& mapping) {
  const glm::dmat3 rotated =
      glm::rotate(glm::scale(glm::dmat3(1), 1.0 / mapping.scale), glm::radians(mapping.rotation));
  return glm::translate(rotated, glm::dvec2(-mapping.offset.x, mapping.offset.y));
}

bool isStyleOf(const SurfaceStyle& surface, const Polygon& face) {
  if (face.curved || surface.normal == glm::dvec3(0)) return face.curved && surface.normal == glm::dvec3(0);
  return alignmentOf(surface, face) > kMinNormalCosine &&
         (!surface.point || std::abs(face.plane.distanceTo(*surface.point)) < kFlushTolerance);
}

FaceStyle styleOf(const Object& object, const Polygon& face) {
  FaceStyle style{object.cut() ? Id() : object.materialOf(face.face)};
  const SurfaceStyle* surface = face.face == Face::exposed ? nullptr : findSurface(object, face);
  if (!surface) return style;
  if (!surface->material.empty()) style.material = surface->material;
  style.isDrawn = surface->isDrawn;
  if (surface->u != glm::dvec3(0) || surface->v != glm::dvec3(0)) style.uv = {surface->u, surface->v, surface->shift};
  return style;
}

void setStyle(Object& object, const Polygon& face, const FaceStyle& style) {
  SurfaceStyle surface{.isDrawn = style.isDrawn};
  if (style.material != object.materialOf(face.face) || object.cut()) surface.material = style.material;
  if (style.uv) {
    surface.u = rounded(style.uv->u, 1e8);
    surface.v = rounded(style.uv->v, 1e8);
    surface.shift = rounded(style.uv->shift, 1e6);
  }
  const bool isDefault = surface == SurfaceStyle();
  if (!face.curved) surface.normal = rounded(face.plane.normal, 1e6);
  // A convex shape has only one face with each normal.
  const bool isConvex = object.shape() == Shape::brush || object.shape() == Shape::box ||
                        object.shape() == Shape::ramp || object.shape() == Shape::cylinder;
  if (!face.curved && !isConvex) surface.point = rounded(face.plane.normal * face.plane.offset, 1e6);
  std::vector<SurfaceStyle>& surfaces = object.edit().surfaces;
  const auto old = std::ranges::find_if(surfaces, [&](const SurfaceStyle& other) {
    return isStyleOf(other, face) && alignmentOf(other, face) > 1 - 1e-10 && (isConvex || face.curved || other.point);
  });
  if (old != surfaces.end()) {
    static_cast<Entry&>(surface) = *old;
    surfaces.erase(old);
  }
  if (!isDefault || findSurface(object, face)) surfaces.push_back(std::move(surface));
}

bool isTextured(const Level& level, const Id& material) {
  const Material* found = level.materials.find(material);
  return found && (!found->texture.path.empty() || !found->normalMap.path.empty());
}

FaceStyler::FaceStyler(const Geometry& geometry, const Object& object) : level_(geometry.level()), object_(object) {
  for (const Face face : kFaces) materials_.push_back(object.materialOf(face));
  materials_.push_back(object.material());
  const auto addMaterialsOf = [&](const Object& owner) {
    for (const SurfaceStyle& surface : owner.surfaces()) {
      if (!surface.material.empty() && std::ranges::count(materials_, surface.material) == 0)
        materials_.push_back(surface.material);
    }
  };
  addMaterialsOf(object);
  const Object& resting = geometry.movesInPlay(object.id) ? *level_.objects.find(object.id) : object;
  for (const Object* cut : geometry.cutsOf(object)) {
    if (cut->surfaces().empty()) continue;
    addMaterialsOf(*cut);
    const glm::dmat4 toObject = glm::inverse(poseOf(resting)) * poseOf(*cut);
    for (const Polygon& face : geometry.csgOf(*cut)->surface) {
      if (!findSurface(*cut, face)) continue;
      FaceStyle style = limen::styleOf(*cut, face);
      style.uv = style.uv && !face.curved ? std::optional(transformed(*style.uv, toObject)) : std::nullopt;
      cutFaces_.emplace_back(transformed(face, toObject), std::move(style));
    }
  }
}

FaceStyle FaceStyler::styleOf(const Polygon& polygon) const {
  FaceStyle style = limen::styleOf(object_, polygon);
  for (const auto& [face, cutStyle] : cutFaces_) {
    if (polygon.face != Face::exposed || glm::dot(face.plane.normal, polygon.plane.normal) > -1 + 1e-9) continue;
    const glm::dvec3 middle = meanOf(polygon.vertices);
    if (std::abs(face.plane.distanceTo(middle)) > 10 * kEpsilon || !projectsInside(face, middle)) continue;
    style = {cutStyle.material.empty() ? object_.material() : cutStyle.material, cutStyle.isDrawn, cutStyle.uv};
  }
  if (!isTextured(level_, style.material)) style.uv.reset();
  return style;
}

std::uint32_t FaceStyler::slotOf(const FaceStyle& style) const {
  return static_cast<std::uint32_t>(std::ranges::find(materials_, style.material) - materials_.begin());
}

}  // namespace limen::inline geometry
