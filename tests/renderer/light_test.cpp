// Lamps, the sun, ambient light and fog, on both sides of portals.
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/entry_factories.h"
#include "tests/support/suite.h"

namespace limen::test {

class LightTest : public QObject {
  Q_OBJECT

  static Light lampAt(const Id& id, const Id& space, const glm::dvec3& position, double intensity = 3) {
    Light lamp;
    lamp.id = id;
    lamp.space = space;
    lamp.position = position;
    lamp.intensity = intensity;
    return lamp;
  }

  static void setWeather(Level& level, const std::function<void(Space&)>& change) {
    const Level before = level;
    before.spaces.forEach([&](const Space& space) { level.spaces.edit(space.id, change); });
  }

  /// A hall from z = 6 to z = −6 with lamps, glass and fog. Its far half is in "there" and moved, if a move is given.
  static Level hall(const std::optional<glm::dmat4>& move) {
    const Id far = move ? "there" : "here";
    Level level = move ? levelWith({makeObject("near", Shape::room, {0, 1.5, 3}, {5, 3, 6}),
                                    makeObject("far", Shape::room, {0, 1.5, -3}, {5, 3, 6}, far)},
                                   {makePortal("in", {0, 1.5, 0}, {}, {5, 3}, "out"),
                                    makePortal("out", {0, 1.5, 0}, {0, 180, 0}, {5, 3}, "in", far)})
                       : levelWith({makeObject("whole", Shape::room, {0, 1.5, 0}, {5, 3, 12})});
    Material glass{{"glass"}, {0x40, 0xa0, 0xff}};
    glass.roughness = 0.2;
    glass.blend = Blend::blended;
    glass.opacity = 0.4;
    level.materials.put(glass);
    for (const auto& [id, z] : {std::pair{"near-pane", 1.5}, {"far-pane", -2.0}}) {
      Object pane = makeObject(id, Shape::box, {z / 4, 1.2, z}, {2, 2.4, 0.05}, z > 0 ? "here" : far);
      pane.material = "glass";
      level.objects.put(pane);
    }
    level.objects.put(makeObject("ball", Shape::sphere, {1.2, 0.6, -3.5}, glm::dvec3(1.2), far));
    level.lights.put(lampAt("near", "here", {1.5, 2.2, 0.8}, 1));
    level.lights.put(lampAt("far", far, {-1.2, 1.8, -1}, 2));
    Light spot = lampAt("spot", far, {1, 2.5, -2}, 8);
    spot.type = LightType::spot;
    spot.rotation = {-45, 170, 0};
    level.lights.put(spot);
    setWeather(level, [](Space& space) {
      space.ambient.intensity = 0.3;
      space.fog = Fog{.distance = 40};
    });
    if (!move) return level;
    for (const Ref& ref : withContents(level, {{Kind::space, far}})) transform(level, ref, *move);
    const double scale = scaleOf(*move);
    level.spaces.edit(far, [&](Space& space) { space.fog->distance *= scale; });
    for (const char* id : {"far", "spot"}) {
      level.lights.edit(keyOf(lampAt(id, far, {})), [&](Light& lamp) {
        lamp.intensity *= scale * scale;
        lamp.range *= scale;
      });
    }
    return level;
  }

  /// The two rooms in white, with no light at all.
  static Level darkRooms() {
    Level level = twoRooms();
    for (const char* id : {"floor", "here", "there"}) level.materials.put({{id}, {0xff, 0xff, 0xff}});
    setWeather(level, [](Space& space) { space.sun.intensity = space.ambient.intensity = 0; });
    return level;
  }

  /// How bright the floor is at a point.
  static int floorAt(Stage& stage, double x, double z, const Id& space = "here") {
    stage.frame.mode = renderer::Mode::lit;
    stage.frame.camera.fov = 5;
    stage.look({x, 0.5, z}, {-90, 0, 0}, space);
    return middleOf(stage.draw()).g;
  }

  /// "there" is open ground under a sun that shines 45° down into its end of the portal.
  static Level sunnyBeyond() {
    Level level = darkRooms();
    level.objects.put(makeObject("there-room", Shape::box, {0, -0.5, 0}, {20, 1, 20}, "there"));
    level.spaces.edit("there", [](Space& space) { space.sun = {{0xff, 0xff, 0xff}, 1, 180, 45}; });
    return level;
  }

