// Loads models and images off the UI thread, caches those that the level uses, and reloads them when they change.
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
  using FileStamps = std::vector<std::tuple<qint64, QDateTime, QDateTime>>;
  using LoadResult = std::pair<SharedAsset, FileStamps>;

  AssetLibrary();
  ~AssetLibrary() override;

  /// Null until the asset has loaded. The first call starts the load.
  SharedAsset find(const io::AssetKey& key);
  /// Calls `onLoaded` on this thread, unless `receiver` was destroyed. Without `shouldCache`, an asset that is not in
  /// the cache is loaded on a separate thread and not kept.
  void fetch(const io::AssetKey& key, bool shouldCache, QObject& receiver,
             std::function<void(const SharedAsset&)> onLoaded);
  void keepOnly(const std::set<io::AssetKey>& keys);

  /// The assets that are loading for the cache, oldest first, and how many have loaded since that list was empty.
  const std::vector<io::AssetKey>& pendingKeys() const { return pendingKeys_; }
  int loadedCount() const { return loadedCount_; }
  /// One future for each pending key. Another thread may wait for them.
  std::vector<std::shared_future<LoadResult>> pendingLoads() const;
  void waitForLoads();
  void setReloadPaused(bool paused) { isReloadPaused_ = paused; }

 signals:
  void assetLoaded();
  void progressed();

 private:
  struct CachedAsset {
    SharedAsset asset;
    FileStamps loadedStamps;
    FileStamps polledStamps;
    std::vector<std::function<void(const SharedAsset&)>> callbacks;
  };

  static FileStamps stampsOf(const std::vector<std::filesystem::path>& files);
  void load(const io::AssetKey& key);
  void finishLoad(const io::AssetKey& key);
  void pollFiles();

  std::map<io::AssetKey, CachedAsset> cache_;
  std::vector<io::AssetKey> pendingKeys_;
  std::map<io::AssetKey, std::shared_future<LoadResult>> loads_;
  int loadedCount_ = 0;
  bool isReloadPaused_ = false;
  io::ImageCache images_;
  QTimer pollTimer_;
  QThreadPool loadPool_;
  QThreadPool uncachedPool_;
};

}  // namespace limen::inline document
