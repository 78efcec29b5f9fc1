#include "editor/engine/geometry/portal_placement.h"

#include "editor/engine/geometry/face_queries.h"
#include "editor/engine/geometry/face_styles.h"
#include "editor/engine/geometry/model_geometry.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {
namespace {

/// Grid steps tried in each direction. The largest offset, a fraction of the size, leaves the hit just outside.
constexpr int kSearchSteps = 12;
constexpr double kMaxSearchOffset = 0.6;
/// Geometry within this fraction of the portal's height in front of it is an obstacle.
constexpr double kClearance = 0.04;

bool takesPortals(const Level& level, const Object& object, const Polygon& face, const PlacementOptions& options) {
  const Material* material = level.materials.find(styleOf(object, face).material);
  return material && object.isSolid() && material->takesPortals && !object.body() && !object.cut() &&
         options.accepts(object);
}

Aabb flatBoundsOf(const Polygon& polygon) {
  Aabb bounds;
  for (const glm::dvec3& vertex : polygon.vertices) bounds.include({vertex.x, vertex.y, 0});
  return bounds;
}

/// The geometry around a hit, in coordinates whose XY plane is the surface that was hit.
class PlacementSurface {
 public:
  PlacementSurface(const Geometry& geometry, const Id& space, const glm::dmat4& frame, const PlacementOptions& options)
      : half_(options.size / 2.0),
        slab_{{-half_ * 2.5, 2 * kFlushTolerance}, {half_ * 2.5, kClearance * options.size.y}} {
    geometry.forEachCopyIn(space, transformed(slab_.grown(4 * kFlushTolerance), frame), [&](const glm::dvec3& offset) {
      addContents(geometry, space, translation(-offset) * frame, options);
    });
  }

  bool fits(const glm::dvec2& centre) const {
    const Aabb box{{centre - half_ + 10 * kEpsilon, -1}, {centre + half_ - 10 * kEpsilon, 1}};
    const auto intersects = [&](const Polygon& polygon) { return !clipToBox(polygon, box).vertices.empty(); };
    if (std::ranges::any_of(obstacles_, intersects)) return false;
    std::vector<Polygon> uncovered{
        {{{0, 0, 1}, 0},
         {{box.min.x, box.min.y, 0}, {box.max.x, box.min.y, 0}, {box.max.x, box.max.y, 0}, {box.min.x, box.max.y, 0}}}};
    for (const Polygon& support : supports_) {
      if (flatBoundsOf(support).overlaps(box)) subtractSupport(uncovered, support);
    }
    return std::ranges::all_of(uncovered, [&](const Polygon& part) { return areaOf(part) < 1e-5 * half_.x * half_.y; });
  }

 private:
  void addContents(const Geometry& geometry, const Id& space, const glm::dmat4& frame,
                   const PlacementOptions& options) {
    const glm::dmat4 toSurface = glm::inverse(frame);
    const Aabb region = slab_.grown(4 * kFlushTolerance);
    for (const Object* object : geometry.objectsIn(space, transformed(region, frame))) {
      if (object->cut() || object->body() || !object->isSolid()) continue;
      const glm::dmat4 pose = toSurface * poseOf(*object);
      const auto addFace = [&](const Polygon& face) {
        add(transformed(face, pose), takesPortals(geometry.level(), *object, face, options));
      };
      if (modelOf(*object)) {
        for (const auto index : trianglesIn(*object, transformed(region, glm::inverse(pose))))
          addFace(triangleOf(*object, index));
      } else {
        std::ranges::for_each(geometry.csgOf(*object)->surface, addFace);
      }
    }
    for (const Portal* portal : geometry.portalsOf(space)) {
      if (portal->id == options.replaced) continue;
      Portal framed = *portal;
      framed.size += 2 * portal->frame;
      add(transformed(openingOf(framed), toSurface), false);
    }
  }

  void add(Polygon face, bool isSupport) {
    const auto isOnSurface = [](const glm::dvec3& vertex) { return std::abs(vertex.z) <= kFlushTolerance; };
    if (std::ranges::all_of(face.vertices, isOnSurface)) {
      if (!face.vertices.empty() && face.plane.normal.z > 0)
        (isSupport ? supports_ : obstacles_).push_back(std::move(face));
      return;
    }
    face = clipped(clipped(face, {{0, 0, -1}, -slab_.min.z}), {{0, 0, 1}, slab_.max.z});
    if (!face.vertices.empty()) obstacles_.push_back(std::move(face));
  }

