// Pushes and pulls faces, a room's walls from inside too.
#pragma once

#include "editor/tools/tool.h"

namespace limen {

class FaceTool : public Tool {
 public:
  std::string id() const override { return "face"; }
  std::string hint(const Scope& scope, const Aim& aim) const override;
  std::string hovered(const Scope& scope, const Aim& aim) const override;
  void sketch(const Scope& scope, const std::optional<Aim>& aim, Sketchbook& book) const override;
  std::optional<NamedEdit> click(const Scope& scope, const Aim& aim, bool isDouble) override;
  std::unique_ptr<Drag> drag(const Scope& scope, const Aim& aim) override;
};

}  // namespace limen
