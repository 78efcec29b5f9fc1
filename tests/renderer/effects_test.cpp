// Moving vertices, emitters, ground fog and models that act.
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/entry_factories.h"
#include "tests/support/model_files.h"
#include "tests/support/suite.h"

namespace limen::test {

class EffectsTest : public QObject {
  Q_OBJECT

  /// Under a black sky, in white light from all around.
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

  static renderer::RgbImage pictureAt(Stage& stage, double seconds) {
    stage.frame.mode = renderer::Mode::lit;
    stage.frame.seconds = seconds;
    return stage.draw();
  }

  /// The light in some rows, and the pixel about which it balances.
  static std::pair<double, glm::dvec2> lightIn(const renderer::RgbImage& picture, int top = 0, int bottom = 120) {
    double sum = 0;
    glm::dvec2 moment(0);
    for (int y = top; y < bottom; ++y) {
      for (int x = 0; x < picture.size.x; ++x) {
        const double light = std::max(0, picture.at(x, y).g - 12);
        sum += light;
        moment += glm::dvec2(x, y) * light;
      }
    }
    return {sum, moment / std::max(sum, 1.0)};
  }

  static Object fog(const Id& space = "here") {
    Object box = makeObject("fog", Shape::box, {0, 0.25, 0}, {8, 0.5, 8}, space);
    box.groundFog.emplace();
    return box;
  }

  static Object cat() {
    Object cat = meshFrom(sourcePath("samples/art/cat.glb"));
    cat.id = "cat";
    return cat;
  }

  static glm::dmat4 jointOf(const renderer::AnimationState& acting, const std::string& name, double seconds,
                            const std::optional<glm::dvec3>& viewer = {}) {
    const auto joint = std::ranges::find(acting.rig->joints, name, &renderer::Skeleton::Joint::name);
    return renderer::poseJoints(acting, seconds, viewer).at(joint - acting.rig->joints.begin());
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
    const ArtFolder art;
    Object flame = art.mesh("flame.obj",
                            "v -0.1 0 -2 0 1 0\nv 0.1 0 -2 0 1 0\nv 0.1 2 -2 1 1 0\nv -0.1 2 -2 1 1 0\nvt 0 0\nvt 0 "
                            "1\nf 1/1 2/1 3/2 4/2\n");
    flame.material = "fire";
    Level level = night({flame});
    Material fire{{"fire"}, {255, 255, 255}};
    fire.unlit = true;
    fire.motion = VertexAnimation{kind, {0.5, 0, 0}, 3, 1, weight};
    level.materials.put(fire);
    Stage stage(level);
    Aabb tip;
    Aabb wick;
    for (int step = 0; step < 12; ++step) {
      const renderer::RgbImage picture = pictureAt(stage, step * 0.37);
      tip.include({lightIn(picture, 19, 21).second, 0});
      wick.include({lightIn(picture, 100, 102).second, 0});
    }
    QVERIFY(stage.stats.isAlive);
    QVERIFY(tip.size().x > 12 && tip.size().x < 44);
    QVERIFY(wick.size().x < 1.5);
    QCOMPARE(differences(pictureAt(stage, 3), pictureAt(stage, 3)), 0);
  }

  void manyFlamesAreOneDrawCall() {
    const Object flame = meshFrom(sourcePath("samples/art/flame.obj"));
    const auto callsFor = [&](int count) {
      Level level = night({});
      Material fire{{"fire"}};
      fire.unlit = true;
      fire.blend = Blend::additive;
      fire.motion.emplace();
      level.materials.put(fire);
      for (int index = 0; index < count; ++index) {
        Object one = flame;
        one.id = std::to_string(index);
        one.material = "fire";
        one.position = {index * 0.02 - 0.5, 1, -1 - index % 3};
        level.objects.put(one);
      }
      Stage stage(level);
      pictureAt(stage, 0);
      return stage.stats.drawCalls;
    };
    QCOMPARE(callsFor(50), callsFor(1));
  }

  void aBoxIsSplitFinelyEnoughForItsWaves() {
    Object pond = makeObject("pond", Shape::box, {0, 0, -3}, {4, 2, 0.1});
    pond.material = "water";
    Level level = night({pond});
    Material water{{"water"}, {255, 255, 255}};
    water.motion = VertexAnimation{MotionKind::waves, {0, 0.3, 0}};
    level.materials.put(water);
    Stage stage(level);
    const renderer::RgbImage picture = stage.draw();
    int crossings = 0;
    for (int x = 30; x < 130; ++x) crossings += picture.at(x, 60) != picture.at(x + 1, 60) ? 1 : 0;
    QVERIFY2(crossings >= 6, QByteArray::number(crossings));
  }

