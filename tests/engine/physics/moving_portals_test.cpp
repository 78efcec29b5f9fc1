// A portal on a mover acts like a plain doorway that moves in the same way.
#include "tests/support/play_fixture.h"
#include "tests/support/split_scene.h"

using namespace limen;
using namespace limen::test;

namespace {

template <class T>
T childOf(const Id& parent, T entry) {
  entry.parent = parent;
  return entry;
}

Object onPath(Object object, const glm::dvec3& end, double speed) {
  object.edit().path = Path{.points = {end}, .mode = PathMode::once, .speed = speed};
  return object;
}

/// A wall whose front is the plane z = 0, and the ground. A test sets either moving.
struct DoorwayScene {
  Object wall = block("wall", {0, 2, -0.1}, {12, 4, 0.2});
  Object ground = block("ground", {0, -0.5, 0}, {60, 1, 60});
  std::vector<Object> bodies;
  glm::dvec3 feet{20, 0, 20};
  Script script{{.seconds = 3}};

  static Object doorway() { return childOf("wall", asCut(block("doorway", {0, 1.5, -0.1}, {2, 3, 0.2}))); }
  Level whole() const {
    Object cut = doorway();
    cut.edit().cutTargets = {"wall"};
    return with(levelWith({ground, wall, cut}), bodies);
  }

  /// The far half is made of `farScene`'s wall and ground.
  Level split(const SplitTransform& far, const DoorwayScene& farScene) const {
    Object cut = far.moveEntry(doorway());
    cut.edit().cutTargets = {"far-wall"};
    Level level =
        levelWith({ground, wall, far.moveEntry(farScene.ground), far.moveEntry(farScene.wall), cut},
                  {childOf("wall", makePortal("entrance", {0, 1.5, 0}, {}, {2, 3}, "far-exit")),
                   far.moveEntry(childOf("wall", makePortal("exit", {0, 1.5, 0}, {0, 180, 0}, {2, 3}, "entrance")))});
    level.spaces.edit("far", [&](Space& space) { space.gravity = rotationMatrix(far.rotation) * space.gravity; });
    for (const Object& body : bodies) level.objects.put(body.position.z < 0 ? far.moveEntry(body) : body);
    return level;
  }
};

/// Fails unless each traveller stays near its twin throughout. `drift` is the velocity of the far half's frame of
/// reference. Returns the split scene's last tick.
TickSnapshot compareTwins(const DoorwayScene& scene, const DoorwayScene& farScene, const SplitTransform& far,
                          const glm::dvec3& drift = {}, double tolerance = 0.005) {
  PlayFixture whole(scene.whole(), scene.feet);
  PlayFixture joined(scene.split(far, farScene), scene.feet);
  whole.play(scene.script);
  joined.play(scene.script);
  for (std::size_t tick = 0; tick < whole.history().size() && !QTest::currentTestFailed(); ++tick) {
    const auto compare = [&](const TravellerState& expected, const TravellerState& actual) {
      const glm::dvec3 shift = drift * (actual.space == "far" ? static_cast<double>(tick + 1) * kTick : 0);
      COMPARE_NEAR(far.unsplitPosition(actual) + shift, expected.position, tolerance);
    };
    compare(whole.history()[tick].player, joined.history()[tick].player);
    for (std::size_t index = 0; index < scene.bodies.size(); ++index)
      compare(whole.history()[tick].bodies[index], joined.history()[tick].bodies[index]);
  }
  return joined.history().back();
}

}  // namespace

class MovingPortalsTest : public QObject {
  Q_OBJECT
 private slots:
  void aDoorwaySweepsOverWhatIsAtRest() {
    DoorwayScene scene{.bodies = {crate("crate", {0.5, 0.3, 1})}, .feet = {-0.5, 0, 2}};
    scene.wall = onPath(scene.wall, {0, 0, 20}, 1.5);
    for (const SplitTransform& far : {kTilted, kLarger, kSmaller}) {
      const TickSnapshot end = compareTwins(scene, scene, far);
      QCOMPARE(end.player.space, "far");
      QCOMPARE(end.bodies[0].space, "far");
    }
  }