 private slots:
  void aRoomCutInTwoLooksLikeTheWholeRoom_data() {
    QTest::addColumn<QList<double>>("turnAndScale");
    QTest::addColumn<int>("quality");
    QTest::newRow("a quarter turn") << QList{0.0, 90.0, 0.0, 1.0} << 1;
    QTest::newRow("any turn") << QList{31.0, -117.0, 64.0, 1.0} << 1;
    QTest::newRow("any turn, high quality") << QList{-70.0, 12.0, 155.0, 1.0} << 2;
    QTest::newRow("a third of the size, low quality") << QList{0.0, 37.0, 0.0, 1 / 3.0} << 0;
  }
  void aRoomCutInTwoLooksLikeTheWholeRoom() {
    QFETCH(const QList<double>, turnAndScale);
    QFETCH(const int, quality);
    const glm::dmat4 move = poseOf({13.3, -4.1, 7.7}, {turnAndScale[0], turnAndScale[1], turnAndScale[2]});
    std::array stages{Stage(hall({})), Stage(hall(glm::scale(move, glm::dvec3(turnAndScale[3]))))};
    for (const auto& [eye, turn] : {std::pair{glm::dvec3(0.7, 1.6, 5), glm::dvec3(-5, 8, 0)},
                                    {{-2, 0.4, 2.5}, {10, -35, 0}},
                                    {{1.5, 2, 0.2}, {-30, 70, 10}}}) {
      std::vector<renderer::RgbImage> pictures;
      for (Stage& stage : stages) {
        stage.frame.mode = renderer::Mode::lit;
        stage.frame.quality = static_cast<renderer::Quality>(quality);
        stage.frame.size = {640, 360};
        stage.look(eye, turn);
        pictures.push_back(stage.draw());
      }
      QCOMPARE(stages[1].stats.views, 1);
      const double share = differences(pictures[0], pictures[1], 4) / (640.0 * 360);
      qInfo("%.4f%% of the pixels differ", share * 100);
      QVERIFY(share < 0.005);
    }
  }

  void manyLampsThatReachNothingChangeNothing() {
    const auto pictureOf = [](const Level& level) {
      Stage stage(level);
      stage.frame.mode = renderer::Mode::lit;
      stage.look({0.7, 1.6, 5});
      return stage.draw();
    };
    Level level = hall({});
    const renderer::RgbImage few = pictureOf(level);
    for (int count = 0; count < 100; ++count) {
      Light far = lampAt("beyond-" + std::to_string(count), "here", {0, 1.5, -10 - count});
      far.range = 1;
      level.lights.put(far);
    }
    QCOMPARE(differences(few, pictureOf(level)), 0);
    level.lights = {};
    QVERIFY(differences(few, pictureOf(level)) > 0);
  }

  void intensityOneLightsWhiteFullyAtOneMetre() {
    Level level = darkRooms();
    level.lights.put(lampAt("lamp", "here", {0, 1, 0}, 1));
    Stage bright(level);
    QVERIFY(floorAt(bright, 0, 0) >= 245);
    level.lights.put(lampAt("lamp", "here", {0, 2, 0}, 1));
    Stage quarter(level);
    COMPARE_NEAR(1.0 * floorAt(quarter, 0, 0), 137, 1);  // a quarter of the light, in sRGB
  }

  void aLampShinesThroughTheOpeningAndNoWider() {
    Level level = darkRooms();
    // It stands 2 m behind the opening, which is 2 m wide: 1 m in front of that, its light is 3 m wide.
    level.lights.put(lampAt("lamp", "there", {0, 1.9, 1}, 10));
    Stage square(level);
    QVERIFY(floorAt(square, 1.4, -2) > 100);
    QCOMPARE(floorAt(square, 1.6, -2), 0);
    for (const char* id : {"in", "out"}) level.portals.edit(id, [](Portal& end) { end.outline = Outline::ellipse; });
    Stage round(level);
    QVERIFY(floorAt(round, 0, -2) > 100);
    QCOMPARE(floorAt(round, 1.45, -2), 0);
  }

