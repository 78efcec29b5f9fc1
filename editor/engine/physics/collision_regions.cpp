#include "editor/engine/physics/collision_regions.h"

#include "editor/engine/level/warp.h"

namespace limen::physics {
namespace {

constexpr std::size_t kMaxWindows = 32;
/// A cone's apex keeps this share of the portal's height from the plane, where the cone would have no sides.
constexpr double kLeastApexShare = 1e-5;

bool liesBehind(const Plane& plane, const std::vector<glm::dvec3>& points, double margin) {
  return std::ranges::all_of(points, [&](const glm::dvec3& point) { return plane.distanceTo(point) <= margin; });
}

bool reachesPast(const SweptBounds& reach, const Plane& plane) { return reach.extent(plane.normal) > plane.offset; }

/// It gets only the sides that the reach touches, so in the middle of an opening it is one plane.
Cone coneOf(const PortalSide& gate, const SweptBounds& reach) {
  const double lift = std::max(0.0, kLeastApexShare * gate.portal->size.y - gate.plane.distanceTo(reach.centre));
  const glm::dvec3 apex = reach.centre + gate.plane.normal * lift;
  const std::vector<glm::dvec3>& corners = gate.opening.corners;
  Cone cone{gate.plane};
  for (std::size_t edge = 0; edge < corners.size(); ++edge) {
    if (!reachesPast(reach, gate.side(edge))) continue;
    const glm::dvec3 along = corners[(edge + 1) % corners.size()] - corners[edge];
    cone.push_back(Plane::through(corners[edge], glm::normalize(glm::cross(along, apex - corners[edge]))));
  }
  return cone;
}

Cone carriedCone(Cone cone, const glm::dmat4& warp) {
  for (Plane& plane : cone) plane = transformed(plane, warp);
  return cone;
}

bool showsIn(const CollisionRegion& window, const PortalSide& gate) {
  if (!gate.faces(window.reach.centre) || !gate.isWithin(window.reach)) return false;
  return std::ranges::none_of(
      window.within, [&](const Plane& plane) { return liesBehind(plane.flipped(), gate.opening.corners, kEpsilon); });
}

bool mayHide(const PortalSide& nearer, const PortalSide& farther) {
  return !liesBehind(farther.plane, nearer.opening.corners, kEpsilon) &&
         !liesBehind(nearer.plane.flipped(), farther.opening.corners, kEpsilon);
}

CollisionRegion windowThrough(const CollisionRegion& parent, std::size_t parentIndex,
                              const CollisionRegion::Opening& opening) {
  const PortalSide& gate = *opening.gate;
  CollisionRegion window{gate.beyond, &gate, parentIndex, gate.warp * parent.warp, parent.unwarp * gate.unwarp};
  window.reach = carried(parent.reach, gate.warp);
  Cone within = opening.cone;
  within.insert(within.end(), parent.within.begin(), parent.within.end());
  window.within = carriedCone(std::move(within), gate.warp);
  for (const Cone& cone : parent.hidden) window.hidden.push_back(carriedCone(cone, gate.warp));
  for (const CollisionRegion::Opening& other : parent.openings) {
    if (other.cone.empty() || !mayHide(*other.gate, gate)) continue;
    window.hidden.push_back(carriedCone(other.cone, gate.warp));
  }
  return window;
}

/// Whether a portal at this point of this plane lies on the hull, or is sunk a little into it.
bool carriesPortal(const ConvexShape& hull, const glm::dvec3& centre, const glm::dvec3& front) {
  return !hull.isRound() && std::ranges::any_of(hull.solid.faces, [&](const Polygon& face) {
    return glm::dot(face.plane.normal, front) > 0.9999 &&
           std::abs(face.plane.distanceTo(centre)) <= kFlushTolerance + kEpsilon;
  });
}

/// A hull that is being cut, and is copied only once a cut reaches it.
class Cutting {
 public:
  explicit Cutting(const ConvexShape& hull) : hull_(hull) {}

  bool isWhole() const { return whole_; }
  std::vector<Solid>& pieces() { return pieces_; }

  void keepBehind(const Plane& plane) {
    if (whole_ && hull_.extent(plane.normal) <= plane.offset + kEpsilon) return;
    if (whole_ && liesOutside(plane)) whole_ = false;
    takeApart();
    for (Solid& piece : pieces_) piece = clipped(piece, plane);
    std::erase_if(pieces_, [](const Solid& piece) { return piece.faces.empty(); });
  }

