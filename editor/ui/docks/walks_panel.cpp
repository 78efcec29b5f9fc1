#include "editor/ui/docks/walks_panel.h"

#include <QProgressBar>
#include <QScrollBar>
#include <QVBoxLayout>

#include "editor/edits/naming.h"
#include "editor/tools/overlays/trail_overlay.h"
#include "editor/ui/actions/command_registry.h"
#include "editor/ui/dialogs/render_walk_dialog.h"
#include "editor/ui/docks/problems_panel.h"
#include "editor/ui/docks/walk_timeline.h"
#include "editor/ui/widgets/icons.h"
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
      viewState_(viewState),
      playController_(playController),
      status_(status),
      commands_(commands),
      tester_(document),
      list_(new ReportList<QTreeWidget>),
      progress_(new QProgressBar),
      scrubber_(new WalkTimeline(document, viewState, playController, commands)) {
  list_->setHeaderLabels({tr("Walk"), tr("How it goes")});
  list_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
  list_->setWordWrap(true);
  list_->setUniformRowHeights(false);
  list_->setPlaceholder(tr("Each play-test is recorded here. Keep one, and it is replayed after every edit."));
  setFocusProxy(list_);
  progress_->setTextVisible(false);
  progress_->setFixedHeight(4);
  progress_->hide();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(list_, 1);
  layout->addWidget(progress_);
  layout->addWidget(scrubber_);
  addCommands();

  connect(&playController, &PlayController::recorded, this, &WalksPanel::take);
  connect(&tester_, &WalkTester::progressed, progress_, &QProgressBar::setValue);
  connect(&tester_, &WalkTester::reported, this, [this] {
    relist();
    if (std::holds_alternative<Id>(chosen_)) showChosenTrail(true);
  });
  connect(&document, &Document::changed, this, [this](const Changes& changes) {
    if (ofKind(changes, Kind::walk).empty()) return;
    const Selection selected = ofKind(document_.selection(), Kind::walk);
    const Id* walk = std::get_if<Id>(&chosen_);
    const bool isGone = walk && !document_.level().walks.contains(*walk);
    // Choosing may end a preview, which is a change of its own.
    if (isGone) chosen_ = selected.empty() ? Choice() : Choice(selected[0].key);
    if (isGone && selected.empty()) scrubber_->setTrail(nullptr, true);
    relist();
  });
  connect(&document, &Document::replaced, this, [this] {
    playTests_.clear();
    playTestCount_ = 0;
    choose({});
  });
  connect(list_, &QTreeWidget::itemClicked, this, &WalksPanel::pick);
  connect(list_, &QTreeWidget::itemActivated, this, &WalksPanel::pick);
}

void WalksPanel::addCommands() {
  commands_.add({.id = "walk.keep",
                 .text = tr("&Keep Walk"),
                 .icon = "pin-angle",
                 .help = tr("Keeps the chosen play-test with the level, to be replayed as a test."),
                 .run = [this] { keep(); },
                 .enabled = [this] { return chosenPlayTest() != nullptr; }});
  commands_.add({.id = "walk.remove",
                 .text = tr("Remo&ve Walk"),
                 .icon = "trash3",
                 .help = tr("Deletes the chosen walk from the level, or forgets the chosen play-test."),
                 .run = [this] { removeChosen(); },
                 .enabled = [this] { return chosen_ != Choice(); }});
  commands_.add({.id = "walk.test",
                 .text = tr("T&est All Walks"),
                 .icon = "check2-all",
                 .shortcut = "Ctrl+Shift+T",
                 .help = tr("Replays the kept walks, and says where one goes astray. Again, it cancels that."),
                 .run =
                     [this] {
                       commands_["walk.list"]->trigger();
                       tester_.isTesting() ? tester_.cancel() : testAll();
                     },
                 .enabled = [this] { return !document_.level().walks.empty(); },
                 .checked = [this] { return tester_.isTesting(); }});
  commands_.add({.id = "walk.render",
                 .text = tr("Ren&der to Pictures…"),
                 .icon = "film",
                 .help = tr("Draws the chosen walk as numbered pictures, thirty to a second."),
                 .run = [this] { document_.whenAssetsLoaded([this] { renderChosen(); }); },
                 .enabled = [this] { return scrubber_->trail() != nullptr; }});
}

void WalksPanel::take(const std::shared_ptr<const gameplay::Recording>& recording) {
  playTests_.insert(playTests_.begin(), {++playTestCount_, recording});
  playTests_.resize(std::min(playTests_.size(), kMaxPlayTests));
  // Later, since an edit may be what stopped the play, and may still be under way.
  QMetaObject::invokeMethod(
      this,
      [this, number = playTestCount_] {
        if (!playController_.playSession()) choose(number);
        relist();
      },
      Qt::QueuedConnection);
}

