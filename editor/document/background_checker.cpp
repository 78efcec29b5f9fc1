#include "editor/document/background_checker.h"

#include "editor/document/document.h"

namespace limen::inline document {
namespace {

constexpr std::chrono::milliseconds kLull(150);
/// Longer than a slow frame: while a drag moves, its frames want the cores.
constexpr std::chrono::milliseconds kRestInADrag(500);

}  // namespace

BackgroundChecker::BackgroundChecker(Document& document, QObject* parent) : QObject(parent), document_(document) {
  // A software rasteriser wants every core for its frames.
  worker_.setThreadPriority(QThread::IdlePriority);
  lull_.setSingleShot(true);
  connect(&lull_, &QTimer::timeout, this, &BackgroundChecker::start);
  connect(&document, &Document::changed, this, [this] {
    ++edition_;
    lull_.start(document_.preview().isActive() ? kRestInADrag : kLull);
  });
  connect(&document, &Document::replaced, this, [this] {
    findings_ = {++edition_ - 1};
    lull_.start(kLull);
    emit checked();
  });
  connect(&document.assets(), &AssetLibrary::progressed, &lull_, qOverload<>(&QTimer::start));
  lull_.start(kLull);
}

void BackgroundChecker::start() {
  // A model that is still loading would be taken for the box that stands in for it.
  if (isChecking_ || isUpToDate() || !document_.assets().waiting().empty()) return;
  isChecking_ = true;
  worker_.start([this, edition = edition_, level = document_.level()] {
    workersGeometry_.update(level);
    const auto found = std::make_shared<Findings>(Findings{edition, checks::allProblemsIn(workersGeometry_),
                                                           checks::loopsIn(checks::Reachability(workersGeometry_))});
    QMetaObject::invokeMethod(this, [this, found] {
      isChecking_ = false;
      if (!lull_.isActive()) start();
      if (found->edition <= findings_.edition) return;
      findings_ = std::move(*found);
      emit checked();
    });
  });
}

void BackgroundChecker::setIntended(const std::vector<checks::Problem>& problems, bool isIntended) {
  document_.history().applyToMany(isIntended ? tr("Mark as Intended") : tr("Unmark as Intended"),
                                  [problems, isIntended](Draft& draft) -> Result<> {
                                    for (const checks::Problem& problem : problems)
                                      checks::markIntended(draft.level, problem, isIntended);
                                    return {};
                                  });
}

}  // namespace limen::inline document
