// Rule changes that wait until they are unseen, checked against rendered frames.

#include "editor/engine/geometry/visibility_query.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/play_scene.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/play_fixture.h"
#include "tests/support/rule_levels.h"

namespace limen::test {

class UnseenChangesTest : public QObject {
  Q_OBJECT

  static bool isStatueSeen(const Level& level, const glm::dvec3& eye, double yaw = 0) {
    const Geometry geometry(level);
    return VisibilityQuery(geometry, "here", poseOf(eye, {0, yaw, 0}), {1, 1}).isVisible(*level.objects.find("statue"));
  }

 private slots:
  void aWiderFieldOfViewMakesAChangeWaitLonger() {
    for (const bool isWide : {false, true}) {
      // Looking 70° down, the portal ahead is above a 70° view, but inside one of 143°.
      PlayFixture game(levelOf(kThreeRoomsDeep), {0, 0, 0}, {-70, 0, 0});
      if (isWide) game.simulation().setViewExtent({3, 3});
      QCOMPARE(game.wait(1).simulation().level().objects.contains("statue"), isWide);
    }
  }

  void aChangeVisibleTwoPortalsDeepWaitsUntilThePlayerLooksAway() {
    PlayFixture game(levelOf(kThreeRoomsDeep), {0, 0, 0});
    QCOMPARE(game.wait(3).simulation().ruleState().pendingRules, (std::vector<Id>{"vanish", "repaint"}));
    game.play({{.seconds = 0.05, .turn = 180}, {.seconds = 1, .turn = 180}});
    QCOMPARE(game.simulation().ruleState().pendingRules.size(), 2U);
    game.play({{.seconds = 0.2, .turn = 180}});
    QVERIFY(!game.simulation().level().objects.contains("statue"));
    QCOMPARE(game.simulation().level().portals.find("window")->link, "blue-window");
  }

  void noFrameAroundAChangeShowsIt() {
    const Level level = levelOf(kThreeRoomsDeep);
    RenderFixture fixture(level);
    fixture.frame.size = {480, 120};
    fixture.frame.camera.fov = 70;
    int changes = 0;
    int changesWithPortalInView = 0;
    VERIFY_PROPERTY([&] {
      const auto number = [](int limit) { return *rc::gen::resize(100, rc::gen::inRange(-100, 101)) * limit / 100.0; };
      Simulation simulation(fixture.geometry, {"here", {number(1), 0, number(1) - 2}});
      PlayScene scene(fixture.scene, fixture.geometry);
      // The tick of the change is not known yet, so keep each eye pose and render it later in the original level.
      std::vector<PlayerEye> eyes;
      std::map<Id, std::size_t> changedAt;
      for (int step = 0; step < 4; ++step) {
        const ScriptStep move{
            .walk = {number(1), number(1)}, .seconds = kTick, .turn = number(3), .look = number(1) / 2};
        for (int tick = 0; tick < 50; ++tick) {
          playScript(simulation, {move});
          eyes.push_back(simulation.eye(1));
          for (const char* rule : {"vanish", "repaint"}) {
            if (std::ranges::count(simulation.ruleState().pendingRules, rule) == 0)
              changedAt.emplace(rule, eyes.size() - 1);
          }
        }
      }
      for (const auto& [rule, tick] : changedAt) {
        ++changes;
        // Two frames at 20 a second.
        for (const std::size_t shown : {tick - 6, tick}) {
          fixture.frame.camera.space = fixture.scene.spaceIndex(eyes.at(shown).space);
          fixture.frame.camera.pose = eyes.at(shown).pose;
          RC_ASSERT(countOf(fixture.draw(), rule == "vanish" ? kRed : kGreen) == 0);
        }
        changesWithPortalInView += fixture.stats.views > 0;
      }
    });
    qInfo() << changes << "changes," << changesWithPortalInView << "with a portal in view";
    QVERIFY(changes > 50);
    QVERIFY(changesWithPortalInView > 20);
  }

  void thePlaySceneShowsTheChangeAndTheEditorSceneIsRestored() {
    RenderFixture fixture(levelOf(kThreeRoomsDeep));
    const renderer::RgbImage before = fixture.drawFrom({0, 1.6, 0});
    QVERIFY(countOf(before, kRed) > 0 && countOf(before, kGreen) > 0);
    {
      Simulation simulation(fixture.geometry, {"here"});
      PlayScene scene(fixture.scene, fixture.geometry);
      playScript(simulation, {{.seconds = 0.5, .turn = 180}, {.turn = 180}});
      scene.updateFrame(simulation, 1, fixture.frame);
      const renderer::RgbImage after = fixture.draw();
      QCOMPARE(countOf(after, kRed) + countOf(after, kGreen), 0);
      QVERIFY(countOf(after, kBlue) > 0);
    }
    fixture.setCamera({0, 1.6, 0});
    fixture.frame.dynamicInstances.clear();
    QCOMPARE(differences(fixture.draw(), before), 0);
  }

  void wallsOccludeButGlassAndBodiesDoNot() {
    Level level = levelWith({block("statue", {0, 0, -10}, {1, 1, 1})});
    QVERIFY(isStatueSeen(level, {}));
    QVERIFY(!isStatueSeen(level, {}, 90));
    const Object left = block("left", {-1, 0, -5}, {2, 2, 0.1});
    QVERIFY(isStatueSeen(with(level, {left}), {}));
    QVERIFY(!isStatueSeen(with(level, {left, block("right", {1, 0, -5}, {2, 2, 0.1})}), {}));
    QVERIFY(isStatueSeen(with(level, {left, block("right", {1.002, 0, -5}, {2, 2, 0.1})}), {}));
    QVERIFY(isStatueSeen(with(level, {crate("crate", {0, 0, -5}, {}, {2, 2, 2})}), {}));
    level.materials.put(blended({{"glass"}}));
    QVERIFY(isStatueSeen(with(level, {withMaterial(block("pane", {0, 0, -5}, {4, 4, 0.1}), "glass")}), {}));
  }

  void anObjectThatSwaysIntoViewIsVisible() {
    Level level = levelWith({withMaterial(block("statue", {-11.5, 0, -10}, {1, 1, 1}), "reed")});
    QVERIFY(!isStatueSeen(level, {}));
    Material reed{{"reed"}};
    reed.motion = VertexAnimation{.amount = {1, 0, 0}};
    level.materials.put(reed);
    QVERIFY(isStatueSeen(level, {}));
  }

  void anObjectBehindThePlayerIsVisibleThroughAPortalAhead() {
    const Level corridor = with(endlessCorridor(), {block("statue", {0, 1, 2}, {0.5, 0.5, 0.5})});
    QVERIFY(isStatueSeen(corridor, {0, 1, 0}));
    QVERIFY(!isStatueSeen(with(twoRooms(), {*corridor.objects.find("statue")}), {0, 1, 0}));
  }
};

LIMEN_TEST(UnseenChangesTest)

}  // namespace limen::test

#include "unseen_changes_test.moc"
