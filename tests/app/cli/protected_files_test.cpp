// No subcommand overwrites the user's levels or assets, or changes their contents.

#include "tests/app/cli/command_line_fixture.h"
#include "tests/support/model_files.h"

namespace limen::test {

class ProtectedFilesTest : public QObject, CommandLineFixture {
  Q_OBJECT

  /// The command must fail, name the file, and leave it as it was.
  void verifyProtected(const QString& file, const QString& arguments) {
    const QString before = read(file);
    const RunResult result = run(arguments);
    QVERIFY2(result.status == 1 && result.errors.contains(file), qPrintable(arguments + ": " + result.errors));
    QCOMPARE(read(file), before);
  }

  void writeImage(const QString& name) { QVERIFY(writeFile(folder_->filePath(name).toStdString(), quartersPng())); }

 private slots:
  void init() { resetFolder(); }

  void noLevelIsReplaced() {
    QCOMPARE(run("format shed.yaml -o shed.json").status, 0);
    write("broken.yaml", "limen: 1\nspaces: {[\n");
    verifyProtected("shed.json", "export shed.yaml -o shed.json");
    verifyProtected("broken.yaml", "export shed.yaml -o broken.yaml --format gltf");
    for (const QString file : {"shed.yaml", "shed.json", "walk.yaml"})
      verifyProtected(file, "play shed.yaml --script walk.yaml --trace " + file);
  }

  void noModelOrTextureOfTheLevelIsReplaced() {
    for (const char* name : {"wall.png", "skin.png", "shine.png", "film-0002.png"}) writeImage(name);
    write("m.mtl", "newmtl a\nmap_Kd skin.png\nmap_Ks shine.png\n");
    write("m.obj", QString::fromStdString("mtllib m.mtl\nusemtl a\n" + boxObj({}, {1, 1, 1})));
    write("art.yaml", R"(limen: 1
materials: {wall: {texture: wall.png}}
spaces: {s: {objects: {m: {shape: mesh, file: m.obj}}}}
walks: {wait: {input: "12"}})");
    for (const QString file : {"wall.png", "skin.png", "shine.png"})
      verifyProtected(file, "render art.yaml --size=8x8 -o " + file);
    verifyProtected("m.obj", "export art.yaml -o m.obj");
    verifyProtected("m.mtl", "play art.yaml --walk wait --trace m.mtl");
    verifyProtected("film-0002.png", "render art.yaml --size=8x8 --walk wait -o film.png");
    QCOMPARE(read("film-0001.png"), "(no such file)");
  }

  void aSubcommandOverwritesItsOwnOutput() {
    write("shed.yaml", read("shed.yaml") + "properties: {limen: 1}\nwalks: {wait: {input: \"12\"}}\n");
    for (const char* arguments :
         {"export shed.yaml -o out.json", "export shed.yaml -o out.gltf", "export shed.yaml -o out.html",
          "render shed.yaml --size=8x8 -o out.png", "render shed.yaml --size=8x8 --walk wait -o out.png",
          "play shed.yaml --script walk.yaml --trace out.jsonl"}) {
      for (int time = 0; time < 2; ++time) QVERIFY2(run(arguments).status == 0, arguments);
    }
  }

  void customPropertiesStayTheSameTextInJson() {
    const QStringList texts{"1.10", "76561197960287930123", "1e3", "007", "+5", "-0", "True", ".5", "12", "true"};
    QStringList pairs;
    for (const QString& text : texts) pairs << QString("k%1: %2").arg(pairs.size()).arg(text);
    write("shed.yaml", read("shed.yaml") + "properties: {" + pairs.join(", ") + "}\n");
    QCOMPARE(run("format shed.yaml -o shed.json").status, 0);
    QCOMPARE(run("export shed.json -o out.json").status, 0);
    const QJsonValue custom = QJsonDocument::fromJson(read("out.json").toUtf8())["properties"];
    for (int index = 0; index < texts.size(); ++index)
      QCOMPARE(custom[QString("k%1").arg(index)].toString(), texts[index]);
  }
};

LIMEN_TEST(ProtectedFilesTest)

}  // namespace limen::test

#include "protected_files_test.moc"
