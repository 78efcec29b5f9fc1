// Selects what is clicked or boxed, drags it, and shows the gizmo on it. All of that works through portals.
#pragma once

#include "editor/tools/face_tool.h"
#include "editor/tools/gizmo.h"

namespace limen {

class SelectTool : public Tool {
 public:
  explicit SelectTool(Gizmo::Mode mode = Gizmo::Mode::move) : mode_(mode) {}

  std::string id() const override;
  std::string hint(const Scope& scope, const Aim& aim) const override;
  std::string hovered(const Scope& scope, const Aim& aim) const override;
  void sketch(const Scope& scope, const std::optional<Aim>& aim, Sketchbook& book) const override;
  std::optional<NamedEdit> click(const Scope& scope, const Aim& aim, bool isDouble) override;
  std::unique_ptr<Drag> drag(const Scope& scope, const Aim& aim) override;

  std::optional<Gizmo> gizmo(const Scope& scope) const { return Gizmo::of(scope, mode_, clickedThrough_); }

 private:
  Gizmo::Mode mode_;
  std::vector<Id> clickedThrough_;  // so that the gizmo shows on the sight of the thing that was clicked
  FaceTool faces_;                  // while Shift is held
};

}  // namespace limen
