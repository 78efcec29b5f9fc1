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

  void aPortalAndALampMoveWithTheirParentOnlyDuringPlay() {
    Level level = hut();
    level.objects.edit("wall", [](Object& wall) { wall.edit().path = Path{{{2, 0, 0}}, PathMode::once}; });
    level.portals.edit("door", [](Portal& door) { door.parent = "wall"; });
    level.lights.put({{{{"lamp"}, "here"}, {0, 2, 1}, {}, "wall"}});
    PlayFixture fixture(level, {0, 0, 3});
    const Geometry geometry(level);
    LevelScene scene(geometry);
    const auto offsets = [&] {
      const renderer::Scene& shown = scene.scene();
      const renderer::Portal& door =
          *std::ranges::find(shown.portals, scene.spaceIndex("hall"), &renderer::Portal::exitSpace);
      return glm::dvec3(door.pose[3].x, shown.spaces[scene.spaceIndex("here")].lights.at(0).position.x,
                        transformPoint(glm::inverse(door.warp), {-15, 1.1, 0}).x);
    };
    {
      renderer::Frame frame;
      PlayScene play(scene, geometry);
      play.updateFrame(fixture.wait(1).simulation(), 1, frame);
      COMPARE_NEAR(offsets(), glm::dvec3(1), 1e-6);
    }
    COMPARE_NEAR(offsets(), glm::dvec3(0), 1e-6);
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
