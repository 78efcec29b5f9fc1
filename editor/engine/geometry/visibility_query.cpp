#include "editor/engine/geometry/visibility_query.h"

#include <glm/gtx/quaternion.hpp>

#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

// Past each of these limits, more counts as seen than is.
constexpr std::size_t kMaxBeams = 512;
constexpr std::size_t kMaxCones = 4;
constexpr std::size_t kMaxScraps = 64;
constexpr std::size_t kMaxScreens = 96;
constexpr std::size_t kMaxTriangles = 512;
/// In radians, a hundredth of a pixel: the cracks that rounding leaves between two walls' shadows are no sight.
constexpr double kThinnestSight = 5e-6;
/// A surface hides only what is this far behind it, so not itself, nor a portal that is sunk into it.
constexpr double kScreenDepth = 2 * kFlushTolerance;

/// The planes through the eye and each side of a polygon, facing out.
std::vector<Plane> sidesToward(const Polygon& polygon, const glm::dvec3& eye) {
  const double turn = polygon.plane.distanceTo(eye) > 0 ? 1 : -1;
  std::vector<Plane> sides;
  for (std::size_t index = 0; index < polygon.corners.size(); ++index) {
    const glm::dvec3& from = polygon.corners[index];
    const glm::dvec3 normal = glm::cross(from - eye, polygon.corners[(index + 1) % polygon.corners.size()] - from);
    if (glm::length(normal) > 1e-12) sides.push_back(Plane::through(eye, glm::normalize(normal) * turn));
  }
  return sides;
}

Polygon within(Polygon polygon, const std::vector<Plane>& planes) {
  for (const Plane& plane : planes) {
    if (!polygon.corners.empty()) polygon = clipped(polygon, plane);
  }
  return polygon;
}

bool isScrap(const Polygon& polygon, const glm::dvec3& eye) {
  if (polygon.corners.size() < 3) return true;
  Aabb bounds;
  for (const glm::dvec3& corner : polygon.corners) bounds.include(corner);
  const double distance = glm::distance(eye, glm::clamp(eye, bounds.low, bounds.high));
  return areaOf(polygon) <= kThinnestSight * distance * glm::length(bounds.size());
}

void takeShadowOut(std::vector<Polygon>& parts, const Polygon& screen, const glm::dvec3& eye) {
  std::vector<Plane> shadow = sidesToward(screen, eye);
  shadow.insert(shadow.begin(), {screen.plane.normal, screen.plane.offset - kScreenDepth});
  std::vector<Polygon> left;
  for (Polygon& part : parts) {
    if (isScrap(within(part, shadow), eye)) {
      left.push_back(std::move(part));
      continue;
    }
    for (const Plane& plane : shadow) {
      if (Polygon lit = clipped(part, plane.flipped()); !isScrap(lit, eye)) left.push_back(std::move(lit));
      part = clipped(part, plane);
    }
  }
  parts = std::move(left);
}

bool isOpaque(const Level& level, const Id& material) {
  const Material* found = level.materials.find(material);
  return !found || (found->blend == Blend::opaque && !found->motion);
}

bool hasSoftEdge(const Portal& portal) {
  return portal.draw == PortalDrawMode::texture && (portal.edge.softness > 0 || !portal.edge.mask.path.empty());
}

/// A polygon through the middle of a sphere, turned toward an eye. It hides a little less than the sphere does.
Polygon discToward(const glm::dvec3& eye, const glm::dvec3& radii) {
  constexpr int kCorners = 12;
  if (glm::length(eye / radii) <= 1) return {};
  const glm::dquat turn = glm::rotation(glm::dvec3(0, 0, 1), glm::normalize(eye / radii));
  Polygon disc{Plane::through({}, glm::normalize(eye / radii / radii))};
  for (const glm::dvec2& corner : ellipseOutline({2, 2}, kCorners)) {
    disc.corners.push_back(turn * glm::dvec3(corner, 0) * radii * 0.97);
  }
  return disc;
}

