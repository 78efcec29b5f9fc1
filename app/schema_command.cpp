// `limen schema`: prints the JSON Schema of a level file.
#include <iostream>

#include "app/command.h"
#include "editor/level/schema.h"

namespace limen {

int runSchema(const QStringList& arguments) {
  CommandLine command("Prints the JSON Schema with which a text editor completes and checks levels.", {},
                      CommandLine::Levels::none);
  if (const auto status = command.parse(arguments)) return *status;
  std::cout << levelSchema();
  return kDone;
}

}  // namespace limen
