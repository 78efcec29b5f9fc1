#include "editor/io/export/portal_clearances.h"

#include <set>
#include <utility>

#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::io {
namespace {

/// As multiples of the portal's longer side. A traveller crosses when half in, and may be a few times longer than wide.
constexpr double kPlugDepth = 1.5;
constexpr double kMaxHoleDepth = 0.5;
/// Each side of a plug splits one more collider off the wall.
constexpr int kPlugSides = 16;
/// Clearances extend this far in front, because a portal may be sunk into its wall.
constexpr double kFrontMargin = 1.1 * kFlushTolerance;

std::vector<glm::dvec2> coarseOutlineOf(const Portal& portal) {
  if (portal.outline == Outline::ellipse) return ellipseOutline(portal.size, kPlugSides);
  return portal.outline == Outline::arch ? archOutline(portal.size, kPlugSides) : outlineOf(portal);
}

/// Through the portal's wall, but only a niche in a thick block. A model's walls have no thickness to measure.
double holeDepthOf(const Geometry& geometry, const Portal& portal, const glm::dvec3& front) {
  const double maxDepth = kMaxHoleDepth * std::max(portal.size.x, portal.size.y);
  const Object* host = hostAt(geometry, portal.space, portal.position, front);
  if (host && host->shape() == Shape::mesh) return maxDepth;
  return std::min(thicknessAlong(geometry, portal.space, {portal.position, -front}), maxDepth);
}

PortalClearance clearanceOf(const Geometry& geometry, const Portal& portal, bool isBack, bool cutsHole) {
  const auto behind = [&](const std::vector<glm::dvec2>& outline, double depth) {
    return transformed(isBack ? prism(outline, -kFrontMargin, depth) : prism(outline, -depth, kFrontMargin),
                       poseOf(portal));
  };
  PortalClearance clearance{{portal.id, isBack},
                            behind(coarseOutlineOf(portal), kPlugDepth * std::max(portal.size.x, portal.size.y))};
  const double depth = cutsHole ? holeDepthOf(geometry, portal, frontOf(portal) * (isBack ? -1.0 : 1.0)) : 0;
  if (depth > 0) clearance.hole = behind(outlineOf(portal), depth);
  return clearance;
}

}  // namespace

PortalClearances::PortalClearances(const Geometry& geometry, bool cutsHoles) {
  const Level& level = geometry.level();
  std::set<PortalEntrance> used;
  const auto use = [&](const Portal& entrance, const Id& exit) {
    for (const Id& end : {entrance.id, exit}) {
      used.insert({end, false});
      if (entrance.twoSided) used.insert({end, true});
    }
  };
  for (const Portal* portal : level.portals.inOrder()) {
    if (const Portal* exit = exitOf(level, *portal)) use(*portal, exit->id);
  }
  for (const RuleLink& link : ruleLinksOf(level)) use(*level.portals.find(link.entrance), link.exit);
  for (const PortalEntrance& entrance : used) {
    const Portal& portal = *level.portals.find(entrance.portal);
    PortalClearance clearance = clearanceOf(geometry, portal, entrance.isBack, cutsHoles && exitOf(level, portal));
    const Aabb plugBounds = boundsOf(clearance.plug).grown(0.02 * glm::length(portal.size));
    bySpace_[portal.space].emplace_back(plugBounds, std::move(clearance));
  }
}

std::vector<PortalClearance> PortalClearances::overlapping(const Object& object) const {
  const auto space = bySpace_.find(object.space);
  if (object.body() || space == bySpace_.end()) return {};
  const Aabb bounds = boundsOf(object);
  const glm::dmat4 toObject = glm::inverse(poseOf(object));
  std::vector<PortalClearance> clearances;
  for (const auto& [plugBounds, clearance] : space->second) {
    if (!plugBounds.overlaps(bounds)) continue;
    clearances.push_back(
        {clearance.entrance, transformed(clearance.plug, toObject), transformed(clearance.hole, toObject)});
  }
  return clearances;
}

Polygon splitOff(const Polygon& polygon, const Solid& solid, std::vector<Polygon>& outside) {
  const std::size_t before = outside.size();
  Polygon inside = polygon;
  for (const Polygon& side : solid.faces) {
    const auto extendsTo = [&](double sign) {
      return std::ranges::any_of(
          inside.vertices, [&](const glm::dvec3& vertex) { return sign * side.plane.distanceTo(vertex) > kEpsilon; });
    };
    // A polygon that only touches the solid, like the floor at a sill, is outside it.
    if (!extendsTo(-1)) {
      outside.resize(before);
      outside.push_back(polygon);
      return {};
    }
    if (!extendsTo(1)) continue;
    if (Polygon part = clipped(inside, side.plane.flipped()); !part.vertices.empty())
      outside.push_back(std::move(part));
    inside = clipped(inside, side.plane);
  }
  return inside;
}

std::shared_ptr<const CsgResult> csgWithHoles(const Geometry& geometry, const Object& object,
                                              const std::vector<PortalClearance>& clearances) {
  std::shared_ptr<const CsgResult> csg = geometry.csgOf(object);
  if (!hasHoles(clearances) || object.shape() == Shape::sphere) return csg;
  std::vector<Solid> holes;
  for (const PortalClearance& clearance : clearances) {
    if (!clearance.hole.faces.empty()) holes.push_back(clearance.hole);
  }
  return std::make_shared<const CsgResult>(evaluateCsg(csg->solids, holes));
}

std::vector<Polygon> outsideHoles(const Polygon& polygon, const std::vector<PortalClearance>& clearances) {
  std::vector<Polygon> parts{polygon};
  for (const PortalClearance& clearance : clearances) {
    if (clearance.hole.faces.empty()) continue;
    for (const Polygon& part : std::exchange(parts, {})) splitOff(part, clearance.hole, parts);
  }
  return parts;
}

}  // namespace limen::io
