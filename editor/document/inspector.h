// Checks the open level off the UI thread, a moment after each change.
#pragma once

#include <QThreadPool>
#include <QTimer>

#include "editor/checks/loops.h"
#include "editor/checks/problems.h"

namespace limen {

class Document;

class Inspector : public QObject {
  Q_OBJECT

 public:
  explicit Inspector(Document& document, QObject* parent = nullptr);

  /// As of the last check, those that are intended included.
  const std::vector<Problem>& problems() const { return findings_.problems; }
  const std::vector<Loop>& loops() const { return findings_.loops; }
  bool isUpToDate() const { return findings_.edition == edition_; }

  /// One undo step.
  void setIntended(const std::vector<Problem>& problems, bool isIntended);

 signals:
  void checked();

 private:
  struct Findings {
    std::int64_t edition = -1;
    std::vector<Problem> problems;
    std::vector<Loop> loops;
  };

  void start();

  Document& document_;
  Findings findings_;
  std::int64_t edition_ = 0;  // counts the level's changes
  bool isChecking_ = false;
  QTimer lull_;
  Geometry workersGeometry_;
  QThreadPool worker_;  // last, so that it ends first
};

}  // namespace limen
