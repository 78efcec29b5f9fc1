// Cut, copy and paste, as the text of a level.
#include <QApplication>
#include <QClipboard>

#include "app/main_window.h"
#include "app/menus.h"
#include "app/pasting.h"
#include "app/prefabs.h"
#include "editor/edits/adding.h"
#include "editor/edits/clippings.h"
#include "editor/level/asset_paths.h"
#include "editor/panels/waiting.h"

namespace limen {
namespace {

Result<> copyToClipboard(const Document& document) {
  return clip(document.level(), document.selection()).map([&](const Level& part) {
    // The window that pastes it may have its level in another folder.
    QApplication::clipboard()->setText(
        QString::fromStdString(writeLevel(withAbsolutePaths(part, document.pathOrigin()))));
  });
}

Result<> cutToClipboard(const Document& document, Draft& draft) {
  // They are not copied, so they are not taken either.
  std::erase_if(draft.selection, [](const Ref& ref) { return ref.kind == Kind::settings; });
  return remove(draft.level, draft.selection).and_then([&] { return copyToClipboard(document); });
}

void pasteFromClipboard(MainWindow& window, PasteAt where) {
  Workspace& workspace = window.workspace();
  const std::string text = QApplication::clipboard()->text().toStdString();
  if (text.empty()) {
    emit workspace.noticed(QObject::tr("There is no text on the clipboard."));
    return;
  }
  const auto reading = waitFor(&window, QObject::tr("Pasting…"), [text, origin = workspace.document().pathOrigin()] {
    auto read = readLevel(text, "clipboard");
    if (read) read->level = withRelativePaths(read->level, origin);
    return read;
  });
  if (reading)
    pasteInto(window, *reading, where, QObject::tr("Paste"), QObject::tr("The clipboard's text is not a level."));
}

}  // namespace

void addClipboardCommands(MainWindow& window) {
  Commands& commands = window.commands();
  Workspace& workspace = window.workspace();
  Document& document = workspace.document();
  const auto hasSelection = [&] { return !document.selection().empty(); };
  commands.add(
      {.id = "edit.cut",
       .text = QObject::tr("Cu&t"),
       .icon = "scissors",
       .shortcut = "Ctrl+X",
       .run =
           [&] { document.apply(QObject::tr("Cut"), [&](Draft& draft) { return cutToClipboard(document, draft); }); },
       .enabled = hasSelection});
  commands.add({.id = "edit.copy",
                .text = QObject::tr("&Copy"),
                .icon = "clipboard-plus",
                .shortcut = "Ctrl+C",
                .help = QObject::tr("Puts the selection on the clipboard as YAML text."),
                .run =
                    [&] {
                      const Result<> copied = copyToClipboard(document);
                      if (!copied) emit workspace.noticed(QString::fromStdString(copied.error().cause));
                    },
                .enabled = hasSelection});
  commands.add({.id = "edit.paste",
                .text = QObject::tr("&Paste"),
                .icon = "clipboard",
                .shortcut = "Ctrl+V",
                .help = QObject::tr("Pastes under the pointer, or else ahead of the camera."),
                .run = [&] { pasteFromClipboard(window, PasteAt::pointer); }});
  commands.add({.id = "edit.pasteInPlace",
                .text = QObject::tr("Paste &in Place"),
                .shortcut = "Ctrl+Shift+V",
                .help = QObject::tr("Pastes things exactly where they stood."),
                .run = [&] { pasteFromClipboard(window, PasteAt::sameSpot); }});
  (new Prefabs(window))->addCommands(commands);
}

}  // namespace limen
