// What happens when another program changes the open level's file: a saved level reloads, and an edited one asks.
#pragma once

#include "editor/document/document.h"
#include "editor/document/file_watch.h"
#include "editor/level/level_file.h"
#include "editor/viewport/status_messages.h"

namespace limen {

class Banner;

class OutsideChanges : public QObject {
  Q_OBJECT

 public:
  OutsideChanges(Document& document, StatusMessages& status, Banner& banner);

 private:
  void watchAfresh();
  void answer();
  void offerReload(const QString& message);
  void reload();
  void sayUnreadable(const Failures& failures);

  Document& document_;
  StatusMessages& status_;
  Banner& banner_;
  FileWatch watch_;
};

}  // namespace limen
