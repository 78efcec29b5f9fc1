#include "editor/tools/unfolded_plan.h"

#include <ranges>

#include "editor/checks/analysis/reachability.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {
namespace {

using Role = UnfoldedPlan::Role;

constexpr std::size_t kMaxPlanRegions = 40;
/// The limit for the viewer's region, and for all other regions together. The largest objects are kept.
constexpr std::size_t kMaxObjects = 1500;
constexpr std::size_t kMaxFloors = 16;
/// How far a region extends from its entrance, in player heights.
constexpr double kRegionRadius = 40;

/// The convex hull of the points projected onto Y = 0 (Andrew's monotone chain).
Polygon topViewHullOf(std::vector<glm::dvec3> points) {
  for (glm::dvec3& point : points) point.y = 0;
  std::ranges::sort(points, {}, [](const auto& point) { return std::pair(std::round(point.x / kEpsilon), point.z); });
  Polygon polygon;
  std::vector<glm::dvec3>& hull = polygon.vertices;
  for (int half = 0; half < 2 && !points.empty(); ++half) {
    const std::size_t start = hull.size();
    for (const glm::dvec3& point : points) {
      while (hull.size() >= start + 2 && glm::cross(hull.back() - hull[hull.size() - 2], point - hull.back()).y < 1e-12)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return polygon;
}

Polygon intersectOutlines(Polygon one, const Polygon& other) {
  for (std::size_t index = 0; index < other.vertices.size(); ++index) {
    const glm::dvec3 side = other.vertices[(index + 1) % other.vertices.size()] - other.vertices[index];
    one = clipped(one, Plane::through(other.vertices[index], glm::normalize(glm::cross(side, other.plane.normal))));
  }
  return one;
}

/// Rooms, arches and stairs are treated as solid boxes, which look the same from above and are cheaper.
std::vector<glm::dvec3> outerVerticesOf(Object object, const glm::dmat4& matrix, bool withWalls) {
  if (object.shape() == Shape::room && withWalls) object.edit().size += 2 * object.thickness();
  if (object.shape() == Shape::sphere || object.shape() == Shape::cylinder) {
    const bool isBall = object.shape() == Shape::sphere;
    std::vector<glm::dvec3> vertices;
    for (const glm::dvec2& point :
         ellipseOutline({object.size().x, object.size().z}, isBall ? 24 : std::min(object.sides(), 32))) {
      for (const double end : {-0.5, 0.5}) {
        const glm::dvec3 local(point.x, end * object.size().y, point.y);
        vertices.push_back(isBall ? glm::dvec3(matrix[3]) + local * scaleOf(matrix) : transformPoint(matrix, local));
      }
    }
    return vertices;
  }
  if (object.hasCorners()) {
    std::vector<glm::dvec3> vertices;
    for (const Solid& solid : solidsOf(object))
      std::ranges::copy(verticesOf(transformed(solid, matrix)), std::back_inserter(vertices));
    return vertices;
  }
  if (object.shape() != Shape::mesh && object.shape() != Shape::brush) object.edit().shape = Shape::box;
  return verticesOf(transformed(solidsOf(object).front(), matrix));
}

class Unfolder {
 public:
  Unfolder(const Geometry& geometry, const UnfoldOptions& options) : geometry_(geometry), options_(options) {}

  UnfoldedPlan build() && {
    plan_.regions.push_back({{options_.space}, glm::dmat4(glm::transpose(options_.viewerAxes)), options_.eye});
    regionBounds_.push_back(regionBoundsOf(plan_.regions[0]));
    for (current_ = 0; current_ < plan_.regions.size(); ++current_) addPortals();
    for (current_ = 0; current_ < plan_.regions.size(); ++current_) {
      addObjects();
      addLightsAndSpawn();
    }
    addOverlaps();
    const auto layerOf = [](const UnfoldedPlan::Footprint& piece) {
      return std::tuple(piece.role, piece.role == Role::ground ? -areaOf(piece.outline) : 0, ~piece.region,
                        -areaOf(piece.outline));
    };
    std::ranges::stable_sort(plan_.pieces, {}, layerOf);
    return std::move(plan_);
  }

 private:
  /// An area with standing room, and its range of heights.
  struct Floor {
    std::size_t region = 0;
    Polygon outline;
    glm::dvec2 heights{0};
  };

  const UnfoldedPlan::Region& region() const { return plan_.regions[current_]; }
  bool isShown(const Ref& ref, const SpaceEntry& entry) const {
    return !options_.shouldSkip || !options_.shouldSkip(ref, entry);
  }

  /// Grows from the entrance over all touching objects, so that separate rooms of one space become separate regions.
  Aabb regionBoundsOf(const UnfoldedPlan::Region& source) const {
    const double height = playerHeight_ / scaleOf(source.toPlan);
    const Aabb start{source.entrance, source.entrance};
    Aabb limit = start.grown(kRegionRadius * height);
    const Id& space = source.path.space;
    Aabb box = start.grown(height / 10);
    const Ray down{source.entrance, glm::normalize(transformVector(glm::inverse(source.toPlan), {0, -1, 0}))};
    if (const auto floor = raycast(geometry_, space, down, {options_.shouldSkip, false}).hit) {
      box.include(floor->point);
    } else if (geometry_.objectsIn(space, box).empty()) {
      return limit;
    }
    for (int pass = 0; pass < 24; ++pass) {
      Aabb grown = box;
      for (const Object* object : geometry_.objectsIn(space, box.grown(height / 50))) grown.include(boundsOf(*object));
      grown = {glm::max(grown.min, glm::min(limit.min, box.min)), glm::min(grown.max, glm::max(limit.max, box.max))};
      if (std::exchange(box, grown).size() == grown.size()) break;
    }
    return box.grown(height / 50);
  }

  void add(const Ref& ref, Role role, const std::vector<glm::dvec3>& vertices, Color color) {
    plan_.pieces.push_back({ref, current_, role, topViewHullOf(vertices), {}, color});
  }

  /// A portal too small to pass is unfolded only if no passable one leads to the same space.
  void addPortals() {
    const checks::Arrival viewer{options_.scale / scaleOf(region().toPlan),
                                 glm::inverse(rotationOf(region().toPlan))[1]};
    std::vector<const Portal*> smallPortals;
    std::set<Id> behindDoors;
    for (const Portal* portal : geometry_.portalsOf(region().path.space)) {
      const bool isInRegion = regionBounds_[current_].grown(portal->size.y / 2).contains(portal->position);
      if (!isInRegion || !isShown(refOf(*portal), *portal)) continue;
      add(refOf(*portal), Role::portal, transformed(openingOf(*portal), region().toPlan).vertices, portal->color);
      const Portal* exit = geometry_.effectiveExitOf(*portal);
      if (!exit || std::ssize(region().path.portals) >= options_.depth) continue;
      if (checks::requiredScaleOf(level_.settings.player, *portal, viewer) > 1) {
        smallPortals.push_back(portal);
      } else {
        behindDoors.insert(exit->space);
        addRegionBeyond(*portal, *exit);
      }
    }
    for (const Portal* portal : smallPortals) {
      const Portal& exit = *geometry_.effectiveExitOf(*portal);
      if (!behindDoors.contains(exit.space)) addRegionBeyond(*portal, exit);
    }
  }

  /// Skips a region that the plan already has with the same transform, as behind a second small portal or on the way
  /// back.
  void addRegionBeyond(const Portal& entrance, const Portal& exit) {
    UnfoldedPlan::Region beyond{region().path, {}, exit.position + frontOf(exit) * (exit.size.y / 10)};
    beyond.path.enter(entrance, exit);
    beyond.toPlan = plan_.regions[0].toPlan * glm::inverse(beyond.path.warp);
    for (std::size_t index = 0; index < plan_.regions.size(); ++index) {
      const UnfoldedPlan::Region& known = plan_.regions[index];
      const auto mapsAlike = [&](const glm::dvec3& offset) {
        const glm::dvec3 point = beyond.entrance + offset * exit.size.y;
        return glm::distance(transformPoint(known.toPlan, point), transformPoint(beyond.toPlan, point)) <
               playerHeight_ / 100;
      };
      if (known.path.space == exit.space && regionBounds_[index].contains(beyond.entrance) && mapsAlike({1, 0, 0}) &&
          mapsAlike({0, 1, 0}) && mapsAlike({0, 0, 1})) {
        return;
      }
    }
    plan_.isTruncated = plan_.regions.size() == kMaxPlanRegions;
    if (plan_.isTruncated) return;
    regionBounds_.push_back(regionBoundsOf(beyond));
    plan_.regions.push_back(std::move(beyond));
  }

  void addObjects() {
    std::vector<const Object*> objects = geometry_.objectsIn(region().path.space, regionBounds_[current_]);
    std::erase_if(objects, [&](const Object* object) { return !isShown(refOf(*object), *object); });
    std::ranges::stable_sort(objects, std::greater(),
                             [](const Object* object) { return glm::length(localBoundsOf(*object).size()); });
    const double eyeHeight = transformPoint(region().toPlan, region().entrance).y;
    const std::size_t firstFloor = floors_.size();
    for (const Object* object :
         objects | std::views::take(kMaxObjects / (current_ == 0 ? 1 : plan_.regions.size() - 1))) {
      const glm::dmat4 matrix = region().toPlan * poseOf(*object);
      const Aabb box = transformed(localBoundsOf(*object), matrix);
      const bool isRoom = object->isRoom();
      const bool isWide = std::min(box.size().x, box.size().z) > playerHeight_;
      const bool isUnderfoot = (object->shape() == Shape::mesh ? box.min.y : box.max.y) < eyeHeight - playerHeight_ / 3;
      const Role role = object->cut()                               ? Role::cut
                        : isRoom                                    ? Role::room
                        : isWide && isUnderfoot                     ? Role::ground
                        : box.min.y > eyeHeight + playerHeight_ / 2 ? Role::overhead
                                                                    : Role::solid;
      const Material* material = level_.materials.find(object->materialOf(isRoom ? Face::bottom : Face::top));
      add(refOf(*object), role, outerVerticesOf(*object, matrix, true),
          material ? material->color : kDefaultMaterialColor);
      UnfoldedPlan::Footprint& piece = plan_.pieces.back();
      if (role == Role::room) piece.interior = topViewHullOf(outerVerticesOf(*object, matrix, false));
      const auto containsBox = [&](const Floor& floor) {
        return box.centre().y > floor.heights.x - playerHeight_ / 20 && box.max.y < floor.heights.y &&
               projectsInside(floor.outline, box.centre());
      };
      const auto regionFloors = std::span(floors_).subspan(firstFloor);
      if (regionFloors.size() == kMaxFloors || (role == Role::ground && std::ranges::any_of(regionFloors, containsBox)))
        continue;
      const double walls = object->thickness() * scaleOf(matrix);
      if (role == Role::room) floors_.push_back({current_, piece.interior, {box.min.y + walls, box.max.y - walls}});
      if (role == Role::ground)
        floors_.push_back({current_, piece.outline, {std::min(box.max.y, eyeHeight), box.max.y + playerHeight_}});
    }
  }

  void addLightsAndSpawn() {
    const auto addMarker = [&](const Ref& ref, const Id& space, const glm::dvec3& position, Color color) {
      if (space != region().path.space || !regionBounds_[current_].contains(position)) return;
      const glm::dvec3 planPoint = transformPoint(region().toPlan, position) * glm::dvec3(1, 0, 1);
      plan_.pieces.push_back({ref, current_, Role::marker, {{}, {planPoint}}, {}, color});
    };
    level_.lights.forEach([&](const Light& light) {
      if (light.space == region().path.space && isShown(refOf(light), light))
        addMarker(refOf(light), light.space, light.position, light.color);
    });
    if (level_.settings.spawn)
      addMarker(spawnRef(), spawnOf(level_).space, spawnOf(level_).position, {0x73, 0xff, 0x8c});
  }

  void addOverlaps() {
    for (const Floor& one : floors_) {
      for (const Floor& other : floors_) {
        if (other.region >= one.region) break;
        if (std::min(one.heights.y, other.heights.y) - std::max(one.heights.x, other.heights.x) < playerHeight_ / 20)
          continue;
        Polygon common = intersectOutlines(one.outline, other.outline);
        if (common.vertices.size() < 3 || areaOf(common) < playerHeight_ * playerHeight_ / 100) continue;
        plan_.overlaps.push_back({{other.region, one.region}, std::move(common)});
      }
    }
  }

  const Geometry& geometry_;
  const Level& level_ = geometry_.level();
  const UnfoldOptions& options_;
  double playerHeight_ = level_.settings.player.height * options_.scale;
  UnfoldedPlan plan_;
  std::vector<Aabb> regionBounds_;  // of each region, in its own space
  std::vector<Floor> floors_;
  std::size_t current_ = 0;  // the region being filled
};

double distanceToOutline(const Polygon& outline, const glm::dvec3& point) {
  double nearest = std::numeric_limits<double>::infinity();
  for (std::size_t index = 0; index < outline.vertices.size(); ++index) {
    const glm::dvec3& from = outline.vertices[index];
    const glm::dvec3 side = outline.vertices[(index + 1) % outline.vertices.size()] - from;
    const double along = std::clamp(glm::dot(point - from, side) / std::max(glm::dot(side, side), 1e-18), 0.0, 1.0);
    nearest = std::min(nearest, glm::distance(point, from + side * along));
  }
  return nearest;
}

}  // namespace

const UnfoldedPlan::Footprint* UnfoldedPlan::pieceAt(const glm::dvec2& point, double margin) const {
  const glm::dvec3 planPoint(point.x, 0, point.y);
  for (const Footprint& piece : std::views::reverse(pieces)) {
    const bool isFilled = piece.role != Role::overhead && piece.outline.vertices.size() > 2;
    if (isFilled && projectsInside(piece.outline, planPoint)) return &piece;
    const double reach = margin * (piece.role >= Role::portal ? 1 : 0.4);
    if (piece.role >= Role::cut && distanceToOutline(piece.outline, planPoint) < reach) return &piece;
  }
  return nullptr;
}

UnfoldedPlan unfold(const Geometry& geometry, const UnfoldOptions& options) {
  return geometry.level().spaces.contains(options.space) ? Unfolder(geometry, options).build() : UnfoldedPlan();
}

}  // namespace limen::tools
