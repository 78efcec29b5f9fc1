// Keeps an export, a picture or a trace from replacing a designer's work.
#pragma once

#include <filesystem>
#include <set>

#include "editor/engine/level/level.h"

namespace limen::io {

class ProtectedFiles {
 public:
  /// The level's assets must have been loaded.
  ProtectedFiles(const Level& level, const std::filesystem::path& levelFile);

  /// Another file that the command reads.
  void add(const std::filesystem::path& file) { sources_.insert(file); }

  /// Refuses a file that the level is made from, and any file that holds a level.
  Result<> checkReplaceable(const std::filesystem::path& file) const;

 private:
  std::set<std::filesystem::path> sources_;
};

}  // namespace limen::io
