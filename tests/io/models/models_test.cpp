#include <QDirIterator>
#include <QRegularExpression>

#include "editor/edits/asset_edits.h"
#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/assets/builtin_textures.h"
#include "editor/engine/level/warp.h"
#include "editor/io/file_io.h"
#include "tests/io/models/model_texts.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/model_files.h"

namespace limen::test {

class ModelsTest : public QObject {
  Q_OBJECT

  AssetFolder art_;

  /// Seen from the front, in even white light.
  static renderer::Rgb colorOf(const Object& mesh, double x, double y) {
    Level level = levelWith({mesh});
    level.spaces.edit("here", [](Space& space) {
      space.sky = {};
      space.ambient.intensity = 0;
      space.sun = {{0xff, 0xff, 0xff}, 0.8, 0, 0};
    });
    RenderFixture fixture(level, renderer::Mode::lit);
    fixture.frame.camera.fov = 1;
    return centrePixel(fixture.drawFrom({x, y, 2}));
  }

  static char dominantChannel(const renderer::Rgb& color) {
    const int sum = color.r + color.g + color.b;
    return sum < 150 ? '-' : (color.r * 2 > sum ? 'r' : (color.g * 2 > sum ? 'g' : (color.b * 2 > sum ? 'b' : '?')));
  }

 private slots:
  void everyTestModelDrawsOrIsRefusedWithItsCause() {
    QStringList files;
    for (QDirIterator found(QString::fromStdString(kTestModels.string()), QDir::Files, QDirIterator::Subdirectories);
         found.hasNext();) {
      const QString file = found.next();
      if (assetKindOf(file.toStdString()) == AssetKind::model && !file.contains("/invalid/")) files << file;
    }
    files.sort();
    int drawn = 0;
    for (const QString& file : files) {
      Object mesh = meshFrom(file.toStdString());
      if (!modelOf(mesh)) {
        QVERIFY2(mesh.file().asset->errors.at(0).size() > 20, qPrintable(file));
        qInfo("%s %s", qPrintable(file), mesh.file().asset->errors[0].c_str());
        continue;
      }
      QVERIFY2(volumeOf(modelHullOf(mesh)) > 0, qPrintable(file));
      mesh.edit().size = glm::normalize(meshBoundsOf(mesh).size());
      int covered = 0;
      RenderFixture fixture(levelWith({mesh}));
      RenderFixture empty(levelWith({}));
      for (const glm::dvec3& rotation : {glm::dvec3(-25, 30, 0), glm::dvec3(25, 210, 0)}) {
        for (RenderFixture* one : {&fixture, &empty}) {
          one->frame.mode = renderer::Mode::lit;
          one->frame.quality = renderer::Quality::low;
          one->setCamera(rotationMatrix(rotation)[2], rotation);
        }
        covered += differences(fixture.draw(), empty.draw(), 4);
      }
      QVERIFY2(covered > 10, qPrintable(file));
      drawn += file.contains(QRegularExpression("Incorrect|OutOfRange|Bad|wrongTypes|Failures|issue_")) ? 0 : 1;
    }
    qInfo("%d draw, not counting malformed ones, of %lld in all", drawn, files.size());
    QVERIFY(drawn >= 95);
  }

  void aHierarchyIsFlattenedAndAMirroredNodeKeepsItsFront() {
    const Object mesh = art_.mesh("nested.gltf", gltfWith(kNestedNodes));
    COMPARE_NEAR(meshBoundsOf(mesh).min, glm::dvec3(8, 2, 0), 1e-3);
    COMPARE_NEAR(meshBoundsOf(mesh).max, glm::dvec3(10, 4, 0), 1e-3);
    COMPARE_NEAR(triangleOf(mesh, 0).plane.normal, glm::dvec3(0, 0, 1), 1e-9);
  }

  void colladaAndFbxUnitsAndUpAxesAreApplied() {
    for (const Object& mesh : {art_.mesh("tall.dae", kTallCollada), art_.mesh("tall.fbx", kTallFbx)}) {
      COMPARE_NEAR(meshBoundsOf(mesh).min, glm::dvec3(0, 0, -0.5), 1e-5);
      COMPARE_NEAR(meshBoundsOf(mesh).max, glm::dvec3(1, 3, 0), 1e-5);
    }
  }

