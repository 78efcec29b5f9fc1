// Quake maps, in and out.
#include "editor/io/import/map_import.h"

#include <QImage>
#include <QtEndian>

#include "editor/edits/brushes/face_edits.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/io/import/wad_file.h"
#include "editor/io/models/asset_binding.h"
#include "tests/io/yaml/level_text_helpers.h"
#include "tests/support/export_folder.h"
#include "tests/support/levels.h"
#include "tests/support/model_files.h"
#include "tests/support/play_fixture.h"

namespace limen::test {
namespace {

/// A WAD with one texture of 16 by 8 pixels, all of colour 251. That is red in Quake's palette, and blue in a WAD3.
std::string wadWith(std::string name, bool isWad3 = false) {
  const auto integers = [](std::initializer_list<std::size_t> numbers) {
    std::string bytes(4 * numbers.size(), '\0');
    for (std::size_t index = 0; index < numbers.size(); ++index)
      qToLittleEndian(static_cast<quint32>(numbers.begin()[index]), &bytes[4 * index]);
    return bytes;
  };
  name.resize(16);
  std::string lump = name + integers({16, 8, 40, 168, 200, 208}) + std::string(170, '\xfb');
  if (isWad3) lump += std::string(2 + 3 * 251 + 2, '\0') + '\xff' + std::string(12, '\0');
  return (isWad3 ? "WAD3" : "WAD2") + integers({1, 12 + lump.size()}) + lump +
         integers({12, lump.size(), lump.size(), std::size_t{isWad3 ? u'C' : u'D'}}) + name;
}

}  // namespace

class MapImportTest : public QObject {
  Q_OBJECT

  std::optional<ExportFolder> folder_;
  std::string yard_ = sourceText("tests/io/import/yard.map");

  Result<ImportedMap> tryImport(const std::string& text, const std::string& name = "yard") const {
    folder_->write(name + ".map", text);
    return importMapFile({*folder_ / (name + ".map"), *folder_ / (name + ".yaml")});
  }
  Level imported(const std::string& text, const std::string& name = "yard") const {
    if (const Result<ImportedMap> result = tryImport(text, name); !result)
      throw std::runtime_error(describe(result.error()));
    return withAssetsLoaded(levelOf(folder_->read(name + ".yaml")), *folder_ / (name + ".yaml"));
  }
  Level exportedAndImported(const Level& level) const {
    folder_->exportTo(level, "out.map");
    return imported(folder_->read("out.map"), "again");
  }
  /// Where a point of the map lies on the texture of an object's top face, in repeats.
  static glm::dvec2 uvOnTop(const Level& level, const Id& id, const glm::dvec3& mapPoint) {
    const FaceRef top =
        std::ranges::max(facesOf(*level.objects.find(id)), {}, [](const FaceRef& face) { return face.plane.normal.y; });
    return followedBy(mappingInSpaceOf(level, top), matrixOf(level.materials.find(materialOf(level, top))->mapping))
        .at(glm::dvec3(mapPoint.x, mapPoint.z, -mapPoint.y) / 32.0);
  }
  static void verifyAlignment(const Level& level) {
    // Standard: turned by 90°, u runs along +Y and v along +X. The texture has 16 by 8 pixels.
    COMPARE_NEAR(uvOnTop(level, "brush-1", {10, 20, 0}), glm::dvec2((20 / 2.0 + 8) / 16, (10 / 0.5 + 4) / 8), 1e-5);
    // Valve 220, with 2 by 2 pixels.
    COMPARE_NEAR(uvOnTop(level, "brush-5", {100, 110, 32}), glm::dvec2((148 / 0.5 + 5) / 2, (14 / 2.0 - 7) / 2), 1e-4);
  }

 private slots:
  void init() {
    folder_.emplace();
    folder_->write("yard.wad", wadWith("STONE"));
    std::filesystem::create_directories(*folder_ / "textures/base");
    QImage tile(2, 2, QImage::Format_RGB32);
    tile.fill(Qt::green);
    QVERIFY(tile.save(QString::fromStdString((*folder_ / "textures/base/Tile.png").string())));
  }

  void brushesKeepTheirPlacesAndTheirTexturesAlignment() {
    const Level level = imported(yard_);
    QCOMPARE(level.objects.size(), 6U);
    COMPARE_NEAR(boundsOf(*level.objects.find("brush-5")).min, glm::dvec3(3, 0, -5), 1e-9);
    COMPARE_NEAR(boundsOf(*level.objects.find("brush-5")).max, glm::dvec3(4, 1, -3), 1e-9);
    verifyAlignment(level);
    QCOMPARE(QImage::fromData(QByteArray::fromStdString(folder_->read("yard-textures/stone.png"))).pixelColor(3, 3),
             QColor(Qt::red));
  }

  void entitiesBecomeGroupsLightsAndVolumesWithTheirKeys() {
    const Level level = imported(yard_);
    QCOMPARE(level.settings.name, "Yard");
    QCOMPARE(level.objects.find("brush-5")->group, "Shrine");
    QCOMPARE(level.groups.find("Shrine")->group, "Props");
    const Light& light = *level.lights.inOrder().at(0);
    QVERIFY(light.group == "Shrine" && light.color == Color({255, 128, 0}) && light.range == 10);
    QVERIFY(level.groups.find("gate")->properties.back() == CustomProperties::value_type("speed", "200"));
    QCOMPARE(level.volumes.find("trigger_once")->size, glm::dvec3(2, 1, 1));
    QVERIFY(level.volumes.find("item_health")->properties.back() == CustomProperties::value_type("spawnflags", "2"));
  }

