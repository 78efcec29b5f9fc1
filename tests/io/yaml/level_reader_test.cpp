#include <QDir>
#include <QTemporaryDir>

#include "editor/engine/level/properties/properties.h"
#include "editor/io/file_io.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

const std::string kCleanLevel =
    "limen: 1\n"
    "materials:\n"
    "  red: {color: \"#ff0033\"}\n"
    "spaces:\n"
    "  s:\n"
    "    objects:\n"
    "      a: {shape: box, size: [1, 0.001, 10], cut: true}\n"
    "      b: {shape: mesh, size: [1, 0.001, 10], file: art/b.obj}\n";

std::string cleanLevelWith(const char* before, const char* after) { return replaced(kCleanLevel, before, after); }

std::string boxWith(const std::string& keys) {
  return withObjects("      a: {shape: box, size: [1, 1, 1], " + keys + "}\n");
}

std::string portalWith(const std::string& keys) {
  return "limen: 1\nspaces:\n  s:\n    portals:\n      p: {size: [1, 2], " + keys + "}\n";
}

std::string runawayAliases() {
  std::string text = "limen: 1\nspaces: {}\nx-0: &a0 [1, 1, 1, 1]\n";
  for (int step = 1; step < 30; ++step) {
    text += QString("x-%1: &a%1 [*a%2, *a%2, *a%2, *a%2]\n").arg(step).arg(step - 1).toStdString();
  }
  return text;
}

}  // namespace

class LevelReaderTest : public QObject {
  Q_OBJECT

 private slots:
  void aButtonsLabelIsReadAndSavedUnchanged() {
    const std::string text = sourceText("tests/io/yaml/format-1-labels.yaml");
    QCOMPARE(levelOf(text).objects.find("bell")->label(), "Ring the bell");
    QCOMPARE(writeLevel(levelOf(text)), text);
  }

  void cutAndTextureFolderKeysRoundTrip() {
    const std::string text = sourceText("tests/io/yaml/format-1-cuts.yaml");
    const Level level = levelOf(text);
    QVERIFY(level.objects.find("doorway")->cutTargets() == (std::vector<Id>{"wall", "7"}));
    QVERIFY(level.objects.find("idle")->cutTargets() == std::vector<Id>());
    QVERIFY(!level.objects.find("wall")->cutTargets());
    QCOMPARE(level.objects.find("statue")->textureFolder(), "art/skins");
    QCOMPARE(writeLevel(level), text);
  }

  void reservingEveryMaskIdIsRefusedAtItsOwnLine() {
    std::string text = "limen: 1\nplayer: {height: 1.8}\nspaces: {}\nreserved_mask_ids: [1";
    for (int id = 2; id <= 255; ++id) text += ", " + std::to_string(id);
    QVERIFY(linesOf(readLevel(text + "]\n", "a.yaml").error()).startsWith("a.yaml:4:"));
  }

