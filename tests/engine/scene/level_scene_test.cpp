
#include "tests/renderer/render_fixture.h"

namespace limen::test {

class LevelSceneTest : public QObject {
  Q_OBJECT

  static void editAtRandom(Level& level) {
    const auto pick = [](int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); };
    const Id space = pick(2) ? "here" : "there";
    const Id object = "box" + std::to_string(pick(4));
    const Id portal = "portal" + std::to_string(pick(3));
    const glm::dvec3 position(pick(5) - 2, 0.5 + pick(2), -1.3 - 0.37 * pick(4));
    switch (pick(7)) {
      case 0:
        level.objects.put(withMaterial(makeObject(object, Shape::box, position, glm::dvec3(0.5), space), "floor"));
        break;
      case 1: level.objects.erase(object); break;
      case 2:
        level.objects.put(asCut(makeObject(object, Shape::box, {position.x, position.y, -3}, glm::dvec3(0.7), space)));
        break;
      case 3:
        level.portals.put(makePortal(portal, position, {}, {0.6, 0.6}, "portal" + std::to_string(pick(3)), space));
        break;
      case 4: level.portals.erase(portal); break;
      case 5: level.portals.edit("out", [&](Portal& out) { out.position.x = position.x; }); break;
      default: level.materials.edit(space, [&](Material& material) { material.color.green += 40; });
    }
  }

 private slots:
  void incrementalUpdatesRenderLikeAFreshScene() {
    VERIFY_PROPERTY([] {
      Level level = twoRooms();
      RenderFixture updated(level);
      for (int step = 0; step < 12; ++step) {
        editAtRandom(level);
        if (step % 3 != 0) updated.update(level);
      }
      RenderFixture fresh(level);
      for (const renderer::Mode mode : {renderer::Mode::flat, renderer::Mode::masks}) {
        updated.frame.mode = fresh.frame.mode = mode;
        RC_ASSERT(differences(updated.draw(), fresh.draw()) == 0);
      }
    });
  }

  void equalShapesShareAMeshThatSurvivesAMove() {
    Level level = twoRooms();
    RenderFixture fixture(level);
    const auto meshIn = [&](const Id& space) {
      return fixture.scene.scene().spaces[fixture.scene.spaceIndex(space)].instances.at(0).mesh;
    };
    const auto mesh = meshIn("here");
    QVERIFY(meshIn("there") == mesh);
    level.objects.edit("here-room", [](Object& room) { room.position.x = 3; });
    fixture.update(level);
    QVERIFY(meshIn("here") == mesh);
  }

  void aRemovedSpaceClosesThePortalsThatLedThere() {
    Level level = twoRooms();
    RenderFixture fixture(level);
    level.spaces.erase("there");
    level.objects.erase("there-room");
    level.portals.erase("out");
    fixture.update(level);
    QCOMPARE(fixture.scene.spaceIndex("there"), renderer::kNone);
    QCOMPARE(centrePixel(fixture.draw()), kPanelColor);
    fixture.update(twoRooms());
    QCOMPARE(centrePixel(fixture.draw()), kThereColor);
  }

  void optionsExcludeHiddenEntriesBodiesAndFilteredEntries() {
    Object grouped = makeObject("grouped", Shape::box, {}, glm::dvec3(1));
    grouped.group = "set";
    Object crate = makeObject("crate", Shape::box, {}, glm::dvec3(1));
    crate.edit().body.emplace();
    Level level = levelWith({grouped, crate});
    level.groups.put({{{"set"}, "here", "", true}});
    const Geometry geometry(level);
    const auto countWith = [&](const SceneOptions& options) {
      return LevelScene(geometry, options).scene().spaces[0].instances.size();
    };
    QCOMPARE(countWith({}), 2);
    QCOMPARE(countWith({.showHidden = false}), 1);
    QCOMPARE(countWith({.showHidden = false, .showBodies = false}), 0);
    QCOMPARE(countWith({.filter = [](const Ref& ref) { return ref.key == "crate"; }}), 1);
  }
};

LIMEN_TEST(LevelSceneTest)

}  // namespace limen::test

#include "level_scene_test.moc"
