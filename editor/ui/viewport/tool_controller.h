// Tells clicks from drags, hands them to the current tool, and makes each drag one undo step.
#pragma once

#include <QString>

#include "editor/tools/tool.h"
#include "editor/ui/state/tool_state.h"

class QKeyEvent;

namespace limen::ui {

class ToolController {
 public:
  ToolController(Document& document, ToolState& toolState) : document_(document), toolState_(toolState) {}

  void press(const tools::PointerInput& aim, bool isDouble);
  void move(const tools::ToolContext& scope, const tools::PointerInput& aim);
  void release(const tools::ToolContext& scope, const tools::PointerInput& aim);
  /// For a press whose release never came.
  void forgetPress() { pressed_.reset(); }
  /// The pointer is no longer over the viewport, or is steering the camera.
  void leave();

  /// Modifiers change what the tool shows. During a drag, digits give its amount and Enter ends it.
  void key(const tools::ToolContext& scope, const QKeyEvent& event);
  /// For when their releases will go elsewhere.
  void releaseModifiers();
  /// Takes back a drag. Returns whether there was one.
  bool cancel();

  bool isDragging() const { return drag_ != nullptr; }
  /// Whether the pointer has changed what the tool sketches, since this was last asked.
  bool looksDifferent(const tools::ToolContext& scope);
  QString hint(const tools::ToolContext& scope) const;
  void sketch(const tools::ToolContext& scope, tools::OverlayBuilder& book) const;

 private:
  void step(const tools::ToolContext& scope);
  void finish();

  Document& document_;
  ToolState& toolState_;
  std::optional<tools::PointerInput> aim_;
  std::optional<tools::PointerInput> pressed_;  // until it turns out to be a click or a drag
  bool isDouble_ = false;
  std::unique_ptr<tools::Drag> drag_;
  Draft before_;  // the drag
  QString typed_;
  QString refusal_;
  std::string hovered_;
};

}  // namespace limen::ui
