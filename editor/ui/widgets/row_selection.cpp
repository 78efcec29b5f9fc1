#include "editor/ui/widgets/row_selection.h"

#include <QAbstractItemView>
#include <algorithm>
#include <map>

namespace limen::ui {

void selectRows(QAbstractItemView& list, const std::vector<QModelIndex>& rows) {
  // Qt is quadratic in the number of old and new ranges, so merge adjacent rows and clear the old selection first.
  std::map<QModelIndex, std::vector<int>> byParent;
  for (const QModelIndex& row : rows) byParent[row.parent()].push_back(row.row());
  const QAbstractItemModel& model = *list.model();
  QItemSelection ranges;
  for (auto& [parent, numbers] : byParent) {
    std::ranges::sort(numbers);
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
      while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
      ranges.append(
          {model.index(numbers[first], 0, parent), model.index(numbers[last], model.columnCount(parent) - 1, parent)});
    }
  }
  list.clearSelection();
  list.selectionModel()->select(ranges, QItemSelectionModel::Select);
}

}  // namespace limen::ui
