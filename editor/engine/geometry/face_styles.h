// The material and the texture mapping of each face of an object.
#pragma once

#include "editor/engine/geometry/geometry.h"

namespace limen::inline geometry {

/// An affine map from points to metres right and down on a texture. The material's own mapping applies after it.
struct UvAxes {
  glm::dvec3 u{1, 0, 0};
  glm::dvec3 v{0, 1, 0};
  glm::dvec2 shift{0};

  glm::dvec2 at(const glm::dvec3& point) const { return glm::dvec2(glm::dot(u, point), glm::dot(v, point)) + shift; }
};

/// The default mapping of a face. It must match planarUv() in shaders/mesh.glsl.
UvAxes planarUvAxes(const glm::dvec3& normal);
/// The mapping moved along with the points. The matrix may be any affine one.
UvAxes transformed(const UvAxes& axes, const glm::dmat4& matrix);
/// The mapping followed by a 2D affine transform.
UvAxes followedBy(const UvAxes& axes, const glm::dmat3& matrix);
/// From metres on the texture to repeats of it.
glm::dmat3 matrixOf(const UvMapping& mapping);

struct FaceStyle {
  Id material;
  bool isDrawn = true;
  /// Empty for the default. On a curved polygon it maps unwrappedUv(), as X and Y.
  std::optional<UvAxes> uv;
};

bool isStyleOf(const SurfaceStyle& surface, const Polygon& face);
/// Of one of the object's own faces, or of a face that a cut of this shape exposes. Both are in its local frame.
FaceStyle styleOf(const Object& object, const Polygon& face);
void setStyle(Object& object, const Polygon& face, const FaceStyle& style);
bool isTextured(const Level& level, const Id& material);

/// Gives the styles of an object's CSG surface, including the faces that cuts expose.
class FaceStyler {
 public:
  FaceStyler(const Geometry& geometry, const Object& object);

  /// Whether the object's `material` and `faces` say all.
  bool isPlain() const { return object_.surfaces().empty() && cutFaces_.empty(); }
  /// A face without a texture gets no mapping.
  FaceStyle styleOf(const Polygon& polygon) const;
  /// By material slot. The first are those of each Face.
  const std::vector<Id>& materials() const { return materials_; }
  std::uint32_t slotOf(const FaceStyle& style) const;

 private:
  const Level& level_;
  const Object& object_;
  std::vector<std::pair<Polygon, FaceStyle>> cutFaces_;  // those with a style, in the object's frame
  std::vector<Id> materials_;
};

}  // namespace limen::inline geometry
