#include "renderer/planning/wrap_fade.h"

#include "renderer/core/oriented_box.h"

namespace limen::renderer {

WrapFade::WrapFade(const Space& space, const glm::dvec3& viewer) : centre(viewer) {
  const Lattice& lattice = space.lattice;
  if (!lattice.isPeriodic() || lattice.repeats == 0) return;
  const glm::dmat3 toPeriods = lattice.toPeriods();
  const auto extentOf = [&](const Aabb& box) {
    const Aabb periods = transformedBounds(box, glm::dmat4(toPeriods));
    return glm::max(-periods.min, periods.max);
  };
  // What reaches over a cell's border comes nearer than the cell does.
  const glm::dvec3 overhang =
      glm::clamp(extentOf(lattice.withCell(space.bounds())) + extentOf(lattice.withCell({})) - 1.0, 0.0,
                 std::min(1.0, lattice.repeats / 2.0));
  for (int axis = 0; axis < 3; ++axis) toSphere[axis] = toPeriods[axis] / (1.0 * lattice.repeats - overhang);
}

double WrapFade::amountAt(const glm::dvec3& offset) const {
  // As in shaders/wrap_fade.glsl.
  return glm::smoothstep(0.4, 1.0, glm::length(toSphere * offset));
}

bool WrapFade::hides(const Aabb& box) const {
  const Aabb scaled = transformedBounds(box.moved(-centre), glm::dmat4(toSphere));
  return glm::length(glm::clamp(glm::dvec3(0), scaled.min, scaled.max)) >= 1;
}

}  // namespace limen::renderer
