#include "editor/engine/gameplay/walk_replay.h"

#include <sstream>

#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/play_fixture.h"
#include "tests/support/rule_levels.h"

namespace limen::test {

class WalkReplayTest : public QObject {
  Q_OBJECT

  /// The exact state of everything that moves.
  static std::string bytesOf(const Simulation& simulation) {
    std::ostringstream bytes;
    bytes << std::hexfloat;
    const auto add = [&](const glm::dvec3& vector) { bytes << vector.x << vector.y << vector.z; };
    const PlayerState player = simulation.player();
    for (const glm::dvec3& vector : {player.position, player.velocity, player.forward, player.up}) add(vector);
    for (const BodyState& body : simulation.bodies()) {
      for (const glm::dvec3& vector : {body.position, body.velocity, body.angularVelocity, body.rotation[0]})
        add(vector);
    }
    simulation.level().portals.forEach([&](const Portal& portal) { add(portal.position); });
    return bytes.str() + player.space + player.heldBody;
  }

  static Recording recorded(const Level& level, const Script& script) {
    Recorder recorder(Geometry(level), {});
    for (Replay replay({.script = script}); replay.tick(recorder);) {
    }
    return recorder.recording();
  }

  static Level yard() { return levelOf(kRulesYard); }
  static Walk intoTheHall() { return walkOf(recorded(yard(), {{.walk = {0, 1}, .seconds = 4}})).value(); }
  static WalkReport tested(const Level& level, const Walk& walk) { return testWalk(Geometry(level), walk).value(); }

 private slots:
  void aReplayFromTheFileGivesTheSameBytesAtEveryTick() {
    const Level level = with(levelOf(kGunRange), {crate("crate", {0, 0.3, -1.5}), ball("ball", {1, 2, -1})});
    const Geometry geometry(level);
    VERIFY_PROPERTY([&] {
      const auto number = [](int limit) {
        return *rc::gen::resize(100, rc::gen::inRange(-1000, 1001)) * limit / 999.7;
      };
      const auto chance = [] { return *rc::gen::resize(100, rc::gen::inRange(0, 4)) == 0; };
      Recorder recorder(geometry, {});
      std::vector<std::string> states;
      for (int step = 0; step < 12; ++step) {
        // As in the editor, several inputs may come between two ticks.
        recorder.applyInput({.turn = number(60), .look = number(30)});
        if (chance()) recorder.applyInput({.jump = chance(), .grab = true});
        if (chance()) recorder.applyInput({.throws = chance(), .fire = chance() ? GunPortal::blue : GunPortal::orange});
        const ScriptStep held{
            .walk = {std::round(number(1)), std::round(number(1))}, .run = chance(), .crouch = chance()};
        for (int tick = 0; tick < 10; ++tick) {
          recorder.tick(held);
          states.push_back(bytesOf(recorder.simulation()));
          RC_ASSERT(states.back().find("nan") == std::string::npos);
        }
      }
      Level saved = level;
      Walk walk = walkOf(recorder.recording()).value();
      walk.id = "walk";
      saved.walks.put(walk);
      saved = levelOf(writeLevel(saved));

      Recorder again(Geometry(saved), {});
      std::vector<std::string> replayed;
      for (Replay replay(inputOf(*saved.walks.find("walk"))); replay.tick(again);)
        replayed.push_back(bytesOf(again.simulation()));
      RC_ASSERT(replayed == states);
    });
  }

  void invalidInputIsRejectedWithItsStep() {
    const auto errorOf = [](const char* text) { return describeBriefly(parseWalkInput(text).error()); };
    QCOMPARE(errorOf("w0,1 60 q 3"), "has 'q' in step 2, which is not a valid input");
    QCOMPARE(errorOf("w0,9 60"), "has 'w0,9' in step 1, which is not a valid input");
    QCOMPARE(errorOf("60 j"), "must end with a number of ticks");
    QCOMPARE(errorOf("1e99"), "lasts longer than the limit of an hour");
  }

