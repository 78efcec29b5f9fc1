#include <QProcess>
#include <glm/gtc/type_ptr.hpp>

#include "editor/checks/problems.h"
#include "editor/engine/geometry/geometry.h"
#include "tests/support/entry_factories.h"
#include "tests/support/export_folder.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace limen::test {

class JsonExportTest : public QObject {
  Q_OBJECT

  static QJsonObject dataOf(const std::string& level) {
    const ExportFolder folder;
    folder.exportTo(loadTestLevel(level), "out.json");
    return folder.json("out.json");
  }

  static glm::dquat orientationOf(const QJsonValue& entry) {
    return {entry["orientation"][3].toDouble(), vectorOf(entry["orientation"])};
  }

 private slots:
  void anAbsentCutLeavesItsWallWhole() {
    Object door = asCut(makeObject("door", Shape::box, {0, 1, 0}, {1, 2, 1}));
    door.absent = true;
    const ExportFolder folder;
    const QString notes =
        folder.exportTo(levelWith({makeObject("wall", Shape::box, {0, 2, 0}, {6, 4, 0.5}), door}), "out.json");
    QCOMPARE(entryWithId(folder.json("out.json")["objects"], "wall")["colliders"].toArray().size(), 1);
    QVERIFY2(notes.contains("Holes that change"), qPrintable(notes));
  }

  void eachPortalOfARowGetsOnePlugOfTheWall() {
    constexpr int kPortals = 40;
    Level level = levelWith({makeObject("wall", Shape::box, {kPortals, 2, -0.25}, {2 * kPortals + 4, 4, 0.5})});
    for (int index = 0; index < kPortals; ++index)
      level.portals.put(makePortal(std::to_string(index), {2 * index, 1.5, 0}, {}, {1, 2}, std::to_string(index ^ 1)));
    const ExportFolder folder;
    folder.exportTo(level, "out.json");
    const QJsonArray colliders = entryWithId(folder.json("out.json")["objects"], "wall")["colliders"].toArray();
    double total = 0;
    QSet<QString> plugged;
    for (const QJsonValue collider : colliders) {
      const glm::dvec3 size = vectorOf(collider["size"]);
      total += size.x * size.y * size.z;
      if (collider["plugs"].toArray().isEmpty()) continue;
      COMPARE_NEAR(vectorOf(collider["size"]), glm::dvec3(1, 2, 0.5), 1e-6);
      plugged << collider["plugs"][0].toString();
    }
    QCOMPARE(plugged.size(), kPortals);
    COMPARE_NEAR(total, (2 * kPortals + 4) * 2.0, 1e-4);
    QVERIFY(colliders.size() <= 4 * kPortals + 1);
  }

  void everySampleAndEveryKeyFitsTheSchema() {
    const ExportFolder folder;
    QStringList arguments{"-m", "jsonschema"};
    for (const std::string name :
         {"hut.yaml", "corridor.yaml", "fling.yaml", "relativity.yaml", "behind-you.yaml", "gun-and-fling.yaml",
          "altar.yaml", "../tests/io/yaml/format-1-effects.yaml", "../tests/io/yaml/format-1-rules.yaml",
          "../tests/io/yaml/format-1.yaml", "../tests/io/yaml/format-1-brushes.yaml",
          "../tests/io/yaml/format-1-export.yaml", "../tests/io/yaml/format-1-wrap.yaml", "lamplighter.yaml"}) {
      const std::string file = std::to_string(arguments.size()) + ".json";
      folder.exportTo(loadTestLevel(name), file);
      arguments << "-i" << (folder / file).c_str();
    }
    const QString schema = sourcePath("resources/export.schema.json").c_str();
    QCOMPARE(QProcess::execute("/usr/bin/python3", arguments << schema), 0);
    folder.write("bad.json", QString::fromStdString(folder.read("2.json")).replace("\"warp\"", "\"x\"").toStdString());
    QProcess refusal;
    refusal.start("/usr/bin/python3", {"-m", "jsonschema", "-i", (folder / "bad.json").c_str(), schema});
    QVERIFY(refusal.waitForFinished() && refusal.readAllStandardError().contains("'warp' is a required property"));
  }

