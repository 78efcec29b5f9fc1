#include "editor/checks/analysis/worst_views.h"

#include "editor/engine/scene/level_scene.h"
#include "tests/support/entry_factories.h"
#include "tests/support/large_levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class WorstViewsTest : public QObject {
  Q_OBJECT

 private slots:
  void anExpensiveViewIsFoundAmongFiftyRooms() {
    Level level = rowOfRooms(50);
    addHallOfMirrors(level, "room-37");
    const std::vector<CostlyView> views = findWorstViews(level);
    QCOMPARE(views.size(), 50U);
    QCOMPARE(views[0].space, "room-37");
    QVERIFY2(views[0].eye[3].x < -1 && views[0].eye[3].z < -3, toText(glm::dvec3(views[0].eye[3])));
    COMPARE_NEAR(views[0].eye[3].y, 1.65, 1e-6);
    QVERIFY(views[0].views > 5 * views[25].views);

    const Geometry geometry(level);
    const LevelScene scene(geometry);
    QCOMPARE(renderer::buildViewTree(scene.scene(), {scene.spaceIndex("room-37"), views[0].eye}, kSearchFrameSize,
                                     scene.recursionLimits())
                 .opened,
             views[0].views);
  }

  void trianglesDecideBetweenEqualViews() {
    Level level = rowOfRooms(1);
    for (const double z : {-5.0, -4.0, -3.0})
      level.objects.put(makeObject("ball" + std::to_string(z), Shape::sphere, {5, 1, z}, {1, 1, 1}, "room-0"));
    const CostlyView view = findWorstViews(level).at(0);
    const Geometry geometry(level);
    const LevelScene scene(geometry);
    std::int64_t all = 0;
    for (const renderer::Instance& instance : scene.scene().spaces[0].instances)
      all += std::ssize(instance.mesh->indices) / 3;
    QCOMPARE(view.triangles, all);
  }

  void theBudgetFailsOnlyIfItClosesAVisiblePortal() {
    Level level = rowOfRooms(2);
    addHallOfMirrors(level, "room-1");
    level.settings.recursion.maxDepth = 3;
    const int needed = findWorstViews(level).at(0).views;
    level.settings.recursion.maxViews = needed;
    QVERIFY(budgetProblemsOf(level, findWorstViews(level)).empty());

    level.settings.recursion.maxViews = needed / 3;
    const std::vector<Problem> problems = budgetProblemsOf(level, findWorstViews(level));
    QCOMPARE(problems.at(0).code, "over-budget");
    QCOMPARE(problems.at(0).id, "room-1");
    for (const Problem& problem : problems) markIntended(level, problem, true);
    QVERIFY(budgetProblemsOf(level, findWorstViews(level)).empty());
  }

  void aSealedClosetIsNotSearchedAndCutsOffNothing() {
    Level level = rowOfRooms(1);
    addHallOfMirrors(level, "room-0");
    level.objects.put(makeObject("seal", Shape::box, {-2, 2, -4.5}, {0.2, 4, 3}, "room-0"));
    level.settings.recursion.maxViews = 4;
    QCOMPARE(findWorstViews(level).at(0).cutOff, "");
  }

  void progressRisesAndCancellingEndsItEarly() {
    std::vector<double> fractions;
    const std::vector<CostlyView> views = findWorstViews(rowOfRooms(10), [&](double fraction) {
      fractions.push_back(fraction);
      return fraction < 0.3;
    });
    QVERIFY(std::ranges::is_sorted(fractions));
    QVERIFY(views.size() >= 3 && views.size() <= 4);
  }
};

LIMEN_TEST(WorstViewsTest)

}  // namespace limen::test

#include "worst_views_test.moc"
