// Changes that wait until they are unseen, held against the pictures that the player is shown.
#include <rapidcheck.h>

#include "editor/engine/geometry/visibility_query.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/play_scene.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/play_fixture.h"
#include "tests/support/rule_levels.h"

namespace limen::test {

class UnseenTest : public QObject {
  Q_OBJECT

  static constexpr renderer::Rgb kRed{255, 0, 0};
  static constexpr renderer::Rgb kGreen{0, 255, 0};
  static constexpr renderer::Rgb kBlue{0, 0, 255};

  static bool isStatueSeen(const Level& level, const glm::dvec3& eye, double turn = 0) {
    const Geometry geometry(level);
    return VisibilityQuery(geometry, "here", poseOf(eye, {0, turn, 0}), {1, 1}).sees(*level.objects.find("statue"));
  }

 private slots:
  void whatIsWatchedTwoPortalsDeepWaitsUntilThePlayerLooksAway() {
    PlayFixture ground(levelOf(kThreeRoomsDeep), {0, 0, 0});
    QCOMPARE(ground.wait(3).simulation().story().waiting, (std::vector<Id>{"vanish", "repaint"}));
    ground.play({{.seconds = 0.05, .turn = 180}, {.seconds = 1, .turn = 180}});
    QCOMPARE(ground.simulation().story().waiting.size(), 2U);
    ground.play({{.seconds = 0.2, .turn = 180}});
    QVERIFY(!ground.simulation().level().objects.contains("statue"));
    QCOMPARE(ground.simulation().level().portals.find("window")->link, "blue-window");
  }

  void noFrameAroundAChangeShowsIt() {
    const Level level = levelOf(kThreeRoomsDeep);
    Stage stage(level);
    stage.frame.size = {480, 120};
    stage.frame.camera.fov = 70;
    int changes = 0;
    int changesBeforeTheDoor = 0;
    VERIFY_PROPERTY([&] {
      const auto number = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(-100, 101)) * most / 100.0; };
      Simulation simulation(stage.geometry, {"here", {number(1), 0, number(1) - 2}});
      PlayScene scene(stage.scene, stage.geometry);
      // The tick at which the thing changes is not known yet, so each pose is kept, and drawn in the level as it began.
      std::vector<PlayerEye> eyes;
      std::map<Id, std::size_t> changedAt;
      for (int step = 0; step < 4; ++step) {
        const ScriptStep move{
            .walk = {number(1), number(1)}, .seconds = kTick, .turn = number(3), .look = number(1) / 2};
        for (int tick = 0; tick < 50; ++tick) {
          playScript(simulation, {move});
          eyes.push_back(simulation.eye(1));
          for (const char* rule : {"vanish", "repaint"}) {
            if (std::ranges::count(simulation.story().waiting, rule) == 0) changedAt.emplace(rule, eyes.size() - 1);
          }
        }
      }
      for (const auto& [rule, tick] : changedAt) {
        ++changes;
        // Two frames at 20 a second.
        for (const std::size_t shown : {tick - 6, tick}) {
          stage.frame.camera.space = stage.scene.spaceIndex(eyes.at(shown).space);
          stage.frame.camera.pose = eyes.at(shown).pose;
          RC_ASSERT(countOf(stage.draw(), rule == "vanish" ? kRed : kGreen) == 0);
        }
        changesBeforeTheDoor += stage.stats.views > 0;
      }
    });
    qInfo() << changes << "changes," << changesBeforeTheDoor << "with a portal in view";
    QVERIFY(changes > 50);
    QVERIFY(changesBeforeTheDoor > 20);
  }

  void thePlayedSceneShowsTheChangeAndTheEditorsIsPutBack() {
    Stage stage(levelOf(kThreeRoomsDeep));
    stage.look({0, 1.6, 0});
    const renderer::RgbImage before = stage.draw();
    QVERIFY(countOf(before, kRed) > 0 && countOf(before, kGreen) > 0);
    {
      Simulation simulation(stage.geometry, {"here"});
      PlayScene scene(stage.scene, stage.geometry);
      playScript(simulation, {{.seconds = 0.5, .turn = 180}, {.turn = 180}});
      scene.show(simulation, 1, stage.frame);
      const renderer::RgbImage after = stage.draw();
      QCOMPARE(countOf(after, kRed) + countOf(after, kGreen), 0);
      QVERIFY(countOf(after, kBlue) > 0);
    }
    stage.look({0, 1.6, 0});
    stage.frame.dynamicInstances.clear();
    QCOMPARE(differences(stage.draw(), before), 0);
  }

  void wallsHideAndGlassAndBodiesDoNot() {
    Level level = levelWith({block("statue", {0, 0, -10}, {1, 1, 1})});
    QVERIFY(isStatueSeen(level, {}));
    QVERIFY(!isStatueSeen(level, {}, 90));
    const Object left = block("left", {-1, 0, -5}, {2, 2, 0.1});
    QVERIFY(isStatueSeen(with(level, {left}), {}));
    QVERIFY(!isStatueSeen(with(level, {left, block("right", {1, 0, -5}, {2, 2, 0.1})}), {}));
    QVERIFY(isStatueSeen(with(level, {left, block("right", {1.002, 0, -5}, {2, 2, 0.1})}), {}));
    QVERIFY(isStatueSeen(with(level, {crate("crate", {0, 0, -5}, {}, {2, 2, 2})}), {}));
    Object pane = block("pane", {0, 0, -5}, {4, 4, 0.1});
    Material glass{{pane.material = "glass"}};
    glass.blend = Blend::blended;
    level.materials.put(glass);
    QVERIFY(isStatueSeen(with(level, {pane}), {}));
  }

  void whatSwaysIntoSightIsSeen() {
    Object statue = block("statue", {-11.5, 0, -10}, {1, 1, 1});
    Material reed{{statue.material = "reed"}};
    Level level = levelWith({statue});
    QVERIFY(!isStatueSeen(level, {}));
    reed.motion = VertexAnimation{.amount = {1, 0, 0}};
    level.materials.put(reed);
    QVERIFY(isStatueSeen(level, {}));
  }

  void aThingBehindThePlayerIsSeenThroughAPortalAhead() {
    const Level corridor = with(endlessCorridor(), {block("statue", {0, 1, 2}, {0.5, 0.5, 0.5})});
    QVERIFY(isStatueSeen(corridor, {0, 1, 0}));
    QVERIFY(!isStatueSeen(with(twoRooms(), {*corridor.objects.find("statue")}), {0, 1, 0}));
  }
};

LIMEN_TEST(UnseenTest)

}  // namespace limen::test

#include "unseen_changes_test.moc"
