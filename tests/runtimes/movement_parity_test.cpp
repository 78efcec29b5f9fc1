// In Godot and in Chromium, a script ends where `limen play` ends it.
#include <QJsonDocument>

#include "tests/runtimes/export_levels.h"
#include "tests/runtimes/external_programs.h"
#include "tests/support/suite.h"

namespace limen::test {

class MovementParityTest : public QObject {
  Q_OBJECT

  /// The largest distance allowed between a traveller's final position in the runtime and in Limen, in metres.
  static constexpr double kWebTolerance = 0.01;
  static constexpr double kGodotTolerance = 0.3;

  static QJsonObject forward(double seconds, double turn = 0, bool jumps = false) {
    return {{"walk", QJsonArray{0, 1}}, {"seconds", seconds}, {"turn", turn}, {"jump", jumps}};
  }

  static QJsonObject playInLimen(const ExportedLevel& exported, const QJsonArray& script) {
    exported.folder().write("script.json", QJsonDocument(script).toJson().toStdString());
    return exported.runSubcommand("play", {"--script", exported.pathOf("script.json")});
  }

  static void compareTravellers(const QString& runtime, const QJsonValue& actual, const QJsonValue& expected) {
    const double tolerance = runtime == "web" ? kWebTolerance : kGodotTolerance;
    qInfo("%s: %.4f m from Limen after %d portals (tolerance %g m)", qPrintable(runtime),
          glm::distance(vectorOf(actual["position"]), vectorOf(expected["position"])), expected["crossings"].toInt(),
          tolerance);
    QCOMPARE(actual["space"].toString(), expected["space"].toString());
    QCOMPARE(actual["crossings"].toInt(), expected["crossings"].toInt());
    COMPARE_NEAR(actual["scale"].toDouble(), expected["scale"].toDouble(), 1e-6);
    COMPARE_NEAR(vectorOf(actual["position"]), vectorOf(expected["position"]), tolerance);
  }

  static void addCase(const char* name, const QString& level, const QList<QJsonArray>& scripts) {
    for (const char* runtime : {"godot", "web"})
      QTest::addRow("%s in %s", name, runtime) << runtime << level << scripts;
  }

 private slots:
  void thePlayerEndsInTheSamePlace_data() {
    QTest::addColumn<QString>("runtime");
    QTest::addColumn<QString>("level");
    QTest::addColumn<QList<QJsonArray>>("scripts");
    addCase("hut", "hut.yaml",
            {{forward(7.3), forward(1.6, 90), forward(2, 90, true)},  // up the stairs and along the gallery
             {forward(3), forward(3, 180)},
             {forward(1.3), forward(0.25, 90), forward(1, -90)}});  // into the wall beside the door
    addCase("tunnel", "shrinking-tunnel",
            {{forward(5)}, {forward(3.5), forward(0.4, 0, true)}, {forward(5), forward(5, 180)}});
    addCase("carried gravity", "wall-walk", {{forward(9)}});
    addCase("stairs", "endless-stairs", {{forward(8)}});
    addCase("low obstacles", kLowObstaclesLevel, {{forward(3)}});
    addCase("fling", "fling.yaml", {{forward(4), QJsonObject{{"seconds", 2}}}});
    addCase("panels", kPanelsLevel,
            {{forward(1.5), forward(0.5, 0, true)},                                     // a jump on the moon
             {forward(0.4, 90), forward(2, -90), forward(0.42, -90), forward(2, -90)},  // in at the back
             {forward(0.75, -90), forward(2, 90)},                                      // against the panel
             {forward(0.75, 90), forward(2, -90), forward(2, 180)}});                   // and no way back
    addCase("hostile names", QString::fromStdString(hostileLevel()), {{forward(2)}});
  }

  void thePlayerEndsInTheSamePlace() {
    QFETCH(const QString, runtime);
    QFETCH(const QString, level);
    QFETCH(const QList<QJsonArray>, scripts);
    const ExportedLevel exported(level.toStdString(), runtime);
    QJsonArray jobs;
    for (const QJsonArray& script : scripts) jobs << QJsonObject{{"script", script}};
    const QJsonArray results = exported.run(jobs);
    for (int index = 0; index < scripts.size(); ++index) {
      compareTravellers(runtime, results[index]["player"], playInLimen(exported, scripts[index])["player"]);
    }
  }

  void godotTakesRigidBodiesThroughWithTheirScaleAndGravity() {
    const ExportedLevel exported(kBodiesLevel, "godot");
    const QJsonArray script{QJsonObject{{"seconds", 4}}};
    const QJsonValue expected = playInLimen(exported, script)["bodies"];
    const QJsonValue actual = exported.run({QJsonObject{{"script", script}}}).at(0)["bodies"];
    QCOMPARE(expected["ball"]["scale"], 0.5);
    QCOMPARE(expected["crate"]["space"], "sideways");
    for (const char* body : {"ball", "crate"}) compareTravellers("godot", actual[body], expected[body]);
  }

  void thePagePlaysFromTheKeyboardAndShowsItsNameAsText() {
    const ExportedLevel exported(hostileLevel(), "web");
    const QJsonValue result = exported.run({QJsonObject{{"key", "w"}, {"until", ".._x"}}}).at(0);
    QCOMPARE(result["player"]["crossings"], 1);
    const QString name = QString::fromStdString(loadTestLevel(hostileLevel()).settings.name);
    QCOMPARE(result["title"], name);
    QCOMPARE(result["heading"], name);
  }
};

LIMEN_TEST(MovementParityTest)

}  // namespace limen::test

#include "movement_parity_test.moc"
