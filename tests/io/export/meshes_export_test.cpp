// Reads exported geometry back with the model importer.
#include "editor/engine/geometry/model_geometry.h"
#include "tests/support/entry_factories.h"
#include "tests/support/export_folder.h"
#include "tests/support/model_files.h"
#include "tests/support/suite.h"

namespace limen::test {

class MeshesExportTest : public QObject {
  Q_OBJECT

  struct Measurements {
    double area = 0;
    Aabb bounds;
  };

  static Measurements measure(const Level& level, const std::string& name = "out.glb", bool cutsHoles = false) {
    const ExportFolder folder;
    folder.exportTo(level, name, cutsHoles);
    const Object object = meshFrom(folder / name);
    if (!modelOf(object)) throw std::runtime_error(name + " cannot be read back");
    Measurements measured;
    for (std::uint32_t index = 0; index < modelOf(object)->mesh()->indices.size() / 3; ++index) {
      const Polygon triangle = triangleOf(object, index);
      if (!triangle.vertices.empty()) measured.area += areaOf(triangle);
      for (const glm::dvec3& vertex : triangle.vertices) measured.bounds.include(vertex);
    }
    return measured;
  }

 private slots:
  void eachFormatHasTheSameGeometryInMetres() {
    const Object rotated = withYaw(makeObject("turned", Shape::box, {5, 1, -3}, {4, 2, 1}), 90);
    for (const char* name : {"out.glb", "out.gltf", "out.obj", "out.fbx"}) {
      const Measurements measured = measure(levelWith({rotated}), name);
      COMPARE_NEAR(measured.area, 28, 1e-4);
      COMPARE_NEAR(measured.bounds.min, glm::dvec3(4.5, 0, -5), 1e-5);
      COMPARE_NEAR(measured.bounds.max, glm::dvec3(5.5, 2, -1), 1e-5);
    }
  }

  void cutsAreApplied() {
    const Object hole = asCut(makeObject("hole", Shape::box, {}, {1, 1, 3}));
    COMPARE_NEAR(measure(levelWith({makeObject("wall", Shape::box, {}, {4, 4, 1}), hole})).area, 48 - 2 + 4, 1e-4);
  }

  void occludedFacesAreDroppedUnlessPlayCanExposeThem() {
    const Object floor = makeObject("floor", Shape::box, {0, -0.5, 0}, {4, 1, 4});
    Object crate = makeObject("crate", Shape::box, {0, 0.5, 0}, {1, 1, 1});
    COMPARE_NEAR(measure(levelWith({floor, crate})).area, 48 + 5, 1e-4);
    Object trapdoor = floor;
    trapdoor.absent = true;
    COMPARE_NEAR(measure(levelWith({trapdoor, crate})).area, 48 + 6, 1e-4);
    crate.edit().body = Body();
    COMPARE_NEAR(measure(levelWith({floor, crate})).area, 48 + 6, 1e-4);
  }

  void holesAreCutOnlyWhenAskedFor() {
    const Level level =
        levelWith({makeObject("wall", Shape::box, {0, 0, -0.1}, {4, 4, 0.2})},
                  {makePortal("in", {}, {}, {1, 2}, "out"), makePortal("out", {9, 0, 0}, {}, {1, 2}, "in")});
    COMPARE_NEAR(measure(level).area, 35.2, 1e-4);
    COMPARE_NEAR(measure(level, "out.glb", true).area, 35.2 - 2 * 2 + 6 * 0.2, 1e-4);
  }

  void aModelKeepsItsShapeAndPosition() {
    const AssetFolder art;
    Object model = art.mesh("box.obj", boxObj({0, 0, 0}, {1, 2, 3}));
    model.position = {10, 0, 0};
    const Measurements measured = measure(levelWith({model}));
    COMPARE_NEAR(measured.area, 22, 1e-4);
    COMPARE_NEAR(measured.bounds.max, glm::dvec3(11, 2, 3), 1e-5);
  }

  void theGltfHoldsLightsBodiesTexturesAndPortals() {
    const ExportFolder folder;
    folder.exportTo(loadTestLevel("corridor.yaml"), "out.gltf");
    QCOMPARE(folder.contents().size(), 1U);
    const QJsonValue gltf = folder.json("out.gltf");
    const QJsonValue spot = entryWithId(gltf["nodes"], "picture-light");
    const QJsonValue light = gltf["extensions"]["KHR_lights_punctual"]["lights"]
                                 [spot["extensions"]["KHR_lights_punctual"]["light"].toInt(-1)];
    COMPARE_NEAR(light["spot"]["outerConeAngle"].toDouble(), glm::radians(27.5), 1e-9);
    const QJsonValue ball = entryWithId(gltf["nodes"], "ball");
    QCOMPARE(ball["extensions"]["OMI_physics_body"]["motion"]["mass"], 3);
    const QJsonValue collider =
        gltf["nodes"][ball["children"][1].toInt()]["extensions"]["OMI_physics_body"]["collider"];
    QCOMPARE(gltf["extensions"]["OMI_physics_shape"]["shapes"][collider["shape"].toInt(-1)]["sphere"]["radius"], 0.25);
    QCOMPARE(gltf["images"].toArray().size(), 3);
    const QJsonValue portal = entryWithId(gltf["nodes"], "north-end")["extras"];
    QCOMPARE(portal["link"], "south-end");
    QCOMPARE(portal["max_depth"], 14);
    QCOMPARE(portal["warp"][14], 12);
  }
};

LIMEN_TEST(MeshesExportTest)

}  // namespace limen::test

#include "meshes_export_test.moc"
