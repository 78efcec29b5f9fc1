#include "editor/panels/row_selection.h"

#include <QAbstractItemView>
#include <algorithm>

namespace limen {

void selectRows(QAbstractItemView& list, const std::vector<QModelIndex>& rows) {
  // Qt compares every range with every other, old or new. So neighbours are joined, and the old ones go first.
  std::vector<std::tuple<QModelIndex, int, QModelIndex>> sorted;
  sorted.reserve(rows.size());
  for (const QModelIndex& row : rows) sorted.emplace_back(row.parent(), row.row(), row);
  std::ranges::sort(sorted, std::less());
  QItemSelection ranges;
  for (auto first = sorted.begin(); first != sorted.end();) {
    auto last = std::adjacent_find(first, sorted.end(), [](const auto& one, const auto& next) {
      return std::get<0>(one) != std::get<0>(next) || std::get<1>(one) + 1 != std::get<1>(next);
    });
    if (last == sorted.end()) --last;
    const int columns = list.model()->columnCount(std::get<0>(*first));
    ranges.append({std::get<2>(*first), std::get<2>(*last).siblingAtColumn(columns - 1)});
    first = last + 1;
  }
  list.clearSelection();
  list.selectionModel()->select(ranges, QItemSelectionModel::Select);
}

}  // namespace limen
