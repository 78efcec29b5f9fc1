// Spaces that wrap, against the same copies placed by hand.
#include "tests/renderer/render_fixture.h"
#include "tests/support/light_levels.h"
#include "tests/support/wrap_levels.h"

namespace limen::test {

class WrapRenderingTest : public QObject {
  Q_OBJECT

  /// A slab, a post, and a beam that reaches over the cell's face.
  static Level scaffold() {
    Level level = levelWith({withMaterial(makeObject("slab", Shape::box, {0, -1, 0}, {5, 0.5, 4}), "floor"),
                             withMaterial(makeObject("post", Shape::cylinder, {1, 0, -1}, {0.6, 2, 0.6}), "here"),
                             withMaterial(makeObject("beam", Shape::box, {3.5, 1.5, 1}, {3, 0.3, 0.3}), "there")});
    level.materials = twoRooms().materials;
    return level;
  }

  static Lattice anyLattice() {
    const auto period = [] { return *rc::gen::element(0.0, 0.5, 3.0, 17.25); };
    Space space;
    space.wrap =
        Wrap{{period(), period(), period()}, 2, anyPoint() / 20.0, static_cast<OffsetAxis>(*rc::gen::inRange(0, 4))};
    return latticeOf(space);
  }
  static glm::dvec3 anyPoint() {
    const auto coordinate = [] { return *rc::gen::inRange(-1000, 1000) / 10.0 + 0.0123; };
    return {coordinate(), coordinate(), coordinate()};
  }

 private slots:
  void everyCopyOfAPointWrapsToTheSamePlaceInTheHomeCell() {
    VERIFY_PROPERTY([] {
      const Lattice lattice = anyLattice();
      const glm::dvec3 point = anyPoint();
      const glm::dvec3 home = lattice.wrapped(point);
      RC_ASSERT(lattice.cellOf(home) == glm::ivec3(0));
      RC_ASSERT(glm::distance(lattice.wrapped(point + lattice.offsetOf(glm::ivec3(anyPoint()))), home) < 1e-6);
    });
  }

  void theFlatPictureIsThatOfCopiesByHand() {
    for (const Wrap& wrap :
         {Wrap{{8, 0, 0}, 3}, Wrap{{8, 0, 7}, 2}, Wrap{{8, 6, 7}, 2}, Wrap{{8, 0, 7}, 2, {0, 1.5, 1}}}) {
      const Level level = withWrap(scaffold(), wrap);
      RenderFixture wrapping(level);
      RenderFixture byHand(withCopiesByHand(level));
      for (const glm::dvec3& rotation : {glm::dvec3(-10, 70, 0), {25, -110, 10}}) {
        const renderer::RgbImage expected = byHand.drawFrom({0.3, 1, 2}, rotation);
        QVERIFY(differences(wrapping.drawFrom({0.3, 1, 2}, rotation), expected) <= 10);
        QVERIFY(differences(RenderFixture(scaffold()).drawFrom({0.3, 1, 2}, rotation), expected) > 100);
      }
    }
  }

  void nothingPopsWhenTheEyeLeavesTheCell() {
    Level level = withWrap(scaffold(), {{8, 6, 7}, 3});
    level.lights.put(lightAt("lamp", "here", {3, 0.5, 0}));
    level.spaces.edit("here", [](Space& space) { space.fog = Fog{{0xc0, 0xc0, 0xff}, 80, 5}; });
    RenderFixture fixture(level, renderer::Mode::lit);
    for (int axis = 0; axis < 3; ++axis) {
      glm::dvec3 eye(0.3, 1, 2);
      eye[axis] = latticeOf(level, "here").size[axis] / 2 - 1e-5;
      const renderer::RgbImage before = fixture.drawFrom(eye, {-20, -60, 0});
      eye[axis] = -eye[axis];
      QVERIFY(differences(fixture.drawFrom(eye, {-20, -60, 0}), before, 12) < 40);
    }
  }

  void lightAndShadowGoRound() {
    Level level = inTheDark(withWrap(levelWith({makeObject("floor", Shape::box, {0, -0.5, 0}, {8, 1, 8}),
                                                makeObject("post", Shape::box, {3.8, 0.5, 0}, {0.3, 1, 0.6})}),
                                     {{8, 0, 0}, 4}));
    Light lamp = lightAt("lamp", "here", {3, 1.5, 0}, 4);
    lamp.range = 4;
    level.lights.put(lamp);
    const auto drawn = [](const Level& one) { return renderLit(one, {-2.5, 2.5, 0}, {-90, 0, 0}); };
    const renderer::RgbImage image = drawn(level);
    QVERIFY(differences(image, drawn(withCopiesByHand(level)), 12) < 100);
    QVERIFY(differences(image, drawn(withWrap(level, {})), 12) > 3000);
  }

  void aPortalShowsItsViewInEveryCopy() {
    Level level = twoRooms();
    level.objects.erase("here-room");
    RenderFixture fixture(withWrap(level, {{8, 0, 0}, 2}));
    QCOMPARE(centrePixel(fixture.drawFrom({0, 1, 3}, {0, glm::degrees(std::atan2(8, 6)), 0})), kThereColor);
  }

  void copiesAddNoDrawCalls() {
    const auto drawCallsOf = [](const Level& level) {
      RenderFixture fixture(level);
      fixture.drawFrom({0.3, 1, 3.4}, {-20, -20, 0});
      return fixture.stats.drawCalls;
    };
    QCOMPARE(drawCallsOf(withWrap(scaffold(), {{8, 6, 7}, 6})), drawCallsOf(withWrap(scaffold(), {{8, 6, 7}, 1})));
  }
};

LIMEN_TEST(WrapRenderingTest)

}  // namespace limen::test

#include "wrap_rendering_test.moc"
