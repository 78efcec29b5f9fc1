// Writes a level for another runtime.
#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "editor/engine/level/level.h"

namespace limen::io {

struct ExportFormat {
  std::string name;  ///< as `limen export --format` takes it
  std::string title;
  std::string help;
  std::vector<std::string> endings;  ///< the usual one first; none for a folder
};

std::span<const ExportFormat> exportFormats();
const ExportFormat* findFormat(std::string_view name);
/// By the ending of its name.
const ExportFormat* formatOf(const std::filesystem::path& file);

struct ExportRequest {
  std::string format;
  std::filesystem::path destination;
  std::string name;  ///< for the level's files in a Godot project
  bool cutsHoles = false;
  std::filesystem::path levelFile;
  /// For a level that has no file yet: what tells it from other levels of its name in a Godot project.
  std::string unsavedId;
};

/// Whole sentences.
using Notes = std::vector<std::string>;

/// What the designer should know of an export that was written.
struct ExportReport {
  std::string warning;  ///< why the level cannot be played to its end there; empty if it can, or if nothing plays it
  Notes notes;          ///< above all, what the target cannot carry

  bool operator==(const ExportReport&) const = default;
};

/// Takes the share that is done, from 0 to 1. Returns whether to go on.
using Progress = std::function<bool(double share)>;

/// The level's assets must have been loaded. All is written, or nothing. The same level gives the same bytes.
/// It replaces no level, and no model or texture of this one. It may be called on any thread.
Result<ExportReport> exportLevel(
    const Level& level, const ExportRequest& request, const Progress& progress = [](double) { return true; });

}  // namespace limen::io
