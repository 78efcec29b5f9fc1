// The tool that selects and moves the vertices, edges and faces of the selected objects.
#pragma once

#include "editor/edits/brushes/vertex_edits.h"
#include "editor/tools/tool.h"

namespace limen::tools {

class VertexTool : public Tool {
 public:
  std::string id() const override { return "vertex"; }
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;
  std::unique_ptr<Drag> drag(const ToolContext& context, const PointerInput& input) override;
  bool wantsKey(ToolKey key) const override { return key == ToolKey::erase && !selected_.empty(); }
  std::optional<NamedEdit> pressKey(const ToolContext& context, ToolKey key) override;

  /// Those of the chosen components that the selected objects still have.
  std::vector<Component> selectedComponents(const Level& level, const Selection& selection) const;

 private:
  std::vector<Component> selected_;
};

}  // namespace limen::tools