  /// Recomputed as docs/importers.md tells an importer to: from the portals' poses, and from the exported matrix.
  void theAnswersFollowFromThePortals() {
    int answered = 0;
    for (const char* name : {"shrinking-tunnel", "wall-walk", "relativity.yaml"}) {
      const QJsonValue portals = dataOf(name)["portals"];
      for (const QJsonValue portal : portals.toArray()) {
        const QJsonValue exit = entryWithId(portals, portal["link"].toString());
        const double scale = exit["size"][1].toDouble() / portal["size"][1].toDouble();
        const glm::dquat rotation =
            orientationOf(exit) * glm::dquat(0, 0, 1, 0) * glm::conjugate(orientationOf(portal));
        glm::dmat4 warp;
        for (int index = 0; index < 16; ++index) glm::value_ptr(warp)[index] = portal["warp"][index].toDouble();
        for (const QJsonValue answer : portal["answers"].toArray()) {
          const QJsonValue in = answer["in"];
          const QJsonValue out = answer["out"];
          const glm::dvec3 from = vectorOf(in["position"]);
          COMPARE_NEAR(vectorOf(out["position"]),
                       vectorOf(exit["position"]) + rotation * (from - vectorOf(portal["position"])) * scale, 1e-8);
          COMPARE_NEAR(vectorOf(out["position"]), glm::dvec3(warp * glm::dvec4(from, 1)), 1e-8);
          COMPARE_NEAR(vectorOf(out["velocity"]), rotation * vectorOf(in["velocity"]) * scale, 1e-8);
          COMPARE_NEAR(vectorOf(out["angular_velocity"]), rotation * vectorOf(in["angular_velocity"]), 1e-8);
          COMPARE_NEAR(std::abs(glm::dot(orientationOf(out), rotation * orientationOf(in))), 1, 1e-9);
          COMPARE_NEAR(out["scale"].toDouble(), in["scale"].toDouble() * scale, 1e-9);
          ++answered;
        }
      }
    }
    QVERIFY(answered > 40);
  }

  void wrapMirrorsAndGravityAreCarriedAsData() {
    const QJsonValue data = dataOf("../tests/io/yaml/format-1-wrap.yaml");
    const QJsonValue periods = data["spaces"][0]["wrap"]["periods"];
    QCOMPARE(vectorOf(periods[0]), glm::dvec3(8, 0, 0));
    QCOMPARE(vectorOf(periods[1]), glm::dvec3(0));
    QCOMPARE(vectorOf(periods[2]), glm::dvec3(0, 2, 6));
    const QJsonValue mirror = data["portals"][0];
    glm::dmat4 reflection;
    for (int index = 0; index < 16; ++index) glm::value_ptr(reflection)[index] = mirror["reflection"][index].toDouble();
    const glm::dvec3 centre = vectorOf(mirror["position"]);
    COMPARE_NEAR(glm::dvec3(reflection * glm::dvec4(centre + glm::dvec3(1, 2, 3), 1)), centre + glm::dvec3(1, 2, -3),
                 1e-9);
    QCOMPARE(vectorOf(data["volumes"][0]["gravity"]), glm::dvec3(0, 4, 0));
    QCOMPARE(vectorOf(data["rules"][0]["then"][0]["gravity"]), glm::dvec3(3, -9, 0));
    QVERIFY(data["player"]["wall_walk"].toBool());
  }

  void spacesDoNotOverlap() {
    const Level level = loadTestLevel("relativity.yaml");
    const Geometry geometry(level);
    std::vector<Aabb> taken;
    for (const QJsonValue space : dataOf("relativity.yaml")["spaces"].toArray()) {
      const Aabb bounds = geometry.boundsOf(space["id"].toString().toStdString());
      const Aabb placed =
          Aabb{bounds.min + vectorOf(space["position"]), bounds.max + vectorOf(space["position"])}.grown(49);
      for (const Aabb& other : taken) QVERIFY(!other.overlaps(placed));
      taken.push_back(placed);
    }
    QCOMPARE(taken.size(), level.spaces.size());
  }

