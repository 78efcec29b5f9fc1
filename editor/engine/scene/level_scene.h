// Keeps a renderer's Scene in step with a level.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "editor/engine/scene/index_allocator.h"
#include "editor/engine/scene/instance_factory.h"
#include "renderer/planning/frame.h"

namespace limen::scene {

/// Which of a level's things are in the scene. Cuts never are.
struct SceneOptions {
  bool showHidden = true;  ///< things marked `hidden`, and those in a hidden group
  bool showBodies = true;  ///< play leaves them out, and gives them to each frame as movers
  /// If set, only the objects and portals that it accepts.
  std::function<bool(const Ref&)> filter;
};

class LevelScene {
 public:
  LevelScene() = default;
  explicit LevelScene(const Geometry& geometry, SceneOptions options = {});

  /// Changes only the things that come or go by it. The scene must be in step with the geometry.
  void setOptions(const Geometry& geometry, SceneOptions options);
  /// `changes` are what Geometry::update() returned. The cost follows their number, not the level's size.
  void update(const Geometry& geometry, const Changes& changes);
  /// Adds what wears a changed material, and what a changed group may hide.
  Changes withDependants(const Changes& changes) const;
  /// For a copy that takes another's place: a renderer keeps nothing that it drew of that one.
  void touchAll();

  const renderer::Scene& scene() const { return scene_; }
  const SceneOptions& options() const { return options_; }
  /// The level's recursion settings.
  renderer::RecursionLimits budget() const;
  /// Gives a frame those, and the level's bloom and vignette.
  void setUp(renderer::Frame& frame) const;

  /// render::kNone for an unknown id. An index lasts as long as its thing does.
  renderer::SpaceIndex spaceIndex(const Id& space) const { return spaces_.find(space); }
  renderer::PortalIndex portalIndex(const Id& portal) const { return portals_.find(portal); }
  const Id& spaceId(renderer::SpaceIndex space) const { return spaces_.idAt(space); }
  const Id& portalId(renderer::PortalIndex portal) const { return portals_.idAt(portal); }

  /// An object as it is drawn, whether or not it is in the scene: for movers.
  renderer::Instance instanceOf(const Geometry& geometry, const Object& object) {
    return instances_.of(geometry, object);
  }
  renderer::Instance frameOf(const Portal& portal) { return instances_.frameOf(level_, portal); }

 private:
  /// Where an instance stands in the scene.
  struct Seat {
    renderer::SpaceIndex space = renderer::kNone;
    std::size_t index = 0;
  };

  /// Notes that a part of a space has changed, or all of it.
  void touch(renderer::SpaceIndex space, const std::optional<Aabb>& part = {});
  bool shows(const SpaceEntry& member, const Ref& ref) const;
  void seat(const Ref& owner, renderer::SpaceIndex space, renderer::Instance instance);
  void unseat(const Ref& owner);
  /// Tells its space's tree what is there now.
  void index(const Seat& seat);
  void updateSpace(const Id& id);
  void updateObject(const Geometry& geometry, const Id& id);
  void updatePortal(const Geometry& geometry, const Id& id, const Portal* before);
  void updateWarp(const Id& id);
  void updateMaskIds();
  void updateLights();
  void updateSpills(const Geometry& geometry);

  Level level_;
  SceneOptions options_;
  renderer::Scene scene_;
  IndexAllocator spaces_;
  IndexAllocator portals_;
  std::map<Ref, Seat> seats_;             // of objects, and of portals' frames
  std::vector<std::vector<Ref>> owners_;  // of each space's instances
  std::set<std::pair<Id, Id>> entries_;   // each link, and the portal that has it
  std::unordered_map<Id, Id> links_;      // the same, by portal
  InstanceFactory instances_;
  std::set<renderer::SpaceIndex> unsettled_;
  std::set<Id> fogs_;        // those that are shown, and may spill
  std::vector<Ref> spills_;  // their seats beyond portals
};

}  // namespace limen::scene
