// Lights, the sun, ambient light and fog, on both sides of portals.
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "tests/renderer/render_fixture.h"

namespace limen::test {

class LightTest : public QObject {
  Q_OBJECT

  static void editAllSpaces(Level& level, const std::function<void(Space&)>& change) {
    const Level before = level;
    before.spaces.forEach([&](const Space& space) { level.spaces.edit(space.id, change); });
  }

  /// A hall from z = 6 to z = −6 with lights, glass and fog. With `move`, its far half is in "there", transformed.
  static Level hall(const std::optional<glm::dmat4>& move) {
    const Id far = move ? "there" : "here";
    Level level = move ? levelWith({makeObject("near", Shape::room, {0, 1.5, 3}, {5, 3, 6}),
                                    makeObject("far", Shape::room, {0, 1.5, -3}, {5, 3, 6}, far)},
                                   {makePortal("in", {0, 1.5, 0}, {}, {5, 3}, "out"),
                                    makePortal("out", {0, 1.5, 0}, {0, 180, 0}, {5, 3}, "in", far)})
                       : levelWith({makeObject("whole", Shape::room, {0, 1.5, 0}, {5, 3, 12})});
    Material glass = blended({{"glass"}, {0x40, 0xa0, 0xff}}, 0.4);
    glass.roughness = 0.2;
    level.materials.put(glass);
    for (const auto& [id, z] : {std::pair{"near-pane", 1.5}, {"far-pane", -2.0}}) {
      const Object panel = makeObject(id, Shape::box, {z / 4, 1.2, z}, {2, 2.4, 0.05}, z > 0 ? "here" : far);
      level.objects.put(withMaterial(panel, "glass"));
    }
    level.objects.put(makeObject("ball", Shape::sphere, {1.2, 0.6, -3.5}, glm::dvec3(1.2), far));
    level.lights.put(lightAt("near", "here", {1.5, 2.2, 0.8}, 1));
    level.lights.put(lightAt("far", far, {-1.2, 1.8, -1}, 2));
    Light spot = lightAt("spot", far, {1, 2.5, -2}, 8);
    spot.type = LightType::spot;
    spot.rotation = {-45, 170, 0};
    level.lights.put(spot);
    editAllSpaces(level, [](Space& space) {
      space.ambient.intensity = 0.3;
      space.fog = Fog{.distance = 40};
    });
    if (!move) return level;
    for (const Ref& ref : withContents(level, {{Kind::space, far}})) transform(level, ref, *move);
    const double scale = scaleOf(*move);
    level.spaces.edit(far, [&](Space& space) { space.fog->distance *= scale; });
    return level;
  }

  /// The two rooms in white, with no light at all.
  static Level darkRooms() {
    Level level = twoRooms();
    for (const char* id : {"floor", "here", "there"}) level.materials.put({{id}, {0xff, 0xff, 0xff}});
    editAllSpaces(level, [](Space& space) { space.sun.intensity = space.ambient.intensity = 0; });
    return level;
  }

