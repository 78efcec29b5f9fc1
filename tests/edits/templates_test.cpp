// Tests that each template has no problems, and that its illusion works when walked from its spawn.
#include "editor/edits/templates/templates.h"

#include "editor/checks/problems.h"
#include "editor/edits/illusions/illusions.h"
#include "editor/engine/geometry/raycast.h"
#include "editor/engine/level/warp.h"
#include "editor/io/yaml/level_file.h"
#include "tests/support/play_fixture.h"
#include "tests/support/prefab_levels.h"

namespace limen::test {

class TemplatesTest : public QObject {
  Q_OBJECT

  static Simulation start(const std::string& name, int rooms = kDefaultLoopRooms) {
    return simulationOf(findTemplate(name)->make(rooms));
  }

  /// Whether the player passes the next portal on foot, at full speed all the way.
  static bool walksThroughPortal(Simulation& simulation) {
    const int crossings = simulation.player().crossings;
    walkFor(simulation, 0.1);
    while (simulation.player().crossings == crossings) {
      const PlayerState player = simulation.player();
      if (!player.onGround || glm::length(player.velocity) < 3.9 * player.scale) return false;
      simulation.tick();
    }
    return true;
  }

  static void addEveryTemplate() {
    QTest::addColumn<int>("index");
    for (int index = 0; index < std::ssize(templates()); ++index)
      QTest::newRow(templates()[index].name.c_str()) << index;
  }

 private slots:
  void eachIsCleanAndReloadsEqual_data() { addEveryTemplate(); }
  void eachIsCleanAndReloadsEqual() {
    QFETCH(const int, index);
    for (const int rooms : {1, kDefaultLoopRooms, kMaxLoopRooms}) {
      const Level level = templates()[index].make(rooms);
      const auto parsed = readLevel(writeLevel(level), "new");
      QVERIFY(parsed && parsed->warnings.empty());
      QVERIFY(changesBetween(level, parsed->level).empty());
      if (const auto problems = checkLevel(level); !problems.empty()) QFAIL(problems.front().message.c_str());
      QVERIFY(level.spaces.contains(templates()[index].camera.space));
    }
  }

  void portalsLieFlushWithSillsOnFloorsAndEndsInProportion_data() { addEveryTemplate(); }
  void portalsLieFlushWithSillsOnFloorsAndEndsInProportion() {
    QFETCH(const int, index);
    const Geometry geometry(templates()[index].make(kDefaultLoopRooms));
    const RaycastOptions withoutPortals{[](const Ref& ref, const SpaceEntry&) { return ref.kind == Kind::portal; }};
    for (const Portal* portal : geometry.level().portals.inOrder()) {
      const glm::dmat3 axes = rotationMatrix(portal->rotation);
      const auto clearance = [&](const glm::dvec3& direction) {
        return raycast(geometry, portal->space, {portal->position + axes[2] * 0.1, direction}, withoutPortals)
            .segments[0]
            .to;
      };
      // A pillar's seams and the doors inside a box of worlds stand free.
      if (templates()[index].name != "pillar" && !portal->space.starts_with("box-"))
        COMPARE_NEAR(clearance(-axes[2]), 0.1, 1e-6);
      if (portal->isMirror || !portal->passable) continue;
      if (portal->id != "pit" && portal->id != "muzzle") COMPARE_NEAR(clearance(-axes[1]), portal->size.y / 2, 1e-6);
      const Portal& exit = *exitOf(geometry.level(), *portal);
      COMPARE_NEAR(portal->size * warpScale(*portal, exit), exit.size, 1e-9);
    }
  }

  void theRoomIsOneRoomWithTheSpawnInIt() {
    const Level level = roomLevel();
    QCOMPARE(writeLevel(templates().front().make(kDefaultLoopRooms)), writeLevel(level));
    QCOMPARE(level.objects.size(), 1U);
    QCOMPARE(level.objects.find("main-room")->position, glm::dvec3(0, 2.5, 0));
    QCOMPARE(level.objects.find("main-room")->size(), glm::dvec3(12, 5, 16));
    QVERIFY(spawnOf(level) == (Spawn{"main", {0, 0, 6}}));
  }

