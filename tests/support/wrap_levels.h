// Spaces that wrap, and their twins with the copies placed by hand.
#pragma once

#include "editor/engine/level/level.h"
#include "tests/support/namespaces.h"

namespace limen::test {

inline Level withWrap(Level level, const Wrap& wrap, const Id& id = "here") {
  level.spaces.edit(id, [&](Space& space) { space.wrap = wrap; });
  return level;
}

/// The space "here" does not wrap, and has its static objects and its lights in each cell that was seen.
inline Level withCopiesByHand(const Level& wrapping) {
  Level level = wrapping;
  level.spaces.edit("here", [](Space& space) { space.wrap.reset(); });
  const Lattice lattice = latticeOf(wrapping, "here");
  int cell = 0;
  for (const glm::dvec3& offset : lattice.offsetsAround({}, lattice.repeats)) {
    if (offset == glm::dvec3(0)) continue;
    const auto copyOf = [&, suffix = "-" + std::to_string(++cell)](auto entry) {
      entry.id += suffix;
      entry.position += offset;
      return entry;
    };
    wrapping.objects.forEach([&](const Object& object) {
      if (object.space == "here" && !object.body()) level.objects.put(copyOf(object));
    });
    wrapping.lights.forEach([&](const Light& light) {
      if (light.space == "here") level.lights.put(copyOf(light));
    });
  }
  return level;
}

}  // namespace limen::test
