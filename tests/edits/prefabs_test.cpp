// Making prefabs, and editing them through their instances.
#include "editor/checks/problems.h"
#include "editor/edits/add_remove.h"
#include "editor/edits/brushes/brush_edits.h"
#include "editor/edits/clipboard.h"
#include "editor/edits/duplicate.h"
#include "editor/edits/grouping.h"
#include "editor/edits/naming.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/prefabs/prefab_edits.h"
#include "editor/edits/prefabs/prefab_origin.h"
#include "editor/edits/prefabs/twin.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/brush.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/entity_values.h"
#include "editor/engine/level/references.h"
#include "tests/support/play_fixture.h"
#include "tests/support/prefab_levels.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

constexpr const char* kHutWithBell = R"(limen: 1
spawn: {space: yard, position: [0, 0, 4]}
spaces:
  yard:
    objects:
      lawn: {shape: box, position: [0, -0.5, 0], size: [30, 1, 30]}
      yard-hut: {shape: box, position: [0, 1.5, -1], size: [3, 3, 2]}
      yard-bell: {shape: box, position: [2, 1, 0], size: [0.3, 2, 0.3]}
    portals: {yard-door: {position: [0, 1.25, 0], size: [2, 2.5], link: way-out}}
    lights: {lamp: {position: [0, 4, 0]}}
  hall:
    objects: {walls: {shape: room, position: [0, 2, 0], size: [12, 4, 8]}}
    portals: {way-out: {position: [6, 1.25, 0], rotation: [0, -90, 0], size: [2, 2.5], link: yard-door}}
rules:
  dark: {when: {event: press, object: yard-bell}, then: [{do: switch-off, light: lamp}]}
  open-up: {when: {event: press, object: yard-bell}, then: [{do: open, portal: way-out}]}
)";

constexpr const char* kLitCorridor = R"(limen: 1
spawn: {space: hall, position: [0, 0, 5]}
materials: {brick: {texture: "builtin:bricks"}}
spaces:
  hall:
    objects:
      walls: {shape: room, position: [0, 1.5, 0], size: [3, 3, 14], material: brick}
      vase: {shape: box, position: [1, 0.1, -5], size: [0.2, 0.2, 0.2]}
    lights: {lamp: {position: [0, 2.5, -3], intensity: 3}}
)";

Edit moving(const Ref& ref, const glm::dvec3& offset) {
  return [=](Draft& draft) -> Result<> {
    transformSelection(draft.level, {ref}, spaceOf(draft.level, ref), translation(offset));
    return {};
  };
}

std::string replacedText(std::string text, const std::string& before, const std::string& after) {
  return text.replace(text.find(before), before.size(), after);
}

/// The box around the objects that are seen and whose ids start with `prefix`.
Aabb visibleBoundsOf(const Level& level, const Id& prefix) {
  Aabb bounds;
  level.objects.forEach([&](const Object& object) {
    if (!object.id.starts_with(prefix) || !object.isVisible()) return;
    for (const Solid& solid : solidsOf(object)) bounds.include(boundsOf(transformed(solid, poseOf(object))));
  });
  return bounds;
}

QString seamProblemsOf(const Level& level) {
  QStringList ids;
  for (const Problem& problem : checkLevel(level)) {
    if (problem.code == "visible-seam") ids << QString::fromStdString(problem.id);
  }
  ids.sort();
  return ids.join(' ');
}

}  // namespace

class PrefabsTest : public QObject {
  Q_OBJECT

 private slots:
  void movingAMemberMovesItInEveryInstanceAndChangesOneLine() {
    Draft draft{levelOf(kBoothYard)};
    QVERIFY(applyEdit(draft, moving({Kind::object, "west/stool"}, {0, 1, 0})));
    QCOMPARE(newLines(kBoothYard, writeLevel(draft.level)),
             QStringList{"stool: {shape: box, position: [1.5, 0.75, 1], size: [0.5, 0.5, 0.5]}"});
    QCOMPARE(draft.level.objects.find("north/b/stool")->position, glm::dvec3(4, 0.75, -11));
    QCOMPARE(draft.level.objects.find("west/stool")->position.y, 1.5);
  }

