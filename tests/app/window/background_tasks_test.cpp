// Changes that are compiled in the background, behind a dialog that can cancel them.
#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QSignalSpy>
#include <QStatusBar>
#include <QWindow>

#include "editor/edits/transform/transform.h"
#include "editor/io/yaml/level_file.h"
#include "editor/ui/widgets/banner.h"
#include "editor/ui/widgets/drag_progress.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/support/entry_factories.h"

namespace limen::test {
namespace {

const Ref kSlab{Kind::object, "slab"};

/// A floor with enough round holes to make CSG slow, and a crate on it.
Level floorWithHoles() {
  Level level = readLevel("limen: 1\nspaces: {yard: {}}", "yard")->level;
  const auto put = [&](const Id& id, Shape shape, const glm::dvec3& position, const glm::dvec3& size) {
    Object object = makeObject(id, shape, position, size, "yard");
    object.edit().cut = shape == Shape::cylinder;
    level.objects.put(object);
  };
  put("slab", Shape::box, {0, -0.5, 0}, {40, 1, 40});
  put("crate", Shape::box, {0, 0.5, 16}, {1, 1, 1});
  for (int row = 0; row < 12; ++row) {
    for (int column = 0; column < 12; ++column)
      put("hole-" + std::to_string(12 * row + column), Shape::cylinder, {2 * row - 11, -0.5, 2 * column - 11},
          {1, 3, 1});
  }
  return level;
}

}  // namespace

class BackgroundTasksTest : public QObject {
  Q_OBJECT

  /// Runs every task in the background, skips `skipped` tasks, and answers the next one's progress dialog. An edit of
  /// many entries is one task, and compiling its result is another.
  void answerWith(int skipped, const std::function<void(QProgressDialog&)>& answer) {
    TaskRunner& tasks = editor_->document().tasks();
    tasks.setBlockingTime({});
    disconnect(answerConnection_);
    answerConnection_ = connect(&tasks, &TaskRunner::started, this, [this, skipped, answer]() mutable {
      if (skipped-- != 0) return;
      auto& dialog = editor_->child<QProgressDialog>();
      dialogs_ << dialog.labelText();
      answer(dialog);
    });
  }
  void willCancel(int skipped = 0) {
    answerWith(skipped, [](QProgressDialog& dialog) { dialog.findChild<QPushButton*>()->click(); });
  }
  void willWait(int skipped = 0) {
    answerWith(skipped, [](QProgressDialog& /*dialog*/) {});
  }

  const Object& slab() const { return editor_->object("slab"); }
  Draft withSlabRaised(double height) const {
    Draft draft{editor_->document().preview().committedLevel(), editor_->selection()};
    transform(draft.level, kSlab, translation({0, height, 0}));
    return draft;
  }
  /// The number of pixels that differ from a frame of the same level compiled from scratch.
  int stalePixels() {
    editor_->document().select({});
    const QImage incremental = editor_->grabFrame();
    editor_->document().file().replace(Level(editor_->level()));
    resetCamera();
    return differingPixels(incremental, editor_->grabFrame());
  }
  void resetCamera() { editor_->lookFrom("yard", {0, 6, 22}, {0, 0, 10}); }

  std::unique_ptr<EditorFixture> editor_;
  QStringList dialogs_;
  QMetaObject::Connection answerConnection_;

 private slots:
  void init() {
    editor_ = std::make_unique<EditorFixture>(writeLevel(floorWithHoles()));
    dialogs_.clear();
    resetCamera();
    editor_->document().select({kSlab});
  }
  void cleanup() { editor_.reset(); }

  void onlyChangesToManyCutsOrManyEntriesAreSlow() {
    const Level level = floorWithHoles();
    const CompiledLevel compiled(level);
    const auto isSlow = [&](const Id& id, const std::function<void(Object&)>& change) {
      Level changed = level;
      changed.objects.edit(id, change);
      return compiled.isSlowToUpdate({level, changed});
    };
    const auto raise = [](Object& object) { object.position.y += 0.1; };
    QVERIFY(isSlow("slab", raise));
    QVERIFY(isSlow("hole-7", raise));
    QVERIFY(isSlow("crate", [](Object& crate) { crate.edit().size = {60, 1, 60}; }));
    QVERIFY(!isSlow("crate", raise));
    QVERIFY(!isSlow("slab", [](Object& slab) { slab.edit().material = "stone"; }));
    QVERIFY(!isSlow("hole-7", [](Object& hole) { hole.locked = true; }));
    QVERIFY(isSlow("slab", [](Object& slab) { slab.position.y = 50; }));
    QVERIFY(CompiledLevel().isSlowToUpdate({{}, level}));
    Level withManyCrates = level;
    for (Object crate = *level.objects.find("crate");
         withManyCrates.objects.size() <= level.objects.size() + kSlowEntryCount;) {
      crate.id = "crate-" + std::to_string(withManyCrates.objects.size());
      withManyCrates.objects.put(crate);
    }
    QVERIFY(compiled.isSlowToUpdate({level, withManyCrates}));
  }