  /// How bright the floor is at a point.
  static int floorAt(RenderFixture& fixture, double x, double z, const Id& space = "here") {
    fixture.frame.mode = renderer::Mode::lit;
    fixture.frame.camera.fov = 5;
    return centrePixel(fixture.drawFrom({x, 0.5, z}, {-90, 0, 0}, space)).g;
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
    QTest::addColumn<QList<double>>("anglesAndScale");
    QTest::addColumn<int>("quality");
    QTest::newRow("90 degrees") << QList{0.0, 90.0, 0.0, 1.0} << 1;
    QTest::newRow("any rotation") << QList{31.0, -117.0, 64.0, 1.0} << 1;
    QTest::newRow("any rotation, high quality") << QList{-70.0, 12.0, 155.0, 1.0} << 2;
    QTest::newRow("a third of the size, low quality") << QList{0.0, 37.0, 0.0, 1 / 3.0} << 0;
  }
  void aRoomCutInTwoLooksLikeTheWholeRoom() {
    QFETCH(const QList<double>, anglesAndScale);
    QFETCH(const int, quality);
    const glm::dmat4 move = poseOf({13.3, -4.1, 7.7}, {anglesAndScale[0], anglesAndScale[1], anglesAndScale[2]});
    std::array fixtures{RenderFixture(hall({})), RenderFixture(hall(glm::scale(move, glm::dvec3(anglesAndScale[3]))))};
    for (const auto& [eye, rotation] : {std::pair{glm::dvec3(0.7, 1.6, 5), glm::dvec3(-5, 8, 0)},
                                        {{-2, 0.4, 2.5}, {10, -35, 0}},
                                        {{1.5, 2, 0.2}, {-30, 70, 10}}}) {
      std::vector<renderer::RgbImage> images;
      for (RenderFixture& fixture : fixtures) {
        fixture.frame.mode = renderer::Mode::lit;
        fixture.frame.quality = static_cast<renderer::Quality>(quality);
        fixture.frame.size = {640, 360};
        images.push_back(fixture.drawFrom(eye, rotation));
      }
      QCOMPARE(fixtures[1].stats.views, 1);
      const double fraction = differences(images[0], images[1], 4) / (640.0 * 360);
      qInfo("%.4f%% of the pixels differ", fraction * 100);
      QVERIFY(fraction < 0.001);
    }
  }

  void manyLightsOutOfRangeChangeNothing() {
    const auto render = [](const Level& level) { return renderLit(level, {0.7, 1.6, 5}); };
    Level level = hall({});
    const renderer::RgbImage few = render(level);
    for (int count = 0; count < 100; ++count) {
      Light far = lightAt("beyond-" + std::to_string(count), "here", {0, 1.5, -10 - count});
      far.range = 1;
      level.lights.put(far);
    }
    QCOMPARE(differences(few, render(level)), 0);
    level.lights = {};
    QVERIFY(differences(few, render(level)) > 0);
  }

  void intensityOneLightsWhiteFullyAtOneMetre() {
    Level level = darkRooms();
    level.lights.put(lightAt("lamp", "here", {0, 1, 0}, 1));
    RenderFixture bright(level);
    QVERIFY(floorAt(bright, 0, 0) >= 245);
    level.lights.put(lightAt("lamp", "here", {0, 2, 0}, 1));
    RenderFixture quarter(level);
    COMPARE_NEAR(1.0 * floorAt(quarter, 0, 0), 137, 1);  // a quarter of the light, in sRGB
  }

  void aLightShinesThroughTheOpeningAndNoWider() {
    Level level = darkRooms();
    // The light is 2 m behind the 2 m wide opening, so 1 m in front of that the lit area is 3 m wide.
    level.lights.put(lightAt("lamp", "there", {0, 1.9, 1}, 10));
    RenderFixture square(level);
    QVERIFY(floorAt(square, 1.4, -2) > 100);
    QCOMPARE(floorAt(square, 1.6, -2), 0);
    for (const char* id : {"in", "out"}) level.portals.edit(id, [](Portal& end) { end.outline = Outline::ellipse; });
    RenderFixture round(level);
    QVERIFY(floorAt(round, 0, -2) > 100);
    QCOMPARE(floorAt(round, 1.45, -2), 0);
  }

  void aSpotLightsOnlyItsCone() {
    Level level = darkRooms();
    Light spot = lightAt("spot", "here", {0, 2, 0});
    spot.type = LightType::spot;
    spot.rotation.x = -90;
    spot.angle = 90;
    level.lights.put(spot);
    RenderFixture fixture(level);
    QVERIFY(floorAt(fixture, 1, 0) > 150);
    QVERIFY(floorAt(fixture, 1.8, 0) > 10 && floorAt(fixture, 1.8, 0) < 80);
    QCOMPARE(floorAt(fixture, 2.1, 0), 0);
  }

