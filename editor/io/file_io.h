// Reads and writes whole files. Failures name the file and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "editor/engine/level/failure.h"

namespace limen::io {

/// The size limit of a level or script file.
inline constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

/// A failure that concerns a whole file.
inline tl::unexpected<Failure> failIn(const std::filesystem::path& file, std::string cause) {
  return tl::unexpected(Failure{std::move(cause), file.string()});
}

Result<std::string> readFile(const std::filesystem::path& path, std::size_t maxBytes = kMaxFileBytes);

/// For a file that another names. It must be a regular file, since opening a pipe may never return.
Result<std::string> readLinkedFile(const std::filesystem::path& path);

/// Atomic: on failure the old file is kept. A symbolic link is followed, not replaced.
Result<> writeFile(const std::filesystem::path& path, std::string_view bytes);
/// Replaces none of the files until all have been written.
Result<> writeFiles(const std::vector<std::pair<std::filesystem::path, std::string_view>>& files);

}  // namespace limen::io
