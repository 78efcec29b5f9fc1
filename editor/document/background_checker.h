// Checks the open level off the UI thread, a moment after each change.
#pragma once

#include <QThreadPool>

#include "editor/checks/analysis/portal_loops.h"
#include "editor/checks/problems.h"
#include "editor/document/delay_timer.h"

namespace limen::inline document {

class Document;

class BackgroundChecker : public QObject {
  Q_OBJECT

 public:
  explicit BackgroundChecker(Document& document, QObject* parent = nullptr);

  /// From the last check, including problems marked as intended.
  const std::vector<checks::Problem>& problems() const { return results_.problems; }
  const std::vector<checks::Loop>& loops() const { return results_.loops; }
  bool isUpToDate() const { return results_.revision == revision_; }

  void markProblemsIntended(const std::vector<checks::Problem>& problems, bool isIntended);

 signals:
  void checked();

 private:
  struct Results {
    std::int64_t revision = -1;
    std::vector<checks::Problem> problems;
    std::vector<checks::Loop> loops;
  };

  void startCheck();

  Document& document_;
  Results results_;
  std::int64_t revision_ = 0;  // counts the level's changes
  bool isChecking_ = false;
  DelayTimer debounceTimer_{0, [this] { startCheck(); }};  // its delay is set when it is started
  Geometry workerGeometry_;
  QThreadPool worker_;  // declared last, so that it is joined first
};

}  // namespace limen::inline document
