// The options of a Frame: modes, the surface grid, upscaling, cameras, dynamic instances and overlays.
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/mesh_builder.h"
#include "tests/renderer/broken_shader.h"
#include "tests/renderer/render_fixture.h"

namespace limen::test {

class FrameOptionsTest : public QObject {
  Q_OBJECT

  static constexpr renderer::Rgb kWhite{255};

 private slots:
  void aRoomWithoutLightsIsBrightAndItsCornersShow() {
    RenderFixture fixture(levelWith({makeObject("room", Shape::room, {0, 0, 0}, {4, 4, 4})}), renderer::Mode::lit);
    for (const double yaw : {45, 135, 225, 315}) {
      fixture.frame.camera.fov = 90;
      const renderer::RgbImage corner = fixture.drawFrom({}, {0, yaw, 0});
      // Two walls, the ceiling and the floor.
      std::array greens{corner.at(75, 60).g, corner.at(85, 60).g, corner.at(80, 1).g, corner.at(80, 118).g};
      std::ranges::sort(greens);
      QVERIFY(greens.front() > 100);
      for (std::size_t index = 1; index < greens.size(); ++index) QVERIFY(greens[index] - greens[index - 1] >= 4);
    }
  }

  void theSurfaceGridIsDrawnOnlyWhenAskedFor() {
    Level level = twoRooms();
    level.objects.put(makeObject("plain", Shape::box, {-2, 1, -2.5}, {1, 2, 0.5}));
    RenderFixture fixture(level, renderer::Mode::lit);
    fixture.frame.size = {480, 360};
    const renderer::RgbImage bare = fixture.draw();
    fixture.frame.surfaceGrid = renderer::SurfaceGrid::defaultMaterial;
    const int onPlain = differences(fixture.draw(), bare, 2);
    QVERIFY(onPlain > 100);
    fixture.frame.surfaceGrid = renderer::SurfaceGrid::all;
    QVERIFY(differences(fixture.draw(), bare, 2) > 3 * onPlain);
  }

  void depthModeTintsEachViewByItsDepth() {
    Level level = endlessCorridor();
    level.materials.put({{"white"}, {255, 255, 255}});
    level.objects.edit(level.objects.inOrder()[0]->id, [](Object& room) { room.edit().material = "white"; });
    const renderer::RgbImage image = RenderFixture(level, renderer::Mode::depth).draw();
    QVERIFY(image.at(2, 2) == renderer::tintOfDepth(0));
    for (const int depth : {1, 2}) {
      QVERIFY(countOf(image, renderer::tintOfDepth(depth)) > 0);
      QVERIFY(countOf(image, renderer::tintOfDepth(depth)) < countOf(image, renderer::tintOfDepth(depth - 1)));
    }
  }

  void overdrawCountsEachPaneOfGlass() {
    Level level = levelWith({makeObject("wall", Shape::box, {0, 0, -5}, {30, 30, 1})});
    level.materials.put(blended({{"glass"}}));
    for (int panels = 0; panels < 3; ++panels) {
      RenderFixture fixture(level, renderer::Mode::overdraw);
      COMPARE_NEAR(glm::dvec3(centrePixel(fixture.draw())),
                   255.0F * glm::pow(renderer::kOverdrawShade, glm::vec3(panels + 1)), 2);
      const Id id = "pane" + std::to_string(panels);
      level.objects.put(withMaterial(makeObject(id, Shape::box, {0, 0, -2 - panels}, {9, 9, 0.1}), "glass"));
    }
  }

  void aLowResolutionFrameIsUpscaled() {
    RenderFixture fixture(twoRooms(), renderer::Mode::lit);
    const renderer::RgbImage fine = fixture.draw();
    fixture.frame.outputSize = std::exchange(fixture.frame.size, {80, 60});
    const int different = differences(fixture.draw(), fine, 8);
    QVERIFY(different > 0 && different < 160 * 120 / 10);
  }

  void aLightAffectsOnlyItsRange() {
    Level level = levelWith({makeObject("room", Shape::room, {0, 0, 0}, {4, 4, 4})});
    const auto greenWith = [&](double range) {
      Light light = lightAt("lamp", "here", {}, 1);
      light.range = range;
      level.lights.put(light);
      return centrePixel(renderLit(level, glm::dvec3(0.375))).g;
    };
    QVERIFY(greenWith(10) > greenWith(1.5) + 10);
    QVERIFY(std::abs(greenWith(1.5) - greenWith(0.1)) <= 1);
  }

  void cuttingAwayOpensARoomOnlyFromOutside() {
    RenderFixture fixture(twoRooms());
    const renderer::RgbImage inside = fixture.draw();
    fixture.frame.camera.cutAway = true;
    QCOMPARE(differences(fixture.draw(), inside), 0);
    QCOMPARE(centrePixel(fixture.drawFrom({0, 10, 0}, {-90, 0, 0})), kFloorColor);
    fixture.frame.camera.cutAway = false;
    QCOMPARE(centrePixel(fixture.draw()), kHereColor);
  }

