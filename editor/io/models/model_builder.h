// Flattens a model's hierarchy into one mesh, and keeps it as a rig where parts can move.
#pragma once

#include "editor/io/models/model_source.h"

namespace limen::io {

/// A failure's cause goes on from "which". The asset is told of what is left out.
Result<std::shared_ptr<const Model>> buildModel(ModelSource source, Asset& asset);

}  // namespace limen::io