  void instancesShareTheDataOfAMemberUntilOneOverridesIt() {
    Draft draft{levelOf(kBoothYard)};
    const auto dataOf = [&](const Id& id) { return &draft.level.objects.find(id)->data(); };
    QCOMPARE(dataOf("east/stool"), dataOf("north/a/stool"));
    QVERIFY(applyEdit(draft, moving({Kind::group, "east"}, {1, 0, 0})));
    QVERIFY(applyEdit(draft, [](Draft& edited) {
      return rename(edited.level, {Kind::space, "yard"}, "court").map([](const Ref&) {});
    }));
    QCOMPARE(dataOf("east/stool"), dataOf("north/a/stool"));
    QVERIFY(applyEdit(draft, setting({Kind::object, "east/stool"}, "size", glm::dvec3(2))));
    QCOMPARE(dataOf("east/stool"), dataOf("north/a/stool"));
    QVERIFY(applyEdit(draft, setting({Kind::object, "east/stool"}, "size", glm::dvec3(3)), EditScope::instance));
    QCOMPARE(dataOf("east/stool")->size, glm::dvec3(3));
    QCOMPARE(dataOf("north/a/stool")->size, glm::dvec3(2));
  }

  void movingTheOriginMovesNoMember() {
    Draft start{levelOf(kBoothYard)};
    QVERIFY(applyEdit(start, moving({Kind::object, "east/stool"}, {0, 1, 0}), EditScope::instance));
    QVERIFY(applyEdit(start, moving({Kind::object, "north/b/stool"}, {1, 0, 0}), EditScope::instance));
    QVERIFY(applyEdit(start, setting({Kind::group, "north/a"}, "rotation", glm::dvec3(0, 30, 0)), EditScope::instance));
    for (const Id id : {"west", "north/a", "north"}) {
      Draft draft = start;
      QVERIFY(applyEdit(draft, [&](Draft& edited) { return movePrefabOrigin(edited, id, {1, 2, 3}); }));
      for (const Level& level : {draft.level, levelOf(writeLevel(draft.level))}) {
        COMPARE_NEAR(level.groups.find(id)->position, glm::dvec3(1, 2, 3), 1e-6);
        for (const Ref& ref : withContents(start.level, {{Kind::space, "yard"}})) {
          if (const PlacedEntry* old = findPlaced(start.level, ref))
            COMPARE_NEAR(findPlaced(level, ref)->position, old->position, 1e-6);
        }
      }
    }
  }

  void movingAnInstanceLeavesItsPrefabAlone() {
    Draft draft{levelOf(kBoothYard)};
    QVERIFY(applyEdit(draft, moving({Kind::group, "north"}, {1, 0, 0})));
    QCOMPARE(newLines(kBoothYard, writeLevel(draft.level)),
             QStringList{"north: {prefab: gate, position: [1, 0, -12]}"});
    QVERIFY(applyEdit(draft, moving({Kind::group, "north/a"}, {0, 0, 2})));
    QCOMPARE(contentsOf(draft.level, "gate").groups.find("a")->position, glm::dvec3(-2.5, 0, 2));
    QCOMPARE(draft.level.portals.find("north/a/door")->position, glm::dvec3(-1.5, 1.1, -10));
  }