  void aTrailGoesThroughThePortal() {
    const std::vector<TrailSample> trail = recorded(yard(), {{.walk = {0, 1}, .seconds = 4}}).trail;
    const auto arrival = std::ranges::find_if(trail, &TrailSample::startsSegment);
    QCOMPARE(std::ranges::count_if(trail, &TrailSample::startsSegment), 1);
    QCOMPARE(std::prev(arrival)->space + " " + arrival->space, "here hall");
    COMPARE_NEAR(std::prev(arrival)->feet, arrival->feet, 0.04);
  }

  void aWalkPassesUntilAWallIsInItsWay() {
    const Walk walk = intoTheHall();
    QVERIFY(tested(yard(), walk).passes);
    QVERIFY(tested(with(yard(), {block("aside", {3, 1, -3}, {1, 2, 1}, "hall")}), walk).passes);
    const WalkReport report = tested(with(yard(), {block("wall", {0, 1, -3}, {9, 2, 0.2}, "hall")}), walk);
    QVERIFY(!report.passes);
    QVERIFY2(QString::fromStdString(report.message)
                 .contains("astray after 3.5 s, in 'hall' at [0, 0, -2.6], against 'wall'"),
             report.message.c_str());
  }

  void aWallHitInMidAirIsNamed() {
    const Walk walk =
        walkOf(recorded(yard(), {{.walk = {0, 1}, .seconds = 0.3, .run = true}, {.seconds = 2, .jump = true}})).value();
    const WalkReport report = tested(with(yard(), {block("wall", {0, 2, 5.5}, {9, 4, 0.2})}), walk);
    QVERIFY2(QString::fromStdString(report.message).contains("against 'wall'"), report.message.c_str());
  }

  void aShotThatIsNowRefusedIsNamed() {
    Level level = levelOf(kGunRange);
    Walk walk = walkOf(recorded(level, {{.seconds = 1}, {.seconds = 1, .fire = GunPortal::blue}})).value();
    walk.goal.reach = GoalType::finish;
    QCOMPARE(tested(level, walk).message.find("shot"), std::string::npos);
    level.materials.edit("white", [](Material& white) { white.takesPortals = false; });
    const WalkReport report = tested(level, walk);
    QVERIFY2(QString::fromStdString(report.message).contains("; its shot after 1 s was refused: "),
             report.message.c_str());
  }

  void aWalkCanBeAskedToTouchAVolumeOrToFinish() {
    Walk walk = intoTheHall();
    walk.goal = {.reach = GoalType::volume, .volume = "porch"};
    QCOMPARE(tested(yard(), walk).message, "reaches the volume 'porch'");
    walk.goal.reach = GoalType::finish;
    QVERIFY(tested(yard(), walk)
                .message.starts_with("does not finish the level; it keeps to its trail, and ends in 'hall'"));
    const Level finishing =
        levelOf(std::string(kRulesYard) + "  end: {when: {event: cross, portal: door}, then: [{do: finish}]}");
    QVERIFY(tested(finishing, walk).passes);
  }

  void aTeleportIsReplayedButCannotBeSavedAsAWalk() {
    const Geometry geometry(yard());
    Recorder recorder(geometry, {});
    recorder.tick({});
    recorder.teleport({{"attic", {3, 0, 3}}});
    recorder.tick({.walk = {0, 1}});
    Recorder again(geometry, {});
    for (Replay replay(recorder.recording()); replay.tick(again);) {
    }
    QCOMPARE(bytesOf(again.simulation()), bytesOf(recorder.simulation()));
    QCOMPARE(bytesOf(again.simulation()).find("nan"), std::string::npos);
    QVERIFY(!walkOf(recorder.recording()));
  }
};

LIMEN_TEST(WalkReplayTest)

}  // namespace limen::test

#include "walk_replay_test.moc"
