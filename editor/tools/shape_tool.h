// The tool that draws a shape on a surface or on the grid.
#pragma once

#include "editor/tools/tool.h"

namespace limen::tools {

class ShapeTool : public Tool {
 public:
  /// A cut extends into the surface; every other shape extends out of it.
  explicit ShapeTool(Shape shape, bool isCut = false) : shape_(shape), isCut_(isCut) {}

  std::string id() const override;
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;
  std::unique_ptr<Drag> drag(const ToolContext& context, const PointerInput& input) override;

 private:
  Shape shape_;
  bool isCut_;
};

}  // namespace limen::tools