  void anOverrideIsEditedRevertedAndApplied() {
    const Ref back{Kind::object, "west/back"};
    Draft draft{levelOf(kBoothYard)};
    QVERIFY(applyEdit(draft, setting(back, "size", glm::dvec3(6, 6, 0.4)), EditScope::instance));
    QVERIFY(applyEdit(draft, setting(back, "size", glm::dvec3(8, 6, 0.4))));
    QVERIFY(writeLevel(draft.level).find("back: {size: [4, 3, 0.2], material: green}") != std::string::npos);
    QCOMPARE(draft.level.objects.find("east/back")->size().x, 2);
    QCOMPARE(overriddenKeysOf(draft.level, {back}).size(), 2U);

    QVERIFY(applyEdit(draft, [&](Draft& edited) { return revertOverrides(edited.level, {{back, "size"}}); }));
    QCOMPARE(writeLevel(draft.level), kBoothYard);
    QVERIFY(applyEdit(draft, [](Draft& edited) {
      return applyOverridesToPrefab(edited.level, overriddenKeysOf(edited.level, {{Kind::group, "west"}}));
    }));
    QCOMPARE(draft.level.objects.find("north/a/back")->material(), "green");
    // A link out of the instance cannot be the prefab's.
    QCOMPARE(overriddenKeysOf(draft.level, {{Kind::group, "west"}}).at(0).key, "link");
    QCOMPARE(draft.level.portals.find("west/door")->link, "east/door");
  }

  void relinkingOneInstanceLeavesTheOthersLinked() {
    Draft draft{levelOf(std::string(kBoothYard) + "      south: {prefab: gate, position: [0, 0, 20]}\n")};
    QVERIFY(applyEdit(draft, [](Draft& edited) { return link(edited.level, "north/a/door", "east/door"); }));
    const Level reopened = levelOf(writeLevel(draft.level));
    QCOMPARE(reopened.portals.find("north/a/door")->link, "east/door");
    QCOMPARE(reopened.portals.find("north/b/door")->link, "");
    QCOMPARE(reopened.portals.find("west/door")->link, "");
    QCOMPARE(reopened.portals.find("south/b/door")->link, "south/a/door");
  }

  void membersAreAddedRenamedAndRemovedEverywhere() {
    Draft draft{levelOf(kBoothYard), {{Kind::object, "east/stool"}}};
    QVERIFY(applyEdit(draft, [](Draft& edited) {
      return duplicate(edited.level, edited.selection).map([&](const Selection& copies) { edited.selection = copies; });
    }));
    QCOMPARE(draft.selection, (Selection{{Kind::object, "east/stool-2"}}));
    QVERIFY(draft.level.objects.contains("north/b/stool-2"));
    QCOMPARE(draft.level.rules.find("west/ring-2")->when.object, "west/stool-2");

    QVERIFY(applyEdit(draft, [](Draft& edited) {
      return rename(edited.level, {Kind::portal, "east/door"}, "way").map([](const Ref&) {});
    }));
    QCOMPARE(draft.level.portals.find("north/a/way")->link, "north/b/way");
    QCOMPARE(draft.level.portals.find("west/way")->link, "east/way");
    QCOMPARE(*customValueOf(*draft.level.entities.find("west/keeper"), "post"), "west/way");

    const Edit removal = [](Draft& edited) { return remove(edited.level, {{Kind::portal, "north/a/way"}}); };
    QVERIFY(!applyEdit(draft, removal, EditScope::instance));
    QVERIFY(applyEdit(draft, removal));
    QVERIFY(draft.level.portals.empty());
    QVERIFY(writeLevel(draft.level).find("way") == std::string::npos);
  }

  void aPrefabTakesItsRulesAndKeepsItsOutsideLinks() {
    const Level plain = levelOf(kHutWithBell);
    Draft draft{plain,
                {{Kind::object, "yard-hut"}, {Kind::object, "yard-bell"}, {Kind::light, lightKeyOf("yard", "lamp")}}};
    QVERIFY(applyEdit(draft, [](Draft& edited) { return makePrefab(edited, glm::dvec3(1, 0, 0), "cabin"); }));
    QCOMPARE(draft.selection, (Selection{{Kind::group, "cabin"}}));
    const Level reopened = levelOf(writeLevel(draft.level));
    COMPARE_NEAR(reopened.objects.find("cabin/hut")->position, plain.objects.find("yard-hut")->position, 1e-9);
    QCOMPARE(reopened.portals.find("cabin/door")->link, "way-out");
    QCOMPARE(reopened.portals.find("way-out")->link, "cabin/door");
    QCOMPARE(contentsOf(reopened, "cabin").portals.find("door")->link, "");
    QCOMPARE(contentsOf(reopened, "cabin").rules.size(), 1U);
    QCOMPARE(reopened.rules.find("open-up")->when.object, "cabin/bell");
    QCOMPARE(checkLevel(reopened).size(), checkLevel(plain).size());
  }

