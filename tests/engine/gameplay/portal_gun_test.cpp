#include <rapidcheck.h>

#include "editor/engine/level/warp.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/play_fixture.h"
#include "tests/support/rule_levels.h"

namespace limen::test {

class GunTest : public QObject {
  Q_OBJECT

  static PlayFixture range(const std::vector<Object>& more = {}) { return {with(levelOf(kGunRange), more), {0, 0, 0}}; }

  /// Aims, fires and looks ahead again. Returns what the player is told.
  static std::string shoot(PlayFixture& ground, GunEnd end, double turn, double look = 0) {
    ground.simulation().takeNotices();
    ground.play({{.turn = turn, .look = look, .fire = end}, {.turn = -turn, .look = -look}});
    const std::vector<std::string> notices = ground.simulation().takeNotices();
    return notices.empty() ? "" : notices[0];
  }
  static Portal end(PlayFixture& ground, const Id& id) {
    const Portal* portal = ground.simulation().level().portals.find(id);
    return portal ? *portal : Portal();
  }

 private slots:
  void twoShotsMakeAPairToWalkThrough() {
    PlayFixture ground = range();
    QCOMPARE(shoot(ground, GunEnd::blue, 0, -5), "");
    QCOMPARE(end(ground, "blue").link, "");
    QCOMPARE(shoot(ground, GunEnd::orange, 90, -5), "");
    COMPARE_NEAR(end(ground, "blue").position, glm::dvec3(0, 1.25, -6), 1e-3);
    QCOMPARE(ground.walk(2).player().crossings, 1);
    COMPARE_NEAR(ground.player().forward, glm::dvec3(1, 0, 0), 1e-6);
  }

  void aShotIntoACornerIsNudgedToFit() {
    PlayFixture ground = range();
    QCOMPARE(shoot(ground, GunEnd::blue, -44, 21), "");
    COMPARE_NEAR(end(ground, "blue").position, glm::dvec3(5.25, 3.75, -6), 1e-3);
  }

  void oneEndIsNudgedOffTheOther() {
    PlayFixture ground = range();
    shoot(ground, GunEnd::blue, 0, -5);
    QCOMPARE(shoot(ground, GunEnd::orange, 10, -5), "");
    COMPARE_NEAR(end(ground, "orange").position.x, -1.55, 0.06);
  }

  void aShotThatCannotLandIsRefusedAndChangesNothing() {
    PlayFixture ground = range();
    shoot(ground, GunEnd::blue, 0);
    const Portal before = end(ground, "blue");
    QCOMPARE(shoot(ground, GunEnd::blue, -70), "That surface takes no portal");
    QCOMPARE(shoot(ground, GunEnd::blue, -90), "A portal does not fit there");
    QVERIFY(end(ground, "blue") == before);
    PlayFixture unarmed(lawn());
    QCOMPARE(shoot(unarmed, GunEnd::blue, 0), "This level has no portal gun");
  }

  void aShotFliesThroughAPortal() {
    PlayFixture ground = range();
    QCOMPARE(shoot(ground, GunEnd::orange, 180), "");
    QCOMPARE(end(ground, "orange").space, "cellar");
    COMPARE_NEAR(end(ground, "orange").position.x, -4.0, 1e-6);
    shoot(ground, GunEnd::blue, 0, -5);
    // Through its own pair: out of the orange end, and across the cellar beside the door.
    QCOMPARE(shoot(ground, GunEnd::blue, 6, -1), "");
    QCOMPARE(end(ground, "blue").space, "cellar");
  }

  void aShotThroughAPortalIsRefusedAsAnyOther() {
    PlayFixture ground = range({block("grey", {-3, 2, 0}, {0.2, 4, 4}, "cellar")});
    QCOMPARE(shoot(ground, GunEnd::orange, 180), "That surface takes no portal");
  }

  void anEndIsNotTakenFromUnderWhatIsHalfWayThrough() {
    PlayFixture ground = range();
    shoot(ground, GunEnd::blue, 0, -5);
    shoot(ground, GunEnd::orange, 90, -5);
    while (ground.player().position.z > -5.85) ground.walk(kTick, {0, 0.2});
    QCOMPARE(shoot(ground, GunEnd::orange, 160, -20), "Something is half way through the portals");
  }

  void aCrateFallsIntoAPortalShotUnderIt() {
    PlayFixture ground = range({crate("crate", {0, 0.3, -3})});
    shoot(ground.wait(2), GunEnd::orange, 90, 10);
    QCOMPARE(shoot(ground, GunEnd::blue, 0, -28), "");
    QCOMPARE(ground.wait(2).body().crossings, 1);
  }

  void whereverItLandsItLiesWhollyOnAWhiteFace() {
    VERIFY_PROPERTY([] {
      const auto degrees = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(-most, most)); };
      PlayFixture ground = range();
      if (!shoot(ground, GunEnd::blue, degrees(180), degrees(80)).empty() || end(ground, "blue").space != "here")
        return;
      const Portal portal = end(ground, "blue");
      for (const glm::dvec2 corner : {glm::dvec2(-1, -1), {-1, 1}, {1, 1}, {1, -1}}) {
        const glm::dvec3 point = transformPoint(poseOf(portal), {corner * portal.size / 2.0, 0});
        RC_ASSERT(std::abs(std::min({point.x + 6, point.y, point.z + 6})) < 1e-3);
        RC_ASSERT(std::max({point.x - 6, point.y - 5, point.z - 6}) < 1e-3);
      }
    });
  }
};

LIMEN_TEST(GunTest)

}  // namespace limen::test

#include "portal_gun_test.moc"
