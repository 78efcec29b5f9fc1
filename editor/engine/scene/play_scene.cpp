#include "editor/engine/scene/play_scene.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/mesh_builder.h"

namespace limen::scene {
namespace {

constexpr renderer::Rgb kSuit{0x3f, 0xb8, 0x6a};
constexpr renderer::Rgb kVisor{0x1c, 0x24, 0x30};

glm::vec4 colorOf(gameplay::DebugLines::Kind kind) {
  switch (kind) {
    case gameplay::DebugLines::Kind::scenery: return {0.1, 0.35, 1, 1};
    case gameplay::DebugLines::Kind::rim: return {0.25, 0.9, 1, 1};
    case gameplay::DebugLines::Kind::sleeping: return {0.7, 0.5, 1, 1};
    case gameplay::DebugLines::Kind::awake: return {1, 0.85, 0.1, 1};
    case gameplay::DebugLines::Kind::player: return {0.45, 1, 0.55, 1};
    case gameplay::DebugLines::Kind::contact: break;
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

void PlayScene::show(const gameplay::Simulation& simulation, double alpha, renderer::Frame& frame) {
  follow(simulation.geometry());
  const gameplay::PlayerEye eye = simulation.eye(alpha);
  frame.camera.space = scene_.spaceIndex(eye.space);
  frame.camera.pose = eye.pose;
  frame.camera.up = eye.up;
  frame.seconds = std::max(0.0, simulation.seconds() - (1 - alpha) * kTick);
  frame.dynamicInstances = movers(simulation, alpha);
}

renderer::DynamicInstance moverOf(const LevelScene& scene, renderer::Instance instance,
                                  const gameplay::BodyPlacement& placement) {
  renderer::DynamicInstance mover{scene.spaceIndex(placement.space), std::move(instance)};
  mover.instance.pose = placement.pose * mover.instance.pose;
  for (const Plane& slice : placement.slices) mover.slices.emplace_back(slice.normal, -slice.offset);
  return mover;
}

std::vector<renderer::DynamicInstance> PlayScene::movers(const gameplay::Simulation& simulation, double alpha) {
  std::vector<renderer::DynamicInstance> all;
  for (const gameplay::BodyPlacement& placement : simulation.placements(alpha)) {
    const auto [body, isNew] = bodies_.try_emplace(placement.id);
    if (isNew) {
      const Object& object = *simulation.level().objects.find(placement.id);
      body->second = scene_.instanceOf(simulation.geometry(), object);
      body->second.pose = fitOf(object);
    }
    all.push_back(moverOf(scene_, body->second, placement));
  }
  const gameplay::PlayerBody body = simulation.playerBody(alpha);
  if (std::exchange(playerHeight_, body.height) != body.height) {
    player_ = {capsuleMesh(body.radius, body.height), {lookOf(kSuit), lookOf(kVisor)}};
  }
  for (const gameplay::BodyPlacement& placement : body.placements) {
    all.push_back(moverOf(scene_, player_, placement));
    all.back().ownEye = transformPoint(placement.pose, body.eye);
  }
  return all;
}

renderer::Overlay PlayScene::overlayOf(const std::vector<gameplay::DebugLines>& wires, double pixelRatio) const {
  renderer::Overlay overlay;
  for (const gameplay::DebugLines& wire : wires) {
    const bool isScenery = wire.kind == gameplay::DebugLines::Kind::scenery;
    const auto occlusion =
        wire.kind == gameplay::DebugLines::Kind::contact ? renderer::Occlusion::dimmed : renderer::Occlusion::hidden;
    renderer::OverlayBatch& sketch =
        overlay.sketches.emplace_back(renderer::OverlayBatch{scene_.spaceIndex(wire.space), occlusion});
    for (const auto& [from, to] : wire.lines) {
      sketch.lines.push_back({from, to, colorOf(wire.kind), static_cast<float>((isScenery ? 1.5 : 2.5) * pixelRatio)});
    }
  }
  return overlay;
}

}  // namespace limen::scene
