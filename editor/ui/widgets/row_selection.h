// Selects thousands of rows in an item view efficiently.
#pragma once

#include <QModelIndex>
#include <vector>

class QAbstractItemView;

namespace limen::ui {

/// Selects these rows and no others.
void selectRows(QAbstractItemView& list, const std::vector<QModelIndex>& rows);

}  // namespace limen::ui
