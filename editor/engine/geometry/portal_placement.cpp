#include "editor/engine/geometry/portal_placement.h"

#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

/// How many nudges are tried each way. The furthest leaves the hit just outside the portal's rectangle.
constexpr int kNudges = 12;
constexpr double kFurthestNudge = 0.6;
/// What stands within this share of its height in front of a portal is in its way.
constexpr double kClearance = 0.04;

bool takesPortals(const Level& level, const Object& object, Face face, const PlacementOptions& fitting) {
  const Material* material = level.materials.find(object.materialOf(face));
  return material && material->takesPortals && !object.body && !object.cut && !fitting.unfit.contains(object.id);
}

Aabb flatBoundsOf(const Polygon& polygon) {
  Aabb bounds;
  for (const glm::dvec3& corner : polygon.corners) bounds.include({corner.x, corner.y, 0});
  return bounds;
}

/// What lies around a hit, in a frame whose XY plane is the surface.
class Wall {
 public:
  Wall(const Geometry& geometry, const Id& space, const glm::dmat4& frame, const PlacementOptions& fitting)
      : half_(fitting.size / 2.0),
        slab_{{-half_ * 2.5, 2 * kFlushTolerance}, {half_ * 2.5, kClearance * fitting.size.y}} {
    const glm::dmat4 inward = glm::inverse(frame);
    for (const Object* object : geometry.objectsIn(space, transformed(slab_.grown(4 * kFlushTolerance), frame))) {
      if (object->cut || object->body) continue;
      const glm::dmat4 pose = inward * poseOf(*object);
      const auto note = [&](const Polygon& face) {
        add(transformed(face, pose), takesPortals(geometry.level(), *object, face.face, fitting));
      };
      if (!modelOf(*object)) {
        std::ranges::for_each(geometry.csgOf(*object)->surface, note);
        continue;
      }
      for (const auto number :
           trianglesIn(*object, transformed(slab_.grown(4 * kFlushTolerance), glm::inverse(pose)))) {
        note(triangleOf(*object, number));
      }
    }
    for (const Portal* portal : geometry.portalsOf(space)) {
      if (portal->id == fitting.replaced) continue;
      Portal framed = *portal;
      framed.size += 2 * portal->frame;
      add(transformed(openingOf(framed), inward), false);
    }
  }

  bool fits(const glm::dvec2& centre) const {
    const Aabb box{{centre - half_ + 10 * kEpsilon, -1}, {centre + half_ - 10 * kEpsilon, 1}};
    const auto reachesIn = [&](const Polygon& polygon) { return !inside(polygon, box).corners.empty(); };
    if (std::ranges::any_of(obstacles_, reachesIn)) return false;
    std::vector<Polygon> bare{{{{0, 0, 1}, 0},
                               {{box.low.x, box.low.y, 0},
                                {box.high.x, box.low.y, 0},
                                {box.high.x, box.high.y, 0},
                                {box.low.x, box.high.y, 0}}}};
    for (const Polygon& support : supports_) {
      if (flatBoundsOf(support).overlaps(box)) cover(bare, support);
    }
    return std::ranges::all_of(bare, [&](const Polygon& part) { return areaOf(part) < 1e-5 * half_.x * half_.y; });
  }

 private:
  void add(Polygon face, bool takes) {
    const auto isOnWall = [](const glm::dvec3& corner) { return std::abs(corner.z) <= kFlushTolerance; };
    if (std::ranges::all_of(face.corners, isOnWall)) {
      if (!face.corners.empty() && face.plane.normal.z > 0) (takes ? supports_ : obstacles_).push_back(std::move(face));
      return;
    }
    face = clipped(clipped(face, {{0, 0, -1}, -slab_.low.z}), {{0, 0, 1}, slab_.high.z});
    if (!face.corners.empty()) obstacles_.push_back(std::move(face));
  }

