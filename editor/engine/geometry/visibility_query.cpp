#include "editor/engine/geometry/visibility_query.h"

#include <glm/gtx/quaternion.hpp>
#include <set>

#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/face_styles.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

// Exceeding any of these limits makes the result err toward visible.
constexpr std::size_t kMaxBeams = 512;
constexpr std::size_t kMaxFrustums = 4;
constexpr std::size_t kMaxFragments = 64;
constexpr std::size_t kMaxOccluders = 96;
constexpr std::size_t kMaxTriangles = 512;
constexpr std::size_t kMaxOccludingCopies = 4;
/// In radians, about a hundredth of a pixel. Narrower gaps between occluders are rounding error.
constexpr double kMinVisibleAngle = 5e-6;
/// Depth bias of an occluder, so that it hides neither itself nor a portal that is sunk into it.
constexpr double kOccluderBias = 2 * kFlushTolerance;

/// The planes through the eye and each edge of a polygon, facing out.
std::vector<Plane> frustumPlanes(const Polygon& polygon, const glm::dvec3& eye) {
  const double sign = polygon.plane.distanceTo(eye) > 0 ? 1 : -1;
  std::vector<Plane> sides;
  for (std::size_t index = 0; index < polygon.vertices.size(); ++index) {
    const glm::dvec3& from = polygon.vertices[index];
    const glm::dvec3 normal = glm::cross(from - eye, polygon.vertices[(index + 1) % polygon.vertices.size()] - from);
    if (glm::length(normal) > 1e-12) sides.push_back(Plane::through(eye, glm::normalize(normal) * sign));
  }
  return sides;
}

/// The volume between the eye and some polygons.
class SightLines {
 public:
  SightLines(const std::vector<Polygon>& polygons, const glm::dvec3& eye) : bounds_{eye, eye} {
    for (const Polygon& polygon : polygons) {
      for (const glm::dvec3& vertex : polygon.vertices) bounds_.include(vertex);
      std::vector<Plane>& planes = pyramids_.emplace_back(frustumPlanes(polygon, eye));
      planes.push_back(polygon.plane.distanceTo(eye) > 0 ? polygon.plane.flipped() : polygon.plane);
    }
  }

  const Aabb& bounds() const { return bounds_; }

  bool mayCross(const Aabb& box) const {
    const auto isPartlyBehind = [&](const Plane& plane) {
      return plane.distanceTo(box.centre()) <= glm::dot(glm::abs(plane.normal), box.size() / 2.0) + kEpsilon;
    };
    return box.overlaps(bounds_) && std::ranges::any_of(pyramids_, [&](const std::vector<Plane>& planes) {
             return std::ranges::all_of(planes, isPartlyBehind);
           });
  }

 private:
  Aabb bounds_;
  std::vector<std::vector<Plane>> pyramids_;
};

Polygon clipToPlanes(Polygon polygon, const std::vector<Plane>& planes) {
  for (const Plane& plane : planes) {
    if (!polygon.vertices.empty()) polygon = clipped(polygon, plane);
  }
  return polygon;
}

bool isNegligible(const Polygon& polygon, const glm::dvec3& eye) {
  if (polygon.vertices.size() < 3) return true;
  Aabb bounds;
  for (const glm::dvec3& vertex : polygon.vertices) bounds.include(vertex);
  const double distance = glm::distance(eye, glm::clamp(eye, bounds.min, bounds.max));
  return areaOf(polygon) <= kMinVisibleAngle * distance * glm::length(bounds.size());
}

void subtractOccluded(std::vector<Polygon>& parts, const Polygon& occluder, const glm::dvec3& eye) {
  std::vector<Plane> shadow = frustumPlanes(occluder, eye);
  shadow.insert(shadow.begin(), {occluder.plane.normal, occluder.plane.offset - kOccluderBias});
  for (Polygon& part : std::exchange(parts, {})) {
    if (isNegligible(clipToPlanes(part, shadow), eye)) {
      parts.push_back(std::move(part));
      continue;
    }
    for (const Plane& plane : shadow) {
      if (Polygon seen = clipped(part, plane.flipped()); !isNegligible(seen, eye)) parts.push_back(std::move(seen));
      part = clipped(part, plane);
    }
  }
}

