// Vertex animation, particles, ground fog and skeletal animation.
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/model_files.h"

namespace limen::test {

class EffectsTest : public QObject {
  Q_OBJECT

  /// A black sky, no sun, and white ambient light.
  static Level night(const std::vector<Object>& objects, const std::vector<Portal>& portals = {}) {
    Level level = levelWith(objects, portals);
    for (const char* id : {"here", "there"}) {
      level.spaces.edit(id, [](Space& space) {
        space.sky = {};
        space.sun.intensity = 0;
        space.ambient = {{255, 255, 255}, 1};
      });
    }
    return level;
  }

  static renderer::RgbImage renderAt(RenderFixture& fixture, double seconds) {
    fixture.frame.mode = renderer::Mode::lit;
    fixture.frame.seconds = seconds;
    return fixture.draw();
  }

  /// The total brightness of some rows, and its centroid.
  static std::pair<double, glm::dvec2> brightnessIn(const renderer::RgbImage& image, int top = 0, int bottom = 120) {
    double sum = 0;
    glm::dvec2 moment(0);
    for (int y = top; y < bottom; ++y) {
      for (int x = 0; x < image.size.x; ++x) {
        const double brightness = std::max(0, image.at(x, y).g - 12);
        sum += brightness;
        moment += glm::dvec2(x, y) * brightness;
      }
    }
    return {sum, moment / std::max(sum, 1.0)};
  }

  static Object fog(const Id& space = "here") {
    Object box = makeObject("fog", Shape::box, {0, 0.25, 0}, {8, 0.5, 8}, space);
    box.edit().groundFog.emplace();
    return box;
  }

  static Object cat() {
    Object cat = meshFrom(sourcePath("samples/art/cat.glb"));
    cat.id = "cat";
    return cat;
  }

  static glm::dmat4 jointOf(const renderer::AnimationState& animation, const std::string& name, double seconds,
                            const std::optional<glm::dvec3>& viewer = {}) {
    const auto joint = std::ranges::find(animation.skeleton->joints, name, &renderer::Skeleton::Joint::name);
    return renderer::poseJoints(animation, seconds, viewer).at(joint - animation.skeleton->joints.begin());
  }

 private slots:
  void aFlameFlickersAtItsTipAndHoldsAtItsWick_data() {
    QTest::addColumn<MotionWeight>("weight");
    QTest::addColumn<MotionKind>("kind");
    QTest::newRow("uv") << MotionWeight::uv << MotionKind::noise;
    QTest::newRow("height") << MotionWeight::height << MotionKind::waves;
    QTest::newRow("colour") << MotionWeight::color << MotionKind::noise;
  }

  void aFlameFlickersAtItsTipAndHoldsAtItsWick() {
    QFETCH(const MotionWeight, weight);
    QFETCH(const MotionKind, kind);
    const AssetFolder art;
    const Object flame = art.mesh("flame.obj",
                                  "v -0.1 0 -2 0 1 0\nv 0.1 0 -2 0 1 0\nv 0.1 2 -2 1 1 0\nv -0.1 2 -2 1 1 0\n"
                                  "vt 0 0\nvt 0 1\nf 1/1 2/1 3/2 4/2\n");
    Level level = night({withMaterial(flame, "fire")});
    Material fire = unlit({{"fire"}, {255, 255, 255}});
    fire.motion = VertexAnimation{kind, {0.5, 0, 0}, 3, 1, weight};
    level.materials.put(fire);
    RenderFixture fixture(level);
    Aabb tip;
    Aabb wick;
    for (int step = 0; step < 12; ++step) {
      const renderer::RgbImage image = renderAt(fixture, step * 0.37);
      tip.include({brightnessIn(image, 19, 21).second, 0});
      wick.include({brightnessIn(image, 100, 102).second, 0});
    }
    QVERIFY(fixture.stats.isAnimated);
    QVERIFY(tip.size().x > 12 && tip.size().x < 44);
    QVERIFY(wick.size().x < 1.5);
    QCOMPARE(differences(renderAt(fixture, 3), renderAt(fixture, 3)), 0);
  }

  void manyFlamesAreOneDrawCall() {
    const Object flame = meshFrom(sourcePath("samples/art/flame.obj"));
    const auto callsFor = [&](int count) {
      Level level = night({});
      Material fire = blended(unlit({{"fire"}}), 1, Blend::additive);
      fire.motion.emplace();
      level.materials.put(fire);
      for (int index = 0; index < count; ++index) {
        Object copy = withMaterial(flame, "fire");
        copy.id = std::to_string(index);
        copy.position = {index * 0.02 - 0.5, 1, -1 - index % 3};
        level.objects.put(copy);
      }
      RenderFixture fixture(level);
      renderAt(fixture, 0);
      return fixture.stats.drawCalls;
    };
    QCOMPARE(callsFor(50), callsFor(1));
  }

