// The comparison of two versions of a level.
#include "editor/engine/level/level_diff.h"

#include "tests/support/entry_factories.h"
#include "tests/support/suite.h"

namespace limen::test {

class LevelDiffTest : public QObject {
  Q_OBJECT

  static Object box(const Id& id) { return makeObject(id, Shape::box, {}, glm::dvec3(1)); }

 private slots:
  void itPairsTheOldAndNewVersionsOfWhatDiffers() {
    const Level before = levelWith({box("kept"), box("moved"), box("removed")});
    Level after = before;
    after.objects.put(box("added"));
    after.objects.put(box("kept"));
    after.objects.edit("moved", [](Object& object) { object.position.x = 1; });
    after.objects.erase("removed");
    const LevelDiff diff(before, after);
    QCOMPARE(diff.objects().size(), 3U);
    QVERIFY(!diff.objects()[0].old && diff.objects()[0].now->id == "added");
    QVERIFY(diff.objects()[1].old->position.x == 0 && diff.objects()[1].now->position.x == 1);
    QVERIFY(diff.objects()[2].old->id == "removed" && !diff.objects()[2].now);
    QVERIFY(diff.portals().empty() && diff.spaces().empty());
  }

  void itComparesAgainOnlyAfterALevelHasChanged() {
    const Level before = levelWith({box("crate")});
    Level after = before;
    after.objects.erase("crate");
    LevelDiff diff(before, after);
    const Ref* first = diff.changes().data();
    QCOMPARE(diff.update(before, Level(after)).changes().data(), first);
    after.settings.name = "Empty";
    QCOMPARE(diff.update(before, after).changes().size(), 2U);
    after.objects.put(box("crate"));
    QVERIFY(diff.update(before, after).objects().empty());
    QVERIFY(diff.update(after, after).changes().empty());
  }
};

LIMEN_TEST(LevelDiffTest)

}  // namespace limen::test

#include "level_diff_test.moc"
