#include "editor/engine/level/warp.h"
#include "editor/engine/scene/mesh_builder.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/entry_factories.h"
#include "tests/support/suite.h"

namespace limen::test {

class FrameOptionsTest : public QObject {
  Q_OBJECT

  static constexpr renderer::Rgb kWhite{255};

 private slots:
  void aRoomWithoutLampsIsBrightAndItsCornersShow() {
    Stage stage(levelWith({makeObject("room", Shape::room, {0, 0, 0}, {4, 4, 4})}));
    stage.frame.mode = renderer::Mode::lit;
    for (const double yaw : {45, 135, 225, 315}) {
      stage.frame.camera.fov = 90;
      stage.look({}, {0, yaw, 0});
      const renderer::RgbImage corner = stage.draw();
      // Two walls, the ceiling and the floor.
      std::array greens{corner.at(75, 60).g, corner.at(85, 60).g, corner.at(80, 1).g, corner.at(80, 118).g};
      std::ranges::sort(greens);
      QVERIFY(greens.front() > 100);
      for (std::size_t index = 1; index < greens.size(); ++index) QVERIFY(greens[index] - greens[index - 1] >= 4);
    }
  }

  void aGridIsRuledOnSurfacesOnlyWhenAskedFor() {
    Level level = twoRooms();
    level.objects.put(makeObject("plain", Shape::box, {-2, 1, -2.5}, {1, 2, 0.5}));
    Stage stage(level);
    stage.frame.mode = renderer::Mode::lit;
    stage.frame.size = {480, 360};
    const renderer::RgbImage bare = stage.draw();
    stage.frame.surfaceGrid = renderer::SurfaceGrid::plain;
    const int onPlain = differences(stage.draw(), bare, 2);
    QVERIFY(onPlain > 100);
    stage.frame.surfaceGrid = renderer::SurfaceGrid::all;
    QVERIFY(differences(stage.draw(), bare, 2) > 3 * onPlain);
  }

  void byDepthEachViewHasTheTintOfItsDepth() {
    Level level = endlessCorridor();
    level.materials.put({{"white"}, {255, 255, 255}});
    level.objects.edit(level.objects.inOrder()[0]->id, [](Object& room) { room.material = "white"; });
    Stage stage(level);
    stage.frame.mode = renderer::Mode::depth;
    const renderer::RgbImage picture = stage.draw();
    QVERIFY(picture.at(2, 2) == renderer::tintOfDepth(0));
    for (const int depth : {1, 2}) {
      QVERIFY(countOf(picture, renderer::tintOfDepth(depth)) > 0);
      QVERIFY(countOf(picture, renderer::tintOfDepth(depth)) < countOf(picture, renderer::tintOfDepth(depth - 1)));
    }
  }

  void overdrawCountsEachPaneOfGlass() {
    Level level = levelWith({makeObject("wall", Shape::box, {0, 0, -5}, {30, 30, 1})});
    Material glass{{"glass"}};
    glass.blend = Blend::blended;
    level.materials.put(glass);
    for (int panes = 0; panes < 3; ++panes) {
      Stage stage(level);
      stage.frame.mode = renderer::Mode::overdraw;
      COMPARE_NEAR(glm::dvec3(middleOf(stage.draw())),
                   255.0F * glm::pow(renderer::kOverdrawShade, glm::vec3(panes + 1)), 2);
      Object pane = makeObject("pane" + std::to_string(panes), Shape::box, {0, 0, -2 - panes}, {9, 9, 0.1});
      pane.material = "glass";
      level.objects.put(pane);
    }
  }

  void aCoarsePictureIsStretchedOverItsFramebuffer() {
    Stage stage(twoRooms());
    stage.frame.mode = renderer::Mode::lit;
    const renderer::RgbImage fine = stage.draw();
    stage.frame.stretchedTo = std::exchange(stage.frame.size, {80, 60});
    const int different = differences(stage.draw(), fine, 8);
    QVERIFY(different > 0 && different < 160 * 120 / 10);
  }

  void aLampLightsWhatIsInItsRange() {
    Level level = levelWith({makeObject("room", Shape::room, {0, 0, 0}, {4, 4, 4})});
    const auto greenWith = [&](double range) {
      Light lamp;
      lamp.id = "lamp";
      lamp.space = "here";
      lamp.range = range;
      level.lights.put(lamp);
      Stage stage(level);
      stage.frame.mode = renderer::Mode::lit;
      stage.look(glm::dvec3(0.375));
      return middleOf(stage.draw()).g;
    };
    QVERIFY(greenWith(10) > greenWith(1.5) + 10);
    QVERIFY(std::abs(greenWith(1.5) - greenWith(0.1)) <= 1);
  }

