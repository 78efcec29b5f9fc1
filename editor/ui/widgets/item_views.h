// The setup that the editor's list and tree views share.
#pragma once

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QTreeWidget>

namespace limen::ui {

/// The first column takes the width that the others leave.
inline void stretchFirstColumn(QTreeView& view, QHeaderView::ResizeMode otherColumns = QHeaderView::Interactive) {
  view.header()->setStretchLastSection(false);
  view.header()->setSectionResizeMode(otherColumns);
  view.header()->setSectionResizeMode(0, QHeaderView::Stretch);
}

/// An item view that fills a dock.
template <class View>
class DockView : public View {
 public:
  DockView() { this->setFrameShape(QFrame::NoFrame); }

  /// Disabled, because letter keys are tool shortcuts.
  void keyboardSearch(const QString& /*search*/) override {}
};

/// A flat list that shows placeholder text while it is empty. `View` is QTreeView or QTreeWidget.
template <class View>
class ReportList : public DockView<View> {
 public:
  ReportList() {
    this->setUniformRowHeights(true);
    this->setRootIsDecorated(false);
    this->header()->setSectionsMovable(false);
  }

  void setPlaceholder(const QString& text) {
    placeholder_ = text;
    this->viewport()->update();
  }

  QSize sizeHint() const override { return {260, 100}; }

 protected:
  /// Makes Select All act on the rows instead of the level.
  bool event(QEvent* event) override {
    if (event->type() != QEvent::ShortcutOverride || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::SelectAll))
      return View::event(event);
    event->accept();
    return true;
  }
  void paintEvent(QPaintEvent* event) override {
    View::paintEvent(event);
    if (this->model()->rowCount() > 0) return;
    QPainter painter(this->viewport());
    painter.setPen(this->palette().placeholderText().color());
    painter.drawText(this->viewport()->rect().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
  }

 private:
  QString placeholder_;
};

}  // namespace limen::ui
