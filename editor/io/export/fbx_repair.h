// Repairs the binary FBX that Assimp writes.
#pragma once

#include <string>

namespace limen::io {

/// Rewrites a binary FBX 7.5 file from Assimp. Adds the null record that ends each list of records, which Assimp 5.2.5
/// omits, making the file unreadable. Also replaces the creation date with a fixed one.
std::string repairFbx(std::string_view bytes);

}  // namespace limen::io