bool isOpaque(const Level& level, const Id& material) {
  const Material* found = level.materials.find(material);
  return !found || (found->blend == Blend::opaque && !found->motion);
}

bool hasSoftEdge(const Portal& portal) {
  return portal.draw == PortalDrawMode::texture && (portal.edge.softness > 0 || !portal.edge.mask.path.empty());
}

/// A sphere's occluder: a polygon through its centre that faces the eye, and hides a little less than the sphere.
Polygon sphereOccluder(const glm::dvec3& eye, const glm::dvec3& radii) {
  constexpr int kSides = 12;
  if (glm::length(eye / radii) <= 1) return {};
  const glm::dquat rotation = glm::rotation(glm::dvec3(0, 0, 1), glm::normalize(eye / radii));
  Polygon disc{Plane::through({}, glm::normalize(eye / radii / radii))};
  for (const glm::dvec2& vertex : ellipseOutline({2, 2}, kSides)) {
    disc.vertices.push_back(rotation * glm::dvec3(vertex, 0) * radii * 0.97);
  }
  return disc;
}

/// The eye, the region and the faces are in the object's local coordinates.
std::vector<Polygon> opaqueFacesOf(const Geometry& geometry, const Object& object, const glm::dvec3& eye,
                                   const Aabb& region) {
  std::vector<Polygon> faces;
  const Level& level = geometry.level();
  if (!object.isVisible()) return {};
  if (const Model* model = modelOf(object)) {
    const auto opaque = [](const auto& material) { return material->blend == renderer::Blend::opaque; };
    if (object.animation() || object.lookAt() || !isOpaque(level, object.material())) return {};
    if (!std::ranges::all_of(model->materials(), opaque)) return {};
    std::vector<std::uint32_t> indices = trianglesIn(object, region);
    indices.resize(std::min(indices.size(), kMaxTriangles));
    for (const std::uint32_t index : indices) faces.push_back(triangleOf(object, index));
  } else if (object.shape() == Shape::sphere) {
    const auto opaque = [&](Face face) { return isOpaque(level, object.materialOf(face)); };
    if (std::ranges::all_of(kFaces, opaque) && object.surfaces().empty())
      faces.push_back(sphereOccluder(eye, localBoundsOf(object).max));
  } else if (object.shape() != Shape::mesh) {
    const FaceStyler styler(geometry, object);
    std::ranges::copy_if(geometry.csgOf(object)->surface, std::back_inserter(faces), [&](const Polygon& face) {
      const FaceStyle style = styler.styleOf(face);
      return style.isDrawn && isOpaque(level, style.material);
    });
  }
  return faces;
}

/// How far outside its bounds the object may be drawn.
double boundsMarginOf(const Level& level, const Object& object) {
  // A conservative bound on particle travel. Saved walks depend on the tick at which it comes into view: keep it as it
  // is.
  if (const auto& emitter = object.emitter())
    return std::abs(emitter->rise) + emitter->wobble + glm::length(emitter->size);
  double amplitude = 0;
  forEachMaterial(object, [&](const Id& id) {
    const Material* material = level.materials.find(id);
    if (material && material->motion) amplitude = std::max(amplitude, glm::length(material->motion->amount));
  });
  return amplitude + animatedPaddingOf(object).value_or(0);
}

/// Has no vertices if the eye is behind a one-sided portal, or the portal is not beyond the near plane.
Polygon portalFacingEye(const Portal& portal, const glm::dvec3& eye, const Plane& nearPlane) {
  Polygon opening = openingOf(portal);
  const auto isBeyond = [&](const glm::dvec3& vertex) { return nearPlane.distanceTo(vertex) < -kEpsilon; };
  if (std::ranges::none_of(opening.vertices, isBeyond)) return {};
  if (opening.plane.distanceTo(eye) >= 0) return opening;
  return portal.twoSided ? flippedFace(std::move(opening)) : Polygon();
}

}  // namespace