  void aLightBehindAPortalDoesNotShineThroughIt() {
    Level level = darkRooms();
    level.portals.edit("in", [](Portal& in) { in.position.z = 0; });
    level.lights.put(lightAt("lamp", "here", {0, 1.9, -2}, 10));
    RenderFixture fixture(level);
    QCOMPARE(floorAt(fixture, 0, 1), 0);
    QVERIFY(floorAt(fixture, 2, 1) > 100);
    QVERIFY(floorAt(fixture, 0, -1) > 100);
  }

  void theSunShinesThroughAPortal() {
    RenderFixture fixture(sunnyBeyond());
    const int outside = floorAt(fixture, 0, 2, "there");
    QVERIFY(outside > 100);
    // The ground outside is grey, and the floor white.
    QVERIFY(floorAt(fixture, 0.9, -1.1) > 200);
    QCOMPARE(floorAt(fixture, 1.1, -2), 0);
    QCOMPARE(floorAt(fixture, 0, -0.9), 0);
  }

  void aPortalBetweenTwoSunnyFieldsLeavesNoLineOnTheGround() {
    const auto field = [](const Id& space) { return makeObject(space, Shape::box, {0, -0.5, 0}, {60, 1, 60}, space); };
    const renderer::RgbImage whole = renderLit(levelWith({field("here")}), {0, 2, -3}, {-45, 180, 0});
    RenderFixture halves(
        levelWith({field("here"), field("there")}, {makePortal("in", {0, 1, 0}, {0, 180, 0}, {2, 2}, "out"),
                                                    makePortal("out", {0, 1, 0}, {}, {2, 2}, "in", "there")}),
        renderer::Mode::lit);
    QCOMPARE(differences(whole, halves.drawFrom({0, 2, -3}, {-45, 180, 0}), 4), 0);
    QCOMPARE(halves.stats.views, 1);
  }

  void objectsOnBothSidesOfAPortalCastShadows() {
    Level level = sunnyBeyond();
    level.objects.put(makeObject("post", Shape::box, {-0.5, 2, 2}, {0.3, 4, 0.3}, "there"));
    level.objects.put(makeObject("shelf", Shape::box, {0.5, 1, -2.5}, {0.3, 0.1, 0.8}));
    RenderFixture fixture(level);
    QCOMPARE(floorAt(fixture, -0.5, -1.5), 0);
    QCOMPARE(floorAt(fixture, 0.5, -1.5), 0);
    QVERIFY(floorAt(fixture, 0, -1.5) > 200);
  }

  void shadowsAreCachedUntilAnEditOrABodyChangesThem() {
    Level level = sunnyBeyond();
    RenderFixture fixture(level);
    const int sunny = floorAt(fixture, 5, 0, "there");
    const int callsAtFirst = fixture.stats.drawCalls;
    QCOMPARE(floorAt(fixture, 5, 0, "there"), sunny);
    QVERIFY(fixture.stats.drawCalls < callsAtFirst);

    const Object cloud = makeObject("cloud", Shape::box, {5, 3, -3}, {1, 1, 1}, "there");
    fixture.frame.dynamicInstances = {
        {fixture.scene.spaceIndex("there"), fixture.scene.instanceOf(fixture.geometry, cloud)}};
    QCOMPARE(floorAt(fixture, 5, 0, "there"), 0);
    fixture.frame.dynamicInstances.clear();
    QCOMPARE(floorAt(fixture, 5, 0, "there"), sunny);
    level.objects.put(cloud);
    fixture.update(level);
    QCOMPARE(floorAt(fixture, 5, 0, "there"), 0);
    level.spaces.edit("there", [](Space& space) { space.sun.shadows = false; });
    fixture.update(level);
    QCOMPARE(floorAt(fixture, 5, 0, "there"), sunny);
  }

