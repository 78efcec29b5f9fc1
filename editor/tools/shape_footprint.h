// Builds an object from a rectangle drawn on a work plane.
#pragma once

#include "editor/tools/work_plane.h"

namespace limen::tools {

struct Footprint {
  glm::dvec2 from{0};  ///< ramps and stairs on a floor rise from here
  glm::dvec2 to{0};
  std::optional<double> depth;  ///< out of the plane, or into it if negative; else defaultDepth()

  glm::dvec2 size() const { return glm::abs(to - from); }
  glm::dvec2 centre() const { return (from + to) / 2.0; }
};

double defaultDepth(const ToolContext& context, const WorkPlane& plane, Shape shape, bool isCut,
                    const Footprint& footprint);

/// The object has no id yet.
Object shapeOn(const ToolContext& context, const WorkPlane& plane, Shape shape, bool isCut, const Footprint& footprint);

}  // namespace limen::tools
