#include <sys/resource.h>

#include <QJsonDocument>
#include <QTemporaryDir>
#include <csignal>

#include "editor/edits/add_remove.h"
#include "editor/engine/level/assets/asset_paths.h"
#include "editor/engine/level/value_text.h"
#include "editor/io/file_io.h"
#include "editor/io/yaml/linked_files.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

const std::string kAnnotatedLevel =
    "# A title\n"
    "\n"
    "limen: 1  # the version\n"
    "name: \"No # comment\"\n"
    "recursion: {x-tuned: [1, \"2\", {a: null}]}\n"
    "engine: unity\n"
    "spaces:\n"
    "  # outdoors\n"
    "  s:  # the first\n"
    "    sky: \"#87b5e5\"  # the default, on purpose\n"
    "    objects:\n"
    "      z: {shape: box, size: [1, 1, 1], body: {drag: 2}, team: red}  # last by name\n"
    "\n"
    "      # first by name\n"
    "      a: {shape: box, size: [1, 1, 1]}\n"
    "      # old: {shape: box}\n"
    "  t: {}  # nothing yet\n"
    "# the end\n";

std::string awkwardText() {
  const auto pieces = rc::gen::element<std::string>("007", "no", "null", "~", "Tür 1", "a", " ", "#", ": ", "\"", "'",
                                                    "\\", "<<", "-", "*", "&", "[", "}", ",", "1e3", "true", "---",
                                                    "\u0085", "\uFEFF", "😀", "\x7f", "%", "?");
  std::string text = *pieces;
  for (int more = *rc::gen::inRange(0, 3); more > 0; --more) text += *pieces;
  return text;
}

Value anyValueFor(const Property& property) {
  const auto number = [&] {
    const double fraction = *rc::gen::resize(100, rc::gen::inRange(0, 9973)) / 9972.0;
    return property.min + (property.max - property.min) * std::pow(fraction, 9);
  };
  switch (property.type) {
    case PropertyType::flag:
    case PropertyType::section: return *rc::gen::arbitrary<bool>();
    case PropertyType::integer: return std::floor(number());
    case PropertyType::number: return number();
    case PropertyType::vector2: return glm::dvec2(number(), number());
    case PropertyType::vector3: return glm::dvec3(number(), number(), number());
    case PropertyType::color: return Color{*rc::gen::arbitrary<std::uint8_t>(), 7, *rc::gen::arbitrary<std::uint8_t>()};
    case PropertyType::choice: return *rc::gen::elementOf(property.choices);
    case PropertyType::integers: return std::vector<int>{static_cast<int>(number()), 7};
    case PropertyType::ids: return std::vector<Id>{awkwardText(), awkwardText()};
    case PropertyType::positions: return std::vector<glm::dvec3>{{number(), 0, 1}, {2, number(), 0}};
    case PropertyType::points: return std::vector<glm::dvec2>{{-0.5, -0.5}, {0.5, -0.5}, {number(), 0.5}};
    default: return awkwardText() + *rc::gen::element<std::string>("", "\n", "\t\x01");
  }
}

/// Applies random changes, and keeps those that checkEntry() accepts, as the editor does.
template <class T>
T randomized(Kind kind, T entry) {
  if (kind != Kind::settings) entry.id = awkwardText();
  if (*rc::gen::arbitrary<bool>()) entry.properties = {{awkwardText(), awkwardText()}};
  for (const Property& property : propertiesOf(kind)) {
    T changed = entry;
    if (*rc::gen::arbitrary<bool>()) property.set(changed, anyValueFor(property));
    if (checkEntry(kind, changed)) entry = changed;
  }
  return entry;
}

Level anyLevel() {
  Level level;
  level.settings = randomized(Kind::settings, Settings());
  level.materials.put(randomized(Kind::material, Material()));
  level.bookmarks.put(randomized(Kind::bookmark, Bookmark()));
  const Space space = randomized(Kind::space, Space());
  level.spaces.put(space);
  const auto inSpace = [&](auto entry) {
    entry.space = space.id;
    return entry;
  };
  Object object;
  object.edit().size = glm::dvec3(1);
  for (int count = 0; count < 3; ++count) level.objects.put(randomized(Kind::object, inSpace(object)));
  Portal portal;
  portal.size = glm::dvec2(1);
  portal = randomized(Kind::portal, inSpace(portal));
  if (!level.objects.contains(portal.id)) level.portals.put(portal);
  level.lights.put(randomized(Kind::light, inSpace(Light())));
  level.probes.put(randomized(Kind::probe, inSpace(Probe())));
  level.groups.put(randomized(Kind::group, inSpace(Group())));
  readEntityFile(level, "a.yaml");
  return level;
}

}  // namespace

class LevelWriterTest : public QObject {
  Q_OBJECT

