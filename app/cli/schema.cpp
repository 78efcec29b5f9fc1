// `limen schema`: prints the JSON Schema of a level file.
#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/io/yaml/json_schema.h"

namespace limen::app {

int runSchema(const QStringList& arguments) {
  CommandLine command("Prints the JSON Schema with which a text editor completes and checks levels.", {},
                      CommandLine::Levels::none);
  if (const auto status = command.parse(arguments)) return *status;
  std::cout << io::levelSchema();
  return kDone;
}

}  // namespace limen::app
