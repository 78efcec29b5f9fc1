// `limen import`: makes a level of a Quake map.
#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/io/import/map_import.h"

namespace limen::app {

int runImport(const QStringList& arguments) {
  CommandLine cli("Makes a level of a Quake map.",
                  {{{"o", "output"}, "The level to write.", "LEVEL"},
                   CommandLine::unitsOption(),
                   {"textures", "A WAD file, or a folder of WADs or images. It may be given several times.", "PATH"},
                   {"entities", "An FGD or YAML file that defines the map's entity types.", "FILE"}},
                  CommandLine::LevelCount::map);
  if (const auto status = cli.parse(arguments)) return *status;
  if (!cli.has("output")) return cli.usageError("say where to write with -o LEVEL");
  const auto units = cli.unitsPerMetre();
  if (!units) return units.error();
  io::MapImportRequest request{cli.levelPath(), cli.stdValue("output"), *units};
  request.entityFile = cli.stdValue("entities");
  for (const QString& path : cli.values("textures")) {
    std::error_code error;
    if (!std::filesystem::exists(request.textures.emplace_back(path.toStdString()), error))
      return printFailure({"there is no such file or folder", path.toStdString()});
  }
  const Result<io::ImportedMap> imported = io::importMapFile(request);
  if (!imported) return printFailure(imported.error());
  for (const std::string& warning : imported->warnings) std::cerr << "warning: " << warning << '\n';
  for (const std::string& note : imported->notes) std::cerr << "note: " << note << '\n';
  return kSuccess;
}

}  // namespace limen::app
