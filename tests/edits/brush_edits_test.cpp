// Reshaping, plans and trims, and arranging.
#include "editor/edits/brushes/trim_edits.h"
#include "editor/edits/brushes/vertex_edits.h"
#include "editor/edits/transform/arrange.h"
#include "editor/edits/transform/resize.h"
#include "editor/engine/geometry/shapes.h"
#include "tests/support/play_fixture.h"

namespace limen::test {

class BrushEditsTest : public QObject {
  Q_OBJECT

  Draft draft_;

  const Object& object(const Id& id) const { return *draft_.level.objects.find(id); }
  void add(const Object& added) {
    draft_.level.objects.put(added);
    draft_.selection.push_back(refOf(added));
  }
  double volume() const {
    double sum = 0;
    draft_.level.objects.forEach([&](const Object& one) {
      for (const Solid& solid : solidsOf(one)) sum += volumeOf(solid);
    });
    return sum;
  }
  static Object lShaped(Shape shape) {
    Object result = makeObject("hall", shape, {}, {});
    result.edit().corners = {{0, 0}, {8, 0}, {8, 4}, {4, 4}, {4, 8}, {0, 8}};
    result.edit().thickness = 0.5;
    return result;
  }

 private slots:
  void init() { draft_ = {levelWith({block("cube", {}, {2, 2, 2})}), {{Kind::object, "cube"}}}; }

  void aVertexIsMovedAddedMergedAndRemoved() {
    QVERIFY(addVertex(draft_, "here", {{1, 1, 1}, {1, 1, -1}, {-1, 1, -1}, {-1, 1, 1}}, {0, 4, 0}));
    QCOMPARE(object("cube").shape(), Shape::brush);
    COMPARE_NEAR(volume(), 8 + 4, 1e-9);
    QVERIFY(moveComponents(draft_, "here", {{{0, 4, 0}}}, {0, 3, 0}));
    COMPARE_NEAR(volume(), 8 + 8, 1e-9);
    QVERIFY(removeComponents(draft_, "here", {{{0, 7, 0}}}));
    QVERIFY(mergeComponents(draft_, "here", {{{1, -1, 1}}, {{1, 1, 1}}}));
    COMPARE_NEAR(volume(), 8 - 8 / 6.0, 1e-9);
  }

  void anEditThatLeavesNoSolidIsRefused() {
    const Component top{{1, 1, 1}, {1, 1, -1}, {-1, 1, -1}, {-1, 1, 1}};
    Draft copy = draft_;
    QVERIFY(moveComponents(copy, "here", {top}, {0, -2, 0}).error().cause.ends_with("would leave no solid."));
    copy = draft_;
    QVERIFY(!clipSelection(copy, "here", {{0, 1, 0}, -1}, ClipSide::behind));
    copy = draft_;
    QVERIFY(!pushFaces(copy, {{0, 1, 0}, 1}, -3));
    copy = draft_;
    QVERIFY(!hollowSelection(copy, 1));
  }

  void aClipThatWouldChangeNothingIsRefused() {
    for (const ClipSide side : {ClipSide::behind, ClipSide::both}) {
      QCOMPARE(clipSelection(draft_, "here", {{1, 0, 0}, 1}, side).error().cause,
               "The plane does not cross the selected shapes.");
    }
  }

  void clipKeepsEitherSideOrBoth() {
    for (const auto& [side, kept] : {std::pair(ClipSide::behind, 6), {ClipSide::inFront, 2}, {ClipSide::both, 8}}) {
      init();
      QVERIFY(clipSelection(draft_, "here", {{1, 0, 0}, 0.5}, side));
      COMPARE_NEAR(volume(), kept, 1e-9);
      QCOMPARE(draft_.selection.size(), side == ClipSide::both ? 2U : 1U);
    }
  }

  void scalingTheTopMakesAFrustumOrAPyramidAlongTheShapesOwnAxis() {
    for (const auto& [factor, expected] : {std::pair(0.5, 14 / 3.0), {0, 8 / 3.0}}) {
      init();
      Object lying = block("lying", {9, 0, 0}, {2, 2, 2});
      lying.rotation.z = -90;
      add(lying);
      QVERIFY(scaleTops(draft_, factor));
      COMPARE_NEAR(volume(), 2 * expected, 1e-6);
      QCOMPARE(draft_.selection.size(), 2U);
    }
    const std::vector<glm::dvec3> points = verticesOf(brushesOf(object("lying")).at(0).solid);
    QCOMPARE(points.size(), 5U);
    COMPARE_NEAR(std::ranges::max(points, {}, [](const glm::dvec3& one) { return one.x; }), glm::dvec3(10, 0, 0), 1e-6);
  }

