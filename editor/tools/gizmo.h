// The transform gizmo: arrows and squares that move the selection, rings that rotate it, or knobs that resize it.
#pragma once

#include "editor/edits/transform/resize.h"
#include "editor/tools/tool.h"

namespace limen::tools {

class Gizmo {
 public:
  enum class Mode { move, rotate, resize };

  struct Handle {
    enum class Type { arrow, square, ring, knob } type;
    Face side;  ///< its direction, or its plane's normal, in the gizmo's axes
    Lines lines;
    std::vector<std::vector<glm::dvec3>> polygons;
    glm::dvec3 anchor{0};  ///< a point where it can be grabbed
  };

  /// Nothing unless the selection's centre is on screen. If several paths show it, the `preferred` portals win.
  static std::optional<Gizmo> create(const ToolContext& context, Mode mode,
                                     const std::optional<PortalPath>& preferred = {});

  const std::vector<Handle>& handles() const { return handles_; }
  const Handle* handleAt(const ToolContext& context, const glm::dvec2& pixel) const;
  std::string hint(const Handle& handle) const;
  void drawOverlay(const Handle* hovered, OverlayBuilder& overlay) const;
  std::unique_ptr<Drag> drag(const ToolContext& context, const Handle& handle, const PointerInput& input) const;

 private:
  Gizmo(const ToolContext& context, Mode mode, PortalPath path, const SelectionBox& bounds, const glm::dmat3& axes);
  void addArrows();
  void addRings();
  void addKnobs(const renderer::ViewCamera& camera);

  PortalPath path_;
  SelectionBox bounds_;
  glm::dvec3 pivot_ = bounds_.pose[3];
  glm::dmat3 axes_;
  glm::dvec3 viewDirection_{0};  // the unit vector from the eye to the pivot
  double pixelSize_ = 0;         // the length of one pixel at the pivot
  std::vector<Handle> handles_;
};

/// The selection's centre of rotation, in the space of its last entry.
std::optional<glm::dvec3> pivotOf(const Level& level, const Selection& selection, const glm::dmat3& axes);

}  // namespace limen::tools
