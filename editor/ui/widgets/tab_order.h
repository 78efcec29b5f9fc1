// Tab order by on-screen position. Qt's creation order is useless for forms that rebuild their fields.
#pragma once

class QWidget;

namespace limen::ui {

/// Moves the focus within `root`: panel by panel from the left, and row by row in each.
void moveFocus(QWidget& root, bool forward);

}  // namespace limen::ui