VisibilityQuery::VisibilityQuery(const Geometry& geometry, const Id& space, const glm::dmat4& eye,
                                 const glm::dvec2& tanHalfFov)
    : geometry_(geometry) {
  const auto side = [&](const glm::dvec3& normal) {
    return Plane::through(eye[3], rotationOf(eye) * glm::normalize(normal));
  };
  const std::vector frustum{side({1, 0, tanHalfFov.x}), side({-1, 0, tanHalfFov.x}), side({0, 1, tanHalfFov.y}),
                            side({0, -1, tanHalfFov.y})};
  addBeam({space, eye[3], 0, side({0, 0, 1}), {frustum}, eye[3]});
  maxBeams_ = kMaxBeams + beams_.size() - 1;
}

void VisibilityQuery::addOccluder(const Id& space, const Id& body, const glm::dmat4& pose) {
  const Object* object = geometry_.level().objects.find(body);
  if (!object) return;
  bodies_[space].bvh.put(body, transformed(localBoundsOf(*object), pose));
  bodies_[space].poses[body] = pose;
}

VisibilityQuery::Beam VisibilityQuery::Beam::inCopy(const glm::dvec3& offset) const {
  const auto move = [&](Plane& plane) { plane.offset -= glm::dot(plane.normal, offset); };
  Beam copy = *this;
  copy.eye -= offset;
  copy.start -= offset;
  move(copy.nearPlane);
  for (std::vector<Plane>& frustum : copy.frustums) std::ranges::for_each(frustum, move);
  return copy;
}

void VisibilityQuery::addBeam(const Beam& beam) {
  const Lattice& lattice = geometry_.latticeOf(beam.space);
  if (!lattice.isPeriodic()) return beams_.push_back(beam);
  Aabb cell = lattice.withCell(geometry_.contentBoundsOf(beam.space));
  cell.include(lattice.wrapped(beam.start));
  for (const glm::dvec3& offset : lattice.offsetsAround(beam.start, lattice.repeats)) {
    const auto isPartlyBehind = [&](const Plane& plane) {
      return plane.distanceTo(cell.centre() + offset) < glm::dot(glm::abs(plane.normal), cell.size() / 2.0);
    };
    const auto overlaps = [&](const std::vector<Plane>& frustum) {
      return std::ranges::all_of(frustum, isPartlyBehind);
    };
    if (isPartlyBehind(beam.nearPlane) && std::ranges::any_of(beam.frustums, overlaps))
      beams_.push_back(beam.inCopy(offset));
  }
}

bool VisibilityQuery::inAnyBeam(const Id& space, const std::function<bool(const Beam&)>& test) {
  for (std::size_t index = 0; index < beams_.size(); ++index) {
    if (beams_.size() > maxBeams_) return isConnected(space);
    if (beams_[index].space == space && test(beams_[index])) return true;
    if (index == expanded_) traceThroughPortals(beams_[expanded_++]);
  }
  return false;
}

bool VisibilityQuery::isConnected(const Id& space) const {
  std::vector<Id> pending{beams_.front().space};
  std::set<Id> reached{pending.front()};
  while (!pending.empty() && !reached.contains(space)) {
    const std::vector<const Portal*> portals = geometry_.portalsOf(pending.back());
    pending.pop_back();
    for (const Portal* portal : portals) {
      const Portal* exit = geometry_.visibleExitOf(*portal);
      if (exit && reached.insert(exit->space).second) pending.push_back(exit->space);
    }
  }
  return reached.contains(space);
}

