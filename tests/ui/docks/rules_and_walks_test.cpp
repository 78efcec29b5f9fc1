// Rules, the gun and recorded walks, in the real window.
#include <QDir>
#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <QSlider>
#include <QToolButton>
#include <QTreeWidget>

#include "editor/tools/overlays/trail_overlay.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/support/entry_factories.h"
#include "tests/support/rule_levels.h"

namespace limen::test {

class RulesAndWalksTest : public QObject {
  Q_OBJECT

  static QString firstRowOf(EditorFixture& editor, const QString& dock) {
    return editor.listIn(dock).model()->index(0, 1).data().toString();
  }
  static int overlayPixels(EditorFixture& editor, const glm::vec4& color) {
    return pixelsOfColor(editor.grabFrame(), QColor::fromRgbF(color.r, color.g, color.b), 6);
  }
  static std::string relinkingYard() {
    return std::string(kRulesYard) +
           "  swap: {when: {event: enter, volume: porch}, then: [{do: relink, portal: door, to: attic-door}]}\n";
  }

  /// Walks forward in a paused play-test, so that the result does not depend on the frame rate.
  static void playTest(EditorFixture& editor, double seconds) {
    editor.press({"F5", "P"});
    QTest::keyPress(&editor.viewport(), Qt::Key_W);
    for (int tick = 0; tick < seconds * kTicksPerSecond; ++tick) editor.playSession().step();
    QTest::keyRelease(&editor.viewport(), Qt::Key_W);
    editor.press("Esc");
    QTRY_VERIFY(editor.viewState().trail());
  }

