#include "editor/document/asset_library.h"

#include <QFileInfo>
#include <QPointer>

namespace limen::inline document {

AssetLibrary::AssetLibrary() {
  // Polling, unlike a notification, follows a path through renames and missing folders. See FileWatcher.
  pollTimer_.setInterval(400);
  connect(&pollTimer_, &QTimer::timeout, this, &AssetLibrary::pollFiles);
  uncachedPool_.setMaxThreadCount(1);
}

AssetLibrary::~AssetLibrary() {
  loadPool_.clear();
  uncachedPool_.clear();
}

SharedAsset AssetLibrary::find(const io::AssetKey& key) {
  const auto [cached, isNew] = cache_.try_emplace(key);
  if (isNew) load(key);
  return cached->second.asset;
}

void AssetLibrary::fetch(const io::AssetKey& key, bool shouldCache, QObject& receiver,
                         std::function<void(const SharedAsset&)> onLoaded) {
  const auto call = [alive = QPointer(&receiver), onLoaded = std::move(onLoaded)](const SharedAsset& asset) {
    if (alive) onLoaded(asset);
  };
  if (!shouldCache && !cache_.contains(key)) {
    uncachedPool_.start([this, key, call] {
      QMetaObject::invokeMethod(this, [call, asset = io::loadAsset(key, images_)] { call(asset); });
    });
  } else if (const SharedAsset asset = find(key)) {
    call(asset);
  } else {
    cache_[key].callbacks.emplace_back(call);
  }
}

void AssetLibrary::keepOnly(const std::set<io::AssetKey>& keys) {
  std::erase_if(cache_, [&](const auto& pair) { return !keys.contains(pair.first); });
  if (cache_.empty()) pollTimer_.stop();
}

std::vector<std::shared_future<AssetLibrary::LoadResult>> AssetLibrary::pendingLoads() const {
  std::vector<std::shared_future<LoadResult>> loads(pendingKeys_.size());
  std::ranges::transform(pendingKeys_, loads.begin(), [this](const io::AssetKey& key) { return loads_.at(key); });
  return loads;
}

void AssetLibrary::waitForLoads() {
  while (!pendingKeys_.empty()) finishLoad(io::AssetKey(pendingKeys_.front()));
}

AssetLibrary::FileStamps AssetLibrary::stampsOf(const std::vector<std::filesystem::path>& files) {
  FileStamps stamps;
  for (const std::filesystem::path& path : files) {
    const QFileInfo file(path);
    stamps.emplace_back(file.size(), file.lastModified(), file.metadataChangeTime());
  }
  return stamps;
}

void AssetLibrary::load(const io::AssetKey& key) {
  if (std::ranges::count(pendingKeys_, key) > 0) return;
  if (pendingKeys_.empty()) loadedCount_ = 0;
  pendingKeys_.push_back(key);
  const auto result = std::make_shared<std::promise<LoadResult>>();
  loads_[key] = result->get_future();
  loadPool_.start([this, key, result] {
    // Stamp the main file first, so that a write during the load triggers a reload.
    const FileStamps before = stampsOf({key.file});
    const SharedAsset asset = io::loadAsset(key, images_);
    FileStamps stamps = stampsOf(asset->files);
    if (!stamps.empty()) stamps.front() = before.front();
    result->set_value({asset, stamps});
    QMetaObject::invokeMethod(this, [this, key] {
      // waitForLoads() may have handled it already.
      if (loads_.contains(key) && loads_[key].wait_for(std::chrono::seconds(0)) == std::future_status::ready)
        finishLoad(key);
    });
  });
  emit progressed();
}

void AssetLibrary::finishLoad(const io::AssetKey& key) {
  const auto [asset, stamps] = loads_.extract(key).mapped().get();
  std::erase(pendingKeys_, key);
  ++loadedCount_;
  if (const auto found = cache_.find(key); found != cache_.end()) {
    const auto callbacks = std::exchange(found->second, {asset, stamps, stamps}).callbacks;
    if (!stamps.empty() && !pollTimer_.isActive()) pollTimer_.start();
    emit assetLoaded();
    for (const auto& call : callbacks) call(asset);
  }
  emit progressed();
}

void AssetLibrary::pollFiles() {
  for (auto& [key, cached] : cache_) {
    if (isReloadPaused_ || !cached.asset) continue;
    // Reload once the stamps are equal in two polls, so that a half-written file is seldom read.
    const FileStamps now = stampsOf(cached.asset->files);
    if (std::exchange(cached.polledStamps, now) == now && now != cached.loadedStamps) load(key);
  }
}

}  // namespace limen::inline document
