#pragma once

#include <string>

namespace limen::io {

/// Rewrites a binary FBX 7.5 file from Assimp, with a fixed date in place of today's.
/// Assimp 5.2.5 leaves out the empty record that ends each list of records, so that nothing can read what it writes.
std::string mendedFbx(std::string_view bytes);

}  // namespace limen::io
