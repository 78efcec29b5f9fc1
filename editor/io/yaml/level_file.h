// Reads and writes level files.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "editor/engine/level/level.h"

namespace limen::io {

inline constexpr int kFormatVersion = 1;

/// The location of each entry in the file. A top-level key such as `spawn` is listed as Ref{Kind::settings, key}.
struct SourceMap {
  std::map<Ref, SourceLocation> locations;

  /// A copy of a member has its instance's. Any other entry that is not in the file has the start of the level.
  SourceLocation locationOf(const Ref& ref) const;
};

struct ParsedLevel {
  Level level;
  std::vector<Failure> warnings;  ///< such as unknown keys
  SourceMap sourceMap;
};

/// All the errors in a file, in file order. Never empty when returned as an error.
using Failures = std::vector<Failure>;

/// Prefab and entity files are read too, relative to `file`. One that cannot be read is not an error, and nor is a
/// dangling reference, such as a broken link.
tl::expected<ParsedLevel, Failures> readLevel(std::string_view text, const std::string& file);
tl::expected<ParsedLevel, Failures> loadLevel(const std::filesystem::path& path);

/// The result of a parse that continues past errors. If there are failures the level is partial: its ids and references
/// can be checked, but its values must not be used.
struct ParseReport : ParsedLevel {
  Failures failures;
};
ParseReport parseLevel(std::string_view text, const std::string& file);
ParseReport parseLevelFile(const std::filesystem::path& path);

std::string writeLevel(const Level& level);
/// JSON if `path` ends in `.json`, and otherwise YAML.
std::string writeLevelFor(const Level& level, const std::filesystem::path& path);

/// Atomic. Rejects a level that would be too large to read back.
Result<> saveLevel(const Level& level, const std::filesystem::path& path);
Result<> saveLevelText(std::string_view text, const std::filesystem::path& path);

}  // namespace limen::io
