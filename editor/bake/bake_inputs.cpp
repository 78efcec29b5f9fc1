#include "editor/bake/bake_inputs.h"

#include <QCryptographicHash>
#include <QtEndian>
#include <utility>

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/motion_hierarchy.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/scene/render_conversion.h"
#include "renderer/core/oriented_box.h"
#include "renderer/planning/virtual_lights.h"

namespace limen::bake {
namespace {

/// Otherwise the light in a closed white room would grow without end.
constexpr float kMaxAlbedo = 0.9F;
/// An object is about 1% of what is seen from this many of its radii away.
constexpr double kReachInRadii = 4;

/// Numbers are rounded, so that saving and opening a level does not change its hashes.
class InputHash {
 public:
  template <class... Values>
  InputHash& add(const Values&... values) {
    (addOne(values), ...);
    return *this;
  }
  std::uint64_t result() const {
    return qFromLittleEndian<std::uint64_t>(QCryptographicHash::hash(bytes_, QCryptographicHash::Md5).data());
  }

 private:
  void addOne(std::uint64_t bits) { bytes_.append(reinterpret_cast<const char*>(&bits), sizeof bits); }
  // To about 0.1 mm, in steps that put no round number on a boundary.
  void addOne(double number) { addOne(static_cast<std::uint64_t>(std::llround(number * 9973.1))); }
  void addOne(bool flag) { bytes_.append(flag ? '1' : '0'); }
  void addOne(const std::string& text) { bytes_.append(text.c_str(), std::ssize(text) + 1); }
  template <glm::length_t count, class T>
  void addOne(const glm::vec<count, T>& vector) {
    for (glm::length_t index = 0; index < count; ++index) addOne(static_cast<double>(vector[index]));
  }
  template <glm::length_t count>
  void addOne(const glm::mat<count, count, double>& matrix) {
    for (glm::length_t index = 0; index < count; ++index) addOne(matrix[index]);
  }

