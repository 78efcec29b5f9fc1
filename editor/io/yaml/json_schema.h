// The JSON Schema of a level file, made from the table of properties.
#pragma once

#include <string>

namespace limen::io {

/// It describes levels as Limen writes them. Limen itself also reads looser spellings, such as a number in quotes.
std::string levelSchema();

}  // namespace limen::io
