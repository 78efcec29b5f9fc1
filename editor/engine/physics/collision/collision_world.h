// What travellers collide with in a level in play: its spaces, their static and kinematic shapes, and their portals.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "editor/engine/geometry/geometry.h"
#include "editor/engine/level/assets/model.h"
#include "editor/engine/physics/collision/collision_space.h"

namespace limen::physics {

struct WorldShape {
  const ConvexShape* shape = nullptr;
  const KinematicBody* body = nullptr;  ///< null for a static shape
  glm::dvec3 cellOffset{0};             ///< of the copy that is meant, in a space that wraps
};

using SharedShapes = std::shared_ptr<const std::vector<ConvexShape>>;

class CollisionWorld {
 public:
  /// The geometry must outlive it. With `freezesBodies`, the level's bodies are static at their starting poses.
  explicit CollisionWorld(const Geometry& geometry, bool freezesBodies = false);
  CollisionWorld(const CollisionWorld&) = delete;
  CollisionWorld& operator=(const CollisionWorld&) = delete;

  /// Call after the geometry has applied these changes to objects and portals. Replaced sides stay valid.
  void onLevelChanged(const Changes& changes);
  /// Call after the geometry has displaced an object, or changed its holes.
  void onObjectChanged(const Id& object);

  /// Its address stays the same.
  KinematicBody& addKinematicBody(const Id& space);
  /// Says what carries an object or a portal; null for nothing. Call it before the entry is first used.
  void attach(const Ref& entry, const KinematicBody* body) { attachments_[entry] = body; }
  const KinematicBody* kinematicBodyOf(const Ref& entry) const;
  /// Call when the poses or the motions of kinematic bodies have changed.
  void followKinematicBodies();
  /// For rendering: puts the moving portals where they were at `alpha` between the last two ticks. Call it with 1
  /// after.
  void interpolateSides(double alpha);
  bool hasKinematicBodies() const { return !kinematicBodies_.empty(); }

  void setGravity(const Id& space, const glm::dvec3& gravity) { spaces_.at(space).gravity = gravity; }
  void setGravityVolumes(const Id& space, std::vector<GravityVolume> volumes) {
    spaces_.at(space).gravityVolumes = std::move(volumes);
  }

  const Geometry& geometry() const { return geometry_; }
  const CollisionSpace& space(const Id& id) const { return spaces_.at(id); }
  std::size_t spaceCount() const { return spaces_.size(); }

  /// The shapes whose bounds overlap a box, or may reach it in this tick. They are built on first use.
  std::vector<WorldShape> shapesIn(const CollisionSpace& space, const Aabb& box) const;
  /// In space coordinates. A mesh gives its convex hull. The object must be the geometry's.
  const std::vector<ConvexShape>& shapesOf(const Object& object) const { return cacheOf(object, true).shapes; }
  /// The same in the object's local frame. Equal objects share them.
  SharedShapes localShapesOf(const Object& object) const;

 private:
  struct CachedObject {
    const KinematicBody* body = nullptr;
    SharedShapes localShapes;  // null until `shapes` is built
    std::vector<ConvexShape> shapes;
    std::map<std::uint32_t, ConvexShape> triangles;
  };

  const Portal* internPortal(const Portal* portal);
  void addSides(const Portal& portal);
  void addSide(const Portal& portal, const Portal* exit, bool isBack, std::vector<PortalSide*>& sides);
  void findMovingSides();
  CachedObject& cacheOf(const Object& object, bool needsShapes) const;
  void addShapesIn(const CollisionSpace& space, const Aabb& box, std::vector<WorldShape>& found) const;
  void addTriangles(const Object& mesh, const Aabb& box, std::vector<WorldShape>& found) const;

  const Geometry& geometry_;
  bool freezesBodies_;
  Level initialLevel_;  // keeps alive the portals that sides point to
  Level level_;         // keeps alive the objects that key the cache
  std::map<Id, CollisionSpace> spaces_;
  std::deque<PortalSide> sides_;
  std::map<Id, std::deque<Portal>> portalStates_;  // other than the initial ones
  /// By entrance and exit portal, so that a rule that toggles a link reuses its sides. Return sides are included.
  std::map<std::pair<const Portal*, const Portal*>, std::vector<PortalSide*>> sideCache_;
  std::deque<KinematicBody> kinematicBodies_;
  std::map<Ref, const KinematicBody*> attachments_;
  std::optional<std::vector<PortalSide*>> movingSides_;  // those in use with an end on a kinematic body
  mutable std::unordered_map<const Object*, CachedObject> objects_;
  using ShapeKey = std::tuple<std::shared_ptr<const CsgResult>, const Model*, Collision, bool>;
  mutable std::map<ShapeKey, SharedShapes> localShapes_;
};

}  // namespace limen::physics