  void aPrefabCannotComeToContainItself() {
    Draft draft{levelOf(kBoothYard)};
    const Result<> nested = applyEdit(
        draft, [](Draft& edited) { return reparent(edited.level, {{Kind::group, "north"}}, {Kind::group, "east"}); });
    QVERIFY(!nested && nested.error().cause.find("contains itself") != std::string::npos);
  }

  void copiesOfInstancesAreLinkedAmongThemselves() {
    Draft draft{levelOf(kBoothYard)};
    const Level clipping =
        levelOf(writeLevel(copySelection(draft.level, {{Kind::group, "east"}, {Kind::group, "west"}}).value()));
    QVERIFY(applyEdit(
        draft, [&](Draft& edited) { return paste(edited.level, clipping, "yard", {}).map([](const Selection&) {}); }));
    QCOMPARE(draft.level.portals.find("east-2/door")->link, "west-2/door");
    QCOMPARE(draft.level.objects.find("west-2/back")->material(), "green");
    QVERIFY(applyEdit(draft, [](Draft& edited) {
      return duplicate(edited.level, {{Kind::group, "east"}}).map([](const Selection&) {});
    }));
    QVERIFY(draft.level.groups.find("east-3")->overrides.empty());
    QCOMPARE(draft.level.prefabs.size(), 2U);
  }

  void anInstanceTurnsToAWallAndItsDoorwayCutsIt() {
    Draft draft{levelOf(replacedText(
        kBoothYard, "  gate:\n",
        "  hatch:\n    objects:\n      hole: {shape: box, size: [1, 2, 1], cut: true, only: []}\n  gate:\n"))};
    const SurfaceTarget wall{.space = "yard", .point = {-11.5, 1.7, 2}, .normal = {1, 0, 0}, .floorBelow = 1.7};
    QVERIFY(applyEdit(draft, [&](Draft& edited) { return placeInstance(edited, "booth", wall); }));
    QCOMPARE(draft.selection, (Selection{{Kind::group, "booth"}}));
    COMPARE_NEAR(frontOf(*draft.level.portals.find("booth/door")), glm::dvec3(1, 0, 0), 1e-9);
    COMPARE_NEAR(boundsOf(draft.level, Ref{Kind::object, "booth/back"}).min, glm::dvec3(-11.5, 0, 1), 0.01);

    QVERIFY(applyEdit(draft, [&](Draft& edited) { return placeInstance(edited, "hatch", wall); }));
    COMPARE_NEAR(draft.level.objects.find("hatch/hole")->position, glm::dvec3(-12, 1, 2), 1e-6);
    QCOMPARE(draft.level.objects.find("hatch/hole")->cutTargets(), std::vector<Id>{"wall"});
    // The instance follows its wall, and the prefab stays.
    QVERIFY(applyEdit(draft, moving({Kind::object, "wall"}, {0, 0, 1})));
    COMPARE_NEAR(draft.level.groups.find("hatch")->position, glm::dvec3(-12, 1, 3), 1e-6);
    QCOMPARE(contentsOf(draft.level, "hatch").objects.find("hole")->position, glm::dvec3(0));
  }

