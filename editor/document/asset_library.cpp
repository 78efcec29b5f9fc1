#include "editor/document/asset_library.h"

#include <QFileInfo>
#include <QPointer>

namespace limen::inline document {

AssetLibrary::AssetLibrary() {
  // Asking, unlike a notification, follows a path through renames and missing folders, as FileWatch does.
  watch_.setInterval(400);
  connect(&watch_, &QTimer::timeout, this, &AssetLibrary::lookForChanges);
  spare_.setMaxThreadCount(1);
}

AssetLibrary::~AssetLibrary() {
  needed_.clear();
  spare_.clear();
}

SharedAsset AssetLibrary::find(const io::AssetKey& key) {
  const auto [shelf, isNew] = shelves_.try_emplace(key);
  if (isNew) load(key);
  return shelf->second.asset;
}

void AssetLibrary::fetch(const io::AssetKey& key, bool isNeeded, QObject& receiver,
                         std::function<void(const SharedAsset&)> then) {
  const auto call = [alive = QPointer(&receiver), then = std::move(then)](const SharedAsset& asset) {
    if (alive) then(asset);
  };
  if (!isNeeded && !shelves_.contains(key)) {
    spare_.start([this, key, call] {
      QMetaObject::invokeMethod(this, [call, asset = io::loadAsset(key, images_)] { call(asset); });
    });
  } else if (const SharedAsset asset = find(key)) {
    call(asset);
  } else {
    shelves_[key].callers.emplace_back(call);
  }
}

void AssetLibrary::keepOnly(const std::set<io::AssetKey>& keys) {
  std::erase_if(shelves_, [&](const auto& entry) { return !keys.contains(entry.first); });
  if (shelves_.empty()) watch_.stop();
}

std::vector<std::shared_future<AssetLibrary::LoadResult>> AssetLibrary::pendingLoads() const {
  std::vector<std::shared_future<LoadResult>> loads(waiting_.size());
  std::ranges::transform(waiting_, loads.begin(), [this](const io::AssetKey& key) { return loads_.at(key); });
  return loads;
}

void AssetLibrary::finish() {
  while (!waiting_.empty()) take(io::AssetKey(waiting_.front()));
}

AssetLibrary::Stamps AssetLibrary::stampsOf(const std::vector<std::filesystem::path>& files) {
  Stamps stamps;
  for (const std::filesystem::path& path : files) {
    const QFileInfo file(path);
    stamps.emplace_back(file.size(), file.lastModified(), file.metadataChangeTime());
  }
  return stamps;
}

void AssetLibrary::load(const io::AssetKey& key) {
  if (std::ranges::count(waiting_, key) > 0) return;
  if (waiting_.empty()) done_ = 0;
  waiting_.push_back(key);
  const auto result = std::make_shared<std::promise<LoadResult>>();
  loads_[key] = result->get_future();
  needed_.start([this, key, result] {
    // The main file's stamp is taken first, so that a change made while it is read counts as a change.
    const Stamps before = stampsOf({key.file});
    const SharedAsset asset = io::loadAsset(key, images_);
    Stamps stamps = stampsOf(asset->files);
    if (!stamps.empty()) stamps.front() = before.front();
    result->set_value({asset, stamps});
    QMetaObject::invokeMethod(this, [this, key] {
      // finish() may have taken it already.
      if (loads_.contains(key) && loads_[key].wait_for(std::chrono::seconds(0)) == std::future_status::ready) take(key);
    });
  });
  emit progressed();
}

void AssetLibrary::take(const io::AssetKey& key) {
  const auto [asset, stamps] = loads_.extract(key).mapped().get();
  std::erase(waiting_, key);
  ++done_;
  if (const auto found = shelves_.find(key); found != shelves_.end()) {
    const auto callers = std::exchange(found->second, {asset, stamps, stamps}).callers;
    if (!stamps.empty() && !watch_.isActive()) watch_.start();
    emit arrived();
    for (const auto& call : callers) call(asset);
  }
  emit progressed();
}

void AssetLibrary::lookForChanges() {
  for (auto& [key, shelf] : shelves_) {
    if (isHeld_ || !shelf.asset) continue;
    // It must stay as it is for a moment, so that half a file is seldom read.
    const Stamps now = stampsOf(shelf.asset->files);
    if (std::exchange(shelf.seen, now) == now && now != shelf.loaded) load(key);
  }
}

}  // namespace limen::inline document