  void clipSkyAndWaterMeanWhatTheyMeanInQuake() {
    const Level level = imported(yard_);
    QVERIFY(!level.objects.find("brush-2")->isVisible());
    QCOMPARE(std::ranges::count(level.objects.find("brush-3")->surfaces(), false, &SurfaceStyle::isDrawn), 5);
    const Spawn spawn = spawnOf(level);
    COMPARE_NEAR(PlayFixture(level, spawn.position, spawn.rotation, spawn.space).walk(3).player().position,
                 glm::dvec3(1, 0, -2 + level.settings.player.radius), 0.02);
    COMPARE_NEAR(PlayFixture(level, {5, 1, 1}, {}, spawn.space).wait(1).player().position.y, 0, 0.01);
  }

  void aMissingTextureIsAWarningAndWhatIsLeftOutIsCounted() {
    const std::string flat = "{\n( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1\n}\n{\npatchDef2\n{\n}\n}\n";
    const ImportedMap result = tryImport(replaced(yard_, "\"4\"\n", QString::fromStdString("\"4\"\n" + flat))).value();
    QVERIFY(QString::fromStdString(result.warnings.at(0)).contains("'a'"));
    QVERIFY(result.notes.at(0).starts_with("Brushes that enclose no volume") && result.notes[0].ends_with(" 1."));
    QVERIFY(result.notes.at(1).starts_with("Patches") && result.notes[1].ends_with(" 1."));
    QCOMPARE(result.level.objects.size(), 6U);
  }

  void aBadMapGetsItsLineAndCauseAndWritesNothing() {
    const Failure failure = tryImport(replaced(yard_, "8 4 90", "8 four 90")).error();
    QVERIFY2(QString::fromStdString(describe(failure)).contains(QRegularExpression("yard.map:8:\\d+: .*number.*four")),
             describe(failure).c_str());
    QVERIFY(!tryImport(yard_.substr(0, 400)) && !tryImport(""));
    QVERIFY(!std::filesystem::exists(*folder_ / "yard.yaml"));
  }

  void aWad3HasItsOwnPaletteAndADamagedWadGivesNoImage() {
    const std::string wad = wadWith("stone", true);
    QCOMPARE(WadFile::parse(wad)->texture("stone").pixelColor(15, 7), QColor(Qt::blue));
    QVERIFY(!WadFile::parse(wad.substr(0, wad.size() - 1)));
    QVERIFY(WadFile::parse(std::string(wad).replace(12 + 16, 2, "\xff\x0f"))->texture("stone").isNull());
  }

  void anExportedMapImportsAsItWas() {
    const Level level = imported(yard_);
    const Level again = exportedAndImported(level);
    QVERIFY(QString::fromStdString(folder_->read("out.map")).contains("\"classname\" \"func_door\""));
    verifyAlignment(again);
    for (const Object* object : level.objects.inOrder()) {
      const Object& other = *again.objects.find(object->id);
      QVERIFY(other.vertices() == object->vertices() && other.position == object->position &&
              other.group == object->group);
      QVERIFY(other.isSolid() == object->isSolid() && other.isVisible() == object->isVisible());
    }
    QVERIFY(*again.volumes.find("trigger_once") == *level.volumes.find("trigger_once"));
    QVERIFY(spawnOf(again) == spawnOf(level));
  }

  void aMaterialNamedLikeAQuakeTextureStaysSolidAndDrawn() {
    for (const char* name : {"sky-blue", "origin"}) {
      const Level again = exportedAndImported(levelOf(replaced(kShedLevel, "red", name)));
      again.objects.forEach([](const Object& object) { QVERIFY(object.isSolid() && object.isVisible()); });
    }
  }

  void theKeysOfTheStartAndOfGroupsComeBackFromAnExport() {
    const std::string text = replaced(replaced(yard_, "\"angle\"", "\"targetname\" \"home\"\n\"angle\""),
                                      "\"_tb_name\" \"Shrine\"", "\"_tb_name\" \"Shrine\"\n\"_phong\" \"1\"");
    folder_->exportTo(imported(text), "out.map");
    const QString map = QString::fromStdString(folder_->read("out.map"));
    for (const char* part : {"\"home\"", "_phong", "info_player_start"}) QCOMPARE(map.count(part), 1);
  }

  void theLevelsSettingsComeBackFromAnExport() {
    Level level = levelOf(kShedLevel);
    QVERIFY(!exportedAndImported(level).settings.gun);
    level.settings.player.height = 2.2;
    level.settings.player.walksOnWalls = true;
    level.settings.gun.emplace();
    level.settings.recursion.atLimit = AtLimit::feedback;
    const Settings again = exportedAndImported(level).settings;
    QVERIFY(again.player == level.settings.player);
    QVERIFY(again.gun == level.settings.gun);
    QVERIFY(again.recursion == level.settings.recursion);
  }

  void portalsAndSpacesComeBackFromAnExport() {
    const Level level = levelOf(kShedLevel);
    const Level again = exportedAndImported(level);
    for (const Portal* portal : level.portals.inOrder()) QVERIFY(*again.portals.find(portal->id) == *portal);
    const PlayerState player = PlayFixture(again, {0, 0, 4}, {}, "yard").walk(1.5).player();
    QCOMPARE(player.space, "hall");
    COMPARE_NEAR(player.position, PlayFixture(level, {0, 0, 4}, {}, "yard").walk(1.5).player().position, 1e-3);
  }
};

LIMEN_TEST(MapImportTest)

}  // namespace limen::test

#include "map_import_test.moc"
