#include "editor/ui/docks/level_tree_model.h"

#include <QApplication>
#include <QMimeData>
#include <QPalette>

#include "editor/edits/grouping.h"
#include "editor/ui/docks/properties/properties_panel.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {
namespace {

struct DraggedRows : QMimeData {
  const LevelTreeModel* source = nullptr;
  Selection refs;
};

bool isDropTarget(const std::optional<Ref>& ref) {
  return ref && (ref->kind == Kind::group || ref->kind == Kind::space);
}

}  // namespace

LevelTreeModel::LevelTreeModel(Document& document, QObject* parent) : QAbstractItemModel(parent), document_(document) {
  rebuild();
  connect(&document, &Document::changed, this, &LevelTreeModel::onLevelChanged);
  connect(&document, &Document::replaced, this, &LevelTreeModel::rebuild);
}

std::optional<Ref> LevelTreeModel::parentOf(const Ref& ref) const {
  const SpaceEntry* entry = findSpaceEntry(document_.level(), ref);
  if (!entry) return {};
  const Group* group = document_.level().groups.find(entry->group);
  return group ? refOf(*group) : Ref{Kind::space, entry->space};
}

void LevelTreeModel::onLevelChanged(const Changes& changes) {
  const auto keepsItsRow = [&](const Ref& ref) {
    const auto node = nodeOf_.find(ref);
    const bool isListed = ref.kind == Kind::material || ref.kind == Kind::space || isSpaceEntry(ref.kind);
    if (isListed && !filter_.isEmpty() && exists(document_.level(), ref)) {
      const bool hasChildren = node != nodeOf_.end() && !nodes_[node->second].children.empty();
      if (!hasChildren && !filter_.matches(document_.level(), ref)) return node == nodeOf_.end();
    }
    if (node == nodeOf_.end()) return !isListed;
    return exists(document_.level(), ref) && nodes_[nodes_[node->second].parent].ref == parentOf(ref);
  };
  const bool keepsSpawn = !filter_.isEmpty() || nodeOf_.contains(spawnRef()) == exists(document_.level(), spawnRef());
  if (!keepsSpawn || !std::ranges::all_of(changes, keepsItsRow)) return rebuild();
  // LevelPanel repaints every row on this signal, since hiding a group changes its members' rows too.
  emit dataChanged(index(0, 0), index(0, kColumns - 1));
}

void LevelTreeModel::setFilter(EntryFilter filter) {
  filter_ = std::move(filter);
  rebuild();
}

Selection LevelTreeModel::matches() const {
  Selection found;
  for (const Kind kind : kSpaceEntryKinds) {
    for (const Entry* entry : entriesOf(document_.level(), kind)) {
      if (const Ref ref = refOf(kind, *entry); filter_.matches(document_.level(), ref)) found.push_back(ref);
    }
  }
  // A selected space would bring in all its contents, so spaces count only if nothing else matches.
  if (!found.empty()) return found;
  for (const Space* space : document_.level().spaces.inOrder()) {
    if (filter_.matches(document_.level(), refOf(*space))) found.push_back(refOf(*space));
  }
  return found;
}

std::set<Ref> LevelTreeModel::matchesWithAncestors() const {
  std::set<Ref> shown;
  for (const Ref& match : matches()) {
    for (std::optional<Ref> ref = match; ref && shown.insert(*ref).second;) ref = parentOf(*ref);
  }
  for (const Kind kind : {Kind::space, Kind::material}) {
    forEachEntry(document_.level(), kind, [&](const Entry& entry) {
      if (filter_.matches(document_.level(), {kind, entry.id})) shown.insert({kind, entry.id});
    });
  }
  return shown;
}

void LevelTreeModel::rebuild() {
  beginResetModel();
  const Level& level = document_.level();
  nodes_.assign(1, {});
  nodeOf_.clear();
  const std::set<Ref> shown = filter_.isEmpty() ? std::set<Ref>() : matchesWithAncestors();
  const auto add = [&](const std::optional<Ref>& ref, int parent = 0) {
    if (ref && !filter_.isEmpty() && !shown.contains(*ref)) return;
    if (ref) nodeOf_[*ref] = static_cast<int>(nodes_.size());
    nodes_.push_back({ref, parent});
  };
  const auto addAll = [&](Kind kind, int parent = 0) {
    visitTable(level, kind, [&](const auto& table) {
      for (const auto* entry : table.inOrder()) add(refOf(*entry), parent);
    });
  };
  add(Ref());
  if (level.settings.spawn) add(spawnRef());
  addAll(Kind::space);
  for (const Kind kind : kSpaceEntryKinds) addAll(kind);
  if (filter_.isEmpty() ? !level.materials.empty() : std::ranges::count(shown, Kind::material, &Ref::kind) > 0) add({});
  addAll(Kind::material, static_cast<int>(nodes_.size()) - 1);

  for (int nodeIndex = 1; nodeIndex < std::ssize(nodes_); ++nodeIndex) {
    Node& node = nodes_[nodeIndex];
    if (const auto container = node.ref ? parentOf(*node.ref) : std::nullopt) node.parent = nodeOf_[*container];
    node.row = static_cast<int>(nodes_[node.parent].children.size());
    nodes_[node.parent].children.push_back(nodeIndex);
  }
  endResetModel();
}

std::optional<Ref> LevelTreeModel::refAt(const QModelIndex& index) const { return nodeAt(index).ref; }

