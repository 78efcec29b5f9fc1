// Occlusion culling, overdraw strategies and incremental updates must not change the image.

#include "editor/engine/level/warp.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/export_folder.h"
#include "tests/support/model_files.h"

namespace limen::test {

class CullingTest : public QObject {
  Q_OBJECT

 private slots:
  void whatAWallHidesIsNeitherDrawnNorOpened() {
    Level level = twoRooms();
    level.objects.put(makeObject("screen", Shape::box, {0, 1.5, -1}, {3, 3, 0.2}));
    level.objects.put(makeObject("crate", Shape::box, {0, 1, -2}, glm::dvec3(0.5)));
    level.objects.put(makeObject("shed", Shape::box, {6, 1, -8}, glm::dvec3(2)));
    const renderer::ViewTree hidden = RenderFixture(level).viewTree();
    QCOMPARE(hidden.opened, 0);
    QVERIFY(hidden.views[0].instances.size() <= 2);
    level.materials.put(blended({{"glass"}}));
    level.objects.edit("screen", [](Object& wall) { wall.edit().material = "glass"; });
    QCOMPARE(RenderFixture(level).viewTree().opened, 1);
    QCOMPARE(RenderFixture(level).viewTree().views[0].instances.size(), 3U);
  }

  void aModelsWallHidesAllButWhatItsDoorwayShows() {
    const AssetFolder art;
    const auto part = [](double x, double y, double width, double height) {
      return gridObj({x, y, -4}, {width, 0, 0}, {0, height, 0}, 8);
    };
    const Object wall = art.mesh("wall.obj", part(-8, -4, 7, 12) + part(-1, 2, 2, 6) + part(1, -4, 7, 12));
    RenderFixture fixture(levelWith({wall, makeObject("seen", Shape::box, {0, 1, -9}, glm::dvec3(0.5)),
                                     makeObject("left", Shape::box, {-5, 1, -9}, glm::dvec3(0.5)),
                                     makeObject("above", Shape::box, {0, 5, -9}, glm::dvec3(0.5))}));
    fixture.setCamera({0, 1, 0});
    QCOMPARE(fixture.viewTree().views[0].instances.size(), 2U);
    const renderer::Scene expected = withoutOccluders(fixture.scene.scene());
    VERIFY_PROPERTY([&] {
      fixture.setCamera(glm::dvec3{randomFraction() - 0.5, randomFraction(), randomFraction() - 0.7} * 12.0,
                        {0, randomFraction() * 360, 0});
      RC_ASSERT(differences(fixture.draw(), fixture.draw(expected)) == 0);
    });
  }

  /// The parts overlap by as much as the opening measures.
  void aGatewayOfOverlappingPartsHidesNothingBehindItsOpening() {
    const AssetFolder art;
    const std::string posts = boxObj({-1.5, 0, -3}, {-0.5, 3, -2}) + boxObj({0.5, 0, -3}, {1.5, 3, -2});
    const Object gateway = art.mesh("gateway.obj", posts + boxObj({-1.5, 2, -3}, {1.5, 3, -2}));
    const RenderFixture fixture(levelWith({gateway, makeObject("seen", Shape::box, {0, 1, -9}, glm::dvec3(0.3))}));
    QCOMPARE(fixture.viewTree().views[0].instances.size(), 2U);
  }

