#include "editor/ui/docks/bookmarks_panel.h"

#include <QKeyEvent>
#include <QMenu>

#include "editor/edits/add_remove.h"
#include "editor/edits/naming.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/viewport/viewport_layout.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {
namespace {

/// How many bookmarks have a shortcut.
constexpr std::size_t kNumberedBookmarks = 9;

QString bookmarkCommand(std::size_t index) { return QString("bookmark.go%1").arg(index + 1); }

/// Not the row's text, which may be a new name that has not been applied yet.
Id bookmarkIdOf(const QTreeWidgetItem* row) { return row->data(0, Qt::UserRole).toString().toStdString(); }

}  // namespace

BookmarksPanel::BookmarksPanel(Document& document, ViewState& viewState, StatusMessages& status,
                               ViewportLayout& viewports, CommandRegistry& commands)
    : document_(document), viewState_(viewState), status_(status), viewports_(viewports), commands_(commands) {
  setHeaderLabels({tr("Bookmark"), tr("Key")});
  setRootIsDecorated(false);
  setEditTriggers(NoEditTriggers);
  stretchFirstColumn(*this, QHeaderView::ResizeToContents);
  addCommands();

  connect(&document, &Document::changed, this, [this](const Changes& changes) {
    if (!ofKind(changes, Kind::bookmark).empty()) rebuild();
  });
  connect(&commands, &CommandRegistry::shortcutsChanged, this, &BookmarksPanel::rebuild);
  connect(this, &QTreeWidget::itemSelectionChanged, &commands, qOverload<>(&CommandRegistry::refresh));
  connect(this, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* row) { goTo(bookmarkIdOf(row)); });
  connect(this, &QTreeWidget::itemChanged, this, &BookmarksPanel::applyRename);
  rebuild();
}

void BookmarksPanel::addCommands() {
  const auto hasSelection = [this] { return !selectedId().empty(); };
  const auto removeBookmark = [this](Draft& draft) { return remove(draft.level, {{Kind::bookmark, selectedId()}}); };
  const auto startRename = [this] {
    commands_["bookmark.list"]->trigger();
    editItem(selectedItems().front());
  };
  commands_.add({.id = "bookmark.add",
                 .text = tr("&Add Bookmark"),
                 .icon = "bookmark-plus",
                 .shortcut = "Ctrl+B",
                 .help = tr("Saves the camera's position in the level."),
                 .run = [this] { add(); },
                 .enabled = [this] { return !document_.level().spaces.empty(); }});
  commands_.add({.id = "bookmark.goTo",
                 .text = tr("&Go to Bookmark"),
                 .icon = "box-arrow-in-right",
                 .run = [this] { goTo(selectedId()); },
                 .enabled = hasSelection});
  commands_.add({.id = "bookmark.move",
                 .text = tr("&Move Bookmark to the Camera"),
                 .icon = "camera",
                 .run = [this] { saveCameraAs(selectedId(), tr("Move Bookmark")); },
                 .enabled = hasSelection});
  commands_.add({.id = "bookmark.rename",
                 .text = tr("Re&name Bookmark"),
                 .icon = "pencil",
                 .run = startRename,
                 .enabled = hasSelection});
  commands_.add({.id = "bookmark.delete",
                 .text = tr("De&lete Bookmark"),
                 .icon = "trash3",
                 .run = [this, removeBookmark] { document_.history().apply(tr("Delete Bookmark"), removeBookmark); },
                 .enabled = hasSelection});
  for (std::size_t index = 0; index < kNumberedBookmarks; ++index) {
    commands_.add({.id = bookmarkCommand(index),
                   .text = tr("Go to Bookmark %1").arg(index + 1),
                   .shortcut = QString("Ctrl+%1").arg(index + 1),
                   .run = [this, index] { goTo(document_.level().bookmarks.inOrder()[index]->id); },
                   .enabled = [this, index] { return index < document_.level().bookmarks.size(); }});
  }
}

void BookmarksPanel::fillMenu(QMenu& menu) {
  std::size_t index = 0;
  for (const Bookmark* bookmark : document_.level().bookmarks.inOrder()) {
    const QString text = plainMenuText(QString::fromStdString(bookmark->id)) + '\t' + shortcutFor(index++);
    menu.addAction(icon("bookmark"), text, this, [this, id = bookmark->id] { goTo(id); });
  }
}