  void anOrthographicCameraSeesThroughPortals() {
    RenderFixture fixture(twoRooms());
    fixture.frame.camera.orthographic = true;
    fixture.frame.camera.height = 6;
    fixture.frame.camera.cutAway = true;
    QCOMPARE(countOf(fixture.drawFrom({0, 1, 500}), kThereColor), 40 * 40);
  }

  void aDynamicInstanceIsClippedAndHiddenFromItsOwner() {
    RenderFixture fixture(twoRooms());
    renderer::DynamicInstance body{
        fixture.scene.spaceIndex("here"),
        {capsuleMesh(0.3, 1), {renderMaterialOf(kWhite), renderMaterialOf(renderer::Rgb(0))}, poseOf({0, 1, -2}, {})}};
    fixture.frame.dynamicInstances = {body};
    const int whole = countOf(fixture.draw(), kWhite);
    QVERIFY(whole > 800);
    fixture.frame.dynamicInstances[0].clipPlanes = {{1, 0, 0, 0}, {0, 1, 0, -1}};
    COMPARE_NEAR(countOf(fixture.draw(), kWhite) * 4.0, whole, 20);

    body.ownerEye = fixture.frame.camera.pose[3];
    fixture.frame.dynamicInstances = {body};
    QCOMPARE(countOf(fixture.draw(), kWhite), 0);
    fixture.frame.dynamicInstances[0].space = fixture.scene.spaceIndex("there");
    QVERIFY(countOf(fixture.draw(), kWhite) > 0);
  }

  void anOverlayIsSeenThroughAPortalAndOnlyThere() {
    RenderFixture fixture(twoRooms());
    renderer::OverlayBatch& batch = fixture.frame.overlay.batches.emplace_back();
    batch.space = fixture.scene.spaceIndex("there");
    batch.lines = {{{-3, 1, -3}, {3, 1, -3}, glm::vec4(1), 2}};
    const renderer::RgbImage image = fixture.draw();
    QCOMPARE(countOf(image, kWhite), 2 * 58);  // the portal's width
    batch.onlyAtWarp = fixture.viewTree().views[1].warp;
    QCOMPARE(differences(fixture.draw(), image), 0);
    batch.onlyAtWarp = glm::dmat4(1);
    QCOMPARE(countOf(fixture.draw(), kWhite), 0);
  }

  void anOccludedOverlayIsHiddenDimmedOrOnTop() {
    RenderFixture fixture(twoRooms());
    fixture.setCamera({0, 1, 0}, {0, 180, 0});
    const auto greenWhen = [&](renderer::Occlusion occlusion) {
      const renderer::OverlayTriangle behindTheWall{{{{-1, 0, 5}, {1, 0, 5}, {0, 3, 5}}}};
      fixture.frame.overlay.batches = {{fixture.frame.camera.space, occlusion, {}, {}, {behindTheWall}}};
      return centrePixel(fixture.draw()).g;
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
    RenderFixture fixture(twoRooms());
    const renderer::RgbImage bare = fixture.drawFrom({0.3, 2, 0.4}, {pitch, 0, 0});
    fixture.frame.overlay.grids = {{fixture.frame.camera.space}};
    QVERIFY(differences(fixture.draw(), bare) > 500);
    fixture.frame.overlay.grids[0].pose = poseOf({0, -0.1, 0}, {});
    QCOMPARE(differences(fixture.draw(), bare), 0);
  }

  void theTimedPassesAreThoseThatTheFrameHas() {
    RenderFixture fixture(twoRooms(), renderer::Mode::lit);
    const auto headless = renderer::HeadlessRenderer::create().value();
    QVERIFY(!headless->draw(fixture.scene.scene(), fixture.frame).value().passTimes);
    const renderer::RgbImage untimed = headless->readImage();
    fixture.frame.timesPasses = true;
    const renderer::PassTimes times = headless->draw(fixture.scene.scene(), fixture.frame).value().passTimes.value();
    QCOMPARE(differences(headless->readImage(), untimed), 0);
    using enum renderer::RenderPass;
    for (const renderer::RenderPass pass : {ambientOcclusion, opaque, portals, resolve})
      QVERIFY2(times[static_cast<int>(pass)].cpu > 0 && times[static_cast<int>(pass)].gpu > 0, nameOf(pass));
    for (const renderer::RenderPass pass : {transparent, overlay}) QCOMPARE(times[static_cast<int>(pass)].cpu, 0);
  }

  void aShaderThatIsRefusedLateIsReported() {
    const RenderFixture fixture(twoRooms());
    const auto headless = renderer::HeadlessRenderer::create().value();
    QVERIFY(!buildBrokenShader());
    const auto refused = headless->draw(fixture.scene.scene(), fixture.frame);
    QVERIFY(!refused && refused.error().find("solid_color.frag") != std::string::npos);
    QVERIFY(headless->draw(fixture.scene.scene(), fixture.frame));
  }
};

LIMEN_TEST(FrameOptionsTest)

}  // namespace limen::test

#include "frame_options_test.moc"