  void cullingChangesNoPixel_data() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"hut.yaml", "relativity.yaml", "short-loop", "shrinking-tunnel"})
      QTest::newRow(name) << name;
  }

  void cullingChangesNoPixel() {
    QFETCH(const QString, name);
    RenderFixture fixture(loadTestLevel(name.toStdString()));
    fixture.frame.limits = {3, 1000, 0};
    const renderer::Scene expected = withoutOccluders(fixture.scene.scene());
    const std::vector<const Portal*> portals = fixture.geometry.level().portals.inOrder();
    VERIFY_PROPERTY([&] {
      const Portal& near = **rc::gen::elementOf(portals);
      fixture.setCamera(near.position + (glm::dvec3{randomFraction(), randomFraction(), randomFraction()} - 0.5) *
                                            glm::dvec3(10, 3, 10),
                        {randomFraction() * 60 - 30, randomFraction() * 360, 0}, near.space);
      fixture.frame.camera.cutAway = randomFraction() < 0.3;
      fixture.frame.camera.orthographic = randomFraction() < 0.15;
      RC_ASSERT(differences(fixture.draw(), fixture.draw(expected)) == 0);
    });
  }

  void overdrawStrategiesGiveTheSameImage_data() { cullingChangesNoPixel_data(); }

  void overdrawStrategiesGiveTheSameImage() {
    QFETCH(const QString, name);
    RenderFixture fixture(loadTestLevel(name.toStdString()), renderer::Mode::lit);
    fixture.frame.limits = {3, 1000, 0};
    const std::vector<const Portal*> portals = fixture.geometry.level().portals.inOrder();
    int extraCalls = 0;
    for (int step = 0; step < 12; ++step) {
      const Portal& near = *portals[step % portals.size()];
      const glm::dvec3 offset(step % 3 * 0.3 - 0.3, 0.1, 0.4 + step * 0.25);
      fixture.setCamera(transformPoint(poseOf(near), offset),
                        near.rotation + glm::dvec3(step % 4 * 5 - 8, step % 5 * 9 - 18, 0), near.space);
      fixture.frame.overdrawStrategy = renderer::OverdrawStrategy::byOrder;
      // Shadow maps are cached. Those of the previous position are released in the second frame.
      fixture.draw();
      fixture.draw();
      const renderer::RgbImage plain = fixture.draw();
      const renderer::FrameStats stats = fixture.stats;
      for (const renderer::OverdrawStrategy strategy :
           {renderer::OverdrawStrategy::byDepthPass, renderer::OverdrawStrategy::byScissor}) {
        fixture.frame.overdrawStrategy = strategy;
        // A triangle that is clipped differently may round a sample on its edge the other way.
        QVERIFY(differences(plain, fixture.draw(), 2) <= std::ssize(plain.pixels) / 2000);
      }
      QCOMPARE(fixture.stats.triangles, stats.triangles);
      extraCalls += fixture.stats.drawCalls - stats.drawCalls;
    }
    QVERIFY(extraCalls > 0);
  }

  void afterADepthPassEachPixelIsShadedOnce() {
    Level level = levelWith({makeObject("ground", Shape::box, {0, -0.5, 0}, {30, 1, 30})});
    // Crossing beams, which no order can draw front to back.
    for (int index = 0; index < 6; ++index) {
      Object beam = makeObject("beam-" + std::to_string(index), Shape::box, {0, 1.5, -5}, {8, 1 + index * 0.1, 0.5});
      beam.rotation = {0, index * 25 - 60, index * 7};
      level.objects.put(beam);
    }
    RenderFixture fixture(level, renderer::Mode::overdraw);
    const auto fractionDrawnOnce = [&](renderer::OverdrawStrategy strategy) {
      fixture.frame.overdrawStrategy = strategy;
      const renderer::RgbImage image = fixture.draw();
      return static_cast<double>(countOf(image, image.at(0, 0))) / static_cast<double>(image.pixels.size());
    };
    QVERIFY(fractionDrawnOnce(renderer::OverdrawStrategy::byOrder) < 0.97);
    QVERIFY(fractionDrawnOnce(renderer::OverdrawStrategy::byDepthPass) > 0.999);
  }

  void anInscribedRectIsInsideItsPolygonAndFillsARectangle() {
    QVERIFY(renderer::inscribedRect({{2, 1}, {9, 1}, {9, 5}, {2, 5}}) ==
            (std::array{glm::dvec2(2, 1), glm::dvec2(9, 5)}));
    VERIFY_PROPERTY([&] {
      std::set<double> angles;
      while (angles.size() < 5) angles.insert(randomFraction() * 6.28);
      const glm::dmat2 skew(100, randomFraction() * 90, randomFraction() * 90, 100);
      renderer::ScreenPolygon polygon;
      for (const double angle : angles) polygon.push_back(skew * glm::dvec2(std::cos(angle), std::sin(angle)));
      const auto [min, max] = renderer::inscribedRect(polygon);
      for (const glm::dvec2& corner : {min, max, glm::dvec2(min.x, max.y), glm::dvec2(max.x, min.y)}) {
        for (std::size_t side = 0; side < polygon.size(); ++side)
          RC_ASSERT(renderer::crossOf(polygon[(side + 1) % polygon.size()] - polygon[side], corner - polygon[side]) >
                    -1e-6);
      }
    });
  }

  void shadersOverTheCompileBudgetAreDeferred() {
    RenderFixture fixture(loadTestLevel("hut.yaml"), renderer::Mode::lit);
    const Spawn spawn = spawnOf(fixture.geometry.level());
    const renderer::RgbImage expected =
        fixture.drawFrom(spawn.position + glm::dvec3(0, 1.6, 0), spawn.rotation, spawn.space);
    const auto fresh = renderer::HeadlessRenderer::create().value();
    fixture.frame.shaderCompileBudget = std::chrono::milliseconds(0);
    int pending = fresh->draw(fixture.scene.scene(), fixture.frame)->stats.shadersPending;
    QVERIFY(pending > 0);
    QVERIFY(differences(expected, fresh->readImage(), 2) > 0);
    for (--pending; pending >= 0; --pending)
      QCOMPARE(fresh->draw(fixture.scene.scene(), fixture.frame)->stats.shadersPending, pending);
    QCOMPARE(differences(expected, fresh->readImage()), 0);
  }

  void anIncrementallyUpdatedSceneLooksLikeAFreshOne() {
    Level level = levelWith({makeObject("ground", Shape::box, {0, -0.5, 0}, {30, 1, 30})});
    RenderFixture edited(level, renderer::Mode::lit);
    edited.setCamera({0, 9, 9}, {-45, 0, 0});
    for (int step = 0; step < 24; ++step) {
      const Id id = "box-" + std::to_string(step * 7 % 5);
      if (step % 4 == 3) {
        level.objects.erase(id);
      } else {
        level.objects.put(makeObject(id, Shape::box, {step * 5 % 11 - 5, 0.5, step * 3 % 7 - 3}, {1, 1, 2}));
      }
      edited.update(level);
      edited.draw();
    }
    const renderer::RgbImage updated = edited.draw();
    QCOMPARE(differences(updated, renderLit(level, {0, 9, 9}, {-45, 0, 0}), 2), 0);
  }
};

LIMEN_TEST(CullingTest)

}  // namespace limen::test

#include "culling_test.moc"
