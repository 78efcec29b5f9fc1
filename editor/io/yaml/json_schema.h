// The JSON Schema of a level file, generated from the property tables.
#pragma once

#include <string>

namespace limen::io {

/// Describes levels as Limen writes them. The reader also accepts looser forms, such as a quoted number.
std::string levelSchema();

}  // namespace limen::io
