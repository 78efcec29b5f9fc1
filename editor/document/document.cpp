// Edits and their history. Previews are in document_preview.cpp, and the file is in document_file.cpp.
#include "editor/document/document.h"

#include <QScopedValueRollback>

#include "editor/assets/binding.h"
#include "editor/edits/adding.h"
#include "editor/edits/following.h"
#include "editor/edits/values.h"

namespace limen {
namespace {

/// What the docks take to follow each changed thing, on a slow machine.
constexpr std::chrono::microseconds kFollowing(15);

Result<Draft> afterEdit(Draft draft, const Edit& edit) {
  const Level before = draft.level;
  return edit(draft)
      .and_then([&] {
        updatePortalMounts(before, draft.level);
        return checkChanges(before, draft.level);
      })
      .map([&] { return std::move(draft); });
}

/// It has no cause to signal, as whoever cancelled has been told.
tl::unexpected<Failure> notTaken() { return fail({}); }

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

  void undo() override { go(false); }
  void redo() override { go(true); }
  int id() const override { return run_.isEmpty() ? -1 : 1; }

  bool mergeWith(const QUndoCommand* other) override {
    const auto& next = *static_cast<const Step*>(other);
    if (next.run_ != run_ || next.file_ != file_) return false;
    after_ = next.after_;
    setObsolete(changesBetween(before_.level, after_.level).empty());
    return true;
  }

  Draft outcome(bool forward) const {
    const Draft& draft = forward ? after_ : before_;
    return {withPathsMoved(draft.level, file_, document_.pathOrigin()), draft.selection};
  }

 private:
  void go(bool forward) {
    document_.dropPreview();
    document_.show(outcome(forward));
  }

  Document& document_;
  Draft before_;
  Draft after_;
  QString run_;
  std::filesystem::path file_;  // that the drafts' paths start from
};

/// Keeps other edits out while events are being handled in the middle of one.
class Document::Busy : public Wait {
 public:
  Busy(Document& document, std::unique_ptr<Wait> shown) : document_(document), shown_(std::move(shown)) {}

  void expectMore(std::chrono::microseconds time) override { shown_->expectMore(time); }
  bool until(const std::function<bool()>& isDone, const Percent& percent) override {
    const QScopedValueRollback busy(document_.isBusy_, true);
    if (shown_->until(isDone, percent)) return true;
    emit document_.refused(tr("Cancelled. The level is as it was."));
    return false;
  }

