#include "editor/engine/physics/traveller_transform.h"

#include "editor/engine/level/rules/walks.h"
#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

constexpr double kMaxFallSpeed = 60;
constexpr int kMaxCrossings = 256;  // in one step
constexpr std::size_t kMaxScalesKept = 64;
constexpr double kPlaneEpsilon = 1e-9;  // keeps a point on its side of a plane despite rounding

struct Crossing {
  const PortalSide* side = nullptr;
  double fraction = 1;
};

/// Where a step starts in the frame of a side that has moved during it.
glm::dvec3 startFor(const PortalSide& side, const glm::dvec3& from, bool withMotion) {
  return withMotion && side.motion ? transformPoint(*side.motion, from) : from;
}

Crossing firstCrossing(const TravellerTransform& transform, const std::vector<const PortalSide*>& sides,
                       const glm::dvec3& origin, const glm::dvec3& to, bool withMotion = false, Crossing first = {}) {
  for (const PortalSide* side : sides) {
    const glm::dvec3 from = startFor(*side, origin, withMotion);
    if (!side->faces(from) || side->faces(to) || (side->body && side->body == transform.ownPortals)) continue;
    const double before = side->plane.distanceTo(from);
    const double fraction = before / (before - side->plane.distanceTo(to));
    if (first.side && fraction >= first.fraction - 1e-9) continue;
    if (projectsInside(side->opening, from + (to - from) * fraction)) first = {side, fraction};
  }
  return first;
}

glm::dvec3 justInFront(const Plane& plane, const glm::dvec3& point) {
  return point + plane.normal * (kPlaneEpsilon - plane.distanceTo(point));
}

void rescale(TravellerTransform& transform, double factor) {
  if (factor == 1) return;
  std::vector<double>& scales = transform.earlierScales;
  if (scales.size() < kMaxScalesKept && std::ranges::count(scales, transform.scale) == 0)
    scales.push_back(transform.scale);
  transform.scale *= factor;
  for (const double earlier : scales) {
    if (std::abs(earlier / transform.scale - 1) < 1e-12) transform.scale = earlier;
  }
}

void crossPortal(TravellerTransform& transform, const PortalSide& side) {
  const glm::dmat3 rotation = rotationOf(side.warp);
  std::optional<glm::dvec3>& carried = transform.carriedGravity;
  if (side.portal->carryGravity) {
    carried = rotation * transform.gravity() / transform.scale;
  } else {
    carried = carried && transform.keepsGravity ? std::optional(rotation * *carried) : std::nullopt;
  }
  const MovingTransform warp{side.warp, side.nextWarp};
  transform.portalVelocity = transformVector(side.warp, transform.portalVelocity);
  transform.portalAngularVelocity = warp.angularVelocityOf(transform.portalAngularVelocity);
  if (side.nextWarp) {
    // v′ = u′ + kR(v − u), where u and u′ are the velocities of the two ends at the point of crossing.
    const glm::dvec3 own = MovingTransform{glm::dmat4(1), side.motion}.velocityOf(transform.centre);
    transform.portalVelocity += warp.velocityOf(transform.centre, own) - transformVector(side.warp, own);
  }
  transform.space = side.exitSpace;
  transform.centre = justInFront(side.exitPlane, transformPoint(side.warp, transform.centre));
  transform.rotation = glm::normalize(glm::quat_cast(rotation) * transform.rotation);
  rescale(transform, side.scale);
  ++transform.crossings;
  transform.tickWarp = side.warp * transform.tickWarp;
  transform.crossedSides.push_back(&side);
  transform.ignoredSides.clear();
  transform.returnSide = side.returnSide;
  transform.lastSide = &side;
  transform.solidPortal = nullptr;
}

void moveWithinSpace(TravellerTransform& transform, const glm::dvec3& to, bool withMotion) {
  for (const PortalSide* original : transform.space->sides) {
    const PortalSide* side = original->copyNear(transform.space->lattice, to);
    const bool fromBehind =
        !side->portal->twoSided && !side->faces(startFor(*side, transform.centre, withMotion)) && side->faces(to);
    if (fromBehind && !side->portal->isMirror && std::ranges::count(transform.ignoredSides, original) == 0)
      transform.ignoredSides.push_back(original);
  }
  transform.centre = to;
}

}  // namespace

glm::dvec3 TravellerTransform::gravity() const {
  const GravityVolume* volume = space->gravityVolumeAt(centre);
  return scale * (volume ? volume->gravity : carriedGravity.value_or(space->gravity));
}

void TravellerTransform::recomputeTickWarp() {
  tickWarp = glm::dmat4(1);
  for (std::size_t crossed = 0; crossed <= crossedSides.size(); ++crossed) {
    for (const auto& [sidesBefore, shift] : cellShifts) {
      if (sidesBefore == crossed) tickWarp = translation(shift) * tickWarp;
    }
    if (crossed < crossedSides.size()) tickWarp = crossedSides[crossed]->warp * tickWarp;
  }
}

glm::dmat4 TravellerTransform::pose() const {
  glm::dmat4 matrix(glm::mat3_cast(rotation) * scale);
  matrix[3] = glm::dvec4(centre, 1);
  return matrix;
}

