// Baked light, against the conservation of energy and against the same scene without portals.
#include "editor/bake/baker.h"

#include "editor/bake/bake_file.h"
#include "editor/bake/staleness.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/io/runtime/bake_archive.h"
#include "renderer/planning/virtual_lights.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/export_folder.h"
#include "tests/support/light_levels.h"
#include "tests/support/wrap_levels.h"

namespace limen::test {

class BakerTest : public QObject {
  Q_OBJECT

  static SharedBake baked(const Level& level, const SharedBake& previous = {}) {
    return bake::bakeLevel(level, {previous}).value().bake;
  }

  /// Renders a level with what is not stale of a bake.
  struct BakedView : RenderFixture {
    BakedView(const Level& level, const SharedBake& light) : RenderFixture(level, renderer::Mode::lit) {
      scene.setBake(geometry, bake::freshPartsOf(light, level));
    }
    explicit BakedView(const Level& level) : BakedView(level, baked(level)) {}
    int floorAt(double x, double z, const Id& space = "here") {
      frame.camera.fov = 2;
      return centrePixel(drawFrom({x, 0.5, z}, {-90, 0, 0}, space)).g;
    }
  };

  static double meanLightOf(const renderer::RgbImage& image) {
    double sum = 0;
    for (const renderer::Rgb& pixel : image.pixels) sum += renderer::toLinear(pixel).g;
    return sum / static_cast<double>(image.pixels.size());
  }
  static Object room(const Id& id, const glm::dvec3& position, const Id& space = "here") {
    return makeObject(id, Shape::room, position + glm::dvec3(0, 1.5, 0), {4, 3, 4}, space);
  }
  static Level withEmission(Level level, const Color& color, double strength) {
    Material glow{{"glow"}, {}};
    glow.emission = color;
    glow.emissionStrength = strength;
    level.materials.put(glow);
    return level;
  }

  /// A hall from z = 4 to z = −4, with a light at its far end. With `move`, its far half is in "there", transformed.
  static Level hall(const std::optional<glm::dmat4>& move) {
    Level level = move ? levelWith({room("near", {0, 0, 2}), room("far", {0, 0, -2}, "there")},
                                   {makePortal("in", {0, 1.5, 0}, {}, {4, 3}, "out"),
                                    makePortal("out", {0, 1.5, 0}, {0, 180, 0}, {4, 3}, "in", "there")})
                       : levelWith({makeObject("whole", Shape::room, {0, 1.5, 0}, {4, 3, 8})});
    Light spot = lightAt("spot", move ? "there" : "here", {0, 2, -2}, 40);
    spot.type = LightType::spot;
    level.lights.put(spot);
    if (move) {
      for (const Ref& ref : withContents(level, {{Kind::space, "there"}})) transform(level, ref, *move);
    }
    return inTheDark(level);
  }

 private slots:
  void bouncesInAClosedRoomAddUpToAGeometricSeries() {
    for (const std::uint8_t grey : {0x80, 0xd0}) {
      Level level =
          inTheDark(levelWith({withMaterial(makeObject("cube", Shape::room, {0, 1, 0}, glm::dvec3(4)), "paint")}));
      level.materials.put({{"paint"}, {grey, grey, grey}});
      level.lights.put(lightAt("lamp", "here", {0, 1, 0}, 1));
      level.lights.edit(lightKeyOf("here", "lamp"), [](Light& light) { light.range = 100; });
      const auto meanOf = [&](const SharedBake& light) {
        BakedView view(level, light);
        view.frame.size = {100, 100};
        view.frame.camera.fov = 90;
        return meanLightOf(view.draw());
      };
      COMPARE_NEAR(meanOf(baked(level)) / meanOf(nullptr) * (1 - renderer::toLinear(renderer::Rgb(grey)).g), 1, 0.03);
    }
  }

  void openGroundLooksAsItDoesUnbaked() {
    const Level level = levelWith({makeObject("lawn", Shape::box, {0, -0.5, 0}, {20, 1, 20})});
    QCOMPARE(differences(BakedView(level).draw(), BakedView(level, nullptr).draw(), 1), 0);
  }

