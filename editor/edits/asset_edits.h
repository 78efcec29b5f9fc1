// Bringing materials and models into a level, and finding its files again when they have moved.
#pragma once

#include <filesystem>

#include "editor/edits/selection.h"

namespace limen::inline edits {

/// The level's own if it has one that differs only in its name; otherwise it is added, under a fresh id if need be.
Id adoptMaterial(Level& level, Material material);

/// White, and named after the picture.
Material materialWith(const std::string& texture);

/// One face of an object, or all of it where no face is given or that face cannot have a material of its own.
/// On a portal, its frame. Other things are left as they are.
void paint(Level& level, const Ref& thing, std::optional<Face> face, const Id& material);

/// A mesh with the axes of `spot`, that touches a surface at its origin. One that cannot be in metres, at under 1 cm
/// or over 200 m, is given a size of 2 m.
Object meshAt(const std::string& path, const SharedAsset& model, const Id& space, const glm::dmat4& spot,
              const glm::dvec3& normal);

/// Points each path whose file is missing at one that ends in the same way in or beside `found`, and gives that folder
/// to each model whose missing textures are there. The level's paths start from `folder`. Returns how many files were
/// found.
int relocateAssets(Level& level, const std::filesystem::path& folder, const std::filesystem::path& found);

}  // namespace limen::inline edits
