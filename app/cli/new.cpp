// `limen new`: writes a starter level.
#include "app/cli/subcommands.h"
#include "editor/edits/templates/templates.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/yaml/level_file.h"

namespace limen::app {

int runNew(const QStringList& arguments) {
  QStringList names;
  for (const Template& known : templates()) names << QString::fromStdString(known.name);
  const QString range = QString("from 1 to %1").arg(kMaxLoopRooms);
  const QString usual = QString::number(kUsualLoopRooms);
  CommandLine line("Writes a level to start from.",
                   {{"template", "One of " + names.join(", ") + " (" + names[0] + ").", "NAME", names[0]},
                    {"rooms", "How many rooms a short-loop has, " + range + " (" + usual + ").", "N", usual},
                    {"force", "Replace LEVEL if it exists."}});
  if (const auto status = line.parse(arguments)) return *status;

  const std::string name = line.value("template").toStdString();
  const Template* chosen = findTemplate(name);
  if (!chosen) {
    return line.wrongUsage("there is no template " + inQuotes(name) + "; choose from " +
                           names.join(", ").toStdString());
  }
  if (line.has("rooms") && !chosen->countsRooms) return line.wrongUsage("--rooms goes with --template short-loop");
  const int rooms = line.value("rooms").toInt();
  if (rooms < 1 || rooms > kMaxLoopRooms) return line.wrongUsage("--rooms takes a whole number " + range.toStdString());

  const std::string path = line.levelPath().toStdString();
  if (std::error_code error; !line.has("force") && std::filesystem::exists(path, error)) {
    return report({"the file exists already; --force replaces it", path});
  }
  const Result<> saved = io::saveLevel(chosen->make(rooms), path);
  return saved ? kDone : report(saved.error());
}

}  // namespace limen::app
