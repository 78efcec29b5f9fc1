#include "editor/document/walk_tester.h"

#include "editor/document/document.h"

namespace limen::inline document {

WalkTester::WalkTester(Document& document, QObject* parent) : QObject(parent), document_(document) {
  worker_.setMaxThreadCount(1);
  // Retry when a drag or an asset load that postponed the test has ended.
  connect(&document.history(), &QUndoStack::indexChanged, this, [this] { setAutoTest(autoTest_); });
  connect(&document.assets(), &AssetLibrary::progressed, this, [this] { setAutoTest(autoTest_); });
  connect(&document, &Document::changed, this, &WalkTester::onLevelChanged);
}

WalkTester::~WalkTester() {
  if (cancelToken_) *cancelToken_ = true;
}

void WalkTester::onLevelChanged() {
  const Level before = std::exchange(tested_, document_.level());
  if (before.walks.empty() && tested_.walks.empty()) return;
  const auto affectsWalks = [](const Ref& ref) { return ref.kind != Kind::bookmark; };
  if (std::ranges::none_of(changesBetween(before, tested_), affectsWalks)) return;
  const bool hadReports = !std::exchange(reports_, {}).empty();
  cancel();
  if (autoTest_) debounceTimer_.start();
  if (hadReports) emit reportsChanged();
}

void WalkTester::setAutoTest(bool enabled) {
  autoTest_ = enabled;
  if (!enabled) return debounceTimer_.stop();
  if (!isTesting() && reports_.size() != document_.level().walks.size()) debounceTimer_.start();
}

void WalkTester::testIfIdle() {
  if (!document_.preview().isActive() && document_.assets().pendingKeys().empty()) testAll();
}

void WalkTester::cancel() {
  if (!cancelToken_) return;
  *std::exchange(cancelToken_, nullptr) = true;
  emit reportsChanged();
}

void WalkTester::testAll() {
  cancel();
  if (document_.level().walks.empty()) return;
  document_.assets().waitForLoads();
  debounceTimer_.stop();
  tested_ = document_.level();
  reports_.clear();
  cancelToken_ = std::make_shared<std::atomic_bool>(false);
  worker_.start([this, cancelled = cancelToken_, level = tested_] {
    const Geometry geometry(level);
    double done = 0;
    for (const Walk* walk : level.walks.inOrder()) {
      Result<gameplay::WalkReport> report = gameplay::testWalk(geometry, *walk, [&](double fraction) {
        const auto percent = static_cast<int>(100 * (done + fraction) / static_cast<double>(level.walks.size()));
        QMetaObject::invokeMethod(this, [this, percent] { emit progressed(percent); });
        return !*cancelled;
      });
      if (!report) return;
      ++done;
      QMetaObject::invokeMethod(this, [this, cancelled, id = walk->id,
                                       found = std::make_shared<const gameplay::WalkReport>(std::move(*report))] {
        if (*cancelled) return;
        reports_[id] = found;
        if (reports_.size() == tested_.walks.size()) cancelToken_.reset();
        emit reportsChanged();
      });
    }
  });
  emit reportsChanged();
}

std::shared_ptr<const gameplay::WalkReport> WalkTester::reportFor(const Id& walk) const {
  const auto report = reports_.find(walk);
  return report == reports_.end() ? nullptr : report->second;
}

}  // namespace limen::inline document