  void itDoesNotMatterWhichEndMoves() {
    DoorwayScene scene{.bodies = {crate("crate", {0.5, 0.3, 1})}, .feet = {-0.5, 0, 2}};
    DoorwayScene farScene = scene;
    scene.wall = onPath(scene.wall, {0, 0, 20}, 1.5);
    farScene.ground = onPath(farScene.ground, {0, 0, -20}, 1.5);
    for (const SplitTransform& far : {kTilted, kLarger})
      QCOMPARE(compareTwins(scene, farScene, far, {0, 0, 1.5}, 0.02).bodies[0].space, "far");
  }

  void theJambOfASlidingDoorwayPushesACrate() {
    DoorwayScene scene{.bodies = {crate("crate", {0, 0.3, -0.1})}};
    scene.wall = onPath(scene.wall, {3, 0, 0}, 1);
    const TickSnapshot end = compareTwins(scene, scene, kTilted, {}, 0.02);
    QVERIFY(kTilted.unsplitPosition(end.bodies[0]).x > 2);
  }

  void travellersGoThroughADoorOnALift() {
    DoorwayScene scene{.bodies = {ball("ball", {0.6, 0.2, 2}, {0, 1, -4})}, .feet = {-0.3, 0, 3}};
    scene.wall = onPath(scene.wall, {0, 20, 0}, 1);
    scene.ground.parent = "wall";
    scene.script = {{.walk = {0, 1}, .seconds = 0.5}, {.walk = {0, 1}, .seconds = 1.5, .jump = true}};
    for (const SplitTransform& far : {kTilted, kLarger, kSmaller}) {
      const TickSnapshot end = compareTwins(scene, scene, far);
      QCOMPARE(end.player.space, "far");
      QCOMPARE(end.bodies[0].space, "far");
    }
  }

  void travellersGoThroughARevolvingDoor() {
    DoorwayScene scene{.bodies = {ball("ball", {0.4, 0.2, 1}, {0, 0, -3})}, .feet = {-0.3, 0, 2.5}};
    scene.wall.edit().spin = {0, 15, 0};
    scene.script = {{.walk = {0, 1}, .seconds = 1.5}};
    for (const SplitTransform& far : {kTilted, kLarger, kSmaller}) {
      const TickSnapshot end = compareTwins(scene, scene, far);
      QCOMPARE(end.player.space, "far");
      QCOMPARE(end.bodies[0].space, "far");
    }
  }

  void aTravellerKeepsItsVelocityRelativeToTheOpening() {
    // The entrance comes at 2 m/s, and the exit, twice as large, goes sideways at 1 m/s.
    Level level = levelWith(
        {onPath(block("near", {0, 9, 0}, glm::dvec3(1)), {0, 0, 50}, 2),
         onPath(block("away", {0, 9, 0}, glm::dvec3(1), "far"), {50, 0, 0}, 1), ball("ball", {0, 0, 2}, {0, 0, -1})},
        {childOf("near", makePortal("in", {}, {}, {2, 2}, "out")),
         childOf("away", makePortal("out", {}, {}, {4, 4}, "in", "far"))});
    for (const char* id : {"here", "far"}) level.spaces.edit(id, [](Space& space) { space.gravity = {}; });
    const BodyState after = PlayFixture(level).wait(1.5).body();
    QCOMPARE(after.space, "far");
    COMPARE_NEAR(after.velocity, glm::dvec3(1, 0, 6), 1e-6);
  }

  void aHoopDroppedOverASleepingCrateTakesItIn() {
    Level level = lawnWith({"frame: {shape: box, position: [0, 6, 0], size: [1, 1, 1]}"},
                           {"wait: {then: [{do: timer, name: t, seconds: 2}]}",
                            "drop: {when: {event: timer, name: t}, then: [{do: move, object: frame, offset: [0, -1.99, "
                            "0], seconds: 1}]}"});
    level = with(level, {crate("crate", {0, 0.3, 0})},
                 {childOf("frame", makePortal("hoop", {0, 2, 0}, {90, 0, 0}, {2, 2}, "well")),
                  makePortal("well", {8, 0, 0}, {-90, 0, 0}, {2, 2}, "hoop")});
    PlayFixture game(level);
    QCOMPARE(game.wait(2.5).body().crossings, 0);
    QCOMPARE(game.wait(2).body().crossings, 1);
    COMPARE_NEAR(game.body().position, glm::dvec3(8, 0.29, 0), 0.02);
  }
};

LIMEN_TEST(MovingPortalsTest)
#include "moving_portals_test.moc"
