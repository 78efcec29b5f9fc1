// Portals that are drawn through the stencil buffer.
#include <QtGui/qopengl.h>

#include "editor/engine/level/warp.h"
#include "tests/renderer/render_fixture.h"

namespace limen::test {

class PortalViewsTest : public QObject {
  Q_OBJECT

 private slots:
  void theStencilBufferHoldsTheMaskId() {
    RenderFixture fixture(twoRooms());
    const auto stencilAt = [](int x, int y) {
      GLubyte value = 0;
      glReadPixels(x, y, 1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &value);
      return static_cast<int>(value);
    };
    std::vector<std::pair<int, int>> insideAndBeside(2, {-1, -1});
    fixture.frame.onViewDrawn = [&](const renderer::View& view) {
      insideAndBeside.at(view.depth) = {stencilAt(80, 60), stencilAt(10, 60)};
    };
    QCOMPARE(centrePixel(fixture.draw()), kThereColor);
    QCOMPARE(insideAndBeside, (std::vector<std::pair<int, int>>{{0, 0}, {37, 0}}));
  }

  void masksShowTheFirstOpenPortal() {
    RenderFixture fixture(endlessCorridor(), renderer::Mode::masks);
    const renderer::RgbImage image = fixture.draw();
    QCOMPARE(centrePixel(image), renderer::Rgb(37));
    QCOMPARE(countOf(image, renderer::Rgb(37)) + countOf(image, renderer::Rgb(0)), 160 * 120);
    fixture.frame.portalViews = false;
    QCOMPARE(countOf(fixture.draw(), renderer::Rgb(0)), 160 * 120);
  }

  void equalMaskIdsDoNotChangeTheImage() {
    Level level = endlessCorridor();
    level.portals.put(makePortal("free", {0.7, 1, -1.5}, {0, 20, 10}, {1, 1}, "out"));
    const renderer::RgbImage distinct = RenderFixture(level).draw();
    for (const char* id : {"in", "out", "free"}) level.portals.edit(id, [](Portal& portal) { portal.maskId = 255; });
    QCOMPARE(differences(RenderFixture(level).draw(), distinct), 0);
  }

  void theDeepestViewEndsInThePortalsColour() {
    RenderFixture fixture(endlessCorridor());
    fixture.frame.limits = {254, 256, 0};
    fixture.frame.camera.fov = 0.15;
    const renderer::RgbImage image = fixture.draw();
    QCOMPARE(fixture.stats.deepest, 254);
    const double side = 120 / (3 + 6 * 254.0) / std::tan(glm::radians(0.075));
    COMPARE_NEAR(std::sqrt(countOf(image, kPanelColor)), side, 1);
  }

  /// One long room is split in two and joined by a full-size portal pair. The eye crosses in tiny steps.
  void crossingLooksLikeThePlainRoom() {
    const auto roomOf = [](const Id& space, double middle, double length) {
      Object room = makeObject(space + "-room", Shape::room, {0, 1.5, middle}, {4, 3, length}, space);
      room.edit().faces = {"here", "floor", "there", "", "here", "there"};
      return room;
    };
    const auto painted = [](Level level) {
      level.materials = twoRooms().materials;
      return level;
    };
    RenderFixture whole(painted(levelWith({roomOf("here", 0, 8)})));
    for (const double sunk : {0.0, 0.0009}) {
      RenderFixture halves(
          painted(levelWith({roomOf("here", 2 + sunk / 2, 4 - sunk), roomOf("there", -2 - sunk / 2, 4 - sunk)},
                            {makePortal("in", {0, 1.5, 0}, {0, 0, 0}, {4, 3}, "out"),
                             makePortal("out", {0, 1.5, 0}, {0, 180, 0}, {4, 3}, "in", "there")})));
      for (const double z : {0.06, 0.01, 1e-3, 5e-4, 1e-5, 1e-9, 0.0, -1e-9, -1e-5, -5e-4, -1e-3, -0.01}) {
        for (const double yaw : {0.0, 50.0, 90.0, 135.0, 180.0, 271.0}) {
          const renderer::RgbImage expected = whole.drawFrom({0.3, 1.6, z}, {-25, yaw, 5});
          // Within the flush tolerance, the eye may be in either space.
          for (const char* space : {"here", "there"}) {
            if ((Id(space) == "here" ? z : -z) <= -1e-3) continue;
            const renderer::RgbImage image = halves.drawFrom({0.3, 1.6, z}, {-25, yaw, 5}, space);
            const QString description = QString("%1, sunk %2, z %3, yaw %4").arg(space).arg(sunk).arg(z).arg(yaw);
            QVERIFY2(differences(image, expected) <= 25, qPrintable(description));
            QVERIFY2(countOf(image, renderer::Space().sky) == 0, qPrintable(description));
          }
        }
      }
    }
  }

  void aSunkPortalIsSeenFromAfarButOneBehindItsWallIsNot() {
    for (const double distance : {0.5, 5.0, 2000.0}) {
      for (const double sunk : {0.0009, 0.05}) {
        Level level = twoRooms(sunk);
        level.objects.edit("here-room", [&](Object& room) {
          room.edit().size.z = 4000;
          room.position.z = 1997;
        });
        RenderFixture fixture(level);
        fixture.setCamera({0, 1, distance - 3});
        fixture.frame.camera.fov = glm::degrees(0.8 / distance);
        QCOMPARE(countOf(fixture.draw(), kHereColor), sunk < kFlushTolerance ? 0 : 160 * 120);
      }
    }
  }

  void nothingBehindTheExitIsSeen() {
    Level level = twoRooms();
    const renderer::RgbImage before = RenderFixture(level).draw();
    level.objects.put(makeObject("behind", Shape::box, {0, 1, 4}, {3, 3, 1}, "there"));
    QCOMPARE(differences(RenderFixture(level).draw(), before), 0);
  }

  void aScaledExitShowsTheSameAsAScaledRoom() {
    Level level = twoRooms();
    const renderer::RgbImage before = RenderFixture(level).draw();
    level.objects.edit("there-room", [](Object& room) { room.edit().size *= 0.125, room.position *= 0.125; });
    level.portals.edit("out", [](Portal& out) { out.size *= 0.125, out.position *= 0.125; });
    QVERIFY(differences(RenderFixture(level).draw(), before) <= 2);
  }
};

LIMEN_TEST(PortalViewsTest)

}  // namespace limen::test

#include "portal_views_test.moc"