  void remove(const Cone& cone) {
    if (whole_ && std::ranges::any_of(cone, [&](const Plane& plane) { return liesOutside(plane); })) return;
    takeApart();
    std::vector<Solid> left;
    for (Solid& inside : pieces_) {
      for (const Plane& plane : cone) {
        Solid outside = clipped(inside, plane.flipped());
        if (outside.faces.empty()) continue;
        left.push_back(std::move(outside));
        inside = clipped(inside, plane);
      }
    }
    pieces_ = std::move(left);
  }

 private:
  bool liesOutside(const Plane& plane) const { return -hull_.extent(-plane.normal) >= plane.offset - kEpsilon; }
  void takeApart() {
    if (std::exchange(whole_, false)) pieces_.push_back(hull_.solid);
  }

  const ConvexShape& hull_;
  bool whole_ = true;
  std::vector<Solid> pieces_;
};

}  // namespace

std::vector<CollisionRegion> regionsOf(const TravellerTransform& where, const SweptBounds& reach) {
  std::vector<CollisionRegion> windows{{.site = where.site, .reach = reach}};
  const std::vector<const PortalSide*> felt = where.feltGates();
  for (std::size_t index = 0; index < windows.size(); ++index) {
    CollisionRegion& window = windows[index];
    const double factor = scaleOf(window.warp);
    for (const PortalSide* gate : index == 0 ? felt : window.site->gates) {
      if (!showsIn(window, *gate)) continue;
      window.openings.push_back({gate, where.canPass(*gate, factor) ? coneOf(*gate, window.reach) : Cone()});
    }
    std::vector<CollisionRegion> beyond;
    for (const CollisionRegion::Opening& opening : window.openings) {
      if (opening.cone.empty() || windows.size() + beyond.size() >= kMaxWindows) continue;
      beyond.push_back(windowThrough(window, index, opening));
    }
    std::ranges::move(beyond, std::back_inserter(windows));
  }
  return windows;
}

StaticColliders::StaticColliders(const CollisionWorld& stage, const std::vector<CollisionRegion>& windows) {
  for (const CollisionRegion& window : windows) {
    for (const ConvexShape* hull : stage.hullsIn(*window.site, window.reach.bounds())) add(*hull, window, nullptr);
    for (const auto& [gate, cone] : window.openings) {
      if (cone.empty()) {
        add(gate->panel(), window, gate);
        continue;
      }
      for (std::size_t edge = 0; edge < gate->opening.corners.size(); ++edge) {
        if (reachesPast(window.reach, gate->side(edge))) add(gate->rim(edge), window, gate);
      }
    }
  }
}

void StaticColliders::add(const ConvexShape& hull, const CollisionRegion& window, const PortalSide* owner) {
  if (!hull.bounds.overlaps(window.reach.bounds())) return;
  if (const PortalSide* gate = window.gate) {
    if (carriesPortal(hull, transformPoint(gate->warp, gate->portal->position), gate->exit.normal)) return;
  }
  // What a portal is sunk into is shaved back to it, which would leave nothing of a sheet. So that is moved back.
  for (const auto& [gate, cone] : window.openings) {
    if (!hull.isSheet || cone.empty() || !carriesPortal(hull, gate->portal->position, gate->plane.normal)) continue;
    const double proud = hull.extent(gate->plane.normal) - gate->plane.offset;
    if (proud <= kEpsilon) continue;
    ConvexShape& moved = made_.emplace_back(hull);
    carry(moved, poseOf(gate->plane.normal * -proud, {}));
    moved.isSheet = false;
    add(moved, window, owner);
    return;
  }
  Cutting cutting(hull);
  for (const Plane& plane : window.within) cutting.keepBehind(plane);
  for (const Cone& cone : window.hidden) cutting.remove(cone);
  for (const auto& [gate, cone] : window.openings) {
    if (cone.empty() || gate == owner) continue;
    if (carriesPortal(hull, gate->portal->position, gate->plane.normal)) cutting.keepBehind(gate->plane);
    cutting.remove(cone);
  }

  if (cutting.isWhole() && !window.gate) {
    hulls_.push_back(&hull);
    return;
  }
  const auto keep = [&](ConvexShape piece) {
    if (!piece.bounds.overlaps(window.reach.bounds())) return;
    if (window.gate) carry(piece, window.unwarp);
    hulls_.push_back(&made_.emplace_back(std::move(piece)));
  };
  if (cutting.isWhole()) keep(hull);
  for (Solid& piece : cutting.pieces()) keep(hullOf(std::move(piece)));
}

}  // namespace limen::physics
