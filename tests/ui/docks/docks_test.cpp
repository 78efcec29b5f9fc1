// The Level, Properties and Portals docks, in the real window.
#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QDockWidget>
#include <QLineEdit>
#include <QSignalSpy>

#include "editor/engine/level/properties/properties.h"
#include "editor/ui/docks/portals_panel.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class DocksTest : public QObject {
  Q_OBJECT

 private slots:
  void theLevelDockAddsRenamesDuplicatesAndDeletes() {
    EditorFixture editor(kShedLevel);
    const QAbstractItemModelTester tester(editor.listIn("levelDock").model());
    editor.choose("add.sphere");
    QVERIFY(editor.level().objects.contains("yard-sphere"));
    editor.clickRow("levelDock", "door");
    editor.press("F2");
    editor.enter("gate");
    QTRY_COMPARE(editor.portal("way-out").link, "gate");
    editor.clickRow("levelDock", "hall");
    editor.choose("edit.duplicate");
    QCOMPARE(editor.level().spaces.size(), 3U);
    editor.clickRow("levelDock", "hall");
    editor.press("Del");
    QVERIFY(!editor.level().objects.contains("chest"));
    QCOMPARE(editor.portal("gate").link, "");
    for (int step = 0; step < 4; ++step) editor.press("Ctrl+Z");
    QCOMPARE(editor.text(), kShedLevel);
  }

  void aFieldShowsTheEvaluatedValueAndRevertsARefusedOne() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("levelDock", "door");
    editor.fillField("propertiesDock", "mask_id", "70+7");
    const auto* field = editor.child<QWidget>("mask_id").findChild<QLineEdit*>();
    QCOMPARE(field->text(), "77");
    editor.fillField("propertiesDock", "mask_id", "300");
    QCOMPARE(editor.portal("door").maskId, 77);
    QCOMPARE(field->text(), "77");
    QCOMPARE(editor.document().history().count(), 1);
  }

  void everyPropertyOfTheSelectionIsShown() {
    EditorFixture editor(kShedLevel);
    editor.choose("add.light");
    const Ref light = editor.selection()[0];
    const auto* dock = editor.window().findChild<QDockWidget*>("propertiesDock");
    for (const Ref& ref : {Ref{Kind::object, "walls"}, Ref{Kind::portal, "door"}, Ref{Kind::space, "hall"},
                           Ref{Kind::material, "red"}, light, Ref()}) {
      editor.document().select({ref});
      QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
      QCoreApplication::processEvents();
      for (const Property& property : propertiesOf(ref.kind)) {
        const auto* holder = property.key.starts_with("recursion.") ? &editor.child<QDockWidget>("budgetDock") : dock;
        const auto* row = holder->findChild<QWidget*>(QString::fromStdString(property.key));
        QCOMPARE(row == nullptr, property.isHiddenInForm);
        if (!row) continue;
        QVERIFY2(row->isVisible() == property.applies(*findEntry(editor.level(), ref)), property.key.c_str());
      }
    }
  }

  void typingAppliesAtOnceAndIsOneUndoStep() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("levelDock", "shed");
    const QSignalSpy changes(&editor.document(), &Document::changed);
    editor.fillField("propertiesDock", "size", "2*(1,5+1)");
    QCOMPARE(editor.object("shed").size(), glm::dvec3(5, 3, 2));
    QVERIFY(changes.count() > 1);
    QCOMPARE(editor.document().history().count(), 1);
  }

  void aRefusedValueChangesNothingAndSaysWhy() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("levelDock", "shed");
    const QSignalSpy notices(&editor.window().status(), &StatusMessages::messagePosted);
    editor.fillField("propertiesDock", "size", "-1");
    editor.fillField("propertiesDock", "id", "chest");
    QCOMPARE(notices.count(), 2);
    QCOMPARE(editor.text(), kShedLevel);
  }

  void sharedPropertiesAreEditedTogether() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("levelDock", "shed");
    editor.clickRow("levelDock", "chest", Qt::ControlModifier);
    editor.fillField("propertiesDock", "size", "4", 1);
    QCOMPARE(editor.object("shed").size(), glm::dvec3(3, 4, 2));
    QCOMPARE(editor.object("chest").size(), glm::dvec3(1, 4, 1));
  }

  void thePortalsDockUnlinksAndLinksPortals() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("portalsDock", "door");
    editor.choose("portal.oneWay");
    QCOMPARE(editor.portal("door").link, "way-out");
    QCOMPARE(editor.portal("way-out").link, "");
    editor.choose("portal.unlink");
    QCOMPARE(editor.portal("door").link, "");
    editor.clickRow("portalsDock", "Loose ends");
    editor.choose("portal.link");
    QCOMPARE(editor.portal("door").link, "way-out");
    QCOMPARE(editor.portal("way-out").link, "door");

    editor.clickRow("portalsDock", "door");
    editor.choose("portal.goToOther");
    QCOMPARE(editor.camera().space(), "hall");
    editor.clickRow("portalsDock", "door");
    editor.choose("portal.goTo");
    QCOMPARE(editor.camera().space(), "yard");
  }

  void thePortalsDockSetsMaskIds() {
    EditorFixture editor(kShedLevel);
    editor.clickRow("portalsDock", "door", {}, PortalsPanel::kMask);
    QAbstractItemView& list = editor.listIn("portalsDock");
    QTest::mouseDClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(list.currentIndex()).center());
    editor.enter("42");
    QTRY_COMPARE(editor.portal("door").maskId, 42);
    editor.choose("portal.assignMasks");
    QCOMPARE(editor.portal("door").maskId, 42);
    QVERIFY(editor.portal("way-out").maskId);
  }
};

LIMEN_TEST(DocksTest)

}  // namespace limen::test

#include "docks_test.moc"