  void wavesDoNotLieInTheirOwnShadow() {
    Object pond = makeObject("pond", Shape::box, {0, -0.5, 0}, {20, 1, 20});
    pond.material = "water";
    Level level = levelWith({pond});
    Material water{{"water"}};
    water.motion = VertexAnimation{MotionKind::waves, {0, 0.15, 0}, 4};
    level.materials.put(water);
    const auto pictureOf = [&] {
      Stage stage(level);
      stage.look({0, 5, 0}, {-90, 0, 0});
      return pictureAt(stage, 0);
    };
    const renderer::RgbImage shadowed = pictureOf();
    level.spaces.edit("here", [](Space& here) { here.sun.shadows = false; });
    QCOMPARE(differences(shadowed, pictureOf(), 4), 0);
  }

  void aFigureRisesWobblesFadesAndIsBornAgain() {
    Object box = makeObject("ghosts", Shape::box, {0, 0, -3}, glm::dvec3(0.001));
    box.emitter = Emitter{.count = 1, .size = {0.5, 0.5}, .life = 2, .rise = 2, .wobble = 0.3};
    Stage stage(night({box}));
    std::vector<std::pair<double, glm::dvec2>> life(48);
    for (int step = 0; step < 48; ++step) life[step] = lightIn(pictureAt(stage, step * 0.1));
    const auto born =
        std::ranges::min_element(life.begin(), life.begin() + 20, {}, [](const auto& seen) { return seen.first; });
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
    QCOMPARE(countOf(Stage(night({box})).draw(), renderer::Rgb(0)), 160 * 120);
  }

  void groundFogDriftsAndFadesAtItsBorders() {
    Stage stage(night({fog()}));
    stage.look({0, 7, 0}, {-90, 0, 0});
    const renderer::RgbImage picture = pictureAt(stage, 0);
    QVERIFY(lightIn(picture, 55, 65).first > 6 * lightIn(picture, 2, 12).first);
    QCOMPARE(lightIn(picture, 0, 5).first, 0);
    QVERIFY(differences(picture, pictureAt(stage, 5), 10) > 2000);
  }

  void groundFogIsLitByLampsOrByItsLightMap() {
    Level level = night({fog()});
    level.spaces.edit("here", [](Space& here) { here.ambient.intensity = 0; });
    Light lamp;
    lamp.id = "lamp";
    lamp.space = "here";
    lamp.position = {0, 1, -2};
    lamp.range = 3;
    level.lights.put(lamp);
    const auto middleOfLight = [&] {
      Stage stage(level);
      stage.look({0, 7, 0}, {-90, 0, 0});
      return lightIn(pictureAt(stage, 0)).second;
    };
    COMPARE_NEAR(middleOfLight(), glm::dvec2(80, 35), 8);
    const auto map = std::make_shared<Asset>();
    map->image = std::make_shared<const renderer::Image>(
        renderer::Image{{2, 2}, {{0, 0, 0, 255}, {0, 0, 0, 255}, glm::u8vec4(255), {0, 0, 0, 255}}});
    level.objects.edit("fog", [&](Object& box) { box.groundFog = GroundFog{.lightMap = {"map.png", map}}; });
    COMPARE_NEAR(middleOfLight(), glm::dvec2(64, 76), 8);
  }

  void groundFogSpillsThroughAPortalWithoutASeam() {
    // Looking down at the sill, which lies between the rows 59 and 60. The far end is turned, and twice as large.
    Object box = fog("there");
    box.size *= 2;
    box.groundFog->layers = 1;
    box.groundFog->size = 4;
    Level level = night({box}, {makePortal("in", {0, 1, 0}, {}, {3, 2}, "out"),
                                makePortal("out", {1, 2, 0}, {0, 70, 0}, {6, 4}, "in", "there")});
    const auto pictureOf = [&] {
      Stage stage(level);
      stage.look({0, 1.125, 1}, {-45, 0, 0});
      return pictureAt(stage, 2);
    };
    const renderer::RgbImage spilt = pictureOf();
    QVERIFY(lightIn(spilt, 61, 62).first > 2000);
    Stage whole(night({box}));
    whole.look({}, {}, "there");
    whole.frame.camera.pose =
        warpOf(*level.portals.find("in"), *level.portals.find("out")) * poseOf({0, 1.125, 1}, {-45, 0, 0});
    const renderer::RgbImage direct = pictureAt(whole, 2);
    for (int x = 20; x < 140; ++x) {
      for (int y = 57; y <= 60; ++y) COMPARE_NEAR(glm::dvec3(spilt.at(x, y)), glm::dvec3(direct.at(x, y)), 4);
    }
    level.objects.edit("fog", [](Object& changed) { changed.groundFog->spill = 0; });
    QCOMPARE(lightIn(pictureOf(), 61, 120).first, 0);
  }

