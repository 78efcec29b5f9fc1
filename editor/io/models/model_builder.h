// Flattens a model's hierarchy into one mesh, with a skeleton if parts of it can move.
#pragma once

#include "editor/io/models/model_source.h"

namespace limen::io {

/// Records unsupported features in the asset. An error message is worded to follow "which".
Result<std::shared_ptr<const Model>> buildModel(ModelSource source, Asset& asset);

}  // namespace limen::io
