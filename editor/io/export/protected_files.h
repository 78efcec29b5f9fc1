// Keeps an export, a rendered image or a trace from overwriting the user's work.
#pragma once

#include <filesystem>
#include <set>

#include "editor/engine/level/level.h"

namespace limen::io {

class ProtectedFiles {
 public:
  /// The level's assets must be loaded.
  ProtectedFiles(const Level& level, const std::filesystem::path& levelFile);

  /// Protects another input file.
  void add(const std::filesystem::path& file) { sources_.insert(file); }

  /// Refuses the level's source files, and any file that contains a level.
  Result<> checkReplaceable(const std::filesystem::path& file) const;

 private:
  std::set<std::filesystem::path> sources_;
};

}  // namespace limen::io
