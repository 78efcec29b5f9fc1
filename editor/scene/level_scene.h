// Keeps a renderer's Scene in step with a level.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "editor/scene/instances.h"
#include "editor/scene/numbering.h"
#include "renderer/frame.h"

namespace limen {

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

  const render::Scene& scene() const { return scene_; }
  const SceneOptions& options() const { return options_; }
  /// The level's recursion settings.
  render::Budget budget() const;
  /// Gives a frame those, and the level's bloom and vignette.
  void setUp(render::Frame& frame) const;

  /// render::kNone for an unknown id. An index lasts as long as its thing does.
  render::SpaceIndex spaceIndex(const Id& space) const { return spaces_.find(space); }
  render::PortalIndex portalIndex(const Id& portal) const { return portals_.find(portal); }
  const Id& spaceId(render::SpaceIndex space) const { return spaces_.idAt(space); }
  const Id& portalId(render::PortalIndex portal) const { return portals_.idAt(portal); }

  /// An object as it is drawn, whether or not it is in the scene: for movers.
  render::Instance instanceOf(const Geometry& geometry, const Object& object) {
    return instances_.of(geometry, object);
  }
  render::Instance frameOf(const Portal& portal) { return instances_.frameOf(level_, portal); }

 private:
  /// Where an instance stands in the scene.
  struct Seat {
    render::SpaceIndex space = render::kNone;
    std::size_t index = 0;
  };

  /// Notes that a part of a space has changed, or all of it.
  void touch(render::SpaceIndex space, const std::optional<Bounds>& part = {});
  bool shows(const Member& member, const Ref& ref) const;
  void seat(const Ref& owner, render::SpaceIndex space, render::Instance instance);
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
  render::Scene scene_;
  Numbering spaces_;
  Numbering portals_;
  std::map<Ref, Seat> seats_;             // of objects, and of portals' frames
  std::vector<std::vector<Ref>> owners_;  // of each space's instances
  std::set<std::pair<Id, Id>> entries_;   // each link, and the portal that has it
  std::unordered_map<Id, Id> links_;      // the same, by portal
  Instances instances_;
  std::set<render::SpaceIndex> unsettled_;
  std::set<Id> fogs_;        // those that are shown, and may spill
  std::vector<Ref> spills_;  // their seats beyond portals
};

}  // namespace limen
