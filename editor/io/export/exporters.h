// The exporters. Each turns a level or its ExportScene into file contents, and writes nothing to disk.
#pragma once

#include "editor/io/export/export_scene.h"

namespace limen::io {

inline constexpr const char* kNoGeometry = "the level has no geometry to write here";

/// The assumed fraction of the export time that buildExportScene() takes.
inline constexpr double kSceneFraction = 0.6;

struct ExportFiles {
  std::vector<std::pair<std::filesystem::path, std::string>> files;
  Notes notes;
};

Result<ExportFiles> exportGltf(const ExportScene& scene, const ExportRequest& request);
Result<ExportFiles> exportJson(const ExportScene& scene, const ExportRequest& request);
Result<ExportFiles> exportGodotProject(const Level& source, const ExportRequest& request, const Progress& progress);
Result<ExportFiles> exportObj(const ExportScene& scene, const ExportRequest& request);
Result<ExportFiles> exportFbx(const ExportScene& scene, const ExportRequest& request);
Result<ExportFiles> exportMap(const Level& level, const ExportRequest& request, const Progress& progress);
/// The page runs the engine itself, so it takes the level as it is.
Result<ExportFiles> exportWebPage(const Level& level, const ExportRequest& request, const Progress& progress);

/// The bytes of a GLB file, or of a glTF file with embedded data.
Result<std::string> gltfBytes(const ExportScene& scene, bool isBinary);

/// Notes on the features that this level uses and the format lacks.
Notes unsupportedFeaturesOf(const Level& level, std::string_view format);

/// Replaces each `@KEY@` in one pass, so that an inserted value is never read as a key.
std::string fillTemplate(std::string_view pattern, const std::map<std::string, std::string>& values);

}  // namespace limen::io
