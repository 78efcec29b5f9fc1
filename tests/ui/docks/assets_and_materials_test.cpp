// Models and materials in the window: drag and drop, their docks, and asset files that change or go missing.
#include <QDockWidget>
#include <QLabel>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>

#include "editor/engine/geometry/shapes.h"
#include "editor/ui/widgets/banner.h"
#include "editor/ui/widgets/thumbnail_grid.h"
#include "tests/app/window/editor_fixture.h"
#include "tests/support/model_files.h"

namespace limen::test {

class AssetsAndMaterialsTest : public QObject {
  Q_OBJECT

  static ThumbnailGrid& raiseDock(EditorFixture& editor, const QString& name) {
    auto& dock = editor.child<QDockWidget>(name);
    dock.raise();
    QCoreApplication::processEvents();
    return *dock.findChild<ThumbnailGrid*>();
  }

  static QListWidgetItem& tile(ThumbnailGrid& grid, const QString& name) {
    QListWidgetItem* item = grid.findItems(name, Qt::MatchExactly).at(0);
    grid.scrollToItem(item);
    return *item;
  }

  /// Drags a tile into the viewport, and either drops it or drags it out again.
  static void dragTile(EditorFixture& editor, ThumbnailGrid& grid, const QString& name, const QPointF& pixel,
                       Qt::KeyboardModifiers modifiers = {}, bool drops = true) {
    const std::unique_ptr<QMimeData> data(grid.model()->mimeData({grid.indexFromItem(&tile(grid, name))}));
    QDragEnterEvent enter(pixel.toPoint(), Qt::CopyAction, data.get(), Qt::LeftButton, modifiers);
    QDropEvent drop(pixel, Qt::CopyAction, data.get(), Qt::LeftButton, modifiers);
    QDragLeaveEvent leave;
    QCoreApplication::sendEvent(&editor.viewport(), &enter);
    QCoreApplication::sendEvent(&editor.viewport(), drops ? static_cast<QEvent*>(&drop) : &leave);
  }

  static void open(EditorFixture& editor, const std::string& objects) {
    const std::string level = "limen: 1\nspaces: {s: {objects: {" + objects + "}}}";
    QVERIFY(editor.document().file().open(editor.write("level.yaml", level)));
  }

  static Banner& bannerOf(EditorFixture& editor) { return editor.child<Banner>("assetBanner"); }
  static double heightOf(EditorFixture& editor, const Id& id) { return boundsOf(editor.object(id)).size().y; }

 private slots:
  void aBlockoutMaterialDraggedThroughAPortalPaintsOneFace() {
    EditorFixture editor(kShedLevel);
    editor.lookFrom("yard", {0, 1.5, 4}, {0, 1, 0});
    ThumbnailGrid& materials = raiseDock(editor, "materialsDock");
    const QPointF chest = editor.pixelOf({2.5, 0.5, 0}, {"door"});
    dragTile(editor, materials, "bricks", chest, {}, false);
    QVERIFY(!editor.level().materials.contains("bricks"));

    dragTile(editor, materials, "bricks", chest);
    QCOMPARE(editor.object("chest").materialOf(Face::right), "bricks");
    QCOMPARE(editor.object("chest").materialOf(Face::top), "red");
    QTRY_VERIFY(editor.level().materials.find("bricks")->texture.asset);
    dragTile(editor, materials, "steel", chest, Qt::ShiftModifier);
    for (const Face face : kFaces) QCOMPARE(editor.object("chest").materialOf(face), "steel");
    editor.press({"Ctrl+Z", "Ctrl+Z"});
    QCOMPARE(editor.text(), kShedLevel);
  }

  void aMaterialsPreviewFollowsItsPropertiesAndItPaintsTheSelection() {
    EditorFixture editor(kShedLevel);
    ThumbnailGrid& materials = raiseDock(editor, "materialsDock");
    const auto middle = [&] { return tile(materials, "red").icon().pixmap(60).toImage().pixelColor(30, 30); };
    QTRY_VERIFY(middle().red() > 200 && middle().blue() < 20);
    editor.clickRow("materialsDock", "red");
    editor.fillField("propertiesDock", "color", "#0000ff");
    QTRY_VERIFY(middle().blue() > 200);

    editor.document().select({{Kind::object, "shed"}, {Kind::object, "lawn"}});
    editor.clickRow("materialsDock", "red");
    editor.choose("material.apply");
    QCOMPARE(editor.object("lawn").material(), "red");
  }

