// Undo, redo, delete and the selection commands.
#include "app/window/menus.h"
#include "editor/edits/add_remove.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

void addHistoryCommands(ui::CommandRegistry& commands, Document& document) {
  QUndoStack& history = document.history();
  QAction* undo = commands.add({.id = "edit.undo",
                                .text = QObject::tr("&Undo"),
                                .icon = "arrow-counterclockwise",
                                .shortcut = "Ctrl+Z",
                                .run = [&] { document.history().undoStep(); },
                                .enabled = [&] { return history.canUndo(); }});
  QAction* redo = commands.add({.id = "edit.redo",
                                .text = QObject::tr("&Redo"),
                                .icon = "arrow-clockwise",
                                .shortcut = "Ctrl+Shift+Z; Ctrl+Y",
                                .run = [&] { document.history().redoStep(); },
                                .enabled = [&] { return history.canRedo(); }});
  QObject::connect(&history, &QUndoStack::undoTextChanged, undo, [undo](const QString& step) {
    undo->setText(QObject::tr("&Undo %1").arg(ui::plainMenuText(step)).trimmed());
  });
  QObject::connect(&history, &QUndoStack::redoTextChanged, redo, [redo](const QString& step) {
    redo->setText(QObject::tr("&Redo %1").arg(ui::plainMenuText(step)).trimmed());
  });
}

Selection selectableEntries(Document& document, ui::ViewState& viewState) {
  Selection entries = withContents(document.level(), {{Kind::space, viewState.camera().space()}});
  std::erase_if(entries, [&](const Ref& ref) {
    const SpaceEntry* entry = findSpaceEntry(document.level(), ref);
    return !entry || document.level().groups.contains(entry->group) || viewState.isHiddenInView(ref, *entry) ||
           entry->locked;
  });
  return entries;
}

}  // namespace

void addEditCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState) {
  const auto hasSelection = [&] { return !document.selection().empty(); };
  addHistoryCommands(commands, document);
  commands.add({.id = "edit.delete",
                .text = QObject::tr("De&lete"),
                .icon = "trash3",
                .shortcut = "Del",
                .run =
                    [&] {
                      document.history().applyInBackground(
                          QObject::tr("Delete"), [](Draft& draft) { return remove(draft.level, draft.selection); });
                    },
                .enabled = hasSelection});
  commands.add({.id = "edit.selectAll",
                .text = QObject::tr("Select &All"),
                .shortcut = "Ctrl+A",
                .help = QObject::tr("Selects everything in the camera's space that is neither hidden nor locked."),
                .run = [&] { document.select(selectableEntries(document, viewState)); }});
  commands.add({.id = "edit.selectNone",
                .text = QObject::tr("Select N&one"),
                .shortcut = "Ctrl+Shift+A",
                .run = [&] { document.select({}); },
                .enabled = hasSelection});
}

}  // namespace limen::app
