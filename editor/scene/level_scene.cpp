#include "editor/scene/level_scene.h"

#include <utility>

#include "editor/geometry/models.h"
#include "editor/geometry/outline.h"
#include "editor/level/mask_ids.h"
#include "editor/level/warp.h"
#include "editor/scene/meshes.h"

namespace limen {
namespace {

static_assert(render::kFlushDepth == kFlush);

/// The eye can come as close to an opening's rim as it likes. The renderer drops the corners that it does not need.
constexpr int kDrawnEllipseSides = 256;

constexpr render::Rgb kFrameColor{0x4a, 0x4d, 0x55};

}  // namespace

int LevelScene::Numbering::find(const Id& id) const {
  const auto found = indices_.find(id);
  return found == indices_.end() ? render::kNone : found->second;
}

const Id& LevelScene::Numbering::idAt(int index) const {
  static const Id none;
  return index >= 0 && index < std::ssize(ids_) ? ids_[index] : none;
}

int LevelScene::Numbering::take(const Id& id) {
  if (const int known = find(id); known != render::kNone) return known;
  if (unused_.empty()) {
    unused_.push_back(static_cast<int>(ids_.size()));
    ids_.emplace_back();
  }
  const int index = unused_.back();
  unused_.pop_back();
  ids_[index] = id;
  return indices_[id] = index;
}

void LevelScene::Numbering::giveBack(const Id& id) {
  const int index = find(id);
  if (index == render::kNone) return;
  indices_.erase(id);
  ids_[index].clear();
  unused_.push_back(index);
}

void LevelScene::reset(const Geometry& geometry, SceneOptions options) {
  // The old scene holds the meshes until the new one has taken them up.
  LevelScene old = std::exchange(*this, {});
  meshes_ = std::move(old.meshes_);
  options_ = std::move(options);
  update(geometry, changesBetween({}, geometry.level()));
}

void LevelScene::update(const Geometry& geometry, const Changes& changes) {
  const Level before = std::exchange(level_, geometry.level());
  bool masksChanged = before.settings.reservedMaskIds != level_.settings.reservedMaskIds;
  bool lightsChanged = false;
  // Changes are sorted by kind, so materials and spaces are there before what uses them.
  for (const Ref& ref : withDependants(changes)) {
    if (ref.kind == Kind::material) looks_.erase(ref.key);
    if (ref.kind == Kind::space) updateSpace(ref.key);
    if (ref.kind == Kind::object) updateObject(geometry, ref.key);
    if (ref.kind == Kind::portal) {
      const Portal* then = before.portals.find(ref.key);
      const Portal* now = level_.portals.find(ref.key);
      masksChanged = masksChanged || !then || !now || then->maskId != now->maskId || then->space != now->space;
      updatePortal(ref.key, then);
    }
    lightsChanged = lightsChanged || ref.kind == Kind::light || ref.kind == Kind::space;
  }
  if (masksChanged) updateMaskIds();
  if (lightsChanged) updateLights();
}

render::Budget LevelScene::budget() const {
  const Recursion& recursion = level_.settings.recursion;
  return {recursion.maxDepth, recursion.maxViews, recursion.minPixels, recursion.atLimit == AtLimit::fade};
}

render::Instance LevelScene::instanceOf(const Geometry& geometry, const Object& object) {
  if (const Model* model = modelOf(object)) {
    render::Instance instance{model->mesh(), model->materials(), poseOf(object) * fitOf(object),
                              object.body.has_value()};
    if (object.material.empty()) return instance;
    render::Material look = *lookNamed(object.material);
    look.twoSided = true;
    instance.materials = {std::make_shared<const render::Material>(std::move(look))};
    return instance;
  }
  if (meshes_.size() > 2 * meshesAtSweep_) {
    std::erase_if(meshes_, [](const auto& entry) { return entry.second.form.expired(); });
    meshesAtSweep_ = meshes_.size();
  }
  const std::shared_ptr<const Form> form = geometry.formOf(object);
  SharedMesh& shared = meshes_[form.get()];
  render::Instance instance{
      shared.form.expired() ? nullptr : shared.mesh.lock(), {}, poseOf(object), object.body.has_value()};
  if (!instance.mesh) {
    instance.mesh = meshOf(object, *form);
    shared = {form, instance.mesh};
  }
  if (object.shape == Shape::mesh) {
    instance.materials = {placeholderLook(object.loadedModel != nullptr)};
    return instance;
  }
  if (!std::ranges::all_of(object.faces, &Id::empty)) {
    for (const Face face : kFaces) instance.materials.push_back(lookNamed(object.materialOf(face)));
  }
  instance.materials.push_back(lookNamed(object.material));
  return instance;
}

const Look& LevelScene::lookNamed(const Id& material) {
  Look& look = looks_[material];
  if (look) return look;
  const Material* named = level_.materials.find(material);
  return look = named ? lookOf(*named) : std::make_shared<const render::Material>(render::Material{.plain = true});
}

render::Instance LevelScene::frameOf(const Portal& portal) {
  const Look look = portal.frameMaterial.empty() ? lookOf(kFrameColor) : lookNamed(portal.frameMaterial);
  return {meshOf(Object(), makeForm(frameSolidsOf(portal))), {look}, poseOf(portal)};
}

void LevelScene::touch(render::SpaceIndex space) { scene_.spaces[space].version = std::make_shared<const char>(); }

/// Adds what wears a changed material, and what a changed group may hide.
Changes LevelScene::withDependants(const Changes& changes) const {
  std::set<Id> materials;
  bool groups = false;
  for (const Ref& ref : changes) {
    if (ref.kind == Kind::material) materials.insert(ref.key);
    groups = groups || (ref.kind == Kind::group && !options_.showHidden);
  }
  Changes all = changes;
  if (materials.empty() && !groups) return all;
  const auto changed = [&](const Id& material) { return materials.contains(material); };
  level_.objects.forEach([&](const Object& object) {
    if (changed(object.material) || std::ranges::any_of(object.faces, changed) || (groups && !object.group.empty())) {
      all.push_back(refOf(object));
    }
  });
  level_.portals.forEach([&](const Portal& portal) {
    if (changed(portal.frameMaterial) || (groups && !portal.group.empty())) all.push_back(refOf(portal));
  });
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

bool LevelScene::shows(const Member& member, const Ref& ref) const {
  if (spaces_.find(member.space) == render::kNone || (options_.filter && !options_.filter(ref))) return false;
  if (options_.showHidden) return true;
  // Counted, because groups in a file may hold each other.
  std::size_t steps = 0;
  for (const Member* outer = &member; outer && steps++ <= level_.groups.size();
       outer = outer->group.empty() ? nullptr : level_.groups.find(outer->group)) {
    if (outer->hidden) return false;
  }
  return true;
}

void LevelScene::seat(const Ref& owner, render::SpaceIndex space, render::Instance instance) {
  touch(space);
  std::vector<render::Instance>& instances = scene_.spaces[space].instances;
  if (const auto old = seats_.find(owner); old != seats_.end() && old->second.space == space) {
    instances[old->second.index] = std::move(instance);
    return;
  }
  unseat(owner);
  seats_[owner] = {space, instances.size()};
  instances.push_back(std::move(instance));
  owners_[space].push_back(owner);
}

void LevelScene::unseat(const Ref& owner) {
  const auto found = seats_.find(owner);
  if (found == seats_.end()) return;
  const auto [space, index] = found->second;
  touch(space);
  std::vector<render::Instance>& instances = scene_.spaces[space].instances;
  std::swap(instances[index], instances.back());
  std::swap(owners_[space][index], owners_[space].back());
  seats_[owners_[space][index]].index = index;
  seats_.erase(found);
  instances.pop_back();
  owners_[space].pop_back();
}

void LevelScene::updateSpace(const Id& id) {
  if (const Space* space = level_.spaces.find(id)) {
    const render::SpaceIndex index = spaces_.take(id);
    scene_.spaces.resize(spaces_.size());
    owners_.resize(spaces_.size());
    setWeather(scene_.spaces[index], *space);
    touch(index);
  } else if (const render::SpaceIndex index = spaces_.find(id); index != render::kNone) {
    for (const Ref& owner : std::exchange(owners_[index], {})) seats_.erase(owner);
    scene_.spaces[index] = {};
    spaces_.giveBack(id);
  }
}

void LevelScene::updateObject(const Geometry& geometry, const Id& id) {
  const Ref ref{Kind::object, id};
  const Object* object = geometry.level().objects.find(id);
  if (object && !object->cut && (options_.showBodies || !object->body) && shows(*object, ref)) {
    seat(ref, spaces_.find(object->space), instanceOf(geometry, *object));
  } else {
    unseat(ref);
  }
}

void LevelScene::updatePortal(const Id& id, const Portal* before) {
  const Ref ref{Kind::portal, id};
  if (before) {
    entries_.erase({presentLinkOf(*before), id});
    if (const render::SpaceIndex space = spaces_.find(before->space); space != render::kNone) {
      std::erase(scene_.spaces[space].portals, portals_.find(id));
      touch(space);
    }
  }
  const Portal* portal = level_.portals.find(id);
  const bool shown = portal && shows(*portal, ref);
  if (portal) {
    const render::PortalIndex index = portals_.take(id);
    scene_.portals.resize(portals_.size());
    render::Portal& drawn = scene_.portals[index];
    drawn.pose = poseOf(*portal);
    drawn.outline =
        portal->outline == Outline::ellipse ? ellipseOutline(portal->size, kDrawnEllipseSides) : outlineOf(*portal);
    drawn.twoSided = portal->twoSided;
    drawn.color = rgbOf(portal->color);
    drawn.maxDepth = portal->maxDepth.value_or(render::kDeepestView);
    if (shown) {
      std::vector<render::PortalIndex>& listed = scene_.spaces[spaces_.find(portal->space)].portals;
      const auto rankOf = [&](render::PortalIndex other) { return level_.portals.rank(portals_.idAt(other)); };
      listed.insert(std::ranges::upper_bound(listed, rankOf(index), {}, rankOf), index);
      touch(spaces_.find(portal->space));
    }
    if (const Id& link = presentLinkOf(*portal); !link.empty()) entries_.emplace(link, id);
    updateWarp(id);
  } else {
    portals_.giveBack(id);
  }
  for (auto entry = entries_.lower_bound({id, {}}); entry != entries_.end() && entry->first == id; ++entry) {
    updateWarp(entry->second);
  }
  if (shown && portal->frame > 0) {
    seat(ref, spaces_.find(portal->space), frameOf(*portal));
  } else {
    unseat(ref);
  }
}

void LevelScene::updateWarp(const Id& id) {
  const Portal* portal = level_.portals.find(id);
  if (!portal) return;
  const Portal* exit = presentExitOf(level_, *portal);
  render::Portal& drawn = scene_.portals[portals_.find(id)];
  drawn.exitSpace = exit ? spaces_.find(exit->space) : render::kNone;
  drawn.warp = exit ? warpOf(*portal, *exit) : glm::dmat4(1);
}

void LevelScene::updateMaskIds() {
  for (const auto& [id, maskId] : maskIdsOf(level_)) scene_.portals[portals_.find(id)].maskId = maskId;
}

void LevelScene::updateLights() {
  for (render::Space& space : scene_.spaces) space.lights.clear();
  for (const Light* light : level_.lights.inOrder()) {
    const render::SpaceIndex space = spaces_.find(light->space);
    if (space == render::kNone) continue;
    scene_.spaces[space].lights.push_back(lightOf(*light));
  }
}

}  // namespace limen
