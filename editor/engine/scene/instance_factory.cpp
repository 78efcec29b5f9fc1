#include "editor/engine/scene/instance_factory.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/effect_volumes.h"
#include "editor/engine/scene/mesh_builder.h"

namespace limen::scene {
namespace {

constexpr renderer::Rgb kFrameColor{0x4a, 0x4d, 0x55};
constexpr double kEdgesPerWave = 5;

/// The longest mesh edge that the materials' vertex animation allows; 0 if they have none.
double maxEdgeOf(const renderer::Instance& instance) {
  double maxEdge = 0;
  for (const SharedMaterial& material : instance.materials) {
    if (material->vertexAnimation && (maxEdge == 0 || material->vertexAnimation->size / kEdgesPerWave < maxEdge))
      maxEdge = material->vertexAnimation->size / kEdgesPerWave;
  }
  return maxEdge;
}

renderer::Instance withMotionMargin(renderer::Instance instance) {
  double amplitude = 0;
  for (const SharedMaterial& material : instance.materials)
    amplitude =
        std::max<double>(amplitude, material->vertexAnimation ? glm::length(material->vertexAnimation->amount) : 0);
  instance.boundsMargin += amplitude;
  return instance;
}

}  // namespace

renderer::Instance InstanceFactory::instanceOf(const Geometry& geometry, const Object& object) {
  const Level& level = geometry.level();
  if (object.isEffectVolume()) return effectInstanceOf(object);
  renderer::Instance instance{.pose = poseOf(object), .localUvs = object.body || geometry.movesInPlay(object.id)};
  if (const Model* model = modelOf(object)) {
    instance = {model->mesh(), model->materials(), instance.pose * modelToObject(object), instance.localUvs};
    if (!object.material.empty()) instance.materials = {materialFor(level, object.material, true)};
    if (const std::optional<double> margin = animatedPaddingOf(object)) {
      instance.animation = std::make_shared<const renderer::AnimationState>(animationStateOf(object));
      instance.boundsMargin = *margin;
    }
    return withMotionMargin(std::move(instance));
  }
  if (object.shape == Shape::mesh) {
    instance.materials = {placeholderMaterial(object.file.asset != nullptr)};
  } else if (const FaceStyler styler(geometry, object); !styler.isPlain()) {
    for (const Id& material : styler.materials()) instance.materials.push_back(materialFor(level, material));
    instance.mesh = meshOf(object, *geometry.csgOf(object), maxEdgeOf(instance), &styler);
    return withMotionMargin(std::move(instance));
  } else {
    if (!std::ranges::all_of(object.faces, &Id::empty)) {
      for (const Face face : kFaces) instance.materials.push_back(materialFor(level, object.materialOf(face)));
    }
    instance.materials.push_back(materialFor(level, object.material));
  }
  instance.mesh = meshFor(geometry, object, maxEdgeOf(instance));
  return withMotionMargin(std::move(instance));
}

std::shared_ptr<const renderer::Mesh> InstanceFactory::meshFor(const Geometry& geometry, const Object& object,
                                                               double maxEdge) {
  if (meshes_.size() > 2 * sizeAfterPrune_) {
    std::erase_if(meshes_, [](const auto& pair) { return pair.second.csg.expired(); });
    sizeAfterPrune_ = meshes_.size();
  }
  const std::shared_ptr<const CsgResult> csg = geometry.csgOf(object);
  SharedMesh& shared = meshes_[{csg.get(), maxEdge}];
  std::shared_ptr<const renderer::Mesh> mesh = shared.csg.expired() ? nullptr : shared.mesh.lock();
  if (!mesh) {
    mesh = meshOf(object, *csg, maxEdge);
    shared = {csg, mesh};
  }
  return mesh;
}

renderer::Instance InstanceFactory::frameOf(const Level& level, const Portal& portal) {
  renderer::Instance instance{.materials = {portal.frameMaterial.empty() ? renderMaterialOf(kFrameColor)
                                                                         : materialFor(level, portal.frameMaterial)},
                              .pose = poseOf(portal),
                              .localUvs = !portal.parent.empty()};
  instance.mesh = meshOf(Object(), evaluateCsg(frameSolidsOf(portal)), maxEdgeOf(instance));
  return withMotionMargin(std::move(instance));
}

void InstanceFactory::invalidateMaterial(const Id& material) {
  for (const bool isTwoSided : {false, true}) materials_.erase({material, isTwoSided});
}

const SharedMaterial& InstanceFactory::materialFor(const Level& level, const Id& material, bool isTwoSided) {
  SharedMaterial& cached = materials_[{material, isTwoSided}];
  if (cached) return cached;
  const Material* source = level.materials.find(material);
  renderer::Material converted = source ? *renderMaterialOf(*source) : renderer::Material{.isDefault = true};
  converted.twoSided = isTwoSided;
  return cached = std::make_shared<const renderer::Material>(std::move(converted));
}

}  // namespace limen::scene