  void otherSpellingsGiveTheSameLevel_data() {
    QTest::addColumn<QByteArray>("text");
    const auto row = [](const char* name, const std::string& text) {
      QTest::newRow(name) << QByteArray::fromStdString(text);
    };
    const std::u16string wide = u'\uFEFF' + QString::fromStdString(kCleanLevel).toStdU16String();
    row("byte order mark", "\xEF\xBB\xBF" + kCleanLevel);
    row("UTF-16", std::string(reinterpret_cast<const char*>(wide.data()), 2 * wide.size()));
    row("CRLF", cleanLevelWith("\n", "\r\n"));
    row("CR", cleanLevelWith("\n", "\r"));
    row("document marker", "---\n" + kCleanLevel + "...\n");
    row("block style",
        cleanLevelWith(
            " {shape: box, size: [1, 0.001, 10], cut: true}",
            "\n        cut: true\n        shape: box\n        size:\n        - 1\n        - .001\n        - 10"));
    row("JSON",
        "{\n\t\"spaces\": {\"s\": {\"objects\": "
        "{\n\t\t\"a\":{\"shape\":\"box\",\"size\":[1,0.001,10],\"cut\":true,\"material\":null},\n"
        "\t\t\"b\": {\"shape\": \"mesh\", \"size\": [1, 0.001, 10], \"file\": \"art/b.obj\"}}}},\n"
        "\t\"materials\": {\"red\": {\"color\": \"#ff0033\"}}, \"limen\": 1\n}");
    row("anchors and merges",
        "limen: 1\nmaterials: {red: {color: &c '#ff0033'}}\nspaces: {s: {objects: {\n"
        " a: &a {shape: box, size: [1, 0.001, 10], cut: true},\n"
        " b: {shape: mesh, <<: [{cut: false}, *a], file: art/b.obj}}}}");
    row("merged key in another case",
        cleanLevelWith("{shape: mesh,", "{<<: {Shape: box, SIZE: [2, 2, 2]}, shape: mesh,"));
    row("quoted numbers", cleanLevelWith("[1, 0.001, 10]", "['1', \"0.001\", +10]"));
    row("exponent and leading zero", cleanLevelWith("0.001, 10", "1e-3, 010"));
    row("letter case",
        cleanLevelWith("shape: box, size: [1, 0.001, 10], cut: true", "Shape: BOX, size: [1, 0.001, 10], cut: True"));
    row("short colour", cleanLevelWith("#ff0033", "#F03"));
    row("empty sections", kCleanLevel + "    portals:\n    lights: {}\nrecursion:\nbookmarks:\n");
    row("backslash", cleanLevelWith("art/b", "art\\b"));
  }
  void otherSpellingsGiveTheSameLevel() {
    QFETCH(QByteArray, text);
    QCOMPARE(formatted(text.toStdString()), QString::fromStdString(kCleanLevel));
  }

  void jsonMayUseSurrogatePairEscapes() {
    QCOMPARE(levelOf(R"({"limen": 1, "name": "T\u00fcr \ud83d\ude00 \\ud83d", "spaces": {}})").settings.name,
             "Tür 😀 \\ud83d");
    QVERIFY(!readLevel(R"({"limen": 1, "name": "\ud83d", "spaces": {}})", "a.json"));
  }

