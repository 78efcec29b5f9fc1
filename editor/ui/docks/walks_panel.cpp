#include "editor/ui/docks/walks_panel.h"

#include <QScrollBar>

#include "editor/edits/naming.h"
#include "editor/tools/overlays/trail_overlay.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/dialogs/export_walk_frames.h"
#include "editor/ui/docks/problems_panel.h"
#include "editor/ui/docks/walk_timeline.h"
#include "editor/ui/widgets/icons.h"
#include "editor/ui/widgets/layouts.h"
#include "editor/ui/widgets/plain_text.h"

namespace limen::ui {
namespace {

constexpr std::size_t kMaxPlayTests = 20;

QString playTestText(const gameplay::Recording& recording) {
  const QString seconds = QString::number(static_cast<double>(recording.ticks()) * kTick, 'f', 1);
  if (recording.finishedAt) return QObject::tr("not kept · %1 s, and finished the level").arg(seconds);
  return QObject::tr("not kept · %1 s, and ended in %2")
      .arg(seconds, QString::fromStdString(recording.trail.back().space));
}

}  // namespace

WalksPanel::WalksPanel(Document& document, ViewState& viewState, PlayController& playController, StatusMessages& status,
                       CommandRegistry& commands)
    : document_(document),
      playController_(playController),
      status_(status),
      commands_(commands),
      timeline_(new WalkTimeline(document, viewState, playController, commands)) {
  list_->setHeaderLabels({tr("Walk"), tr("Result")});
  list_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
  list_->setWordWrap(true);
  list_->setUniformRowHeights(false);
  list_->setPlaceholder(tr("Each play-test is recorded here. Keep one, and it is replayed after every edit."));
  setFocusProxy(list_);
  progress_->setTextVisible(false);
  progress_->setFixedHeight(4);
  progress_->hide();
  makeLayout<QVBoxLayout>(this, {{list_, 1}, progress_, timeline_}, {.margins = QMargins(), .spacing = 0});
  addCommands();

  connect(&playController, &PlayController::recorded, this, &WalksPanel::addPlayTest);
  connect(&tester_, &WalkTester::progressed, progress_, &QProgressBar::setValue);
  connect(&tester_, &WalkTester::reportsChanged, this, [this] {
    rebuild();
    if (std::holds_alternative<Id>(selected_)) showTrail(true);
  });
  connect(&document, &Document::changed, this, [this](const Changes& changes) {
    if (ofKind(changes, Kind::walk).empty()) return;
    const Selection selected = ofKind(document_.selection(), Kind::walk);
    const Id* walk = std::get_if<Id>(&selected_);
    const bool isRemoved = walk && !document_.level().walks.contains(*walk);
    // Not selectWalk(): it may end the link preview, which would emit Document::changed again.
    if (isRemoved) selected_ = selected.empty() ? WalkKey() : WalkKey(selected[0].key);
    if (isRemoved && selected.empty()) timeline_->setTrail(nullptr, true);
    rebuild();
  });
  connect(&document, &Document::replaced, this, [this] {
    playTests_.clear();
    playTestCount_ = 0;
    selectWalk({});
  });
  connect(list_, &QTreeWidget::itemClicked, this, &WalksPanel::onRowActivated);
  connect(list_, &QTreeWidget::itemActivated, this, &WalksPanel::onRowActivated);
}

void WalksPanel::addCommands() {
  const auto toggleTesting = [this] {
    commands_["walk.list"]->trigger();
    tester_.isTesting() ? tester_.cancel() : testAll();
  };
  commands_.add({.id = "walk.keep",
                 .text = tr("&Keep Walk"),
                 .icon = "pin-angle",
                 .help = tr("Keeps the selected play-test with the level, to be replayed as a test."),
                 .run = [this] { keepPlayTest(); },
                 .enabled = [this] { return selectedPlayTest() != nullptr; }});
  commands_.add({.id = "walk.remove",
                 .text = tr("Remo&ve Walk"),
                 .icon = "trash3",
                 .help = tr("Deletes the selected walk from the level, or discards the selected play-test."),
                 .run = [this] { removeSelected(); },
                 .enabled = [this] { return selected_ != WalkKey(); }});
  commands_.add({.id = "walk.test",
                 .text = tr("T&est All Walks"),
                 .icon = "check2-all",
                 .shortcut = "Ctrl+Shift+T",
                 .help = tr("Replays the kept walks and reports where one diverges. Run it again to cancel."),
                 .run = toggleTesting,
                 .enabled = [this] { return !document_.level().walks.empty(); },
                 .checked = [this] { return tester_.isTesting(); }});
  commands_.add({.id = "walk.render",
                 .text = tr("Ren&der to Pictures…"),
                 .icon = "film",
                 .help = tr("Renders the selected walk to numbered images, at 30 frames per second."),
                 .run = [this] { document_.whenAssetsLoaded([this] { renderSelected(); }); },
                 .enabled = [this] { return timeline_->trail() != nullptr; }});
}

void WalksPanel::addPlayTest(const std::shared_ptr<const gameplay::Recording>& recording) {
  playTests_.insert(playTests_.begin(), {++playTestCount_, recording});
  playTests_.resize(std::min(playTests_.size(), kMaxPlayTests));
  // Queued, because play may have been stopped by an edit that is still in progress.
  const auto deferred = [this, number = playTestCount_] {
    if (!playController_.playSession()) selectWalk(number);
    rebuild();
  };
  QMetaObject::invokeMethod(this, deferred, Qt::QueuedConnection);
}

void WalksPanel::rebuild() {
  const int scroll = list_->verticalScrollBar()->value();
  list_->clear();
  rows_.clear();
  const auto add = [&](const WalkKey& key, const QString& name, const QIcon& rowIcon, const QString& text) {
    auto* row = new QTreeWidgetItem(list_, {name, text});
    row->setIcon(0, rowIcon);
    row->setToolTip(1, plainTip(text));
    rows_.push_back(key);
    if (key == selected_) list_->setCurrentItem(row);
  };
  for (const Walk* walk : document_.level().walks.inOrder()) {
    const QString name = QString::fromStdString(walk->id);
    if (const auto report = tester_.reportFor(walk->id)) {
      add(walk->id, name, report->passes ? icon("check2") : iconOf(checks::Severity::error),
          QString::fromStdString(report->message)
              .replace("; it", QString(";") + QChar::LineSeparator + "it")
              .replace(", when it ", QString(",") + QChar::LineSeparator + "when it "));
    } else {
      add(walk->id, name, icon("hourglass-split"),
          tester_.isTesting() ? tr("replaying…") : tr("not replayed since the last edit"));
    }
  }
  for (const PlayTest& test : playTests_) {
    add(test.number, tr("Play-test %1").arg(test.number), icon("record-circle"), playTestText(*test.recording));
  }
  list_->verticalScrollBar()->setValue(scroll);
  progress_->setVisible(tester_.isTesting());
  commands_.refresh();
}

const WalksPanel::PlayTest* WalksPanel::selectedPlayTest() const {
  const auto test =
      std::ranges::find_if(playTests_, [&](const PlayTest& one) { return WalkKey(one.number) == selected_; });
  return test == playTests_.end() ? nullptr : &*test;
}

void WalksPanel::selectWalk(const WalkKey& key) {
  selected_ = key;
  showTrail(false);
  rebuild();
}

void WalksPanel::showTrail(bool keepsTime) {
  const Id* id = std::get_if<Id>(&selected_);
  const Walk* walk = id ? document_.level().walks.find(*id) : nullptr;
  std::shared_ptr<const tools::Trail> trail;
  if (const PlayTest* test = selectedPlayTest()) {
    trail = std::make_shared<const tools::Trail>(test->recording);
  } else if (const auto report = walk ? tester_.reportFor(walk->id) : nullptr) {
    trail = std::make_shared<const tools::Trail>(std::shared_ptr<const gameplay::Recording>(report, &report->replay),
                                                 report->passes ? std::vector<Waypoint>() : walk->trail);
  } else if (walk && keepsTime) {
    return;
  }
  timeline_->setTrail(std::move(trail), keepsTime && timeline_->trail());
}

void WalksPanel::onRowActivated(QTreeWidgetItem* row) {
  // Queued, because it rebuilds the list, which must not happen inside the click handler.
  const auto deferred = [this, key = rows_.at(list_->indexOfTopLevelItem(row))] {
    if (playController_.playSession()) return;
    selectWalk(key);
    const Id* walk = std::get_if<Id>(&key);
    document_.select(walk ? Selection{{Kind::walk, *walk}} : Selection());
    if (const auto report = walk ? tester_.reportFor(*walk) : nullptr; report && report->divergedAt) {
      timeline_->seek(std::max<std::int64_t>(0, *report->divergedAt - kTicksPerSecond));
    }
  };
  QMetaObject::invokeMethod(this, deferred, Qt::QueuedConnection);
}

void WalksPanel::keepPlayTest() {
  const PlayTest test = *selectedPlayTest();
  const Id id = uniqueId(document_.level(), Kind::walk, "walk");
  const Result<> kept = document_.history().apply(tr("Keep Walk"), [&](Draft& draft) {
    return gameplay::walkOf(*test.recording).map([&](Walk walk) {
      walk.id = id;
      draft.selection = {refOf(walk)};
      draft.level.walks.put(std::move(walk));
    });
  });
  if (!kept) return;
  commands_["walk.list"]->trigger();
  selectWalk(id);
  testAll();
}

void WalksPanel::testAll() {
  document_.whenAssetsLoaded([this] { tester_.testAll(); });
}

void WalksPanel::removeSelected() {
  if (const Id* walk = std::get_if<Id>(&selected_)) {
    document_.history().apply(tr("Remove Walk"), [id = *walk](Draft& draft) {
      draft.level.walks.erase(id);
      return Result<>();
    });
    return;
  }
  std::erase_if(playTests_, [&](const PlayTest& test) { return WalkKey(test.number) == selected_; });
  selectWalk({});
}

void WalksPanel::renderSelected() {
  const Id* walk = std::get_if<Id>(&selected_);
  const Result<QString> message = exportWalkFrames(*window(), Level(document_.level()), document_.scene().bake(),
                                                   gameplay::Recording(timeline_->trail()->recording()),
                                                   walk ? QString::fromStdString(*walk) : tr("play-test"));
  if (!message) {
    showMessageBox(this, QMessageBox::Warning, tr("The walk was not rendered."),
                   QString::fromStdString(describeBriefly(message.error())));
  } else if (!message->isEmpty()) {
    status_.post(*message);
  }
}

}  // namespace limen::ui
