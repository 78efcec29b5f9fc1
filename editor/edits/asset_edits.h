// Adds materials and models to a level, and relocates asset files that have moved.
#pragma once

#include <filesystem>

#include "editor/edits/brushes/face_edits.h"

namespace limen::inline edits {

/// Returns an existing material that differs only in its id, or else adds this one under a unique id.
Id findOrAddMaterial(Level& level, Material material);

/// The id of this material in the level, to which it is added if need be. Empty for none.
Id useMaterial(Level& level, const std::optional<Material>& material);

/// A white material, named after the texture.
Material materialForTexture(const std::string& texture);

/// Sets the material of one face, or of the whole object if no face is given or the shape has no per-face materials. On
/// a portal it sets the frame's material. Other entries are ignored.
void paintMaterial(Level& level, const Ref& ref, std::optional<Face> face, const Id& material);

/// The face must exist.
void paintFace(Level& level, const FaceRef& face, const Id& material);

/// A mesh object with the axes of `pose`, resting on the surface at its origin. A model under 1 cm or over 200 m is
/// assumed not to be in metres, and is scaled to 2 m.
Object meshAt(const std::string& path, const SharedAsset& model, const Id& space, const glm::dmat4& pose,
              const glm::dvec3& normal);

/// Repoints each missing file to one with the same path suffix in or near `searchFolder`, and makes that the texture
/// folder of models whose missing textures are there. Paths are relative to `folder`. Returns the number found.
int relocateAssets(Level& level, const std::filesystem::path& folder, const std::filesystem::path& searchFolder);

}  // namespace limen::inline edits