  void anErrorHasItsLocationAndCause_data() {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("location");
    QTest::addColumn<QString>("cause");
    const auto row = [](const char* name, const std::string& text, const char* location, const char* cause) {
      QTest::newRow(name) << QByteArray::fromStdString(text) << location << cause;
    };
    const std::string head = "limen: 1\nspaces: {}\n";
    row("empty", "", "1:1", "the file is empty");
    row("not a level", "- 1\n", "1:1", "starts with 'limen: 1'");
    row("no version", "spaces: {}\n", "1:1", "version is missing");
    row("bad version", "limen: one\nspaces: {}\n", "1:8", "format version 1, not 'one'");
    row("newer version", "limen: 2\nspaces: 7\n", "1:8", "needs a newer Limen");
    row("no spaces", "limen: 1\nspacs: {}\n", "1:1", "did you mean 'spaces'");
    row("tab", "limen: 1\nspaces:\n\ts: {}\n", "3:1", "a tab cannot indent");
    row("tab after spaces", "limen: 1\nspaces:\n  s:\n  \tsky: '#fff'\n", "4:1", "a tab cannot indent");
    row("bad indentation", "limen: 1\nspaces:\n    s: {}\n  t: {}\n", "4:3", "indentation");
    row("duplicate key", boxWith("cut: true, cut: false"), "5:51", "duplicate key 'cut'; it first appears on line 5");
    row("duplicate by case", boxWith("cut: true, Cut: false"), "5:51", "duplicate key 'cut'");
    row("duplicate id", boxWith("") + "  t: {portals: {a: {size: [1, 1]}}}", "6:17",
        "the object on line 5 already has");
    row("conflict", head + "<<<<<<< HEAD\nname: a\n", "3:1", "merge conflict");
    row("quote to the end", head + "name: \"Hut\nspawn: {}\n", "3:7", "quote");
    row("quote to the next", "limen: 1\nname: \"Hut\nspaces:\n  s: {sky: \"#fff\"}\n", "2:7", "quote");
    row("open bracket", withObjects("      a: {shape: box, size: [1, 1, 1}\n"), "5:37", "bracket does not match");
    row("open brace", cleanLevelWith("cut: true}", "cut: true"), "8:8", "a bracket is open since line 7");
    row("comment like a colour", "limen: 1\nspaces: #add later\nx-a: {b: 1\nx-c: 2", "4:4", "never closed");
    row("wrong bracket", head + "x-a: [1}", "3:8", "bracket");
    row("quote within a line", boxWith("material: \"red, group: \"g\""), "5:50", "quote");
    row("tab among objects", cleanLevelWith("      b:", "\tb:"), "8:1", "a tab cannot indent");
    row("tab before a heading", cleanLevelWith("    objects:", "\tobjects:"), "6:1", "a tab cannot indent");
    row("syntax characters in block text", head + "x-a: |\n  \"a [\n  \tb\nname: [a]", "6:7", "must be text");
    row("escape in a path", boxWith("file: \"art\\tree.obj\""), "5:46", "write paths with '/'");
    row("second document", head + "---\nlimen: 1\n", "3:1", "second YAML document");
    row("bare colour in block style", "limen: 1\nspaces:\n  s:\n    sky: #87b5e5\n", "4:10", "write \"#87b5e5\"");
    row("bare colour in flow style", cleanLevelWith("\"#ff0033\"", "#ff0033"), "3:16", "write \"#ff0033\"");
    row("bad colour", portalWith("color: red"), "5:32", "must be a colour");
    row("comma in a vector", boxWith("position: [1,5, 0, 0]"), "5:50", "decimals take a point");
    row("comma in a flow map", boxWith("thickness: 1,5"), "5:53", "decimals take a point");
    row("comma in block style", head + "player:\n  height: 1,5\n", "4:11", "decimals take a point");
    row("NaN", boxWith("position: [0, .nan, 0]"), "5:54", "finite number, not '.nan'");
    row("zero size", withObjects("      a: {shape: box, size: [0, 0, 0]}"), "5:29", "greater than zero");
    row("too far", boxWith("position: [100001, 0, 0]"), "5:50", "from -100000 to 100000 m");
    row("absurd steps", boxWith("steps: 1e9"), "5:47", "from 1 to 1000");
    row("half a step", boxWith("steps: 1.5"), "5:47", "whole number");
    row("mask", portalWith("mask_id: 256"), "5:34", "portal 'p': 'mask_id' must be from 1 to 255");
    row("flag", boxWith("cut: maybe"), "5:45", "true or false");
    row("choice", withObjects("      a: {shape: bxo, size: [1, 1, 1]}"), "5:18", "did you mean 'box'");
    row("no shape", withObjects("      a: {size: [1, 1, 1]}"), "5:7", "'shape' is missing");
    row("no size", withObjects("      a: {shape: box, szie: [1, 1, 1]}"), "5:7", "did you mean 'size'");
    row("list of objects", withObjects("      - {shape: box}"), "5:7", "'objects' must be a map");
    row("unequal sphere diameters", withObjects("      a: {shape: sphere, size: [1, 2, 1]}"), "5:7",
        "three equal diameters");
    row("mesh without a file", withObjects("      a: {shape: mesh}"), "5:7", "needs a 'file'");
    row("cut with a body", boxWith("cut: true, body: {}"), "5:7", "a cut cannot have a 'body'");
    row("no vertices", portalWith("outline: polygon"), "5:7", "at least 3");
    row("bow tie", portalWith("outline: polygon, points: [[0, 0], [.5, .5], [.5, 0], [0, .5]]"), "5:7", "convex");
    row("flat player", head + "player: {height: 0.5}", "3:1", "twice its 'radius'");
    row("nested custom property", boxWith("properties: {k: [1]}"), "5:56", "'k' must be text");
    row("empty id", "limen: 1\nspaces: {'': {}}", "2:10", "cannot be empty");
    row("long key", head + std::string(201, 'k') + ": 1", "3:1", "at most 200 bytes");
    row("map as a key", head + "{a: 1}: 2", "3:1", "a key must be text");
    row("unknown alias", head + "name: *who", "3:7", "names no anchor");
    row("alias cycle", head + "x-a: &a [*a]", "3:10", "cycle");
    row("merged text", head + "<<: word", "3:5", "merges maps");
    row("runaway aliases", runawayAliases(), "14:19", "aliases expand");
    row("deep", head + "x-a: " + std::string(64, '[') + std::string(64, ']'), "3:69", "limit of 64");
    row("runaway nesting", std::string(1 << 20, '['), "1:65", "limit of 64");
    row("Latin-1", head + "name: T\xFCr", "3:8", "not UTF-8");
    row("binary", head + '\0', "3:1", "control character");
    row("columns count characters", head + "player: {x-\xC3\xBC: 1, height: no}", "3:26", "number");
  }
  void anErrorHasItsLocationAndCause() {
    QFETCH(QByteArray, text);
    QFETCH(QString, location);
    QFETCH(QString, cause);
    const auto parsed = readLevel(text.toStdString(), "a.yaml");
    QVERIFY(!parsed);
    const QString message = linesOf(parsed.error());
    QVERIFY2(parsed.error().size() == 1 && message.startsWith("a.yaml:" + location + ": ") && message.contains(cause),
             qPrintable(message));
  }

