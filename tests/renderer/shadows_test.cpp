// Shadows of lights and of the sun, the limits on lights, and ambient occlusion.
#include "renderer/core/clipping.h"
#include "renderer/planning/light_clusters.h"
#include "renderer/planning/shadow_layout.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/light_levels.h"

namespace limen::test {

class ShadowsTest : public QObject {
  Q_OBJECT

  static int floorAt(RenderFixture& fixture, double x, double z, const Id& space = "here") {
    fixture.frame.mode = renderer::Mode::lit;
    fixture.frame.camera.fov = 5;
    return centrePixel(fixture.drawFrom({x, 0.5, z}, {-90, 0, 0}, space)).g;
  }
  static int brightest(const renderer::RgbImage& image) {
    return std::ranges::max(image.pixels, {}, &renderer::Rgb::g).g;
  }
  static Object ground(double size = 40, const Id& space = "here") {
    return makeObject(space + "-ground", Shape::box, {0, -0.5, 0}, {size, 1, size}, space);
  }
  static Id roomId(int index) { return index == 0 ? "here" : "room-" + std::to_string(index); }

  /// Five rooms, 2 m long, a space each. Each one's wall at z = −1 is a portal to the next one's at z = 1.
  static Level roomsInARow() {
    std::vector<Object> rooms;
    std::vector<Portal> portals;
    for (int index = 0; index < 5; ++index) {
      const Id space = roomId(index);
      rooms.push_back(makeObject(space, Shape::room, {0, 1.5, 0}, {3, 3, 2}, space));
      if (index < 4)
        portals.push_back(makePortal(space + "-on", {0, 1.5, -1}, {}, {3, 3}, roomId(index + 1) + "-back", space));
      if (index > 0)
        portals.push_back(
            makePortal(space + "-back", {0, 1.5, 1}, {0, 180, 0}, {3, 3}, roomId(index - 1) + "-on", space));
    }
    return inTheDark(levelWith(rooms, portals));
  }

 private slots:
  void noLightGetsUnderAWallOfFiveCentimetres_data() {
    QTest::addColumn<int>("quality");
    QTest::addColumn<bool>("isSun");
    for (int quality = 0; quality < 3; ++quality) {
      QTest::addRow("light, quality %d", quality) << quality << false;
      QTest::addRow("sun, quality %d", quality) << quality << true;
    }
  }

  void noLightGetsUnderAWallOfFiveCentimetres() {
    QFETCH(const int, quality);
    QFETCH(const bool, isSun);
    Level level = inTheDark(closetOnAFloor(20));
    level.objects.put(ground(300));
    isSun ? void(level.spaces.edit("here", [](Space& space) { space.sun.intensity = 1; }))
          : level.lights.put(lightAt("lamp", "here", {3, 2.5, 2}, 20));
    RenderFixture fixture(level, renderer::Mode::lit);
    fixture.frame.quality = static_cast<renderer::Quality>(quality);
    fixture.frame.size = {320, 240};
    for (int turn = 0; turn < 4; ++turn) QCOMPARE(brightest(fixture.drawFrom({0, 1, 0}, {0, 90 * turn + 45, 0})), 0);
    QVERIFY(floorAt(fixture, 2.5, 1.5) > 100);
  }

  void aLightWithoutShadowsShinesThroughWalls() {
    Level level = inTheDark(closetOnAFloor(0));
    Light lamp = lightAt("lamp", "here", {3, 2, 0}, 20);
    lamp.shadows = false;
    level.lights.put(lamp);
    RenderFixture fixture(level);
    QVERIFY(floorAt(fixture, 0, 0) > 100);
  }

  void aLightShinesOutOfItsBulb() {
    Level level = inTheDark(levelWith({ground(), makeObject("bulb", Shape::sphere, {0, 2, 0}, glm::dvec3(0.4))}));
    level.lights.put(lightAt("lamp", "here", {0, 2, 0}));
    RenderFixture fixture(level);
    QVERIFY(floorAt(fixture, 0, 0) > 100);
  }

