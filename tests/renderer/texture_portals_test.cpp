// Portals that are rendered to textures, recursion limits, and post-processing.
#include "editor/edits/templates/templates.h"
#include "editor/engine/level/assets/asset.h"
#include "tests/renderer/render_fixture.h"

namespace limen::test {

class TexturePortalsTest : public QObject {
  Q_OBJECT

  /// Switches every `step`th portal to texture mode.
  static Level withTextures(Level level, std::size_t step, std::size_t first = 0) {
    const Level before = level;
    for (const Portal* portal : before.portals.inOrder()) {
      if (first++ % step == 0) level.portals.edit(portal->id, [](Portal& one) { one.draw = PortalDrawMode::texture; });
    }
    return level;
  }

  /// Unlit, so that the colours are known. The portal fills the pixels from 51 to 108 across, and from 31 to 88 down.
  static Level roomsWith(const std::function<void(Portal&)>& change) {
    Level level = withTextures(twoRooms(), 1);
    for (const char* id : {"here", "there", "floor"}) level.materials.edit(id, [](Material& one) { one.unlit = true; });
    level.portals.edit("in", change);
    return level;
  }

  static Level corridor(const Recursion& recursion) {
    Level level = endlessCorridor();
    for (const char* id : {"in", "out"}) level.portals.edit(id, [](Portal& portal) { portal.size = {5, 2}; });
    level.objects.put(makeObject("post", Shape::box, {1.5, 0.5, -1}, {0.5, 1, 0.5}));
    level.settings.recursion = recursion;
    return level;
  }

  static double errorBetween(const renderer::RgbImage& one, const renderer::RgbImage& other) {
    double sum = 0;
    for (std::size_t index = 0; index < one.pixels.size(); ++index)
      sum += glm::distance(glm::dvec3(one.pixels[index]), glm::dvec3(other.pixels[index]));
    return sum;
  }