  void nothingLeaksUnderAThinWallEitherWay_data() {
    QTest::addColumn<double>("yaw");
    QTest::addColumn<double>("texelSize");
    QTest::newRow("square") << 0.0 << 0.25;
    QTest::newRow("turned") << 33.0 << 0.25;
    QTest::newRow("large texels") << 45.0 << 2.0;
  }

  void nothingLeaksUnderAThinWallEitherWay() {
    QFETCH(const double, yaw);
    QFETCH(const double, texelSize);
    Level level = closetOnAFloor(yaw);
    level.settings.bake.texelSize = texelSize;
    level.spaces.edit("here", [](Space& space) { space.sun.intensity = 0; });
    level.objects.put(
        makeObject("crate", Shape::box, rotationMatrix({0, yaw, 0}) * glm::dvec3(1.2, 0.2, 0.3), glm::dvec3(0.4)));
    level.objects.edit("crate", [](Object& crate) { crate.edit().body = Body(); });
    // With large texels, the closet is too small to have a probe.
    if (texelSize > 1) level.objects.erase("crate");
    BakedView view(level);
    for (int turn = 0; turn < 4; ++turn)
      QVERIFY(std::ranges::max(view.drawFrom({0, 1, 0}, {0, 90 * turn + 45, 0}).pixels, {}, &renderer::Rgb::g).g <= 3);
    for (int step = -10; step <= 10 && texelSize < 1; ++step) {
      const glm::dvec3 outside = rotationMatrix({0, yaw, 0}) * glm::dvec3(step * 0.13, 0, 1.61);
      QVERIFY(view.floorAt(outside.x, outside.z) > 100);
    }
  }

  void aHallCutInTwoBakesLikeTheWholeHall_data() {
    QTest::addColumn<double>("scale");
    QTest::newRow("turned") << 1.0;
    QTest::newRow("turned and twice the size") << 2.0;
  }

  void aHallCutInTwoBakesLikeTheWholeHall() {
    QFETCH(const double, scale);
    const auto imageOf = [](const Level& level) { return BakedView(level).drawFrom({0.5, 1.6, 3}, {-10, 10, 0}); };
    const renderer::RgbImage whole = imageOf(hall({}));
    QVERIFY(whole.at(5, 60).g > 25);
    const renderer::RgbImage cut = imageOf(hall(glm::scale(poseOf({13, -4, 7}, {31, -117, 64}), glm::dvec3(scale))));
    COMPARE_NEAR(meanLightOf(cut) / meanLightOf(whole), 1, 0.01);
    // At another scale, the far half has texels of another size.
    QVERIFY(differences(whole, cut, scale == 1 ? 4 : 10) < 40);
  }

  void thereIsNoSeamBetweenObjectsOrAtAPortal() {
    Level tiled = hall({});
    for (const double z : {-1.9, 1.9})
      tiled.objects.put(makeObject(std::to_string(z), Shape::box, {0, 0, z}, {3, 0.1, 3.8}));
    for (const Level& level :
         {tiled, hall(poseOf({5, 0, 0}, {0, 70, 0})), hall(glm::scale(glm::dmat4(1), glm::dvec3(0.5)))}) {
      const renderer::RgbImage floor = BakedView(level).drawFrom({0, 1.5, 0.8}, {-60, 0, 0});
      QVERIFY(floor.at(80, 60).g > 25);
      for (int y = 20; y < 100; ++y) COMPARE_NEAR(1.0 * floor.at(80, y).g, floor.at(80, y + 1).g, 2);
    }
  }

  void thereIsNoSeamBesideTheJambOfADoorway() {
    Level level = inTheDark(twoRooms());
    for (const char* id : {"floor", "here", "there"}) level.materials.put({{id}, {0xd0, 0xd0, 0xd0}});
    for (const char* id : {"in", "out"}) level.portals.edit(id, [](Portal& end) { end.size.x = 1.2; });
    Light spot = lightAt("spot", "there", {0, 2, 0}, 40);
    spot.type = LightType::spot;
    level.lights.put(spot);
    BakedView view(level);
    for (const double x : {0.0, 0.3, 0.5}) {
      const int inFront = view.floorAt(x, -2.995);
      QVERIFY(inFront > 40);
      COMPARE_NEAR(1.0 * inFront, view.floorAt(x, 2.995, "there"), 4);
    }
  }

