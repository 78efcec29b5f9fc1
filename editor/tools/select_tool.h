// Selects what is clicked, through portals too.
#pragma once

#include "editor/tools/tool.h"

namespace limen {

class SelectTool : public Tool {
 public:
  std::string hint(const Scope& scope, const Aim& aim) const override;
  std::optional<Action> click(const Scope& scope, const Aim& aim, bool isDouble) override;
};

}  // namespace limen
