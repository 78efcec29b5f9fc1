// Doorways that are blocked or open on the void, and objects that cuts leave nothing of.
#include "editor/checks/checks.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/geometry/solid_intervals.h"
#include "editor/engine/level/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

/// A cut that goes right through a wall, is large enough for the player, and has a floor on one side at least.
class Doorway {
 public:
  /// `axis` is the cut's own X or Z.
  Doorway(const Geometry& geometry, const std::set<Id>& changeable, const Object& cut, int axis)
      : geometry_(geometry),
        changeable_(changeable),
        cut_(cut),
        player_(geometry.level().settings.player),
        axis_(axis),
        up_(upOf(geometry.level(), cut.space)),
        through_(rotationMatrix(cut.rotation)[axis]),
        across_(glm::cross(up_, through_)),
        sill_(cut.position - up_ * (cut.size.y / 2)) {}

  bool exists() const {
    const bool isUpright = glm::dot(rotationMatrix(cut_.rotation)[1], up_) > 0.999;
    const bool fitsPlayer = width() >= 2 * player_.radius && cut_.size.y >= player_.crouchHeight;
    return isUpright && fitsPlayer && (hasFloorAtSill(1) || hasFloorAtSill(-1)) && piercesWall() && !holdsPortal();
  }

  /// What stands in the way, unless there is a free way through somewhere across the opening.
  std::optional<SolidInterval> blocker() const {
    std::optional<SolidInterval> found;
    for (const double share : {0.0, -0.5, 0.5, -1.0, 1.0}) {
      const glm::dvec3 foot = sill_ + across_ * (share * (width() / 2 - player_.radius));
      const std::optional<SolidInterval> span = blockerAbove(foot);
      if (!span) return {};
      if (!found) found = span;
    }
    return found;
  }

  bool opensOnVoid() const {
    return std::ranges::any_of(std::array{-1.0, 1.0}, [&](double side) {
      return spansAlong(geometry_, cut_.space, {beyond(side), -up_}, -cut_.size.y / 2, kEndlessRay).empty();
    });
  }

  /// The cut, made deep enough to go through the span too, and holing its objects.
  Object extendedThrough(const SolidInterval& span) const {
    const double from = std::min(-halfDepth(), span.from);
    const double to = std::max(halfDepth(), span.to);
    Object cut = cut_;
    cut.size[axis_] = tidy(to - from);
    cut.position = tidy(cut.position + through_ * ((from + to) / 2));
    for (const Object* object : {span.first, span.last}) {
      if (cut.only && std::ranges::count(*cut.only, object->id) == 0) cut.only->push_back(object->id);
    }
    return cut;
  }

 private:
  static constexpr double kEndlessRay = std::numeric_limits<double>::infinity();

  double width() const { return cut_.size[2 - axis_]; }
  double halfDepth() const { return cut_.size[axis_] / 2; }
  /// Level with the sill, where the player stands just before or behind the opening.
  glm::dvec3 beyond(double side) const { return sill_ + through_ * (side * (halfDepth() + player_.radius)); }

  bool hasFloorAtSill(double side) const {
    const double step = player_.stepHeight;
    return std::ranges::any_of(spansAlong(geometry_, cut_.space, {beyond(side), up_}, -step, step),
                               [&](const SolidInterval& span) { return span.to <= step; });
  }

  /// A niche does not: the wall goes on behind it.
  bool piercesWall() const {
    return std::ranges::any_of(geometry_.objectsIn(cut_.space, boundsOf(cut_)), [&](const Object* wall) {
      if (!cutApplies(cut_, *wall, false)) return false;
      const glm::dmat4 intoWall = glm::inverse(poseOf(*wall));
      const std::vector<Solid> solids = solidsOf(*wall);
      const auto isSolidAt = [&](double distance) {
        const glm::dvec3 point = transformPoint(intoWall, cut_.position + through_ * distance);
        return std::ranges::any_of(solids, [&](const Solid& solid) { return contains(solid, point); });
      };
      const auto isSolidInside = [&](double share) { return isSolidAt(share * (halfDepth() - 2 * kFlushTolerance)); };
      return !isSolidAt(-halfDepth() - 2 * kFlushTolerance) && !isSolidAt(halfDepth() + 2 * kFlushTolerance) &&
             std::ranges::any_of(std::array{-1.0, -0.5, 0.0, 0.5, 1.0}, isSolidInside);
    });
  }

  /// Then it leads wherever the portal does.
  bool holdsPortal() const {
    const Aabb near = boundsOf(cut_).grown(player_.radius);
    return std::ranges::any_of(geometry_.portalsOf(cut_.space, [&](const Aabb& box) { return box.overlaps(near); }),
                               [&](const Portal* portal) { return near.contains(portal->position); });
  }

