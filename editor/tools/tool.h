// The Tool and Drag interfaces, which turn pointer input into edits and overlays.
#pragma once

#include <memory>

#include "editor/edits/transform/repeat.h"
#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

/// The result of a click. An edit that changes only the selection leaves no undo step.
struct NamedEdit {
  std::string name;
  Edit edit;
};

inline NamedEdit makeSelectEdit(Selection selection) {
  return {"Select", [selected = std::move(selection)](Draft& draft) -> Result<> {
            draft.selection = selected;
            return {};
          }};
}

/// A snapshot of the level at the start of a drag, for raycasts that must not hit the drag's own changes.
struct DragStart {
  explicit DragStart(const ToolContext& context) : draft(context.draft()), geometry(context.geometry) {}
  /// A context with the snapshot's geometry and selection, and the camera and options of `current`.
  ToolContext snapshotContext(const ToolContext& current) const {
    return {geometry,         draft.selection,     current.space,
            current.camera,   current.basis,       current.raycastOptions,
            current.snapping, current.portalPaths, current.material};
  }

  Draft draft;
  Geometry geometry;
};

/// The numbers typed since the press, which override the pointer.
using TypedNumbers = std::vector<double>;

/// One press, move and release. Each step is computed from the level as it was at the press.
class Drag {
 public:
  virtual ~Drag() = default;

  virtual std::string name() const = 0;  ///< of the undo step
  virtual std::string hint() const = 0;  ///< for the status line
  /// The edited level for this pointer position, or nothing to keep the last step's.
  virtual std::optional<Draft> update(const ToolContext& context, const Pointer& pointer,
                                      const TypedNumbers& typed) = 0;
  virtual void drawOverlay(const ToolContext& context, OverlayBuilder& overlay) const = 0;
  /// The transform for the Repeat command, if this drag can be repeated.
  virtual std::optional<RepeatStep> stepToRepeat() const { return {}; }
};

/// The pointer, and the target of the overlay label under it, if any.
struct PointerInput : Pointer {
  std::optional<RayHit> labelTarget;
};
/// Empty while the pointer is outside the viewport or is moving the camera.
using OptionalInput = std::optional<PointerInput>;

/// Enter, Tab, and Backspace or Delete.
enum class ToolKey { confirm, cycle, erase };

class Tool {
 public:
  virtual ~Tool() = default;

  /// Identifies the tool, such as "box". Its command is "tool." and this id.
  virtual std::string id() const = 0;
  /// What the mouse would do here, for the status line.
  virtual std::string hint(const ToolContext& context, const PointerInput& input) const = 0;
  /// Identifies what drawOverlay() shows for this input. A viewport redraws only when the key changes.
  virtual std::string overlayCacheKey(const ToolContext& context, const PointerInput& input) const = 0;
  virtual void drawOverlay(const ToolContext& context, const OptionalInput& input, OverlayBuilder& overlay) const = 0;

  virtual std::optional<NamedEdit> click(const ToolContext& context, const PointerInput& input, bool isDouble) = 0;
  /// `input` is where the button was pressed. Returns null if nothing can be dragged there.
  virtual std::unique_ptr<Drag> drag(const ToolContext& /*context*/, const PointerInput& /*input*/) { return nullptr; }
  /// Whether the tool uses this key now. If so, the key does nothing else.
  virtual bool wantsKey(ToolKey /*key*/) const { return false; }
  virtual std::optional<NamedEdit> pressKey(const ToolContext& /*context*/, ToolKey /*key*/) { return {}; }
  /// Whether the select tool takes over after a click that has made an edit.
  virtual bool endsAfterClick() const { return false; }
};

}  // namespace limen::tools