  void aPrismScaledToAPointHasItsApexAboveItsCentroid() {
    Object prism = block("prism", {9, 0, 0}, {});
    prism.edit().shape = Shape::prism;
    prism.edit().corners = {{0, 0}, {0, 3}, {1, 3}, {1, 1}, {3, 1}, {3, 0}};
    add(prism);
    QVERIFY(scaleTops(draft_, 0));
    std::vector<glm::dvec3> apexes;
    draft_.level.objects.forEach([&](const Object& piece) {
      const std::vector<glm::dvec3> points = verticesOf(brushesOf(piece).at(0).solid);
      if (piece.position.x > 5) apexes.push_back(std::ranges::max(points, {}, [](const auto& one) { return one.y; }));
    });
    QVERIFY(apexes.size() > 1);
    for (const glm::dvec3& apex : apexes) COMPARE_NEAR(apex, glm::dvec3(10.1, 3, 1.1), 1e-6);
  }

  void aBrushTakesATypedSizeUnlessItIsLocked() {
    QVERIFY(convertToBrushes(draft_));
    QVERIFY(setBrushSize(draft_.level, draft_.selection, {1, 2, 3}));
    COMPARE_NEAR(volume(), 6, 1e-6);
    draft_.level.objects.edit(draft_.selection[0].key, [](Object& brush) { brush.locked = true; });
    QVERIFY(!setBrushSize(draft_.level, draft_.selection, {4, 4, 4}));
    COMPARE_NEAR(volume(), 6, 1e-6);
  }

  void bevelAndHollowTakeTheirWidth() {
    QVERIFY(bevelComponents(draft_, "here", {{{1, 1, 1}, {1, 1, -1}}}, 0.5));
    COMPARE_NEAR(volume(), 8 - 0.25, 1e-9);
    init();
    QVERIFY(hollowSelection(draft_, 0.5));
    COMPARE_NEAR(volume(), 8 - 1, 1e-9);
    QCOMPARE(draft_.selection.size(), 6U);
  }

  void twoShapesAreMergedIntersectedOrSubtracted() {
    add(block("other", {1, 1, 0}, {2, 2, 2}));
    const Draft both = draft_;
    QVERIFY(mergeSelection(draft_));
    COMPARE_NEAR(volume(), 16, 1e-9);
    draft_ = both;
    QVERIFY(intersectSelection(draft_));
    COMPARE_NEAR(volume(), 2, 1e-9);
    draft_ = both;
    add(asCut(object("other")));
    QVERIFY(applyCuts(draft_));
    COMPARE_NEAR(volume(), 6, 1e-9);
    QVERIFY(!draft_.level.objects.contains("other"));
  }

  void whatIsLeftOfASplitObjectKeepsItsMotionAndItsRules() {
    draft_ = {lawnWith({"steps: {shape: stairs, position: [0, 1, 0], size: [1, 2, 4], steps: 4, spin: [0, 10, 0]}"},
                       {"vanish: {then: [{do: hide, object: steps}]}"}),
              {{Kind::object, "steps"}}};
    for (const ClipSide side : {ClipSide::behind, ClipSide::inFront}) {
      Draft draft = draft_;
      QVERIFY(clipSelection(draft, "here", {{0, 0, 1}, 0}, side));
      QCOMPARE(draft.level.objects.find("steps")->spin().y, 10);
      QCOMPARE(movingObjectsOf(draft.level).size(), draft.selection.size());
      PlayFixture game(draft.level);
      for (const Ref& piece : draft.selection) QVERIFY(!game.wait(0.1).simulation().geometry().findObject(piece.key));
    }
  }

  void aPortalFollowsTheFaceThatItLiesOn() {
    draft_.level.portals.put(makePortal("door", {0, 0, 1}, {}, {1, 1}));
    QVERIFY(moveComponents(draft_, "here", {{{1, 1, 1}, {-1, 1, 1}}}, {0, 0, -1}));
    const glm::dmat4 pose = poseOf(*draft_.level.portals.find("door"));
    const Plane slope = Plane::through({0, -1, 1}, glm::normalize(glm::dvec3(0, 1, 2)));
    COMPARE_NEAR(glm::dvec3(pose[2]), slope.normal, 1e-6);
    COMPARE_NEAR(slope.distanceTo(pose[3]), 0, 1e-6);
  }

