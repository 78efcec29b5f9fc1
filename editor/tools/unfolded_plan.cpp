#include "editor/tools/unfolded_plan.h"

#include <ranges>

#include "editor/checks/analysis/reachability.h"
#include "editor/engine/geometry/portal_outline.h"
#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::tools {
namespace {

using Role = UnfoldedPlan::Role;

constexpr std::size_t kMaxSheets = 40;
/// The viewer's sheet may have this many objects, and those beyond it have as many between them. The largest are kept.
constexpr std::size_t kMaxObjects = 1500;
constexpr std::size_t kMaxFloors = 16;
/// In the viewer's heights: how far a sheet reaches from its entrance.
constexpr double kSheetReach = 40;

/// Their convex hull, seen from above.
Polygon shadowOf(std::vector<glm::dvec3> points) {
  for (glm::dvec3& point : points) point.y = 0;
  std::ranges::sort(points, {},
                    [](const glm::dvec3& point) { return std::pair(std::round(point.x / kEpsilon), point.z); });
  Polygon shadow;
  std::vector<glm::dvec3>& hull = shadow.corners;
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
  return shadow;
}

Polygon commonPartOf(Polygon one, const Polygon& other) {
  for (std::size_t index = 0; index < other.corners.size(); ++index) {
    const glm::dvec3 side = other.corners[(index + 1) % other.corners.size()] - other.corners[index];
    one = clipped(one, Plane::through(other.corners[index], glm::normalize(glm::cross(side, other.plane.normal))));
  }
  return one;
}

/// A room's without its hollow, and an arch's or stairs' as a block: they look the same from above, and cost less.
std::vector<glm::dvec3> outerCornersOf(Object object, const glm::dmat4& matrix, bool withWalls) {
  if (object.shape == Shape::room && withWalls) object.size += 2 * object.thickness;
  if (object.shape == Shape::sphere || object.shape == Shape::cylinder) {
    const bool isBall = object.shape == Shape::sphere;
    std::vector<glm::dvec3> corners;
    for (const glm::dvec2& point :
         ellipseOutline({object.size.x, object.size.z}, isBall ? 24 : std::min(object.sides, 32))) {
      for (const double end : {-0.5, 0.5}) {
        const glm::dvec3 local(point.x, end * object.size.y, point.y);
        corners.push_back(isBall ? glm::dvec3(matrix[3]) + local * scaleOf(matrix) : transformPoint(matrix, local));
      }
    }
    return corners;
  }
  if (object.shape != Shape::mesh) object.shape = Shape::box;
  return cornersOf(transformed(solidsOf(object).front(), matrix));
}

class Unfolder {
 public:
  Unfolder(const Geometry& geometry, const UnfoldOptions& options)
      : geometry_(geometry),
        level_(geometry.level()),
        options_(options),
        height_(level_.settings.player.height * options.scale) {}

  UnfoldedPlan run() && {
    plan_.sheets.push_back({{options_.space}, glm::dmat4(glm::transpose(options_.frame)), options_.eye});
    surroundings_.push_back(surroundingsOf(plan_.sheets[0]));
    for (sheet_ = 0; sheet_ < plan_.sheets.size(); ++sheet_) addPortals();
    for (sheet_ = 0; sheet_ < plan_.sheets.size(); ++sheet_) {
      addObjects();
      addMarks();
    }
    addOverlaps();
    const auto layerOf = [](const UnfoldedPlan::Piece& piece) {
      return std::tuple(piece.role, piece.role == Role::ground ? -areaOf(piece.outline) : 0, ~piece.sheet,
                        -areaOf(piece.outline));
    };
    std::ranges::stable_sort(plan_.pieces, {}, layerOf);
    return std::move(plan_);
  }

 private:
  /// Where there is room to stand, and between which heights.
  struct Floor {
    std::size_t sheet = 0;
    Polygon outline;
    glm::dvec2 heights{0};
  };

  const UnfoldedPlan::Region& sheet() const { return plan_.sheets[sheet_]; }
  bool shows(const Ref& ref, const SpaceEntry& member) const {
    return !options_.ignores || !options_.ignores(ref, member);
  }