  void aModelFromTheAssetsDockStandsWhereItIsDropped() {
    EditorFixture editor(kShedLevel);
    editor.write("pillar.obj", boxObj({-0.25, -1, -0.25}, {0.25, 1, 0.25}));
    editor.write("quarters.png", quartersPng());
    editor.lookFrom("yard", {0, 1.5, 4}, {0, 1, 0});
    ThumbnailGrid& assets = raiseDock(editor, "assetsDock");
    QTRY_COMPARE(assets.count(), 2);
    const auto thumbnailAt = [&](int x) {
      return tile(assets, "pillar.obj").icon().pixmap(60).toImage().pixelColor(x, 30);
    };
    QTRY_VERIFY(thumbnailAt(30).lightness() > thumbnailAt(8).lightness() + 30);

    dragTile(editor, assets, "pillar.obj", editor.pixelOf({4, 0, 0.25}, {"door"}));
    QTRY_COMPARE(editor.level().objects.size(), 5U);
    const Object pillar = editor.selectedObject();
    QCOMPARE(pillar.space + ' ' + pillar.file().path, "hall pillar.obj");
    COMPARE_NEAR(pillar.position, glm::dvec3(4, 1, 0.25), 1e-6);

    dragTile(editor, assets, "quarters.png", editor.pixelOf({1.25, 2, 0}));
    QCOMPARE(editor.level().materials.find(editor.object("shed").materialOf(Face::front))->texture.path,
             "quarters.png");
  }

  void aBrokenModelIsNotAddedAndOneInMillimetresIsGivenASize() {
    EditorFixture editor(kShedLevel);
    editor.willChooseFile(editor.write("part.obj", boxObj({}, {500, 1000, 500})));
    editor.choose("add.model");
    QTRY_COMPARE(editor.level().objects.size(), 5U);
    COMPARE_NEAR(heightOf(editor, editor.selection().at(0).key), 2, 1e-6);

    editor.write("broken.glb", "not a model");
    ThumbnailGrid& assets = raiseDock(editor, "assetsDock");
    QTRY_COMPARE(assets.count(), 2);
    editor.willAnswer(QMessageBox::Ok);
    dragTile(editor, assets, "broken.glb", editor.viewport().rect().center());
    QTRY_VERIFY(editor.lastMessage().contains("broken.glb cannot be read as a model"));
    QCOMPARE(editor.level().objects.size(), 5U);
  }

  void modelsLoadAfterTheLevelOpensAndAgainWhenTheyChange() {
    EditorFixture editor;
    editor.write("post.obj", boxObj({}, {1, 2, 1}));
    open(editor, "post: {shape: mesh, file: post.obj}");
    const auto* progress = editor.window().findChild<QLabel*>("loading");
    QVERIFY(progress->isVisible() && progress->text().contains("post.obj"));
    QTRY_COMPARE(heightOf(editor, "post"), 2.0);
    QVERIFY(!progress->isVisible());

    editor.document().select({{Kind::object, "post"}});
    editor.fillField("propertiesDock", "position", "3");
    editor.write("post.obj", boxObj({}, {1, 5, 1}));
    QTRY_COMPARE(heightOf(editor, "post"), 5.0);
    editor.document().history().undo();
    QCOMPARE(heightOf(editor, "post"), 5.0);
    QVERIFY(!editor.document().file().isModified());
  }

  void playWaitsForItsModels() {
    EditorFixture editor;
    editor.write("floor.obj", boxObj({-5, -1, -5}, {5, 0, 5}));
    open(editor, "floor: {shape: mesh, file: floor.obj}");
    editor.playController().playFrom(nullptr);
    QVERIFY(modelOf(editor.object("floor")));
    QVERIFY(editor.holdUntil(Qt::Key_W, [&] { return editor.player().position.z < -2; }));
    QVERIFY(editor.player().onGround);
  }

