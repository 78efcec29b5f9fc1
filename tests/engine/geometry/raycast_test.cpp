#include "editor/engine/geometry/raycast.h"

#include "editor/engine/level/warp.h"
#include "tests/support/entry_factories.h"
#include "tests/support/suite.h"

using namespace limen;
using namespace limen::test;

namespace {

/// A door, sunk a little into a wall, that leads to a rotated space of twice the scale with a box in it.
Level scalingDoorLevel() {
  return levelWith({makeObject("wall", Shape::box, {0, 1, -0.5}, {6, 4, 1}),
                    makeObject("behind", Shape::box, {-1, 0, 0}, {2, 9, 9}, "far"),
                    makeObject("crate", Shape::box, {7, 0, 0}, {2, 2, 2}, "far")},
                   {makePortal("door", {0, 1, -0.0008}, {}, {1, 2}, "exit"),
                    makePortal("exit", {0, 0, 0}, {0, 90, 0}, {2, 4}, "door", "far")});
}

}  // namespace

class RaycastTest : public QObject {
  Q_OBJECT
 private slots:
  void aRayContinuesThroughAPortal() {
    const RaycastResult result = raycast(Geometry(scalingDoorLevel()), "here", {{0.25, 1, 3}, {0, 0, -1}});
    QCOMPARE(result.hit->entry.key, "crate");
    QCOMPARE(result.hit->path.space, "far");
    QCOMPARE(result.hit->face, Face::left);
    COMPARE_NEAR(result.hit->point, glm::dvec3(6, 0, 0.5), 1e-9);
    COMPARE_NEAR(scaleOf(result.hit->path.warp), 2.0, 1e-12);
  }

  void theWallBesideAndBehindAPortalIsHit() {
    const Geometry geometry(scalingDoorLevel());
    QCOMPARE(raycast(geometry, "here", {{0.6, 1, 3}, {0, 0, -1}}).hit->entry.key, "wall");
    QCOMPARE(raycast(geometry, "here", {{0, 1, -3}, {0, 0, 1}}).hit->entry.key, "wall");
  }

  void aPortalAtItsDepthLimitIsHit() {
    Level level = scalingDoorLevel();
    level.portals.edit("door", [](Portal& door) { door.maxDepth = 0; });
    QVERIFY(raycast(Geometry(level), "here", {{0, 1, 3}, {0, 0, -1}}).hit->entry == (Ref{Kind::portal, "door"}));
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
    const PortalPath path = tracePortals(geometry, "here", {0, 0, 0}, {0, 0, -6.5});
    QCOMPARE(path.portals.size(), 3U);
    COMPARE_NEAR(transformPoint(path.warp, {0, 0, -6.5}), glm::dvec3(0, 0, -0.5), 1e-9);
  }
};

LIMEN_TEST(RaycastTest)
#include "raycast_test.moc"