 private:
  Document& document_;
  std::unique_ptr<Wait> shown_;
};

Document::Document(QObject* parent) : QObject(parent), compiled_(blankLevel()) {
  connect(&history_, &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
  connect(&assets_, &AssetLibrary::arrived, this, &Document::showAssets);
  lagWatch_.setInterval(20);
  connect(&lagWatch_, &QTimer::timeout, this, [this] { lookAtLag(0); });
}

Document::~Document() { history_.disconnect(); }

void Document::select(Selection selection) { show({level(), std::move(selection)}); }

Result<> Document::apply(const QString& name, const Edit& edit, const QString& run) {
  return record(name, run, [&](Wait& /*wait*/) { return afterEdit(draft(), edit); });
}

Result<> Document::applyToMany(const QString& name, Edit edit, const QString& run) {
  return record(name, run, [&](Wait& wait) {
    return wait.resultOf([draft = draft(), edit = std::move(edit)] { return afterEdit(draft, edit); })
        .value_or(notTaken());
  });
}

Result<> Document::applyIfQuick(const QString& name, const Edit& edit, const QString& run) {
  const std::size_t things = selection_.size() + withContents(level(), ofKind(selection_, Kind::group)).size();
  const auto leaveOut = [this] {
    emit refused(tr("This change takes a while, so it waits for Enter."));
    return Result<>();
  };
  if (isBusy_) return {};
  if (things > kManyThings) return leaveOut();
  dropPreview();
  return afterEdit(draft(), edit).and_then([&](const Draft& after) {
    return compiled_.isSlowToUpdate(after.level) ? leaveOut()
                                                 : record(name, run, [&](Wait& /*wait*/) { return after; });
  });
}

Result<> Document::record(const QString& name, const QString& run, const std::function<Result<Draft>(Wait&)>& edited) {
  if (isBusy_) return notTaken();
  dropPreview();
  const std::shared_ptr<Wait> wait = waitFor(name);
  wait->expectMore(kFollowing * std::ssize(selection_));
  const Level before = level();  // a model may arrive meanwhile
  Result<Draft> after = edited(*wait);
  if (!after) {
    if (!after.error().cause.empty()) emit refused(QString::fromStdString(describe(after.error())));
    return tl::unexpected(after.error());
  }
  if (changesBetween(before, after->level).empty()) {
    select(std::move(after->selection));
    return {};
  }
  if (!makeReady(*wait, after->level)) return notTaken();
  push(name, draft(), std::move(*after), run);
  return {};
}

void Document::push(const QString& name, Draft before, Draft after, const QString& run) {
  // A field that loses its things by the step must not push what was typed in the middle of it.
  const QScopedValueRollback busy(isBusy_, true);
  history_.push(new Step(*this, name, std::move(before), std::move(after),
                         run.isEmpty() ? run : QString::number(runNumber_) + run));
}

void Document::endRun() {
  if (!isBusy_) ++runNumber_;
}

bool Document::restore(const QString& name, const Level& level) {
  if (isBusy_) return false;
  dropPreview();
  const std::shared_ptr<Wait> wait = waitFor(name);
  if (!makeReady(*wait, level)) return false;
  push(name, draft(), {level, selection_});
  return true;
}

void Document::undo() { travel(false); }
void Document::redo() { travel(true); }

void Document::travel(bool forward) {
  const auto* step = static_cast<const Step*>(history_.command(history_.index() - (forward ? 0 : 1)));
  if (!step || isBusy_) return;
  dropPreview();
  const std::shared_ptr<Wait> wait = waitFor((forward ? tr("Redo %1") : tr("Undo %1")).arg(step->text()));
  if (!makeReady(*wait, step->outcome(forward).level)) return;
  const QScopedValueRollback busy(isBusy_, true);
  forward ? history_.redo() : history_.undo();
}

bool Document::setSceneFilter(const QString& name, std::function<bool(const Ref&)> filter) {
  if (isBusy_) return false;
  dropPreview();
  emit aboutToChange();
  ready_ = waitFor(name)->resultOf([copy = compiled_, filter = std::move(filter)]() mutable {
    copy.scene.setOptions(copy.geometry, {.showHidden = false, .filter = filter});
    return std::move(copy);
  });
  if (!ready_) return false;
  show(draft());
  return true;
}

std::shared_ptr<Wait> Document::waitFor(const QString& name) {
  std::shared_ptr<Wait> wait = wait_.lock();
  if (!wait) wait_ = wait = std::make_shared<Busy>(*this, waiter_ ? waiter_(name + "…") : std::make_unique<Wait>());
  return wait;
}

void Document::whenFree(QObject& context, const std::function<void()>& act) {
  if (!isBusy_) return act();
  QTimer::singleShot(20, &context, [this, &context, act] { whenFree(context, act); });
}

void Document::later(QObject& context, const std::function<void()>& act) {
  QMetaObject::invokeMethod(&context, [this, &context, act] { whenFree(context, act); }, Qt::QueuedConnection);
}

std::unique_ptr<Job<CompiledLevel>> Document::compile(const Level& coming) {
  emit aboutToChange();
  return std::make_unique<Job<CompiledLevel>>(
      [copy = compiled_, bound = withAssets(coming, pathsIn(coming))](const std::stop_token& stop) mutable {
        copy.update(bound, stop);
        return std::move(copy);
      });
}

bool Document::makeReady(Wait& wait, const Level& coming) {
  if (!compiled_.isSlowToUpdate(coming)) return true;
  wait.expectMore(kFollowing * std::ssize(changesBetween(level(), coming)));
  const std::unique_ptr<Job<CompiledLevel>> job = compile(coming);
  if (!wait.until([&] { return job->isDone(); }, {})) return false;
  ready_ = job->take();
  return true;
}

Level Document::withAssets(const Level& level, const std::vector<PathUse>& uses) {
  if (uses.empty()) return level;
  return limen::withAssets(level, uses, assetFolder(), [this](const AssetKey& key) { return assets_.find(key); });
}

void Document::showAssets() {
  if (settled_) settled_->level = withAssets(settled_->level, pathsIn(settled_->level));
  show({withAssets(level(), pathsIn(level())), selection_});
}

void Document::show(Draft draft) {
  std::optional<CompiledLevel> ready = std::exchange(ready_, std::nullopt);
  Changes changes = changesBetween(level(), draft.level);
  if (ready || !changes.empty()) emit aboutToChange();
  const Level unbound = draft.level;
  bindPreviewedLinks(draft.level);
  draft.level = withAssets(draft.level, pathsIn(draft.level, changes));
  if (!changesBetween(unbound, draft.level).empty()) changes = changesBetween(level(), draft.level);
  std::erase_if(draft.selection, [&](const Ref& ref) { return !exists(draft.level, ref); });
  const bool reselected = draft.selection != selection_;
  selection_ = std::move(draft.selection);
  if (ready) {
    compiled_ = std::move(*ready);
    compiled_.scene.touchAll();
  }
  // What was made ready may lack a model that has arrived since.
  compiled_.update(draft.level);
  if (!changes.empty()) emit changed(changes);
  if (reselected) emit selectionChanged();
}

}  // namespace limen
