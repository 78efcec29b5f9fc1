// Leaving out what walls hide, and drawing again only what has changed, must not show.
#include <rapidcheck.h>

#include "editor/edits/templates/templates.h"
#include "editor/engine/level/warp.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/entry_factories.h"
#include "tests/support/export_folder.h"
#include "tests/support/suite.h"

namespace limen::test {

class CullingTest : public QObject {
  Q_OBJECT

  static renderer::Scene withoutScreens(renderer::Scene scene) {
    // Shared as before, so that faces in one plane are drawn in the same order.
    std::map<const renderer::Mesh*, std::shared_ptr<renderer::Mesh>> copies;
    for (renderer::Space& space : scene.spaces) {
      for (renderer::Instance& instance : space.instances) {
        std::shared_ptr<renderer::Mesh>& copy = copies[instance.mesh.get()];
        if (!copy) copy = std::make_shared<renderer::Mesh>(*instance.mesh);
        copy->occluders.clear();
        instance.mesh = copy;
      }
    }
    return scene;
  }

  static double anyShare() { return *rc::gen::resize(100, rc::gen::inRange(0, 1000)) / 999.3; }

 private slots:
  void whatAWallHidesIsNeitherDrawnNorOpened() {
    Level level = twoRooms();
    level.objects.put(makeObject("screen", Shape::box, {0, 1.5, -1}, {3, 3, 0.2}));
    level.objects.put(makeObject("crate", Shape::box, {0, 1, -2}, glm::dvec3(0.5)));
    level.objects.put(makeObject("shed", Shape::box, {6, 1, -8}, glm::dvec3(2)));
    const renderer::ViewTree hidden = Stage(level).plan();
    QCOMPARE(hidden.opened, 0);
    QVERIFY(hidden.views[0].instances.size() <= 2);
    Material glass{{"glass"}};
    glass.blend = Blend::blended;
    level.materials.put(glass);
    level.objects.edit("screen", [](Object& screen) { screen.material = "glass"; });
    QCOMPARE(Stage(level).plan().opened, 1);
    QCOMPARE(Stage(level).plan().views[0].instances.size(), 3U);
  }