  void eachInstanceRunsItsOwnRulesAndTimers() {
    PlayFixture play(levelOf(kBoothYard), {1.5, 0, 2}, {-55, 0, 0}, "yard");
    play.play({{.seconds = 1.5, .grab = true}});
    const auto& log = play.simulation().ruleState().signalLog;
    QCOMPARE(log.size(), 1U);
    QCOMPARE(log[0].entity + ' ' + log[0].name, "east/keeper wake");
  }

  void aTwinHasNoVisibleSeamUntilItDiffers() {
    Draft draft{levelOf(kLitCorridor), {{Kind::object, "walls"}}};
    QVERIFY(applyEdit(draft, [](Draft& edited) { return makeTwin(edited, {0, 1.6, 5}); }));
    QCOMPARE(draft.level.spaces.size(), 2U);
    QCOMPARE(seamProblemsOf(draft.level), "");
    QVERIFY(checkLevel(draft.level).empty());
    PlayFixture play(draft.level, {0, 0, 5}, {}, "hall");
    play.walk(2);
    QCOMPARE(play.player().space, "hall-twin");
    COMPARE_NEAR(play.player().position,
                 PlayFixture(levelOf(kLitCorridor), {0, 0, 5}, {}, "hall").walk(2).player().position, 1e-6);

    const auto problemsAfter = [&](const Ref& ref, const char* key, const Value& value,
                                   EditScope scope = EditScope::instance) {
      Draft changed = draft;
      return applyEdit(changed, setting(ref, key, value), scope) ? seamProblemsOf(changed.level) : "refused";
    };
    const Ref vase{Kind::object, "walls-twin/vase"};
    QCOMPARE(problemsAfter(vase, "position", glm::dvec3(-1, 0.1, -5), EditScope::prefab), "");
    QCOMPARE(problemsAfter(vase, "position", glm::dvec3(-1, 0.1, -5)), "walls-twin/vase walls/vase");
    QVERIFY(problemsAfter(vase, "material", Id("brick")).contains("walls-twin/vase"));
    QVERIFY(problemsAfter({Kind::light, lightKeyOf("hall-twin", "walls-twin/lamp")}, "intensity", 1.0)
                .contains("walls-twin/lamp"));
    QVERIFY(problemsAfter({Kind::space, "hall-twin"}, "ambient.intensity", 0.2).contains("hall-twin"));
  }

  void twinsOfAnEndlessCorridorMatch() {
    Draft draft{loadLevel(sourcePath("samples/corridor.yaml")).value().level, {{Kind::object, "walls"}}};
    QVERIFY(applyEdit(draft, [](Draft& edited) { return makeTwin(edited, {0, 1.6, 5}); }));
    QCOMPARE(seamProblemsOf(draft.level), "");
  }

  void aTwinTakesWhatReachesThroughAWallAndOffersToTakeNewThings() {
    Draft draft{levelOf(kLitCorridor), {{Kind::object, "walls"}}};
    Object beam = *draft.level.objects.find("vase");
    beam.id = "beam";
    beam.position = {0, 2.5, -3};
    beam.edit().size = {6, 0.2, 0.2};
    draft.level.objects.put(beam);
    QVERIFY(applyEdit(draft, [](Draft& edited) { return makeTwin(edited, {0, 1.6, 5}); }));
    QVERIFY(draft.level.objects.contains("walls-twin/beam"));
    beam.id = "rail";
    beam.position.y = 1;
    draft.level.objects.put(beam);
    const Fix fix = checkLevel(draft.level).at(0).fix;
    QCOMPARE(fix.name, "Add to Prefab");
    QVERIFY(applyEdit(draft, [&](Draft& edited) {
      fix.apply(edited.level);
      return Result<>();
    }));
    QVERIFY(draft.level.objects.contains("walls-twin/rail"));
    QCOMPARE(seamProblemsOf(draft.level), "");
  }

