#include "tests/soak/soak.h"

#include "tests/support/suite.h"

using namespace limen::test;

class SoakTest : public QObject {
  Q_OBJECT
 private slots:
  void inAMinuteOfRandomPlayNothingEscapesOrGetsStuck() {
    SoakReport report;
    for (unsigned seed = 1; seed <= 4; ++seed) soakLevel(seed, 15, report);
    QVERIFY2(report.errors.empty(), report.errors.empty() ? "" : report.errors[0].c_str());
    QVERIFY(report.playerCrossings > 0);
    QVERIFY(report.bodyCrossings > 100);
    QVERIFY(report.wraps > 10);
  }
};

LIMEN_TEST(SoakTest)
#include "soak_test.moc"