  /// It grows from the entrance over all that touches, so that rooms which stand apart in one space are sheets apart.
  Aabb surroundingsOf(const UnfoldedPlan::Region& of) const {
    const double height = height_ / scaleOf(of.toPlan);
    const Aabb start{of.entrance, of.entrance};
    Aabb reach = start.grown(kSheetReach * height);
    const Id& space = of.passage.space;
    Aabb box = start.grown(height / 10);
    const Ray down{of.entrance, glm::normalize(transformVector(glm::inverse(of.toPlan), {0, -1, 0}))};
    if (const auto floor = raycast(geometry_, space, down, {options_.ignores, false}).hit) {
      box.include(floor->point);
    } else if (geometry_.objectsIn(space, box).empty()) {
      return reach;
    }
    for (int round = 0; round < 24; ++round) {
      Aabb grown = box;
      for (const Object* object : geometry_.objectsIn(space, box.grown(height / 50))) grown.include(boundsOf(*object));
      grown = {glm::max(grown.low, glm::min(reach.low, box.low)), glm::min(grown.high, glm::max(reach.high, box.high))};
      if (std::exchange(box, grown).size() == grown.size()) break;
    }
    return box.grown(height / 50);
  }

  void add(const Ref& thing, Role role, const std::vector<glm::dvec3>& corners, Color color) {
    plan_.pieces.push_back({thing, sheet_, role, shadowOf(corners), {}, color});
  }

  /// A window is unfolded only where no door leads to the same space.
  void addPortals() {
    const checks::Arrival viewer{options_.scale / scaleOf(sheet().toPlan), glm::inverse(rotationOf(sheet().toPlan))[1]};
    std::vector<const Portal*> windows;
    std::set<Id> behindDoors;
    for (const Portal* portal : geometry_.portalsOf(sheet().passage.space)) {
      if (!surroundings_[sheet_].grown(portal->size.y / 2).contains(portal->position) ||
          !shows(refOf(*portal), *portal))
        continue;
      add(refOf(*portal), Role::portal, transformed(openingOf(*portal), sheet().toPlan).corners, portal->color);
      if (!geometry_.visibleExitOf(*portal) || std::ssize(sheet().passage.portals) >= options_.depth) continue;
      if (checks::shortfallOf(level_.settings.player, *portal, viewer) > 1) {
        windows.push_back(portal);
      } else {
        behindDoors.insert(geometry_.visibleExitOf(*portal)->space);
        addSheetBeyond(*portal, *geometry_.visibleExitOf(*portal));
      }
    }
    for (const Portal* window : windows) {
      if (!behindDoors.contains(geometry_.visibleExitOf(*window)->space))
        addSheetBeyond(*window, *geometry_.visibleExitOf(*window));
    }
  }

  /// Not where the same place already lies just so, as it does behind a second window, or back the way one came.
  void addSheetBeyond(const Portal& entry, const Portal& exit) {
    UnfoldedPlan::Region beyond{sheet().passage, {}, exit.position + frontOf(exit) * (exit.size.y / 10)};
    beyond.passage.enter(entry, exit);
    beyond.toPlan = plan_.sheets[0].toPlan * glm::inverse(beyond.passage.warp);
    for (std::size_t index = 0; index < plan_.sheets.size(); ++index) {
      const UnfoldedPlan::Region& known = plan_.sheets[index];
      const auto landsAlike = [&](const glm::dvec3& offset) {
        const glm::dvec3 point = beyond.entrance + offset * exit.size.y;
        return glm::distance(transformPoint(known.toPlan, point), transformPoint(beyond.toPlan, point)) < height_ / 100;
      };
      if (known.passage.space == exit.space && surroundings_[index].contains(beyond.entrance) &&
          landsAlike({1, 0, 0}) && landsAlike({0, 1, 0}) && landsAlike({0, 0, 1})) {
        return;
      }
    }
    plan_.isCutShort = plan_.sheets.size() == kMaxSheets;
    if (plan_.isCutShort) return;
    surroundings_.push_back(surroundingsOf(beyond));
    plan_.sheets.push_back(std::move(beyond));
  }

