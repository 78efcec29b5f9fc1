#include "editor/io/export/colliders.h"

#include <set>

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/shapes.h"

namespace limen::io {
namespace {

/// In metres. Single-precision engines cannot build a convex hull of anything thinner.
constexpr double kMinThickness = 2e-4;

Solid splitOff(const Solid& solid, const Solid& plug, std::vector<Solid>& outside) {
  Solid inside = intersection(solid, plug);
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

struct Plug {
  const PortalClearance* clearance;
  Aabb bounds;
};

Aabb boundsOfPart(const Solid& solid) { return boundsOf(solid); }
Aabb boundsOfPart(const Polygon& polygon) {
  Aabb bounds;
  for (const glm::dvec3& vertex : polygon.vertices) bounds.include(vertex);
  return bounds;
}

template <class Part>
using PartsByPlugs = std::map<std::set<PortalEntrance>, std::vector<Part>>;

/// `inside` lists the plugs that the part is known to lie in, and `candidates` those that are still to be tested.
template <class Part>
void splitByPlugs(Part part, const std::set<PortalEntrance>& inside, const std::vector<Plug>& candidates,
                  PartsByPlugs<Part>& byPlugs) {
  const Aabb bounds = boundsOfPart(part);
  std::vector<Plug> nearby;
  std::ranges::copy_if(candidates, std::back_inserter(nearby),
                       [&](const Plug& plug) { return plug.bounds.overlaps(bounds); });
  while (!nearby.empty()) {
    // The middle one of a row of portals leaves half of the others to each side.
    const auto middle = nearby.begin() + std::ssize(nearby) / 2;
    const PortalClearance& clearance = *middle->clearance;
    nearby.erase(middle);
    std::vector<Part> outside;
    Part within = splitOff(part, clearance.plug, outside);
    if (isEmpty(within)) continue;
    for (Part& piece : outside) splitByPlugs(std::move(piece), inside, nearby, byPlugs);
    std::set<PortalEntrance> withPlug = inside;
    withPlug.insert(clearance.entrance);
    return splitByPlugs(std::move(within), withPlug, nearby, byPlugs);
  }
  byPlugs[inside].push_back(std::move(part));
}

template <class Part>
std::vector<ColliderGroup> groupsFrom(std::vector<Part> parts, const std::vector<PortalClearance>& clearances) {
  std::vector<Plug> allPlugs;
  allPlugs.reserve(clearances.size());
  for (const PortalClearance& clearance : clearances) allPlugs.push_back({&clearance, boundsOf(clearance.plug)});
  PartsByPlugs<Part> byPlugs;
  for (Part& part : parts) splitByPlugs(std::move(part), {}, allPlugs, byPlugs);
  std::vector<ColliderGroup> groups;
  for (const auto& [plugs, members] : byPlugs) {
    ColliderGroup group{{plugs.begin(), plugs.end()}};
    addColliders(members, group);
    if (!group.colliders.empty()) groups.push_back(std::move(group));
  }
  return groups;
}

std::vector<ColliderGroup> colliderGroupsOf(const Geometry& geometry, const Object& object,
                                            const std::vector<PortalClearance>& clearances) {
  if (!object.isSolid()) return {};
  if (object.shape() == Shape::sphere) return {{{}, {{Collider::Type::sphere, localBoundsOf(object)}}}};
  if (object.shape() == Shape::mesh && object.collision() == Collision::none) return {};
  const Model* model = modelOf(object);
  if (!model || object.collision() == Collision::box)
    return groupsFrom(csgWithHoles(geometry, object, clearances)->solids, clearances);
  if (object.collision() == Collision::hull || object.body())
    return groupsFrom(std::vector{modelHullOf(object)}, clearances);
  std::vector<Polygon> polygons;
  for (std::uint32_t index = 0; index < model->mesh()->indices.size() / 3; ++index) {
    const Polygon triangle = triangleOf(object, index);
    if (!isEmpty(triangle)) std::ranges::move(outsideHoles(triangle, clearances), std::back_inserter(polygons));
  }
  return groupsFrom(std::move(polygons), clearances);
}

}  // namespace

const char* nameOf(Collider::Type type) {
  constexpr std::array names{"box", "sphere", "convex", "trimesh"};
  return names[static_cast<std::size_t>(type)];
}

SharedColliders ColliderBuilder::collidersOf(const Object& object, const std::vector<PortalClearance>& clearances) {
  const auto build = [&] {
    return std::make_shared<const ColliderGroups>(colliderGroupsOf(geometry_, object, clearances));
  };
  const Model* model = modelOf(object);
  if (!model || !object.isSolid() || !clearances.empty()) return build();
  const glm::dvec3& size = object.size();
  SharedColliders& shared =
      ofModels_[{model, {size.x, size.y, size.z, object.modelScale()}, object.collision(), object.body().has_value()}];
  if (!shared) shared = build();
  return shared;
}

}  // namespace limen::io
