#include "editor/document/background_checker.h"

#include "editor/document/document.h"

namespace limen::inline document {
namespace {

constexpr std::chrono::milliseconds kDebounce(150);
/// Longer than a slow frame, so that checks do not compete with rendering during a drag.
constexpr std::chrono::milliseconds kDragDebounce(500);

}  // namespace

BackgroundChecker::BackgroundChecker(Document& document, QObject* parent) : QObject(parent), document_(document) {
  // Idle priority, so that checking does not take cores from a software rasteriser.
  worker_.setThreadPriority(QThread::IdlePriority);
  connect(&document, &Document::changed, this, [this] {
    ++revision_;
    debounceTimer_.start(document_.preview().isActive() ? kDragDebounce : kDebounce);
  });
  connect(&document, &Document::replaced, this, [this] {
    results_ = {++revision_ - 1};
    debounceTimer_.start(kDebounce);
    emit checked();
  });
  connect(&document.assets(), &AssetLibrary::progressed, &debounceTimer_, qOverload<>(&QTimer::start));
  debounceTimer_.start(kDebounce);
}

void BackgroundChecker::startCheck() {
  // A model that is still loading would be checked as its placeholder box.
  if (isChecking_ || isUpToDate() || !document_.assets().pendingKeys().empty()) return;
  isChecking_ = true;
  worker_.start([this, revision = revision_, level = document_.level()] {
    workerGeometry_.update(level);
    const auto results = std::make_shared<Results>(Results{revision, checks::allProblemsIn(workerGeometry_),
                                                           checks::loopsIn(checks::Reachability(workerGeometry_))});
    QMetaObject::invokeMethod(this, [this, results] {
      isChecking_ = false;
      const bool isNewer = results->revision > results_.revision;
      if (isNewer) results_ = std::move(*results);
      if (!debounceTimer_.isActive()) startCheck();
      if (isNewer) emit checked();
    });
  });
}

void BackgroundChecker::markProblemsIntended(const std::vector<checks::Problem>& problems, bool isIntended) {
  const Edit edit = [problems, isIntended](Draft& draft) -> Result<> {
    for (const checks::Problem& problem : problems) checks::markIntended(draft.level, problem, isIntended);
    return {};
  };
  document_.history().applyInBackground(isIntended ? tr("Mark as Intended") : tr("Unmark as Intended"), edit);
}

}  // namespace limen::inline document
