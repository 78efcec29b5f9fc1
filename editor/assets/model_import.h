// Reads a model's file with Assimp, and flattens its hierarchy.
#pragma once

#include "editor/assets/asset.h"

namespace limen {

/// Gives the asset its model, its faults and the other files that were read.
void importModel(const std::filesystem::path& file, Asset& asset);

}  // namespace limen
