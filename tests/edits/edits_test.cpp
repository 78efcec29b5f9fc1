#include "editor/edits/add_remove.h"
#include "editor/edits/duplicate.h"
#include "editor/edits/expression_parser.h"
#include "editor/edits/naming.h"
#include "editor/edits/portal_edits.h"
#include "editor/edits/portal_links.h"
#include "editor/edits/property_edits.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/io/yaml/level_file.h"
#include "tests/support/entry_factories.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class EditsTest : public QObject {
  Q_OBJECT

  Level level_;
  const Portal& portal(const Id& id) const { return *level_.portals.find(id); }

 private slots:
  void init() { level_ = readLevel(kShedLevel, "shed")->level; }

  void branchesThatAddToDifferentSpacesShareNoNewId() {
    const auto addedIn = [&](const Id& space) {
      Level branch = level_;
      addObject(branch, defaultObject(branch, Shape::box, space, glm::dmat4(1)));
      Probe probe;
      probe.space = space;
      addProbe(branch, probe);
      addSpaceBehind(branch, addPortal(branch, defaultPortal(branch, space, glm::dmat4(1))).key).value();
      return changesBetween(level_, branch);
    };
    const Changes ours = addedIn("yard");
    QVERIFY(ours.size() >= 7);
    for (const Ref& theirs : addedIn("hall")) QVERIFY2(std::ranges::count(ours, theirs) == 0, theirs.key.c_str());
  }

  void noEditExceedsTheEntryLimit() {
    Level full;
    while (full.materials.size() < kMaxEntries) full.materials.put({{std::to_string(full.materials.size())}});
    Level overfull = full;
    addMaterial(overfull);
    QVERIFY(checkChanges({full, full}));
    QCOMPARE(checkChanges({full, overfull}).error().cause, "A level may hold at most 200000 entries.");
  }

  void renamingUpdatesEveryReference() {
    QVERIFY(rename(level_, {Kind::portal, "door"}, "gate"));
    QVERIFY(rename(level_, {Kind::material, "red"}, "crimson"));
    QVERIFY(rename(level_, {Kind::space, "yard"}, "garden"));
    QCOMPARE(portal("way-out").link, "gate");
    QCOMPARE(portal("gate").space, "garden");
    QCOMPARE(level_.objects.find("chest")->material(), "crimson");
    QCOMPARE(level_.settings.spawn->space, "garden");
    QVERIFY(!rename(level_, {Kind::portal, "gate"}, "chest"));
  }

  void linkingFreesFormerPartners() {
    const Ref third = addPortal(level_, makePortal("", {5, 1, 0}, {}, {1, 2}, {}, "yard"));
    QVERIFY(link(level_, third.key, "way-out"));
    QVERIFY(isPaired(level_, portal(third.key)));
    QCOMPARE(portal("door").link, "");
  }

  void assignedMaskIdsDifferWithinASpace() {
    addPortal(level_, makePortal("yard-twin", {5, 1, 0}, {}, {1, 2}, {}, "yard"));
    for (const char* id : {"door", "yard-twin"}) level_.portals.edit(id, [](Portal& each) { each.maskId = 9; });
    assignMaskIds(level_);
    QCOMPARE(portal("door").maskId, 9);
    QVERIFY(portal("yard-twin").maskId.value_or(9) != 9);
  }

  void aCopiedPairLinksToItsOwnCopy() {
    const Selection copies = *duplicate(level_, {{Kind::portal, "door"}, {Kind::portal, "way-out"}});
    QCOMPARE(portal(copies[0].key).link, copies[1].key);
    QCOMPARE(portal(copies[1].key).link, copies[0].key);
    QCOMPARE(portal("door").link, "way-out");
  }

  void aCopiedEndComesUnlinked() {
    QCOMPARE(portal(duplicate(level_, {{Kind::portal, "door"}})->front().key).link, "");
  }

  void theLastSpaceStays() {
    QVERIFY(remove(level_, {{Kind::space, "yard"}}));
    QVERIFY(!level_.settings.spawn);
    QVERIFY(!remove(level_, {{Kind::space, "hall"}}));
  }

  void aPortalFollowsItsFace() {
    transformSelection(level_, {{Kind::object, "shed"}}, "yard", rotationAbout({0, 0, -1}, {0, 1, 0}, 90));
    QCOMPARE(portal("door").position, glm::dvec3(1, 1.25, -1));
    QCOMPARE(frontOf(portal("door")), glm::dvec3(1, 0, 0));
    QVERIFY(limen::setProperty(level_, {{Kind::object, "walls"}}, *findProperty(Kind::object, "size"),
                               glm::dvec3(20, 6, 8)));
    QCOMPARE(portal("way-out").position, glm::dvec3(10, 0.25, 0));
  }

  void stairsStayClimbable() {
    const Ref stairs = addObject(level_, defaultObject(level_, Shape::stairs, "yard", glm::dmat4(1)));
    QVERIFY(limen::setProperty(level_, {stairs}, *findProperty(Kind::object, "size"), glm::dvec3(2, 9, 12)));
    QVERIFY(9.0 / level_.objects.find(stairs.key)->steps() <= level_.settings.player.stepHeight);
  }

  void expressionsAreEvaluated() {
    QCOMPARE(evaluate("2*(1,5+1) - 1/4"), 4.75);
    QCOMPARE(evaluate("-1e-3"), -0.001);
    for (const char* text : {"", "1/0", "2*", "(1", "abc"}) QVERIFY2(!evaluate(text), text);
  }
};

LIMEN_TEST(EditsTest)

}  // namespace limen::test

#include "edits_test.moc"
