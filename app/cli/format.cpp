// `limen format`: writes a level as the editor saves it.
#include "app/cli/subcommands.h"
#include "editor/engine/level/assets/asset_paths.h"
#include "editor/io/yaml/level_file.h"

namespace limen::app {

int runFormat(const QStringList& arguments) {
  CommandLine cli("Writes a level as the editor saves it, keeping its comments and unknown keys.",
                  {{{"o", "output"}, "Write to this file, and leave LEVEL as it is.", "OUT"}});
  if (const auto status = cli.parse(arguments)) return *status;

  const std::optional<Level> level = cli.load(cli.levelPath());
  if (!level) return kFailure;
  const std::string target = cli.has("output") ? cli.stdValue("output") : cli.levelPath();
  const Result<> saved = io::saveLevel(withRebasedPaths(*level, cli.levelPath(), target), target);
  return saved ? kSuccess : printFailure(saved.error());
}

}  // namespace limen::app