  void theHutIsFourTimesDeeperInside() {
    Simulation hut = start("bigger-inside");
    QVERIFY(walksThroughPortal(hut));
    walkFor(hut, 3.5);
    QCOMPARE(hut.player().space, "hall");
    QVERIFY(-hut.player().position.z > 4 * hut.level().objects.find("hut-walls")->size().z);
    walkFor(hut, 4, 180);
    QCOMPARE(hut.player().space, "garden");
  }

  void theLoopClosesAfterAsManyLeftTurnsAsItHasRooms() {
    for (const int rooms : {1, 2, 3, 5, 12}) {
      Simulation loop = start("short-loop", rooms);
      for (int passed = 1; passed <= rooms; ++passed) {
        QVERIFY(walksThroughPortal(loop));
        QCOMPARE(loop.player().space, "room-" + std::to_string(passed % rooms + 1));
        walkFor(loop, 0.7);
        loop.turn(90);
      }
      COMPARE_NEAR(loop.player().position, glm::dvec3(0), 0.3);
      COMPARE_NEAR(loop.player().forward, glm::dvec3(-1, 0, 0), 1e-6);
    }
  }

  void theStairsClimbForEverAndDescendForEver() {
    for (const double turn : {0, 180}) {
      Simulation stairs = start("endless-stairs");
      double climbed = 0;
      PlayerState last = stairs.player();
      playScript(stairs, {{.walk = {0, 1}, .seconds = 12, .turn = turn}}, [&] {
        const PlayerState now = stairs.player();
        if (now.crossings == last.crossings) climbed += now.position.y - last.position.y;
        last = now;
      });
      QVERIFY(last.crossings >= 5);
      QVERIFY((turn == 0 ? climbed : -climbed) > 9.9);
      QVERIFY(last.position.y > -0.01 && last.position.y < 2.01);
    }
  }

  void theTunnelShrinksThePlayerToFitTheDollsHouseAndGrowsThemBack() {
    Simulation tunnel = start("shrinking-tunnel");
    QVERIFY(walksThroughPortal(tunnel) && walksThroughPortal(tunnel));
    walkFor(tunnel, 2.75);
    QCOMPARE(tunnel.player().scale, 0.5);
    COMPARE_NEAR(tunnel.player().position, glm::dvec3(0, 0, -11.5), 0.2);
    walkFor(tunnel, 5, 180);
    QCOMPARE(tunnel.player().scale, 1.0);
    QCOMPARE(tunnel.player().crossings, 4);

    Simulation fullSize(tunnel.geometry(), {"garden", {0, 0, -8}});
    walkFor(fullSize, 2);
    QVERIFY(fullSize.player().position.z > -10);
  }

  void theWallWalkVisitsAllFourSides() {
    Simulation hall = start("wall-walk");
    for (const glm::dvec3& up : {glm::dvec3(-1, 0, 0), {0, -1, 0}, {1, 0, 0}, {0, 1, 0}}) {
      QVERIFY(walksThroughPortal(hall));
      COMPARE_NEAR(hall.player().up, up, 1e-6);
      walkFor(hall, 1);
      COMPARE_NEAR(glm::dot(hall.player().position - glm::dvec3(0, 4, 0), up), -4, 0.01);
    }
  }

  void theFlingThrowsThePlayerOntoTheGoalWhoseDoorLeadsBack() {
    Simulation fling = start("fling");
    fling.walk({0, 1});
    while (fling.seconds() < 6 && !(fling.player().crossings == 1 && fling.player().onGround)) fling.tick();
    COMPARE_NEAR(fling.player().position, glm::dvec3(7, 5, -16), 2);
    while (fling.seconds() < 8 && fling.player().crossings == 1) fling.tick();
    COMPARE_NEAR(fling.player().position, glm::dvec3(0, 8, 4), 0.2);
  }