  void addObjects() {
    std::vector<const Object*> objects = geometry_.objectsIn(sheet().passage.space, surroundings_[sheet_]);
    std::erase_if(objects, [&](const Object* object) { return !shows(refOf(*object), *object); });
    std::ranges::stable_sort(objects, std::greater(),
                             [](const Object* object) { return glm::length(localBoundsOf(*object).size()); });
    const double eyeHeight = transformPoint(sheet().toPlan, sheet().entrance).y;
    const std::size_t firstFloor = floors_.size();
    for (const Object* object : objects | std::views::take(kMaxObjects / (sheet_ == 0 ? 1 : plan_.sheets.size() - 1))) {
      const glm::dmat4 matrix = sheet().toPlan * poseOf(*object);
      const Aabb box = transformed(localBoundsOf(*object), matrix);
      const bool isRoom = object->shape == Shape::room;
      const bool isWide = std::min(box.size().x, box.size().z) > height_;
      const bool isUnderfoot =
          object->shape == Shape::mesh ? box.low.y < eyeHeight - height_ / 3 : box.high.y < eyeHeight - height_ / 3;
      const Role role = object->cut                           ? Role::cut
                        : isRoom                              ? Role::room
                        : isWide && isUnderfoot               ? Role::ground
                        : box.low.y > eyeHeight + height_ / 2 ? Role::overhead
                                                              : Role::solid;
      const Material* material = level_.materials.find(object->materialOf(isRoom ? Face::bottom : Face::top));
      add(refOf(*object), role, outerCornersOf(*object, matrix, true), material ? material->color : kPlainColor);
      UnfoldedPlan::Piece& piece = plan_.pieces.back();
      if (role == Role::room) piece.hollow = shadowOf(outerCornersOf(*object, matrix, false));
      const auto holds = [&](const Floor& floor) {
        return box.centre().y > floor.heights.x - height_ / 20 && box.high.y < floor.heights.y &&
               covers(floor.outline, box.centre());
      };
      const auto own = std::span(floors_).subspan(firstFloor);
      if (own.size() == kMaxFloors || (role == Role::ground && std::ranges::any_of(own, holds))) continue;
      const double walls = object->thickness * scaleOf(matrix);
      if (role == Role::room) floors_.push_back({sheet_, piece.hollow, {box.low.y + walls, box.high.y - walls}});
      if (role == Role::ground)
        floors_.push_back({sheet_, piece.outline, {std::min(box.high.y, eyeHeight), box.high.y + height_}});
    }
  }

  void addMarks() {
    const auto mark = [&](const Ref& ref, const Id& space, const glm::dvec3& position, Color color) {
      if (space != sheet().passage.space || !surroundings_[sheet_].contains(position)) return;
      const glm::dvec3 place = transformPoint(sheet().toPlan, position) * glm::dvec3(1, 0, 1);
      plan_.pieces.push_back({ref, sheet_, Role::mark, {{}, {place}}, {}, color});
    };
    level_.lights.forEach([&](const Light& light) {
      if (light.space == sheet().passage.space && shows(refOf(light), light))
        mark(refOf(light), light.space, light.position, light.color);
    });
    if (level_.settings.spawn) mark(spawnRef(), spawnOf(level_).space, spawnOf(level_).position, {0x73, 0xff, 0x8c});
  }

  void addOverlaps() {
    for (const Floor& one : floors_) {
      for (const Floor& other : floors_) {
        if (other.sheet >= one.sheet) break;
        if (std::min(one.heights.y, other.heights.y) - std::max(one.heights.x, other.heights.x) < height_ / 20)
          continue;
        Polygon common = commonPartOf(one.outline, other.outline);
        if (common.corners.size() < 3 || areaOf(common) < height_ * height_ / 100) continue;
        plan_.overlaps.push_back({{other.sheet, one.sheet}, std::move(common)});
      }
    }
  }

  const Geometry& geometry_;
  const Level& level_;
  const UnfoldOptions& options_;
  double height_;
  UnfoldedPlan plan_;
  std::vector<Aabb> surroundings_;  // of each sheet, in its space
  std::vector<Floor> floors_;
  std::size_t sheet_ = 0;  // the one being filled
};

double distanceToRim(const Polygon& outline, const glm::dvec3& point) {
  double nearest = std::numeric_limits<double>::infinity();
  for (std::size_t index = 0; index < outline.corners.size(); ++index) {
    const glm::dvec3& from = outline.corners[index];
    const glm::dvec3 side = outline.corners[(index + 1) % outline.corners.size()] - from;
    const double along = std::clamp(glm::dot(point - from, side) / std::max(glm::dot(side, side), 1e-18), 0.0, 1.0);
    nearest = std::min(nearest, glm::distance(point, from + side * along));
  }
  return nearest;
}

}  // namespace

const UnfoldedPlan::Piece* UnfoldedPlan::pieceAt(const glm::dvec2& point, double margin) const {
  const glm::dvec3 place(point.x, 0, point.y);
  for (const Piece& piece : std::views::reverse(pieces)) {
    const bool isFilled = piece.role != Role::overhead && piece.outline.corners.size() > 2;
    if (isFilled && covers(piece.outline, place)) return &piece;
    if (piece.role >= Role::cut &&
        distanceToRim(piece.outline, place) < margin * (piece.role >= Role::portal ? 1 : 0.4))
      return &piece;
  }
  return nullptr;
}

UnfoldedPlan unfold(const Geometry& geometry, const UnfoldOptions& options) {
  return geometry.level().spaces.contains(options.space) ? Unfolder(geometry, options).run() : UnfoldedPlan();
}

}  // namespace limen::tools