  void twoRoomsWithOneNameEachGetATwin() {
    Draft draft{levelOf(R"(limen: 1
spaces:
  hall: {objects: {hall-walls: {shape: room, position: [0, 2, 0], size: [4, 4, 12]}}}
  yard: {objects: {yard-walls: {shape: room, position: [0, 2, 0], size: [4, 4, 12]}}}
)")};
    for (const char* room : {"hall-walls", "yard-walls"}) {
      draft.selection = {{Kind::object, room}};
      QVERIFY(applyEdit(draft, [](Draft& edited) { return makeTwin(edited, {0, 1, 5}); }));
    }
    QCOMPARE(draft.level.prefabs.size(), 2U);
    QCOMPARE(draft.level.spaces.size(), 4U);
  }

  void aResizedCopyKeepsItsOwnShapeWhenTheMemberBecomesABrush() {
    for (const char* edited : {"east/stool", "west/stool"}) {
      Draft draft{levelOf(kBoothYard)};
      QVERIFY(applyEdit(draft, setting({Kind::object, "east/stool"}, "size", glm::dvec3(1)), EditScope::instance));
      QVERIFY(applyEdit(draft, [&](Draft& changed) {
        changed.level.objects.edit(edited, [](Object& stool) {
          stool.edit().shape = Shape::brush;
          stool.edit().size = {};
          stool.edit().vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        });
        return Result<>();
      }));
      const Level reopened = levelOf(writeLevel(draft.level));
      QVERIFY(reopened.objects.find(edited)->isFreeShape());
      QVERIFY(reopened.objects.find("east/stool")->isFreeShape() !=
              reopened.objects.find("north/a/stool")->isFreeShape());
    }
  }

  void splittingAMemberChangesTheOutlineOfNoInstance() {
    const Level level = levelOf(R"(limen: 1
materials: {red: {}}
prefabs:
  plinth: {objects: {stone: {shape: box, position: [0, 1, 0], size: [1.5, 2, 1]}}}
  porch: {instances: {post: {prefab: plinth, overrides: {stone: {position: [0, 1, 2]}}}}}
  tent: {instances: {post: {prefab: plinth, overrides: {stone: {shape: brush, size: null, vertices: [[0, -1, 0], [1, -1, 0], [0, -1, 1], [0, 1, 0]]}}}}}
spaces:
  hall:
    instances:
      plain: {prefab: plinth}
      moved: {prefab: plinth, position: [4, 0, 0], overrides: {stone: {position: [0.5, 1, 0], rotation: [0, 30, 0], material: red}}}
      slim: {prefab: plinth, position: [8, 0, 0], overrides: {stone: {size: [0.5, 2, 0.5]}}}
      nested: {prefab: porch, position: [12, 0, 0], mirror: true}
      outer: {prefab: porch, position: [16, 0, 0], overrides: {post/stone: {position: [1, 1, -2]}}}
      left: {prefab: tent, position: [20, 0, 0]}
      right: {prefab: tent, position: [24, 0, 0]}
)");
    const std::vector<Id> stones{"plain/stone",      "moved/stone",     "slim/stone",      "nested/post/stone",
                                 "outer/post/stone", "left/post/stone", "right/post/stone"};
    for (const Id& clipped : stones) {
      Draft draft{level, {{Kind::object, clipped}}};
      QVERIFY(applyEdit(draft,
                        [](Draft& edited) { return clipSelection(edited, "hall", {{0, 1, 0}, 1.5}, ClipSide::both); }));
      QCOMPARE(draft.selection.size(), 2U);
      const Level reopened = levelOf(writeLevel(draft.level));
      for (const Id& stone : stones) {
        const Aabb before = visibleBoundsOf(level, stone);
        const Aabb after = visibleBoundsOf(reopened, stone);
        QVERIFY2(glm::distance(before.min, after.min) + glm::distance(before.max, after.max) < 1e-5,
                 Id(stone).append(", after clipping ").append(clipped).c_str());
      }
      reopened.objects.forEach(
          [](const Object& object) { QCOMPARE(object.material(), object.id.starts_with("moved/") ? "red" : ""); });
    }
  }

  void splittingAMemberKeepsPaintAndCutsInTheirInstances() {
    const Level level = levelOf(R"(limen: 1
materials: {red: {}}
prefabs:
  wall: {objects: {slab: {shape: box, size: [4, 4, 1]}, hole: {shape: box, size: [2, 2, 2], cut: true}}}
spaces:
  hall:
    instances:
      plain: {prefab: wall}
      painted: {prefab: wall, position: [0, 0, 5], overrides: {slab: {faces: {top: red}}, hole: {size: [1, 1, 2]}}}
)");
    for (const char* clipped : {"plain/slab", "painted/slab", "plain/hole", "painted/hole"}) {
      Draft draft{level, {{Kind::object, clipped}}};
      QVERIFY(applyEdit(
          draft, [](Draft& edited) { return clipSelection(edited, "hall", {{1, 0, 0}, 0.25}, ClipSide::both); }));
      const Geometry geometry(levelOf(writeLevel(draft.level)));
      std::map<std::string, double> volumes;
      geometry.level().objects.forEach([&](const Object& object) {
        if (object.cut()) return;
        bool isPainted = false;
        for (const Brush& brush : brushesOf(geometry, object)) {
          volumes[object.group] += volumeOf(brush.solid);
          isPainted = isPainted || std::ranges::count(brush.styles, "red", &FaceStyle::material) > 0;
        }
        QVERIFY2(isPainted == (object.group == "painted"), (object.id + ", after clipping " + clipped).c_str());
      });
      COMPARE_NEAR(volumes["plain"], 12, 1e-6);
      COMPARE_NEAR(volumes["painted"], 15, 1e-6);
    }
  }

  void aMemberThatIsCutAndPastedLeavesThePrefab() {
    Draft draft{levelOf(kBoothYard)};
    const Selection stool{{Kind::object, "east/stool"}};
    const Level clipping = levelOf(writeLevel(copySelection(draft.level, stool).value()));
    ClipboardSource cut{draft.level};
    QVERIFY(applyEdit(draft, [&](Draft& edited) { return remove(edited.level, stool); }));
    cut.after = draft.level;
    QVERIFY(applyEdit(draft, [&](Draft& edited) {
      return paste(edited.level, clipping, "yard", {}, &cut).map([](const Selection&) {});
    }));
    QCOMPARE(contentsOf(draft.level, "booth").objects.size(), 1U);
    QCOMPARE(draft.level.objects.find("east/stool")->owner, "");
  }

  void anotherLevelsPrefabOfTheSameNameIsKeptApart() {
    Draft draft{levelOf(kBoothYard)};
    const Level other = levelOf(replacedText(kBoothYard, "size: [2, 3, 0.2]", "size: [5, 3, 0.2]"));
    const Level clipping = levelOf(writeLevel(copySelection(other, {{Kind::group, "east"}}).value()));
    for (int count = 0; count < 2; ++count)
      QVERIFY(applyEdit(draft, [&](Draft& edited) {
        return paste(edited.level, clipping, "yard", {}).map([](const Selection&) {});
      }));
    QCOMPARE(draft.level.groups.find("east-3")->prefab, "booth-2");
    QCOMPARE(draft.level.objects.find("east-3/back")->size().x, 5);
    QCOMPARE(draft.level.objects.find("east/back")->size().x, 2);
  }

  void aPortalOnAnotherCopyFollowsTheEditedMember() {
    Draft draft{levelOf(replacedText(
        kBoothYard, "    instances:\n      east",
        "    portals: {peep: {position: [-2.5, 2.6, -12], size: [0.4, 0.4]}}\n    instances:\n      east"))};
    QVERIFY(applyEdit(draft, moving({Kind::object, "east/back"}, {0, 0, -1})));
    QCOMPARE(draft.level.portals.find("peep")->position.z, -13);
  }
};

LIMEN_TEST(PrefabsTest)

}  // namespace limen::test

#include "prefabs_test.moc"
