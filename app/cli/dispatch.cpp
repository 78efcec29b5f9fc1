// Dispatches the program's arguments to a subcommand or to the editor.
#include <QApplication>
#include <iomanip>
#include <iostream>

#include "app/cli/subcommands.h"
#include "editor/io/models/assimp_import.h"
#include "editor/ui/viewport/viewport.h"
#include "renderer/offscreen_context.h"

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
    Subcommand{"render", "LEVEL -o OUT.png", "render one image", runRender},
    Subcommand{"bake", "LEVEL [--all]", "bake the level's bounced light", runBake},
    Subcommand{"play", "LEVEL --script FILE", "play a script and print the final state", runPlay},
    Subcommand{"test", "LEVEL...", "replay the levels' recorded walks", runTest},
    Subcommand{"import", "MAP -o LEVEL", "make a level of a Quake map", runImport},
    Subcommand{"export", "LEVEL -o OUT", "write the level for another runtime", runExport},
    Subcommand{"schema", "", "print the JSON Schema of a level file", runSchema},
};

void printHelp() {
  const auto printRow = [](const std::string& usage, std::string_view summary) {
    std::cout << "  limen " << std::left << std::setw(32) << usage << summary << '\n';
  };
  std::cout << "Limen, a level editor for impossible spaces.\n\nUsage:\n";
  printRow("[LEVEL]", "open the editor");
  for (const Subcommand& subcommand : kSubcommands) {
    printRow(std::string(subcommand.name) + " " + std::string(subcommand.arguments), subcommand.summary);
  }
  printRow("--version", "print the version");
  std::cout << "\n'limen COMMAND --help' lists a command's options. The commands need no display.\n";
}

int reportUsageError(const std::string& cause) {
  std::cerr << "limen: " << cause << "\nSee 'limen --help'.\n";
  return kUsageError;
}

bool hasDisplay() {
#ifdef Q_OS_LINUX
  return !std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty);
#else
  return true;
#endif
}

std::unique_ptr<QCoreApplication> applicationFor(const Subcommand& subcommand, int& argc, char** argv) {
  if (subcommand.run != runRender || !hasDisplay() || renderer::createEglContext())
    return std::make_unique<QCoreApplication>(argc, argv);
  ui::Viewport::prepareApplication();
  return std::make_unique<QGuiApplication>(argc, argv);
}

}  // namespace

int runLimen(int argc, char** argv) {
  if (io::runTrialImport(argc, argv)) return kSuccess;
  QCoreApplication::setOrganizationName("limen");
  QCoreApplication::setApplicationName("limen");
  QCoreApplication::setApplicationVersion(LIMEN_VERSION);
  const std::string first = argc > 1 ? argv[1] : "";
  for (const Subcommand& subcommand : kSubcommands) {
    if (subcommand.name != first) continue;
    const auto application = applicationFor(subcommand, argc, argv);
    const int status = subcommand.run(QCoreApplication::arguments().mid(1));
    return std::cout.flush() ? status : printFailure({"limen: cannot write the result to standard output"});
  }
  if (first == "--help" || first == "-h") {
    printHelp();
    return kSuccess;
  }
  if (first == "--version") {
    std::cout << "limen " LIMEN_VERSION "\n";
    return kSuccess;
  }
  if (first.starts_with('-')) return reportUsageError("unknown option '" + first + "'");
  if (argc > 2) return reportUsageError("'" + first + "' is not a command, and the editor opens one level at a time");
  if (!hasDisplay())
    return printFailure({"limen: the editor needs a display. 'limen --help' lists the commands that do not."});
  ui::Viewport::prepareApplication();
  QGuiApplication::setDesktopFileName("limen");
  const QApplication application(argc, argv);
  return runEditor(QCoreApplication::arguments());
}

}  // namespace limen::app