  void aSkinBreathesAndItsClipRepeats() {
    Object breathing = cat();
    breathing.animation.emplace();
    const renderer::AnimationState acting = actingOf(breathing);
    COMPARE_NEAR(glm::length(jointOf(acting, "chest", 0)[0]), 1.0, 1e-5);
    COMPARE_NEAR(glm::length(jointOf(acting, "chest", 1.5)[0]), 1.07, 1e-5);
    Stage stage(night({breathing}));
    stage.look({0, 0.25, 0.5});
    const renderer::RgbImage rest = pictureAt(stage, 0);
    QVERIFY(differences(rest, pictureAt(stage, 1.5), 20) > 50);
    QCOMPARE(differences(rest, pictureAt(stage, 6)), 0);
    Stage still(night({cat()}));
    still.look({0, 0.25, 0.5});
    QVERIFY(differences(rest, pictureAt(still, 1.5), 8) < 5);
    QVERIFY(!still.stats.isAlive);
  }

  void nodesMoveWithoutASkin() {
    Object boxes = meshFrom(kTestModels / "Collada/anims_with_full_rotations_between_keys.DAE");
    boxes.animation.emplace();
    const renderer::AnimationState acting = actingOf(boxes);
    const renderer::Skeleton::Clip& clip = acting.rig->clips.at(acting.clip);
    const renderer::Mesh& mesh = *modelOf(boxes)->mesh();
    const auto strayAt = [&](const renderer::AnimationState& one, double seconds) {
      std::vector<renderer::Vertex> vertices = mesh.vertices;
      renderer::skin(*one.rig, renderer::poseJoints(one, seconds, {}), vertices);
      double most = 0;
      for (std::size_t index = 0; index < vertices.size(); ++index)
        most = std::max<double>(most, glm::distance(vertices[index].position, mesh.vertices[index].position));
      return most / glm::distance(mesh.low, mesh.high);
    };
    QVERIFY(strayAt({acting.rig}, 0) < 1e-5);
    QVERIFY(strayAt(acting, clip.seconds / 3) > 0.01);
  }

  void aHeadFollowsTheViewerUpToItsLimit() {
    Object watching = cat();
    watching.lookAt = LookAt{.limit = 60};
    const renderer::AnimationState acting = actingOf(watching);
    const glm::dvec3 head = jointOf(acting, "head", 0)[3];
    const auto facing = [&](const glm::dvec3& way) { return glm::dvec3(jointOf(acting, "head", 0, head + way)[2]); };
    COMPARE_NEAR(facing({1, 1, 2}), glm::normalize(glm::dvec3(1, 1, 2)), 1e-6);
    COMPARE_NEAR(facing({-1, 0, 0}), rotationMatrix({0, -60, 0})[2], 1e-6);
  }

  void aHeadFollowsTheViewerThroughAPortalToo() {
    Object watching = cat();
    watching.lookAt.emplace();
    watching.rotation.y = 50;
    const auto pictureOf = [&](const Object& object, const std::vector<Portal>& portals, const glm::dvec3& eye,
                               double yaw) {
      Stage stage(night({object}, portals));
      stage.look(eye, {0, yaw, 0});
      return pictureAt(stage, 0);
    };
    const renderer::RgbImage direct = pictureOf(watching, {}, {0, 0.3, 0.6}, 0);
    Object beyond = watching;
    beyond.space = "there";
    const std::vector portals{makePortal("in", {5, 0.3, 0}, {0, 90, 0}, {2, 2}, "out"),
                              makePortal("out", {0, 0.3, 0.4}, {0, 180, 0}, {2, 2}, "in", "there")};
    QVERIFY(differences(direct, pictureOf(beyond, portals, {5.2, 0.3, 0}, 90), 8) < 5);
    watching.lookAt.reset();
    QVERIFY(differences(direct, pictureOf(watching, {}, {0, 0.3, 0.6}, 0), 20) > 100);
  }
};

LIMEN_TEST(EffectsTest)

}  // namespace limen::test

#include "effects_test.moc"
