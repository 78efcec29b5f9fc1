// Godot and Chromium show what `limen render` shows.
#include <QImage>
#include <QJsonDocument>

#include "tests/runtimes/export_levels.h"
#include "tests/runtimes/external_programs.h"
#include "tests/support/light_levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class RenderingParityTest : public QObject {
  Q_OBJECT

  /// "SPACE X,Y,Z X,Y,Z": the position and the rotation.
  static QJsonObject eyeOf(const QString& text) {
    const auto numbers = [&](int field) {
      QJsonArray list;
      for (const QString& number : text.section(' ', field, field).split(',')) list << number.toDouble();
      return list;
    };
    return {{"space", text.section(' ', 0, 0)}, {"position", numbers(1)}, {"rotation", numbers(2)}};
  }

  /// The fraction of pixels in which every channel is within `tolerance` of Limen's.
  static double matchingFraction(const QImage& image, const QImage& expected, int tolerance) {
    if (image.isNull() || image.size() != expected.size()) return 0;
    double same = 0;
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        const QRgb one = image.pixel(x, y);
        const QRgb other = expected.pixel(x, y);
        const int difference = std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                                         std::abs(qBlue(one) - qBlue(other))});
        same += difference <= tolerance ? 1 : 0;
      }
    }
    return same / image.width() / image.height();
  }

  /// Without an eye, it is the spawn's. `hidden` is a WebGL extension, or "*" for all.
  static QJsonObject litJob(const ExportedLevel& exported, qsizetype number, const QString& eye = {},
                            const QString& hidden = {}) {
    QJsonObject job{{"picture", exported.pathOf(std::to_string(number) + ".png")},
                    {"size", QJsonArray{640, 360}},
                    {"hidden", QJsonArray{hidden}},
                    {"options", eye}};
    if (!eye.isEmpty()) job["eye"] = eyeOf(eye);
    return job;
  }

  /// The fraction of the job's picture that is within 12/255 of Limen's.
  static double litMatchOf(const ExportedLevel& exported, const QJsonObject& job) {
    QStringList options{"-o", exported.pathOf("wanted.png"), "--size=640x360"};
    if (const QStringList eye = job["options"].toString().split(' '); eye.size() == 3)
      options << "--space=" + eye[0] << "--position=" + eye[1] << "--rotation=" + eye[2];
    exported.runSubcommand("render", options);
    const double fraction = matchingFraction(QImage(job["picture"].toString()), QImage(options[1]), 12);
    qInfo("%.2f%%", fraction * 100);
    return fraction;
  }

  static void addCase(const char* name, const QString& level, const QStringList& eyes, int deepest,
                      bool isFlat = true) {
    for (const char* method : {"gl_compatibility", "forward_plus"})
      QTest::addRow("%s in %s", name, method) << method << level << eyes << deepest << isFlat;
    // The page's lit images are held to a stricter limit, in theSamplesLookTheSameInABrowser().
    if (isFlat) QTest::addRow("%s in web", name) << "web" << level << eyes << deepest << isFlat;
  }

 private slots:
  void theImagesMatch_data() {
    QTest::addColumn<QString>("runtime");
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

  void theSamplesLookTheSameInABrowser_data() {
    QTest::addColumn<QString>("browser");
    QTest::addColumn<QString>("sample");
    for (const QString& sample : QDir(sourcePath("samples")).entryList({"*.yaml"}))
      QTest::newRow(qPrintable(sample)) << "chromium" << sample;
    QTest::newRow("altar.yaml in firefox") << "firefox" << "altar.yaml";
  }

  void theSamplesLookTheSameInABrowser() {
    QFETCH(const QString, browser);
    QFETCH(const QString, sample);
    const ExportedLevel exported(sample.toStdString(), "web");
    const QJsonArray jobs{litJob(exported, 0), litJob(exported, 1, {}, "*")};
    exported.run(jobs, browser);
    for (const auto& job : jobs) QVERIFY(litMatchOf(exported, job.toObject()) >= 0.98);
  }

  void aPageShowsBakedLight() {
    const ExportedLevel exported(kYardAndCellarLevel, "web");
    const QJsonArray jobs{litJob(exported, 0), litJob(exported, 1, {}, "*")};
    exported.run({jobs[0]});
    exported.runSubcommand("bake", {});
    QVERIFY(litMatchOf(exported, jobs[0].toObject()) < 0.5);
    exported.runSubcommand("export", {"-o", exported.pathOf("page.html")});
    for (const char* browser : {"chromium", "firefox"}) {
      exported.run(jobs, browser);
      for (const auto& job : jobs) QVERIFY(litMatchOf(exported, job.toObject()) >= 0.98);
    }
    exported.runSubcommand("export", {"-o", exported.pathOf("baked.glb")});
    const QByteArray issues = runProgram("node", {runtimeFile("validate.js"), exported.pathOf("baked.glb")}).output;
    QVERIFY2(QJsonDocument::fromJson(issues)["numErrors"] == 0, issues.left(2000));
  }

  void godotShowsBakedLight() {
    const ExportedLevel exported(kYardAndCellarLevel, "godot");
    exported.runSubcommand("bake", {});
    QJsonObject job = litJob(exported, 0);
    exported.run({job});
    QVERIFY(litMatchOf(exported, job) < 0.5);
    exported.runSubcommand("export", {"--format", "godot", "-o", exported.pathOf("project")});
    runGodot(exported.pathOf("project"), {"--headless", "--import"});
    exported.run({job});
    QVERIFY(litMatchOf(exported, job) >= 0.8);
  }

  void godotAnimatesModelsAndTurnsTheirHeads() {
    const ExportedLevel exported("altar.yaml", "godot");
    const QJsonValue seen = exported.run({QJsonObject{{"animated", "cat"}}}).at(0);
    QVERIFY(seen["moved_bones"].toInt() > 0);
    // The camera goes from 40° on one side of the cat to 40° on the other.
    COMPARE_NEAR(seen["head_turn"].toDouble(), 80, 15);
  }

  void aPageNeedsNoExtension() {
    const ExportedLevel exported("hut.yaml", "web");
    QJsonArray jobs;
    for (const char* hidden : {"WEBGL_clip_cull_distance", "EXT_depth_clamp", "EXT_clip_control", "*"}) {
      // Sunlight through the portals, the sill from above, and the eye nearer to a portal than the near plane.
      for (const char* eye : {"hall 1,1.7,-6 -10,170,0", "garden 0,1.65,0.6 -65,0,0", "garden 0.2,1.65,0.005 -10,60,0"})
        jobs << litJob(exported, jobs.size(), eye, hidden);
    }
    for (const char* browser : {"chromium", "firefox"}) {
      exported.run(jobs, browser);
      for (const auto& job : std::as_const(jobs)) QVERIFY(litMatchOf(exported, job.toObject()) >= 0.98);
    }
  }

  void lightIntensitiesMatch() {
    for (const char* runtime : {"godot", "web"}) {
      const ExportedLevel exported(kLightsLevel, runtime);
      const QString image = exported.pathOf("picture.png");
      for (const QString space : {"sunny", "lamplit", "spotlit"}) {
        exported.run({QJsonObject{{"picture", image},
                                  {"size", QJsonArray{64, 64}},
                                  {"flat", false},
                                  {"eye", eyeOf(space + " 0,2,0 -90,0,0")}}});
        exported.runSubcommand("render", {"-o", exported.pathOf("wanted.png"), "--size=64x64", "--space=" + space,
                                          "--position=0,2,0", "--rotation=-90,0,0"});
        const double expected = qGreen(QImage(exported.pathOf("wanted.png")).pixel(32, 32));
        qInfo("%s in %s: %d for %.0f", qPrintable(space), runtime, qGreen(QImage(image).pixel(32, 32)), expected);
        // 0.3 in linear light is 149 in sRGB.
        COMPARE_NEAR(expected, 149, 4);
        COMPARE_NEAR(static_cast<double>(qGreen(QImage(image).pixel(32, 32))), expected, 6);
      }
    }
  }

  void theImagesMatch() {
    QFETCH(const QString, runtime);
    QFETCH(const QString, level);
    QFETCH(const QStringList, eyes);
    QFETCH(const int, deepest);
    QFETCH(const bool, isFlat);
    const bool isWeb = runtime == "web";
    const ExportedLevel exported(level.toStdString(), isWeb ? "web" : "godot");
    QJsonArray jobs;
    for (const QString& eye : eyes) {
      const QString image = exported.pathOf(std::to_string(jobs.size()) + ".png");
      jobs << QJsonObject{{"picture", image}, {"size", QJsonArray{640, 360}}, {"flat", isFlat}, {"eye", eyeOf(eye)}};
    }
    QVERIFY(exported.run(jobs, isWeb ? "chromium" : runtime).at(0)["deepest"].toInt() >= deepest);
    for (int index = 0; index < eyes.size(); ++index) {
      const QStringList eye = eyes[index].split(' ');
      exported.runSubcommand(
          "render", {"-o", exported.pathOf("wanted.png"), "--size=640x360", isFlat ? "--view=flat" : "--view=lit",
                     "--space=" + eye[0], "--position=" + eye[1], "--rotation=" + eye[2]});
      // Godot has its own shadows and highlights, so its lit images need only be similar.
      const double fraction = matchingFraction(QImage(jobs.at(index)["picture"].toString()),
                                               QImage(exported.pathOf("wanted.png")), isFlat ? 0 : 24);
      qInfo("%.2f%% from %s", fraction * 100, qPrintable(eyes[index]));
      QVERIFY(fraction >= (isFlat ? 0.99 : 0.9));
    }
  }
};

LIMEN_TEST(RenderingParityTest)

}  // namespace limen::test

#include "rendering_parity_test.moc"