void VisibilityQuery::traceThroughPortals(const Beam& beam) {
  const Level& level = geometry_.level();
  for (const Portal* portal : geometry_.portalsOf(beam.space)) {
    const Portal* exit = geometry_.visibleExitOf(*portal);
    if (!exit || beam.depth >= std::min(level.settings.recursion.maxDepth, portal->maxDepth.value_or(255))) continue;
    Polygon opening = portalFacingEye(*portal, beam.eye, beam.nearPlane);
    if (opening.vertices.empty()) continue;
    // An ellipse is drawn with more sides, and so a little larger, than this outline.
    if (portal->outline == Outline::ellipse) {
      for (glm::dvec3& vertex : opening.vertices) vertex = glm::mix(portal->position, vertex, 1.01);
    }
    std::vector<Polygon> parts = visibleParts(beam, opening);
    if (parts.empty()) continue;
    if (parts.size() > kMaxFrustums)
      parts = {beam.frustums.size() == 1 ? clipToPlanes(opening, beam.frustums[0]) : opening};
    const glm::dmat4 warp = warpOf(*portal, *exit);
    Beam beyond{exit->space,   transformPoint(warp, beam.eye), beam.depth + 1, transformed(opening.plane, warp), {},
                exit->position};
    for (Polygon& part : parts) {
      if (isReflection(warp)) std::ranges::reverse(part.vertices);
      // With the eye in its plane, an opening shows the whole half-space behind it.
      const bool isEyeInPlane = opening.plane.distanceTo(beam.eye) < 10 * kEpsilon;
      beyond.frustums.push_back(isEyeInPlane ? std::vector<Plane>()
                                             : frustumPlanes(transformed(part, warp), beyond.eye));
    }
    addBeam(beyond);
  }
}

VisibilityQuery::Occluders VisibilityQuery::occludersOf(const Beam& beam, const std::vector<Polygon>& parts,
                                                        std::size_t maxObjects) const {
  const SightLines lines(parts, beam.eye);
  const Aabb& region = lines.bounds();
  Occluders occluders;
  std::vector<std::pair<double, Polygon>> ranked;
  const auto addFace = [&](const Polygon& face) {
    if (face.vertices.empty() || face.plane.distanceTo(beam.eye) < kOccluderBias) return;
    Polygon occluder = clipped(face, beam.nearPlane);
    Aabb bounds;
    for (const glm::dvec3& vertex : occluder.vertices) bounds.include(vertex);
    if (!lines.mayCross(bounds)) return;
    const double distance = glm::distance(beam.eye, glm::clamp(beam.eye, bounds.min, bounds.max));
    ranked.emplace_back(areaOf(occluder) / (distance * distance + 1e-9), std::move(occluder));
  };
  const auto addObject = [&](const Object& object, const glm::dmat4& pose) {
    const glm::dmat4 toLocal = glm::inverse(pose);
    for (const Polygon& face :
         opaqueFacesOf(geometry_, object, transformPoint(toLocal, beam.eye), transformed(region, toLocal)))
      addFace(transformed(face, pose));
  };
  // Of a space that wraps, only the copies nearest to the viewer occlude, and the one that is being tested.
  std::vector<glm::dvec3> offsets;
  geometry_.forEachCopyIn(beam.space, region, [&](const glm::dvec3& offset) { offsets.push_back(offset); });
  std::ranges::stable_sort(offsets, {}, [&](const glm::dvec3& offset) {
    return offset == glm::dvec3(0) ? -1 : glm::distance(offset, beam.start);
  });
  offsets.resize(std::min(offsets.size(), kMaxOccludingCopies));
  for (const glm::dvec3& offset : offsets) {
    const glm::dmat4 toCopy = translation(offset);
    const auto isCrossed = [&](const Aabb& box) { return lines.mayCross(box.moved(offset)); };
    const std::vector<const Object*> objects =
        geometry_.objectsIn(beam.space, isCrossed, beam.start - offset, maxObjects);
    if (objects.size() == maxObjects) occluders.areAll = false;
    for (const Object* object : objects) {
      if (!object->cut() && !object->body()) addObject(*object, toCopy * poseOf(*object));
    }
    if (const auto bodies = bodies_.find(beam.space); bodies != bodies_.end()) {
      bodies->second.bvh.query(isCrossed, [&](const Id& id) {
        addObject(*geometry_.level().objects.find(id), toCopy * bodies->second.poses.at(id));
      });
    }
    const Plane nearPlane = transformed(beam.nearPlane, translation(-offset));
    for (const Portal* portal : geometry_.portalsOf(beam.space, isCrossed)) {
      if (!hasSoftEdge(*portal)) addFace(transformed(portalFacingEye(*portal, beam.eye - offset, nearPlane), toCopy));
    }
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& pair) { return pair.first; });
  ranked.resize(std::min(ranked.size(), kMaxOccluders));
  for (auto& [size, face] : ranked) occluders.faces.push_back(std::move(face));
  return occluders;
}

