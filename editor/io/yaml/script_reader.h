// Reads the YAML scripts of `limen play`.
#pragma once

#include <filesystem>

#include "editor/engine/level/rules/walks.h"

namespace limen::io {

/// `file` is used in messages only. Failures are in file order.
tl::expected<Script, std::vector<Failure>> readScript(std::string_view text, const std::string& file);
tl::expected<Script, std::vector<Failure>> loadScript(const std::filesystem::path& path);

}  // namespace limen::io