  void theWallBehindAPortalIsAPlugAndTheRestStaysSolid() {
    double plugged = 0;
    double solid = 0;
    for (const QJsonValue collider : entryWithId(dataOf(kShedLevel)["objects"], "shed")["colliders"].toArray()) {
      const glm::dvec3 size = vectorOf(collider["size"]);
      (collider["plugs"] == QJsonArray{"door"} ? plugged : solid) += size.x * size.y * size.z;
    }
    COMPARE_NEAR(plugged, 2 * 2.5 * 2, 1e-6);
    COMPARE_NEAR(solid, 3 * 3 * 2 - plugged, 1e-6);
  }

  void aPortalThatOnlyARuleLinksHasAPlugToo() {
    const std::string unlinked = QString(kShedLevel).remove(", link: way-out").remove(", link: door").toStdString();
    const auto hasPlug = [](const std::string& level) {
      const QJsonArray colliders = entryWithId(dataOf(level)["objects"], "shed")["colliders"].toArray();
      return std::ranges::any_of(colliders, [](const QJsonValue& one) { return one["plugs"] == QJsonArray{"door"}; });
    };
    QVERIFY(!hasPlug(unlinked));
    QVERIFY(hasPlug(unlinked + "rules:\n  open: {then: [{do: relink, portal: door, to: way-out}]}\n"));
  }

  void reservedMaskIdsAreNeverAssigned() {
    const QJsonObject data = dataOf(replaced(kShedLevel, "name: Shed", "reserved_mask_ids: [1, 2, 4]"));
    QCOMPARE(data["reserved_mask_ids"], (QJsonArray{1, 2, 4}));
    QCOMPARE(entryWithId(data["portals"], "door")["mask_id"], 3);
  }

  void aReservedMaskIdThatWasChosenIsKeptWithAWarning() {
    const Level level = loadTestLevel(replaced(kShedLevel, "link: way-out}", "link: way-out, mask_id: 7}") +
                                      "reserved_mask_ids: [7]\n");
    QCOMPARE(checkLevel(level).at(0).code, "reserved-mask-id");
    const ExportFolder folder;
    QVERIFY(folder.exportTo(level, "out.json").contains("has mask ID 7, which is reserved"));
    QCOMPARE(entryWithId(folder.json("out.json")["portals"], "door")["mask_id"], 7);
  }

  void idsAndPropertiesKeepTheirText() {
    const QJsonObject data = dataOf(hostileLevel());
    QCOMPARE(data["properties"]["</script>"], "a\"b");
    const QJsonValue portal = entryWithId(data["portals"], "</script>");
    QCOMPARE(portal["link"], "a\"b");
    QCOMPARE(portal["space"], "../x");
    QCOMPARE(portal["properties"]["key"], "<!--");
  }

  void effectsAreExportedAsDataOrReportedAsLost() {
    const ExportFolder folder;
    const Level altar = loadTestLevel("altar.yaml");
    QVERIFY(folder.exportTo(altar, "altar.json").contains("Its effects are data"));
    const QJsonObject data = folder.json("altar.json");
    QCOMPARE(data["recursion"]["feedback"], true);
    QCOMPARE(entryWithId(data["portals"], "ring")["view"].toObject()["ripple"], 0.5);
    QCOMPARE(entryWithId(data["objects"], "ghosts")["emitter"].toObject()["count"], 9);
    const QString notes = folder.exportTo(altar, "project");
    for (const char* lost : {"feedback", "bloom"}) QVERIFY2(notes.contains(lost), lost);
  }
};

LIMEN_TEST(JsonExportTest)

}  // namespace limen::test

#include "json_export_test.moc"
