// Replays the open level's walks off the UI thread.
#pragma once

#include <QThreadPool>
#include <QTimer>
#include <atomic>

#include "editor/engine/gameplay/walk_replay.h"

namespace limen::inline document {

class Document;

class WalkTester : public QObject {
  Q_OBJECT

 public:
  explicit WalkTester(Document& document, QObject* parent = nullptr);
  ~WalkTester() override;

  /// While it is on, the walks are replayed a moment after each edit.
  void setWatching(bool watches);
  void testAll();
  void cancel();
  bool isTesting() const { return cancelled_ != nullptr; }

  /// Null until that walk has been replayed in the level as it is.
  std::shared_ptr<const gameplay::WalkReport> reportOn(const Id& walk) const;

 signals:
  /// A report has come or gone, or testing has begun or ended.
  void reported();
  void progressed(int percent);

 private:
  void follow();

  Document& document_;
  Level tested_;
  std::map<Id, std::shared_ptr<const gameplay::WalkReport>> reports_;
  std::shared_ptr<std::atomic_bool> cancelled_;  // of the run that is under way
  bool watches_ = false;
  QTimer lull_;
  QThreadPool worker_;  // last, so that it ends first
};

}  // namespace limen::inline document
