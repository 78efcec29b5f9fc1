// Distinguishes clicks from drags, passes them to the current tool, and makes each drag one undo step.
#pragma once

#include <QString>

#include "editor/tools/tool.h"
#include "editor/ui/state/tool_state.h"

class QKeyEvent;

namespace limen::ui {

class ToolController {
 public:
  ToolController(Document& document, ToolState& toolState) : document_(document), toolState_(toolState) {}

  void press(const tools::PointerInput& input, bool isDouble);
  void move(const tools::ToolContext& context, const tools::PointerInput& input);
  void release(const tools::ToolContext& context, const tools::PointerInput& input);
  /// For a press whose release never came.
  void cancelPress() { pressed_.reset(); }
  /// Call when the pointer leaves the viewport or starts to move the camera.
  void clearPointer();

  /// Tracks the modifiers. During a drag, typed numbers set its amount and Enter ends it.
  void handleKey(const tools::ToolContext& context, const QKeyEvent& event);
  /// Whether the tool uses this key, outside a drag.
  bool wantsKey(const QKeyEvent& event) const;
  void pressKey(const tools::ToolContext& context, const QKeyEvent& event);
  /// Call when focus is lost, since the key releases will go to another widget.
  void releaseModifiers();
  /// Cancels the drag. Returns whether there was one.
  bool cancel();

  bool isDragging() const { return drag_ != nullptr; }
  /// Whether the tool's overlay has changed since the last call. Always true during a drag.
  bool needsRedraw(const tools::ToolContext& context);
  QString hint(const tools::ToolContext& context) const;
  void drawOverlay(const tools::ToolContext& context, tools::OverlayBuilder& overlay) const;

 private:
  void step(const tools::ToolContext& context);
  void finish();

  Document& document_;
  ToolState& toolState_;
  std::optional<tools::PointerInput> input_;
  std::optional<tools::PointerInput> pressed_;  // until it turns out to be a click or a drag
  bool isDouble_ = false;
  std::unique_ptr<tools::Drag> drag_;
  Draft before_;  // the level and selection before the drag
  QString typed_;
  QString error_;
  std::string hoverKey_;
};

}  // namespace limen::ui
