// `limen new`: writes a starter level.
#include "app/cli/subcommands.h"
#include "editor/edits/templates/templates.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/yaml/level_file.h"

namespace limen::app {

int runNew(const QStringList& arguments) {
  QStringList names;
  for (const Template& candidate : templates()) names << QString::fromStdString(candidate.name);
  const QString range = QString("from 1 to %1").arg(kMaxLoopRooms);
  const QString defaultRooms = QString::number(kDefaultLoopRooms);
  CommandLine cli("Writes a level to start from.",
                  {{"template", "One of " + names.join(", ") + " (" + names[0] + ").", "NAME", names[0]},
                   {"rooms", "How many rooms a short-loop or a pillar has, " + range + " (" + defaultRooms + ").", "N",
                    defaultRooms},
                   {"force", "Replace LEVEL if it exists."}});
  if (const auto status = cli.parse(arguments)) return *status;

  const std::string name = cli.stdValue("template");
  const Template* chosen = findTemplate(name);
  if (!chosen) {
    return cli.usageError("there is no template " + inQuotes(name) + "; choose from " + names.join(", ").toStdString());
  }
  if (cli.has("rooms") && !chosen->hasRoomCount)
    return cli.usageError("--rooms goes with --template short-loop or pillar");
  const int rooms = cli.value("rooms").toInt();
  if (rooms < 1 || rooms > kMaxLoopRooms) return cli.usageError("--rooms takes a whole number " + range.toStdString());

  const std::string path = cli.levelPath();
  if (std::error_code error; !cli.has("force") && std::filesystem::exists(path, error)) {
    return printFailure({"the file exists already; --force replaces it", path});
  }
  const Result<> saved = io::saveLevel(chosen->make(rooms), path);
  return saved ? kSuccess : printFailure(saved.error());
}

}  // namespace limen::app
