
#include "editor/engine/level/mask_ids.h"
#include "tests/support/entry_factories.h"
#include "tests/support/suite.h"

namespace limen::test {

class TableTest : public QObject {
  Q_OBJECT

  static Material material(int number, std::uint8_t red = 0) { return {{.id = std::to_string(number)}, {red}}; }

  static Portal maskedPortal(const Id& id, const Id& space, std::optional<int> maskId = {}) {
    Portal portal = makePortal(id, {}, {}, {1, 2}, {}, space);
    portal.maskId = maskId;
    return portal;
  }

 private slots:
  void aCopySharesWhatNeitherHasChanged() {
    Table<Material> before;
    for (int number = 0; number < 1000; ++number) before.put(material(number));
    Table<Material> after = before;
    after.put(material(7, 255));
    after.erase("8");
    QCOMPARE(before.find("7")->color.red, 0);
    QCOMPARE(after.find("7")->color.red, 255);
    QCOMPARE(before.size(), 1000U);
    QCOMPARE(after.size(), 999U);
    QCOMPARE(after.find("9"), before.find("9"));
  }

  void aRenamedEntryKeepsItsPositionInTheOrder() {
    Table<Material> table;
    for (const int number : {3, 1, 2}) table.put(material(number));
    table.edit("1", [](Material& renamed) { renamed.id = "9"; });
    std::string order;
    for (const Material* each : table.inOrder()) order += each->id;
    QCOMPARE(order, "392");
    QVERIFY(!table.contains("1"));
  }

  void changesAreExactlyTheEntriesThatDiffer() {
    VERIFY_PROPERTY([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& steps) {
      Level before;
      for (int number = 0; number < 20; ++number) before.materials.put(material(number));
      Level after = before;
      std::set<Ref> differing;
      for (const auto& [which, how] : steps) {
        const Material touched = material(which % 40, how % 3);
        const bool erased = how % 3 == 2;
        erased ? after.materials.erase(touched.id) : after.materials.put(touched);
        const bool isUnchanged = which % 40 < 20 ? how % 3 == 0 : erased;
        differing.insert(refOf(touched));
        if (isUnchanged) differing.erase(refOf(touched));
      }
      RC_ASSERT(std::ranges::equal(changesBetween(before, after), differing));
    });
  }

  void assignedMaskIdsAvoidExplicitOnesInTheirSpace() {
    const Level level = levelWith({}, {maskedPortal("a", "here"), maskedPortal("b", "here", 1),
                                       maskedPortal("c", "here"), maskedPortal("d", "there")});
    QVERIFY((maskIdsOf(level) == std::unordered_map<Id, int>{{"a", 2}, {"b", 1}, {"c", 3}, {"d", 1}}));
  }

  void assignedMaskIdsWrapAroundAfter255() {
    Level level;
    for (int number = 1; number <= 257; ++number) level.portals.put(maskedPortal(std::to_string(number), "here"));
    const auto ids = maskIdsOf(level);
    QCOMPARE(ids.at("255"), 255);
    QCOMPARE(ids.at("256"), 1);
    QCOMPARE(ids.at("257"), 2);
  }
};

LIMEN_TEST(TableTest)

}  // namespace limen::test

#include "table_test.moc"
