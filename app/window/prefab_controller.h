// The Prefab menu's commands, and the list of prefabs in the Add menu.
#pragma once

#include "app/window/paste_controller.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/prefab_placement.h"

class QMenu;

namespace limen::app {

class PrefabController : public QObject {
  Q_OBJECT

 public:
  /// Adds its commands. The window owns it.
  PrefabController(Document& document, ui::ViewState& viewState, ui::StatusMessages& status,
                   ui::CommandRegistry& commands, PasteController& paste, QWidget& window);

  void addMenuTo(QMenu& parent);
  /// Under the pointer, or else ahead of the camera. A file with several spaces cannot be an instance, and is copied.
  void place(const ui::PrefabChoice& choice);

 private:
  void askAndMakePrefab();
  void askAndMoveOrigin();
  void addInstanceCommands();
  void addFileCommands();
  void fill(QMenu& menu);
  /// The one that is selected, or that the selection belongs to.
  const Prefab* selectedPrefab() const;
  void saveToFile();
  Result<> saveAndLink(const QString& path);
  QString startFolder() const;

  Document& document_;
  ui::ViewState& viewState_;
  ui::StatusMessages& status_;
  ui::CommandRegistry& commands_;
  PasteController& paste_;
  QWidget& window_;
};

}  // namespace limen::app
