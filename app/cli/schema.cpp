// `limen schema`: prints the JSON Schema of a level file.
#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/io/yaml/json_schema.h"

namespace limen::app {

int runSchema(const QStringList& arguments) {
  CommandLine cli("Prints the JSON Schema with which a text editor completes and checks levels.", {},
                  CommandLine::LevelCount::none);
  if (const auto status = cli.parse(arguments)) return *status;
  std::cout << io::levelSchema();
  return kSuccess;
}

}  // namespace limen::app
