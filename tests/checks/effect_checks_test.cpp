// Tests the checks of effects and windows.
#include "editor/checks/problems.h"
#include "tests/support/export_folder.h"
#include "tests/support/suite.h"

namespace limen::test {

class EffectChecksTest : public QObject {
  Q_OBJECT

 private slots:
  void aMissingClipOrJointIsReportedWithTheAlternatives() {
    Level level = loadTestLevel("altar.yaml");
    level.objects.edit("cat", [](Object& cat) {
      cat.edit().animation->clip = "purr";
      cat.edit().lookAt->joint = "neck";
    });
    const std::vector<Problem> problems = checkLevel(level);
    QCOMPARE(problems.size(), 2U);
    QCOMPARE(problems[0].message, "object 'cat' finds no clip 'purr' in its model: it has 'breathe'");
    QCOMPARE(problems[1].code, "missing-joint");
  }

  void effectsOnAStencilPortalAreFixedByDrawingAsATexture() {
    Level level = loadTestLevel("altar.yaml");
    level.portals.edit("ring", [](Portal& ring) { ring.draw = PortalDrawMode::stencil; });
    const Problem problem = checkLevel(level).at(0);
    QCOMPARE(problem.code, "needs-texture");
    problem.fix.apply(level);
    QVERIFY(checkLevel(level).empty());
  }

  void aSpaceBehindAWindowNeedNotBeReached() {
    Level level = loadTestLevel("altar.yaml");
    for (const char* id : {"ring", "ring-beyond"}) level.portals.erase(id);
    QVERIFY(checkLevel(level).empty());
    for (const char* id : {"scroll", "scroll-beyond"}) level.portals.erase(id);
    QCOMPARE(checkLevel(level).at(0).code, "unreachable-space");
  }
};

LIMEN_TEST(EffectChecksTest)

}  // namespace limen::test

#include "effect_checks_test.moc"
