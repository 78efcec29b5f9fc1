// Whole files in and out, with failures that name the file and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "editor/engine/level/failure.h"

namespace limen::io {

/// The most that a level or a script may hold.
inline constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

Result<std::string> readFile(const std::filesystem::path& path, std::size_t mostBytes = kMaxFileBytes);

/// Writes the whole file or leaves the old one. A symbolic link is followed, not replaced.
Result<> writeFile(const std::filesystem::path& path, std::string_view bytes);
/// The same for several: none is replaced until all have been written.
Result<> writeFiles(const std::vector<std::pair<std::filesystem::path, std::string_view>>& files);

}  // namespace limen::io