  void aBoxIsSplitFinelyEnoughForItsWaves() {
    Level level = night({withMaterial(makeObject("pond", Shape::box, {0, 0, -3}, {4, 2, 0.1}), "water")});
    Material water{{"water"}, {255, 255, 255}};
    water.motion = VertexAnimation{MotionKind::waves, {0, 0.3, 0}};
    level.materials.put(water);
    const renderer::RgbImage image = RenderFixture(level).draw();
    int crossings = 0;
    for (int x = 30; x < 130; ++x) crossings += image.at(x, 60) != image.at(x + 1, 60) ? 1 : 0;
    QVERIFY2(crossings >= 6, QByteArray::number(crossings));
  }

  void wavesDoNotShadowThemselves() {
    Level level = levelWith({withMaterial(makeObject("pond", Shape::box, {0, -0.5, 0}, {20, 1, 20}), "water")});
    Material water{{"water"}};
    water.motion = VertexAnimation{MotionKind::waves, {0, 0.15, 0}, 4};
    level.materials.put(water);
    const auto render = [&] { return renderLit(level, {0, 5, 0}, {-90, 0, 0}); };
    const renderer::RgbImage shadowed = render();
    level.spaces.edit("here", [](Space& here) { here.sun.shadows = false; });
    QCOMPARE(differences(shadowed, render(), 4), 0);
  }

  void aParticleRisesWobblesFadesAndRespawns() {
    Object box = makeObject("ghosts", Shape::box, {0, 0, -3}, glm::dvec3(0.001));
    box.edit().emitter = Emitter{.count = 1, .size = {0.5, 0.5}, .life = 2, .rise = 2, .wobble = 0.3};
    RenderFixture fixture(night({box}));
    std::vector<std::pair<double, glm::dvec2>> samples(48);
    for (int step = 0; step < 48; ++step) samples[step] = brightnessIn(renderAt(fixture, step * 0.1));
    const auto born = std::ranges::min_element(samples.begin(), samples.begin() + 20, {},
                                               [](const auto& sample) { return sample.first; });
    QVERIFY(born->first < born[7].first / 10);
    QVERIFY(born[17].first < born[7].first / 2);
    Aabb sway;
    for (int step = 2; step < 16; ++step) {
      COMPARE_NEAR(born[step].second.y - born[step + 1].second.y, 2.86, 0.6);
      sway.include({born[step].second, 0});
    }
    QVERIFY(sway.size().x > 8);
    COMPARE_NEAR(born[27].second.y, born[7].second.y, 4);
    QVERIFY(born[27].first > born[7].first / 2);
    QCOMPARE(countOf(RenderFixture(night({box})).draw(), renderer::Rgb(0)), 160 * 120);
  }

  void groundFogDriftsAndFadesAtItsBorders() {
    RenderFixture fixture(night({fog()}));
    fixture.setCamera({0, 7, 0}, {-90, 0, 0});
    const renderer::RgbImage image = renderAt(fixture, 0);
    QVERIFY(brightnessIn(image, 55, 65).first > 6 * brightnessIn(image, 2, 12).first);
    QCOMPARE(brightnessIn(image, 0, 5).first, 0);
    QVERIFY(differences(image, renderAt(fixture, 5), 10) > 2000);
  }

  void groundFogIsLitByLightsOrByItsLightMap() {
    Level level = night({fog()});
    level.spaces.edit("here", [](Space& here) { here.ambient.intensity = 0; });
    Light light = lightAt("lamp", "here", {0, 1, -2}, 1);
    light.range = 3;
    level.lights.put(light);
    const auto brightCentre = [&] { return brightnessIn(renderLit(level, {0, 7, 0}, {-90, 0, 0})).second; };
    COMPARE_NEAR(brightCentre(), glm::dvec2(80, 35), 8);
    const auto map = std::make_shared<Asset>();
    map->image = std::make_shared<const renderer::Image>(
        renderer::Image{{2, 2}, {{0, 0, 0, 255}, {0, 0, 0, 255}, glm::u8vec4(255), {0, 0, 0, 255}}});
    level.objects.edit("fog", [&](Object& box) { box.edit().groundFog = GroundFog{.lightMap = {"map.png", map}}; });
    COMPARE_NEAR(brightCentre(), glm::dvec2(64, 76), 8);
  }

