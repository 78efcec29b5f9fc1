#include "editor/engine/scene/instance_factory.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/effect_volumes.h"
#include "editor/engine/scene/mesh_builder.h"

namespace limen::scene {
namespace {

constexpr renderer::Rgb kFrameColor{0x4a, 0x4d, 0x55};
constexpr double kGrainsPerWave = 5;

/// How finely a mesh must be split for its materials' motion; 0 if they have none.
double grainOf(const renderer::Instance& instance) {
  double grain = 0;
  for (const SharedMaterial& look : instance.materials) {
    if (look->motion && (grain == 0 || look->motion->size / kGrainsPerWave < grain))
      grain = look->motion->size / kGrainsPerWave;
  }
  return grain;
}

renderer::Instance withRoomToMove(renderer::Instance instance) {
  double most = 0;
  for (const SharedMaterial& look : instance.materials)
    most = std::max<double>(most, look->motion ? glm::length(look->motion->amount) : 0);
  instance.slack += most;
  return instance;
}

}  // namespace

renderer::Instance InstanceFactory::of(const Geometry& geometry, const Object& object) {
  const Level& level = geometry.level();
  if (object.isEffectVolume()) return airyInstanceOf(object);
  if (modelOf(object)) return withRoomToMove(ofModel(level, object));
  renderer::Instance instance{.pose = poseOf(object), .carriesPictures = object.body.has_value()};
  if (object.shape == Shape::mesh) {
    instance.materials = {placeholderLook(object.file.asset != nullptr)};
  } else {
    if (!std::ranges::all_of(object.faces, &Id::empty)) {
      for (const Face face : kFaces) instance.materials.push_back(lookNamed(level, object.materialOf(face)));
    }
    instance.materials.push_back(lookNamed(level, object.material));
  }
  instance.mesh = meshFor(geometry, object, grainOf(instance));
  return withRoomToMove(std::move(instance));
}

renderer::Instance InstanceFactory::ofModel(const Level& level, const Object& object) {
  const Model& model = *modelOf(object);
  renderer::Instance instance{model.mesh(), model.materials(), poseOf(object) * fitOf(object), object.body.has_value()};
  if (!object.material.empty()) instance.materials = {lookNamed(level, object.material, true)};
  if (const std::optional<double> stray = strayOfModel(object)) {
    instance.animation = std::make_shared<const renderer::AnimationState>(actingOf(object));
    instance.slack = *stray;
  }
  return instance;
}

std::shared_ptr<const renderer::Mesh> InstanceFactory::meshFor(const Geometry& geometry, const Object& object,
                                                               double grain) {
  if (meshes_.size() > 2 * meshesAtSweep_) {
    std::erase_if(meshes_, [](const auto& entry) { return entry.second.form.expired(); });
    meshesAtSweep_ = meshes_.size();
  }
  const std::shared_ptr<const CsgResult> form = geometry.csgOf(object);
  SharedMesh& shared = meshes_[{form.get(), grain}];
  std::shared_ptr<const renderer::Mesh> mesh = shared.form.expired() ? nullptr : shared.mesh.lock();
  if (!mesh) {
    mesh = meshOf(object, *form, grain);
    shared = {form, mesh};
  }
  return mesh;
}

renderer::Instance InstanceFactory::frameOf(const Level& level, const Portal& portal) {
  renderer::Instance instance{
      .materials = {portal.frameMaterial.empty() ? lookOf(kFrameColor) : lookNamed(level, portal.frameMaterial)},
      .pose = poseOf(portal)};
  instance.mesh = meshOf(Object(), evaluateCsg(frameSolidsOf(portal)), grainOf(instance));
  return withRoomToMove(std::move(instance));
}

void InstanceFactory::forget(const Id& material) {
  for (const bool isTwoSided : {false, true}) looks_.erase({material, isTwoSided});
}

const SharedMaterial& InstanceFactory::lookNamed(const Level& level, const Id& material, bool isTwoSided) {
  SharedMaterial& look = looks_[{material, isTwoSided}];
  if (look) return look;
  const Material* named = level.materials.find(material);
  renderer::Material made = named ? *lookOf(*named) : renderer::Material{.plain = true};
  made.twoSided = isTwoSided;
  return look = std::make_shared<const renderer::Material>(std::move(made));
}

}  // namespace limen::scene
