// Which portal views are opened, and why the others are not.
#include "tests/renderer/render_fixture.h"

namespace limen::test {

class ViewTreeTest : public QObject {
  Q_OBJECT

 private slots:
  void aViewsOutlineIsItsProjectedPortal() {
    RenderFixture fixture(twoRooms());
    fixture.frame.camera.fov = 90;
    const renderer::ViewTree viewTree = fixture.viewTree();
    QCOMPARE(viewTree.views.size(), 2);
    const renderer::View& view = viewTree.views[1];
    COMPARE_NEAR(view.pixels, 40 * 40, 1e-6);
    QCOMPARE(fixture.scene.spaceId(view.space), "there");
    COMPARE_NEAR(view.camera.eye(), glm::dvec3(0, 1, 6), 1e-9);
    COMPARE_NEAR(view.pixelOf({1, 2, 0}).value(), glm::dvec2(90, 50), 1e-6);
    QVERIFY(!view.pixelOf({2.5, 1, 0}));
    QVERIFY(!view.pixelOf({0, 1, 4}));
  }

  void eachClosedPortalSaysWhy() {
    const auto lastOf = [](const Level& level, const renderer::RecursionLimits& limits) {
      RenderFixture fixture(level);
      fixture.frame.limits = limits;
      const renderer::View last = fixture.viewTree().views.back();
      return std::pair(last.status, last.depth);
    };
    Level level = endlessCorridor();
    QCOMPARE(lastOf(level, {3, 256, 0}), std::pair(renderer::ViewStatus::tooDeep, 4));
    QCOMPARE(lastOf(level, {16, 5, 0}), std::pair(renderer::ViewStatus::tooMany, 6));
    QCOMPARE(lastOf(level, {16, 256, 1000}), std::pair(renderer::ViewStatus::tooSmall, 2));
    level.portals.edit("in", [](Portal& in) { in.maxDepth = 2; });
    QCOMPARE(lastOf(level, {}), std::pair(renderer::ViewStatus::tooDeep, 3));
    level.portals.edit("in", [](Portal& in) { in.link = "nowhere"; });
    QCOMPARE(lastOf(level, {}), std::pair(renderer::ViewStatus::unlinked, 1));
  }

  void theLargestViewsAreOpenedFirst() {
    Level level = endlessCorridor();
    level.portals.put(makePortal("small", {2, 1, -3}, {0, 0, 0}, {0.5, 0.5}, "out"));
    RenderFixture fixture(level);
    fixture.frame.limits.maxViews = 3;
    double smallestOpen = 1e9;
    double largestRefused = 0;
    const renderer::ViewTree viewTree = fixture.viewTree();
    for (const renderer::View& view : viewTree.views) {
      if (view.isOpen()) smallestOpen = std::min(smallestOpen, view.pixels);
      if (view.status == renderer::ViewStatus::tooMany) largestRefused = std::max(largestRefused, view.pixels);
    }
    QCOMPARE(viewTree.opened, 3);
    QVERIFY(largestRefused > 0 && largestRefused <= smallestOpen);
  }

  void aViewNeverOpensItsOwnExit() {
    Level level = twoRooms();
    level.portals.edit("out", [](Portal& out) { out.twoSided = true; });
    QCOMPARE(RenderFixture(level).viewTree().views.size(), 2);
  }

  void nestedViewsNeverShareAStencilValue() {
    RenderFixture fixture(endlessCorridor());
    fixture.frame.limits = {254, 256, 0};
    std::set<int> values;
    for (const renderer::View& view : fixture.viewTree().views) {
      if (view.isOpen()) values.insert(view.stencil);
    }
    QCOMPARE(values.size(), 255);
    QVERIFY(*values.rbegin() <= 255);
  }

  void theFadeIsContinuousAcrossACrossing() {
    RenderFixture fixture(endlessCorridor());
    fixture.frame.limits = {8, 256, 0};
    fixture.setCamera({0, 1, -2.999});
    const renderer::ViewTree before = fixture.viewTree();
    fixture.setCamera({0, 1, 2.999});
    const renderer::ViewTree after = fixture.viewTree();
    for (int depth = 1; depth < 8; ++depth) COMPARE_NEAR(after.views[depth].fade, before.views[depth + 1].fade, 0.01);
    COMPARE_NEAR(after.views[8].fade, 1, 0.01);
    QCOMPARE(after.views[1].fade, 0);
  }
};

LIMEN_TEST(ViewTreeTest)

}  // namespace limen::test

#include "view_tree_test.moc"