 private slots:
  void aRuleIsMadeFromTheSelectionAndPlays() {
    EditorFixture editor(kRulesYard);
    editor.lookFrom("here", {6, 3, 9}, {0, 1, 3});
    editor.document().select({{Kind::volume, "porch"}, {Kind::portal, "door"}, {Kind::portal, "attic-door"}});
    const int before = overlayPixels(editor, colors::kRule);
    editor.press("Ctrl+Alt+R");
    QCOMPARE(firstRowOf(editor, "rulesDock"), QString("When the player enters porch:\u2028relink door ⇄ attic-door"));
    QVERIFY(overlayPixels(editor, colors::kRule) > before + 100);
    editor.viewport().setFocus();
    editor.press("F5");
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.player().space == "attic"; }));
    editor.press("Esc");
    QCOMPARE(editor.portal("door").link, "hall-door");
    editor.press("Ctrl+Z");
    QVERIFY(editor.level().rules.empty());
  }

  void aRuleIsEditedInItsFormAndABadConditionIsRefused() {
    EditorFixture editor(relinkingYard());
    editor.choose("rule.list");
    editor.clickRow("rulesDock", "swap");
    editor.fillField("propertiesDock", "if", "laps > 2");
    const QSignalSpy notices(&editor.window().status(), &StatusMessages::messagePosted);
    editor.fillField("propertiesDock", "if", "laps >");
    QVERIFY(notices.value(0).value(0).toString().contains("needs a number"));
    QCOMPARE(editor.level().rules.find("swap")->condition.text(), "laps > 2");
    for (QAction* action : editor.child<QPushButton>("addAction").menu()->actions()) {
      if (action->text() == "Show a M&essage") action->trigger();
    }
    editor.fillField("propertiesDock", "text", "<b>Hello</b>");
    QCOMPARE(editor.level().rules.find("swap")->then.at(1).as<TextAction>()->text, "<b>Hello</b>");
    editor.press({"Ctrl+Z", "Ctrl+Z"});
    QCOMPARE(editor.level().rules.find("swap")->then.size(), 1U);
  }

  void everyTypeOfActionIsInTheMenuAndAnActionIsDuplicated() {
    EditorFixture editor(relinkingYard());
    editor.document().select({{Kind::rule, "swap"}});
    for (QAction* action : editor.child<QPushButton>("addAction").menu()->actions()) action->trigger();
    const auto actions = [&] { return editor.level().rules.find("swap")->then; };
    const std::size_t count = 1 + findProperty(Kind::action, "do")->choices.size();
    QCOMPARE(actions().size(), count);
    for (QToolButton* button : editor.child<QWidget>("action1").findChildren<QToolButton*>()) {
      if (button->toolTip() == "Duplicate Action") button->click();
    }
    QCOMPARE(actions().size(), count + 1);
    QVERIFY(actions()[1] == actions()[0]);
  }

  void aRuleFollowsARenamedEntry() {
    EditorFixture editor(relinkingYard());
    editor.document().select({{Kind::portal, "attic-door"}});
    editor.fillField("propertiesDock", "id", "loft");
    QCOMPARE(editor.level().rules.find("swap")->then.at(0).as<RelinkAction>()->to, "loft");
  }

  void aPreviewShowsOtherLinksWithoutEditingTheLevel() {
    EditorFixture editor(replaced(relinkingYard(), "  attic:\n", "  attic:\n    sky: '#ff00ff'\n"));
    const std::string text = editor.text();
    editor.choose("view.flat");
    editor.lookFrom("here", {0, 1.6, 3}, {0, 1.6, 0});
    editor.choose("rule.list");
    QCOMPARE(pixelsOfColor(editor.grabFrame(), Qt::magenta), 0);
    editor.clickRow("rulesDock", "swap");
    editor.choose("rule.preview");
    QVERIFY(pixelsOfColor(editor.grabFrame(), Qt::magenta) > 1000);
    QVERIFY(!editor.document().file().isModified());
    QCOMPARE(editor.text(), text);
    editor.choose("rule.endPreview");
    QCOMPARE(pixelsOfColor(editor.grabFrame(), Qt::magenta), 0);
  }

  void theTwoMouseButtonsPlaceTheGunsPortals() {
    EditorFixture editor(kGunRange);
    editor.press("F5");
    const QPointF middle = editor.viewport().rect().center();
    editor.click(middle);
    editor.playSession().turn({90, 0});
    editor.click(middle, {}, Qt::RightButton);
    QVERIFY(editor.holdUntil(Qt::Key_W,
                             [&] { return editor.playSession().simulation().level().portals.contains("orange"); }));
    QCOMPARE(editor.playSession().simulation().level().portals.find("blue")->link, "orange");
    editor.press("Esc");
    QCOMPARE(editor.level().portals.size(), 2U);
  }

  void aPlayTestLeavesATrailToScrubAndPlayOnFrom() {
    EditorFixture editor(relinkingYard());
    editor.choose("walk.list");
    editor.viewport().setFocus();
    playTest(editor, 4);
    editor.lookFrom("here", {1, 3, 9}, {0, 0, 0});
    QVERIFY(overlayPixels(editor, colors::kTrail) > 100);

    auto& slider = editor.child<QSlider>("moment");
    QTest::keyClick(&slider, Qt::Key_PageDown);
    QCOMPARE(editor.camera().space(), "attic");
    QCOMPARE(editor.document().geometry().linkOverrides().at("door"), "attic-door");
    const TrailSample sample = editor.viewState().trail()->sampleAt(slider.value());
    editor.choose("walk.playOn");
    QCOMPARE(editor.player().space, "attic");
    COMPARE_NEAR(editor.player().position, sample.feet, 0.5);
    QVERIFY(editor.playSession().simulation().seconds() >= 2.9);
  }

  void aLongFastForwardShowsProgressAndEscapeCancelsIt() {
    EditorFixture editor(kShedLevel);
    constexpr std::int64_t kHours = 100;
    editor.playController().play(
        PlayOptions{{.script = {{.seconds = kHours * 3600}}}, kHours * 3600 * kTicksPerSecond});
    const PlaySession& session = editor.playSession();
    QVERIFY(session.isCatchingUp());
    QVERIFY(session.notices().at(0).starts_with("Replaying up to that moment"));
    const double reached = session.simulation().seconds();
    editor.press("Space");
    QTRY_VERIFY(session.simulation().seconds() > reached + 1);
    QVERIFY(session.isCatchingUp());
    editor.press("Esc");
    QVERIFY(!editor.playController().playSession());
  }

  void aKeptWalkIsReplayedAfterAnEditAndReportsWhereItDiverges() {
    EditorFixture editor(kShedLevel);
    playTest(editor, 1.5);
    editor.choose("walk.keep");
    QTRY_VERIFY(firstRowOf(editor, "walksDock").startsWith("ends in 'hall'"));
    QVERIFY(editor.document().history().apply("Add", [](Draft& draft) -> Result<> {
      draft.level.objects.put(makeObject("fence", Shape::box, {0, 1, 2}, {6, 2, 0.1}, "yard"));
      return {};
    }));
    QTRY_VERIFY(firstRowOf(editor, "walksDock").contains("in 'yard' at [0, 0, 2.35], against 'fence'"));
    editor.viewport().setFocus();
    editor.press("Ctrl+Z");
    QTRY_VERIFY(firstRowOf(editor, "walksDock").startsWith("ends in 'hall'"));
    editor.press("Ctrl+Z");
    QVERIFY(editor.level().walks.empty());
  }

  void eachDockRemovesOnlyItsOwnKind() {
    EditorFixture editor(kShedLevel);
    playTest(editor, 0.2);
    editor.choose("walk.keep");
    playTest(editor, 0.2);
    editor.document().select({{Kind::space, "hall"}});
    QVERIFY(!editor.window().commands()["rule.delete"]->isEnabled());
    const auto& list = *editor.child<QDockWidget>("walksDock").findChild<QTreeWidget*>();
    QTRY_COMPARE(list.topLevelItemCount(), 3);
    editor.choose("walk.remove");
    QCOMPARE(list.topLevelItemCount(), 2);
    QVERIFY(editor.level().spaces.contains("hall") && editor.level().walks.contains("walk"));
  }

  void aWalkIsRenderedToNumberedImages() {
    EditorFixture editor(kShedLevel);
    playTest(editor, 0.1);
    editor.willChooseFile(editor.pathOf(""));
    editor.choose("walk.render");
    const QStringList images = QDir(editor.pathOf("play-test")).entryList({"*.png"});
    QVERIFY(images.size() >= 4);
    QCOMPARE(images[0], "play-test-0001.png");
    QCOMPARE(QImage(editor.pathOf("play-test/" + images[0])).size(), QSize(1280, 720));
  }
};

LIMEN_TEST(RulesAndWalksTest)

}  // namespace limen::test

#include "rules_and_walks_test.moc"
