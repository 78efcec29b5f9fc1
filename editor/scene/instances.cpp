#include "editor/scene/instances.h"

#include "editor/geometry/models.h"
#include "editor/geometry/outline.h"
#include "editor/level/warp.h"
#include "editor/scene/airy.h"
#include "editor/scene/meshes.h"

namespace limen {
namespace {

constexpr render::Rgb kFrameColor{0x4a, 0x4d, 0x55};
constexpr double kGrainsPerWave = 5;

/// How finely a mesh must be split for its materials' motion; 0 if they have none.
double grainOf(const render::Instance& instance) {
  double grain = 0;
  for (const Look& look : instance.materials) {
    if (look->motion && (grain == 0 || look->motion->size / kGrainsPerWave < grain))
      grain = look->motion->size / kGrainsPerWave;
  }
  return grain;
}

render::Instance withRoomToMove(render::Instance instance) {
  double most = 0;
  for (const Look& look : instance.materials)
    most = std::max<double>(most, look->motion ? glm::length(look->motion->amount) : 0);
  instance.slack += most;
  return instance;
}

}  // namespace

render::Instance Instances::of(const Geometry& geometry, const Object& object) {
  const Level& level = geometry.level();
  if (object.isAiry()) return airyInstanceOf(object);
  if (modelOf(object)) return withRoomToMove(ofModel(level, object));
  render::Instance instance{.pose = poseOf(object), .carriesPictures = object.body.has_value()};
  if (object.shape == Shape::mesh) {
    instance.materials = {placeholderLook(object.loadedModel != nullptr)};
  } else {
    if (!std::ranges::all_of(object.faces, &Id::empty)) {
      for (const Face face : kFaces) instance.materials.push_back(lookNamed(level, object.materialOf(face)));
    }
    instance.materials.push_back(lookNamed(level, object.material));
  }
  instance.mesh = meshFor(geometry, object, grainOf(instance));
  return withRoomToMove(std::move(instance));
}

render::Instance Instances::ofModel(const Level& level, const Object& object) {
  const Model& model = *modelOf(object);
  render::Instance instance{model.mesh(), model.materials(), poseOf(object) * fitOf(object), object.body.has_value()};
  if (!object.material.empty()) instance.materials = {lookNamed(level, object.material, true)};
  if (const std::optional<double> stray = strayOfModel(object)) {
    instance.acting = std::make_shared<const render::Acting>(actingOf(object));
    instance.slack = *stray;
  }
  return instance;
}

std::shared_ptr<const render::Mesh> Instances::meshFor(const Geometry& geometry, const Object& object, double grain) {
  if (meshes_.size() > 2 * meshesAtSweep_) {
    std::erase_if(meshes_, [](const auto& entry) { return entry.second.form.expired(); });
    meshesAtSweep_ = meshes_.size();
  }
  const std::shared_ptr<const Form> form = geometry.formOf(object);
  SharedMesh& shared = meshes_[{form.get(), grain}];
  std::shared_ptr<const render::Mesh> mesh = shared.form.expired() ? nullptr : shared.mesh.lock();
  if (!mesh) {
    mesh = meshOf(object, *form, grain);
    shared = {form, mesh};
  }
  return mesh;
}

render::Instance Instances::frameOf(const Level& level, const Portal& portal) {
  render::Instance instance{
      .materials = {portal.frameMaterial.empty() ? lookOf(kFrameColor) : lookNamed(level, portal.frameMaterial)},
      .pose = poseOf(portal)};
  instance.mesh = meshOf(Object(), makeForm(frameSolidsOf(portal)), grainOf(instance));
  return withRoomToMove(std::move(instance));
}

void Instances::forget(const Id& material) {
  for (const bool isTwoSided : {false, true}) looks_.erase({material, isTwoSided});
}

const Look& Instances::lookNamed(const Level& level, const Id& material, bool isTwoSided) {
  Look& look = looks_[{material, isTwoSided}];
  if (look) return look;
  const Material* named = level.materials.find(material);
  render::Material made = named ? *lookOf(*named) : render::Material{.plain = true};
  made.twoSided = isTwoSided;
  return look = std::make_shared<const render::Material>(std::move(made));
}

}  // namespace limen
