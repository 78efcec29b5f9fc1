#include <glm/gtc/constants.hpp>
#include <random>

#include "editor/engine/geometry/csg_result.h"
#include "editor/engine/geometry/geometry.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"
#include "tests/support/entry_factories.h"
#include "tests/support/suite.h"

using namespace limen;
using namespace limen::test;

namespace {

double totalVolume(const std::vector<Solid>& solids) {
  double volume = 0;
  for (const Solid& solid : solids) volume += volumeOf(solid);
  return volume;
}

/// The volume that a surface encloses, which is that of the solids only if the surface is closed.
double enclosedVolume(const CsgResult& csg) {
  double volume = 0;
  for (const Polygon& polygon : csg.surface) {
    for (const auto& [a, b, c] : trianglesOf(polygon)) volume += glm::dot(a + 3.0, glm::cross(b + 3.0, c + 3.0)) / 6;
  }
  return volume;
}

glm::dvec3 anyVector(int min, int max, double unit) {
  return glm::dvec3{*rc::gen::inRange(min, max), *rc::gen::inRange(min, max), *rc::gen::inRange(min, max)} * unit;
}

Object anyShape() {
  Object object = makeObject("any", static_cast<Shape>(*rc::gen::inRange(0, 7)), {}, anyVector(2, 9, 0.5));
  if (object.shape() == Shape::sphere) object.edit().shape = Shape::box;
  object.edit().sides = 12;
  object.edit().steps = 4;
  if (*rc::gen::arbitrary<bool>()) object.edit().taper = {0.5, 0.75};
  return object;
}

}  // namespace

class SolidsTest : public QObject {
  Q_OBJECT
 private slots:
  void aRowOfOverlappingRoundCutsLeavesPiecesInProportion() {
    const auto rockWith = [](int cuts) {
      std::vector<Solid> holes;
      holes.reserve(cuts);
      const Solid ball = solidsOf(asCut(makeObject("cut", Shape::sphere, {}, glm::dvec3(4)))).front();
      for (int index = 0; index < cuts; ++index)
        holes.push_back(transformed(ball, translation({std::sin(index), 0.3 * (index % 3), 2 * index})));
      return evaluateCsg({boxSolid({{-9, -9, -3}, {9, 9, 40}})}, holes);
    };
    const CsgResult many = rockWith(15);
    QVERIFY(many.solids.size() < 8 * rockWith(3).solids.size());
    COMPARE_NEAR(enclosedVolume(many), totalVolume(many.solids), 1e-3);
    const auto isInRock = [&](const glm::dvec3& point) {
      return std::ranges::count_if(many.solids, [&](const Solid& piece) { return contains(piece, point); });
    };
    for (int step = 0; step < 56; ++step) {
      QCOMPARE(isInRock({0.01, 0.31, step / 2.0 + 0.003}), 0);
      QCOMPARE(isInRock({0.01, 2.71, step / 2.0 + 0.003}), 1);
    }
  }

  void shapesHaveTheirVolumes() {
    const auto volume = [](Shape shape, const glm::dvec3& size) {
      return totalVolume(solidsOf(makeObject("a", shape, {}, size)));
    };
    COMPARE_NEAR(volume(Shape::box, {2, 3, 4}), 24.0, 1e-9);
    COMPARE_NEAR(volume(Shape::ramp, {2, 3, 4}), 12.0, 1e-9);
    COMPARE_NEAR(volume(Shape::stairs, {2, 3, 4}), 24 * 0.55, 1e-9);
    COMPARE_NEAR(volume(Shape::room, {2, 3, 4}), 2.4 * 3.4 * 4.4 - 24, 1e-9);
    COMPARE_NEAR(volume(Shape::cylinder, {2, 3, 4}), glm::pi<double>() * 2 * 3, 0.25);
    COMPARE_NEAR(volume(Shape::sphere, {2, 2, 2}), glm::pi<double>() * 4 / 3, 0.08);
    COMPARE_NEAR(volume(Shape::arch, {2, 3, 1}), 2 * 0.2 * 2 + glm::pi<double>() * (1 - 0.64) / 2, 0.01);
  }

  void aTaperedBoxKeepsItsFloorHorizontal() {
    Object box = makeObject("a", Shape::box, {}, {2, 2, 4});
    box.edit().taper = {0.5, 0.25};
    const std::vector<glm::dvec3> vertices = verticesOf(solidsOf(box)[0]);
    QCOMPARE(vertices.size(), 8U);
    for (const glm::dvec3& vertex : vertices) {
      const bool back = vertex.z < 0;
      COMPARE_NEAR(std::abs(vertex.x), back ? 0.5 : 1, 1e-9);
      COMPARE_NEAR(vertex.y, vertex.y < -0.9 ? -1 : (back ? -0.5 : 1), 1e-9);
    }
  }

  void aCutAsThickAsItsWallGoesThrough() {
    const CsgResult csg =
        evaluateCsg({boxSolid({{-2, 0, -0.2}, {2, 3, 0}})}, {boxSolid({{-0.5, 0, -0.2 + 1e-9}, {0.5, 2, -1e-9}})});
    COMPARE_NEAR(totalVolume(csg.solids), (12 - 2) * 0.2, 1e-7);
    double bare = 0;
    for (const Polygon& polygon : csg.surface) bare += polygon.face == Face::exposed ? areaOf(polygon) : 0;
    COMPARE_NEAR(bare, 5 * 0.2, 1e-7);
  }

