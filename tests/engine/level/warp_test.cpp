#include "editor/engine/level/warp.h"

#include <glm/gtc/matrix_transform.hpp>

#include "tests/support/entry_factories.h"
#include "tests/support/suite.h"

namespace limen::test {

class WarpTest : public QObject {
  Q_OBJECT

  static glm::dvec3 anyAngles() {
    const auto angle = rc::gen::resize(100, rc::gen::inRange(-48, 48));
    return 15.0 * glm::dvec3(*angle, *angle, *angle);
  }

  static Portal anyPortal() { return makePortal("p", anyAngles() / 7.0, anyAngles(), {1, *rc::gen::inRange(1, 9)}); }

  static double matrixDistance(const glm::dmat4& one, const glm::dmat4& other) {
    double sum = 0;
    for (int column = 0; column < 4; ++column) sum += glm::distance(one[column], other[column]);
    return sum;
  }

 private slots:
  void aRotationIsYawThenPitchThenRoll() {
    VERIFY_PROPERTY([] {
      const glm::dvec3 degrees = anyAngles();
      glm::dmat4 expected(1);
      for (const int axis : {1, 0, 2})
        expected = glm::rotate(expected, glm::radians(degrees[axis]), glm::dmat3(1)[axis]);
      RC_ASSERT(matrixDistance(glm::dmat4(rotationMatrix(degrees)), expected) < 1e-12);
    });
  }

  void eulerAnglesRoundTripEvenInGimbalLock() {
    VERIFY_PROPERTY([] {
      const glm::dmat3 rotation = rotationMatrix(anyAngles());
      RC_ASSERT(matrixDistance(glm::dmat4(rotationMatrix(eulerAnglesOf(rotation))), glm::dmat4(rotation)) < 1e-9);
    });
  }

  void aWarpLeadsOutOfTheExitsFrontScaledByTheHeightRatio() {
    const Portal entrance = makePortal("in", {0, 1, 0}, {0, 0, 0}, {1, 2});
    const Portal exit = makePortal("out", {10, 2, 0}, {0, 90, 0}, {2, 4});
    COMPARE_NEAR(transformPoint(warpOf(entrance, exit), {0.5, 0, -1}), glm::dvec3(12, 0, 1), 0);
    COMPARE_NEAR(transformVector(warpOf(entrance, exit), {0, 0, -1}), 2.0 * frontOf(exit), 0);
  }

  void aWarpAndItsReverseGiveTheIdentity() {
    VERIFY_PROPERTY([] {
      const Portal one = anyPortal();
      const Portal other = anyPortal();
      RC_ASSERT(matrixDistance(warpOf(other, one) * warpOf(one, other), glm::dmat4(1)) < 1e-9);
    });
  }
};

LIMEN_TEST(WarpTest)

}  // namespace limen::test

#include "warp_test.moc"