  void cullingChangesNoPixel_data() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"hut.yaml", "relativity.yaml", "short-loop", "shrinking-tunnel"})
      QTest::newRow(name) << name;
  }

  void cullingChangesNoPixel() {
    QFETCH(const QString, name);
    Stage stage(levelNamed(name.toStdString()));
    stage.frame.budget = {3, 1000, 0};
    const renderer::Scene whole = withoutScreens(stage.scene.scene());
    const std::vector<const Portal*> portals = stage.geometry.level().portals.inOrder();
    VERIFY_PROPERTY([&] {
      const Portal& near = **rc::gen::elementOf(portals);
      stage.look(near.position + (glm::dvec3{anyShare(), anyShare(), anyShare()} - 0.5) * glm::dvec3(10, 3, 10),
                 {anyShare() * 60 - 30, anyShare() * 360, 0}, near.space);
      stage.frame.camera.cutAway = anyShare() < 0.3;
      stage.frame.camera.orthographic = anyShare() < 0.15;
      RC_ASSERT(differences(stage.draw(), stage.draw(whole)) == 0);
    });
  }

  void sparingHiddenSurfacesKeepsThePicture_data() { cullingChangesNoPixel_data(); }

  void sparingHiddenSurfacesKeepsThePicture() {
    QFETCH(const QString, name);
    Stage stage(levelNamed(name.toStdString()));
    stage.frame.budget = {3, 1000, 0};
    stage.frame.mode = renderer::Mode::lit;
    const std::vector<const Portal*> portals = stage.geometry.level().portals.inOrder();
    int callsSpent = 0;
    for (int step = 0; step < 12; ++step) {
      const Portal& near = *portals[step % portals.size()];
      const glm::dvec3 aside(step % 3 * 0.3 - 0.3, 0.1, 0.4 + step * 0.25);
      stage.look(transformPoint(poseOf(near), aside),
                 near.rotation + glm::dvec3(step % 4 * 5 - 8, step % 5 * 9 - 18, 0), near.space);
      stage.frame.overdrawStrategy = renderer::OverdrawStrategy::byOrder;
      // Shadow maps are kept, and those of the last place are given up in the second frame.
      stage.draw();
      stage.draw();
      const renderer::RgbImage plain = stage.draw();
      const renderer::FrameStats stats = stage.stats;
      for (const renderer::OverdrawStrategy sparing :
           {renderer::OverdrawStrategy::byDepthPass, renderer::OverdrawStrategy::byScissor}) {
        stage.frame.overdrawStrategy = sparing;
        // A triangle that is clipped elsewhere may round a sample on its edge the other way.
        QVERIFY(differences(plain, stage.draw(), 2) <= std::ssize(plain.pixels) / 2000);
      }
      QCOMPARE(stage.stats.triangles, stats.triangles);
      callsSpent += stage.stats.drawCalls - stats.drawCalls;
    }
    QVERIFY(callsSpent > 0);
  }

  void afterADepthPassEachPixelIsShadedOnce() {
    Level level = levelWith({makeObject("ground", Shape::box, {0, -0.5, 0}, {30, 1, 30})});
    // Beams that cross each other, which no order can draw from near to far.
    for (int index = 0; index < 6; ++index) {
      Object beam = makeObject("beam-" + std::to_string(index), Shape::box, {0, 1.5, -5}, {8, 1 + index * 0.1, 0.5});
      beam.rotation = {0, index * 25 - 60, index * 7};
      level.objects.put(beam);
    }
    Stage stage(level);
    stage.frame.mode = renderer::Mode::overdraw;
    const auto paintedOnce = [&](renderer::OverdrawStrategy sparing) {
      stage.frame.overdrawStrategy = sparing;
      const renderer::RgbImage picture = stage.draw();
      return static_cast<double>(countOf(picture, picture.at(0, 0))) / static_cast<double>(picture.pixels.size());
    };
    QVERIFY(paintedOnce(renderer::OverdrawStrategy::byOrder) < 0.97);
    QVERIFY(paintedOnce(renderer::OverdrawStrategy::byDepthPass) > 0.999);
  }

  void theBoundsWithinAWindowAreInsideItAndFillARectangle() {
    QVERIFY(renderer::boundsWithin({{2, 1}, {9, 1}, {9, 5}, {2, 5}}) ==
            (std::array{glm::dvec2(2, 1), glm::dvec2(9, 5)}));
    VERIFY_PROPERTY([&] {
      std::set<double> angles;
      while (angles.size() < 5) angles.insert(anyShare() * 6.28);
      const glm::dmat2 skew(100, anyShare() * 90, anyShare() * 90, 100);
      renderer::ScreenPolygon window;
      for (const double angle : angles) window.push_back(skew * glm::dvec2(std::cos(angle), std::sin(angle)));
      const auto [low, high] = renderer::boundsWithin(window);
      for (const glm::dvec2& corner : {low, high, glm::dvec2(low.x, high.y), glm::dvec2(high.x, low.y)}) {
        for (std::size_t side = 0; side < window.size(); ++side)
          RC_ASSERT(renderer::crossOf(window[(side + 1) % window.size()] - window[side], corner - window[side]) >
                    -1e-6);
      }
    });
  }

  void anImpatientFrameLeavesShadersToTheNextOnes() {
    Stage stage(levelNamed("hut.yaml"));
    const Spawn spawn = spawnOf(stage.geometry.level());
    stage.look(spawn.position + glm::dvec3(0, 1.6, 0), spawn.rotation, spawn.space);
    stage.frame.mode = renderer::Mode::lit;
    const renderer::RgbImage whole = stage.draw();
    const auto fresh = renderer::HeadlessRenderer::create().value();
    stage.frame.shaderCompileBudget = std::chrono::milliseconds(0);
    int missing = fresh->draw(stage.scene.scene(), stage.frame)->stats.shadersMissing;
    QVERIFY(missing > 0);
    QVERIFY(differences(whole, fresh->picture(), 2) > 0);
    for (--missing; missing >= 0; --missing)
      QCOMPARE(fresh->draw(stage.scene.scene(), stage.frame)->stats.shadersMissing, missing);
    QCOMPARE(differences(whole, fresh->picture()), 0);
  }

  void aSceneThatFollowsEditsLooksLikeAFreshOne() {
    Level level = levelWith({makeObject("ground", Shape::box, {0, -0.5, 0}, {30, 1, 30})});
    Stage edited(level);
    const auto pictureOf = [](Stage& stage) {
      stage.frame.mode = renderer::Mode::lit;
      stage.look({0, 9, 9}, {-45, 0, 0});
      return stage.draw();
    };
    for (int step = 0; step < 24; ++step) {
      const Id id = "box-" + std::to_string(step * 7 % 5);
      if (step % 4 == 3) {
        level.objects.erase(id);
      } else {
        level.objects.put(makeObject(id, Shape::box, {step * 5 % 11 - 5, 0.5, step * 3 % 7 - 3}, {1, 1, 2}));
      }
      edited.scene.update(edited.geometry, edited.geometry.update(level));
      pictureOf(edited);
    }
    const renderer::RgbImage followed = pictureOf(edited);
    Stage fresh(level);
    QCOMPARE(differences(followed, pictureOf(fresh), 2), 0);
  }
};

LIMEN_TEST(CullingTest)

}  // namespace limen::test

#include "culling_test.moc"
