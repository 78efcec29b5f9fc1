// Saves and places prefabs, which are selections stored as level files.
#pragma once

#include "app/window/paste_controller.h"
#include "editor/ui/actions/command_registry.h"

class QMenu;

namespace limen::app {

class PrefabController : public QObject {
  Q_OBJECT

 public:
  /// Adds its commands. The window owns it.
  PrefabController(Document& document, ui::StatusMessages& status, ui::CommandRegistry& commands,
                   PasteController& paste, QWidget& window);

  /// Adds a submenu that lists the files in the `prefabs` folder beside the level, and recently used prefabs.
  void addMenuTo(QMenu& parent);

 private:
  void fill(QMenu& menu);
  void saveSelection();
  void place(const QString& path);
  QString folderBesideLevel() const;
  QString startFolder() const;

  Document& document_;
  ui::StatusMessages& status_;
  ui::CommandRegistry& commands_;
  PasteController& paste_;
  QWidget& window_;
};

}  // namespace limen::app
