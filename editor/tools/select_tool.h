// The default tool: click and marquee selection, dragging, and the gizmo. All of them work through portals.
#pragma once

#include "editor/tools/gizmo.h"
#include "editor/tools/push_pull_tool.h"

namespace limen::tools {

class SelectTool : public Tool {
 public:
  explicit SelectTool(Gizmo::Mode mode = Gizmo::Mode::move) : mode_(mode) {}

  std::string id() const override;
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;
  std::unique_ptr<Drag> drag(const ToolContext& context, const PointerInput& input) override;

  std::optional<Gizmo> gizmo(const ToolContext& context) const { return Gizmo::create(context, mode_, clickedPath_); }

 private:
  Gizmo::Mode mode_;
  std::optional<PortalPath> clickedPath_;  // the gizmo shows in the view where the entry was clicked
  PushPullTool pushPullTool_;              // used while Shift is held
};

}  // namespace limen::tools
