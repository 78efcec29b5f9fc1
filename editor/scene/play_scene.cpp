#include "editor/scene/play_scene.h"

namespace limen {

PlayScene::PlayScene(LevelScene& scene, const Geometry& geometry)
    : scene_(scene), geometry_(geometry), editorOptions_(scene.options()) {
  scene_.reset(geometry_, {.showHidden = true, .showBodies = false});
}

PlayScene::~PlayScene() { scene_.reset(geometry_, std::move(editorOptions_)); }

void PlayScene::show(const Simulation& simulation, double alpha, render::Frame& frame) {
  const PlayerEye eye = simulation.eye(alpha);
  frame.camera.space = scene_.spaceIndex(eye.space);
  frame.camera.pose = eye.pose;
  frame.movers = movers(simulation, alpha);
}

std::vector<render::Mover> PlayScene::movers(const Simulation& simulation, double alpha) {
  std::vector<render::Mover> all;
  for (const BodyPlacement& placement : simulation.placements(alpha)) {
    const auto [body, isNew] = bodies_.try_emplace(placement.id);
    if (isNew) body->second = scene_.instanceOf(simulation.geometry(), *simulation.level().objects.find(placement.id));
    render::Mover& mover = all.emplace_back(render::Mover{scene_.spaceIndex(placement.space), body->second});
    mover.instance.pose = placement.pose;
    for (const Plane& slice : placement.slices) mover.slices.emplace_back(slice.normal, -slice.offset);
  }
  return all;
}

}  // namespace limen
