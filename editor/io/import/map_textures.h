// Finds a map's textures, in WAD files or as images, and makes a material of each.
#pragma once

#include <set>

#include "editor/io/import/map_file.h"
#include "editor/io/import/map_import.h"
#include "editor/io/import/wad_file.h"

namespace limen::io {

class MapTextures {
 public:
  /// The materials, images and warnings go into `result`.
  MapTextures(const MapImportRequest& request, const MapEntity& world, ImportedMap& result);

  /// Empty for no texture. Names that differ only in case are one texture.
  const Id& materialFor(const std::string& texture);
  /// Call after the last materialFor().
  void warnOfMissing();

 private:
  void addWad(const std::filesystem::path& file);
  /// Sets the material's texture, and returns its size in pixels. Empty if there is none.
  QSize findTexture(const std::string& name, Material& material);

  const MapImportRequest& request_;
  ImportedMap& result_;
  std::vector<WadFile> wads_;
  std::set<std::filesystem::path> wadFiles_;
  std::vector<std::filesystem::path> folders_;
  std::map<std::string, Id> materials_;  // by name in lower case
  std::vector<std::string> missing_;
};

}  // namespace limen::io