 private slots:
  void anyValidLevelRoundTripsToTheSameBytes() {
    VERIFY_PROPERTY([] {
      const Level level = anyLevel();
      const std::string text = writeLevel(level);
      RC_LOG() << text;
      const Level reopened = levelOf(text);
      RC_ASSERT(changesBetween(level, reopened).empty());
      RC_ASSERT(writeLevel(reopened) == text);
    });
  }

  void aDamagedFileIsRefusedOrSavesStably() {
    VERIFY_PROPERTY([] {
      QString text = QString::fromStdString(kAnnotatedLevel);
      const auto anywhere = [&] { return *rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, text.size())); };
      text.remove(anywhere(), *rc::gen::inRange(0, 12));
      text.insert(anywhere(), QString::fromStdString(awkwardText()));
      const auto parsed = readLevel(text.toStdString(), "a.yaml");
      RC_LOG() << text.toStdString();
      if (!parsed) RC_SUCCEED_IF(!parsed.error().empty());
      const std::string saved = writeLevel(parsed.value().level);
      RC_ASSERT(writeLevel(levelOf(saved)) == saved);
    });
  }

  void commentsUnknownKeysAndOrderSurvive() {
    QCOMPARE(formatted(kAnnotatedLevel), QString::fromStdString(kAnnotatedLevel));
  }

  void movingAndRenamingOneEntryChangesOneLine() {
    Level level = levelOf(kAnnotatedLevel);
    level.objects.edit("z", [](Object& object) {
      object.id = "007";
      object.position.x = 0.1;
    });
    QCOMPARE(QString::fromStdString(writeLevel(level)),
             QString::fromStdString(kAnnotatedLevel)
                 .replace("z: {shape: box,", "\"007\": {shape: box, position: [0.1, 0, 0],"));
  }

  void commentsInsideAnEntryStayWithIt() {
    QCOMPARE(formatted(withObjects("      a:  # one\n"
                                   "        # two\n"
                                   "        shape: box  # three\n"
                                   "        x-note: |  # four\n"
                                   "          # text\n"
                                   "        x-url: a#b\n"
                                   "        size: [1, 1, 1]\n")),
             QString::fromStdString(withObjects(
                 "      # two\n      # three\n      # four\n"
                 "      a: {shape: box, size: [1, 1, 1], x-note: \"# text\\n\", x-url: \"a#b\"}  # one\n")));
  }

  void tagsAndTypesFromOtherToolsArePreserved() {
    const std::string text =
        "limen: 1\n"
        "properties: {a: \"5\", b: 5, c: \"true\", d: 1.50, e: !!str 5}\n"
        "x-a: !Vector3 [1, !!str 2, !<tag:example.org,2000:x> {a: 1}]\n"
        "spaces: {}\n";
    QCOMPARE(formatted(text), QString::fromStdString(text));
    Level level = levelOf(text);
    level.settings.properties.front().second = "6";
    QVERIFY(QString::fromStdString(writeLevel(level)).contains("{a: 6, b: 5,"));
  }

  void commentsAboveARemovedEntryStay_data() {
    QTest::addColumn<QStringList>("ids");
    QTest::newRow("first") << QStringList{"a"};
    QTest::newRow("last") << QStringList{"c"};
    QTest::newRow("one after another") << QStringList{"c", "b"};
  }
  void commentsAboveARemovedEntryStay() {
    QFETCH(QStringList, ids);
    const auto lineOf = [](const QString& id) {
      return "      " + id + ": {shape: box, size: [1, 1, 1]}  # its own\n";
    };
    QString objects = "      # one\n" + lineOf("a") + "\n      # two\n" + lineOf("b") + "      # three\n" + lineOf("c");
    Level level = levelOf(withObjects(objects.toStdString()));
    for (const QString& id : ids) {
      QVERIFY(remove(level, {{Kind::object, id.toStdString()}}));
      objects.remove(lineOf(id));
    }
    QCOMPARE(writeLevel(level), withObjects(objects.toStdString()));
  }

  void commentsOutliveTheLastEntryOfTheirSpace() {
    Level level = levelOf(withObjects("      # parked\n      a: {shape: box, size: [1, 1, 1]}\n"));
    QVERIFY(remove(level, {{Kind::object, "a"}}));
    QCOMPARE(writeLevel(level), "limen: 1\nspaces:\n  s: {}\n  # parked\n");
  }

  void aJsonFileIsJsonAndReopensAsItWas() {
    VERIFY_PROPERTY([] {
      const Level level = anyLevel();
      const std::string json = writeLevelFor(level, "a.JSON");
      RC_ASSERT(QJsonDocument::fromJson(QByteArray::fromStdString(json)).isObject());
      RC_ASSERT(writeLevel(levelOf(json)) == writeLevel(level));
    });
    QCOMPARE(
        writeLevelFor(levelOf(withObjects("      a: {shape: box, size: [1, 1, 1], x-n: 9007199254740993}")), "a.json"),
        R"({
  "limen": 1,
  "spaces": {
    "s": {
      "objects": {
        "a": {"shape": "box", "size": [1, 1, 1], "x-n": 9007199254740993}
      }
    }
  }
}
)");
  }

  void aCommentOutlivesItsKey() {
    Level level = levelOf("limen: 1\nspawn: {}  # here\nspaces: {}\n");
    level.settings.spawn.reset();
    QCOMPARE(writeLevel(level), "limen: 1\n# here\nspaces: {}\n");
  }

  void entriesAreWrittenEvenWithoutTheirSpace() {
    Level level = levelOf(kAnnotatedLevel);
    level.spaces = {};
    QCOMPARE(levelOf(writeLevel(level)).objects.find("a")->space, "s");
  }

  void numbersAreShortAndExact() {
    QCOMPARE(numberText(0.1), "0.1");
    QCOMPARE(numberText(-0.0), "0");
    QCOMPARE(numberText(1e5), "100000");
    QCOMPARE(numberText(1e-17), "1.0e-17");
    VERIFY_PROPERTY([](double number, std::int8_t exponent) {
      const double scaled = std::ldexp(number, exponent);
      RC_ASSERT(parseNumber(numberText(scaled)).value() == scaled);
    });
  }

  void aTypedNumberTakesACommaOrAPoint() {
    QCOMPARE(parseTypedNumber(" 1,5 "), 1.5);
    QCOMPARE(parseTypedNumber("1.5"), 1.5);
    for (const char* text : {"", "1,5,2", "nan", "1e999", "+-1", "2m"}) QVERIFY2(!parseTypedNumber(text), text);
  }

  void savingGoesThroughASymbolicLink() {
    const QTemporaryDir temporary;
    const std::filesystem::path folder = temporary.path().toStdString();
    QVERIFY(writeFile(folder / "Tür.yaml", "old"));
    std::filesystem::create_symlink("Tür.yaml", folder / "link.yaml");
    QVERIFY(saveLevel(Level(), folder / "link.yaml"));
    QCOMPARE(readFile(folder / "Tür.yaml").value(), "limen: 1\nspaces: {}\n");
  }

  void aFailedSaveNamesTheFileAndTheCause() {
    const QTemporaryDir folder;
    const Result<> saved = saveLevel(Level(), folder.filePath("gone/a.yaml").toStdString());
    QVERIFY(linesOf({saved.error()}).contains("gone/a.yaml:1:1: cannot write the file: No such file"));
  }

  void aLevelTooLargeToOpenAgainIsNotSaved() {
    const QTemporaryDir folder;
    const Result<> saved = saveLevelText(std::string(kMaxFileBytes + 1, '#'), folder.filePath("a.yaml").toStdString());
    QVERIFY(QString::fromStdString(saved.error().cause).contains("64 MB"));
    QVERIFY(!QFile::exists(folder.filePath("a.yaml")));
  }

  void aSaveThatRunsOutOfDiskLeavesTheOldFileIntact() {
    const QTemporaryDir folder;
    const std::filesystem::path path = folder.filePath("a.yaml").toStdString();
    QVERIFY(writeFile(path, "old"));
    rlimit original{};
    getrlimit(RLIMIT_FSIZE, &original);
    const rlimit limited{100, original.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limited);
    const Result<> saved = saveLevel(levelOf(kAnnotatedLevel), path);
    setrlimit(RLIMIT_FSIZE, &original);
    std::signal(SIGXFSZ, handler);
    QVERIFY(!saved);
    QCOMPARE(saved.error().cause, "cannot write the file: File too large");
    QCOMPARE(readFile(path).value(), "old");
  }

  void pathsAreRebasedForAnotherFolderButNotForASymlink() {
    const QTemporaryDir temporary;
    const std::filesystem::path folder = temporary.path().toStdString();
    std::filesystem::create_directory(folder / "levels");
    QVERIFY(writeFile(folder / "a.yaml", ""));
    std::filesystem::create_symlink("../a.yaml", folder / "levels/link.yaml");
    const Level level = levelOf(withObjects("      m: {shape: mesh, file: art/m.obj}"));
    const auto rebasedPath = [&](const char* target) {
      return withRebasedPaths(level, folder / "a.yaml", folder / target).objects.find("m")->file().path;
    };
    QCOMPARE(rebasedPath("levels/b.yaml"), "../art/m.obj");
    QCOMPARE(rebasedPath("levels/link.yaml"), "art/m.obj");
    const Level fromWindows = levelOf(withObjects("      m: {shape: mesh, file: 'C:\\m.obj'}"));
    QCOMPARE(withRebasedPaths(fromWindows, folder / "a.yaml", folder / "levels/b.yaml").objects.find("m")->file().path,
             "C:/m.obj");
  }
};

LIMEN_TEST(LevelWriterTest)

}  // namespace limen::test

#include "level_writer_test.moc"
