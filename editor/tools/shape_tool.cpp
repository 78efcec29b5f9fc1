#include "editor/tools/shape_tool.h"

#include <cctype>

#include "editor/edits/add_remove.h"
#include "editor/edits/asset_edits.h"
#include "editor/engine/level/warp.h"
#include "editor/tools/overlays/measurements.h"
#include "editor/tools/shape_footprint.h"

namespace limen::tools {
namespace {

std::string shapeToolName(Shape shape, bool isCut) { return isCut ? "cut" : nameOf(shape); }

std::string capitalised(std::string word) {
  word.front() = static_cast<char>(std::toupper(word.front()));
  return word;
}

class ShapeDrag : public Drag {
 public:
  ShapeDrag(const ToolContext& context, WorkPlane plane, Shape shape, bool isCut, const glm::dvec2& from)
      : start_(context), plane_(std::move(plane)), shape_(shape), isCut_(isCut), footprint_{from, from} {}

  std::string name() const override { return "Add " + capitalised(shapeToolName(shape_, isCut_)); }
  std::string hint() const override {
    return plane_.isWall() || isCut_
               ? "Hold Alt: depth · Hold Shift: square · Type width, height and depth, such as 2 3 0.5"
               : "Hold Alt: height · Hold Shift: square · Type width, length and height, such as 4 6 3";
  }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) override {
    const ToolContext before = start_.snapshotContext(context);
    if (pointer.alt && footprint_.from != footprint_.to && shape_ != Shape::sphere) {
      dragDepth(before, pointer);
    } else if (const auto point = plane_.pointAt(context, pointer.pixel)) {
      // After setting the height the pointer is at the shape's top, so offset it to avoid a jump.
      if (std::exchange(depthOrigin_, std::nullopt)) pointerOffset_ = footprint_.to - *point;
      footprint_.to = plane_.snapped(context, *point + pointerOffset_);
      if (pointer.shift) {
        const glm::dvec2 delta = footprint_.to - footprint_.from;
        const double side = std::max(std::abs(delta.x), std::abs(delta.y));
        footprint_.to = footprint_.from + glm::dvec2(std::copysign(side, delta.x), std::copysign(side, delta.y));
      }
    }
    Draft draft = start_.draft;
    preview_ = shapeOn(before, plane_, shape_, isCut_, requestedFootprint(before, typed));
    if (!isCut_) preview_->edit().material = useMaterial(draft.level, context.material);
    draft.selection = {addObject(draft.level, *preview_)};
    return draft;
  }

  void drawOverlay(const ToolContext& context, OverlayBuilder& overlay) const override {
    plane_.drawGrid(context, footprint_.to, overlay);
    if (preview_) labelDimensions(context, plane_.path(), poseOf(*preview_), preview_->size(), overlay);
  }

 private:
  void dragDepth(const ToolContext& context, const Pointer& pointer) {
    const Ray axis{plane_.toSpace(footprint_.to), plane_.normal()};
    const double height = distanceAlongAxis(context, plane_.path(), axis, pointer.pixel);
    if (!depthOrigin_) {
      const double depth = defaultDepth(context, plane_, shape_, isCut_, requestedFootprint(context, {}));
      depthOrigin_ = height - footprint_.depth.value_or(isCut_ || depth < 0 ? depth : 0);
    }
    const double depth = context.snapping.length(height - *depthOrigin_);
    if (depth != 0) footprint_.depth = depth;
  }

  /// The footprint with the typed numbers applied. Its sides are never zero.
  Footprint requestedFootprint(const ToolContext& context, const TypedNumbers& typed) const {
    Footprint footprint = footprint_;
    for (int axis = 0; axis < 2; ++axis) {
      const double delta = footprint.to[axis] - footprint.from[axis];
      double length = std::abs(delta) < kFlushTolerance ? context.snapping.size(0) : std::abs(delta);
      if (axis < std::ssize(typed) && typed[axis] != 0) length = typed[axis];
      footprint.to[axis] = footprint.from[axis] + (delta < -kFlushTolerance ? -length : length);
    }
    if (shape_ == Shape::sphere && !typed.empty() && typed[0] != 0) footprint.depth = std::abs(typed[0]);
    if (typed.size() > 2 && typed[2] != 0) {
      footprint.depth = typed[2] * glm::sign(defaultDepth(context, plane_, shape_, isCut_, footprint));
    }
    return footprint;
  }

  DragStart start_;
  WorkPlane plane_;
  Shape shape_;
  bool isCut_;
  Footprint footprint_;
  std::optional<double> depthOrigin_;
  glm::dvec2 pointerOffset_{0};
  std::optional<Object> preview_;
};

}  // namespace

std::string ShapeTool::id() const { return shapeToolName(shape_, isCut_); }

std::string ShapeTool::hint(const ToolContext& context, const PointerInput& input) const {
  const auto spot = gridPointUnder(context, input);
  if (!spot) return "Point at a surface or at the grid · Esc: back to selecting";
  const Id surface = spot->plane.host() ? spot->plane.host()->id : "the grid of " + spot->plane.path().space;
  return "Drag: draw the " + id() + " on " + surface + " · Click: add one at the default size · Esc: back to selecting";
}

std::string ShapeTool::overlayCacheKey(const ToolContext& context, const PointerInput& input) const {
  const auto spot = gridPointUnder(context, input);
  return spot ? hoverKeyOf(spot->plane.path(), spot->plane.toSpace(spot->point)) : "";
}

void ShapeTool::drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const {
  if (const auto spot = input ? gridPointUnder(context, *input) : std::nullopt) {
    spot->plane.drawGrid(context, spot->point, overlay);
  }
}

std::optional<NamedEdit> ShapeTool::click(const ToolContext& context, const PointerInput& input, bool isDouble) {
  const auto spot = gridPointUnder(context, input);
  if (!spot || isDouble) return {};
  const glm::dvec3 size = defaultObject(context.level(), shape_, {}, glm::dmat4(1)).size();
  const bool isOnWall = spot->plane.isWall() && shape_ != Shape::cylinder;
  const glm::dvec2 half = glm::dvec2(size.x, isOnWall ? size.y : size.z) / 2.0;
  const Object object = shapeOn(context, spot->plane, shape_, isCut_, {spot->point - half, spot->point + half});
  return NamedEdit{"Add " + capitalised(id()), [object, material = context.material](Draft& draft) -> Result<> {
                     Object added = object;
                     if (!added.cut()) added.edit().material = useMaterial(draft.level, material);
                     draft.selection = {addObject(draft.level, added)};
                     return {};
                   }};
}

std::unique_ptr<Drag> ShapeTool::drag(const ToolContext& context, const PointerInput& input) {
  const auto spot = gridPointUnder(context, input);
  return spot ? std::make_unique<ShapeDrag>(context, spot->plane, shape_, isCut_, spot->point) : nullptr;
}

}  // namespace limen::tools
