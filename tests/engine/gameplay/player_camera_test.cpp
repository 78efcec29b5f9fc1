// Every frame rendered while walking through a portal matches the same frame through a plain doorway.
#include "editor/engine/scene/play_scene.h"
#include "tests/renderer/render_fixture.h"
#include "tests/support/play_fixture.h"
#include "tests/support/split_scene.h"

using namespace limen;
using namespace limen::test;

namespace {

/// Two rooms with a doorway at z = 0, a crate in it, and a colour for every wall. With `far`, a portal joins them.
Level joinedRooms(const std::optional<SplitTransform>& far) {
  Object near = makeObject("near", Shape::room, {0, 2, 3}, {8, 4, 6});
  Object beyond = makeObject("beyond", Shape::room, {1, 2, -3.2}, {8, 4, 6});
  // Back to back, or the outside of each would z-fight with the inside of the other.
  near.edit().thickness = beyond.edit().thickness = 0.1;
  const Object doorway = asCut(block("doorway", {0, 1.5, -0.1}, {2, 3, 0.2}));
  Object box = crate("crate", {-0.75, 0.6, 0.05}, {}, {0.3, 1.2, 0.8});
  std::vector<Material> materials;
  const auto paint = [&](Id& material) {
    const auto step = static_cast<int>(materials.size()) + 1;
    material = "paint-" + std::to_string(step);
    materials.push_back(
        {{material}, {static_cast<std::uint8_t>(step * 67), static_cast<std::uint8_t>(step * 101), 90}});
  };
  std::ranges::for_each(near.edit().faces, paint);
  std::ranges::for_each(beyond.edit().faces, paint);
  paint(box.edit().material);

  Level level = levelWith({near, beyond, doorway, box});
  if (far) {
    Object jambs = near;
    jambs.edit().faces = {};
    level = levelWith({near, box, far->moveEntry(jambs), far->moveEntry(beyond), far->moveEntry(doorway)},
                      {makePortal("entrance", {0, 1.5, 0}, {}, {2, 3}, "far-exit"),
                       far->moveEntry(makePortal("exit", {0, 1.5, 0}, {0, 180, 0}, {2, 3}, "entrance"))});
    level.spaces.edit("far", [&](Space& space) { space.gravity = rotationMatrix(far->rotation) * space.gravity; });
  }
  for (const Material& material : materials) level.materials.put(material);
  return level;
}

struct CameraMove {
  glm::dvec3 feet;
  double yaw = 0;
  glm::dvec2 walk{0};
  double seconds = 0.5;
  glm::dvec2 turnRate{0};  ///< degrees a second
  double framesPerSecond = 180;
};

/// Simulates and renders as the viewport does.
class FramePlayer {
 public:
  FramePlayer(const Level& level, const CameraMove& move)
      : move_(move),
        fixture_(level),
        scene_(fixture_.scene, fixture_.geometry),
        simulation_(fixture_.geometry, {"here", move.feet, {-20, move.yaw, 0}}) {
    simulation_.walk(move.walk);
  }

  renderer::RgbImage nextFrame() {
    accumulator_ += 1 / move_.framesPerSecond;
    while (accumulator_ >= kTick) {
      simulation_.tick();
      accumulator_ -= kTick;
    }
    simulation_.turn(move_.turnRate.x / move_.framesPerSecond);
    simulation_.look(move_.turnRate.y / move_.framesPerSecond);
    scene_.updateFrame(simulation_, accumulator_ / kTick, fixture_.frame);
    return fixture_.draw();
  }
  int crossings() const { return simulation_.player().crossings; }

 private:
  CameraMove move_;
  RenderFixture fixture_;
  PlayScene scene_;
  Simulation simulation_;
  double accumulator_ = 0;
};

struct FrameComparison {
  int maxWrongPixels = 0;  ///< of 19,200, in any frame
  int crossings = 0;
};

FrameComparison compareFrames(const SplitTransform& far, const CameraMove& move) {
  FramePlayer whole(joinedRooms({}), move);
  FramePlayer joined(joinedRooms(far), move);
  FrameComparison result;
  for (int frame = 0; frame < move.seconds * move.framesPerSecond; ++frame) {
    result.maxWrongPixels = std::max(result.maxWrongPixels, differences(whole.nextFrame(), joined.nextFrame()));
  }
  result.crossings = joined.crossings();
  return result;
}

constexpr int kWrongPixelTolerance = 8;

}  // namespace

#define VERIFY_SAME_FRAMES(far, expectedCrossings, ...)                                     \
  do {                                                                                      \
    const FrameComparison result = compareFrames(far, CameraMove __VA_ARGS__);              \
    QVERIFY2(result.maxWrongPixels <= kWrongPixelTolerance, toText(result.maxWrongPixels)); \
    QCOMPARE(result.crossings, expectedCrossings);                                          \
  } while (false)

class PlayerCameraTest : public QObject {
  Q_OBJECT
 private slots:
  void framesMatchADoorwayAt180Fps() {
    for (const SplitTransform& far : {kTilted, kLarger, kSmaller}) {
      VERIFY_SAME_FRAMES(far, 1, {.feet = {0.2, 0, 0.8}, .yaw = 5, .walk = {0, 1}});
    }
  }

  void framesMatchAtAnyFrameRate() {
    for (const double rate : {7.0, 30.0, 59.94, 120.0, 1000.0}) {
      VERIFY_SAME_FRAMES(kLarger, 1, {.feet = {0.2, 0, 0.3}, .walk = {0, 1}, .seconds = 0.2, .framesPerSecond = rate});
    }
  }

  void framesMatchSidewaysAndBackwards() {
    VERIFY_SAME_FRAMES(kTilted, 1, {.feet = {0.2, 0, 0.8}, .yaw = 90, .walk = {1, 0}});
    VERIFY_SAME_FRAMES(kSmaller, 1, {.feet = {0.2, 0, 0.8}, .yaw = 175, .walk = {0, -1}});
  }

  void framesMatchAtAMillimetreASecond() {
    VERIFY_SAME_FRAMES(kTilted, 1, {.feet = {0.2, 0, 0.00025}, .yaw = 40, .walk = {0, 0.00025}});
  }

  void framesMatchWhileTurningExactlyInThePlane() {
    for (const SplitTransform& far : {kTilted, kSmaller}) {
      VERIFY_SAME_FRAMES(far, 0, {.feet = {0.2, 0, 0}, .turnRate = {720, 90}});
    }
  }

  void thePlayerSeesItsOwnBodyThroughAPortalAndNotOtherwise() {
    const auto suitPixels = [](const Level& level) {
      FramePlayer player(level, {.feet = {0, 0, 0}});
      return std::ranges::count_if(player.nextFrame().pixels,
                                   [](const renderer::Rgb& color) { return color.g > 0xb0; });
    };
    QCOMPARE(suitPixels(twoRooms()), 0);
    QVERIFY(suitPixels(endlessCorridor()) > 100);
  }
};

LIMEN_TEST(PlayerCameraTest)
#include "player_camera_test.moc"
