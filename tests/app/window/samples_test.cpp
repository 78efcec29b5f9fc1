// The levels in samples/ are valid, and do what their comments promise.
#include <QDir>

#include "editor/checks/problems.h"
#include "editor/engine/gameplay/walk_replay.h"
#include "editor/io/file_io.h"
#include "editor/io/models/asset_binding.h"
#include "editor/io/yaml/level_file.h"
#include "tests/support/export_folder.h"
#include "tests/support/play_fixture.h"

namespace limen::test {

class SamplesTest : public QObject {
  Q_OBJECT

  static BodyState ballIn(const Simulation& simulation) {
    const std::vector<BodyState> bodies = simulation.bodies();
    return bodies.at(std::ranges::find(bodies, "ball", &BodyState::id) - bodies.begin());
  }

  /// Walks off the fling's board, and lets go of the key in the air.
  static void dive(Simulation& fling) { playScript(fling, {{.walk = {0, 1}, .seconds = 1.5}, {.seconds = 3.5}}); }

 private slots:
  void everySampleIsCleanAndSavesToTheSameBytes_data() {
    QTest::addColumn<QString>("path");
    const QFileInfoList files = QDir(sourcePath("samples")).entryInfoList({"*.yaml"});
    QVERIFY(files.size() >= 3);
    for (const QFileInfo& file : files) QTest::newRow(qPrintable(file.fileName())) << file.filePath();
  }

  void everySampleIsCleanAndSavesToTheSameBytes() {
    QFETCH(const QString, path);
    const auto parsed = loadLevel(path.toStdString());
    if (!parsed) QFAIL(describe(parsed.error().front()).c_str());
    if (!parsed->warnings.empty()) QFAIL(describe(parsed->warnings.front()).c_str());
    if (const auto problems = checkLevel(withAssetsLoaded(parsed->level, path.toStdString())); !problems.empty())
      QFAIL(problems.front().message.c_str());
    QCOMPARE(writeLevel(parsed->level), readFile(path.toStdString()).value());
  }

  void theSamplesWithRulesAreFinishedByTheirSavedWalks() {
    for (const char* name : {"behind-you.yaml", "crane.yaml", "gun-and-fling.yaml", "lamplighter.yaml"}) {
      const Level level = loadTestLevel(name);
      const Walk& walk = *level.walks.inOrder().at(0);
      const WalkReport report = testWalk(Geometry(level), walk).value();
      QVERIFY2(report.passes && walk.goal.reach == GoalType::finish, report.message.c_str());
    }
  }

  void theCranesPuzzleNeedsItsPortalToMove() {
    Level level = loadTestLevel("crane.yaml");
    level.portals.edit("hoop", [](Portal& hoop) { hoop.parent.clear(); });
    QVERIFY(!testWalk(Geometry(level), *level.walks.inOrder().at(0)).value().passes);
  }

  void theHutLeadsIntoAHallFarDeeperThanItselfAndOutAgain() {
    Simulation hut = simulationOf(loadTestLevel("hut.yaml"));
    walkFor(hut, 7);
    QCOMPARE(hut.player().space, "hall");
    QVERIFY(-hut.player().position.z > 5 * hut.level().objects.find("cottage-walls")->size().z);
    COMPARE_NEAR(hut.player().position.y, hut.level().objects.find("landing")->size().y, 0.01);
    walkFor(hut, 7, 180);
    QCOMPARE(hut.player().space, "garden");
    QCOMPARE(hut.player().crossings, 2);
  }

  void theHutsBodiesLieStillUntilTheyArePushed() {
    Simulation hut = simulationOf(loadTestLevel("hut.yaml"));
    playScript(hut, {{.seconds = 5}});
    QCOMPARE(hut.bodies().size(), 3U);
    for (const BodyState& body : hut.bodies()) {
      COMPARE_NEAR(body.position, hut.level().objects.find(body.id)->position, 0.01);
    }
  }

  void theCourtsStairsAndDoorsLeadOverAllThreeFloors() {
    Simulation court = simulationOf(loadTestLevel("relativity.yaml"));
    glm::dmat3 axes(1);
    for (int floor = 0; floor < 3; ++floor) {
      // Round the foot of the low stairs, up them, along the terrace and up the flight.
      for (const glm::dvec3& waypoint : {glm::dvec3(16.2, 0, 11), {18.6, 0, 11}, {18.6, 4.2, 2.1}, {4.7, 10.2, 2.1}}) {
        const PlayerState player = court.player();
        const glm::dvec3 offset = (axes * waypoint - player.position) * axes;
        const glm::dvec3 ahead = player.forward * axes;
        court.turn(glm::degrees(std::atan2(offset.x, offset.z) - std::atan2(ahead.x, ahead.z)));
        const auto isBeforeWaypoint = [&] {
          return glm::dot(axes * waypoint - court.player().position, axes * glm::dvec3(offset.x, 0, offset.z)) > 0;
        };
        for (int step = 0; step < 200 && isBeforeWaypoint(); ++step) walkFor(court, 0.05);
        playScript(court, {{.seconds = 0.2}});
        COMPARE_NEAR(court.player().position, axes * waypoint, 0.6);
      }
      walkFor(court, 0.45);
      playScript(court, {{.seconds = 1}});
      axes = glm::dmat3(axes[1], axes[2], axes[0]);
      QCOMPARE(court.player().crossings, floor + 1);
      COMPARE_NEAR(court.player().up, axes[1], 1e-6);
    }
  }

  void theCorridorLoopsForThePlayerAndTheBall() {
    Simulation corridor = simulationOf(loadTestLevel("corridor.yaml"));
    walkFor(corridor, 1);
    const PlayerState before = corridor.player();
    // Ten laps of 12 m, at 4 m/s.
    walkFor(corridor, 30);
    QCOMPARE(corridor.player().crossings, 10);
    COMPARE_NEAR(corridor.player().position, before.position, 0.01);
    QVERIFY(ballIn(corridor).crossings >= 5);
    QVERIFY(ballIn(corridor).velocity.z > 2);
  }

  void theFlingLandsThePlayerOnTheBullseyeAndTheBallOnTheMesa() {
    Simulation fling = simulationOf(loadTestLevel("fling.yaml"));
    dive(fling);
    const Object& bullseye = *fling.level().objects.find("bullseye");
    QCOMPARE(fling.player().crossings, 1);
    QVERIFY(fling.player().onGround);
    COMPARE_NEAR(fling.player().position, bullseye.position, bullseye.size().x / 2);
    COMPARE_NEAR(fling.player().up, glm::dvec3(0, 1, 0), 1e-6);
    QCOMPARE(ballIn(fling).crossings, 1);
    QVERIFY(ballIn(fling).position.y > bullseye.position.y);
  }

  void theDoorOnTheMesaLeadsBackToTheBoard() {
    Simulation fling = simulationOf(loadTestLevel("fling.yaml"));
    dive(fling);
    const double sideways = fling.level().portals.find("mesa-door")->position.z - fling.player().position.z;
    playScript(fling, {{.walk = {1, 0}, .seconds = sideways / 4}, {.seconds = 0.2}});
    walkFor(fling, 2.5);
    QCOMPARE(fling.player().crossings, 2);
    COMPARE_NEAR(fling.player().position.y, spawnOf(fling.level()).position.y, 0.01);
  }
};

LIMEN_TEST(SamplesTest)

}  // namespace limen::test

#include "samples_test.moc"