  std::optional<SolidInterval> blockerAbove(const glm::dvec3& foot) const {
    const double reach = halfDepth() + 2 * player_.radius;
    for (const double height : {0.9 * player_.crouchHeight, (player_.stepHeight + player_.crouchHeight) / 2}) {
      for (const SolidInterval& span :
           spansAlong(geometry_, cut_.space, {foot + up_ * height, through_}, -reach, reach)) {
        // The curve of an arch is the cut's own edge.
        const bool isOwnJamb = span.from >= -halfDepth() - kFlushTolerance &&
                               span.to <= halfDepth() + kFlushTolerance && cutApplies(cut_, *span.first, false);
        const bool isClimbed = span.first->shape == Shape::stairs || span.first->shape == Shape::ramp;
        const bool opens = changeable_.contains(span.first->id) && changeable_.contains(span.last->id);
        if (!isOwnJamb && !isClimbed && !opens && !isGlass(geometry_.level(), *span.first)) return span;
      }
    }
    return {};
  }

  const Geometry& geometry_;
  const std::set<Id>& changeable_;  // such as a door that a rule opens
  const Object& cut_;
  const PlayerSettings& player_;
  int axis_;
  glm::dvec3 up_;
  glm::dvec3 through_;
  glm::dvec3 across_;
  glm::dvec3 sill_;
};

std::optional<Problem> problemOf(const Doorway& doorway, const Object& cut) {
  if (const std::optional<SolidInterval> span = doorway.blocker()) {
    // Something that was put into the opening is for the designer to move.
    const bool isWall = canBeCut(*span->first) && canBeCut(*span->last) && !liesInside(*span->first, cut);
    const Fix fix{"Cut Through",
                  [deeper = doorway.extendedThrough(*span)](Level& level) { level.objects.put(deeper); }};
    return warningOf(cut, "doorway-blocked", "is a doorway that " + inQuotes(span->first->id) + " blocks",
                     isWall ? fix : Fix());
  }
  if (!doorway.opensOnVoid()) return {};
  return warningOf(cut, "doorway-to-void", "is a doorway that opens on the void: there is no floor beyond it");
}

/// Takes the object out of each cut's list. A cut without a list gets one, of all else that it holes.
Fix leavingWhole(const Geometry& geometry, const Object& object) {
  std::vector<Object> cuts;
  for (const Object* cut : geometry.cutsOf(object)) {
    std::vector<Id> targets;
    for (const Object* other : geometry.objectsIn(cut->space, boundsOf(*cut))) {
      if (std::ranges::count(geometry.cutsOf(*other), cut) > 0) targets.push_back(other->id);
    }
    cuts.emplace_back(*cut).only = cut->only.value_or(targets);
    std::erase(*cuts.back().only, object.id);
  }
  return {"Leave It Whole", [cuts](Level& level) {
            for (const Object& cut : cuts) level.objects.put(cut);
          }};
}

}  // namespace

void checkDoorways(const Reachability& traffic, Problems& problems) {
  const std::set<Id> changeable = changeableObjectsOf(traffic.level());
  traffic.level().objects.forEach([&](const Object& cut) {
    if (!cut.cut || traffic.level().spaces.find(cut.space)->gravity == glm::dvec3(0)) return;
    for (const int axis : {2, 0}) {
      const Doorway doorway(traffic.geometry(), changeable, cut, axis);
      if (!doorway.exists()) continue;
      if (std::optional<Problem> problem = problemOf(doorway, cut)) problems.push_back(std::move(*problem));
      return;
    }
  });
}

void checkCutTargets(const Reachability& traffic, Problems& problems) {
  const Geometry& geometry = traffic.geometry();
  traffic.level().objects.forEach([&](const Object& object) {
    for (const Id& id : object.cut ? object.only.value_or(std::vector<Id>()) : std::vector<Id>()) {
      const Object* target = traffic.level().objects.find(id);
      if (!target || canBeCut(*target)) continue;
      problems.push_back(
          warningOf(object, "cannot-be-cut",
                    "names " + inQuotes(id) + " in 'only', but spheres, models, effects and cuts have no holes"));
    }
    if (object.cut && object.only && object.only->empty()) {
      Object cut = object;
      recordCutTargets(traffic.level(), cut);
      if (!cut.only->empty())
        problems.push_back(warningOf(object, "unused-cut",
                                     "holes nothing, though it overlaps " + inQuotes(cut.only->front()),
                                     {"Cut Through", [cut](Level& level) { level.objects.put(cut); }}));
    }
    const std::vector<const Object*> cuts = geometry.cutsOf(object);
    if (cuts.empty()) return;
    Aabb reach;
    for (const Object* cut : cuts) reach.include(boundsOf(*cut).grown(kFlushTolerance));
    // Carving is slow, and most objects plainly reach outside their cuts.
    const auto liesInReach = [&](const Solid& solid) {
      const Aabb box = boundsOf(transformed(solid, poseOf(object)));
      return reach.contains(box.low) && reach.contains(box.high);
    };
    if (!std::ranges::all_of(solidsOf(object), liesInReach) || !geometry.csgOf(object)->solids.empty()) return;
    problems.push_back(warningOf(object, "cut-away", "is wholly cut away by " + inQuotes(cuts.front()->id),
                                 leavingWhole(geometry, object)));
  });
}

}  // namespace limen::checks
