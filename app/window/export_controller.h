// File > Export: asks where, exports on a thread of its own, and says what the target could not carry.
#pragma once

#include <QObject>
#include <QUuid>

#include "editor/io/export/export.h"
#include "editor/ui/widgets/banner.h"

namespace limen::app {

class MainWindow;

class ExportController : public QObject {
 public:
  /// Adds its commands to the window, which owns it.
  ExportController(MainWindow& window, ui::Banner& banner);

 private:
  struct Target {
    const io::ExportFormat* format = nullptr;
    QString destination;
  };

  void chooseAndExport(const io::ExportFormat& format);
  QString chooseDestination(const io::ExportFormat& format);
  void exportTo(const Target& target);
  void report(const Target& target, const io::ExportReport& outcome);
  /// Each level file has its own last target, and its own choice of holes.
  void recall();
  void remember() const;
  void showLastTarget();
  /// For the files that it is exported to.
  QString levelName() const;

  MainWindow& window_;
  ui::Banner& banner_;
  Target last_;
  bool cutsHoles_ = false;
  std::optional<io::ExportReport> told_;
  QString unsavedId_ = QUuid::createUuid().toString();  // of the open level, for as long as it has no file
};

}  // namespace limen::app
