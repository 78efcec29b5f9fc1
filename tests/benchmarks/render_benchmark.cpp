// What portal views cost, over the same room without them: lit, at 1280x720.
#include "editor/assets/binding.h"
#include "editor/level/level_file.h"
#include "editor/level/warp.h"
#include "editor/scene/level_scene.h"
#include "renderer/headless.h"
#include "tests/benchmarks/benchmark.h"

namespace limen::bench {
namespace {

/// A room of 4 × 3 × 4 with a plinth, and `perWall` portals on each of `walls` walls, each linked to the one opposite.
Level roomOfPortals(int walls, int perWall) {
  Level level;
  level.spaces.put({{"room"}});
  Object room;
  room.id = room.space = "room";
  room.shape = Shape::room;
  room.position = {0, 1.5, 0};
  room.size = {4, 3, 4};
  Object plinth = room;
  plinth.id = "plinth";
  plinth.shape = Shape::box;
  plinth.position = {-1.2, 0.4, -1};
  plinth.size = {0.5, 0.8, 0.5};
  level.objects.put(room);
  level.objects.put(plinth);
  for (int index = 0; index < walls * perWall; ++index) {
    const int wall = index / perWall;
    const int place = index % perWall;
    Portal portal;
    portal.id = std::to_string(index);
    portal.space = "room";
    portal.link = std::to_string((wall ^ 1) * perWall + perWall - 1 - place);
    portal.rotation.y = wall % 2 * 180 + (wall < 2 ? 0 : 90);
    portal.position = rotationMatrix(portal.rotation) * glm::dvec3((place + 0.5) * 4 / perWall - 2, 1.4, -2);
    portal.size = {3.4 / perWall, 2.8};
    level.portals.put(portal);
  }
  return level;
}

void rendering() {
  const auto headless = render::Headless::create().value();
  const auto secondsOf = [&](const Level& level, const render::Budget& budget) {
    const LevelScene scene{Geometry(level)};
    render::Frame frame;
    frame.camera.pose = poseOf({0.3, 1.6, 1}, {-2, 3, 0});
    frame.budget = budget;
    return medianSeconds(15, [&] { headless->draw(scene.scene(), frame).value(); });
  };
  const double plain = secondsOf(roomOfPortals(0, 1), {});
  report("a lit room without portals, ms a frame", plain * 1000, headless->device());
  report("corridor at depth 3, over that room", secondsOf(roomOfPortals(2, 1), {3, 256, 0, false}) / plain);
  report("corridor at depth 64, over that room", secondsOf(roomOfPortals(2, 1), {64, 256, 0, false}) / plain);
  report("8 portals at depth 254, over that room", secondsOf(roomOfPortals(4, 2), {254}) / plain);
}

void quality() {
  const auto headless = render::Headless::create().value();
  for (const std::string name : {"hut", "relativity"}) {
    const std::string file = LIMEN_SOURCE_DIR "/samples/" + name + ".yaml";
    const Level level = withAssetsLoaded(loadLevel(file).value().level, file);
    const LevelScene scene{Geometry(level)};
    const Spawn spawn = spawnOf(level);
    const auto secondsOf = [&](render::Quality setting, int coarseness) {
      render::Frame frame{
          {scene.spaceIndex(spawn.space), poseOf(spawn.position + glm::dvec3(0, 1.65, 0), spawn.rotation)}};
      frame.budget = scene.budget();
      frame.quality = setting;
      frame.stretchedTo = std::exchange(frame.size, frame.size / coarseness);
      return medianSeconds(9, [&] { headless->draw(scene.scene(), frame).value(); });
    };
    const double medium = secondsOf(render::Quality::medium, 1);
    report(name + " at medium quality, ms a frame", medium * 1000, headless->device());
    report("  low, over that", secondsOf(render::Quality::low, 1) / medium);
    report("  high, over that", secondsOf(render::Quality::high, 1) / medium);
    report("  medium with half the pixels each way, over that", secondsOf(render::Quality::medium, 2) / medium);
  }
}

LIMEN_BENCHMARK(quality)
LIMEN_BENCHMARK(rendering)

}  // namespace
}  // namespace limen::bench