  void oneRunReportsAllErrorsInFileOrder() {
    const auto parsed = readLevel(withObjects("      a: {shape: blob, size: [1, 0, 1]}\n"
                                              "      a: {}\n"
                                              "      b: {shape: box}\n"
                                              "    groups: {g: {group: h}, h: {group: g}, i: {group: g}}\n"),
                                  "a.yaml");
    QVERIFY(!parsed);
    QStringList found;
    for (const Failure& failure : parsed.error()) found << QString::number(failure.location.line) + failure.id.c_str();
    QCOMPARE(found, QStringList({"5a", "5a", "6", "7b", "8g", "8h"}));
  }

  void escapesAreJoinedOnlyInDoubleQuotes() {
    const std::string pair = "\\ud83d\\ude00";
    const Level level =
        levelOf("limen: 1\nspaces: {}\nname: \"" + pair + "\"\nproperties: {a: '" + pair + "', b: x" + pair + "}");
    QCOMPARE(level.settings.name, "😀");
    QVERIFY(level.settings.properties == (CustomProperties{{"a", pair}, {"b", "x" + pair}}));
  }

  void aSyntaxErrorIsReportedAlone() {
    const ParseReport found = parseLevel(cleanLevelWith("  ", "\t") + "player: {height: no}\n", "a.yaml");
    QCOMPARE(linesOf(found.failures), "a.yaml:3:1: a tab cannot indent YAML; use spaces");
  }

  void aMisspeltKeyGetsAWarningThatSuggestsTheRightOne() {
    const auto parsed = readLevel(boxWith("postion: [1, 2, 3], body: {mas: 1}, x-mine: 1, team: red"), "a.yaml");
    QCOMPARE(linesOf(parsed.value().warnings),
             "a.yaml:5:40: object 'a': unknown key 'postion'; did you mean 'position'?\n"
             "a.yaml:5:67: object 'a': unknown key 'mas' in 'body'; did you mean 'mass'?\n"
             "a.yaml:5:87: object 'a': unknown key 'team'");
  }

  void escapesDecodeToValidUtf8() {
    QCOMPARE(levelOf("limen: 1\nspaces: {}\nname: \"\\_\\xe0\\N\\u20a0\"").settings.name, "\u00a0\u00e0\u0085\u20a0");
  }

  void aLevelWithDanglingReferencesOpens() {
    const Level level = levelOf(portalWith("link: gone, frame_material: lost") + "spawn: {space: nowhere}");
    QCOMPARE(level.portals.find("p")->link, "gone");
    QCOMPARE(readLevel(portalWith(""), "a.yaml")->sourceMap.locationOf({Kind::portal, "p"}), (SourceLocation{5, 7}));
    QCOMPARE(spawnOf(level).space, "s");
  }

