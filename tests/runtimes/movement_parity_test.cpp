// In Godot and in Chromium, a script ends where `limen play` ends it.
#include <QJsonDocument>

#include "tests/runtimes/export_levels.h"
#include "tests/runtimes/external_programs.h"
#include "tests/support/rule_levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class MovementParityTest : public QObject {
  Q_OBJECT

  /// The largest distance allowed between a traveller's final position in the runtime and in Limen, in metres.
  static constexpr double kWebTolerance = 0.01;
  static constexpr double kGodotTolerance = 0.1;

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

  /// The page returns all that `limen play` prints, and the player's keys at the top.
  static void compareStates(const QJsonObject& actual, const QJsonObject& expected) {
    for (const QString& key : expected.keys()) {
      if (key != "player" && key != "bodies") QCOMPARE(actual[key], expected[key]);
    }
    compareTravellers("web", actual, expected["player"]);
    compareTravellers("web", actual["player"], expected["player"]);
    for (const QString& body : expected["bodies"].toObject().keys())
      compareTravellers("web", actual["bodies"][body], expected["bodies"][body]);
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

  void aPagePlaysKeptWalksToTheirGoals() {
    for (const std::string sample : {"behind-you.yaml", "crane.yaml", "gun-and-fling.yaml", "lamplighter.yaml"}) {
      const ExportedLevel exported(sample, "web");
      const QString walk = QString::fromStdString(loadTestLevel(sample).walks.inOrder().at(0)->id);
      const QJsonObject expected = exported.runSubcommand("play", {"--walk", walk});
      QVERIFY(expected["finished"].isDouble());
      for (const char* browser : {"chromium", "firefox"})
        compareStates(exported.run({QJsonObject{{"walk", walk}}}, browser).at(0).toObject(), expected);
    }
  }

  void aPageTakesEveryKeyOfAScript() {
    const QJsonArray carry{QJsonObject{{"turn", 180}, {"grab", true}, {"seconds", 0.5}},
                           QJsonObject{{"walk", QJsonArray{0.5, 1}}, {"crouch", true}, {"seconds", 0.5}},
                           QJsonObject{{"look", 30}, {"throw", true}, {"seconds", 1.5}},
                           QJsonObject{{"walk", QJsonArray{-1, 0}}, {"run", true}, {"jump", true}, {"seconds", 3}}};
    const QJsonArray shoot{QJsonObject{{"fire", "blue"}}, QJsonObject{{"turn", 90}, {"fire", "orange"}}, forward(2.5)};
    const QJsonArray wait{QJsonObject{{"seconds", 4}}};
    for (const auto& [level, script] : {std::pair{kBellYard, carry}, {kGunRange, shoot}, {kBodiesLevel, wait}}) {
      const ExportedLevel exported(level, "web");
      compareStates(exported.run({QJsonObject{{"script", script}}}).at(0).toObject(), playInLimen(exported, script));
    }
  }
};

LIMEN_TEST(MovementParityTest)

}  // namespace limen::test

#include "movement_parity_test.moc"
