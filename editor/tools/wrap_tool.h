// Shows the cell of the camera's space, with a knob on each face that makes the space wrap and sets its period.
#pragma once

#include "editor/tools/tool.h"

namespace limen::tools {

class WrapTool : public Tool {
 public:
  struct Knob {
    Face side = Face::top;
    glm::dvec3 point{0};  ///< in the home cell
  };

  std::string id() const override { return "wrap"; }
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;
  std::unique_ptr<Drag> drag(const ToolContext& context, const PointerInput& input) override;

  /// Along an axis that does not wrap, they lie on the cell that would just hold the space's contents.
  static std::vector<Knob> knobsOf(const ToolContext& context);
};

}  // namespace limen::tools
