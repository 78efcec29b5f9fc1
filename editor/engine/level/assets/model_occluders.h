// Finds the large flat faces of a model, which hide what is behind them.
#pragma once

#include "renderer/core/scene.h"

namespace limen::inline level {

/// Convex polygons that the mesh's triangles cover wholly, the largest first. The mesh's bounds must be set.
std::vector<renderer::OccluderFace> occludersOf(const renderer::Mesh& mesh);

}  // namespace limen::inline level
