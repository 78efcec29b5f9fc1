// Drags out a shape on a surface or on the grid.
#pragma once

#include "editor/tools/tool.h"

namespace limen::tools {

class ShapeTool : public Tool {
 public:
  /// A cut goes into the surface; every other shape stands out of it.
  explicit ShapeTool(Shape shape, bool cuts = false) : shape_(shape), cuts_(cuts) {}

  std::string id() const override;
  std::string hint(const ToolContext& scope, const PointerInput& aim) const override;
  std::string hovered(const ToolContext& scope, const PointerInput& aim) const override;
  void sketch(const ToolContext& scope, const std::optional<PointerInput>& aim, OverlayBuilder& book) const override;
  std::optional<NamedEdit> click(const ToolContext& scope, const PointerInput& aim, bool isDouble) override;
  std::unique_ptr<Drag> drag(const ToolContext& scope, const PointerInput& aim) override;

 private:
  Shape shape_;
  bool cuts_;
};

}  // namespace limen::tools