  void vertexColoursShow() {
    const Object mesh =
        art_.mesh("painted.ply",
                  "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
                  "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n"
                  "property list uchar int vertex_indices\nend_header\n"
                  "0 0 0 255 0 0\n1 0 0 0 255 0\n0 1 0 0 0 255\n3 0 1 2\n");
    QCOMPARE(dominantChannel(colorOf(mesh, 0.02, 0.02)), 'r');
    QCOMPARE(dominantChannel(colorOf(mesh, 0.95, 0.02)), 'g');
    QCOMPARE(dominantChannel(colorOf(mesh, 0.02, 0.95)), 'b');
  }

  void anExternalTextureIsFoundByItsNameAndStandsUpright() {
    art_.write("sign/textures/sign face.png", quartersPng());
    art_.write("sign/sign.mtl", "newmtl a\nKd 0.5 0.5 0.5\nmap_Kd D:\\art\\sign face.png\n");
    const Object mesh = art_.mesh("sign/sign.obj", squareObj("sign.mtl"));
    QVERIFY(mesh.file().asset->errors.empty());
    QCOMPARE(dominantChannel(colorOf(mesh, 0.25, 0.75)), 'r');
    QCOMPARE(dominantChannel(colorOf(mesh, 0.75, 0.75)), 'g');
    QCOMPARE(dominantChannel(colorOf(mesh, 0.25, 0.25)), 'b');
    QCOMPARE(modelOf(mesh)->materials()[0]->blend, renderer::Blend::cutout);
  }

  void anEmbeddedTextureShowsWithItsTransform() {
    const auto quartersWith = [&](const std::string& transform) {
      const Object mesh = art_.mesh("embedded.gltf", quarteredGltf(transform));
      return std::string{dominantChannel(colorOf(mesh, 0.15, 0.15)), dominantChannel(colorOf(mesh, 0.7, 0.15)),
                         dominantChannel(colorOf(mesh, 0.15, 0.7))};
    };
    // glTF's V runs down the image.
    QCOMPARE(QString::fromStdString(quartersWith("{}")), "rgb");
    QCOMPARE(QString::fromStdString(quartersWith(R"({"offset": [0.5, 0]})")), "gr-");
    QCOMPARE(QString::fromStdString(quartersWith(R"({"scale": [0.5, 1]})")), "rrb");
    QCOMPARE(QString::fromStdString(quartersWith(R"({"rotation": 1.5707963})")), "br-");
  }

  void aGltfMaterialKeepsItsPbrParameters() {
    const Object mesh = art_.mesh("finish.gltf", gltfWith(R"({"mesh": 0})", kPbrMaterial));
    const renderer::Material& material = *modelOf(mesh)->materials().at(0);
    QCOMPARE(material.color, renderer::Rgb(0xff, 0x80, 0));
    COMPARE_NEAR(glm::dvec3(material.opacity, material.metalness, material.roughness), glm::dvec3(0.25, 0.75, 0.5),
                 1e-6);
    QCOMPARE(material.emission.g, 0.5F);
    QVERIFY(material.blend == renderer::Blend::blended && material.twoSided);
  }

  void aModelWhoseTextureIsMissingStillLoadsAndSaysSo() {
    art_.write("bare.mtl", "newmtl m\nmap_Kd gone.png\n");
    const Object mesh = art_.mesh("bare.obj", "mtllib bare.mtl\nusemtl m\n" + boxObj({}, {1, 1, 1}));
    QVERIFY(modelOf(mesh));
    QCOMPARE(mesh.file().asset->errors.at(0), "uses the texture 'gone.png', which does not exist");
    QCOMPARE(modelOf(mesh)->materials().at(0)->texture.image, missingTexture().image);

    const Object lone = art_.mesh("lone.obj", "mtllib gone.mtl\nusemtl m\n" + boxObj({}, {1, 1, 1}));
    QVERIFY(modelOf(lone));
    QCOMPARE(lone.file().asset->errors.at(0), "uses the materials in 'gone.mtl', which does not exist");
  }

  void aTruncatedFileIsRefusedOrLoadsInPart() {
    for (const char* name : {"glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", "FBX/box.fbx", "Collada/duck.dae",
                             "STL/Spider_binary.stl", "PLY/cube_binary.ply", "PLY/cube_uv.ply", "OBJ/box.obj"}) {
      const std::string bytes = readFile(kTestModels / name).value();
      for (std::size_t tenths = 0; tenths < 10; tenths += 3) {
        const Object mesh =
            art_.mesh("short" + (kTestModels / name).extension().string(), bytes.substr(0, bytes.size() * tenths / 10));
        QVERIFY2(modelOf(mesh) || !mesh.file().asset->errors.empty(), name);
      }
    }
  }