  void theFormatOneLevelRoundTrips() {
    const auto parsed = loadLevel(sourcePath("tests/io/yaml/format-1.yaml"));
    QCOMPARE(linesOf(parsed ? parsed->warnings : parsed.error()), "");
    const Level& level = parsed->level;
    QCOMPARE(level.settings.recursion, (Recursion{9, 99, 2.5, AtLimit::color}));
    QCOMPARE(level.settings.player, (PlayerSettings{1.5, 0.25, 1.4, 3, 0.3, 1, 6, 0.9, 1, 20, 5, false}));
    QCOMPARE(level.objects.find("ball")->body(), (Body{2, {1, 0, 0}, 0.3, 0.5}));
    QCOMPARE(level.objects.find("gap")->shape(), Shape::arch);
    QCOMPARE(level.objects.find("hall")->materialOf(Face::left), "moss");
    QCOMPARE(level.portals.find("oval")->space, "cellar");
    QCOMPARE(level.lights.size(), 2U);
    const std::string text = sourceText("tests/io/yaml/format-1.yaml");
    QCOMPARE(formatted(text), QString::fromStdString(text).replace("{type: point}", "{}"));
  }

  void materialAndLightKeysRoundTrip() {
    const std::string text = sourceText("tests/io/yaml/format-1-art.yaml");
    const Level level = levelOf(text);
    QCOMPARE(level.materials.find("wall")->mapping, (UvMapping{{2, 3}, {0.5, 0.25}, 30}));
    QCOMPARE(level.spaces.find("yard")->sun, (Sun{{0xff, 0xcc, 0x99}, 2, -70, 12, false}));
    QCOMPARE(level.spaces.find("yard")->fog, (Fog{{0x40, 0x50, 0x60}, 25, 4, -1}));
    QCOMPARE(level.objects.find("fern")->collision(), Collision::none);
    QCOMPARE(level.lights.inOrder()[0]->type, LightType::spot);
    QCOMPARE(formatted(text), QString::fromStdString(text));
  }

  void reservedMaskIdsRoundTrip() {
    const std::string text = sourceText("tests/io/yaml/format-1-export.yaml");
    QCOMPARE(levelOf(text).settings.reservedMaskIds, (std::vector{1, 128}));
    QCOMPARE(formatted(text), QString::fromStdString(text));
  }

  void effectKeysRoundTrip() {
    const std::string text = sourceText("tests/io/yaml/format-1-effects.yaml");
    const Level level = levelOf(text);
    QCOMPARE(level.portals.find("scroll")->view, (ViewEffects{{0xa0, 0xb0, 0xc0}, 0.4, 0.6, 0.8}));
    QCOMPARE(level.objects.find("mist")->groundFog()->lightMap.path, "light.png");
    QCOMPARE(level.materials.find("water")->motion->weight, MotionWeight::height);
    QVERIFY(readLevel(text, "a.yaml")->warnings.empty());
    QCOMPARE(writeLevel(level), text);
  }

  void intendedProblemsRoundTrip() {
    const std::string text = sourceText("tests/io/yaml/format-1-intended.yaml");
    QCOMPARE(levelOf(text).settings.intendedProblems, "no-spawn");
    QCOMPARE(levelOf(text).materials.find("moss")->intendedProblems, "missing-asset broken-asset");
    QCOMPARE(formatted(text), QString::fromStdString(text));
  }

  void rulesAndWalksRoundTrip() {
    const std::string text = sourceText("tests/io/yaml/format-1-rules.yaml");
    const Level level = levelOf(text);
    const Rule& third = *level.rules.find("third");
    QVERIFY(third.when == (Trigger{Event::cross, "", "door", "", "", Direction::out, Activator::body, "crate", 3}));
    QCOMPARE(third.then.at(1).as<MoveAction>()->offset, glm::dvec3(0, 2, 0));
    QCOMPARE(level.walks.find("stroll")->trail.at(1).seconds, 0.5);
    QCOMPARE(parseWalkInput(level.walks.find("stroll")->input).value().at(0).ticks(), 60);
    QCOMPARE(formatted(text), QString::fromStdString(text));
  }

