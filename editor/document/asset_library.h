// Loads models and pictures off the UI thread, keeps those that the level uses, and loads them again when they change.
#pragma once

#include <QDateTime>
#include <QThreadPool>
#include <QTimer>
#include <map>
#include <set>

#include "editor/assets/asset.h"

namespace limen {

class AssetLibrary : public QObject {
  Q_OBJECT

 public:
  AssetLibrary();
  ~AssetLibrary() override;

  /// Null until it has first loaded, which this sets going.
  Loaded find(const AssetKey& key);
  /// Calls back on this thread once it has loaded, unless `receiver` has gone. It is kept only if it `isNeeded`, and
  /// otherwise waits for all that are.
  void fetch(const AssetKey& key, bool isNeeded, QObject& receiver, std::function<void(const Loaded&)> then);
  void keepOnly(const std::set<AssetKey>& keys);

  /// The needed files that are loading, oldest first, and how many have loaded since there were none.
  const std::vector<AssetKey>& waiting() const { return waiting_; }
  int done() const { return done_; }
  /// Blocks until none is waiting, or for about so long. Returns whether none is.
  bool finish(int milliseconds = -1);
  /// While it is held, changed files are left for later.
  void setHeld(bool held) { isHeld_ = held; }

 signals:
  /// find() has something new to give.
  void arrived();
  void progressed();

 private:
  using Stamps = std::vector<std::tuple<qint64, QDateTime, QDateTime>>;
  struct Shelf {
    Loaded asset;
    Stamps loaded;
    Stamps seen;
    std::vector<std::function<void(const Loaded&)>> callers;
  };

  static Stamps stampsOf(const std::vector<std::filesystem::path>& files);
  void load(const AssetKey& key);
  void take(const AssetKey& key, const Loaded& asset, const Stamps& stamps);
  void lookForChanges();

  std::map<AssetKey, Shelf> shelves_;
  std::vector<AssetKey> waiting_;
  int done_ = 0;
  bool isHeld_ = false;
  ImageCache images_;
  QTimer watch_;
  QThreadPool needed_;
  QThreadPool spare_;
};

}  // namespace limen