  void cuttingAwayOpensARoomOnlyFromOutside() {
    Stage stage(twoRooms());
    const renderer::RgbImage inside = stage.draw();
    stage.frame.camera.cutAway = true;
    QCOMPARE(differences(stage.draw(), inside), 0);
    stage.look({0, 10, 0}, {-90, 0, 0});
    QCOMPARE(middleOf(stage.draw()), kFloorColor);
    stage.frame.camera.cutAway = false;
    QCOMPARE(middleOf(stage.draw()), kHereColor);
  }

  void anOrthographicCameraSeesThroughPortals() {
    Stage stage(twoRooms());
    stage.frame.camera.orthographic = true;
    stage.frame.camera.height = 6;
    stage.frame.camera.cutAway = true;
    stage.look({0, 1, 500});
    QCOMPARE(countOf(stage.draw(), kThereColor), 40 * 40);
  }

  void aMoverIsSlicedAndCanHideFromItsOwnEye() {
    Stage stage(twoRooms());
    renderer::DynamicInstance body{
        stage.scene.spaceIndex("here"),
        {capsuleMesh(0.3, 1), {lookOf(kWhite), lookOf(renderer::Rgb(0))}, poseOf({0, 1, -2}, {})}};
    stage.frame.dynamicInstances = {body};
    const int whole = countOf(stage.draw(), kWhite);
    QVERIFY(whole > 800);
    stage.frame.dynamicInstances[0].slices = {{1, 0, 0, 0}, {0, 1, 0, -1}};
    COMPARE_NEAR(countOf(stage.draw(), kWhite) * 4.0, whole, 20);

    body.ownEye = stage.frame.camera.pose[3];
    stage.frame.dynamicInstances = {body};
    QCOMPARE(countOf(stage.draw(), kWhite), 0);
    stage.frame.dynamicInstances[0].space = stage.scene.spaceIndex("there");
    QVERIFY(countOf(stage.draw(), kWhite) > 0);
  }

  void aSketchIsSeenThroughAPortalAndOnlyThere() {
    Stage stage(twoRooms());
    renderer::OverlayBatch& sketch = stage.frame.overlay.sketches.emplace_back();
    sketch.space = stage.scene.spaceIndex("there");
    sketch.lines = {{{-3, 1, -3}, {3, 1, -3}, glm::vec4(1), 2}};
    const renderer::RgbImage picture = stage.draw();
    QCOMPARE(countOf(picture, kWhite), 2 * 58);  // the portal's width
    sketch.onlyAtWarp = stage.plan().views[1].warp;
    QCOMPARE(differences(stage.draw(), picture), 0);
    sketch.onlyAtWarp = glm::dmat4(1);
    QCOMPARE(countOf(stage.draw(), kWhite), 0);
  }

  void aCoveredSketchIsHiddenDimmedOrOnTop() {
    Stage stage(twoRooms());
    stage.look({0, 1, 0}, {0, 180, 0});
    const auto greenWhen = [&](renderer::Occlusion occlusion) {
      const renderer::OverlayTriangle behindTheWall{{{{-1, 0, 5}, {1, 0, 5}, {0, 3, 5}}}};
      stage.frame.overlay.sketches = {{stage.frame.camera.space, occlusion, {}, {}, {behindTheWall}}};
      return middleOf(stage.draw()).g;
    };
    QCOMPARE(greenWhen(renderer::Occlusion::hidden), 0);
    QCOMPARE(greenWhen(renderer::Occlusion::onTop), 255);
    const int dimmed = greenWhen(renderer::Occlusion::dimmed);
    QVERIFY(dimmed > 30 && dimmed < 128);
  }

  void theGridShowsOnAFloorButNotUnderIt_data() {
    QTest::addColumn<double>("pitch");
    for (const int pitch : {-90, -80, -60}) QTest::addRow("%d", pitch) << static_cast<double>(pitch);
  }
  void theGridShowsOnAFloorButNotUnderIt() {
    QFETCH(double, pitch);
    Stage stage(twoRooms());
    stage.look({0.3, 2, 0.4}, {pitch, 0, 0});
    const renderer::RgbImage bare = stage.draw();
    stage.frame.overlay.grids = {{stage.frame.camera.space}};
    QVERIFY(differences(stage.draw(), bare) > 500);
    stage.frame.overlay.grids[0].pose = poseOf({0, -0.1, 0}, {});
    QCOMPARE(differences(stage.draw(), bare), 0);
  }
};

LIMEN_TEST(FrameOptionsTest)

}  // namespace limen::test

#include "frame_options_test.moc"
