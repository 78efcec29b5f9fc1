// Importing the features that real art kits and glTF tools write.

#include <QImage>
#include <QProcess>

#include "editor/checks/problems.h"
#include "editor/edits/asset_edits.h"
#include "editor/engine/geometry/model_geometry.h"
#include "tests/io/models/gltf_writer.h"
#include "tests/io/models/model_texts.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/export_folder.h"

namespace limen::test {

class ModelFeaturesTest : public QObject {
  Q_OBJECT

  AssetFolder art_;

  /// Its accessor 0 is the triangle (0 0 0) (1 0 0) (0 1 0).
  static GltfWriter triangle() { return GltfWriter().add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }
  static QString meshWith(const QString& attributes, const QString& more = "") {
    return R"("meshes": [{"primitives": [{"material": 0, "attributes": {"POSITION": 0)" + attributes + "}" + more +
           "}]}]";
  }
  static const renderer::Mesh& meshIn(const Object& object) {
    if (!modelOf(object)) throw std::runtime_error(object.file().asset->errors.at(0));
    return *modelOf(object)->mesh();
  }
  static glm::dvec2 uvAt(const Object& object, const glm::dvec3& position) {
    const auto distance = [&](const renderer::Vertex& vertex) {
      return glm::distance(glm::dvec3(vertex.position), position);
    };
    return std::ranges::min(meshIn(object).vertices, {}, distance).uv;
  }
  static renderer::Material materialIn(const Object& object) {
    meshIn(object);
    return *modelOf(object)->materials().at(0);
  }

