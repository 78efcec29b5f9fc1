// Shows the last frame's view tree, with the reason why each closed portal view was not rendered.
#pragma once

#include "editor/document/delay_timer.h"
#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/item_views.h"
#include "renderer/planning/frame.h"

namespace limen::ui {

class ViewTreePage : public ReportList<QTreeWidget> {
 public:
  enum Column { kPortal, kMask, kPixels, kTriangles };

  ViewTreePage(Document& document, ViewState& viewState);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  struct Row {
    int parent = renderer::kNone;
    QString portal;
    QStringList texts;
    QString whyClosed;
  };
  /// Returns a short label and a full sentence.
  std::pair<QString, QString> closedReasonFor(const renderer::View& view) const;
  void onFrameDrawn(const renderer::FrameResult& result);
  void rebuild();

  Document& document_;
  ViewState& viewState_;
  std::vector<Row> latest_;
  std::vector<Row> shown_;
  std::vector<QTreeWidgetItem*> items_;
  DelayTimer rebuildTimer_{250, [this] { rebuild(); }};
};

}  // namespace limen::ui
