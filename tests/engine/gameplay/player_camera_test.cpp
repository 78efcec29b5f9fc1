// The camera never shows a wrong frame: every frame of a walk through a portal is that of a walk through a doorway.
#include "editor/engine/scene/play_scene.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/play_fixture.h"
#include "tests/support/split_scene.h"

using namespace limen;
using namespace limen::test;

namespace {

/// Two rooms with a doorway at z = 0, a crate in it, and a colour for every wall. With `far`, a portal joins them.
Level joinedRooms(const std::optional<FarHalf>& far) {
  Object near = makeObject("near", Shape::room, {0, 2, 3}, {8, 4, 6});
  Object beyond = makeObject("beyond", Shape::room, {1, 2, -3.2}, {8, 4, 6});
  // Back to back, or the outside of each would fight with the inside of the other.
  near.thickness = beyond.thickness = 0.1;
  Object doorway = block("doorway", {0, 1.5, -0.1}, {2, 3, 0.2});
  doorway.cut = true;
  Object box = crate("crate", {-0.75, 0.6, 0.05}, {}, {0.3, 1.2, 0.8});
  std::vector<Material> paints;
  const auto paint = [&](Id& material) {
    const auto step = static_cast<int>(paints.size()) + 1;
    material = "paint-" + std::to_string(step);
    paints.push_back({{material}, {static_cast<std::uint8_t>(step * 67), static_cast<std::uint8_t>(step * 101), 90}});
  };
  std::ranges::for_each(near.faces, paint);
  std::ranges::for_each(beyond.faces, paint);
  paint(box.material);

  Level level = levelWith({near, beyond, doorway, box});
  if (far) {
    Object jambs = near;
    jambs.faces = {};
    level = levelWith({near, box, far->take(jambs), far->take(beyond), far->take(doorway)},
                      {makePortal("entry", {0, 1.5, 0}, {}, {2, 3}, "far-exit"),
                       far->take(makePortal("exit", {0, 1.5, 0}, {0, 180, 0}, {2, 3}, "entry"))});
    level.spaces.edit("far", [&](Space& space) { space.gravity = rotationMatrix(far->rotation) * space.gravity; });
  }
  for (const Material& material : paints) level.materials.put(material);
  return level;
}

struct Shot {
  glm::dvec3 feet;
  double yaw = 0;
  glm::dvec2 walk{0};
  double seconds = 0.5;
  glm::dvec2 turning{0};  ///< degrees a second
  double framesPerSecond = 180;
};

/// Plays and draws as the viewport does.
class Filming {
 public:
  Filming(const Level& level, const Shot& shot)
      : shot_(shot),
        stage_(level),
        scene_(stage_.scene, stage_.geometry),
        simulation_(stage_.geometry, {"here", shot.feet, {-20, shot.yaw, 0}}) {
    simulation_.walk(shot.walk);
  }

  renderer::RgbImage nextFrame() {
    for (owed_ += 1 / shot_.framesPerSecond; owed_ >= kTick; owed_ -= kTick) simulation_.tick();
    simulation_.turn(shot_.turning.x / shot_.framesPerSecond);
    simulation_.look(shot_.turning.y / shot_.framesPerSecond);
    scene_.show(simulation_, owed_ / kTick, stage_.frame);
    return stage_.draw();
  }
  int crossings() const { return simulation_.player().crossings; }

 private:
  Shot shot_;
  Stage stage_;
  PlayScene scene_;
  Simulation simulation_;
  double owed_ = 0;
};

struct Footage {
  int mostWrongPixels = 0;  ///< of 19,200, in any frame
  int crossings = 0;
};

Footage compareFilms(const FarHalf& far, const Shot& shot) {
  Filming plain(joinedRooms({}), shot);
  Filming joined(joinedRooms(far), shot);
  Footage footage;
  for (int frame = 0; frame < shot.seconds * shot.framesPerSecond; ++frame) {
    footage.mostWrongPixels = std::max(footage.mostWrongPixels, differences(plain.nextFrame(), joined.nextFrame()));
  }
  footage.crossings = joined.crossings();
  return footage;
}

constexpr int kAFewPixels = 8;

}  // namespace

#define VERIFY_SAME_FILM(far, expectedCrossings, ...)                                \
  do {                                                                               \
    const Footage footage = compareFilms(far, Shot __VA_ARGS__);                     \
    QVERIFY2(footage.mostWrongPixels <= kAFewPixels, show(footage.mostWrongPixels)); \
    QCOMPARE(footage.crossings, expectedCrossings);                                  \
  } while (false)

class CameraTest : public QObject {
  Q_OBJECT
 private slots:
  void everyFrameOfAWalkAt180FramesASecondIsThatOfADoorway() {
    for (const FarHalf& far : {kTilted, kLarger, kSmaller}) {
      VERIFY_SAME_FILM(far, 1, {.feet = {0.2, 0, 0.8}, .yaw = 5, .walk = {0, 1}});
    }
  }

  void soAtAnyFrameRate() {
    for (const double rate : {7.0, 30.0, 59.94, 120.0, 1000.0}) {
      VERIFY_SAME_FILM(kLarger, 1, {.feet = {0.2, 0, 0.3}, .walk = {0, 1}, .seconds = 0.2, .framesPerSecond = rate});
    }
  }

  void soSidewaysAndBackwards() {
    VERIFY_SAME_FILM(kTilted, 1, {.feet = {0.2, 0, 0.8}, .yaw = 90, .walk = {1, 0}});
    VERIFY_SAME_FILM(kSmaller, 1, {.feet = {0.2, 0, 0.8}, .yaw = 175, .walk = {0, -1}});
  }

  void soAtAMillimetreASecond() {
    VERIFY_SAME_FILM(kTilted, 1, {.feet = {0.2, 0, 0.00025}, .yaw = 40, .walk = {0, 0.00025}});
  }

  void soWhileTurningExactlyInThePlane() {
    for (const FarHalf& far : {kTilted, kSmaller}) {
      VERIFY_SAME_FILM(far, 0, {.feet = {0.2, 0, 0}, .turning = {720, 90}});
    }
  }

  void thePlayerSeesItsOwnBodyThroughAPortalAndNotOtherwise() {
    const auto suitPixels = [](const Level& level) {
      Filming filming(level, {.feet = {0, 0, 0}});
      return std::ranges::count_if(filming.nextFrame().pixels,
                                   [](const renderer::Rgb& color) { return color.g > 0xb0; });
    };
    QCOMPARE(suitPixels(twoRooms()), 0);
    QVERIFY(suitPixels(endlessCorridor()) > 100);
  }
};

LIMEN_TEST(CameraTest)
#include "player_camera_test.moc"
