// Tab goes by what is seen, since forms make and remake their fields in no such order.
#pragma once

class QWidget;

namespace limen::ui {

/// Moves the keyboard on within `whole`: pane by pane from the left, and row by row in each.
void passFocus(QWidget& whole, bool forward);

}  // namespace limen::ui
