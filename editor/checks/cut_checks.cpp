// Checks for doorways that are blocked or lead to the void, and for cuts that remove nothing or a whole object.
#include "editor/checks/checks.h"
#include "editor/edits/brushes/texture_lock.h"
#include "editor/edits/transform/cut_targets.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/geometry/bounding_box.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/geometry/solid_intervals.h"
#include "editor/engine/level/rules/rule_analysis.h"
#include "editor/engine/level/warp.h"

namespace limen::checks {
namespace {

/// A cut that goes right through a wall, is large enough for the player, and has a floor on one side at least.
class Doorway {
 public:
  /// `axis` is the cut's own X or Z.
  Doorway(const Geometry& geometry, const std::set<Id>& changeable, const Object& cut, int axis)
      : geometry_(geometry), changeable_(changeable), original_(cut), axis_(axis) {}

  bool exists() const {
    const bool isUpright = glm::dot(rotationMatrix(cut_.rotation)[1], up_) > 0.999;
    const bool fitsPlayer = width() >= 2 * player_.radius && cut_.size().y >= player_.crouchHeight;
    return isUpright && fitsPlayer && (hasFloorAtSill(1) || hasFloorAtSill(-1)) && piercesWall() && !holdsPortal();
  }

  /// The obstacle in the doorway. Empty if there is a free path anywhere across its width.
  std::optional<SolidInterval> blocker() const {
    std::optional<SolidInterval> found;
    for (const double fraction : {0.0, -0.5, 0.5, -1.0, 1.0}) {
      const glm::dvec3 base = sill_ + across_ * (fraction * (width() / 2 - player_.radius));
      const std::optional<SolidInterval> interval = blockerAbove(base);
      if (!interval) return {};
      if (!found) found = interval;
    }
    return found;
  }

  bool opensOnVoid() const { return hasVoidBelow(-1) || hasVoidBelow(1); }

  /// The cut, deepened to pass through the interval, and with the interval's objects added to its targets.
  Object extendedThrough(const SolidInterval& interval) const {
    const double from = std::min(-halfDepth(), interval.from);
    const double to = std::max(halfDepth(), interval.to);
    Object cut = original_;
    glm::dmat3 stretch(1);
    stretch[axis_][axis_] = (to - from) / cut_.size()[axis_];
    if (cut.isFreeShape()) transformLocally(cut, stretch);
    cut.edit().size = roundNoise(stretch * cut.size());
    cut.position =
        roundNoise(cut.position + cut_.position - asBoundingBox(cut).position + through_ * ((from + to) / 2));
    for (const Object* object : {interval.first, interval.last}) {
      if (cut.cutTargets() && std::ranges::count(*cut.cutTargets(), object->id) == 0)
        cut.edit().cutTargets->push_back(object->id);
    }
    return cut;
  }

 private:
  static constexpr double kUnlimitedRange = std::numeric_limits<double>::infinity();

  double width() const { return cut_.size()[2 - axis_]; }
  double halfDepth() const { return cut_.size()[axis_] / 2; }
  /// The point at sill height where the player stands just in front of or behind the opening.
  glm::dvec3 pointAtSide(double side) const { return sill_ + through_ * (side * (halfDepth() + player_.radius)); }

  bool hasVoidBelow(double side) const {
    const Ray down{pointAtSide(side), -up_};
    return solidIntervalsAlong(geometry_, cut_.space, down, -cut_.size().y / 2, kUnlimitedRange).empty();
  }

  bool hasFloorAtSill(double side) const {
    const double step = player_.stepHeight;
    return std::ranges::any_of(solidIntervalsAlong(geometry_, cut_.space, {pointAtSide(side), up_}, -step, step),
                               [&](const SolidInterval& interval) { return interval.to <= step; });
  }

  /// False for a niche, where the wall continues behind the cut.
  bool piercesWall() const {
    return std::ranges::any_of(geometry_.objectsIn(cut_.space, boundsOf(cut_)), [&](const Object* wall) {
      if (!cutApplies(cut_, *wall, false)) return false;
      const glm::dmat4 toWall = glm::inverse(poseOf(*wall));
      const std::vector<Solid> solids = solidsOf(*wall);
      const auto isSolidAt = [&](double distance) {
        const glm::dvec3 point = transformPoint(toWall, cut_.position + through_ * distance);
        return std::ranges::any_of(solids, [&](const Solid& solid) { return contains(solid, point); });
      };
      const auto isSolidInside = [&](double part) { return isSolidAt(part * (halfDepth() - 2 * kFlushTolerance)); };
      return !isSolidAt(-halfDepth() - 2 * kFlushTolerance) && !isSolidAt(halfDepth() + 2 * kFlushTolerance) &&
             std::ranges::any_of(std::array{-1.0, -0.5, 0.0, 0.5, 1.0}, isSolidInside);
    });
  }

  /// A doorway with a portal in it leads wherever the portal does.
  bool holdsPortal() const {
    const Aabb near = boundsOf(cut_).grown(player_.radius);
    return std::ranges::any_of(geometry_.portalsOf(cut_.space, [&](const Aabb& box) { return box.overlaps(near); }),
                               [&](const Portal* portal) { return near.contains(portal->position); });
  }

