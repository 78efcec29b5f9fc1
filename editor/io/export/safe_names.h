// Names that have no special meaning to an importer, a file system or a script.
#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>

namespace limen::io {

/// Only letters, digits, `-` and `_`; never empty; and without a suffix that Godot treats as an import hint.
std::string safeName(const std::string& text);

class UniqueNames {
 public:
  /// Returns a safeName() that differs, ignoring case, from all that it has returned.
  std::string claim(const std::string& text);

 private:
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string, int> repeats_;
};

}  // namespace limen::io