QModelIndex LevelTreeModel::indexOf(const Ref& ref) const {
  const auto node = nodeOf_.find(ref);
  return node == nodeOf_.end() ? QModelIndex() : createIndex(nodes_[node->second].row, 0, node->second);
}

QModelIndex LevelTreeModel::index(int row, int column, const QModelIndex& parent) const {
  return hasIndex(row, column, parent) ? createIndex(row, column, nodeAt(parent).children[row]) : QModelIndex();
}

QModelIndex LevelTreeModel::parent(const QModelIndex& index) const {
  const int parent = nodeAt(index).parent;
  return parent == 0 ? QModelIndex() : createIndex(nodes_[parent].row, 0, parent);
}

int LevelTreeModel::rowCount(const QModelIndex& parent) const {
  return parent.column() > 0 ? 0 : static_cast<int>(nodeAt(parent).children.size());
}

QVariant LevelTreeModel::toggleData(const SpaceEntry& entry, int column, int role) const {
  const bool on = column == kHidden ? entry.hidden : entry.locked;
  if (role == Qt::ToolTipRole) return column == kHidden ? tr("Hide or show") : tr("Lock or unlock");
  if (role != Qt::DecorationRole) return {};
  const QIcon glyph = column == kHidden ? icon(on ? "eye-slash" : "eye") : icon(on ? "lock-fill" : "unlock");
  const auto pixmapFor = [&](QIcon::Mode mode) { return glyph.pixmap({14, 14}, qApp->devicePixelRatio(), mode); };
  QIcon result(pixmapFor(on ? QIcon::Normal : QIcon::Disabled));
  result.addPixmap(pixmapFor(QIcon::Selected), QIcon::Selected);
  return result;
}

QVariant LevelTreeModel::data(const QModelIndex& index, int role) const {
  const Level& level = document_.level();
  const std::optional<Ref>& ref = nodeAt(index).ref;
  const Entry* entry = ref ? findEntry(level, *ref) : nullptr;
  const SpaceEntry* spaceEntry = ref ? findSpaceEntry(level, *ref) : nullptr;
  if (ref && !entry) return {};
  if (index.column() != kName) return spaceEntry ? toggleData(*spaceEntry, index.column(), role) : QVariant();
  if (role == Qt::DecorationRole) return ref ? iconOf(level, *ref) : icon("palette");
  if (role == Qt::ForegroundRole && spaceEntry && isHidden(level, *spaceEntry))
    return QApplication::palette().placeholderText();
  if (role == Qt::ToolTipRole && spaceEntry) return plainTip(QString::fromStdString(entry->id));
  if (role != Qt::DisplayRole && role != Qt::EditRole) return {};
  if (!ref) return tr("Materials");
  if (ref->kind == Kind::settings) return ref == spawnRef() ? tr("Spawn") : tr("Level settings");
  // A member is listed under its instance, so the instance's id is left out.
  const bool isMember = spaceEntry && !entry->owner.empty();
  return QString::fromStdString(isMember ? entry->id.substr(std::min(entry->owner.size() + 1, entry->id.size()))
                                         : entry->id);
}

Qt::ItemFlags LevelTreeModel::flags(const QModelIndex& index) const {
  const std::optional<Ref>& ref = nodeAt(index).ref;
  if (!ref) return index.isValid() ? Qt::ItemIsEnabled : Qt::NoItemFlags;
  const bool hasId = ref->kind != Kind::settings && index.column() == kName;
  return Qt::ItemFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable)
      .setFlag(Qt::ItemIsEditable, hasId)
      .setFlag(Qt::ItemIsDragEnabled, isSpaceEntry(ref->kind))
      .setFlag(Qt::ItemIsDropEnabled, isDropTarget(ref));
}

QMimeData* LevelTreeModel::mimeData(const QModelIndexList& indexes) const {
  auto* rows = new DraggedRows;
  rows->setData(mimeTypes().first(), {});
  rows->source = this;
  for (const QModelIndex& index : indexes) {
    if (const auto ref = refAt(index); ref && index.column() == kName) rows->refs.push_back(*ref);
  }
  return rows;
}

bool LevelTreeModel::canDropMimeData(const QMimeData* data, Qt::DropAction /*action*/, int /*row*/, int /*column*/,
                                     const QModelIndex& /*parent*/) const {
  const auto* rows = dynamic_cast<const DraggedRows*>(data);
  return rows && rows->source == this;
}

bool LevelTreeModel::dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                                  const QModelIndex& parent) {
  const std::optional<Ref> container = refAt(parent);
  if (!canDropMimeData(data, action, row, column, parent) || !isDropTarget(container)) return false;
  const Edit edit = [refs = static_cast<const DraggedRows*>(data)->refs, container](Draft& draft) {
    return reparent(draft.level, refs, *container);
  };
  // Deferred: the move resets the model, and the view still holds indices into it.
  document_.tasks().post(*this, [this, edit] { document_.history().applyInBackground(tr("Regroup"), edit); });
  return true;
}

bool LevelTreeModel::setData(const QModelIndex& index, const QVariant& value, int role) {
  const std::optional<Ref> ref = refAt(index);
  if (!ref || role != Qt::EditRole) return false;
  // Deferred: renaming resets the model, which must not happen while the item editor is open.
  document_.tasks().post(*this, [this, ref, value] { renameEntry(document_, *ref, value.toString()); });
  return true;
}

}  // namespace limen::ui