  void eachLapAroundThePillarEndsInTheNextRoom() {
    const Level level = findTemplate("pillar")->make(5);
    for (const double side : {1, -1}) {
      Simulation hall(Geometry(level), {"hall", {2 * side, 0, 2}});
      std::set<Id> visited;
      for (int lap = 0; lap < 5; ++lap) {
        for (int leg = 0; leg < 4; ++leg) playScript(hall, {{{0, 1}, 1}, {.seconds = 0.2}, {.turn = 90 * side}});
        visited.insert(hall.player().space);
      }
      QCOMPARE(visited.size(), 5U);
      QCOMPARE(hall.player().space, "hall");
    }
  }

  void thePillarsRoomsGetOnlyTheLightsAndTheStaticObjects() {
    Draft draft{levelOf(R"(limen: 1
prefabs:
  lamp: {objects: {shade: {shape: box, size: [0.4, 0.4, 0.4]}}, lights: {bulb: {}}}
  globe: {objects: {stand: {shape: box, size: [0.2, 0.2, 0.2]}, ball: {shape: sphere, position: [0, 0.3, 0], size: [0.3, 0.3, 0.3], spin: [0, 90, 0]}}}
spaces:
  hall:
    objects:
      walls: {shape: room, position: [0, 2, 0], size: [12, 4, 12]}
      pillar: {shape: box, position: [0, 1, 0], size: [2, 2, 2]}
      bench: {shape: box, position: [4, 0.25, 4], size: [2, 0.5, 1]}
      crate: {shape: box, position: [-4, 0.5, 4], size: [1, 1, 1], body: {}, group: store}
      fan: {shape: box, position: [4, 1, 4], size: [1, 0.1, 0.2], spin: [0, 90, 0], parent: bench}
      doorway: {shape: box, position: [4, 1, -6.1], size: [1, 2, 0.2], cut: true, only: [walls]}
      bell: {shape: box, position: [-4, 1, -4], size: [0.2, 0.2, 0.2]}
      bars: {shape: box, position: [-3, 1, -4], size: [1, 2, 0.2]}
      hole: {shape: box, position: [4.5, 0.3, 4], size: [0.3, 0.6, 0.3], cut: true}
    lights:
      candle: {position: [-4, 2, 4], group: store}
      alarm: {position: [-4, 3, -4]}
      spark: {position: [4.5, 1.2, 4], parent: fan}
      ghost: {position: [-4, 3, 0], group: later}
    groups: {store: {}, later: {absent: true}}
    instances:
      light: {prefab: lamp, position: [3, 3, -3]}
      globe: {prefab: globe, position: [3.25, 0.75, 4], parent: bench}
rules:
  ring: {when: {event: press, object: bell}, then: [{do: hide, object: bars}, {do: switch-off, light: alarm}]}
)"),
                {{Kind::object, "pillar"}}};
    QVERIFY(applyEdit(draft, [](Draft& edited) { return makePillarOfRooms(edited, 3); }));
    const std::vector<const Object*> objects = draft.level.objects.inOrder();
    const auto countAt = [&](const glm::dvec3& point) { return std::ranges::count(objects, point, &Object::position); };
    QCOMPARE(countAt({4, 0.25, 4}), 3);
    QCOMPARE(countAt({3, 3, -3}), 3);
    QCOMPARE(countAt({4.5, 0.3, 4}), 3);
    for (const Id id : {"crate", "fan", "doorway", "bell", "bars", "globe/ball", "globe/stand"})
      QVERIFY2(countAt(draft.level.objects.find(id)->position) == 1, id.c_str());
    QCOMPARE(draft.level.lights.size(), 9U);
    QCOMPARE(draft.level.prefabs.size(), 2U);
    QCOMPARE(writeLevel(levelOf(writeLevel(draft.level))), writeLevel(draft.level));
  }

  void aRoomThatIsAnInstanceKeepsItsLampAroundAPillar() {
    Draft draft{levelOf(R"(limen: 1
prefabs:
  cell:
    objects:
      walls: {shape: room, position: [0, 2, 0], size: [12, 4, 12]}
      crate: {shape: box, position: [-4, 0.5, 4], size: [1, 1, 1], body: {}}
    lights: {lamp: {position: [3, 3, 3]}}
spaces:
  hall:
    objects: {pillar: {shape: box, position: [0, 1, 0], size: [2, 2, 2]}}
    instances: {cell: {prefab: cell}}
)"),
                {{Kind::object, "pillar"}}};
    QVERIFY(applyEdit(draft, [](Draft& edited) { return makePillarOfRooms(edited, 3); }));
    QCOMPARE(draft.level.lights.size(), 3U);
  }

