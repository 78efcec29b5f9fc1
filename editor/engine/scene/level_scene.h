// Keeps a renderer::Scene up to date with a level.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "editor/engine/geometry/id_index.h"
#include "editor/engine/scene/bake.h"
#include "editor/engine/scene/index_allocator.h"
#include "editor/engine/scene/instance_factory.h"
#include "renderer/planning/frame.h"

namespace limen::scene {

/// Which of a level's entries are in the scene. Cuts never are.
struct SceneOptions {
  bool showHidden = true;     ///< entries marked `hidden`, and those in a hidden group
  bool showBodies = true;     ///< off in play, which passes them to each frame as dynamic instances
  bool showEntities = false;  ///< the models and icons of their types
  /// If set, only the objects and portals that it accepts.
  std::function<bool(const Ref&)> filter;
};

class LevelScene {
 public:
  LevelScene() = default;
  explicit LevelScene(const Geometry& geometry, SceneOptions options = {});

  /// Adds and removes only the affected entries. The scene must be up to date with the geometry.
  void setOptions(const Geometry& geometry, SceneOptions options);
  /// `changes` are what Geometry::update() returned. The cost depends on their number, not on the level's size.
  void update(const Geometry& geometry, const Changes& changes);
  /// Shows these entries displaced, and every other where the level has it. It lasts through update().
  void setDisplacements(const Geometry& geometry, Displacements displacements);
  /// Multiplies the intensities of these lights, in the same way.
  void setBrightness(std::map<Ref, double> factors);
  /// Lights the scene with a bake, which must have nothing stale for the level; null for none.
  void setBake(const Geometry& geometry, SharedBake bake);

  /// The other entries that use a changed material, and those that a changed group may hide.
  Changes dependantsOf(const Changes& changes, const Level& before, const Level& after) const;
  /// Call when a copy replaces another scene, so that renderers drop what they cached for that one.
  void markAllDirty();

  const renderer::Scene& scene() const { return scene_; }
  const SharedBake& bake() const { return binder_.bake(); }
  const SceneOptions& options() const { return options_; }
  renderer::RecursionLimits recursionLimits() const;
  /// Sets the frame's recursion limits, bloom and vignette from the level's settings.
  void applySettings(renderer::Frame& frame) const;

  /// renderer::kNone for an unknown id. An index is stable for as long as its entry exists.
  renderer::SpaceIndex spaceIndex(const Id& space) const { return spaces_.find(space); }
  const Id& spaceId(renderer::SpaceIndex space) const { return spaces_.idAt(space); }
  const Id& portalId(renderer::PortalIndex portal) const { return portals_.idAt(portal); }

  /// The object's instance, whether or not it is in the scene. For dynamic instances.
  renderer::Instance instanceOf(const Geometry& geometry, const Object& object) {
    return factory_.instanceOf(geometry, object);
  }
  /// Shows another instance for an object, until its next update().
  void replaceInstance(const Object& object, renderer::Instance instance);
  renderer::Instance frameOf(const Portal& portal) { return factory_.frameOf(level_, portal); }

 private:
  struct InstanceLocation {
    renderer::SpaceIndex space = renderer::kNone;
    std::uint32_t index = 0;

    bool operator==(const InstanceLocation&) const = default;
  };

  /// Records that a region of a space has changed; without a region, all of it.
  void markDirty(renderer::SpaceIndex space, const std::optional<Aabb>& region = {});
  void markLightsDirty() { scene_.lightVersion = std::make_shared<const char>(); }
  bool isShown(const SpaceEntry& entry, const Ref& ref) const;
  /// Null if the entry has no instance.
  InstanceLocation* locationOf(const Ref& owner);
  void putInstance(const Ref& owner, renderer::SpaceIndex space, renderer::Instance instance);
  void removeInstance(const Ref& owner);
  void rebuildBvhs();
  void updateBvh(const InstanceLocation& location);
  /// Reserves room for the instances, since a growing vector would raise the peak memory of opening a level.
  void updateSpace(const Id& id, std::size_t expectedInstances);
  void updateProbes(const Id& space);
  void updateObject(const Geometry& geometry, const Id& id);
  void updateEntity(const Geometry& geometry, const Id& id);
  void updatePortal(const Geometry& geometry, const Id& id, const Portal* before);
  /// Sets the pose of a portal that the scene already has, and the warps that depend on it.
  void placePortal(const Portal& portal);
  void updateWarp(const Id& id);
  void updateWarpsInto(const Id& exit);
  template <class T>
  T current(const T& entry) const;
  void updateLights();
  void updateSpills(const Geometry& geometry);

  Level level_;
  SceneOptions options_;
  Displacements displacements_;
  std::map<Ref, double> brightness_;
  renderer::Scene scene_;
  IndexAllocator spaces_;
  IndexAllocator portals_;
  IdIndex<InstanceLocation> locations_;        // of objects, and of portals' frames
  std::map<Ref, glm::dmat4> restPoses_;        // of the displaced instances, before their displacement
  std::vector<std::vector<Ref>> owners_;       // of each space's instances
  std::set<std::pair<Id, Id>> incomingLinks_;  // pairs of exit and entrance portal
  std::unordered_map<Id, Id> links_;           // from entrance portal to exit
  InstanceFactory factory_;
  BakeBinder binder_;
  std::set<renderer::SpaceIndex> dirtySpaces_;
  std::set<Id> fogs_;        // the shown ground fogs that may spill through portals
  std::vector<Ref> spills_;  // the owner keys of their spill instances
};

}  // namespace limen::scene
