// `limen export`: writes a level for another runtime.
#include "editor/io/export/export.h"

#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/engine/level/value_text.h"

namespace limen::app {

int runExport(const QStringList& arguments) {
  std::string names;
  for (const io::ExportFormat& format : io::exportFormats()) names += (names.empty() ? "" : ", ") + format.name;
  CommandLine line("Writes a level for another runtime.",
                   {{{"o", "output"}, "The file to write; for godot, the project's folder.", "OUT"},
                    {"format", QString::fromStdString("One of " + names + ". Without it, OUT's ending decides."), "F"},
                    {"holes", "Cut real holes behind portals."}});
  if (const auto status = line.parse(arguments)) return *status;
  if (!line.has("output")) return line.wrongUsage("say where to write with -o OUT");
  const std::filesystem::path destination = line.value("output").toStdString();
  const std::string name = line.value("format").toStdString();
  const io::ExportFormat* format = name.empty() ? io::formatOf(destination) : io::findFormat(name);
  if (!format) {
    return line.wrongUsage((name.empty()
                                ? "the name " + inQuotes(destination.filename().string()) + " implies no format"
                                : "there is no format " + inQuotes(name)) +
                           "; --format takes " + names);
  }

  const std::optional<Level> level = line.loadWithAssets(line.levelPath());
  if (!level) return kFailed;
  const std::filesystem::path file = line.levelPath().toStdString();
  const auto outcome =
      io::exportLevel(*level, {format->name, destination, file.stem().string(), line.has("holes"), file});
  if (!outcome) return report(outcome.error());
  if (!outcome->warning.empty()) std::cerr << "warning: " << outcome->warning << '\n';
  for (const std::string& note : outcome->notes) std::cerr << "note: " << note << '\n';
  return kDone;
}

}  // namespace limen::app
