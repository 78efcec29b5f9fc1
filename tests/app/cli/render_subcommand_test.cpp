// `limen render`.
#include <QDir>
#include <QImage>

#include "tests/app/cli/command_line_fixture.h"
#include "tests/app/window/editor_fixture.h"

namespace limen::test {

class RenderSubcommandTest : public QObject, CommandLineFixture {
  Q_OBJECT

  /// A small image of the shed level; null if the program fails.
  QImage rendered(const QString& options) const {
    if (run("render shed.yaml -o out.png --size=160x120 " + options).status != 0) return {};
    return QImage(folder_->filePath("out.png"));
  }

  /// In the middle of the door, where the chest is seen from the spawn.
  static constexpr QPoint kOnTheChest{80, 72};

 private slots:
  void renderShowsBothHalvesOfABodyInAPortal() {
    write("plank.yaml", kPlankInPortalLevel);
    write("whole.yaml", read("plank.yaml").section("    portals", 0, 0));
    const auto redPixels = [&](const QString& name) {
      run(QString("render %1.yaml -o %1.png --size=200x200 --view=flat").arg(name));
      return pixelsOfColor(QImage(folder_->filePath(name + ".png")), Qt::red);
    };
    QVERIFY(redPixels("whole") > 500);
    COMPARE_NEAR(static_cast<double>(redPixels("plank")), redPixels("whole"), 10);
  }

  void init() { resetFolder(); }

  void renderDefaultsToALitImageOf1280By720() {
    QCOMPARE(runExpecting(0, "render shed.yaml -o usual.png").output, "");
    QCOMPARE(QImage(folder_->filePath("usual.png")).size(), QSize(1280, 720));
    QCOMPARE(rendered(""), rendered("--view=lit --fov=70 --time=0 --space=yard --position=0,1.65,4 --rotation=0,0,0"));
    QVERIFY(rendered("") != rendered("--view=flat"));
  }

  void renderDrawsThroughPortalsUpToMaxDepth() {
    const QImage open = rendered("--view=flat");
    QCOMPARE(open.size(), QSize(160, 120));
    QCOMPARE(open.pixelColor(0, 0).name(), "#87b5e5");
    QCOMPARE(open.pixelColor(kOnTheChest).name(), "#ff0000");
    QCOMPARE(rendered("--view=flat --max-depth=0").pixelColor(kOnTheChest).name(), "#ff8c1a");
  }

  void withoutEglRenderUsesAHiddenSurfaceOnTheDisplay() {
    const QImage usual = rendered("");
    addedEnvironment_.insert("__EGL_VENDOR_LIBRARY_FILENAMES", folder_->filePath("none.json"));
    QVERIFY(runExpecting(1, "render shed.yaml -o none.png").errors.contains("needs OpenGL 3.3"));
    addedEnvironment_.insert("DISPLAY", qEnvironmentVariable("DISPLAY"));
    QCOMPARE(rendered(""), usual);
  }

  void renderShowsTheSkyOnSoftpipe() {
    const QColor sky = rendered("--quality=low").pixelColor(0, 0);
    addedEnvironment_.insert("GALLIUM_DRIVER", "softpipe");
    const QColor found = rendered("--quality=low").pixelColor(0, 0);
    QVERIFY(sky.blue() > 128 && std::abs(found.blue() - sky.blue()) <= 2);
  }

  void renderShowsMaskIdsAsGreys() {
    writeShedWith("link: way-out", "link: way-out, mask_id: 77");
    const QImage masks = rendered("--view=masks");
    QCOMPARE(masks.pixelColor(kOnTheChest), QColor(77, 77, 77));
    QCOMPARE(masks.pixelColor(0, 0), QColor(0, 0, 0));
  }

  void renderUsesTheCameraOptions() {
    const QString atTheChest = "--view=flat --space=hall --position=-2,0.5,0 --rotation=0,-90,0";
    const QImage wide = rendered(atTheChest);
    QCOMPARE(wide.pixelColor(80, 60).name(), "#ff0000");
    QCOMPARE(wide.pixelColor(0, 0).name(), "#b0b0b0");
    QCOMPARE(rendered(atTheChest + " --fov=5").pixelColor(0, 0).name(), "#ff0000");
  }

  void renderCountsWhatItDraws() {
    const QJsonObject stats = runExpecting(0, "render shed.yaml --size=160x120 --frames=3 --stats").json();
    QCOMPARE(stats.keys(),
             QStringList({"deepest", "draw_calls", "frame_ms", "load_ms", "target_bytes", "triangles", "views"}));
    QCOMPARE(stats["views"].toInt(), 1);
    QCOMPARE(stats["deepest"].toInt(), 1);
    for (const auto value : stats) QVERIFY(value.toDouble() > 0);

    const QJsonObject closed = run("render shed.yaml --size=160x120 --max-depth=0 --stats").json();
    QCOMPARE(closed["views"].toInt(-1), 0);
    QVERIFY(closed["triangles"].toInt() < stats["triangles"].toInt());
  }

  void aSavedWalkPlaysLikeItsScriptAndRendersToNumberedImages() {
    write("shed.yaml", kShedLevel + QString("walks:\n  in: {input: 'w0,1 180 t180 w0,0 0 60'}\n"));
    QCOMPARE(run("play shed.yaml --walk in --trace a.jsonl").output,
             run("play shed.yaml --script walk.yaml --trace b.jsonl").output);
    QCOMPARE(read("a.jsonl"), read("b.jsonl"));
    QCOMPARE(read("a.jsonl").count('\n'), 240);
    QCOMPARE(run("render shed.yaml --walk in --fps 2 --size 160x120 --view flat -o in.png").status, 0);
    QCOMPARE(QDir(folder_->path()).entryList({"in*.png"}).join(' '),
             "in-0001.png in-0002.png in-0003.png in-0004.png in-0005.png");
    QCOMPARE(QImage(folder_->filePath("in-0001.png")).pixelColor(kOnTheChest), QColor(Qt::red));
    QVERIFY(QImage(folder_->filePath("in-0005.png")).pixelColor(kOnTheChest) != QColor(Qt::red));
    QCOMPARE(run("play shed.yaml --walk out").status, 2);
  }
};

LIMEN_TEST(RenderSubcommandTest)

}  // namespace limen::test

#include "render_subcommand_test.moc"
