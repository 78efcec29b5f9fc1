// Chooses what the program's arguments ask for.
#include <QApplication>
#include <iomanip>
#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/io/models/assimp_import.h"
#include "editor/ui/viewport/viewport.h"

namespace limen::app {
namespace {

struct Subcommand {
  std::string_view name;
  std::string_view arguments;
  std::string_view summary;
  int (*run)(const QStringList&);
};

constexpr std::array kSubcommands{
    Subcommand{"new", "LEVEL [--template NAME]", "write a level to start from", runNew},
    Subcommand{"check", "LEVEL [--json]", "list the level's problems", runCheck},
    Subcommand{"format", "LEVEL [-o OUT]", "write the level as the editor saves it", runFormat},
    Subcommand{"render", "LEVEL -o OUT.png", "draw one picture", runRender},
    Subcommand{"play", "LEVEL --script FILE", "play a script and print where things end up", runPlay},
    Subcommand{"test", "LEVEL...", "replay the walks that the levels keep", runTest},
    Subcommand{"export", "LEVEL -o OUT", "write the level for another runtime", runExport},
    Subcommand{"schema", "", "print the JSON Schema of a level file", runSchema},
};

void printHelp() {
  const auto row = [](const std::string& usage, std::string_view summary) {
    std::cout << "  limen " << std::left << std::setw(32) << usage << summary << '\n';
  };
  std::cout << "Limen, a level editor for impossible spaces.\n\nUsage:\n";
  row("[LEVEL]", "open the editor");
  for (const Subcommand& command : kSubcommands) {
    row(std::string(command.name) + " " + std::string(command.arguments), command.summary);
  }
  row("--version", "print the version");
  std::cout << "\n'limen COMMAND --help' lists a command's options. The commands need no display.\n";
}

int refuse(const std::string& cause) {
  std::cerr << "limen: " << cause << "\nSee 'limen --help'.\n";
  return kWrongUsage;
}

}  // namespace

int runLimen(int argc, char** argv) {
  if (io::runImportProbe(argc, argv)) return kDone;
  QCoreApplication::setOrganizationName("limen");
  QCoreApplication::setApplicationName("limen");
  QCoreApplication::setApplicationVersion(LIMEN_VERSION);
  const std::string first = argc > 1 ? argv[1] : "";
  for (const Subcommand& command : kSubcommands) {
    if (command.name != first) continue;
    const QCoreApplication application(argc, argv);
    const int status = command.run(QCoreApplication::arguments().mid(1));
    return std::cout.flush() ? status : report({"limen: cannot write the result to standard output"});
  }
  if (first == "--help" || first == "-h") {
    printHelp();
    return kDone;
  }
  if (first == "--version") {
    std::cout << "limen " LIMEN_VERSION "\n";
    return kDone;
  }
  if (first.starts_with('-')) return refuse("unknown option '" + first + "'");
  if (argc > 2) return refuse("'" + first + "' is not a command, and the editor opens one level at a time");
#ifdef Q_OS_LINUX
  if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
      qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
    return report({"limen: the editor needs a display. 'limen --help' lists the commands that do not."});
  }
#endif
  ui::Viewport::prepareApplication();
  QGuiApplication::setDesktopFileName("limen");
  const QApplication application(argc, argv);
  return runEditor(QCoreApplication::arguments());
}

}  // namespace limen::app