void WalksPanel::relist() {
  const int scroll = list_->verticalScrollBar()->value();
  list_->clear();
  rows_.clear();
  const auto add = [&](const Choice& choice, const QString& name, const QIcon& picture, const QString& text) {
    auto* row = new QTreeWidgetItem(list_, {name, text});
    row->setIcon(0, picture);
    row->setToolTip(1, plainTip(text));
    rows_.push_back(choice);
    if (choice == chosen_) list_->setCurrentItem(row);
  };
  for (const Walk* walk : document_.level().walks.inOrder()) {
    const QString name = QString::fromStdString(walk->id);
    if (const auto report = tester_.reportOn(walk->id)) {
      add(walk->id, name, report->passes ? icon("check2") : iconOf(checks::Severity::error),
          QString::fromStdString(report->words)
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

const WalksPanel::PlayTest* WalksPanel::chosenPlayTest() const {
  const auto test =
      std::ranges::find_if(playTests_, [&](const PlayTest& one) { return Choice(one.number) == chosen_; });
  return test == playTests_.end() ? nullptr : &*test;
}

void WalksPanel::choose(const Choice& choice) {
  chosen_ = choice;
  showChosenTrail(false);
  relist();
}

void WalksPanel::showChosenTrail(bool keepsMoment) {
  const Id* id = std::get_if<Id>(&chosen_);
  const Walk* walk = id ? document_.level().walks.find(*id) : nullptr;
  std::shared_ptr<const tools::Trail> trail;
  if (const PlayTest* test = chosenPlayTest()) {
    trail = std::make_shared<const tools::Trail>(test->recording);
  } else if (const auto report = walk ? tester_.reportOn(walk->id) : nullptr) {
    trail = std::make_shared<const tools::Trail>(std::shared_ptr<const gameplay::Recording>(report, &report->replay),
                                                 report->passes ? std::vector<Waypoint>() : walk->trail);
  } else if (walk && keepsMoment) {
    return;
  }
  scrubber_->setTrail(std::move(trail), keepsMoment && scrubber_->trail());
}

void WalksPanel::pick(QTreeWidgetItem* row) {
  // The list is made again, which must not happen under the click.
  QMetaObject::invokeMethod(
      this,
      [this, choice = rows_.at(list_->indexOfTopLevelItem(row))] {
        if (playController_.playSession()) return;
        choose(choice);
        const Id* walk = std::get_if<Id>(&choice);
        document_.select(walk ? Selection{{Kind::walk, *walk}} : Selection());
        if (const auto report = walk ? tester_.reportOn(*walk) : nullptr; report && report->astrayAt) {
          scrubber_->goTo(std::max<std::int64_t>(0, *report->astrayAt - kTicksPerSecond));
        }
      },
      Qt::QueuedConnection);
}

void WalksPanel::keep() {
  const PlayTest test = *chosenPlayTest();
  Document& document = document_;
  const Id id = freshId(document.level(), Kind::walk, "walk");
  const Result<> kept = document.history().apply(tr("Keep Walk"), [&](Draft& draft) {
    return gameplay::walkOf(*test.recording).map([&](Walk walk) {
      walk.id = id;
      draft.selection = {refOf(walk)};
      draft.level.walks.put(std::move(walk));
    });
  });
  if (!kept) return;
  commands_["walk.list"]->trigger();
  choose(id);
  testAll();
}

void WalksPanel::testAll() {
  document_.whenAssetsLoaded([this] { tester_.testAll(); });
}

void WalksPanel::removeChosen() {
  if (const Id* walk = std::get_if<Id>(&chosen_)) {
    document_.history().apply(tr("Remove Walk"), [id = *walk](Draft& draft) {
      draft.level.walks.erase(id);
      return Result<>();
    });
    return;
  }
  std::erase_if(playTests_, [&](const PlayTest& test) { return Choice(test.number) == chosen_; });
  choose({});
}

void WalksPanel::renderChosen() {
  const Id* walk = std::get_if<Id>(&chosen_);
  const Result<QString> done =
      renderWalk(*window(), Level(document_.level()), gameplay::Recording(scrubber_->trail()->recording()),
                 walk ? QString::fromStdString(*walk) : tr("play-test"));
  if (!done) {
    showMessageBox(this, QMessageBox::Warning, tr("The walk was not rendered."),
                   QString::fromStdString(describeBriefly(done.error())));
  } else if (!done->isEmpty()) {
    emit status_.noticed(*done);
  }
}

}  // namespace limen::ui
