// Checks the open level off the UI thread, a moment after each change.
#pragma once

#include <QThreadPool>
#include <QTimer>

#include "editor/checks/analysis/portal_loops.h"
#include "editor/checks/problems.h"

namespace limen::inline document {

class Document;

class BackgroundChecker : public QObject {
  Q_OBJECT

 public:
  explicit BackgroundChecker(Document& document, QObject* parent = nullptr);

  /// As of the last check, those that are intended included.
  const std::vector<checks::Problem>& problems() const { return findings_.problems; }
  const std::vector<checks::Loop>& loops() const { return findings_.loops; }
  bool isUpToDate() const { return findings_.edition == edition_; }

  /// One undo step.
  void setIntended(const std::vector<checks::Problem>& problems, bool isIntended);

 signals:
  void checked();

 private:
  struct Findings {
    std::int64_t edition = -1;
    std::vector<checks::Problem> problems;
    std::vector<checks::Loop> loops;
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

}  // namespace limen::inline document