  void missingModelsAreReportedKeptAndRelocatedTogether() {
    EditorFixture editor;
    QDir().mkpath(editor.pathOf("new"));
    editor.write("new/a.obj", boxObj({}, {1, 2, 1}));
    editor.write("new/b.obj", boxObj({}, {1, 3, 1}));
    open(editor, "a: {shape: mesh, file: old/a.obj}, b: {shape: mesh, file: old/b.obj}");
    QTRY_VERIFY(bannerOf(editor).isVisible());
    QVERIFY(bannerOf(editor).message().contains("'old/b.obj', which does not exist"));
    QVERIFY(editor.text().find("file: old/a.obj") != std::string::npos);
    editor.lookFrom("s", {0, 0, 3}, {0, 0, 0});
    const QImage image = editor.grabFrame();
    QVERIFY(pixelsOfColor(image, {225, 10, 165}, 40) > 1000);

    editor.willChooseFile(editor.pathOf("new"));
    QTest::mouseClick(bannerOf(editor).findChild<QPushButton*>(), Qt::LeftButton);
    QTRY_COMPARE(heightOf(editor, "a") + heightOf(editor, "b"), 5.0);
    QCOMPARE(editor.object("b").file().path, "new/b.obj");
    QCOMPARE(editor.document().history().count(), 1);
    QVERIFY(!bannerOf(editor).isVisible());
  }

  void aPortalIsDrawnOnAModelsWallAndMovesWithIt() {
    EditorFixture editor;
    editor.write("wall.obj", boxObj({-3, 0, -1}, {3, 4, 0}) + boxObj({-3, 4, -1}, {0, 5, 0.5}));
    open(editor, "wall: {shape: mesh, file: wall.obj}, lawn: {shape: box, position: [0, -0.5, 0], size: [20, 1, 20]}");
    editor.document().assets().waitForLoads();
    editor.lookFrom("s", {0, 2, 6}, {0, 2, 0});
    editor.choose("tool.portal");
    editor.drag(editor.pixelOf({0.5, 0.1, 0}), editor.pixelOf({2, 2.5, 0}));
    QCOMPARE(editor.level().portals.size(), 1U);
    COMPARE_NEAR(editor.level().portals.inOrder()[0]->position, glm::dvec3(1.25, 1.25, 0), 1e-6);
    editor.document().select({{Kind::object, "wall"}});
    editor.fillField("propertiesDock", "position", "-2", 2);
    COMPARE_NEAR(editor.level().portals.inOrder()[0]->position, glm::dvec3(1.25, 1.25, -2), 1e-6);
    editor.fillField("propertiesDock", "size", "12");
    COMPARE_NEAR(boundsOf(editor.object("wall")).min, glm::dvec3(-6, 0, -3), 1e-6);
    COMPARE_NEAR(editor.level().portals.inOrder()[0]->position, glm::dvec3(2.5, 1.25, -2), 1e-6);
  }

  void edgesAreAntialiasedAfterCaptionsHaveBeenPainted() {
    EditorFixture editor(
        "{limen: 1, materials: {m: {color: '#ffffff', unlit: true}}, spaces: {s: {sky: '#000000', "
        "objects: {a: {shape: box, size: [2, 2, 0.1], rotation: [0, 0, 20], material: m}}}}}");
    editor.lookFrom("s", {0, 0, 4}, {0, 0, 0});
    editor.grabFrame();
    editor.choose("view.marks");
    QVERIFY(pixelsOfColor(editor.grabFrame(), Qt::gray, 70) > 200);
  }

  void aSlowViewLowersItsResolutionOnlyWhileItMoves() {
    DynamicResolution resolution;
    const auto draw = [&](bool isMoving, double fullMilliseconds) {
      const double downscale = resolution.beginFrame(isMoving);
      resolution.endFrame(fullMilliseconds / (downscale * downscale));
      return downscale;
    };
    for (const double milliseconds : {10, 3000, 10}) QCOMPARE(draw(true, milliseconds), 1);
    for (int frame = 0; frame < 3; ++frame) QCOMPARE(draw(false, 180), 1);
    for (int frame = 0; frame < 3; ++frame) QCOMPARE(draw(true, 180), 2);
    draw(true, 10);
    QCOMPARE(draw(true, 10), 1);
  }

  void theQualityIsChosenInTheMenuAndRemembered() {
    {
      EditorFixture editor(kShedLevel);
      editor.choose("quality.high");
      const QImage high = editor.grabFrame();
      editor.choose("quality.low");
      QVERIFY(differingPixels(editor.grabFrame(), high) > 100);
    }
    QCOMPARE(EditorFixture({}, true).viewState().viewOptions().quality, renderer::Quality::low);
  }
};

LIMEN_TEST(AssetsAndMaterialsTest)

}  // namespace limen::test

#include "assets_and_materials_test.moc"
