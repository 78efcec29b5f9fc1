// The handles on the selection: arrows that move it, rings that turn it, or knobs that resize it.
#pragma once

#include "editor/edits/transform/resize.h"
#include "editor/tools/tool.h"

namespace limen::tools {

class Gizmo {
 public:
  enum class Mode { move, rotate, resize };

  struct Handle {
    enum class Form { arrow, square, ring, knob } form;
    Face side;  ///< where it points, or the normal of its plane, in the gizmo's axes
    Lines lines;
    std::vector<std::vector<glm::dvec3>> patches;
    glm::dvec3 anchor{0};  ///< a point at which it can be taken hold of
  };

  /// Nothing unless the selection's middle is in sight. Of several ways to see it, it takes the one `preferred`.
  static std::optional<Gizmo> of(const ToolContext& scope, Mode mode, const std::vector<Id>& preferred = {});

  const PortalPath& passage() const { return passage_; }
  const std::vector<Handle>& handles() const { return handles_; }
  const Handle* handleAt(const ToolContext& scope, const glm::dvec2& pixel) const;
  std::string hint(const Handle& handle) const;
  void sketch(const Handle* hovered, OverlayBuilder& book) const;
  std::unique_ptr<Drag> drag(const ToolContext& scope, const Handle& handle, const PointerInput& aim) const;

 private:
  Gizmo(const ToolContext& scope, Mode mode, PortalPath passage, const SelectionBox& extent, const glm::dmat3& axes);
  void addArrows();
  void addRings();
  void addKnobs(const renderer::ViewCamera& lens);

  PortalPath passage_;
  SelectionBox extent_;
  glm::dvec3 pivot_;
  glm::dmat3 axes_;
  glm::dvec3 sight_{0};  // from the eye, of length 1
  double pixel_ = 0;     // the length that one covers at the pivot
  std::vector<Handle> handles_;
};

/// The point that the selection turns about, in the space of its last thing.
std::optional<glm::dvec3> pivotOf(const Level& level, const Selection& selection, const glm::dmat3& axes);

}  // namespace limen::tools
