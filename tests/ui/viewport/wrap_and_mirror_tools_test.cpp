// Wrapping a space, laying a mirror, and building on copies and in reflections, in the real window.
#include "editor/edits/templates/templates.h"
#include "editor/io/yaml/level_file.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class WrapAndMirrorToolsTest : public QObject {
  Q_OBJECT

  static constexpr const char* kTerrace = R"(limen: 1
spaces:
  main:
    objects:
      terrace: {shape: box, position: [0, -0.5, 0], size: [8, 1, 8]}
      post: {shape: box, position: [-2, 1, 0], size: [1, 2, 1]}
)";

 private slots:
  void theCellsFacesAreClickedAndDragged() {
    EditorFixture editor(kTerrace);
    const std::string before = editor.text();
    const auto wrap = [&] { return editor.level().spaces.find("main")->wrap.value_or(Wrap()); };
    editor.lookFrom("main", {1, 8, 14}, {0, 0, 0});
    editor.choose("tool.wrap");
    editor.click(editor.pixelOf({4, 0, 0}));
    QCOMPARE(wrap().size, glm::dvec3(8, 0, 0));
    editor.drag(editor.pixelOf({4, 0, 0}), editor.pixelOf({6, 0, 0}));
    QCOMPARE(wrap().size, glm::dvec3(12, 0, 0));
    editor.drag(editor.pixelOf({6, 0, 0}), editor.pixelOf({6, 2, 0}), Qt::ShiftModifier);
    QCOMPARE(wrap().offset, glm::dvec3(0, 2, 0));
    editor.press({"Ctrl+Z", "Ctrl+Z", "Ctrl+Z"});
    QCOMPARE(editor.text(), before);
  }

  void anyCopyIsPickedAndBuiltOn() {
    EditorFixture editor(replaced(kTerrace, "    objects:", "    wrap: {size: [12, 0, 0]}\n    objects:"));
    editor.lookFrom("main", {2, 8, 10}, {12, 0, 0});
    editor.click(editor.pixelOf({10, 2, 0}));
    QCOMPARE(editor.selectedObject().id, "post");
    editor.press("2");
    editor.drag(editor.pixelOf({12, 0, 1}), editor.pixelOf({14, 0, 3}));
    QCOMPARE(editor.selectedObject().position.x, 1);
    QCOMPARE(editor.selectedObject().position.z, 2);
  }

  void aMirrorIsLaidAndThenBuiltIn() {
    EditorFixture editor(writeLevel(roomLevel()));
    editor.lookFrom("main", {0, 3.5, -1}, {0, 1.5, -8});
    editor.press("Shift+P");
    editor.drag(editor.pixelOf({-3, 0, -8}), editor.pixelOf({3, 3.5, -8}));
    QVERIFY(editor.selectedPortal().isMirror);
    // The mirror is at z = -8, so the image of z = -6 is at z = -10.
    editor.press("2");
    editor.drag(editor.pixelOf({0, 0, -10}), editor.pixelOf({1, 0, -11}));
    const Object box = editor.selectedObject();
    QCOMPARE(glm::dvec2(box.position.x, box.position.z), glm::dvec2(0.5, -5.5));
    QCOMPARE(box.rotation, glm::dvec3(0));
    editor.press({"Esc", "Esc"});
    editor.document().select({});
    editor.lookFrom("main", {-3, 3, -4.5}, {0, 1, -9});
    editor.click(editor.pixelOf({0.5, 0.3, -10}));
    QCOMPARE(editor.selectedObject().id, box.id);
  }

  void typingOneComponentOfAVolumesGravityLeavesTheOthersZero() {
    EditorFixture editor(std::string(kTerrace) + "    volumes: {updraft: {}}\n");
    editor.document().select({{Kind::volume, "updraft"}});
    editor.fillField("propertiesDock", "gravity", "9.8", 1);
    QVERIFY(editor.level().volumes.find("updraft")->gravity == glm::dvec3(0, 9.8, 0));
  }

  void aPortalThatBecomesAMirrorLetsGoOfItsExit() {
    EditorFixture editor(kShedLevel);
    const Portal before = editor.portal("door");
    editor.document().select({{Kind::portal, "door"}});
    editor.choose("portal.mirror");
    QVERIFY(editor.portal("door").isMirror);
    QCOMPARE(editor.portal("way-out").link, "");
    editor.document().select({{Kind::portal, "door"}, {Kind::portal, "way-out"}});
    editor.press("Ctrl+L");
    QVERIFY(editor.portal("door") == before);
  }
};

LIMEN_TEST(WrapAndMirrorToolsTest)

}  // namespace limen::test

#include "wrap_and_mirror_tools_test.moc"
