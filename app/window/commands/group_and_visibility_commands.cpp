// Commands to group, hide, isolate and lock entries.
#include "app/window/menus.h"
#include "editor/edits/grouping.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/view_state.h"

namespace limen::app {
namespace {

bool hasSpaceEntries(const Document& document) {
  return std::ranges::any_of(document.selection(), [&](const Ref& ref) {
    return ref.kind == Kind::space || findSpaceEntry(document.level(), ref);
  });
}

bool allHaveFlag(const Document& document, EntryFlag flag) {
  return std::ranges::all_of(outermostOf(document.level(), document.selection()),
                             [&](const Ref& ref) { return findSpaceEntry(document.level(), ref)->*flag; });
}

/// Clears the flag if every selected entry has it set, and sets it otherwise.
void toggleFlag(Document& document, EntryFlag flag, const QString& onName, const QString& offName) {
  const bool on = !allHaveFlag(document, flag);
  document.history().applyInBackground(on ? onName : offName, [flag, on](Draft& draft) -> Result<> {
    setEntryFlag(draft.level, draft.selection, flag, on);
    // Deselect hidden entries, so that they are not moved or deleted by accident.
    if (on && flag == &SpaceEntry::hidden) draft.selection.clear();
    return {};
  });
}

void clearFlagEverywhere(Document& document, EntryFlag flag, const QString& name,
                         const std::function<void()>& onDone = {}) {
  const auto edit = [flag](Draft& draft) -> Result<> {
    clearEntryFlag(draft.level, flag);
    return {};
  };
  document.history().applyInBackground(name, edit, onDone);
}

void addGroupCommands(ui::CommandRegistry& commands, Document& document) {
  const auto makeHandler = [&document](const QString& name, Result<Selection> (*edit)(Level&, const Selection&)) {
    return [&document, name, edit] {
      document.history().applyInBackground(name, [edit](Draft& draft) {
        return edit(draft.level, draft.selection).map([&](const Selection& result) { draft.selection = result; });
      });
    };
  };
  commands.add({.id = "edit.group",
                .text = QObject::tr("&Group"),
                .icon = "collection",
                .shortcut = "Ctrl+G",
                .help = QObject::tr("Makes the selection one unit to pick and move. Double-click to pick inside it."),
                .run = makeHandler(QObject::tr("Group"), group),
                .enabled = [&] { return hasSpaceEntries(document); }});
  commands.add({.id = "edit.ungroup",
                .text = QObject::tr("Ungroup"),
                .shortcut = "Ctrl+Shift+G",
                .run = makeHandler(QObject::tr("Ungroup"), ungroup),
                .enabled = [&] { return !ofKind(document.selection(), Kind::group).empty(); }});
}

}  // namespace

void addGroupAndVisibilityCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState) {
  const auto canApply = [&] { return hasSpaceEntries(document); };
  addGroupCommands(commands, document);
  commands.add(
      {.id = "edit.hide",
       .text = QObject::tr("&Hide"),
       .icon = "eye-slash",
       .shortcut = "H",
       .help = QObject::tr("Hides the selection while you edit, or shows it again. It is still there in play."),
       .run = [&] { toggleFlag(document, &SpaceEntry::hidden, QObject::tr("Hide"), QObject::tr("Show")); },
       .enabled = canApply});
  commands.add({.id = "edit.showAll",
                .text = QObject::tr("Sho&w All"),
                .icon = "eye",
                .shortcut = "Shift+H",
                .help = QObject::tr("Shows everything that is hidden, and ends isolation."),
                .run = [&] {
                  clearFlagEverywhere(document, &SpaceEntry::hidden, QObject::tr("Show All"), [&] {
                    if (viewState.isIsolating()) viewState.isolate({});
                  });
                }});
  commands.add({.id = "edit.isolate",
                .text = QObject::tr("&Isolate"),
                .shortcut = "I",
                .help = QObject::tr("Shows nothing else of the selection's spaces, until you choose this again."),
                .run = [&] { viewState.isolate(viewState.isIsolating() ? Selection() : document.selection()); },
                .enabled = [&] { return viewState.isIsolating() || hasSpaceEntries(document); },
                .checked = [&] { return viewState.isIsolating(); }});
  commands.add({.id = "edit.lock",
                .text = QObject::tr("Loc&k"),
                .icon = "lock",
                .shortcut = "Ctrl+K",
                .help = QObject::tr("Keeps the selection from being picked or moved, or frees it again."),
                .run = [&] { toggleFlag(document, &SpaceEntry::locked, QObject::tr("Lock"), QObject::tr("Unlock")); },
                .enabled = canApply});
  commands.add({.id = "edit.unlockAll",
                .text = QObject::tr("Unlock All"),
                .icon = "unlock",
                .shortcut = "Ctrl+Shift+K",
                .run = [&] { clearFlagEverywhere(document, &SpaceEntry::locked, QObject::tr("Unlock All")); }});
}

}  // namespace limen::app
