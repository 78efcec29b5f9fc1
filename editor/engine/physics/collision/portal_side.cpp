#include "editor/engine/physics/collision/portal_side.h"

#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

constexpr double kMaxScale = 64 * (1 + 1e-9);
/// The rim's offset from the outline, and its thickness, as a fraction of the portal's height.
constexpr double kRimFraction = 1e-3;

const glm::dmat4 kHalfTurn(glm::dmat3(-1, 0, 0, 0, 1, 0, 0, 0, -1));

std::vector<glm::dvec2> offsetOutline(std::vector<glm::dvec2> outline, double margin) {
  outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
  const std::size_t count = outline.size();
  const auto outward = [&](std::size_t edge) {
    const glm::dvec2 direction = glm::normalize(outline[(edge + 1) % count] - outline[edge]);
    return glm::dvec2(direction.y, -direction.x);
  };
  std::vector<glm::dvec2> wider(count);
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    const glm::dvec2 before = outward((vertex + count - 1) % count);
    const glm::dvec2 after = outward(vertex);
    wider[vertex] = outline[vertex] + (before + after) * (margin / std::max(0.02, 1 + glm::dot(before, after)));
  }
  return wider;
}

Polygon widenedOpeningOf(const Portal& portal, bool isBack) {
  const glm::dmat4 pose = poseOf(portal);
  Polygon opening{Plane::through(portal.position, pose[2])};
  for (const glm::dvec2& vertex : offsetOutline(outlineOf(portal), kRimFraction * portal.size.y)) {
    opening.vertices.push_back(transformPoint(pose, {vertex, 0}));
  }
  return isBack ? flippedFace(opening) : opening;
}

PortalSide sideWithOpening(const Portal& portal, const Portal* exit, bool isBack, Polygon opening) {
  PortalSide side;
  side.portal = &portal;
  side.isBack = isBack;
  side.pose = isBack ? poseOf(portal) * kHalfTurn : poseOf(portal);
  side.plane = opening.plane;
  side.opening = std::move(opening);
  for (const glm::dvec3& vertex : side.opening.vertices) side.bounds.include(vertex);
  if (!exit) return side;
  side.exitPortal = exit;
  side.warp = warpOf(portal, *exit);
  side.inverseWarp = warpOf(*exit, portal);
  side.scale = warpScale(portal, *exit);
  const Plane front = Plane::through(exit->position, frontOf(*exit));
  side.exitPlane = isBack ? front.flipped() : front;
  return side;
}

double rimWidth(const PortalSide& side) { return std::max(kRimFraction * side.portal->size.y, 10 * kEpsilon); }

}  // namespace

PortalSide makeSide(const Portal& portal, const Portal* exit, bool isBack) {
  return sideWithOpening(portal, exit, isBack, widenedOpeningOf(portal, isBack));
}

bool leadsBack(const PortalSide& side) {
  const Portal& exit = *side.exitPortal;
  if (activeLinkOf(exit) != side.portal->id || !exit.passable || (side.isBack && !exit.twoSided)) return false;
  const Polygon opening = widenedOpeningOf(exit, side.isBack);
  return std::ranges::all_of(side.opening.vertices, [&](const glm::dvec3& vertex) {
    return projectsInside(opening, transformPoint(side.warp, vertex));
  });
}

PortalSide makeReturnSide(const PortalSide& side) {
  Polygon opening = transformed(side.opening, side.warp);
  opening.plane = side.exitPlane;
  std::ranges::reverse(opening.vertices);
  return sideWithOpening(*side.exitPortal, side.portal, side.isBack, std::move(opening));
}

const PortalSide* PortalSide::copyNear(const Lattice& lattice, const glm::dvec3& point) const {
  const glm::dvec3 offset = lattice.offsetAt(point - glm::dvec3(pose[3]));
  if (offset == glm::dvec3(0)) return this;
  std::shared_ptr<PortalSide>& copy = copies_[{offset.x, offset.y, offset.z}];
  if (!copy) copy = std::make_shared<PortalSide>(copyAt(offset));
  return copy.get();
}

