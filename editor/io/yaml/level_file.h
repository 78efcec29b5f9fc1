// Levels to and from their files.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "editor/engine/level/level.h"

namespace limen::io {

inline constexpr int kFormatVersion = 1;

/// The most entries, of all kinds together, that a file may hold.
inline constexpr std::size_t kMaxThings = 200000;

/// Where each entry stands in the file. A top-level key such as `spawn` is listed as Ref{Kind::settings, key}.
struct SourceMap {
  std::map<Ref, SourceLocation> places;

  /// The start of the level for what the file does not have.
  SourceLocation placeOf(const Ref& ref) const {
    const auto found = places.contains(ref) ? places.find(ref) : places.find({});
    return found == places.end() ? SourceLocation() : found->second;
  }
};

struct ParsedLevel {
  Level level;
  std::vector<Failure> warnings;  ///< such as unknown keys
  SourceMap sourceMap;
};

/// Everything that kept a file from being read, in the order of the file. Never empty.
using Failures = std::vector<Failure>;

/// `file` is used in messages only. Names that lead nowhere, such as a broken link, are no failure.
tl::expected<ParsedLevel, Failures> readLevel(std::string_view text, const std::string& file);
tl::expected<ParsedLevel, Failures> loadLevel(const std::filesystem::path& path);

/// All that reading finds. Where there are failures, the level is what could be understood: its ids and names can be
/// checked, but its values are not fit to be used.
struct ParseReport : ParsedLevel {
  Failures failures;
};
ParseReport examineLevel(std::string_view text, const std::string& file);
ParseReport examineFile(const std::filesystem::path& path);

std::string writeLevel(const Level& level);
/// As JSON where the name ends in `.json`.
std::string writeLevelFor(const Level& level, const std::filesystem::path& path);

/// Writes the whole file or leaves the old one. A level too large to be read again is refused.
Result<> saveLevel(const Level& level, const std::filesystem::path& path);
Result<> saveLevelText(std::string_view text, const std::filesystem::path& path);

}  // namespace limen::io
