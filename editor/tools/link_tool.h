// Click one portal, then another. The camera may go anywhere in between, and the first may be chosen in a dock.
#pragma once

#include "editor/tools/tool.h"

namespace limen {

class LinkTool : public Tool {
 public:
  /// A loose portal that is selected already counts as the first; a linked one does not.
  LinkTool(const Level& level, const Selection& selection);

  std::string id() const override { return "link"; }
  std::string hint(const Scope& scope, const Aim& aim) const override;
  std::string hovered(const Scope& scope, const Aim& aim) const override;
  void sketch(const Scope& scope, const std::optional<Aim>& aim, Sketchbook& book) const override;
  std::optional<NamedEdit> click(const Scope& scope, const Aim& aim, bool isDouble) override;

 private:
  const Portal* first(const Scope& scope) const;

  Selection passedOver_;
};

}  // namespace limen
