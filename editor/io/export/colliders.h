// An object's colliders, as shapes that any physics engine supports.
#pragma once

#include "editor/engine/level/assets/model.h"
#include "editor/io/export/portal_clearances.h"

namespace limen::io {

/// In its object's local coordinates.
struct Collider {
  enum class Type { box, sphere, convex, trimesh };

  Type type = Type::box;
  Aabb box;                    ///< of a box or a sphere
  std::vector<Polygon> faces;  ///< of a convex hull or a triangle mesh
};

const char* nameOf(Collider::Type type);

/// Colliders that are enabled or disabled together. Other engines cannot cut a wall at run time, so it is pre-split.
struct ColliderGroup {
  std::vector<PortalEntrance> plugs;  ///< a traveller in one of these openings passes through the group
  std::vector<Collider> colliders;
};

/// The group that is always solid comes first.
using ColliderGroups = std::vector<ColliderGroup>;
using SharedColliders = std::shared_ptr<const ColliderGroups>;

class ColliderBuilder {
 public:
  explicit ColliderBuilder(const Geometry& geometry) : geometry_(geometry) {}

  /// Equal copies of a model share one result, unless a portal reaches into them.
  SharedColliders collidersOf(const Object& object, const std::vector<PortalClearance>& clearances);

 private:
  /// A model, its size and scale, its kind of collision, and whether it is a body.
  using ModelKey = std::tuple<const Model*, std::array<double, 4>, Collision, bool>;

  const Geometry& geometry_;
  std::map<ModelKey, SharedColliders> ofModels_;
};

}  // namespace limen::io
