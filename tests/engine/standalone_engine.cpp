// Walks through a portal and builds a view tree, in a program that links only the engine.
#include <fstream>
#include <iostream>

#include "editor/engine/gameplay/script_player.h"
#include "editor/engine/scene/play_scene.h"

namespace limen {
namespace {

Level twoLinkedYards() {
  Level level;
  for (const auto& [space, other] : {std::pair<Id, Id>{"near", "far"}, {"far", "near"}}) {
    level.spaces.put({{space}});
    Object floor({.size = {20, 1, 20}});
    static_cast<PlacedEntry&>(floor) = {{{space + "-floor"}, space}, {0, -0.5, 0}};
    level.objects.put(floor);
    Portal door{{{{space + "-door"}, space}, {0, 1.5, 0}}, {2, 3}};
    door.link = other + "-door";
    level.portals.put(door);
  }
  return level;
}

/// Returns an empty string on success.
std::string findFailure() {
  const Geometry geometry(twoLinkedYards());
  scene::LevelScene scene(geometry);
  gameplay::Simulation simulation(geometry, {"near", {0, 0, 3}});
  renderer::Frame frame;
  scene::PlayScene(scene, geometry).updateFrame(simulation, 1, frame);
  if (renderer::buildViewTree(scene.scene(), frame.camera, frame.size, frame.limits).opened != 1)
    return "the door shows no view";
  gameplay::playScript(simulation, {{.walk = {0, 1}, .seconds = 1.5}});
  if (simulation.player().space != "far") return "the player did not pass the door";

  std::ifstream mappings("/proc/self/maps");
  for (std::string line; std::getline(mappings, line);) {
    for (const char* library : {"libQt", "libassimp", "libepoxy", "libGL", "libEGL"}) {
      if (line.find(library) != std::string::npos) return "the engine loaded " + line;
    }
  }
  return {};
}

}  // namespace
}  // namespace limen

int main() {
  const std::string failure = limen::findFailure();
  std::cerr << failure;
  return failure.empty() ? 0 : 1;
}
