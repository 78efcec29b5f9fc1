// Turns compiled shapes into meshes that the renderer can draw.
#pragma once

#include "editor/engine/geometry/csg_result.h"
#include "renderer/core/scene.h"

namespace limen::scene {

/// A part's material slot is the number of its Face. The object gives the shading of round surfaces, and says
/// whether it is a room. With a `grain`, triangles are split until their sides are about that short.
std::shared_ptr<const renderer::Mesh> meshOf(const Object& object, const CsgResult& form, double grain = 0);

/// The player's body: upright, centred on the origin, in material slot 0, with a visor in slot 1 toward −Z.
std::shared_ptr<const renderer::Mesh> capsuleMesh(double radius, double height);

}  // namespace limen::scene
