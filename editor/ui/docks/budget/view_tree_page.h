// The last frame's views, each inside the one that it is seen in, and why each closed portal stayed closed.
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
  void take(const renderer::FrameResult& drawn);
  void rebuild();

  Document& document_;
  ViewState& viewState_;
  std::vector<Row> latest_;
  std::vector<Row> shown_;
  std::vector<QTreeWidgetItem*> items_;
  QTimer soon_;
};

}  // namespace limen::ui