  void motionKeysRoundTrip() {
    const std::string text = sourceText("tests/io/yaml/format-1-motion.yaml");
    const Level level = levelOf(text);
    QVERIFY(level.objects.find("ferry")->path() == (Path{{{4, 0, 0}, {4, 0, 4}}, PathMode::loop, 2, 1.5, Ease::inOut}));
    QVERIFY(level.objects.find("sign")->hinge() == (Hinge{Axis::x, {-30, 60}, 2}));
    QCOMPARE(level.portals.find("hoop")->parent, "disc");
    QCOMPARE(level.rules.find("show")->then.at(0).as<TurnAction>()->angles, glm::dvec3(0, 90, 0));
    QVERIFY(readLevel(text, "a.yaml")->warnings.empty());
    QCOMPARE(formatted(text), QString::fromStdString(text));
  }

  void wrapMirrorAndGravityKeysRoundTrip() {
    const std::string text = sourceText("tests/io/yaml/format-1-wrap.yaml");
    const Level level = levelOf(text);
    QVERIFY(level.spaces.find("stairs")->wrap == (Wrap{{8, 0, 6}, 3, {0, 2, 0}, OffsetAxis::z}));
    QVERIFY(level.portals.find("glass")->isMirror && level.settings.player.walksOnWalls);
    QVERIFY(level.volumes.find("updraft")->gravity == glm::dvec3(0, 4, 0));
    QCOMPARE(level.rules.find("tilt")->then.at(0).as<GravityAction>()->gravity, glm::dvec3(3, -9, 0));
    QVERIFY(readLevel(text, "a.yaml")->warnings.empty());
    QCOMPARE(formatted(text), QString::fromStdString(text));
  }

  void aWrapPastItsLimitsIsRefusedAtItsLine() {
    for (const std::string wrap : {"{size: [0.1, 0, 0]}", "{size: [-4, 0, 0]}", "{size: [4, 4, 4], repeats: 14}"}) {
      const QString errors = linesOf(readLevel("limen: 1\nspaces:\n  s:\n    wrap: " + wrap, "a.yaml").error());
      QVERIFY2(errors.startsWith("a.yaml:4:") && errors.contains("wrap."), qPrintable(errors));
    }
  }

  void brushKeysRoundTrip() {
    const std::string text = sourceText("tests/io/yaml/format-1-brushes.yaml");
    const Level level = levelOf(text);
    QCOMPARE(level.objects.find("wedge")->vertices().at(3), glm::dvec3(0, 1, 0));
    QCOMPARE(level.objects.find("wedge")->surfaces().at(0).shift, glm::dvec2(0.25, -1));
    QCOMPARE(level.objects.find("hall")->corners().at(3), glm::dvec2(4, 4));
    QVERIFY(!level.objects.find("wedge")->isSolid() && !level.objects.find("gable")->isVisible());
    QVERIFY(readLevel(text, "a.yaml")->warnings.empty());
    QCOMPARE(formatted(text), QString::fromStdString(text));
  }

  void pointsThatMakeNoSolidAreRefused() {
    for (const auto& [keys, cause] : std::map<std::string, const char*>{
             {"shape: brush, vertices: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]", "not in one plane"},
             {"shape: plan, corners: [[0, 0], [2, 2], [2, 0], [0, 2]]", "cross itself"},
             {"shape: prism, corners: [[0, 0], [2, 2]]", "at least 3"}}) {
      const QString errors = linesOf(readLevel(withObjects("      a: {" + keys + "}"), "a.yaml").error());
      QVERIFY2(errors.startsWith("a.yaml:5:") && errors.contains(cause), qPrintable(errors));
    }
  }