/// The eye, the reach and the faces are in its own frame.
std::vector<Polygon> opaqueFacesOf(const Geometry& geometry, const Object& object, const glm::dvec3& eye,
                                   const Aabb& reach) {
  std::vector<Polygon> faces;
  const Level& level = geometry.level();
  if (const Model* model = modelOf(object)) {
    const auto isSolid = [](const auto& material) { return material->blend == renderer::Blend::opaque; };
    if (object.animation || object.lookAt || !isOpaque(level, object.material) ||
        !std::ranges::all_of(model->materials(), isSolid))
      return faces;
    std::vector<std::uint32_t> numbers = trianglesIn(object, reach);
    numbers.resize(std::min(numbers.size(), kMaxTriangles));
    for (const std::uint32_t number : numbers) faces.push_back(triangleOf(object, number));
  } else if (object.shape == Shape::sphere) {
    const auto isSolid = [&](Face face) { return isOpaque(level, object.materialOf(face)); };
    if (std::ranges::all_of(kFaces, isSolid)) faces.push_back(discToward(eye, localBoundsOf(object).high));
  } else if (object.shape != Shape::mesh) {
    std::ranges::copy_if(geometry.csgOf(object)->surface, std::back_inserter(faces),
                         [&](const Polygon& face) { return isOpaque(level, object.materialOf(face.face)); });
  }
  return faces;
}

/// How far beyond its bounds some of it may be drawn.
double slackOf(const Level& level, const Object& object) {
  // Wider than need be, but the tick at which a rule sees it, and so a kept walk, depends on it.
  if (const auto& emitter = object.emitter)
    return std::abs(emitter->rise) + emitter->wobble + glm::length(emitter->size);
  double sway = 0;
  for (const Face face : kFaces) {
    const Material* material = level.materials.find(modelOf(object) ? object.material : object.materialOf(face));
    if (material && material->motion) sway = std::max(sway, glm::length(material->motion->amount));
  }
  return sway + strayOfModel(object).value_or(0);
}

/// Turned toward the eye. It has no corners where the eye is behind a one-sided portal, or the portal is the exit.
Polygon openingToward(const Portal& portal, const glm::dvec3& eye, const Plane& start) {
  Polygon opening = openingOf(portal);
  const auto isBeyond = [&](const glm::dvec3& corner) { return start.distanceTo(corner) < -kEpsilon; };
  if (std::ranges::none_of(opening.corners, isBeyond)) return {};
  if (opening.plane.distanceTo(eye) >= 0) return opening;
  return portal.twoSided ? turnedOver(std::move(opening)) : Polygon();
}

}  // namespace

VisibilityQuery::VisibilityQuery(const Geometry& geometry, const Id& space, const glm::dmat4& eye,
                                 const glm::dvec2& spread)
    : geometry_(geometry) {
  const auto side = [&](const glm::dvec3& normal) {
    return Plane::through(eye[3], rotationOf(eye) * glm::normalize(normal));
  };
  beams_.push_back(
      {space,
       eye[3],
       0,
       side({0, 0, 1}),
       {{side({1, 0, spread.x}), side({-1, 0, spread.x}), side({0, 1, spread.y}), side({0, -1, spread.y})}}});
}

bool VisibilityQuery::inAnyBeam(const Id& space, const std::function<bool(const Beam&)>& test) {
  for (std::size_t index = 0; index < beams_.size(); ++index) {
    if (index >= kMaxBeams || (beams_[index].space == space && test(beams_[index]))) return true;
    if (index == spread_) spreadFrom(beams_[spread_++]);
  }
  return false;
}

void VisibilityQuery::spreadFrom(const Beam& beam) {
  const Level& level = geometry_.level();
  for (const Portal* portal : geometry_.portalsOf(beam.space)) {
    const Portal* exit = geometry_.visibleExitOf(*portal);
    if (!exit || beam.depth >= std::min(level.settings.recursion.maxDepth, portal->maxDepth.value_or(255))) continue;
    Polygon opening = openingToward(*portal, beam.eye, beam.start);
    if (opening.corners.empty()) continue;
    // An ellipse is drawn rounder, and so a little larger, than its outline here.
    if (portal->outline == Outline::ellipse) {
      for (glm::dvec3& corner : opening.corners) corner = glm::mix(portal->position, corner, 1.01);
    }
    std::vector<Polygon> parts = partsInSight(beam, opening);
    if (parts.empty()) continue;
    if (parts.size() > kMaxCones) parts = {beam.cones.size() == 1 ? within(opening, beam.cones[0]) : opening};
    const glm::dmat4 warp = warpOf(*portal, *exit);
    Beam beyond{exit->space, transformPoint(warp, beam.eye), beam.depth + 1, transformed(opening.plane, warp)};
    for (const Polygon& part : parts) {
      // From within its plane, an opening is half of all there is to see.
      const bool isAtIt = opening.plane.distanceTo(beam.eye) < 10 * kEpsilon;
      beyond.cones.push_back(isAtIt ? std::vector<Plane>() : sidesToward(transformed(part, warp), beyond.eye));
    }
    beams_.push_back(std::move(beyond));
  }
}