bool BookmarksPanel::event(QEvent* event) {
  // In this dock, F2 and Delete act on the bookmark instead of the level's selection.
  if (event->type() == QEvent::ShortcutOverride) {
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_F2 || key == Qt::Key_Delete) event->accept();
  }
  return QTreeWidget::event(event);
}

void BookmarksPanel::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_F2) return commands_["bookmark.rename"]->trigger();
  if (event->key() == Qt::Key_Delete) return commands_["bookmark.delete"]->trigger();
  QTreeWidget::keyPressEvent(event);
}

void BookmarksPanel::contextMenuEvent(QContextMenuEvent* event) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  commands_.fill(*menu, {"bookmark.goTo", "bookmark.move", "bookmark.rename", "bookmark.delete", "", "bookmark.add"});
  menu->popup(event->globalPos());
}

void BookmarksPanel::rebuild() {
  const Id before = selectedId();
  QList<QTreeWidgetItem*> rows;
  for (const Bookmark* bookmark : document_.level().bookmarks.inOrder()) {
    auto* row = new QTreeWidgetItem({QString::fromStdString(bookmark->id), shortcutFor(rows.size())});
    row->setIcon(0, icon("bookmark"));
    row->setData(0, Qt::UserRole, row->text(0));
    row->setToolTip(0, plainTip(tr("In %1. Double-click to go there.").arg(QString::fromStdString(bookmark->space))));
    row->setFlags(row->flags() | Qt::ItemIsEditable);
    rows << row;
  }
  clearSelection();
  clear();
  addTopLevelItems(rows);
  selectBookmark(before);
}

Id BookmarksPanel::selectedId() const { return selectedItems().empty() ? Id() : bookmarkIdOf(selectedItems().front()); }

void BookmarksPanel::selectBookmark(const Id& id) {
  for (QTreeWidgetItemIterator row(this); *row; ++row) {
    if (bookmarkIdOf(*row) == id) setCurrentItem(*row);
  }
}

QString BookmarksPanel::shortcutFor(std::size_t index) const {
  if (index >= kNumberedBookmarks) return {};
  return commands_[bookmarkCommand(index)]->shortcut().toString(QKeySequence::NativeText);
}

void BookmarksPanel::saveCameraAs(const Id& id, const QString& undoText) {
  document_.history().apply(undoText, [&](Draft& draft) -> Result<> {
    if (!draft.level.bookmarks.contains(id)) draft.level.bookmarks.put({{id}});
    draft.level.bookmarks.edit(id, [&](Bookmark& bookmark) { viewState_.camera().saveTo(bookmark); });
    return {};
  });
}

void BookmarksPanel::add() {
  const Level& level = document_.level();
  const Id id = uniqueId(level, Kind::bookmark, "view", viewState_.camera().space());
  saveCameraAs(id, tr("Add Bookmark"));
  if (!level.bookmarks.contains(id)) return;
  selectBookmark(id);
  const QString keys = shortcutFor(level.bookmarks.size() - 1);
  const QString name = QString::fromStdString(id);
  status_.post(keys.isEmpty() ? tr("Added the bookmark %1.").arg(name)
                              : tr("Added the bookmark %1. %2 comes back here.").arg(name, keys));
}

void BookmarksPanel::goTo(const Id& id) {
  const Bookmark* bookmark = document_.level().bookmarks.find(id);
  if (!bookmark) return;
  if (!document_.level().spaces.contains(bookmark->space)) {
    status_.post(tr("The bookmark %1 is in the space '%2', which the level does not have.")
                     .arg(QString::fromStdString(id), QString::fromStdString(bookmark->space)));
    return;
  }
  selectBookmark(id);
  viewState_.camera().restoreFrom(*bookmark);
  viewports_.resyncCameras();
  emit viewState_.redrawRequested();
}

void BookmarksPanel::applyRename(QTreeWidgetItem* row) {
  // Deferred: the edit rebuilds the list, which must not happen while the item editor is open.
  document_.tasks().post(*this, [this, from = bookmarkIdOf(row), to = row->text(0).trimmed().toStdString()] {
    const Result<> renamed = document_.history().apply(tr("Rename Bookmark"), [&](Draft& draft) {
      return rename(draft.level, {Kind::bookmark, from}, to).map([](const Ref& /*ref*/) {});
    });
    rebuild();
    selectBookmark(renamed ? to : from);
  });
}

}  // namespace limen::ui
