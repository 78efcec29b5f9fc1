// Commands to group, hide, isolate and lock entries.
#include "app/window/menus.h"
#include "editor/edits/grouping.h"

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

Edit clearingEverywhere(EntryFlag flag) {
  return [flag](Draft& draft) -> Result<> {
    clearEntryFlag(draft.level, flag);
    return {};
  };
}

/// An edit that applies `change` to the selection, and selects its result.
Edit regrouping(Result<Selection> (*change)(Level&, const Selection&)) {
  return [change](Draft& draft) {
    return change(draft.level, draft.selection).map([&](const Selection& result) { draft.selection = result; });
  };
}

}  // namespace

void addGroupAndVisibilityCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState) {
  const auto canApply = [&] { return hasSpaceEntries(document); };
  commands.add({.id = "edit.group",
                .text = tr("&Group"),
                .icon = "collection",
                .shortcut = "Ctrl+G",
                .help = tr("Makes the selection one unit to pick and move. Double-click to pick inside it."),
                .run = backgroundEdit(document, tr("Group"), regrouping(group)),
                .enabled = canApply});
  commands.add({.id = "edit.ungroup",
                .text = tr("Ungroup"),
                .shortcut = "Ctrl+Shift+G",
                .run = backgroundEdit(document, tr("Ungroup"), regrouping(ungroup)),
                .enabled = [&] { return !ofKind(document.selection(), Kind::group).empty(); }});
  commands.add({.id = "edit.hide",
                .text = tr("&Hide"),
                .icon = "eye-slash",
                .shortcut = "H",
                .help = tr("Hides the selection while you edit, or shows it again. It is still there in play."),
                .run = [&] { toggleFlag(document, &SpaceEntry::hidden, tr("Hide"), tr("Show")); },
                .enabled = canApply});
  commands.add({.id = "edit.showAll",
                .text = tr("Sho&w All"),
                .icon = "eye",
                .shortcut = "Shift+H",
                .help = tr("Shows everything that is hidden, and ends isolation."),
                .run = [&] {
                  document.history().applyInBackground(tr("Show All"), clearingEverywhere(&SpaceEntry::hidden), [&] {
                    if (viewState.isIsolating()) viewState.isolate({});
                  });
                }});
  commands.add({.id = "edit.isolate",
                .text = tr("&Isolate"),
                .shortcut = "I",
                .help = tr("Shows nothing else of the selection's spaces, until you choose this again."),
                .run = [&] { viewState.isolate(viewState.isIsolating() ? Selection() : document.selection()); },
                .enabled = [&] { return viewState.isIsolating() || hasSpaceEntries(document); },
                .checked = [&] { return viewState.isIsolating(); }});
  commands.add({.id = "edit.lock",
                .text = tr("Loc&k"),
                .icon = "lock",
                .shortcut = "Ctrl+K",
                .help = tr("Keeps the selection from being picked or moved, or frees it again."),
                .run = [&] { toggleFlag(document, &SpaceEntry::locked, tr("Lock"), tr("Unlock")); },
                .enabled = canApply});
  commands.add({.id = "edit.unlockAll",
                .text = tr("Unlock All"),
                .icon = "unlock",
                .shortcut = "Ctrl+Shift+K",
                .run = backgroundEdit(document, tr("Unlock All"), clearingEverywhere(&SpaceEntry::locked))});
}

}  // namespace limen::app
