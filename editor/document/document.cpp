#include "editor/document/document.h"

#include <QCryptographicHash>
#include <QFileInfo>

#include "editor/assets/binding.h"
#include "editor/edits/adding.h"
#include "editor/edits/values.h"
#include "editor/level/files.h"

namespace limen {
namespace {

QByteArray fingerprintOf(const std::string& bytes) {
  return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex();
}

/// Empty if it cannot be read.
QByteArray fingerprintOfFile(const QString& path) {
  return readFile(path.toStdString()).map(fingerprintOf).value_or(QByteArray());
}

}  // namespace

/// Holds the level before and after, which share all that the step left alone.
class Document::Step : public QUndoCommand {
 public:
  Step(Document& document, const QString& name, Draft before, Draft after, QString run)
      : QUndoCommand(name),
        document_(document),
        before_(std::move(before)),
        after_(std::move(after)),
        run_(std::move(run)),
        file_(document.pathOrigin()) {}

  void undo() override { go(before_); }
  void redo() override { go(after_); }
  int id() const override { return run_.isEmpty() ? -1 : 1; }

  bool mergeWith(const QUndoCommand* other) override {
    const auto& next = *static_cast<const Step*>(other);
    if (next.run_ != run_ || next.file_ != file_) return false;
    after_ = next.after_;
    setObsolete(changesBetween(before_.level, after_.level).empty());
    return true;
  }

 private:
  void go(const Draft& draft) {
    document_.dropPreview();
    document_.show({withPathsMoved(draft.level, file_, document_.pathOrigin()), draft.selection});
  }

