#include "editor/io/export/portal_clearances.h"

#include <set>
#include <utility>

#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::io {
namespace {

/// In the portal's longer sides. A traveller crosses when half of it is in, and may be a few times as long as it is
/// wide.
constexpr double kPlugDepth = 1.5;
constexpr double kDeepestHole = 0.5;
/// Each side of a plug parts one more collider from the wall.
constexpr int kPlugSides = 16;
/// A portal may be sunk into its wall.
constexpr double kProud = 1.1 * kFlushTolerance;

std::vector<glm::dvec2> roughOutlineOf(const Portal& portal) {
  if (portal.outline == Outline::ellipse) return ellipseOutline(portal.size, kPlugSides);
  return portal.outline == Outline::arch ? archOutline(portal.size, kPlugSides) : outlineOf(portal);
}

/// Through the wall that it lies on, but only a niche in a solid block. A model's walls have no thickness to measure.
double holeDepthOf(const Geometry& geometry, const Portal& portal, const glm::dvec3& front) {
  const double deepest = kDeepestHole * std::max(portal.size.x, portal.size.y);
  const Object* host = hostAt(geometry, portal.space, portal.position, front);
  if (host && host->shape == Shape::mesh) return deepest;
  return std::min(thicknessAlong(geometry, portal.space, {portal.position, -front}), deepest);
}

PortalClearance wayThrough(const Geometry& geometry, const Portal& portal, bool isBack, bool cutsHole) {
  const auto behind = [&](const std::vector<glm::dvec2>& outline, double depth) {
    return transformed(isBack ? prism(outline, -kProud, depth) : prism(outline, -depth, kProud), poseOf(portal));
  };
  PortalClearance way{{portal.id, isBack},
                      behind(roughOutlineOf(portal), kPlugDepth * std::max(portal.size.x, portal.size.y))};
  const double depth = cutsHole ? holeDepthOf(geometry, portal, frontOf(portal) * (isBack ? -1.0 : 1.0)) : 0;
  if (depth > 0) way.hole = behind(outlineOf(portal), depth);
  return way;
}

}  // namespace

PortalClearances::PortalClearances(const Geometry& geometry, bool cutsHoles) {
  const Level& level = geometry.level();
  std::set<PortalEntrance> used;
  const auto use = [&](const Portal& entry, const Id& exit) {
    for (const Id& end : {entry.id, exit}) {
      used.insert({end, false});
      if (entry.twoSided) used.insert({end, true});
    }
  };
  for (const Portal* portal : level.portals.inOrder()) {
    if (const Portal* exit = exitOf(level, *portal)) use(*portal, exit->id);
  }
  for (const RuleLink& link : ruledLinksOf(level)) use(*level.portals.find(link.entry), link.exit);
  for (const PortalEntrance& entrance : used) {
    const Portal& portal = *level.portals.find(entrance.portal);
    PortalClearance way = wayThrough(geometry, portal, entrance.isBack, cutsHoles && exitOf(level, portal));
    const Aabb reach = boundsOf(way.plug).grown(0.02 * glm::length(portal.size));
    bySpace_[portal.space].emplace_back(reach, std::move(way));
  }
}

std::vector<PortalClearance> PortalClearances::through(const Object& object) const {
  const auto space = bySpace_.find(object.space);
  if (object.body || space == bySpace_.end()) return {};
  const Aabb bounds = boundsOf(object);
  const glm::dmat4 intoObject = glm::inverse(poseOf(object));
  std::vector<PortalClearance> ways;
  for (const auto& [reach, way] : space->second) {
    if (!reach.overlaps(bounds)) continue;
    ways.push_back({way.entrance, transformed(way.plug, intoObject), transformed(way.hole, intoObject)});
  }
  return ways;
}

Polygon splitOff(const Polygon& polygon, const Solid& solid, std::vector<Polygon>& outside) {
  const std::size_t before = outside.size();
  Polygon inside = polygon;
  for (const Polygon& side : solid.faces) {
    const auto reaches = [&](double sign) {
      return std::ranges::any_of(
          inside.corners, [&](const glm::dvec3& corner) { return sign * side.plane.distanceTo(corner) > kEpsilon; });
    };
    // One that only lies against the solid, as the floor at a sill does, is outside it.
    if (!reaches(-1)) {
      outside.resize(before);
      outside.push_back(polygon);
      return {};
    }
    if (!reaches(1)) continue;
    if (Polygon part = clipped(inside, side.plane.flipped()); !part.corners.empty()) outside.push_back(std::move(part));
    inside = clipped(inside, side.plane);
  }
  return inside;
}

std::shared_ptr<const CsgResult> holedForm(const Geometry& geometry, const Object& object,
                                           const std::vector<PortalClearance>& ways) {
  std::shared_ptr<const CsgResult> form = geometry.csgOf(object);
  if (!hasHoles(ways) || object.shape == Shape::sphere) return form;
  std::vector<Solid> holes;
  for (const PortalClearance& way : ways) {
    if (!way.hole.faces.empty()) holes.push_back(way.hole);
  }
  return std::make_shared<const CsgResult>(evaluateCsg(form->solids, holes));
}

std::vector<Polygon> outsideHoles(const Polygon& polygon, const std::vector<PortalClearance>& ways) {
  std::vector<Polygon> parts{polygon};
  for (const PortalClearance& way : ways) {
    if (way.hole.faces.empty()) continue;
    for (const Polygon& part : std::exchange(parts, {})) splitOff(part, way.hole, parts);
  }
  return parts;
}

}  // namespace limen::io