  void openGroundHasNoAcne() {
    for (const double elevation : {8, 35, 80}) {
      Level level = inTheDark(levelWith({ground(300)}));
      level.lights.put(lightAt("lamp", "here", {0, elevation / 20, -3}));
      level.spaces.edit("here", [&](Space& space) { space.sun = {.elevation = elevation}; });
      const renderer::RgbImage shadowed = renderLit(level, {0, 1.6, 0}, {-20, 0, 0});
      level.spaces.edit("here", [](Space& space) { space.sun.shadows = false; });
      level.lights.edit(lightKeyOf("here", "lamp"), [](Light& light) { light.shadows = false; });
      QCOMPARE(differences(shadowed, renderLit(level, {0, 1.6, 0}, {-20, 0, 0}), 3), 0);
    }
  }

  void theSunsShadowHasAStraightEdge() {
    Level level =
        inTheDark(levelWith({ground(300), withYaw(makeObject("beam", Shape::box, {0, 3, 0}, {20, 0.1, 2}), 33)}));
    level.spaces.edit("here", [](Space& space) { space.sun = {.elevation = 90}; });
    RenderFixture fixture(level, renderer::Mode::lit);
    fixture.frame.camera.fov = 30;
    const glm::dvec3 onEdge = rotationMatrix({0, 33, 0}) * glm::dvec3(0, 1, 1);
    // The edge runs along the rows, at 4.5 mm a pixel.
    const renderer::RgbImage image = fixture.drawFrom(onEdge, {-90, 33, 0});
    std::vector<double> litRows(image.size.x);
    for (int index = 0; index < std::ssize(image.pixels); ++index)
      litRows[index % image.size.x] += 2 * image.pixels[index].g > brightest(image) ? 1 : 0;
    const auto [fewest, most] = std::ranges::minmax(litRows);
    QVERIFY(fewest > 40 && most < 80);
    QVERIFY(most - fewest <= 1);
  }

  void lightGoesAsManyPortalsDeepAsTheQualitySays() {
    Level lamplit = roomsInARow();
    lamplit.lights.put(lightAt("lamp", "here", {0, 2.5, 0}, 300));
    lamplit.lights.edit(lightKeyOf("here", "lamp"), [](Light& light) { light.range = 30; });
    Level sunny = roomsInARow();
    sunny.objects.put(makeObject("here", Shape::box, {0, -0.5, 0}, {3, 1, 2}));
    sunny.spaces.edit("here", [](Space& space) { space.sun = {.intensity = 3, .heading = 0, .elevation = 15}; });
    for (const Level& level : {lamplit, sunny}) {
      RenderFixture fixture(level);
      for (int quality = 0; quality < 3; ++quality) {
        fixture.frame.quality = static_cast<renderer::Quality>(quality);
        for (int room = 1; room < 5; ++room) QCOMPARE(floorAt(fixture, 0, 0, roomId(room)) > 50, room <= quality + 1);
      }
    }
  }

  void thingsInEverySpaceOnTheWayCastShadows() {
    for (int room = 0; room < 3; ++room) {
      Level level = roomsInARow();
      level.lights.put(lightAt("lamp", "here", {0, 2.5, 0.5}, 100));
      const Object post = makeObject("post", Shape::box, {0, 1.5, room == 2 ? 0.7 : -0.5}, {0.1, 3, 0.1}, roomId(room));
      RenderFixture withBody(level);
      QVERIFY(floorAt(withBody, 0, 0, roomId(2)) > 100);
      withBody.frame.dynamicInstances = {
          {withBody.scene.spaceIndex(post.space), withBody.scene.instanceOf(withBody.geometry, post)}};
      QCOMPARE(floorAt(withBody, 0, 0, roomId(2)), 0);
      level.objects.put(post);
      RenderFixture withShape(level);
      QCOMPARE(floorAt(withShape, 0, 0, roomId(2)), 0);
      QVERIFY(floorAt(withShape, 1, 0, roomId(2)) > 100);
    }
  }

  void everyPortalInTheWayBlocksALight() {
    std::vector<Portal> portals;
    for (int turn = 0; turn < 360; turn += 60)
      portals.push_back(
          makePortal(std::to_string(turn), rotationMatrix({0, turn, 0}) * glm::dvec3(0, 1, 2), {0, turn, 0}, {1, 2}));
    for (const bool shadows : {true, false}) {
      Level level = inTheDark(levelWith({ground()}, portals));
      level.lights.put(lightAt("lamp", "here", {0, 1.5, 0}, 30));
      level.lights.edit(lightKeyOf("here", "lamp"), [&](Light& light) { light.shadows = shadows; });
      RenderFixture fixture(level);
      for (int turn = 0; turn < 360; turn += 30) {
        const glm::dvec3 point = rotationMatrix({0, turn, 0}) * glm::dvec3(0, 0, 3);
        QCOMPARE(floorAt(fixture, point.x, point.z) > 0, turn % 60 != 0);
      }
    }
  }

