// Edits of the selected objects' vertices, edges and faces. Those are named by their points in the space.
#pragma once

#include "editor/edits/brushes/brush_edits.h"

namespace limen::inline edits {

/// One point for a vertex, two for an edge, and more for a face.
using Component = std::vector<glm::dvec3>;

/// Without duplicates. A shape with corners has those as its vertices, on its base, and its walls as its edges.
std::vector<Component> componentsOf(const Object& object);
bool isSameComponent(const Component& one, const Component& other);

/// Vertices that end at one point merge. A shape with corners keeps its kind, and they move only in its base's plane.
Result<> moveComponents(Draft& draft, const Id& space, const std::vector<Component>& components,
                        const glm::dvec3& offset);
/// Adds a vertex to the objects that have this edge or face.
Result<> addVertex(Draft& draft, const Id& space, const Component& component, const glm::dvec3& point);
/// Merges their vertices into the first one.
Result<> mergeComponents(Draft& draft, const Id& space, const std::vector<Component>& components);
Result<> removeComponents(Draft& draft, const Id& space, const std::vector<Component>& components);
/// Cuts off vertices and edges, and each edge of a face, `width` back along the faces that meet there.
Result<> bevelComponents(Draft& draft, const Id& space, const std::vector<Component>& components, double width);

}  // namespace limen::inline edits
