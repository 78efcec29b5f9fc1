#include "editor/engine/scene/level_scene.h"

#include <utility>

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/mask_ids.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/effect_volumes.h"
#include "renderer/core/oriented_box.h"

namespace limen::scene {
namespace {

/// By space, the entries that may get an instance.
std::unordered_map<Id, std::size_t> instanceCountsOf(const Level& level) {
  std::unordered_map<Id, std::size_t> counts;
  const auto count = [&](const SpaceEntry& entry) { ++counts[entry.space]; };
  level.objects.forEach(count);
  level.portals.forEach(count);
  level.entities.forEach(count);
  return counts;
}

}  // namespace

static_assert(renderer::kFlushDepth == kFlushTolerance);

LevelScene::LevelScene(const Geometry& geometry, SceneOptions options) : options_(std::move(options)) {
  update(geometry, changesBetween({}, geometry.level()));
}

void LevelScene::setOptions(const Geometry& geometry, SceneOptions options) {
  const SceneOptions old = std::exchange(options_, std::move(options));
  Changes changes;
  const auto mayDiffer = [&](const SpaceEntry& entry) {
    return old.filter || options_.filter || isHidden(level_, entry);
  };
  level_.objects.forEach([&](const Object& object) {
    if (mayDiffer(object) || object.body()) changes.push_back(refOf(object));
  });
  level_.portals.forEach([&](const Portal& portal) {
    if (mayDiffer(portal)) changes.push_back(refOf(portal));
  });
  level_.entities.forEach([&](const Entity& entity) { changes.push_back(refOf(entity)); });
  std::ranges::sort(changes);
  update(geometry, changes);
}

void LevelScene::update(const Geometry& geometry, const Changes& changes) {
  const Level before = std::exchange(level_, geometry.level());
  bool masksChanged = before.settings.reservedMaskIds != level_.settings.reservedMaskIds;
  bool lightsChanged = false;
  bool spillsChanged = false;
  std::unordered_map<Id, std::size_t> initialCounts;
  if (before.objects.empty()) initialCounts = instanceCountsOf(level_);
  const auto updateEntry = [&](const Ref& ref) {
    if (ref.kind == Kind::material) factory_.invalidateMaterial(ref.key);
    if (ref.kind == Kind::space) updateSpace(ref.key, initialCounts[ref.key]);
    if (ref.kind == Kind::entity) updateEntity(geometry, ref.key);
    if (ref.kind == Kind::object) {
      spillsChanged = fogs_.erase(ref.key) > 0 || spillsChanged;
      updateObject(geometry, ref.key);
    }
    spillsChanged = spillsChanged || ref.kind == Kind::portal || fogs_.contains(ref.key);
    if (ref.kind == Kind::portal) {
      const Portal* old = before.portals.find(ref.key);
      const Portal* now = level_.portals.find(ref.key);
      masksChanged = masksChanged || !old || !now || old->maskId != now->maskId || old->space != now->space;
      updatePortal(geometry, ref.key, old);
    }
    lightsChanged = lightsChanged || ref.kind == Kind::light || ref.kind == Kind::space;
  };
  // Changes are sorted by kind, so materials and spaces are updated before the entries that use them.
  std::ranges::for_each(changes, updateEntry);
  std::ranges::for_each(dependantsOf(changes, before, level_), updateEntry);
  if (masksChanged) {
    for (const auto& [id, maskId] : maskIdsOf(level_)) scene_.portals[portals_.find(id)].maskId = maskId;
  }
  if (lightsChanged) updateLights();
  if (spillsChanged) updateSpills(geometry);
  rebuildBvhs();
}

void LevelScene::rebuildBvhs() {
  for (const renderer::SpaceIndex space : std::exchange(dirtySpaces_, {})) {
    scene_.spaces[space].instanceBvh.rebuildIfNeeded();
    scene_.spaces[space].portalBvh.rebuildIfNeeded();
  }
}

template <class T>
T LevelScene::current(const T& entry) const {
  const auto found = displacements_.empty() ? displacements_.end() : displacements_.find(refOf(entry));
  return found == displacements_.end() ? entry : displaced(entry, found->second);
}

void LevelScene::setDisplacements(const Geometry& geometry, Displacements displacements) {
  const Displacements before = std::exchange(displacements_, std::move(displacements));
  std::vector<Ref> moved;
  for (const auto& [ref, displacement] : displacements_) {
    const auto old = before.find(ref);
    if (old == before.end() || old->second != displacement) moved.push_back(ref);
  }
  for (const auto& [ref, displacement] : before) {
    if (!displacements_.contains(ref)) moved.push_back(ref);
  }
  for (const Ref& ref : moved) {
    if (const Portal* portal = ref.kind == Kind::portal ? level_.portals.find(ref.key) : nullptr) placePortal(*portal);
    if (const InstanceLocation* location = locationOf(ref)) {
      renderer::Instance instance = scene_.spaces[location->space].instances[location->index];
      if (const auto rest = restPoses_.find(ref); rest != restPoses_.end()) instance.pose = rest->second;
      putInstance(ref, location->space, std::move(instance));
    }
  }
  if (std::ranges::count(moved, Kind::light, &Ref::kind) > 0) updateLights();
  if (!moved.empty() && !fogs_.empty()) updateSpills(geometry);
  rebuildBvhs();
}

void LevelScene::setBrightness(std::map<Ref, double> factors) {
  if (std::exchange(brightness_, std::move(factors)) != brightness_) updateLights();
}

void LevelScene::setBake(const Geometry& geometry, SharedBake bake) {
  if (bake == binder_.bake()) return;
  scene_.lightmaps = bake ? bake->packed->atlas : nullptr;
  level_.portals.forEach([&](const Portal& portal) {
    scene_.portals[portals_.find(portal.id)].isBaked = bake && bake->portals.contains(portal.id);
  });
  update(geometry, binder_.setBake(std::move(bake)));
  level_.spaces.forEach([&](const Space& space) { updateProbes(space.id); });
}

void LevelScene::updateProbes(const Id& space) {
  const SharedBake& bake = binder_.bake();
  scene_.spaces[spaces_.find(space)].probes =
      bake && bake->spaces.contains(space) ? bake->spaces.at(space).probes : renderer::ProbeGrid();
}

renderer::RecursionLimits LevelScene::recursionLimits() const {
  const Recursion& recursion = level_.settings.recursion;
  const bool fade = recursion.atLimit == AtLimit::fade;
  const bool feedback = recursion.atLimit == AtLimit::feedback;
  return {recursion.maxDepth, recursion.maxViews, recursion.minPixels, fade, feedback, recursion.maxCameraError};
}

void LevelScene::applySettings(renderer::Frame& frame) const {
  frame.limits = recursionLimits();
  frame.post = {static_cast<float>(level_.settings.post.bloom), static_cast<float>(level_.settings.post.vignette)};
}

void LevelScene::markDirty(renderer::SpaceIndex space, const std::optional<Aabb>& region) {
  constexpr std::ptrdiff_t kKeptDirtyRegions = 256;
  dirtySpaces_.insert(space);
  renderer::Space& target = scene_.spaces[space];
  if (!region) {
    target.version = std::make_shared<const char>();
    return markLightsDirty();
  }
  std::vector<Aabb>& regions = target.dirtyBounds;
  if (std::ssize(regions) == 2 * kKeptDirtyRegions) regions.erase(regions.begin(), regions.begin() + kKeptDirtyRegions);
  regions.push_back(*region);
  ++target.dirtyCount;
}

void LevelScene::markAllDirty() {
  for (renderer::SpaceIndex space = 0; space < std::ssize(scene_.spaces); ++space) markDirty(space);
}

Changes LevelScene::dependantsOf(const Changes& changes, const Level& before, const Level& after) const {
  std::set<Id> materials;
  bool groups = false;
  for (const Ref& ref : changes) {
    if (ref.kind == Kind::material) materials.insert(ref.key);
    const auto hides = [&](const Level& level) {
      const Group* group = level.groups.find(ref.key);
      return group && isHidden(level, *group);
    };
    groups = groups || (ref.kind == Kind::group && !options_.showHidden && hides(before) != hides(after));
  }
  const bool types = std::ranges::count(changes, Kind::entityType, &Ref::kind) > 0;
  if (materials.empty() && !groups && !types) return {};
  Changes dependants;
  const auto add = [&](Ref ref) {
    if (!std::ranges::binary_search(changes, ref)) dependants.push_back(std::move(ref));
  };
  level_.entities.forEach([&](const Entity& entity) {
    if (types || (groups && !entity.group.empty())) add(refOf(entity));
  });
  const auto changed = [&](const Id& material) { return materials.contains(material); };
  std::set<Id> cutSpaces;  // in which a cut has such a material on the faces that it exposes
  level_.objects.forEach([&](const Object& object) {
    bool usesOne = false;
    forEachMaterial(object, [&](const Id& material) { usesOne = usesOne || changed(material); });
    if (usesOne && object.cut()) cutSpaces.insert(object.space);
    if (usesOne || (groups && !object.group.empty())) add(refOf(object));
  });
  if (!cutSpaces.empty()) {
    level_.objects.forEach([&](const Object& object) {
      if (cutSpaces.contains(object.space)) add(refOf(object));
    });
  }
  level_.portals.forEach([&](const Portal& portal) {
    if (changed(portal.frameMaterial) || (groups && !portal.group.empty())) add(refOf(portal));
  });
  std::ranges::sort(dependants);
  dependants.erase(std::unique(dependants.begin(), dependants.end()), dependants.end());
  return dependants;
}

bool LevelScene::isShown(const SpaceEntry& entry, const Ref& ref) const {
  if (spaces_.find(entry.space) == renderer::kNone || (options_.filter && !options_.filter(ref))) return false;
  return options_.showHidden || !isHidden(level_, entry);
}

LevelScene::InstanceLocation* LevelScene::locationOf(const Ref& owner) {
  return locations_.find(owner.key, [&](const InstanceLocation& at) { return owners_[at.space][at.index] == owner; });
}

void LevelScene::putInstance(const Ref& owner, renderer::SpaceIndex space, renderer::Instance instance) {
  std::vector<renderer::Instance>& instances = scene_.spaces[space].instances;
  const InstanceLocation* location = locationOf(owner);
  if (location && location->space == space) {
    if (const renderer::Instance& old = instances[location->index]; !renderer::isEmpty(old))
      markDirty(space, renderer::OrientedBox(old).bounds());
  } else {
    removeInstance(owner);
    location = &locations_.add(owner.key, {space, static_cast<std::uint32_t>(instances.size())});
    instances.emplace_back();
    owners_[space].push_back(owner);
  }
  binder_.bind(owner, instance);
  if (const auto displacement = displacements_.find(owner); displacement != displacements_.end()) {
    restPoses_[owner] = instance.pose;
    instance.pose = displacement->second.transform * instance.pose;
  } else {
    restPoses_.erase(owner);
  }
  instances[location->index] = std::move(instance);
  updateBvh(*location);
}

void LevelScene::replaceInstance(const Object& object, renderer::Instance instance) {
  putInstance(refOf(object), spaces_.find(object.space), std::move(instance));
}

void LevelScene::updateBvh(const InstanceLocation& location) {
  renderer::Space& space = scene_.spaces[location.space];
  const auto key = static_cast<int>(location.index);
  if (location.index == space.instances.size() || renderer::isEmpty(space.instances[key])) {
    space.instanceBvh.erase(key);
    return;
  }
  const Aabb box = renderer::OrientedBox(space.instances[key]).bounds();
  space.instanceBvh.put(key, box);
  markDirty(location.space, box);
}

void LevelScene::removeInstance(const Ref& owner) {
  const InstanceLocation* found = locationOf(owner);
  if (!found) return;
  const InstanceLocation location = *found;
  std::vector<renderer::Instance>& instances = scene_.spaces[location.space].instances;
  std::vector<Ref>& owners = owners_[location.space];
  if (!renderer::isEmpty(instances[location.index]))
    markDirty(location.space, renderer::OrientedBox(instances[location.index]).bounds());
  locations_.erase(owner.key, [&](const InstanceLocation& at) { return at == location; });
  restPoses_.erase(owner);
  if (InstanceLocation* last = locationOf(owners.back())) last->index = location.index;
  std::swap(instances[location.index], instances.back());
  std::swap(owners[location.index], owners.back());
  instances.pop_back();
  owners.pop_back();
  updateBvh(location);
  updateBvh({location.space, static_cast<std::uint32_t>(instances.size())});
}

void LevelScene::updateSpace(const Id& id, std::size_t expectedInstances) {
  if (const Space* space = level_.spaces.find(id)) {
    const renderer::SpaceIndex index = spaces_.allocate(id);
    scene_.spaces.resize(spaces_.size());
    owners_.resize(spaces_.size());
    scene_.spaces[index].instances.reserve(expectedInstances);
    owners_[index].reserve(expectedInstances);
    setEnvironment(scene_.spaces[index], *space);
    updateProbes(id);
    markDirty(index);
  } else if (const renderer::SpaceIndex index = spaces_.find(id); index != renderer::kNone) {
    for (const Ref& owner : std::exchange(owners_[index], {})) {
      locations_.erase(owner.key, [&](const InstanceLocation& at) { return at.space == index; });
      restPoses_.erase(owner);
    }
    scene_.spaces[index] = {};
    spaces_.release(id);
  }
}

void LevelScene::updateObject(const Geometry& geometry, const Id& id) {
  const Ref ref{Kind::object, id};
  const Object* object = geometry.level().objects.find(id);
  if (object && !object->cut() && object->isVisible() && (options_.showBodies || !object->body()) &&
      isShown(*object, ref)) {
    putInstance(ref, spaces_.find(object->space), instanceOf(geometry, *object));
    if (object->groundFog() && object->groundFog()->spill > 0) fogs_.insert(id);
  } else {
    removeInstance(ref);
  }
}

void LevelScene::updateEntity(const Geometry& geometry, const Id& id) {
  const Ref ref{Kind::entity, id};
  const Entity* entity = options_.showEntities ? level_.entities.find(id) : nullptr;
  auto marker = entity && isShown(*entity, ref) ? factory_.markerOf(geometry, *entity) : std::nullopt;
  marker ? putInstance(ref, spaces_.find(entity->space), std::move(*marker)) : removeInstance(ref);
}

void LevelScene::updatePortal(const Geometry& geometry, const Id& id, const Portal* before) {
  const Ref ref{Kind::portal, id};
  if (before) {
    incomingLinks_.erase({links_[id], id});
    if (const renderer::SpaceIndex space = spaces_.find(before->space); space != renderer::kNone) {
      std::erase(scene_.spaces[space].portals, portals_.find(id));
      scene_.spaces[space].portalBvh.erase(portals_.find(id));
      markDirty(space, renderer::portalBounds(scene_.portals[portals_.find(id)]));
    }
  }
  const Portal* portal = level_.portals.find(id);
  const bool shown = portal && isShown(*portal, ref);
  if (portal) {
    const renderer::PortalIndex index = portals_.allocate(id);
    scene_.portals.resize(portals_.size());
    renderer::Portal& target = scene_.portals[index];
    target.pose = poseOf(current(*portal));
    // The eye can come arbitrarily close to an opening's edge. The renderer drops the vertices that it does not need.
    constexpr int kSides = 256;
    target.outline = portal->outline == Outline::ellipse ? ellipseOutline(portal->size, kSides) : outlineOf(*portal);
    target.twoSided = portal->twoSided;
    target.color = rgbOf(portal->color);
    target.tint = rgbOf(portal->isMirror ? portal->view.tint : ViewEffects().tint);
    target.maxDepth = portal->maxDepth.value_or(renderer::kMaxViewDepth);
    target.order = level_.portals.rank(id);
    target.texture = textureSettingsOf(*portal);
    target.isBaked = binder_.bake() && binder_.bake()->portals.contains(id);
    if (shown) {
      const renderer::SpaceIndex space = spaces_.find(portal->space);
      std::vector<renderer::PortalIndex>& listed = scene_.spaces[space].portals;
      const auto rankOf = [&](renderer::PortalIndex other) { return scene_.portals[other].order; };
      listed.insert(std::ranges::upper_bound(listed, target.order, {}, rankOf), index);
      scene_.spaces[space].portalBvh.put(index, renderer::portalBounds(target));
      markDirty(space, renderer::portalBounds(target));
    }
    if (const Id& link = links_[id] = geometry.visibleLinkOf(*portal); !link.empty()) incomingLinks_.emplace(link, id);
    updateWarp(id);
  } else {
    portals_.release(id);
    links_.erase(id);
  }
  updateWarpsInto(id);
  if (shown && portal->frame > 0) {
    putInstance(ref, spaces_.find(portal->space), frameOf(*portal));
  } else {
    removeInstance(ref);
  }
}

void LevelScene::placePortal(const Portal& portal) {
  const renderer::PortalIndex index = portals_.find(portal.id);
  renderer::Portal& target = scene_.portals[index];
  const Aabb before = renderer::portalBounds(target);
  target.pose = poseOf(current(portal));
  if (isShown(portal, refOf(portal))) {
    const renderer::SpaceIndex space = spaces_.find(portal.space);
    scene_.spaces[space].portalBvh.put(index, renderer::portalBounds(target));
    for (const Aabb& box : {before, renderer::portalBounds(target)}) markDirty(space, box);
  }
  updateWarp(portal.id);
  updateWarpsInto(portal.id);
}

void LevelScene::updateWarpsInto(const Id& exit) {
  markLightsDirty();
  for (auto link = incomingLinks_.lower_bound({exit, {}}); link != incomingLinks_.end() && link->first == exit; ++link)
    updateWarp(link->second);
}

void LevelScene::updateWarp(const Id& id) {
  const Portal* portal = level_.portals.find(id);
  if (!portal) return;
  const Portal* exit = level_.portals.find(links_[id]);
  renderer::Portal& target = scene_.portals[portals_.find(id)];
  target.exitSpace = exit ? spaces_.find(exit->space) : renderer::kNone;
  target.warp = exit ? warpOf(current(*portal), current(*exit)) : glm::dmat4(1);
}

void LevelScene::updateSpills(const Geometry& geometry) {
  for (const Ref& spill : std::exchange(spills_, {})) removeInstance(spill);
  for (const Id& id : fogs_) {
    const Object& fog = *level_.objects.find(id);
    const InstanceLocation& location = *locationOf(refOf(fog));
    for (const Portal* entrance : geometry.portalsOf(fog.space)) {
      const Portal* exit = geometry.effectiveExitOf(*entrance);
      if (!exit || !isShown(*exit, refOf(*exit))) continue;
      auto spill = fogSpillOf(fog, scene_.spaces[location.space].instances[location.index], *entrance, *exit);
      // No id contains a line break, so this key is unique.
      if (spill)
        putInstance(spills_.emplace_back(Ref{Kind::object, id + '\n' + entrance->id}), spaces_.find(exit->space),
                    std::move(*spill));
    }
  }
}

void LevelScene::updateLights() {
  markLightsDirty();
  for (renderer::Space& space : scene_.spaces) space.lights.clear();
  for (const Light* source : level_.lights.inOrder()) {
    Light light = current(*source);
    if (const auto factor = brightness_.find(refOf(*source)); factor != brightness_.end())
      light.intensity *= factor->second;
    const renderer::SpaceIndex space = spaces_.find(light.space);
    if (space != renderer::kNone) scene_.spaces[space].lights.push_back(lightOf(light));
  }
}

}  // namespace limen::scene
