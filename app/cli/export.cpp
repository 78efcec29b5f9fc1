// `limen export`: writes a level for another runtime.
#include "editor/io/export/export.h"

#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/engine/level/value_text.h"

namespace limen::app {

int runExport(const QStringList& arguments) {
  std::string names;
  for (const io::ExportFormat& format : io::exportFormats()) names += (names.empty() ? "" : ", ") + format.name;
  CommandLine cli(
      "Writes a level for another runtime.",
      {{{"o", "output"}, "The file to write; for godot, the project's folder.", "OUT"},
       {"format", QString::fromStdString("One of " + names + ". Without it, OUT's extension decides."), "F"},
       {"holes", "Cut real holes behind portals."},
       CommandLine::unitsOption()});
  if (const auto status = cli.parse(arguments)) return *status;
  if (!cli.has("output")) return cli.usageError("say where to write with -o OUT");
  const std::filesystem::path destination = cli.stdValue("output");
  const std::string name = cli.stdValue("format");
  const io::ExportFormat* format = name.empty() ? io::formatOf(destination) : io::findFormat(name);
  if (!format) {
    const std::string hint = "; --format takes " + names;
    if (!name.empty()) return cli.usageError("there is no format " + inQuotes(name) + hint);
    return cli.usageError("the name " + inQuotes(destination.filename().string()) + " implies no format" + hint);
  }

  const auto units = cli.unitsPerMetre();
  if (!units) return units.error();
  if (cli.has("units-per-metre") && format->name != "map")
    return cli.usageError("--units-per-metre goes with a .map file");

  const std::optional<Level> level = cli.loadWithAssets(cli.levelPath());
  if (!level) return kFailure;
  const std::filesystem::path file = cli.levelPath();
  const auto result = io::exportLevel(
      *level,
      {format->name, destination, file.stem().string(), cli.has("holes"), file, {}, *units, cli.loadBake(*level)});
  if (!result) return printFailure(result.error());
  for (const std::string& note : result->notes) std::cerr << "note: " << note << '\n';
  return kSuccess;
}

}  // namespace limen::app
