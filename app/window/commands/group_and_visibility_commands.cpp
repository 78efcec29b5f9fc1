// Groups, and keeping things out of the way.
#include "app/window/menus.h"
#include "editor/edits/grouping.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/state/view_state.h"

namespace limen::app {
namespace {

bool holdsMembers(const Document& document) {
  return std::ranges::any_of(document.selection(), [&](const Ref& ref) {
    return ref.kind == Kind::space || findMember(document.level(), ref);
  });
}

bool allHaveOn(const Document& document, Switch which) {
  return std::ranges::all_of(outermostOf(document.level(), document.selection()),
                             [&](const Ref& ref) { return findMember(document.level(), ref)->*which; });
}

/// Turns it off where all of the selection has it on.
void flipSwitch(Document& document, Switch which, const QString& onName, const QString& offName) {
  const bool on = !allHaveOn(document, which);
  document.history().applyToMany(on ? onName : offName, [which, on](Draft& draft) -> Result<> {
    setSwitch(draft.level, draft.selection, which, on);
    // What cannot be seen must not be moved or deleted unawares.
    if (on && which == &SpaceEntry::hidden) draft.selection.clear();
    return {};
  });
}

void clearSwitch(Document& document, Switch which, const QString& name, const std::function<void()>& then = {}) {
  const auto edit = [which](Draft& draft) -> Result<> {
    switchAllOff(draft.level, which);
    return {};
  };
  document.history().applyToMany(name, edit, then);
}

void addGroupCommands(ui::CommandRegistry& commands, Document& document) {
  const auto applying = [&document](const QString& name, Result<Selection> (*edit)(Level&, const Selection&)) {
    return [&document, name, edit] {
      document.history().applyToMany(name, [edit](Draft& draft) {
        return edit(draft.level, draft.selection).map([&](const Selection& made) { draft.selection = made; });
      });
    };
  };
  commands.add({.id = "edit.group",
                .text = QObject::tr("&Group"),
                .icon = "collection",
                .shortcut = "Ctrl+G",
                .help = QObject::tr("Makes the selection one thing to pick and move. Double-click to pick inside it."),
                .run = applying(QObject::tr("Group"), group),
                .enabled = [&] { return holdsMembers(document); }});
  commands.add({.id = "edit.ungroup",
                .text = QObject::tr("Ungroup"),
                .shortcut = "Ctrl+Shift+G",
                .run = applying(QObject::tr("Ungroup"), ungroup),
                .enabled = [&] { return !ofKind(document.selection(), Kind::group).empty(); }});
}

}  // namespace

void addGroupAndVisibilityCommands(ui::CommandRegistry& commands, Document& document, ui::ViewState& viewState) {
  const auto hasMembers = [&] { return holdsMembers(document); };
  addGroupCommands(commands, document);
  commands.add(
      {.id = "edit.hide",
       .text = QObject::tr("&Hide"),
       .icon = "eye-slash",
       .shortcut = "H",
       .help = QObject::tr("Hides the selection while you edit, or shows it again. It is still there in play."),
       .run = [&] { flipSwitch(document, &SpaceEntry::hidden, QObject::tr("Hide"), QObject::tr("Show")); },
       .enabled = hasMembers});
  commands.add({.id = "edit.showAll",
                .text = QObject::tr("Sho&w All"),
                .icon = "eye",
                .shortcut = "Shift+H",
                .help = QObject::tr("Shows everything that is hidden, and ends isolation."),
                .run = [&] {
                  clearSwitch(document, &SpaceEntry::hidden, QObject::tr("Show All"), [&] {
                    if (viewState.isIsolating()) viewState.isolate({});
                  });
                }});
  commands.add({.id = "edit.isolate",
                .text = QObject::tr("&Isolate"),
                .shortcut = "I",
                .help = QObject::tr("Shows nothing else of the selection's spaces, until you choose this again."),
                .run = [&] { viewState.isolate(viewState.isIsolating() ? Selection() : document.selection()); },
                .enabled = [&] { return viewState.isIsolating() || holdsMembers(document); },
                .checked = [&] { return viewState.isIsolating(); }});
  commands.add({.id = "edit.lock",
                .text = QObject::tr("Loc&k"),
                .icon = "lock",
                .shortcut = "Ctrl+K",
                .help = QObject::tr("Keeps the selection from being picked or moved, or frees it again."),
                .run = [&] { flipSwitch(document, &SpaceEntry::locked, QObject::tr("Lock"), QObject::tr("Unlock")); },
                .enabled = hasMembers});
  commands.add({.id = "edit.unlockAll",
                .text = QObject::tr("Unlock All"),
                .icon = "unlock",
                .shortcut = "Ctrl+Shift+K",
                .run = [&] { clearSwitch(document, &SpaceEntry::locked, QObject::tr("Unlock All")); }});
}

}  // namespace limen::app
