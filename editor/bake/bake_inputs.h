// What a bake sees of a level: the entries that stay the same all through play, each with a hash.
#pragma once

#include "editor/engine/scene/bake.h"
#include "editor/engine/scene/instance_factory.h"

namespace limen::bake {

/// What light meets on a material.
struct SurfaceColors {
  glm::vec3 albedo{0};
  glm::vec3 emission{0};
  bool blocksLight = true;
};

/// Follows a level incrementally.
class BakeInputs {
 public:
  explicit BakeInputs(const Geometry& geometry) { update(geometry); }
  void update(const Geometry& geometry);

  const Level& level() const { return level_; }
  /// Of the settings, the spaces, and the objects, portals and lights that a bake includes.
  const std::map<Ref, scene::BakeInput>& entries() const { return entries_; }
  /// Of those objects, and of those portals' frames.
  const std::map<Ref, renderer::Instance>& instances() const { return instances_; }
  /// Bodies, and the objects that move or that rules show and hide. They are lit by probes. Of them, only closed doors
  /// block baked light.
  const std::set<Id>& changeableObjects() const { return changeableObjects_; }
  /// The portals that always lead to the same place. The others absorb baked light, unless they move.
  const std::set<Id>& openPortals() const { return openPortals_; }
  /// Textures count with their average colour.
  SurfaceColors colorsOf(const renderer::Material& material) const;

 private:
  void findChangeable();
  void updateEntry(const Geometry& geometry, const Ref& ref);
  std::optional<scene::BakeInput> inputOf(const Geometry& geometry, const Ref& ref);
  /// Without the holes that come and go in play.
  renderer::Instance instanceOf(const Geometry& geometry, const Object& object);
  scene::BakeInput addInstance(const Ref& ref, const Id& space, renderer::Instance instance);

  Level level_;
  scene::InstanceFactory factory_;
  std::map<Ref, scene::BakeInput> entries_;
  std::map<Ref, renderer::Instance> instances_;
  std::set<Id> changeableObjects_;
  std::set<Ref> changeableLightsAndPortals_;
  std::set<Id> openPortals_;
  std::map<std::weak_ptr<const renderer::Mesh>, std::uint64_t, std::owner_less<>> meshHashes_;
  mutable std::map<std::weak_ptr<const renderer::Image>, glm::vec4, std::owner_less<>> averageColors_;
};

}  // namespace limen::bake
