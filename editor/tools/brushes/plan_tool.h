// The tool that draws a room, a solid or a trim by clicking out its corners.
#pragma once

#include "editor/tools/tool.h"
#include "editor/tools/work_plane.h"

namespace limen::tools {

class PlanTool : public Tool {
 public:
  /// The shape must be one that has corners.
  explicit PlanTool(Shape shape) : shape_(shape) {}

  std::string id() const override;
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;
  bool wantsKey(ToolKey key) const override { return !corners_.empty() && key != ToolKey::cycle; }
  std::optional<NamedEdit> pressKey(const ToolContext& context, ToolKey key) override;

 private:
  std::optional<GridPoint> cornerUnder(const ToolContext& context, const Pointer& pointer) const;
  std::optional<NamedEdit> finish(const ToolContext& context);

  Shape shape_;
  std::optional<WorkPlane> plane_;  // of the first corner
  std::vector<glm::dvec2> corners_;
};

}  // namespace limen::tools
