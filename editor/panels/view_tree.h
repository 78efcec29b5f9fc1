// The last frame's views, each inside the one that it is seen in, and why each closed portal stayed closed.
#pragma once

#include <QTimer>

#include "editor/panels/report_list.h"
#include "renderer/renderer.h"

namespace limen {

class Workspace;

class ViewTree : public ReportList<QTreeWidget> {
 public:
  enum Column { kPortal, kMask, kPixels, kTriangles };

  explicit ViewTree(Workspace& workspace);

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

  Workspace& workspace_;
  std::vector<Row> latest_;
  std::vector<Row> shown_;
  std::vector<QTreeWidgetItem*> items_;
  QTimer soon_;
};

}  // namespace limen
