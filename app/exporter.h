// File > Export: asks where, exports on a thread of its own, and says what the target could not carry.
#pragma once

#include <QObject>
#include <QUuid>

#include "editor/export/export.h"

namespace limen {

class Banner;
class MainWindow;

class Exporter : public QObject {
 public:
  /// Adds its commands to the window, which owns it.
  Exporter(MainWindow& window, Banner& banner);

 private:
  struct Target {
    const exports::Format* format = nullptr;
    QString destination;
  };

  void chooseAndExport(const exports::Format& format);
  QString chooseDestination(const exports::Format& format);
  void exportTo(const Target& target);
  void report(const Target& target, const exports::Report& outcome);
  /// Each level file has its own last target, and its own choice of holes.
  void recall();
  void remember() const;
  void showLastTarget();
  /// For the files that it is exported to.
  QString levelName() const;

  MainWindow& window_;
  Banner& banner_;
  Target last_;
  bool cutsHoles_ = false;
  std::optional<exports::Report> told_;
  QString unsavedId_ = QUuid::createUuid().toString();  // of the open level, for as long as it has no file
};

}  // namespace limen
