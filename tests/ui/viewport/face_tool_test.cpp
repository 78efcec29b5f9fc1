// Painting and aligning faces, and the Materials dock's part in it.
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QSlider>

#include "editor/ui/widgets/thumbnail_grid.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/support/model_files.h"

namespace limen::test {

class FaceToolTest : public QObject {
  Q_OBJECT

  static ThumbnailGrid& showMaterials(EditorFixture& editor) {
    editor.child<QDockWidget>("materialsDock").raise();
    QCoreApplication::processEvents();
    return *editor.child<QDockWidget>("materialsDock").findChild<ThumbnailGrid*>();
  }
  static void chooseMaterial(EditorFixture& editor, const QString& name) {
    ThumbnailGrid& grid = showMaterials(editor);
    grid.setCurrentItem(grid.findItems(name, Qt::MatchExactly).at(0));
    editor.viewport().setFocus();
  }
  static UvAxes selectedMapping(EditorFixture& editor) {
    return mappingInSpaceOf(editor.level(), editor.toolState().selectedFaces().at(0));
  }

 private slots:
  void aTextureRunsOnThroughAPortal() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {0, 2, 5}, {0, 0, 0});
    chooseMaterial(editor, "bricks");
    editor.press("M");
    editor.click(editor.pixelOf({0, 0, 1}), Qt::ShiftModifier);
    editor.click(editor.pixelOf({0, 0, 1}));
    editor.press({"Alt+,", "Alt+Left"});
    const UvAxes lawn = selectedMapping(editor);
    editor.click(editor.pixelOf({4, 0, 0}, {"door"}), Qt::AltModifier);
    QCOMPARE(materialOf(editor.level(), editor.toolState().selectedFaces().at(0)), "bricks");
    const glm::dmat4 warp = warpOf(editor.portal("door"), editor.portal("way-out"));
    for (const glm::dvec3& point : {glm::dvec3(0.5, 0, 0), glm::dvec3(-1, 0, -2)})
      COMPARE_NEAR(selectedMapping(editor).at(transformPoint(warp, point)), lawn.at(point), 1e-5);
  }

  void aTextureFollowsTheDrag() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {6, 1.5, -1}, {0, 1.5, -1});
    editor.press("M");
    editor.click(editor.pixelOf({1.5, 2, -1}));
    const glm::dvec2 grabbed = selectedMapping(editor).at({1.5, 2, -1});
    editor.drag(editor.pixelOf({1.5, 2, -1}), editor.pixelOf({1.5, 2.5, -1.25}));
    COMPARE_NEAR(selectedMapping(editor).at({1.5, 2.5, -1.25}), grabbed, 1e-5);
    for (const auto& [modifier, to] :
         {std::pair(Qt::ShiftModifier, glm::dvec3(1.5, 2.5, -1)), {Qt::AltModifier, glm::dvec3(1.5, 1.5, -1.5)}}) {
      const glm::dvec2 before = selectedMapping(editor).at({1.5, 2, -1});
      editor.drag(editor.pixelOf({1.5, 2, -1}), editor.pixelOf(to), modifier);
      COMPARE_NEAR(selectedMapping(editor).at(to), before, 1e-5);
    }
    editor.press({"Ctrl+Z", "Ctrl+Z", "Ctrl+Z"});
    QCOMPARE(editor.text(), kShedLevel);
  }

  void theEyedropperChoosesTheMaterialOfNewShapes() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {0, 2, 5}, {0, 0, 0});
    editor.press("M");
    editor.click(editor.pixelOf({2.5, 0.5, 0}, {"door"}), Qt::ControlModifier | Qt::ShiftModifier);
    editor.press("2");
    editor.drag(editor.pixelOf({0, 0, 1}), editor.pixelOf({1, 0, 2}));
    QCOMPARE(editor.selectedObject().material(), "red");
  }

  void aBlockoutMaterialStaysCurrentWhenItJoinsTheLevel() {
    EditorFixture editor(kShedLevel);
    for (const QString name : {"tiles", "grass", "bricks"}) {
      chooseMaterial(editor, name);
      for (int box = 0; box < 2; ++box) {
        editor.choose("add.box");
        QCOMPARE(editor.selectedObject().material(), name.toStdString());
      }
    }
  }

  void anAlignmentIsReadAndTypedAsNumbers() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {6, 1.5, -1}, {0, 1.5, -1});
    editor.press("M");
    editor.click(editor.pixelOf({1.5, 2, -1}));
    editor.press("Shift+F");
    const auto field = [&](const char* name) { return &editor.child<QDoubleSpinBox>(name); };
    QVERIFY(field("textureWidth")->isVisible());
    QCOMPARE(glm::dvec2(field("textureWidth")->value(), field("textureHeight")->value()), glm::dvec2(2, 3));
    field("textureWidth")->setValue(0.5);
    const glm::dvec3 metres(selectedMapping(editor).at({1.5, 0, -2}), 1);
    COMPARE_NEAR(glm::dvec2(matrixOf(UvMapping()) * metres), glm::dvec2(4, 1), 1e-5);
    field("textureRotation")->setValue(30);
    QCOMPARE(glm::dvec2(field("textureWidth")->value(), field("textureRotation")->value()), glm::dvec2(0.5, 30));
  }

  void theDockSearchesResizesAndKeepsItsOrder() {
    EditorFixture editor(kShedLevel);
    ThumbnailGrid& grid = showMaterials(editor);
    const auto shownNames = [&] {
      QStringList names;
      for (int row = 0; row < grid.count(); ++row) {
        if (!grid.isRowHidden(row)) names << grid.item(row)->text();
      }
      return names;
    };
    const QStringList all = shownNames();
    editor.document().select({{Kind::object, "shed"}});
    chooseMaterial(editor, "steel");
    editor.choose("material.apply");
    QTRY_VERIFY(editor.level().materials.contains("steel"));
    QCOMPARE(shownNames(), all);
    editor.child<QLineEdit>("materialSearch").setText("BRICK");
    QCOMPARE(shownNames(), QStringList{"bricks"});
    editor.child<QSlider>("thumbnailSize").setValue(120);
    QCOMPARE(grid.iconSize(), QSize(120, 120));
  }

  void aFolderBecomesMaterials() {
    EditorFixture editor(kShedLevel);
    QDir().mkpath(editor.pathOf("art/wood"));
    editor.write("art/tile.png", quartersPng());
    editor.write("art/wood/oak.png", quartersPng());
    showMaterials(editor);
    editor.willChooseFile(editor.pathOf("art"));
    editor.choose("material.folder");
    QTRY_VERIFY(editor.level().materials.contains("tile") && editor.level().materials.contains("oak"));
  }

  void aMaterialIsSelectedAndReplaced() {
    EditorFixture editor(kShedLevel);
    chooseMaterial(editor, "red");
    editor.window().commands()["material.select"]->trigger();
    QCOMPARE(editor.selectedObject().id, "chest");
    editor.whenDialogShows([](QWidget* shown) {
      auto* dialog = qobject_cast<QInputDialog*>(shown);
      if (dialog) dialog->setTextValue("steel");
      if (dialog) dialog->accept();
      return dialog != nullptr;
    });
    editor.window().commands()["material.replace"]->trigger();
    QTRY_COMPARE(editor.object("chest").material(), "steel");
  }
};

LIMEN_TEST(FaceToolTest)

}  // namespace limen::test

#include "face_tool_test.moc"
