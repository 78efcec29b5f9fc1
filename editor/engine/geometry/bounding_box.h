// Lets code that reads an object's `size` and centre take a brush, a plan, a prism or a trim too.
#pragma once

#include "editor/engine/geometry/shapes.h"
#include "editor/engine/level/warp.h"

namespace limen::inline geometry {

/// Replaces one of those shapes with its oriented bounding box. Any other is returned as it is.
inline Object asBoundingBox(Object object) {
  if (!object.isFreeShape()) return object;
  const Aabb box = localBoundsOf(object);
  object.position = transformPoint(poseOf(object), box.centre());
  object.edit().size = box.size();
  object.edit().shape = Shape::box;
  return object;
}

}  // namespace limen::inline geometry
