// Baking, and a light's handles, in the real window.
#include <QFileInfo>
#include <QMenu>

#include "app/window/bake_controller.h"
#include "editor/tools/light_handles.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/support/light_levels.h"

namespace limen::test {

class LightingTest : public QObject {
  Q_OBJECT

  static bool isBaked(EditorFixture& editor, const Id& object) {
    const SharedBake& shown = editor.document().scene().bake();
    return shown && shown->objects.contains({Kind::object, object});
  }
  static bool bakeAndWait(EditorFixture& editor) {
    editor.choose("light.bake");
    return QTest::qWaitFor([&] { return !editor.child<BakeController>().isBaking(); }, 60000);
  }
  static QPointF knobOf(EditorFixture& editor, LightHandles::Type type) {
    const ToolContext context = editor.viewport().toolContext();
    const LightHandles handles(context);
    return editor.pixelOf(handles.knobs().at(static_cast<std::size_t>(type)).point);
  }

 private slots:
  void aBakeIsShownGoesStaleAndIsKeptBesideTheLevel() {
    EditorFixture editor;
    QVERIFY(editor.open(editor.write("level.yaml", kYardAndCellarLevel)));
    const BakeController& status = editor.child<BakeController>();
    QVERIFY(bakeAndWait(editor));
    QVERIFY(isBaked(editor, "vault") && !status.isVisible() && !editor.document().file().isModified());

    editor.document().select({{Kind::object, "screen"}});
    editor.press("Del");
    QVERIFY(!isBaked(editor, "vault") && isBaked(editor, "rock") && status.isVisible());
    editor.press("Ctrl+Z");
    QVERIFY(isBaked(editor, "vault") && !status.isVisible());

    editor.choose("light.showBake");
    QVERIFY(!isBaked(editor, "rock"));
    editor.choose("light.showBake");
    editor.press("F5");
    QVERIFY(editor.playController().playSession() && isBaked(editor, "vault"));
    editor.playController().stopPlaying();

    QVERIFY(editor.document().file().save(editor.pathOf("copy.yaml")));
    QVERIFY(editor.open(editor.pathOf("level.yaml")));
    QTRY_VERIFY(isBaked(editor, "vault"));
    editor.choose("light.clear");
    QVERIFY(!isBaked(editor, "vault") && !QFileInfo::exists(editor.pathOf("level.bake")));
    QVERIFY(QFile::copy(editor.pathOf("copy.bake"), editor.pathOf("level.bake")));
    QTRY_VERIFY(isBaked(editor, "vault"));
  }

  void theBakeOfUnsavedEditsIsWrittenWithThem() {
    EditorFixture editor;
    QVERIFY(editor.open(editor.write("level.yaml", kYardAndCellarLevel)));
    editor.document().select({{Kind::object, "screen"}});
    editor.press("Del");
    QVERIFY(bakeAndWait(editor));
    QVERIFY(!QFileInfo::exists(editor.pathOf("level.bake")));
    QVERIFY(editor.document().file().save(editor.pathOf("level.yaml")));
    QVERIFY(QFileInfo::exists(editor.pathOf("level.bake")));
  }

  void cancellingABakeLeavesNothing() {
    EditorFixture editor;
    QVERIFY(editor.open(
        editor.write("level.yaml",
                     QString(kYardAndCellarLevel).replace("0.5, quality: draft", "0.1, quality: high").toStdString())));
    editor.choose("light.bake");
    QTRY_VERIFY_WITH_TIMEOUT(isBaked(editor, "vault"), 60000);
    editor.choose("light.cancel");
    QVERIFY(!isBaked(editor, "vault") && !editor.child<BakeController>().isVisible());
    QVERIFY(!QFileInfo::exists(editor.pathOf("level.bake")));
  }

  void aLevelOpensWithADamagedBake() {
    EditorFixture editor;
    editor.write("level.bake", "Limen bake 1\nnonsense");
    QVERIFY(editor.open(editor.write("level.yaml", kYardAndCellarLevel)));
    QTRY_VERIFY(editor.child<BakeController>().isVisible());
    QVERIFY(bakeAndWait(editor));
    QVERIFY(isBaked(editor, "vault") && !editor.child<BakeController>().isVisible());
    QVERIFY(editor.level().objects.contains("vault"));
  }

  void aSpotIsAimedAndSizedByItsKnobs() {
    EditorFixture editor(R"(limen: 1
spaces:
  here:
    objects: {floor: {shape: box, position: [0, -0.5, 0], size: [20, 1, 20]}}
    lights: {spot: {type: spot, position: [0, 3, 0], rotation: [-90, 0, 0]}}
)");
    const std::string before = editor.text();
    const auto spot = [&] { return *editor.level().lights.inOrder().at(0); };
    editor.lookFrom("here", {0, 4, 9}, {0, 1.5, 0});
    editor.document().select({refOf(spot())});
    editor.grabFrame();

    editor.drag(knobOf(editor, LightHandles::Type::angle), editor.pixelOf({3, 0, 0}));
    COMPARE_NEAR(spot().angle, 90, 1);
    editor.drag(knobOf(editor, LightHandles::Type::aim), editor.pixelOf({2, 0, 1}));
    COMPARE_NEAR(-rotationMatrix(spot().rotation)[2], glm::normalize(glm::dvec3(2, -3, 1)), 0.01);
    const QPointF range = knobOf(editor, LightHandles::Type::range);
    editor.drag(range, (range + editor.pixelOf(spot().position)) / 2);
    QVERIFY(spot().range > 2 && spot().range < 5);
    editor.press({"Ctrl+Z", "Ctrl+Z", "Ctrl+Z"});
    QCOMPARE(editor.text(), before);
  }

  void aSampleWithBakeSettingsIsBakedWhenItOpens() {
    EditorFixture editor;
    QMenu samples;
    editor.window().files().fillSamples(samples);
    for (const QString name : {"lamplighter", "corridor"}) {
      const QList<QAction*> actions = samples.actions();
      (*std::ranges::find(actions, QVariant(name), &QAction::data))->trigger();
      QCOMPARE(editor.child<BakeController>().isBaking(), name == "lamplighter");
    }
  }
};

LIMEN_TEST(LightingTest)

}  // namespace limen::test

#include "lighting_test.moc"
