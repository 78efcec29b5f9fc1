#include "editor/engine/geometry/raycast.h"

#include "editor/engine/level/warp.h"
#include "tests/support/entry_factories.h"
#include "tests/support/suite.h"

using namespace limen;
using namespace limen::test;

namespace {

/// A door, sunk a little into a wall, that leads to a turned space of twice the size with a box in it.
Level doorToGiants() {
  return levelWith({makeObject("wall", Shape::box, {0, 1, -0.5}, {6, 4, 1}),
                    makeObject("behind", Shape::box, {-1, 0, 0}, {2, 9, 9}, "far"),
                    makeObject("crate", Shape::box, {7, 0, 0}, {2, 2, 2}, "far")},
                   {makePortal("door", {0, 1, -0.0008}, {}, {1, 2}, "exit"),
                    makePortal("exit", {0, 0, 0}, {0, 90, 0}, {2, 4}, "door", "far")});
}

}  // namespace

class RaysTest : public QObject {
  Q_OBJECT
 private slots:
  void aSightLineGoesOnBeyondAPortal() {
    const RaycastResult sight = raycast(Geometry(doorToGiants()), "here", {{0.25, 1, 3}, {0, 0, -1}});
    QCOMPARE(sight.hit->thing.key, "crate");
    QCOMPARE(sight.hit->passage.space, "far");
    QCOMPARE(sight.hit->face, Face::left);
    COMPARE_NEAR(sight.hit->point, glm::dvec3(6, 0, 0.5), 1e-9);
    COMPARE_NEAR(scaleOf(sight.hit->passage.warp), 2.0, 1e-12);
  }

  void theWallBesideAndBehindAPortalIsSeen() {
    const Geometry geometry(doorToGiants());
    QCOMPARE(raycast(geometry, "here", {{0.6, 1, 3}, {0, 0, -1}}).hit->thing.key, "wall");
    QCOMPARE(raycast(geometry, "here", {{0, 1, -3}, {0, 0, 1}}).hit->thing.key, "wall");
  }

  void aPortalThatDoesNotOpenIsHit() {
    Level level = doorToGiants();
    level.portals.edit("door", [](Portal& door) { door.maxDepth = 0; });
    QVERIFY(raycast(Geometry(level), "here", {{0, 1, 3}, {0, 0, -1}}).hit->thing == (Ref{Kind::portal, "door"}));
  }

  void aRoomSeenFromOutsideCanBeCutAway() {
    const Geometry geometry(levelWith({makeObject("room", Shape::room, {}, {4, 4, 4})}));
    const Ray down{{0, 9, 0}, {0, -1, 0}};
    COMPARE_NEAR(raycast(geometry, "here", down).hit->point.y, 2.2, 1e-9);
    COMPARE_NEAR(raycast(geometry, "here", down, {.cutAway = true}).hit->point.y, -2.0, 1e-9);
  }

  void oneMoveCanPassManyPortals() {
    const Geometry geometry(levelWith({}, {makePortal("north", {0, 0, -1}, {}, {2, 2}, "south"),
                                           makePortal("south", {0, 0, 1}, {0, 180, 0}, {2, 2}, "north")}));
    const PortalPath passage = travel(geometry, "here", {0, 0, 0}, {0, 0, -6.5});
    QCOMPARE(passage.portals.size(), 3U);
    COMPARE_NEAR(transformPoint(passage.warp, {0, 0, -6.5}), glm::dvec3(0, 0, -0.5), 1e-9);
  }
};

LIMEN_TEST(RaysTest)
#include "raycast_test.moc"
