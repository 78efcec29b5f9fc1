// Lays portals flush on walls, floors and ceilings, and cuts plain doorways in the same way.
#pragma once

#include "editor/tools/tool.h"

namespace limen::tools {

class OpeningTool : public Tool {
 public:
  enum class Makes { portals, doorways };
  explicit OpeningTool(Makes makes) : makes_(makes) {}

  std::string id() const override { return makes_ == Makes::portals ? "portal" : "doorway"; }
  std::string hint(const ToolContext& scope, const PointerInput& aim) const override;
  std::string hovered(const ToolContext& scope, const PointerInput& aim) const override;
  void sketch(const ToolContext& scope, const std::optional<PointerInput>& aim, OverlayBuilder& book) const override;
  std::optional<NamedEdit> click(const ToolContext& scope, const PointerInput& aim, bool isDouble) override;
  std::unique_ptr<Drag> drag(const ToolContext& scope, const PointerInput& aim) override;

 private:
  Makes makes_;
};

}  // namespace limen::tools
