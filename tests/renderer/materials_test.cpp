// Textures, blending and shading of materials.
#include "editor/engine/level/assets/builtin_textures.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/model_files.h"

namespace limen::test {

class MaterialsTest : public QObject {
  Q_OBJECT

  AssetFolder art_;

  Material quartered() const {
    return unlit({{"shown"}, {0xff, 0xff, 0xff}, art_.write("quarters.png", quartersPng()).string()});
  }

  /// A wall in the plane z = 0, under a black sky and the given sun, with a white wall behind it.
  static RenderFixture wallOf(const Material& material, const glm::dvec3& centre = {}, const Sun& sun = {}) {
    const Object wall = makeObject("wall", Shape::box, centre - glm::dvec3(0, 0, 0.05), {8, 8, 0.1});
    const Object behind = makeObject("behind", Shape::box, {0, 0, -1}, {8, 8, 0.1});
    Level level = levelWith({withMaterial(wall, material.id), withMaterial(behind, "white")});
    level.materials.put(material);
    level.materials.put(unlit({{"white"}, {0xff, 0xff, 0xff}}));
    level.spaces.edit("here", [&](Space& space) {
      space.sun = sun;
      space.ambient.intensity = 0;
    });
    return RenderFixture(withAssetsLoaded(level, "level.yaml"), renderer::Mode::lit);
  }

  static renderer::Rgb colorAt(RenderFixture fixture, double x, double y) {
    fixture.frame.camera.fov = 1;
    return centrePixel(fixture.drawFrom({x, y, 2}));
  }

 private slots:
  void aTextureStandsUprightAndIsAlignedToTheWorld() {
    for (const glm::dvec3& centre : {glm::dvec3(0), glm::dvec3(0.4, -0.3, 0)}) {
      QCOMPARE(colorAt(wallOf(quartered(), centre), 0.25, 0.75), kRed);
      QCOMPARE(colorAt(wallOf(quartered(), centre), 0.75, 0.75), kGreen);
      QCOMPARE(colorAt(wallOf(quartered(), centre), 1.25, 0.25), kBlue);
    }
  }

  void aTextureIsScaledOffsetAndRotated() {
    Material material = quartered();
    material.mapping = {.scale = {4, 2}};
    QCOMPARE(colorAt(wallOf(material), 1.75, 1.25), kRed);
    material.mapping = {.offset = {0.25, 0.1}};
    QCOMPARE(colorAt(wallOf(material), 0.7, 0.55), kBlue);
    material.mapping = {.rotation = 90};  // the top right corner comes to the top left
    QCOMPARE(colorAt(wallOf(material), 0.25, 0.75), kGreen);
  }

  void flatModeHasNoTexturesOrTransparency() {
    Material material = blended(quartered(), 0.2);
    material.color = {0x12, 0x34, 0x56};
    RenderFixture fixture = wallOf(material);
    fixture.frame.mode = renderer::Mode::flat;
    QCOMPARE(countOf(fixture.drawFrom({0, 0, 1}), {0x12, 0x34, 0x56}), 160 * 120);
  }

  void aCutOutHasHoles() {
    Material material = quartered();
    QCOMPARE(colorAt(wallOf(material), 0.75, 0.25), renderer::Rgb(0));
    material.blend = Blend::cutout;
    QCOMPARE(colorAt(wallOf(material), 0.75, 0.25), renderer::Rgb(0xff));
    QCOMPARE(colorAt(wallOf(material), 0.25, 0.25), kBlue);
  }

  void emissionShowsInTheDarkAndBrightOnesKeepTheirHue() {
    Material material{{"shown"}};
    material.emission = {0xc0, 0x40, 0};
    QCOMPARE(colorAt(wallOf(material, {}, {.intensity = 0}), 0, 0), renderer::Rgb(0xc0, 0x40, 0));
    material.emissionStrength = 8;
    const renderer::Rgb bright = colorAt(wallOf(material, {}, {.intensity = 0}), 0, 0);
    QVERIFY(bright.r > 250 && bright.r > bright.g + 50 && bright.g > bright.b);
  }

