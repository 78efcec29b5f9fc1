#include "editor/io/export/colliders.h"

#include <utility>

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/shapes.h"

namespace limen::io {
namespace {

/// Engines that work in floats cannot make a hull of anything thinner, in metres.
constexpr double kThinnest = 2e-4;

template <class Part>
using ByPlugs = std::map<std::vector<PortalEntrance>, std::vector<Part>>;

Solid splitOff(const Solid& solid, const Solid& plug, std::vector<Solid>& outside) {
  Solid inside = solid;
  for (const Polygon& side : plug.faces) inside = clipped(inside, side.plane);
  std::ranges::move(inside.faces.empty() ? std::vector{solid} : subtract(solid, plug), std::back_inserter(outside));
  return inside;
}

using io::splitOff;

bool isNothing(const Solid& solid) { return solid.faces.empty(); }
bool isNothing(const Polygon& polygon) { return polygon.corners.empty(); }

template <class Part>
ByPlugs<Part> sortedByPlugs(std::vector<Part> parts, const std::vector<PortalClearance>& ways) {
  ByPlugs<Part> sorted;
  sorted[{}] = std::move(parts);
  for (const PortalClearance& way : ways) {
    for (const auto& [plugs, group] : std::exchange(sorted, {})) {
      std::vector<PortalEntrance> more = plugs;
      more.push_back(way.entrance);
      for (const Part& part : group) {
        Part inside = splitOff(part, way.plug, sorted[plugs]);
        if (!isNothing(inside)) sorted[more].push_back(std::move(inside));
      }
    }
  }
  return sorted;
}

void addColliders(const std::vector<Solid>& solids, ColliderGroup& piece) {
  for (const Solid& solid : solids) {
    double area = 0;
    for (const Polygon& face : solid.faces) area += areaOf(face);
    const double volume = volumeOf(solid);
    const Aabb box = boundsOf(solid);
    if (volume > 0 && box.size().x * box.size().y * box.size().z < volume * (1 + 1e-9)) {
      piece.colliders.push_back({Collider::Type::box, box});
    } else if (2 * volume > kThinnest * area) {
      piece.colliders.push_back({Collider::Type::convex, box, solid.faces});
    }
  }
}

void addColliders(const std::vector<Polygon>& polygons, ColliderGroup& piece) {
  if (!polygons.empty()) piece.colliders.push_back({Collider::Type::trimesh, {}, polygons});
}

template <class Part>
std::vector<ColliderGroup> piecesFrom(std::vector<Part> parts, const std::vector<PortalClearance>& ways) {
  std::vector<ColliderGroup> pieces;
  for (const auto& [plugs, group] : sortedByPlugs(std::move(parts), ways)) {
    ColliderGroup piece{plugs};
    addColliders(group, piece);
    if (!piece.colliders.empty()) pieces.push_back(std::move(piece));
  }
  return pieces;
}

}  // namespace

const char* nameOf(Collider::Type type) {
  constexpr std::array names{"box", "sphere", "convex", "trimesh"};
  return names[static_cast<std::size_t>(type)];
}

std::vector<ColliderGroup> piecesOf(const Geometry& geometry, const Object& object,
                                    const std::vector<PortalClearance>& ways) {
  if (object.shape == Shape::sphere) return {{{}, {{Collider::Type::sphere, localBoundsOf(object)}}}};
  if (object.shape == Shape::mesh && object.collision == Collision::none) return {};
  const Model* model = modelOf(object);
  if (!model || object.collision == Collision::box) return piecesFrom(holedForm(geometry, object, ways)->solids, ways);
  if (object.collision == Collision::hull || object.body) return piecesFrom(std::vector{modelHullOf(object)}, ways);
  std::vector<Polygon> polygons;
  for (std::uint32_t number = 0; number < model->mesh()->indices.size() / 3; ++number) {
    const Polygon triangle = triangleOf(object, number);
    if (!isNothing(triangle)) std::ranges::move(outsideHoles(triangle, ways), std::back_inserter(polygons));
  }
  return piecesFrom(std::move(polygons), ways);
}

}  // namespace limen::io
