#include "editor/panels/row_selection.h"

#include <QAbstractItemView>
#include <algorithm>

namespace limen {

void selectRows(QAbstractItemView& list, std::vector<QModelIndex> rows) {
  // Qt compares every range with every other, old or new. So neighbours are joined, and the old ones go first.
  std::ranges::sort(rows, {}, [](const QModelIndex& row) { return std::pair(row.parent(), row.row()); });
  QItemSelection ranges;
  for (const QModelIndex& row : rows) {
    const bool joins =
        !ranges.empty() && ranges.back().parent() == row.parent() && ranges.back().bottom() + 1 == row.row();
    const QModelIndex first = joins ? QModelIndex(ranges.takeLast().topLeft()) : row;
    ranges.append({first, row.siblingAtColumn(list.model()->columnCount(row.parent()) - 1)});
  }
  list.clearSelection();
  list.selectionModel()->select(ranges, QItemSelectionModel::Select);
}

}  // namespace limen