  void aSpotLightsItsConeAlone() {
    Level level = darkRooms();
    Light spot = lampAt("spot", "here", {0, 2, 0});
    spot.type = LightType::spot;
    spot.rotation.x = -90;
    spot.angle = 90;
    level.lights.put(spot);
    Stage stage(level);
    QVERIFY(floorAt(stage, 1, 0) > 150);
    QVERIFY(floorAt(stage, 1.8, 0) > 10 && floorAt(stage, 1.8, 0) < 80);
    QCOMPARE(floorAt(stage, 2.1, 0), 0);
  }

  void aLampBehindAPortalDoesNotShineThroughIt() {
    Level level = darkRooms();
    level.portals.edit("in", [](Portal& in) { in.position.z = 0; });
    level.lights.put(lampAt("lamp", "here", {0, 1.9, -2}, 10));
    Stage stage(level);
    QCOMPARE(floorAt(stage, 0, 1), 0);
    QVERIFY(floorAt(stage, 2, 1) > 100);
    QVERIFY(floorAt(stage, 0, -1) > 100);
  }

  void theSunLaysAPatchOnTheFloorBeyond() {
    Stage stage(sunnyBeyond());
    const int outside = floorAt(stage, 0, 2, "there");
    QVERIFY(outside > 100);
    // The ground outside is grey, and the floor white.
    QVERIFY(floorAt(stage, 0.9, -1.1) > 200);
    QCOMPARE(floorAt(stage, 1.1, -2), 0);
    QCOMPARE(floorAt(stage, 0, -0.9), 0);
  }

  void aPortalBetweenTwoSunnyFieldsLeavesNoLineOnTheGround() {
    const auto field = [](const Id& space) { return makeObject(space, Shape::box, {0, -0.5, 0}, {60, 1, 60}, space); };
    std::array stages{
        Stage(levelWith({field("here")})),
        Stage(levelWith({field("here"), field("there")}, {makePortal("in", {0, 1, 0}, {0, 180, 0}, {2, 2}, "out"),
                                                          makePortal("out", {0, 1, 0}, {}, {2, 2}, "in", "there")}))};
    std::vector<renderer::RgbImage> pictures;
    for (Stage& stage : stages) {
      stage.frame.mode = renderer::Mode::lit;
      stage.look({0, 2, -3}, {-45, 180, 0});
      pictures.push_back(stage.draw());
    }
    QCOMPARE(stages[1].stats.views, 1);
    QCOMPARE(differences(pictures[0], pictures[1], 4), 0);
  }

  void whatStandsOnEitherSideShadesThePatch() {
    Level level = sunnyBeyond();
    level.objects.put(makeObject("post", Shape::box, {-0.5, 2, 2}, {0.3, 4, 0.3}, "there"));
    level.objects.put(makeObject("shelf", Shape::box, {0.5, 1, -2.5}, {0.3, 0.1, 0.8}));
    Stage stage(level);
    QCOMPARE(floorAt(stage, -0.5, -1.5), 0);
    QCOMPARE(floorAt(stage, 0.5, -1.5), 0);
    QVERIFY(floorAt(stage, 0, -1.5) > 200);
  }

  void shadowsFollowEditsAndBodiesAndAreOtherwiseKept() {
    Level level = sunnyBeyond();
    Stage stage(level);
    const int sunny = floorAt(stage, 5, 0, "there");
    const int callsAtFirst = stage.stats.drawCalls;
    QCOMPARE(floorAt(stage, 5, 0, "there"), sunny);
    QVERIFY(stage.stats.drawCalls < callsAtFirst);

    const Object cloud = makeObject("cloud", Shape::box, {5, 3, -3}, {1, 1, 1}, "there");
    stage.frame.dynamicInstances = {{stage.scene.spaceIndex("there"), stage.scene.instanceOf(stage.geometry, cloud)}};
    QCOMPARE(floorAt(stage, 5, 0, "there"), 0);
    stage.frame.dynamicInstances.clear();
    QCOMPARE(floorAt(stage, 5, 0, "there"), sunny);
    level.objects.put(cloud);
    stage.scene.update(stage.geometry, stage.geometry.update(level));
    QCOMPARE(floorAt(stage, 5, 0, "there"), 0);
    level.spaces.edit("there", [](Space& space) { space.sun.shadows = false; });
    stage.scene.update(stage.geometry, stage.geometry.update(level));
    QCOMPARE(floorAt(stage, 5, 0, "there"), sunny);
  }

