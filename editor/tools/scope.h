// What tools are given: the level as one viewport shows it, and the pointer.
#pragma once

#include "editor/edits/selection.h"
#include "editor/geometry/rays.h"
#include "renderer/camera.h"

namespace limen {

/// Pixels are logical ones, from the viewport's top left corner.
struct Pointer {
  glm::dvec2 pixel{0};
  bool shift = false;
  bool control = false;
  bool alt = false;
};

struct Snapping {
  bool enabled = true;
  double grid = 0.25;
  double angle = 15;
  bool toSurface = false;
  bool localAxes = false;
};

struct Scope {
  const Geometry& geometry;
  const Selection& selection;
  Id space;  ///< the camera's
  render::Lens lens;
  glm::dmat3 frame{1};  ///< the axes of the grid; its Y is up
  SightOptions sight;   ///< leaves out what the viewport does
  Snapping snapping;

  const Level& level() const { return geometry.level(); }
  Draft draft() const { return {level(), selection}; }
  bool shows(const Ref& ref, const Member& member) const { return !sight.ignores || !sight.ignores(ref, member); }

  Ray rayAt(const glm::dvec2& pixel) const;
  /// The same, in the space that a passage leads to.
  Ray rayAt(const glm::dvec2& pixel, const Passage& passage) const { return transformed(rayAt(pixel), passage.warp); }
  Sight lookAt(const glm::dvec2& pixel) const { return look(geometry, space, rayAt(pixel), sight); }
  render::Lens lensIn(const Passage& passage) const { return lens.through(passage.warp); }

  /// Whether nothing stands before a point of the passage's space, as it is seen that way.
  bool sees(const Passage& passage, const glm::dvec3& point) const;
};

/// How far a pixel is from a line between two points of a space, and the point of the line that it is nearest to.
struct Nearness {
  double pixels = std::numeric_limits<double>::infinity();
  glm::dvec3 point{0};
};
Nearness nearness(const render::Lens& lens, const glm::dvec2& pixel, glm::dvec3 from, glm::dvec3 to);

}  // namespace limen
