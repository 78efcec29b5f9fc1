// Loads models and pictures off the UI thread, keeps those that the level uses, and loads them again when they change.
#pragma once

#include <QDateTime>
#include <QThreadPool>
#include <QTimer>
#include <future>
#include <map>
#include <set>

#include "editor/io/models/asset_loader.h"

namespace limen::inline document {

class AssetLibrary : public QObject {
  Q_OBJECT

 public:
  using Stamps = std::vector<std::tuple<qint64, QDateTime, QDateTime>>;
  using LoadResult = std::pair<SharedAsset, Stamps>;

  AssetLibrary();
  ~AssetLibrary() override;

  /// Null until it has first loaded, which this sets going.
  SharedAsset find(const io::AssetKey& key);
  /// Calls back on this thread once it has loaded, unless `receiver` has gone. It is kept only if it `isNeeded`, and
  /// otherwise waits for all that are.
  void fetch(const io::AssetKey& key, bool isNeeded, QObject& receiver, std::function<void(const SharedAsset&)> then);
  void keepOnly(const std::set<io::AssetKey>& keys);

  /// The needed files that are loading, oldest first, and how many have loaded since there were none.
  const std::vector<io::AssetKey>& waiting() const { return waiting_; }
  int done() const { return done_; }
  /// One for each of those. Another thread may wait for them.
  std::vector<std::shared_future<LoadResult>> pendingLoads() const;
  /// Blocks until none is waiting.
  void finish();
  /// While it is held, changed files are left for later.
  void setHeld(bool held) { isHeld_ = held; }

 signals:
  /// find() has something new to give.
  void arrived();
  void progressed();

 private:
  struct Shelf {
    SharedAsset asset;
    Stamps loaded;
    Stamps seen;
    std::vector<std::function<void(const SharedAsset&)>> callers;
  };

  static Stamps stampsOf(const std::vector<std::filesystem::path>& files);
  void load(const io::AssetKey& key);
  void take(const io::AssetKey& key);
  void lookForChanges();

  std::map<io::AssetKey, Shelf> shelves_;
  std::vector<io::AssetKey> waiting_;
  std::map<io::AssetKey, std::shared_future<LoadResult>> loads_;
  int done_ = 0;
  bool isHeld_ = false;
  io::ImageCache images_;
  QTimer watch_;
  QThreadPool needed_;
  QThreadPool spare_;
};

}  // namespace limen::inline document
