#include <QtGui/qopengl.h>

#include "editor/engine/level/warp.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/entry_factories.h"
#include "tests/support/suite.h"

namespace limen::test {

class PortalViewsTest : public QObject {
  Q_OBJECT

 private slots:
  void theStencilBufferHoldsTheMaskId() {
    Stage stage(twoRooms());
    const auto stencilAt = [](int x, int y) {
      GLubyte value = 0;
      glReadPixels(x, y, 1, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, &value);
      return static_cast<int>(value);
    };
    std::vector<std::pair<int, int>> insideAndBeside(2, {-1, -1});
    stage.frame.inspect = [&](const renderer::View& view) {
      insideAndBeside.at(view.depth) = {stencilAt(80, 60), stencilAt(10, 60)};
    };
    QCOMPARE(middleOf(stage.draw()), kThereColor);
    QCOMPARE(insideAndBeside, (std::vector<std::pair<int, int>>{{0, 0}, {37, 0}}));
  }

  void masksShowTheFirstOpenPortal() {
    Stage stage(endlessCorridor());
    stage.frame.mode = renderer::Mode::masks;
    const renderer::RgbImage picture = stage.draw();
    QCOMPARE(middleOf(picture), renderer::Rgb(37));
    QCOMPARE(countOf(picture, renderer::Rgb(37)) + countOf(picture, renderer::Rgb(0)), 160 * 120);
    stage.frame.portalViews = false;
    QCOMPARE(countOf(stage.draw(), renderer::Rgb(0)), 160 * 120);
  }

  void equalMaskIdsLeaveThePictureAlone() {
    Level level = endlessCorridor();
    level.portals.put(makePortal("free", {0.7, 1, -1.5}, {0, 20, 10}, {1, 1}, "out"));
    const renderer::RgbImage distinct = Stage(level).draw();
    for (const char* id : {"in", "out", "free"}) level.portals.edit(id, [](Portal& portal) { portal.maskId = 255; });
    QCOMPARE(differences(Stage(level).draw(), distinct), 0);
  }

  void theDeepestViewEndsInThePortalsColour() {
    Stage stage(endlessCorridor());
    stage.frame.budget = {254, 256, 0};
    stage.frame.camera.fov = 0.15;
    const renderer::RgbImage picture = stage.draw();
    QCOMPARE(stage.stats.deepest, 254);
    const double side = 120 / (3 + 6 * 254.0) / std::tan(glm::radians(0.075));
    COMPARE_NEAR(std::sqrt(countOf(picture, kPanelColor)), side, 1);
  }

  /// One long room is cut in two and joined by a pair that spans it. The eye then goes through in hair-fine steps.
  void crossingLooksLikeThePlainRoom() {
    const auto roomOf = [](const Id& space, double middle, double length) {
      Object room = makeObject(space + "-room", Shape::room, {0, 1.5, middle}, {4, 3, length}, space);
      room.faces = {"here", "floor", "there", "", "here", "there"};
      return room;
    };
    const auto painted = [](Level level) {
      level.materials = twoRooms().materials;
      return level;
    };
    Stage whole(painted(levelWith({roomOf("here", 0, 8)})));
    for (const double sunk : {0.0, 0.0009}) {
      Stage halves(painted(levelWith({roomOf("here", 2 + sunk / 2, 4 - sunk), roomOf("there", -2 - sunk / 2, 4 - sunk)},
                                     {makePortal("in", {0, 1.5, 0}, {0, 0, 0}, {4, 3}, "out"),
                                      makePortal("out", {0, 1.5, 0}, {0, 180, 0}, {4, 3}, "in", "there")})));
      for (const double z : {0.06, 0.01, 1e-3, 5e-4, 1e-5, 1e-9, 0.0, -1e-9, -1e-5, -5e-4, -1e-3, -0.01}) {
        for (const double yaw : {0.0, 50.0, 90.0, 135.0, 180.0, 271.0}) {
          whole.look({0.3, 1.6, z}, {-25, yaw, 5});
          const renderer::RgbImage expected = whole.draw();
          // Within a flush portal's reach, the eye may be on either side.
          for (const char* space : {"here", "there"}) {
            if ((Id(space) == "here" ? z : -z) <= -1e-3) continue;
            halves.look({0.3, 1.6, z}, {-25, yaw, 5}, space);
            const renderer::RgbImage picture = halves.draw();
            const QString where = QString("%1, sunk %2, z %3, yaw %4").arg(space).arg(sunk).arg(z).arg(yaw);
            QVERIFY2(differences(picture, expected) <= 25, qPrintable(where));
            QVERIFY2(countOf(picture, renderer::Space().sky) == 0, qPrintable(where));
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
          room.size.z = 4000;
          room.position.z = 1997;
        });
        Stage stage(level);
        stage.look({0, 1, distance - 3});
        stage.frame.camera.fov = glm::degrees(0.8 / distance);
        QCOMPARE(countOf(stage.draw(), kHereColor), sunk < kFlushTolerance ? 0 : 160 * 120);
      }
    }
  }

  void nothingBehindTheExitIsSeen() {
    Level level = twoRooms();
    const renderer::RgbImage before = Stage(level).draw();
    level.objects.put(makeObject("behind", Shape::box, {0, 1, 4}, {3, 3, 1}, "there"));
    QCOMPARE(differences(Stage(level).draw(), before), 0);
  }

  void aScaledExitShowsTheSameAsAScaledRoom() {
    Level level = twoRooms();
    const renderer::RgbImage before = Stage(level).draw();
    level.objects.edit("there-room", [](Object& room) { room.size *= 0.125, room.position *= 0.125; });
    level.portals.edit("out", [](Portal& out) { out.size *= 0.125, out.position *= 0.125; });
    QVERIFY(differences(Stage(level).draw(), before) <= 2);
  }
};

LIMEN_TEST(PortalViewsTest)

}  // namespace limen::test

#include "portal_views_test.moc"
