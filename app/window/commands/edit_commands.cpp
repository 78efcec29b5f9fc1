// Undo, redo, delete and the selection commands.
#include "app/window/menus.h"
#include "editor/edits/add_remove.h"
#include "editor/edits/search.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::app {
namespace {

void addHistoryCommands(ui::CommandRegistry& commands, Document& document) {
  EditHistory& history = document.history();
  QAction* undo = commands.add({.id = "edit.undo",
                                .text = tr("&Undo"),
                                .icon = "arrow-counterclockwise",
                                .shortcut = "Ctrl+Z",
                                .run = [&] { history.undoStep(); },
                                .enabled = [&] { return history.canUndo(); }});
  QAction* redo = commands.add({.id = "edit.redo",
                                .text = tr("&Redo"),
                                .icon = "arrow-clockwise",
                                .shortcut = "Ctrl+Shift+Z; Ctrl+Y",
                                .run = [&] { history.redoStep(); },
                                .enabled = [&] { return history.canRedo(); }});
  QObject::connect(&history, &QUndoStack::undoTextChanged, undo, [undo](const QString& step) {
    undo->setText(tr("&Undo %1").arg(ui::plainMenuText(step)).trimmed());
  });
  QObject::connect(&history, &QUndoStack::redoTextChanged, redo, [redo](const QString& step) {
    redo->setText(tr("&Redo %1").arg(ui::plainMenuText(step)).trimmed());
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
  const Edit removeSelection = [](Draft& draft) {
    return remove(draft.level, withOpenings(draft.level, draft.selection));
  };
  addHistoryCommands(commands, document);
  commands.add({.id = "edit.delete",
                .text = tr("De&lete"),
                .icon = "trash3",
                .shortcut = "Del",
                .run = backgroundEdit(document, tr("Delete"), removeSelection),
                .enabled = hasSelection});
  commands.add({.id = "edit.selectAll",
                .text = tr("Select &All"),
                .shortcut = "Ctrl+A",
                .help = tr("Selects everything in the camera's space that is neither hidden nor locked."),
                .run = [&] { document.select(selectableEntries(document, viewState)); }});
  const auto selecting = [&](Selection (*find)(const Level&, const Selection&), const QString& nothing) {
    return backgroundEdit(document, tr("Select"), [find, nothing](Draft& draft) -> Result<> {
      draft.selection = find(draft.level, draft.selection);
      std::erase_if(draft.selection, [&](const Ref& ref) {
        return isLocked(draft.level, ref) || isHidden(draft.level, *findSpaceEntry(draft.level, ref));
      });
      return draft.selection.empty() ? fail(nothing.toStdString()) : Result<>();
    });
  };
  commands.add({.id = "edit.selectSimilar",
                .text = tr("Select &Similar"),
                .shortcut = "Shift+L",
                .help = tr("Selects, in every space, what has the same shape and material, prefab or entity type."),
                .run = selecting(similarTo, tr("Nothing is similar to that.")),
                .enabled = hasSelection});
  commands.add({.id = "edit.selectInside",
                .text = tr("Select &What Is Inside"),
                .shortcut = "Shift+I",
                .help = tr("Selects what lies wholly inside the selected room, shape or volume."),
                .run = selecting(entriesInside, tr("Nothing lies wholly inside that.")),
                .enabled = hasSelection});
  commands.add({.id = "edit.selectNone",
                .text = tr("Select N&one"),
                .shortcut = "Ctrl+Shift+A",
                .run = [&] { document.select({}); },
                .enabled = hasSelection});
}

}  // namespace limen::app