  static Polygon inside(Polygon polygon, const Aabb& box) {
    if (!flatBoundsOf(polygon).overlaps(box)) return {};
    for (const glm::dvec3& axis : {glm::dvec3(1, 0, 0), glm::dvec3(0, 1, 0)}) {
      polygon = clipped(clipped(polygon, Plane::through(box.high, axis)), Plane::through(box.low, -axis));
    }
    return polygon;
  }

  static void cover(std::vector<Polygon>& bare, const Polygon& support) {
    std::vector<Polygon> left;
    for (Polygon& part : bare) {
      for (std::size_t index = 0; index < support.corners.size() && !part.corners.empty(); ++index) {
        const glm::dvec3 along = support.corners[(index + 1) % support.corners.size()] - support.corners[index];
        if (glm::length(along) < kEpsilon) continue;
        const Plane edge = Plane::through(support.corners[index], glm::normalize(glm::dvec3(along.y, -along.x, 0)));
        if (Polygon beside = clipped(part, edge.flipped()); !beside.corners.empty()) left.push_back(std::move(beside));
        part = clipped(part, edge);
      }
    }
    bare = std::move(left);
  }

  glm::dvec2 half_;
  Aabb slab_;
  std::vector<Polygon> supports_;
  std::vector<Polygon> obstacles_;
};

std::optional<glm::dvec2> nudgeOn(const Wall& wall, const glm::dvec2& size) {
  std::vector<glm::dvec2> nudges;
  for (int y = -kNudges; y <= kNudges; ++y) {
    for (int x = -kNudges; x <= kNudges; ++x) nudges.push_back(glm::dvec2(x, y) * size * (kFurthestNudge / kNudges));
  }
  std::ranges::stable_sort(nudges, {}, [](const glm::dvec2& nudge) { return glm::dot(nudge, nudge); });
  const auto first = std::ranges::find_if(nudges, [&](const glm::dvec2& nudge) { return wall.fits(nudge); });
  if (first == nudges.end()) return {};
  // Back toward the hit, until it touches what pushed it away.
  glm::dvec2 nudge = *first;
  for (int axis = 0; axis < 2; ++axis) {
    glm::dvec2 step(0);
    step[axis] = nudge[axis] / 2;
    for (int round = 0; round < 16 && step[axis] != 0; ++round, step /= 2.0) {
      if (wall.fits(nudge - step)) nudge -= step;
    }
  }
  return nudge;
}

}  // namespace

Result<glm::dmat4> fitPortal(const Geometry& geometry, const RayHit& hit, const PlacementOptions& fitting) {
  const Object* object = hit.thing.kind == Kind::object ? geometry.level().objects.find(hit.thing.key) : nullptr;
  if (!object || !takesPortals(geometry.level(), *object, hit.face, fitting)) {
    return fail("That surface takes no portal");
  }
  // As it is aimed, and failing that, squared to the object.
  const glm::dvec3 aimed = fitting.up - hit.normal * glm::dot(fitting.up, hit.normal);
  const glm::dmat3 axes = rotationMatrix(object->rotation);
  std::vector<glm::dvec3> ups{axes[0], axes[1], axes[2], -axes[0], -axes[1], -axes[2]};
  std::ranges::stable_sort(ups, std::greater(), [&](const glm::dvec3& axis) { return glm::dot(axis, aimed); });
  for (const glm::dvec3& up : {aimed, ups[0]}) {
    const glm::dvec3 right = glm::cross(up, hit.normal);
    if (glm::length(right) < 1e-6) continue;
    glm::dmat4 frame(glm::dmat3(glm::normalize(right), glm::cross(hit.normal, glm::normalize(right)), hit.normal));
    frame[3] = glm::dvec4(hit.point, 1);
    if (const auto nudge = nudgeOn(Wall(geometry, hit.passage.space, frame, fitting), fitting.size)) {
      return frame * poseOf({*nudge, 0}, {});
    }
  }
  return fail("A portal does not fit there");
}

}  // namespace limen::inline geometry
