// Exports a level for other engines and tools.
#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "editor/engine/level/level.h"
#include "editor/engine/scene/bake.h"
#include "editor/io/map_conventions.h"

namespace limen::io {

struct ExportFormat {
  std::string name;  ///< as `limen export --format` takes it
  std::string title;
  std::string help;
  std::vector<std::string> extensions;  ///< the default first; none for a folder
};

std::span<const ExportFormat> exportFormats();
const ExportFormat* findFormat(std::string_view name);
/// Decided by the file's extension.
const ExportFormat* formatOf(const std::filesystem::path& file);

struct ExportRequest {
  std::string format;
  std::filesystem::path destination;
  std::string name;  ///< for the level's files in a Godot project
  bool cutsHoles = false;
  std::filesystem::path levelFile;
  /// For an unsaved level: distinguishes it from other levels of the same name in a Godot project.
  std::string unsavedId;
  double unitsPerMetre = kDefaultUnitsPerMetre;  ///< of a Quake map
  scene::SharedBake bake;                        ///< with nothing stale; may be null
};

/// Whole sentences.
using Notes = std::vector<std::string>;

/// Messages for the user about a successful export.
struct ExportReport {
  Notes notes;  ///< mainly features that the format lacks

  bool operator==(const ExportReport&) const = default;
};

/// Takes the fraction done, from 0 to 1. Returns whether to continue.
using Progress = std::function<bool(double fraction)>;

/// The level's assets must be loaded. Writes all files or none, deterministically, and never overwrites a level or this
/// level's models and textures. It may be called on any thread.
Result<ExportReport> exportLevel(
    const Level& level, const ExportRequest& request, const Progress& progress = [](double) { return true; });

}  // namespace limen::io