std::optional<std::vector<Polygon>> VisibilityQuery::visibleParts(const Beam& beam, const Polygon& face,
                                                                  std::size_t maxObjects) const {
  std::vector<Polygon> parts;
  for (const std::vector<Plane>& frustum : beam.frustums) {
    Polygon part = clipToPlanes(clipped(face, beam.nearPlane), frustum);
    if (!isNegligible(part, beam.eye)) parts.push_back(std::move(part));
  }
  if (parts.empty()) return parts;
  const Occluders occluders = occludersOf(beam, parts, maxObjects);
  for (const Polygon& occluder : occluders.faces) {
    subtractOccluded(parts, occluder, beam.eye);
    if (parts.empty() || parts.size() > kMaxFragments) break;
  }
  return parts.empty() || occluders.areAll ? std::optional(std::move(parts)) : std::nullopt;
}

std::vector<Polygon> VisibilityQuery::visibleParts(const Beam& beam, const Polygon& face) const {
  return *visibleParts(beam, face, std::numeric_limits<std::size_t>::max());
}

bool VisibilityQuery::isVisible(const Id& space, const std::vector<Polygon>& faces) {
  // In a crowded space, most faces are hidden by one of the first objects, or else some face has few in its way.
  constexpr std::size_t kNearestObjects = 6;
  return inAnyBeam(space, [&](const Beam& beam) {
    std::vector<const Polygon*> undecided;
    for (const Polygon& face : faces) {
      const auto parts = visibleParts(beam, face, kNearestObjects);
      if (parts && !parts->empty()) return true;
      if (!parts) undecided.push_back(&face);
    }
    return std::ranges::any_of(undecided, [&](const Polygon* face) { return !visibleParts(beam, *face).empty(); });
  });
}

bool VisibilityQuery::isVisible(const Id& space, const Aabb& box, const glm::dmat4& pose) {
  const glm::dmat4 toLocal = glm::inverse(pose);
  const Solid solid = transformed(boxSolid(box), pose);
  const auto startsInside = [&](const Beam& beam) {
    if (beam.depth == 0) return box.contains(transformPoint(toLocal, beam.eye));
    // Where the exit portal's plane cuts the box, the cross-section is what is visible.
    const Solid beyond = clipped(solid, beam.nearPlane);
    return std::ranges::any_of(beyond.faces, [&](const Polygon& face) {
      return face.face == Face::exposed && !visibleParts(beam, face).empty();
    });
  };
  return isVisible(space, solid.faces) || inAnyBeam(space, startsInside);
}

bool VisibilityQuery::isVisible(const Portal& portal) {
  return inAnyBeam(portal.space, [&](const Beam& beam) {
    return !visibleParts(beam, portalFacingEye(portal, beam.eye, beam.nearPlane)).empty();
  });
}

bool VisibilityQuery::isVisible(const Object& object) {
  const bool isHollow =
      !object.cut() && (object.shape() == Shape::room || object.shape() == Shape::arch || object.hasCorners());
  const double margin = boundsMarginOf(geometry_.level(), object);
  if (!isHollow) return isVisible(object.space, localBoundsOf(object).grown(margin), poseOf(object));
  std::vector<Polygon> faces;
  for (const Solid& solid : solidsOf(object))
    std::ranges::move(transformed(margin > 0 ? boxSolid(boundsOf(solid).grown(margin)) : solid, poseOf(object)).faces,
                      std::back_inserter(faces));
  return isVisible(object.space, faces);
}

}  // namespace limen::inline geometry