 private slots:
  void anIndexedMeshWithoutNormalsGetsFaceNormals() {
    const std::string gltf = GltfWriter()
                                 .add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1})
                                 .add<quint8>("SCALAR", {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3})
                                 .text(meshWith("", R"(, "indices": 1)"));
    const std::string ply =
        "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
        "element face 4\nproperty list uchar int vertex_indices\nend_header\n"
        "0 0 0\n1 0 0\n0 1 0\n0 0 1\n3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n";
    for (const Object& object : {art_.mesh("bare.gltf", gltf), art_.mesh("bare.ply", ply)}) {
      const renderer::Mesh& mesh = meshIn(object);
      QCOMPARE(mesh.indices.size(), 12);
      for (std::uint32_t corner = 0; corner < 12; ++corner)
        COMPARE_NEAR(glm::dvec3(mesh.vertices[mesh.indices[corner]].normal),
                     triangleOf(object, corner / 3).plane.normal, 1e-6);
    }
  }

  void verticesThatDifferOnlyInColourStayApart() {
    const Object object =
        art_.mesh("colours.gltf",
                  GltfWriter()
                      .add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0})
                      .add<quint8>("VEC3", {255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 255, 0, 0, 255}, true)
                      .text(meshWith(R"(, "COLOR_0": 1)")));
    const renderer::Mesh& mesh = meshIn(object);
    for (int corner = 0; corner < 6; ++corner)
      QVERIFY(mesh.vertices[mesh.indices[corner]].color ==
              (corner < 3 ? glm::u8vec4(255, 0, 0, 255) : glm::u8vec4(0, 0, 255, 255)));
  }

  void integerAttributesAreReadAsNumbers() {
    const Object object = art_.mesh(
        "short.gltf",
        GltfWriter()
            .add<qint16>("VEC3", {0, 0, 0, 2000, 0, 0, 0, -1000, 0})
            .add<quint16>("VEC2", {0, 0, 65535, 0, 0, 32768}, true)
            .text(meshWith(R"(, "TEXCOORD_0": 1)") + R"(, "nodes": [{"mesh": 0, "scale": [0.001, 0.001, 0.001]}])"));
    COMPARE_NEAR(meshIn(object).max - meshIn(object).min, glm::dvec3(2, 1, 0), 1e-6);
    COMPARE_NEAR(uvAt(object, {0, -1, 0}), glm::dvec2(0, 0.5), 1e-4);
  }

  void gltfpacksOutputLoads() {
    const std::filesystem::path source = art_.write("source.gltf", quarteredGltf("{}"));
    for (const QString options : {"", "-c", "-cc"}) {
      const std::filesystem::path packed = source.parent_path() / ("packed" + options.toStdString() + ".glb");
      QCOMPARE(QProcess::execute("gltfpack", QStringList{"-i", source.c_str(), "-o", packed.c_str()} +
                                                 options.split(' ', Qt::SkipEmptyParts)),
               0);
      const Object object = meshFrom(packed);
      COMPARE_NEAR(meshIn(object).max - meshIn(object).min, glm::dvec3(1, 1, 0), 1e-3);
      COMPARE_NEAR(uvAt(object, {1, 0, 0}), glm::dvec2(1, 0), 1e-3);
      QVERIFY(materialIn(object).texture.image && object.file().asset->ignoredFeatures.empty());
    }
  }

  void aDracoFileHasTheShapeOfThePlainOne() {
    const Object packed = meshFrom(kTestModels / "glTF2/draco/2CylinderEngine.gltf");
    const Object plain = meshFrom(kTestModels / "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb");
    COMPARE_NEAR(meshIn(packed).max, meshIn(plain).max, 0.5);
    COMPARE_NEAR(meshIn(packed).min, meshIn(plain).min, 0.5);
  }

  void defaultMorphWeightsApplyUnlessANodeOverridesThem() {
    const GltfWriter file = triangle().add<float>("VEC3", {0, 0, 0, 0, 0, 0, 0, 2, 0});
    const QString mesh =
        R"("meshes": [{"weights": [0.5], "primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}]}]}])";
    QCOMPARE(meshIn(art_.mesh("morph.gltf", file.text(mesh))).max.y, 2);
    QCOMPARE(meshIn(art_.mesh("morph.gltf", file.text(mesh + R"(, "nodes": [{"mesh": 0, "weights": [1]}])"))).max.y, 3);
  }

  void eachGpuInstanceIsPlaced() {
    const GltfWriter file = triangle().add<float>("VEC3", {0, 0, 0, 5, 0, 0, 0, 0, 7});
    const QString nodes =
        R"(, "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}])";
    const Object object = art_.mesh("many.gltf", file.text(meshWith("") + nodes));
    QCOMPARE(meshIn(object).indices.size(), 9);
    QCOMPARE(meshIn(object).max, glm::dvec3(6, 1, 7));
  }

  void transmissionBlendsAndEmissionHasItsStrength() {
    const renderer::Material material =
        materialIn(art_.mesh("glass.gltf", triangle().text(meshWith("") + kGlowingGlass)));
    QVERIFY(material.blend == renderer::Blend::blended && material.opacity < 0.25);
    QCOMPARE(material.emission.r, 4);
  }

  void anOcclusionMapKeepsItsOwnUvsInRendersAndExports() {
    // The image's top left quarter is red, which admits ambient light; its top right is green, which does not.
    const auto withOcclusionAt = [&](float u) {
      const GltfWriter file = triangle()
                                  .add<float>("VEC2", {0.25, 0.25, 0.25, 0.25, 0.25, 0.25})
                                  .add<float>("VEC2", {u, 0.25, u, 0.25, u, 0.25});
      Level level = levelWith({art_.mesh(
          "ao.gltf",
          file.text(
              meshWith(R"(, "TEXCOORD_0": 1, "TEXCOORD_1": 2)") + ", " + quartersImage() +
              R"(, "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0}}, "occlusionTexture": {"index": 0, "texCoord": 1}}])"))});
      level.spaces.edit("here", [](Space& space) { space.sun.intensity = 0; });
      return level;
    };
    const auto redIn = [](const Level& level) { return centrePixel(renderLit(level, {0.25, 0.25, 1})).r; };
    QVERIFY(redIn(withOcclusionAt(0.25)) > 150);
    QVERIFY(redIn(withOcclusionAt(0.75)) < 30);
    const ExportFolder folder;
    folder.exportTo(withOcclusionAt(0.75), "out.glb");
    Level exported = withOcclusionAt(0.25);
    exported.objects.edit(exported.objects.inOrder()[0]->id,
                          [&](Object& mesh) { mesh.edit().file.asset = meshFrom(folder / "out.glb").file().asset; });
    QVERIFY(redIn(exported) < 30);
  }

  void unsupportedFeaturesAreReported() {
    const QString keys =
        R"(, "extensionsUsed": ["KHR_materials_sheen", "KHR_materials_unlit"], "nodes": [{"mesh": 0, "camera": 0}])";
    const Object object = art_.mesh("rich.gltf", triangle().text(meshWith("") + keys));
    const Problem problem = checkAssetsOnly(levelWith({object})).at(0);
    QCOMPARE(problem.code, "partial-asset");
    QVERIFY2(problem.message.ends_with("leaves out: KHR_materials_sheen, cameras"), problem.message.c_str());
    art_.write("bumpy.mtl", "newmtl a\nmap_Bump -bm 1 bumps.png\n");
    QVERIFY(art_.mesh("bumpy.obj", squareObj("bumpy.mtl")).file().asset->ignoredFeatures.contains("bump maps"));
  }

  void aDamagedGltfLoadsOrSaysWhy() {
    const std::string valid = triangle().add<quint8>("SCALAR", {0, 1, 2}).text(meshWith("", R"(, "indices": 1)"));
    std::vector<std::size_t> digits;
    for (std::size_t at = 0; at < valid.size(); ++at) {
      if (std::isdigit(valid[at])) digits.push_back(at);
    }
    VERIFY_PROPERTY([&] {
      const std::size_t at = *rc::gen::elementOf(digits);
      const Object object = art_.mesh(
          "damaged.gltf",
          std::string(valid).replace(at, 1, *rc::gen::element<std::string>("7", "-1", "99999999999", "1e300", "[]")));
      if (!modelOf(object)) RC_ASSERT(!object.file().asset->errors.at(0).ends_with(": "));
    });
  }

  void aTextureIsFoundBesideItsLibraryOrInASiblingFolder() {
    art_.write("kit/mats/near.png", quartersPng());
    art_.write("kit/mats/near.mtl", "newmtl a\nmap_Kd near.png\n");
    art_.write("kit/Textures/Far.PNG", quartersPng());
    art_.write("kit/models/far.mtl", "newmtl a\nmap_Kd C:\\art\\far.png\n");
    for (const Object& object : {art_.mesh("kit/near.obj", squareObj("mats/near.mtl")),
                                 art_.mesh("kit/models/far.obj", squareObj("far.mtl"))}) {
      QVERIFY(object.file().asset->errors.empty());
      QVERIFY(materialIn(object).texture.image);
    }
  }

  void aLibrarysScaleAndOffsetApply() {
    art_.write("tiled 2.png", quartersPng());
    for (const std::string options : {"-s 4 2 1 -o 0.5 0.25 0", "-o 0.5 0.25 -clamp off -s 4 2"}) {
      art_.write("tiled.mtl", "newmtl a\r\nmap_Kd " + options + " tiled 2.png\r\n");
      const Object object = art_.mesh("tiled.obj", squareObj("tiled.mtl"));
      QVERIFY(object.file().asset->errors.empty());
      // Limen's V runs down the image.
      COMPARE_NEAR(uvAt(object, {1, 1, 0}), glm::dvec2(4.5, 1 - 2.25), 1e-6);
    }
  }

  void anImageOf8kLoads() {
    QImage large(8192, 8192, QImage::Format_RGB32);
    large.fill(Qt::red);
    const std::filesystem::path file = art_.write("large.jpg", "");
    QVERIFY(large.save(file.c_str()));
    QVERIFY(loadAsset({AssetKind::image, file})->image);
  }

  void modelsOnOneAtlasShareOneImage() {
    art_.write("atlas/atlas.png", quartersPng());
    art_.write("atlas/atlas.mtl", "newmtl a\nmap_Kd atlas.png\n");
    art_.write("atlas/embedded.gltf", quarteredGltf("{}"));
    Level level = levelWith({});
    level.materials.put(materialForTexture("atlas.png"));
    for (const std::string name : {"a.obj", "b.obj", "embedded.gltf"}) {
      if (name.ends_with(".obj")) art_.write("atlas/" + name, squareObj("atlas.mtl"));
      Object mesh = makeObject(name, Shape::mesh, {}, {});
      mesh.edit().file.path = name;
      level.objects.put(mesh);
    }
    level = withAssetsLoaded(level, art_.write("atlas/level.yaml", ""));
    level.objects.forEach([&](const Object& object) {
      QCOMPARE(materialIn(object).texture.image, level.materials.find("atlas")->texture.asset->image);
    });
    const ExportFolder folder;
    folder.exportTo(level, "out.gltf");
    QCOMPARE(folder.json("out.gltf")["images"].toArray().size(), 1);
  }

  void aMissingTextureIsNamedAndLocated() {
    art_.write("lost/m.mtl", "newmtl a\nmap_Kd C:\\" + std::string(200, 'x') + "\\stone.png\n");
    art_.write("lost/m.obj", squareObj("m.mtl"));
    const std::filesystem::path found = art_.write("lost/far/away/stone.png", quartersPng()).parent_path();
    const std::filesystem::path file = art_.write("lost/level.yaml", "");
    Object mesh = makeObject("m", Shape::mesh, {}, {});
    mesh.edit().file.path = "m.obj";
    Level level = withAssetsLoaded(levelWith({mesh}), file);
    QVERIFY(checkAssetsOnly(level).at(0).message.find("'stone.png'") != std::string::npos);
    QCOMPARE(relocateAssets(level, file.parent_path(), found), 1);
    QCOMPARE(level.objects.find("m")->textureFolder(), "far/away");
    QVERIFY(checkAssetsOnly(withAssetsLoaded(level, file)).empty());
  }

  void aModelWithoutMaterialsIsExportedAsObj() {
    const ExportFolder folder;
    folder.exportTo(levelWith({art_.mesh("tall.fbx", kTallFbx)}), "out.obj");
    COMPARE_NEAR(meshIn(meshFrom(folder / "out.obj")).max, glm::dvec3(1, 3, 0), 1e-5);
  }
};

LIMEN_TEST(ModelFeaturesTest)

}  // namespace limen::test

#include "model_features_test.moc"
