// Cut, copy and paste. The clipboard holds a level's YAML text.
#include <QApplication>
#include <QClipboard>

#include "app/window/menus.h"
#include "editor/edits/add_remove.h"
#include "editor/edits/clipboard.h"
#include "editor/edits/mover_triggers.h"
#include "editor/engine/level/assets/asset_paths.h"

namespace limen::app {
namespace {

void withSelectionAsText(Document& document, ui::StatusMessages& status, const QString& name,
                         const std::function<void(const QString&)>& onText) {
  const auto write = [draft = document.draft(), origin = document.file().pathOrigin()](const JobContext&) {
    // Paths are made absolute, since the level that it is pasted into may be in another folder.
    return copySelection(draft.level, draft.selection).map([&](const Level& clipping) {
      return io::writeLevel(withAbsolutePaths(clipping, origin));
    });
  };
  document.tasks().run({name}, write, [&status, onText](const Result<std::string>& text) {
    text ? onText(QString::fromStdString(*text)) : status.post(QString::fromStdString(text.error().cause));
  });
}

void setClipboardText(const QString& text) { QApplication::clipboard()->setText(text); }

/// The last cut or copy, for as long as the clipboard has its text.
struct LastCut {
  QString text;
  std::optional<ClipboardSource> record;
};

void cutToClipboard(Document& document, ui::StatusMessages& status, const std::shared_ptr<LastCut>& last) {
  const Edit removeSelection = [](Draft& draft) {
    // Settings are not copied, so they are not removed either.
    std::erase_if(draft.selection, [](const Ref& ref) { return ref.kind == Kind::settings; });
    return remove(draft.level, withDependants(draft.level, draft.selection));
  };
  withSelectionAsText(document, status, tr("Cut"), [&document, removeSelection, last](const QString& text) {
    document.history().applyInBackground(tr("Cut"), removeSelection,
                                         [&document, last, text, before = document.level()] {
                                           setClipboardText(text);
                                           *last = {text, ClipboardSource{before, document.level()}};
                                         });
  });
}

void pasteFromClipboard(PasteController& paste, ui::StatusMessages& status, PasteAt where, const LastCut& last) {
  const std::string text = QApplication::clipboard()->text().toStdString();
  if (text.empty()) return status.post(tr("There is no text on the clipboard."));
  const ClippingReader read = [text](const std::filesystem::path& origin) {
    auto parsed = io::readLevel(text, "clipboard");
    if (parsed) parsed->level = withRelativePaths(parsed->level, origin);
    return parsed;
  };
  paste.paste(read, where, tr("Paste"), tr("The clipboard's text is not a level."), {},
              text == last.text.toStdString() ? last.record : std::nullopt);
}

}  // namespace

void addClipboardCommands(ui::CommandRegistry& commands, Document& document, ui::StatusMessages& status,
                          PasteController& paste) {
  const auto last = std::make_shared<LastCut>();
  QObject::connect(&document, &Document::replaced, &document, [last] { *last = {}; });
  const auto hasSelection = [&] { return !document.selection().empty(); };
  commands.add({.id = "edit.cut",
                .text = tr("Cu&t"),
                .icon = "scissors",
                .shortcut = "Ctrl+X",
                .run = [&, last] { cutToClipboard(document, status, last); },
                .enabled = hasSelection});
  commands.add({.id = "edit.copy",
                .text = tr("&Copy"),
                .icon = "clipboard-plus",
                .shortcut = "Ctrl+C",
                .help = tr("Puts the selection on the clipboard as YAML text."),
                .run =
                    [&, last] {
                      withSelectionAsText(document, status, tr("Copy"), [last](const QString& text) {
                        setClipboardText(text);
                        *last = {text, ClipboardSource()};
                      });
                    },
                .enabled = hasSelection});
  commands.add({.id = "edit.paste",
                .text = tr("&Paste"),
                .icon = "clipboard",
                .shortcut = "Ctrl+V",
                .help = tr("Pastes under the pointer, or else ahead of the camera."),
                .run = [&, last] { pasteFromClipboard(paste, status, PasteAt::pointer, *last); }});
  commands.add({.id = "edit.pasteInPlace",
                .text = tr("Paste &in Place"),
                .shortcut = "Ctrl+Shift+V",
                .help = tr("Pastes at the original position."),
                .run = [&, last] { pasteFromClipboard(paste, status, PasteAt::samePosition, *last); }});
}

}  // namespace limen::app
