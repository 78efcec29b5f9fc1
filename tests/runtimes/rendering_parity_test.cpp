// Godot and Chromium show the same portals, mirrors and shapes as `limen render`.
#include "tests/runtimes/export_levels.h"
#include "tests/runtimes/external_programs.h"
#include "tests/runtimes/picture_jobs.h"
#include "tests/support/suite.h"

namespace limen::test {

class RenderingParityTest : public QObject {
  Q_OBJECT

  static void addCase(const char* name, const QString& level, const QStringList& eyes, int deepest,
                      bool isFlat = true) {
    QTest::addRow("%s in godot", name) << "godot" << level << eyes << deepest << isFlat;
    // The page's lit images are held to a stricter limit, in runtimes/lighting_parity.
    if (isFlat) QTest::addRow("%s in web", name) << "web" << level << eyes << deepest << isFlat;
  }

 private slots:
  void theImagesMatch_data() {
    QTest::addColumn<QString>("format");
    QTest::addColumn<QString>("level");
    QTest::addColumn<QStringList>("eyes");
    QTest::addColumn<int>("deepest");  // the minimum portal depth in the first image
    QTest::addColumn<bool>("isFlat");
    addCase("hut", "hut.yaml",
            {"garden 0,1.65,6.5 6,0,0", "garden 0.9,1.5,1.2 -5,25,0", "garden 0.2,1.65,0.005 -10,60,0",
             "hall 1,1.7,-2.5 0,170,5"},
            1);
    addCase("corridor", "corridor.yaml",
            {"hotel 0,1.65,4.5 0,0,0", "hotel 0.8,1.3,-5 3,8,0", "hotel -0.5,2,5.99 0,185,0"}, 14);
    addCase("tunnel", "shrinking-tunnel",
            {"garden 0,1.65,5 0,0,0", "garden 0.3,1.65,1 -5,4,0", "garden 0.1,0.8,-7 0,175,0"}, 2);
    addCase("models", "relativity.yaml", {"court 15.5,1.65,17.5 17,36,0"}, 2);
    addCase("panels", kPanelsLevel, {"yard 1,1.6,4 0,10,0", "yard -1,1.6,-4 0,190,0"}, 1);
    addCase("hostile names", QString::fromStdString(hostileLevel()), {"../x 1,1.65,4 0,0,0"}, 1);
    addCase("mirrors", "mirrors", {"salon 1.5,1.65,2.5 0,14,0"}, 4);
    addCase("wrap", "endless-world", {"world 9,9,15 -20,25,0"}, 0);
    addCase("a hole that may change", kChangingHoleLevel, {"yard 2,1.65,4 -10,20,0"}, 0);
    addCase("lit hut", "hut.yaml", {"garden 0,1.65,6.5 6,0,0"}, 1, false);
    addCase("lit corridor", "corridor.yaml", {"hotel 0,1.65,4.5 0,0,0"}, 14, false);
  }

  void theImagesMatch() {
    QFETCH(const QString, format);
    QFETCH(const QString, level);
    QFETCH(const QStringList, eyes);
    QFETCH(const int, deepest);
    QFETCH(const bool, isFlat);
    const ExportedLevel exported(level.toStdString(), format);
    QList<QImage> expected;
    for (const QString& eye : eyes) expected << limensPictureOf(exported, eye, isFlat);
    const QStringList variants =
        format == "web" ? QStringList{"chromium"} : QStringList{"gl_compatibility", "forward_plus"};
    for (const QString& variant : variants) {
      QJsonArray jobs;
      for (const QString& eye : eyes) {
        const QString image = exported.pathOf(variant.toStdString() + std::to_string(jobs.size()) + ".png");
        jobs << QJsonObject{{"picture", image}, {"size", QJsonArray{640, 360}}, {"flat", isFlat}, {"eye", eyeOf(eye)}};
      }
      QVERIFY2(exported.run(jobs, variant).at(0)["deepest"].toInt() >= deepest, qPrintable(variant));
      for (int index = 0; index < eyes.size(); ++index) {
        // Godot has its own shadows and highlights, so its lit images need only be similar.
        const double fraction =
            matchingFraction(QImage(jobs.at(index)["picture"].toString()), expected[index], isFlat ? 0 : 24);
        qInfo("%.2f%% in %s from %s", fraction * 100, qPrintable(variant), qPrintable(eyes[index]));
        QVERIFY(fraction >= (isFlat ? 0.99 : 0.9));
      }
    }
  }
};

LIMEN_TEST(RenderingParityTest)

}  // namespace limen::test

#include "rendering_parity_test.moc"
