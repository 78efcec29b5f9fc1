// Walking on walls, volumes with their own gravity, and rules that change a space's.
#include "editor/edits/add_remove.h"
#include "tests/support/play_fixture.h"

namespace limen::test {

class GravityTest : public QObject {
  Q_OBJECT

  /// A cube of 8 m whose floor is at height 0.
  static Level cube(const std::vector<Object>& objects = {}) {
    return with(levelWith({makeObject("room", Shape::room, {0, 4, 0}, glm::dvec3(8))}), objects);
  }

  static Volume gravityVolume(const Id& id, const glm::dvec3& position, const glm::dvec3& size,
                              const glm::dvec3& gravity) {
    Volume volume;
    volume.id = id;
    volume.space = "here";
    volume.position = position;
    volume.size = size;
    volume.gravity = gravity;
    return volume;
  }

 private slots:
  void useTurnsGravityToTheWallAheadWhereTheLevelAllowsIt() {
    Level level = cube();
    const Script useAndWait{{.seconds = 2, .grab = true}};
    QCOMPARE(PlayFixture(level, {0, 0, -3}).play(useAndWait).player().up, glm::dvec3(0, 1, 0));
    level.settings.player.walksOnWalls = true;
    QCOMPARE(PlayFixture(level, {0, 0, 3}).play(useAndWait).player().up, glm::dvec3(0, 1, 0));

    PlayFixture game(level, {0, 0, -3});
    QCOMPARE(game.wait(0.1).simulation().prompt().text, "Walk on this");
    for (const glm::dvec3& up : {glm::dvec3(0, 0, 1), {0, -1, 0}, {0, 0, -1}, {0, 1, 0}}) {
      game.play(useAndWait).walk(2);
      COMPARE_NEAR(game.player().up, up, 1e-6);
      COMPARE_NEAR(glm::dot(game.player().position - glm::dvec3(0, 4, 0), up), -4, 0.01);
    }
    QVERIFY(!game.player().carriedGravity);
  }

  void theSmallestVolumeDecidesAlongItsOwnAxes() {
    Level level = cube({crate("outside", {-3, 4, 0}), crate("large", {3, 4, 3}), crate("small", {3, 4, -1})});
    level.volumes.put(gravityVolume("large", {3, 4, 0}, {2, 8, 8}, {0, 5, 0}));
    Volume small = gravityVolume("small", {3, 4, -2}, {2, 4, 2}, {0, -5, 0});
    small.rotation.x = 90;
    level.volumes.put(small);
    PlayFixture game(level, {0, 0, 0});
    game.wait(4);
    COMPARE_NEAR(game.body(0).position, glm::dvec3(-3, 0.3, 0), 0.02);
    COMPARE_NEAR(game.body(1).position, glm::dvec3(3, 7.7, 3), 0.02);
    COMPARE_NEAR(game.body(2).position, glm::dvec3(3, 4, -3.7), 0.02);
  }

  void thePlayerWalksUpAWallInAVolume() {
    Level level = cube();
    level.volumes.put(gravityVolume("climb", {0, 4, -3}, {8, 8, 2}, {0, 0, -9.81}));
    PlayFixture game(level, {0, 0, 0});
    game.walk(4);
    COMPARE_NEAR(game.player().up, glm::dvec3(0, 0, 1), 1e-6);
    COMPARE_NEAR(game.player().position, glm::dvec3(0, 7.7, -4), 0.05);
  }

  void nobodyRespawnsInsideAVolume() {
    Level level = lawn();
    level.volumes.put(gravityVolume("updraft", {0, 40, 0}, {4, 80, 4}, {0, 5, 0}));
    PlayFixture game(level, {0, 0, 0});
    QVERIFY(game.wait(5).player().position.y > 50);
    QCOMPARE(game.player().respawns, 0);
  }

  void deletingASpaceDeletesTheActionsThatSetItsGravity() {
    Level level = lawnWith({}, {"flip: {then: [{do: gravity, space: attic}, {do: set, name: flipped}]}"});
    level.spaces.put({{"attic"}});
    QVERIFY(remove(level, {{Kind::space, "attic"}}));
    QCOMPARE(level.rules.find("flip")->then.size(), 1U);
  }

  void aRuleChangesGravityAndWakesWhatSleeps() {
    const Level level =
        lawnWith({"roof: {shape: box, position: [0, 6.5, 0], size: [40, 1, 40]}",
                  "crate: {shape: box, position: [3, 0.5, 0], size: [1, 1, 1], body: {}}"},
                 {"wait: {then: [{do: timer, name: flip, seconds: 5}]}",
                  "flip: {when: {event: timer, name: flip}, then: [{do: gravity, gravity: [0, 9, 0]}]}"});
    PlayFixture game(level, {0, 0, 0});
    COMPARE_NEAR(game.wait(4.9).body().position.y, 0.5, 0.01);
    COMPARE_NEAR(game.wait(4).body().position.y, 5.5, 0.01);
    COMPARE_NEAR(game.player().position.y, 6, 0.01);
    COMPARE_NEAR(game.player().up, glm::dvec3(0, -1, 0), 1e-6);
  }
};

LIMEN_TEST(GravityTest)

}  // namespace limen::test

#include "gravity_test.moc"
