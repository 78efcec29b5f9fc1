// Draws the selected light's range and cone, with knobs that aim and size it.
#pragma once

#include "editor/tools/tool.h"

namespace limen::tools {

class LightHandles {
 public:
  enum class Type { range, aim, angle };
  struct Knob {
    Type type = Type::range;
    glm::dvec3 point{0};
  };

  /// It is empty unless the selection is one light.
  explicit LightHandles(const ToolContext& context);

  const std::vector<Knob>& knobs() const { return knobs_; }
  const Knob* knobAt(const glm::dvec2& pixel) const;
  static std::string hint(const Knob& knob);
  void drawOverlay(const Knob* hovered, OverlayBuilder& overlay) const;
  std::unique_ptr<Drag> drag(const Knob& knob) const;

 private:
  const ToolContext& context_;
  const Light* light_ = nullptr;
  double aimDistance_ = 0;  // along a spot's axis, to what it shines on
  std::optional<PortalPath> path_;
  std::vector<Knob> knobs_;
};

}  // namespace limen::tools