  void cutsRemoveExactlyTheirInsideAndLeaveAClosedSurface() {
    VERIFY_PROPERTY([] {
      const std::vector<Solid> whole = solidsOf(anyShape());
      std::vector<Solid> holes;
      for (int count = *rc::gen::inRange(1, 3); count > 0; --count) {
        Object cut = anyShape();
        cut.edit().shape = *rc::gen::element(Shape::box, Shape::ramp, Shape::cylinder);
        holes.push_back(transformed(solidsOf(cut)[0], poseOf(anyVector(-4, 5, 0.5), anyVector(0, 4, 30))));
      }
      const CsgResult csg = evaluateCsg(whole, holes);
      RC_ASSERT(std::abs(enclosedVolume(csg) - totalVolume(csg.solids)) < 1e-4);
      for (int sample = 0; sample < 20; ++sample) {
        const glm::dvec3 point = anyVector(-20, 21, 0.1) + glm::dvec3(0.0123, 0.0371, 0.0057);
        const auto inside = [&](const Solid& solid) { return contains(solid, point); };
        RC_ASSERT(std::ranges::any_of(csg.solids, inside) ==
                  (std::ranges::any_of(whole, inside) && std::ranges::none_of(holes, inside)));
      }
    });
  }

  void manyHolesLeaveAClosedSurfaceAndLinearlyManyPieces() {
    std::vector<Solid> holes;
    for (int row = 0; row < 10; ++row) {
      for (int column = 0; column < 10; ++column) {
        const glm::dvec3 position(2 * column + 0.3 * row, 0, 2 * row + 0.1 * column);
        const Object hole = makeObject("hole", Shape::cylinder, position, {1, 1, 1});
        holes.push_back(transformed(solidsOf(hole).at(0), poseOf(hole)));
      }
    }
    const Solid floor = boxSolid({{-2, -1, -2}, {24, 0, 24}});
    const CsgResult csg = evaluateCsg({floor}, holes);
    COMPARE_NEAR(totalVolume(csg.solids), volumeOf(floor) - totalVolume(holes) / 2, 1e-6);
    COMPARE_NEAR(enclosedVolume(csg), totalVolume(csg.solids), 1e-4);
    QVERIFY(csg.solids.size() <= holes.size() * holes[0].faces.size());
  }

  void aRoomIsOutlinedWithoutTheSeamsBetweenItsWalls() {
    const Object room = makeObject("a", Shape::room, {}, {2, 2, 2});
    double length = 0;
    for (const auto& [from, to] : edgesOf(room, evaluateCsg(solidsOf(room)))) length += glm::distance(from, to);
    COMPARE_NEAR(length, 12 * 2 + 12 * 2.4, 1e-9);
  }

  void aFrameSurroundsTheOpeningExceptAtTheSill() {
    Portal door = makePortal("door", {}, {}, {1, 2});
    door.frame = 0.1;
    COMPARE_NEAR(totalVolume(frameSolidsOf(door)), (1.2 * 2.1 - 2) * 0.05, 1e-9);
  }

  void movingACutRebuildsTheObjectsItLeavesAndEnters() {
    Level level = levelWith({makeObject("left", Shape::box, {-5, 0, 0}, {2, 2, 2}),
                             makeObject("right", Shape::box, {5, 0, 0}, {2, 2, 2}),
                             makeObject("other", Shape::box, {0, 9, 0}, {2, 2, 2})});
    level.objects.put(asCut(makeObject("hole", Shape::box, {-5, 0, 0}, {1, 1, 1})));
    Geometry geometry(level);
    const auto csg = [&](const Id& id) { return geometry.csgOf(*level.objects.find(id)); };
    COMPARE_NEAR(totalVolume(csg("left")->solids), 7.0, 1e-9);
    QCOMPARE(csg("right"), csg("other"));

    level.objects.edit("hole", [](Object& cut) { cut.position.x = 5; });
    QVERIFY(geometry.update(level) ==
            (Changes{{Kind::object, "hole"}, {Kind::object, "left"}, {Kind::object, "right"}}));
    COMPARE_NEAR(totalVolume(csg("left")->solids), 8.0, 1e-9);
    COMPARE_NEAR(totalVolume(csg("right")->solids), 7.0, 1e-9);
  }

  void theBvhMatchesALinearScan() {
    VERIFY_PROPERTY([] {
      IdBvh tree;
      std::map<Id, Aabb> all;
      std::mt19937 random(*rc::gen::arbitrary<unsigned>());
      const auto anyBox = [&] {
        const glm::dvec3 min{random() % 40, random() % 40, random() % 40};
        return Aabb{min, min + 9.0};
      };
      for (int step = 1; step <= 400; ++step) {
        const Id id = std::to_string(random() % 200);
        if (random() % 5 == 0) {
          tree.erase(id);
          all.erase(id);
        } else {
          tree.put(id, all[id] = anyBox());
        }
        if (step % 50 != 0) continue;
        const Aabb box = anyBox();
        std::multiset<Id> found;
        std::multiset<Id> expected;
        tree.query([&](const Aabb& bounds) { return bounds.overlaps(box); }, [&](const Id& hit) { found.insert(hit); });
        for (const auto& [name, bounds] : all) {
          if (bounds.overlaps(box)) expected.insert(name);
        }
        RC_ASSERT(found == expected);
      }
    });
  }
};

LIMEN_TEST(SolidsTest)
#include "solids_test.moc"