  void aChangeThatKeepsTheShapeReusesTheCsgResult() {
    Level level = floorWithHoles();
    Geometry geometry(level);
    const auto currentCsg = [&] { return geometry.csgOf(*geometry.level().objects.find("slab")); };
    const auto csg = currentCsg();
    level.objects.edit("slab", [](Object& slab) { slab.hidden = true; });
    level.objects.edit("hole-3", [](Object& hole) { hole.locked = true; });
    geometry.update(level);
    QCOMPARE(currentCsg(), csg);
    level.objects.edit("hole-3", [](Object& hole) { hole.edit().cut = false; });
    geometry.update(level);
    QVERIFY(currentCsg()->surface.size() < csg->surface.size());
  }

  void csgStopsOnRequest() {
    const Level level = floorWithHoles();
    std::stop_source stop;
    stop.request_stop();
    QVERIFY(Geometry(level).csgOf(*level.objects.find("slab"), stop.get_token())->surface.empty());
  }

  void anEditIsCancelledInEitherPhase() {
    const std::string before = editor_->text();
    const QImage image = editor_->grabFrame();
    for (const int phase : {0, 1}) {
      willCancel(phase);
      editor_->press("Ctrl+PgUp");
      QCOMPARE(editor_->text(), before);
      QVERIFY(editor_->window().statusBar()->currentMessage().startsWith("Cancelled"));
    }
    QCOMPARE(dialogs_, QStringList({"Nudge Up…", "Nudge Up…"}));
    QCOMPARE(editor_->document().history().count(), 0);
    QCOMPARE(differingPixels(image, editor_->grabFrame()), 0);
  }

  void undoAndRedoAreWaitedForOrCancelled() {
    willWait(1);
    editor_->press("Ctrl+PgUp");
    const double raised = slab().position.y;
    QVERIFY(raised > -0.5);
    willCancel();
    editor_->press("Ctrl+Z");
    QCOMPARE(slab().position.y, raised);
    willWait();
    editor_->press("Ctrl+Z");
    QCOMPARE(slab().position.y, -0.5);
    QVERIFY(!editor_->document().file().isModified());
    willWait();
    editor_->press("Ctrl+Y");
    QCOMPARE(slab().position.y, raised);
    QCOMPARE(dialogs_, QStringList({"Nudge Up…", "Undo Nudge Up…", "Undo Nudge Up…", "Redo Nudge Up…"}));
    QCOMPARE(stalePixels(), 0);
  }

  void aSlowValueIsAppliedOnceOnEnter() {
    willWait(1);
    editor_->fillField("propertiesDock", "size", "36.5");
    QCOMPARE(slab().size().x, 36.5);
    QCOMPARE(dialogs_, QStringList{"Change Size…"});
    editor_->document().history().undo();
    QCOMPARE(slab().size().x, 40);
    QVERIFY(!editor_->document().history().canUndo());
  }

  void aCancelledValueIsRevertedInItsField() {
    willCancel(1);
    editor_->fillField("propertiesDock", "position", "2");
    QCOMPARE(slab().position.x, 0);
    QCOMPARE(editor_->child<QWidget>("position").findChild<QLineEdit*>()->text(), "0");
  }