std::vector<const PortalSide*> TravellerTransform::activeSides() const {
  std::vector<const PortalSide*> sides = space->sides;
  std::erase_if(sides, [&](const PortalSide* side) {
    return (returnSide && returnSide->portal == side->portal) || std::ranges::count(ignoredSides, side) > 0 ||
           (ownPortals && side->body == ownPortals);
  });
  if (returnSide) sides.push_back(returnSide);
  for (const PortalSide*& side : sides) side = side->copyNear(space->lattice, centre);
  return sides;
}

void TravellerTransform::pruneSides(const SweptBounds& bounds) {
  std::erase_if(ignoredSides, [&](const PortalSide* original) {
    const PortalSide* side = original->copyNear(space->lattice, centre);
    return !side->faces(centre) || !side->mayOverlap(bounds);
  });
  if (returnSide && !returnSide->copyNear(space->lattice, centre)->mayOverlap(bounds)) returnSide = nullptr;
}

glm::dvec3 withGravity(const glm::dvec3& velocity, const TravellerTransform& transform) {
  const glm::dvec3 after = velocity + transform.gravity() * kTick;
  const double limit = std::max(kMaxFallSpeed * transform.scale, glm::length(velocity));
  const double speed = glm::length(after);
  return speed > limit ? after * (limit / speed) : after;
}

glm::dvec3 wrapCentre(TravellerTransform& transform) {
  const glm::dvec3 shift = transform.wraps ? -transform.space->lattice.offsetAt(transform.centre) : glm::dvec3(0);
  if (shift == glm::dvec3(0)) return {};
  transform.centre += shift;
  transform.tickWarp = translation(shift) * transform.tickWarp;
  transform.cellShifts.emplace_back(transform.crossedSides.size(), shift);
  return shift;
}

MoveResult moveCentre(TravellerTransform& transform, glm::dvec3 step, MoveOptions options) {
  MoveResult result;
  double remaining = 1;
  for (int count = 0; count < kMaxCrossings; ++count) {
    const bool withMotion = options.withPortalMotion && count == 0;
    const glm::dvec3 to = transform.centre + step;
    const CollisionSpace& space = *transform.space;
    Crossing crossing = firstCrossing(transform, space.sidesNear(transform.centre), transform.centre, to, withMotion);
    const PortalSide* returnSide =
        transform.returnSide ? transform.returnSide->copyNear(space.lattice, transform.centre) : nullptr;
    if (returnSide) crossing = firstCrossing(transform, {returnSide}, transform.centre, to, withMotion, crossing);
    const PortalSide* side = crossing.side;
    const bool isOpen = side && side != returnSide && transform.canPass(*side);
    if (!side || (!isOpen && std::ranges::count(transform.ignoredSides, side->original()) > 0)) {
      moveWithinSpace(transform, to, withMotion);
      break;
    }
    const glm::dvec3 from = startFor(*side, transform.centre, withMotion);
    step -= from - transform.centre;
    moveWithinSpace(transform, justInFront(side->plane, from + step * crossing.fraction), withMotion);
    remaining *= 1 - crossing.fraction;
    if (!isOpen) {
      result.blockedNormal = side->plane.normal;
      result.fraction = 1 - remaining;
      break;
    }

    const glm::dvec3 entranceGravity = transformVector(side->warp, transform.gravity());
    crossPortal(transform, *side);
    step = transformVector(side->warp, step * (1 - crossing.fraction));
    result.warp = side->warp * result.warp;
    result.deltaVelocity = transformVector(side->warp, result.deltaVelocity);
    if (!options.inFlight) continue;
    // The velocity is half a tick ahead of the position (leapfrog); ignoring that here would lose energy.
    const glm::dvec3 change = transform.gravity() - entranceGravity;
    const double secondsAfter = remaining * kTick;
    result.deltaVelocity += change * (secondsAfter - kTick / 2);
    const glm::dvec3 corrected = step + change * (secondsAfter * (secondsAfter - kTick) / 2);
    if (glm::dot(corrected, side->exitPlane.normal) >= 0) step = corrected;
  }
  result.warp[3] += glm::dvec4(wrapCentre(transform), 0);
  return result;
}

WarpedPoint traceToPoint(const TravellerTransform& transform, const glm::dvec3& point) {
  WarpedPoint result{transform.space, point};
  glm::dvec3 from = transform.centre;
  const std::vector<const PortalSide*> active = transform.activeSides();
  for (int count = 0; count < kMaxCrossings; ++count) {
    const auto [side, fraction] =
        firstCrossing(transform, count == 0 ? active : result.space->sidesNear(from), from, result.point);
    if (!side || !transform.canPass(*side, scaleOf(result.warp))) break;
    from = justInFront(side->exitPlane, transformPoint(side->warp, glm::mix(from, result.point, fraction)));
    result = {side->exitSpace, transformPoint(side->warp, result.point), side->warp * result.warp};
  }
  return result;
}

TravellerTransform interpolate(const TravellerTransform& before, const TravellerTransform& after, double alpha) {
  if (alpha >= 1) return after;
  const glm::dmat4 inverseWarp = glm::inverse(after.tickWarp);
  TravellerTransform now = before;
  now.rotation =
      glm::normalize(glm::slerp(before.rotation, glm::quat_cast(rotationOf(inverseWarp)) * after.rotation, alpha));
  moveCentre(now, (transformPoint(inverseWarp, after.centre) - before.centre) * alpha, {.withPortalMotion = true});
  return now;
}

}  // namespace limen::physics