  Document& document_;
  Draft before_;
  Draft after_;
  QString run_;
  std::filesystem::path file_;  // that the drafts' paths start from
};

Document::Document(QObject* parent) : QObject(parent), geometry_(blankLevel()) {
  connect(&history_, &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
  connect(&assets_, &AssetLibrary::arrived, this, &Document::showAssets);
}

Document::~Document() { history_.disconnect(); }

void Document::select(Selection selection) { show({level(), std::move(selection)}); }

Result<> Document::apply(const QString& name, const Edit& edit, const QString& run) {
  dropPreview();
  Draft after = draft();
  const Result<> result = edit(after).and_then([&] { return checkChanges(level(), after.level); });
  if (!result) {
    emit refused(QString::fromStdString(describe(result.error())));
  } else if (changesBetween(level(), after.level).empty()) {
    select(std::move(after.selection));
  } else {
    history_.push(
        new Step(*this, name, draft(), std::move(after), run.isEmpty() ? run : QString::number(runNumber_) + run));
  }
  return result;
}

Result<> Document::preview(Draft draft) {
  if (Result<> sound = checkChanges(level(), draft.level); !sound) return sound;
  if (!settled_) settled_ = this->draft();
  show(std::move(draft));
  return {};
}

void Document::commit(const QString& name) {
  std::optional<Draft> before = std::exchange(settled_, std::nullopt);
  if (before && !changesBetween(before->level, level()).empty()) {
    history_.push(new Step(*this, name, std::move(*before), draft(), {}));
  }
}

void Document::cancel() {
  if (settled_) show(*std::exchange(settled_, std::nullopt));
}

void Document::dropPreview() {
  if (!settled_) return;
  cancel();
  emit interrupted();
}

std::filesystem::path Document::assetFolder() const { return assetFolderOf(pathOrigin()); }

Level Document::withAssets(const Level& level, const std::vector<PathUse>& uses) {
  if (uses.empty()) return level;
  return limen::withAssets(level, uses, assetFolder(), [this](const AssetKey& key) { return assets_.find(key); });
}

void Document::showAssets() {
  if (settled_) settled_->level = withAssets(settled_->level, pathsIn(settled_->level));
  show({withAssets(level(), pathsIn(level())), selection_});
}

void Document::previewLinks(std::map<Id, Id> links) {
  std::erase_if(links, [&](const auto& link) {
    const Portal* portal = level().portals.find(link.first);
    return !portal || link.second == (portal->closed ? Id() : portal->link);
  });
  if (links == previewedLinks_) return;
  Draft shown = draft();
  for (const auto& [portal, exit] : std::exchange(previewedLinks_, std::move(links))) {
    shown.level.portals.edit(portal, [](Portal& changed) { changed.previewedLink.reset(); });
  }
  show(std::move(shown));
}

void Document::bindPreviewedLinks(Level& coming) {
  std::set<Id> portals;
  for (const auto& [portal, exit] : previewedLinks_) portals.insert(portal);
  coming.portals.forEachChangeSince(level().portals, [&](const Portal* old, const Portal* now) {
    if (now && now->previewedLink) portals.insert(now->id);
    // Who relinks a portal wants to see that link.
    if (old && now && (old->link != now->link || old->closed != now->closed)) previewedLinks_.erase(now->id);
  });
  std::erase_if(previewedLinks_, [&](const auto& link) {
    return !coming.portals.contains(link.first) || (!link.second.empty() && !coming.portals.contains(link.second));
  });
  for (const Id& id : portals) {
    const auto link = previewedLinks_.find(id);
    const std::optional<Id> wanted = link == previewedLinks_.end() ? std::nullopt : std::optional(link->second);
    const Portal* portal = coming.portals.find(id);
    if (!portal || portal->previewedLink == wanted) continue;
    coming.portals.edit(id, [&](Portal& changed) { changed.previewedLink = wanted; });
  }
}

void Document::show(Draft draft) {
  bindPreviewedLinks(draft.level);
  draft.level = withAssets(draft.level, pathsIn(draft.level, changesBetween(level(), draft.level)));
  std::erase_if(draft.selection, [&](const Ref& ref) { return !exists(draft.level, ref); });
  const bool reselected = draft.selection != selection_;
  selection_ = std::move(draft.selection);
  if (const Changes changes = geometry_.update(draft.level); !changes.empty()) emit changed(changes);
  if (reselected) emit selectionChanged();
}

QString Document::title() const {
  if (!path_.isEmpty()) return QFileInfo(path_).fileName();
  return level().settings.name.empty() ? tr("Untitled") : QString::fromStdString(level().settings.name);
}

std::filesystem::path Document::pathOriginOf(const QString& path) {
  return path.isEmpty() ? "untitled" : path.toStdString();
}

void Document::replace(Geometry geometry, const QString& path) {
  dropPreview();
  path_ = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
  isFileMissing_ = false;
  const std::vector<PathUse> uses = pathsIn(geometry.level());
  previewedLinks_.clear();
  std::set<AssetKey> keys;
  const std::filesystem::path folder = assetFolder();
  for (const PathUse& use : uses) keys.insert(keyOf(use, folder));
  assets_.keepOnly(keys);
  geometry.update(withAssets(geometry.level(), uses));
  const Geometry old = std::exchange(geometry_, std::move(geometry));
  const bool hadSelection = !std::exchange(selection_, {}).empty();
  if (const Changes changes = changesBetween(old.level(), level()); !changes.empty()) emit changed(changes);
  if (hadSelection) emit selectionChanged();
  history_.clear();
  emit replaced();
  emit fileStateChanged();
}

void Document::resume(const Level& level, const QString& path, const QByteArray& fingerprint) {
  fingerprint_ = fingerprint;
  replace(level, path);
  history_.resetClean();
}

void Document::restore(const QString& name, const Level& level) {
  dropPreview();
  history_.push(new Step(*this, name, draft(), {level, selection_}, {}));
}

Document::Source Document::read(const QString& path) {
  const Result<std::string> bytes = readFile(path.toStdString());
  if (!bytes) return {path, {}, tl::unexpected(Failures{bytes.error()})};
  return {path, fingerprintOf(*bytes), readLevel(*bytes, path.toStdString())};
}

tl::expected<Failures, Failures> Document::open(const Source& source, Geometry geometry) {
  return source.reading.map([&](const Reading& reading) {
    fingerprint_ = source.fingerprint;
    geometry.update(reading.level);
    replace(std::move(geometry), source.path);
    return reading.warnings;
  });
}

tl::expected<Failures, Failures> Document::reload(const Source& source) {
  return source.reading.map([&](const Reading& reading) {
    fingerprint_ = source.fingerprint;
    restore(tr("Reload"), reading.level);
    history_.setClean();
    return reading.warnings;
  });
}

Document::Output Document::outputOf(const Level& level, const std::filesystem::path& origin, const QString& path) {
  const Level moved = withPathsMoved(level, origin, path.toStdString());
  return {path, level, moved, writeLevelFor(moved, path.toStdString())};
}

Result<> Document::save(const Output& output) {
  dropPreview();
  if (!changesBetween(output.source, level()).empty()) return save(output.path);
  return saveLevelText(output.text, output.path.toStdString()).map([&] {
    path_ = QFileInfo(output.path).absoluteFilePath();
    fingerprint_ = fingerprintOf(output.text);
    isFileMissing_ = false;
    show({output.level, selection_});
    history_.setClean();
    emit saved();
    emit fileStateChanged();
  });
}

Document::FileState Document::lookAtFile() {
  if (path_.isEmpty()) return FileState::same;
  const bool isMissing = !QFileInfo::exists(path_);
  if (std::exchange(isFileMissing_, isMissing) != isMissing) emit fileStateChanged();
  if (isMissing) return FileState::missing;
  return fingerprintOfFile(path_) == fingerprint_ ? FileState::same : FileState::changed;
}

void Document::keepOverFile() {
  fingerprint_ = fingerprintOfFile(path_);
  history_.resetClean();
  emit fileStateChanged();
}

}  // namespace limen