  void aPolishedSurfaceHasAHighlightWhichOnMetalHasItsColour() {
    const Sun behindTheEye{{0xff, 0xff, 0xff}, 0.2, 0, 0, false};
    Material material{{"shown"}, {0xff, 0, 0}};
    QCOMPARE(colorAt(wallOf(material, {}, behindTheEye), 0, 0).g, 0);
    material.roughness = 0.3;
    QVERIFY(colorAt(wallOf(material, {}, behindTheEye), 0, 0).g > 100);
    material.metalness = 1;
    material.roughness = 0.5;
    const renderer::Rgb metal = colorAt(wallOf(material, {}, behindTheEye), 0, 0);
    QVERIFY(metal.r > 200 && metal.g == 0);
  }

  void aNormalMapWithGreenUpCatchesTheSunFromAbove() {
    Material material{{"shown"}, {0xff, 0xff, 0xff}};
    material.normalMap.path = quartered().texture.path;
    const auto lit = [&](double heading, double elevation, double x) {
      return colorAt(wallOf(material, {}, {{0xff, 0xff, 0xff}, 1, heading, elevation, false}), x, 0.75).g;
    };
    // The red quarter leans right and down, the green one left and up.
    QVERIFY(lit(0, 80, 0.75) > 150 && lit(0, 80, 0.25) == 0);
    QVERIFY(lit(80, 0, 0.25) > 150 && lit(80, 0, 0.75) == 0);
  }

  void aMissingTextureShowsAsAPlaceholder() {
    Material material = quartered();
    material.texture.path = "gone.png";
    QCOMPARE(colorAt(wallOf(material), 0.25, 0.75), renderer::Rgb(0xff, 0x30, 0xd0));
  }

  void transparencyIsRightBeforeInsideAndBehindNestedPortals() {
    Level level = endlessCorridor();
    level.settings.recursion = {.maxDepth = 2, .atLimit = AtLimit::color};
    level.portals.edit("in", [](Portal& in) { in.position.z = -2; });
    const auto addPanel = [&](const Id& id, double z, const Color& color, Blend blend) {
      level.objects.put(withMaterial(makeObject(id, Shape::box, {0, 1, z}, {1, 1, 0.01}), id));
      level.materials.put(blended(unlit({{id}, color}), 0.25, blend));
    };
    addPanel("behind-the-portal", -2.5, {0xff, 0xff, 0xff}, Blend::blended);
    addPanel("ahead", -1, {0, 0, 0xff}, Blend::blended);
    addPanel("behind-the-eye", 1, {0, 0x80, 0}, Blend::additive);
    addPanel("behind-the-exit", 3.1, {0xff, 0xff, 0xff}, Blend::additive);
    glm::dvec3 expected = kPanelColor;
    for (int lap = 0; lap < 3; ++lap) {
      expected = glm::mix(expected, glm::dvec3(0, 0, 0xff), 0.25) + glm::dvec3(0, lap < 2 ? 0x20 : 0, 0);
    }
    COMPARE_NEAR(glm::dvec3(centrePixel(renderLit(level))), expected, 2);
  }

  void glassIsSortedInFrontOfTheWideWaterUnderIt() {
    Level level = levelWith({withMaterial(makeObject("water", Shape::box, {0, -0.5, 0}, {40, 1, 40}), "water"),
                             withMaterial(makeObject("pane", Shape::box, {0, 1, -4}, {2, 2, 0.05}), "pane")});
    level.materials.put(blended(unlit({{"water"}, {0, 0, 0xff}})));
    level.materials.put(blended(unlit({{"pane"}, {0xff, 0, 0}})));
    QCOMPARE(centrePixel(renderLit(level, {0, 1.6, 0}, {-15, 0, 0})), kRed);
  }

  void everyBlockoutMaterialLoadsAndLooksLikeNoOther() {
    std::vector<renderer::RgbImage> images;
    for (const Material& material : blockoutMaterials()) {
      RenderFixture fixture = wallOf(material);
      for (const PathUse& use : pathsIn(fixture.geometry.level())) QVERIFY(use.property->getAsset(*use.entry)->image);
      const renderer::RgbImage image = fixture.drawFrom({0, 0, 1});
      for (const renderer::RgbImage& other : images) QVERIFY2(differences(image, other, 4) > 2000, material.id.c_str());
      images.push_back(image);
    }
  }
};

LIMEN_TEST(MaterialsTest)

}  // namespace limen::test

#include "materials_test.moc"
