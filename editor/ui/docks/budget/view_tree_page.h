// Shows the last frame's view tree, with the reason why each closed portal view was not rendered.
#pragma once

#include <QTimer>

#include "editor/ui/state/view_state.h"
#include "editor/ui/widgets/report_list.h"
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
  void onFrameDrawn(const renderer::FrameResult& result);
  void rebuild();

  Document& document_;
  ViewState& viewState_;
  std::vector<Row> latest_;
  std::vector<Row> shown_;
  std::vector<QTreeWidgetItem*> items_;
  QTimer rebuildTimer_;
};

}  // namespace limen::ui
