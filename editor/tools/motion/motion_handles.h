// Draws the selection's ghosts, path and pivot, and lets the pointer drag them.
#pragma once

#include "editor/tools/motion/ghosts.h"
#include "editor/tools/tool.h"

namespace limen::tools {

class MotionHandles {
 public:
  struct Hit {
    std::optional<std::size_t> ghost;  ///< nothing for the pivot
    PortalPath path;
    glm::dvec3 point{0};
    bool isKnob = false;  ///< on the small marker, not just within the ghost
  };

  explicit MotionHandles(const ToolContext& context);

  std::optional<Hit> hitAt(const glm::dvec2& pixel) const;
  std::string hint(const Hit& hit) const;
  void drawOverlay(const std::optional<Hit>& hovered, OverlayBuilder& overlay) const;
  std::unique_ptr<Drag> drag(const Hit& hit, const PointerInput& input) const;

 private:
  /// The mover's entries, and their bounds in the axes of its pivot.
  struct Outline {
    Selection entries;
    Aabb box;
  };

  glm::dvec3 knobOf(const Ghost& ghost) const;
  void drawKnob(const Id& space, const glm::dvec3& point, const glm::vec4& color, OverlayBuilder& overlay) const;

  const ToolContext& context_;
  std::vector<Ghost> ghosts_;
  std::optional<MotionNode> turning_;
  std::map<Ref, Outline> outlines_;
};

}  // namespace limen::tools
