#include "editor/scene/play_scene.h"

#include "editor/geometry/models.h"
#include "editor/level/warp.h"
#include "editor/scene/meshes.h"

namespace limen {
namespace {

constexpr render::Rgb kSuit{0x3f, 0xb8, 0x6a};
constexpr render::Rgb kVisor{0x1c, 0x24, 0x30};

glm::vec4 colorOf(Wire::Kind kind) {
  switch (kind) {
    case Wire::Kind::scenery: return {0.1, 0.35, 1, 1};
    case Wire::Kind::rim: return {0.25, 0.9, 1, 1};
    case Wire::Kind::sleeping: return {0.7, 0.5, 1, 1};
    case Wire::Kind::awake: return {1, 0.85, 0.1, 1};
    case Wire::Kind::player: return {0.45, 1, 0.55, 1};
    case Wire::Kind::contact: break;
  }
  return {1, 0.15, 0.15, 1};
}

}  // namespace

PlayScene::PlayScene(LevelScene& scene, const Geometry& geometry)
    : scene_(scene), geometry_(geometry), editorOptions_(scene.options()), shown_(geometry.level()) {
  scene_.setOptions(geometry_, {.showHidden = true, .showBodies = false});
}

PlayScene::~PlayScene() {
  follow(geometry_);
  scene_.setOptions(geometry_, std::move(editorOptions_));
}

void PlayScene::follow(const Geometry& played) {
  const Level before = std::exchange(shown_, played.level());
  const Changes changes = changesBetween(before, shown_);
  std::set<Ref> all(changes.begin(), changes.end());
  // Play has no link previews, and the editor gets its own back afterwards.
  if (std::exchange(followed_, &played) != &played) {
    for (const auto& [portal, exit] : geometry_.linkOverrides()) all.insert({Kind::portal, portal});
  }
  shown_.objects.forEachChangeSince(before.objects, [&](const Object* old, const Object* now) {
    for (const Object* cut : {old, now}) {
      if (!cut || !cut->cut) continue;
      for (const Id& holed : played.objectsReachedBy(*cut)) all.insert({Kind::object, holed});
    }
  });
  if (!all.empty()) scene_.update(played, {all.begin(), all.end()});
}

void PlayScene::show(const Simulation& simulation, double alpha, render::Frame& frame) {
  follow(simulation.geometry());
  const PlayerEye eye = simulation.eye(alpha);
  frame.camera.space = scene_.spaceIndex(eye.space);
  frame.camera.pose = eye.pose;
  frame.camera.up = eye.up;
  frame.seconds = std::max(0.0, simulation.seconds() - (1 - alpha) * kTick);
  frame.movers = movers(simulation, alpha);
}

render::Mover moverOf(const LevelScene& scene, render::Instance instance, const BodyPlacement& placement) {
  render::Mover mover{scene.spaceIndex(placement.space), std::move(instance)};
  mover.instance.pose = placement.pose * mover.instance.pose;
  for (const Plane& slice : placement.slices) mover.slices.emplace_back(slice.normal, -slice.offset);
  return mover;
}

std::vector<render::Mover> PlayScene::movers(const Simulation& simulation, double alpha) {
  std::vector<render::Mover> all;
  for (const BodyPlacement& placement : simulation.placements(alpha)) {
    const auto [body, isNew] = bodies_.try_emplace(placement.id);
    if (isNew) {
      const Object& object = *simulation.level().objects.find(placement.id);
      body->second = scene_.instanceOf(simulation.geometry(), object);
      body->second.pose = fitOf(object);
    }
    all.push_back(moverOf(scene_, body->second, placement));
  }
  const PlayerBody body = simulation.playerBody(alpha);
  if (std::exchange(playerHeight_, body.height) != body.height) {
    player_ = {capsuleMesh(body.radius, body.height), {lookOf(kSuit), lookOf(kVisor)}};
  }
  for (const BodyPlacement& placement : body.placements) {
    all.push_back(moverOf(scene_, player_, placement));
    all.back().ownEye = carryPoint(placement.pose, body.eye);
  }
  return all;
}

render::Overlay PlayScene::overlayOf(const std::vector<Wire>& wires, double pixelRatio) const {
  render::Overlay overlay;
  for (const Wire& wire : wires) {
    const bool isScenery = wire.kind == Wire::Kind::scenery;
    const auto occlusion = wire.kind == Wire::Kind::contact ? render::Occlusion::dimmed : render::Occlusion::hidden;
    render::Sketch& sketch = overlay.sketches.emplace_back(render::Sketch{scene_.spaceIndex(wire.space), occlusion});
    for (const auto& [from, to] : wire.lines) {
      sketch.lines.push_back({from, to, colorOf(wire.kind), static_cast<float>((isScenery ? 1.5 : 2.5) * pixelRatio)});
    }
  }
  return overlay;
}

}  // namespace limen