  void aValueThatBecomesSlowWhileTypedIsOneUndoStepOrNone() {
    editor_->document().select({{Kind::object, "crate"}});
    const auto depth = [&] { return editor_->object("crate").size().z; };
    editor_->fillField("propertiesDock", "size", "30");
    editor_->fillField("propertiesDock", "position", "0", 1);
    const int steps = editor_->document().history().count();
    willCancel(1);
    editor_->fillField("propertiesDock", "size", "60", 2);
    QCOMPARE(depth(), 1);
    QCOMPARE(editor_->document().history().count(), steps);
    willWait(1);
    editor_->window().activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&editor_->window()));
    editor_->fillField("propertiesDock", "size", "60", 2);
    QCOMPARE(depth(), 60);
    QCOMPARE(dialogs_.size(), 2);
    QCOMPARE(editor_->document().history().count(), steps + 1);
  }

  void aCommandFirstCommitsTheSlowValueBeingTyped() {
    const auto typeWidth = [&](const QString& width) {
      QLineEdit& field = *editor_->child<QWidget>("size").findChild<QLineEdit*>();
      field.setFocus();
      field.selectAll();
      QTest::keyClicks(&field, width);
    };
    willWait();
    typeWidth("36");
    QCOMPARE(slab().size().x, 40);
    QVERIFY(editor_->window().statusBar()->currentMessage().contains("waits for Enter"));
    editor_->press("Ctrl+S");
    QCOMPARE(loadLevel(editor_->pathOf("level.yaml").toStdString())->level.objects.find("slab")->size().x, 36);
    typeWidth("38");
    editor_->press("Ctrl+Alt+R");
    QUndoStack& history = editor_->document().history();
    QCOMPARE(history.undoText(), "Add Rule");
    history.undo();
    QCOMPARE(slab().size().x, 38);
    QVERIFY(editor_->level().rules.empty());
  }

  void aRenameDuringATaskIsAppliedAfterIt() {
    QAbstractItemModel& rows = *editor_->listIn("levelDock").model();
    QVERIFY(rows.setData(rows.match(rows.index(0, 0), Qt::DisplayRole, "crate", 1, Qt::MatchRecursive)[0], "chest"));
    willWait(1);
    editor_->window().commands()["nudge.up"]->trigger();
    QTRY_VERIFY(editor_->level().objects.contains("chest"));
    QVERIFY(slab().position.y > -0.5);
  }

  void otherEditsAreRejectedDuringATask() {
    answerWith(1, [this](QProgressDialog& /*dialog*/) {
      QVERIFY(!editor_->document().history().apply("Remove", [](Draft& draft) -> Result<> {
        draft.level.objects.erase("crate");
        return {};
      }));
    });
    editor_->press("Ctrl+PgUp");
    QCOMPARE(dialogs_.size(), 1);
    QCOMPARE(editor_->document().history().count(), 1);
    QVERIFY(editor_->level().objects.contains("crate"));
  }

  void aCancelledCutLeavesTheClipboard() {
    QApplication::clipboard()->setText("earlier");
    willCancel();
    editor_->press("Ctrl+X");
    QCOMPARE(dialogs_, QStringList{"Cut…"});
    QVERIFY(editor_->level().objects.contains("slab"));
    QCOMPARE(QApplication::clipboard()->text(), "earlier");
  }

  void aCancelledReloadIsOfferedAgain() {
    willCancel(1);
    editor_->write("level.yaml", writeLevel(withSlabRaised(0.25).level));
    auto& banner = editor_->child<Banner>("fileBanner");
    QTRY_VERIFY(banner.isVisible());
    QCOMPARE(slab().position.y, -0.5);
    QCOMPARE(editor_->document().file().checkFileState(), DocumentFile::FileState::changed);
    willWait();
    banner.findChild<QPushButton*>()->click();
    editor_->finishTasks();
    QCOMPARE(slab().position.y, -0.25);
    QCOMPARE(editor_->document().file().checkFileState(), DocumentFile::FileState::unchanged);
    QVERIFY(!editor_->document().file().isModified());
  }

  void aSlowChangeEndsPlayAndKeepsIsolation() {
    editor_->press("I");
    editor_->press("F5");
    editor_->document().history().restore("Raise", withSlabRaised(0.25).level, [] {});
    QVERIFY(!editor_->playController().playSession());
    const LevelScene& scene = editor_->document().scene();
    QCOMPARE(scene.scene().spaces[scene.spaceIndex("yard")].instances.size(), 1);
    willCancel();
    editor_->press("I");
    QVERIFY(editor_->viewState().isIsolating());
    QVERIFY(editor_->window().commands()["edit.isolate"]->isChecked());
  }

  void aSlowDragShowsItsLatestStepOnceItIsCompiled() {
    Document& document = editor_->document();
    const QSignalSpy changes(&document, &Document::changed);
    for (const double height : {0.125, 0.25, 0.375}) QVERIFY(document.preview().show(withSlabRaised(height)));
    QCOMPARE(slab().position.y, -0.5);
    QTRY_COMPARE_WITH_TIMEOUT(slab().position.y, -0.125, 60000);
    QCOMPARE(changes.size(), 2);
    QVERIFY(document.preview().show(withSlabRaised(0.25)));
    document.preview().cancel();
    QCOMPARE(slab().position.y, -0.5);
    QVERIFY(!document.file().isModified());
    QCOMPARE(stalePixels(), 0);
  }

  void aSlowDragIsWaitedForAtItsEnd() {
    const auto dragSlab = [this] {
      editor_->document().select({kSlab});
      editor_->drag(editor_->pixelOf({2, 0, 14}), editor_->pixelOf({4, 0, 14}));
    };
    willCancel();
    dragSlab();
    QCOMPARE(slab().position.x, 0);
    QVERIFY(!editor_->document().preview().isActive());
    QCOMPARE(editor_->document().history().count(), 0);
    willWait();
    dragSlab();
    QCOMPARE(slab().position.x, 2);
    QCOMPARE(dialogs_.size(), 2);
    QCOMPARE(editor_->document().history().count(), 1);
    QVERIFY(editor_->window().commands()["edit.repeat"]->isEnabled());
    QCOMPARE(stalePixels(), 0);
  }

  void anEscBeforeTheDialogCancelsAndOtherKeysDoNothing() {
    editor_->document().tasks().setBlockingTime({});
    editor_->window().commands()["nudge.up"]->trigger();
    QTest::keyClick(editor_->window().windowHandle(), Qt::Key_Delete);
    QVERIFY(editor_->document().tasks().isRunning());
    QTest::keyClick(editor_->window().windowHandle(), Qt::Key_Escape);
    QVERIFY(!editor_->document().tasks().isRunning());
    QCOMPARE(editor_->selection(), Selection{kSlab});
    QCOMPARE(editor_->document().history().count(), 0);
  }

  void aTaskKnownToBeLongDoesNotBlock() {
    TaskRunner& tasks = editor_->document().tasks();
    int result = 0;
    tasks.run(
        {.followUpTime = std::chrono::hours(2)}, [](const JobContext&) { return 7; },
        [&](int value) { result = value; });
    QCOMPARE(result, 0);
    QTRY_COMPARE(result, 7);
  }

  void aWindowThatSavesSlowlyClosesOnceItHasSaved() {
    editor_->press("Ctrl+PgUp");
    willWait();
    editor_->willAnswer(QMessageBox::Save);
    QVERIFY(!editor_->window().close());
    QTRY_VERIFY(editor_->window().isHidden());
    QVERIFY(loadLevel(editor_->pathOf("level.yaml").toStdString())->level.objects.find("slab")->position.y > -0.5);
  }

  void aModifierThatChangesNothingDrawsNoFrame() {
    editor_->mouseMove(QPointF(5, 5));
    editor_->viewport().setFocus();
    editor_->grabFrame();
    QCoreApplication::processEvents();
    const QSignalSpy frames(&editor_->viewState(), &ViewState::frameDrawn);
    QTest::keyClick(&editor_->viewport(), Qt::Key_Control);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
    QCOMPARE(frames.size(), 0);
  }

  void theStatusBarShowsALaggingDrag() {
    auto& progress = editor_->child<DragProgress>();
    emit editor_->document().preview().compilingChanged(true);
    QVERIFY(progress.isHidden());
    QTRY_VERIFY(progress.isVisible());
    emit editor_->document().preview().compilingChanged(false);
    QTRY_VERIFY(progress.isHidden());
  }

  void aPressWhoseReleaseWasLostStartsNothing() {
    const QPointF crate = editor_->pixelOf({0, 0.5, 16.5});
    QMouseEvent press(QEvent::MouseButtonPress, crate, crate, Qt::LeftButton, Qt::LeftButton, {});
    QApplication::sendEvent(&editor_->viewport(), &press);
    editor_->mouseMove(crate + QPointF(80, 0));
    QVERIFY(!editor_->document().preview().isActive());
    const glm::dvec3 forward = editor_->camera().forward();
    QMouseEvent rightPress(QEvent::MouseButtonPress, crate, crate, Qt::RightButton, Qt::RightButton, {});
    QApplication::sendEvent(&editor_->viewport(), &rightPress);
    editor_->mouseMove(crate + QPointF(80, 0));
    QCOMPARE(editor_->camera().forward(), forward);
  }
};

LIMEN_TEST(BackgroundTasksTest)

}  // namespace limen::test

#include "background_tasks_test.moc"