  std::optional<SolidInterval> blockerAbove(const glm::dvec3& base) const {
    const double range = halfDepth() + 2 * player_.radius;
    for (const double height : {0.9 * player_.crouchHeight, (player_.stepHeight + player_.crouchHeight) / 2}) {
      for (const SolidInterval& interval :
           solidIntervalsAlong(geometry_, cut_.space, {base + up_ * height, through_}, -range, range)) {
        // The curved part of an arch belongs to the opening, and is no obstacle.
        const bool isOwnEdge = interval.from >= -halfDepth() - kFlushTolerance &&
                               interval.to <= halfDepth() + kFlushTolerance && cutApplies(cut_, *interval.first, false);
        const bool isClimbed = interval.first->shape() == Shape::stairs || interval.first->shape() == Shape::ramp;
        const bool opens = changeable_.contains(interval.first->id) && changeable_.contains(interval.last->id);
        if (!isOwnEdge && !isClimbed && !opens && !isGlass(geometry_.level(), *interval.first)) return interval;
      }
    }
    return {};
  }

  const Geometry& geometry_;
  const std::set<Id>& changeable_;  // such as a door that a rule opens
  const Object& original_;
  Object cut_ = asBoundingBox(original_);
  int axis_;
  const PlayerSettings& player_ = geometry_.level().settings.player;
  glm::dvec3 up_ = upOf(geometry_.level(), cut_.space);
  glm::dvec3 through_ = rotationMatrix(cut_.rotation)[axis_];
  glm::dvec3 across_ = glm::cross(up_, through_);
  glm::dvec3 sill_ = cut_.position - up_ * (cut_.size().y / 2);
};

Fix cutThroughFix(const Object& cut) {
  return {"Cut Through", [cut](Level& level) { level.objects.put(cut); }};
}

/// Removes the object from each cut's list. A cut without a list gets one that names its other targets.
Fix excludeFromCutsFix(const Geometry& geometry, const Object& object) {
  std::vector<Object> cuts;
  for (const Object* cut : geometry.cutsOf(object)) {
    std::vector<Id> targets;
    for (const Object* other : geometry.objectsIn(cut->space, boundsOf(*cut))) {
      if (std::ranges::count(geometry.cutsOf(*other), cut) > 0) targets.push_back(other->id);
    }
    cuts.emplace_back(*cut).edit().cutTargets = cut->cutTargets().value_or(targets);
    std::erase(*cuts.back().edit().cutTargets, object.id);
  }
  return {"Leave It Whole", [cuts](Level& level) {
            for (const Object& cut : cuts) level.objects.put(cut);
          }};
}

}  // namespace

void checkDoorways(const Reachability& reachability, Problems& problems) {
  const std::set<Id> changeable = changeableObjectsOf(reachability.level());
  reachability.level().objects.forEach([&](const Object& cut) {
    if (!cut.cut() || reachability.level().spaces.find(cut.space)->gravity == glm::dvec3(0)) return;
    for (const int axis : {2, 0}) {
      const Doorway doorway(reachability.geometry(), changeable, cut, axis);
      if (!doorway.exists()) continue;
      if (const std::optional<SolidInterval> solid = doorway.blocker()) {
        // An object that was placed inside the opening gets no fix: the user should move it.
        const bool isWall = canBeCut(*solid->first) && canBeCut(*solid->last) && !liesInside(*solid->first, cut);
        addWarning(problems, cut, "doorway-blocked", "is a doorway that " + inQuotes(solid->first->id) + " blocks",
                   isWall ? cutThroughFix(doorway.extendedThrough(*solid)) : Fix());
      } else if (doorway.opensOnVoid()) {
        addWarning(problems, cut, "doorway-to-void",
                   "is a doorway that opens on the void: there is no floor beyond it");
      }
      return;
    }
  });
}

void checkCutTargets(const Reachability& reachability, Problems& problems) {
  const Geometry& geometry = reachability.geometry();
  reachability.level().objects.forEach([&](const Object& object) {
    for (const Id& id : object.cut() ? object.cutTargets().value_or(std::vector<Id>()) : std::vector<Id>()) {
      const Object* target = reachability.level().objects.find(id);
      if (!target || canBeCut(*target)) continue;
      addWarning(problems, object, "cannot-be-cut",
                 "names " + inQuotes(id) + " in 'only', but spheres, models, effects and cuts cannot be cut");
    }
    if (object.cut() && object.cutTargets() && object.cutTargets()->empty()) {
      Object cut = object;
      assignCutTargets(reachability.level(), cut);
      if (!cut.cutTargets()->empty())
        addWarning(problems, object, "unused-cut",
                   "cuts nothing, though it overlaps " + inQuotes(cut.cutTargets()->front()), cutThroughFix(cut));
    }
    const std::vector<const Object*> cuts = geometry.cutsOf(object);
    if (cuts.empty()) return;
    Aabb cutBounds;
    for (const Object* cut : cuts) cutBounds.include(boundsOf(*cut).grown(kFlushTolerance));
    // CSG is slow, so first skip objects that extend beyond the bounds of their cuts.
    const auto isInCutBounds = [&](const Solid& solid) {
      const Aabb box = boundsOf(transformed(solid, poseOf(object)));
      return cutBounds.contains(box.min) && cutBounds.contains(box.max);
    };
    if (!std::ranges::all_of(solidsOf(object), isInCutBounds) || !geometry.csgOf(object)->solids.empty()) return;
    addWarning(problems, object, "cut-away", "is wholly cut away by " + inQuotes(cuts.front()->id),
               excludeFromCutsFix(geometry, object));
  });
}

}  // namespace limen::checks
