// A drag whose steps may be refused. It then keeps the last valid step, and shows why.
#pragma once

#include "editor/tools/drags/move_drag.h"

namespace limen::tools {

class RefusableDrag : public Drag {
 public:
  RefusableDrag(const ToolContext& context, DragTarget target)
      : start_{context.level(), target.entries}, target_(std::move(target)) {}

  std::string hint() const final { return error_.empty() ? usage() : error_; }

  std::optional<Draft> update(const ToolContext& context, const Pointer& pointer, const TypedNumbers& typed) final {
    Draft draft = start_;
    const Result<> applied = apply(draft, context, pointer, typed);
    error_ = applied ? "" : applied.error().cause;
    return applied ? std::optional(std::move(draft)) : std::nullopt;
  }

  void drawOverlay(const ToolContext& /*context*/, OverlayBuilder& overlay) const override {
    if (!error_.empty()) return overlay.addLabel(target_.path, target_.point, error_, colors::kUnlinked);
    if (!label_.empty()) overlay.addLabel(target_.path, target_.point, label_, colors::kSelected);
  }

 protected:
  virtual std::string usage() const = 0;
  virtual Result<> apply(Draft& draft, const ToolContext& context, const Pointer& pointer,
                         const TypedNumbers& typed) = 0;

  Draft start_;
  DragTarget target_;
  std::string label_;

 private:
  std::string error_;
};

}  // namespace limen::tools
