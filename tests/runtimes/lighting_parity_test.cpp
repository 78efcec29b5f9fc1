// Browsers and Godot light and animate a level as `limen render` does.
#include <QImage>
#include <QJsonDocument>

#include "tests/runtimes/export_levels.h"
#include "tests/runtimes/external_programs.h"
#include "tests/runtimes/picture_jobs.h"
#include "tests/support/light_levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class LightingParityTest : public QObject {
  Q_OBJECT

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
    const QImage expected = limensPictureOf(exported, job["options"].toString(), false);
    const double fraction = matchingFraction(QImage(job["picture"].toString()), expected, 12);
    qInfo("%.2f%%", fraction * 100);
    return fraction;
  }

 private slots:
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
};

LIMEN_TEST(LightingParityTest)

}  // namespace limen::test

#include "lighting_parity_test.moc"
