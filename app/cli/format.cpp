// `limen format`: writes a level as the editor saves it.
#include "app/cli/subcommands.h"
#include "editor/engine/level/assets/asset_paths.h"
#include "editor/io/yaml/level_file.h"

namespace limen::app {

int runFormat(const QStringList& arguments) {
  CommandLine command("Writes a level as the editor saves it, keeping its comments and unknown keys.",
                      {{{"o", "output"}, "Write to this file, and leave LEVEL as it is.", "OUT"}});
  if (const auto status = command.parse(arguments)) return *status;

  const std::optional<Level> level = command.load(command.levelPath());
  if (!level) return kFailed;
  const std::filesystem::path source = command.levelPath().toStdString();
  const std::filesystem::path target = command.has("output") ? command.value("output").toStdString() : source.string();
  const Result<> saved = io::saveLevel(withPathsMoved(*level, source, target), target);
  return saved ? kDone : report(saved.error());
}

}  // namespace limen::app