  void aSmallGlowingThingLightsARoomLikeALight() {
    Level lamplit = inTheDark(levelWith({room("room", {})}));
    Level glowing = withEmission(lamplit, {0xff, 0xff, 0xff}, 100);
    // A sphere of radiance L and radius r lights like an intensity of L r².
    glowing.objects.put(withMaterial(makeObject("bulb", Shape::sphere, {0, 2, 0}, glm::dvec3(0.2)), "glow"));
    lamplit.lights.put(lightAt("lamp", "here", {0, 2, 0}, 1));
    const auto floorOf = [](const Level& level) { return BakedView(level).drawFrom({0, 1.5, 0}, {-90, 0, 0}); };
    QCOMPARE(differences(floorOf(glowing), floorOf(lamplit), 6), 0);
    COMPARE_NEAR(meanLightOf(floorOf(glowing)) / meanLightOf(floorOf(lamplit)), 1, 0.05);
  }

  void aBodyIsLitLikeAShapeInItsPlace() {
    Level level = hall({});
    level.objects.put(makeObject("crate", Shape::box, {0, 1.5, 1}, glm::dvec3(0.3)));
    const auto sideOf = [&](double z) {
      return 1.0 * centrePixel(BakedView(level).drawFrom({0, 1.5, z}, {0, z > 1 ? 0 : 180, 0})).g;
    };
    const glm::dvec2 asShape(sideOf(0), sideOf(2));
    level.objects.edit("crate", [](Object& crate) { crate.edit().body = Body(); });
    QVERIFY(asShape[0] > 1.5 * asShape[1]);
    COMPARE_NEAR(glm::dvec2(sideOf(0), sideOf(2)), asShape, 10);  // the nearest probes are a metre away
  }

  void aBodyInACornerGetsNoLightFromOutside() {
    for (const double yaw : {0, 30}) {
      Level level = levelWith({withYaw(room("room", {}), yaw)});
      level.settings.bake.quality = BakeQuality::draft;
      BakedView view(level);
      const renderer::ProbeGrid& probes = view.scene.scene().spaces[0].probes;
      for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 point(corner & 1 ? 1.8 : -1.8, corner & 2 ? 2.8 : 0.2, corner & 4 ? 1.8 : -1.8);
        for (const glm::vec3& side :
             probes.sample(rotationMatrix({0, yaw, 0}) * point).value_or(renderer::AmbientCube{glm::vec3(1)}))
          QVERIFY(side.g < 0.003F);
      }
    }
  }

  void aClosedDoorAndAHoleThatComesLaterKeepLightOut() {
    for (const bool isDoor : {true, false}) {
      Object doorway = asCut(makeObject("doorway", Shape::box, {0, 1, -2.1}, {1, 2, 0.4}));
      doorway.absent = !isDoor;
      Level level = levelWith({room("room", {}), doorway});
      Rule rule{{"open"}};
      rule.then.push_back({{}, HideAction{{{}, "door"}}});
      level.rules.put(rule);
      if (isDoor) level.objects.put(makeObject("door", Shape::box, doorway.position, {1, 2, 0.1}));
      BakedView view(level);
      QCOMPARE(view.floorAt(1, 0), 0);
      if (isDoor) QVERIFY(centrePixel(view.drawFrom({0, 1, 0})).g <= 3);
    }
  }