  void aBodyHalfWayThroughIsLitWithoutASeam() {
    Level level = sunnyBeyond();
    level.spaces.edit("there", [](Space& space) { space.ambient = {{0x80, 0xb0, 0xff}, 0.5}; });
    level.spaces.edit("there", [](Space& space) { space.sun.intensity = 0.3; });
    level.lights.put(lightAt("lamp", "here", {0.5, 2.5, -2}, 1));
    RenderFixture fixture(level, renderer::Mode::lit);
    const renderer::Instance near =
        fixture.scene.instanceOf(fixture.geometry, makeObject("a", Shape::box, {0, 0.5, -3}, {1, 1, 1}));
    renderer::Instance far = near;
    far.pose = warpOf(*level.portals.find("in"), *level.portals.find("out")) * near.pose;
    fixture.frame.dynamicInstances = {{fixture.scene.spaceIndex("here"), near, {{0, 0, 1, 3}}},
                                      {fixture.scene.spaceIndex("there"), far, {{0, 0, -1, 3}}}};
    fixture.frame.camera.fov = 12;
    const renderer::RgbImage top = fixture.drawFrom({0, 2, -2}, {-45, 0, 0});
    QVERIFY(glm::distance(glm::dvec3(top.at(80, 20)), glm::dvec3(top.at(80, 100))) > 5);
    for (int y = 20; y < 100; ++y) COMPARE_NEAR(glm::dvec3(top.at(80, y)), top.at(80, y + 1), 3);
  }

  void eachSpaceAlongARayAppliesItsOwnFog() {
    Level level = darkRooms();
    level.spaces.edit("here", [](Space& space) { space.fog = Fog{{0xff, 0, 0}, 12}; });
    level.spaces.edit("there", [](Space& space) { space.fog = Fog{{0, 0, 0xff}, 12}; });
    // 3 m of red fog, then 6 m of blue fog before a black wall.
    const double first = std::pow(20, -3 / 12.0);
    COMPARE_NEAR(glm::dvec3(centrePixel(renderLit(level))),
                 glm::dvec3(1 - first, 0, first * (1 - first * first)) * 255.0, 2);
  }

  void fogHidesTheEndOfTheRecursion() {
    Level level = endlessCorridor();
    level.settings.recursion.atLimit = AtLimit::color;
    level.settings.recursion.maxDepth = 3;
    const auto endOf = [&] { return centrePixel(renderLit(level)); };
    QCOMPARE(endOf(), kPanelColor);
    level.spaces.edit("here", [](Space& space) { space.fog = Fog{{0x20, 0x40, 0x60}, 10}; });
    COMPARE_NEAR(glm::dvec3(endOf()), glm::dvec3(0x20, 0x40, 0x60), 2);
  }

  void heightFogLeavesTheSkyClear() {
    Level level = levelWith({});
    RenderFixture clear(level, renderer::Mode::lit);
    level.spaces.edit("here", [](Space& space) { space.fog = Fog{{0xff, 0, 0}, 100, 0.5}; });
    RenderFixture foggy(level, renderer::Mode::lit);
    COMPARE_NEAR(glm::dvec3(foggy.draw().at(80, 0)), clear.draw().at(80, 0), 2);
    QCOMPARE(foggy.draw().at(80, 100), renderer::Rgb(0xff, 0, 0));
  }

  void theEdgeOfAPortalIsAntialiased() {
    Level level = twoRooms();
    for (const char* id : {"floor", "here", "there"}) level.materials.edit(id, [](Material& one) { one.unlit = true; });
    RenderFixture fixture(level, renderer::Mode::lit);
    fixture.setCamera({0, 1, 0}, {0, 0, 10});
    const auto mixed = [&] {
      return std::ranges::count_if(fixture.draw().pixels,
                                   [](const renderer::Rgb& pixel) { return pixel.r > 0 && pixel.b > 0; });
    };
    QVERIFY(mixed() > 80);
    fixture.frame.quality = renderer::Quality::low;
    QCOMPARE(mixed(), 0);
  }
};

LIMEN_TEST(LightTest)

}  // namespace limen::test

#include "light_test.moc"
