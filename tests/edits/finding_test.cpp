// Searching, readable names, and what goes along when things are copied, cut or deleted.
#include "editor/edits/add_remove.h"
#include "editor/edits/clipboard.h"
#include "editor/edits/duplicate.h"
#include "editor/edits/grouping.h"
#include "editor/edits/mover_triggers.h"
#include "editor/edits/naming.h"
#include "editor/edits/portal_edits.h"
#include "editor/edits/search.h"
#include "tests/support/prefab_levels.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

constexpr const char* kWallWithOpenings = R"(limen: 1
materials: {red: {color: "#ff0000"}}
spaces:
  yard:
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30]}
      wall: {shape: box, position: [0, 2, -0.5], size: [8, 4, 1], material: red}
      doorway: {shape: box, position: [2, 1, -0.5], size: [1, 2, 1], cut: true, only: [wall]}
    portals: {door: {position: [-2, 1.25, 0], size: [2, 2.5], link: way-out}}
  hall:
    objects:
      walls: {shape: room, position: [0, 2, 0], size: [12, 4, 8]}
      chest: {shape: box, position: [2, 0.5, 0], size: [1, 1, 1], material: red}
      shed: {shape: box, position: [7, 0.5, 0], size: [3, 1, 1]}
    portals: {way-out: {position: [6, 1.25, 0], rotation: [0, -90, 0], size: [2, 2.5], link: door}}
rules:
  shut: {when: {event: press, object: chest}, then: [{do: close, portal: door}]}
  vanish: {when: {event: cross, portal: door}, then: [{do: hide, object: chest}]}
)";

}  // namespace

class FindingTest : public QObject {
  Q_OBJECT

 private slots:
  void aFilterMatchesNameKindAndMaterial() {
    const Level level = levelOf(kWallWithOpenings);
    const Ref wall{Kind::object, "wall"};
    QVERIFY((EntryFilter{"WAL box"}.matches(level, wall)));
    QVERIFY((EntryFilter{"", "object", "red"}.matches(level, wall)));
    QVERIFY(!(EntryFilter{"", "", "red"}.matches(level, {Kind::object, "lawn"})));
    QVERIFY(!(EntryFilter{"wall", "portal"}.matches(level, wall)));
  }

  void similarAndInsideFindWhatADesignerMeans() {
    const Level level = levelOf(kWallWithOpenings);
    QCOMPARE(similarTo(level, {{Kind::object, "wall"}}), (Selection{{Kind::object, "wall"}, {Kind::object, "chest"}}));
    QCOMPARE(entriesInside(level, {{Kind::object, "walls"}}),
             (Selection{{Kind::object, "chest"}, {Kind::portal, "way-out"}}));
    QCOMPARE(similarTo(levelOf(kBoothYard), {{Kind::group, "east"}}),
             (Selection{{Kind::group, "east"}, {Kind::group, "west"}}));
  }

  void aWallTakesItsPortalsAndDoorways() {
    Level level = levelOf(kWallWithOpenings);
    const Selection wall{{Kind::object, "wall"}};
    QCOMPARE(duplicate(level, wall).value().size(), 3U);
    QCOMPARE(level.objects.find("doorway-2")->cutTargets(), std::vector<Id>{"wall-2"});
    QCOMPARE(level.portals.find("door-2")->link, "");
    QVERIFY(remove(level, withOpenings(level, wall)));
    QVERIFY(!level.portals.contains("door") && !level.objects.contains("doorway"));
  }

  void cutAndPasteKeepsIdsLinksAndRules() {
    const Level before = levelOf(kWallWithOpenings);
    const Selection wall{{Kind::object, "wall"}};
    const Level clipping = levelOf(writeLevel(copySelection(before, wall).value()));
    Level level = before;
    QVERIFY(remove(level, withDependants(level, wall)));
    const ClipboardSource cut{before, level};
    QVERIFY(paste(level, clipping, "yard", {}, &cut));
    QVERIFY(changesBetween(before, level).empty());
    // A second paste is a copy.
    QVERIFY(paste(level, clipping, "yard", {}, &cut));
    QCOMPARE(level.portals.find("way-out")->link, "door");
    QCOMPARE(level.portals.find("door-2")->link, "");
  }

  void aNewSpaceHasAWordForItsNameAndIsRenamedWithItsThings() {
    Level level = levelOf(kWallWithOpenings);
    const Ref exit = addSpaceBehind(level, "door").value();
    const Id space = spaceOf(level, exit);
    QVERIFY(std::ranges::all_of(space, [](char letter) { return letter >= 'a' && letter <= 'z'; }));
    QVERIFY(rename(level, {Kind::space, space}, "deadend"));
    QCOMPARE(level.portals.find("door")->link, "deadend-portal");
    QCOMPARE(level.objects.find("deadend-room")->material(), "deadend");
    QVERIFY(duplicate(level, {{Kind::space, "deadend"}}));
    QCOMPARE(level.portals.find("deadend-2-portal")->space, "deadend-2");
  }

  void aGroupTurnsToATypedRotationAndMovesToAnotherSpace() {
    Draft draft{levelOf(kWallWithOpenings)};
    const Ref added = group(draft.level, {{Kind::object, "wall"}}).value()[0];
    QVERIFY(applyEdit(draft, setting(added, "rotation", glm::dvec3(0, 90, 0))));
    QCOMPARE(draft.level.objects.find("wall")->rotation, glm::dvec3(0, 90, 0));
    COMPARE_NEAR(draft.level.portals.find("door")->position, glm::dvec3(0.5, 1.25, 1.5), 1e-9);
    QVERIFY(reparent(draft.level, {added}, {Kind::space, "hall"}));
    QCOMPARE(draft.level.portals.find("door")->space, "hall");
    QCOMPARE(draft.level.objects.find("doorway")->space, "hall");
  }
};

LIMEN_TEST(FindingTest)

}  // namespace limen::test

#include "finding_test.moc"