  void thePillarsPortalsAvoidTheSpawn() {
    Draft draft{levelOf(R"(limen: 1
spawn: {space: hall, position: [0, 0, 3]}
spaces:
  hall:
    objects:
      walls: {shape: room, position: [0, 2, 0], size: [12, 4, 12]}
      pillar: {shape: box, position: [0, 1, 1], size: [2, 2, 2]}
)"),
                {{Kind::object, "pillar"}}};
    QVERIFY(makePillarOfRooms(draft, 3));
    QVERIFY(std::abs(draft.level.portals.find(draft.selection[0].key)->position.x) > 1);
  }

  void theLongTunnelTakesTwentyMetresMoreThanItsOutside() {
    const Level level = findTemplate("long-tunnel")->make(1);
    Simulation through(Geometry(level), {"garden", {0, 0, 4}});
    Simulation beside(Geometry(level), {"garden", {3, 0, 4}});
    walkFor(through, 8);
    walkFor(beside, 8);
    QCOMPARE(through.player().space, "garden");
    COMPARE_NEAR(through.player().position.z - beside.player().position.z, 20, 0.01);
  }

  void eachSideOfTheBoxLeadsToAnotherWorldAndBack() {
    const Level level = findTemplate("world-box")->make(1);
    std::set<Id> worlds;
    for (const double yaw : {0, 90, 180, 270}) {
      Simulation gallery(Geometry(level),
                         {"gallery", rotationMatrix({0, yaw, 0}) * glm::dvec3(0.9, 0, 4), {0, yaw, 0}});
      QVERIFY(walksThroughPortal(gallery));
      worlds.insert(gallery.player().space);
      walkFor(gallery, 1, 180);
      QCOMPARE(gallery.player().space, "gallery");
    }
    QCOMPARE(worlds.size(), 4U);
  }

  void whoeverLeavesTheHouseComesOutOfItsModel() {
    Simulation house(Geometry(findTemplate("house-in-itself")->make(1)), {"house", {0, 0, 4}, {0, 180, 0}});
    QVERIFY(walksThroughPortal(house));
    QCOMPARE(house.player().scale, 0.25);
    COMPARE_NEAR(house.player().position, glm::dvec3(0, 0, 1.55), 0.05);
  }

  void theHousesModelStandsClearOfTheFurniture() {
    Draft draft{levelOf(R"(limen: 1
spaces:
  house:
    objects:
      walls: {shape: room, position: [0, 2, 0], size: [12, 4, 12]}
      table: {shape: box, position: [0, 0.5, 0], size: [2, 1, 2]}
      chest: {shape: box, position: [-4, 0.5, 2], size: [1, 1, 1]}
)"),
                {{Kind::object, "walls"}}};
    QVERIFY(applyEdit(draft, makeHouseInItself));
    QCOMPARE(Geometry(draft.level).objectsIn("house", Aabb{{-1, 0.2, -1}, {1, 1, 1}}).size(), 2U);  // walls and table
    Simulation house(Geometry(draft.level), {"house", {0, 0, 4}, {0, 180, 0}});
    QVERIFY(walksThroughPortal(house));
    COMPARE_NEAR(house.player().position, glm::dvec3(3.875, 0, 1.55), 0.05);
  }

  void theEndlessWorldsBridgeLeadsBackToItsTerrace() {
    Simulation world(Geometry(findTemplate("endless-world")->make(1)), {"world", {0, 0, 3}, {0, -90, 0}});
    walkFor(world, 6.5);
    COMPARE_NEAR(world.player().position, glm::dvec3(-10, 0, 3), 0.3);
  }
};

LIMEN_TEST(TemplatesTest)

}  // namespace limen::test

#include "templates_test.moc"
