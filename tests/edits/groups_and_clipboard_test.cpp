#include "editor/edits/clipboard.h"
#include "editor/edits/custom_properties.h"
#include "editor/edits/expression_parser.h"
#include "editor/edits/grouping.h"
#include "editor/edits/property_edits.h"
#include "editor/edits/transform/selection_centre.h"
#include "editor/engine/level/warp.h"
#include "editor/io/yaml/level_file.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class GroupsAndClipboardTest : public QObject {
  Q_OBJECT

  const Ref lawn_{Kind::object, "lawn"};
  const Ref shed_{Kind::object, "shed"};
  const Ref chest_{Kind::object, "chest"};
  const Ref door_{Kind::portal, "door"};
  const Ref wayOut_{Kind::portal, "way-out"};
  Level level_;

  const Id& groupOf(const Ref& ref) const { return findSpaceEntry(level_, ref)->group; }
  const Portal& portalAt(const Ref& ref) const { return *level_.portals.find(ref.key); }

  /// Round-trips through text, as the clipboard does.
  Level copied(const Selection& selection) const {
    return readLevel(writeLevel(copySelection(level_, selection).value()), "clipboard").value().level;
  }

  Selection pastedAt(const Level& fragment, const SurfaceTarget& surface) {
    return paste(level_, fragment, surface.space, surface).value();
  }

 private slots:
  void init() { level_ = readLevel(kShedLevel, "shed")->level; }

  void groupsNestAndUngroupingRestoresTheFile() {
    const Ref inner = group(level_, {shed_, door_})->at(0);
    const Ref outer = group(level_, {inner, lawn_, door_})->at(0);
    QCOMPARE(groupOf(door_), inner.key);
    QCOMPARE(groupOf(inner), outer.key);
    const Ref innermost = group(level_, {door_})->at(0);
    QCOMPARE(groupOf(innermost), inner.key);
    Selection selection{outer};
    for (int depth = 0; depth < 3; ++depth) selection = ungroup(level_, selection).value();
    QCOMPARE(selection.size(), 3U);
    QCOMPARE(writeLevel(level_), kShedLevel);
    QVERIFY(!ungroup(level_, selection) && !group(level_, {spawnRef()}));
  }

  void entriesOfTwoSpacesGetAGroupEach() {
    QCOMPARE(group(level_, {door_, wayOut_})->size(), 2U);
    QCOMPARE(level_.groups.find(groupOf(wayOut_))->space, "hall");
    QCOMPARE(level_.groups.find(groupOf(door_))->space, "yard");
  }

  void reparentingRefusesCyclesAndRemovesEmptiedGroups() {
    const Ref inner = group(level_, {shed_})->at(0);
    const Ref outer = group(level_, {inner})->at(0);
    QVERIFY(!reparent(level_, {outer}, inner) && !reparent(level_, {chest_}, shed_));
    QVERIFY(reparent(level_, {door_}, inner));
    QCOMPARE(groupOf(door_), inner.key);
    QVERIFY(reparent(level_, {door_, shed_}, {Kind::space, "yard"}));
    QCOMPARE(writeLevel(level_), kShedLevel);
  }

  void membersOfALockedGroupStayLockedAfterUngrouping() {
    const Selection groups = group(level_, {shed_}).value();
    setEntryFlag(level_, groups, &SpaceEntry::locked, true);
    QVERIFY(ungroup(level_, groups));
    QVERIFY(entriesWithFlag(level_, &SpaceEntry::locked) == Selection{shed_});
  }

  void aPairAcrossTwoSpacesLinksToItsOwnCopyBesideTheOriginal() {
    const Selection ends = pastedAt(copied({door_, wayOut_}), {"yard", {1.5, 1, -1}, {1, 0, 0}, 1, 0.25});
    QCOMPARE(ends.size(), 2U);
    QCOMPARE(portalAt(ends[0]).link, ends[1].key);
    QCOMPARE(portalAt(ends[1]).link, ends[0].key);
    QCOMPARE(portalAt(door_).link, "way-out");
    QCOMPARE(portalAt(ends[0]).position, glm::dvec3(1.5, 1.25, -1));
    QCOMPARE(frontOf(portalAt(ends[0])), glm::dvec3(1, 0, 0));
    QCOMPARE(portalAt(ends[1]).space, "hall");
    QCOMPARE(portalAt(ends[1]).position, glm::dvec3(6, 1.25, 3));
  }

  void aSingleEndComesUnlinked() {
    const Level fragment = copied({door_});
    QCOMPARE(fragment.portals.find("door")->link, "");
    const Ref copy = paste(level_, fragment, "hall", {})->at(0);
    QCOMPARE(portalAt(copy).link, "");
    QCOMPARE(portalAt(copy).space, "yard");
    QCOMPARE(portalAt(copy).position, portalAt(door_).position);
  }

  void aCopiedSpaceIsNewEachTime() {
    const Level fragment = copied({shed_, door_, {Kind::space, "hall"}});
    for (const Id hall : {"hall-2", "hall-3"}) {
      const Selection pasted = pastedAt(fragment, {"yard", {8, 0, 0}});
      QCOMPARE(pasted.size(), 2U);
      QCOMPARE(exitOf(level_, portalAt(pasted[1]))->space, hall);
    }
    QVERIFY(pastedAt(copied({{Kind::space, "hall"}}), {"yard"}) == (Selection{{Kind::space, "hall-4"}}));
    QVERIFY(writeLevel(level_).find("x-copied") == std::string::npos);
  }

  void aWholeLevelPastesItsSpawnSpaceAndAddsTheOthers() {
    const Level fragment = level_;
    QCOMPARE(pastedAt(fragment, {"hall"}).size(), 3U);
    QCOMPARE(level_.objects.find("hall-shed")->space, "hall");
    QCOMPARE(exitOf(level_, *level_.portals.find("hall-door"))->space, "hall-2");
  }

  void copiesRestAgainstTheSurfaceAndNeverUnderTheFloor() {
    const Level fragment = copied({chest_});
    const auto pastedPosition = [&](const SurfaceTarget& surface) {
      return findPlaced(level_, pastedAt(fragment, surface)[0])->position;
    };
    QCOMPARE(pastedPosition({"yard", {3.1, 0.07, 2.2}, {0, 1, 0}, 0, 0.25}), glm::dvec3(3, 0.57, 2.25));
    QCOMPARE(pastedPosition({"hall", {-6, 2, 0}, {1, 0, 0}, 2}), glm::dvec3(-5.5, 2, 0));
    QCOMPARE(pastedPosition({"hall", {-6, 0.1, 0}, {1, 0, 0}, 0.1}), glm::dvec3(-5.5, 0.5, 0));
    QCOMPARE(pastedPosition({"hall", {0, 4, 0}, {0, -1, 0}, 4}), glm::dvec3(0, 3.5, 0));
  }

  void copiesStandUprightUnderAnotherGravity() {
    level_.spaces.edit("hall", [](Space& hall) { hall.gravity = {-9.81, 0, 0}; });
    const PlacedEntry& shed = *findPlaced(level_, pastedAt(copied({shed_}), {"hall", {-6, 2, 0}, {1, 0, 0}})[0]);
    COMPARE_NEAR(rotationMatrix(shed.rotation)[1], glm::dvec3(1, 0, 0), 1e-9);
    QCOMPARE(shed.position, glm::dvec3(-4.5, 2, 0));
  }

  void nothingToCopyOrPasteIsAFailure() {
    QVERIFY(!copySelection(level_, {spawnRef()}));
    QVERIFY(!paste(level_, copied({{Kind::material, "red"}}), "yard", {}));
    QVERIFY(!paste(level_, Level(), "yard", SurfaceTarget{"yard"}));
  }

  void theCentreMovesAGroupAsOne() {
    QVERIFY(!sharedCentreOf(level_, {shed_}) && !sharedCentreOf(level_, {shed_, chest_}));
    const Selection groups = group(level_, {shed_, door_}).value();
    QCOMPARE(sharedCentreOf(level_, groups), glm::dvec3(0, 1.5, -1));
    QVERIFY(moveSharedCentre(level_, groups, {4, 1.5, 0}));
    QCOMPARE(portalAt(door_).position, glm::dvec3(4, 1.25, 1));
  }

  void aPortalChangedWithItsWallMovesOnce() {
    QVERIFY(changeProperty(level_, {shed_, door_}, *findProperty(Kind::object, "position"),
                           [](const Value& old) { return std::get<glm::dvec3>(old) + glm::dvec3(0.25, 0, 0); }));
    QCOMPARE(portalAt(door_).position.x, 0.25);
  }

  void adjustmentsChangeANumber() {
    QCOMPARE(parseAdjustment("+=2*3")(1) + parseAdjustment("-= 1")(5) + parseAdjustment("*=2")(4) +
                 parseAdjustment("/=4")(2),
             19.5);
    for (const char* text : {"", "+=", "+2", "==2", "+=x"}) QVERIFY(!parseAdjustment(text));
  }

  void customPropertiesAreSharedWhereTheyAgree() {
    setCustomProperty(level_, {shed_, door_}, "team", "red");
    setCustomProperty(level_, {door_}, "key", "brass");
    const std::vector<SharedCustomProperty> shared = customPropertiesOf(level_, {shed_, door_});
    QVERIFY(shared.size() == 2 && shared[0].text == "red" && !shared[1].text);
    QVERIFY(!renameCustomProperty(level_, {shed_, door_}, "team", "key") &&
            !renameCustomProperty(level_, {door_}, "team", ""));
    QVERIFY(renameCustomProperty(level_, {shed_, door_}, "key", "lock"));
    removeCustomProperty(level_, {shed_, door_}, "team");
    QVERIFY(portalAt(door_).properties == (CustomProperties{{"lock", "brass"}}));
    QVERIFY(findEntry(level_, shed_)->properties.empty());
  }
};

LIMEN_TEST(GroupsAndClipboardTest)

}  // namespace limen::test

#include "groups_and_clipboard_test.moc"