  void groundFogSpillsThroughAPortalWithoutASeam() {
    // Looks down at the sill, between rows 59 and 60. The exit is rotated, and twice as large.
    Object box = fog("there");
    box.edit().size *= 2;
    box.edit().groundFog->layers = 1;
    box.edit().groundFog->size = 4;
    Level level = night({box}, {makePortal("in", {0, 1, 0}, {}, {3, 2}, "out"),
                                makePortal("out", {1, 2, 0}, {0, 70, 0}, {6, 4}, "in", "there")});
    const auto render = [&] { return renderLit(level, {0, 1.125, 1}, {-45, 0, 0}, 2); };
    const renderer::RgbImage throughPortal = render();
    QVERIFY(brightnessIn(throughPortal, 61, 62).first > 2000);
    RenderFixture whole(night({box}));
    whole.setCamera({}, {}, "there");
    whole.frame.camera.pose =
        warpOf(*level.portals.find("in"), *level.portals.find("out")) * poseOf({0, 1.125, 1}, {-45, 0, 0});
    const renderer::RgbImage direct = renderAt(whole, 2);
    for (int x = 20; x < 140; ++x) {
      for (int y = 57; y <= 60; ++y) COMPARE_NEAR(glm::dvec3(throughPortal.at(x, y)), glm::dvec3(direct.at(x, y)), 4);
    }
    level.objects.edit("fog", [](Object& changed) { changed.edit().groundFog->spill = 0; });
    QCOMPARE(brightnessIn(render(), 61, 120).first, 0);
  }

  void aSkinnedMeshAnimatesAndItsClipLoops() {
    Object breathing = cat();
    breathing.edit().animation.emplace();
    const renderer::AnimationState animation = animationStateOf(breathing);
    COMPARE_NEAR(glm::length(jointOf(animation, "chest", 0)[0]), 1.0, 1e-5);
    COMPARE_NEAR(glm::length(jointOf(animation, "chest", 1.5)[0]), 1.07, 1e-5);
    RenderFixture fixture(night({breathing}));
    fixture.setCamera({0, 0.25, 0.5});
    const renderer::RgbImage rest = renderAt(fixture, 0);
    QVERIFY(differences(rest, renderAt(fixture, 1.5), 20) > 50);
    QCOMPARE(differences(rest, renderAt(fixture, 6)), 0);
    RenderFixture still(night({cat()}));
    still.setCamera({0, 0.25, 0.5});
    QVERIFY(differences(rest, renderAt(still, 1.5), 8) < 5);
    QVERIFY(!still.stats.isAnimated);
  }

  void nodesMoveWithoutASkin() {
    Object boxes = meshFrom(kTestModels / "Collada/anims_with_full_rotations_between_keys.DAE");
    boxes.edit().animation.emplace();
    const renderer::AnimationState animation = animationStateOf(boxes);
    const renderer::Skeleton::Clip& clip = animation.skeleton->clips.at(animation.clip);
    const renderer::Mesh& mesh = *modelOf(boxes)->mesh();
    const auto displacementAt = [&](const renderer::AnimationState& state, double seconds) {
      std::vector<renderer::Vertex> vertices = mesh.vertices;
      renderer::skinVertices(*state.skeleton, renderer::poseJoints(state, seconds, {}), vertices);
      double largest = 0;
      for (std::size_t index = 0; index < vertices.size(); ++index)
        largest = std::max<double>(largest, glm::distance(vertices[index].position, mesh.vertices[index].position));
      return largest / glm::distance(mesh.min, mesh.max);
    };
    QVERIFY(displacementAt({animation.skeleton}, 0) < 1e-5);
    QVERIFY(displacementAt(animation, clip.seconds / 3) > 0.01);
  }

  void aHeadFollowsTheViewerUpToItsLimit() {
    Object watching = cat();
    watching.edit().lookAt = LookAt{.limit = 60};
    const renderer::AnimationState animation = animationStateOf(watching);
    const glm::dvec3 head = jointOf(animation, "head", 0)[3];
    const auto facing = [&](const glm::dvec3& offset) {
      return glm::dvec3(jointOf(animation, "head", 0, head + offset)[2]);
    };
    COMPARE_NEAR(facing({1, 1, 2}), glm::normalize(glm::dvec3(1, 1, 2)), 1e-6);
    COMPARE_NEAR(facing({-1, 0, 0}), rotationMatrix({0, -60, 0})[2], 1e-6);
  }

  void aHeadFollowsTheViewerThroughAPortalToo() {
    Object watching = withYaw(cat(), 50);
    watching.edit().lookAt.emplace();
    const renderer::RgbImage direct = renderLit(night({watching}), {0, 0.3, 0.6});
    Object beyond = watching;
    beyond.space = "there";
    const std::vector portals{makePortal("in", {5, 0.3, 0}, {0, 90, 0}, {2, 2}, "out"),
                              makePortal("out", {0, 0.3, 0.4}, {0, 180, 0}, {2, 2}, "in", "there")};
    QVERIFY(differences(direct, renderLit(night({beyond}, portals), {5.2, 0.3, 0}, {0, 90, 0}), 8) < 5);
    watching.edit().lookAt.reset();
    QVERIFY(differences(direct, renderLit(night({watching}), {0, 0.3, 0.6}), 20) > 100);
  }
};

LIMEN_TEST(EffectsTest)

}  // namespace limen::test

#include "effects_test.moc"
