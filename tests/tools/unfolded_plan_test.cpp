#include "editor/tools/unfolded_plan.h"

#include "editor/edits/templates/templates.h"
#include "tests/support/entry_factories.h"
#include "tests/support/suite.h"

namespace limen::test {

class UnfoldedPlanTest : public QObject {
  Q_OBJECT

  static UnfoldedPlan fromSpawn(const Level& level, int depth) {
    const Spawn spawn = spawnOf(level);
    return unfold(Geometry(level),
                  {.space = spawn.space, .eye = spawn.position + glm::dvec3(0, 1.65, 0), .depth = depth});
  }

  static Aabb planBoundsOf(const UnfoldedPlan& plan, const Id& id, std::size_t region) {
    Aabb bounds;
    for (const UnfoldedPlan::Footprint& piece : plan.pieces) {
      if (piece.ref.key != id || piece.region != region) continue;
      for (const glm::dvec3& vertex : piece.outline.vertices) bounds.include(vertex);
    }
    return bounds;
  }

 private slots:
  void aRoomLiesBehindItsDoorRotatedAndScaled() {
    const Level level = levelWith({makeObject("near", Shape::room, {0, 2, 0}, {4, 4, 4}),
                                   makeObject("far", Shape::room, {100, 4, 0}, {20, 8, 8}, "there"),
                                   makeObject("chest", Shape::box, {104, 1, 2}, {2, 2, 2}, "there")},
                                  {makePortal("in", {0, 1, -2}, {}, {1, 2}, "out"),
                                   makePortal("out", {110, 2, 0}, {0, -90, 0}, {2, 4}, "in", "there")});
    const UnfoldedPlan plan = unfold(Geometry(level), {.space = "here", .eye = {0, 1.6, 0}});
    QCOMPARE(plan.regions.size(), 2U);
    COMPARE_NEAR(planBoundsOf(plan, "chest", 1).centre(), glm::dvec3(-1, 0, -5), 1e-9);
    COMPARE_NEAR(planBoundsOf(plan, "chest", 1).size(), glm::dvec3(1, 0, 1), 1e-9);
    QVERIFY(plan.overlaps.empty());
    QCOMPARE(plan.pieceAt({-1, -5}, 0.1)->ref.key, "chest");
    QCOMPARE(plan.pieceAt({1, -9}, 0.1)->ref.key, "far");
    QCOMPARE(plan.pieceAt({0, -2.05}, 0.1)->ref.key, "in");
    QVERIFY(!plan.pieceAt({9, 9}, 0.1));
  }

  void theWholeHallOverlapsTheGarden() {
    const UnfoldedPlan plan = fromSpawn(findTemplate("bigger-inside")->make(1), 2);
    QCOMPARE(plan.overlaps.size(), 1U);
    COMPARE_NEAR(areaOf(plan.overlaps[0].outline), 16 * 20, 1e-6);
  }

  void aLoopOverlapsUnlessItHasFourRooms() {
    QVERIFY(fromSpawn(shortLoopLevel(3), 1).overlaps.empty());
    QCOMPARE(fromSpawn(shortLoopLevel(3), 2).overlaps.size(), 1U);
    const UnfoldedPlan ordinary = fromSpawn(shortLoopLevel(4), 8);
    QCOMPARE(ordinary.regions.size(), 4U);
    QVERIFY(ordinary.overlaps.empty());
  }

  void roomsOverOneAnotherDoNotOverlap() {
    const Level level = levelWith({makeObject("shaft", Shape::room, {0, 2, 0}, {4, 4, 4})},
                                  {makePortal("pit", {1, 0, 0}, {-90, 0, 0}, {1, 1}, "sky"),
                                   makePortal("sky", {1, 4, 0}, {90, 0, 0}, {1, 1}, "pit")});
    const UnfoldedPlan plan = unfold(Geometry(level), {.space = "here", .eye = {-1, 1.6, 0}, .depth = 3});
    QCOMPARE(plan.regions.size(), 7U);
    QVERIFY(plan.overlaps.empty());
  }

  void roomsThatStandApartInOneSpaceAreShownOnlyWhereTheirDoorsPutThem() {
    const Level level = levelWith(
        {makeObject("near", Shape::room, {0, 2, 0}, {4, 4, 4}), makeObject("far", Shape::room, {9, 2, 0}, {4, 4, 4})},
        {makePortal("in", {0, 1, -2}, {}, {1, 2}, "out"), makePortal("out", {9, 1, 2}, {0, 180, 0}, {1, 2}, "in")});
    const UnfoldedPlan plan = unfold(Geometry(level), {.space = "here", .eye = {0, 1.6, 0}});
    QVERIFY(planBoundsOf(plan, "far", 0).empty());
    COMPARE_NEAR(planBoundsOf(plan, "far", 1).centre(), glm::dvec3(0, 0, -4), 1e-9);
  }

  void anEndlessPlanIsTruncated() {
    const UnfoldedPlan plan = fromSpawn(findTemplate("fling")->make(1), 12);
    QVERIFY(plan.isTruncated);
    QVERIFY(plan.regions.size() <= 40);
  }
};

LIMEN_TEST(UnfoldedPlanTest)

}  // namespace limen::test

#include "unfolded_plan_test.moc"