  QByteArray bytes_;
};

std::uint64_t hashOf(const renderer::Mesh& mesh) {
  InputHash hash;
  for (const renderer::Vertex& vertex : mesh.vertices) hash.add(vertex.position, vertex.color);
  for (const renderer::Submesh& submesh : mesh.submeshes) hash.add(std::uint64_t{submesh.count});
  return hash.result();
}

std::uint64_t hashOf(const Space& space) {
  renderer::Space converted;
  scene::setEnvironment(converted, space);
  const renderer::Sun& sun = converted.sun;
  InputHash hash;
  hash.add(sun.direction, sun.radiance, sun.shadows, converted.ambient, converted.up);
  if (const Lattice& lattice = converted.lattice; lattice.isPeriodic())
    hash.add(lattice.size, lattice.shear, glm::ivec2(lattice.shearAxis, lattice.repeats));
  return hash.result();
}

glm::vec4 averageOf(const renderer::Image& image) {
  constexpr std::size_t kMaxSamples = 10007;
  const std::size_t count = std::min(image.pixels.size(), kMaxSamples);
  glm::dvec4 sum(0, 0, 0, 1e-9);
  for (std::size_t index = 0; index < count; ++index) {
    const glm::u8vec4& pixel = image.pixels[index * image.pixels.size() / count];
    sum += glm::dvec4(renderer::toLinear(pixel), 1) * (pixel.a / 255.0);
  }
  return {glm::dvec3(sum) / sum.a, sum.a / static_cast<double>(count)};
}

/// Whether an edit can alter which entries are changeable in play.
bool affectsChangeability(const Level& before, const Level& after, const Ref& ref) {
  if (ref.kind == Kind::light) {
    const Light* old = before.lights.find(ref.key);
    const Light* now = after.lights.find(ref.key);
    return !old || !now ||
           std::tie(old->parent, old->group, old->absent) != std::tie(now->parent, now->group, now->absent);
  }
  if (ref.kind != Kind::object) return ref.kind != Kind::material && ref.kind != Kind::entity;
  const Object* old = before.objects.find(ref.key);
  const Object* now = after.objects.find(ref.key);
  const auto keyOf = [](const Object* object) {
    return std::tuple(object->parent, object->group, object->space, object->absent, object->hasSpinOrPath(),
                      object->body().has_value());
  };
  return !old || !now || keyOf(old) != keyOf(now);
}

/// Whether it stands in a doorway or a portal when play starts.
bool isDoor(const Geometry& geometry, const Object& object) {
  constexpr double kGap = 0.3;
  if (object.body() || isAbsent(geometry.level(), object)) return false;
  const Aabb bounds = boundsOf(object);
  const auto fills = [&](const glm::dvec3& middle) {
    return glm::distance(middle, bounds.centre()) < kGap + glm::length(bounds.size()) / 8;
  };
  const auto isDoorway = [&](const Object* other) {
    return other->cut() && other != &object && fills(boundsOf(*other).centre());
  };
  const auto isNear = [&](const Aabb& box) { return box.overlaps(bounds); };
  return std::ranges::any_of(geometry.objectsIn(object.space, bounds.grown(kGap)), isDoorway) ||
         std::ranges::any_of(geometry.portalsOf(object.space, isNear),
                             [&](const Portal* portal) { return portal->parent.empty() && fills(portal->position); });
}

}  // namespace

SurfaceColors BakeInputs::colorsOf(const renderer::Material& material) const {
  const auto average = [&](const renderer::Texture& texture) {
    if (!texture.image) return glm::vec4(1);
    const auto [found, isNew] = averageColors_.try_emplace(texture.image);
    if (isNew) found->second = averageOf(*texture.image);
    return found->second;
  };
  const glm::vec4 texture = average(material.texture);
  const glm::vec3 color = renderer::toLinear(material.color) * glm::vec3(texture);
  const bool blocksLight =
      !material.isTransparent() && (material.blend != renderer::Blend::cutout || texture.a >= 0.5F);
  const float coverage = blocksLight ? 1 : material.opacity * texture.a;
  if (material.unlit) return {{}, color * coverage, blocksLight};
  return {glm::min(color, kMaxAlbedo), material.emission * glm::vec3(average(material.emissionMap)) * coverage,
          blocksLight};
}

void BakeInputs::update(const Geometry& geometry) {
  const Level before = std::exchange(level_, geometry.level());
  const Changes changes = changesBetween(before, level_);
  std::set<Ref> stale(changes.begin(), changes.end());
  const auto addAll = [&](Kind kind) {
    forEachEntry(level_, kind, [&](const Entry& entry) { stale.insert(refOf(kind, entry)); });
  };
  const auto has = [&](Kind kind) { return std::ranges::count(changes, kind, &Ref::kind) > 0; };
  stale.insert(Ref());

  if (std::ranges::any_of(changes, [&](const Ref& ref) { return affectsChangeability(before, level_, ref); })) {
    const std::set<Id> old = changeableObjects_;
    findChangeable();
    std::vector<Id> switched;
    std::ranges::set_symmetric_difference(old, changeableObjects_, std::back_inserter(switched));
    for (const Id& id : switched) stale.insert({Kind::object, id});
    for (const Id& id : changeableObjects_) stale.insert({Kind::object, id});
    addAll(Kind::light);
    addAll(Kind::portal);
  }
  for (const Ref& ref : std::set(stale)) {
    if (ref.kind == Kind::material) factory_.invalidateMaterial(ref.key);
    for (const Level* version : {&before, &std::as_const(level_)}) {
      const Object* cut =
          ref.kind == Kind::object && !before.objects.empty() ? version->objects.find(ref.key) : nullptr;
      if (!cut || !cut->cut()) continue;
      for (const Object* object : geometry.objectsIn(cut->space, boundsOf(*cut))) stale.insert(refOf(*object));
    }
  }
  if (has(Kind::material)) {
    addAll(Kind::object);
    addAll(Kind::portal);
  }
  for (const Ref& ref : stale) updateEntry(geometry, ref);
  const auto isExpired = [](const auto& pair) { return pair.first.expired(); };
  if (meshHashes_.size() > 2 * instances_.size()) std::erase_if(meshHashes_, isExpired);
  std::erase_if(averageColors_, isExpired);
}

void BakeInputs::findChangeable() {
  changeableObjects_ = changeableObjectsOf(level_);
  level_.objects.forEach([&](const Object& object) {
    if (object.body()) changeableObjects_.insert(object.id);
  });

  std::set<Ref> switched;
  level_.rules.forEach([&](const Rule& rule) {
    for (const Action& action : rule.then) {
      if (action.as<LightAction>() || action.as<ShowAction>() || action.as<HideAction>())
        std::ranges::copy(targetsOf(action), std::inserter(switched, switched.end()));
    }
  });
  const MotionHierarchy motion(level_);
  const auto isSwitched = [&](const auto* entry) { return entry->absent || switched.contains(refOf(*entry)); };
  changeableLightsAndPortals_.clear();
  const auto addIfChangeable = [&](const auto& entry) {
    if (isSwitched(&entry) || std::ranges::any_of(ancestorGroups(level_, entry), isSwitched) ||
        motion.nodeOf(refOf(entry)))
      changeableLightsAndPortals_.insert(refOf(entry));
  };
  level_.lights.forEach(addIfChangeable);
  level_.portals.forEach(addIfChangeable);

  const std::map<Id, std::vector<Id>> linkStates = linkStatesOf(level_);
  openPortals_.clear();
  level_.portals.forEach([&](const Portal& portal) {
    const Portal* exit = visibleExitOf(level_, portal);
    const auto states = linkStates.find(portal.id);
    // A mirror has no link, so being closed is no second state of it.
    const bool isFixed = states == linkStates.end() || (states->second.size() == 1 && !portal.isMirror);
    if (exit && isFixed && !changeableLightsAndPortals_.contains(refOf(portal)) &&
        !changeableLightsAndPortals_.contains(refOf(*exit)))
      openPortals_.insert(portal.id);
  });
}

void BakeInputs::updateEntry(const Geometry& geometry, const Ref& ref) {
  // The old instance keeps its mesh cached until the new one is made.
  const auto old = instances_.extract(ref);
  if (const std::optional<scene::BakeInput> input = inputOf(geometry, ref)) {
    entries_[ref] = *input;
  } else {
    entries_.erase(ref);
  }
}

std::optional<scene::BakeInput> BakeInputs::inputOf(const Geometry& geometry, const Ref& ref) {
  const BakeSettings& settings = level_.settings.bake;
  if (ref.kind == Kind::settings)
    return {{InputHash().add(settings.texelSize, static_cast<std::uint64_t>(settings.quality)).result()}};
  if (!findEntry(level_, ref) || changeableLightsAndPortals_.contains(ref)) return {};
  if (ref.kind == Kind::space) return {{hashOf(*level_.spaces.find(ref.key)), ref.key}};

  if (ref.kind == Kind::light) {
    const Light& source = *level_.lights.find(ref.key);
    const renderer::Light light = scene::lightOf(source);
    InputHash hash;
    hash.add(source.space, light.position, light.color, light.intensity, light.range, light.rotation[2],
             light.innerCosine, light.outerCosine, light.shadows);
    return {{hash.result(), source.space, {light.position, light.position}, light.range}};
  }
  if (ref.kind == Kind::portal) {
    const Portal& portal = *level_.portals.find(ref.key);
    InputHash hash;
    hash.add(portal.space, poseOf(portal), portal.twoSided);
    for (const glm::dvec2& vertex : outlineOf(portal)) hash.add(vertex);
    if (const Portal* exit = openPortals_.contains(portal.id) ? visibleExitOf(level_, portal) : nullptr)
      hash.add(warpOf(portal, *exit), exit->space, hashOf(*level_.spaces.find(exit->space)));
    if (portal.isMirror) hash.add(scene::rgbOf(portal.view.tint));
    if (portal.frame > 0) hash.add(addInstance(ref, portal.space, factory_.frameOf(level_, portal)).hash);
    const double radius = glm::length(portal.size) / 2 + portal.frame;
    return {
        {hash.result(), portal.space, Aabb{portal.position, portal.position}.grown(radius), kReachInRadii * radius}};
  }
  const Object* object = ref.kind == Kind::object ? level_.objects.find(ref.key) : nullptr;
  if (!object || object->cut() || !object->isVisible() || object->isEffectVolume()) return {};
  if (changeableObjects_.contains(ref.key) && !isDoor(geometry, *object)) return {};
  renderer::Instance instance = instanceOf(geometry, *object);
  if (renderer::isEmpty(instance)) return {};
  return addInstance(ref, object->space, std::move(instance));
}

renderer::Instance BakeInputs::instanceOf(const Geometry& geometry, const Object& object) {
  std::vector<const Object*> cuts = geometry.cutsOf(object);
  if (std::erase_if(cuts, [&](const Object* cut) { return changeableObjects_.contains(cut->id); }) == 0)
    return factory_.instanceOf(geometry, object);
  Level alone{.materials = level_.materials, .spaces = level_.spaces};
  alone.objects.put(object);
  for (const Object* cut : cuts) alone.objects.put(*cut);
  return factory_.instanceOf(Geometry(alone), object);
}

scene::BakeInput BakeInputs::addInstance(const Ref& ref, const Id& space, renderer::Instance instance) {
  const auto [meshHash, isNew] = meshHashes_.try_emplace(instance.mesh);
  if (isNew) meshHash->second = hashOf(*instance.mesh);
  InputHash hash;
  hash.add(space, meshHash->second, instance.pose);
  float brightest = 0;
  for (const renderer::Submesh& submesh : instance.mesh->submeshes) {
    const SurfaceColors colors = colorsOf(instance.materialOf(submesh));
    hash.add(colors.albedo, colors.emission, colors.blocksLight);
    brightest = std::max(brightest, renderer::luminanceOf(colors.emission));
  }
  const renderer::OrientedBox box(instance);
  instances_[ref] = std::move(instance);
  return {hash.result(), space, box.bounds(), kReachInRadii * box.radius * std::sqrt(1.0 + brightest)};
}

}  // namespace limen::bake
