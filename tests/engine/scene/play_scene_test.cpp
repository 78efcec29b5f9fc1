#include "editor/engine/scene/play_scene.h"

#include "tests/support/play_fixture.h"

using namespace limen;
using namespace limen::test;

class PlaySceneTest : public QObject {
  Q_OBJECT
 private slots:
  void aBodyInAPortalIsDrawnOnBothSides() {
    PlayFixture fixture(with(hut(), {crate("crate", {0, 0.3, 0.1})}), {0, 0, 3});
    const Geometry& geometry = fixture.wait(0.1).simulation().geometry();
    LevelScene scene(geometry);
    renderer::Frame frame;
    PlayScene play(scene, geometry);
    play.updateFrame(fixture.simulation(), 0.5, frame);
    QCOMPARE(scene.spaceId(frame.camera.space), "here");
    QCOMPARE(frame.dynamicInstances.size(), 3);
    QCOMPARE(scene.spaceId(frame.dynamicInstances[1].space), "hall");
    COMPARE_NEAR(glm::dvec3(frame.dynamicInstances[1].instance.pose[3]), glm::dvec3(-15.1, 0.3, 0), 1e-3);
    COMPARE_NEAR(frame.dynamicInstances[1].clipPlanes.at(0).w, 15.0, 1e-9);
  }

  void hiddenEntriesShowOnlyDuringPlay() {
    Level level = with(lawn(), {crate("a", {0, 1, 0}), crate("b", {0, 2, 0})});
    level.objects.edit("lawn", [](Object& object) { object.hidden = true; });
    const Geometry geometry(level);
    LevelScene scene(geometry, {.showHidden = false});
    {
      const PlayScene play(scene, geometry);
      QCOMPARE(scene.scene().spaces[0].instances.size(), 1);
    }
    QCOMPARE(scene.scene().spaces[0].instances.size(), 2);
  }
};

LIMEN_TEST(PlaySceneTest)
#include "play_scene_test.moc"
