// The targets, one to a file. Each turns a bundle into files, and writes none of them.
#pragma once

#include "editor/io/export/export_scene.h"

namespace limen::io {

inline constexpr const char* kNoGeometry = "the level has no geometry to write here";

struct ExportFiles {
  std::vector<std::pair<std::filesystem::path, std::string>> files;
  Notes notes;
};

Result<ExportFiles> asGltf(const ExportScene& bundle, const ExportRequest& request);
Result<ExportFiles> asJson(const ExportScene& bundle, const ExportRequest& request);
Result<ExportFiles> asGodotProject(const ExportScene& bundle, const ExportRequest& request);
Result<ExportFiles> asWebPage(const ExportScene& bundle, const ExportRequest& request);
Result<ExportFiles> asObj(const ExportScene& bundle, const ExportRequest& request);
Result<ExportFiles> asFbx(const ExportScene& bundle, const ExportRequest& request);

/// The bytes of a GLB file, or of a glTF file with all its data inside.
Result<std::string> gltfBytes(const ExportScene& bundle, bool isBinary);

/// What this level has and the target cannot carry.
Notes lossesOf(const Level& level, std::string_view format);

/// A sentence that says why the target's player cannot get to the level's end; empty if nothing keeps it from that.
std::string whyUnplayable(const Level& level, std::string_view format);

/// Replaces each `@KEY@` in one pass, so that what is put in is never read as a key.
std::string filledIn(std::string_view form, const std::map<std::string, std::string>& values);

}  // namespace limen::io
