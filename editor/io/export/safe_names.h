// Names that no importer, file system or script reads anything into.
#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>

namespace limen::io {

/// Letters, digits, `-` and `_` alone, never empty, and without an ending that Godot takes for an instruction.
std::string safeName(const std::string& text);

class UniqueNames {
 public:
  /// Harmless, and unlike all that it has given, in any letter case.
  std::string take(const std::string& text);

 private:
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string, int> repeats_;
};

}  // namespace limen::io
