#include "editor/io/export/export.h"

#include <ranges>

#include "editor/checks/problems.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/export/exporters.h"
#include "editor/io/export/protected_files.h"
#include "editor/io/file_io.h"

namespace limen::io {
namespace {

namespace fs = std::filesystem;

/// In the order of formats().
constexpr std::array kTargets{asGltf, asGodotProject, asWebPage, asJson, asObj, asFbx};

/// The share of the time that making the bundle is taken to need.
constexpr double kBundleShare = 0.6;

/// Folders that were made for it go again if it fails.
Result<> writeWhole(const ExportFiles& output) {
  std::vector<fs::path> made;
  std::vector<std::pair<fs::path, std::string_view>> files;
  std::error_code error;  // writing the file gives the cause
  for (const auto& [file, bytes] : output.files) {
    fs::path folder;
    for (const fs::path& name : file.parent_path()) {
      folder /= name;
      if (fs::create_directory(folder, error)) made.push_back(folder);
    }
    files.emplace_back(file, bytes);
  }
  Result<> written = writeFiles(files);
  for (auto folder = made.rbegin(); !written && folder != made.rend(); ++folder) fs::remove(*folder, error);
  return written;
}

/// An importer gets everything. Where nothing will read `absent` and `closed`, the level is as play finds it.
Level levelFor(const Level& level, const ExportFormat& format) {
  if (format.name == "gltf" || format.name == "json") return level;
  Level start = atStart(level);
  level.portals.forEach([&](const Portal& portal) {
    if (portal.closed) start.portals.edit(portal.id, [](Portal& panel) { panel.link.clear(); });
  });
  return start;
}

}  // namespace

std::span<const ExportFormat> exportFormats() {
  static const std::vector<ExportFormat> all{
      {"gltf", "glTF", "Everything, for Blender or any engine, with the portals as properties.", {"glb", "gltf"}},
      {"godot", "Godot Project", "A Godot 4 project that opens and plays.", {}},
      {"web", "Web Page", "One file that plays offline in a browser, to send to a play-tester.", {"html", "htm"}},
      {"json", "JSON Data", "Portals, colliders and the rest without meshes, for an importer of your own.", {"json"}},
      {"obj", "OBJ", "Geometry and colours alone.", {"obj"}},
      {"fbx", "FBX", "Geometry and colours alone.", {"fbx"}},
  };
  return all;
}

const ExportFormat* findFormat(std::string_view name) {
  const auto format = std::ranges::find(exportFormats(), name, &ExportFormat::name);
  return format == exportFormats().end() ? nullptr : &*format;
}

const ExportFormat* formatOf(const fs::path& file) {
  for (const ExportFormat& format : exportFormats()) {
    for (const std::string& ending : format.endings) {
      if (sameButForCase(file.extension().string(), '.' + ending)) return &format;
    }
  }
  return nullptr;
}

Result<ExportReport> exportLevel(const Level& level, const ExportRequest& request, const Progress& progress) {
  const ExportFormat* format = findFormat(request.format);
  if (!format) return fail("there is no format " + inQuotes(request.format));
  if (level.spaces.empty())
    return tl::unexpected(Failure{"the level has no space to export", request.levelFile.string()});
  const Result<ExportScene> bundle =
      buildExportScene(levelFor(level, *format), request, [&](double share) { return progress(share * kBundleShare); });
  if (!bundle) return tl::unexpected(bundle.error());
  Result<ExportFiles> output = kTargets[format - exportFormats().data()](*bundle, request);
  if (!output) return tl::unexpected(output.error());

  Notes notes = std::move(output->notes);
  for (const checks::Problem& problem : checks::checkLevel(level)) {
    if (problem.severity != checks::Severity::error && problem.code != "reserved-mask-id") continue;
    notes.push_back("It was exported although " + problem.message + '.');
  }
  std::ranges::move(lossesOf(level, format->name), std::back_inserter(notes));

  if (!progress(0.95)) return fail("the export was cancelled");
  const ProtectedFiles protectedFiles(level, request.levelFile);
  for (const fs::path& file : std::views::keys(output->files)) {
    if (const Result<> checked = protectedFiles.checkReplaceable(file); !checked)
      return tl::unexpected(checked.error());
  }
  return writeWhole(*output).map([&] { return ExportReport{whyUnplayable(level, format->name), std::move(notes)}; });
}

std::string filledIn(std::string_view form, const std::map<std::string, std::string>& values) {
  std::string text;
  bool isKey = false;
  for (const auto part : std::views::split(form, '@')) {
    const std::string words(part.begin(), part.end());
    text += isKey ? values.at(words) : words;
    isKey = !isKey;
  }
  return text;
}

}  // namespace limen::io