  void aPortalStaysWhereItIsWhenItsHostIsSplit() {
    QVERIFY(clipSelection(draft_, "here", Plane::through({0, 0, 0}, glm::normalize(glm::dvec3(1, 0, 1))),
                          ClipSide::behind));
    const Portal door = makePortal("door", {}, {0, 45, 0}, {1, 1});
    draft_.level.portals.put(door);
    QVERIFY(hollowSelection(draft_, 0.1));
    QVERIFY(*draft_.level.portals.find("door") == door);
  }

  void aConcavePlanHasMitredWallsAndHoldsThePlayer() {
    draft_ = {};
    add(lShaped(Shape::prism));
    COMPARE_NEAR(volume(), 48 * 3, 1e-9);
    add(lShaped(Shape::plan));
    COMPARE_NEAR(volume(), (9 * 9 - 4 * 4) * 4 - 48 * 3, 1e-9);
    const Level level = levelWith({object("hall")});
    const double radius = level.settings.player.radius;
    COMPARE_NEAR(PlayFixture(level, {2, 0, 6}).walk(2, {1, 0}).player().position.x, 4 - radius, 0.02);
    COMPARE_NEAR(PlayFixture(level, {2, 0, 2}).walk(3, {1, 0}).player().position.x, 8 - radius, 0.02);
  }

  void aPlansCornersStayEditableButCannotCross() {
    draft_ = {};
    add(lShaped(Shape::plan));
    QVERIFY(moveComponents(draft_, "here", {{{4, 0, 4}}}, {1, 0, 1}));
    QCOMPARE(object("hall").corners().at(3), glm::dvec2(5, 5));
    QVERIFY(!moveComponents(draft_, "here", {{{5, 0, 5}}}, {-9, 0, -9}));
  }

  void trimRunsRoundARoomAndStopsAtAPortal() {
    draft_ = {levelWith({lShaped(Shape::plan)}, {makePortal("door", {3, 1, 0}, {}, {2, 2})}), {{Kind::object, "hall"}}};
    QVERIFY(trimRooms(draft_, {}));
    const Object trim = object(draft_.selection.at(0).key);
    draft_.level.objects.erase("hall");
    // Five outer corners and one inner one are mitred.
    COMPARE_NEAR(volume(), (30 - 4 * trim.thickness()) * trim.thickness() * trim.height(), 1e-9);
    COMPARE_NEAR(boundsOf(trim).min, glm::dvec3(0), 1e-9);
  }

  void solidAndVisibleAreIndependent() {
    const auto endOf = [](const std::string& key) {
      const Level level = lawnWith({"wall: {shape: box, position: [0, 1, 0], size: [4, 2, 1], " + key + ": false}"});
      return PlayFixture(level, {0, 0, 3}).walk(2).player().position.z;
    };
    QVERIFY(endOf("solid") < -2);
    QVERIFY(endOf("visible") > 0.5);
  }

  void aMirroredRampRisesTheOtherWay() {
    draft_ = {};
    add(makeObject("ramp", Shape::ramp, {0, 0, 3}, {1, 2, 4}));
    const std::vector<glm::dvec3> before = verticesOf(brushesOf(object("ramp"))[0].solid);
    mirrorSelection(draft_.level, draft_.selection, "here", {{0, 0, 1}, 0});
    for (const glm::dvec3& vertex : before)
      QVERIFY(contains(brushesOf(object("ramp"))[0].solid, vertex * glm::dvec3(1, 1, -1), 1e-6));
  }

  void entriesAreAlignedAndDistributed() {
    add(block("far", {10, 3, 0}, {2, 1, 1}));
    add(block("middle", {3, 5, 0}, {1, 4, 1}));
    QVERIFY(alignSelection(draft_.level, draft_.selection, "here", {0, -1, 0}, 1));
    QCOMPARE(object("cube").position.y, 4);
    QVERIFY(distributeSelection(draft_.level, draft_.selection, "here", glm::dmat3(1)));
    QCOMPARE(object("middle").position, glm::dvec3(5, 5, 0));
  }
};

LIMEN_TEST(BrushEditsTest)

}  // namespace limen::test

#include "brush_edits_test.moc"
