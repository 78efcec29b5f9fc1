// Lays portals flush on walls, floors and ceilings, and cuts plain doorways in the same way.
#pragma once

#include "editor/tools/tool.h"

namespace limen {

class OpeningTool : public Tool {
 public:
  enum class Makes { portals, doorways };
  explicit OpeningTool(Makes makes) : makes_(makes) {}

  std::string id() const override { return makes_ == Makes::portals ? "portal" : "doorway"; }
  std::string hint(const Scope& scope, const Aim& aim) const override;
  std::string hovered(const Scope& scope, const Aim& aim) const override;
  void sketch(const Scope& scope, const std::optional<Aim>& aim, Sketchbook& book) const override;
  std::optional<NamedEdit> click(const Scope& scope, const Aim& aim, bool isDouble) override;
  std::unique_ptr<Drag> drag(const Scope& scope, const Aim& aim) override;

 private:
  Makes makes_;
};

}  // namespace limen
