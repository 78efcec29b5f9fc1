// Turns a Quake map into a level.
#pragma once

#include <filesystem>

#include "editor/engine/level/level.h"
#include "editor/io/map_conventions.h"

namespace limen::io {

struct MapImportRequest {
  std::filesystem::path map;
  std::filesystem::path levelFile;
  double unitsPerMetre = kDefaultUnitsPerMetre;
  /// WAD files, and folders of WADs or of images, to search before the map's own folder.
  std::vector<std::filesystem::path> textures;
  /// Defines entity types. The default is the FGD file that TrenchBroom has named in the map, if that exists.
  std::filesystem::path entityFile;
};

struct ImportedMap {
  Level level;
  /// The textures that came out of WADs, as PNG files for a folder beside the level.
  std::vector<std::pair<std::filesystem::path, std::string>> images;
  std::vector<std::string> warnings;  ///< whole sentences
  std::vector<std::string> notes;     ///< on what is left out
};

/// It reads textures, but writes nothing.
Result<ImportedMap> importMap(std::string_view bytes, const MapImportRequest& request);

/// Reads the map, and writes the level and its images. It replaces no image that differs.
Result<ImportedMap> importMapFile(const MapImportRequest& request);

}  // namespace limen::io
