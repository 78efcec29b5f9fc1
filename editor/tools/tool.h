// What a click or a drag means. Tools take input values, and give back edits and sketches.
#pragma once

#include <memory>

#include "editor/tools/sketchbook.h"

namespace limen {

/// What a click does. One that changes only the selection leaves no undo step.
struct Action {
  std::string name;
  Edit edit;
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
  virtual std::optional<Draft> step(const Scope& scope, const Pointer& pointer, const std::vector<double>& typed) = 0;
  virtual void sketch(const Scope& /*scope*/, Sketchbook& /*book*/) const {}
};

/// The pointer, and the label that it is on.
struct Aim : Pointer {
  std::optional<Hit> label;
};

class Tool {
 public:
  virtual ~Tool() = default;

  /// What the mouse would do here, for the status line.
  virtual std::string hint(const Scope& scope, const Aim& aim) const = 0;
  /// Names what the aim makes sketch() draw, so that a viewport draws again only when this changes.
  virtual std::string hovered(const Scope& /*scope*/, const Aim& /*aim*/) const { return {}; }
  /// There is no aim while the pointer is elsewhere or busy. `plan` is of the frame that is being drawn.
  virtual void sketch(const Scope& /*scope*/, const render::Plan& /*plan*/, const std::optional<Aim>& /*aim*/,
                      Sketchbook& /*book*/) const {}

  virtual std::optional<Action> click(const Scope& scope, const Aim& aim, bool isDouble) = 0;
  /// `aim` is where the button went down. Null where dragging means nothing.
  virtual std::unique_ptr<Drag> drag(const Scope& /*scope*/, const Aim& /*aim*/) { return nullptr; }
  /// Forgets a half-done gesture. Returns whether there was one.
  virtual bool abandon() { return false; }
};

}  // namespace limen
