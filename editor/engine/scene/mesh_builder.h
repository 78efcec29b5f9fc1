// Builds renderer meshes from CSG results.
#pragma once

#include "editor/engine/geometry/face_styles.h"
#include "renderer/core/scene.h"

namespace limen::scene {

/// A submesh's material slot is the styler's, or else the value of its Face. The object supplies the shading of curved
/// surfaces, and says whether it is a room. With a `maxEdge`, triangles are subdivided until their edges are about that
/// short.
std::shared_ptr<const renderer::Mesh> meshOf(const Object& object, const CsgResult& csg, double maxEdge = 0,
                                             const FaceStyler* styler = nullptr);

/// The player's body: upright, centred on the origin, in material slot 0, with a visor in slot 1 toward −Z.
std::shared_ptr<const renderer::Mesh> capsuleMesh(double radius, double height);

}  // namespace limen::scene