  void onlyTheShadowMapsThatAChangeTouchesAreDrawn() {
    Level level = inTheDark(levelWith({ground(100)}));
    for (int index = 0; index < 4; ++index)
      level.lights.put(lightAt(std::to_string(index), "here", {25 * index - 40, 2, -20}));
    RenderFixture fixture(level, renderer::Mode::lit);
    const auto mapsDrawn = [&] {
      fixture.drawFrom({0, 30, 30}, {-30, 0, 0});
      return fixture.stats.shadowMapsDrawn;
    };
    QCOMPARE(mapsDrawn(), 24);
    QCOMPARE(mapsDrawn(), 0);
    // More moves than a scene remembers.
    for (int step = 0; step < 600; ++step) {
      level.objects.put(makeObject("box", Shape::box, {10, 0.2 + step * 1e-4, -20}, glm::dvec3(0.3)));
      fixture.update(level);
      if (step % 50 == 0) QCOMPARE(mapsDrawn(), 1);
    }
  }

  void hundredsOfLightsOverOneFloorEachShow() {
    Level level = inTheDark(levelWith({ground(100)}));
    const auto positionOf = [](int index) {
      return glm::dvec3(index % 20 * 4 - 38, 1, std::floor(index / 20.0) * 4 - 28);
    };
    for (int index = 0; index < 300; ++index)
      level.lights.put(lightAt(std::to_string(index), "here", positionOf(index), 1));
    for (const renderer::Quality quality : {renderer::Quality::low, renderer::Quality::medium}) {
      RenderFixture fixture(level, renderer::Mode::lit);
      fixture.frame.size = {640, 480};
      fixture.frame.quality = quality;
      const renderer::RgbImage image = fixture.drawFrom({0, 50, 0}, {-90, 0, 0});
      const renderer::ViewCamera camera(fixture.frame.camera, fixture.frame.size);
      for (int index = 0; index < 300; ++index) {
        const glm::ivec2 pixel(camera.pixelOf(positionOf(index) - glm::dvec3(0, 1, 0)).value_or(glm::dvec2()));
        QVERIFY(image.at(pixel.x, pixel.y).g > 150);
      }
    }
  }

  void lightsPastTheLimitOfAClusterKeepTheirBrightness() {
    Level level = inTheDark(levelWith({ground()}));
    level.lights.put(lightAt("0", "here", {0, 2, 0}, 2));
    RenderFixture one(level);
    for (int index = 0; index < 200; ++index)
      level.lights.put(lightAt(std::to_string(index), "here", {index * 1e-4, 2, 0}, 0.01));
    RenderFixture many(level);
    COMPARE_NEAR(1.0 * floorAt(many, 0.5, 0), floorAt(one, 0.5, 0), 2);
  }

  void sixtySunnySpacesInViewAllHaveTheirSun() {
    std::vector<Object> grounds;
    std::vector<Portal> portals;
    for (int index = 1; index <= 60; ++index) {
      const Id space = roomId(index);
      grounds.push_back(ground(40, space));
      portals.push_back(makePortal(space + "-in", {index % 10 - 4.5, std::floor((index - 1) / 10.0) - 1.5, -6}, {},
                                   {0.9, 0.9}, space + "-out"));
      portals.push_back(makePortal(space + "-out", {0, 1, 0}, {90, 0, 0}, {0.9, 0.9}, {}, space));
    }
    Level level = levelWith(grounds, portals);
    for (int index = 1; index <= 60; ++index)
      level.spaces.edit(roomId(index), [](Space& space) {
        space.ambient.intensity = 0;
        space.sun = {.intensity = 2, .elevation = 20};
      });
    RenderFixture fixture(level, renderer::Mode::lit);
    const renderer::RgbImage image = fixture.draw();
    QCOMPARE(fixture.stats.views, 60);
    const renderer::ViewCamera camera(fixture.frame.camera, fixture.frame.size);
    int sunny = 0;
    for (std::size_t index = 0; index < portals.size(); index += 2) {
      const glm::ivec2 pixel(camera.pixelOf(portals[index].position).value_or(glm::dvec2()));
      sunny += image.at(pixel.x, pixel.y).g > 100 ? 1 : 0;
    }
    QCOMPARE(sunny, 60);
  }

