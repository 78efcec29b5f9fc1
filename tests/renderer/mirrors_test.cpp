// Mirrors, against a room whose other half is built as the reflection.
#include "editor/engine/scene/play_scene.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/light_levels.h"
#include "tests/support/play_fixture.h"

namespace limen::test {

class MirrorsTest : public QObject {
  Q_OBJECT

  static Portal mirror(const Id& id, const glm::dvec3& position, double yaw, const glm::dvec2& size,
                       const Id& space = "here") {
    Portal portal = makePortal(id, position, {0, yaw, 0}, size, {}, space);
    portal.isMirror = true;
    return portal;
  }

  /// A room from z = 0 to z = 6, with a crate and a light. Its wall at z = 0 is a mirror, or opens into its image.
  static Level salon(bool hasMirror) {
    const double length = hasMirror ? 6 : 12;
    Object room = withMaterial(makeObject("room", Shape::room, {0, 1.5, 6 - length / 2}, {4, 3, length}), "here");
    room.edit().faces[static_cast<std::size_t>(Face::bottom)] = "floor";
    Level level = levelWith({room});
    level.materials = twoRooms().materials;
    for (const double side : hasMirror ? std::vector{1.0} : std::vector{1.0, -1.0}) {
      const Id id = side > 0 ? "original" : "image";
      level.objects.put(withYaw(withMaterial(block(id, {-1, 0.5, 1.5 * side}, {1, 1, 0.5}), "there"), 30 * side));
      level.lights.put(lightAt(id, "here", {-0.5, 2, 2 * side}));
    }
    if (hasMirror) level.portals.put(mirror("glass", {0, 1.5, 0}, 0, {4, 3}));
    return inTheDark(level);
  }

  static Level edited(Level level, const std::function<void(Portal&)>& change) {
    level.portals.edit("glass", change);
    return level;
  }

 private slots:
  void aMirrorShowsWhatABuiltImageWould() {
    for (const PortalDrawMode mode : {PortalDrawMode::stencil, PortalDrawMode::texture}) {
      RenderFixture mirrored(edited(salon(true), [&](Portal& glass) { glass.draw = mode; }));
      RenderFixture built(salon(false));
      for (const glm::dvec3& eye : {glm::dvec3(1, 1.6, 4), {0.5, 1, 0.01}})
        QVERIFY(differences(mirrored.drawFrom(eye, {-10, 20, 5}), built.drawFrom(eye, {-10, 20, 5})) <= 20);
    }
  }

  void itReflectsLightAndShadows() {
    const auto drawn = [](const Level& level) { return renderLit(level, {1, 1.6, 4}, {-20, 20, 0}); };
    const renderer::RgbImage expected = drawn(salon(false));
    QVERIFY(differences(drawn(salon(true)), expected, 12) < 100);
    QVERIFY(differences(drawn(edited(salon(true), [](Portal& glass) { glass.closed = true; })), expected, 12) > 2000);
  }

  void itsTintMultipliesItsView() {
    const auto greyAt = [](const Color& tint) {
      Level level = edited(salon(true), [&](Portal& glass) { glass.view.tint = tint; });
      level.materials.put(unlit({{"here"}, {0xff, 0xff, 0xff}}));
      return centrePixel(renderLit(level, {1, 2, 4}));
    };
    QCOMPARE(greyAt({0xff, 0xff, 0xff}), (renderer::Rgb{0xff, 0xff, 0xff}));
    const renderer::Rgb tinted = greyAt({0xff, 0x80, 0x00});
    COMPARE_NEAR(glm::dvec3(tinted.r, tinted.g, tinted.b), glm::dvec3(0xff, 0x80, 0), 2);
  }

  void eachReflectionCountsAsOnePortalOfDepth() {
    Level level = with(salon(true), {}, {mirror("opposite", {0, 1.5, 6}, 180, {4, 3})});
    level.settings.recursion = {5, 256, 0, AtLimit::color};
    RenderFixture fixture(level);
    QCOMPARE(centrePixel(fixture.drawFrom({0, 1.5, 3})), kPanelColor);
    QCOMPARE(fixture.stats.deepest, 5);
  }

  void mirrorsAndPortalsNest() {
    // The mirror at the far end of "there" shows the way back into "here".
    RenderFixture fixture(with(twoRooms(), {}, {mirror("glass", {0, 1, -3}, 0, {2, 2}, "there")}));
    QCOMPARE(centrePixel(fixture.draw()), kHereColor);
    QCOMPARE(fixture.stats.deepest, 3);
  }

  void thePlayerSeesItsOwnBody() {
    PlayFixture game(salon(true), {1, 0, 2});
    RenderFixture fixture(salon(true));
    PlayScene play(fixture.scene, fixture.geometry);
    play.updateFrame(game.play({{.seconds = 0.1, .look = -10}}).simulation(), 1, fixture.frame);
    const renderer::RgbImage withBody = fixture.draw();
    fixture.frame.dynamicInstances.clear();
    QVERIFY(centrePixel(withBody) != centrePixel(fixture.draw()));
  }
};

LIMEN_TEST(MirrorsTest)

}  // namespace limen::test

#include "mirrors_test.moc"