  static Polygon clipToBox(Polygon polygon, const Aabb& box) {
    if (!flatBoundsOf(polygon).overlaps(box)) return {};
    for (const glm::dvec3& axis : {glm::dvec3(1, 0, 0), glm::dvec3(0, 1, 0)}) {
      polygon = clipped(clipped(polygon, Plane::through(box.max, axis)), Plane::through(box.min, -axis));
    }
    return polygon;
  }

  static void subtractSupport(std::vector<Polygon>& uncovered, const Polygon& support) {
    for (Polygon& part : std::exchange(uncovered, {})) {
      for (std::size_t index = 0; index < support.vertices.size() && !part.vertices.empty(); ++index) {
        const glm::dvec3 along = support.vertices[(index + 1) % support.vertices.size()] - support.vertices[index];
        if (glm::length(along) < kEpsilon) continue;
        const Plane edge = Plane::through(support.vertices[index], glm::normalize(glm::dvec3(along.y, -along.x, 0)));
        if (Polygon outside = clipped(part, edge.flipped()); !outside.vertices.empty())
          uncovered.push_back(std::move(outside));
        part = clipped(part, edge);
      }
    }
  }

  glm::dvec2 half_;
  Aabb slab_;
  std::vector<Polygon> supports_;
  std::vector<Polygon> obstacles_;
};

std::optional<glm::dvec2> nearestFit(const PlacementSurface& surface, const glm::dvec2& size) {
  std::vector<glm::dvec2> offsets;
  for (int y = -kSearchSteps; y <= kSearchSteps; ++y) {
    for (int x = -kSearchSteps; x <= kSearchSteps; ++x)
      offsets.push_back(glm::dvec2(x, y) * size * (kMaxSearchOffset / kSearchSteps));
  }
  std::ranges::stable_sort(offsets, {}, [](const glm::dvec2& offset) { return glm::dot(offset, offset); });
  const auto first = std::ranges::find_if(offsets, [&](const glm::dvec2& offset) { return surface.fits(offset); });
  if (first == offsets.end()) return {};
  // Bisect back toward the hit, until the portal touches the obstacle.
  glm::dvec2 offset = *first;
  for (int axis = 0; axis < 2; ++axis) {
    glm::dvec2 step(0);
    step[axis] = offset[axis] / 2;
    for (int pass = 0; pass < 16 && step[axis] != 0; ++pass, step /= 2.0) {
      if (surface.fits(offset - step)) offset -= step;
    }
  }
  return offset;
}

}  // namespace

Result<glm::dmat4> fitPortal(const Geometry& geometry, const RayHit& hit, const PlacementOptions& options) {
  const Object* object = hit.entry.kind == Kind::object ? geometry.findObject(hit.entry.key) : nullptr;
  if (!object || !takesPortals(geometry.level(), *object, localFaceOf(*object, hit), options)) {
    return fail("That surface takes no portal");
  }
  // Try the aimed orientation first, then the nearest one that is aligned with the object's axes.
  const glm::dvec3 aimed = options.up - hit.normal * glm::dot(options.up, hit.normal);
  const glm::dmat3 axes = rotationMatrix(object->rotation);
  std::vector<glm::dvec3> ups{axes[0], axes[1], axes[2], -axes[0], -axes[1], -axes[2]};
  std::ranges::stable_sort(ups, std::greater(), [&](const glm::dvec3& axis) { return glm::dot(axis, aimed); });
  for (const glm::dvec3& up : {aimed, ups[0]}) {
    const glm::dvec3 right = glm::cross(up, hit.normal);
    if (glm::length(right) < 1e-6) continue;
    glm::dmat4 frame(glm::dmat3(glm::normalize(right), glm::cross(hit.normal, glm::normalize(right)), hit.normal));
    frame[3] = glm::dvec4(hit.point, 1);
    if (const auto offset = nearestFit(PlacementSurface(geometry, hit.path.space, frame, options), options.size)) {
      return frame * poseOf({*offset, 0}, {});
    }
  }
  return fail("A portal does not fit there");
}

}  // namespace limen::inline geometry