std::vector<Polygon> VisibilityQuery::screensBefore(const Beam& beam, const Aabb& reach) const {
  std::vector<std::pair<double, Polygon>> ranked;
  const auto offer = [&](const Polygon& face) {
    if (face.corners.empty() || face.plane.distanceTo(beam.eye) < kScreenDepth) return;
    Polygon screen = clipped(face, beam.start);
    Aabb bounds;
    for (const glm::dvec3& corner : screen.corners) bounds.include(corner);
    if (!bounds.overlaps(reach)) return;
    const double distance = glm::distance(beam.eye, glm::clamp(beam.eye, bounds.low, bounds.high));
    ranked.emplace_back(areaOf(screen) / (distance * distance + 1e-9), std::move(screen));
  };
  const auto offerObject = [&](const Object& object, const glm::dmat4& pose) {
    if (!transformed(localBoundsOf(object), pose).overlaps(reach)) return;
    const glm::dmat4 inward = glm::inverse(pose);
    for (const Polygon& face :
         opaqueFacesOf(geometry_, object, transformPoint(inward, beam.eye), transformed(reach, inward)))
      offer(transformed(face, pose));
  };
  for (const Object* object : geometry_.objectsIn(beam.space, reach)) {
    if (!object->cut && !object->body) offerObject(*object, poseOf(*object));
  }
  for (const PosedBody& body : bodies_) {
    const Object* object = geometry_.level().objects.find(body.object);
    if (object && body.space == beam.space) offerObject(*object, body.pose);
  }
  for (const Portal* portal : geometry_.portalsOf(beam.space)) {
    if (!hasSoftEdge(*portal)) offer(openingToward(*portal, beam.eye, beam.start));
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& pair) { return pair.first; });
  std::vector<Polygon> screens(std::min(ranked.size(), kMaxScreens));
  for (std::size_t index = 0; index < screens.size(); ++index) screens[index] = std::move(ranked[index].second);
  return screens;
}

std::vector<Polygon> VisibilityQuery::partsInSight(const Beam& beam, const Polygon& face) const {
  std::vector<Polygon> parts;
  Aabb reach{beam.eye, beam.eye};
  for (const std::vector<Plane>& cone : beam.cones) {
    Polygon part = within(clipped(face, beam.start), cone);
    if (isScrap(part, beam.eye)) continue;
    for (const glm::dvec3& corner : part.corners) reach.include(corner);
    parts.push_back(std::move(part));
  }
  if (parts.empty()) return parts;
  for (const Polygon& screen : screensBefore(beam, reach)) {
    takeShadowOut(parts, screen, beam.eye);
    if (parts.empty() || parts.size() > kMaxScraps) break;
  }
  return parts;
}

bool VisibilityQuery::sees(const Id& space, const std::vector<Polygon>& faces) {
  return inAnyBeam(space, [&](const Beam& beam) {
    return std::ranges::any_of(faces, [&](const Polygon& face) { return !partsInSight(beam, face).empty(); });
  });
}

bool VisibilityQuery::sees(const Id& space, const Aabb& box, const glm::dmat4& pose) {
  const glm::dmat4 inward = glm::inverse(pose);
  const Solid solid = transformed(boxSolid(box), pose);
  const auto isLookedFrom = [&](const Beam& beam) {
    if (beam.depth == 0) return box.contains(transformPoint(inward, beam.eye));
    // Where the exit's plane cuts the box, the cut is the first that is seen of it.
    const Solid beyond = clipped(solid, beam.start);
    return std::ranges::any_of(beyond.faces, [&](const Polygon& face) {
      return face.face == Face::bare && !partsInSight(beam, face).empty();
    });
  };
  return sees(space, solid.faces) || inAnyBeam(space, isLookedFrom);
}

bool VisibilityQuery::sees(const Portal& portal) {
  return inAnyBeam(portal.space, [&](const Beam& beam) {
    return !partsInSight(beam, openingToward(portal, beam.eye, beam.start)).empty();
  });
}

bool VisibilityQuery::sees(const Object& object) {
  const bool isHollow = !object.cut && (object.shape == Shape::room || object.shape == Shape::arch);
  const double stray = slackOf(geometry_.level(), object);
  if (!isHollow) return sees(object.space, localBoundsOf(object).grown(stray), poseOf(object));
  std::vector<Polygon> faces;
  for (const Solid& solid : solidsOf(object))
    std::ranges::move(transformed(stray > 0 ? boxSolid(boundsOf(solid).grown(stray)) : solid, poseOf(object)).faces,
                      std::back_inserter(faces));
  return sees(object.space, faces);
}

}  // namespace limen::inline geometry
