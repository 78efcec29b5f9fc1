// Turns the light at a shape's points into its lightmap, with the detail tiles that keep light from leaking.
#pragma once

#include "editor/bake/receivers.h"

namespace limen::bake {

scene::BakedObject lightmapOf(const Receiver& receiver, const PathTracer& tracer);

}  // namespace limen::bake
