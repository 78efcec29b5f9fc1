// Turns the light at a receiver's points into what a bake stores.
#pragma once

#include "editor/bake/receivers.h"

namespace limen::bake {

/// A lightmap with its detail tiles, or an ambient cube.
scene::BakedObject bakedObjectOf(const Receiver& receiver, const PathTracer& tracer);

renderer::ProbeGrid::Block probeBlockOf(const Receiver& receiver, double spacing, const RayScene& rays);

}  // namespace limen::bake
