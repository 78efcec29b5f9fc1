// Emitters and ground fog as the renderer takes them.
#pragma once

#include "editor/engine/scene/render_conversion.h"

namespace limen::scene {

/// The object must be airy.
renderer::Instance airyInstanceOf(const Object& object);

/// What of a ground fog lies behind a portal of its space, as it comes out of the exit. `own` is its airyInstanceOf().
/// Nothing if the portal does not stand in it.
std::optional<renderer::Instance> spillOf(const Object& fog, const renderer::Instance& own, const Portal& entry,
                                          const Portal& exit);

}  // namespace limen::scene
