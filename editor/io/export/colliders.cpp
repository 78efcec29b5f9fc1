#include "editor/io/export/colliders.h"

#include <utility>

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/shapes.h"

namespace limen::io {
namespace {

/// In metres. Single-precision engines cannot build a convex hull of anything thinner.
constexpr double kMinThickness = 2e-4;

Solid splitOff(const Solid& solid, const Solid& plug, std::vector<Solid>& outside) {
  Solid inside = solid;
  for (const Polygon& side : plug.faces) inside = clipped(inside, side.plane);
  std::ranges::move(inside.faces.empty() ? std::vector{solid} : subtract(solid, plug), std::back_inserter(outside));
  return inside;
}

using io::splitOff;

bool isEmpty(const Solid& solid) { return solid.faces.empty(); }
bool isEmpty(const Polygon& polygon) { return polygon.vertices.empty(); }

void addColliders(const std::vector<Solid>& solids, ColliderGroup& group) {
  for (const Solid& solid : solids) {
    double area = 0;
    for (const Polygon& face : solid.faces) area += areaOf(face);
    const double volume = volumeOf(solid);
    const Aabb box = boundsOf(solid);
    if (volume > 0 && box.size().x * box.size().y * box.size().z < volume * (1 + 1e-9)) {
      group.colliders.push_back({Collider::Type::box, box});
    } else if (2 * volume > kMinThickness * area) {
      group.colliders.push_back({Collider::Type::convex, box, solid.faces});
    }
  }
}

void addColliders(const std::vector<Polygon>& polygons, ColliderGroup& group) {
  if (!polygons.empty()) group.colliders.push_back({Collider::Type::trimesh, {}, polygons});
}

template <class Part>
std::vector<ColliderGroup> groupsFrom(std::vector<Part> parts, const std::vector<PortalClearance>& clearances) {
  std::map<std::vector<PortalEntrance>, std::vector<Part>> byPlugs;
  byPlugs[{}] = std::move(parts);
  for (const PortalClearance& clearance : clearances) {
    for (const auto& [plugs, members] : std::exchange(byPlugs, {})) {
      std::vector<PortalEntrance> withPlug = plugs;
      withPlug.push_back(clearance.entrance);
      for (const Part& part : members) {
        Part inside = splitOff(part, clearance.plug, byPlugs[plugs]);
        if (!isEmpty(inside)) byPlugs[withPlug].push_back(std::move(inside));
      }
    }
  }
  std::vector<ColliderGroup> groups;
  for (const auto& [plugs, members] : byPlugs) {
    ColliderGroup group{plugs};
    addColliders(members, group);
    if (!group.colliders.empty()) groups.push_back(std::move(group));
  }
  return groups;
}

}  // namespace

const char* nameOf(Collider::Type type) {
  constexpr std::array names{"box", "sphere", "convex", "trimesh"};
  return names[static_cast<std::size_t>(type)];
}

std::vector<ColliderGroup> colliderGroupsOf(const Geometry& geometry, const Object& object,
                                            const std::vector<PortalClearance>& clearances) {
  if (!object.isSolid) return {};
  if (object.shape == Shape::sphere) return {{{}, {{Collider::Type::sphere, localBoundsOf(object)}}}};
  if (object.shape == Shape::mesh && object.collision == Collision::none) return {};
  const Model* model = modelOf(object);
  if (!model || object.collision == Collision::box)
    return groupsFrom(csgWithHoles(geometry, object, clearances)->solids, clearances);
  if (object.collision == Collision::hull || object.body)
    return groupsFrom(std::vector{modelHullOf(object)}, clearances);
  std::vector<Polygon> polygons;
  for (std::uint32_t index = 0; index < model->mesh()->indices.size() / 3; ++index) {
    const Polygon triangle = triangleOf(object, index);
    if (!isEmpty(triangle)) std::ranges::move(outsideHoles(triangle, clearances), std::back_inserter(polygons));
  }
  return groupsFrom(std::move(polygons), clearances);
}

}  // namespace limen::io
