#include "editor/checks/analysis/portal_loops.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/templates/templates.h"
#include "editor/engine/gameplay/simulation.h"
#include "editor/engine/level/warp.h"
#include "tests/checks/check_levels.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/suite.h"

namespace limen::test {

class LoopsTest : public QObject {
  Q_OBJECT

  static std::vector<Loop> loopsOf(const Level& level) {
    const Geometry geometry(level);
    return loopsIn(Reachability(geometry));
  }

  static QString lapsOf(const Level& level) {
    QStringList laps;
    for (const Loop& loop : loopsOf(level)) laps << QString::fromStdString(describeLap(loop));
    return laps.join("; ");
  }

  static double degreesLeft(const glm::dvec3& from, const glm::dvec3& to) {
    return glm::degrees(std::atan2(glm::cross(from, to).y, from.x * to.x + from.z * to.z));
  }

  /// Measures a lap by simulating a player who walks through the portals and back to the start, without using the
  /// warps.
  static Loop simulateLap(const Level& level, const std::vector<Id>& portals,
                          const std::vector<glm::dvec3>& waypoints) {
    Simulation simulation(Geometry(level), spawnOf(level));
    for (int tick = 0; tick < 30; ++tick) simulation.tick();
    const PlayerState start = simulation.player();
    Loop lap;
    const auto walkTo = [&](const glm::dvec3& goal) {
      const int crossings = simulation.player().crossings;
      simulation.walk({0, 1});
      for (PlayerState now = simulation.player(); now.crossings == crossings; now = simulation.player()) {
        if (std::hypot(goal.x - now.position.x, goal.z - now.position.z) < 0.1) return;
        if (simulation.seconds() > 60) throw std::runtime_error("the player is stuck");
        simulation.turn(degreesLeft(now.forward, goal - now.position));
        const PlayerState before = simulation.player();
        simulation.tick();
        const PlayerState after = simulation.player();
        if (after.crossings == crossings) lap.rise += (after.position.y - before.position.y) / before.scale;
        lap.yaw += degreesLeft(before.forward, after.forward);
      }
    };
    for (const Id& id : portals) {
      const Portal& portal = *level.portals.find(id);
      walkTo(portal.position + frontOf(portal));
      walkTo(portal.position - frontOf(portal));
    }
    for (const glm::dvec3& waypoint : waypoints) walkTo(waypoint);
    walkTo(start.position);
    if (simulation.player().space != start.space || simulation.player().crossings != std::ssize(portals))
      throw std::runtime_error("that was no lap");
    lap.scale = simulation.player().scale;
    return lap;
  }

 private slots:
  void theReportMatchesASimulatedLap_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<int>("rooms");
    QTest::addColumn<QString>("lap");
    QTest::newRow("three rooms") << "short-loop" << 3 << "turns 90° left";
    QTest::newRow("two rooms") << "short-loop" << 2 << "turns 180°";
    QTest::newRow("four rooms") << "short-loop" << 4 << "changes nothing";
    QTest::newRow("five rooms") << "short-loop" << 5 << "turns 90° left";
    QTest::newRow("stairs") << "endless-stairs" << 1 << "rises 2 m, runs on 8 m";
    QTest::newRow("tunnel") << "shrinking-tunnel" << 1 << "halves your size";
  }
  void theReportMatchesASimulatedLap() {
    QFETCH(const QString, name);
    QFETCH(const int, rooms);
    const Level level = findTemplate(name.toStdString())->make(rooms);
    QTEST(lapsOf(level), "lap");
    const Loop loop = loopsOf(level).at(0);
    const std::vector<glm::dvec3> roundTheTunnel{{0, 0, -7}, {-3, 0, -7}, {-3, 0, 2}};
    const Loop lap = simulateLap(level, loop.portals, loop.scales() ? roundTheTunnel : std::vector<glm::dvec3>());
    COMPARE_NEAR(std::remainder(lap.yaw - loop.yaw, 360), 0, 0.01);
    COMPARE_NEAR(lap.rise, loop.rise, 0.02);
    COMPARE_NEAR(lap.scale, loop.scale, 1e-9);
  }

  void aTreeOfRoomsHasNoneAndEachFurtherLinkAddsOne() {
    Level level = levelOf(kValidLevel);
    for (std::size_t count = 0; count < 3; ++count) {
      QCOMPARE(loopsOf(level).size(), count);
      Portal one = *level.portals.find("door");
      Portal other = one;
      one.position = {4.0 * count + 4, 1.25, 4};
      other.space = "hall";
      other.position = {-4, 1.25, 2.0 * count - 3};
      addPair(level, one, other);
    }
  }

  void oneWayLinksMakeALoopOnlyWhereTheyLeadBack() {
    Level level = levelOf(kValidLevel);
    level.portals.edit("steps", [](Portal& portal) { portal.link.clear(); });
    QCOMPARE(loopsOf(level).size(), 0U);
    level.portals.edit("steps", [](Portal& portal) { portal.link = "door"; });
    QCOMPARE(loopsOf(level).at(0).portals, (std::vector<Id>{"door", "hatch", "steps"}));
    QVERIFY(lapsOf(level).endsWith("grows you to 125%"));
  }

  void carriedGravityIsDistinguishedFromTilt() {
    Level level = findTemplate("wall-walk")->make(1);
    QCOMPARE(lapsOf(level).count("turns your gravity 90°"), 4);
    QVERIFY(lapsOf(findTemplate("fling")->make(1)).contains("tips you over by 90°"));
  }
};

LIMEN_TEST(LoopsTest)

}  // namespace limen::test

#include "loops_test.moc"
