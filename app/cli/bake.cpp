// `limen bake`: bakes a level's indirect light, and stores it beside the level.
#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/bake/bake_file.h"
#include "editor/bake/baker.h"

namespace limen::app {

int runBake(const QStringList& arguments) {
  CommandLine cli("Bakes a level's bounced light into a .bake file beside it.",
                  {{"all", "Bake everything again, not only what has changed."}});
  if (const auto status = cli.parse(arguments)) return *status;
  const std::string path = cli.levelPath();
  const std::optional<Level> level = cli.loadWithAssets(path);
  if (!level) return kFailure;

  const auto result = bake::bakeLevel(*level, {cli.has("all") ? nullptr : bake::loadBake(path).value_or(nullptr)});
  if (!result) return printFailure({result.error().cause, path});
  if (const Result<> saved = bake::saveBake(*result->bake, path); !saved) return printFailure(saved.error());
  std::cout << describe(*result) << '\n';
  return kSuccess;
}

}  // namespace limen::app
