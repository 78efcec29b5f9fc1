// A level with instances looks and plays as its unpacked copy.
#include <rapidcheck.h>

#include <random>

#include "editor/edits/prefabs/prefab_edits.h"
#include "editor/engine/level/prefabs/expansion.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/play_fixture.h"
#include "tests/support/prefab_levels.h"
#include "tests/support/split_scene.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

Level randomBoothYard(unsigned seed) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 1001) / 1000;
  };
  Level level = withoutMembers(levelOf(kBoothYard));
  for (const char* id : {"east", "west", "north"}) {
    level.groups.edit(id, [&](Group& instance) {
      instance.position.x += between(-1, 1);
      instance.rotation.y = between(-180, 180);
      instance.scale = between(0.9, 1.5);
      instance.isMirrored = random() % 2 == 0;
    });
  }
  return level;
}

}  // namespace

class InstancesTest : public QObject {
  Q_OBJECT

 private slots:
  void unpackingChangesNoPixelAndNoStep() {
    int crossings = 0;
    VERIFY_PROPERTY([&](unsigned seed) {
      const Level packed = levelOf(writeLevel(randomBoothYard(seed)));
      Level unpacked = packed;
      RC_ASSERT(unpackInstances(unpacked, {{Kind::group, "east"}, {Kind::group, "west"}, {Kind::group, "north"}})
                    .has_value());
      unpacked.prefabs = {};
      unpacked = levelOf(writeLevel(unpacked));
      RC_ASSERT(unpacked.objects.size() == packed.objects.size() && !unpacked.groups.find("north/a")->isInstance());

      const Portal& door = *packed.portals.find("east/door");
      const glm::dvec3 feet = (door.position + frontOf(door) * 2.0) * glm::dvec3(1, 0, 1);
      const auto imageOf = [&](const Level& level) {
        return RenderFixture(level).drawFrom(feet + glm::dvec3(0, 1.6, 0), door.rotation, "yard");
      };
      RC_ASSERT(differences(imageOf(packed), imageOf(unpacked)) == 0);
      const auto endOf = [&](const Level& level) {
        return PlayFixture(level, feet, door.rotation, "yard").walk(1).player();
      };
      const PlayerState end = endOf(packed);
      RC_ASSERT(end.position == endOf(unpacked).position);
      crossings += end.crossings;
    });
    QVERIFY(crossings > 50);
  }

  void anInstanceLooksLikeItsMembersPlacedByHand() {
    const Level booths = levelOf(kBoothYard);
    const Level& booth = contentsOf(booths, "booth");
    for (const SplitTransform& placement : {kTilted, kLarger, kSmaller}) {
      Level byHand{.materials = booths.materials};
      byHand.spaces.put({{"far"}});
      Level withInstance = byHand;
      booth.objects.forEach([&](const Object& object) { byHand.objects.put(placement.moveEntry(object)); });
      booth.portals.forEach([&](const Portal& portal) { byHand.portals.put(placement.moveEntry(portal)); });
      withInstance.prefabs = booths.prefabs;
      withInstance.groups.put({{{"one"}, "far"}, {}, placement.rotation, "booth", placement.position, placement.scale});
      QVERIFY(expandInstances(withInstance));
      const auto imageOf = [&](const Level& level) {
        return RenderFixture(level).drawFrom(transformPoint(placement.pose(), {0.5, 1.5, 5}), placement.rotation,
                                             "far");
      };
      QVERIFY(countOf(imageOf(byHand), kRed) > 100);
      QVERIFY(differences(imageOf(byHand), imageOf(withInstance)) <= 2);
    }
  }

  void instancesShareTheMeshesOfCutAndStyledMembers() {
    const Level level = levelOf(R"(limen: 1
materials: {red: {}}
prefabs:
  wall:
    objects:
      slab: {shape: box, size: [4, 3, 1], surfaces: [{normal: [0, 0, 1], material: red}]}
      hole: {shape: box, size: [1, 2, 2], cut: true, only: [slab]}
spaces: {here: {instances: {a: {prefab: wall}, b: {prefab: wall, position: [9, 0, 0], rotation: [0, 90, 0]}}}}
)");
    const RenderFixture fixture(level);
    const auto& instances = fixture.scene.scene().spaces.at(0).instances;
    QCOMPARE(instances.size(), 2U);
    QCOMPARE(instances[0].mesh, instances[1].mesh);
  }
};

LIMEN_TEST(InstancesTest)

}  // namespace limen::test

#include "instances_test.moc"
