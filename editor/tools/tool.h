// What a click or a drag means. Tools take input values, and give back edits and sketches.
#pragma once

#include <memory>

#include "editor/edits/transform/repeat.h"
#include "editor/tools/overlays/overlay_builder.h"

namespace limen::tools {

/// What a click does. One that changes only the selection leaves no undo step.
struct NamedEdit {
  std::string name;
  Edit edit;
};

inline NamedEdit selecting(Selection selection) {
  return {"Select", [chosen = std::move(selection)](Draft& draft) -> Result<> {
            draft.selection = chosen;
            return {};
          }};
}

/// The level as a drag found it, for a drag whose own changes would get in the way of its looking.
struct DragStart {
  explicit DragStart(const ToolContext& first) : draft(first.draft()), geometry(first.geometry) {}
  /// Seen as `now` sees the present level.
  ToolContext scope(const ToolContext& now) const {
    return {geometry, draft.selection, now.space, now.lens, now.frame, now.sight, now.snapping, now.passages};
  }

  Draft draft;
  Geometry geometry;
};

/// One press, move and release. It works each step out afresh from the level that it began with.
class Drag {
 public:
  virtual ~Drag() = default;

  /// For the Undo menu.
  virtual std::string name() const = 0;
  /// For the status line.
  virtual std::string hint() const = 0;
  /// The level for this pointer, or nothing to leave it as the last step did. `typed` holds the numbers that the
  /// designer has typed since the press, which stand in for the pointer's.
  virtual std::optional<Draft> step(const ToolContext& scope, const Pointer& pointer,
                                    const std::vector<double>& typed) = 0;
  virtual void sketch(const ToolContext& /*scope*/, OverlayBuilder& /*book*/) const {}
  /// What it has done, if that can be repeated.
  virtual std::optional<RepeatStep> motion() const { return {}; }
};

/// The pointer, and the label that it is on.
struct PointerInput : Pointer {
  std::optional<RayHit> label;
};

class Tool {
 public:
  virtual ~Tool() = default;

  /// Such as "box".
  virtual std::string id() const = 0;
  /// What the mouse would do here, for the status line.
  virtual std::string hint(const ToolContext& scope, const PointerInput& aim) const = 0;
  /// Names what the aim makes sketch() draw, so that a viewport draws again only when this changes.
  virtual std::string hovered(const ToolContext& /*scope*/, const PointerInput& /*aim*/) const { return {}; }
  /// There is no aim while the pointer is elsewhere or busy.
  virtual void sketch(const ToolContext& /*scope*/, const std::optional<PointerInput>& /*aim*/,
                      OverlayBuilder& /*book*/) const {}

  virtual std::optional<NamedEdit> click(const ToolContext& scope, const PointerInput& aim, bool isDouble) = 0;
  /// `aim` is where the button went down. Null where dragging means nothing.
  virtual std::unique_ptr<Drag> drag(const ToolContext& /*scope*/, const PointerInput& /*aim*/) { return nullptr; }
};

}  // namespace limen::tools
