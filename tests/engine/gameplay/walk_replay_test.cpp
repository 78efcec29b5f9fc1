#include "editor/engine/gameplay/walk_replay.h"

#include <rapidcheck.h>

#include <sstream>

#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/play_fixture.h"
#include "tests/support/rule_levels.h"

namespace limen::test {

class KeptWalksTest : public QObject {
  Q_OBJECT

  /// Every bit of what moves.
  static std::string bytesOf(const Simulation& simulation) {
    std::ostringstream bytes;
    bytes << std::hexfloat;
    const auto add = [&](const glm::dvec3& vector) { bytes << vector.x << vector.y << vector.z; };
    const PlayerState player = simulation.player();
    for (const glm::dvec3& vector : {player.position, player.velocity, player.forward, player.up}) add(vector);
    for (const BodyState& body : simulation.bodies()) {
      for (const glm::dvec3& vector : {body.position, body.velocity, body.spin, body.rotation[0]}) add(vector);
    }
    simulation.level().portals.forEach([&](const Portal& portal) { add(portal.position); });
    return bytes.str() + player.space + player.holding;
  }

  static Recording recorded(const Level& level, const Script& script) {
    Recorder recorder(Geometry(level), {});
    for (Replay replay({.script = script}); replay.tick(recorder);) {
    }
    return recorder.recording();
  }

  static Level yard() { return levelOf(kRuledYard); }
  static Walk intoTheHall() { return walkOf(recorded(yard(), {{.walk = {0, 1}, .seconds = 4}})).value(); }
  static WalkReport tested(const Level& level, const Walk& walk) { return testWalk(Geometry(level), walk).value(); }

 private slots:
  void aReplayFromTheFileGivesTheSameBytesAtEveryTick() {
    const Level level = with(levelOf(kGunRange), {crate("crate", {0, 0.3, -1.5}), ball("ball", {1, 2, -1})});
    const Geometry geometry(level);
    VERIFY_PROPERTY([&] {
      const auto number = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(-1000, 1001)) * most / 999.7; };
      const auto chance = [] { return *rc::gen::resize(100, rc::gen::inRange(0, 4)) == 0; };
      Recorder recorder(geometry, {});
      std::vector<std::string> states;
      for (int step = 0; step < 12; ++step) {
        // As in the window, several inputs may come between two ticks.
        recorder.act({.turn = number(60), .look = number(30)});
        if (chance()) recorder.act({.jump = chance(), .grab = true});
        if (chance()) recorder.act({.throws = chance(), .fire = chance() ? GunEnd::blue : GunEnd::orange});
        const ScriptStep held{
            .walk = {std::round(number(1)), std::round(number(1))}, .run = chance(), .crouch = chance()};
        for (int tick = 0; tick < 10; ++tick) {
          recorder.tick(held);
          states.push_back(bytesOf(recorder.simulation()));
        }
      }
      Level kept = level;
      Walk walk = walkOf(recorder.recording()).value();
      walk.id = "walk";
      kept.walks.put(walk);
      kept = levelOf(writeLevel(kept));

      Recorder again(Geometry(kept), {});
      std::vector<std::string> replayed;
      for (Replay replay(inputOf(*kept.walks.find("walk"))); replay.tick(again);)
        replayed.push_back(bytesOf(again.simulation()));
      RC_ASSERT(replayed == states);
    });
  }

  void inputThatIsNoneIsRefusedWithItsStep() {
    const auto refusal = [](const char* text) { return describeBriefly(readInput(text).error()); };
    QCOMPARE(refusal("w0,1 60 q 3"), "has 'q' in step 2, which is no input");
    QCOMPARE(refusal("w0,9 60"), "has 'w0,9' in step 1, which is no input");
    QCOMPARE(refusal("60 j"), "must end with a number of ticks");
    QCOMPARE(refusal("1e99"), "lasts longer than the limit of an hour");
  }

  void aTrailGoesThroughThePortal() {
    const std::vector<TrailSample> trail = recorded(yard(), {{.walk = {0, 1}, .seconds = 4}}).trail;
    const auto arrival = std::ranges::find_if(trail, &TrailSample::isArrival);
    QCOMPARE(std::ranges::count_if(trail, &TrailSample::isArrival), 1);
    QCOMPARE(std::prev(arrival)->space + " " + arrival->space, "here hall");
    COMPARE_NEAR(std::prev(arrival)->feet, arrival->feet, 0.04);
  }

  void aWalkPassesUntilAWallIsInItsWay() {
    const Walk walk = intoTheHall();
    QVERIFY(tested(yard(), walk).passes);
    QVERIFY(tested(with(yard(), {block("aside", {3, 1, -3}, {1, 2, 1}, "hall")}), walk).passes);
    const WalkReport report = tested(with(yard(), {block("wall", {0, 1, -3}, {9, 2, 0.2}, "hall")}), walk);
    QVERIFY(!report.passes);
    QVERIFY2(
        QString::fromStdString(report.words).contains("astray after 3.5 s, in 'hall' at [0, 0, -2.6], against 'wall'"),
        report.words.c_str());
  }

  void aWallThatIsMetInFlightIsNamed() {
    const Walk walk =
        walkOf(recorded(yard(), {{.walk = {0, 1}, .seconds = 0.3, .run = true}, {.seconds = 2, .jump = true}})).value();
    const WalkReport report = tested(with(yard(), {block("wall", {0, 2, 5.5}, {9, 4, 0.2})}), walk);
    QVERIFY2(QString::fromStdString(report.words).contains("against 'wall'"), report.words.c_str());
  }

  void aShotThatIsNowRefusedIsNamed() {
    Level level = levelOf(kGunRange);
    Walk walk = walkOf(recorded(level, {{.seconds = 1}, {.seconds = 1, .fire = GunEnd::blue}})).value();
    walk.goal.reach = Destination::finish;
    QCOMPARE(tested(level, walk).words.find("shot"), std::string::npos);
    level.materials.edit("white", [](Material& white) { white.takesPortals = false; });
    const WalkReport report = tested(level, walk);
    QVERIFY2(QString::fromStdString(report.words).contains("; its shot after 1 s was refused: "), report.words.c_str());
  }

  void aWalkCanBeAskedToTouchAVolumeOrToFinish() {
    Walk walk = intoTheHall();
    walk.goal = {.reach = Destination::volume, .volume = "porch"};
    QCOMPARE(tested(yard(), walk).words, "reaches the volume 'porch'");
    walk.goal.reach = Destination::finish;
    QVERIFY(
        tested(yard(), walk).words.starts_with("does not finish the level; it keeps to its trail, and ends in 'hall'"));
    const Level finishing =
        levelOf(std::string(kRuledYard) + "  end: {when: {event: cross, portal: door}, then: [{do: finish}]}");
    QVERIFY(tested(finishing, walk).passes);
  }

  void aFlightIsReplayedButCannotBeKept() {
    const Geometry geometry(yard());
    Recorder recorder(geometry, {});
    recorder.tick({});
    recorder.land({{"attic", {3, 0, 3}}});
    recorder.tick({.walk = {0, 1}});
    Recorder again(geometry, {});
    for (Replay replay(recorder.recording()); replay.tick(again);) {
    }
    QCOMPARE(bytesOf(again.simulation()), bytesOf(recorder.simulation()));
    QVERIFY(!walkOf(recorder.recording()));
  }
};

LIMEN_TEST(KeptWalksTest)

}  // namespace limen::test

#include "walk_replay_test.moc"
