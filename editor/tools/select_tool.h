// Selects what is clicked or boxed, drags it, and shows the gizmo on it. All of that works through portals.
#pragma once

#include "editor/tools/gizmo.h"
#include "editor/tools/push_pull_tool.h"

namespace limen::tools {

class SelectTool : public Tool {
 public:
  explicit SelectTool(Gizmo::Mode mode = Gizmo::Mode::move) : mode_(mode) {}

  std::string id() const override;
  std::string hint(const ToolContext& scope, const PointerInput& aim) const override;
  std::string hovered(const ToolContext& scope, const PointerInput& aim) const override;
  void sketch(const ToolContext& scope, const std::optional<PointerInput>& aim, OverlayBuilder& book) const override;
  std::optional<NamedEdit> click(const ToolContext& scope, const PointerInput& aim, bool isDouble) override;
  std::unique_ptr<Drag> drag(const ToolContext& scope, const PointerInput& aim) override;

  std::optional<Gizmo> gizmo(const ToolContext& scope) const { return Gizmo::of(scope, mode_, clickedThrough_); }

 private:
  Gizmo::Mode mode_;
  std::vector<Id> clickedThrough_;  // so that the gizmo shows on the sight of the thing that was clicked
  PushPullTool faces_;              // while Shift is held
};

}  // namespace limen::tools