  void cornersAreDarkerAndOpenGroundIsNot() {
    Level level = levelWith({ground(), makeObject("step", Shape::box, {0, 0.1, -1}, {4, 0.2, 2})});
    level.spaces.edit("here", [](Space& space) { space.sun.intensity = 0; });
    RenderFixture fixture(level, renderer::Mode::lit);
    fixture.frame.size = {320, 240};
    // From above the step, its riser is hidden.
    const renderer::RgbImage occluded = fixture.drawFrom({0, 2, -0.1}, {-90, 0, 0});
    fixture.frame.quality = renderer::Quality::low;
    const renderer::RgbImage plain = fixture.draw();
    QCOMPARE(plain.at(160, 134), plain.at(160, 100));
    QVERIFY(occluded.at(160, 134).g < plain.at(160, 134).g - 12);
    for (const int row : {100, 235}) COMPARE_NEAR(1.0 * occluded.at(160, row).g, plain.at(160, row).g, 1);
  }

  void everyPointThatALightReachesIsInAClusterThatListsIt() {
    VERIFY_PROPERTY([] {
      const auto vector = [&] { return glm::dvec3{randomFraction(), randomFraction(), randomFraction()} - 0.5; };
      Level level = levelWith({makeObject("room", Shape::room, {}, glm::dvec3(40))});
      Light light = lightAt("lamp", "here", vector() * 20.0);
      light.type = *rc::gen::element(LightType::point, LightType::spot);
      light.rotation = vector() * 360.0;
      light.angle = 1 + 179 * randomFraction();
      level.lights.put(light);
      RenderFixture fixture(level, renderer::Mode::lit);
      fixture.setCamera(vector() * 10.0, vector() * 360.0);
      fixture.frame.camera.orthographic = *rc::gen::arbitrary<bool>();
      const renderer::ViewTree tree = fixture.viewTree();
      renderer::VirtualLightCache cache;
      const renderer::Lighting lighting = assignLights(fixture.scene.scene(), fixture.frame, tree, cache);
      const renderer::LightClusters clusters = buildLightClusters(tree, lighting, 32);
      const renderer::VirtualLight& source = cache.lightsIn(fixture.scene.scene(), 0, 0).lights.at(0);
      for (int count = 0; count < 30; ++count) {
        const glm::dvec3 point = light.position + vector() * 20.0;
        const std::optional<glm::dvec2> pixel = tree.views[0].pixelOf(point);
        if (!pixel || source.attenuationAt(point) == 0) continue;
        const renderer::ClusterGrid grid = clusters.gridOfView[0].value_or(renderer::ClusterGrid());
        const glm::ivec2 tile(glm::dvec2(pixel->x / 160, 1 - pixel->y / 120) * glm::dvec2(grid.tiles));
        const double depth = renderer::signedDistance(tree.views[0].camera.eyePlane(), point);
        const double along = (std::log2(1 + depth) - grid.octaves[0]) / (grid.octaves[1] - grid.octaves[0]);
        const int slice = std::clamp(static_cast<int>(along * renderer::kDepthSlices), 0, renderer::kDepthSlices - 1);
        const std::uint32_t cluster =
            clusters.table.at(grid.first + (slice * grid.tiles.y + tile.y) * grid.tiles.x + tile.x);
        RC_ASSERT((clusters.table.at(cluster >> 8) & 0xffff) == 1U);
      }
    });
  }

  void releasedTilesMergeIntoTheWholeAtlas() {
    VERIFY_PROPERTY([] {
      renderer::TileAllocator tiles(64);
      std::vector<std::pair<glm::ivec2, int>> held;
      for (const int size : *rc::gen::container<std::vector<int>>(rc::gen::element(4, 8, 16, 32))) {
        const std::optional<glm::ivec2> origin = tiles.allocate(size);
        if (!origin) continue;
        for (const auto& [other, otherSize] : held)
          RC_ASSERT(glm::any(glm::greaterThanEqual(*origin, other + otherSize)) ||
                    glm::any(glm::greaterThanEqual(other, *origin + size)));
        held.emplace_back(*origin, size);
      }
      for (const auto& [origin, size] : held) tiles.release(origin, size);
      RC_ASSERT(tiles.allocate(64).has_value());
    });
  }
};

LIMEN_TEST(ShadowsTest)

}  // namespace limen::test

#include "shadows_test.moc"