  void aBodyHalfWayThroughIsLitWithoutAStep() {
    Level level = sunnyBeyond();
    level.spaces.edit("there", [](Space& space) { space.ambient = {{0x80, 0xb0, 0xff}, 0.5}; });
    level.spaces.edit("there", [](Space& space) { space.sun.intensity = 0.3; });
    level.lights.put(lampAt("lamp", "here", {0.5, 2.5, -2}, 1));
    Stage stage(level);
    const renderer::Instance near =
        stage.scene.instanceOf(stage.geometry, makeObject("a", Shape::box, {0, 0.5, -3}, {1, 1, 1}));
    renderer::Instance far = near;
    far.pose = warpOf(*level.portals.find("in"), *level.portals.find("out")) * near.pose;
    stage.frame.dynamicInstances = {{stage.scene.spaceIndex("here"), near, {{0, 0, 1, 3}}},
                                    {stage.scene.spaceIndex("there"), far, {{0, 0, -1, 3}}}};
    stage.frame.mode = renderer::Mode::lit;
    stage.frame.camera.fov = 12;
    stage.look({0, 2, -2}, {-45, 0, 0});
    const renderer::RgbImage top = stage.draw();
    QVERIFY(glm::distance(glm::dvec3(top.at(80, 20)), glm::dvec3(top.at(80, 100))) > 5);
    for (int y = 20; y < 100; ++y) COMPARE_NEAR(glm::dvec3(top.at(80, y)), top.at(80, y + 1), 3);
  }

  void eachStretchHasItsOwnFog() {
    Level level = darkRooms();
    level.spaces.edit("here", [](Space& space) { space.fog = Fog{{0xff, 0, 0}, 12}; });
    level.spaces.edit("there", [](Space& space) { space.fog = Fog{{0, 0, 0xff}, 12}; });
    Stage stage(level);
    stage.frame.mode = renderer::Mode::lit;
    // 3 m of the first, and 6 m of the second before a black wall.
    const double first = std::pow(20, -3 / 12.0);
    COMPARE_NEAR(glm::dvec3(middleOf(stage.draw())), glm::dvec3(1 - first, 0, first * (1 - first * first)) * 255.0, 2);
  }

  void fogHidesTheEndOfTheRecursion() {
    Level level = endlessCorridor();
    level.settings.recursion.atLimit = AtLimit::color;
    level.settings.recursion.maxDepth = 3;
    const auto endOf = [&] {
      Stage stage(level);
      stage.frame.mode = renderer::Mode::lit;
      return middleOf(stage.draw());
    };
    QCOMPARE(endOf(), kPanelColor);
    level.spaces.edit("here", [](Space& space) { space.fog = Fog{{0x20, 0x40, 0x60}, 10}; });
    COMPARE_NEAR(glm::dvec3(endOf()), glm::dvec3(0x20, 0x40, 0x60), 2);
  }

  void aFogThatThinsLeavesTheSkyClear() {
    Level level = levelWith({});
    Stage clear(level);
    level.spaces.edit("here", [](Space& space) { space.fog = Fog{{0xff, 0, 0}, 100, 0.5}; });
    Stage misty(level);
    for (Stage* stage : {&clear, &misty}) stage->frame.mode = renderer::Mode::lit;
    COMPARE_NEAR(glm::dvec3(misty.draw().at(80, 0)), clear.draw().at(80, 0), 2);
    QCOMPARE(misty.draw().at(80, 100), renderer::Rgb(0xff, 0, 0));
  }

  void theEdgeOfAPortalIsAntialiased() {
    Level level = twoRooms();
    for (const char* id : {"floor", "here", "there"}) level.materials.edit(id, [](Material& one) { one.unlit = true; });
    Stage stage(level);
    stage.frame.mode = renderer::Mode::lit;
    stage.look({0, 1, 0}, {0, 0, 10});
    const auto mixed = [&] {
      return std::ranges::count_if(stage.draw().pixels,
                                   [](const renderer::Rgb& pixel) { return pixel.r > 0 && pixel.b > 0; });
    };
    QVERIFY(mixed() > 80);
    stage.frame.quality = renderer::Quality::low;
    QCOMPARE(mixed(), 0);
  }
};

LIMEN_TEST(LightTest)

}  // namespace limen::test

#include "light_test.moc"