  void anActionKeepsTheKeysOfOtherTypesUntilItsTypeChanges() {
    Level level = levelOf("limen: 1\nspaces: {}\nrules: {r: {then: [{portal: door, object: lid, do: show}]}}");
    QVERIFY(QByteArray::fromStdString(writeLevel(level)).contains("{do: show, object: lid, portal: door}"));
    level.rules.edit("r", [](Rule& rule) { setActionType(rule.then[0], ActionType::move); });
    QVERIFY(QByteArray::fromStdString(writeLevel(level)).contains("{do: move, object: lid}"));
  }

  void anErrorInARuleOrAWalkHasItsLocation() {
    const auto errorsIn = [](const std::string& text) {
      return linesOf(readLevel("limen: 1\nspaces: {}\n" + text, "a.yaml").error());
    };
    QCOMPARE(errorsIn("rules:\n  r: {if: laps >}"),
             "a.yaml:4:3: rule 'r': 'if' needs a number at its end, as in: laps >= 2 and not lit");
    QVERIFY(errorsIn("rules:\n  r:\n    then:\n      - {do: opn}").startsWith("a.yaml:6:14: rule 'r'"));
    QVERIFY(errorsIn("rules:\n  r: {then: open}").startsWith("a.yaml:4:13: rule 'r'"));
    QCOMPARE(errorsIn("walks:\n  w: {input: z 1}"),
             "a.yaml:4:3: walk 'w': 'input' has 'z' in step 1, which is not a valid input");
  }

  /// A new key goes into a new format-*.yaml fixture; existing fixtures are never rewritten.
  void theFixturesUseEveryKey() {
    std::vector<Level> levels;
    for (const QFileInfo& file : QDir(sourcePath("tests/io/yaml")).entryInfoList({"format-*.yaml"})) {
      levels.push_back(levelOf(readFile(file.filesystemFilePath()).value()));
    }
    for (std::size_t index = 0; index < kKindCount; ++index) {
      const auto kind = static_cast<Kind>(index);
      for (const Property& property : propertiesOf(kind)) {
        bool isUsed = false;
        const auto checkUse = [&](const Entry& entry) { isUsed |= property.get(entry) != defaultOf(kind, property); };
        for (const Level& level : levels) {
          if (kind == Kind::settings) checkUse(level.settings);
          visitTable(level, kind, [&](const auto& table) { table.forEach(checkUse); });
          if (kind == Kind::action)
            level.rules.forEach([&](const Rule& rule) { std::ranges::for_each(rule.then, checkUse); });
          if (kind == Kind::surface)
            level.objects.forEach([&](const Object& object) { std::ranges::for_each(object.surfaces(), checkUse); });
          if (kind == Kind::field)
            level.entityTypes.forEach([&](const EntityType& type) { std::ranges::for_each(type.fields, checkUse); });
          if (kind == Kind::waypoint)
            level.walks.forEach([&](const Walk& walk) { std::ranges::for_each(walk.trail, checkUse); });
        }
        QVERIFY2(isUsed, (nameOf(kind) + (": " + property.key)).c_str());
      }
    }
  }

  void tooManyEntriesAreRefused() {
    std::string text = "limen: 1\nx-lights: &many\n";
    for (int light = 0; light < 1000; ++light) text += "  l" + std::to_string(light) + ":\n";
    text += "spaces:\n";
    for (int space = 0; space < 200; ++space) text += "  s" + std::to_string(space) + ": {lights: *many}\n";
    QVERIFY(linesOf(readLevel(text, "a.yaml").error()).endsWith("the limit of 200000 entries"));
  }

  void aFileThatCannotBeReadSaysWhy() {
    const QTemporaryDir folder;
    const std::filesystem::path path = folder.filePath("a.yaml").toStdString();
    QVERIFY(linesOf(loadLevel(path).error()).contains("a.yaml:1:1: cannot read the file: No such file"));
    QVERIFY(writeFile(path, ""));
    std::filesystem::resize_file(path, kMaxFileBytes + 1);
    QVERIFY(linesOf(loadLevel(path).error()).endsWith("the limit of 64 MB"));
  }
};

LIMEN_TEST(LevelReaderTest)

}  // namespace limen::test

#include "level_reader_test.moc"