PortalSide PortalSide::copyAt(const glm::dvec3& offset) const {
  PortalSide copy = *this;
  copy.original_ = this;
  copy.cellOffset_ = offset;
  copy.copies_.clear();
  copy.pose = translation(offset) * pose;
  copy.opening = transformed(opening, translation(offset));
  copy.plane = copy.opening.plane;
  copy.bounds = bounds.moved(offset);
  copy.warp = warp * translation(-offset);
  copy.inverseWarp = translation(offset) * inverseWarp;
  if (motion) copy.motion = motionOfCopy(*motion, offset);
  if (nextWarp) copy.nextWarp = *nextWarp * translation(-offset);
  copy.rimShapes_.clear();
  copy.closedShape_ = {};
  return copy;
}

void PortalSide::followBodies(double alpha) {
  moveWithBodies(alpha);
  for (const auto& [offset, copy] : copies_) *copy = copyAt(copy->cellOffset_);
}

void PortalSide::moveWithBodies(double alpha) {
  if (!atRest_) atRest_ = std::make_shared<const PortalSide>(*this);
  const glm::dmat4 own = body ? body->poseAt(alpha) : glm::dmat4(1);
  const glm::dmat4 exit = exitBody ? exitBody->poseAt(alpha) : glm::dmat4(1);
  if (const glm::dmat4 moved = own * atRest_->pose; moved != pose) {
    pose = moved;
    opening = transformed(atRest_->opening, own);
    plane = opening.plane;
    bounds = {};
    for (const glm::dvec3& vertex : opening.vertices) bounds.include(vertex);
    rimShapes_.clear();
    closedShape_ = {};
  }
  motion = body ? body->motion : std::nullopt;
  if (motion && alpha < 1) motion = own * glm::inverse(body->poseAt(0));
  maxStep_ = body ? body->maxStepIn(bounds) : 0;
  nextWarp.reset();
  if (!exitPortal) return;
  warp = exit * atRest_->warp * glm::inverse(own);
  inverseWarp = own * atRest_->inverseWarp * glm::inverse(exit);
  exitPlane = transformed(atRest_->exitPlane, exit);
  const std::optional<glm::dmat4> exitMotion = exitBody ? exitBody->motion : std::nullopt;
  if (!motion && !exitMotion) return;
  nextWarp = exitMotion.value_or(glm::dmat4(1)) * warp * glm::inverse(motion.value_or(glm::dmat4(1)));
  if (exitMotion) maxStep_ += exitBody->maxStepIn(transformed(bounds, warp)) / scale;
}

bool PortalSide::isOpenFor(double travellerScale) const {
  const double after = travellerScale * scale;
  return exitSpace && after <= kMaxScale && after >= 1 / kMaxScale;
}

bool PortalSide::isNear(const Aabb& box) const { return bounds.grown(rimWidth(*this)).overlaps(box); }

bool PortalSide::mayOverlap(const SweptBounds& swept) const {
  if (!isNear(swept.aabb())) return false;
  if (swept.support(plane.normal) < plane.offset || swept.support(-plane.normal) < -plane.offset) return false;
  for (std::size_t edge = 0; edge < opening.vertices.size(); ++edge) {
    const Plane outer = edgePlane(edge);
    if (-swept.support(-outer.normal) > outer.offset + rimWidth(*this)) return false;
  }
  return true;
}

Plane PortalSide::edgePlane(std::size_t edge) const {
  const glm::dvec3& from = opening.vertices[edge];
  const glm::dvec3& to = opening.vertices[(edge + 1) % opening.vertices.size()];
  return Plane::through(from, glm::normalize(glm::cross(to - from, plane.normal)));
}

const ConvexShape& PortalSide::rimShape(std::size_t edge) const {
  rimShapes_.resize(opening.vertices.size());
  if (rimShapes_[edge].vertices.empty()) {
    const glm::dvec3& from = opening.vertices[edge];
    const glm::dvec3& to = opening.vertices[(edge + 1) % opening.vertices.size()];
    const glm::dvec3 out = edgePlane(edge).normal * rimWidth(*this);
    rimShapes_[edge] = slabOf({to, from, from + out, to + out}, pose, rimWidth(*this));
  }
  return rimShapes_[edge];
}

const ConvexShape& PortalSide::closedShape() const {
  if (closedShape_.vertices.empty()) closedShape_ = slabOf(opening.vertices, pose, rimWidth(*this));
  return closedShape_;
}

}  // namespace limen::physics
