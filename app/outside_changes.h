// What happens when another program changes the open level's file: a saved level reloads, and an edited one asks.
#pragma once

#include "editor/document/file_watch.h"
#include "editor/level/level_file.h"

namespace limen {

class Banner;
class Workspace;

class OutsideChanges : public QObject {
  Q_OBJECT

 public:
  OutsideChanges(Workspace& workspace, Banner& banner);

 private:
  void watchAfresh();
  void answer();
  void offerReload(const QString& message);
  void reload();
  void sayUnreadable(const Failures& failures);

  Workspace& workspace_;
  Banner& banner_;
  FileWatch watch_;
};

}  // namespace limen
