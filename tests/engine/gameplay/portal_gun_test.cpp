
#include "editor/engine/level/warp.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/play_fixture.h"
#include "tests/support/rule_levels.h"

namespace limen::test {

class PortalGunTest : public QObject {
  Q_OBJECT

  static PlayFixture gunRange(const std::vector<Object>& more = {}) {
    return {with(levelOf(kGunRange), more), {0, 0, 0}};
  }

  /// Aims, fires and looks ahead again. Returns the notice for the player, if any.
  static std::string shoot(PlayFixture& game, GunPortal end, double turn, double look = 0) {
    game.simulation().takeNotices();
    game.play({{.turn = turn, .look = look, .fire = end}, {.turn = -turn, .look = -look}});
    const std::vector<std::string> notices = game.simulation().takeNotices();
    return notices.empty() ? "" : notices[0];
  }
  static Portal portalOf(PlayFixture& game, const Id& id) {
    const Portal* portal = game.simulation().level().portals.find(id);
    return portal ? *portal : Portal();
  }

 private slots:
  void twoShotsMakeAPairToWalkThrough() {
    PlayFixture game = gunRange();
    QCOMPARE(shoot(game, GunPortal::blue, 0, -5), "");
    QCOMPARE(portalOf(game, "blue").link, "");
    QCOMPARE(shoot(game, GunPortal::orange, 90, -5), "");
    COMPARE_NEAR(portalOf(game, "blue").position, glm::dvec3(0, 1.25, -6), 1e-3);
    QCOMPARE(game.walk(2).player().crossings, 1);
    COMPARE_NEAR(game.player().forward, glm::dvec3(1, 0, 0), 1e-6);
  }

  void aPortalOnAMovingPanelGoesWithIt() {
    Object panel = withMaterial(block("panel", {0, 1.6, -3}, {3, 3, 0.2}), "white");
    panel.edit().path = Path{.points = {{3, 0, 0}}, .mode = PathMode::once};
    PlayFixture game = gunRange({panel});
    QCOMPARE(shoot(game.wait(0.5), GunPortal::blue, 0, -5), "");
    QCOMPARE(shoot(game, GunPortal::orange, 90, -5), "");
    COMPARE_NEAR(game.wait(3).simulation().geometry().findPortal("blue")->position.x, 2.5, 0.05);
    QCOMPARE(game.walk(0.62, {1, 0}).wait(0.3).walk(1.5).player().crossings, 1);
  }

  void aShotIntoACornerIsNudgedToFit() {
    PlayFixture game = gunRange();
    QCOMPARE(shoot(game, GunPortal::blue, -44, 21), "");
    COMPARE_NEAR(portalOf(game, "blue").position, glm::dvec3(5.25, 3.75, -6), 1e-3);
  }

  void oneEndIsNudgedOffTheOther() {
    PlayFixture game = gunRange();
    shoot(game, GunPortal::blue, 0, -5);
    QCOMPARE(shoot(game, GunPortal::orange, 10, -5), "");
    COMPARE_NEAR(portalOf(game, "orange").position.x, -1.55, 0.06);
  }

  void aShotThatCannotLandIsRefusedAndChangesNothing() {
    PlayFixture game = gunRange();
    shoot(game, GunPortal::blue, 0);
    const Portal before = portalOf(game, "blue");
    QCOMPARE(shoot(game, GunPortal::blue, -70), "That surface takes no portal");
    QCOMPARE(shoot(game, GunPortal::blue, -90), "A portal does not fit there");
    QVERIFY(portalOf(game, "blue") == before);
    PlayFixture unarmed(lawn());
    QCOMPARE(shoot(unarmed, GunPortal::blue, 0), "This level has no portal gun");
  }

  void aShotFliesThroughAPortal() {
    PlayFixture game = gunRange();
    QCOMPARE(shoot(game, GunPortal::orange, 180), "");
    QCOMPARE(portalOf(game, "orange").space, "cellar");
    COMPARE_NEAR(portalOf(game, "orange").position.x, -4.0, 1e-6);
    shoot(game, GunPortal::blue, 0, -5);
    // Through its own pair: out of the orange end, and across the cellar beside the door.
    QCOMPARE(shoot(game, GunPortal::blue, 6, -1), "");
    QCOMPARE(portalOf(game, "blue").space, "cellar");
  }

  void aShotThroughAPortalIsRefusedAsAnyOther() {
    PlayFixture game = gunRange({block("grey", {-3, 2, 0}, {0.2, 4, 4}, "cellar")});
    QCOMPARE(shoot(game, GunPortal::orange, 180), "That surface takes no portal");
  }

  void aPortalIsNotMovedWhileATravellerIsInThePair() {
    PlayFixture game = gunRange();
    shoot(game, GunPortal::blue, 0, -5);
    shoot(game, GunPortal::orange, 90, -5);
    while (game.player().position.z > -5.85) game.walk(kTick, {0, 0.2});
    QCOMPARE(shoot(game, GunPortal::orange, 160, -20), "Something is half way through the portals");
  }

  void aCrateFallsIntoAPortalShotUnderIt() {
    PlayFixture game = gunRange({crate("crate", {0, 0.3, -3})});
    shoot(game.wait(2), GunPortal::orange, 90, 10);
    QCOMPARE(shoot(game, GunPortal::blue, 0, -28), "");
    QCOMPARE(game.wait(2).body().crossings, 1);
  }

  void everyPlacedPortalLiesWhollyOnAWhiteFace() {
    VERIFY_PROPERTY([] {
      const auto degrees = [](int limit) { return *rc::gen::resize(100, rc::gen::inRange(-limit, limit)); };
      PlayFixture game = gunRange();
      if (!shoot(game, GunPortal::blue, degrees(180), degrees(80)).empty() || portalOf(game, "blue").space != "here")
        return;
      const Portal portal = portalOf(game, "blue");
      for (const glm::dvec2 corner : {glm::dvec2(-1, -1), {-1, 1}, {1, 1}, {1, -1}}) {
        const glm::dvec3 point = transformPoint(poseOf(portal), {corner * portal.size / 2.0, 0});
        RC_ASSERT(std::isfinite(glm::length(point)));
        RC_ASSERT(std::abs(std::min({point.x + 6, point.y, point.z + 6})) < 1e-3);
        RC_ASSERT(std::max({point.x - 6, point.y - 5, point.z - 6}) < 1e-3);
      }
    });
  }
};

LIMEN_TEST(PortalGunTest)

}  // namespace limen::test

#include "portal_gun_test.moc"