 private slots:
  void nestedTexturesAndStencilsGiveTheSameImage_data() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"bigger-inside", "endless-stairs", "shrinking-tunnel", "short-loop", "wall-walk"})
      QTest::newRow(name) << name;
  }

  void nestedTexturesAndStencilsGiveTheSameImage() {
    QFETCH(const QString, name);
    const Template& known = *findTemplate(name.toStdString());
    const auto render = [&](const Level& level, renderer::Mode mode) {
      RenderFixture fixture(level, mode);
      renderer::RgbImage image = fixture.drawFrom(known.camera.position, known.camera.rotation, known.camera.space);
      return std::pair(image, fixture.stats);
    };
    const Level level = known.make(3);
    for (const renderer::Mode mode : {renderer::Mode::flat, renderer::Mode::lit, renderer::Mode::masks}) {
      const auto [stencilled, plain] = render(level, mode);
      QVERIFY(plain.views > 0);
      for (const Level& mixed : {withTextures(level, 1), withTextures(level, 2), withTextures(level, 2, 1)}) {
        const auto [image, stats] = render(mixed, mode);
        QCOMPARE(stats.views, plain.views);
        // A pixel that is antialiased in a texture and again at the outline's edge may differ slightly.
        const int wrong =
            mode == renderer::Mode::lit ? differences(image, stencilled, 24) : differences(image, stencilled);
        QVERIFY2(wrong <= (mode == renderer::Mode::lit ? 20 : 4), QByteArray::number(wrong));
      }
    }
  }

  void renderTargetsFitThePortalAndAreFreedWithIt() {
    RenderFixture fixture(roomsWith([](Portal& /*portal*/) {}));
    fixture.frame.size = {640, 480};
    const auto settledBytes = [&] {
      for (int frame = 0; frame < 8; ++frame) fixture.draw();
      return fixture.stats.targetBytes;
    };
    const std::int64_t facing = settledBytes();
    QCOMPARE(settledBytes(), facing);
    fixture.setCamera({0, 1, 0}, {0, 180, 0});
    const std::int64_t own = settledBytes();
    QCOMPARE(own, 640 * 480 * 12);
    QCOMPARE(facing - own, 256 * 256 * 16);
  }

  void aSoftEdgeBlendsIntoTheWall() {
    const renderer::RgbImage image = renderLit(roomsWith([](Portal& portal) { portal.edge.softness = 0.5; }));
    QCOMPARE(centrePixel(image), kThereColor);
    COMPARE_NEAR(glm::dvec3(image.at(58, 60)), (glm::dvec3(kHereColor) + glm::dvec3(kThereColor)) / 2.0, 16);
    COMPARE_NEAR(glm::dvec3(image.at(51, 60)), glm::dvec3(kHereColor), 3);
  }

  void aClosedPortalKeepsItsSoftEdge() {
    const renderer::RgbImage image = renderLit(roomsWith([](Portal& portal) {
      portal.edge.softness = 0.5;
      portal.link.clear();
    }));
    QCOMPARE(centrePixel(image), kPanelColor);
    COMPARE_NEAR(glm::dvec3(image.at(51, 60)), glm::dvec3(kHereColor), 3);
  }

  void aMaskShowsTheViewWhereItIsWhite() {
    const auto mask = std::make_shared<Asset>();
    mask->image = std::make_shared<const renderer::Image>(
        renderer::Image{{2, 2}, {glm::u8vec4(255), {0, 0, 0, 255}, {255, 255, 255, 0}, glm::u8vec4(255)}});
    const renderer::RgbImage image = renderLit(roomsWith([&](Portal& portal) { portal.edge = {0, "mask.png", mask}; }));
    QCOMPARE(image.at(56, 36), kThereColor);
    QCOMPARE(image.at(104, 36), kHereColor);
    QCOMPARE(image.at(56, 84), kHereColor);
  }

  void aRimGlowsOnlyAtTheEdge() {
    const renderer::RgbImage image = renderLit(roomsWith([](Portal& portal) { portal.rim = Rim{{0, 255, 0}, 0.3}; }));
    QVERIFY(image.at(52, 60).g > 150);
    QCOMPARE(image.at(62, 60), kThereColor);
    QCOMPARE(image.at(49, 60), kHereColor);
  }

  void aViewIsGreyedAndThenTinted() {
    const renderer::RgbImage image =
        renderLit(roomsWith([](Portal& portal) { portal.view = {.tint = {255, 128, 0}, .greyscale = 1}; }));
    COMPARE_NEAR(glm::dvec3(centrePixel(image)), glm::dvec3(21, 11, 0), 1.5);
  }

  void blurAndLowResolutionSoftenTheViewButNotTheOpening() {
    const auto mixedRows = [](const renderer::RgbImage& image) {
      int rows = 0;
      for (int y = 33; y < 87; ++y) rows += image.at(80, y).r > 8 && image.at(80, y).b > 8 ? 1 : 0;
      return rows;
    };
    QVERIFY(mixedRows(renderLit(roomsWith([](Portal& /*portal*/) {}))) <= 1);
    for (const Level& level : {roomsWith([](Portal& portal) { portal.view.blur = 1; }),
                               roomsWith([](Portal& portal) { portal.resolution = 0.2; })}) {
      const renderer::RgbImage image = renderLit(level);
      QVERIFY(mixedRows(image) >= 4);
      QCOMPARE(image.at(50, 50), kHereColor);
      QCOMPARE(image.at(52, 50), kThereColor);
    }
  }

  void aRippleMovesOnlyTheView() {
    const Level level = roomsWith([](Portal& portal) { portal.view.ripple = 1; });
    const auto renderAt = [&](double seconds) { return renderLit(level, {0, 1, 0}, {}, seconds); };
    const renderer::RgbImage now = renderAt(0.5);
    const renderer::RgbImage later = renderAt(1.5);
    QCOMPARE(differences(now, renderAt(0.5)), 0);
    QVERIFY(differences(now, later, 20) > 30);
    for (int x = 0; x < 160; ++x) QCOMPARE(now.at(x, 95), later.at(x, 95));
  }

  void onlyObjectsInFrontOfASoftPortalCoverIt() {
    Level level = roomsWith([](Portal& portal) {
      portal.edge.softness = 0.1;
      portal.position.z = -2;
    });
    level.materials.put(blended(unlit({{"glass"}, {0, 255, 0}}), 0.5));
    for (const auto& [id, position, material] : {std::tuple("before", glm::dvec3(0, 1, -1), "glass"),
                                                 {"behind", {0.6, 1.5, -2.5}, "glass"},
                                                 {"at-edge", {1.225, 1, -2.5}, "glass"},
                                                 {"post", {-0.25, 1, -1}, "floor"}}) {
      level.objects.put(withMaterial(makeObject(id, Shape::box, position, glm::dvec3(0.15)), material));
    }
    const renderer::RgbImage image = renderLit(level);
    COMPARE_NEAR(glm::dvec3(centrePixel(image)), glm::dvec3(0, 128, 96), 2);
    QCOMPARE(image.at(100, 43), kThereColor);
    QCOMPARE(image.at(58, 60), kFloorColor);
    QVERIFY(image.at(121, 60).g > 60);
  }

  void feedbackHasHalfTheErrorOfASolidColour_data() {
    QTest::addColumn<bool>("asTextures");
    QTest::newRow("stencils") << false;
    QTest::newRow("textures") << true;
  }

  void feedbackHasHalfTheErrorOfASolidColour() {
    QFETCH(const bool, asTextures);
    const Level withFeedback = corridor({3, 256, 0, AtLimit::feedback});
    std::array fixtures{RenderFixture(corridor({64, 256, 0, AtLimit::color})),
                        RenderFixture(corridor({3, 256, 0, AtLimit::color})),
                        RenderFixture(asTextures ? withTextures(withFeedback, 1) : withFeedback)};
    double worst = 0;
    for (int step = 0; step < 8; ++step) {
      std::vector<renderer::RgbImage> images;
      for (RenderFixture& fixture : fixtures) {
        fixture.frame.mode = renderer::Mode::lit;
        fixture.frame.camera.fov = 40;
        images.push_back(fixture.drawFrom({std::sin(step) * 0.8, 1 + 0.05 * step, 2.5 - 0.75 * step},
                                          {step - 4, 8 * std::cos(step), 0}));
      }
      QCOMPARE(fixtures[2].stats.deepest, 3);
      worst = std::max(worst, errorBetween(images[2], images[0]) / errorBetween(images[1], images[0]));
    }
    qInfo() << "worst fraction of the colour's error:" << worst;
    QVERIFY(worst < 0.5);
  }

  void theCameraErrorStopsAPortalThatIsSeenThroughItself() {
    // The step is 6 m, and the portals are 3, 9, 15, 21 and 27 m away.
    RenderFixture fixture(corridor({64, 256, 0, AtLimit::color, 0.25}));
    const renderer::View last = fixture.viewTree().views.back();
    QCOMPARE(last.status, renderer::ViewStatus::tooSimilar);
    QCOMPARE(last.depth, 5);
    QCOMPARE(countOf(fixture.draw(), kPanelColor), 0);
    Level once = twoRooms();
    once.settings.recursion.maxCameraError = 1;
    QCOMPARE(RenderFixture(once).viewTree().opened, 1);
  }

  void bloomSpreadsWhatIsBrightAndAVignetteDarkensTheCorners() {
    Level level = roomsWith([](Portal& /*portal*/) {});
    level.materials.edit("there", [](Material& there) { there.color = {255, 255, 255}; });
    level.settings.post.bloom = 1;
    const renderer::RgbImage bloomed = renderLit(level);
    QVERIFY(bloomed.at(49, 55).g > 40);
    QCOMPARE(bloomed.at(5, 55).g, 0);
    level.settings.post = {.vignette = 1};
    const renderer::RgbImage framed = renderLit(level);
    QCOMPARE(centrePixel(framed), renderer::Rgb(255));
    QVERIFY(framed.at(0, 0).r < 20);
    QCOMPARE(RenderFixture(level).draw().at(0, 0), kHereColor);
  }
};

LIMEN_TEST(TexturePortalsTest)

}  // namespace limen::test

#include "texture_portals_test.moc"
