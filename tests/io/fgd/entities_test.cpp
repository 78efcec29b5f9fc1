// Entity types from FGD and YAML files, and entities in checks, exports and imported maps.
#include <QJsonArray>
#include <QJsonDocument>

#include "editor/checks/problems.h"
#include "editor/engine/level/entity_values.h"
#include "editor/io/fgd/fgd_file.h"
#include "editor/io/import/map_import.h"
#include "tests/support/export_folder.h"
#include "tests/support/levels.h"
#include "tests/support/prefab_levels.h"
#include "tests/support/suite.h"

namespace limen::test {
namespace {

Level guardedLevelIn(const ExportFolder& folder) {
  folder.write("game.fgd", sourceText("tests/io/fgd/game.fgd"));
  folder.write("level.yaml", R"(limen: 1
entity_file: game.fgd
spaces:
  here:
    objects: {floor: {shape: box, size: [9, 1, 9]}}
    entities:
      bob: {type: monster_guard, position: [1, 2, 3], rotation: [0, 90, 0], properties: {target: post, deaf: true, mood: 0, glance: [1, 2, 3], greeting: 12}}
      post: {type: path_corner, position: [4, 1, 0], rotation: [20, 30, 0]}
      lava: {type: trigger_hurt, position: [0, 1, 0], size: [2, 1, 4], properties: {damage: 9}}
)");
  return loadLevel(folder / "level.yaml").value().level;
}

}  // namespace

class EntitiesTest : public QObject {
  Q_OBJECT

 private slots:
  void classesInheritTypedFields() {
    const Table<EntityType> types = parseFgd(sourceText("tests/io/fgd/game.fgd"), "game.fgd").value();
    QCOMPARE(types.size(), 3U);
    const EntityType& guard = *types.find("monster_guard");
    QCOMPARE(guard.size, glm::dvec3(1, 2, 1));
    QCOMPARE(guard.centre, glm::dvec3(0, 0.25, 0));
    QCOMPARE(guard.color, (Color{255, 0, 0}));
    QStringList fields;
    for (const EntityField& field : guard.fields)
      fields << QString::fromStdString(field.name + '=' + fieldText(valueOf({}, field)));
    QCOMPARE(fields.join(','),
             "target=,health=250,deaf=false,flies_about=true,mood=1,tint=#ff8000,speed=0,glance=0 0 1,greeting=Halt");
    QVERIFY(types.find("trigger_hurt")->isVolume);
  }

  void aBadFileGetsItsPlaceAndCause() {
    const auto failureOf = [](const char* text) { return describe(parseFgd(text, "a.fgd").error()); };
    QCOMPARE(failureOf("@PointClass = a [\n  b(string : \"B\"\n]"), "a.fgd:2:12: expected ')', not ':'");
    QCOMPARE(failureOf("@PointClass base(Z) = a []"), "a.fgd:1:18: the base class 'Z' is not defined above");
    QCOMPARE(failureOf("@PointClass = a : \"open []"), "a.fgd:1:19: this string has no closing quote");
    QVERIFY(failureOf("@include \"missing.fgd\"").starts_with("a.fgd:1:10: cannot include"));
  }

  void noPrefixOfAFileCrashesTheReader() {
    const std::string text = sourceText("tests/io/fgd/game.fgd");
    for (std::size_t length = 0; length < text.size(); ++length) {
      const auto types = parseFgd(text.substr(0, length), "a.fgd");
      QVERIFY(types || types.error().location.line > 0);
    }
  }

  void aYamlFileDefinesTypesAndValuesAreChecked() {
    const ExportFolder folder;
    folder.write("types.yaml",
                 "entity_types:\n  coin: {fields: [{name: worth, type: integer, range: [1, 9]}, {name: next, type: "
                 "reference}]}\n");
    folder.write("level.yaml",
                 "limen: 1\nentity_file: types.yaml\nspaces: {s: {entities: {\n"
                 "a: {type: coin, properties: {worth: 12}}, b: {type: coin, properties: {next: z}},\n"
                 "c: {type: coin, properties: {wroth: 1, next: a}}, d: {type: gem}}}}\n");
    QStringList codes;
    for (const Problem& problem : checkLevel(loadLevel(folder / "level.yaml").value().level)) {
      if (problem.ref.kind == Kind::entity) codes << QString::fromStdString(problem.code + ' ' + problem.id);
    }
    QCOMPARE(codes.join("; "), "invalid-value a; missing-target b; unknown-field c; missing-entity-type d");
  }

  void exportsHaveTrueTypes() {
    const ExportFolder folder;
    const Level level = guardedLevelIn(folder);
    folder.exportTo(level, "level.json");
    folder.exportTo(level, "level.gltf");
    const QJsonObject values = entryWithId(folder.json("level.json")["entities"], "bob")["properties"].toObject();
    QCOMPARE(QJsonDocument(values).toJson(QJsonDocument::Compact),
             QByteArray("{'deaf':true,'flies_about':true,'glance':[1,2,3],'greeting':'12','health':250,'mood':0,'speed'"
                        ":0,'target':'post','tint':'#ff8000'}")
                 .replace('\'', '"'));
    const QJsonObject node = entryWithId(folder.json("level.gltf")["nodes"], "bob");
    QCOMPARE(vectorOf(node["translation"]), glm::dvec3(1, 2, 3));
    QCOMPARE(node["extras"]["properties"]["deaf"], true);
    QCOMPARE(node["extras"]["properties"]["health"], 250);
  }

  void aMapCarriesEntitiesBothWays() {
    const ExportFolder folder;
    const Level level = guardedLevelIn(folder);
    folder.exportTo(level, "level.map");
    const QString map = QString::fromStdString(folder.read("level.map"));
    QVERIFY(map.contains("\"spawnflags\" \"5\"") && map.contains("\"targetname\" \"post\"") &&
            map.contains("\"angle\" \"180\""));
    const Level imported =
        importMapFile(
            {.map = folder / "level.map", .levelFile = folder / "back.yaml", .entityFile = folder / "game.fgd"})
            .value()
            .level;
    QCOMPARE(loadLevel(folder / "back.yaml").value().level.entityTypes.size(), 3U);
    for (const Entity* entity : level.entities.inOrder()) {
      const Entity& back = *imported.entities.find(entity->id);
      QCOMPARE(std::tie(back.type, back.position, back.rotation, back.size),
               std::tie(entity->type, entity->position, entity->rotation, entity->size));
      for (const EntityField& field : fieldsOf(level, *entity)) QCOMPARE(valueOf(back, field), valueOf(*entity, field));
    }
  }
};

LIMEN_TEST(EntitiesTest)

}  // namespace limen::test

#include "entities_test.moc"
