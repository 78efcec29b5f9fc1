// Makes ZIP files in memory.
#pragma once

#include <string_view>

#include "editor/engine/level/failure.h"

namespace limen::io {

/// A ZIP file that holds one file. Its date is fixed, so that the same contents give the same bytes.
Result<std::string> zipOf(const std::string& name, std::string_view contents);

}  // namespace limen::io
