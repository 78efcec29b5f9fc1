#include "editor/engine/scene/instance_factory.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/entity_values.h"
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

/// A cache key, equal for objects whose polygons have the same material slots and mappings.
std::string stylesKey(const CsgResult& csg, const FaceStyler& styler) {
  std::string key;
  for (const Polygon& polygon : csg.surface) {
    const FaceStyle style = styler.styleOf(polygon);
    key.append(style.isDrawn ? std::to_string(styler.slotOf(style)) : "").append(style.uv ? ":" : ";");
    if (style.uv) key.append(reinterpret_cast<const char*>(&*style.uv), sizeof(UvAxes));
  }
  return key;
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
  renderer::Instance instance{.pose = poseOf(object), .localUvs = object.body() || geometry.movesInPlay(object.id)};
  if (const Model* model = modelOf(object)) {
    instance = {model->mesh(), model->materials(), instance.pose * modelToObject(object), instance.localUvs};
    if (!object.material().empty()) instance.materials = {materialFor(level, object.material(), true)};
    if (const std::optional<double> margin = animatedPaddingOf(object)) {
      instance.animation = std::make_shared<const renderer::AnimationState>(animationStateOf(object));
      instance.boundsMargin = *margin;
    }
    return withMotionMargin(std::move(instance));
  }
  if (object.shape() == Shape::mesh) {
    instance.materials = {placeholderMaterial(object.file().asset != nullptr)};
  } else if (const FaceStyler styler(geometry, object); !styler.isPlain()) {
    for (const Id& material : styler.materials()) instance.materials.push_back(materialFor(level, material));
    instance.mesh = meshFor(geometry, object, maxEdgeOf(instance), &styler);
    return withMotionMargin(std::move(instance));
  } else {
    if (!std::ranges::all_of(object.faces(), &Id::empty)) {
      for (const Face face : kFaces) instance.materials.push_back(materialFor(level, object.materialOf(face)));
    }
    instance.materials.push_back(materialFor(level, object.material()));
  }
  instance.mesh = meshFor(geometry, object, maxEdgeOf(instance));
  return withMotionMargin(std::move(instance));
}

std::shared_ptr<const renderer::Mesh> InstanceFactory::meshFor(const Geometry& geometry, const Object& object,
                                                               double maxEdge, const FaceStyler* styler) {
  if (meshes_.size() > 2 * sizeAfterPrune_) {
    std::erase_if(meshes_, [](const auto& pair) { return pair.second.csg.expired() || pair.second.mesh.expired(); });
    sizeAfterPrune_ = meshes_.size();
  }
  const std::shared_ptr<const CsgResult> csg = geometry.csgOf(object);
  SharedMesh& shared = meshes_[{csg.get(), maxEdge, styler ? stylesKey(*csg, *styler) : ""}];
  std::shared_ptr<const renderer::Mesh> mesh = shared.csg.expired() ? nullptr : shared.mesh.lock();
  if (!mesh) {
    mesh = meshOf(object, *csg, maxEdge, styler);
    shared = {csg, mesh};
  }
  return mesh;
}

std::optional<renderer::Instance> InstanceFactory::markerOf(const Geometry& geometry, const Entity& entity) {
  const EntityType* type = geometry.level().entityTypes.find(entity.type);
  if (!type || entity.size) return {};
  const glm::dmat4 pose = poseOf(entity) * translation(localBoundsOf(geometry.level(), entity).centre());
  Object shape;
  if (type->model.asset && type->model.asset->model) {
    shape.edit().shape = Shape::mesh;
    shape.edit().file = type->model;
    const glm::dvec3 size = meshBoundsOf(shape).size();
    const glm::dvec3 fit = type->size / size;
    shape.edit().size = size * std::min({fit.x, fit.y, fit.z});
    renderer::Instance instance = instanceOf(geometry, shape);
    instance.pose = pose * translation({0, (shape.size().y - type->size.y) / 2, 0}) * instance.pose;
    return instance;
  }
  if (!type->icon.asset || !type->icon.asset->image) return {};
  const double side = std::min({type->size.x, type->size.y, type->size.z});
  shape.edit().size = glm::dvec3(side);
  Material material{.color = {0xff, 0xff, 0xff}, .texture = type->icon, .unlit = true, .blend = Blend::cutout};
  material.mapping = {glm::dvec2(side), glm::dvec2(side / 2)};
  return renderer::Instance{meshOf(shape, evaluateCsg(solidsOf(shape)), 0), {renderMaterialOf(material)}, pose, true};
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
