// In Godot and in Chromium, a script ends where `limen play` ends it.
#include <QJsonDocument>

#include "tests/runtimes/export_levels.h"
#include "tests/runtimes/external_programs.h"
#include "tests/support/suite.h"

namespace limen::test {

class RuntimeWalksTest : public QObject {
  Q_OBJECT

  static QJsonObject forward(double seconds, double turn = 0, bool jumps = false) {
    return {{"walk", QJsonArray{0, 1}}, {"seconds", seconds}, {"turn", turn}, {"jump", jumps}};
  }

  static QJsonObject playInLimen(const Exported& exported, const QJsonArray& script) {
    exported.folder().write("script.json", QJsonDocument(script).toJson().toStdString());
    return exported.limen("play", {"--script", exported.pathOf("script.json")});
  }

  static void compareTravellers(const QJsonValue& there, const QJsonValue& wanted) {
    qInfo("%.3f m apart after %d portals", glm::distance(vectorOf(there["position"]), vectorOf(wanted["position"])),
          wanted["crossings"].toInt());
    QCOMPARE(there["space"].toString(), wanted["space"].toString());
    QCOMPARE(there["crossings"].toInt(), wanted["crossings"].toInt());
    COMPARE_NEAR(there["scale"].toDouble(), wanted["scale"].toDouble(), 1e-6);
    COMPARE_NEAR(vectorOf(there["position"]), vectorOf(wanted["position"]), 0.5);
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
    const Exported exported(level.toStdString(), runtime);
    QJsonArray jobs;
    for (const QJsonArray& script : scripts) jobs << QJsonObject{{"script", script}};
    const QJsonArray results = exported.run(jobs);
    for (int index = 0; index < scripts.size(); ++index) {
      compareTravellers(results[index]["player"], playInLimen(exported, scripts[index])["player"]);
    }
  }

  void godotTakesRigidBodiesThroughWithTheirScaleAndGravity() {
    const Exported exported(kBodiesLevel, "godot");
    const QJsonArray script{QJsonObject{{"seconds", 4}}};
    const QJsonValue wanted = playInLimen(exported, script)["bodies"];
    const QJsonValue there = exported.run({QJsonObject{{"script", script}}}).at(0)["bodies"];
    QCOMPARE(wanted["ball"]["scale"], 0.5);
    QCOMPARE(wanted["crate"]["space"], "sideways");
    for (const char* body : {"ball", "crate"}) compareTravellers(there[body], wanted[body]);
  }

  void thePagePlaysFromTheKeyboardAndShowsItsNameAsText() {
    const Exported exported(hostileLevel(), "web");
    const QJsonValue result = exported.run({QJsonObject{{"key", "w"}, {"until", ".._x"}}}).at(0);
    QCOMPARE(result["player"]["crossings"], 1);
    const QString name = QString::fromStdString(levelNamed(hostileLevel()).settings.name);
    QCOMPARE(result["title"], name);
    QCOMPARE(result["heading"], name);
  }
};

LIMEN_TEST(RuntimeWalksTest)

}  // namespace limen::test

#include "movement_parity_test.moc"
