// The tools that fit a door into a doorway or a portal, and a lift under a landing, with one click.
#pragma once

#include "editor/edits/door_edits.h"
#include "editor/tools/tool.h"

namespace limen::tools {

class DoorTool : public Tool {
 public:
  DoorTool(DoorType type, Activation activation) : type_(type), activation_(activation) {}

  std::string id() const override { return "door"; }
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;
  bool endsAfterClick() const override { return true; }

 private:
  DoorType type_;
  Activation activation_;
};

class LiftTool : public Tool {
 public:
  explicit LiftTool(Activation activation) : activation_(activation) {}

  std::string id() const override { return "lift"; }
  std::string hint(const ToolContext& context, const PointerInput& input) const override;
  std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const override;
  void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const override;
  std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) override;
  bool endsAfterClick() const override { return true; }

 private:
  Activation activation_;
};

}  // namespace limen::tools
