#include "tests/renderer/stage.h"
#include "tests/support/suite.h"
#include "tests/support/things.h"

namespace limen::test {

class PlanTest : public QObject {
  Q_OBJECT

 private slots:
  void aWindowIsItsPortalOnThePicture() {
    Stage stage(twoRooms());
    stage.frame.camera.fov = 90;
    const render::Plan plan = stage.plan();
    QCOMPARE(plan.views.size(), 2);
    const render::View& view = plan.views[1];
    COMPARE_NEAR(view.pixels, 40 * 40, 1e-6);
    QCOMPARE(stage.scene.spaceId(view.space), "there");
    COMPARE_NEAR(view.lens.eye(), glm::dvec3(0, 1, 6), 1e-9);
    COMPARE_NEAR(view.pixelOf({1, 2, 0}).value(), glm::dvec2(90, 50), 1e-6);
    QVERIFY(!view.pixelOf({2.5, 1, 0}));
    QVERIFY(!view.pixelOf({0, 1, 4}));
  }

  void eachClosedPortalSaysWhy() {
    const auto lastOf = [](const Level& level, const render::Budget& budget) {
      Stage stage(level);
      stage.frame.budget = budget;
      const render::View last = stage.plan().views.back();
      return std::pair(last.verdict, last.depth);
    };
    Level level = endlessCorridor();
    QCOMPARE(lastOf(level, {3, 256, 0}), std::pair(render::Verdict::tooDeep, 4));
    QCOMPARE(lastOf(level, {16, 5, 0}), std::pair(render::Verdict::tooMany, 6));
    QCOMPARE(lastOf(level, {16, 256, 1000}), std::pair(render::Verdict::tooSmall, 2));
    level.portals.edit("in", [](Portal& in) { in.maxDepth = 2; });
    QCOMPARE(lastOf(level, {}), std::pair(render::Verdict::tooDeep, 3));
    level.portals.edit("in", [](Portal& in) { in.link = "nowhere"; });
    QCOMPARE(lastOf(level, {}), std::pair(render::Verdict::unlinked, 1));
  }

  void viewsAreSpentOnTheLargestWindows() {
    Level level = endlessCorridor();
    level.portals.put(makePortal("small", {2, 1, -3}, {0, 0, 0}, {0.5, 0.5}, "out"));
    Stage stage(level);
    stage.frame.budget.maxViews = 3;
    double smallestOpen = 1e9;
    double largestRefused = 0;
    const render::Plan plan = stage.plan();
    for (const render::View& view : plan.views) {
      if (view.open()) smallestOpen = std::min(smallestOpen, view.pixels);
      if (view.verdict == render::Verdict::tooMany) largestRefused = std::max(largestRefused, view.pixels);
    }
    QCOMPARE(plan.opened, 3);
    QVERIFY(largestRefused > 0 && largestRefused <= smallestOpen);
  }

  void aViewNeverOpensItsOwnExit() {
    Level level = twoRooms();
    level.portals.edit("out", [](Portal& out) { out.twoSided = true; });
    QCOMPARE(Stage(level).plan().views.size(), 2);
  }

  void nestedViewsNeverShareAStencilValue() {
    Stage stage(endlessCorridor());
    stage.frame.budget = {254, 256, 0};
    std::set<int> values;
    for (const render::View& view : stage.plan().views) {
      if (view.open()) values.insert(view.stencil);
    }
    QCOMPARE(values.size(), 255);
    QVERIFY(*values.rbegin() <= 255);
  }

  void theFadeRunsOnThroughACrossing() {
    Stage stage(endlessCorridor());
    stage.frame.budget = {8, 256, 0};
    stage.look({0, 1, -2.999});
    const render::Plan before = stage.plan();
    stage.look({0, 1, 2.999});
    const render::Plan after = stage.plan();
    for (int depth = 1; depth < 8; ++depth) COMPARE_NEAR(after.views[depth].fade, before.views[depth + 1].fade, 0.01);
    COMPARE_NEAR(after.views[8].fade, 1, 0.01);
    QCOMPARE(after.views[1].fade, 0);
  }
};

LIMEN_TEST(PlanTest)

}  // namespace limen::test

#include "plan_test.moc"
