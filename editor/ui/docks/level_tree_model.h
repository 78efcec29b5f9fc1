// A level as an item model: its settings and spawn, its spaces with their groups and entries, and its materials.
#pragma once

#include <QAbstractItemModel>
#include <map>

#include "editor/document/document.h"
#include "editor/edits/search.h"

namespace limen::ui {

class LevelTreeModel : public QAbstractItemModel {
  Q_OBJECT

 public:
  enum Column { kName, kHidden, kLocked, kColumns };

  explicit LevelTreeModel(Document& document, QObject* parent = nullptr);

  /// No value for the root and the Materials folder.
  std::optional<Ref> refAt(const QModelIndex& index) const;
  QModelIndex indexOf(const Ref& ref) const;

  /// Lists only the entries that match, in their groups and spaces.
  void setFilter(EntryFilter filter);
  const EntryFilter& filter() const { return filter_; }
  /// The entries of spaces that match the filter.
  Selection matches() const;

  QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
  QModelIndex parent(const QModelIndex& index) const override;
  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& /*parent*/ = {}) const override { return kColumns; }
  QVariant data(const QModelIndex& index, int role) const override;
  Qt::ItemFlags flags(const QModelIndex& index) const override;
  bool setData(const QModelIndex& index, const QVariant& value, int role) override;

  /// Dragged rows go into the group or the space that they are dropped on.
  Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }
  QMimeData* mimeData(const QModelIndexList& indexes) const override;
  bool canDropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                       const QModelIndex& parent) const override;
  bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                    const QModelIndex& parent) override;

 private:
  struct Node {
    std::optional<Ref> ref;
    int parent = 0;
    int row = 0;
    std::vector<int> children;
  };

  void onLevelChanged(const Changes& changes);
  void rebuild();
  std::set<Ref> matchesWithAncestors() const;
  std::optional<Ref> parentOf(const Ref& ref) const;
  QVariant toggleData(const SpaceEntry& entry, int column, int role) const;
  const Node& nodeAt(const QModelIndex& index) const { return nodes_[index.isValid() ? index.internalId() : 0]; }

  Document& document_;
  EntryFilter filter_;
  std::vector<Node> nodes_;  // the root first
  std::map<Ref, int> nodeOf_;
};

}  // namespace limen::ui
