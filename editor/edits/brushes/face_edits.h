// Paints faces and aligns their textures.
#pragma once

#include "editor/edits/selection.h"
#include "editor/engine/geometry/face_styles.h"

namespace limen::inline edits {

/// One face of an object. A face that a cut exposes belongs to that cut.
struct FaceRef {
  Id object;
  Plane plane;  ///< in the object's local frame, facing out of it
  Face label = Face::top;
  bool isCurved = false;  ///< it stands for the whole curved surface
  Id host;                ///< of a cut: the object that the face is seen on

  bool operator==(const FaceRef& other) const;
};

/// The polygons that make up a face, in its object's local frame. Empty if it no longer exists.
std::vector<Polygon> polygonsOf(const Level& level, const FaceRef& face);
std::vector<FaceRef> facesOf(const Object& object);
Id materialOf(const Level& level, const FaceRef& face);
/// In the coordinates of its space. The face must be flat.
UvAxes mappingInSpaceOf(const Level& level, const FaceRef& face);

/// Changes the style of each face that still exists. Locked objects are left alone.
void editFaces(Level& level, const std::vector<FaceRef>& faces, const std::function<void(FaceStyle&)>& change);

/// Returns a 2D affine transform of a face's texture coordinates, given their least and greatest values on the face.
/// They are counted in repeats of the texture.
using UvChange = std::function<glm::dmat3(const glm::dvec2& min, const glm::dvec2& max)>;
void changeMapping(Level& level, const std::vector<FaceRef>& faces, const UvChange& change);
/// Moves, scales and turns the textures about the middle of each face. The offset is in metres, right and down.
void transformTextures(Level& level, const std::vector<FaceRef>& faces, const glm::dvec2& offset,
                       const glm::dvec2& scale, double degrees);
/// One repeat covers the face exactly.
glm::dmat3 fitToFace(const glm::dvec2& min, const glm::dvec2& max);
/// Along one axis, puts an edge of the texture on the face's near edge (0) or far edge (1), or its middle on the face's
/// middle (0.5).
UvChange justify(int axis, double where);

/// Gives `target` the material of `source`, and its mapping folded over the line where their planes meet. `warp` leads
/// from the source's space to the target's.
void continueTexture(Level& level, const FaceRef& source, const FaceRef& target, const glm::dmat4& warp);

/// The unlocked objects that use a material on any face.
Selection objectsWithMaterial(const Level& level, const Id& material);
void replaceMaterial(Level& level, const Selection& objects, const Id& old, const Id& replacement);

}  // namespace limen::inline edits
