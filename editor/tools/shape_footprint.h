// The shape that a rectangle drawn on a work plane stands for.
#pragma once

#include "editor/tools/work_plane.h"

namespace limen::tools {

struct Footprint {
  glm::dvec2 from{0};  ///< ramps and stairs on a floor rise from here
  glm::dvec2 to{0};
  std::optional<double> depth;  ///< out of the plane, or into it where negative; by default what suits the shape

  glm::dvec2 size() const { return glm::abs(to - from); }
  glm::dvec2 centre() const { return (from + to) / 2.0; }
};

/// What `depth` stands for when it is left out.
double suitableDepth(const ToolContext& scope, const WorkPlane& plane, Shape shape, bool cuts,
                     const Footprint& footprint);

/// It has no id yet.
Object shapeOn(const ToolContext& scope, const WorkPlane& plane, Shape shape, bool cuts, const Footprint& footprint);

}  // namespace limen::tools
