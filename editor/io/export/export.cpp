#include "editor/io/export/export.h"

#include <ranges>

#include "editor/checks/problems.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/export/changing_cuts.h"
#include "editor/io/export/exporters.h"
#include "editor/io/export/protected_files.h"
#include "editor/io/file_io.h"

namespace limen::io {
namespace {

namespace fs = std::filesystem;

/// On failure, removes the folders that it created.
Result<> writeAllOrNothing(const ExportFiles& output) {
  std::vector<fs::path> created;
  std::vector<std::pair<fs::path, std::string_view>> files;
  std::error_code error;  // ignored: writing the file reports the cause
  for (const auto& [file, bytes] : output.files) {
    fs::path folder;
    for (const fs::path& name : file.parent_path()) {
      folder /= name;
      if (fs::create_directory(folder, error)) created.push_back(folder);
    }
    files.emplace_back(file, bytes);
  }
  Result<> written = writeFiles(files);
  for (auto folder = created.rbegin(); !written && folder != created.rend(); ++folder) fs::remove(*folder, error);
  return written;
}

/// glTF and JSON get the whole level. OBJ and FBX cannot store `absent` and `closed`, so they get its start state.
Level levelFor(const Level& level, const std::string& format) {
  if (format == "gltf" || format == "json") {
    // They have no cuts of their own, so their holes are those of the start.
    ChangingCuts absentCuts;
    level.objects.forEach([&](const Object& object) {
      if (object.cut() && isAbsent(level, object)) absentCuts[object.id];
    });
    return withIdleCuts(level, absentCuts);
  }
  Level start = withoutAbsentEntries(level);
  level.portals.forEach([&](const Portal& portal) {
    if (portal.closed) start.portals.edit(portal.id, [](Portal& closed) { closed.link.clear(); });
  });
  return start;
}

template <auto exporter>
Result<ExportFiles> viaExportScene(const Level& level, const ExportRequest& request, const Progress& progress) {
  const auto sceneProgress = [&](double fraction) { return progress(fraction * kSceneFraction); };
  return buildExportScene(levelFor(level, request.format), request, sceneProgress)
      .and_then([&](const ExportScene& scene) { return exporter(scene, request); });
}

/// In the order of exportFormats().
constexpr std::array kExporters{
    viaExportScene<exportGltf>, exportGodotProject,        exportWebPage, viaExportScene<exportJson>,
    viaExportScene<exportObj>,  viaExportScene<exportFbx>, exportMap};

}  // namespace

std::span<const ExportFormat> exportFormats() {
  static const std::vector<ExportFormat> all{
      {"gltf", "glTF", "Everything, for Blender or any engine, with the portals as properties.", {"glb", "gltf"}},
      {"godot", "Godot Project", "A Godot 4 project that opens and plays.", {}},
      {"web", "Web Page", "The whole game as one file, which plays offline in a browser.", {"html", "htm", "zip"}},
      {"json", "JSON Data", "Portals, colliders and the rest without meshes, for an importer of your own.", {"json"}},
      {"obj", "OBJ", "Geometry and colours alone.", {"obj"}},
      {"fbx", "FBX", "Geometry and colours alone.", {"fbx"}},
      {"map", "Quake Map", "Brushes in the Valve 220 format, with the portals as entities, for TrenchBroom.", {"map"}},
  };
  return all;
}

const ExportFormat* findFormat(std::string_view name) {
  const auto format = std::ranges::find(exportFormats(), name, &ExportFormat::name);
  return format == exportFormats().end() ? nullptr : &*format;
}

const ExportFormat* formatOf(const fs::path& file) {
  for (const ExportFormat& format : exportFormats()) {
    for (const std::string& extension : format.extensions) {
      if (equalsIgnoreCase(file.extension().string(), '.' + extension)) return &format;
    }
  }
  return nullptr;
}

Result<ExportReport> exportLevel(const Level& level, const ExportRequest& request, const Progress& progress) {
  const ExportFormat* format = findFormat(request.format);
  if (!format) return fail("there is no format " + inQuotes(request.format));
  if (level.spaces.empty()) return failIn(request.levelFile, "the level has no space to export");
  Result<ExportFiles> output = kExporters[format - exportFormats().data()](level, request, progress);
  if (!output) return tl::unexpected(output.error());

  ExportReport report{std::move(output->notes)};
  for (const checks::Problem& problem : checks::checkLevel(level)) {
    if (problem.severity != checks::Severity::error && problem.code != "reserved-mask-id") continue;
    report.notes.push_back("It was exported although " + problem.message + '.');
  }
  if (request.bake && format->name == "gltf")
    report.notes.emplace_back("Its lightmaps are images that an importer must apply, and it has no light probes.");
  if (request.bake && format->name == "godot")
    report.notes.emplace_back(
        "Its still shapes have their lightmaps. Models, bodies, movers and shapes whose holes change get the ambient "
        "light.");
  if (request.bake && format->name != "gltf" && format->name != "web" && format->name != "godot")
    report.notes.emplace_back("It has no baked light.");
  std::ranges::move(unsupportedFeaturesOf(level, format->name), std::back_inserter(report.notes));

  if (!progress(0.95)) return fail("the export was cancelled");
  const ProtectedFiles protectedFiles(level, request.levelFile);
  for (const fs::path& file : std::views::keys(output->files)) {
    if (const auto checked = protectedFiles.checkReplaceable(file); !checked) return tl::unexpected(checked.error());
  }
  return writeAllOrNothing(*output).map([&] { return std::move(report); });
}

std::string fillTemplate(std::string_view pattern, const std::map<std::string, std::string>& values) {
  std::string text;
  bool isKey = false;
  for (const auto part : std::views::split(pattern, '@')) {
    const std::string token(part.begin(), part.end());
    text += isKey ? values.at(token) : token;
    isKey = !isKey;
  }
  return text;
}

}  // namespace limen::io
