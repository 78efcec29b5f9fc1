#include "editor/checks/problems.h"

#include "editor/assets/binding.h"
#include "tests/level/reading.h"
#include "tests/support/suite.h"

namespace limen::test {

class ProblemsTest : public QObject {
  Q_OBJECT

  static QString soundLevel() {
    return "limen: 1\n"
           "spawn: {space: s}\n"
           "materials: {red: {}}\n"
           "spaces:\n"
           "  s:\n"
           "    groups: {g: {}}\n"
           "    objects:\n"
           "      floor: {shape: box, size: [9, 1, 9], material: red, faces: {top: red}, group: g}\n"
           "    portals:\n"
           "      a: {size: [1, 2], link: b, mask_id: 1, frame: 0.1, frame_material: red}\n"
           "      c: {size: [1, 2], link: c, mask_id: 2}\n"
           "  t:\n"
           "    portals:\n"
           "      b: {size: [1, 2], link: a, mask_id: 1}\n"
           "bookmarks: {view: {space: t}}\n";
  }

  static QString problemsOf(const QString& text) {
    QStringList lines;
    for (const Problem& problem : checkLevel(withAssetsLoaded(levelOf(text.toStdString()), "level.yaml"))) {
      lines << QString("%1 %2 %3 %4")
                   .arg(nameOf(problem.severity), problem.code.c_str(), problem.id.c_str())
                   .arg(problem.place.line);
    }
    return lines.join("; ");
  }

 private slots:
  void aSoundLevelHasNone() { QCOMPARE(problemsOf(soundLevel()), ""); }

  void eachFaultIsFoundWhereItStands_data() {
    QTest::addColumn<QString>("sound");
    QTest::addColumn<QString>("faulty");
    QTest::addColumn<QString>("problem");
    QTest::newRow("broken link") << "link: b" << "link: gone" << "error broken-link a 10";
    QTest::newRow("link to an object") << "link: b" << "link: floor" << "error broken-link a 10";
    QTest::newRow("no link") << "link: c, " << "" << "warning unlinked-portal c 11";
    QTest::newRow("shared mask") << "mask_id: 2" << "mask_id: 1" << "warning shared-mask-id c 11";
    QTest::newRow("material") << " material: red" << " material: blue" << "error missing-material floor 8";
    QTest::newRow("face") << "top: red" << "top: blue" << "error missing-material floor 8";
    QTest::newRow("frame") << "frame_material: red" << "frame_material: blue" << "error missing-material a 10";
    QTest::newRow("group") << "group: g" << "group: h" << "warning missing-group floor 8";
    QTest::newRow("bookmark") << "space: t" << "space: u" << "warning missing-space view 15";
    QTest::newRow("no spawn") << "spawn: {space: s}" << "" << "warning no-spawn spawn 1";
    QTest::newRow("lost spawn") << "space: s" << "space: u" << "error missing-space spawn 2";
    QTest::newRow("missing model") << "shape: box" << "shape: mesh, file: a.obj" << "warning missing-asset floor 8";
    QTest::newRow("folder as a model") << "shape: box" << "shape: mesh, file: ." << "warning broken-asset floor 8";
  }
  void eachFaultIsFoundWhereItStands() {
    QFETCH(QString, sound);
    QFETCH(QString, faulty);
    QTEST(problemsOf(soundLevel().replace(sound, faulty)), "problem");
  }

  void errorsComeFirst() {
    QCOMPARE(problemsOf(soundLevel().replace("link: b, ", "").replace("link: a", "link: gone")),
             "error broken-link b 14; warning unlinked-portal a 10");
  }
};

LIMEN_TEST(ProblemsTest)

}  // namespace limen::test

#include "problems_test.moc"
