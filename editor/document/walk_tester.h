// Replays the open level's walks off the UI thread.
#pragma once

#include <QThreadPool>
#include <atomic>

#include "editor/document/delay_timer.h"
#include "editor/engine/gameplay/walk_replay.h"

namespace limen::inline document {

class Document;

class WalkTester : public QObject {
  Q_OBJECT

 public:
  explicit WalkTester(Document& document, QObject* parent = nullptr);
  ~WalkTester() override;

  /// While enabled, the walks are replayed a moment after each edit.
  void setAutoTest(bool enabled);
  void testAll();
  void cancel();
  bool isTesting() const { return cancelToken_ != nullptr; }

  /// Null until the walk has been replayed in the current level.
  std::shared_ptr<const gameplay::WalkReport> reportFor(const Id& walk) const;

 signals:
  /// A report was added or removed, or testing started or ended.
  void reportsChanged();
  void progressed(int percent);

 private:
  void onLevelChanged();
  void testIfIdle();

  Document& document_;
  Level tested_;
  std::map<Id, std::shared_ptr<const gameplay::WalkReport>> reports_;
  std::shared_ptr<std::atomic_bool> cancelToken_;  // cancel flag of the current run; null when idle
  bool autoTest_ = false;
  DelayTimer debounceTimer_{400, [this] { testIfIdle(); }};
  QThreadPool worker_;  // declared last, so that it is joined first
};

}  // namespace limen::inline document
