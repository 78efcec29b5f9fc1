#include "tests/soak/soak.h"

#include "tests/support/suite.h"

using namespace limen::test;

class SoakTest : public QObject {
  Q_OBJECT
 private slots:
  void aMinuteOfRandomPlayLosesNothingAndSticksNobody() {
    Soak soak;
    for (unsigned seed = 1; seed <= 4; ++seed) soakLevel(seed, 15, soak);
    QVERIFY2(soak.faults.empty(), soak.faults.empty() ? "" : soak.faults[0].c_str());
    QVERIFY(soak.playerCrossings > 0);
    QVERIFY(soak.bodyCrossings > 100);
  }
};

LIMEN_TEST(SoakTest)
#include "soak_test.moc"
