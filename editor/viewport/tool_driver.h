// Tells clicks from drags, hands them to the current tool, and makes each drag one undo step.
#pragma once

#include <QString>

#include "editor/tools/tool.h"
#include "editor/viewport/tool_state.h"

class QKeyEvent;

namespace limen {

class ToolDriver {
 public:
  ToolDriver(Document& document, ToolState& toolState) : document_(document), toolState_(toolState) {}

  void press(const Aim& aim, bool isDouble);
  void move(const Scope& scope, const Aim& aim);
  void release(const Scope& scope, const Aim& aim);
  /// For a press whose release never came.
  void forgetPress() { pressed_.reset(); }
  /// The pointer is no longer over the viewport, or is steering the camera.
  void leave();

  /// Modifiers change what the tool shows. During a drag, digits give its amount and Enter ends it.
  void key(const Scope& scope, const QKeyEvent& event);
  /// For when their releases will go elsewhere.
  void releaseModifiers();
  /// Takes back a drag. Returns whether there was one.
  bool cancel();

  bool isDragging() const { return drag_ != nullptr; }
  /// Whether the pointer has changed what the tool sketches, since this was last asked.
  bool looksDifferent(const Scope& scope);
  QString hint(const Scope& scope) const;
  void sketch(const Scope& scope, Sketchbook& book) const;

 private:
  void step(const Scope& scope);
  void finish();

  Document& document_;
  ToolState& toolState_;
  std::optional<Aim> aim_;
  std::optional<Aim> pressed_;  // until it turns out to be a click or a drag
  bool isDouble_ = false;
  std::unique_ptr<Drag> drag_;
  Draft before_;  // the drag
  QString typed_;
  QString refusal_;
  std::string hovered_;
};

}  // namespace limen