  void aPortalThatARuleRelinksBringsTheLightOfItsCurrentRoom() {
    Level level =
        inTheDark(levelWith({room("room", {}), withMaterial(room("red", {}, "red"), "glow"), room("dark", {}, "dark")},
                            {makePortal("door", {0, 1, -2}, {}, {2, 2}, "to-red"),
                             makePortal("to-red", {0, 1, -2}, {}, {2, 2}, "door", "red"),
                             makePortal("to-dark", {0, 1, -2}, {}, {2, 2}, {}, "dark")}));
    level = withEmission(level, {0xff, 0, 0}, 1);
    Rule rule{{"swap"}};
    rule.then.push_back({{}, RelinkAction{{"door"}, "to-dark"}});
    level.rules.put(rule);
    BakedView view(level);
    const auto floorByTheDoor = [&] { return centrePixel(view.drawFrom({0, 1, -1.5}, {-90, 0, 0})); };
    QVERIFY(floorByTheDoor().r > 60);
    applyPortalAction(level, rule.then[0]);
    view.update(level);
    QCOMPARE(floorByTheDoor(), renderer::Rgb(0));
  }

  void aLightThatARuleSwitchesLeavesNoBounceBehind() {
    Level level = hall({});
    Rule rule{{"off"}};
    rule.then.push_back({{}, SwitchOffAction{{{}, "here", "spot"}}});
    level.rules.put(rule);
    QCOMPARE(BakedView(level).floorAt(0, 2), 0);
  }

  void theBytesDoNotDependOnTheNumberOfThreads() {
    const Level level = loadTestLevel(kYardAndCellarLevel);
    int previews = 0;
    const std::string bytes = writeBakeArchive(*bake::bakeLevel(level, {.threads = 1}).value().bake);
    QVERIFY(
        bytes ==
        writeBakeArchive(
            *bake::bakeLevel(level, {.onPreview = [&](const SharedBake&) { ++previews; }, .threads = 5}).value().bake));
    QVERIFY(previews > 0);
    QVERIFY(bytes == writeBakeArchive(*readBakeArchive(bytes)));
  }

  void onlyWhatAnEditAffectsIsStaleAndBakedAgain() {
    Level level = loadTestLevel(kYardAndCellarLevel);
    const SharedBake first = baked(level);
    level.objects.edit("crate", [](Object& crate) { crate.position.x = 1; });
    QCOMPARE(baked(level, first), first);

    level.lights.edit(lightKeyOf("cellar", "lamp"), [](Light& light) { light.intensity = 6; });
    const SharedBake fresh = bake::freshPartsOf(first, level);
    QVERIFY(fresh->objects.contains({Kind::object, "rock"}));
    QVERIFY(!fresh->objects.contains({Kind::object, "vault"}));
    const auto imageOf = [&](const SharedBake& light) {
      return BakedView(level, light).drawFrom({-1.5, 1.6, 0}, {0, 90, 0}, "cellar");
    };
    QCOMPARE(differences(imageOf(first), imageOf(nullptr)), 0);

    const SharedBake second = baked(level, first);
    QCOMPARE(second->objects.at({Kind::object, "rock"}), first->objects.at({Kind::object, "rock"}));
    QCOMPARE(differences(imageOf(second), imageOf(baked(level)), 1), 0);
  }

  void aSmallEditThatLightsAWholeHallIsFoundFarAway() {
    Level level = levelWith({makeObject("hall", Shape::room, {0, 1, 0}, {2, 2, 16}),
                             makeObject("bench", Shape::box, {0, 0.3, 2}, glm::dvec3(0.6)),
                             asCut(makeObject("skylight", Shape::box, {0, 2.1, -3}, {1, 0.2, 1})),
                             makeObject("lid", Shape::box, {0, 2.25, -3}, {1.1, 0.1, 1.1})});
    level.spaces.edit("here", [](Space& space) { space.sun = {.intensity = 50, .elevation = 90}; });
    level.settings.bake = {0.5};
    const SharedBake dark = baked(level);
    level.objects.erase("lid");
    QVERIFY(bake::freshPartsOf(dark, level)->objects.contains({Kind::object, "bench"}));
    const auto benchOf = [&](const SharedBake& light) {
      return 1.0 * centrePixel(BakedView(level, light).drawFrom({0, 0.3, 1}, {0, 180, 0})).g;
    };
    QCOMPARE(benchOf(dark), 0);
    QVERIFY(benchOf(baked(level)) > 10);
    COMPARE_NEAR(benchOf(baked(level, dark)), benchOf(baked(level)), 1);
  }

