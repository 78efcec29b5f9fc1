// Reads one primitive of a glTF mesh, plain or in KHR_draco_mesh_compression.
#pragma once

#include "editor/io/models/gltf_file.h"
#include "editor/io/models/model_source.h"

namespace limen::io {

/// Applies morph targets with these weights. A primitive of points or lines comes back empty.
Result<SourcePrimitive> readGltfPrimitive(GltfFile& file, const QJsonValue& primitive, const QJsonArray& morphWeights,
                                          const SourceMaterial& material);

}  // namespace limen::io