  void aSizeStretchesAModelToFillItsBoxAndRaysHitItsTriangles() {
    Object mesh = art_.mesh("steps.obj", boxObj({5, 0, 0}, {6, 1, 1}) + boxObj({6, 0, 0}, {7, 2, 1}));
    const auto heightAt = [&](double x, double z) {
      const RaycastResult result = raycast(Geometry(levelWith({mesh})), "here", {{x, 10, z}, {0, -1, 0}});
      return result.hit ? result.hit->point.y : -100;
    };
    COMPARE_NEAR(heightAt(5.5, 0.5), 1, 1e-9);
    mesh.edit().size = {4, 8, 2};
    QCOMPARE(heightAt(5.5, 0.5), -100);
    COMPARE_NEAR(heightAt(-1, 0), 0, 1e-9);
    COMPARE_NEAR(heightAt(1, 0), 4, 1e-9);
    const auto wall = faceAt(mesh, {1, 1, 1}, {0, 0, 1});
    COMPARE_NEAR(areaOf(wall.value()), 32, 1e-6);
    QVERIFY(!faceAt(mesh, {-1, 3, 1}, {0, 0, 1}));
  }

  void aHullIsExactForFewVerticesAndForMany() {
    const Object steps = art_.mesh("steps.obj", boxObj({0, 0, 0}, {1, 1, 1}) + boxObj({1, 0, 0}, {2, 2, 1}));
    COMPARE_NEAR(volumeOf(modelHullOf(steps)), 3.5, 1e-6);
    Object ball = meshFrom(kTestModels / "Collada/sphere.dae");
    ball.edit().size = glm::dvec3(2);
    double volume = 0;
    for (std::uint32_t index = 0; index < modelOf(ball)->mesh()->indices.size() / 3; ++index) {
      const Triangle corners = modelOf(ball)->triangle(index);
      volume += glm::determinant(glm::dmat3(corners[0], corners[1], corners[2])) / 6;
    }
    COMPARE_NEAR(volumeOf(modelHullOf(ball)), volume * glm::determinant(modelToObject(ball)), 1e-3);
  }

  void theHullOfATiltedQuadIsAThinSlabAtAnySize() {
    Object ramp = art_.mesh("ramp.obj", "v 0 0 0\nv 2 0 0\nv 2 1 2\nv 0 1 2\nf 1 2 3 4\n");
    for (const double side : {2.0, 60.0, 2000.0}) {
      ramp.edit().size = {side, side / 2, side};
      COMPARE_NEAR(volumeOf(modelHullOf(ramp)) / (side * side * std::sqrt(1.25)), 1e-3, 1e-4);
    }
  }

  void locatingOneFolderRelocatesAllItsAssets() {
    const std::filesystem::path level = art_.write("moved/level.yaml", "");
    const std::filesystem::path models = art_.write("moved/new/models/a.obj", boxObj({}, {1, 1, 1})).parent_path();
    art_.write("moved/new/pictures/b.png", quartersPng());
    Level lost = levelWith({makeObject("a", Shape::mesh, {}, {}), makeObject("c", Shape::mesh, {}, {})});
    lost.objects.edit("a", [](Object& mesh) { mesh.edit().file.path = "old/models/a.obj"; });
    lost.objects.edit("c", [](Object& mesh) { mesh.edit().file.path = "old/models/c.obj"; });
    lost.materials.put(materialForTexture("old/pictures/b.png"));
    for (const std::filesystem::path& chosen : {models, models.parent_path()}) {
      Level found = withAssetsLoaded(lost, level);
      QCOMPARE(relocateAssets(found, level.parent_path(), chosen), 2);
      QCOMPARE(found.objects.find("a")->file().path, "new/models/a.obj");
      QCOMPARE(found.materials.find("b")->texture.path, "new/pictures/b.png");
      QCOMPARE(found.objects.find("c")->file().path, "old/models/c.obj");
    }
  }

  void aBuiltInNameIsNotRebasedLikeAPath() {
    Level level;
    level.materials.put(materialForTexture("builtin:bricks"));
    QCOMPARE(withRebasedPaths(level, "/a/level.yaml", "/b/c/level.yaml").materials.inOrder()[0]->texture.path,
             "builtin:bricks");
    QVERIFY(loadAsset({AssetKind::image, "builtin:brick"})->errors.at(0).ends_with("did you mean 'bricks'?"));
  }
};

LIMEN_TEST(ModelsTest)

}  // namespace limen::test

#include "models_test.moc"