  void aDamagedFileIsRefusedWithItsName() {
    const ExportFolder folder;
    QVERIFY(!bake::loadBake(folder / "level.yaml").value());
    QVERIFY(bake::saveBake(*baked(loadTestLevel(kYardAndCellarLevel)), folder / "level.yaml"));
    QVERIFY(bake::loadBake(folder / "level.yaml").value());
    const std::string bytes = folder.read("level.bake");
    VERIFY_PROPERTY([&] {
      std::string damaged = bytes;
      const auto at = *rc::gen::inRange<std::size_t>(0, bytes.size());
      *rc::gen::arbitrary<bool>() ? damaged.resize(at) : void(damaged[at] ^= 1);
      folder.write("level.bake", damaged);
      const Result<SharedBake> loaded = bake::loadBake(folder / "level.yaml");
      RC_ASSERT(!loaded && loaded.error().file.ends_with("level.bake"));
    });
  }

  void aBakeCanBeCancelled() {
    std::stop_source stop;
    const auto result =
        bake::bakeLevel(hall({}), {.stop = stop.get_token(), .onProgress = [&](double) { stop.request_stop(); }});
    QCOMPARE(result.error().cause, "the bake was cancelled");
  }

  void tooManyTexelsAreRefused() {
    Level level = levelWith({});
    for (int index = 0; index < 100; ++index)
      level.objects.put(makeObject(std::to_string(index), Shape::box, {0, index, 0}, {150, 0.1, 150}));
    QVERIFY(bake::bakeLevel(level).error().cause.find("bake.texel_size") != std::string::npos);
  }

  void bouncedLightGoesRoundASpaceThatWraps() {
    // The panel is near one face of the cell, and lights the floor at the other.
    const Level level = withEmission(
        inTheDark(withWrap(levelWith({makeObject("floor", Shape::box, {0, -0.5, 0}, {8, 1, 4}),
                                      withMaterial(makeObject("panel", Shape::box, {3.5, 1, 0}, {0.1, 2, 2}), "glow")}),
                           {{8, 0, 0}, 2})),
        {0xff, 0xff, 0xff}, 3);
    const double expected = BakedView(withCopiesByHand(level)).floorAt(-3.5, 0);
    QVERIFY(expected > 60);
    COMPARE_NEAR(static_cast<double>(BakedView(level).floorAt(-3.5, 0)), expected, 6);
  }

  void aMirrorThatARuleClosesReflectsNoBakedLight() {
    Portal mirror = makePortal("glass", {0, 1.5, -2}, {}, {2, 2});
    mirror.isMirror = true;
    Level level = levelWith({room("salon", {})}, {mirror});
    QVERIFY(bake::BakeInputs(Geometry(level)).openPortals().contains("glass"));
    Rule rule{{"cover"}};
    rule.then.emplace_back().data = CloseAction();
    rule.then[0].as<CloseAction>()->portal = "glass";
    level.rules.put(rule);
    QVERIFY(bake::BakeInputs(Geometry(level)).openPortals().empty());
  }

  void copiesThatHaveFadedDoNotKeepTheSkysLightOut() {
    // With one repeat, the floor's copy above has faded wholly.
    const Level floor = levelWith({makeObject("floor", Shape::box, {0, -0.5, 0}, {8, 1, 8})});
    const auto lightOf = [](Level level) {
      level.spaces.edit("here", [](Space& space) { space.sun.intensity = 0; });
      return static_cast<double>(BakedView(level).floorAt(0, 0));
    };
    COMPARE_NEAR(lightOf(withWrap(floor, {{0, 12, 0}, 1})), lightOf(floor), 3);
    QVERIFY(lightOf(withWrap(floor, {{0, 12, 0}, 4})) < lightOf(floor) - 4);
  }
};

LIMEN_TEST(BakerTest)

}  // namespace limen::test

#include "baker_test.moc"
