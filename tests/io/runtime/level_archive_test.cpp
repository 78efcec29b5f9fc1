// The archive from which the web runtime loads a level.
#include "editor/io/runtime/level_archive.h"

#include <QBuffer>
#include <QImage>

#include "editor/engine/level/assets/asset_paths.h"
#include "editor/engine/level/file_layout.h"
#include "editor/engine/scene/still_scene.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/export_folder.h"

namespace limen::test {

class LevelArchiveTest : public QObject {
  Q_OBJECT

  static std::string archiveOf(const Level& level) {
    return writeLevelArchive(level, [](const renderer::Image& image) {
      QBuffer png;
      QImage(&image.pixels[0].r, image.size.x, image.size.y, QImage::Format_RGBA8888).save(&png, "PNG");
      return png.data().toStdString();
    });
  }

  /// Every value but the paths, with the id that it belongs to, in level order.
  static std::vector<std::pair<Id, Value>> valuesOf(const Level& level) {
    std::vector<std::pair<Id, Value>> values;
    const auto add = [&](Kind kind, const Entry& entry) {
      for (const Property& property : propertiesOf(kind)) {
        if (property.type != PropertyType::path) values.emplace_back(entry.id, property.get(entry));
      }
    };
    add(Kind::settings, level.settings);
    for (std::size_t index = 0; index < kKindCount; ++index) {
      const auto kind = static_cast<Kind>(index);
      visitTable(level, kind, [&](const auto& table) {
        for (const Entry* entry : table.inOrder()) visitEntryAndItems(kind, *entry, add);
      });
    }
    return values;
  }

 private slots:
  void everyKeyOfTheFormatSurvives() {
    const QStringList files = QDir(sourcePath("tests/io/yaml")).entryList({"format-*.yaml"});
    QVERIFY(files.size() >= 8);
    for (const QString& file : files) {
      const Level level = loadTestLevel(sourceText("tests/io/yaml/" + file.toStdString()));
      const Level loaded = readLevelArchive(archiveOf(level)).level;
      QVERIFY2(valuesOf(loaded) == valuesOf(level), qPrintable(file));
    }
  }

  void modelsTexturesAndAnimationRenderTheSame() {
    const Level level = loadTestLevel("altar.yaml");
    const auto imageOf = [](const Level& source) {
      RenderFixture fixture(source, renderer::Mode::lit);
      fixture.setCamera({0.3, 1.6, 0.4}, {}, spawnOf(source).space);
      fixture.frame.seconds = 3;
      return fixture.draw();
    };
    QCOMPARE(differences(imageOf(readLevelArchive(archiveOf(level)).level), imageOf(level)), 0);
  }

  void theDesignersNotesAndFoldersStayOut() {
    const std::string archive = archiveOf(loadTestLevel(R"(limen: 1
# secret comment
x-secret: 1
materials: {paint: {texture: /home/secret/paint.png, properties: {todo: secret}}}
spaces: {here: {objects: {statue: {shape: mesh, file: secret/statue.obj, texture_folder: secret}}}})"));
    QVERIFY(archive.find("statue") != std::string::npos);
    QCOMPARE(archive.find("secret"), std::string::npos);
  }
};

LIMEN_TEST(LevelArchiveTest)

}  // namespace limen::test

#include "level_archive_test.moc"
