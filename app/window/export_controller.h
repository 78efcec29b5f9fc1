// File > Export: asks for a destination, exports in the background, and lists what the format cannot represent.
#pragma once

#include <QObject>
#include <QUuid>

#include "app/window/file_controller.h"
#include "editor/io/export/export.h"
#include "editor/ui/widgets/banner.h"

namespace limen::app {

class BakeController;

class ExportController : public QObject {
 public:
  /// Adds its commands. The banner owns it.
  ExportController(Document& document, ui::StatusMessages& status, ui::CommandRegistry& commands,
                   const FileController& files, const BakeController& baker, ui::Banner& banner);

 private:
  struct Target {
    const io::ExportFormat* format = nullptr;
    QString destination;
  };

  void chooseAndExport(const io::ExportFormat& format, const std::vector<std::string>& extensions);
  QString chooseDestination(const io::ExportFormat& format, const std::vector<std::string>& extensions);
  void exportTo(const Target& target);
  void playInBrowser();
  void runExport(const Target& target, const std::function<void(const io::ExportReport&)>& onExported);
  void showReport(const Target& target, const io::ExportReport& result);
  /// The last target and the Cut Holes option are stored in QSettings, per level file.
  void loadSettings();
  void saveSettings() const;
  void updateExportAgain();
  /// The base name of the exported files.
  QString levelName() const;

  Document& document_;
  ui::StatusMessages& status_;
  ui::CommandRegistry& commands_;
  const FileController& files_;
  const BakeController& baker_;
  ui::Banner& banner_;
  Target lastTarget_;
  bool cutsHoles_ = false;
  std::optional<io::ExportReport> shownReport_;
  QString unsavedId_ = QUuid::createUuid().toString();  // identifies the open level until it has a file
};

}  // namespace limen::app
