// Emitters and ground fog as the renderer takes them.
#pragma once

#include "editor/scene/looks.h"

namespace limen {

/// The object must be airy.
render::Instance airyInstanceOf(const Object& object);

/// What of a ground fog lies behind a portal of its space, as it comes out of the exit. `own` is its airyInstanceOf().
/// Nothing if the portal does not stand in it.
std::optional<render::Instance> spillOf(const Object& fog, const render::Instance& own, const Portal& entry,
                                        const Portal& exit);

}  // namespace limen
