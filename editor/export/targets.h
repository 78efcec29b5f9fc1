// The targets, one to a file. Each turns a bundle into files, and writes none of them.
#pragma once

#include "editor/export/bundle.h"

namespace limen::exports {

inline constexpr const char* kNoGeometry = "the level has no geometry to write here";

struct Output {
  std::vector<std::pair<std::filesystem::path, std::string>> files;
  Notes notes;
};

Result<Output> asGltf(const Bundle& bundle, const Request& request);
Result<Output> asJson(const Bundle& bundle, const Request& request);
Result<Output> asGodotProject(const Bundle& bundle, const Request& request);
Result<Output> asWebPage(const Bundle& bundle, const Request& request);
Result<Output> asObj(const Bundle& bundle, const Request& request);
Result<Output> asFbx(const Bundle& bundle, const Request& request);

/// The bytes of a GLB file, or of a glTF file with all its data inside.
Result<std::string> gltfBytes(const Bundle& bundle, bool isBinary);

/// What this level has and the target cannot carry.
Notes lossesOf(const Level& level, std::string_view format);

/// A sentence that says why the target's player cannot get to the level's end; empty if nothing keeps it from that.
std::string whyUnplayable(const Level& level, std::string_view format);

/// Replaces each `@KEY@` in one pass, so that what is put in is never read as a key.
std::string filledIn(std::string_view form, const std::map<std::string, std::string>& values);

}  // namespace limen::exports
