#include "editor/engine/physics/traveller_transform.h"

#include "editor/engine/level/walks.h"
#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

constexpr double kFastestFall = 60;
constexpr int kMaxCrossings = 256;  // in one step
constexpr std::size_t kMaxScalesKept = 64;
/// Keeps a point on its side of a plane whatever the rounding.
constexpr double kNudge = 1e-9;

struct Crossing {
  const PortalSide* gate = nullptr;
  double fraction = 1;
};

Crossing firstCrossing(const std::vector<const PortalSide*>& gates, const glm::dvec3& from, const glm::dvec3& step,
                       Crossing first = {}) {
  for (const PortalSide* gate : gates) {
    if (!gate->faces(from) || gate->faces(from + step)) continue;
    const double before = gate->plane.distanceTo(from);
    const double fraction = before / (before - gate->plane.distanceTo(from + step));
    if (first.gate && fraction >= first.fraction - 1e-9) continue;
    if (covers(gate->opening, from + step * fraction)) first = {gate, fraction};
  }
  return first;
}

glm::dvec3 justBefore(const Plane& plane, const glm::dvec3& point) {
  return point + plane.normal * (kNudge - plane.distanceTo(point));
}

void rescale(TravellerTransform& where, double factor) {
  if (factor == 1) return;
  if (where.scalesHad.size() < kMaxScalesKept && std::ranges::count(where.scalesHad, where.scale) == 0) {
    where.scalesHad.push_back(where.scale);
  }
  where.scale *= factor;
  for (const double earlier : where.scalesHad) {
    if (std::abs(earlier / where.scale - 1) < 1e-12) where.scale = earlier;
  }
}

void cross(TravellerTransform& where, const PortalSide& gate) {
  const glm::dmat3 turn = rotationOf(gate.warp);
  if (gate.portal->carryGravity) {
    where.ownGravity = turn * where.gravity() / where.scale;
  } else {
    where.ownGravity.reset();
  }
  where.site = gate.beyond;
  where.centre = justBefore(gate.exit, transformPoint(gate.warp, where.centre));
  where.turn = glm::normalize(glm::quat_cast(turn) * where.turn);
  rescale(where, gate.scale);
  ++where.crossings;
  where.warps = gate.warp * where.warps;
  where.passed.push_back(&gate);
  where.unfelt.clear();
  where.wayBack = gate.wayBack;
  where.lastGate = &gate;
  where.lid = nullptr;
}

/// Moves within one space.
void advance(TravellerTransform& where, const glm::dvec3& to) {
  for (const PortalSide* gate : where.site->gates) {
    const bool fromBehind = !gate->portal->twoSided && !gate->faces(where.centre) && gate->faces(to);
    if (fromBehind && std::ranges::count(where.unfelt, gate) == 0) where.unfelt.push_back(gate);
  }
  where.centre = to;
}

}  // namespace

glm::dmat4 TravellerTransform::pose() const {
  glm::dmat4 matrix(glm::mat3_cast(turn) * scale);
  matrix[3] = glm::dvec4(centre, 1);
  return matrix;
}

std::vector<const PortalSide*> TravellerTransform::feltGates() const {
  std::vector<const PortalSide*> gates = site->gates;
  std::erase_if(gates, [&](const PortalSide* gate) {
    return (wayBack && wayBack->portal == gate->portal) || std::ranges::count(unfelt, gate) > 0;
  });
  if (wayBack) gates.push_back(wayBack);
  return gates;
}

void TravellerTransform::clearOf(const SweptBounds& reach) {
  std::erase_if(unfelt, [&](const PortalSide* gate) { return !gate->faces(centre) || !gate->isWithin(reach); });
  if (wayBack && !wayBack->isWithin(reach)) wayBack = nullptr;
}

glm::dvec3 afterFalling(const glm::dvec3& velocity, const TravellerTransform& where) {
  const glm::dvec3 after = velocity + where.gravity() * kTick;
  const double limit = std::max(kFastestFall * where.scale, glm::length(velocity));
  const double speed = glm::length(after);
  return speed > limit ? after * (limit / speed) : after;
}

MoveResult travel(TravellerTransform& where, glm::dvec3 step, bool inFlight) {
  MoveResult journey;
  double left = 1;
  for (int count = 0; count < kMaxCrossings; ++count) {
    Crossing crossing = firstCrossing(where.site->gates, where.centre, step);
    if (where.wayBack) crossing = firstCrossing({where.wayBack}, where.centre, step, crossing);
    const PortalSide* gate = crossing.gate;
    const bool isOpen = gate && gate != where.wayBack && where.canPass(*gate);
    if (!gate || (!isOpen && std::ranges::count(where.unfelt, gate) > 0)) {
      advance(where, where.centre + step);
      break;
    }
    advance(where, justBefore(gate->plane, where.centre + step * crossing.fraction));
    left *= 1 - crossing.fraction;
    if (!isOpen) {
      journey.barrier = gate->plane.normal;
      journey.fraction = 1 - left;
      break;
    }

    const glm::dvec3 nearGravity = transformVector(gate->warp, where.gravity());
    cross(where, *gate);
    step = transformVector(gate->warp, step * (1 - crossing.fraction));
    journey.warp = gate->warp * journey.warp;
    journey.kick = transformVector(gate->warp, journey.kick);
    if (!inFlight) continue;
    // The velocity is half a tick ahead of the position, and a correction that forgot so would drain energy.
    const glm::dvec3 change = where.gravity() - nearGravity;
    const double beyond = left * kTick;
    journey.kick += change * (beyond - kTick / 2);
    const glm::dvec3 corrected = step + change * (beyond * (beyond - kTick) / 2);
    if (glm::dot(corrected, gate->exit.normal) >= 0) step = corrected;
  }
  return journey;
}

WarpedPoint sight(const TravellerTransform& where, const glm::dvec3& point) {
  WarpedPoint seen{where.site, point};
  glm::dvec3 from = where.centre;
  const std::vector<const PortalSide*> felt = where.feltGates();
  for (int count = 0; count < kMaxCrossings; ++count) {
    const auto [gate, fraction] = firstCrossing(count == 0 ? felt : seen.site->gates, from, seen.point - from);
    if (!gate || !where.canPass(*gate, scaleOf(seen.warp))) break;
    from = justBefore(gate->exit, transformPoint(gate->warp, glm::mix(from, seen.point, fraction)));
    seen = {gate->beyond, transformPoint(gate->warp, seen.point), gate->warp * seen.warp};
  }
  return seen;
}

TravellerTransform between(const TravellerTransform& before, const TravellerTransform& after, double alpha) {
  if (alpha >= 1) return after;
  const glm::dmat4 back = glm::inverse(after.warps);
  TravellerTransform now = before;
  now.turn = glm::normalize(glm::slerp(before.turn, glm::quat_cast(rotationOf(back)) * after.turn, alpha));
  travel(now, (transformPoint(back, after.centre) - before.centre) * alpha);
  return now;
}

}  // namespace limen::physics
