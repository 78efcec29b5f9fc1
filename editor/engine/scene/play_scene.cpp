#include "editor/engine/scene/play_scene.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/mesh_builder.h"
#include "renderer/core/oriented_box.h"
#include "renderer/planning/light_assignment.h"

namespace limen::scene {
namespace {

using LineKind = gameplay::DebugLines::Kind;

constexpr renderer::Rgb kSuitColor{0x3f, 0xb8, 0x6a};
constexpr renderer::Rgb kVisorColor{0x1c, 0x24, 0x30};

constexpr double kPressSeconds = 0.5;
// In metres, at the player's scale.
constexpr double kPressDepth = 0.02;
constexpr double kMaxSinkingRadius = 0.8;

glm::vec4 colorOf(LineKind kind) {
  switch (kind) {
    case LineKind::staticGeometry: return {0.1, 0.35, 1, 1};
    case LineKind::rim: return {0.25, 0.9, 1, 1};
    case LineKind::sleeping: return {0.7, 0.5, 1, 1};
    case LineKind::awake: return {1, 0.85, 0.1, 1};
    case LineKind::player: return {0.45, 1, 0.55, 1};
    case LineKind::contact: break;
  }
  return {1, 0.15, 0.15, 1};
}

}  // namespace

PlayScene::PlayScene(LevelScene& scene, const Geometry& geometry)
    : scene_(scene), geometry_(geometry), editorOptions_(scene.options()), syncedLevel_(geometry.level()) {
  scene_.setOptions(geometry_, {.showHidden = true, .showBodies = false});
}

PlayScene::~PlayScene() {
  syncTo(geometry_);
  scene_.setDisplacements(geometry_, {});
  scene_.setBrightness({});
  scene_.setOptions(geometry_, std::move(editorOptions_));
}

void PlayScene::syncTo(const Geometry& source) {
  const Level before = std::exchange(syncedLevel_, source.level());
  const Changes changes = changesBetween(before, syncedLevel_);
  std::set<Ref> all(changes.begin(), changes.end());
  // The editor's link overrides do not apply in play, and are restored afterwards.
  if (std::exchange(source_, &source) != &source) {
    for (const auto& [portal, exit] : geometry_.linkOverrides()) all.insert({Kind::portal, portal});
  }
  for (const Id& id : source.reshapedInPlay()) reshaped_.try_emplace(id);
  for (auto& [id, shown] : reshaped_) {
    const Object* object = source.findObject(id);
    if (object && std::exchange(shown, source.csgOf(*object)) != shown) all.insert({Kind::object, id});
  }
  if (!animatedButton_.empty()) all.insert({Kind::object, std::exchange(animatedButton_, {})});
  if (!all.empty()) scene_.update(source, {all.begin(), all.end()});
}

void PlayScene::updateFrame(const gameplay::Simulation& simulation, double alpha, renderer::Frame& frame) {
  syncTo(simulation.geometry());
  scene_.setDisplacements(simulation.geometry(), simulation.displacements(alpha));
  scene_.setBrightness(simulation.brightness());
  const gameplay::PlayerEye eye = simulation.eye(alpha);
  frame.camera.space = scene_.spaceIndex(eye.space);
  frame.camera.pose = eye.pose;
  frame.camera.up = eye.up;
  frame.seconds = std::max(0.0, simulation.seconds() - (1 - alpha) * kTick);
  frame.dynamicInstances = dynamicInstances(simulation, alpha);
  animateButton(simulation, frame.seconds);
}

void PlayScene::animateButton(const gameplay::Simulation& simulation, double seconds) {
  const std::optional<gameplay::ButtonPress>& press = simulation.lastPress();
  if (!press || seconds >= press->seconds + kPressSeconds) return;
  const Object* button = simulation.level().objects.find(press->button);
  if (!button) return;
  const double strength = std::min(2 * (1 - (seconds - press->seconds) / kPressSeconds), 1.0);
  renderer::Instance instance = scene_.instanceOf(simulation.geometry(), *button);
  // A button may be a whole wall, which must not open a gap, and a thin one must not vanish into what is behind it.
  const renderer::OrientedBox box(instance);
  const double scale = glm::length(press->push);
  const double depth = std::min(kPressDepth, box.radiusAlong(press->push / scale) / scale);
  if (box.radius < kMaxSinkingRadius * scale) instance.pose[3] += glm::dvec4(press->push * (depth * strength), 0);
  for (SharedMaterial& material : instance.materials) {
    renderer::Material lit = *material;
    lit.color = glm::mix(glm::dvec3(lit.color), glm::dvec3(0xff), 0.4 * strength);
    lit.emission += renderer::toLinear(lit.color) * static_cast<float>(0.6 * strength);
    material = std::make_shared<const renderer::Material>(std::move(lit));
  }
  scene_.replaceInstance(*button, std::move(instance));
  animatedButton_ = button->id;
}

renderer::DynamicInstance dynamicInstanceOf(const LevelScene& scene, renderer::Instance instance,
                                            const gameplay::BodyPlacement& placement) {
  renderer::DynamicInstance dynamic{scene.spaceIndex(placement.space), std::move(instance)};
  dynamic.instance.pose = placement.pose * dynamic.instance.pose;
  for (const Plane& slice : placement.clipPlanes) dynamic.clipPlanes.emplace_back(slice.normal, -slice.offset);
  return dynamic;
}

std::vector<renderer::DynamicInstance> PlayScene::dynamicInstances(const gameplay::Simulation& simulation,
                                                                   double alpha) {
  std::vector<renderer::DynamicInstance> all;
  for (const gameplay::BodyPlacement& placement : simulation.placements(alpha)) {
    const auto [body, isNew] = bodies_.try_emplace(placement.id);
    if (isNew) {
      const Object& object = *simulation.level().objects.find(placement.id);
      body->second = scene_.instanceOf(simulation.geometry(), object);
      body->second.pose = modelToObject(object);
    }
    all.push_back(dynamicInstanceOf(scene_, body->second, placement));
  }
  const gameplay::PlayerBody body = simulation.playerBody(alpha);
  if (std::exchange(playerHeight_, body.height) != body.height) {
    player_ = {capsuleMesh(body.radius, body.height), {renderMaterialOf(kSuitColor), renderMaterialOf(kVisorColor)}};
  }
  for (const gameplay::BodyPlacement& placement : body.placements) {
    all.push_back(dynamicInstanceOf(scene_, player_, placement));
    all.back().ownerEye = transformPoint(placement.pose, body.eye);
  }
  return all;
}

renderer::Overlay PlayScene::overlayOf(const std::vector<gameplay::DebugLines>& groups, double pixelRatio) const {
  renderer::Overlay overlay;
  for (const gameplay::DebugLines& group : groups) {
    const bool isStatic = group.kind == LineKind::staticGeometry;
    const auto occlusion = group.kind == LineKind::contact ? renderer::Occlusion::dimmed : renderer::Occlusion::hidden;
    renderer::OverlayBatch& batch = overlay.batches.emplace_back(scene_.spaceIndex(group.space), occlusion);
    for (const auto& [from, to] : group.lines) {
      batch.lines.push_back({from, to, colorOf(group.kind), static_cast<float>((isStatic ? 1.5 : 2.5) * pixelRatio)});
    }
  }
  return overlay;
}

}  // namespace limen::scene
