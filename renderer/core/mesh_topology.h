// Which triangles of a mesh touch, whatever their normals and texture coordinates.
#pragma once

#include "renderer/core/scene.h"

namespace limen::renderer {

/// Half-edge `i` runs from the vertex at `Mesh::indices[i]` to the next vertex of that triangle.
struct MeshTopology {
  explicit MeshTopology(const Mesh& mesh);

  std::vector<glm::vec3> points;          ///< the distinct positions
  std::vector<std::uint32_t> startOf;     ///< each half-edge's first point
  std::vector<std::uint32_t> nextOnEdge;  ///< links the half-edges between the same two points into a ring
  std::vector<bool> isBoundary;           ///< whether the ring has more half-edges in one direction than in the other
};

}  // namespace limen::renderer
