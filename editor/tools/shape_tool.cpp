#include "editor/tools/shape_tool.h"

#include <cctype>

#include "editor/edits/add_remove.h"
#include "editor/edits/transform/transform.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/measurements.h"
#include "editor/tools/shape_footprint.h"

namespace limen::tools {
namespace {

std::string nounOf(Shape shape, bool cuts) { return cuts ? "cut" : nameOf(shape); }

std::string capitalised(std::string word) {
  word.front() = static_cast<char>(std::toupper(word.front()));
  return word;
}

class ShapeDrag : public Drag {
 public:
  ShapeDrag(const ToolContext& scope, WorkPlane plane, Shape shape, bool cuts, const glm::dvec2& from)
      : start_(scope), plane_(std::move(plane)), shape_(shape), cuts_(cuts), footprint_{from, from} {}

  std::string name() const override { return "Add " + capitalised(nounOf(shape_, cuts_)); }
  std::string hint() const override {
    return plane_.isWall() || cuts_
               ? "Hold Alt: depth · Hold Shift: square · Type width, height and depth, such as 2 3 0.5"
               : "Hold Alt: height · Hold Shift: square · Type width, length and height, such as 4 6 3";
  }

  std::optional<Draft> step(const ToolContext& scope, const Pointer& pointer,
                            const std::vector<double>& typed) override {
    if (pointer.alt && footprint_.from != footprint_.to && shape_ != Shape::sphere) {
      raise(scope, pointer);
    } else if (const auto point = plane_.pointAt(scope, pointer.pixel)) {
      // Once the height is set, the pointer is at the top, and goes on from there.
      if (std::exchange(raisedFrom_, std::nullopt)) slip_ = footprint_.to - *point;
      footprint_.to = plane_.snapped(scope, *point + slip_);
      if (pointer.shift) {
        const glm::dvec2 run = footprint_.to - footprint_.from;
        const double side = std::max(std::abs(run.x), std::abs(run.y));
        footprint_.to = footprint_.from + glm::dvec2(std::copysign(side, run.x), std::copysign(side, run.y));
      }
    }
    Draft draft = start_.draft;
    shown_ = shapeOn(start_.scope(scope), plane_, shape_, cuts_, asked(scope, typed));
    draft.selection = {addObject(draft.level, *shown_)};
    return draft;
  }

  void sketch(const ToolContext& scope, OverlayBuilder& book) const override {
    plane_.sketchGrid(scope, footprint_.to, book);
    if (shown_) measure(scope, plane_.passage(), poseOf(*shown_), shown_->size, book);
  }

 private:
  void raise(const ToolContext& scope, const Pointer& pointer) {
    const Ray rail{plane_.inSpace(footprint_.to), plane_.normal()};
    const double height = alongRail(scope, plane_.passage(), rail, pointer.pixel);
    if (!raisedFrom_) {
      const double depth = suitableDepth(start_.scope(scope), plane_, shape_, cuts_, asked(scope, {}));
      raisedFrom_ = height - footprint_.depth.value_or(cuts_ || depth < 0 ? depth : 0);
    }
    const double depth = scope.snapping.length(height - *raisedFrom_);
    if (depth != 0) footprint_.depth = depth;
  }

  /// With the typed numbers, and never flat.
  Footprint asked(const ToolContext& scope, const std::vector<double>& typed) const {
    Footprint footprint = footprint_;
    for (int axis = 0; axis < 2; ++axis) {
      const double run = footprint.to[axis] - footprint.from[axis];
      const double least = scope.snapping.size(0);
      const double length = axis < std::ssize(typed) && typed[axis] != 0 ? typed[axis]
                            : std::abs(run) < kFlushTolerance            ? least
                                                                         : std::abs(run);
      footprint.to[axis] = footprint.from[axis] + (run < -kFlushTolerance ? -length : length);
    }
    if (shape_ == Shape::sphere && !typed.empty() && typed[0] != 0) footprint.depth = std::abs(typed[0]);
    if (typed.size() > 2 && typed[2] != 0) {
      footprint.depth = typed[2] * glm::sign(suitableDepth(start_.scope(scope), plane_, shape_, cuts_, footprint));
    }
    return footprint;
  }

  DragStart start_;
  WorkPlane plane_;
  Shape shape_;
  bool cuts_;
  Footprint footprint_;
  std::optional<double> raisedFrom_;
  glm::dvec2 slip_{0};
  std::optional<Object> shown_;
};

struct GridPoint {
  WorkPlane plane;
  glm::dvec2 point;
};

std::optional<GridPoint> gridPointUnder(const ToolContext& scope, const PointerInput& aim) {
  const auto plane = WorkPlane::under(scope, aim.pixel);
  const auto point = plane ? plane->pointAt(scope, aim.pixel) : std::nullopt;
  if (!point) return {};
  return GridPoint{*plane, plane->snapped(scope, *point)};
}

}  // namespace

std::string ShapeTool::id() const { return nounOf(shape_, cuts_); }

std::string ShapeTool::hint(const ToolContext& scope, const PointerInput& aim) const {
  const auto spot = gridPointUnder(scope, aim);
  if (!spot) return "Point at a surface or at the grid · Esc: back to selecting";
  const Id place = spot->plane.host() ? spot->plane.host()->id : "the grid of " + spot->plane.passage().space;
  return "Drag: draw the " + id() + " on " + place + " · Click: one of a standard size · Esc: back to selecting";
}

std::string ShapeTool::hovered(const ToolContext& scope, const PointerInput& aim) const {
  const auto spot = gridPointUnder(scope, aim);
  return spot ? markOf(spot->plane.passage(), spot->plane.inSpace(spot->point)) : "";
}

void ShapeTool::sketch(const ToolContext& scope, const std::optional<PointerInput>& aim, OverlayBuilder& book) const {
  if (const auto spot = aim ? gridPointUnder(scope, *aim) : std::nullopt) {
    spot->plane.sketchGrid(scope, spot->point, book);
  }
}

std::optional<NamedEdit> ShapeTool::click(const ToolContext& scope, const PointerInput& aim, bool isDouble) {
  const auto spot = gridPointUnder(scope, aim);
  if (!spot || isDouble) return {};
  const glm::dvec3 size = standardObject(scope.level(), shape_, {}, glm::dmat4(1)).size;
  const bool stands = spot->plane.isWall() && shape_ != Shape::cylinder;
  const glm::dvec2 half = glm::dvec2(size.x, stands ? size.y : size.z) / 2.0;
  const Object object = shapeOn(scope, spot->plane, shape_, cuts_, {spot->point - half, spot->point + half});
  return NamedEdit{"Add " + capitalised(id()), [object](Draft& draft) -> Result<> {
                     draft.selection = {addObject(draft.level, object)};
                     return {};
                   }};
}

std::unique_ptr<Drag> ShapeTool::drag(const ToolContext& scope, const PointerInput& aim) {
  const auto spot = gridPointUnder(scope, aim);
  return spot ? std::make_unique<ShapeDrag>(scope, spot->plane, shape_, cuts_, spot->point) : nullptr;
}

}  // namespace limen::tools
