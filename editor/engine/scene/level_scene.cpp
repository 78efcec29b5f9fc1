#include "editor/engine/scene/level_scene.h"

#include <utility>

#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/mask_ids.h"
#include "editor/engine/level/warp.h"
#include "editor/engine/scene/effect_volumes.h"
#include "renderer/core/oriented_box.h"

namespace limen::scene {
namespace {

static_assert(renderer::kFlushDepth == kFlushTolerance);

/// The eye can come as close to an opening's rim as it likes. The renderer drops the corners that it does not need.
constexpr int kDrawnEllipseSides = 256;

constexpr std::size_t kMaxTouches = 256;

}  // namespace

LevelScene::LevelScene(const Geometry& geometry, SceneOptions options) : options_(std::move(options)) {
  update(geometry, changesBetween({}, geometry.level()));
}

void LevelScene::setOptions(const Geometry& geometry, SceneOptions options) {
  const SceneOptions old = std::exchange(options_, std::move(options));
  Changes changes;
  const auto mayDiffer = [&](const SpaceEntry& member) {
    return old.filter || options_.filter || isHidden(level_, member);
  };
  level_.objects.forEach([&](const Object& object) {
    if (mayDiffer(object) || object.body) changes.push_back(refOf(object));
  });
  level_.portals.forEach([&](const Portal& portal) {
    if (mayDiffer(portal)) changes.push_back(refOf(portal));
  });
  std::ranges::sort(changes);
  update(geometry, changes);
}

void LevelScene::update(const Geometry& geometry, const Changes& changes) {
  const Level before = std::exchange(level_, geometry.level());
  bool masksChanged = before.settings.reservedMaskIds != level_.settings.reservedMaskIds;
  bool lightsChanged = false;
  bool spillsChanged = false;
  // Changes are sorted by kind, so materials and spaces are there before what uses them.
  for (const Ref& ref : withDependants(changes)) {
    if (ref.kind == Kind::material) instances_.forget(ref.key);
    if (ref.kind == Kind::space) updateSpace(ref.key);
    if (ref.kind == Kind::object) {
      spillsChanged = fogs_.erase(ref.key) > 0 || spillsChanged;
      updateObject(geometry, ref.key);
    }
    spillsChanged = spillsChanged || ref.kind == Kind::portal || fogs_.contains(ref.key);
    if (ref.kind == Kind::portal) {
      const Portal* then = before.portals.find(ref.key);
      const Portal* now = level_.portals.find(ref.key);
      masksChanged = masksChanged || !then || !now || then->maskId != now->maskId || then->space != now->space;
      updatePortal(geometry, ref.key, then);
    }
    lightsChanged = lightsChanged || ref.kind == Kind::light || ref.kind == Kind::space;
  }
  if (masksChanged) updateMaskIds();
  if (lightsChanged) updateLights();
  if (spillsChanged) updateSpills(geometry);
  for (const renderer::SpaceIndex space : std::exchange(unsettled_, {})) {
    scene_.spaces[space].instanceBoxes.settle();
    scene_.spaces[space].portalBoxes.settle();
  }
}

renderer::RecursionLimits LevelScene::budget() const {
  const Recursion& recursion = level_.settings.recursion;
  return {recursion.maxDepth,
          recursion.maxViews,
          recursion.minPixels,
          recursion.atLimit == AtLimit::fade,
          recursion.atLimit == AtLimit::feedback,
          recursion.maxCameraError};
}

void LevelScene::setUp(renderer::Frame& frame) const {
  frame.budget = budget();
  frame.post = {static_cast<float>(level_.settings.post.bloom), static_cast<float>(level_.settings.post.vignette)};
}

void LevelScene::touch(renderer::SpaceIndex space, const std::optional<Aabb>& part) {
  unsettled_.insert(space);
  renderer::Space& drawn = scene_.spaces[space];
  if (part && drawn.touched.size() < kMaxTouches) {
    drawn.touched.push_back(*part);
  } else {
    drawn.version = std::make_shared<const char>();
    drawn.touched.clear();
  }
}

void LevelScene::touchAll() {
  for (renderer::SpaceIndex space = 0; space < std::ssize(scene_.spaces); ++space) touch(space);
}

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

bool LevelScene::shows(const SpaceEntry& member, const Ref& ref) const {
  if (spaces_.find(member.space) == renderer::kNone || (options_.filter && !options_.filter(ref))) return false;
  return options_.showHidden || !isHidden(level_, member);
}

void LevelScene::seat(const Ref& owner, renderer::SpaceIndex space, renderer::Instance instance) {
  std::vector<renderer::Instance>& instances = scene_.spaces[space].instances;
  auto place = seats_.find(owner);
  if (place != seats_.end() && place->second.space == space) {
    if (const renderer::Instance& old = instances[place->second.index]; !renderer::isEmpty(old))
      touch(space, renderer::OrientedBox(old).box());
  } else {
    unseat(owner);
    place = seats_.emplace(owner, Seat{space, instances.size()}).first;
    instances.emplace_back();
    owners_[space].push_back(owner);
  }
  instances[place->second.index] = std::move(instance);
  index(place->second);
}

void LevelScene::index(const Seat& seat) {
  renderer::Space& space = scene_.spaces[seat.space];
  const auto key = static_cast<int>(seat.index);
  if (seat.index == space.instances.size() || renderer::isEmpty(space.instances[key])) {
    space.instanceBoxes.erase(key);
    return;
  }
  const Aabb box = renderer::OrientedBox(space.instances[key]).box();
  space.instanceBoxes.put(key, box);
  touch(seat.space, box);
}

void LevelScene::unseat(const Ref& owner) {
  const auto found = seats_.find(owner);
  if (found == seats_.end()) return;
  const Seat seat = found->second;
  std::vector<renderer::Instance>& instances = scene_.spaces[seat.space].instances;
  std::vector<Ref>& owners = owners_[seat.space];
  if (!renderer::isEmpty(instances[seat.index])) touch(seat.space, renderer::OrientedBox(instances[seat.index]).box());
  std::swap(instances[seat.index], instances.back());
  std::swap(owners[seat.index], owners.back());
  seats_[owners[seat.index]].index = seat.index;
  seats_.erase(found);
  instances.pop_back();
  owners.pop_back();
  index(seat);
  index({seat.space, instances.size()});
}

void LevelScene::updateSpace(const Id& id) {
  if (const Space* space = level_.spaces.find(id)) {
    const renderer::SpaceIndex index = spaces_.take(id);
    scene_.spaces.resize(spaces_.size());
    owners_.resize(spaces_.size());
    setWeather(scene_.spaces[index], *space);
    touch(index);
  } else if (const renderer::SpaceIndex index = spaces_.find(id); index != renderer::kNone) {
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
    if (object->groundFog && object->groundFog->spill > 0) fogs_.insert(id);
  } else {
    unseat(ref);
  }
}

void LevelScene::updatePortal(const Geometry& geometry, const Id& id, const Portal* before) {
  const Ref ref{Kind::portal, id};
  if (before) {
    entries_.erase({links_[id], id});
    if (const renderer::SpaceIndex space = spaces_.find(before->space); space != renderer::kNone) {
      std::erase(scene_.spaces[space].portals, portals_.find(id));
      scene_.spaces[space].portalBoxes.erase(portals_.find(id));
      touch(space, renderer::boxOf(scene_.portals[portals_.find(id)]));
    }
  }
  const Portal* portal = level_.portals.find(id);
  const bool shown = portal && shows(*portal, ref);
  if (portal) {
    const renderer::PortalIndex index = portals_.take(id);
    scene_.portals.resize(portals_.size());
    renderer::Portal& drawn = scene_.portals[index];
    drawn.pose = poseOf(*portal);
    drawn.outline =
        portal->outline == Outline::ellipse ? ellipseOutline(portal->size, kDrawnEllipseSides) : outlineOf(*portal);
    drawn.twoSided = portal->twoSided;
    drawn.color = rgbOf(portal->color);
    drawn.maxDepth = portal->maxDepth.value_or(renderer::kDeepestView);
    drawn.rank = level_.portals.rank(id);
    drawn.texture = paneOf(*portal);
    if (shown) {
      const renderer::SpaceIndex space = spaces_.find(portal->space);
      std::vector<renderer::PortalIndex>& listed = scene_.spaces[space].portals;
      const auto rankOf = [&](renderer::PortalIndex other) { return scene_.portals[other].rank; };
      listed.insert(std::ranges::upper_bound(listed, drawn.rank, {}, rankOf), index);
      scene_.spaces[space].portalBoxes.put(index, renderer::boxOf(drawn));
      touch(space, renderer::boxOf(drawn));
    }
    if (const Id& link = links_[id] = geometry.visibleLinkOf(*portal); !link.empty()) entries_.emplace(link, id);
    updateWarp(id);
  } else {
    portals_.giveBack(id);
    links_.erase(id);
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
  const Portal* exit = level_.portals.find(links_[id]);
  renderer::Portal& drawn = scene_.portals[portals_.find(id)];
  drawn.exitSpace = exit ? spaces_.find(exit->space) : renderer::kNone;
  drawn.warp = exit ? warpOf(*portal, *exit) : glm::dmat4(1);
}

void LevelScene::updateSpills(const Geometry& geometry) {
  for (const Ref& spill : std::exchange(spills_, {})) unseat(spill);
  for (const Id& id : fogs_) {
    const Object& fog = *level_.objects.find(id);
    const Seat& own = seats_.at(refOf(fog));
    for (const Portal* entry : geometry.portalsOf(fog.space)) {
      const Portal* exit = geometry.visibleExitOf(*entry);
      if (!exit || !shows(*exit, refOf(*exit))) continue;
      auto spill = spillOf(fog, scene_.spaces[own.space].instances[own.index], *entry, *exit);
      // No id has a line break in it.
      if (spill)
        seat(spills_.emplace_back(Ref{Kind::object, id + '\n' + entry->id}), spaces_.find(exit->space),
             std::move(*spill));
    }
  }
}

void LevelScene::updateMaskIds() {
  for (const auto& [id, maskId] : maskIdsOf(level_)) scene_.portals[portals_.find(id)].maskId = maskId;
}

void LevelScene::updateLights() {
  for (renderer::Space& space : scene_.spaces) space.lights.clear();
  for (const Light* light : level_.lights.inOrder()) {
    const renderer::SpaceIndex space = spaces_.find(light->space);
    if (space == renderer::kNone) continue;
    scene_.spaces[space].lights.push_back(lightOf(*light));
  }
}

}  // namespace limen::scene
