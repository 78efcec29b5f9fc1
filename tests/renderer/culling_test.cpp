// Leaving out what walls hide, and drawing again only what has changed, must not show.
#include <rapidcheck.h>

#include "editor/edits/templates.h"
#include "tests/renderer/stage.h"
#include "tests/support/exporting.h"
#include "tests/support/suite.h"
#include "tests/support/things.h"

namespace limen::test {

class CullingTest : public QObject {
  Q_OBJECT

  static render::Scene withoutScreens(render::Scene scene) {
    // Shared as before, so that faces in one plane are drawn in the same order.
    std::map<const render::Mesh*, std::shared_ptr<render::Mesh>> copies;
    for (render::Space& space : scene.spaces) {
      for (render::Instance& instance : space.instances) {
        std::shared_ptr<render::Mesh>& copy = copies[instance.mesh.get()];
        if (!copy) copy = std::make_shared<render::Mesh>(*instance.mesh);
        copy->screens.clear();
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
    const render::Plan hidden = Stage(level).plan();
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
    const render::Scene whole = withoutScreens(stage.scene.scene());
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

  void aSceneThatFollowsEditsLooksLikeAFreshOne() {
    Level level = levelWith({makeObject("ground", Shape::box, {0, -0.5, 0}, {30, 1, 30})});
    Stage edited(level);
    const auto pictureOf = [](Stage& stage) {
      stage.frame.mode = render::Mode::lit;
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
    const render::Picture followed = pictureOf(edited);
    Stage fresh(level);
    QCOMPARE(differences(followed, pictureOf(fresh), 2), 0);
  }
};

LIMEN_TEST(CullingTest)

}  // namespace limen::test

#include "culling_test.moc"
