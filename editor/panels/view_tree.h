// The last frame's views, each inside the one that it is seen in, and why each closed portal stayed closed.
#pragma once

#include <QTimer>

#include "editor/panels/report_list.h"
#include "editor/viewport/view_state.h"
#include "renderer/renderer.h"

namespace limen {

class ViewTree : public ReportList<QTreeWidget> {
 public:
  enum Column { kPortal, kMask, kPixels, kTriangles };

  ViewTree(Document& document, ViewState& viewState);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  struct Row {
    int parent = render::kNone;
    QString portal;
    QStringList texts;
    QString whyClosed;
  };
  void take(const render::Drawn& drawn);
  void rebuild();

  Document& document_;
  ViewState& viewState_;
  std::vector<Row> latest_;
  std::vector<Row> shown_;
  std::vector<QTreeWidgetItem*> items_;
  QTimer soon_;
};

}  // namespace limen
